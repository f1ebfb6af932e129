//! Questions about a target: they cost what the search has to reach, not the board.

use alloc::boxed::Box;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::maps::{LEAST_PROBES, walled_in};
use super::nearby::{self, InTile};
use super::windows::Ends;
use super::{Strategy, Tables};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::open::closed_form::ClosedForm;
use crate::engine::{Job, deepening, dijkstra};
use crate::map::{Grid, Steps};
use crate::rules::Direction::{Backward, Forward};
use crate::rules::Order;
use crate::{Board, DistanceMap, Moves, Plane, Result, Seed, Square, limits};

/// A closed form takes as long for a pair of squares as a search does for about this many squares.
pub(super) const SQUARES_PER_PAIR: u64 = 64;

/// A search of fewer squares is over before a leaper's tables are built.
const LEAST_AREA_FOR_TABLES: u64 = 1 << 19;

/// Where a search could answer too, a leaper's tables get one unit of work for this many of its squares, so that they
/// waste only a part of its time if they fail.
const SQUARES_PER_TABLE_WORK: u64 = 512;

/// Up to this area the whole board is searched as fast as a window is worked out and tried.
const LEAST_AREA_FOR_WINDOWS: u64 = 512;

/// A window is tried only while the board is this many times as large, which bounds the waste if all of them fail.
const LEAST_WINDOW_GAIN: u64 = 3;

/// Before a window is paid for, a sparse search from each end gets one probe for this many of its squares: a few
/// hundredths of its time. That settles an end which is walled in.
const TARGET_SHARE: u64 = 2048;

/// Iterative deepening may enter three squares for every two moves that the route takes at least, this many more, and one
/// for [`SQUARES_PER_DEEPENING`] of the window that it would save. If it fails, that adds at most half to the time.
const LEAST_DEEPENING: u64 = 8;
const SQUARES_PER_DEEPENING: u64 = 1024;

/// An open board is swept so fast that deepening gets no more than one square for this many of the board's.
const OPEN_SQUARES_PER_DEEPENING: u64 = 384;

/// A probe takes about half as long as entering a square, so this share adds a tenth to a deepening that fails.
const DEEPENINGS_PER_PROBE: u64 = 4;

/// What a search for goals found.
struct Found {
    steps: Option<u32>,
    /// All that is no farther than the nearest goal and lies on a shortest route to it, if that was asked for.
    labels: Option<Steps>,
}

impl Found {
    fn of(job: &Job<'_>, labels: Steps) -> Found {
        Found { steps: job.nearest_goal(|goal| labels.get(goal)), labels: Some(labels) }
    }
}

#[inline]
fn seeds_at(squares: &[Square]) -> Result<SmallVec<[Seed; 1]>> {
    match squares {
        &[at] => Ok(SmallVec::from_buf([Seed::plain(at)])),
        _ => limits::listed(squares, |&at| Ok(Seed::plain(at))).map(SmallVec::from_vec),
    }
}

/// The steps between two squares, if that needs nothing to be prepared.
#[inline]
pub(crate) fn steps_at_once(board: &Board, piece: &Moves, from: Square, to: Square) -> Result<Attempt<Option<u32>>> {
    ClosedForm::direct(board, piece, piece).map_or(Ok(Declined), |mut form| form.steps(&[from], &[to]))
}

