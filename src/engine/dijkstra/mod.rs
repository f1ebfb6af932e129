//! Dijkstra's algorithm over the rule book: the engine that always answers.
//!
//! It takes every piece, terrain, wrap, cost and head start. Its labels lie in a grid, in a grid with owners, or in a
//! hash table for a search that reaches few squares of a large board.

mod frontier;
mod labels;

use alloc::vec::Vec;

use self::frontier::Frontier;
use self::labels::{Dense, Label, Labels, Owned, label, steps_of};
use super::Job;
use super::ridden::Ridden;
use crate::limits::Budget;
use crate::map::{Cell, Grid, Layout, SquareMap};
use crate::rules::{Direction, Rules, Visit};
use crate::{Move, MoveKind, Result, Square, limits};

/// Steps stop growing here, far beyond any that a caller is given.
const SATURATED: u32 = Rules::UNLABELLED - 1;

/// Labels the job's window.
pub(crate) fn dense(job: &Job<'_>) -> Result<Grid> {
    let layout = Layout::packed(&job.window);
    resume(job, layout, limits::filled(layout.width * layout.height, u32::UNSEEN)?, None)
}

/// Goes on from cells that hold the steps of real routes, of which those below `settled` have been gone on from.
/// With `None` they are blank.
pub(crate) fn resume(job: &Job<'_>, layout: Layout, cells: Vec<u32>, settled: Option<u32>) -> Result<Grid> {
    job.cropped(|job| {
        let mut frontier = Frontier::new();
        for y in (0..layout.height).filter(|_| settled.is_some()) {
            for (x, &steps) in (0..).zip(&cells[layout.row(y)]).filter(|&(_, &steps)| steps != u32::UNSEEN) {
                if Some(steps) >= settled {
                    frontier.push(label(steps, 0), Square::new(x, y as i32))?;
                }
            }
        }
        Ok(Search::run(job, Dense::new(job, layout, cells), frontier, whole_board_budget())?.into_grid(job))
    })
}

/// Labels the whole board, and gives each square the index of the first of its nearest seeds, in row-major order.
pub(crate) fn owners(job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
    let (layout, area) = (Layout::packed(&job.window), job.window.area() as usize);
    let labels = Owned { layout, steps: limits::filled(area, u32::UNSEEN)?, owners: limits::filled(area, u32::MAX)? };
    let Owned { steps, owners, .. } = Search::run(job, labels, Frontier::new(), whole_board_budget())?;
    Ok((Grid::new(job.window, layout, steps), owners))
}

/// Labels all that it reaches, in or out of the job's window. Each probe of a square is paid from the budget.
pub(crate) fn sparse(job: &Job<'_>, mut budget: Budget) -> Result<SquareMap<u32>> {
    budget.spend(job.seeds.len() as u64)?;
    Search::run(job, SquareMap::new(), Frontier::new(), budget)
}

/// Bounds the rides that cannot share their work: see [`Rules::covers_relays`].
fn whole_board_budget() -> Budget {
    limits::BOARD_WORK.budget(limits::BOARD_WORK.most)
}

struct Search<'a, L> {
    job: &'a Job<'a>,
    labels: L,
    /// Labelled squares. An entry whose square has since got a better label is stale.
    frontier: Frontier<Square>,
    /// Reverse rides that wait their turn, each with its index among the moves.
    ///
    /// All the starts of a ride get the same steps, which include the cost of the square where it ends. Rides must be
    /// followed in order of those steps, and that is not the order of their squares.
    rides: Frontier<(Square, usize)>,
    ridden: Ridden,
    budget: Budget,
}

impl<'a, L: Labels> Search<'a, L> {
    fn run(job: &'a Job<'a>, labels: L, frontier: Frontier<Square>, budget: Budget) -> Result<L> {
        let mut search = Search { job, labels, frontier, rides: Frontier::new(), ridden: Ridden::default(), budget };
        for (index, seed) in (0..).zip(job.seeds) {
            let label = label(seed.head_start.min(SATURATED), if L::HAS_OWNERS { index } else { 0 });
            if label < search.labels.get(seed.at) {
                search.labels.set(seed.at, label)?;
                search.frontier.push(label, seed.at)?;
            }
        }
        search.settle_all()?;
        Ok(search.labels)
    }

