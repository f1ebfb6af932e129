//! The steps and the route to a target, if they are within a limit.

use super::Strategy;
use crate::features::LINKS;
use crate::rules::GoalBox;
use crate::{Error, Result, Route, Square};

impl Strategy<'_> {
    pub(crate) fn steps_within(
        &mut self,
        from: Square,
        to: Square,
        limit: u32,
    ) -> Result<Option<u32>> {
        if self.is_surely_beyond(from, to, limit) {
            return Ok(None);
        }
        self.within = Some(limit);
        match self.steps(&[from], &[to]) {
            // A closed form knows no limit.
            Err(Error::Overflow { .. }) => Ok(None),
            steps => Ok(steps?.filter(|&steps| steps <= limit)),
        }
    }

    pub(crate) fn route_within(
        &mut self,
        from: Square,
        to: Square,
        limit: u32,
    ) -> Result<Option<Route>> {
        // A closed form would build its route whatever the limit, so its steps are checked first.
        if self.is_surely_beyond(from, to, limit)
            || (self.has_closed_form() && self.steps_within(from, to, limit)?.is_none())
        {
            return Ok(None);
        }
        self.within = Some(limit);
        self.route(from, to)
    }

    /// Whether the piece could not get there within the limit even on an empty board. For a walker
    /// on an empty board that is exact.
    fn is_surely_beyond(&self, from: Square, to: Square, limit: u32) -> bool {
        let gap = GoalBox::at(to).gap(self.board, from);
        let least_moves = self.moves.facts().bound.steps(gap);
        let least_steps = least_moves.saturating_mul(self.board.least_cost().into());
        least_steps > limit.into() && !self.features.has_any(LINKS)
    }
}
