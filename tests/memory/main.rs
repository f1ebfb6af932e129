//! What calls allocate, and what they do when the system refuses.

mod edges;
mod meter;
mod reach;
mod states;
#[cfg(feature = "serde")]
mod stored;

use leapers::pieces::*;
use leapers::{Board, Error, MoveSet, Moves, Plane, Searcher, Terrain, Wrap};
use meter::metered;

fn walled(width: i32, height: i32) -> Board {
    Board::from_fn(width, height, |at| {
        if (at.x * 7 + at.y * 13) % 31 == 5 {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })
    .unwrap()
}

#[test]
fn arithmetic_allocates_nothing() {
    let zebra = Plane::new(Zebra).unwrap();
    let (answers, peak) = metered(isize::MAX, || {
        let knight = |height| {
            Board::new(i32::MAX, height)
                .unwrap()
                .min_steps(Knight, (0, 0), (1, 1))
        };
        [
            knight(i32::MAX),
            knight(3),
            knight(2),
            zebra.min_steps((0, 0), (5, 5)),
        ]
    });
    assert_eq!(
        (answers, peak),
        ([Some(4), Some(4), None, Some(2)].map(Ok), 0)
    );
}

/// With `--nocapture` it prints the figures of docs/performance.md.
#[test]
fn a_map_peaks_at_three_bytes_a_square() {
    let open = |width, height| Board::new(width, height).unwrap();
    let cases: [(&str, Board, &dyn MoveSet); 13] = [
        ("open, knight", open(400, 400), &Knight),
        ("open, zebra", open(400, 400), &Zebra),
        ("open, king", open(401, 401), &King),
        ("walls, knight", walled(400, 400), &Knight),
        ("walls, horse", walled(415, 401), &XiangqiHorse),
        ("walls, queen", walled(400, 400), &Queen),
        ("walls, nightrider", walled(400, 400), &Nightrider),
        ("torus, queen", open(400, 400).with_wrap(Wrap::Both), &Queen),
        (
            "open, (100, 101)-leaper",
            open(400, 400),
            &Moves::leaper(100, 101),
        ),
        ("3 × 100,000, knight", open(3, 100_000), &Knight),
        ("100,000 × 5, knight", open(100_000, 5), &Knight),
        ("corridor, wazir", serpentine(300), &Wazir),
        ("corridor, king with legs", serpentine(300), &KingNoCorners),
    ];
    for (name, board, piece) in cases {
        let area = f64::from(board.width() * board.height());
        let from =
            metered(isize::MAX, || board.distances_from(piece, (0, 0)).unwrap()).1 as f64 / area;
        let to = metered(isize::MAX, || {
            Searcher::new(piece)
                .unwrap()
                .distances_to(&board, (0, 0))
                .unwrap()
        })
        .1 as f64
            / area;
        println!("{name}: {from:.2} bytes a square from a source, {to:.2} to a target");
        assert!(from.max(to) <= 3.0, "{name}: {from} and {to}");
    }
}

fn serpentine(side: i32) -> Board {
    let is_wall = |x, y| y % 2 == 1 && x != if y % 4 == 1 { side - 1 } else { 0 };
    Board::from_fn(side, side, |at| {
        if is_wall(at.x, at.y) {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })
    .unwrap()
}

#[test]
fn a_large_allocation_that_fails_is_an_error() {
    let (open, walled) = (Board::new(3000, 3000).unwrap(), walled(3000, 3000));
    let searcher = |piece: &dyn MoveSet| Searcher::new(piece).unwrap();
    let (errors, _) = metered(1 << 20, || {
        [
            open.distances_from(Knight, (0, 0)).err(),
            open.distances_from(Zebra, (0, 0)).err(),
            walled.distances_from(Knight, (0, 0)).err(),
            walled.distances_from(Nightrider, (0, 0)).err(),
            walled.min_steps(King, (0, 0), (2999, 2998)).err(),
            open.clone().with_costs(|_| 2).err(),
            Board::from_fn(9000, 9000, |_| Terrain::Blocked).err(),
            open.distances_from_any(Knight, std::iter::repeat((0, 0)))
                .err(),
            searcher(&Knight)
                .distances_within(&Board::new(i32::MAX, i32::MAX).unwrap(), (0, 0), u32::MAX)
                .err(),
            searcher(&Knight)
                .territories(&Board::new(600, 600).unwrap(), [(0, 0)])
                .err(),
            searcher(&Knight)
                .regions(&Board::new(600, 600).unwrap())
                .err(),
            searcher(&XiangqiHorse)
                .regions(&self::walled(400, 400))
                .err(),
            searcher(&Knight)
                .distance_table(&open, [(0, 0); 999], [(0, 0); 999])
                .err(),
            Board::new(i32::MAX, 9)
                .unwrap()
                .shortest_path(Knight, (0, 0), (4_000_000, 0))
                .err(),
        ]
    });
    for (index, error) in errors.iter().enumerate() {
        assert!(
            matches!(error, Some(Error::Limit { what, .. }) if what.contains("bytes")),
            "call {index}: {error:?}"
        );
    }
}