    fn settle_all(&mut self) -> Result<()> {
        let (job, rules, least_step) = (self.job, self.job.rules(), self.job.least_step());
        let defers_rides = job.direction == Direction::Backward && job.board.costs().is_some() && job.facts().has_rides;
        // Nothing with more steps than `wanted` matters. Looking at the goals seldom enough costs O(1) a square.
        let (mut wanted, mut until_goals) = (job.limit, 0);
        loop {
            if until_goals == 0 {
                wanted = job
                    .nearest_goal(|goal| Some(steps_of(self.labels.get(goal))))
                    .map_or(wanted, |nearest| if nearest < SATURATED { wanted.min(nearest) } else { wanted });
                until_goals = job.goals.len().wrapping_sub(1);
            } else {
                until_goals -= 1;
            }
            if defers_rides
                && let Some((_, (from, index))) = self.rides.pop(self.frontier.least().min(label(wanted, 0)))
            {
                self.follow(from, self.labels.get(from), index, &job.moves.list()[index])?;
                continue;
            }
            let useful = if wanted == u32::MAX { Some(wanted) } else { wanted.checked_sub(least_step) };
            let Some((found, from)) = useful.and_then(|steps| self.frontier.pop(label(steps, u32::MAX))) else {
                match self.rides.pop(label(wanted, 0)) {
                    Some((_, (from, index))) => {
                        self.follow(from, self.labels.get(from), index, &job.moves.list()[index])
                    }
                    None => return Ok(()),
                }?;
                continue;
            };
            if found != self.labels.get(from) || !rules.expands(from) {
                continue;
            }
            for (index, mv) in job.moves.iter().enumerate() {
                if self.labels.is_futile(from, index, steps_of(found)) {
                    continue;
                }
                if mv.kind == MoveKind::Leap {
                    if !L::IS_DENSE {
                        self.budget.spend(mv.probes())?;
                    }
                    rules.hop(mv, from).map_or(Ok(()), |to| self.relax(mv, from, found, to))?;
                } else if !defers_rides {
                    self.follow(from, found, index, mv)?;
                } else if let Some(steps) = self.after(found, rules.steps(mv, from, from)) {
                    self.rides.push(steps, (from, index))?;
                }
            }
        }
    }

    /// The label after so many more steps, unless that is beyond the limit.
    #[inline(always)]
    fn after(&self, found: Label, more: u32) -> Option<Label> {
        let steps = steps_of(found).saturating_add(more);
        (steps <= self.job.limit).then(|| label(steps.min(SATURATED), found as u32))
    }

    /// Offers `to` the route that ends with a move from `from`.
    #[inline(always)]
    fn relax(&mut self, mv: &Move, from: Square, found: Label, to: Square) -> Result<()> {
        let (rules, known) = (self.job.rules(), self.labels.get(to));
        if known > found
            && let Some(label) = self.after(found, rules.steps(mv, from, to))
            && label < known
        {
            if rules.labels(to) {
                self.labels.set(to, label)?;
                return self.frontier.push(label, to);
            }
            self.labels.mark_wall(to);
        }
        Ok(())
    }

    /// Relaxes every end of a ride.
    #[inline(never)]
    fn follow(&mut self, from: Square, found: Label, index: usize, mv: &Move) -> Result<()> {
        if self.after(found, u32::from(mv.cost) * u32::from(self.job.board.least_cost())).is_none() {
            return Ok(());
        }
        let (rules, mut outcome) = (self.job.rules(), self.budget.spend(mv.probes()));
        let (mut hops, mut last) = (0, from);
        rules.follow(mv, from, |at, visit| {
            if core::mem::replace(&mut last, at) != at {
                hops += 1;
                if hops > 1
                    && let Err(error) = self.budget.spend(mv.probes())
                {
                    outcome = Err(error);
                    return false;
                }
            }
            match visit {
                Visit::End => self.relax(mv, from, found, at).map_err(|error| outcome = Err(error)).is_ok(),
                Visit::Relay => {
                    let relay = self.labels.get(at);
                    let keeps_owner = steps_of(relay) < steps_of(found) || relay as u32 <= found as u32;
                    let is_recorded = L::IS_DENSE && hops > Ridden::UNRECORDED;
                    !(keeps_owner && rules.may_stop(mv, (from, steps_of(found)), (at, steps_of(relay))))
                        && (!is_recorded || self.ridden.goes_on(rules, (index, mv), from, at))
                }
            }
        });
        outcome
    }
}
