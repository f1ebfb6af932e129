//! The scalar search against the oracle: its jumps, its first paths, and its cache.

use std::prelude::rust_2024::*;
use std::vec;

use proptest::prelude::*;

use super::random::engine_pieces;
use super::{audit, scattered};
use crate::engine::scalar::{Cache, Options, Search};
use crate::engine::{Job, Outcome};
use crate::oracle::{Rule, World, leaps};
use crate::pieces::*;
use crate::rules::Direction::Forward;
use crate::rules::{Heuristic, Order, Rules};
use crate::strategy::{PieceCache, hand_over};
use crate::worlds::{costed, dice, edged, seeded, worlds};
use crate::{Board, Edge, MoveSet, Moves, Route, Seed, Square, Terrain, Wrap};

/// A walker among straight walls.
fn walking(kind: usize, (width, height): (i32, i32), seed: u64) -> World {
    let offsets = leaps(if kind == 0 {
        &[(0, 1)]
    } else {
        &[(0, 1), (1, 1)]
    });
    let mut world = World::empty(width, height, &offsets);
    let (straight, diagonal) = [(1, 1), (1, 1), (1, 1), (5, 7), (2, 4), (2, 3), (3, 6)][kind];
    for rule @ &mut Rule { leap: (dx, dy), .. } in &mut world.rules {
        rule.cost = if dx * dy == 0 { straight } else { diagonal };
        if dx * dy != 0 && (2..5).contains(&kind) {
            rule.legs = vec![(dx, 0), (0, dy)];
        }
    }
    let mut draw = dice(seed);
    let longest = [1, 1, 6, 40][draw(4)];
    let area = world.terrain.len();
    for _ in 0..area * draw(45) / 100 / longest {
        let first = draw(area);
        let stride = [1, width as usize, width as usize + 1][draw(3)];
        for along in 0..=draw(longest) {
            world.terrain[(first + along * stride) % area] = Terrain::Blocked;
        }
    }
    world
}

/// Adds one thing that makes squares irregular or takes one away, to a world and to its board.
fn add_oddity(world: &mut World, board: &mut Board, draw: &mut impl FnMut(usize) -> usize) {
    let at = world.square(draw(world.terrain.len()));
    let index = world.index(at);
    let near = at + (draw(3) as i32 - 1, draw(3) as i32 - 1);
    let far = world.square(draw(world.terrain.len()));
    let (to, edge) = match draw(8) {
        0 | 1 => {
            use Terrain::{Blocked, Open, Pass, Stop, Trap};
            world.terrain[index] = [Blocked, Open, Open, Pass, Stop, Trap][draw(6)];
            return board.set(at, world.terrain[index]).unwrap();
        }
        2 | 3 => {
            let radius = [0, 0, 2, 9][draw(4)];
            let cost = 1 + draw(4) as u16;
            let swamp = board
                .squares()
                .filter(|other| other.x.abs_diff(at.x) + other.y.abs_diff(at.y) <= radius);
            for other in swamp {
                let index = world.index(other);
                world.costs[index] = cost;
                board.set_cost(other, cost).unwrap();
            }
            return;
        }
        4 | 5 => (near, Edge::Blocked),
        6 => (near, Edge::Extra(1 + draw(9) as u16)),
        _ => ([near, far][draw(2)], Edge::Link(1 + draw(40) as u16)),
    };
    if to != at && board.contains(to) {
        world.edges.insert((at, to), edge);
        board.set_edge(at, to, edge).unwrap();
    }
}

#[track_caller]
fn assert_is_route(world: &World, route: &Route, from: Square) {
    let price = |pair: &[Square]| {
        let moves = world.edges_from(pair[0]);
        moves
            .iter()
            .find(|edge| edge.0 == pair[1])
            .expect("a move")
            .1
    };
    let steps: u64 = route.squares().windows(2).map(price).sum();
    assert_eq!(
        (route.squares()[0], steps),
        (from, u64::from(route.steps()))
    );
}

