//! A route through a state space.

use alloc::vec::Vec;

use crate::rules::Node;
use crate::{Result, Square, limits};

/// A shortest route through a [`StateSpace`](crate::StateSpace). It never visits a node twice.
///
/// Which of several shortest routes it is may change between releases, as for a
/// [`Route`](crate::Route).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StateRoute {
    pub(super) nodes: Vec<(Square, usize)>,
    pub(super) steps: u32,
}

impl StateRoute {
    pub(crate) fn new(nodes: &[Node], steps: u32) -> Result<StateRoute> {
        let nodes = limits::listed(nodes, |node| Ok((node.at, node.state as usize)))?;
        Ok(StateRoute { nodes, steps })
    }

    /// The steps of all its moves and switches.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Its first node, and then the node where each move or switch ends, as `(square, state)`. It
    /// is never empty.
    pub fn nodes(&self) -> &[(Square, usize)] {
        &self.nodes
    }
}
