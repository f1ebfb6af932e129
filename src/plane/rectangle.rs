//! Any leaper on an empty rectangle of any size.
//!
//! This is A* with the endless board's distance as its heuristic. Each entry of its queue is a
//! [`Remainder`]: a pair of squares that are still to be joined. A successor moves one of the two
//! by a leap that stays on the board.
//!
//! 1. The search stops as soon as the endless board's route between the pair can be ordered to stay
//!    on the board, which [`Extent::shortfall`] tests. Often the first pair passes.
//! 2. Only an end that is too near the boundary is moved, so the search stays near the two ends
//!    however far apart they are.
//!
//! docs/proofs.md has the proof.

use alloc::collections::{BTreeSet, BinaryHeap};
use core::cmp::Reverse;

use super::{Extent, Plane};
use crate::limits::Allowance;
use crate::{Board, Result, Square, rules};

/// What is left of a route after some moves at each end.
///
/// The order of the fields is the order of the queue. Each array is `[start, goal]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Remainder {
    /// The moves taken, plus the endless board's distance between `ends`.
    f_score: u64,
    /// 0 if the rest of the route fits, and otherwise the shortfalls plus the moves taken. Counting
    /// the moves keeps one deep branch from starving the others.
    tie_break: u64,
    ends: [Square; 2],
    /// The moves taken at each end.
    taken: [u64; 2],
    /// The [`Extent::shortfall`] of each end.
    shortfalls: [u64; 2],
}

impl Plane {
    /// The least moves between two squares of an empty, non-wrapping board, or `None` if there is
    /// no route of at most `most` moves.
    ///
    /// One unit of `budget` is the time of one lookup in the endless board's tables.
    pub(crate) fn on_rectangle(
        &self,
        board: &Board,
        ends: [Square; 2],
        most: u64,
        budget: &mut Allowance,
    ) -> Result<Option<u64>> {
        let sides = [board.width(), board.height()];
        let measure = |ends, taken| {
            self.remainder(sides, ends, taken)
                .filter(|remainder| remainder.f_score <= most)
        };

        budget.spend(1)?;
        let mut queue = BinaryHeap::new();
        let mut expanded = BTreeSet::new();
        // The first remainder bypasses the queue, so that nothing is allocated if it fits.
        let mut best = measure(ends, [0, 0]);
        while let Some(current) = best {
            let end = match current.shortfalls {
                [0, 0] => return Ok(Some(current.f_score)),
                [_, 0] => 0,
                [0, _] => 1,
                _ => usize::from(current.taken[1] < current.taken[0]),
            };
            if expanded.insert(current.ends) {
                // With the queue and the set, a successor counts as 4 lookups.
                budget.spend(4 * self.leaps.facts().checks)?;
                for (dx, dy) in self.leaps.offsets() {
                    // At the goal's end, moves are made backwards.
                    let leap = if end == 0 { (dx, dy) } else { (-dx, -dy) };
                    let Some(moved) = rules::shift(board, current.ends[end], leap) else {
                        continue;
                    };
                    let mut ends = current.ends;
                    ends[end] = moved;
                    let mut taken = current.taken;
                    taken[end] += 1;
                    queue.extend(measure(ends, taken).map(Reverse));
                }
            }
            best = queue.pop().map(|Reverse(next)| next);
        }
        Ok(None)
    }

    /// The remainder for `ends`, or `None` if even the endless board has no route between them.
    #[inline]
    fn remainder(&self, sides: [i32; 2], ends: [Square; 2], taken: [u64; 2]) -> Option<Remainder> {
        let route = self.route(ends[0], ends[1])?;
        let shortfalls = ends.map(|end| route.extent.shortfall(sides, end));
        let g_score = taken[0] + taken[1];
        let tie_break = if shortfalls == [0, 0] {
            0
        } else {
            shortfalls[0] + shortfalls[1] + g_score
        };
        Some(Remainder {
            f_score: g_score + route.steps,
            tie_break,
            ends,
            taken,
            shortfalls,
        })
    }
}

impl Extent {
    /// By how many squares `end` is too near the boundary of a board of `[width, height]`. If this
    /// is 0 for both ends of a route, some order of the route's moves stays on the board.
    fn shortfall(&self, sides: [i32; 2], end: Square) -> u64 {
        // Along an axis on which no move turns back, every order stays between the ends.
        let is_monotone = |axis: usize| self.least[axis] == 0 || self.most[axis] == 0;
        // If the other axis is monotone, the order is free to zigzag along this one. One of the two
        // directions always fits, if the side is as long as the longest moves each way together.
        let can_zigzag = |axis: usize| {
            is_monotone(1 - axis) && self.most[axis] - self.least[axis] <= sides[axis]
        };
        // Otherwise some order stays within two moves of the straight line between the ends.
        let overhang = |axis: usize| {
            let at = i64::from(<[i32; 2]>::from(end)[axis]);
            let low = at + 2 * i64::from(self.least[axis]);
            let high = at + 2 * i64::from(self.most[axis]);
            ((-low).max(0) + (high + 1 - i64::from(sides[axis])).max(0)) as u64
        };
        (0..2)
            .filter(|&axis| !is_monotone(axis) && !can_zigzag(axis))
            .map(overhang)
            .sum()
    }
}
