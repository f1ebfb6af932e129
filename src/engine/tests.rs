//! Every engine against the oracle, and proof that each is chosen where it should be.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::format;
use std::prelude::rust_2024::*;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::audit::Question;
use super::tiles::End;
use super::{Engine, Engines, Job, tiles};
use crate::map::Steps;
use crate::oracle::{Rule, World, leaps};
use crate::pieces::*;
use crate::worlds::{pieces, seeded, worlds};
use crate::{Board, MoveSet, Moves, Square, Terrain, Wrap};

/// Compares every engine with the oracle, and returns the names of those that ran.
fn compare(world: &World, sources: &[Square], backward: bool, limit: u32, goals: &[Square]) -> BTreeSet<String> {
    let expected = if backward { world.to(sources) } else { world.from(sources) };
    let expected: Vec<_> = expected.into_iter().map(|steps| steps.filter(|&steps| steps <= limit)).collect();
    let question = Question { board: &world.board(), piece: &world.piece(), backward, sources, limit };
    let nearest = goals.iter().filter_map(|&goal| expected[world.index(goal)]).min();
    for (name, steps) in question.steps(goals).unwrap() {
        assert_eq!(steps, nearest, "{name} to {goals:?}: {question:?}");
    }
    let check = |(name, map): (String, crate::DistanceMap)| {
        let wrong = world.squares().zip(map.values()).find(|&(at, steps)| steps != expected[world.index(at)]);
        assert_eq!(wrong, None, "{name}: {question:?}");
        assert_eq!(map.max_steps(), expected.iter().copied().max().flatten(), "{name}: {question:?}");
        name
    };
    question.maps().unwrap().into_iter().map(check).collect()
}

fn whole(world: &World, source: (i32, i32)) -> BTreeSet<String> {
    compare(world, &[source.into()], false, u32::MAX, &[world.square(world.terrain.len() - 1)])
}

/// A whole map from the first square.
fn ask<'a>(board: &'a Board, piece: &'a Moves) -> Question<'a> {
    Question { board, piece, backward: false, sources: &[Square { x: 0, y: 0 }], limit: u32::MAX }
}

fn assert_ran(ran: &BTreeSet<String>, engine: &str) {
    for level in ["best", "baseline", "portable"] {
        assert!(ran.contains(&format!("{engine} {level}")), "{engine} {level} is not among {ran:?}");
    }
}

fn agree_at_random(cases: u32, sides: impl Strategy<Value = (i32, i32)>, engines: &[&str]) {
    let squares = |count| prop::collection::vec(any::<usize>(), count);
    let limit = prop_oneof![4 => Just(u32::MAX), 1 => 0..12u32];
    let cases_of =
        (worlds(sides, pieces()), prop_oneof![squares(1..2), squares(0..5)], any::<bool>(), limit, squares(1..3));
    let ran = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(seeded(cases)).run(&cases_of, |(world, sources, backward, limit, goals)| {
        let [sources, goals] =
            [sources, goals].map(|indices| indices.into_iter().map(|index| world.square(index)).collect::<Vec<_>>());
        ran.borrow_mut().extend(compare(&world, &sources, backward, limit, &goals));
        Ok(())
    });
    outcome.unwrap();
    engines.iter().for_each(|engine| assert_ran(&ran.borrow(), engine));
}

#[test]
fn agree_on_sides_around_8() {
    agree_at_random(1500, (1..12, 1..12), &["Formula", "Tiles"]);
}

#[test]
fn agree_on_sides_around_16_and_32() {
    agree_at_random(1000, (13..36, 13..36), &["Formula", "Sweep", "Tiles"]);
}

#[test]
fn agree_on_sides_around_64() {
    agree_at_random(250, (60..68, 60..68), &["Formula", "Sweep", "Tiles"]);
}

#[test]
fn agree_on_sides_around_256() {
    let sides = prop_oneof![(250..260, 1..34), (1..34, 250..260)];
    agree_at_random(120, sides, &["Sweep", "Tiles"]);
    assert_ran(&whole(&World::open(257, 255, &leaps(&[(1, 2)])), (255, 1)), "Formula");
}

#[test]
fn agree_where_a_band_has_more_than_64_tiles() {
    agree_at_random(25, (990..1060, 46..49), &["Tiles"]);
}

#[test]
fn agree_on_every_board_of_3_by_3_with_walls() {
    for (walls, piece) in (0..1 << 9).flat_map(|walls| [[(1, 2), (2, 2)], [(0, 1), (0, 1)]].map(|piece| (walls, piece)))
    {
        let mut world = World::open(3, 3, &leaps(&piece));
        (0..9).filter(|index| walls >> index & 1 == 1).for_each(|index| world.terrain[index] = Terrain::Blocked);
        for (source, backward) in world.squares().flat_map(|at| [(at, false), (at, true)]) {
            assert!(compare(&world, &[source], backward, u32::MAX, &[Square::new(2, 2)]).contains("Queue"));
        }
    }
}

