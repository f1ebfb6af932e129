//! What each leap adds to the steps of each square of a tile.
//!
//! All that the board has to say is in these, so the loop that relaxes a tile knows nothing of terrain or direction. A
//! tile is visited several times within a short while, so those of the last few tiles are kept.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::field::SIDE;
use super::plan::Plan;
use super::tile::Scratch;
use super::{Tile, load};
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
    /// The cost of each square, or `UNSEEN` where no route of this search may have a move end.
    costs: &'a [C],
    /// `UNSEEN` on squares that block a leg, and on traps that a forward search may not leave. Empty if there are none.
    impassable: &'a [C],
    traps: &'a [C],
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
        job: &Job<'_>,
        plan: &'a Plan<'a>,
        room: &'a mut Vec<C>,
        buffers: &'a mut Buffers,
    ) -> Result<(Self, &'a mut Scratch<C>)> {
        let (field, rules, is_forward) = (&plan.field, job.rules(), job.direction == Direction::Forward);
        let [traps, unlandable] = rules.dead_ends();
        // Going backwards, a dead end is where the move ends, so its cost says that it is one.
        let (no_ends, traps) = if is_forward { ([rules.walls(), None], traps) } else { ([traps, unlandable], None) };
        let layers = [
            (true, (job.board.costs(), 1), no_ends),
            (!job.facts().is_plain(), (None, 0), [job.board.impassable(), None]),
            (traps.is_some(), (None, 0), [traps, None]),
        ];
        // Enough for a frontier that spans the window.
        let slots = field.tiles().min(2 * (field.across + field.down)).min(1024);
        let per_slot = plan.leaps.len() - plan.shared.saturating_sub(1);
        let painted = layers.iter().filter(|layer| layer.0).count() * field.len;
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
        let (mut rest, addends) = rest.split_at_mut(painted);
        // Costs outside the window hold anything, as no square there has steps to add them to.
        rest[field.len..].fill(C::UNSEEN);
        let mut parts: [&[C]; 3] = [&[]; 3];
        for (part, (is_needed, costs, except)) in parts.iter_mut().zip(layers) {
            if is_needed {
                let cells;
                (cells, rest) = rest.split_at_mut(field.len);
                field.paint(cells, costs, except, &mut buffers.words)?;
                *part = cells;
            }
        }
        let (slot_of, tile_in) =
            simd::refill(&mut buffers.slots, field.tiles() + slots, u32::MAX)?.split_at_mut(field.tiles());
        let ([costs, impassable, traps], addends) = (parts, addends.as_chunks_mut().0.as_chunks_mut().0);
        Ok((
            Cache { plan, never, is_forward, costs, impassable, traps, addends, per_slot, slot_of, tile_in, oldest: 0 },
            scratch,
        ))
    }

    /// The cost of every square, and whether a leap pays that of the square that it labels.
    pub(super) fn costs(&self) -> (&'a [C], bool) {
        (self.costs, self.is_forward)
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
        let (first, stride) = (field.first_cell(tile), field.layout.stride);
        let unseen = V::splat(simd, C::UNSEEN);
        let outside = V::load_array(simd, simd::beyond(SIDE.min(field.layout.width - tile.0 * SIDE)));
        let height = SIDE.min(field.layout.height - tile.1 * SIDE);
        let behind = |offset| first.wrapping_add_signed(-field.layout.distance(offset));

        // The last of the shared leaps stands for all of them.
        let leaps = (plan.shared.saturating_sub(1)..).zip(&plan.leaps[plan.shared.saturating_sub(1)..]);
        for (addends, (index, leap)) in self.addends[slot * self.per_slot..].iter_mut().zip(leaps) {
            let factor = V::splat(simd, C::new(u32::from(leap.mv.cost) * plan.scale));
            let end = if self.is_forward || index < plan.shared { first } else { behind(leap.offset()) };
            for (y, addend) in addends[..height].iter_mut().enumerate() {
                let costs: V = load(simd, self.costs, end + y * stride);
                (costs.simd_eq(unseen).select(unseen, costs * factor) | outside).store_array(addend);
            }
            addends[height..].fill([C::UNSEEN; SIDE]);
            let mut obstacles = smallvec::SmallVec::<[_; 4]>::new();
            leap.each_leg(|leg| obstacles.push(&self.impassable[behind(leg)..]));
            if !self.traps.is_empty() {
                obstacles.push(&self.traps[behind(leap.offset())..]);
            }
            for obstacles in &obstacles {
                for (y, addend) in addends[..height].iter_mut().enumerate() {
                    (V::load_array_ref(simd, addend) | load::<S, C, V>(simd, obstacles, y * stride))
                        .store_array(addend);
                }
            }
        }
    }
}
