//! The one reader of next steps: which squares a search could have come to a square from.

use alloc::vec::Vec;

use super::Route;
use super::compass::{Compass, POINTS, move_of};
use super::runs::Run;

use crate::features::LINKS;
use crate::moves::Offset;
use crate::rules::{Direction, Order, Rules, Visit, length, offset_between, shift};
use crate::{MoveKind, Moves, Result, Square, limits};

/// The labels of a search, whatever holds them. Each must be the steps of a real route.
pub(crate) trait Labels {
    fn get(&self, at: Square) -> Option<u32>;

    /// How far apart the rows of a neighbourhood lie.
    fn stride(&self) -> usize;

    /// The [neighbourhood](Compass) of a square, if all within `reach` of it lies in rows and on one side of any seam.
    fn around(&self, at: Square, reach: (u32, u32)) -> Option<Run<'_>>;
}

/// Adds a square to a list, and says whether that may fail.
pub(crate) type Push = fn(&mut Vec<Square>, Square) -> Result<()>;

pub(crate) struct Trail<'a> {
    /// Those that the search went by.
    rules: Rules<'a>,
    moves: &'a Moves,
    labels: &'a dyn Labels,
    compass: &'a Compass,
    /// No move that the search made took more visits to follow, so a longer one leads to no labelled square.
    pub(super) most_visits: u64,
}

