//! The graph that a scalar search expands: squares in states, and the moves that lead from one
//! state to another.

use crate::Square;
use crate::engine::Job;
use crate::rules::{StateGraph, Transition, block_of};

/// The transitions of every state. Their boards all have the same size.
pub(crate) trait Graph {
    /// The numbers of the transitions that a search takes from every square of a state.
    fn leaving(&self, state: u32) -> &[u32];

    /// Those that it takes only from some squares, and may take from the block of this one.
    fn local(&self, _state: u32, _at: Square) -> &[u32] {
        &[]
    }

    fn transition(&self, number: u32) -> Transition<'_>;
}

/// A question without state has one state, which leads back to itself.
impl Graph for Job<'_> {
    #[inline(always)]
    fn leaving(&self, _: u32) -> &[u32] {
        &[0]
    }

    #[inline(always)]
    fn transition(&self, _: u32) -> Transition<'_> {
        Transition {
            rules: self.rules,
            moves: self.moves,
            to: 0,
        }
    }
}

impl Graph for StateGraph<'_> {
    fn leaving(&self, state: u32) -> &[u32] {
        StateGraph::leaving(*self, state).everywhere
    }

    fn local(&self, state: u32, at: Square) -> &[u32] {
        self.local_rules(state, block_of(at))
    }

    #[inline]
    fn transition(&self, number: u32) -> Transition<'_> {
        StateGraph::transition(*self, number)
    }
}
