//! The hand-over comes when a search is wide, and not when it is only long.

use std::prelude::rust_2024::*;

use super::{scattered, serpentine};
use crate::engine::Job;
use crate::engine::scalar::Budget;
use crate::pieces::*;
use crate::rules::Direction::Forward;
use crate::strategy::{PieceCache, hand_over};
use crate::{Board, MoveSet, Moves, Square, Terrain};

/// What it took to answer a question.
struct Effort {
    steps: Option<u32>,
    work: u64,
    budget: Budget,
    has_handed_over: bool,
}

fn effort(board: &Board, piece: impl MoveSet, from: (i32, i32), to: (i32, i32)) -> Effort {
    let mut cache = PieceCache::new(piece.moves());
    let steps = cache.on(board).steps(&[from.into()], &[to.into()]).unwrap();
    Effort {
        steps,
        work: cache.kept.work,
        budget: hand_over::budget(&Job::new(board, &piece.moves(), Forward, &[])),
        has_handed_over: cache.kept.engines.has_run(),
    }
}

#[test]
fn a_long_corridor_stays_with_the_scalar_search() {
    let mut board = serpentine(201, 201, 0).board();
    // No square is regular, so each is expanded.
    board = board.with_costs(|at| 1 + (at.x + at.y) as u16 % 2).unwrap();
    let effort = effort(&board, Wazir, (0, 0), (200, 200));
    assert_eq!(effort.steps, Some(30_600));
    assert!(
        !effort.has_handed_over && effort.work > 10 * effort.budget.work,
        "{}",
        effort.work
    );
}

#[test]
fn a_wide_search_hands_over_at_its_budget() {
    let board = scattered(512, 0)
        .with_costs(|at| 1 + (at.x * 7 + at.y * 13) as u16 % 9)
        .unwrap();
    let effort = effort(&board, Wazir, (0, 0), (511, 511));
    assert_eq!(
        effort.steps,
        board.distances_from(Wazir, (0, 0)).unwrap().get((511, 511))
    );
    let most = effort.budget.work + effort.budget.work_per_move * u64::from(effort.steps.unwrap());
    assert!(
        effort.has_handed_over && (effort.budget.work..most).contains(&effort.work),
        "{}",
        effort.work
    );
}

#[test]
fn a_closed_room_around_either_end_takes_little_work() {
    let mut board = scattered(2048, 4);
    for (x, y) in (0..14).flat_map(|k| [(k, 0), (k, 13), (0, k), (13, k)]) {
        board.set((500 + x, 500 + y), Terrain::Blocked).unwrap();
    }
    let (inside, outside) = ((505, 505), (20, 1000));
    for at in [inside, outside] {
        board.set(at, Terrain::Open).unwrap();
    }
    for piece in [Wazir.moves(), King.moves(), Moves::octile(5, 7)] {
        for (from, to) in [(inside, outside), (outside, inside)] {
            let effort = effort(&board, &piece, from, to);
            assert!(
                effort.steps.is_none() && !effort.has_handed_over && effort.work < 9000,
                "{}",
                effort.work
            );
        }
    }
}

#[test]
fn a_near_goal_that_passes_a_test_is_found_without_a_map() {
    let board = scattered(480, 0)
        .with_costs(|at| if at == Square::new(0, 0) { 1 } else { 5 })
        .unwrap();
    let mut cache = PieceCache::new(Rook.moves());
    let goal = Square::new(23, 20);
    let route = cache
        .on(&board)
        .route_to_nearest(Square::new(20, 20), &mut |at| at == goal, None)
        .unwrap();
    assert_eq!(
        route.map(|route| (route.steps(), route.end())),
        Some((5, goal))
    );
    assert!(!cache.kept.engines.has_run());
}

#[test]
fn a_far_goal_that_passes_a_test_is_found_on_a_map() {
    let board = scattered(200, 0);
    let mut cache = PieceCache::new(King.moves());
    let route = cache
        .on(&board)
        .route_to_nearest(Square::new(0, 0), &mut |at| at.x > 190, Some(195))
        .unwrap();
    assert_eq!(
        route.map(|route| (route.steps(), route.end())),
        Some((191, Square::new(191, 0)))
    );
    assert!(cache.kept.engines.has_run());
}