/// The route to the first of the nearest goals by the scalar search alone, and its work.
fn search(
    board: &Board,
    piece: &Moves,
    from: Square,
    goals: &[Square],
    cache: &mut Cache,
) -> (Option<Route>, u64) {
    let seeds = [Seed::plain(from)];
    let board = Forward.view(board, &seeds).unwrap();
    let fitted = crate::rules::fit(piece, &board).unwrap_or(piece.clone());
    let job = Job {
        goals,
        wants_ties: true,
        ..Job::new(&board, &fitted, Forward, &seeds)
    };
    let heuristic = Heuristic::new(job.rules, &fitted, from, goals);
    let options = Options {
        walker: piece.facts().walker,
        ..Options::default()
    };
    let mut search = Search::new(&job, heuristic, options, cache).unwrap();
    search.run(&hand_over::without_hand_over(u64::MAX)).unwrap();
    (search.route().unwrap(), search.work())
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The board is edited between searches, and a fresh cache must give the same route for the
    /// same work.
    #[test]
    fn jumps_find_the_first_of_the_nearest_goals_on_any_ground(
        kind in 0..7usize,
        sides in prop_oneof![1 => (1..30, 1..30), 4 => (55..135, 20..70), 1 => (500..640, 1..8)],
        wrap in prop::sample::select(&[Wrap::None, Wrap::None, Wrap::None, Wrap::X, Wrap::Both][..]),
        seed: u64,
    ) {
        let mut world = World { wrap, ..walking(kind, sides, seed) };
        let mut draw = dice(!seed);
        let mut board = world.board();
        let piece = world.piece();
        let mut cache = Cache::default();
        let area = world.terrain.len();
        for oddities in [0, 3, 30] {
            (0..oddities).for_each(|_| add_oddity(&mut world, &mut board, &mut draw));
            let from = world.square(draw(area));
            let steps = world.from(&[from]);
            for count in [1, 1, 1, 1, 1, 3, 8, 20] {
                let first = draw(area);
                let spread = if count == 20 { 9 } else { area };
                let goals: Vec<_> = (0..count).map(|_| world.square(first + draw(spread))).collect();
                let (route, work) = search(&board, &piece, from, &goals, &mut cache);
                let nearest = goals.iter().filter_map(|&at| Some((steps[world.index(at)]?, at))).min();
                prop_assert_eq!(route.as_ref().map(|route| (route.steps(), route.end())), nearest);
                route.iter().for_each(|route| assert_is_route(&world, route, from));
                prop_assert_eq!(search(&board, &piece, from, &goals, &mut Cache::default()), (route, work));
            }
        }
    }

    #[test]
    fn a_star_finds_routes_and_first_paths(
        world in prop_oneof![
            worlds((1..30, 1..30), engine_pieces()).boxed(),
            edged(costed(worlds((1..30, 1..30), engine_pieces()))).boxed(),
        ],
        ends: [usize; 2],
    ) {
        let board = world.board();
        let [from, to] = ends.map(|index| world.square(index));
        prop_assume!(from != to && world.may_end(to));
        let seeds = [Seed::plain(from)];
        let goals = [to];
        let moves = PieceCache::new(world.piece()).on(&board).moves.clone();
        let seen = Forward.view(&board, &seeds)?;
        let job = Job { goals: &goals, ..Job::new(&seen, &moves, Forward, &seeds) };
        let heuristic = Heuristic::new(job.rules, &moves, from, &goals);
        let mut cache = Cache::default();
        let mut search = Search::new(&job, heuristic, Options::default(), &mut cache)?;
        let budget = hand_over::without_hand_over(u64::MAX);
        let expected = world.from(&[from])[world.index(to)];
        prop_assert_eq!(search.run(&budget)?, expected.map_or(Outcome::Exhausted, Outcome::Found));
        if let Some(route) = search.route()? {
            assert_is_route(&world, &route, from);
            let rest = world.to(&[to]);
            let is_next = |at: Square, &(next, more): &(Square, u64)| {
                let through = rest[world.index(next)].map(|steps| steps + more as u32);
                (next == to || !world.is_trap(next)) && through == rest[world.index(at)]
            };
            let next = |&at: &Square| world.edges_from(at).iter().find(|edge| is_next(at, edge)).map(|edge| edge.0);
            let first: Vec<_> = std::iter::successors(Some(from), next).collect();
            prop_assert_eq!(search.first_path(Order::RowMajor, &budget)?, Some(first));
        }
    }
}

