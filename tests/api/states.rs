//! `StateSpace` as its users call it. The unit tests compare its engines with an explicit graph.

use leapers::pieces::{King, Wazir};
use leapers::{Board, Error, MoveSet, Moves, Result, Searcher, Square, StateSpace, Terrain};
use proptest::prelude::*;

use crate::laws::small;
use crate::questions::priced;
use crate::routes::board;
use crate::worlds::{edged, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_state_with_one_rule_agrees_with_a_searcher(
        mut world in prop_oneof![priced(small()), edged(small())],
        a: usize,
        b: usize,
    ) {
        for terrain in world.terrain.iter_mut().filter(|terrain| **terrain == Terrain::Trap) {
            *terrain = Terrain::Open;
        }
        let (board, a, b) = (world.board(), world.square(a), world.square(b));
        let mut searcher = Searcher::new(world.piece())?;
        let mut space = StateSpace::new(world.width, world.height, 1)?;
        space.add_moves(0, 0, world.piece(), &board)?;

        let route = space.route([(a, 0)], [(b, 0)])?;
        prop_assert_eq!(route.map(|route| route.steps()), searcher.min_steps(&board, a, b)?);
        let (ours, theirs) = (space.distances_from([(a, 0)])?, searcher.distances_from(&board, a)?);
        prop_assert!(board.squares().map(|at| ours.get(at, 0)).eq(theirs.values()));
        if world.may_end(b) {
            let (ours, theirs) = (space.distances_to([(b, 0)])?, searcher.distances_to(&board, b)?);
            prop_assert!(board.squares().map(|at| ours.get(at, 0)).eq(theirs.values()));
        }
    }
}

#[test]
fn a_cycle_of_free_switches_is_passed_once() -> Result<()> {
    let floor = Board::new(2, 1)?;
    let mut space = StateSpace::new(2, 1, 1000)?;
    for state in 0..1000 {
        space.add_switch(state, (state + 1) % 1000, 0, &floor)?;
        space.add_switch((state + 1) % 1000, state, 0, &floor)?;
    }
    space.add_moves(500, 0, Wazir, &floor)?;
    let (source, goal) = (((0, 0), 0), ((1, 0), 3));
    let routes = [
        space.route([source], [goal])?,
        space.distances_from([source])?.route(goal.0, goal.1),
        space.distances_to([goal])?.route(source.0, source.1),
    ];
    for route in routes.map(Option::unwrap) {
        let mut nodes = route.nodes().to_vec();
        nodes.sort_unstable();
        nodes.dedup();
        assert_eq!((route.steps(), nodes.len()), (1, route.nodes().len()));
    }
    Ok(())
}

#[test]
fn a_source_may_be_in_a_wall_but_a_goal_there_is_not_opened() -> Result<()> {
    let level = board("#.#");
    let mut space = StateSpace::new(3, 1, 2)?;
    space.add_moves(0, 0, Wazir, &level)?;
    let steps = |space: &mut StateSpace, from: i32, to: i32| {
        let route = space.route([((from, 0), 0)], [((to, 0), 0)]);
        route.unwrap().map(|route| route.steps())
    };
    assert_eq!(steps(&mut space, 0, 1), Some(1));
    assert_eq!(steps(&mut space, 0, 2), None);
    assert_eq!(steps(&mut space, 2, 2), Some(0));

    let to_wall = space.distances_to([((2, 0), 0)])?;
    assert_eq!(
        [0, 1, 2].map(|x| to_wall.get((x, 0), 0)),
        [None, None, Some(0)]
    );
    let to_floor = space.distances_to([((1, 0), 0)])?;
    assert_eq!(
        [0, 1, 2].map(|x| to_floor.get((x, 0), 0)),
        [None, Some(0), None]
    );
    assert_eq!(
        [to_floor.get((3, 0), 0), to_floor.get((1, 0), 2)],
        [None, None]
    );
    assert_eq!(
        [to_floor.route((0, 0), 0), to_floor.route((1, -1), 0)],
        [None, None]
    );
    Ok(())
}

#[test]
fn later_edits_and_rules_do_not_reach_back() -> Result<()> {
    let mut level = board("..#..");
    let mut space = StateSpace::new(5, 1, 1)?;
    space.add_moves(0, 0, Wazir, &level)?;
    level.set((2, 0), Terrain::Open)?;
    let (before, mut clone) = (space.distances_from([((0, 0), 0)])?, space.clone());
    assert_eq!(space.route([((0, 0), 0)], [((4, 0), 0)])?, None);

    space.add_moves(0, 0, Wazir, &level)?;
    assert_eq!(
        space.route([((0, 0), 0)], [((4, 0), 0)])?.unwrap().steps(),
        4
    );
    assert_eq!(clone.route([((0, 0), 0)], [((4, 0), 0)])?, None);
    assert_eq!(before.least((4, 0)), None);
    Ok(())
}

#[track_caller]
fn assert_names<T: std::fmt::Debug>(outcome: Result<T>, kind: fn(&Error) -> bool, words: &str) {
    let error = outcome.unwrap_err();
    assert!(kind(&error) && error.to_string().contains(words), "{error}");
}

