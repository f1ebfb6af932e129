//! When the sweep answers a question about one source and one goal.
//!
//! The sweep sees only terrain. Costs and edges can make a route longer but not shorter, so its
//! route is a shortest one if it meets none of them. Only a link could beat it.

use alloc::vec::Vec;

use super::Strategy;
use super::answer::{Answer, Want};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::engine::sweep::{self, Found, Sweep};
use crate::features::{BLOCKED_EDGES, EXTRAS, Features, LINKS, MOVE_COSTS, SQUARE_COSTS, TERRAIN};
use crate::rules::Direction::{Backward, Forward};
use crate::{Result, Square, limits};

/// The features that the sweep does not see, and that its route is checked for.
const UNSEEN: Features = SQUARE_COSTS.with(BLOCKED_EDGES).with(EXTRAS);

/// Ends that are farther apart than this are first tested for being walled in, since a sweep would
/// go all the way to find that out.
const MAX_UNTESTED_GAP: u32 = 64;

impl Strategy<'_> {
    /// Declines if the sweep does not take the question, gives up, or finds a route that a cost or
    /// an edge spoils.
    pub(super) fn by_sweep(&mut self, job: &Job<'_>, want: Want) -> Result<Attempt<Answer>> {
        let Some((from, to)) = job.ends().filter(|_| self.suits_the_sweep(job)) else {
            return Ok(Declined);
        };
        debug_assert!(from != to && self.board.is_landable(to));
        if self.jumps_first(job, want) {
            return Ok(Declined);
        }
        let is_far = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) > MAX_UNTESTED_GAP;
        if is_far && (job.is_cut_off() || job.is_stuck(from)) {
            return Ok(Done(Answer::default()));
        }
        let board = self.board;
        let move_steps = u32::from(self.moves.facts().least_cost) * u32::from(board.least_cost());
        let max_moves = job.steps_by_links().saturating_sub(1).min(job.limit) / move_steps;
        let needs_check = self.features.has_any(UNSEEN);
        let wants_squares = needs_check || want != Want::Steps;
        let Some((moves, squares)) = self.sweep(from, to, want, max_moves, wants_squares)? else {
            return Ok(Declined);
        };
        if needs_check && !job.is_unhindered(squares.iter().copied()) {
            return Ok(Declined);
        }

        limits::STEPS.check(u64::from(moves) * u64::from(move_steps))?;
        Answer::of_equal_moves(board, squares, moves, move_steps, want).map(Done)
    }

    #[inline]
    pub(super) fn suits_the_sweep(&self, job: &Job<'_>) -> bool {
        let Some((from, to)) = job.ends() else {
            return false;
        };
        let board = self.board;
        // A few squares of the straight way tell whether a route is likely to pass the check.
        let is_cheapest = |quarters: i32| {
            let along = |from: i32, to: i32| from + (to - from) * quarters / 4;
            let at = Square::new(along(from.x, to.x), along(from.y, to.y));
            board.cost_of(at) <= board.least_cost()
        };
        let is_likely_plain =
            || is_cheapest(4) && (1..4).filter(|&at| is_cheapest(at)).count() >= 2;
        self.features
            .are_among(TERRAIN | MOVE_COSTS | LINKS | UNSEEN)
            && sweep::admits(self.moves)
            && !board.is_huge()
            && (!self.features.has_any(SQUARE_COSTS) || is_likely_plain())
    }

    /// The moves of the wanted route over the terrain, and if they are wanted its squares.
    fn sweep(
        &mut self,
        from: Square,
        to: Square,
        want: Want,
        max_moves: u32,
        wants_squares: bool,
    ) -> Result<Option<(u32, Vec<Square>)>> {
        // The first path in an order is chosen from its start on, so it needs the steps to its end.
        let (direction, start, goal) = match want.order() {
            Some(_) => (Backward, to, from),
            None => (Forward, from, to),
        };
        let sweep = Sweep {
            board: self.board,
            moves: self.moves,
            direction,
            start,
            goal,
            max_moves,
            wants_ties: want.order().is_some(),
        };
        let read = |found: &Found<'_>| {
            let squares = match want.order() {
                Some(order) => found.first_path(order)?,
                None if wants_squares => found.route()?,
                None => Vec::new(),
            };
            Ok((found.moves(), squares))
        };
        let engines = &mut self.kept.engines;
        engines.last = "sweep";
        sweep.run(&mut engines.sweep_words, engines.level, read)
    }
}
