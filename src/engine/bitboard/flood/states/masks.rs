//! Compiles the rules of a state space into leaps, and the masks on which they can land.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::PerState;
use super::kernel::{Arrival, LeapKind};
use crate::board::{Corner, TILE_SIDE};
use crate::engine::bitboard::flood::piece::REACH;
use crate::engine::bitboard::frame::Frame;
use crate::engine::bitboard::shift::Shift;
use crate::engine::simd::Chunk;
use crate::rules::{Direction, Hop, StateGraph, Transition, Unrolled, both};
use crate::{Move, MoveSet, Result, limits, pieces};

/// The most ways into one state. A visit to a tile tries them all, however few have a frontier, so
/// with more the planes are the safer choice.
const MAX_ARRIVALS: usize = 256;

/// The most local rules into one state. The flood tries them in every tile, and the planes do not.
const MAX_LOCAL_RULES: usize = 16;

/// The most masks for each state, on average. A mask takes a bit for each square, so this is two
/// bytes for each node.
const MASKS_PER_STATE: usize = 16;

/// A bitboard of this many tiles takes only 1 MiB, so up to here neither `MAX_PADDING` nor
/// [`MASKS_PER_STATE`] applies.
pub(super) const SMALL_TILES: usize = 1 << 15;

/// The fields of a [`StateKernel`](super::StateKernel) that hold masks or point at them.
pub(super) struct Compiled {
    pub(super) arrivals: PerState<Arrival>,
    pub(super) masks: Vec<Chunk>,
    pub(super) reachable: PerState<usize>,
}

/// Compiles every rule. `None` if one has a slide, or there are too many leaps or masks.
pub(super) fn compile(graph: StateGraph<'_>, one_state: Frame) -> Result<Option<Compiled>> {
    let states = graph.all.states;
    let mut masks = Masks {
        graph,
        frame: one_state,
        tiles: Vec::new(),
        firsts: BTreeMap::new(),
    };
    let mut arrivals = PerState::new(states)?;
    let mut reachable = PerState::new(states)?;
    for state in 0..states {
        let Some(own) = masks.arrivals(state)? else {
            return Ok(None);
        };
        arrivals.push(&own)?;
        let mut landable = Vec::new();
        for board in graph.boards_of(state, None) {
            limits::push(&mut landable, masks.landable(board)?)?;
            if masks.are_too_many() {
                return Ok(None);
            }
        }
        landable.dedup();
        reachable.push(&landable)?;
    }
    Ok(Some(Compiled {
        arrivals,
        masks: masks.tiles,
        reachable,
    }))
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
    /// The frame of one state.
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
            self.tiles
                .resize(first + self.frame.tiles(), [0; TILE_SIDE]);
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
        if back.leaving(state).local.len() > MAX_LOCAL_RULES {
            return Ok(None);
        }
        for number in back.leaving(state).all() {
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
                    _ if is_wazir => LeapKind::Wazir,
                    (0, 0) => LeapKind::Stay,
                    offset => LeapKind::One(Shift::new(offset)),
                };
                let mask = self.of_hop(self.graph.board_of(number), hop)?;
                arrivals.push(Arrival {
                    leaps,
                    to_start: (start as usize * self.frame.tiles()) as isize - own_first,
                    to_mask: mask as isize - own_first,
                });
                if arrivals.len() > MAX_ARRIVALS || self.are_too_many() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(arrivals))
    }
}