impl Strategy<'_> {
    /// The least steps from any of `from` to any of `to`.
    #[inline]
    pub(crate) fn steps(&mut self, from: &[Square], to: &[Square]) -> Result<Option<u32>> {
        let (pairs, area) = (from.len() as u64 * to.len() as u64, self.board.area());
        if pairs <= (area / SQUARES_PER_PAIR).clamp(1, limits::SPARSE_WORK.most)
            && let Some(mut form) = self.closed_form(area)
            && let Done(steps) = form.steps(from, to)?
        {
            return Ok(steps);
        }
        self.steps_by_search(from, to)
    }

    fn steps_by_search(&mut self, from: &[Square], to: &[Square]) -> Result<Option<u32>> {
        if let Some(settled) = self.settled_by_ends(from, to) {
            return Ok(settled);
        }
        let seeds = seeds_at(from)?;
        let board = Forward.view(self.board, &seeds)?;
        let job = Job { goals: to, ..Job::new(&board, self.moves, Forward, &seeds) };
        let most = match nearby::search(&job, self.engines.level) {
            InTile::Exact(steps) => return Ok(steps),
            InTile::AtMost(steps) => Some(steps),
            InTile::Unknown => None,
        };
        if let (&[from], &[to], None) = (from, to, most)
            && walled_in(&job).is_none()
            && let Done((_, steps)) = self.deepen(from, to, Order::Natural)?
        {
            return Ok(Some(steps));
        }
        let found = self.toward(job, most, false)?;
        self.checked(found.steps)
    }

    /// The steps, where the squares themselves tell them.
    #[inline]
    fn settled_by_ends(&self, from: &[Square], to: &[Square]) -> Option<Option<u32>> {
        match (from, to) {
            ([], _) | (_, []) => Some(None),
            ([from], _) if to.contains(from) => Some(Some(0)),
            ([_], _) if !to.iter().any(|&at| self.board.is_landable(at)) => Some(None),
            ([from], [to]) if (from.x ^ from.y ^ to.x ^ to.y) & 1 == 1 && self.keeps_colour() => Some(None),
            _ => None,
        }
    }

    /// Whether no route leads from a light square to a dark one. A seam does so where the side is odd.
    fn keeps_colour(&self) -> bool {
        let (width, height, wrap) = (self.board.width(), self.board.height(), self.board.wrap());
        self.moves.facts().keeps_colour && !(wrap.joins_x() && width % 2 == 1) && !(wrap.joins_y() && height % 2 == 1)
    }

    /// One shortest path.
    pub(crate) fn path(&mut self, from: Square, to: Square, order: Order) -> Result<Option<Vec<Square>>> {
        if let Some(mut form) = self.closed_form(self.board.area())
            && let Done(path) = form.path(from, to, order)?
        {
            return Ok(path);
        }
        if self.settled_by_ends(&[from], &[to]).is_none()
            && let Done((path, _)) = self.deepen(from, to, order)?
        {
            return Ok(Some(path));
        }
        self.routes(from, to)?.map(|map| map.path_to(from, to, order)).transpose()
    }

    /// Tries for a path depth first, with a part of the time that a search of a window would take.
    pub(super) fn deepen(&mut self, from: Square, to: Square, order: Order) -> Result<Attempt<(Vec<Square>, u32)>> {
        let (board, moves) = (self.board, self.moves);
        // Where most squares cost more than the least, the lower bound is too weak to guide it.
        if !deepening::admits(board, moves) || 2 * board.at_mean_cost(16) > 3 * 16 * u64::from(board.least_cost()) {
            return Ok(Declined);
        }
        let (x, y) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let squares = x.max(y).pow(2).min(board.area());
        let moves_apart = moves.facts().bound.steps((x as u32, y as u32)) / u64::from(moves.facts().least_cost);
        let budget = moves_apart * 3 / 2 + LEAST_DEEPENING + squares / SQUARES_PER_DEEPENING;
        let budget = if board.is_clear() {
            budget.min(LEAST_DEEPENING + board.area() / OPEN_SQUARES_PER_DEEPENING)
        } else {
            budget
        };
        // A long search for a target that is walled in would be wasted. Windows find that out, from both ends.
        if budget / DEEPENINGS_PER_PROBE >= LEAST_PROBES {
            let (seeds, goals) = ([Seed::plain(to)], &[from]);
            let seen = Backward.view(board, &seeds)?;
            let probes = limits::SPARSE_WORK.budget(budget / DEEPENINGS_PER_PROBE);
            if dijkstra::sparse(&Job { goals, ..Job::new(&seen, moves, Backward, &seeds) }, probes).is_ok() {
                return Ok(Declined);
            }
        }
        deepening::search((board, moves), (from, to), order, budget, &mut self.engines.buffers().deepening)
    }

    /// A map to `to` that holds every shortest route from `from`, if there is one. Its other squares may hold anything.
    pub(crate) fn routes(&mut self, from: Square, to: Square) -> Result<Option<DistanceMap>> {
        if self.settled_by_ends(&[from], &[to]) == Some(None)
            || self.closed_form(self.board.area()).is_some_and(|mut form| form.rules_out(from, to))
        {
            return Ok(None);
        }
        let seeds = [Seed::plain(to)];
        let board = Backward.view(self.board, &seeds)?;
        let found =
            self.toward(Job { goals: &[from], ..Job::new(&board, self.moves, Backward, &seeds) }, None, true)?;
        let labels = self.checked(found.steps)?.and(found.labels);
        Ok(labels.map(|labels| DistanceMap::new(board.into_owned(), self.moves, Backward, labels)))
    }

    /// A closed form, if the piece and the board have one that is likely to beat searching so many squares.
    #[inline]
    pub(super) fn closed_form(&mut self, squares: u64) -> Option<ClosedForm<'_>> {
        let (board, moves) = (self.board, self.moves);
        if let Some(form) = ClosedForm::direct(board, self.piece, moves) {
            return Some(form);
        }
        if squares < LEAST_AREA_FOR_TABLES || !ClosedForm::admits_tables(board, moves) {
            return None;
        }
        let work = if board.is_huge() { u64::MAX } else { squares / SQUARES_PER_TABLE_WORK };
        if matches!(*self.tables, Tables::DearerThan(tried) if tried < work) {
            *self.tables = Plane::within(moves, work).map(Box::new).map_or(Tables::DearerThan(work), Tables::Built);
        }
        let Tables::Built(plane) = &*self.tables else { return None };
        Some(ClosedForm::by_tables(board, moves, plane, limits::SPARSE_WORK.budget((work / 2).min(self.probes))))
    }

    /// Searches ever larger windows, until one is sure to hold every route as short as the best that it has. `most` is the
    /// steps of a route that is known already.
    fn toward(&mut self, mut job: Job<'_>, most: Option<u32>, keep_labels: bool) -> Result<Found> {
        if let Some(seed) = walled_in(&job) {
            return Ok(Found::of(&job, Steps::Grid(Grid::of_one(job.board, seed)?)));
        }
        if job.board.is_huge() {
            let labels = dijkstra::sparse(&job, limits::SPARSE_WORK.budget(self.probes))?;
            return Ok(Found::of(&job, Steps::sparse(labels)));
        }
        let (whole, mut probes) = (job.window, LEAST_PROBES);
        let ends = (whole.area() > LEAST_AREA_FOR_WINDOWS && !job.facts().has_endless_rides).then(|| Ends::new(&job));
        // Scattered walls seldom add more than an eighth and a few moves.
        let least = ends.as_ref().map_or(0, |ends| ends.least_steps(&job));
        let guess = || job.board.at_mean_cost(least + least / 8 + 2 * u64::from(job.facts().most_cost));
        let mut bound = most.map_or_else(guess, u64::from);
        loop {
            let window = ends.as_ref().zip(u32::try_from(bound).ok()).map(|(ends, bound)| ends.window(&job, bound));
            job.window = window.filter(|window| window.area() * LEAST_WINDOW_GAIN <= whole.area()).unwrap_or(whole);
            while probes <= job.window.area() / TARGET_SHARE {
                if let Done(found) = probe_both_ends(&job, probes, keep_labels)? {
                    return Ok(found);
                }
                probes *= 8;
            }
            let found = if keep_labels {
                Found::of(&job, Steps::Grid(self.engines.fill(&job)?))
            } else {
                Found { steps: self.engines.nearest(&job)?, labels: None }
            };
            bound = match found.steps.map(u64::from) {
                _ if job.window == whole => return Ok(found),
                Some(steps) if steps <= bound => return Ok(found),
                Some(steps) => steps,
                None => 3 * bound,
            };
        }
    }
}

