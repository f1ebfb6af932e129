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
fn a_far_goal_on_a_huge_strip_is_found() -> Result<()> {
    let strip = Board::new(i32::MAX, 1)?;
    let route =
        Searcher::new(Wazir)?.route_to_nearest(&strip, (0, 0), |at| at.x == 3_000_000, None)?;
    assert_eq!(route.map(|route| route.steps()), Some(3_000_000));
    Ok(())
}

#[test]
fn a_chase_goes_straight() -> Result<()> {
    let route = Searcher::new(King)?.route_toward(&board(".../..#/..."), (0, 1), (2, 1), None)?;
    assert_eq!(route.end(), Square::new(1, 1));
    Ok(())
}

#[test]
fn the_nearest_goal_on_open_ground_lies_straight_ahead() -> Result<()> {
    let mut walled = Board::new(30, 30)?;
    walled.set((29, 29), Terrain::Blocked)?;
    let is_goal = |at: Square| (at.x - 10).abs().max((at.y - 10).abs()) <= 3;
    let mut king = Searcher::new(King)?;
    for board in [Board::new(30, 30)?, walled] {
        let goals = board.squares().filter(|&at| is_goal(at));
        let routes = [
            king.route_to_nearest(&board, (5, 10), is_goal, None)?,
            king.route_to_any(&board, (5, 10), goals)?,
        ];
        assert_eq!(
            routes.map(|route| route.unwrap().end()),
            [Square::new(7, 10); 2]
        );
    }
    Ok(())
}

#[test]
fn on_hexes_the_route_ends_on_the_nearest_hex() -> Result<()> {
    let hexes = |(dx, dy): (i32, i32)| dx.abs().max(dy.abs()).max((dx + dy).abs());
    let lake = Board::from_fn(40, 20, |at| {
        if hexes(at - Square::new(20, 10)) <= 3 {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    })?;
    let axial = Moves::from_offsets([(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]);
    let route = Searcher::new(axial)?.route_toward(&lake, (0, 0), (21, 9), None)?;
    assert_eq!(hexes(route.end() - Square::new(21, 9)), 3);
    Ok(())
}

#[test]
fn an_end_beyond_32_bits_is_an_error() -> Result<()> {
    let level = board("......############/.#################/.......##.#.#.#.#.")
        .with_costs(|_| u16::MAX)?;
    let mut wazir = Searcher::new(Moves::leaper(1, 0).costing(u16::MAX))?;
    let outcome = wazir.route_toward(&level, (5, 0), (17, 2), None);
    assert!(
        matches!(outcome, Err(leapers::Error::Limit { .. })),
        "{outcome:?}"
    );
    Ok(())
}
