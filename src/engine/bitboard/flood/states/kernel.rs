//! What the flood of a state space does differently: how it loads, gathers and wakes tiles.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x16};

use super::PerState;
use crate::Square;
use crate::board::{TILE_SIDE, lanes};
use crate::engine::bitboard::flood::buffers::Flood;
use crate::engine::bitboard::flood::leaps::{Gather, Site, Wazir};
use crate::engine::bitboard::flood::tile_set::{Spread, TileSet};
use crate::engine::bitboard::frame::Divisor;
use crate::engine::bitboard::shift::Shift;
use crate::engine::simd::Chunk;
use crate::rules::Node;

/// Leaps that lead into a state from one other, and that share a mask.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) leaps: LeapKind,
    /// Added to a tile's number, it gives the tile's twin in the state that the leaps start in.
    pub(super) to_start: isize,
    /// Added to a tile's number, it gives the index of the tile's mask in [`StateKernel::masks`].
    pub(super) to_mask: isize,
}

/// How the leaps of an [`Arrival`] move the frontier: not at all, as for a switch; by all four
/// leaps of the wazir; or by one offset.
#[derive(Clone, Copy)]
pub(super) enum LeapKind {
    Stay,
    Wazir,
    One(Shift),
}

/// The rules of a space, in the form that the flood needs.
pub(in super::super) struct StateKernel {
    pub(super) tiles_per_state: Divisor,
    pub(super) arrivals: PerState<Arrival>,
    /// The states that a batch can lead to from each.
    pub(super) destinations: PerState<u32>,
    /// All masks, one after another. Each has as many tiles as one state.
    pub(super) masks: Vec<Chunk>,
    /// For each state, the first tiles of the masks whose union is its reachable squares.
    pub(super) reachable: PerState<usize>,
}

impl Gather for &StateKernel {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let mut reached = u16x16::splat(simd, 0);
        for arrival in self.arrivals.of(self.tiles_per_state.divide(site.tile)) {
            let frontier = site
                .whole_frontier
                .around(site.tile.wrapping_add_signed(arrival.to_start));
            let landed = match arrival.leaps {
                LeapKind::Stay => frontier.moved(simd, 1, 0),
                LeapKind::Wazir => Wazir.gather(simd, Site { frontier, ..site }),
                LeapKind::One(shift) => shift.apply(simd, frontier),
            };
            let mask = &self.masks[site.tile.wrapping_add_signed(arrival.to_mask)];
            reached |= landed & u16x16::load_array_ref(simd, mask);
        }
        reached
    }
}

impl StateKernel {
    /// Wakes the tiles that a batch can reach from the 64 tiles of `spread`, which start at the
    /// tile `first` and may belong to several states.
    #[inline(never)]
    pub(in super::super) fn wake(&self, awake: &mut TileSet<'_>, first: usize, spread: &Spread) {
        let per_state = self.tiles_per_state.get();
        let mut remaining = spread.any;
        while remaining != 0 {
            let skipped = remaining.trailing_zeros() as usize;
            let state = self.tiles_per_state.divide(first + skipped);
            let within = first + skipped - state * per_state;
            let own = u64::MAX >> 64usize.saturating_sub(per_state - within);
            let part = spread.part(skipped, own);
            for &to in self.destinations.of(state) {
                awake.spread(to as usize * per_state + within, &part);
            }
            remaining &= !(own << skipped);
        }
    }
}

impl Flood<'_> {
    /// Fills a blank flood: with the squares of each state that can be reached, and with the seeds.
    pub(in super::super) fn load_states(&mut self, kernel: &StateKernel, seeds: &[Node]) {
        let frame = self.plan.frame;
        let per_state = kernel.tiles_per_state.get();
        let unseen = self.unseen[frame.first_word(0)..]
            .as_chunks_mut::<TILE_SIDE>()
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
