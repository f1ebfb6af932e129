//! The scouts against the oracle, and the bound that the race keeps.

use std::prelude::rust_2024::*;

use proptest::prelude::*;

use super::audit;
use super::random::engine_pieces;
use crate::engine::jump::{Jump, JumpRoom, Walker};
use crate::engine::scalar::{AStar, Workspace};
use crate::engine::{Job, Scout};
use crate::oracle::{Rule, World, leaps};
use crate::pieces::*;
use crate::rules::Direction::Forward;
use crate::rules::{Guide, Order};
use crate::strategy::Memory;
use crate::worlds::{costed, dice, edged, seeded, worlds};
use crate::{Board, MoveSet, Moves, Route, Seed, Square, Terrain, limits};

/// A walker among walls of up to so many squares in a line.
fn walking(kind: usize, (width, height): (i32, i32), seed: u64) -> World {
    let mut world = World::open(
        width,
        height,
        &leaps(if kind == 0 {
            &[(0, 1)]
        } else {
            &[(0, 1), (1, 1)]
        }),
    );
    let (straight, diagonal) = [(1, 1), (1, 1), (1, 1), (5, 7), (2, 4), (2, 3), (3, 6)][kind];
    for rule @ &mut Rule { leap: (dx, dy), .. } in &mut world.rules {
        rule.cost = if dx * dy == 0 { straight } else { diagonal };
        rule.legs = if dx * dy != 0 && (2..5).contains(&kind) {
            vec![(dx, 0), (0, dy)]
        } else {
            vec![]
        };
    }
    let mut draw = dice(seed);
    let (longest, area) = ([1, 1, 6, 40][draw(4)], world.terrain.len());
    for _ in 0..area as u64 * draw(45) as u64 / 100 / longest as u64 {
        let (first, stride) = (
            draw(area as _),
            [1, width as usize, width as usize + 1][draw(3)],
        );
        (0..=draw(longest))
            .for_each(|k| world.terrain[(first + k * stride) % area] = Terrain::Blocked);
    }
    world
}

