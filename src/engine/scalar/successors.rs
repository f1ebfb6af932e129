//! Finds the successors of a node: by its compiled mask where it can, and otherwise by the rule book.

use super::compiled::{Compiled, Leap, MOST_LEAPS, MoveId, Plan};
use super::graph::Graph;
use super::nodes::{MOST_SCORE, NodeId, Nodes, Parent};
use crate::board::{TILE_SIDE, ones};
use crate::rules::{Transition, Visit};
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

/// For a column and a row that are counted from a tile's first square and lie at most one tile outside it: which of the nine
/// tiles around it holds that square, and which node of that tile it is.
#[inline(always)]
fn place_around(x: i32, y: i32) -> (usize, u32) {
    let side = TILE_SIDE as i32;
    let neighbour = ((y >> TILE_SIDE.ilog2()) + 1) * 3 + (x >> TILE_SIDE.ilog2()) + 1;
    (
        neighbour as usize,
        ((y & (side - 1)) * side + (x & (side - 1))) as u32,
    )
}

impl Compiled {
    /// Calls `visit` for each successor of a node. It does not set any g-score itself.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        from: NodeId,
        checks: &mut Checks,
        mut visit: impl Visitor,
    ) -> Result<()> {
        if nodes.has_full_tiles() && !self.expand_by_mask::<true>(graph, nodes, from, &mut visit)? {
            return Ok(());
        }
        self.expand_by_rule_book(graph, nodes, from, checks, &mut visit)
    }

    /// Like [`expand`](Compiled::expand), where the tiles are full and no square or edge has a cost.
    #[inline(always)]
    pub(super) fn expand_unweighted(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        from: NodeId,
        checks: &mut Checks,
        mut visit: impl Visitor,
    ) -> Result<()> {
        if !self.expand_by_mask::<false>(graph, nodes, from, &mut visit)? {
            return Ok(());
        }
        self.expand_by_rule_book(graph, nodes, from, checks, &mut visit)
    }

    /// Visits the successors that the node's mask names, and returns whether there may be others.
    #[inline(always)]
    fn expand_by_mask<const WEIGHTED: bool>(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        from: NodeId,
        visit: &mut impl Visitor,
    ) -> Result<bool> {
        let tile = self.tile_index(graph, nodes, from)?;
        let tile = &mut self.tiles[tile];
        let plan = &self.plans.entries()[tile.plan as usize].1;
        let (x, y) = (
            from as usize % TILE_SIDE,
            from as usize / TILE_SIDE % TILE_SIDE,
        );
        let start = Square::new(tile.corner.x + x as i32, tile.corner.y + y as i32);
        let leaving = plan.leaving_columns[x] | plan.leaving_rows[y];
        let score = nodes.score(from);
        let promising = match &tile.least_costs {
            _ if !WEIGHTED => may_improve(plan, nodes, from, |_, _| score + 1),
            None => may_improve(plan, nodes, from, |bit, _| score + plan.leaps[bit].cost),
            Some(costs) => may_improve(plan, nodes, from, |bit, landing| {
                score + plan.leaps[bit].cost * u32::from(costs[usize::from(landing)])
            }),
        };

        for bit in ones((tile.masks[y][x] & (leaving | promising)).into()) {
            let leap = &plan.leaps[bit % MOST_LEAPS];
            let (dx, dy) = (i32::from(leap.offset.0), i32::from(leap.offset.1));
            let at = Square::new(start.x + dx, start.y + dy);
            let mut node = from.wrapping_add_signed(leap.distance.into());
            if leaving >> bit & 1 != 0 {
                let (neighbour, within) = place_around(x as i32 + dx, y as i32 + dy);
                let first = &mut tile.neighbours[usize::from(leap.first_neighbour) + neighbour];
                if *first == u32::MAX {
                    *first = nodes.first_of_tile(at, graph.transition(leap.id.transition).to)?;
                }
                node = *first + within;
            }
            let mut more = if WEIGHTED { leap.cost } else { 1 };
            if WEIGHTED && tile.least_costs.is_some() {
                let (transition, mv) = resolve(graph, leap.id);
                more = transition.rules.steps(mv, start, at, 0);
            }
            let extra = tile
                .extras
                .get(bit)
                .filter(|_| WEIGHTED)
                .map_or(0, |extras| extras[y][x]);
            let steps = u64::from(score) + u64::from(more) + u64::from(extra);
            if score_of(steps) < nodes.score(node) {
                visit(
                    nodes,
                    Successor {
                        node,
                        at,
                        steps,
                        parent: Parent::by_move(from),
                        arrival: leap.offset,
                    },
                )?;
            }
        }
        Ok(tile.has_slow_moves)
    }

    /// The slow path: links, leaps across a seam, and the moves that have no bit in the mask.
    #[inline(never)]
    fn expand_by_rule_book(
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
        Ok(())
    }
}

