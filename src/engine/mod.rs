//! The searches, by kind. Each says which [`Job`]s it can do. `strategy` decides which to try, and
//! with what budget.
//!
//! | folder | searches |
//! | --- | --- |
//! | `scalar/` | BFS and A* over the nodes that they reach, one at a time, with jump point search |
//! | `sweep/` | A* to one goal on lines of bits, where every move is one step |
//! | `bitboard/` | BFS on 16 × 16 squares at a time, where every move is one step |
//! | `weighted/` | distances with costs, relaxed a tile at a time |
//! | `empty/` | closed forms and raster scans, for boards without obstacles |
//! | `dense/` | BFS and Dijkstra's algorithm over a whole window, one square at a time |
//! | `regions/` | connected components |
//!
//! The *vector engines* are those of `bitboard/`, `weighted/` and `empty/`. They and the dense
//! search fill a *window*, a rectangle of the board, with a *cell* for each square that holds its
//! distance.
//!
//! The engines share `job/`, the priority queue of `queue.rs`, the row layout of `padded.rs` and
//! the helpers of `simd.rs`. docs/laws.md defines the words for moves, such as leap, ride, hop and
//! leg, and docs/architecture.md those for searches.

pub(crate) mod bitboard;
pub(crate) mod dense;
pub(crate) mod empty;
mod job;
mod padded;
mod queue;
pub(crate) mod regions;
pub(crate) mod scalar;
mod simd;
pub(crate) mod sweep;
pub(crate) mod weighted;

pub(crate) use job::Job;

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

/// When a vector engine gives up on a thin frontier, and leaves the rest to the dense search.
///
/// It keeps a *deficit*, which grows with each visit to a tile and shrinks, though not below 0,
/// with each square reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// It gives up once its deficit is greater than this.
    pub(crate) deficit: u64,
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
