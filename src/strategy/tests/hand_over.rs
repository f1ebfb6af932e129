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
    has_run_a_vector_engine: bool,
}

fn effort(board: &Board, piece: impl MoveSet, from: (i32, i32), to: (i32, i32)) -> Effort {
    let mut cache = PieceCache::new(piece.moves());
    let steps = cache.on(board).steps(&[from.into()], &[to.into()]).unwrap();
    Effort {
        steps,
        work: cache.kept.work,
        budget: hand_over::budget(&Job::new(board, &piece.moves(), Forward, &[])),
        has_run_a_vector_engine: cache.kept.engines.has_run(),
    }
}

#[test]
fn a_long_corridor_stays_with_the_scalar_search() {
    let board = serpentine(201, 201, 0).board();
    // Neither the blocks nor the jumps take a piece with so long a leap.
    let piece = Wazir | Moves::from_offsets([(1, 200)]).costing(60_000);
    let effort = effort(&board, piece, (0, 0), (200, 200));
    assert_eq!(effort.steps, Some(20_400));
    assert!(effort.work > 5 * effort.budget.work, "{}", effort.work);
    assert!(!effort.has_run_a_vector_engine);
}

#[test]
fn a_wide_search_hands_over_at_its_budget() {
    let board = scattered(512, 0)
        .with_costs(|at| 1 + (at.x * 7 + at.y * 13) as u16 % 9)
        .unwrap();
    let piece = Wazir | Moves::leaper(1, 4);
    let effort = effort(&board, &piece, (0, 0), (511, 511));
    assert_eq!(
        effort.steps,
        board
            .distances_from(&piece, (0, 0))
            .unwrap()
            .get((511, 511))
    );
    let most = effort.budget.work + effort.budget.work_per_move * u64::from(effort.steps.unwrap());
    assert!(
        (effort.budget.work..most).contains(&effort.work),
        "{}",
        effort.work
    );
}

#[test]
fn jumps_answer_among_walls_alone_and_blocks_among_costs_and_noise() {
    let maze = serpentine(201, 201, 0).board();
    let swamps = maze
        .clone()
        .with_costs(|at| 1 + (at.x / 7 % 3) as u16)
        .unwrap();
    let mut noise = scattered(201, 20);
    noise.set((200, 200), Terrain::Open).unwrap();
    let by_blocks = [&maze, &swamps, &noise].map(|board| {
        effort(board, Moves::octile(5, 7), (0, 0), (200, 200)).has_run_a_vector_engine
    });
    assert_eq!(by_blocks, [false, true, true]);
}

#[test]
fn a_limit_bounds_the_work_for_a_goal_that_is_out_of_reach() {
    let board = serpentine(1001, 1001, 0).board();
    for piece in [
        Wazir.moves(),
        Moves::octile(5, 7),
        Wazir | Moves::from_offsets([(0, 9)]),
    ] {
        let mut cache = PieceCache::new(piece);
        let steps = cache
            .on(&board)
            .steps_within(Square::new(500, 500), Square::new(500, 502), 40);
        assert!(
            steps == Ok(None) && cache.kept.work < 5000,
            "{}",
            cache.kept.work
        );
    }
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
                effort.steps.is_none() && effort.work < 9000,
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
    let mut cache = PieceCache::new(King | Moves::from_offsets([(0, 4)]));
    let route = cache
        .on(&board)
        .route_to_nearest(Square::new(0, 0), &mut |at: Square| at.x > 190, Some(195))
        .unwrap();
    assert_eq!(
        route.map(|route| (route.steps(), route.end())),
        Some((191, Square::new(191, 0)))
    );
    assert!(cache.kept.engines.has_run());
}
