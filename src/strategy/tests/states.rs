//! The engines of a state space against the explicit graph, and proof that each is chosen where it
//! should be.

use std::prelude::rust_2024::*;
use std::vec;

use proptest::collection::vec;
use proptest::prelude::*;

use super::audit;
use super::state_oracle::{Node, Space, StateRule};
use crate::oracle::{Kind, Rule, World, leaps};
use crate::pieces::{Rook, Wazir};
use crate::rules::{Direction, block_of};
use crate::worlds::{costed, edged, leapers, pieces, seeded, worlds};
use crate::{Board, Edge, MoveSet, Moves, Square, StateSpace, Terrain, Wrap};

fn without_traps(mut world: World) -> World {
    for terrain in &mut world.terrain {
        if *terrain == Terrain::Trap {
            *terrain = Terrain::Open;
        }
    }
    world
}

/// Worlds with every kind of move, costs, edges and wrap.
fn any_worlds(sides: (i32, i32)) -> BoxedStrategy<World> {
    let plain = || worlds(Just(sides), prop_oneof![pieces(), leapers()]);
    some_with_little_floor(prop_oneof![plain(), costed(plain()), edged(plain())])
}

/// Worlds that the flood takes: short leaps and rides of one step each, among terrain and blocked
/// edges.
fn flood_worlds(sides: (i32, i32)) -> BoxedStrategy<World> {
    let wazir = Just(leaps(&[(0, 1)]).into_iter().map(Rule::leap).collect());
    let plain = worlds(Just(sides), prop_oneof![wazir, pieces()]).boxed();
    let tamed = |mut world: World| {
        let is_short = |(dx, dy): (i32, i32), most| dx.abs().max(dy.abs()) <= most;
        world.wrap = Wrap::None;
        world.edges.retain(|_, edge| *edge == Edge::Blocked);
        world.rules.retain(|rule| is_short(rule.leap, 15));
        for rule in &mut world.rules {
            let max_hops = if is_short(rule.leap, 3) { 3 } else { 1 };
            rule.kind = Kind::Ride;
            rule.hops = Some(rule.hops.unwrap_or(2).min(max_hops));
            rule.legs.retain(|&leg| is_short(leg, 2) && max_hops > 1);
        }
        world
    };
    prop_oneof![plain.clone(), edged(plain)]
        .prop_map(tamed)
        .boxed()
}

/// Worlds that the planes take: leaps of any length, with legs, costs and edges.
fn plane_worlds(sides: (i32, i32)) -> BoxedStrategy<World> {
    let plain = || worlds(Just(sides), prop_oneof![pieces(), leapers()]);
    let tamed = |mut world: World| {
        world.wrap = Wrap::None;
        world.edges.retain(|_, edge| !matches!(edge, Edge::Link(_)));
        for rule in &mut world.rules {
            (rule.kind, rule.hops) = (Kind::Ride, Some(1));
        }
        world
    };
    some_with_little_floor(
        prop_oneof![plain(), costed(plain()), edged(costed(plain()))].prop_map(tamed),
    )
}

/// Some worlds get floor on so few squares that their rules may be local.
fn some_with_little_floor(worlds: impl Strategy<Value = World> + 'static) -> BoxedStrategy<World> {
    let floor = prop::option::weighted(0.3, vec(any::<usize>(), 0..4));
    let cleared = |(mut world, floor): (World, Option<Vec<usize>>)| {
        if let Some(floor) = floor {
            let area = world.terrain.len();
            world.terrain.fill(Terrain::Pass);
            floor
                .iter()
                .for_each(|index| world.terrain[index % area] = Terrain::Open);
        }
        world
    };
    (worlds, floor).prop_map(cleared).boxed()
}

/// Some states are left without rules, and switches form cycles. In half of the spaces every state
/// has moves of its own.
fn spaces(
    sides: impl Strategy<Value = (i32, i32)>,
    worlds: fn((i32, i32)) -> BoxedStrategy<World>,
    switch_steps: &'static [u16],
) -> impl Strategy<Value = Space> {
    let worlds = sides.prop_flat_map(move |sides| vec(worlds(sides).prop_map(without_traps), 1..4));
    let switch = prop::option::weighted(0.4, prop::sample::select(switch_steps));
    let rules = vec((any::<[usize; 3]>(), switch), 0..12);
    (worlds, 1..7usize, rules, any::<bool>()).prop_map(|(worlds, states, rules, all_move)| {
        let own = (0..states)
            .filter(|_| all_move)
            .map(|state| ([state; 3], None));
        let rule = |([from, to, world], switch): ([usize; 3], _)| StateRule {
            from: from % states,
            to: to % states,
            world: world % worlds.len(),
            switch,
        };
        let rules = own.chain(rules).map(rule).collect();
        Space {
            states,
            worlds,
            rules,
        }
    })
}

fn nodes(space: &Space, numbers: &[usize]) -> Vec<Node> {
    numbers.iter().map(|&number| space.node(number)).collect()
}