/// A sparse search from the seeds, and another from the goals.
fn probe_both_ends(job: &Job<'_>, probes: u64, keep_labels: bool) -> Result<Attempt<Found>> {
    let probe = |job: &Job<'_>| dijkstra::sparse(job, limits::SPARSE_WORK.budget(probes));
    if let Ok(labels) = probe(job) {
        return Ok(Done(Found::of(job, Steps::sparse(labels))));
    }
    // A backward search would let a move end on any goal, so a goal that is no place for one is left to the others.
    let is_reversible = |&goal: &Square| job.rules().labels(goal);
    if (job.goals.len() + job.seeds.len()) as u64 > probes || !job.goals.iter().all(is_reversible) {
        return Ok(Declined);
    }
    let (direction, seeds) = (job.direction.opposite(), seeds_at(job.goals)?);
    let goals: SmallVec<[Square; 1]> = job.seeds.iter().map(|seed| seed.at).collect();
    let board = direction.view(job.board, &seeds)?;
    let reverse = Job { goals: &goals, ..Job::new(&board, job.moves, direction, &seeds) };
    Ok(match probe(&reverse).map(|labels| reverse.nearest_goal(|goal| labels.get(goal).copied())) {
        Ok(steps) if steps.is_none() || !keep_labels => Done(Found { steps, labels: None }),
        _ => Declined,
    })
}
