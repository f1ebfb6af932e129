//! Finds the successors of a node: by its compiled mask where it can, and otherwise by the rule book.

use super::compiled::{Compiled, Leap, MoveId};
use super::graph::{Graph, Transition};
use super::nodes::{MOST_SCORE, NodeId, Nodes, Parent, TILE_NODES};
use crate::board::{BAND, ones};
use crate::rules::Visit;
use crate::{Move, MoveKind, Result, Square};

/// A node that is being expanded.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) node: NodeId,
    pub(super) at: Square,
    pub(super) score: u32,
}

/// The offset of the move that a search arrived by, where jump point search can prune by it. Otherwise it is `(0, 0)`.
pub(super) type Arrival = (i8, i8);

/// A node, and a way to it that beats its g-score.
#[derive(Clone, Copy)]
pub(super) struct Successor {
    pub(super) node: NodeId,
    pub(super) at: Square,
    pub(super) steps: u64,
    pub(super) parent: Parent,
    pub(super) arrival: Arrival,
}

/// The g-score of a way of this many steps.
#[inline(always)]
pub(super) fn score_of(steps: u64) -> u32 {
    steps.min(MOST_SCORE.into()) as u32
}

/// Counts the landings and legs that the rule book is asked about. A ride is cut short once they pass `most`.
#[derive(Clone, Copy)]
pub(super) struct Checks {
    pub(super) count: u64,
    pub(super) most: u64,
    /// No successor of more steps is wanted.
    pub(super) most_steps: u64,
}

pub(super) trait Visitor: FnMut(&mut Nodes, Successor) -> Result<()> {}

impl<F: FnMut(&mut Nodes, Successor) -> Result<()>> Visitor for F {}

/// The side of the nine tiles around one.
const AROUND: usize = 3 * BAND;

/// For each square of those nine tiles in row-major order: which tile it lies in in the high byte, and which node of that
/// tile it is in the low byte.
static PLACES: [u16; AROUND * AROUND] = {
    let mut places = [0; AROUND * AROUND];
    let mut index = 0;
    while index < places.len() {
        let (x, y) = (index % AROUND, index / AROUND);
        let tile = y / BAND * 3 + x / BAND;
        places[index] = (tile * TILE_NODES + y % BAND * BAND + x % BAND) as u16;
        index += 1;
    }
    places
};

