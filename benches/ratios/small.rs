//! Small boards, by the one-shot call with a named piece, over many boards and starts in turn.

use leapers::pieces::{King, Knight, Nightrider, Queen, XiangqiHorse};
use leapers::{MoveSet, Wrap};

use crate::common::piece::Piece;
use crate::duel::one_shot_maps;
use crate::{Options, heading};

pub fn run(options: &Options) {
    heading(
        "Small boards with 20% walls",
        &["work", "leapers", "textbook", "ratio"],
    );
    measure(options, (8, 8), Wrap::None, "knight", &Knight);
    measure(options, (8, 8), Wrap::None, "king", &King);
    measure(options, (8, 8), Wrap::None, "queen", &Queen);
    measure(options, (8, 8), Wrap::None, "nightrider", &Nightrider);
    measure(options, (8, 8), Wrap::Both, "king", &King);
    measure(options, (9, 10), Wrap::None, "xiangqi horse", &XiangqiHorse);
    measure(options, (19, 19), Wrap::None, "king", &King);
    measure(options, (80, 25), Wrap::None, "king", &King);
}

fn measure(options: &Options, size: (i32, i32), wrap: Wrap, name: &str, piece: &impl MoveSet) {
    let shape = if wrap == Wrap::None { "" } else { " torus" };
    let title = format!("small: {} × {}{shape}, {name}", size.0, size.1);
    one_shot_maps(options, &title, size, wrap, piece, &Piece::named(name).rule);
}
