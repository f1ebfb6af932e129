//! The legal leaps of every square, compiled a tile at a time and kept until the board changes
//! there.

use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::graph::Graph;
use super::nodes::{NodeId, Nodes, TILE_NODES, Tile};
use crate::board::{Corner, TILE_SIDE, TileMask, TileRows, inside, lanes};
use crate::features::{EXTRAS, SQUARE_COSTS, WRAP};
use crate::map::SquareMap;
use crate::moves::Offset;
use crate::rules::{Direction, Hop, Transition, both};
use crate::{Board, Move, MoveKind, Result, Square, limits};

/// The most leaps of a state that are compiled: one for each bit of a square's mask.
pub(super) const MAX_LEAPS: usize = u16::BITS as usize;

/// A piece is compiled if no hop or leg spans more than this many squares. So a tile's masks depend
/// only on that tile and its eight neighbours.
pub(super) const LONGEST_SPAN: u32 = 8;

/// A tile and the eight around it.
const NEIGHBOURS: usize = 9;

/// Names one move of one transition.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveId {
    pub(super) transition: u32,
    pub(super) index: u32,
}

/// A leap that has a bit in the masks.
#[derive(Clone, Copy, Default)]
pub(super) struct Leap {
    pub(super) id: MoveId,
    /// Its steps onto a square that costs 1.
    pub(super) cost: u32,
    /// Reversed in a backward search.
    pub(super) offset: (i8, i8),
    /// What it adds to a node's number within a tile.
    pub(super) index_offset: i16,
    /// Where the nine tiles of the state that it leads to start among a compiled tile's neighbours.
    pub(super) first_neighbour: u8,
}

/// The moves from one state, grouped by how their successors are found.
#[derive(Default)]
pub(super) struct Plan {
    /// The first `leap_count` are in use.
    pub(super) leaps: [Leap; MAX_LEAPS],
    pub(super) leap_count: usize,
    /// The lowest eight bits of each leap's `index_offset`.
    pub(super) index_offsets: [u8; MAX_LEAPS],
    /// For each column of a tile and for each row, a bit for each leap that leaves the tile from
    /// there.
    pub(super) leaving_columns: [u16; TILE_SIDE],
    pub(super) leaving_rows: [u16; TILE_SIDE],
    /// Rides, long leaps, and leaps beyond the first [`MAX_LEAPS`].
    pub(super) slow_moves: Vec<MoveId>,
    /// The distinct states that the leaps lead to.
    destinations: SmallVec<[u32; 4]>,
}

impl Plan {
    fn new(graph: &impl Graph, state: u32, has_full_tiles: bool) -> Result<Plan> {
        let mut plan = Plan::default();
        for &number in graph.leaving(state) {
            let Transition { rules, moves, to } = graph.transition(number);
            let (x, y) = moves.facts().span;
            let is_compiled = has_full_tiles && x.max(y) <= LONGEST_SPAN;
            // Of equal routes, BFS finds the one whose moves come first in this list. With the
            // straight moves first, that route has few turns.
            for is_straight in [true, false] {
                let is_due =
                    |(_, mv): &(u32, &Move)| (mv.offset.0 == 0 || mv.offset.1 == 0) == is_straight;
                for (index, mv) in (0..).zip(moves).filter(is_due) {
                    let id = MoveId {
                        transition: number,
                        index,
                    };
                    if is_compiled && mv.kind == MoveKind::Leap && plan.leap_count < MAX_LEAPS {
                        plan.add_leap(id, rules.direction.offset(mv), mv.cost, to, to != state);
                    } else {
                        limits::push(&mut plan.slow_moves, id)?;
                    }
                }
            }
        }
        Ok(plan)
    }

    pub(super) fn leaps(&self) -> &[Leap] {
        &self.leaps[..self.leap_count]
    }