impl Compiled {
    /// Calls `visit` for each successor of a node. It does not set any g-score itself.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        from: Origin,
        checks: &mut Checks,
        mut visit: impl Visitor,
    ) -> Result<()> {
        if nodes.has_full_tiles() {
            let tile = self.tile_index(graph, nodes, from.node)?;
            self.expand_by_mask(graph, nodes, tile, from, &mut visit)?;
            if !self.tiles[tile].has_slow_moves {
                return Ok(());
            }
        }
        self.expand_by_rule_book(graph, nodes, from, checks, &mut visit)
    }

    #[inline(always)]
    fn expand_by_mask(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        tile: usize,
        from: Origin,
        visit: &mut impl Visitor,
    ) -> Result<()> {
        let tile = &self.tiles[tile];
        let plan = &self.plans.entries()[tile.plan as usize].1;
        let neighbours = &mut self.neighbours[tile.first_neighbour as usize..];
        let (x, y) = (from.node as usize % BAND, from.node as usize / BAND % BAND);
        let home = ((BAND + y) * AROUND + BAND + x) as i32;
        let is_priced = plan.has_costs || !tile.extras.is_empty();

        for bit in ones(tile.masks[y][x].into()) {
            let leap = &plan.leaps[bit];
            let (dx, dy) = leap.offset;
            let at = Square::new(from.at.x + dx, from.at.y + dy);
            let place = u32::from(PLACES[(home + dy * AROUND as i32 + dx) as usize]);
            let first =
                &mut neighbours[(leap.first_neighbour + place / TILE_NODES as u32) as usize];
            if *first == u32::MAX {
                *first = first_node_of_tile(graph, nodes, leap, at)?;
            }
            let node = *first + place % TILE_NODES as u32;
            let mut steps = u64::from(from.score) + u64::from(leap.cost);
            if score_of(steps) >= nodes.score(node) {
                continue;
            }
            if is_priced {
                let extra = tile.extras.get(bit).map_or(0, |extras| extras[y][x]);
                let (transition, mv) = resolve(graph, leap.id);
                steps = u64::from(from.score)
                    + u64::from(transition.rules.steps(mv, from.at, at, extra.into()));
                if score_of(steps) >= nodes.score(node) {
                    continue;
                }
            }
            let parent = Parent::by_move(from.node);
            visit(
                nodes,
                Successor {
                    node,
                    at,
                    steps,
                    parent,
                    arrival: (dx as i8, dy as i8),
                },
            )?;
        }
        Ok(())
    }

    /// The slow path: links, leaps across a seam, and the moves that have no bit in the mask.
    #[inline(never)]
    fn expand_by_rule_book(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        from: Origin,
        checks: &mut Checks,
        visit: &mut dyn Visitor,
    ) -> Result<()> {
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
            !board.contains(from.at + leap.offset)
        };
        let across_seams = plan.leaps.iter().filter(crosses_seam).map(|leap| &leap.id);
        for &id in across_seams.chain(&plan.slow_moves) {
            let (transition, mv) = resolve(graph, id);
            follower.take_move(transition, mv)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn resolve(graph: &impl Graph, id: MoveId) -> (Transition<'_>, &Move) {
    let transition = graph.transition(id.transition);
    (transition, &transition.moves.list()[id.index as usize])
}

/// The first node of the tile where a leap lands at `at`.
#[cold]
fn first_node_of_tile(
    graph: &impl Graph,
    nodes: &mut Nodes,
    leap: &Leap,
    at: Square,
) -> Result<NodeId> {
    let node = nodes.find_or_make(at, graph.transition(leap.id.transition).to)?;
    Ok(node - node % TILE_NODES as u32)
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
        if least_steps > self.checks.most_steps || !rules.expands(from) {
            return Ok(());
        }
        if mv.kind != MoveKind::Leap {
            return self.ride(transition, mv);
        }
        self.checks.count += mv.probes();
        match rules.hop(mv, from).filter(|&(to, _)| rules.labels(to)) {
            Some((to, extra)) => self.offer(to, state, rules.steps(mv, from, to, extra)),
            None => Ok(()),
        }
    }

    /// Follows a ride to its end, or to a relay whose own ride serves the rest as well.
    fn ride(
        &mut self,
        Transition {
            rules, to: state, ..
        }: Transition<'_>,
        mv: &Move,
    ) -> Result<()> {
        let from = self.from;
        let mut last = from.at;
        let mut outcome = Ok(());
        let checks_before = self.checks.count;
        rules.follow(
            mv,
            from.at,
            #[inline(always)]
            |at, role, extra| {
                if core::mem::replace(&mut last, at) != at {
                    self.checks.count += mv.probes();
                }
                if role == Visit::Relay {
                    let own = (from.at, from.score.saturating_add(extra));
                    let stops = self
                        .score_at(at)
                        .is_some_and(|score| rules.may_stop(mv, own, (at, score)));
                    return !stops && self.checks.count <= self.checks.most;
                }
                if rules.labels(at)
                    && let Err(error) = self.offer(at, state, rules.steps(mv, from.at, at, extra))
                {
                    outcome = Err(error);
                    return false;
                }
                self.checks.count <= self.checks.most
            },
        );
        self.checks.count = self.checks.count.max(checks_before + 1);
        outcome
    }

    /// The g-score of a square in the state that is being expanded, if it has one.
    #[inline(always)]
    fn score_at(&self, at: Square) -> Option<u32> {
        let score = self.nodes.score(self.nodes.find(at, self.state)?);
        (score <= MOST_SCORE).then_some(score)
    }
}
