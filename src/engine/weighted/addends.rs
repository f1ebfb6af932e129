//! What each leap adds to the steps of each square of a tile.
//!
//! All that the board has to say is in these, so the loop that relaxes a tile knows nothing of terrain or direction. A
//! tile is visited several times within a short while, so those of the last few tiles are kept.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x16};

use super::field::SIDE;
use super::plan::Plan;
use super::tile::Scratch;
use super::{Tile, load};
use crate::engine::bitboard::frame::Frame;
use crate::engine::bitboard::shift::shifted;
use crate::engine::{Job, simd};
use crate::map::Cell;
use crate::rules::Direction;
use crate::{Result, limits};

/// For each square of a tile, the steps of a leap that ends there, or `UNSEEN` if none can.
pub(super) type Addends<C> = [[C; SIDE]; SIDE];

const CACHE_LINE: usize = 64;

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct Buffers {
    words: Vec<u16>,
    /// For each tile the slot that it had last, and then for each slot the tile that has it.
    slots: Vec<u32>,
}

pub(super) struct Cache<'a, C> {
    plan: &'a Plan<'a>,
    is_forward: bool,
    frame: Frame,
    /// Bitboards of the squares that the search labels, that it goes on from, and that do not block a leg.
    labelled: &'a [u16],
    expanded: &'a [u16],
    passable: &'a [u16],
    /// Each cost less 1, laid out like the cells. Empty if all are 1.
    surcharges: &'a [C],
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
    #[inline(always)]
    pub(super) fn new(
        simd: impl Simd,
        job: &Job<'_>,
        plan: &'a Plan<'a>,
        room: &'a mut Vec<C>,
        buffers: &'a mut Buffers,
    ) -> Result<(Self, &'a mut Scratch<C>)> {
        let (field, rules, is_forward) = (&plan.field, job.rules(), job.direction == Direction::Forward);
        let frame = Frame::new(job.window, field.span.0.max(1));
        let (labelled, rest) = simd::refill(&mut buffers.words, 3 * frame.len(), 0)?.split_at_mut(frame.len());
        let (expanded, passable) = rest.split_at_mut(frame.len());
        frame.fill(labelled, [rules.walls(), None]);
        frame.fill(expanded, rules.dead_ends());
        frame.fill(passable, [job.board.impassable().filter(|_| !job.facts().is_plain()), None]);
        if job.window.wraps() {
            frame.wrap(simd, expanded);
            frame.wrap(simd, passable);
        }

        // Enough for a frontier that spans the window.
        let slots = field.tiles().min(2 * (field.across + field.down)).min(1024);
        let per_slot = plan.leaps.len() - plan.shared.saturating_sub(1);
        let painted = if job.board.costs().is_some() { field.len } else { 0 };
        let scratch = size_of::<Scratch<C>>() / size_of::<C>();
        let len = scratch + painted + (1 + slots * per_slot) * SIDE * SIDE + CACHE_LINE;
        if room.len() < len {
            *room = limits::filled(len, C::UNSEEN)?;
        }
        let skip = room.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<C>();
        let (scratch, rest) = room[skip..].split_first_chunk_mut().expect("the room has just been made");
        // These lie where they did in the last search, and are never written.
        let (never, rest) = rest.split_at_mut(SIDE * SIDE);
        let never = never.as_chunks().0.first_chunk().expect("the room has just been made");
        let (surcharges, addends) = rest.split_at_mut(painted);
        job.board.costs().inspect(|costs| field.paint(surcharges, costs));
        let (slot_of, tile_in) =
            simd::refill(&mut buffers.slots, field.tiles() + slots, u32::MAX)?.split_at_mut(field.tiles());
        let addends = addends.as_chunks_mut().0.as_chunks_mut().0;
        let cache = Cache {
            plan,
            is_forward,
            frame,
            labelled,
            expanded,
            passable,
            surcharges,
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
            self.oldest = if slot + 1 == self.tile_in.len() { 0 } else { slot + 1 };
            (self.slot_of[index], self.tile_in[slot]) = (slot as u32, index as u32);
            self.prepare::<S, V>(simd, tile, slot);
        }
        (&self.addends[slot * self.per_slot..][..self.per_slot], self.never)
    }

    #[inline(always)]
    fn prepare<S: Simd, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(&mut self, simd: S, tile: Tile, slot: usize) {
        let (plan, field) = (self.plan, &self.plan.field);
        let (first, stride, pitch) = (field.first_cell(tile), field.layout.stride, self.frame.pitch);
        let number = tile.1 * pitch + tile.0;
        let labelled: u16x16<S> = load(simd, self.labelled, self.frame.first_word(number));

        // The last of the shared leaps stands for all of them.
        let leaps = (plan.shared.saturating_sub(1)..).zip(&plan.leaps[plan.shared.saturating_sub(1)..]);
        for (addends, (index, leap)) in self.addends[slot * self.per_slot..].iter_mut().zip(leaps) {
            let (mut able, mut paid) = (labelled, first);
            if index >= plan.shared {
                able &= shifted(simd, self.expanded, pitch, number, leap.offset());
                leap.each_leg(
                    #[inline(always)]
                    |leg| able &= shifted(simd, self.passable, pitch, number, leg),
                );
                if !self.is_forward {
                    paid = first.wrapping_add_signed(-field.layout.distance(leap.offset()));
                }
            }
            let surcharges = self.surcharges.get(paid..).unwrap_or_default();
            write::<S, C, V>(simd, addends, able, u32::from(leap.mv.cost) * plan.scale, (surcharges, stride));
        }
    }
}

/// The addends of a leap with this cost that can end on the squares of `able`. The rows of the surcharges that it pays lie
/// `stride` apart, and there are none if all are 0.
#[inline(always)]
pub(super) fn write<S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
    simd: S,
    addends: &mut Addends<C>,
    able: u16x16<S>,
    cost: u32,
    (surcharges, stride): (&[C], usize),
) {
    let (mut able, cost, one) = (widened::<S, C, V>(able), V::splat(simd, C::new(cost)), V::splat(simd, C::new(1)));
    for (y, addend) in addends.iter_mut().enumerate() {
        let steps =
            if surcharges.is_empty() { cost } else { load::<S, C, V>(simd, surcharges, y * stride) * cost + cost };
        (steps | ((able & one) - one)).store_array(addend);
        able >>= 1;
    }
}

/// A tile of a bitboard, with a lane as wide as a cell.
#[inline(always)]
pub(super) fn widened<S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
    tile: u16x16<S>,
) -> V {
    let mut lanes = [C::UNSEEN; SIDE];
    for (lane, word) in lanes.iter_mut().zip(tile.to_array()) {
        *lane = C::new(word.into());
    }
    V::load_array(tile.simd, lanes)
}
