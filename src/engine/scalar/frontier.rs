//! The nodes that wait to be expanded.

use alloc::vec::Vec;

use super::nodes::NodeId;
use super::successors::Arrival;
use crate::engine::queue::Queue;
use crate::rules::{Estimate, Heuristic};
use crate::{Result, Square, limits};

/// A node as it was pushed. The entry is stale if the node has had another g-score since.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) node: NodeId,
    pub(super) score: u32,
    pub(super) arrival: Arrival,
}

pub(super) trait Frontier {
    /// What a push and a pop add to the [work](super::Budget) of a search.
    const PUSH_WORK: u64;
    const POP_WORK: u64;

    /// What the heuristic says of a square, as far as this frontier heeds it.
    fn estimate(heuristic: &Heuristic<'_>, at: Square) -> Estimate;

    fn push(&mut self, entry: Entry, estimate: Estimate) -> Result<()>;

    /// Removes an entry of the least f-score, and returns both.
    fn pop(&mut self) -> Option<(u32, Entry)>;
}

/// The frontier of A* and Dijkstra's algorithm.
impl Frontier for Queue<Entry> {
    const PUSH_WORK: u64 = 3;
    const POP_WORK: u64 = 5;

    #[inline(always)]
    fn estimate(heuristic: &Heuristic<'_>, at: Square) -> Estimate {
        heuristic.estimate(at)
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, estimate: Estimate) -> Result<()> {
        Queue::push(
            self,
            entry.score.saturating_add(estimate.steps),
            estimate.tie,
            entry,
        )
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, Entry)> {
        Queue::pop(self)
    }
}

/// The frontier of BFS: every move is one step, and every goal is at least one move away.
#[derive(Default)]
pub(super) struct Fifo {
    entries: Vec<(NodeId, u32)>,
    popped: usize,
}

impl Fifo {
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.popped = 0;
    }
}

impl Frontier for Fifo {
    const PUSH_WORK: u64 = 1;
    const POP_WORK: u64 = 1;

    #[inline(always)]
    fn estimate(_: &Heuristic<'_>, _: Square) -> Estimate {
        Estimate { steps: 1, tie: 0 }
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, _: Estimate) -> Result<()> {
        limits::push(&mut self.entries, (entry.node, entry.score))
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, Entry)> {
        let &(node, score) = self.entries.get(self.popped)?;
        self.popped += 1;
        Some((
            score + 1,
            Entry {
                node,
                score,
                arrival: (0, 0),
            },
        ))
    }
}