#[test]
fn the_formula_holds_from_every_square_of_small_boards() {
    let sides = (1..10).flat_map(|width| (1..10).map(move |height| (width, height)));
    for (width, height) in sides.chain([(16, 16), (17, 5), (5, 17), (18, 19)]) {
        let world = World::open(width, height, &leaps(&[(1, 2)]));
        for at in world.squares() {
            assert_eq!(whole(&world, at.into()).contains("Formula best"), width.min(height) >= 5);
        }
    }
}

#[test]
fn the_formula_declines_before_the_steps_outgrow_16_bits() {
    for (width, engine, most) in [(131_005, Engine::Formula, 65_503), (131_080, Engine::Tiles, 65_541)] {
        let board = Board::new(width, 48).unwrap();
        let (chosen, grid) = ask(&board, &Knight.moves()).with_job(&[], |job, _| Engines::new().choose(job).unwrap());
        assert_eq!((chosen, grid.max_steps()), (engine, Some(most)));
    }
}

#[test]
fn sweeps_widen_at_the_last_count_that_fits_a_byte() {
    // The top speed promises half these steps, so bytes are tried first.
    for height in 253..259 {
        assert_ran(&whole(&World::open(16, height, &[(0, 1), (16, 2), (-16, 2), (1, 0)]), (0, 0)), "Sweep");
    }
    assert_ran(&whole(&World::open(256, 259, &leaps(&[(0, 1), (1, 1)])), (0, 0)), "Sweep");
}

#[test]
fn sweeps_decline_when_the_steps_outgrow_16_bits() {
    for most in 65_532..65_537 {
        let board = Board::new(48, most - 46).unwrap();
        let (engine, grid) = ask(&board, &Wazir.moves()).with_job(&[], |job, _| Engines::new().choose(job).unwrap());
        assert_eq!((engine == Engine::Sweep, grid.max_steps()), (most < 65_534, Some(most as u32)));
    }
}

#[test]
fn sweeps_give_up_on_a_piece_that_turns_too_often() {
    let world = World::open(128, 16, &[(1, 8), (0, -8), (0, 1)]);
    let (board, piece) = (world.board(), world.piece());
    let question = ask(&board, &piece);
    assert!(question.with_job(&[], |job, _| super::sweep::admits(job)));
    assert!(!whole(&world, (0, 0)).contains("Sweep best"));
}

/// A corridor one square wide that fills the rows from `first` on.
fn serpentine(width: i32, height: i32, first: i32) -> World {
    let mut world = World::open(width, height, &leaps(&[(0, 1)]));
    for index in 0..world.terrain.len() {
        let Square { x, y } = world.square(index);
        if y >= first && y % 2 == 1 && x != if y % 4 == 1 { width - 1 } else { 0 } {
            world.terrain[index] = Terrain::Blocked;
        }
    }
    world
}

#[test]
fn tiles_hand_a_thin_frontier_to_the_queue_which_widens() {
    for (world, most) in [(serpentine(363, 363, 0), 66_246), (serpentine(100, 140, 60), 4_099)] {
        assert_eq!(world.from(&[Square::new(0, 0)]).into_iter().max(), Some(Some(most)));
        assert_ran(&whole(&world, (0, 0)), "Tiles");
        let (board, piece) = (world.board(), world.piece());
        let question = ask(&board, &piece);
        question.with_job(&[Square::new(0, world.height - 2 + world.height % 2)], |job, _| {
            let (plan, mut engines) = (tiles::admits(job).unwrap(), Engines::new());
            assert!(matches!(tiles::search(job, &plan, &mut engines.buffers, engines.level).unwrap().1, End::Thin));
            assert!(matches!(tiles::steps(job, &plan, &mut engines.buffers, engines.level).unwrap().1, End::Thin));
        });
    }
}

#[test]
fn any_piece_survives_the_hand_over() {
    // Rides along a strip of mostly `Stop` squares take many thin layers.
    let hand_overs = Cell::new(0);
    let strips = (worlds((60..200, 1..4), pieces()), prop::option::of(2..4u32), any::<bool>());
    let outcome = TestRunner::new(seeded(200)).run(&strips, |(mut world, hops, backward)| {
        world.wrap = Wrap::None;
        world.rules.push(Rule { hops, ..Rule::leap((if backward { -1 } else { 1 }, 0)) });
        let kinds = [Terrain::Stop, Terrain::Stop, Terrain::Stop, Terrain::Open, Terrain::Pass];
        world.terrain.iter_mut().zip(kinds.iter().cycle()).for_each(|(terrain, &kind)| *terrain = (*terrain).max(kind));
        let (board, piece, goals) = (world.board(), world.piece(), [Square::new((world.width - 1) / 5 * 5, 0)]);
        compare(&world, &[Square::new(0, 0)], backward, u32::MAX, &goals);
        Question { backward, ..ask(&board, &piece) }.with_job(&goals, |job, _| {
            let mut engines = Engines::new();
            let end =
                tiles::admits(job).map(|plan| tiles::steps(job, &plan, &mut engines.buffers, engines.level).unwrap().1);
            hand_overs.set(hand_overs.get() + u32::from(end == Some(End::Thin)));
        });
        Ok(())
    });
    assert!(outcome.is_ok() && hand_overs.get() >= 10, "{outcome:?} after {hand_overs:?}");
    let row: Board = format!("{}.~.", "x".repeat(97)).parse().unwrap();
    assert_eq!(row.min_steps(Rook, (0, 0), (99, 0)), Ok(Some(97)));
}

