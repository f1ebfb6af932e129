//! The laws of the crate's documentation, over random pieces, terrain and wrap.

use leapers::{Board, Error, Knight, Move, Moves, Searcher, Square, Terrain, Wrap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::compare;
use crate::oracle::{Kind, Rule, World, leaps, level};
use crate::questions::priced;
use crate::worlds::{costed, offset, pieces, seeded, worlds};

pub fn small() -> impl Strategy<Value = World> {
    worlds(prop_oneof![(1..8, 1..8), (9..20, 9..20)], pieces())
}

pub fn squares(world: &World, indices: &[usize]) -> Vec<Square> {
    indices.iter().map(|&index| world.square(index)).collect()
}

/// The world with `turn` applied to its moves and `place` to its squares.
fn image(
    world: &World,
    swap: bool,
    turn: impl Fn((i32, i32)) -> (i32, i32),
    place: impl Fn(Square) -> Square,
) -> World {
    let mut image = world.clone();
    if swap {
        (image.width, image.height) = (world.height, world.width);
        image.wrap = [(Wrap::X, Wrap::Y), (Wrap::Y, Wrap::X)]
            .into_iter()
            .find(|pair| pair.0 == world.wrap)
            .map_or(world.wrap, |pair| pair.1);
    }
    for at in world.squares() {
        let index = image.index(place(at));
        image.terrain[index] = world.terrain[world.index(at)];
        image.costs[index] = world.costs[world.index(at)];
    }
    for rule in &mut image.rules {
        rule.leap = turn(rule.leap);
        rule.legs.iter_mut().for_each(|leg| *leg = turn(*leg));
    }
    image
}

/// The world with only its plain moves, and the reverse of each.
fn retraceable(mut world: World) -> World {
    let back = |rule: &Rule| {
        let (dx, dy) = rule.leap;
        Rule {
            leap: (-dx, -dy),
            legs: rule.legs.iter().map(|(x, y)| (x - dx, y - dy)).collect(),
            ..rule.clone()
        }
    };
    world.rules.retain(|rule| rule.kind == Kind::Ride);
    world
        .rules
        .extend(world.rules.iter().map(back).collect::<Vec<_>>());
    world
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn maps_and_single_targets_match_the_oracle(world in priced(small()), a: usize, b: usize) {
        let (board, piece, a, b) = (world.board(), world.piece(), world.square(a), world.square(b));
        let (map, expected) = (board.distances_from(&piece, a)?, world.from(&[a]));
        prop_assert_eq!(&map.values().collect::<Vec<_>>(), &expected);
        prop_assert_eq!(board.min_steps(&piece, a, b)?, map.get(b));
        prop_assert_eq!(board.min_steps(&piece, a, a)?, Some(0));
        prop_assert_eq!(Searcher::new(&piece)?.moves_from(&board, a)?, world.moves_from(a));
    }

    #[test]
    fn a_square_off_the_board_is_an_error(world in small(), side in 0..4usize) {
        let (board, mut searcher) = (world.board(), Searcher::new(world.piece())?);
        let (on, off) = ((0, 0), [(-1, 0), (world.width, 0), (0, -1), (0, world.height)][side]);
        let none: [Square; 0] = [];
        let errors = [
            searcher.distances_from(&board, off).err(),
            searcher.distances_from_any(&board, [on, off]).err(),
            searcher.distances_to(&board, off).err(),
            searcher.distances_to_any(&board, [on, off]).err(),
            searcher.distances_within(&board, off, 0).err(),
            searcher.distances_from_seeds(&board, [(on, 0), (off, 9)], Some(0)).err(),
            searcher.distances_to_seeds(&board, [(on, u32::MAX), (off, 0)], None).err(),
            searcher.natural_path(&board, off, off).err(),
            searcher.moves_from(&board, off).err(),
            searcher.min_steps(&board, off, off).err(),
            searcher.min_steps_any(&board, [on], [on, off]).err(),
            searcher.min_steps_any(&board, none, [off]).err(),
            searcher.shortest_path(&board, on, off).err(),
            searcher.shortest_paths(&board, off, on).err(),
            searcher.count_shortest_paths(&board, off, off).err(),
            searcher.territories(&board, [on, off]).err(),
            searcher.distance_table(&board, none, [off]).err(),
        ];
        for error in errors {
            prop_assert!(matches!(error, Some(Error::OffBoard { square, .. }) if square == off.into()), "{:?}", error);
        }
    }

    #[test]
    fn a_map_to_a_target_is_the_steps_from_every_square(world in priced(small()), a: usize, b: usize) {
        let (mut board, mut searcher, a, b) =
            (world.board(), Searcher::new(world.piece())?, world.square(a), world.square(b));
        let map = searcher.distances_to(&board, b)?.including_walls();
        prop_assert_eq!(map.values().collect::<Vec<_>>(), world.to(&[b]));
        match board.terrain(b) {
            Some(Terrain::Blocked) => board.set(b, Terrain::Stop)?,
            Some(Terrain::Pass) => board.set(b, Terrain::Open)?,
            _ => {}
        }
        prop_assert_eq!(map.get(a), searcher.min_steps(&board, a, b)?);
        prop_assert_eq!(map.path(a), searcher.shortest_path(&board, a, b)?);
    }

    #[test]
    fn many_squares_give_the_least_of_single_ones(
        world in priced(small()),
        from in vec(any::<usize>(), 0..5),
        to in vec(any::<usize>(), 0..8),
    ) {
        let (board, mut searcher) = (world.board(), Searcher::new(world.piece())?);
        let (from, to) = (squares(&world, &from), squares(&world, &to));
        let least = |maps: Vec<Vec<Option<u32>>>| {
            (0..world.terrain.len()).map(|index| maps.iter().filter_map(|map| map[index]).min()).collect::<Vec<_>>()
        };
        let expected = least(from.iter().map(|&at| world.seen(&level(&from), false).from(&[at])).collect());
        prop_assert_eq!(&searcher.distances_from_any(&board, &from)?.values().collect::<Vec<_>>(), &expected);
        prop_assert_eq!(
            searcher.min_steps_any(&board, &from, &to)?,
            to.iter().filter_map(|&at| expected[world.index(at)]).min()
        );
        let expected = least(to.iter().map(|&at| world.seen(&level(&to), true).to(&[at])).collect());
        prop_assert_eq!(searcher.distances_to_any(&board, &to)?.including_walls().values().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn retraceable_moves_make_distance_symmetric(mut world in small(), costs in [1..9u16, 1..9], a: usize, b: usize) {
        world.rules.iter_mut().zip(costs).for_each(|(rule, cost)| rule.cost = cost);
        let world = retraceable(world);
        let (board, piece, a, b) = (world.board(), world.piece(), world.square(a), world.square(b));
        if world.may_end(a) && world.may_end(b) {
            prop_assert_eq!(board.min_steps(&piece, a, b)?, board.min_steps(&piece, b, a)?);
        }
    }

    #[test]
    fn a_route_and_its_reverse_differ_by_the_costs_of_their_ends(world in costed(small()), cost in 1..4u16, a: usize, b: usize) {
        let world = retraceable(world);
        let (board, piece, a, b) = (world.board(), world.piece().costing(cost), world.square(a), world.square(b));
        let between = |from, to| {
            let last = i64::from(cost) * i64::from(board.cost(to).unwrap());
            board.min_steps(&piece, from, to).map(|steps| steps.map(|steps| i64::from(steps) - last))
        };
        if world.may_end(a) && world.may_end(b) {
            prop_assert_eq!(between(a, b)?, between(b, a)?);
        }
    }

    #[test]
    fn reflections_and_transposition_change_nothing(
        world in priced(small()),
        a: usize,
        flip_x: bool,
        flip_y: bool,
        swap: bool,
    ) {
        let order = |(x, y)| if swap { (y, x) } else { (x, y) };
        let turn = |(dx, dy): (i32, i32)| order((if flip_x { -dx } else { dx }, if flip_y { -dy } else { dy }));
        let place = |Square { x, y }| {
            Square::from(order((
                if flip_x { world.width - 1 - x } else { x },
                if flip_y { world.height - 1 - y } else { y },
            )))
        };
        let (image, a) = (image(&world, swap, turn, place), world.square(a));
        let (map, turned) =
            (world.board().distances_from(world.piece(), a)?, image.board().distances_from(image.piece(), place(a))?);
        prop_assert!(world.squares().all(|at| map.get(at) == turned.get(place(at))));
    }

    #[test]
    fn the_triangle_inequality_holds(world in priced(small()), a: usize, b: usize) {
        let (board, piece, b) = (world.board(), world.piece(), world.square(b));
        let (from_a, from_b) = (board.distances_from(&piece, world.square(a))?, board.distances_from(&piece, b)?);
        if let Some(first) = from_a.get(b).filter(|_| !world.is_trap(b)) {
            prop_assert!(
                from_b.iter().all(|(at, second)| from_a.get(at).is_some_and(|direct| direct <= first + second))
            );
        }
    }

    #[test]
    fn the_knight_changes_colour_with_every_move(world in worlds((1..70, 1..70), Just(Vec::new())), a: usize) {
        let a = world.square(a);
        let map = world.board().with_wrap(Wrap::None).distances_from(Knight, a)?;
        prop_assert!(map.iter().all(|(at, steps)| (at.x + at.y + a.x + a.y + steps as i32) % 2 == 0));
    }

    #[test]
    fn the_next_step_is_the_first_nearer_square(world in priced(small()), ends in vec(any::<usize>(), 1..3)) {
        let seeds = level(&squares(&world, &ends));
        compare::maps(&world, &seeds, false, &[None])?;
        compare::maps(&world, &seeds, true, &[None])?;
    }

    #[test]
    fn a_move_set_is_a_set(offsets in vec(offset(3), 0..9)) {
        let shuffled = offsets.iter().rev().chain(&offsets).chain(&[(0, 0)]).map(|&(dx, dy)| Move::leap(dx, dy));
        prop_assert_eq!(shuffled.collect::<Moves>(), Moves::from_offsets(offsets));
    }

    #[test]
    fn one_searcher_serves_any_boards_in_turn(rules in pieces(), boards in vec(priced(small()), 3)) {
        let boards: Vec<_> = boards.into_iter().map(|world| World { rules: rules.clone(), ..world }).collect();
        let mut searcher = Searcher::new(boards[0].piece())?;
        for world in boards.iter().chain(&boards) {
            for world in [
                world.clone(),
                World { terrain: vec![Terrain::Open; world.terrain.len()], ..world.clone() },
                world.clone(),
            ] {
                let map = searcher.distances_from(&world.board(), (0, 0))?;
                prop_assert_eq!(map.values().collect::<Vec<_>>(), world.from(&[Square::new(0, 0)]));
            }
        }
    }

    #[test]
    fn the_most_extreme_moves_are_answered(
        mut world in priced(worlds((1..12, 1..12), pieces())),
        picks in vec((0..5usize, 0..5usize), 6),
        kind in prop::sample::select(&[Kind::Ride, Kind::Ride, Kind::UntilBlocked, Kind::OverHurdle, Kind::BehindHurdle][..]),
        a: usize,
    ) {
        let extremes = [i32::MIN, i32::MIN + 1, i32::MAX, 1, 0];
        let mut picks = picks.into_iter().map(|(x, y)| (extremes[x], extremes[y]));
        while let (Some(leap), Some(leg)) = (picks.next(), picks.next()) {
            world.rules.extend([Rule { legs: vec![leg], hops: Some(u32::MAX), kind, ..Rule::leap(leap) }, Rule { kind, ..Rule::leap(leg) }]);
        }
        let (board, mut searcher, a) = (world.board(), Searcher::new(world.piece())?, world.square(a));
        prop_assert_eq!(searcher.distances_within(&board, a, u32::MAX)?.values().collect::<Vec<_>>(), world.from(&[a]));
        prop_assert_eq!(searcher.distances_to(&board, a)?.including_walls().values().collect::<Vec<_>>(), world.to(&[a]));
    }
}

#[test]
fn no_moves_reach_only_the_sources_and_no_sources_reach_nothing() {
    let board = Board::new(40, 40).unwrap();
    let map = board
        .distances_from_any(Moves::default(), [(1, 1), (1, 1), (3, 0)])
        .unwrap();
    assert_eq!(
        map.iter().collect::<Vec<_>>(),
        [(Square::new(3, 0), 0), (Square::new(1, 1), 0)]
    );
    let map = board
        .distances_from_any(Moves::from_offsets(leaps(&[(1, 2)])), [(0, 0); 0])
        .unwrap();
    assert_eq!(
        (map.iter().count(), map.max_steps(), map.layer_sizes()),
        (0, None, vec![])
    );
}