/// Walls across a board of 300 × 300, each with one gap.
fn baffles() -> Board {
    let is_wall = |at: Square| at.x % 50 == 25 && (at.y + 7 * at.x) % 300 > 3;
    Board::from_fn(300, 300, |at| {
        if is_wall(at) {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })
    .unwrap()
}

#[test]
fn one_odd_square_does_not_turn_jumps_off() {
    let edits: [fn(&mut Board) -> crate::Result<()>; 6] = [
        |board| board.set_cost((110, 150), 9),
        |board| board.set((110, 150), Terrain::Trap),
        |board| board.set((110, 150), Terrain::Pass),
        |board| board.set_edge((110, 150), (111, 150), Edge::Blocked),
        |board| board.set_edge((110, 150), (111, 150), Edge::Extra(9)),
        |board| board.set_edge((110, 150), (112, 170), Edge::Link(900)),
    ];
    let from = Square::new(1, 150);
    let goals = [Square::new(298, 150)];
    for piece in [
        Wazir.moves(),
        King.moves(),
        KingNoCorners.moves(),
        Moves::octile(5, 7),
    ] {
        for edit in edits {
            let mut board = baffles();
            edit(&mut board).unwrap();
            let (route, work) = search(&board, &piece, from, &goals, &mut Cache::default());
            // Single moves would expand most of the 90,000 squares, at 8 units of work each.
            assert!(route.is_some() && work < 20_000, "{piece:?}: {work}");
        }
    }
}

#[test]
fn an_edit_compiles_only_what_lies_around_it_again() {
    let mut level = baffles();
    let mut cache = Cache::default();
    let piece = Moves::octile(5, 7);
    let mut compiled_by = |board: &Board, to: (i32, i32)| {
        let before = cache.compilations();
        search(board, &piece, Square::new(40, 40), &[to.into()], &mut cache);
        (
            cache.compilations().0 - before.0,
            cache.compilations().1 - before.1,
        )
    };
    assert!(compiled_by(&level, (298, 150)).1 >= 15);
    assert_eq!(compiled_by(&level, (298, 150)), (0, 0));

    level.set((150, 150), Terrain::Blocked).unwrap();
    assert_eq!(compiled_by(&level, (298, 150)), (0, 1));
    for unit in [(35, 35), (36, 35)] {
        let mut frame = level.clone();
        frame.set(unit, Terrain::Blocked).unwrap();
        assert_eq!(compiled_by(&frame, (298, 150)), (1, 1));
    }
}

#[test]
fn nodes_are_cleared_before_their_base_runs_out() {
    let board = scattered(40, 0)
        .with_costs(|at| 60_000 + at.x as u16)
        .unwrap();
    let piece = Wazir.moves().costing(50);
    let mut cache = Cache::default();
    for (from, to) in [((0, 0), (0, 39)), ((0, 39), (0, 1))].repeat(30) {
        let route = search(&board, &piece, from.into(), &[to.into()], &mut cache)
            .0
            .unwrap();
        assert_eq!(route.steps(), 3_000_000 * i32::abs_diff(from.1, to.1));
    }
}

#[test]
fn a_route_is_the_same_with_every_set_of_instructions() {
    let plain = scattered(150, 20);
    let mut draw = dice(5);
    let costed = plain
        .clone()
        .with_costs(|at| 1 + (at.x / 7 + at.y / 5) as u16 % 4)
        .unwrap();
    for board in [&plain, &costed] {
        for piece in [King.moves(), Knight.moves(), Moves::octile(5, 7)] {
            for reach in [6, 25, 149].repeat(4) {
                let [from, to] =
                    [(); 2].map(|()| Square::new(draw(reach) as i32, draw(reach) as i32));
                let route = |level| {
                    let mut cache = PieceCache::new(piece.clone());
                    cache.kept.engines.level = level;
                    cache.on(board).route(from, to).unwrap()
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
}

#[test]
fn landmarks_shorten_a_search_for_as_long_as_they_hold() {
    let mut board = baffles();
    board.set_cost((0, 0), 2).unwrap();
    let work = |cache: &mut PieceCache, board: &Board| {
        let before = cache.kept.work;
        cache
            .on(board)
            .steps(&[Square::new(130, 150)], &[Square::new(298, 150)])
            .unwrap();
        cache.kept.work - before
    };
    let mut plain = PieceCache::new(Moves::octile(5, 7));
    let mut prepared = plain.clone();
    prepared.on(&board).prepare().unwrap();
    let edits = [
        ((5, 5), Terrain::Blocked, true),
        ((25, 50), Terrain::Open, false),
        ((6, 5), Terrain::Blocked, false),
        ((25, 50), Terrain::Blocked, true),
    ];
    for (at, terrain, holds) in edits {
        board.set(at, terrain).unwrap();
        let without = work(&mut plain, &board);
        let with = work(&mut prepared, &board);
        assert!(
            if holds {
                3 * with < 2 * without
            } else {
                with == without
            },
            "{with} against {without}"
        );
    }
}

#[test]
fn the_heuristic_knows_that_a_knight_changes_colour() {
    let plain = scattered(41, 0);
    let piece = Knight.moves();
    let goals = [Square::new(20, 20)];
    // Across the seam of an odd side it keeps its colour.
    for (board, expected) in [(plain.clone(), 3), (plain.with_wrap(Wrap::Both), 2)] {
        let from = Square::new(23, 20);
        let heuristic = Heuristic::new(Rules::new(&board, &piece, Forward), &piece, from, &goals);
        assert_eq!(heuristic.estimate(from).steps, expected);
    }
}