    fn add_leap(&mut self, id: MoveId, (dx, dy): Offset, cost: u16, to: u32, changes_state: bool) {
        if !self.destinations.contains(&to) {
            self.destinations.push(to);
        }
        let place = self
            .destinations
            .iter()
            .take_while(|&&state| state != to)
            .count();
        let bit = self.leap_count;
        self.leap_count += 1;
        self.leaps[bit] = Leap {
            id,
            cost: cost.into(),
            offset: (dx as i8, dy as i8),
            index_offset: (dy * TILE_SIDE as i32 + dx) as i16,
            first_neighbour: (place * NEIGHBOURS) as u8,
        };
        self.index_offsets[bit] = self.leaps[bit].index_offset as u8;
        // Another state has tiles of its own.
        let leaves = |from: usize, by: i32| {
            changes_state | ((from as i16 + by as i16) as u16 >= TILE_SIDE as u16)
        };
        self.leaving_columns = lanes(|x| self.leaving_columns[x] | u16::from(leaves(x, dx)) << bit);
        self.leaving_rows = lanes(|y| self.leaving_rows[y] | u16::from(leaves(y, dy)) << bit);
    }
}

pub(super) struct CompiledTile {
    /// For each square, a bit for each of the plan's leaps that can be made from it without
    /// crossing a seam.
    pub(super) masks: TileRows,
    /// For each leap, the extra steps of its edge from each square. Empty if all are 0.
    pub(super) extras: Vec<TileRows>,
    /// The index of its state's plan.
    pub(super) plan: u32,
    /// Its top left square.
    pub(super) corner: Square,
    /// For each state that it leads to, the first nodes of the nine tiles around it in row-major
    /// order, or `u32::MAX` until a leap has gone there.
    pub(super) neighbours: SmallVec<[NodeId; NEIGHBOURS]>,
    /// A lower bound on the cost of each square, in row-major order. `None` if no board of the
    /// state has square costs.
    pub(super) least_costs: Option<[u8; TILE_NODES]>,
    /// Whether a square may have a successor that its mask leaves out.
    pub(super) has_slow_moves: bool,
    is_stale: bool,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// Keyed by `(state, 0)`.
    pub(super) plans: SquareMap<Plan>,
    pub(super) tiles: Vec<CompiledTile>,
    /// How often a tile has been compiled.
    #[cfg(test)]
    pub(super) compilations: usize,
}

impl Compiled {
    /// Forgets everything. The nodes must be reset too.
    pub(super) fn clear(&mut self) {
        self.plans.clear();
        self.tiles.clear();
    }

    /// Has the tile of a node compiled again before its next use.
    pub(super) fn invalidate(&mut self, nodes: &Nodes, node: NodeId) {
        if let Some(tile) = self.tiles.get_mut(nodes.tile(node).compiled as usize) {
            tile.is_stale = true;
        }
    }

    /// The index of a state's plan.
    pub(super) fn plan_index(
        &mut self,
        graph: &impl Graph,
        nodes: &Nodes,
        state: u32,
    ) -> Result<usize> {
        let key = Square::new(state as i32, 0);
        match self.plans.index_of(key) {
            Some(index) => Ok(index),
            None => Ok(self
                .plans
                .entry(key, Plan::new(graph, state, nodes.has_full_tiles())?)?
                .0),
        }
    }

    /// The index of the compiled tile of a node, which is up to date.
    #[inline(always)]
    pub(super) fn tile_index(
        &mut self,
        graph: &impl Graph,
        nodes: &mut Nodes,
        node: NodeId,
    ) -> Result<usize> {
        let index = nodes.touch(node as usize / TILE_NODES).compiled as usize;
        match self.tiles.get(index) {
            Some(tile) if !tile.is_stale => Ok(index),
            _ => self.compile(graph, nodes, node),
        }
    }

    #[cold]
    fn compile(&mut self, graph: &impl Graph, nodes: &mut Nodes, node: NodeId) -> Result<usize> {
        if nodes.tile(node).compiled == u32::MAX {
            let plan = self.plan_index(graph, nodes, nodes.tile(node).state)?;
            nodes.tile_mut(node).compiled = self.add_tile(plan, nodes.tile(node).corner)?;
        }
        let Tile {
            corner,
            state,
            compiled,
            ..
        } = *nodes.tile(node);
        let tile = &mut self.tiles[compiled as usize];
        let plan = &self.plans.entries()[tile.plan as usize].1;
        tile.write_leaps(graph, plan, Corner::at(corner))?;
        tile.least_costs = least_costs(graph, state, Corner::at(corner));
        let half = TILE_SIDE as i32 / 2;
        let has_local_rules = [(0, 0), (half, 0), (0, half), (half, half)]
            .into_iter()
            .any(|quarter| !graph.local(state, corner + quarter).is_empty());
        tile.has_slow_moves = has_local_rules
            || !plan.slow_moves.is_empty()
            || graph.leaving(state).iter().any(|&number| {
                let rules = graph.transition(number).rules;
                rules.has_links_in_tile(corner) || is_near_seam(rules.board, corner)
            });
        tile.is_stale = false;
        #[cfg(test)]
        {
            self.compilations += 1;
        }
        Ok(compiled as usize)
    }

