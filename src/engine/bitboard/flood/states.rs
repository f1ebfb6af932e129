//! The flood of a state space, in which every move and every switch takes one step.
//!
//! The states lie one below the other in one frame, with enough blank rows between them that no leap crosses over:
//!
//! ```text
//!   +----+----+
//!   |  0 |  1 |   state 0      A rule from state 0 to state 1 moves the frontier around tile 1 by its leaps, keeps what
//!   +----+----+                lands under its mask, and adds that to tile 3. So the same tile of another state is
//!   |  2 |  3 |   state 1      always a fixed number of tiles away.
//!   +----+----+
//! ```
//!
//! The loop over layers is the usual one. Two things differ: a tile gathers from the states whose rules lead to its own, and
//! a frontier wakes the tiles around it in the states that it leads to.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x16};
use smallvec::SmallVec;

use super::leaps::{Gather, Site, Wazir};
use super::plan::{FloodPlan, NARROW_MARGIN, REACH};
use super::state::Flood;
use super::tile_set::{Spread, TileSet};
use crate::board::{Corner, Span, TILE_SIDE, Window, lanes};
use crate::engine::bitboard::frame::{Divisor, Frame, MOST_TILES, TILE_SQUARES};
use crate::engine::bitboard::shift::Shift;
use crate::engine::simd::{Chunk, LANES};
use crate::features::WRAP;
use crate::rules::{Direction, Hop, Node, StateGraph, Transition, Unrolled, both};
use crate::{Move, MoveSet, Result, Square, limits, pieces};

/// A visit to a tile tries every way into its state, however few of them have a frontier. Beyond this many, the scalar search
/// is the safer choice.
const MOST_ARRIVALS: usize = 256;

/// The most masks for each state, on average. A mask takes a bit for each square, so this is two bytes for each node.
const MASKS_PER_STATE: usize = 16;

/// The tiles may hold this many times the nodes of the space. Beyond that the scalar search takes less memory.
const MOST_PADDING: u64 = 20;

/// This many tiles take so little memory, 1 MiB for a bitboard, that neither bound applies.
const SMALL_TILES: usize = 1 << 15;

/// The flood chooses its tiles once for a *batch* of layers. A batch has several layers only if they lead from each state to at
/// most this many states. See the rows "voxels".
const MOST_STATES_IN_A_BATCH: usize = 9;

/// Leaps that lead into a state from one other, and that share a mask.
#[derive(Clone, Copy)]
struct Arrival {
    leaps: Leaps,
    /// From a tile to the same tile of the state that the leaps start in.
    to_start: isize,
    /// From a tile to its place among the masks.
    to_mask: isize,
}

#[derive(Clone, Copy)]
enum Leaps {
    Stay,
    Wazir,
    One(Shift),
}

/// A list for each state.
struct PerState<T> {
    items: Vec<T>,
    /// Where the list of each state starts, and where the last one ends.
    starts: Vec<usize>,
}

impl<T> PerState<T> {
    fn new(states: u32) -> Result<PerState<T>> {
        let mut starts = limits::with_capacity(states as usize + 1)?;
        starts.push(0);
        Ok(PerState {
            items: Vec::new(),
            starts,
        })
    }

    /// Adds the list of the next state.
    fn push(&mut self, list: &[T]) -> Result<()>
    where
        T: Copy,
    {
        limits::reserve(&mut self.items, list.len())?;
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len());
        Ok(())
    }

    #[inline(always)]
    fn of(&self, state: usize) -> &[T] {
        &self.items[self.starts[state]..self.starts[state + 1]]
    }
}

/// The rules of a space, in the form that the flood needs.
pub(super) struct StateKernel {
    tiles_per_state: Divisor,
    arrivals: PerState<Arrival>,
    /// The states that a batch can lead to from each.
    destinations: PerState<u32>,
    /// Each mask has the tiles of one state.
    masks: Vec<Chunk>,
    /// The masks whose union holds the squares of each state that can be reached.
    reachable: PerState<usize>,
}

impl Gather for &StateKernel {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let mut hit = u16x16::splat(simd, 0);
        for arrival in self.arrivals.of(self.tiles_per_state.divide(visit.tile)) {
            let frontier = visit
                .whole_frontier
                .around(visit.tile.wrapping_add_signed(arrival.to_start));
            let landed = match arrival.leaps {
                Leaps::Stay => frontier.moved(simd, 1, 0),
                Leaps::Wazir => Wazir.gather(simd, Site { frontier, ..visit }),
                Leaps::One(shift) => shift.apply(simd, frontier),
            };
            let mask = &self.masks[visit.tile.wrapping_add_signed(arrival.to_mask)];
            hit |= landed & u16x16::load_array_ref(simd, mask);
        }
        hit
    }
}

