//! Dijkstra's algorithm over the rule book: the engine that always answers.
//!
//! It takes every piece, terrain, wrap, cost and head start. Its labels lie in a grid, in a grid with owners, or in a
//! hash table for a search that reaches few squares of a large board.

mod frontier;
mod labels;
mod leaps;

use alloc::vec::Vec;

use smallvec::SmallVec;

use self::frontier::Frontier;
use self::labels::{Dense, Label, Labels, Owned, label, steps_of};
use super::Job;
use super::ridden::Ridden;
use crate::board::Window;
use crate::limits::Budget;
use crate::map::{Cell, Grid, Layout, SquareMap};
use crate::rules::{Direction, Ground, Mailbox, Rules, UNLABELLED, Visit};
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
pub(crate) fn resume(job: &Job<'_>, layout: Layout, mut cells: Vec<u32>, settled: Option<u32>) -> Result<Grid> {
    let mut open = Vec::new();
    if let Some(settled) = settled {
        let is_open = |&steps: &u32| steps.wrapping_sub(settled) < u32::UNSEEN - settled;
        for (y, row) in (0..).zip((0..layout.height).map(|y| &cells[layout.row(y)])) {
            if row.iter().fold(false, |any, steps| any | is_open(steps)) {
                for (x, _) in (0..).zip(row).filter(|(_, steps)| is_open(steps)) {
                    limits::push(&mut open, Square::new(x, y))?;
                }
            }
        }
    }
    if job.facts().has_rides {
        let mailbox = Mailbox::new(job.board, job.window, layout)?;
        cells = Search::run(job, &mailbox, Dense { layout, cells }, &open, whole_board_budget())?.cells;
    } else {
        leaps::settle(job, layout, &mut cells, &open)?;
    }
    Ok(Grid::new(job.window, layout, cells))
}

/// Labels the whole board, and gives each square the index of the first of its nearest seeds, in row-major order.
pub(crate) fn owners(job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
    let (layout, area) = (Layout::packed(&job.window), job.window.area() as usize);
    let labels = Owned { layout, steps: limits::filled(area, u32::UNSEEN)?, owners: limits::filled(area, u32::MAX)? };
    let mailbox = Mailbox::new(job.board, job.window, layout)?;
    let Owned { steps, owners, .. } = Search::run(job, &mailbox, labels, &[], whole_board_budget())?;
    Ok((Grid::new(job.window, layout, steps), owners))
}

/// Labels all that it reaches, in or out of the job's window. Each probe of a square is paid from the budget.
pub(crate) fn sparse(job: &Job<'_>, mut budget: Budget) -> Result<SquareMap<u32>> {
    budget.spend(job.seeds.len() as u64)?;
    let job = Job { window: Window::whole(job.board), ..*job };
    Search::run(&job, job.board, SquareMap::new(), &[], budget)
}

/// Bounds the rides that cannot share their work: see [`Rules::covers_relays`].
fn whole_board_budget() -> Budget {
    limits::BOARD_WORK.whole_budget()
}

/// The steps after so many more, unless that is beyond the limit.
#[inline(always)]
fn after(job: &Job<'_>, steps: u32, more: u32) -> Option<u32> {
    let steps = steps.checked_add(more).or((!job.is_range).then_some(u32::MAX))?;
    (steps <= job.limit).then(|| steps.min(SATURATED))
}

/// A labelled square's place in the order, unless nothing goes on from it.
///
/// Backwards, every move from a square pays that square's cost, so its turn comes with the steps of the cheapest of them.
/// The first of those moves to reach another square is then the best.
#[inline(always)]
fn turn(job: &Job<'_>, rules: Rules<'_, impl Ground>, at: Square, steps: u32) -> Option<u32> {
    match rules.direction {
        _ if !rules.expands(at) => None,
        Direction::Forward => Some(steps),
        Direction::Backward => {
            after(job, steps, u32::from(job.facts().least_cost) * u32::from(rules.board.cost_of(at)))
        }
    }
}

/// How far a search has to go.
#[derive(Default)]
struct Horizon {
    /// Nothing with more steps matters.
    wanted: u32,
    /// No square with a later [`turn`] leads to anything that does.
    useful: u32,
    until_goals: usize,
}

impl Horizon {
    /// Called for every square, with the steps that a goal has so far. Returns `false` if no square is useful.
    #[inline(always)]
    fn advance(&mut self, job: &Job<'_>, steps: impl Fn(Square) -> u32) -> bool {
        if self.until_goals == 0 {
            let nearest = job.inner_goals().map(steps).min();
            let wanted = nearest.filter(|&nearest| nearest < SATURATED).unwrap_or(job.limit);
            let is_ahead = wanted == u32::MAX || job.direction == Direction::Backward;
            let useful = if is_ahead { Some(wanted) } else { wanted.checked_sub(job.least_step()) };
            let Some(useful) = useful else { return false };
            // Looking at the goals this seldom costs O(1) a square.
            let until_goals = if job.goals.is_empty() { usize::MAX } else { job.goals.len() };
            *self = Horizon { wanted, useful, until_goals };
        }
        self.until_goals -= 1;
        true
    }
}

