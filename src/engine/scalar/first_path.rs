//! The first shortest path in an order, once A* knows its steps.
//!
//! Parents give *a* shortest path, but not the first. So this walks from the source again, depth
//! first and in the wanted order, over the moves that may lie on a shortest path: those that tie
//! with their landing's g-score or beat it, and leave the goal within reach by the heuristic. It
//! enters no node twice. docs/proofs.md says why that is enough.

use alloc::vec::Vec;

use super::budget::{Budget, POP_WORK, PUSH_WORK};
use super::loops::Explorer;
use super::nodes::{NodeId, Nodes, Parent};
use super::search::Search;
use super::successors::{Successor, score_of};
use crate::engine::Job;
use crate::rules::Order;
use crate::{Result, Square, limits};

/// A node that the walk may enter.
#[derive(Clone, Copy)]
struct Candidate {
    node: NodeId,
    at: Square,
    score: u32,
    /// The squares of the path before it.
    depth: usize,
}

impl Search<'_, Job<'_>> {
    /// The search must have found the job's one goal from its one seed, without jumps. The walk has
    /// the budget to itself, and gives `None` if it needs more.
    pub(crate) fn first_path(
        &mut self,
        order: Order,
        budget: &Budget,
    ) -> Result<Option<Vec<Square>>> {
        let explorer = &mut self.explorer;
        let job = explorer.graph;
        let start = job.seeds[0].at;
        let goal = job.goals[0];
        explorer.nodes.raise_scores();
        explorer.progress.work = 0;
        explorer.checks.count = 0;

        let node = explorer.nodes.find_or_make(start, 0)?;
        let mut candidates = alloc::vec![Candidate {
            node,
            at: start,
            score: 0,
            depth: 0
        }];
        let mut path = Vec::new();
        while let Some(next) = candidates.pop() {
            if next.score >= explorer.nodes.score(next.node) {
                continue;
            }
            // Storing the true g-score, which is one below the raised one, marks the node as
            // entered.
            explorer.nodes.set(next.node, next.score, Parent::NONE);
            path.truncate(next.depth);
            limits::push(&mut path, next.at)?;
            if next.at == goal {
                return Ok(Some(path));
            }
            let first = candidates.len();
            explorer.list_candidates(next, &mut candidates)?;
            explorer.progress.work += POP_WORK + PUSH_WORK;
            if explorer.allowed_work(budget).is_none() {
                break;
            }
            order.sort(
                job.rules.board,
                next.at,
                goal,
                &mut candidates[first..],
                |candidate| candidate.at,
            );
            candidates[first..].reverse();
        }
        Ok(None)
    }
}

impl Explorer<'_, Job<'_>> {
    /// Lists the successors of a node that the walk has entered, as far as they may lie on a
    /// shortest path.
    fn list_candidates(&mut self, from: Candidate, candidates: &mut Vec<Candidate>) -> Result<()> {
        let goal = self.graph.goals[0];
        let progress = &self.progress;
        let shortest = progress.best.map_or(0, |best| best.steps);
        let list = |_: &mut Nodes, next: Successor| {
            let rest = if next.at == goal {
                0
            } else {
                progress.heuristic.estimate(next.at).steps
            };
            if next.steps + u64::from(rest) > shortest {
                return Ok(());
            }
            let score = score_of(next.steps);
            limits::push(
                candidates,
                Candidate {
                    node: next.node,
                    at: next.at,
                    score,
                    depth: from.depth + 1,
                },
            )
        };

        self.compiled
            .expand(self.graph, self.nodes, from.node, &mut self.checks, list)
    }
}
