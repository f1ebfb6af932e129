//! A route through a state space, and how it is read back from the distances of a search.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::iter;

use crate::rules::{Direction, Node, StateGraph};
use crate::{Result, Square, limits};

/// A shortest route through a [`StateSpace`](crate::StateSpace). It never visits a node twice.
///
/// Which of several shortest routes it is may change between releases, as for a
/// [`Route`](crate::Route).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StateRoute {
    nodes: Vec<(Square, usize)>,
    steps: u32,
}

impl StateRoute {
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

/// A route reserves memory for this many nodes at first.
const FIRST_NODES: usize = 32;

/// What a search of a state space has found.
pub(crate) struct Searched<'a> {
    graph: StateGraph<'a>,
    /// Sorted.
    seeds: &'a [Node],
    /// Gives a node the steps of some route from a seed. They must be the least along one shortest
    /// route to each node that is asked about.
    distances: &'a dyn Fn(Node) -> Option<u32>,
}

impl<'a> Searched<'a> {
    pub(crate) fn new(
        graph: StateGraph<'a>,
        seeds: &'a [Node],
        distances: &'a dyn Fn(Node) -> Option<u32>,
    ) -> Self {
        Searched {
            graph,
            seeds,
            distances,
        }
    }

    /// The route between a seed and a node that has these least steps.
    pub(crate) fn route(&self, end: Node, steps: u32) -> Result<StateRoute> {
        let mut nodes = limits::with_capacity(FIRST_NODES)?;
        let mut push = |node: Node| limits::push(&mut nodes, (node.at, node.state as usize));
        let (mut node, mut steps_left) = (end, steps);
        push(node)?;
        while steps_left > 0 || !self.is_seed(node) {
            if let Some(before) = self.before_by_steps(node, steps_left) {
                (node, steps_left) = before;
                push(node)?;
            } else {
                let switches = self.before_by_free_switches(node, steps_left);
                switches.iter().rev().try_for_each(|&node| push(node))?;
                node = switches[0];
            }
        }
        if self.graph.direction == Direction::Forward {
            nodes.reverse();
        }
        Ok(StateRoute { nodes, steps })
    }

    fn is_seed(&self, node: Node) -> bool {
        self.seeds.binary_search(&node).is_ok()
    }

    /// A node with fewer steps that comes right before `node` on a shortest route, and its steps.
    fn before_by_steps(&self, node: Node, steps: u32) -> Option<(Node, u32)> {
        let mut steps_before = 0;
        let before = self.graph.find_predecessor(
            node,
            #[inline(always)]
            |before, more| {
                steps_before = steps.wrapping_sub(more);
                (1..=steps).contains(&more) && (self.distances)(before) == Some(steps_before)
            },
        );
        before.map(|before| (before, steps_before))
    }

    /// The nodes from which switches of no steps lead on to `end`, the farthest first. That one is
    /// a seed, or comes after a node with fewer steps. Such switches can form cycles, so they are
    /// searched breadth-first.
    #[cold]
    fn before_by_free_switches(&self, end: Node, steps: u32) -> Vec<Node> {
        // For each node that has been found, the one after it on the way to `end`.
        let mut after = BTreeMap::from([(end, end)]);
        let mut queue = VecDeque::from([end]);
        loop {
            let node = queue
                .pop_front()
                .expect("some move or switch has led to each node that was reached");
            if (steps == 0 && self.is_seed(node)) || self.before_by_steps(node, steps).is_some() {
                let way = iter::successors(Some(node), |node| after.get(node).copied());
                return way.take_while(|&node| node != end).collect();
            }
            self.graph.find_predecessor(node, |before, more| {
                if more == 0
                    && !after.contains_key(&before)
                    && (self.distances)(before) == Some(steps)
                {
                    after.insert(before, node);
                    queue.push_back(before);
                }
                false
            });
        }
    }
}