/// Checks the maps of every engine in both directions, and returns how often one has run.
fn check_maps(space: &Space, seeds: &[usize], engine: &str) -> usize {
    let seeds = nodes(space, seeds);
    let graph = space.graph();
    let mut runs = 0;
    for backward in [false, true] {
        for (name, map) in audit::state_maps(&mut space.build(), &seeds, backward).unwrap() {
            graph.check_map(&name, &map, &seeds, backward);
            runs += usize::from(name.starts_with(engine));
        }
    }
    runs
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_space_has_the_maps_and_routes_of_its_graph(
        space in spaces(prop_oneof![(1..9, 1..9), (9..22, 9..22)], any_worlds, &[0, 0, 0, 1, 3, 700]),
        questions in vec((vec(any::<usize>(), 0..3), vec(any::<usize>(), 0..12)), 4),
    ) {
        check_maps(&space, &questions[0].0, "Scalar");
        let graph = space.graph();
        let mut used = space.build();
        for (sources, goals) in &questions {
            let sources = nodes(&space, sources);
            let goals = nodes(&space, goals);
            let route = graph.check_route(&mut used, &sources, &goals);
            let mut fresh = used.clone();
            prop_assert_eq!(fresh.route(sources.iter().copied(), goals)?, route, "law 15");
            graph.check_map("after a route", &used.distances_from(sources.clone())?, &sources, false);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_flood_takes_short_moves_of_one_step(
        space in spaces(prop_oneof![(1..50, 1..50), (15..18, 30..34), (900..1100, 1..3)], flood_worlds, &[1]),
        seeds in vec(any::<usize>(), 0..4),
    ) {
        // Fitting turns a ride as long as the board into one without a limit, which the flood
        // declines.
        let is_roomy = space.worlds[0].width.min(space.worlds[0].height) > 12;
        let floods = check_maps(&space, &seeds, "Flood");
        prop_assert!(floods >= 2 || !is_roomy);
    }

    #[test]
    fn the_planes_take_leaps_with_costs(
        space in spaces(prop_oneof![(1..20, 1..20), (16..42, 16..34), (200..300, 1..3)], plane_worlds, &[0, 0, 1, 3, 700, 65_535]),
        sources in vec(any::<usize>(), 1..4),
        goals in vec(any::<usize>(), 1..12),
    ) {
        let levels = audit::levels().len();
        prop_assert_eq!(check_maps(&space, &sources, "Planes"), 2 * levels);
        let (graph, sources, goals) = (space.graph(), nodes(&space, &sources), nodes(&space, &goals));
        let routes = audit::state_routes(&mut space.build(), &sources, &goals)?;
        prop_assert_eq!(routes.len(), 1 + levels);
        for (_, route) in &routes {
            graph.check_found(route.as_ref(), &sources, &goals);
        }
        prop_assert!(routes[2..].iter().all(|other| other.1 == routes[1].1), "law 15");

        let mut used = space.build();
        used.distances_from(goals.iter().copied())?;
        prop_assert_eq!(used.route(sources.clone(), goals.clone())?, space.build().route(sources, goals)?, "law 15");
    }
}

/// Whether a map of two states, with these rules between them, comes from the flood. Only that pads
/// its rows.
fn is_flooded(piece: impl MoveSet, switch_steps: u16, board: &Board) -> bool {
    let mut space = StateSpace::new(board.width(), board.height(), 2).unwrap();
    space.add_moves(0, 0, piece, board).unwrap();
    space.add_switch(0, 1, switch_steps, board).unwrap();
    let map = space.distances_from([((0, 0), 0)]).unwrap();
    assert_eq!(map.get((0, 0), 1), Some(switch_steps.into()));
    map.distances.rows_per_state > board.height()
}

#[test]
fn the_flood_is_chosen_for_steps_of_one_and_declines_the_rest() {
    let board = Board::new(40, 40).unwrap();
    assert!(is_flooded(Wazir, 1, &board));
    assert!(is_flooded(Moves::leaper(1, 15), 1, &board));

    let mut linked = board.clone();
    linked.set_edge((3, 3), (30, 30), Edge::Link(1)).unwrap();
    let swamp = board
        .clone()
        .with_costs(|at| 1 + u16::from(at.x == 9))
        .unwrap();
    assert!(!is_flooded(Wazir, 0, &board));
    assert!(!is_flooded(Wazir, 2, &board));
    assert!(!is_flooded(Moves::leaper(1, 16), 1, &board));
    assert!(!is_flooded(Rook, 1, &board));
    assert!(!is_flooded(Wazir, 1, &linked));
    assert!(!is_flooded(Wazir, 1, &swamp));
    assert!(!is_flooded(Wazir, 1, &board.with_wrap(Wrap::X)));
}

#[test]
fn a_map_whose_steps_outgrow_the_flood_comes_from_the_planes() {
    let strip = Board::new(70_000, 1).unwrap();
    assert!(!is_flooded(Wazir, 1, &strip));
    let mut space = StateSpace::new(70_000, 1, 1).unwrap();
    space.add_moves(0, 0, Wazir, &strip).unwrap();
    let map = space.distances_to([((0, 0), 0)]).unwrap();
    assert_eq!(map.get((69_999, 0), 0), Some(69_999));
}

#[test]
fn a_rule_on_a_few_squares_is_tried_only_near_them() {
    let only = |x, y| {
        let terrain = |at: Square| {
            if at == Square::new(x, y) {
                Terrain::Open
            } else {
                Terrain::Blocked
            }
        };
        Board::from_fn(100, 100, terrain).unwrap()
    };
    let mut space = StateSpace::new(100, 100, 2).unwrap();
    space
        .add_moves(0, 0, Wazir, &Board::new(100, 100).unwrap())
        .unwrap();
    space.add_switch(0, 1, 0, &only(99, 99)).unwrap();
    space.add_moves(0, 1, Wazir, &only(16, 40)).unwrap();
    space
        .add_moves(0, 1, Wazir, &only(0, 70).with_wrap(Wrap::X))
        .unwrap();
    let rules = space.finished_rules();
    let tried = |x, y| {
        let leaving = rules
            .graph(Direction::Forward)
            .leaving_block(0, block_of(Square::new(x, y)));
        leaving.all().collect::<Vec<_>>()
    };
    assert_eq!(
        [tried(50, 50), tried(96, 96), tried(15, 40), tried(99, 70)],
        [vec![0], vec![0, 1], vec![0, 2], vec![0, 3]]
    );
}