/// Squares are in the window's own coordinates.
struct Search<'a, L: Labels> {
    job: &'a Job<'a>,
    rules: Rules<'a, L::Ground>,
    labels: L,
    /// Labelled squares by their turns. An entry whose square has since got a better label is stale.
    frontier: Frontier<Square>,
    /// Reverse rides that wait their turn, each with its index among the moves.
    ///
    /// Rides must be followed in order of the steps that they give, and a ride that costs more than the cheapest move gives
    /// more than its square's turn.
    rides: Frontier<(Square, usize)>,
    ridden: Ridden,
    budget: Budget,
}

impl<'a, L: Labels> Search<'a, L> {
    /// Goes on from the `open` squares, which have labels, and from the seeds.
    fn run(job: &'a Job<'a>, board: &'a L::Ground, labels: L, open: &[Square], budget: Budget) -> Result<L> {
        let (rules, ridden) = (Rules { board, direction: job.direction }, Ridden::default());
        let mut search =
            Search { job, rules, labels, frontier: Frontier::new(), rides: Frontier::new(), ridden, budget };
        open.iter().try_for_each(|&at| search.enlist(at, search.labels.get(at)))?;
        for (index, seed) in (0..).zip(job.inner_seeds()) {
            let label = label(seed.head_start.min(SATURATED), if L::HAS_OWNERS { index } else { 0 });
            if label < search.labels.get(seed.at) {
                search.labels.set(seed.at, label)?;
                search.enlist(seed.at, label)?;
            }
        }
        let (mut leaps, mut rides) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
        for (index, mv) in job.moves.iter().enumerate().filter(|(_, mv)| job.has_room(mv)) {
            match mv.kind {
                MoveKind::Leap => leaps.push(mv),
                MoveKind::RideUpTo(_)
                | MoveKind::Ride
                | MoveKind::RideUntilBlocked
                | MoveKind::RideOverHurdle
                | MoveKind::LandBehindHurdle => rides.push((mv, index)),
            }
        }
        search.settle_all(&leaps, &rides)?;
        Ok(search.labels)
    }

    /// Each ride comes with its index among the moves.
    #[inline(never)]
    fn settle_all(&mut self, leaps: &[&Move], rides: &[(&Move, usize)]) -> Result<()> {
        let (job, rules, mut horizon) = (self.job, self.rules, Horizon::default());
        let defers_rides = job.direction == Direction::Backward
            && rules.board.has_costs()
            && job.facts().least_cost < job.facts().most_cost;
        let leap_probes = leaps.iter().map(|mv| mv.probes()).sum();
        while horizon.advance(job, |goal| steps_of(self.labels.get(goal))) {
            let useful = label(horizon.useful, u32::MAX);
            if defers_rides {
                let next = Some(self.frontier.least()).filter(|&next| next <= useful).unwrap_or(u64::MAX);
                if let Some((_, (from, index))) = self.rides.pop(next.min(label(horizon.wanted, 0))) {
                    self.follow(from, self.labels.get(from), index, &job.moves.list()[index])?;
                    continue;
                }
            }
            let Some((key, from)) = self.frontier.pop(useful) else { break };
            let found = self.labels.get(from);
            if Some(key) != self.key(from, found) {
                continue;
            }
            if !L::IS_DENSE {
                self.budget.spend(leap_probes)?;
            }
            for mv in leaps {
                if let Some(to) = rules.hop(mv, from) {
                    self.relax(rules, mv, from, found, to)?;
                }
            }
            for &(mv, index) in rides {
                if !defers_rides || mv.cost == job.facts().least_cost {
                    self.follow(from, found, index, mv)?;
                } else if let Some(steps) = self.after(found, rules.steps(mv, from, from)) {
                    self.rides.push(steps, (from, index))?;
                }
            }
        }
        Ok(())
    }

    /// A square's turn, with its owner to break ties.
    #[inline(always)]
    fn key(&self, at: Square, found: Label) -> Option<Label> {
        turn(self.job, self.rules, at, steps_of(found)).map(|turn| label(turn, found as u32))
    }

    #[inline(always)]
    fn enlist(&mut self, at: Square, found: Label) -> Result<()> {
        self.key(at, found).map_or(Ok(()), |key| self.frontier.push(key, at))
    }

    /// The label after so many more steps, unless that is beyond the limit.
    #[inline(always)]
    fn after(&self, found: Label, more: u32) -> Option<Label> {
        after(self.job, steps_of(found), more).map(|steps| label(steps, found as u32))
    }

    /// Offers `to` the route that ends with a move from `from`.
    #[inline(always)]
    fn relax(&mut self, rules: Rules<'_, L::Ground>, mv: &Move, from: Square, found: Label, to: Square) -> Result<()> {
        if let Some(label) = self.after(found, rules.steps(mv, from, to))
            && label < self.labels.get(to)
            && rules.labels(to)
        {
            self.labels.set(to, label)?;
            self.enlist(to, label)?;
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
