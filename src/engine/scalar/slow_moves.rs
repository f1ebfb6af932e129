//! The successors that have no bit in a compiled mask: links, leaps across a seam, long leaps,
//! rides and local rules. The rule book is asked about them one square at a time.

use super::compiled::{Compiled, Leap};
use super::graph::Graph;
use super::nodes::{MAX_SCORE, NodeId, Nodes, Parent};
use super::successors::{Checks, Successor, Visitor, resolve, score_of};
use crate::engine::ride::{Rider, follow};
use crate::rules::Transition;
use crate::{Move, MoveKind, Result, Square};

/// A node that is being expanded.
#[derive(Clone, Copy)]
struct Origin {
    node: NodeId,
    at: Square,
    score: u32,
}

impl Compiled {
    /// Visits the successors of a node that its mask leaves out.
    #[inline(never)]
    pub(super) fn expand_by_rule_book(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        node: NodeId,
        checks: &mut Checks,
        visit: &mut dyn Visitor,
    ) -> Result<()> {
        let from = Origin {
            node,
            at: nodes.square(node),
            score: nodes.score(node),
        };
        let state = nodes.tile(from.node).state;
        let plan = self.plan_index(graph, nodes, state)?;
        let plan = &self.plans.entries()[plan].1;
        let mut follower = Follower {
            nodes,
            from,
            state,
            checks,
            visit,
        };
        for &number in graph.leaving(state) {
            follower.take_links(graph.transition(number))?;
        }
        let crosses_seam = |leap: &&Leap| {
            let board = graph.transition(leap.id.transition).rules.board;
            !board.contains(from.at + (leap.offset.0.into(), leap.offset.1.into()))
        };
        let across_seams = plan
            .leaps()
            .iter()
            .filter(crosses_seam)
            .map(|leap| &leap.id);
        for &id in across_seams.chain(&plan.slow_moves) {
            let (transition, mv) = resolve(graph, id);
            follower.take_move(transition, mv)?;
        }
        for &number in graph.local(state, from.at) {
            let transition = graph.transition(number);
            transition
                .moves
                .iter()
                .try_for_each(|mv| follower.take_move(transition, mv))?;
        }
        Ok(())
    }
}

/// Follows moves from one node by the rule book.
struct Follower<'a> {
    nodes: &'a mut Nodes,
    from: Origin,
    state: u32,
    checks: &'a mut Checks,
    visit: &'a mut dyn Visitor,
}

impl Follower<'_> {
    /// Visits a node that a move of `more` steps leads to, if that beats its g-score.
    #[inline(always)]
    fn offer(&mut self, at: Square, state: u32, more: u32) -> Result<()> {
        let node = self.nodes.find_or_make(at, state)?;
        self.offer_node(node, at, more)
    }

    #[inline(always)]
    fn offer_node(&mut self, node: NodeId, at: Square, more: u32) -> Result<()> {
        let steps = u64::from(self.from.score) + u64::from(more);
        if score_of(steps) >= self.nodes.score(node) {
            return Ok(());
        }
        let parent = Parent::by_move(self.from.node);
        (self.visit)(
            self.nodes,
            Successor {
                node,
                at,
                steps,
                parent,
                arrival: (0, 0),
            },
        )
    }

    fn take_links(&mut self, Transition { rules, to, .. }: Transition<'_>) -> Result<()> {
        for link in rules
            .links(self.from.at)
            .iter()
            .filter(|link| rules.takes(link))
        {
            self.offer(link.there, to, link.steps.into())?;
        }
        Ok(())
    }

    fn take_move(&mut self, transition: Transition<'_>, mv: &Move) -> Result<()> {
        let Transition {
            rules, to: state, ..
        } = transition;
        let from = self.from.at;
        let least_steps = u64::from(self.from.score) + u64::from(mv.cost);
        if least_steps > self.checks.max_distance || !rules.expands(from) {
            return Ok(());
        }
        if mv.kind != MoveKind::Leap {
            return self.ride(transition, mv);
        }
        self.checks.count += mv.checks();
        match rules.hop(mv, from).filter(|&(to, _)| rules.reaches(to)) {
            Some((to, extra)) => self.offer(to, state, rules.steps(mv, from, to, extra)),
            None => Ok(()),
        }
    }

    fn ride(&mut self, transition: Transition<'_>, mv: &Move) -> Result<()> {
        let (from, checks_before) = (self.from, self.checks.count);
        let mut rider = ScalarRider {
            follower: self,
            transition,
            mv,
            last: (from.at, from.node),
        };
        follow(transition.rules, mv, from.at, &mut rider)?;
        self.checks.count = self.checks.count.max(checks_before + 1);
        Ok(())
    }
}

/// One ride from the node that is being expanded. Its places are nodes in that node's state.
struct ScalarRider<'a, 'b> {
    follower: &'b mut Follower<'a>,
    transition: Transition<'b>,
    mv: &'b Move,
    /// The last square that the ride has come to, and its node.
    last: (Square, NodeId),
}

impl Rider for ScalarRider<'_, '_> {
    type Place = NodeId;

    #[inline(always)]
    fn locate(&mut self, at: Square) -> Result<Option<NodeId>> {
        let Follower {
            nodes,
            checks,
            state,
            ..
        } = self.follower;
        if checks.count > checks.max {
            return Ok(None);
        }
        checks.count += self.mv.checks();
        let node = match nodes.in_same_tile(self.last, at) {
            Some(node) => node,
            None => nodes.find_or_make(at, *state)?,
        };
        self.last = (at, node);
        Ok(Some(node))
    }

    #[inline(always)]
    fn rides_past(&mut self, at: Square, node: NodeId, extra: u32) -> bool {
        let (from, score) = (self.follower.from, self.follower.nodes.score(node));
        let own = (from.at, from.score.saturating_add(extra));
        score > MAX_SCORE || !self.transition.rules.may_stop(self.mv, own, (at, score))
    }

    #[inline(always)]
    fn offer(&mut self, at: Square, node: NodeId, steps: u32) -> Result<()> {
        if self.transition.to == self.follower.state {
            self.follower.offer_node(node, at, steps)
        } else {
            self.follower.offer(at, self.transition.to, steps)
        }
    }
}