/// A bit for each leap from a node that could lower the g-score of its landing, if that lies in the same tile.
/// `least_score` is given a leap's bit and its landing's place in the tile, and bounds the g-score that it offers.
///
/// Most leaps lower nothing, and which ones do is hard to predict, so this tests them all without a branch.
#[inline(always)]
fn may_improve(
    plan: &Plan,
    nodes: &Nodes,
    from: NodeId,
    least_score: impl Fn(usize, u8) -> u32,
) -> u16 {
    let scores = nodes.scores_of_tile(from);
    let test = |bits: u32, bit: usize| {
        let landing = (from as u8).wrapping_add(plan.distances[bit]);
        bits + bits + u32::from(least_score(bit, landing) < scores(landing))
    };
    // Loops of a fixed length are unrolled.
    let bits = match plan.leap_count {
        ..=4 => (0..4).rfold(0, test),
        5..=8 => (0..8).rfold(0, test),
        _ => (0..MOST_LEAPS).rfold(0, test),
    };
    bits as u16
}

#[inline(always)]
fn resolve(graph: &impl Graph, id: MoveId) -> (Transition<'_>, &Move) {
    let transition = graph.transition(id.transition);
    (transition, &transition.moves.list()[id.index as usize])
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
        if least_steps > self.checks.most_steps || !rules.expands(from) {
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

    /// Follows a ride to its end, or to a relay whose own ride serves the rest as well.
    fn ride(
        &mut self,
        Transition {
            rules, to: state, ..
        }: Transition<'_>,
        mv: &Move,
    ) -> Result<()> {
        let from = self.from;
        // The last square that the ride has come to, and its node in the state that is being expanded.
        let mut last = (from.at, from.node);
        let checks_before = self.checks.count;
        let mut outcome = Ok(());
        rules.follow(
            mv,
            from.at,
            #[inline(always)]
            |at, role, extra| {
                let goes_on = self.ride_onto(&mut last, at, mv).and_then(|node| {
                    if role == Visit::Relay {
                        let score = self.nodes.score(node);
                        let own = (from.at, from.score.saturating_add(extra));
                        return Ok(score > MOST_SCORE || !rules.may_stop(mv, own, (at, score)));
                    }
                    if rules.reaches(at) {
                        let end = if state == self.state {
                            node
                        } else {
                            self.nodes.find_or_make(at, state)?
                        };
                        self.offer_node(end, at, rules.steps(mv, from.at, at, extra))?;
                    }
                    Ok(true)
                });
                match goes_on {
                    Ok(goes_on) => goes_on && self.checks.count <= self.checks.most,
                    Err(error) => {
                        outcome = Err(error);
                        false
                    }
                }
            },
        );
        self.checks.count = self.checks.count.max(checks_before + 1);
        outcome
    }

    /// Moves a ride on from the `last` square and node to `at`, which may be the same square, and returns its node.
    #[inline(always)]
    fn ride_onto(&mut self, last: &mut (Square, NodeId), at: Square, mv: &Move) -> Result<NodeId> {
        if last.0 != at {
            self.checks.count += mv.checks();
            let node = match self.nodes.in_same_tile(*last, at) {
                Some(node) => node,
                None => self.nodes.find_or_make(at, self.state)?,
            };
            *last = (at, node);
        }
        Ok(last.1)
    }
}