impl<'a> Trail<'a> {
    #[inline]
    pub(crate) fn new(rules: Rules<'a>, moves: &'a Moves, labels: &'a dyn Labels, compass: &'a Compass) -> Trail<'a> {
        let most_visits = if rules.board.is_huge() { 2 * limits::SPARSE_WORK.most } else { u64::MAX };
        Trail { rules, moves, labels, compass, most_visits }
    }

    /// The neighbourhood of a square and its steps, if the compass serves it. The labels are the trail's own.
    #[inline(always)]
    pub(super) fn near(&self, labels: &'a (impl Labels + ?Sized), at: Square) -> Option<(Run<'a>, u32)> {
        let near = labels.around(at, self.compass.reach?)?;
        let has_links = self.rules.features.has_any(LINKS) && !self.rules.reversed().links(at).is_empty();
        (!has_links).then(|| (near, self.compass.steps(near)))
    }

    /// The square at a point of the compass, if it is next from `at`.
    #[inline(always)]
    fn toward(&self, at: Square, (near, steps): (Run<'_>, u32), point: usize) -> Option<Square> {
        let (before, (dx, dy)) = (self.compass.before(near, point, steps)?, self.compass.offset(point));
        let next = Square::new(at.x + dx, at.y + dy);
        let is_next = match self.compass.doubtful >> point & 1 {
            0 => self.rules.expands(next),
            _ => self.has_leap(point, (next, before), (at, steps)),
        };
        is_next.then_some(next)
    }

    #[inline(never)]
    fn has_leap(&self, point: usize, next: (Square, u32), at: (Square, u32)) -> bool {
        self.rules.leaps_to(move_of(self.moves, self.rules.direction, point), next, at) && self.rules.labels(at.0)
    }

    /// The first next square in row-major order.
    #[inline(always)]
    pub(super) fn first(&self, at: Square, near: Option<(Run<'_>, u32)>) -> Option<Square> {
        let Some(near) = near else { return self.least(at, &|_| ()) };
        (0..POINTS).find_map(
            #[inline(always)]
            |point| self.toward(at, near, point),
        )
    }

    /// The first of the next squares with the least key.
    #[inline(never)]
    pub(super) fn least<K: Ord + Copy>(&self, at: Square, key: &impl Fn(Square) -> K) -> Option<Square> {
        let mut best = None;
        self.each_next(at, &mut |next| {
            let own = (key(next), next);
            best = Some(best.map_or(own, |best| own.min(best)));
        });
        best.map(|(_, next)| next)
    }

    /// Shows `visit` every square that is next from `at`, some perhaps twice. Returns how many squares it probed.
    pub(super) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        let (search, mut probes) = (self.rules, 0);
        if let Some(near) = self.near(self.labels, at) {
            (0..POINTS)
                .filter_map(
                    #[inline(always)]
                    |point| self.toward(at, near, point),
                )
                .for_each(visit);
            return self.moves.facts().probes;
        }
        let Some(steps @ 1..) = self.labels.get(at).filter(|_| search.labels(at)) else { return 0 };
        let before = |next: Square| Some((next, self.labels.get(next).filter(|&found| found < steps)?));
        for link in search.reversed().links(at) {
            if before(link.there).is_some_and(|next| search.leads_to(next, link.steps.into(), steps)) {
                visit(link.there);
            }
            probes += 1;
        }
        for mv in self.moves {
            if mv.kind == MoveKind::Leap {
                let next = shift(search.board, at, search.direction.opposite().offset(mv)).and_then(before);
                next.filter(|&next| search.leaps_to(mv, next, (at, steps))).inspect(|next| visit(next.0));
                probes += mv.probes();
                continue;
            }
            let mut visits = 0;
            search.reversed().follow(mv, at, |other, role, extra| {
                visits += 1;
                let found = self.labels.get(other);
                match role {
                    Visit::End => {
                        if found.is_some_and(|found| {
                            search.leads_to((other, found), search.steps(mv, other, at, extra), steps)
                        }) {
                            visit(other);
                        }
                        probes += mv.probes();
                        visits < self.most_visits
                    }
                    // A move from a next square beyond the relay can end on the relay too, which bounds its steps.
                    Visit::Relay => {
                        let dearer = i64::from(search.steps(mv, at, other, 0)) - i64::from(search.steps(mv, at, at, 0));
                        let at_least = found.map_or(i64::from(steps) + 1, i64::from);
                        (at_least <= i64::from(steps) + dearer || !search.board.is_landable(other))
                            && visits < self.most_visits
                    }
                }
            });
        }
        probes
    }

    /// The first shortest path in an order, from a labelled square to the one seed of a backward search.
    pub(crate) fn path(&self, from: Square, goal: Square, order: Order) -> Result<Vec<Square>> {
        let (mut path, mut next) = (self.room(from), Some(from));
        while let Some(at) = next {
            limits::push(&mut path, at)?;
            next = match order {
                Order::RowMajor => self.first(at, self.near(self.labels, at)),
                Order::Natural => self.least(at, &|next| order.key(self.rules.board, at, next, goal)),
            };
        }
        Ok(path)
    }

    /// Room for a path from a square. With costs or head starts its steps say little of the length, so it is modest.
    pub(super) fn room(&self, from: Square) -> Vec<Square> {
        Vec::with_capacity(self.labels.get(from).unwrap_or(0).min(120) as usize + 1)
    }

    /// The route between a labelled square and a seed, which keeps its offset where it can and otherwise takes the
    /// shortest.
    pub(crate) fn route(&self, end: Square, push: Push) -> Result<Route> {
        let (board, mut squares, mut at, mut last) = (self.rules.board, self.room(end), end, (0, 0));
        // The point of the compass that keeps the offset.
        let mut straight = None;
        loop {
            push(&mut squares, at)?;
            if let Some(next) = straight.and_then(|point| self.toward(at, self.near(self.labels, at)?, point)) {
                at = next;
                continue;
            }
            let key = |offset: Offset| if offset == last { 0 } else { length(offset) };
            let Some(next) = self.least(at, &|next| key(offset_between(board, at, next))) else { break };
            (last, at) = (offset_between(board, at, next), next);
            straight = (0..POINTS).find(|&point| self.compass.offset(point) == last);
        }
        if self.rules.direction == Direction::Forward {
            squares.reverse();
        }
        let [most, least] = [end, at].map(|at| self.labels.get(at).unwrap_or(0));
        Ok(Route::new(board, most - least, squares))
    }
}