impl StateKernel {
    /// Wakes the tiles that a batch can reach from the 64 of `spread`, which start at the tile `first`.
    #[inline(never)]
    pub(super) fn wake(&self, awake: &mut TileSet<'_>, first: usize, spread: &Spread) {
        let per_state = self.tiles_per_state.get();
        let mut left = spread.any;
        while left != 0 {
            let skipped = left.trailing_zeros() as usize;
            let state = self.tiles_per_state.divide(first + skipped);
            let within = first + skipped - state * per_state;
            let own = u64::MAX >> 64usize.saturating_sub(per_state - within);
            let part = spread.part(skipped, own);
            for &to in self.destinations.of(state) {
                awake.spread(to as usize * per_state + within, &part);
            }
            left &= !(own << skipped);
        }
    }
}

/// Names a mask. A board is an index among those of the space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MaskKey<'a> {
    Landable {
        board: u32,
    },
    Hop {
        board: u32,
        mv: &'a Move,
        times: i32,
    },
}

/// The masks of a space. Rules on the same board share them.
struct Masks<'a> {
    graph: StateGraph<'a>,
    /// That of one state.
    frame: Frame,
    tiles: Vec<Chunk>,
    /// The first tile of each mask.
    firsts: BTreeMap<MaskKey<'a>, usize>,
}

impl<'a> Masks<'a> {
    /// The first tile of the mask of the squares where a move may end on a board.
    fn landable(&mut self, board: u32) -> Result<usize> {
        let first = self.tiles.len();
        if let Entry::Vacant(entry) = self.firsts.entry(MaskKey::Landable { board }) {
            entry.insert(first);
            let walls = self.graph.all.boards[board as usize].unlandable();
            limits::reserve(&mut self.tiles, self.frame.tiles())?;
            self.tiles.resize(first + self.frame.tiles(), [0; LANES]);
            self.frame
                .fill_bands(self.tiles[first..].as_flattened_mut(), [walls, None]);
        }
        Ok(self.firsts[&MaskKey::Landable { board }])
    }

    /// The first tile of the mask of the squares to which the search can come by a hop.
    fn of_hop(&mut self, board: u32, hop: Hop<'a>) -> Result<usize> {
        let rules = hop.rules;
        if hop.is_free() && (rules.direction == Direction::Forward || hop.offset() == (0, 0)) {
            return self.landable(board);
        }
        let key = MaskKey::Hop {
            board,
            mv: hop.mv,
            times: hop.times,
        };
        if let Entry::Vacant(entry) = self.firsts.entry(key) {
            entry.insert(self.tiles.len());
            limits::reserve(&mut self.tiles, self.frame.tiles())?;
            for tile in 0..self.frame.tiles() {
                let first = |index: usize| (index * TILE_SIDE) as i64;
                let corner = Corner(
                    first(tile % self.frame.pitch),
                    first(tile / self.frame.pitch),
                );
                let ends = both(
                    rules.reachable(corner),
                    rules.expandable(corner.minus(hop.offset())),
                );
                self.tiles.push(both(ends, hop.mask(corner)));
            }
        }
        Ok(self.firsts[&key])
    }

    fn are_too_many(&self) -> bool {
        let most = MASKS_PER_STATE * self.graph.all.states as usize * self.frame.tiles();
        self.tiles.len() > most.max(SMALL_TILES)
    }

