//! The searches, by kind. Each says which [`Job`]s it can do. `strategy` decides which to try, and
//! with what budget.
//!
//! | folder | searches |
//! | --- | --- |
//! | `scalar/` | BFS and A* over the nodes that they reach, one at a time, with jump point search |
//! | `sweep/` | A* to one goal on lines of bits, where every move is one step |
//! | `bitboard/` | BFS on 16 × 16 squares at a time, where every move is one step |
//! | `blocks/` | A* and maps with costs, also with state, relaxed 8 × 8 squares at a time |
//! | `empty/` | closed forms and raster scans, for boards without obstacles |
//! | `dense/` | BFS and Dijkstra's algorithm over a whole window, one square at a time |
//! | `regions/` | connected components |
//!
//! The *vector engines* are those of `bitboard/`, `blocks/` and `empty/`. They and the dense
//! search fill a *window*, a rectangle of the board, with a *cell* for each square that holds its
//! distance.
//!
//! The engines share `job/`, the priority queue of `queue.rs`, the rides of `ride.rs`, the row
//! layout of `padded.rs` and the helpers of `simd.rs`. docs/laws.md defines the words for moves,
//! such as leap, ride, hop and leg, and docs/architecture.md those for searches.

pub(crate) mod bitboard;
pub(crate) mod blocks;
pub(crate) mod dense;
pub(crate) mod empty;
mod job;
mod padded;
mod queue;
pub(crate) mod regions;
mod ride;
pub(crate) mod scalar;
mod simd;
pub(crate) mod sweep;

pub(crate) use job::Job;

use crate::Square;
use crate::board::ones;
use crate::map::Grid;

/// The outcome of an engine that may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt<T> {
    Done(T),
    /// The engine gave no answer. That does not mean that there is no route.
    Declined,
}

impl<T> Attempt<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Attempt<U> {
        match self {
            Attempt::Done(answer) => Attempt::Done(change(answer)),
            Attempt::Declined => Attempt::Declined,
        }
    }
}

/// How a search for goals has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The steps to the nearest goal.
    Found(u32),
    /// It has reached all that lies within its limit, and no goal is among that.
    Exhausted,
    OverBudget,
}

/// A caller's function that says which squares are goals.
pub(crate) trait GoalTest {
    fn passes(&mut self, at: Square) -> bool;

    /// Those of some squares that pass, for one dynamic call. Bit `8y + x` of either mask stands
    /// for the square `first + (x, y)`.
    fn passing(&mut self, first: Square, squares: u64) -> u64 {
        let at = |bit: usize| Square::new(first.x + bit as i32 % 8, first.y + bit as i32 / 8);
        ones(squares).fold(0, |goals, bit| {
            goals | u64::from(self.passes(at(bit))) << bit
        })
    }
}

impl<F: FnMut(Square) -> bool> GoalTest for F {
    #[inline]
    fn passes(&mut self, at: Square) -> bool {
        self(at)
    }
}

/// When the flood gives up on a thin frontier, and leaves the rest to the dense search.
///
/// It counts its *waste*, which grows with each visit to a tile and shrinks, though not below 0,
/// with each square reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloodBudget {
    /// It gives up once its waste is greater than this.
    pub(crate) waste: u64,
    /// The flood gives up after this many steps at the latest.
    pub(crate) steps: u32,
}

/// How far a vector engine got.
pub(crate) struct Filled {
    pub(crate) grid: Grid,
    /// `None` if the grid is finished. Otherwise each distance in the grid is that of a real route,
    /// and every square with a distance below this value has been expanded.
    pub(crate) gave_up_at: Option<u32>,
}
