//! Where `route_toward` ends: on its target, beside it, or as near to it as the piece can get.

use leapers::pieces::{King, Wazir};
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
