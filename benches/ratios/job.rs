//! More of the work of a game on the usual board: wrap, riders, corners, territories, and a board that arrives as text.

use std::hint::black_box;

use leapers::pieces::{King, KingNoCorners, Knight, Nightrider, Wazir, XiangqiHorse};
use leapers::{Board, MoveSet, Searcher, Wrap};

use crate::common::field::{At, Field, Random};
use crate::common::mover::Octile;
use crate::common::piece::Piece;
use crate::common::textbook::{self, UNREACHED};
use crate::duel::{duel, one_shot_maps};
use crate::{Options, heading};

pub fn run(options: &Options) {
    heading(
        "More work, with 20% walls",
        &["work", "leapers", "one textbook map", "ratio"],
    );
    let size = (options.side, options.side);
    let maps: [(&str, Wrap, &str, &dyn MoveSet); 5] = [
        ("torus", Wrap::Both, "knight", &Knight),
        ("torus", Wrap::Both, "king", &King),
        ("torus", Wrap::Both, "xiangqi horse", &XiangqiHorse),
        ("flat", Wrap::None, "nightrider", &Nightrider),
        ("flat", Wrap::None, "wazir", &Wazir),
    ];
    for (shape, wrap, name, piece) in maps {
        one_shot_maps(
            options,
            &format!("job: {shape}, {name}"),
            size,
            wrap,
            &piece,
            &Piece::named(name).rule,
        );
    }
    one_shot_maps(
        options,
        "job: flat, KingNoCorners",
        size,
        Wrap::None,
        &KingNoCorners,
        &Octile::new(1, 1),
    );
    for piece in ["knight", "king", "wazir"].map(Piece::named) {
        territories(options, &piece);
    }
    parsed(options);
}

fn territories(options: &Options, piece: &Piece) {
    let Some(name) = options.wanted(format!("job: `territories`, 32 sources, {}", piece.name))
    else {
        return;
    };
    let field = Field::random(options.side, options.side, 200, options.seed);
    let mut random = Random(!options.seed);
    let sources = [(); 32].map(|()| field.free_square(&mut random));
    let mut searcher = Searcher::new(&piece.moves).unwrap();
    let by_hand = |&from: &At| textbook::search(&field, black_box(&piece.rule), from);

    let (lands, maps) = (
        searcher.territories(&field.board, sources).unwrap(),
        sources.each_ref().map(by_hand),
    );
    for at in field.squares() {
        let claims = maps.iter().map(|map| map[field.index(at)]).zip(0..);
        let nearest = claims.filter(|&(steps, _)| steps != UNREACHED).min();
        assert_eq!(
            lands.distances().get(at).zip(lands.owner(at)),
            nearest,
            "{name}: at {at:?}"
        );
    }
    duel(
        &name,
        &field.starts(&piece.moves, options.seed),
        |_| searcher.territories(&field.board, sources),
        by_hand,
    );
}

fn parsed(options: &Options) {
    let Some(name) = options.wanted("job: `parse`, then a knight map") else {
        return;
    };
    let (field, piece) = (
        Field::random(options.side, options.side, 200, options.seed),
        Piece::named("knight"),
    );
    let lines = field.walls.chunks(field.width as usize);
    let text: String = lines
        .flat_map(|line| {
            line.iter()
                .map(|&is_wall| if is_wall { '#' } else { '.' })
                .chain(['\n'])
        })
        .collect();
    let ours = |&from: &At| {
        black_box(&text)
            .parse::<Board>()?
            .distances_from(Knight, from)
    };
    let by_hand = |&from: &At| textbook::search(&field, black_box(&piece.rule), from);
    let starts = field.starts(&Knight, options.seed);
    assert!(
        starts
            .iter()
            .all(|from| textbook::agrees(&ours(from).unwrap(), &by_hand(from))),
        "{name}: the maps differ"
    );
    duel(&name, &starts, ours, by_hand);
}
