//! Boards that no search could cover, and the limits.

use leapers::pieces::*;
use leapers::{Board, Error, Move, MoveSet, Moves, Plane, Result, Searcher, Square, Terrain, Wrap};
use proptest::prelude::*;

use crate::oracle::{World, leaps};
use crate::worlds::{offset, seeded};

const BILLION: i32 = 1_000_000_000;

#[track_caller]
fn assert_limit<T>(outcome: Result<T>, name: &str) {
    match outcome.err() {
        Some(Error::Limit {
            what,
            needed,
            limit,
            ..
        }) => assert!(what.contains(name) && needed > limit, "{what}"),
        other => panic!("expected the limit on {name}, got {other:?}"),
    }
}

#[test]
fn the_knight_is_exact_between_all_squares_of_small_and_narrow_boards() {
    let sides = (1..=9).flat_map(|short| {
        (short..=if short <= 6 { 27 } else { 10 }).map(move |long| (short, long))
    });
    for (width, height) in sides.flat_map(|(short, long)| [(short, long), (long, short)]) {
        let (world, board) = (
            World::empty(width, height, &leaps(&[(1, 2)])),
            Board::new(width, height).unwrap(),
        );
        for from in world.squares() {
            let found: Vec<_> = world
                .squares()
                .map(|to| board.min_steps(Knight, from, to).unwrap())
                .collect();
            assert_eq!(found, world.from(&[from]), "{width} × {height} from {from}");
        }
    }
}

#[test]
fn known_distances_on_huge_boards() {
    let (board, last) = (Board::new(BILLION, BILLION).unwrap(), BILLION - 1);
    assert_eq!(board.min_steps(Knight, (0, 0), (1, 1)), Ok(Some(4)));
    assert_eq!(
        board.min_steps(Knight, (last - 1, 1), (last, 0)),
        Ok(Some(4))
    );
    assert_eq!(
        board.min_steps(XiangqiHorse, (0, 0), (last, last)),
        Ok(Some(666_666_666))
    );
    assert_eq!(
        board.min_steps(Zebra, (0, 0), (999_999_995, 999_999_995)),
        Ok(Some(399_999_998))
    );
    assert_eq!(board.min_steps(Camel, (0, 0), (last, 0)), Ok(None));
    assert_eq!(
        board.min_steps(Wazir, (0, 0), (last, 0)),
        Ok(Some(last as u32))
    );
    assert_eq!(
        Searcher::new(Camel)
            .unwrap()
            .count_shortest_paths(&board, (0, 0), (last, 0)),
        Ok(0)
    );

    let end = i32::MAX - 1;
    let strip = |height, piece: &dyn MoveSet, to| {
        Board::new(i32::MAX, height)
            .unwrap()
            .min_steps(piece, (0, 0), to)
            .unwrap()
    };
    assert_eq!(
        [1, 2, 3, 4].map(|height| strip(height, &Knight, (end, 0))),
        [None, None, Some(1 << 30), Some(1 << 30)]
    );
    assert_eq!(strip(2, &Knight, (end, 1)), Some((1 << 30) - 1));
    assert_eq!(
        [1, 2, 3].map(|height| strip(height, &King, (end, 0))),
        [Some(end as u32); 3]
    );

    let widest = Board::new(i32::MAX, i32::MAX).unwrap();
    assert_eq!(
        widest.min_steps(Wazir, (0, 0), (end, end)),
        Ok(Some(u32::MAX - 3))
    );
    let crab = Moves::from_offsets([(1, 1), (0, -1), (-1, 0)]);
    assert!(matches!(
        widest.min_steps(crab, (0, end), (end, 0)),
        Err(Error::Overflow { .. })
    ));
}

/// Asks about squares near one corner of a huge board, which only arithmetic or a sparse search can answer.
fn compare_near_a_corner(leaps: &[(i32, i32)], from: (i32, i32), far_corner: bool) {
    let world = World::empty(110, 110, leaps);
    let (board, mut searcher) = (
        Board::new(i32::MAX, i32::MAX).unwrap(),
        Searcher::new(world.piece()).unwrap(),
    );
    let (local, huge) = if far_corner {
        (70, i32::MAX - 110)
    } else {
        (0, 0)
    };
    let lift = |at: Square| Square::new(at.x + huge, at.y + huge);
    let from = Square::new(from.0 + local, from.1 + local);
    let expected = world.from(&[from]);
    for to in (0..40).flat_map(|x| (0..40).map(move |y| Square::new(x + local, y + local))) {
        assert_eq!(
            searcher.min_steps(&board, lift(from), lift(to)),
            Ok(expected[world.index(to)]),
            "{leaps:?}: {from} to {to}"
        );
    }
}