#[track_caller]
fn assert_is_route(world: &World, route: &Route, from: Square) {
    let price = |pair: &[Square]| {
        world
            .edges_from(pair[0])
            .iter()
            .find(|edge| edge.0 == pair[1])
            .expect("a move")
            .1
    };
    assert_eq!(
        (
            route.squares()[0],
            route.squares().windows(2).map(price).sum()
        ),
        (from, u64::from(route.steps()))
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn jumps_find_the_first_of_the_nearest_goals(
        kind in 0..7usize,
        sides in prop_oneof![4 => (1..30, 1..30), 2 => (55..135, 20..70), 1 => (500..640, 1..8)],
        seed: u64,
    ) {
        let (world, mut draw, mut room) = (walking(kind, sides, seed), dice(!seed), JumpRoom::default());
        let (board, piece, area) = (world.board(), world.piece(), world.terrain.len());
        let (seeds, walker) = ([Seed::plain(world.square(draw(area as _)))], Walker::of(&piece).unwrap());
        let steps = world.from(&[seeds[0].at]);
        for count in [1, 1, 1, 1, 1, 1, 1, 1, 3, 8] {
            let goals = (0..count).map(|_| world.square(draw(area as _)));
            let goals: Vec<_> = goals.filter(|&at| world.may_end(at) && at != seeds[0].at).collect();
            let job = Job { goals: &goals, wants_ties: count > 1, ..Job::new(&board, &piece, Forward, &seeds) };
            prop_assert_eq!(Jump::admits(&job, walker), !goals.is_empty());
            if !goals.is_empty() {
                let mut jump = Jump::new(&job, Guide::new(job.rules, &piece, seeds[0].at, &goals), walker, &mut room)?;
                while !jump.run(jump.spent() + 500)? {}
                prop_assert_eq!(jump.arrival(), goals.iter().filter_map(|&at| Some((steps[world.index(at)]?, at))).min());
                if let Some((steps, goal)) = jump.arrival() {
                    let route = jump.route(goal)?;
                    prop_assert_eq!((route.steps(), route.end()), (steps, goal));
                    assert_is_route(&world, &route, seeds[0].at);
                }
            }
        }
    }

    #[test]
    fn a_star_finds_routes_and_first_paths(
        world in prop_oneof![worlds((1..30, 1..30), engine_pieces()).boxed(), edged(costed(worlds((1..30, 1..30), engine_pieces()))).boxed()],
        ends: [usize; 2],
    ) {
        let (board, [from, to], mut memory) = (world.board(), ends.map(|index| world.square(index)), Memory::new(world.piece()));
        prop_assume!(from != to && world.may_end(to));
        let (seeds, goals, moves) = ([Seed::plain(from)], [to], memory.on(&board).moves.clone());
        let (seen, mut room) = (Forward.view(&board, &seeds)?, Workspace::default());
        let job = Job { goals: &goals, ..Job::new(&seen, &moves, Forward, &seeds) };
        let mut search = AStar::new(&job, Guide::new(job.rules, &moves, from, &goals), &mut room, limits::SPARSE_WORK.budget(u64::MAX));
        prop_assert!(search.run(u64::MAX)?);
        prop_assert_eq!(search.arrival().map(|found| found.0), world.from(&[from])[world.index(to)]);
        if search.arrival().is_some() {
            assert_is_route(&world, &search.route(to)?, from);
            let rest = world.to(&[to]);
            let is_next = |at: Square, &(next, more): &(Square, u64)| {
                (next == to || !world.is_trap(next)) && rest[world.index(next)].map(|steps| steps + more as u32) == rest[world.index(at)]
            };
            let next = |&at: &Square| world.edges_from(at).iter().find(|edge| is_next(at, edge)).map(|edge| edge.0);
            prop_assert_eq!(search.path(Order::RowMajor, u64::MAX >> 8)?, std::iter::successors(Some(from), next).collect::<Vec<_>>());
}
    }
}

#[test]
fn a_star_goes_by_masks_on_a_flat_board() {
    let (flat, seeds) = (scattered(40, 10), [Seed::plain(Square::new(20, 20))]);
    for (board, is_flat) in [
        (flat.clone(), true),
        (flat.with_wrap(crate::Wrap::Both), false),
    ] {
        for piece in [King.moves(), Moves::octile(5, 7), Queen.moves()] {
            let (job, mut room) = (
                Job::new(&board, &piece, Forward, &seeds),
                Workspace::default(),
            );
            let guide = Guide::new(job.rules, &piece, seeds[0].at, &[]);
            assert_eq!(
                AStar::new(&job, guide, &mut room, limits::SPARSE_WORK.budget(u64::MAX))
                    .is_masked(),
                is_flat
            );
        }
    }
}

fn scattered(side: i32, percent: u32) -> Board {
    let mut draw = dice(3);
    Board::from_fn(side, side, |_| {
        if (draw(100) as u32) < percent {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })
    .unwrap()
}

#[test]
fn a_route_is_the_same_with_every_set_of_instructions() {
    let (plain, mut draw) = (scattered(150, 20), dice(5));
    let costed = plain
        .clone()
        .with_costs(|at| 1 + (at.x / 7 + at.y / 5) as u16 % 4)
        .unwrap();
    for (board, piece) in [&plain, &costed].into_iter().flat_map(|board| {
        [King.moves(), Knight.moves(), Moves::octile(5, 7)].map(|piece| (board, piece))
    }) {
        for reach in [6, 25, 149].repeat(4) {
            let [from, to] = [(); 2].map(|()| Square::new(draw(reach) as i32, draw(reach) as i32));
            let route = |level| {
                let mut memory = Memory::new(piece.clone());
                memory.engines.level = level;
                memory.on(board).route(from, to, u32::MAX).unwrap()
            };
            let routes: Vec<_> = audit::levels()
                .into_iter()
                .map(|level| route(level.1))
                .collect();
            assert!(
                routes.iter().all(|route| *route == routes[0]),
                "{piece:?} from {from} to {to}"
            );
        }
    }
}

/// The cycles that a question is counted to take, and those that A* alone takes for it.
fn work(board: &Board, piece: &Moves, from: Square, to: Square) -> (u64, u64) {
    let mut memory = Memory::new(piece.clone());
    let mut strategy = memory.on(board);
    strategy.path(from, to, Order::RowMajor).unwrap();
    let (seeds, goals, mut room) = ([Seed::plain(from)], [to], Workspace::default());
    let job = Job {
        goals: &goals,
        ..Job::new(board, piece, Forward, &seeds)
    };
    let mut alone = AStar::new(
        &job,
        Guide::new(job.rules, piece, from, &goals),
        &mut room,
        limits::SPARSE_WORK.budget(u64::MAX),
    );
    alone.run(u64::MAX).unwrap();
    (strategy.spent, alone.spent())
}

#[test]
fn a_race_takes_a_few_times_the_work_of_its_scout_at_most() {
    let (mut room, mut draw) = (scattered(1024, 4), dice(9));
    for (x, y) in (0..14).flat_map(|k| [(k, 0), (k, 13), (0, k), (13, k)]) {
        room.set((500 + x, 500 + y), Terrain::Blocked).unwrap();
    }
    let dear = scattered(512, 0)
        .with_costs(|at| if at.x > 460 { 255 } else { 1 })
        .unwrap();
    let mut cases = vec![
        (&room, (505, 505), (20, 1000)),
        (&dear, (200, 200), (228, 215)),
    ];
    let noise = scattered(300, 25);
    cases.extend((0..30).map(|_| {
        (
            &noise,
            (draw(300) as i32, draw(300) as i32),
            (draw(300) as i32, draw(300) as i32),
        )
    }));
    let mut gains = 0;
    for ((board, from, to), piece) in cases
        .into_iter()
        .flat_map(|case| [(case, Moves::octile(5, 7)), (case, Wazir.moves())])
    {
        let (raced, alone) = work(board, &piece, from.into(), to.into());
        assert!(
            raced <= 5 * alone + 8000,
            "{piece:?} from {from:?} to {to:?}: {raced} against {alone}"
        );
        gains += u32::from(raced > 0 && 2 * raced < alone);
    }
    assert!(gains > 5, "the engines win only {gains} races");
}

#[test]
fn landmarks_shorten_a_search_for_as_long_as_they_hold() {
    let is_wall = |at: Square| at.x % 20 == 10 && (at.y + 7 * at.x) % 200 > 3;
    let mut board = Board::from_fn(200, 200, |at| {
        if is_wall(at) {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })
    .unwrap();
    board.set_cost((0, 0), 2).unwrap();
    let (piece, seeds, goals) = (
        Wazir.moves(),
        [Seed::plain(Square::new(1, 100))],
        [Square::new(198, 100)],
    );
    let mut memory = Memory::new(piece.clone());
    memory.on(&board).prepare().unwrap();
    for (at, terrain, holds) in [
        ((5, 5), Terrain::Open, true),
        ((5, 5), Terrain::Blocked, true),
        ((30, 50), Terrain::Open, false),
    ] {
        board.set(at, terrain).unwrap();
        let (job, landmarks) = (
            Job {
                goals: &goals,
                ..Job::new(&board, &piece, Forward, &seeds)
            },
            memory.prepared.as_mut().unwrap().landmarks(&board),
        );
        let [plain, prepared] = [None, landmarks].map(|landmarks| {
            let (mut guide, mut room) = (
                Guide::new(job.rules, &piece, seeds[0].at, &goals),
                Workspace::default(),
            );
            guide.landmarks = landmarks;
            let mut search =
                AStar::new(&job, guide, &mut room, limits::SPARSE_WORK.budget(u64::MAX));
            search.run(u64::MAX).unwrap();
            (search.arrival(), search.spent())
        });
        assert_eq!(
            (plain.0, 2 * prepared.1 < plain.1, landmarks.is_some()),
            (prepared.0, holds, holds)
        );
    }
}

#[test]
fn the_bound_knows_that_a_knight_changes_colour() {
    let (flat, piece, goals) = (scattered(41, 0), Knight.moves(), [Square::new(20, 20)]);
    // Across the seam of an odd side it keeps its colour.
    for (board, expected) in [(flat.clone(), 3), (flat.with_wrap(crate::Wrap::Both), 2)] {
        let (rules, from) = (
            crate::rules::Rules::new(&board, &piece, Forward),
            Square::new(23, 20),
        );
        assert_eq!(
            Guide::new(rules, &piece, from, &goals).ahead(from).0,
            expected
        );
    }
}

#[test]
fn a_rider_among_costs_finds_a_near_goal_without_a_map() {
    let board = scattered(48, 0)
        .with_costs(|at| if at == Square::new(0, 0) { 1 } else { 5 })
        .unwrap();
    let (mut memory, mut tested) = (Memory::new(Rook.moves()), 0);
    let mut is_goal = |first: Square, squares: u64| {
        tested += squares.count_ones();
        if first.y == 20 && first.x <= 23 {
            squares & 1 << (23 - first.x)
        } else {
            0
        }
    };
    let route = memory
        .on(&board)
        .route_to_nearest(Square::new(20, 20), &mut is_goal, None)
        .unwrap()
        .unwrap();
    assert_eq!((route.steps(), route.end()), (5, Square::new(23, 20)));
    assert!(
        tested < 200 && memory.scouts.is_some(),
        "it tested {tested} squares"
    );
}
