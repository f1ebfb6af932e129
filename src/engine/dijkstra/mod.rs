//! Dijkstra's algorithm over the rule book: the engine that always answers.
//!
//! It takes every piece, terrain, wrap, cost and head start. Its labels lie in a grid, in a grid with owners, or in a
//! hash table for a search that reaches few squares of a large board.

mod frontier;
mod labels;

use alloc::vec::Vec;

use smallvec::SmallVec;

use self::frontier::Frontier;
use self::labels::{Dense, Label, Labels, Owned, label, steps_of};
use super::Job;
use super::ridden::Ridden;
use crate::board::Window;
use crate::limits::Budget;
use crate::map::{Cell, Grid, Layout, SquareMap};
use crate::moves::Offset;
use crate::rules::{Direction, Ground, Mailbox, Rules, UNLABELLED, Visit, shift};
use crate::{Move, MoveKind, Result, Square, limits};

/// Steps stop growing here, far beyond any that a caller is given.
const SATURATED: u32 = UNLABELLED - 1;

/// Labels the job's window.
pub(crate) fn dense(job: &Job<'_>) -> Result<Grid> {
    let layout = Layout::packed(&job.window);
    resume(job, layout, limits::filled(layout.width * layout.height, u32::UNSEEN)?, None)
}

/// Goes on from cells that hold the steps of real routes, of which those below `settled` have been gone on from.
/// With `None` they are blank.
pub(crate) fn resume(job: &Job<'_>, layout: Layout, cells: Vec<u32>, settled: Option<u32>) -> Result<Grid> {
    let mut frontier = Frontier::new();
    if let Some(settled) = settled {
        let is_open = |&steps: &u32| steps.wrapping_sub(settled) < u32::UNSEEN - settled;
        for (y, row) in (0..).zip((0..layout.height).map(|y| &cells[layout.row(y)])) {
            if row.iter().fold(false, |any, steps| any | is_open(steps)) {
                for (x, &steps) in (0..).zip(row).filter(|(_, steps)| is_open(steps)) {
                    frontier.push(label(steps, 0), Square::new(x, y))?;
                }
            }
        }
    }
    let mailbox = Mailbox::new(job.board, job.window, layout)?;
    let labels = Search::run(job, &mailbox, Dense { layout, cells }, frontier, whole_board_budget())?;
    Ok(Grid::new(job.window, layout, labels.cells))
}

/// Labels the whole board, and gives each square the index of the first of its nearest seeds, in row-major order.
pub(crate) fn owners(job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
    let (layout, area) = (Layout::packed(&job.window), job.window.area() as usize);
    let labels = Owned { layout, steps: limits::filled(area, u32::UNSEEN)?, owners: limits::filled(area, u32::MAX)? };
    let mailbox = Mailbox::new(job.board, job.window, layout)?;
    let Owned { steps, owners, .. } = Search::run(job, &mailbox, labels, Frontier::new(), whole_board_budget())?;
    Ok((Grid::new(job.window, layout, steps), owners))
}

/// Labels all that it reaches, in or out of the job's window. Each probe of a square is paid from the budget.
pub(crate) fn sparse(job: &Job<'_>, mut budget: Budget) -> Result<SquareMap<u32>> {
    budget.spend(job.seeds.len() as u64)?;
    let job = Job { window: Window::whole(job.board), ..*job };
    Search::run(&job, job.board, SquareMap::new(), Frontier::new(), budget)
}

/// Bounds the rides that cannot share their work: see [`Rules::covers_relays`].
fn whole_board_budget() -> Budget {
    limits::BOARD_WORK.budget(limits::BOARD_WORK.most)
}

/// A leap, ready for the inner loop.
struct Leap<'a> {
    mv: &'a Move,
    /// As the search takes it, and as a distance between cells.
    offset: Offset,
    distance: isize,
    has_legs: bool,
}

