//! The sweep against the oracle, where its conditions are tightest, and proof that it answers.

use std::prelude::rust_2024::*;

use super::compare::compare_sweep;
use super::scattered;
use crate::oracle::{World, leaps};
use crate::pieces::*;
use crate::strategy::PieceCache;
use crate::worlds::dice;
use crate::{Board, Edge, MoveSet, Moves, Square, Terrain};

const EVERYDAY: [&[(i32, i32)]; 4] = [&[(1, 2)], &[(1, 2), (2, 2)], &[(0, 1), (1, 1)], &[(0, 1)]];

/// Covers this share of the squares with walls, of which a few are traps or chasms.
fn scatter(world: &mut World, percent: usize, draw: &mut impl FnMut(usize) -> usize) {
    for terrain in &mut world.terrain {
        if draw(100) < percent {
            let odd = [Terrain::Trap, Terrain::Pass, Terrain::Stop];
            *terrain = odd.get(draw(20)).copied().unwrap_or(Terrain::Blocked);
        }
    }
}

/// Checks random pairs of squares. Returns how many the sweep gave a route, and how many a path.
fn check_pairs(world: &World, count: usize, draw: &mut impl FnMut(usize) -> usize) -> [usize; 2] {
    let mut answered = [0; 2];
    for _ in 0..count {
        let [from, to] = [(); 2].map(|()| world.square(draw(world.terrain.len())));
        if let Some(swept) = compare_sweep(world, from, to) {
            answered[0] += usize::from(swept.route.is_some());
            answered[1] += usize::from(swept.first_path.is_some());
        }
    }
    answered
}

#[test]
fn everyday_pieces_are_exact_among_scattered_walls() {
    let mut draw = dice(1);
    for piece in EVERYDAY {
        for percent in [0, 3, 20, 30] {
            let mut world = World::empty(90 + draw(50) as i32, 90 + draw(50) as i32, &leaps(piece));
            scatter(&mut world, percent, &mut draw);
            let answered = check_pairs(&world, 16, &mut draw);
            assert!(
                answered[0].min(answered[1]) >= 4,
                "{piece:?} {percent}: {answered:?}"
            );
        }
    }
}

#[test]
fn any_short_leaper_is_exact_on_small_and_thin_boards() {
    let mut draw = dice(2);
    let mut answered = 0;
    for _ in 0..600 {
        let reach = [1, 2, 2, 4, 8][draw(5)];
        let count = 1 + draw(12);
        let mut coordinate = || draw(2 * reach + 1) as i32 - reach as i32;
        let mut offsets: Vec<_> = (0..count).map(|_| (coordinate(), coordinate())).collect();
        if draw(2) == 0 {
            offsets = leaps(&offsets[..count.min(3)]);
        }
        let (long, short) = (
            1 + draw(90) as i32,
            1 + draw(90) as i32 / [1, 4, 20][draw(3)],
        );
        let (width, height) = [(long, short), (short, long)][draw(2)];
        let mut world = World::empty(width, height, &offsets);
        scatter(&mut world, [0, 5, 25, 40][draw(4)], &mut draw);
        answered += check_pairs(&world, 4, &mut draw)[0];
    }
    assert!(answered > 500, "{answered}");
}

#[test]
fn a_knight_is_exact_on_the_near_squares_where_it_needs_more_than_its_bound() {
    let world = World::empty(12, 12, &leaps(&[(1, 2)]));
    for from in [(0, 0), (1, 1), (6, 6), (11, 4)].map(Square::from) {
        for to in world.squares().filter(|&to| to != from) {
            assert!(compare_sweep(&world, from, to).unwrap().steps.is_some());
        }
    }
}

