//! The searches, one file or folder each. None knows when it is the best: `strategy` decides that.

pub(crate) mod bitboard;
mod cells;
pub(crate) mod deepening;
pub(crate) mod dijkstra;
mod job;
pub(crate) mod open;
pub(crate) mod queue;
pub(crate) mod regions;
mod ridden;
mod simd;
pub(crate) mod weighted;

pub(crate) use job::Job;

/// The outcome of an engine that may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt<T> {
    Done(T),
    /// It cannot tell, which says nothing about the answer.
    Declined,
}
