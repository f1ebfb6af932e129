//! Sets a scalar search of a state space up, and reads its results. It serves the spaces with
//! rides, links or wrap. The loops are those of every other search.

use super::cache::Cache;
use super::compiled::LONGEST_SPAN;
use super::nodes::{MAX_SCORE, TILE_NODES};
use super::relax::Progress;
use super::search::{ExpansionOrder, Search};
use crate::board::TILE_SIDE;
use crate::cell::{Cell, MAX_U16_DISTANCE};
use crate::map::{Searched, StateGrid};
use crate::moves::Offset;
use crate::rules::{Direction, Heuristic, Node, StateGraph, StateRules};
use crate::{Result, StateRoute, limits};

/// Full tiles may hold this many times the nodes of the space. A board one square wide would need
/// 16 times.
const MAX_PADDING: u64 = 4;

/// A node that is a tile of its own takes about this many times the memory of one in a full tile.
const LONE_NODE_WEIGHT: u64 = 8;

/// The nodes of a space, with those that fill up the tiles along the right and lower side of each
/// state.
fn padded_nodes(rules: &StateRules) -> u64 {
    let padded = |side: i32| (side as u64).next_multiple_of(TILE_SIDE as u64);
    padded(rules.shape.width()) * padded(rules.shape.height()) * u64::from(rules.states)
}

/// Long leaps scatter a search, so that it would use few nodes of each full tile.
fn has_full_tiles(rules: &StateRules) -> bool {
    let moves = &rules.totals.moves;
    let is_long = |(dx, dy): &Offset| dx.unsigned_abs().max(dy.unsigned_abs()) > LONGEST_SPAN;
    let are_most_short = 2 * moves.offsets().filter(is_long).count() <= moves.len();
    are_most_short && padded_nodes(rules) <= MAX_PADDING * rules.nodes()
}

/// The most nodes that a search of this space may make.
pub(crate) fn max_nodes(rules: &StateRules) -> u64 {
    if has_full_tiles(rules) {
        limits::SEARCHED_NODES.max
    } else {
        limits::SEARCHED_NODES.max / LONE_NODE_WEIGHT
    }
}

impl<'a> Search<'a, StateGraph<'a>> {
    /// A search from some nodes to the nearest goal, or to every node if there are no goals.
    ///
    /// The cache must be new, or that of the same rules and direction.
    pub(crate) fn over_states(
        graph: &'a StateGraph<'a>,
        heuristic: Heuristic<'a>,
        seeds: &[Node],
        goals: &[Node],
        cache: &'a mut Cache,
    ) -> Result<Self> {
        let rules = graph.all;
        let has_full_tiles = has_full_tiles(rules);
        cache.drop_if_large();
        if cache.nodes.len() == 0 {
            cache.nodes.reset(rules.shape.height(), has_full_tiles);
        }
        if goals.is_empty() && has_full_tiles {
            // Buffers that grow by doubling would take twice the memory.
            let nodes = padded_nodes(rules).min(max_nodes(rules)) as usize;
            cache.nodes.reserve_for(nodes)?;
            limits::reserve_total(&mut cache.compiled.tiles, nodes / TILE_NODES)?;
        }
        cache.nodes.start_search(max_nodes(rules));
        let goals = goals.iter().map(|goal| (goal.at, goal.state));
        cache.nodes.mark_goals_lazily(goals)?;

        let needs_ties = rules.totals.moves.facts().has_endless_rides;
        let order = ExpansionOrder::of(
            &heuristic,
            needs_ties,
            rules.is_unweighted() && has_full_tiles,
        );
        let progress = Progress::new(heuristic, u64::MAX);
        let mut search = Search::start(graph, progress, order, cache, false, |_, _| None);
        for seed in seeds {
            if search.explorer.nodes.is_full() {
                break;
            }
            search.add_source(seed.at, seed.state, 0)?;
        }
        Ok(search)
    }

    /// The route to the goal that the search has found, if it has found one.
    pub(crate) fn route_from(&self, sources: &[Node]) -> Result<Option<StateRoute>> {
        let (nodes, Some(goal)) = (&self.explorer.nodes, self.explorer.progress.best) else {
            return Ok(None);
        };
        let distances = |node: Node| {
            Some(nodes.score(nodes.find(node.at, node.state)?)).filter(|&score| score <= MAX_SCORE)
        };
        let searched = Searched::new(*self.explorer.graph, sources, &distances);
        let state = nodes.tile(goal.node).state;
        searched
            .route(Node { at: goal.at, state }, goal.steps as u32)
            .map(Some)
    }

    /// The distances of a search that has run to its end.
    pub(crate) fn distances(&self, seeds: &[Node]) -> Result<StateGrid> {
        match self.explorer.nodes.greatest_score() {
            ..=MAX_U16_DISTANCE => self.distances_in::<u16>(seeds),
            _ => self.distances_in::<u32>(seeds),
        }
    }

    fn distances_in<C: Cell>(&self, seeds: &[Node]) -> Result<StateGrid> {
        let graph = *self.explorer.graph;
        let nodes = &self.explorer.nodes;
        let width = graph.all.shape.width() as usize;
        let height = graph.all.shape.height() as usize;
        let index = |node: Node| {
            (node.state as usize * height + node.at.y as usize) * width + node.at.x as usize
        };

        let mut cells = limits::filled(graph.all.nodes() as usize, C::UNSEEN)?;
        for tile in nodes.tiles() {
            let state = nodes.tile(tile.start).state;
            for node in tile.filter(|&node| nodes.score(node) <= MAX_SCORE) {
                let at = nodes.square(node);
                // A backward search reaches walls too.
                if graph.direction == Direction::Forward || graph.may_reach(Node { at, state }) {
                    cells[index(Node { at, state })] = C::new(nodes.score(node));
                }
            }
        }
        for &seed in seeds {
            cells[index(seed)] = C::new(0);
        }
        Ok(StateGrid::packed(graph.all, cells))
    }
}
