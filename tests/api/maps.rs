//! Boards and maps as values.

use std::collections::HashSet;

use leapers::pieces::{King, Knight, Wazir, Zebra};
use leapers::{Board, DistanceMap, Error, Moves, Searcher, Square, Terrain, Wrap};

#[test]
fn a_side_must_be_at_least_one() {
    for (width, height) in [(0, 8), (8, -1), (i32::MIN, i32::MIN)] {
        let error = Board::from_fn(width, height, |_| Terrain::Open).unwrap_err();
        assert!(
            matches!(error, Error::BadSize { width: w, height: h, .. } if (w, h) == (width, height))
        );
    }
}

#[test]
fn boards_are_equal_by_what_they_hold_and_copy_on_write() {
    let open = Board::new(20, 20).unwrap();
    let mut board = open.clone();
    board.set((3, 17), Terrain::Stop).unwrap();
    let (before, map) = (board.clone(), board.distances_from(Wazir, (3, 16)).unwrap());
    board.set((3, 17), Terrain::Blocked).unwrap();
    assert_eq!(
        [&open, &before, &board].map(|board| board.terrain((3, 17)).unwrap()),
        [Terrain::Open, Terrain::Stop, Terrain::Blocked]
    );
    assert_eq!(map.next_step((3, 18)), Some(Square::new(3, 17)));
    board.set((3, 17), Terrain::Open).unwrap();
    assert_eq!(
        HashSet::from([open.clone(), board, before, open.with_wrap(Wrap::X)]).len(),
        3
    );
}

#[test]
fn maps_are_equal_by_size_and_steps_however_they_were_found() {
    let (board, mut zebra) = (Board::new(50, 40).unwrap(), Searcher::new(Zebra).unwrap());
    let maps = [
        zebra.distances_from(&board, (1, 1)),
        zebra.distances_to(&board, (1, 1)),
        zebra.distances_within(&board, (1, 1), 999),
    ];
    assert_eq!(HashSet::from(maps).len(), 1);
    let still = |width| {
        zebra
            .clone()
            .distances_within(&Board::new(width, 1).unwrap(), (0, 0), 0)
    };
    assert_ne!(still(1), still(2));
}

#[test]
fn every_iterator_agrees_with_get_for_every_width_of_cell() {
    let mut zebra = Searcher::new(Zebra).unwrap();
    let maps = [
        zebra
            .distances_from(&Board::new(37, 21).unwrap(), (3, 4))
            .unwrap(),
        zebra
            .distances_within(&Board::new(37, 21).unwrap(), (20, 10), 2)
            .unwrap(),
        Board::new(19, 7)
            .unwrap()
            .distances_from(Knight, (3, 4))
            .unwrap(),
        // Just past 2¹⁵ steps, by the formula and by tiles.
        Board::new(16, 65_540)
            .unwrap()
            .distances_from(Knight, (0, 0))
            .unwrap(),
        Searcher::new(King)
            .unwrap()
            .distances_within(&Board::new(63, 32_770).unwrap(), (0, 0), 32_768)
            .unwrap(),
        Board::new(2, 66_000)
            .unwrap()
            .distances_from(Wazir, (0, 0))
            .unwrap(),
    ];
    for map in maps {
        let squares =
            || (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Square::new(x, y)));
        let expected: Vec<_> = squares().map(|at| map.get(at)).collect();
        assert_eq!(map.values().collect::<Vec<_>>(), expected);
        let (mut values, mut folded) = (map.values(), Vec::new());
        values.next();
        assert_eq!(values.len(), expected.len() - 1);
        values.for_each(|steps| folded.push(steps));
        assert_eq!(folded, expected[1..]);
        assert!(
            map.rows().rev().flatten().eq(expected
                .chunks(map.width() as usize)
                .rev()
                .flatten()
                .copied())
        );
        assert!(
            (&map)
                .into_iter()
                .eq(squares().filter_map(|at| Some((at, map.get(at)?))))
        );
        assert!(map.iter().eq(map.iter().fold(Vec::new(), |mut all, entry| {
            all.push(entry);
            all
        })));
        assert_eq!(
            map.layer_sizes().iter().sum::<u64>(),
            expected.iter().flatten().count() as u64
        );
        assert_eq!(
            [
                (-1, 0),
                (map.width(), 0),
                (0, map.height()),
                (i32::MIN, i32::MAX)
            ]
            .map(|at| map.get(at)),
            [None; 4]
        );
    }
}

#[test]
fn printed_cells_never_run_together() {
    let map = Board::new(12, 1)
        .unwrap()
        .distances_from(Wazir, (11, 0))
        .unwrap();
    assert_eq!(format!("{map}"), "11 10  9  8  7  6  5  4  3  2  1  0");
    assert_eq!(format!("{map:<2}"), "11 10 9 8 7 6 5 4 3 2 1 0 ");
    assert_eq!(format!("{map:2}"), "11 10 9 8 7 6 5 4 3 2 1 0");
    assert_eq!(format!("{map:1}"), "11 10 9 8 7 6 5 4 3 2 1 0");
    assert!(format!("{map:_^4}").starts_with("_11__10__9__"));
}

