//! Expands one square: relaxes every move and link from it, as [`Rules`] allows them.
//!
//! Leaps take the quick way: a first pass reads the cell of each landing, and only the leaps that
//! might improve theirs are checked against the board. Rides and links are followed square by
//! square.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::ridden::Ridden;
use super::table::{Score, Table};
use crate::board::{Window, ones};
use crate::cell::Cell;
use crate::engine::Job;
use crate::engine::ride::{Rider, follow};
use crate::features::{EXTRAS, LINKS};
use crate::limits::{self, Allowance};
use crate::moves::Offset;
use crate::rules::{Hop, Rules, UNREACHED, shift};
use crate::{Move, MoveKind, Result, Square};

/// Distances saturate at this value, which is far greater than any that is reported to a caller.
pub(super) const SATURATED: u32 = UNREACHED - 1;

/// A callback for each square whose score improves. The square is in the window's own coordinates.
pub(super) trait Improved: FnMut(Square, Score) -> Result<()> {}

impl<F: FnMut(Square, Score) -> Result<()>> Improved for F {}

#[derive(Clone, Copy)]
pub(super) struct Leap<'a> {
    pub(super) offset: Offset,
    /// What it adds to a cell's index, unless it leaves the window or wraps.
    pub(super) index_offset: isize,
    /// A lower bound on its steps. It is at most 2³⁰, so that adding it to 2³¹ cannot overflow.
    least_steps: u32,
    mv: &'a Move,
    /// Whether no leg or edge can stop it or add steps to it.
    is_plain: bool,
}

struct Ride<'a> {
    mv: &'a Move,
    ridden: Ridden,
}

/// A square of the window.
#[derive(Clone, Copy)]
struct Location {
    on_board: Square,
    in_window: Square,
    index: usize,
}

/// Gives squares better scores, within the job's limit.
#[derive(Clone, Copy)]
struct Relaxer<'a> {
    rules: Rules<'a>,
    window: Window,
    /// The greatest distance that a square may get. Without a limit it is `u64::MAX`, and a
    /// distance that is too great to count becomes [`SATURATED`].
    limit: u64,
}

impl Relaxer<'_> {
    /// The place of a square of the board, if it lies in the window.
    #[inline(always)]
    fn locate<C>(&self, table: &Table<C>, on_board: Square) -> Option<Location> {
        let in_window = self.window.inner(on_board)?;
        Some(Location {
            on_board,
            in_window,
            index: table.layout.index(in_window),
        })
    }

    /// Gives `to` the score `before` plus `more` steps, if that is better and within the limit.
    #[inline(always)]
    fn relax<C: Cell>(
        &self,
        table: &mut Table<C>,
        to: Location,
        before: Score,
        more: u32,
        improved: &mut (impl Improved + ?Sized),
    ) -> Result<()> {
        let steps = u64::from(before.steps()) + u64::from(more);
        let score = Score::new(steps.min(SATURATED.into()) as u32, before.owner());
        if score < table.get(to.index) && steps <= self.limit {
            table.set(to.index, score);
            (*improved)(to.in_window, score)?;
        }
        Ok(())
    }
}

/// The job's moves, ready for a table.
pub(super) struct Expander<'a> {
    relaxer: Relaxer<'a>,
    /// At most 64, so that a `u64` has a bit for each.
    leaps: SmallVec<[Leap<'a>; 8]>,
    /// The other moves. Any further leaps count as rides of one hop.
    rides: Vec<Ride<'a>>,
    /// The greatest `|dx|` and the greatest `|dy|` of a leap.
    reach: (u32, u32),
    /// Bounds the neighbour checks of rides that cannot share their work: see
    /// [`Rules::covers_relays`].
    budget: Allowance,
}