    /// The ways into a state, or `None` if the flood cannot take them all.
    fn arrivals(&mut self, state: u32) -> Result<Option<SmallVec<[Arrival; 8]>>> {
        let back = self.graph.reversed();
        let own_first = (state as usize * self.frame.tiles()) as isize;
        let mut arrivals = SmallVec::new();
        for &number in back.leaving(state) {
            let Transition { rules, moves, .. } = self.graph.transition(number);
            let start = back.transition(number).to;
            let piece = Unrolled::new(rules, moves, REACH, &self.frame.window);
            let Some(piece) = piece.filter(|piece| piece.slides.is_empty()) else {
                return Ok(None);
            };
            let is_wazir = rules.direction == Direction::Forward
                && piece.leaps.iter().all(Hop::is_free)
                && *moves == pieces::Wazir.moves();
            let hops = if is_wazir {
                &piece.leaps[..1]
            } else {
                &piece.leaps
            };
            for &hop in hops {
                let leaps = match hop.offset() {
                    _ if is_wazir => Leaps::Wazir,
                    (0, 0) => Leaps::Stay,
                    offset => Leaps::One(Shift::new(offset)),
                };
                let mask = self.of_hop(self.graph.board_of(number), hop)?;
                arrivals.push(Arrival {
                    leaps,
                    to_start: (start as usize * self.frame.tiles()) as isize - own_first,
                    to_mask: mask as isize - own_first,
                });
                if arrivals.len() > MOST_ARRIVALS || self.are_too_many() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(arrivals))
    }
}

/// The states that one rule leads to from each state.
fn next_states(graph: StateGraph<'_>) -> Result<PerState<u32>> {
    let mut all = PerState::new(graph.all.states)?;
    for state in 0..graph.all.states {
        let ends = graph.leaving(state).iter();
        let mut ends = limits::listed(ends, |&number| Ok(graph.transition(number).to))?;
        ends.sort_unstable();
        ends.dedup();
        all.push(&ends)?;
    }
    Ok(all)
}

/// The states that a batch of `layers` leads to from each state, if visiting all of them in each layer wastes little.
///
/// It wastes much where a frontier leaves its state with each step, as it does where the state is the time.
fn states_within(next: &PerState<u32>, layers: u32) -> Result<Option<PerState<u32>>> {
    let states = next.starts.len() as u32 - 1;
    let mut all = PerState::new(states)?;
    for state in 0..states {
        let first = next.of(state as usize);
        if !first.is_empty() && !first.contains(&state) {
            return Ok(None);
        }
        let mut reached = SmallVec::<[u32; 16]>::from_slice(&[state]);
        let mut expanded = 0;
        for _ in 0..layers {
            let layer = expanded..reached.len();
            expanded = layer.end;
            for index in layer {
                for to in next.of(reached[index] as usize) {
                    if !reached.contains(to) {
                        reached.push(*to);
                    }
                    if reached.len() > MOST_STATES_IN_A_BATCH {
                        return Ok(None);
                    }
                }
            }
        }
        all.push(&reached)?;
    }
    Ok(Some(all))
}

/// How far any move gets along each axis. `None` if a ride has no limit.
fn reach(graph: StateGraph<'_>) -> Option<(u32, u32)> {
    let mut reach = (0, 0);
    for mv in &graph.all.totals.moves {
        let hops = mv.kind.most_hops()?;
        reach.0 = hops.saturating_mul(mv.offset.0.unsigned_abs()).max(reach.0);
        reach.1 = hops.saturating_mul(mv.offset.1.unsigned_abs()).max(reach.1);
    }
    Some(reach)
}

/// The plan, if the flood can search this space.
pub(super) fn admits(graph: StateGraph<'_>) -> Result<Option<FloodPlan<'static>>> {
    let rules = graph.all;
    let reach = reach(graph).filter(|&(x, y)| x.max(y) <= REACH);
    let is_supported = rules.is_unweighted() && !rules.totals.features.has_any(WRAP);
    let Some(reach) = reach.filter(|_| is_supported) else {
        return Ok(None);
    };
    let window = Window::whole(&rules.shape);
    let mut one_state = Frame::new(window, reach.0.max(1) as usize);
    one_state.bands = (window.height() + reach.1 as usize).div_ceil(TILE_SIDE);
    let tiles = one_state.tiles() as u64 * u64::from(rules.states);
    let is_mostly_padding = tiles * TILE_SQUARES as u64 > MOST_PADDING * rules.nodes();
    if tiles >= MOST_TILES || (is_mostly_padding && tiles > SMALL_TILES as u64) {
        return Ok(None);
    }

    let mut masks = Masks {
        graph,
        frame: one_state,
        tiles: Vec::new(),
        firsts: BTreeMap::new(),
    };
    let mut arrivals = PerState::new(rules.states)?;
    let mut reachable = PerState::new(rules.states)?;
    for state in 0..rules.states {
        let Some(own) = masks.arrivals(state)? else {
            return Ok(None);
        };
        arrivals.push(&own)?;
        let mut landable = Vec::new();
        for board in graph.boards_of_state(state) {
            limits::push(&mut landable, masks.landable(board)?)?;
            if masks.are_too_many() {
                return Ok(None);
            }
        }
        landable.dedup();
        reachable.push(&landable)?;
    }

    let next = next_states(graph)?;
    let layers = (NARROW_MARGIN / reach.0.max(reach.1).max(1)).max(1);
    let (batch, destinations) = match states_within(&next, layers)? {
        Some(within) => (layers, within),
        None => (1, next),
    };
    let kernel = StateKernel {
        tiles_per_state: Divisor::new(one_state.tiles()),
        arrivals,
        destinations,
        masks: masks.tiles,
        reachable,
    };
    let rows = one_state.bands * TILE_SIDE * rules.states as usize;
    let stacked = Window {
        y: Span::whole(rows as i32, false),
        ..window
    };
    let frame = Frame::new(stacked, reach.0.max(1) as usize);
    Ok(Some(FloodPlan::of_states(frame, kernel, batch, reach)))
}

impl Flood<'_> {
    /// Fills a blank flood: with the squares of each state that can be reached, and with the seeds.
    pub(super) fn load_states(&mut self, kernel: &StateKernel, seeds: &[Node]) {
        let frame = self.plan.frame;
        let per_state = kernel.tiles_per_state.get();
        let unseen = self.unseen[frame.first_word(0)..]
            .as_chunks_mut::<LANES>()
            .0;
        for (state, tiles) in unseen[..frame.tiles()].chunks_mut(per_state).enumerate() {
            for &first in kernel.reachable.of(state) {
                for (tile, mask) in tiles.iter_mut().zip(&kernel.masks[first..]) {
                    *tile = lanes(|x| tile[x] | mask[x]);
                }
            }
        }
        let rows = (per_state / frame.pitch * TILE_SIDE) as i32;
        for seed in seeds {
            self.add_seed(Square::new(seed.at.x, seed.at.y + seed.state as i32 * rows));
        }
    }
}