#[test]
fn cells_print_as_the_standard_library_pads_them() {
    fn by_hand(map: &DistanceMap, pad: impl Fn(i64) -> String) -> String {
        let is_number = |symbol: char| symbol == '-' || symbol.is_ascii_digit();
        let join = |line: String, cell: String| {
            let touch = line.ends_with(is_number) && cell.starts_with(is_number);
            line + if touch { " " } else { "" } + &cell
        };
        let cells = |y| (0..map.width()).map(move |x| map.get((x, y)).map_or(-1, i64::from));
        (0..map.height())
            .map(|y| cells(y).map(&pad).fold(String::new(), join))
            .collect::<Vec<_>>()
            .join("\n")
    }
    let maps = [
        Board::new(1, 1).unwrap().distances_from(Knight, (0, 0)),
        Board::new(3, 3).unwrap().distances_from(Knight, (0, 0)),
        Board::new(1, 3000).unwrap().distances_from(Wazir, (0, 5)),
        Board::new(9000, 2).unwrap().distances_from(Wazir, (5, 0)),
        Board::new(40, 30)
            .unwrap()
            .distances_from(Moves::leaper(1, 1).costing(8192), (5, 0)),
        Searcher::new(Zebra)
            .unwrap()
            .distances_within(&Board::new(70, 50).unwrap(), (30, 9), 3),
    ];
    for map in maps.map(Result::unwrap) {
        macro_rules! compare {
            ($($format:literal),*) => {$(
                assert!(format!($format, map) == by_hand(&map, |steps| format!($format, steps)), $format, map);
            )*};
        }
        compare!(
            "{:1}", "{:<2}", "{:^3}", "{:<5}", "{:_>16}", "{:^17}", "{:·<9}", "{:→^7}", "{:40}"
        );
        let widest = map
            .values()
            .map(|steps| steps.map_or(2, |steps| steps.to_string().len()))
            .max()
            .unwrap();
        let spaced = by_hand(&map, |steps| format!(" {steps:widest$}"));
        assert!(
            map.to_string()
                .lines()
                .eq(spaced.lines().map(|line| &line[1..])),
            "{map}"
        );
    }
}

#[test]
fn a_range_across_both_seams_reads_in_row_major_order() {
    let torus = Board::new(1_000_000_000, 1_000_000_000)
        .unwrap()
        .with_wrap(Wrap::Both);
    let map = Searcher::new(King)
        .unwrap()
        .distances_within(&torus, (0, 999_999_999), 2)
        .unwrap();
    let columns = [(0, 0), (1, 1), (2, 2), (999_999_998, 2), (999_999_999, 1)];
    let rows = [
        (0, 1),
        (1, 2),
        (999_999_997, 2),
        (999_999_998, 1),
        (999_999_999, 0),
    ];
    let expected = rows
        .map(|(y, down)| columns.map(|(x, across)| (Square::new(x, y), across.max(down))))
        .concat();
    assert_eq!(map.iter().collect::<Vec<_>>(), expected);
    let mut folded = Vec::new();
    map.iter().skip(1).for_each(|entry| folded.push(entry));
    assert_eq!(folded, expected[1..]);
    assert_eq!(map.layer_sizes(), [1, 8, 16]);
    assert_eq!(map.path((999_999_998, 1)).unwrap().len(), 3);

    // Walking any of these would take seconds or years.
    assert_eq!(
        (map.rows().count(), map.rows().last().unwrap().count()),
        (1_000_000_000, 1_000_000_000)
    );
    assert_eq!(
        (map.values().last(), map.rows().nth(1).unwrap().last()),
        (Some(Some(1)), Some(Some(2)))
    );
    assert_eq!(
        map.rows().nth_back(999_999_999).unwrap().nth(999_999_998),
        Some(Some(2))
    );
    assert_eq!(map.values().nth(1_999_999_999), Some(Some(2)));
    assert_eq!(map.values().count(), 1_000_000_000usize.saturating_pow(2));
}

#[test]
fn skipping_agrees_with_walking() {
    let torus = Board::new(23, 9).unwrap().with_wrap(Wrap::Both);
    let map = Searcher::new(Knight)
        .unwrap()
        .distances_within(&torus, (1, 8), 1)
        .unwrap();
    let all: Vec<_> = torus.squares().map(|at| map.get(at)).collect();
    for (first, second) in
        (0..210).flat_map(|first| [0, 1, 5, 23, usize::MAX].map(|second| (first, second)))
    {
        let (mut ours, mut theirs) = (map.values(), all.iter().copied());
        assert_eq!(
            [ours.nth(first), ours.nth(second)],
            [theirs.nth(first), theirs.nth(second)]
        );
        assert_eq!(
            (ours.clone().count(), ours.last()),
            (theirs.len(), theirs.next_back())
        );
    }
}

