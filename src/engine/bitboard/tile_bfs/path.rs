//! Reads a leaper's route from the frontiers of a search of one tile.
//!
//! A leap leads back from a square at `n` steps if its other end is in the frontier of `n - 1`.
//! Testing those bits takes less time than making a map does.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::board::{TILE_SIDE, ones};
use crate::engine::Job;
use crate::engine::simd::Chunk;
use crate::features::{BLOCKED_EDGES, LEGS, RIDES, WRAP};
use crate::rules::{Order, length};
use crate::{Move, Result, Square, limits};

/// The squares that a search has expanded, for each count of steps from 0.
#[derive(Default)]
pub(crate) struct Frontiers(SmallVec<[Chunk; TILE_SIDE]>);

impl Frontiers {
    /// Whether a route of this job can be read from frontiers.
    pub(crate) fn suit(job: &Job<'_>) -> bool {
        job.goals.len() == 1
            && !job.rules.features.has_any(RIDES | WRAP)
            && job.moves.len() <= u64::BITS as usize
    }

    #[inline(always)]
    pub(super) fn push(&mut self, frontier: Chunk) {
        self.0.push(frontier);
    }

    /// The squares from the job's goal, which the search has reached, back to its seed. They are
    /// the first shortest path in an order, if the search ran backwards. Without an order, they
    /// repeat the last leap where they can, and otherwise take the shortest.
    pub(crate) fn walk_back(&self, job: &Job<'_>, order: Option<Order>) -> Result<Vec<Square>> {
        debug_assert!(Frontiers::suit(job));
        let (back, moves) = (job.rules.reversed(), job.moves.list());
        let may_be_stopped = back.features.has_any(LEGS | BLOCKED_EDGES);
        let (mut at, seed) = (job.goals[0], job.seeds[0].at);
        let mut squares = limits::filled(self.0.len() + 1, at)?;
        let mut last = 0;
        for (frontier, square) in self.0.iter().rev().zip(&mut squares[1..]) {
            let before = |index: usize| at + back.direction.offset(&moves[index]);
            let mut options = leaps_into(frontier, job, at);
            if may_be_stopped {
                for index in ones(options) {
                    let is_stopped = back.extra_steps(&moves[index], at, before(index)).is_none();
                    options ^= u64::from(is_stopped) << index;
                }
            }
            let best = match order {
                // That is the order of the moves.
                Some(Order::RowMajor) => ones(options).next(),
                Some(order) => ones(options)
                    .min_by_key(|&index| order.key(back.board, at, before(index), seed)),
                None if options & last != 0 => ones(last).next(),
                None => ones(options).min_by_key(|&index| length(moves[index].offset)),
            };
            let best = best.expect("some leap has led to each square that was reached");
            (at, last) = (before(best), 1 << best);
            *square = at;
        }
        Ok(squares)
    }
}

/// A bit for each of the job's leaps that would lead to `at` from a square of the frontier. Which
/// ones do is unpredictable, so it tests them without a branch.
#[inline(always)]
fn leaps_into(frontier: &Chunk, job: &Job<'_>, at: Square) -> u64 {
    let inner = (at.x - job.window.x.first, at.y - job.window.y.first);
    let add_bit = |bits: u64, mv: &Move| {
        let (dx, dy) = job.rules.direction.offset(mv);
        let x = inner.0.wrapping_sub(dx) as usize;
        let y = inner.1.wrapping_sub(dy) as usize;
        let is_set = frontier[x % TILE_SIDE] >> (y % TILE_SIDE) & 1 == 1;
        2 * bits + u64::from(is_set & ((x | y) < TILE_SIDE))
    };
    job.moves.iter().rfold(0, add_bit)
}
