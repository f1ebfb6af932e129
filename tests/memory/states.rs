//! A route with state costs the nodes that it reaches, and a map a few bytes for each node.

use leapers::pieces::Wazir;
use leapers::{Board, StateSpace};

use crate::meter::metered;
use crate::walled;

/// Floors of one plan, joined at every square by a lift of this many steps.
fn tower(level: &Board, floors: usize, lift: u16) -> StateSpace {
    let mut space = StateSpace::new(level.width(), level.height(), floors).unwrap();
    for floor in 0..floors {
        space.add_moves(floor, floor, Wazir, level).unwrap();
        space
            .add_switch(floor, (floor + 1) % floors, lift, level)
            .unwrap();
    }
    space
}

#[test]
fn a_route_takes_no_memory_for_states_that_it_does_not_reach() {
    let level = walled(1000, 1000);
    let (route, peak) = metered(isize::MAX, || {
        let mut space = StateSpace::new(1000, 1000, 60_000)?;
        space.add_moves(0, 59_999, Wazir, &level)?;
        space.add_moves(59_999, 59_999, Wazir, &level)?;
        space.route([((1, 1), 0)], [((22, 1), 59_999)])
    });
    assert!(route.unwrap().is_some() && peak < 100_000, "{peak} bytes");
}

#[test]
fn a_map_takes_a_few_bytes_for_each_node() {
    let level = walled(200, 200);
    for (lift, most) in [(1, 4), (3, 5)] {
        let mut space = tower(&level, 50, lift);
        let (map, peak) = metered(isize::MAX, || space.distances_from([((1, 1), 0)]));
        assert_eq!(map.unwrap().get((1, 1), 49), Some(49 * u32::from(lift)));
        assert!(peak < most * 200 * 200 * 50, "{peak} bytes");
    }
}

#[test]
fn memory_that_the_system_refuses_is_an_error() {
    let level = walled(200, 200);
    for lift in [1, 3] {
        let mut space = tower(&level, 50, lift);
        let (map, _) = metered(1 << 20, || space.distances_from([((1, 1), 0)]));
        assert!(matches!(map, Err(leapers::Error::Limit { .. })));
        assert!(space.distances_from([((1, 1), 0)]).is_ok());
    }
}

#[test]
fn a_goal_in_every_state_takes_no_tile_for_each() {
    let mut space = StateSpace::new(32, 32, 50_000).unwrap();
    space.add_moves(0, 49_999, Wazir, &walled(32, 32)).unwrap();
    let goals = (0..50_000).map(|state| ((2, 1), state));
    let (route, peak) = metered(isize::MAX, || space.route([((1, 1), 0)], goals));
    assert_eq!(route.unwrap().map(|route| route.steps()), Some(1));
    assert!(peak < 64 * 50_000, "{peak} bytes");
}

#[test]
fn a_tiny_board_in_very_many_states_is_not_padded_to_tiles() {
    let mut space = StateSpace::new(2, 1, 1 << 20).unwrap();
    space
        .add_moves(0, 1, Wazir, &Board::new(2, 1).unwrap())
        .unwrap();
    let (map, peak) = metered(isize::MAX, || space.distances_from([((0, 0), 0)]));
    assert_eq!(map.unwrap().get((1, 0), 1), Some(1));
    assert!(peak < 8 << 20, "{peak} bytes");
}
