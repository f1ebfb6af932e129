//! The graph that a scalar search expands: squares in states, and the moves that lead from one
//! state to another.

use crate::engine::Job;
use crate::rules::{StateGraph, Transition};

/// The transitions of every state. Their boards all have the same size.
pub(crate) trait Graph {
    /// The numbers of the transitions that a search takes from a state.
    fn leaving(&self, state: u32) -> &[u32];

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
        StateGraph::leaving(*self, state)
    }

    #[inline]
    fn transition(&self, number: u32) -> Transition<'_> {
        StateGraph::transition(*self, number)
    }
}