impl<'a> Expander<'a> {
    pub(super) fn new<C>(job: &Job<'a>, table: &Table<C>) -> Expander<'a> {
        let rules = job.rules;
        let mut leaps = SmallVec::new();
        let mut rides = Vec::new();
        for mv in job.moves.iter().filter(|mv| job.fits(mv)) {
            if mv.kind != MoveKind::Leap || leaps.len() == u64::BITS as usize {
                let ridden = Ridden::new(job, mv, table.cells.len());
                rides.push(Ride { mv, ridden });
                continue;
            }
            let offset = rules.direction.offset(mv);
            let least_steps = u32::from(mv.cost) * u32::from(rules.board.least_cost());
            leaps.push(Leap {
                offset,
                index_offset: table.layout.index_offset(offset),
                least_steps: least_steps.min(1 << 30),
                mv,
                is_plain: Hop::new(rules, mv).is_free() && !job.has(EXTRAS),
            });
        }
        let has_limit = job.has_limit();
        Expander {
            relaxer: Relaxer {
                rules,
                window: job.window,
                limit: if has_limit {
                    job.limit.into()
                } else {
                    u64::MAX
                },
            },
            leaps,
            rides,
            reach: job.facts().reach,
            budget: limits::BOARD_WORK.whole_allowance(),
        }
    }

    /// All the moves, if they are leaps that only a wall or the window's side can stop, and every
    /// square is expanded.
    pub(super) fn plain_leaps(&self) -> Option<&[Leap<'a>]> {
        let Relaxer { rules, window, .. } = &self.relaxer;
        let is_plain = self.rides.is_empty()
            && self.leaps.iter().all(|leap| leap.is_plain)
            && !rules.has_dead_ends()
            && !window.wraps();
        is_plain.then_some(&self.leaps)
    }

    /// Relaxes every move and link from a square of the window that has a score and is no dead end.
    #[inline(always)]
    pub(super) fn expand<C: Cell>(
        &mut self,
        table: &mut Table<C>,
        in_window: Square,
        mut improved: impl Improved,
    ) -> Result<()> {
        let rules = self.relaxer.rules;
        let from = Location {
            on_board: self.relaxer.window.outer(in_window),
            in_window,
            index: table.layout.index(in_window),
        };
        let score = table.get(from.index);
        let leaps = &self.leaps[..];
        for leap in ones(self.promising_leaps(table, from, score)).map(|bit| &leaps[bit]) {
            let Some(to) = self.landing(table, from, leap) else {
                continue;
            };
            if table.must_check_walls && !rules.reaches(to.on_board) {
                continue;
            }
            let extra = if leap.is_plain {
                Some(0)
            } else {
                rules.extra_steps(leap.mv, from.on_board, to.on_board)
            };
            if let Some(extra) = extra {
                let more = rules.steps(leap.mv, from.on_board, to.on_board, extra);
                self.relaxer.relax(table, to, score, more, &mut improved)?;
            }
        }
        if !self.rides.is_empty() || rules.features.has_any(LINKS) {
            self.follow_links_and_rides(table, from, &mut improved)?;
        }
        Ok(())
    }

    /// A bit for each leap whose landing might improve. That is hard to predict, so it is worked
    /// out without branches.
    #[inline(always)]
    fn promising_leaps<C: Cell>(&self, table: &Table<C>, from: Location, score: Score) -> u64 {
        // A leap over a side reads the cell of some other square. That does no harm unless the leap
        // wraps.
        if self.may_wrap(from.in_window) {
            let unused = u64::BITS - self.leaps.len() as u32;
            return u64::MAX.checked_shr(unused).unwrap_or(0);
        }
        // The cap keeps the sums below from overflowing.
        let floor = score.min(Score::new(1 << 31, 0));
        self.leaps.iter().rfold(0, |bits, leap| {
            let landing = table.get(from.index.wrapping_add_signed(leap.index_offset));
            2 * bits + u64::from(landing > floor.plus(leap.least_steps))
        })
    }

    /// Whether a leap from a square of the window may cross a seam.
    #[inline(always)]
    fn may_wrap(&self, from: Square) -> bool {
        let window = &self.relaxer.window;
        let is_near_side = |at: i32, reach: u32, len: i32| (at.min(len - 1 - at) as u32) < reach;
        window.wraps()
            && (is_near_side(from.x, self.reach.0, window.x.len)
                | is_near_side(from.y, self.reach.1, window.y.len))
    }

    /// Where a leap lands, if that is in the window.
    #[inline(always)]
    fn landing<C>(&self, table: &Table<C>, from: Location, leap: &Leap<'_>) -> Option<Location> {
        let Relaxer { rules, window, .. } = &self.relaxer;
        let x = from.in_window.x + leap.offset.0;
        let y = from.in_window.y + leap.offset.1;
        if (x as u32) < window.x.len as u32 && (y as u32) < window.y.len as u32 {
            let in_window = Square::new(x, y);
            return Some(Location {
                on_board: window.outer(in_window),
                in_window,
                index: from.index.wrapping_add_signed(leap.index_offset),
            });
        }
        let on_board = shift(rules.board, from.on_board, leap.offset)?;
        self.relaxer.locate(table, on_board)
    }

    #[inline(never)]
    fn follow_links_and_rides<C: Cell>(
        &mut self,
        table: &mut Table<C>,
        from: Location,
        improved: &mut dyn Improved,
    ) -> Result<()> {
        let relaxer = self.relaxer;
        let score = table.get(from.index);
        for link in relaxer.rules.links(from.on_board) {
            if relaxer.rules.reaches(link.there)
                && let Some(to) = relaxer.locate(table, link.there)
            {
                relaxer.relax(table, to, score, link.steps.into(), improved)?;
            }
        }
        for ride in &mut self.rides {
            if u64::from(score.steps()) + u64::from(ride.mv.cost) <= relaxer.limit {
                let mv = ride.mv;
                let mut rider = DenseRider {
                    relaxer,
                    table,
                    ride,
                    from: from.on_board,
                    score,
                    improved,
                    hops: 0,
                };
                follow(relaxer.rules, mv, from.on_board, &mut rider)?;
                self.budget.spend((rider.hops * mv.checks()).max(1))?;
            }
        }
        Ok(())
    }
}

/// One ride from a square of the board that has this score.
struct DenseRider<'a, 'b, C> {
    relaxer: Relaxer<'a>,
    table: &'b mut Table<C>,
    ride: &'b mut Ride<'a>,
    from: Square,
    score: Score,
    improved: &'b mut dyn Improved,
    /// The squares that it has come to.
    hops: u64,
}

impl<C: Cell> Rider for DenseRider<'_, '_, C> {
    type Place = Location;

    #[inline(always)]
    fn locate(&mut self, at: Square) -> Result<Option<Location>> {
        self.hops += 1;
        Ok(self.relaxer.locate(self.table, at))
    }

    #[inline(always)]
    fn rides_past(&mut self, at: Square, place: Location, extra: u32) -> bool {
        let (rules, mv) = (self.relaxer.rules, self.ride.mv);
        let there = self.table.get(place.index);
        let steps = self.score.steps().saturating_add(extra);
        // Stopping here must not leave the squares beyond to a later owner.
        let keeps_owner = there.owner() <= self.score.owner() || there < self.score;
        let is_covered = keeps_owner && rules.may_stop(mv, (self.from, steps), (at, there.steps()));
        !is_covered && self.ride.ridden.pass(rules, mv, self.from, at, place.index)
    }

    #[inline(always)]
    fn offer(&mut self, _: Square, place: Location, steps: u32) -> Result<()> {
        self.relaxer
            .relax(self.table, place, self.score, steps, self.improved)
    }
}