#[test]
fn named_leapers_are_exact_near_the_corners_of_a_huge_board() {
    for pairs in [
        &[(2, 3)][..],
        &[(1, 3)],
        &[(1, 4)],
        &[(3, 4)],
        &[(1, 2), (2, 2)],
        &[(0, 1), (1, 1)],
        &[(0, 3), (1, 2)],
    ] {
        compare_near_a_corner(&leaps(pairs), (0, 0), false);
        compare_near_a_corner(&leaps(pairs), (38, 39), true);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_leapers_are_exact_near_a_corner(leaps in prop::collection::vec(offset(4), 1..9), from in (0..6, 0..6)) {
        compare_near_a_corner(&leaps, from, false);
    }

    #[test]
    fn random_leapers_cross_a_huge_board_from_its_edges(
        leaps in prop::collection::vec(offset(8), 1..12),
        ends in [0..3usize, 0..3, 0..3, 0..3],
    ) {
        let [a, b, c, d] = ends.map(|index| [0, BILLION / 20, BILLION / 10 - 1][index]);
        let (from, to, piece) = (Square::new(a, b), Square::new(c, d), Moves::from_offsets(leaps.iter().copied()));
        let (board, mut searcher) = (Board::new(BILLION / 10, BILLION / 10)?, Searcher::new(&piece)?);
        let wide = |answer: Result<Option<u32>>| match answer {
            Err(Error::Overflow { .. }) => Some(1 << 32),
            answer => answer.unwrap().map(u64::from),
        };
        let mut steps = |from, to| (board.contains(from) && board.contains(to)).then(|| wide(searcher.min_steps(&board, from, to)))?;
        let found = steps(from, to);
        // A route has a first move and a last one.
        let one_more = |rest: Option<u64>| if from == to { Some(0) } else { rest.map(|rest| (rest + 1).min(1 << 32)) };
        prop_assert_eq!(found, one_more(leaps.iter().filter_map(|&leap| steps(from + leap, to)).min()));
        prop_assert_eq!(found, one_more(leaps.iter().filter_map(|&(dx, dy)| steps(from, to + (-dx, -dy))).min()));
        // Edges cost a route only a detour near its ends.
        if let Some(found) = found {
            let least = wide(Plane::new(&piece)?.min_steps(from, to));
            prop_assert!(least.is_some_and(|least| (least..least + 200).contains(&found)), "{} for {:?}", found, least);
        }
    }
}

#[test]
fn a_path_on_a_huge_board_is_the_one_that_a_map_gives() {
    let (huge, small) = (
        Board::new(BILLION, BILLION).unwrap(),
        Board::new(300, 300).unwrap(),
    );
    for piece in [
        Knight.moves(),
        Zebra.moves(),
        Giraffe.moves(),
        King.moves(),
        Moves::from_offsets([(3, 1), (-1, 2), (0, -1)]),
    ] {
        let mut searcher = Searcher::new(&piece).unwrap();
        for (from, to) in [
            ((0, 0), (150, 0)),
            ((1, 1), (0, 0)),
            ((120, 7), (0, 140)),
            ((0, 90), (0, 1)),
        ] {
            assert_eq!(
                searcher.shortest_path(&huge, from, to).unwrap(),
                searcher.distances_to(&small, to).unwrap().path(from)
            );
        }
    }
    let path = huge
        .shortest_path(Zebra, (0, 0), (100_000, 100_000))
        .unwrap()
        .unwrap();
    assert_eq!(path.len(), 40_001);
    assert_limit(
        huge.shortest_path(Knight, (0, 0), (BILLION - 1, 0)),
        "for a path",
    );
    let dense = Moves::from_offsets((-8..=8).flat_map(|dx| (-8..=8).map(move |dy| (dx, dy))));
    assert_eq!(
        huge.shortest_path(dense, (0, 0), (600_000, 600_000))
            .unwrap()
            .unwrap()
            .len(),
        75_001
    );
}

#[test]
fn ranges_cost_what_they_reach() {
    let board = Board::new(BILLION, BILLION).unwrap();
    let range = Searcher::new(Knight)
        .unwrap()
        .distances_within(&board, (500, 500), 5)
        .unwrap();
    assert_eq!(
        (range.layer_sizes(), range.width()),
        (vec![1, 8, 32, 68, 96, 120], BILLION)
    );
    assert_eq!(range.path((510, 505)).map(|path| path.len()), Some(6));
    assert_eq!(
        range.to_string(),
        "a 1000000000 × 1000000000 map with 325 squares reached"
    );
    assert_eq!(range.rows().nth(501).unwrap().nth(502), Some(Some(1)));

    let round = Searcher::new(Knight)
        .unwrap()
        .distances_within(&board.clone().with_wrap(Wrap::Both), (0, 0), 5)
        .unwrap();
    assert_eq!(
        (round.layer_sizes(), round.get((BILLION - 1, BILLION - 2))),
        (range.layer_sizes(), Some(1))
    );
    assert!(round.iter().is_sorted());

    let slider = Moves::from_iter([Move::leap(1, 0).ride()]);
    let range = Searcher::new(slider)
        .unwrap()
        .distances_within(&board, (BILLION - 3, 0), u32::MAX)
        .unwrap();
    assert_eq!(
        range.path((BILLION - 1, 0)),
        Some(vec![
            Square::new(BILLION - 3, 0),
            Square::new(BILLION - 1, 0)
        ])
    );
}

#[cfg(target_pointer_width = "64")]
#[test]
fn reading_a_huge_range_skips_what_it_does_not_read() {
    let (side, last) = (BILLION as usize, BILLION - 1);
    let range = Board::new(BILLION, BILLION)
        .unwrap()
        .distances_within(King, (last - 1, last - 2), 2)
        .unwrap();
    assert_eq!(
        (range.values().count(), range.rows().count()),
        (side * side, side)
    );
    assert_eq!(
        (
            range.values().last(),
            range.values().nth((side - 2) * side - 2)
        ),
        (Some(Some(2)), Some(Some(0)))
    );
    assert_eq!(
        range.rows().nth(side - 2).and_then(Iterator::last),
        Some(Some(1))
    );
}

#[test]
fn a_range_leaves_out_moves_that_are_longer_than_it_is_wide() {
    let (board, piece) = (
        Board::new(i32::MAX, i32::MAX).unwrap(),
        Moves::from_offsets([(-1, 0), (2_147_483_641, -195_225_786)]),
    );
    let range = Searcher::new(piece)
        .unwrap()
        .distances_within(&board, (i32::MAX - 1, 0), 10)
        .unwrap();
    assert_eq!(range.layer_sizes(), [1; 11]);
}

#[test]
fn work_that_would_take_hours_is_refused() {
    let torus = Board::new(i32::MAX, i32::MAX)
        .unwrap()
        .with_wrap(Wrap::Both);
    let row = |first| (first..first + 1000).map(|x| (x, 0));
    assert_limit(
        Searcher::new(Knight)
            .unwrap()
            .distance_table(&torus, row(0), row(350)),
        "looks",
    );
    let torus = Board::new(16_384, 16_384).unwrap().with_wrap(Wrap::Both);
    let row = || (0..2049).map(|x| (x, 0));
    assert_limit(
        Searcher::new(Knight)
            .unwrap()
            .distance_table(&torus, row(), row()),
        "for a table",
    );
}

#[test]
fn a_long_limited_ride_divides_a_large_board() {
    let mut rook = Searcher::new(Moves::from_betza("R1000").unwrap()).unwrap();
    let lands = rook
        .territories(&Board::new(4000, 300).unwrap(), [(0, 0), (3999, 299)])
        .unwrap();
    let found = [(1000, 0), (1998, 7), (2000, 7), (2001, 7)]
        .map(|at| lands.distances().get(at).zip(lands.owner(at)));
    assert_eq!(found, [(1, 0), (3, 0), (3, 0), (3, 1)].map(Some));
}

#[test]
fn a_range_across_the_seams_of_a_huge_torus_is_whole() {
    let (torus, last) = (
        Board::new(BILLION, BILLION).unwrap().with_wrap(Wrap::Both),
        BILLION - 1,
    );
    let range = torus.distances_within(King, (0, 0), 400).unwrap();
    assert_eq!(
        range.layer_sizes(),
        (0..=400)
            .map(|steps| (8 * steps).max(1))
            .collect::<Vec<_>>()
    );
    assert_eq!(
        [(last - 399, 400), (3, last), (last - 400, 0)].map(|at| range.get(at)),
        [Some(400), Some(3), None]
    );
    assert_eq!(range.next_step((last, last)), Some(Square::new(0, 0)));
    assert!(range.iter().is_sorted());
}

#[test]
fn whole_board_work_on_the_widest_board_is_refused() {
    let mut board = Board::new(i32::MAX, i32::MAX).unwrap();
    let (mut knight, mut queen) = (
        Searcher::new(Knight).unwrap(),
        Searcher::new(Queen).unwrap(),
    );
    let (near, far) = ((0, 0), (i32::MAX - 1, i32::MAX - 7));
    assert_limit(
        Board::from_fn(i32::MAX, i32::MAX, |_| unreachable!()),
        "whole-board",
    );
    assert_limit(board.set(near, Terrain::Blocked), "whole-board");
    assert_eq!(board.set(near, Terrain::Open), Ok(()));
    assert_limit(knight.distances_from(&board, near), "whole-board");
    assert_limit(knight.distances_to_any(&board, [near]), "whole-board");
    assert_limit(knight.territories(&board, [near]), "whole-board");
    assert_limit(knight.diameter(&board), "whole-board");
    assert_limit(knight.distances_within(&board, near, u32::MAX), "looks");
    assert_limit(knight.count_shortest_paths(&board, near, far), "looks");
    assert_limit(queen.moves_from(&board, near), "looks");
    assert_eq!(queen.min_steps(&board, near, far), Ok(Some(2)));
    assert_limit(board.min_steps(Nightrider, near, far), "looks");
    assert_eq!(knight.count_shortest_paths(&board, near, (3, 3)), Ok(2));
    assert_eq!(
        knight
            .distance_table(&board, [near, (1, 1)], [(1, 1)])
            .map(|table| table.get(0, 0)),
        Ok(Some(4))
    );
    assert_eq!(board.to_string(), "an open 2147483647 × 2147483647 board");
    assert!(format!("{board:?} {knight:?}").len() < 400);
}

#[test]
fn oversized_pieces_and_texts_are_refused() {
    assert_limit(
        Searcher::new(Moves::from_offsets((1..70_000).map(|dx| (dx, 0)))),
        "moves and legs",
    );
    assert_limit(
        Board::new(16_384, 16_384)
            .unwrap()
            .distances_from(Moves::from_offsets((1..99).map(|dx| (dx, 0))), (0, 0)),
        "one map",
    );
    assert_limit(Moves::from_betza(&"N".repeat(3_000_000)), "Betza");
    assert_limit(Board::from_fen("2000000000", |_, _| Terrain::Stop), "FEN");
    assert_limit(
        Board::from_fen("K99999999999999999999999999", |_, _| Terrain::Stop),
        "FEN",
    );
    let squares = || (0..20_000).map(|_| (0, 0));
    assert_limit(
        Searcher::new(Knight).unwrap().distance_table(
            &Board::new(8, 8).unwrap(),
            squares(),
            squares(),
        ),
        "table",
    );
}

#[test]
fn a_map_of_the_greatest_area_works() {
    let map = Board::new(16_384, 16_384)
        .unwrap()
        .distances_from(Knight, (0, 0))
        .unwrap();
    assert_eq!(map.get((16_383, 16_383)), Some(10_922));
    assert_limit(
        Board::new(16_384, 16_385)
            .unwrap()
            .distances_from(Knight, (0, 0)),
        "whole-board",
    );
}

#[test]
fn a_rider_finds_a_goal_two_moves_away_on_a_huge_board() {
    let board = Board::new(100_000, 100_000).unwrap();
    for to in [(50_300, 50_000), (50_030, 50_003)] {
        assert_eq!(
            board.min_steps(Nightrider, (50_000, 50_000), to),
            Ok(Some(2))
        );
    }
}
