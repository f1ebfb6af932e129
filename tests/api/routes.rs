//! `Route`: to a square, toward one, to the nearest goal and on a map, with `prepare` and without.

use leapers::pieces::{King, KingNoCorners, Knight, Rook, Wazir};
use leapers::{Board, Edge, Error, MoveSet, Moves, Result, Route, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::edges::with_another_past;
use crate::follow::{ExpectedMap, Start, follow};
use crate::laws::small;
use crate::levels::{levels, near_walkers, walkers};
use crate::oracle::World;
use crate::questions::priced;
use crate::worlds::{dice, edged, leapers, pieces, seeded, worlds};

/// The worlds, half of them with costs and half with edges.
fn varied(worlds: impl Strategy<Value = World> + 'static) -> impl Strategy<Value = World> {
    let worlds = priced(worlds).boxed();
    prop_oneof![worlds.clone(), edged(worlds)]
}

/// Puts every kind of question from one square, which is now and then a wall, to each searcher with its board. Returns the
/// routes of each.
fn ask(
    world: &World,
    askers: &mut [(&mut Searcher, &Board)],
    seed: u64,
    targets: usize,
) -> Vec<Vec<Option<Route>>> {
    let (mut draw, area) = (dice(seed), world.terrain.len());
    let tries = if draw(5) == 0 { 1 } else { 9 };
    let from = (0..tries)
        .map(|_| world.square(draw(area)))
        .reduce(|a, b| if world.may_end(a) { a } else { b })
        .unwrap();
    let (start, mut answers) = (Start::new(world, from), vec![Vec::new(); askers.len()]);
    for round in 0..targets {
        let reach = [2, 9, 30, 1000, 1000, 1000][draw(6)];
        let mut near =
            |at: i32, side: i32| (at + draw(2 * reach + 1) as i32 - reach as i32).rem_euclid(side);
        let to = Square::new(near(from.x, world.width), near(from.y, world.height));
        // A limit that just holds the target, just misses it, or falls well short.
        let steps = start.steps(to).map_or(draw(40), |steps| steps as usize);
        let within = [
            None,
            None,
            Some(steps),
            Some(steps.saturating_sub(1)),
            Some(draw(steps + 1)),
        ][draw(5)];
        let (within, rarity) = (
            within.map(|within| within as u32),
            [1, 3, 20, 300, usize::MAX][draw(5)],
        );
        let is_goal = |at| {
            at == to || (world.index(at) * 7919 + round + 1).is_multiple_of(rarity) && at != from
        };
        for ((searcher, board), answers) in askers.iter_mut().zip(&mut answers) {
            answers.push(start.route(searcher, board, to));
            if round % 3 == 0 {
                answers.push(Some(start.toward(searcher, board, to, within)));
                answers.push(start.nearest(searcher, board, is_goal, within));
                let goals: Vec<_> = world.squares().filter(|&at| is_goal(at)).collect();
                answers.push(start.any(searcher, board, &goals));
            }
        }
    }
    answers
}

/// Asks a searcher that is not prepared and one that is.
fn check(world: &World, seed: u64, targets: usize) {
    let (board, mut plain) = (world.board(), Searcher::new(world.piece()).unwrap());
    let mut prepared = plain.clone();
    prepared.prepare(&board).unwrap();
    ask(
        world,
        &mut [(&mut plain, &board), (&mut prepared, &board)],
        seed,
        targets,
    );
}

/// Changes a world and its board alike. Only more walls are sure to leave what was prepared valid.
fn edit(world: &mut World, board: &mut Board, draw: &mut impl FnMut(usize) -> usize) {
    let (area, kind) = (world.terrain.len(), draw(12));
    for _ in 0..[1, 3, 20, 1 + area / 30][draw(4)] {
        let (index, other) = (draw(area), world.square(draw(area)));
        let wall = (index..area)
            .find(|&index| world.terrain[index] == Terrain::Blocked)
            .unwrap_or(index);
        let (at, beside) = (world.square(index), world.square(index + 1));
        let (index, to, edge) = match kind {
            5 | 6 => (wall, at, None),
            9 => (index, other, Some(Edge::Link(1))),
            10 => (
                index,
                beside,
                Some([Edge::Blocked, Edge::Extra(3)][draw(2)]),
            ),
            _ => (index, at, None),
        };
        match kind {
            0..=4 => world.terrain[index] = Terrain::Blocked,
            // As many walls as before, but one has moved.
            5 => {
                let moved = world.index(other);
                world.terrain.swap(index, moved);
                board.set(other, world.terrain[moved]).unwrap();
            }
            6 => world.terrain[index] = Terrain::Open,
            7 => world.terrain[index] = [Terrain::Stop, Terrain::Pass, Terrain::Trap][draw(3)],
            8 => world.costs[index] = if world.costs[index] > 1 { 1 } else { 4 },
            11 => world.wrap = [Wrap::None, Wrap::X, Wrap::Y][draw(3)],
            _ => {}
        }
        if let Some(edge) = edge.filter(|_| at != to) {
            world.edges.insert((at, to), edge);
            board.set_edge(at, to, edge).unwrap();
        }
        board
            .set(world.square(index), world.terrain[index])
            .unwrap();
        board
            .set_cost(world.square(index), world.costs[index])
            .unwrap();
    }
    *board = std::mem::replace(board, Board::new(1, 1).unwrap()).with_wrap(world.wrap);
}

/// Prepares a board, and edits it between questions: the same `Board`, as a game does.
fn check_edits(mut world: World, seed: u64, targets: usize) {
    let (mut board, mut plain, mut draw) = (
        world.board(),
        Searcher::new(world.piece()).unwrap(),
        dice(seed),
    );
    let mut prepared = plain.clone();
    prepared.prepare(&board).unwrap();
    for round in 0..4 {
        ask(
            &world,
            &mut [(&mut plain, &board), (&mut prepared, &board)],
            seed ^ round,
            targets,
        );
        edit(&mut world, &mut board, &mut draw);
    }
}

/// The routes depend on the piece, the arguments and the prepared board alone.
fn check_lockstep(mut world: World, seed: u64) {
    let (level, fresh, mut draw) = (
        world.board(),
        Searcher::new(world.piece()).unwrap(),
        dice(seed),
    );
    let (twin_level, elsewhere) = (
        with_another_past(&world, seed),
        World {
            rules: world.rules.clone(),
            ..clutter()
        },
    );
    let mut board = level.clone();
    if draw(2) == 0 {
        edit(&mut world, &mut board, &mut draw);
    }
    let twin = with_another_past(&world, !seed);

    world.rules.reverse();
    let mut used = Searcher::new(world.piece()).unwrap();
    ask(&world, &mut [(&mut used, &twin)], !seed, 4);
    ask(&elsewhere, &mut [(&mut used, &elsewhere.board())], seed, 3);
    used.distances_to(&twin, (0, 0)).unwrap();
    let plain = ask(
        &world,
        &mut [(&mut fresh.clone(), &board), (&mut used, &twin)],
        seed,
        7,
    );
    assert_eq!(plain[0], plain[1], "from a fresh searcher and a used one");

    // What was prepared for a board of another size is ignored, and is replaced by the next.
    used.prepare(&elsewhere.board()).unwrap();
    assert_eq!(
        ask(&world, &mut [(&mut used, &board)], seed, 7)[0],
        plain[0],
        "prepared for another board"
    );
    let mut prepared = fresh;
    prepared
        .prepare(&level)
        .and_then(|()| used.prepare(&twin_level))
        .unwrap();
    ask(&world, &mut [(&mut used, &twin)], !seed, 4);
    let mut clone = used.clone();
    let routes = ask(
        &world,
        &mut [
            (&mut prepared, &board),
            (&mut used, &twin),
            (&mut clone, &board),
        ],
        seed,
        7,
    );
    assert_eq!(
        [&routes[1], &routes[2]],
        [&routes[0]; 2],
        "prepared for equal boards"
    );

    for route in plain[0].iter().flatten().take(3) {
        let (from, to) = (route.squares()[0], route.end());
        let by_searcher = Searcher::new(world.piece())
            .unwrap()
            .route(&board, from, to);
        assert_eq!(
            twin.route(world.piece(), from, to),
            by_searcher,
            "in one shot"
        );
    }
}

/// A board of a size that no other here has.
fn clutter() -> World {
    let mut world = World::empty(211, 5, &[]);
    world
        .terrain
        .iter_mut()
        .step_by(13)
        .for_each(|terrain| *terrain = Terrain::Blocked);
    world
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn any_piece_on_small_boards(world in varied(small()), seed: u64) {
        check(&world, seed, 7);
    }

    #[test]
    fn walkers_on_small_levels(level in levels((1..24, 1..24), prop_oneof![3 => walkers(), 1 => near_walkers()]), seed: u64) {
        check(&level.world(), seed, 16);
    }

    #[test]
    fn a_maps_route_follows_its_next_steps(
        world in varied(small()),
        seeds in vec((any::<usize>(), prop_oneof![Just(0), 0..6u32]), 0..5),
        backward: bool,
        within in prop::option::weighted(0.3, 0..12u32),
    ) {
        let seeds: Vec<_> = seeds.into_iter().map(|(index, head_start)| (world.square(index), head_start)).collect();
        let (board, mut searcher) = (world.board(), Searcher::new(world.piece())?);
        let map = match backward {
            true => searcher.distances_to_seeds(&board, &seeds, within)?,
            false => searcher.distances_from_seeds(&board, &seeds, within)?,
        };
        let expected = ExpectedMap::new(&world, &seeds, backward, within);
        for (map, expected) in [map.clone(), map.including_walls()].iter().zip(expected) {
            expected.check(map, 12);
            prop_assert_eq!([map.route((-1, 0)), map.route((0, i32::MAX))], [None, None]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn walkers_on_every_terrain(world in varied(worlds((1..50, 1..50), walkers())), seed: u64) {
        check(&world, seed, 10);
    }

    #[test]
    fn walkers_on_long_strips(
        level in levels(prop_oneof![(50..300, 1..9), (1..9, 50..300)], walkers()),
        seed: u64,
    ) {
        check(&level.world(), seed, 16);
    }

    #[test]
    fn edits_never_leave_a_walker_stale(level in levels((8..64, 8..64), walkers()), seed: u64) {
        check_edits(level.world(), seed, 7);
    }

    #[test]
    fn edits_never_leave_any_piece_stale(world in varied(worlds((4..26, 4..26), pieces())), seed: u64) {
        check_edits(world, seed, 4);
    }

    #[test]
    fn open_ground_needs_three_waypoints_at_most(
        rules in walkers(),
        (width, height) in prop_oneof![3 => (1..20, 1..20), 1 => (20..150, 20..150)],
        ends in vec(any::<(usize, usize)>(), 4),
        was_walled: bool,
    ) {
        let world = World { rules, ..World::empty(width, height, &[]) };
        let board = if was_walled { with_another_past(&world, 1) } else { world.board() };
        let mut searcher = Searcher::new(world.piece())?;
        for (round, (from, to)) in ends.into_iter().map(|(a, b)| (world.square(a), world.square(b))).enumerate() {
            if round == 2 {
                searcher.prepare(&board)?;
            }
            let steps = searcher.min_steps(&board, from, to)?;
            let routes = [
                searcher.route(&board, from, to)?,
                board.route(world.piece(), from, to)?,
                Some(searcher.route_toward(&board, from, to, None)?),
                searcher.route_to_nearest(&board, from, |at| at == to, None)?,
                searcher.distances_from(&board, from)?.route(to),
                searcher.distances_within(&board, from, steps.unwrap())?.route(to),
                searcher.distances_to(&board, to)?.route(from),
            ];
            for (call, route) in routes.into_iter().map(Option::unwrap).enumerate() {
                follow(&world, &route);
                prop_assert_eq!((route.squares()[0], route.end(), Some(route.steps())), (from, to, steps));
                prop_assert!(route.waypoints().count() <= 3, "call {}: {:?}", call, route);
            }
            let short = searcher.route_toward(&board, from, to, steps.map(|steps| steps / 2))?;
            prop_assert!(short.waypoints().count() <= 3, "{:?}", short);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn walkers_on_large_levels(level in levels((50..210, 50..210), walkers()), seed: u64) {
        check(&level.world(), seed, 24);
    }

    #[test]
    fn pieces_that_nearly_walk(level in levels((20..120, 20..120), near_walkers()), seed: u64) {
        check(&level.world(), seed, 12);
    }

    #[test]
    fn leapers_on_larger_boards(world in varied(worlds((30..90, 30..90), leapers())), seed: u64) {
        check(&world, seed, 7);
    }

    #[test]
    fn a_walkers_route_does_not_depend_on_the_past(level in levels((8..110, 8..110), walkers()), seed: u64) {
        check_lockstep(level.world(), seed);
    }

    #[test]
    fn no_route_depends_on_the_past(
        world in varied(worlds((4..40, 4..40), prop_oneof![pieces(), walkers()])),
        seed: u64,
    ) {
        check_lockstep(world, seed);
    }
}

pub fn board(text: &str) -> Board {
    text.replace('/', "\n").parse().unwrap()
}

pub fn pairs(squares: impl IntoIterator<Item = Square>) -> Vec<(i32, i32)> {
    squares.into_iter().map(Into::into).collect()
}

#[test]
fn a_route_that_stays_has_one_square_and_one_waypoint() -> Result<()> {
    let (board, mut wazir, at) = (board("#.."), Searcher::new(Wazir)?, Square::new(0, 0));
    let routes = [
        wazir.route(&board, at, at)?,
        Some(wazir.route_toward(&board, at, (2, 0), Some(0))?),
        wazir.route_to_nearest(&board, at, |_| true, None)?,
        wazir.distances_to_seeds(&board, [(at, 9)], None)?.route(at),
    ];
    for route in routes.map(Option::unwrap) {
        assert_eq!(
            (route.steps(), route.squares(), pairs(route.waypoints())),
            (0, &[at][..], vec![(0, 0)])
        );
    }
    assert_eq!(wazir.route_to_nearest(&board, at, |_| false, None)?, None);
    Ok(())
}

#[test]
fn a_maps_route_does_not_run_on_through_a_source_in_a_wall() -> Result<()> {
    let map = Searcher::new(Wazir)?.distances_from_seeds(
        &board("##."),
        [((0, 0), 1), ((1, 0), 2)],
        None,
    )?;
    let route = map.route((2, 0)).unwrap();
    assert_eq!(
        (route.steps(), pairs(Vec::from(route))),
        (1, vec![(1, 0), (2, 0)])
    );
    Ok(())
}

#[test]
fn routes_on_open_ground_run_straight() -> Result<()> {
    let range = Board::new(9, 9)?.distances_within(KingNoCorners, (1, 4), 6)?;
    assert_eq!(
        pairs(range.route((7, 4)).unwrap().waypoints()),
        [(1, 4), (7, 4)]
    );
    assert_eq!(
        Board::new(6, 6)?
            .route(Wazir, (0, 0), (5, 5))?
            .unwrap()
            .waypoints()
            .count(),
        3
    );

    // Crossing a seam is no turn.
    let route = Board::new(9, 1)?
        .with_wrap(Wrap::X)
        .route(Wazir, (7, 0), (1, 0))?
        .unwrap();
    assert_eq!(
        (route.squares().len(), pairs(route.waypoints())),
        (4, vec![(7, 0), (1, 0)])
    );
    Ok(())
}

#[test]
fn a_square_off_the_board_is_an_error() {
    let (board, mut king, on) = (board("..#/..."), Searcher::new(King).unwrap(), (0, 0));
    for off in [(3, 0), (0, -1), (i32::MIN, i32::MAX)] {
        let errors = [
            king.route(&board, on, off).err(),
            king.route(&board, off, on).err(),
            board.route(King, off, off).err(),
            king.route_toward(&board, on, off, Some(0)).err(),
            king.route_toward(&board, off, on, None).err(),
            king.route_to_nearest(&board, off, |_| true, None).err(),
            king.route_to_any(&board, off, [on]).err(),
            king.route_to_any(&board, on, [on, off]).err(),
        ];
        assert!(
            errors
                .iter()
                .all(|error| matches!(error, Some(Error::OffBoard { .. }))),
            "{errors:?}"
        );
    }
    assert!(matches!(
        board.route(King.moves().costing(0), on, on),
        Err(Error::BadCost { .. })
    ));
}

#[test]
fn only_the_route_itself_has_to_fit_the_limit_on_steps() -> Result<()> {
    let mut road = Board::new(5000, 1)?.with_costs(|_| u16::MAX)?;
    road.set((1, 0), Terrain::Blocked)?;
    let mut wazir = Searcher::new(Wazir)?;
    for _ in 0..2 {
        assert_eq!(
            wazir
                .route(&road, (2, 0), (2050, 0))?
                .map(|route| route.steps()),
            Some(2048 * 65_535)
        );
        assert_eq!(
            wazir.route_toward(&road, (5, 0), (0, 0), None)?.end(),
            Square::new(2, 0)
        );
        assert_eq!(
            wazir
                .route_toward(&road, (5, 0), (2000, 0), Some(70_000))?
                .end(),
            Square::new(6, 0)
        );
        assert_eq!(
            wazir
                .route_to_nearest(&road, (5, 0), |at| at.x > 8, None)?
                .unwrap()
                .end(),
            Square::new(9, 0)
        );
        assert_eq!(
            wazir.route_to_nearest(&road, (5, 0), |at| at.x == 0, None)?,
            None
        );
        let errors = [
            wazir.route(&road, (2, 0), (2051, 0)).err(),
            wazir.route_toward(&road, (2, 0), (4999, 0), None).err(),
            wazir
                .route_toward(&road, (2, 0), (4999, 0), Some(70_000))
                .err(),
            wazir
                .route_to_nearest(&road, (2, 0), |at| at.x == 4000, None)
                .err(),
        ];
        assert!(
            errors
                .iter()
                .all(|error| matches!(error, Some(Error::Limit { .. }))),
            "{errors:?}"
        );
        wazir.prepare(&road)?;
    }
    Ok(())
}

#[test]
fn near_routes_on_a_huge_board() -> Result<()> {
    let (board, last) = (
        Board::new(i32::MAX, i32::MAX)?,
        Square::new(i32::MAX - 1, i32::MAX - 1),
    );
    let pieces: [(&dyn MoveSet, u32); 5] = [
        (&Wazir, 9),
        (&King, 6),
        (&Moves::octile(5, 7), 36),
        (&Knight, 3),
        (&Rook, 2),
    ];
    for (piece, steps) in pieces {
        let (mut searcher, to) = (Searcher::new(piece)?, last + (-6, -3));
        assert!(matches!(
            searcher.prepare(&board),
            Ok(()) | Err(Error::Limit { .. })
        ));
        let route = searcher.route(&board, last, to)?.unwrap();
        assert_eq!((route.end(), route.steps()), (to, steps));
        if piece.moves() != Rook.moves() {
            assert_eq!(
                searcher.route_toward(&board, last, to, None)?.steps(),
                steps
            );
            assert_eq!(
                searcher
                    .route_to_nearest(&board, last, |at| at == to, None)?
                    .unwrap()
                    .steps(),
                steps
            );
        }
    }
    let mut king = Searcher::new(King)?;
    assert_eq!(
        king.route_toward(&board, last, last + (-9000, -9000), Some(5))?
            .end(),
        last + (-5, -5)
    );
    assert_eq!(
        king.route_to_nearest(&board, last, |_| false, Some(5))?,
        None
    );
    assert!(matches!(
        king.route_to_nearest(&board, last, |_| false, None),
        Err(Error::Limit { .. })
    ));
    Ok(())
}

#[test]
fn a_route_lists_its_steps_and_can_be_cut_short() -> Result<()> {
    let road = Board::from_costs(4, &[9u16, 1, 3, 1], |&cost| Some(cost))?;
    let by_search = road.route(Wazir, (0, 0), (3, 0))?;
    let by_map = road.distances_to(Wazir, (3, 0))?.route((0, 0));
    for route in [by_search, by_map].map(Option::unwrap) {
        assert!(route.iter().map(|(_, steps)| steps).eq([0, 1, 4, 5]));
        let ends = [0, 1, 3, 4, 5, u32::MAX].map(|steps| route.within(steps).end().x);
        assert_eq!(ends, [0, 1, 1, 2, 3, 3]);
        assert_eq!(route.within(3).steps(), 1);
    }
    Ok(())
}

#[test]
fn the_difference_of_two_squares_is_an_offset_that_saturates() {
    assert_eq!(Square::new(5, 1) - Square::new(2, 3), (3, -2));
    assert_eq!(
        Square::new(i32::MAX, i32::MIN) - Square::new(-1, 1),
        (i32::MAX, i32::MIN)
    );
}

#[test]
fn a_searcher_knows_whether_it_is_prepared_for_a_board() -> Result<()> {
    let mut level = Board::from_fn(90, 90, |at| match at.x % 9 == 4 && at.y % 30 != 0 {
        true => Terrain::Blocked,
        false => Terrain::Open,
    })?;
    let mut king = Searcher::new(King)?;
    assert!(!king.is_prepared_for(&level));
    king.prepare(&level)?;
    assert!(king.is_prepared_for(&level));
    level.set((0, 0), Terrain::Blocked)?;
    assert!(king.is_prepared_for(&level), "a new wall shortens no way");
    level.set((4, 5), Terrain::Open)?;
    assert!(!king.is_prepared_for(&level), "a new door does");

    let empty = Board::new(5, 5)?;
    assert!(!king.is_prepared_for(&empty));
    king.prepare(&empty)?;
    assert!(king.is_prepared_for(&empty));
    Ok(())
}
