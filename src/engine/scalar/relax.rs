//! What a search does with a successor: it is a goal, or it gets its g-score and joins the frontier.

use alloc::vec::Vec;

use super::frontier::{Entry, Frontier};
use super::nodes::Nodes;
use super::successors::{Successor, score_of};
use crate::rules::{Estimate, Heuristic};
use crate::{Result, Square, limits};

/// Says which squares are goals.
pub(crate) type GoalTest<'a> = dyn FnMut(Square) -> bool + 'a;

/// How far a search has got toward its goals.
pub(super) struct Progress<'a> {
    pub(super) heuristic: Heuristic<'a>,
    /// Finds goals besides the marked nodes.
    pub(super) test: Option<&'a mut GoalTest<'a>>,
    /// Whether the search must find every goal that is as near as the nearest.
    pub(super) wants_ties: bool,
    /// No successor of more steps is kept.
    pub(super) most_steps: u64,
    /// A node with this f-score or more leads to nothing that is wanted.
    pub(super) cutoff: u64,
    /// The way to the first in row-major order of the nearest goals so far.
    pub(super) best: Option<Successor>,
    /// Each square with each g-score that it was offered. `None` unless a map is wanted.
    pub(super) reached: Option<&'a mut Vec<(Square, u32)>>,
    /// See [`Budget`](super::Budget).
    pub(super) work: u64,
}

impl Progress<'_> {
    #[inline(always)]
    pub(super) fn relax<F: Frontier>(
        &mut self,
        nodes: &mut Nodes,
        frontier: &mut F,
        next: Successor,
    ) -> Result<()> {
        self.relax_with(nodes, frontier, next, F::estimate)
    }

    /// Like [`relax`](Progress::relax), with another way to estimate the steps that are left.
    #[inline(always)]
    pub(super) fn relax_with<F: Frontier>(
        &mut self,
        nodes: &mut Nodes,
        frontier: &mut F,
        next: Successor,
        estimate: impl Fn(&Heuristic<'_>, Square) -> Estimate,
    ) -> Result<()> {
        if next.steps > self.most_steps {
            return Ok(());
        }
        let score = score_of(next.steps);
        if let Some(reached) = &mut self.reached {
            limits::push(reached, (next.at, score))?;
        }
        if nodes.is_goal(next.node) || self.test.as_mut().is_some_and(|test| test(next.at)) {
            self.reach_goal(next);
            return Ok(());
        }
        nodes.set(next.node, score, next.parent);
        self.work += F::PUSH_WORK;
        let entry = Entry {
            node: next.node,
            score,
            arrival: next.arrival,
        };
        frontier.push(entry, estimate(&self.heuristic, next.at))
    }

    /// A goal is never expanded, since all that lies beyond it is farther than it is.
    #[cold]
    fn reach_goal(&mut self, goal: Successor) {
        if self
            .best
            .is_none_or(|best| (goal.steps, goal.at) < (best.steps, best.at))
        {
            self.best = Some(goal);
            self.cutoff = self.cutoff.min(goal.steps + u64::from(self.wants_ties));
        }
    }
}
