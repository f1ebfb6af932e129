//! Huge and endless boards, against one textbook map of the open 400 × 400 board.

use std::hint::black_box;

use leapers::pieces::{Camel, Giraffe, Knight, KnightElephant, Zebra};
use leapers::{Board, MoveSet, Moves, Plane, Searcher};

use crate::common::clock::{Contestant, contestant, race, seconds, times};
use crate::common::field::{Field, Random};
use crate::common::piece::Piece;
use crate::common::textbook;
use crate::{Options, heading, row};

const BILLION: i32 = 1_000_000_000;
const PAIRS: usize = 256;

pub fn run(options: &Options) {
    heading(
        "Huge and endless boards",
        &["work", "leapers", "a textbook 400 × 400 map is longer by"],
    );
    let (field, knight) = (Field::open(400, 400), Piece::named("knight"));
    let measure = |name: &str, calls: usize, ours: Contestant<'_>| {
        let name = format!("huge: {name}");
        if options.wants(&name) {
            let [time, baseline] = race([
                ours,
                contestant(|| textbook::search(&field, &knight.rule, black_box((0, 0)))),
            ]);
            row(&[
                &name,
                &seconds(time / calls as f64),
                &times(baseline / time * calls as f64),
            ]);
        }
    };
    let wants = |name: &str| options.wants(&format!("huge: {name}"));
    let pairs = |width, height| {
        let mut random = Random(options.seed);
        [(); PAIRS].map(|()| [(); 2].map(|()| (random.below(width), random.below(height))))
    };
    let (board, anywhere) = (
        Board::new(BILLION, BILLION).unwrap(),
        pairs(BILLION, BILLION),
    );

    // A hard case for the tables: a face that nearly touches the origin, and every offset within ±8 behind it.
    let behind = (-8..=8)
        .flat_map(|dx| (-8..=8).map(move |dy| (dx, dy)))
        .filter(|(dx, dy)| 7 * dy - 6 * dx <= 1);
    let pieces: [(&str, &dyn MoveSet); 5] = [
        ("knight", &Knight),
        ("knight + elephant", &KnightElephant),
        ("zebra", &Zebra),
        ("giraffe", &Giraffe),
        ("a large skewed set", &Moves::from_offsets(behind)),
    ];
    for (name, piece) in pieces {
        let (new, min_steps) = (
            format!("`Plane::new`, {name}"),
            format!("`Plane::min_steps`, {name}"),
        );
        if !wants(&new) && !wants(&min_steps) {
            continue;
        }
        let plane = Plane::new(piece).unwrap();
        assert!(
            anywhere
                .iter()
                .take(4)
                .all(|&[from, to]| plane.min_steps(from, to) == board.min_steps(piece, from, to))
        );
        measure(&new, 1, contestant(|| Plane::new(piece)));
        measure(
            &min_steps,
            PAIRS,
            contestant(|| {
                black_box(&anywhere).map(|[from, to]| {
                    plane
                        .min_steps(from, to)
                        .is_ok_and(|steps| black_box(steps).is_some())
                })
            }),
        );
    }

    assert_eq!(board.min_steps(Knight, (0, 0), (1, 1)), Ok(Some(4)));
    for (name, width, height) in [
        ("10⁹ × 10⁹", BILLION, BILLION),
        ("10⁹ × 3", BILLION, 3),
        ("4 × 6", 4, 6),
    ] {
        let (board, pairs) = (Board::new(width, height).unwrap(), pairs(width, height));
        let ask =
            |[from, to]: [(i32, i32); 2]| black_box(&board).min_steps(Knight, from, to).unwrap();
        measure(
            &format!("`Board::min_steps`, knight, {name}"),
            PAIRS,
            contestant(|| black_box(pairs).map(ask)),
        );
    }

    let far = (999_999_995, 999_999_995);
    let mut zebra = Searcher::new(Zebra).unwrap();
    assert_eq!(zebra.min_steps(&board, (0, 0), far), Ok(Some(399_999_998)));
    assert_eq!(board.min_steps(Camel, (0, 0), (BILLION - 1, 0)), Ok(None));
    measure(
        "`Board::min_steps`, zebra, from a corner of 10⁹ × 10⁹",
        1,
        contestant(|| board.min_steps(Zebra, black_box((0, 0)), far)),
    );
    measure(
        "`Searcher::min_steps`, the same",
        1,
        contestant(|| zebra.min_steps(&board, black_box((0, 0)), far)),
    );
    let edge = (300_000, 0);
    assert_eq!(
        zebra
            .shortest_path(&board, (0, 0), edge)
            .unwrap()
            .unwrap()
            .len(),
        100_001
    );
    measure(
        "`shortest_path`, zebra, along an edge: each of 100,000 steps",
        100_000,
        contestant(|| zebra.shortest_path(&board, (0, 0), edge)),
    );

    let mut searcher = Searcher::new(Knight).unwrap();
    assert_eq!(
        searcher
            .distances_within(&board, (500, 500), 5)
            .unwrap()
            .iter()
            .count(),
        325
    );
    let boards: [(&str, &dyn Fn() -> Board); 2] = [
        ("10⁹ × 10⁹", &|| board.clone()),
        ("2000 × 2000 with 20% walls", &|| {
            Field::random(2000, 2000, 200, options.seed).board
        }),
    ];
    for (name, board) in boards {
        let name = format!("`distances_within`, five knight moves, {name}");
        if wants(&name) {
            let board = board();
            measure(
                &name,
                1,
                contestant(|| searcher.distances_within(&board, black_box((500, 500)), 5)),
            );
        }
    }
}
