//! Ice, hoppers and limited rides, against a textbook search that walks each ray.

use leapers::pieces::Wazir;
use leapers::{Move, Moves, Wrap};

use crate::common::mover::{Hopper, Ice, Limited, Mover};
use crate::common::piece::{Offset, Rule, offsets};
use crate::duel::one_shot_maps;
use crate::{Options, heading};

pub fn run(options: &Options) {
    heading(
        "Other rides, with 20% walls",
        &["work", "leapers", "textbook", "ratio"],
    );
    let (rook, queen) = (|| offsets(&[(0, 1)]), || offsets(&[(0, 1), (1, 1)]));
    let ice = riding(&rook(), Move::ride_until_blocked);
    measure(options, "ice", &ice, &Ice(rook()));
    measure(
        options,
        "cannon pR",
        &riding(&rook(), Move::ride_over_hurdle),
        &Hopper::<{ usize::MAX }>(rook()),
    );
    measure(
        options,
        "grasshopper gQ",
        &riding(&queen(), Move::land_behind_hurdle),
        &Hopper::<1>(queen()),
    );
    measure(
        options,
        "wazir + ice",
        &(Wazir | ice),
        &(Rule::Leaps(rook()), Ice(rook())),
    );
    measure(
        options,
        "short rook R4",
        &riding(&rook(), |hop| hop.ride_up_to(4)),
        &Limited(rook(), 4),
    );
}

fn riding(hops: &[Offset], ride: fn(Move) -> Move) -> Moves {
    hops.iter()
        .map(|&(dx, dy)| ride(Move::leap(dx, dy)))
        .collect()
}

fn measure(options: &Options, name: &str, piece: &Moves, rule: &impl Mover) {
    for side in [8, 32, options.side] {
        for (shape, wrap) in [("flat", Wrap::None), ("torus", Wrap::Both)] {
            let name = format!("rides: {name}, {side} × {side}, {shape}");
            one_shot_maps(options, &name, (side, side), wrap, piece, rule);
        }
    }
}