    fn add_tile(&mut self, plan: usize, corner: Square) -> Result<u32> {
        let destinations = self.plans.entries()[plan].1.destinations.len();
        let tile = CompiledTile {
            masks: TileRows::default(),
            extras: Vec::new(),
            plan: plan as u32,
            corner,
            neighbours: smallvec![u32::MAX; NEIGHBOURS * destinations],
            least_costs: None,
            has_slow_moves: false,
            is_stale: true,
        };
        limits::push(&mut self.tiles, tile)?;
        Ok(self.tiles.len() as u32 - 1)
    }
}

impl CompiledTile {
    fn write_leaps(&mut self, graph: &impl Graph, plan: &Plan, corner: Corner) -> Result<()> {
        self.masks = TileRows::default();
        self.extras.clear();

        for (bit, leap) in plan.leaps().iter().enumerate() {
            let Transition { rules, moves, .. } = graph.transition(leap.id.transition);
            let hop = Hop::new(rules, &moves.list()[leap.id.index as usize]);
            let mut starts = legal_starts(&hop, corner);
            for row in &mut self.masks {
                *row = lanes(|x| row[x] | (starts[x] & 1) << bit);
                starts = lanes(|x| starts[x] >> 1);
            }

            let start = if rules.direction == Direction::Forward {
                corner
            } else {
                corner.plus(hop.offset())
            };
            if rules.features.has_any(EXTRAS)
                && let extras = hop.extras_from(start)
                && extras != TileRows::default()
            {
                if self.extras.is_empty() {
                    self.extras = limits::filled(plan.leap_count, TileRows::default())?;
                }
                self.extras[bit] = extras;
            }
        }
        Ok(())
    }
}

/// What a move from this state pays at the least for landing on each square of a tile, if any board
/// has square costs.
fn least_costs(graph: &impl Graph, state: u32, corner: Corner) -> Option<[u8; TILE_NODES]> {
    let mut all = graph
        .leaving(state)
        .iter()
        .map(|&number| graph.transition(number).rules);
    let rules = all.find(|rules| rules.features.has_any(SQUARE_COSTS))?;
    let mut surcharges = TileRows::default();
    // Going backwards, a move pays for the square that the search takes it from.
    if graph.leaving(state).len() == 1 && rules.direction == Direction::Forward {
        rules.board.read_surcharges(corner, &mut surcharges);
    }
    let surcharges = surcharges.as_flattened();
    Some(core::array::from_fn(|index| {
        surcharges[index].min(254) as u8 + 1
    }))
}

/// The squares of a tile from which the search can take a hop without crossing a seam.
fn legal_starts(hop: &Hop<'_>, corner: Corner) -> TileMask {
    let rules = hop.rules;
    let landings = corner.plus(hop.offset());
    let mut starts = rules.reachable(landings);
    if rules.has_dead_ends() {
        starts = both(starts, rules.expandable(corner));
    }
    if !hop.is_free() {
        starts = both(starts, hop.mask(landings));
    }
    if rules.features.has_any(WRAP) {
        let first = Square::new(landings.0 as i32, landings.1 as i32);
        let size = (rules.board.width(), rules.board.height());
        let overlaps = first.x < size.0 && first.y < size.1;
        starts = if overlaps {
            both(starts, inside(first, size))
        } else {
            [0; TILE_SIDE]
        };
    }
    starts
}

/// Whether a compiled leap from the tile that starts at `corner` may cross a seam.
fn is_near_seam(board: &Board, corner: Square) -> bool {
    let is_near =
        |first: i32, side: i32| first == 0 || side - first < TILE_SIDE as i32 + LONGEST_SPAN as i32;
    (board.wrap().joins_x() && is_near(corner.x, board.width()))
        || (board.wrap().joins_y() && is_near(corner.y, board.height()))
}
