//! The two loops of the scalar search.

use alloc::vec::Vec;

use super::budget::{Budget, FIFO_WORK, POP_WORK};
use super::compiled::Compiled;
use super::graph::Graph;
use super::jump::{Jumper, Popped};
use super::nodes::{NodeId, Nodes};
use super::relax::{Entry, Progress};
use super::successors::{Checks, score_of};
use crate::engine::Outcome;
use crate::engine::queue::Queue;
use crate::{Result, limits};

/// A search checks its memory again after at most this much work.
const WORK_BETWEEN_CHECKS: u64 = 4096;

/// The frontier of BFS.
#[derive(Default)]
pub(super) struct Fifo {
    /// Every node that has been pushed.
    pub(super) nodes: Vec<NodeId>,
    pub(super) popped: usize,
}

/// All of a search but its frontier.
pub(super) struct Explorer<'a, G> {
    pub(super) graph: &'a G,
    pub(super) nodes: &'a mut Nodes,
    pub(super) compiled: &'a mut Compiled,
    pub(super) progress: Progress<'a>,
    pub(super) checks: Checks,
    /// The f-scores of the first node that was expanded, and of the last.
    pub(super) first_f_score: Option<u32>,
    pub(super) f_score: u32,
}

impl<G: Graph> Explorer<'_, G> {
    /// BFS. Every move must be one step, and the nodes must lie in full tiles.
    #[inline(never)]
    pub(super) fn breadth_first(&mut self, fifo: &mut Fifo, budget: &Budget) -> Result<Outcome> {
        debug_assert!(self.nodes.has_full_tiles());
        self.first_f_score = Some(1);
        let mut allowed = 0;
        while let Some(&node) = fifo.nodes.get(fifo.popped) {
            let score = self.nodes.score(node);
            self.f_score = score + 1;
            if u64::from(score + 1) >= self.progress.cutoff {
                break;
            }
            if self.work() > allowed {
                let Some(more) = self.allowed_work(budget) else {
                    return Ok(Outcome::OverBudget);
                };
                allowed = more;
            }
            fifo.popped += 1;
            self.progress.work += FIFO_WORK;
            let progress = &mut self.progress;
            self.compiled.expand_unweighted(
                self.graph,
                self.nodes,
                node,
                &mut self.checks,
                #[inline(always)]
                |nodes: &mut Nodes, next| {
                    if progress.arrives(nodes, next)? {
                        return Ok(());
                    }
                    nodes.set(next.node, score + 1, next.parent);
                    limits::push(&mut fifo.nodes, next.node)
                },
            )?;
        }
        Ok(self.outcome())
    }

    /// A*, or Dijkstra's algorithm if there is no heuristic.
    #[inline(never)]
    pub(super) fn best_first(
        &mut self,
        queue: &mut Queue<Entry>,
        mut jumper: Option<&mut Jumper<'_>>,
        budget: &Budget,
    ) -> Result<Outcome> {
        let mut allowed = 0;
        loop {
            if self.work() > allowed {
                let Some(more) = self.allowed_work(budget) else {
                    return Ok(Outcome::OverBudget);
                };
                allowed = more;
            }
            let Some((f_score, entry)) = queue.pop() else {
                break;
            };
            if u64::from(f_score) >= self.progress.cutoff {
                break;
            }
            // The node has been pushed again since, with a better g-score.
            if self.nodes.score(entry.node) != entry.score {
                continue;
            }
            let detour = f_score - *self.first_f_score.get_or_insert(f_score);
            self.f_score = f_score;
            self.progress.work += POP_WORK;
            let progress = &mut self.progress;
            let popped = Popped {
                entry,
                f_score,
                detour,
            };
            if let Some(jumper) = &mut jumper
                && jumper.expand(self.nodes, progress, queue, popped)?
            {
                continue;
            }
            self.compiled.expand(
                self.graph,
                self.nodes,
                entry.node,
                &mut self.checks,
                #[inline(always)]
                |nodes: &mut Nodes, next| progress.relax(nodes, queue, next),
            )?;
        }
        Ok(self.outcome())
    }

    /// The outcome of a loop that has run to its end.
    fn outcome(&self) -> Outcome {
        match self.progress.best {
            // A ride that was cut short may have missed a nearer goal, and so may a search that ran
            // out of memory for its sources and goals.
            _ if self.checks.count > self.checks.max || self.nodes.is_full() => Outcome::OverBudget,
            Some(goal) => Outcome::Found(score_of(goal.steps)),
            None => Outcome::Exhausted,
        }
    }

    #[inline(always)]
    pub(super) fn work(&self) -> u64 {
        self.progress.work + self.checks.count
    }

    /// The work after which the search has to check its budget again, or `None` if it is over it.
    #[inline(never)]
    pub(super) fn allowed_work(&self, budget: &Budget) -> Option<u64> {
        let least_step = self.progress.heuristic.least_step().max(1);
        let detour = self.f_score.saturating_sub(self.first_f_score.unwrap_or(0));
        let allowed = budget.for_length(self.f_score / least_step, detour / least_step);
        let checks_left = self.checks.max.checked_sub(self.checks.count)?;
        let next_check = self.work() + checks_left.min(WORK_BETWEEN_CHECKS);
        (self.work() <= allowed && !self.nodes.is_full()).then(|| allowed.min(next_check))
    }
}
