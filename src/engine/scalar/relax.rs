//! What a search does with a successor: it is a goal, or it gets its g-score and joins the
//! frontier.

use alloc::vec::Vec;

use super::budget::PUSH_WORK;
use super::nodes::{NodeId, Nodes, Parent};
use super::successors::{Arrival, Successor, score_of};
use crate::engine::GoalTest;
use crate::engine::queue::Queue;
use crate::rules::{Heuristic, Ranking, is_preferred};
use crate::{Result, Square, limits};

/// A node as A* pushed it. The entry is stale if the node has had another g-score since.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) node: NodeId,
    pub(super) score: u32,
    pub(super) arrival: Arrival,
}

/// A goal that the search has reached, and how.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) steps: u64,
    pub(super) at: Square,
    pub(super) node: NodeId,
    pub(super) parent: Parent,
}

/// How far a search has got toward its goals.
pub(super) struct Progress<'a> {
    pub(super) heuristic: Heuristic<'a>,
    /// Finds goals besides the marked nodes.
    pub(super) test: Option<&'a mut dyn GoalTest>,
    /// Whether the search must find every goal that is as near as the nearest.
    pub(super) wants_ties: bool,
    pub(super) ranking: Option<&'a Ranking<'a>>,
    /// No successor of more steps is kept.
    pub(super) max_distance: u64,
    /// A node with this f-score or more leads to nothing that is wanted.
    pub(super) cutoff: u64,
    /// The nearest goal so far. Of equally near ones, it is the first in the ranking.
    pub(super) best: Option<Goal>,
    /// The goals that were reached and the nodes of A*, each with every g-score that it has had.
    /// `None` unless a map is wanted.
    pub(super) reached: Option<&'a mut Vec<(Square, u32)>>,
    /// See [`budget`](super::budget).
    pub(super) work: u64,
}

impl<'a> Progress<'a> {
    /// The progress of a search that is about to start, and that wants any one of its nearest
    /// marked goals.
    pub(super) fn new(heuristic: Heuristic<'a>, max_distance: u64) -> Progress<'a> {
        Progress {
            heuristic,
            test: None,
            wants_ties: false,
            ranking: None,
            max_distance,
            cutoff: max_distance.saturating_add(1),
            best: None,
            reached: None,
            work: 0,
        }
    }

    /// Gives a successor of A* its g-score and pushes it, unless it is a goal or beyond the limit.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        nodes: &mut Nodes,
        queue: &mut Queue<Entry>,
        next: Successor,
    ) -> Result<()> {
        if next.steps > self.max_distance {
            return Ok(());
        }
        if self.arrives(nodes, next)? {
            return Ok(());
        }
        let score = score_of(next.steps);
        self.list(next.at, score)?;
        nodes.set(next.node, score, next.parent);
        self.work += PUSH_WORK;
        let estimate = match next.parent {
            Parent::NONE => self.heuristic.estimate_for_source(next.at),
            _ => self.heuristic.estimate(next.at),
        };
        let entry = Entry {
            node: next.node,
            score,
            arrival: next.arrival,
        };
        queue.push(score.saturating_add(estimate.steps), estimate.tie, entry)
    }

    /// Whether a successor is a goal, which is then noted. A goal is never expanded: all beyond it
    /// is farther than it is.
    #[inline(always)]
    pub(super) fn arrives(&mut self, nodes: &Nodes, next: Successor) -> Result<bool> {
        let is_goal =
            nodes.is_goal(next.node) || self.test.as_mut().is_some_and(|test| test.passes(next.at));
        if is_goal {
            self.note(Goal {
                steps: next.steps,
                at: next.at,
                node: next.node,
                parent: next.parent,
            })?;
        }
        Ok(is_goal)
    }

    #[cold]
    fn note(&mut self, goal: Goal) -> Result<()> {
        if self.best.is_none_or(|best| {
            is_preferred(self.ranking, (goal.steps, goal.at), (best.steps, best.at))
        }) {
            self.best = Some(goal);
            self.cutoff = self.cutoff.min(goal.steps + u64::from(self.wants_ties));
        }
        self.list(goal.at, score_of(goal.steps))
    }

    #[inline(always)]
    fn list(&mut self, at: Square, score: u32) -> Result<()> {
        self.reached
            .as_mut()
            .map_or(Ok(()), |reached| limits::push(reached, (at, score)))
    }
}
