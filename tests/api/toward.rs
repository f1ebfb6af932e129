//! Where `route_toward` ends: on its target, beside it, or as near to it as the piece can get.

use leapers::pieces::{Bishop, King, Wazir};
use leapers::{Board, Edge, Moves, Result, Searcher, Square, Terrain};

use crate::routes::{board, pairs};

#[test]
fn a_target_out_of_reach_gives_the_nearest_square_in_reach() -> Result<()> {
    let cave = board("..../.##./.#.#/.##.");
    let mut wazir = Searcher::new(Wazir)?;
    assert_eq!(wazir.route(&cave, (0, 0), (3, 3))?, None);
    let route = wazir.route_toward(&cave, (0, 0), (3, 3), None)?;
    assert_eq!(route.steps(), 4);
    assert_eq!(pairs(route.waypoints()), [(0, 0), (3, 0), (3, 1)]);
    Ok(())
}

#[test]
fn a_piece_beside_a_blocked_enemy_stays() -> Result<()> {
    let room = board(".../.#./...");
    let wazir = Searcher::new(Wazir)?.route_toward(&room, (1, 2), (1, 1), None)?;
    let king = Searcher::new(King)?.route_toward(&room, (0, 0), (1, 1), None)?;
    assert_eq!([wazir.steps(), king.steps()], [0, 0]);
    Ok(())
}

#[test]
fn beside_means_one_hop_of_the_piece_away() -> Result<()> {
    let mut hexes = Board::new(12, 7)?;
    for at in [(6, 4), (5, 3), (7, 3), (5, 5), (7, 5)] {
        hexes.set(at, Terrain::Blocked)?;
    }
    let doubled = Moves::from_offsets([(2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]);
    let route = Searcher::new(doubled)?.route_toward(&hexes, (6, 2), (6, 4), None)?;
    assert_eq!(route.end(), Square::new(4, 4));
    Ok(())
}

#[test]
fn a_unit_with_few_points_walks_the_beginning_of_the_real_way() -> Result<()> {
    let level = board("...../.###./..#..");
    let route = Searcher::new(Wazir)?.route_toward(&level, (1, 2), (3, 2), Some(2))?;
    assert_eq!(route.end(), Square::new(0, 1));
    Ok(())
}

#[test]
fn the_far_side_of_a_thin_wall_is_not_beside() -> Result<()> {
    let mut level = board("..#/...");
    level.set_border((1, 0), (2, 0), Edge::Blocked)?;
    let route = Searcher::new(Wazir)?.route_toward(&level, (0, 0), (2, 0), None)?;
    assert_eq!((route.end(), route.steps()), (Square::new(2, 1), 3));
    Ok(())
}

#[test]
fn a_start_in_solid_rock_ends_in_the_corner_of_its_room() -> Result<()> {
    let rock = Board::from_fn(900, 900, |at| match at.x.max(at.y) {
        1..20 => Terrain::Open,
        _ => Terrain::Blocked,
    })?;
    let route = Searcher::new(King)?.route_toward(&rock, (3, 3), (899, 899), None)?;
    assert_eq!((route.end(), route.steps()), (Square::new(19, 19), 16));
    Ok(())
}

#[test]
fn a_target_of_the_wrong_colour_on_a_huge_board_needs_no_search() -> Result<()> {
    let board = Board::new(i32::MAX, i32::MAX)?;
    let route = Searcher::new(Bishop)?.route_toward(&board, (0, 0), (5, 2), None)?;
    assert_eq!((route.end(), route.steps()), (Square::new(5, 1), 2));
    Ok(())
}

#[test]
fn a_long_wrapped_strip_without_a_goal_is_refused() -> Result<()> {
    let strip = Board::new(i32::MAX, 1)?.with_wrap(leapers::Wrap::X);
    let mut asked = 0u64;
    let is_goal = |_| {
        asked += 1;
        false
    };
    let outcome = Searcher::new(King)?.route_to_nearest(&strip, (0, 0), is_goal, None);
    assert!(matches!(outcome, Err(leapers::Error::Limit { .. })));
    assert!(asked <= 1 << 22, "{asked} squares were searched");
    Ok(())
}