/// A wall crosses the straight way. It has a gap near that way, and a better one at each distance
/// from it in turn, behind which a second wall makes the near gap worse.
#[test]
fn a_shorter_route_just_outside_the_strip_is_found() {
    for piece in EVERYDAY {
        for gap in 20..44 {
            let mut world = World::empty(100, 100, &leaps(piece));
            for (x, y) in (0..100).flat_map(|y| [(48, y), (49, y), (52, y), (53, y)]) {
                let near_gap = if x < 50 { 48..50 } else { 53..55 };
                if !near_gap.contains(&y) && !(50 + gap..52 + gap).contains(&y) {
                    world.terrain[(y * 100 + x) as usize] = Terrain::Blocked;
                }
            }
            compare_sweep(&world, Square::new(1, 50), Square::new(98, 52));
        }
    }
}

#[test]
fn costs_edges_and_links_are_obeyed() {
    let mut draw = dice(3);
    let mut answered = 0;
    for case in 0..200 {
        let offsets = leaps(EVERYDAY[case % 4]);
        let mut world = World::empty(40, 30, &offsets);
        scatter(&mut world, 10, &mut draw);
        world.costs.fill([1, 1, 7][draw(3)]);
        let move_cost = [1, 1, 3][draw(3)];
        world
            .rules
            .iter_mut()
            .for_each(|rule| rule.cost = move_cost);
        for _ in 0..[1, 30][draw(2)] {
            let from = world.square(draw(1200));
            let near = from + offsets[draw(offsets.len())];
            let (to, edge) = match draw(4) {
                0 => (world.square(draw(1200)), Edge::Link(1 + draw(9) as u16)),
                1 => (near, Edge::Blocked),
                _ => (near, Edge::Extra(2)),
            };
            if from != to && (0..40).contains(&to.x) && (0..30).contains(&to.y) {
                world.edges.insert((from, to), edge);
            }
            world.costs[draw(1200)] += 2;
        }
        answered += check_pairs(&world, 4, &mut draw)[0];
    }
    assert!(answered > 200, "{answered}");
}

/// Whether a route is found with no work by the scalar search or an engine for maps.
fn is_swept(board: &Board, piece: impl MoveSet, from: (i32, i32), to: (i32, i32)) -> bool {
    let mut cache = PieceCache::new(piece.moves());
    let route = cache.on(board).route(from.into(), to.into()).unwrap();
    route.is_some() && cache.kept.scalar.is_none() && !cache.kept.engines.has_run()
}

#[test]
fn one_odd_square_far_away_does_not_turn_it_off() {
    let (from, to) = ((20, 30), (140, 71));
    let mut board = scattered(400, 10);
    board.set(to, Terrain::Open).unwrap();
    board.set((390, 390), Terrain::Trap).unwrap();
    board.set_cost((391, 390), 9).unwrap();
    board
        .set_border((380, 380), (381, 380), Edge::Blocked)
        .unwrap();
    board
        .set_edge((370, 380), (371, 380), Edge::Extra(3))
        .unwrap();
    board.set_edge((399, 399), (399, 0), Edge::Link(1)).unwrap();
    for piece in [
        Knight.moves(),
        KnightElephant.moves(),
        King.moves(),
        Wazir.moves(),
    ] {
        assert!(is_swept(&board, &piece, from, to), "{piece:?}");
    }
}

#[test]
fn a_far_route_over_open_ground_has_one_turn() {
    let mut board = Board::new(400, 400).unwrap();
    board.set((399, 0), Terrain::Blocked).unwrap();
    for piece in [King.moves(), Wazir.moves(), Moves::octile(5, 7)] {
        let route = board.route(&piece, (3, 5), (380, 200)).unwrap().unwrap();
        assert_eq!(route.waypoints().count(), 3);
    }
}

#[test]
fn a_wall_near_the_start_leaves_the_rest_of_the_board_to_another_engine() {
    let mut board = Board::new(400, 400).unwrap();
    for y in 1..400 {
        board.set((10, y), Terrain::Blocked).unwrap();
    }
    assert!(!is_swept(&board, King, (0, 200), (399, 200)));
    assert_eq!(board.min_steps(King, (0, 200), (399, 200)), Ok(Some(589)));
}
