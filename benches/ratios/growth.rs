//! How the time of a map grows with the area, and how a single target compares with a whole map.

use std::hint::black_box;

use crate::common::clock::{contestant, race, seconds, times};
use crate::common::field::{Field, Random};
use crate::common::piece::Piece;
use crate::{Options, heading, row};

pub fn run(options: &Options) {
    heading(
        "Growth with the area",
        &[
            "work",
            "400 × 400",
            "1265 × 1265",
            "against 400",
            "4000 × 4000",
            "against 1265",
        ],
    );
    const SIDES: [i32; 3] = [400, 1265, 4000];
    let report = |title: &str, [small, middle, large]: [f64; 3]| {
        row(&[
            title,
            &seconds(small),
            &seconds(middle),
            &times(middle / small),
            &seconds(large),
            &times(large / middle),
        ]);
    };
    let title = "growth: only filling 2 bytes a square";
    if options.wants(title) {
        report(
            title,
            race(
                SIDES.map(|side| {
                    contestant(move || vec![u16::MAX; black_box(side * side) as usize])
                }),
            ),
        );
    }
    for (name, walls) in [
        ("knight", 0),
        ("zebra", 0),
        ("knight", 200),
        ("queen", 0),
        ("queen", 1),
        ("nightrider", 1),
    ] {
        let (title, piece) = (
            format!("growth: {}% walls, {name}", f64::from(walls) / 10.0),
            Piece::named(name),
        );
        if options.wants(&title) {
            let fields = SIDES.map(|side| Field::random(side, side, walls, options.seed));
            let map = |field: &Field| {
                black_box(&field.board)
                    .distances_from(&piece.moves, (field.width / 3, field.height / 2))
            };
            report(
                &title,
                race(
                    fields
                        .each_ref()
                        .map(|field| contestant(move || map(field))),
                ),
            );
        }
    }

    heading(
        "The dearest single target",
        &["work", "`min_steps`", "a whole map", "ratio"],
    );
    let side = options.side;
    let boards = [
        ("open", Field::open(side, side)),
        ("20% walls", Field::random(side, side, 200, options.seed)),
        ("serpentine", Field::serpentine(side)),
    ];
    for (board, name) in [
        (0, "zebra"),
        (0, "camel"),
        (0, "bishop"),
        (1, "knight"),
        (1, "camel"),
        (2, "wazir"),
    ] {
        let ((board, field), piece) = (&boards[board], Piece::named(name));
        let title = format!("dearest: {board}, {name}");
        if options.wants(&title) {
            // An unreachable square if there is one, and otherwise the farthest.
            let from = if field.is_free((0, 0)) {
                (0, 0)
            } else {
                field.free_square(&mut Random(options.seed))
            };
            let map = field.board.distances_from(&piece.moves, from).unwrap();
            let to = field
                .squares()
                .filter(|&at| field.is_free(at))
                .max_by_key(|&at| map.get(at).unwrap_or(u32::MAX))
                .unwrap();
            assert_eq!(
                field.board.min_steps(&piece.moves, from, to),
                Ok(map.get(to))
            );
            let [single, whole] = race([
                contestant(|| field.board.min_steps(&piece.moves, from, black_box(to))),
                contestant(|| field.board.distances_from(&piece.moves, black_box(from))),
            ]);
            row(&[
                &title,
                &seconds(single),
                &seconds(whole),
                &times(single / whole),
            ]);
        }
    }
}
