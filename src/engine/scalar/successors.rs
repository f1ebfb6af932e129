//! Finds the successors of a node: by its compiled mask where it can, and otherwise by the rule
//! book.

use super::compiled::{Compiled, MAX_LEAPS, MoveId, Plan};
use super::graph::Graph;
use super::nodes::{MAX_SCORE, NodeId, Nodes, Parent};
use crate::board::{TILE_SIDE, ones};
use crate::rules::Transition;
use crate::{Move, Result, Square};

/// The offset of the move that a search arrived by, where jump point search can prune by it.
/// Otherwise it is `(0, 0)`.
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
    steps.min(MAX_SCORE.into()) as u32
}

/// Counts neighbour checks: the landings and legs that the rule book is asked about. A ride is cut
/// short once they pass `max`.
#[derive(Clone, Copy)]
pub(super) struct Checks {
    pub(super) count: u64,
    pub(super) max: u64,
    /// No successor of more steps is wanted.
    pub(super) max_distance: u64,
}

/// A callback for each successor of a node.
pub(super) trait Visitor: FnMut(&mut Nodes, Successor) -> Result<()> {}

impl<F: FnMut(&mut Nodes, Successor) -> Result<()>> Visitor for F {}

/// For a column and a row that are counted from a tile's first square and lie at most one tile
/// outside it: which of the nine tiles around it holds that square, and which node of that tile it
/// is.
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

    /// Like [`expand`](Compiled::expand), where the tiles are full and no square or edge has a
    /// cost.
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
        // A leap that leaves the tile cannot be tested in advance, so it is always tried.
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
            let leap = &plan.leaps[bit % MAX_LEAPS];
            let (dx, dy) = (i32::from(leap.offset.0), i32::from(leap.offset.1));
            let at = Square::new(start.x + dx, start.y + dy);
            let mut node = from.wrapping_add_signed(leap.index_offset.into());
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
}

/// A bit for each leap from a node that could lower the g-score of its landing, if that lies in the
/// same tile. `least_score` is given a leap's bit and its landing's place in the tile, and bounds
/// the g-score that it offers.
///
/// Most leaps lower nothing, and which ones do is hard to predict, so this tests them all without a
/// branch.
#[inline(always)]
fn may_improve(
    plan: &Plan,
    nodes: &Nodes,
    from: NodeId,
    least_score: impl Fn(usize, u8) -> u32,
) -> u16 {
    let scores = nodes.scores_of_tile(from);
    let test = |bits: u32, bit: usize| {
        let landing = (from as u8).wrapping_add(plan.index_offsets[bit]);
        bits + bits + u32::from(least_score(bit, landing) < scores(landing))
    };
    // Loops of a fixed length are unrolled.
    let bits = match plan.leap_count {
        ..=4 => (0..4).rfold(0, test),
        5..=8 => (0..8).rfold(0, test),
        _ => (0..MAX_LEAPS).rfold(0, test),
    };
    bits as u16
}

/// The transition and the move that an id names.
#[inline(always)]
pub(super) fn resolve(graph: &impl Graph, id: MoveId) -> (Transition<'_>, &Move) {
    let transition = graph.transition(id.transition);
    (transition, &transition.moves.list()[id.index as usize])
}
