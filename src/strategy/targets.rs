//! The steps to the nearest of some targets, and the paths to one.

use alloc::vec::Vec;

use super::Strategy;
use super::answer::Want;
use super::closed_forms::SQUARES_PER_PAIR;
use super::windows::Ends;
use crate::engine::Attempt::Done;
use crate::engine::Job;
use crate::features::{UNWEIGHTED, WEIGHTS};
use crate::map::Distances;
use crate::rules::Direction::Backward;
use crate::rules::Order;
use crate::{DistanceMap, Result, Seed, Square, limits};

impl Strategy<'_> {
    /// The least steps from any of `from` to any of `to`.
    pub(crate) fn steps(&mut self, from: &[Square], to: &[Square]) -> Result<Option<u32>> {
        let pairs = from.len() as u64 * to.len() as u64;
        let area = self.board.area();
        if pairs <= (area / SQUARES_PER_PAIR).clamp(1, limits::SPARSE_WORK.max)
            && let Some(mut form) = self.closed_form(area)
            && let Done(steps) = form.steps(from, to)?
        {
            return Ok(steps);
        }
        match (from, to) {
            ([], _) | (_, []) => Ok(None),
            ([from], [to]) if from == to => Ok(Some(0)),
            (&[from], &[to]) if !self.may_reach(from, to) => Ok(None),
            _ => Ok(self.search(from, to, Want::Steps)?.steps),
        }
    }

    /// `false` if no route can join two different squares, because the second is a wall or the
    /// piece keeps to the other colour. A seam changes the colour where the board's width or height
    /// is odd.
    pub(super) fn may_reach(&self, from: Square, to: Square) -> bool {
        let wrap = self.board.wrap();
        let keeps_colour = self.moves.facts().keeps_colour
            && self.features.are_among(UNWEIGHTED | WEIGHTS)
            && !(wrap.joins_x() && self.board.width() % 2 == 1)
            && !(wrap.joins_y() && self.board.height() % 2 == 1);
        let differ_in_colour = (from.x ^ from.y ^ to.x ^ to.y) & 1 == 1;
        self.board.is_landable(to) && !(keeps_colour && differ_in_colour)
    }

    /// The first shortest path in an order.
    pub(crate) fn path(
        &mut self,
        from: Square,
        to: Square,
        order: Order,
    ) -> Result<Option<Vec<Square>>> {
        if let Some(mut form) = self.closed_form(self.board.area())
            && let Done(path) = form.path(from, to, order)?
        {
            return Ok(path);
        }
        if from == to || !self.may_reach(from, to) {
            return Ok((from == to).then(|| alloc::vec![from]));
        }
        Ok(self.search(&[from], &[to], Want::Path(order))?.path)
    }

    /// A map to `to` that holds every shortest route from `from`, if there is one. Its other
    /// squares may hold anything.
    pub(crate) fn map_of_all_routes(
        &mut self,
        from: Square,
        to: Square,
    ) -> Result<Option<DistanceMap>> {
        match self.steps(&[from], &[to])? {
            Some(steps) => self.map_of_shortest_routes(from, to, Some(steps)),
            None => Ok(None),
        }
    }

    /// Like [`map_of_all_routes`](Strategy::map_of_all_routes), by a search back from `to`. Knowing
    /// the steps makes its window smaller.
    pub(super) fn map_of_shortest_routes(
        &mut self,
        from: Square,
        to: Square,
        steps: Option<u32>,
    ) -> Result<Option<DistanceMap>> {
        let seeds = [Seed::plain(to)];
        let goals = [from];
        let board = Backward.view(self.board, &seeds)?;
        let job = Job {
            goals: &goals,
            wants_ties: true,
            ..Job::new(&board, self.moves, Backward, &seeds)
        };
        let fits_a_window =
            |&steps: &u32| steps < job.steps_by_links() && !job.facts().has_endless_rides;
        let part = match steps.filter(fits_a_window) {
            Some(steps) => job.within(Ends::new(&job).window(&job, steps)),
            None => job,
        };
        let distances = self.partial_map(&job, &part, &self.budget_for_goals(&part))?;
        if self.checked(distances.get(from))?.is_none() {
            return Ok(None);
        }
        Ok(Some(DistanceMap::new(job.rules, self.moves, distances)))
    }
}