/// Squares are in the window's own coordinates.
struct Search<'a, L: Labels> {
    job: &'a Job<'a>,
    rules: Rules<'a, L::Ground>,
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
    fn run(job: &'a Job<'a>, board: &'a L::Ground, labels: L, frontier: Frontier<Square>, budget: Budget) -> Result<L> {
        let (rules, rides, ridden) = (Rules { board, direction: job.direction }, Frontier::new(), Ridden::default());
        let mut search = Search { job, rules, labels, frontier, rides, ridden, budget };
        for (index, seed) in (0..).zip(job.inner_seeds()) {
            let label = label(seed.head_start.min(SATURATED), if L::HAS_OWNERS { index } else { 0 });
            if label < search.labels.get(seed.at) {
                search.labels.set(seed.at, label)?;
                search.frontier.push(label, seed.at)?;
            }
        }
        let (mut leaps, mut rides) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
        for (index, mv) in job.moves.iter().enumerate().filter(|(_, mv)| job.has_room(mv)) {
            match mv.kind {
                MoveKind::Leap => {
                    let offset = job.direction.offset(mv);
                    leaps.push(Leap {
                        mv,
                        offset,
                        distance: L::distance(board, offset),
                        has_legs: !mv.legs().is_empty(),
                    });
                }
                _ => rides.push((mv, index)),
            }
        }
        match job.direction {
            Direction::Forward if L::IS_DENSE && rides.is_empty() => search.settle_all::<true>(board, &leaps, &[]),
            _ => search.settle_all::<false>(board, &leaps, &rides),
        }?;
        Ok(search.labels)
    }

    /// Each ride comes with its index among the moves. A leaper that goes forwards, which is `SIMPLE`, gets a loop of its
    /// own.
    #[inline(never)]
    fn settle_all<const SIMPLE: bool>(
        &mut self,
        board: &L::Ground,
        leaps: &[Leap<'_>],
        rides: &[(&Move, usize)],
    ) -> Result<()> {
        let (direction, rides) = if SIMPLE { (Direction::Forward, &[][..]) } else { (self.job.direction, rides) };
        let (job, rules) = (self.job, Rules { board, direction });
        let defers_rides = direction == Direction::Backward && rules.board.has_costs() && !rides.is_empty();
        let (is_flat, has_walls) = (!job.window.wraps(), job.rules().walls().is_some());
        let leap_probes = leaps.iter().map(|leap| leap.mv.probes()).sum();
        // Nothing with more steps than `wanted` matters, and no square beyond `useful` leads to anything that does.
        let (mut wanted, mut useful, mut until_goals) = (0, 0, 0);
        loop {
            if until_goals == 0 {
                let nearest = job.inner_goals().map(|goal| steps_of(self.labels.get(goal))).min();
                wanted = nearest.filter(|&nearest| nearest < SATURATED).unwrap_or(job.limit);
                let Some(most) = (if wanted == u32::MAX { Some(wanted) } else { wanted.checked_sub(job.least_step()) })
                else {
                    return Ok(());
                };
                // Looking at the goals this seldom costs O(1) a square.
                (useful, until_goals) =
                    (label(most, u32::MAX), if job.goals.is_empty() { usize::MAX } else { job.goals.len() });
            }
            until_goals -= 1;
            if defers_rides {
                let next = Some(self.frontier.least()).filter(|&next| next <= useful).unwrap_or(u64::MAX);
                if let Some((_, (from, index))) = self.rides.pop(next.min(label(wanted, 0))) {
                    self.follow(from, self.labels.get(from), index, &job.moves.list()[index])?;
                    continue;
                }
            }
            let Some((found, from)) = self.frontier.pop(useful) else { return Ok(()) };
            if found != self.labels.get(from) || !rules.expands(from) {
                continue;
            }
            if !L::IS_DENSE {
                self.budget.spend(leap_probes)?;
            }
            for &Leap { mv, offset, distance, has_legs } in leaps {
                if !(is_flat && self.labels.is_futile(rules.board, (from, steps_of(found)), distance, has_walls))
                    && let Some(to) = if has_legs { rules.hop(mv, from) } else { shift(board, from, offset) }
                {
                    self.relax(rules, mv, from, found, to)?;
                }
            }
            for &(mv, index) in rides {
                if !defers_rides {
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
        let steps = steps_of(found).checked_add(more).or((!self.job.is_range).then_some(u32::MAX))?;
        (steps <= self.job.limit).then(|| label(steps.min(SATURATED), found as u32))
    }

    /// Offers `to` the route that ends with a move from `from`.
    #[inline(always)]
    fn relax(&mut self, rules: Rules<'_, L::Ground>, mv: &Move, from: Square, found: Label, to: Square) -> Result<()> {
        if let Some(label) = self.after(found, rules.steps(mv, from, to))
            && label < self.labels.get(to)
            && rules.labels(to)
        {
            self.labels.set(to, label)?;
            self.frontier.push(label, to)?;
        }
        Ok(())
    }

    /// Relaxes every end of a ride.
    #[inline(never)]
    fn follow(&mut self, from: Square, found: Label, index: usize, mv: &Move) -> Result<()> {
        if self.after(found, mv.cost.into()).is_none() {
            return Ok(());
        }
        let (rules, most_hops, mut outcome) =
            (self.rules, if L::IS_DENSE { 0 } else { self.budget.left() / mv.probes() }, Ok(()));
        let (mut hops, mut last) = (0, from);
        rules.follow(
            mv,
            from,
            #[inline(always)]
            |at, visit| {
                hops += u64::from(core::mem::replace(&mut last, at) != at);
                match visit {
                    // On a whole board one ride cannot take long.
                    _ if !L::IS_DENSE && hops > most_hops => false,
                    Visit::End => self.relax(rules, mv, from, found, at).map_err(|error| outcome = Err(error)).is_ok(),
                    Visit::Relay => {
                        let relay = self.labels.get(at);
                        let keeps_owner = !L::HAS_OWNERS || relay <= found;
                        !(keeps_owner && rules.may_stop(mv, (from, steps_of(found)), (at, steps_of(relay))))
                            && (!L::IS_DENSE || self.ridden.goes_on(rules, (index, mv), from, at))
                    }
                }
            },
        );
        outcome.and(self.budget.spend(hops.max(1) * mv.probes()))
    }
}
