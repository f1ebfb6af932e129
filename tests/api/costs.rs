//! Costs and head starts: their errors, their part in equality, and the edges of each width of steps.

use std::hash::{BuildHasher, Hash, RandomState};

use leapers::pieces::*;
use leapers::{Board, Error, Move, MoveSet, Moves, Plane, Result, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::compare::{self, MOST_STEPS};
use crate::laws::squares;
use crate::oracle::{Rule, World, leaps};
use crate::worlds::{dice, pieces, seeded, worlds};

#[track_caller]
fn assert_bad_cost<T>(outcome: Result<T>, words: &str) {
    let error = outcome.err();
    assert!(
        matches!(&error, Some(error @ Error::BadCost { .. }) if error.to_string().contains(words)),
        "{error:?}"
    );
}

#[track_caller]
fn assert_same<T: Eq + Hash + std::fmt::Debug>(a: &T, b: &T) {
    let state = RandomState::new();
    assert_eq!((a, state.hash_one(a)), (b, state.hash_one(b)));
}

#[track_caller]
fn assert_apart<T: Eq + Hash + std::fmt::Debug>(a: &T, b: &T) {
    let state = RandomState::new();
    assert!(
        a != b && state.hash_one(a) != state.hash_one(b),
        "{a:?} and {b:?}"
    );
}

#[test]
fn a_move_takes_its_cost_times_that_of_its_end_alone() {
    let board = Board::new(4, 2)
        .unwrap()
        .with_costs(|at| [[50, 60, 70, 3], [80; 4]][at.y as usize][at.x as usize]);
    let (board, slide) = (
        board.unwrap(),
        Move::leap(1, 0).via(0, 1).ride().costing(9).costing(4),
    );
    let steps = |moves: &[Move]| board.min_steps(Moves::from_iter(moves.to_vec()), (0, 0), (3, 0));
    assert_eq!(
        steps(&[slide.clone(), Move::leap(3, 0).costing(5)]),
        Ok(Some(12))
    );
    assert_eq!(steps(&[slide, Move::leap(3, 0).costing(2)]), Ok(Some(6)));
}

#[test]
fn a_cost_of_0_is_refused_by_name() {
    let mut board = Board::new(5, 4).unwrap();
    assert_bad_cost(
        board
            .clone()
            .with_costs(|at| u16::from(at != Square::new(3, 2))),
        "(3, 2)",
    );
    assert_bad_cost(board.set_cost((4, 1), 0), "(4, 1)");
    assert!(matches!(
        board.set_cost((5, 1), 2),
        Err(Error::OffBoard { .. })
    ));
    assert_eq!([board.cost((4, 1)), board.cost((5, 1))], [Some(1), None]);

    // The free move is at fault even though it does not fit the board, and the question needs no search.
    let (piece, at) = (
        Knight | Moves::from_iter([Move::leap(9, 7).costing(0)]),
        (0, 0),
    );
    assert_bad_cost(Searcher::new(&piece), "leap(9, 7)");
    assert_bad_cost(Plane::new(&piece), "leap(9, 7)");
    assert_bad_cost(board.distances_from(&piece, at), "leap(9, 7)");
    assert_bad_cost(board.distances_from_any(&piece, [at; 0]), "leap(9, 7)");
    assert_bad_cost(board.distances_to(&piece, at), "leap(9, 7)");
    assert_bad_cost(board.distances_within(&piece, at, 0), "leap(9, 7)");
    assert_bad_cost(board.min_steps(&piece, at, at), "leap(9, 7)");
    assert_bad_cost(board.shortest_path(&piece, at, at), "leap(9, 7)");
    assert_bad_cost(board.natural_path(&piece, at, at), "leap(9, 7)");
    assert_bad_cost(
        board.min_steps(Knight.moves().costing(0), at, (1, 2)),
        "costing(0)",
    );
    assert_bad_cost(
        board.min_steps(Rook.moves().costing(0), at, (1, 2)),
        "costing(0)",
    );
    assert_bad_cost(board.min_steps(Moves::octile(1, 0), at, at), "leap(-1, -1)");
}

#[test]
fn costs_are_asked_for_once_a_square_in_row_major_order() {
    let (board, mut asked) = (Board::new(19, 35).unwrap(), Vec::new());
    let costed = board.clone().with_costs(|at| {
        asked.push(at);
        asked.len() as u16
    });
    let costed = costed.unwrap();
    assert!(
        board.squares().eq(asked)
            && board
                .squares()
                .zip(1..)
                .all(|(at, cost)| costed.cost(at) == Some(cost))
    );
    assert_eq!(costed.to_string(), board.to_string());
}

#[test]
fn costs_tell_pieces_apart_unless_all_are_1() {
    assert_same(&Move::leap(1, 2).costing(7).costing(1), &Move::leap(1, 2));
    assert_apart(&Move::leap(1, 2).costing(7), &Move::leap(1, 2));
    assert_same(&Knight.moves().costing(3).costing(1), &Knight.moves());
    assert_apart(&Knight.moves().costing(3), &Knight.moves());
    assert_same(&Moves::octile(1, 1), &KingNoCorners.moves());
    assert_same(&Moves::octile(5, 7).costing(2), &Moves::octile(2, 2));
    let diagonal = |(dx, dy)| Move::leap(dx, dy).via(dx, 0).via(0, dy).costing(7);
    assert_same(
        &Moves::octile(5, 7),
        &(Moves::from_iter(leaps(&[(1, 1)]).into_iter().map(diagonal)) | Wazir.moves().costing(5)),
    );
}

#[test]
fn costs_tell_boards_apart_unless_all_are_1() {
    for side in [3, 300] {
        let (plain, last) = (
            Board::new(side, side).unwrap(),
            Square::new(side - 1, side - 1),
        );
        let costed = plain
            .clone()
            .with_costs(|at| if at == last { 9 } else { 1 })
            .unwrap();
        assert_apart(&costed, &plain);
        assert_same(&costed.clone().with_costs(|_| 1).unwrap(), &plain);

        let mut edited = plain
            .clone()
            .with_costs(|at| if at.x + at.y == 0 { 9 } else { 1 })
            .unwrap();
        assert_apart(&edited, &costed);
        edited
            .set_cost(last, 9)
            .and_then(|()| edited.set_cost((0, 0), 1))
            .unwrap();
        assert_same(&edited, &costed);
        edited.set_cost(last, 1).unwrap();
        assert_same(&edited, &plain);
    }
}

#[test]
fn a_huge_board_takes_no_costs_but_a_piece_on_it_may() {
    let mut board = Board::new(i32::MAX, i32::MAX).unwrap();
    assert_eq!(
        (board.set_cost((7, 7), 1), board.cost((7, 7))),
        (Ok(()), Some(1))
    );
    assert!(matches!(
        board.set_cost((7, 7), 2),
        Err(Error::Limit { .. })
    ));
    assert!(matches!(
        board.clone().with_costs(|_| unreachable!()),
        Err(Error::Limit { .. })
    ));
    assert_eq!(
        board.min_steps(Moves::octile(5, 7), (900, 900), (930, 890)),
        Ok(Some(10 * 7 + 20 * 5))
    );
    assert_eq!(
        board.min_steps(Knight.moves().costing(3), (0, 0), (1, 1)),
        Ok(Some(12))
    );
    let far = board.min_steps(Moves::octile(5, 7), (0, 0), (i32::MAX - 1, 0));
    assert!(matches!(far, Err(Error::Limit { .. })), "{far:?}");
}

#[test]
fn steps_cross_the_edges_of_8_and_16_bits() {
    // A corridor whose first square brings the steps close to the edge, and a field that takes them over it one by one.
    for (toll, side) in [100, 120, 250, 32_760, 65_500, 65_530]
        .into_iter()
        .flat_map(|toll| [(toll, 7), (toll, 40)])
    {
        let mut world = World::empty(side, side, &leaps(&[(0, 1)]));
        (world.terrain[side as usize], world.costs[1]) = (Terrain::Blocked, toll);
        let (near, far) = (Square::new(0, 0), Square::new(side - 1, side - 1));
        let edges = [
            126, 127, 128, 254, 255, 256, 32_767, 32_768, 65_533, 65_534, 65_535, 65_536,
        ]
        .map(Some);
        let ranges = [&edges[..], &[None]].concat();
        compare::maps(&world, &[(near, 0)], false, &ranges).unwrap();
        compare::maps(&world, &[(far, 0)], true, &ranges).unwrap();
        compare::routes(&world, &[near], far).unwrap();
        world.costs[1] = 1;
        compare::maps(&world, &[(near, toll.into())], false, &ranges).unwrap();
        compare::maps(&world, &[(near, toll.into())], true, &ranges).unwrap();
    }
}

#[test]
fn steps_run_up_to_27_bits_exactly() {
    // The first move takes 2²⁷ − 2¹³ steps, the second the rest, and the wall cuts off the last square.
    let mut board: Board = "....#.".parse().unwrap();
    board.set_cost((1, 0), (1 << 14) - 1).unwrap();
    let mut piece = Searcher::new(Moves::from_offsets([(1, 0)]).costing(1 << 13)).unwrap();
    let is_refused =
        |error| matches!(error, Some(Error::Limit { limit, .. }) if limit == u64::from(MOST_STEPS));
    assert_eq!(
        piece.min_steps(&board, (0, 0), (2, 0)),
        Ok(Some(MOST_STEPS))
    );
    assert!(is_refused(piece.min_steps(&board, (0, 0), (3, 0)).err()));
    assert_eq!(piece.min_steps(&board, (0, 0), (5, 0)), Ok(None));
    assert!(is_refused(piece.distances_from(&board, (0, 0)).err()));
    assert!(is_refused(
        piece.distances_within(&board, (0, 0), u32::MAX).err()
    ));
    assert_eq!(
        piece
            .distances_within(&board, (0, 0), MOST_STEPS + 1)
            .unwrap()
            .max_steps(),
        Some(MOST_STEPS)
    );
    assert_eq!(
        piece.distances_to(&board, (2, 0)).unwrap().get((0, 0)),
        Some(MOST_STEPS)
    );

    let (board, mut wazir) = (Board::new(3, 1).unwrap(), Searcher::new(Wazir).unwrap());
    let mut most = |seeds: &[((i32, i32), u32)]| {
        wazir
            .distances_from_seeds(&board, seeds, None)
            .map(|map| map.max_steps())
    };
    assert_eq!(most(&[((0, 0), MOST_STEPS - 2)]), Ok(Some(MOST_STEPS)));
    assert!(is_refused(most(&[((0, 0), MOST_STEPS - 1)]).err()));
    assert_eq!(most(&[((0, 0), 0), ((2, 0), u32::MAX)]), Ok(Some(2)));
}

#[test]
fn the_greatest_range_leaves_out_what_lies_beyond_it() {
    for wrap in [Wrap::None, Wrap::X] {
        // One move takes 2³² − 2¹⁷ + 1 steps.
        let board = Board::new(40, 1)
            .unwrap()
            .with_wrap(wrap)
            .with_costs(|_| u16::MAX)
            .unwrap();
        let leap = Move::leap(1, 0);
        for mv in [leap.clone(), leap.ride()] {
            let mut piece = Searcher::new(Moves::from_iter([mv]).costing(u16::MAX)).unwrap();
            let (seeds, range) = ([((9, 0), 1 << 17)], Some(u32::MAX));
            let from = piece.distances_from_seeds(&board, seeds, range).unwrap();
            let to = piece.distances_to_seeds(&board, seeds, range).unwrap();
            for map in [from, to] {
                assert_eq!(Vec::from_iter(map.iter()), [(Square::new(9, 0), 1 << 17)]);
            }
        }
    }
}

/// Worlds where a few moves, or one, take about 2²⁷ or 2³² steps.
fn expensive() -> impl Strategy<Value = World> {
    const COSTS: [u16; 8] = [1, 2, 255, 2048, 4096, 8192, 16_384, u16::MAX];
    let sides = prop_oneof![3 => (1..7, 1..7), 1 => (17..40, 17..20)];
    (
        worlds(sides, pieces()),
        1..=8usize,
        1..=8usize,
        any::<u64>(),
    )
        .prop_map(|(mut world, squares, moves, seed)| {
            let mut draw = dice(seed);
            world.costs.fill_with(|| COSTS[7 - draw(squares)]);
            world
                .rules
                .iter_mut()
                .for_each(|rule| rule.cost = COSTS[7 - draw(moves)]);
            world
        })
}

/// Steps about the limit, and about the end of their type.
fn many_steps() -> impl Strategy<Value = u32> {
    prop_oneof![
        0..3u32,
        MOST_STEPS - 12..MOST_STEPS + 3,
        u32::MAX - 3..=u32::MAX
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_answer_is_refused_only_if_it_passes_the_limit(
        mut world in expensive(),
        from in vec(any::<usize>(), 1..4),
        to in vec(any::<usize>(), 1..4),
        backward: bool,
        within in many_steps(),
    ) {
        let (from, to) = (squares(&world, &from), squares(&world, &to));
        compare::maps(&world, &[(from[0], 0)], backward, &[None, Some(within)])?;
        compare::routes(&world, &from, to[0])?;
        compare::nearest(&world, &from, &to)?;
        compare::table(&world, &from, &to)?;
        compare::territories(&world, &from)?;
        if world.terrain.len() < 50 {
            compare::diameter(&world)?;
            world.rules.extend(leaps(&[(0, 1)]).into_iter().map(|leap| Rule { cost: 1000, ..Rule::leap(leap) }));
            compare::diameter(&world)?;
        }
    }

    #[test]
    fn a_head_start_is_refused_only_if_the_answer_passes_the_limit(
        world in prop_oneof![expensive(), worlds((1..30, 1..30), pieces())],
        seeds in vec((any::<usize>(), many_steps()), 1..4),
        backward: bool,
        within in many_steps(),
    ) {
        let seeds: Vec<_> = seeds.into_iter().map(|(index, head_start)| (world.square(index), head_start)).collect();
        compare::maps(&world, &seeds, backward, &[None, Some(within)])?;
    }
}

#[test]
fn square_costs_keep_the_octile_ratio_and_costing_erases_it() {
    let board = Board::new(2, 2).unwrap().with_costs(|_| 2).unwrap();
    let steps = |piece: Moves| board.distances_from(piece, (0, 0)).unwrap().to_string();
    assert_eq!(steps(Moves::octile(5, 7)), " 0 10\n10 14");
    assert_eq!(steps(Moves::octile(5, 7).costing(5)), " 0 10\n10 10");
}
