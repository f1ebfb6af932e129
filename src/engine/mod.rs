//! The searches, one file or folder each. None knows when it is the best: `strategy` decides that.

mod cells;
pub(crate) mod closed_form;
mod counter;
pub(crate) mod deepening;
pub(crate) mod dijkstra;
pub(crate) mod flood;
pub(crate) mod formula;
mod frame;
mod job;
pub(crate) mod queue;
pub(crate) mod regions;
pub(crate) mod relax;
mod ridden;
mod shift;
mod simd;
pub(crate) mod sweep;
pub(crate) mod word;

pub(crate) use job::Job;

/// The outcome of an engine that may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt<T> {
    Done(T),
    /// It cannot tell, which says nothing about the answer.
    Declined,
}
