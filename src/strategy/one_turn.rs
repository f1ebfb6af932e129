//! A walker's route over open ground: one diagonal and one straight run, or two straight ones.
//!
//! Such a route has the steps of an empty board, so it is a shortest one if nothing is in its way.
//! Trying it first is quicker than any search, and gives the route that looks best.

use super::Strategy;
use super::answer::{Answer, Want};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::features::{BLOCKED, MOVE_COSTS, WRAP};
use crate::map::Route;
use crate::moves::Run;
use crate::{Result, limits};

impl Strategy<'_> {
    /// Tries the two runs in either order, if the piece is a walker with one source and one goal.
    pub(super) fn by_one_turn(&mut self, job: &Job<'_>, want: Want) -> Result<Attempt<Answer>> {
        let (Some(walker), Some((from, to))) = (self.walker(), job.ends()) else {
            return Ok(Declined);
        };
        if want != Want::Route || self.features.has_any(WRAP) || self.board.is_huge() {
            return Ok(Declined);
        }
        let [first, second] = walker.runs(from, to);
        let board = self.board;
        let are_clear = |&[first, second]: &[Run; 2]| {
            let landings = || first.squares(from).chain(second.squares(first.end(from)));
            // Most tries end at a wall, and most boards have nothing else to test.
            landings().all(|at| board.is_landable(at))
                && (job.is_among(BLOCKED | MOVE_COSTS)
                    || job.is_unhindered([from].into_iter().chain(landings())))
        };
        let Some(runs) = [[first, second], [second, first]]
            .into_iter()
            .find(are_clear)
        else {
            return Ok(Declined);
        };
        let cost = board.least_cost();
        let steps = walker.steps(from, to) * u64::from(cost);
        // A longer route is left to a search, which knows whether it is an error.
        if steps > limits::STEPS.max.min(job.steps_by_links().into()) {
            return Ok(Declined);
        }
        self.kept.engines.last = "one turn";
        Ok(Done(Answer {
            route: Some(Route::of_runs(board, &walker, from, runs, cost)?),
            ..Answer::of_steps(Some(steps as u32))
        }))
    }
}