#[test]
fn errors_name_the_value_at_fault_and_leave_the_space_as_it_was() -> Result<()> {
    let bad_size = |error: &Error| matches!(error, Error::BadSize { .. });
    let bad_state = |error: &Error| matches!(error, Error::BadState { .. });
    let bad_cost = |error: &Error| matches!(error, Error::BadCost { .. });
    let off_board = |error: &Error| matches!(error, Error::OffBoard { .. });
    let unsupported = |error: &Error| matches!(error, Error::Unsupported { .. });
    assert_names(StateSpace::new(0, 3, 1), bad_size, "0 × 3");
    assert_names(StateSpace::new(3, 3, 0), bad_state, "0 states");

    let floor = Board::new(3, 20)?;
    let mut trapped = floor.clone();
    trapped.set((1, 18), Terrain::Trap)?;
    let mut space = StateSpace::new(3, 20, 2)?;
    assert_names(space.add_moves(2, 0, King, &floor), bad_state, "state 2");
    assert_names(space.add_switch(0, 7, 1, &floor), bad_state, "state 7");
    assert_names(
        space.add_moves(0, 1, King, &board("..")),
        unsupported,
        "2 × 1",
    );
    assert_names(space.add_switch(0, 1, 1, &trapped), unsupported, "(1, 18)");
    assert_names(
        space.add_moves(0, 1, King.moves().costing(0), &floor),
        bad_cost,
        "leap",
    );

    let on = (Square::new(0, 0), 0);
    for (node, kind, words) in [
        (
            (Square::new(3, 0), 0),
            off_board as fn(&Error) -> bool,
            "(3, 0)",
        ),
        ((Square::new(0, 0), 2), bad_state, "state 2"),
    ] {
        assert_names(space.route([node], [on]), kind, words);
        assert_names(space.route([on], [on, node]), kind, words);
        assert_names(space.distances_from([node]), kind, words);
        assert_names(space.distances_to([node]), kind, words);
    }
    let map = space.distances_from([on])?;
    assert_eq!([map.get((0, 0), 1), map.least((1, 1))], [None, None]);
    Ok(())
}

#[test]
fn nodes_and_steps_have_named_limits() -> Result<()> {
    let limit = |error: &Error| matches!(error, Error::Limit { .. });
    assert_names(
        StateSpace::new(1, 1, usize::MAX),
        limit,
        "nodes in a state space",
    );
    assert_names(
        StateSpace::new(1, 1 << 20, 1 << 12),
        limit,
        "nodes in a state space",
    );
    assert_names(StateSpace::new(20_000, 20_000, 1), limit, "squares");

    let last = (1 << 16) - 1;
    let mut vast = StateSpace::new(1000, 1000, last + 1)?;
    vast.add_moves(0, last, Wazir, &Board::new(1000, 1000)?)?;
    assert_names(
        vast.distances_from([((0, 0), 0)]),
        limit,
        "nodes for one search",
    );
    assert!(
        vast.route([((999, 998), 0)], [((999, 999), last)])?
            .is_some()
    );

    let mut road = StateSpace::new(3000, 1, 1)?;
    let crawl = Moves::from_offsets([(1, 0)]).costing(u16::MAX);
    road.add_moves(0, 0, crawl, &Board::new(3000, 1)?)?;
    let route = road.route([((0, 0), 0)], [((2048, 0), 0)])?;
    assert_eq!(route.map(|route| route.steps()), Some(2048 * 65_535));
    assert_names(road.route([((0, 0), 0)], [((2049, 0), 0)]), limit, "steps");
    assert_names(road.distances_from([((0, 0), 0)]), limit, "steps");
    assert_eq!(
        road.distances_to([((2048, 0), 0)])?.least((0, 0)),
        Some(2048 * 65_535)
    );
    Ok(())
}

#[test]
fn very_many_ways_into_one_state_and_links_on_many_boards_are_exact() -> Result<()> {
    let mut space = StateSpace::new(40, 40, 400)?;
    for state in 1..400 {
        space.add_switch(state, 0, 1, &Board::new(40, 40)?)?;
        space.add_moves(state, (state + 1) % 400, Wazir, &Board::new(40, 40)?)?;
    }
    assert_eq!(
        space.distances_from([((0, 0), 1)])?.get((39, 39), 0),
        Some(79)
    );

    for state in 1..40 {
        let mut floor = Board::new(40, 40)?;
        floor.set_edge((0, 1), (39, state as i32), leapers::Edge::Link(2))?;
        space.add_moves(state, state, Wazir, &floor)?;
    }
    let route = space.route([((0, 0), 39)], [((39, 39), 0)])?;
    assert_eq!(route.map(|route| route.steps()), Some(1 + 2 + 1));
    Ok(())
}

#[test]
fn rules_may_be_added_between_routes() -> Result<()> {
    let floor = Board::new(20, 20)?;
    let mut space = StateSpace::new(20, 20, 50)?;
    space.add_moves(0, 0, Wazir.moves().costing(100), &floor)?;
    for state in 1..50 {
        space.add_switch(0, state, 0, &floor)?;
        space.add_moves(
            state,
            state,
            King.moves().costing(100 - state as u16),
            &floor,
        )?;
        let route = space.route([((0, 0), 0)], (0..50).map(|state| ((19, 19), state)))?;
        assert_eq!(
            route.map(|route| route.steps()),
            Some(19 * (100 - state as u32))
        );
    }
    Ok(())
}

#[test]
fn rules_and_work_have_named_limits() -> Result<()> {
    let limit = |error: &Error| matches!(error, Error::Limit { .. });
    let floor = Board::new(4000, 4000)?;
    let mut space = StateSpace::new(4000, 4000, 2)?;
    for _ in 0..1 << 22 {
        space.add_switch(0, 1, 1, &floor)?;
    }
    assert_names(space.add_switch(0, 1, 1, &floor), limit, "rules");
    assert_names(
        space.distances_from([((0, 0), 0)]),
        limit,
        "squares × moves",
    );
    Ok(())
}
