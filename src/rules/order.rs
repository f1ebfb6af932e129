//! Breaks ties between shortest paths, one move at a time.

use super::{length, offset_between};
use crate::sort::sort_by;
use crate::{Board, Square};

/// Which of several shortest paths is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The first in lexicographic row-major order.
    RowMajor,
    /// Each move goes to the square with the shortest offset. Ties go to the shortest offset to the
    /// goal, and then to row-major order.
    Natural,
}

impl Order {
    /// Of the squares that are next from `at` on a shortest path to `goal`, the path takes the one
    /// with the least key.
    pub(crate) fn key(
        self,
        board: &Board,
        at: Square,
        next: Square,
        goal: Square,
    ) -> (u64, u64, Square) {
        match self {
            Order::RowMajor => (0, 0, next),
            Order::Natural => (
                length(offset_between(board, at, next)),
                length(offset_between(board, next, goal)),
                next,
            ),
        }
    }

    /// Sorts the options for the move from `at` by their [key](Order::key), so that the path takes
    /// the first. `square` gives the square that an option leads to.
    pub(crate) fn sort<T>(
        self,
        board: &Board,
        at: Square,
        goal: Square,
        options: &mut [T],
        square: impl Fn(&T) -> Square,
    ) {
        let key = |option: &T| self.key(board, at, square(option), goal);
        // Out of line, the comparison is compiled once.
        sort_by(
            options,
            #[inline(never)]
            |a, b| key(a) < key(b),
        );
    }
}