#[test]
fn maps_differ_by_any_one_square_whatever_their_cells() {
    for (width, height) in [(5, 4), (8, 8), (37, 21), (300, 3)] {
        let board = Board::new(width, height).unwrap();
        let plain = board.distances_from(King, (0, 0)).unwrap();
        // A seed that is beaten changes no steps, but takes the search to wider cells.
        let seeded = |at: Square, head_start| {
            Searcher::new(King).unwrap().distances_from_seeds(
                &board,
                [(Square::new(0, 0), 0), (at, head_start)],
                None,
            )
        };
        for at in [
            Square::new(width - 1, height - 1),
            Square::new(width - 1, 0),
        ] {
            assert_eq!(seeded(at, 100_000).unwrap(), plain);
            assert_ne!(seeded(at, plain.get(at).unwrap() - 1).unwrap(), plain);
            assert_ne!(board.distances_from(King, at).unwrap(), plain);
        }
    }
}

#[test]
fn layers_run_to_the_most_steps_that_a_map_may_hold() {
    let seeds = [((0, 0), (1 << 27) - 1)];
    let map = Searcher::new(Wazir)
        .unwrap()
        .distances_from_seeds(&Board::new(2, 1).unwrap(), seeds, None)
        .unwrap();
    assert_eq!(map.layer_sizes()[(1 << 27) - 2..], [0, 1, 1]);
}

#[test]
fn a_board_holds_the_cells_that_it_was_built_from() {
    use Terrain::{Blocked, Open, Pass, Stop, Trap};
    let mut draw = crate::worlds::dice(7);
    let mixes: [&[Terrain]; 7] = [
        &[Open],
        &[Open, Blocked],
        &[Stop],
        &[Open, Pass],
        &[Trap, Open],
        &[Blocked, Stop],
        &[Blocked, Stop, Pass, Trap],
    ];
    for (width, height) in [
        (1, 1),
        (1, 40),
        (8, 8),
        (9, 10),
        (15, 16),
        (16, 17),
        (33, 9),
        (70, 50),
    ] {
        for first in 0..mixes.len() {
            let mut expected = Board::new(width, height).unwrap();
            let mix = |at: Square| mixes[(first + at.y as usize / 16) % mixes.len()];
            let cells: Vec<_> = expected
                .squares()
                .map(|at| mix(at)[draw(mix(at).len())])
                .collect();
            expected
                .squares()
                .zip(&cells)
                .for_each(|(at, &terrain)| expected.set(at, terrain).unwrap());
            assert_eq!(
                Board::from_cells(width, &cells, |&terrain| terrain).unwrap(),
                expected
            );
            let mut in_order = expected.squares().zip(&cells);
            let next = |at| *in_order.next().filter(|next| next.0 == at).unwrap().1;
            assert_eq!(Board::from_fn(width, height, next).unwrap(), expected);
        }
    }
    let build = |width, len| Board::from_cells(width, &vec![(); len], |()| Open).unwrap_err();
    assert!(matches!(
        build(3, 7),
        Error::BadLength {
            len: 7,
            expected: 9,
            ..
        }
    ));
    assert!(
        [build(0, 4), build(-1, 4), build(3, 0)]
            .iter()
            .all(|error| matches!(error, Error::BadSize { .. }))
    );
}

#[test]
fn a_wall_is_not_the_farthest_square_of_a_map_to_a_target() -> leapers::Result<()> {
    let board: Board = "....#".parse()?;
    let map = board.distances_to(leapers::pieces::Wazir, (0, 0))?;
    assert_eq!((map.max_steps(), map.get((4, 0))), (Some(3), None));
    assert_eq!(map.next_step((4, 0)), Some((3, 0).into()));
    assert_eq!(map.route((4, 0)).map(|route| route.steps()), Some(4));
    assert_eq!(map.including_walls().max_steps(), Some(4));
    Ok(())
}

#[test]
fn a_searcher_shows_which_engine_has_run() -> leapers::Result<()> {
    let mut board = Board::new(100, 100)?;
    board.set((50, 50), Terrain::Blocked)?;
    let mut knight = Searcher::new(Knight)?;
    knight.min_steps(&board, (0, 0), (99, 90))?;
    assert!(format!("{knight:?}").contains(r#"last_engine: "sweep""#));
    knight.distances_from(&board, (0, 0))?;
    assert!(format!("{knight:?}").contains(r#"last_engine: "flood""#));
    Ok(())
}

#[test]
fn a_prepared_walker_jumps_in_place_of_a_sweep() -> leapers::Result<()> {
    let mut board = Board::new(100, 100)?;
    for y in 47..53 {
        board.set((50, y), Terrain::Blocked)?;
    }
    let mut king = Searcher::new(King)?;
    for engine in ["sweep", "jumps"] {
        assert_eq!(king.min_steps(&board, (0, 50), (99, 50))?, Some(99));
        assert!(format!("{king:?}").contains(engine), "{king:?}");
        king.prepare(&board)?;
    }
    Ok(())
}
