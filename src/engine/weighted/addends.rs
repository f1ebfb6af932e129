//! A cache of the [`Addends`] of the tiles that are being visited.
//!
//! The addends hold all that the board says about a leap, so the loops that relax a tile know
//! nothing of terrain or direction. A tile is visited several times in quick succession, so the
//! cache has *slots* for the latest tiles, and reuses the oldest slot first.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::field::Tile;
use super::plan::RelaxPlan;
use super::scratch::{SCRATCH_LEN, Scratch};
use crate::board::{TILE_SIDE, TileMask};
use crate::cell::Cell;
use crate::engine::bitboard::frame::Frame;
use crate::engine::{Job, simd};
use crate::rules::{Addends, Pricer};
use crate::{Result, limits};

/// In bytes.
const CACHE_LINE: usize = 64;

/// The most tiles whose addends are cached at once.
const MOST_SLOTS: usize = 1024;

/// The buffers that one search leaves to the next.
#[derive(Default)]
pub(super) struct AddendBuffers {
    /// The two bitboards of a [`Ground`].
    words: Vec<u16>,
    /// [`AddendCache::slot_of`], and then [`AddendCache::tile_in`].
    slots: Vec<u32>,
}

/// The terrain of the window, as two bitboards.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    /// The layout of both bitboards.
    pub(super) frame: Frame,
    /// The squares that the search may give a distance to.
    pub(super) reachable: &'a [u16],
    /// The squares that are expanded once they are reached.
    pub(super) expandable: &'a [u16],
}

impl Ground<'_> {
    /// The index of a tile's first word in either bitboard.
    #[inline(always)]
    pub(super) fn first_word(&self, (column, row): Tile) -> usize {
        self.frame.first_word(row * self.frame.pitch + column)
    }
}

/// The tile of a bitboard that starts at a word.
pub(super) fn tile_at(bitboard: &[u16], word: usize) -> &TileMask {
    &bitboard[word..word + TILE_SIDE].as_chunks().0[0]
}

/// The addends of one tile.
#[derive(Clone, Copy)]
pub(super) struct TileAddends<'a, C> {
    /// One for all the [shared](RelaxPlan::shared) leaps if there are any, and then one for each
    /// other leap.
    pub(super) of_leaps: &'a [Addends<C>],
    /// All `UNSEEN`, for a leap that the piece lacks.
    pub(super) never: &'a Addends<C>,
}

pub(super) struct AddendCache<'a, C> {
    plan: &'a RelaxPlan<'a>,
    pricer: Pricer,
    ground: Ground<'a>,
    /// Each slot has `per_slot` of these: see [`TileAddends::of_leaps`].
    addends: &'a mut [Addends<C>],
    per_slot: usize,
    /// See [`TileAddends::never`].
    never: &'a Addends<C>,
    /// For each tile, the slot that it had last, or `u32::MAX`.
    slot_of: &'a mut [u32],
    /// For each slot, the tile that it holds, or `u32::MAX`.
    tile_in: &'a mut [u32],
    oldest_slot: usize,
}

impl<'a, C: Cell + SimdIntElement> AddendCache<'a, C> {
    /// Cuts `cell_buffer` into a scratch area, which it returns too, and the addends.
    pub(super) fn new(
        job: &Job<'_>,
        plan: &'a RelaxPlan<'a>,
        cell_buffer: &'a mut Vec<C>,
        buffers: &'a mut AddendBuffers,
    ) -> Result<(Self, &'a mut Scratch<C>)> {
        let field = &plan.field;
        let frame = Frame::new(job.window, 1);
        let words = simd::refill(&mut buffers.words, 2 * frame.len(), 0)?;
        let (reachable, expandable) = words.split_at_mut(frame.len());
        frame.fill(reachable, [job.rules.walls(), None]);
        frame.fill(expandable, job.rules.dead_ends());

        // Enough slots for a frontier as long as the window's boundary.
        let boundary = 2 * (field.across + field.down);
        let slots = field.tiles().min(boundary).min(MOST_SLOTS);
        let per_slot = plan.leaps.len() - plan.first_priced();
        let len = SCRATCH_LEN + (1 + slots * per_slot) * TILE_SIDE * TILE_SIDE + CACHE_LINE;
        if cell_buffer.len() < len {
            *cell_buffer = limits::filled(len, C::UNSEEN)?;
        }
        let bytes_to_line = cell_buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let (scratch, rest) = cell_buffer[bytes_to_line / size_of::<C>()..]
            .split_first_chunk_mut()
            .expect("the buffer holds a scratch area");
        // `never` has the same place in every search and is not written, so it stays `UNSEEN`.
        let (never, addends) = (rest.as_chunks_mut().0.as_chunks_mut().0)
            .split_first_mut()
            .expect("the buffer holds the addends");

        let indices = simd::refill(&mut buffers.slots, field.tiles() + slots, u32::MAX)?;
        let (slot_of, tile_in) = indices.split_at_mut(field.tiles());
        let cache = AddendCache {
            plan,
            pricer: Pricer::new(plan.scale),
            ground: Ground {
                frame,
                reachable,
                expandable,
            },
            addends,
            per_slot,
            never,
            slot_of,
            tile_in,
            oldest_slot: 0,
        };
        Ok((cache, scratch))
    }

    pub(super) fn ground(&self) -> Ground<'a> {
        self.ground
    }

    /// The addends of a tile. They are computed unless a slot still holds them.
    #[inline(always)]
    pub(super) fn of<S: Simd, V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>>(
        &mut self,
        simd: S,
        tile: Tile,
    ) -> TileAddends<'_, C> {
        let plan = self.plan;
        let index = tile.1 * plan.field.across + tile.0;
        let mut slot = self.slot_of[index] as usize;
        if self.tile_in.get(slot) != Some(&(index as u32)) {
            slot = self.oldest_slot;
            let is_last = slot + 1 == self.tile_in.len();
            self.oldest_slot = if is_last { 0 } else { slot + 1 };
            self.slot_of[index] = slot as u32;
            self.tile_in[slot] = index as u32;

            let corner = plan.field.window.corner(tile);
            let reachable = *tile_at(self.ground.reachable, self.ground.first_word(tile));
            let addends = &mut self.addends[slot * self.per_slot..];
            for (out, leap) in addends.iter_mut().zip(&plan.leaps[plan.first_priced()..]) {
                self.pricer
                    .write::<S, C, V>(simd, leap, (corner, reachable), out);
            }
        }
        TileAddends {
            of_leaps: &self.addends[slot * self.per_slot..][..self.per_slot],
            never: self.never,
        }
    }
}
