//! The searches, by kind. None knows when it is the best: `strategy` decides that.

pub(crate) mod bitboard;
pub(crate) mod dense;
mod job;
pub(crate) mod jump;
pub(crate) mod open;
pub(crate) mod regions;
pub(crate) mod scalar;
mod simd;
pub(crate) mod weighted;

pub(crate) use job::Job;

use crate::map::{Grid, Route};
use crate::{Result, Square};

/// The outcome of an engine that may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt<T> {
    Done(T),
    /// It cannot tell, which says nothing about the answer.
    Declined,
}

/// When a vector engine gives up. Work is counted in rough cycles, which are the same on every machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// Once a scalar search would have saved this much since the engine was last ahead.
    pub(crate) loss: u64,
    /// Once it has spent this much.
    pub(crate) cycles: u64,
    /// For the flood, after this many steps at the latest.
    pub(crate) steps: u32,
}

/// How far a vector engine got.
pub(crate) struct Filled {
    pub(crate) grid: Grid,
    /// If it gave up: the grid holds the steps of real routes, and those below this have been gone on from.
    pub(crate) unsettled: Option<u32>,
}

/// A search that costs only what it reaches, and can be paused.
pub(crate) trait Scout {
    /// Goes on until it has spent so many cycles in all, and returns whether it has finished instead.
    fn run(&mut self, cycles: u64) -> Result<bool>;

    fn spent(&self) -> u64;

    /// It cannot get to a goal in fewer cycles more.
    fn still_needed(&self) -> u64;

    /// Once it has finished: the steps of the nearest goal, and that goal.
    fn arrival(&self) -> Option<(u32, Square)>;

    /// The route to that goal.
    fn route(&mut self, end: Square) -> Result<Route>;
}

/// The best goal that a best-first search has labelled so far.
struct Arrival {
    best: Option<(u32, Square)>,
    wants_ties: bool,
}

impl Arrival {
    fn new(job: &Job<'_>) -> Arrival {
        Arrival {
            best: None,
            wants_ties: job.wants_ties,
        }
    }

    fn note(&mut self, steps: u32, at: Square) {
        self.best = Some(self.best.map_or((steps, at), |best| best.min((steps, at))));
    }

    /// Whether nothing that is wanted can come of a square with this turn.
    fn is_final(&self, turn: u32) -> bool {
        self.best
            .is_some_and(|(steps, _)| u64::from(steps) + u64::from(self.wants_ties) <= turn.into())
    }
}