#[test]
fn counts_around_the_last_that_fits_16_bits_are_exact() {
    for last in 65_531..65_538 {
        // One row is the queue's. With a wall and a frontier 64 squares wide, the tiles go on until they must stop.
        let mut wide = Board::new(64, last + 1).unwrap();
        wide.set((5, 5), Terrain::Blocked).unwrap();
        for (board, piece, engine) in
            [(Board::new(1, last + 1).unwrap(), Wazir.moves(), Engine::Queue), (wide, King.moves(), Engine::Tiles)]
        {
            let question = ask(&board, &piece);
            let (chosen, grid) = question.with_job(&[], |job, _| Engines::new().choose(job).unwrap());
            assert_eq!((chosen, grid.max_steps()), (engine, Some(last as u32)));
            assert!((last - 9..=last).all(|y| grid.get(Square::new(0, y)) == Some(y as u32)));
            assert_eq!(board.min_steps(&piece, (0, 0), (0, last)), Ok(Some(last as u32)));
        }
    }
}

#[test]
fn the_queue_outlives_layers_that_overflow_its_ring() {
    let mut world = World::open(90, 80, &leaps(&[(0, 1), (1, 1), (1, 2)]));
    world.rules.iter_mut().for_each(|rule| rule.hops = None);
    world.wrap = Wrap::X;
    let layers = world.board().distances_from(world.piece(), (3, 3)).unwrap().layer_sizes();
    assert!(layers[2] > 90 * 80 / 2, "no ring holds a layer of {layers:?}");
    assert!(whole(&world, (3, 3)).contains("Queue"));
}

#[test]
fn each_job_goes_to_its_fastest_engine() {
    let open = |width, height| Board::new(width, height).unwrap();
    let mut walled = open(400, 400);
    walled.set((7, 7), Terrain::Blocked).unwrap();
    let mut cleared = walled.clone();
    cleared.set((7, 7), Terrain::Open).unwrap();
    let cases: [(Board, &dyn MoveSet, Engine); 17] = [
        (open(400, 400), &Knight, Engine::Formula),
        (open(8, 8), &Knight, Engine::Formula),
        (open(400, 400), &Moves::from_offsets(leaps(&[(2, 1)])), Engine::Formula),
        (open(400, 400), &XiangqiHorse, Engine::Formula),
        (cleared, &Knight, Engine::Formula),
        (open(100, 100), &KnightElephant, Engine::Sweep),
        (open(401, 399), &Zebra, Engine::Sweep),
        (open(400, 400), &JanggiElephant, Engine::Sweep),
        (open(400, 400), &King, Engine::Sweep),
        (open(400, 400), &Queen, Engine::Tiles),
        (walled.clone(), &Knight, Engine::Tiles),
        (walled.clone(), &XiangqiHorse, Engine::Tiles),
        (walled.clone(), &Moves::from_betza("R4N").unwrap(), Engine::Tiles),
        (walled.clone(), &Nightrider, Engine::Queue),
        (walled.with_wrap(Wrap::X), &Knight, Engine::Queue),
        (open(3, 100_000), &Knight, Engine::Queue),
        (open(400, 400), &Moves::leaper(100, 101), Engine::Queue),
    ];
    for (board, piece, expected) in cases {
        for backward in [false, true] {
            let question = Question {
                board: &board,
                piece: &piece.moves(),
                backward,
                sources: &[Square::new(0, 0)],
                limit: u32::MAX,
            };
            assert_eq!(
                question.with_job(&[], |job, _| Engines::new().choose(job).unwrap().0),
                expected,
                "{question:?}"
            );
        }
    }
}

#[test]
fn short_searches_of_large_boards_keep_only_what_they_reach() {
    let board = Board::new(16_000, 16_000).unwrap();
    let question = Question {
        board: &board,
        piece: &Knight.moves(),
        backward: false,
        sources: &[Square::new(500, 500)],
        limit: 5,
    };
    let within =
        |question: Question<'_>| question.with_job(&[], |job: &Job<'_>, _| Engines::new().within(job).unwrap());
    assert!(matches!(within(question), Steps::Grid(grid) if (grid.layout.width, grid.layout.height) == (21, 21)));
    assert!(matches!(within(Question { piece: &Moves::leaper(300, 301), ..question }), Steps::Scatter(_)));
    let near = Question { limit: u32::MAX, ..question }
        .with_job(&[Square::new(505, 505)], |job, _| Engines::new().toward(job).unwrap());
    assert!(matches!(near, Steps::Scatter(_)));
}
