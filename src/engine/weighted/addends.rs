//! The addends of the tiles that are being visited.
//!
//! All that the board has to say is in these, so the loop that relaxes a tile knows nothing of terrain or direction. A
//! tile is visited several times within a short while, so those of the last few tiles are kept.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::field::{SIDE, Scratch, Tile};
use super::plan::RelaxPlan;
use super::tile::words;
use crate::cell::Cell;
use crate::engine::bitboard::frame::Frame;
use crate::engine::{Job, simd};
use crate::rules::{Addends, Pricer};
use crate::{Result, limits};

const CACHE_LINE: usize = 64;

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct CacheRoom {
    words: Vec<u16>,
    /// For each tile the slot that it had last, and then for each slot the tile that has it.
    slots: Vec<u32>,
}

pub(super) struct Cache<'a, C> {
    plan: &'a RelaxPlan<'a>,
    pricer: Pricer,
    frame: Frame,
    /// Bitboards of the squares that the search labels, and of those that it goes on from.
    labelled: &'a [u16],
    expanded: &'a [u16],
    /// Each slot has one for the leaps that share theirs, if there are any, and one for each other leap.
    addends: &'a mut [Addends<C>],
    per_slot: usize,
    /// Those of a leap that the piece lacks.
    never: &'a Addends<C>,
    slot_of: &'a mut [u32],
    tile_in: &'a mut [u32],
    oldest: usize,
}

impl<'a, C: Cell + SimdIntElement> Cache<'a, C> {
    /// Also returns room for a scratch square.
    pub(super) fn new(
        job: &Job<'_>,
        plan: &'a RelaxPlan<'a>,
        room: &'a mut Vec<C>,
        buffers: &'a mut CacheRoom,
    ) -> Result<(Self, &'a mut Scratch<C>)> {
        let (field, frame) = (&plan.field, Frame::new(job.window, 1));
        let (labelled, expanded) =
            simd::refill(&mut buffers.words, 2 * frame.len(), 0)?.split_at_mut(frame.len());
        frame.fill(labelled, [job.rules.walls(), None]);
        frame.fill(expanded, job.rules.dead_ends());

        // Enough for a frontier that spans the window.
        let slots = field.tiles().min(2 * (field.across + field.down)).min(1024);
        let per_slot = plan.leaps.len() - plan.shared.saturating_sub(1);
        let scratch = size_of::<Scratch<C>>() / size_of::<C>();
        let len = scratch + (1 + slots * per_slot) * SIDE * SIDE + CACHE_LINE;
        if room.len() < len {
            *room = limits::filled(len, C::UNSEEN)?;
        }
        let skip = room.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<C>();
        let (scratch, rest) = room[skip..]
            .split_first_chunk_mut()
            .expect("the room has just been made");
        // These lie where they did in the last search, and are never written.
        let (never, addends) = rest.split_at_mut(SIDE * SIDE);
        let never = never
            .as_chunks()
            .0
            .first_chunk()
            .expect("the room has just been made");
        let (slot_of, tile_in) = simd::refill(&mut buffers.slots, field.tiles() + slots, u32::MAX)?
            .split_at_mut(field.tiles());
        let addends = addends.as_chunks_mut().0.as_chunks_mut().0;
        let cache = Cache {
            plan,
            pricer: Pricer::new(plan.scale),
            frame,
            labelled,
            expanded,
            addends,
            per_slot,
            never,
            slot_of,
            tile_in,
            oldest: 0,
        };
        Ok((cache, scratch))
    }

    /// The layout of the bitboards, and those of the squares that the search labels and that it goes on from.
    pub(super) fn bitboards(&self) -> (Frame, &'a [u16], &'a [u16]) {
        (self.frame, self.labelled, self.expanded)
    }

    /// The addends of a tile: first that of the shared leaps, if there are any, and then one for each other leap.
    /// After them come those of a leap that can never be made.
    #[inline(always)]
    pub(super) fn of<S: Simd, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
        &mut self,
        simd: S,
        tile: Tile,
    ) -> (&[Addends<C>], &Addends<C>) {
        let index = tile.1 * self.plan.field.across + tile.0;
        let mut slot = self.slot_of[index] as usize;
        if self.tile_in.get(slot) != Some(&(index as u32)) {
            slot = self.oldest;
            self.oldest = if slot + 1 == self.tile_in.len() {
                0
            } else {
                slot + 1
            };
            (self.slot_of[index], self.tile_in[slot]) = (slot as u32, index as u32);
            let (window, word) = (
                &self.plan.field.window,
                self.frame.first_word(tile.1 * self.frame.pitch + tile.0),
            );
            // The last of the shared leaps stands for all of them.
            let leaps = &self.plan.leaps[self.plan.shared.saturating_sub(1)..];
            for (addends, leap) in self.addends[slot * self.per_slot..].iter_mut().zip(leaps) {
                self.pricer.write::<S, C, V>(
                    simd,
                    leap,
                    (window.corner(tile), *words(self.labelled, word)),
                    addends,
                );
            }
        }
        (
            &self.addends[slot * self.per_slot..][..self.per_slot],
            self.never,
        )
    }
}
