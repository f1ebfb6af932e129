//! The one reader of next steps: which squares a search could have come to a square from.

use alloc::vec::Vec;

use super::Route;
use crate::rules::{Direction, Order, Rules, Visit, length, offset_between, shift};
use crate::{Move, MoveKind, Moves, Result, Square, limits};

/// The labels of a search, whatever holds them. Each must be the steps of a real route.
pub(crate) trait Labels {
    fn get(&self, at: Square) -> Option<u32>;
}

pub(crate) struct Trail<'a> {
    /// Those that the search went by.
    rules: Rules<'a>,
    moves: &'a Moves,
    labels: &'a dyn Labels,
    /// No move that the search made took more visits to follow, so a longer one leads to no labelled square.
    pub(super) most_visits: u64,
}

impl<'a> Trail<'a> {
    #[inline]
    pub(crate) fn new(rules: Rules<'a>, moves: &'a Moves, labels: &'a dyn Labels) -> Trail<'a> {
        let most_visits = if rules.board.is_huge() { 2 * limits::SPARSE_WORK.most } else { u64::MAX };
        Trail { rules, moves, labels, most_visits }
    }

    /// The square that is next by a leap from one that has so many steps, if there is one.
    #[inline(always)]
    fn by_leap(&self, mv: &Move, at: (Square, u32)) -> Option<Square> {
        let next = shift(self.rules.board, at.0, self.rules.direction.opposite().offset(mv))?;
        self.rules.leaps_to(mv, (next, self.labels.get(next).filter(|&found| found < at.1)?), at).then_some(next)
    }

    /// Shows `visit` every square that is next from `at`, some perhaps twice, and the move if that is a leap. Returns how
    /// many squares it probed.
    #[inline(never)]
    pub(crate) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square, Option<&'a Move>)) -> u64 {
        let (search, mut probes) = (self.rules, 0);
        let Some(steps @ 1..) = self.labels.get(at).filter(|_| search.labels(at)) else { return 0 };
        for link in search.reversed().links(at) {
            if self
                .labels
                .get(link.there)
                .is_some_and(|found| search.leads_to((link.there, found), link.steps.into(), steps))
            {
                visit(link.there, None);
            }
            probes += 1;
        }
        for mv in self.moves {
            if mv.kind == MoveKind::Leap {
                self.by_leap(mv, (at, steps)).inspect(|&next| visit(next, Some(mv)));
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
                            visit(other, None);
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
        let (mut path, mut next) =
            (Vec::with_capacity(self.labels.get(from).unwrap_or(0).min(100) as usize + 1), Some(from));
        while let Some(at) = next {
            limits::push(&mut path, at)?;
            let mut best = None;
            self.each_next(at, &mut |next, _| {
                let key = order.key(self.rules.board, at, next, goal);
                best = Some(best.map_or(key, |best| key.min(best)));
            });
            next = best.map(|(_, _, next)| next);
        }
        Ok(path)
    }

    /// The route between a labelled square and a seed, which keeps its offset where it can and otherwise takes the
    /// shortest. `push` adds a square to a list, and says whether that may fail.
    pub(crate) fn route(&self, end: Square, push: fn(&mut Vec<Square>, Square) -> Result<()>) -> Result<Route> {
        let (board, most) = (self.rules.board, self.labels.get(end).unwrap_or(0));
        let mut squares: Vec<Square> = Vec::with_capacity(most.min(100) as usize + 1);
        let (mut at, mut steps, mut last, mut leap) = (end, most, (0, 0), None);
        loop {
            push(&mut squares, at)?;
            let mut best = leap
                .filter(|_| self.rules.labels(at))
                .and_then(|mv| self.by_leap(mv, (at, steps)))
                .map(|next| ((false, 0, next), leap));
            if best.is_none() {
                self.each_next(at, &mut |next, mv| {
                    let offset = offset_between(board, at, next);
                    let key = (offset != last, length(offset), next);
                    best = best.filter(|best| best.0 <= key).or(Some((key, mv)));
                });
            }
            let Some(((.., next), mv)) = best else { break };
            (last, leap, at, steps) = (offset_between(board, at, next), mv, next, self.labels.get(next).unwrap_or(0));
        }
        if self.rules.direction == Direction::Forward {
            squares.reverse();
        }
        Ok(Route::new(board, most - steps, squares))
    }
}
