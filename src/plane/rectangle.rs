//! Any leaper on an open rectangle of any size.
//!
//! The endless board gives a lower bound, and a route that meets it. If that route's moves can be ordered to stay on
//! the board, the bound is the answer. If not, a best-first search takes real moves off both ends until they can.

use alloc::collections::{BTreeSet, BinaryHeap};
use core::cmp::Reverse;

use super::{Extent, Plane};
use crate::limits::Budget;
use crate::{Board, Result, Square, rules};

/// What is left of a route after some real moves at each end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Remainder {
    /// The moves taken, and the endless board's for the rest.
    bound: u64,
    /// Among equal bounds, those that look nearest to fitting go first. Depth counts against a gap, so none is starved.
    promise: u64,
    ends: [Square; 2],
    taken: [u64; 2],
    /// How far each end is from having room for the rest.
    lacks: [u64; 2],
}

impl Plane {
    /// The least moves between two squares of an open, flat board, unless that is more than `most`.
    ///
    /// Each probe of the endless board is paid from the budget.
    pub(crate) fn on_rectangle(
        &self,
        board: &Board,
        ends: [Square; 2],
        most: u64,
        budget: &mut Budget,
    ) -> Result<Option<u64>> {
        let sides = [board.width(), board.height()];
        let measure = |ends: [Square; 2], taken: [u64; 2]| {
            let route = self.route(ends[0], ends[1])?;
            let (lacks, depth) = (
                ends.map(|end| route.extent.lack(sides, end)),
                taken[0] + taken[1],
            );
            let promise = if lacks == [0, 0] {
                0
            } else {
                lacks[0] + lacks[1] + depth
            };
            Some(Remainder {
                bound: depth + route.steps,
                promise,
                ends,
                taken,
                lacks,
            })
            .filter(|gap| gap.bound <= most)
        };

        budget.spend(1)?;
        let (mut waiting, mut seen) = (BinaryHeap::new(), BTreeSet::new());
        let mut best = measure(ends, [0, 0]);
        while let Some(gap) = best {
            let end = match gap.lacks {
                [0, 0] => return Ok(Some(gap.bound)),
                [_, 0] => 0,
                [0, _] => 1,
                _ => usize::from(gap.taken[1] < gap.taken[0]),
            };
            if seen.insert(gap.ends) {
                // A step of the search costs several probes' time in bookkeeping.
                budget.spend(4 * self.leaps.facts().checks)?;
                for (dx, dy) in self.leaps.offsets() {
                    let (mut ends, mut taken) = (gap.ends, gap.taken);
                    let Some(moved) = rules::shift(
                        board,
                        ends[end],
                        if end == 0 { (dx, dy) } else { (-dx, -dy) },
                    ) else {
                        continue;
                    };
                    (ends[end], taken[end]) = (moved, taken[end] + 1);
                    waiting.extend(measure(ends, taken).map(Reverse));
                }
            }
            best = waiting.pop().map(|Reverse(gap)| gap);
        }
        Ok(None)
    }
}

impl Extent {
    /// How many squares `end` is too near the edges. If it is 0 for both ends of a route, the route fits the board.
    fn lack(&self, sides: [i32; 2], end: Square) -> u64 {
        // Along an axis on which no move turns back, every order stays between the ends.
        let steady = |axis: usize| self.least[axis] == 0 || self.most[axis] == 0;
        // On the other axis, one of a move each way always has room, if the side is as long as both together.
        let zigzags =
            |axis: usize| steady(1 - axis) && self.most[axis] - self.least[axis] <= sides[axis];
        // Otherwise some order stays within two moves of the straight line between the ends.
        let lack = |axis: usize| {
            let at = i64::from(<[i32; 2]>::from(end)[axis]);
            let (low, high) = (
                at + 2 * i64::from(self.least[axis]),
                at + 2 * i64::from(self.most[axis]),
            );
            ((-low).max(0) + (high + 1 - i64::from(sides[axis])).max(0)) as u64
        };
        (0..2)
            .filter(|&axis| !steady(axis) && !zigzags(axis))
            .map(lack)
            .sum()
    }
}
