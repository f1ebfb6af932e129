use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Tile;
use super::field::{Field, SIDE};
use crate::engine::simd;
use crate::{Result, Square, limits};

/// For each tile around one and for itself, in row-major order, a key to wake it with, or `u32::MAX` for none.
pub(super) type Keys = [u32; 9];

/// The tiles that wait for a visit, each under the least cell that has changed within a leap of it.
#[derive(Default)]
pub(super) struct Agenda {
    /// The key in the high half, and the tile's index in the low one. An entry that differs from `keys` is stale.
    heap: BinaryHeap<Reverse<u64>>,
    keys: Vec<u32>,
    across: usize,
}

impl Agenda {
    pub(super) fn reset(&mut self, field: &Field) -> Result<()> {
        self.heap.clear();
        self.across = field.across;
        simd::refill(&mut self.keys, field.tiles(), u32::MAX).map(drop)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u32, Tile)> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let (key, index) = ((entry >> 32) as u32, entry as u32 as usize);
            if self.keys[index] == key {
                self.keys[index] = u32::MAX;
                return Some((key, (index % self.across, index / self.across)));
            }
        }
    }

    /// Does nothing for a tile that is not there.
    #[inline(always)]
    fn wake(&mut self, (column, row): Tile, key: u32) -> Result<()> {
        let index = row.wrapping_mul(self.across).wrapping_add(column);
        match self.keys.get_mut(index) {
            Some(old) if key < *old && column < self.across => {
                *old = key;
                self.push(u64::from(key) << 32 | index as u64)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn push(&mut self, entry: u64) -> Result<()> {
        self.heap.try_reserve(1).map_err(|_| limits::refused::<u64>(2 * self.heap.len(), self.heap.len()))?;
        self.heap.push(Reverse(entry));
        Ok(())
    }

    /// Wakes the eight tiles around one.
    #[inline(never)]
    pub(super) fn wake_beside(&mut self, field: &Field, (column, row): Tile, keys: Keys) -> Result<()> {
        let places: &[usize] = if field.is_oblique { &[0, 1, 2, 3, 5, 6, 7, 8] } else { &[1, 3, 5, 7] };
        let tile = |place: usize| ((column + place % 3).wrapping_sub(1), (row + place / 3).wrapping_sub(1));
        places.iter().try_for_each(|&place| self.wake(tile(place), keys[place]))
    }

    /// Wakes the tiles that lie across a seam from this one, and perhaps others.
    pub(super) fn wake_across_seams(&mut self, field: &Field, tile: Tile, key: u32) -> Result<()> {
        let mut outcome = Ok(());
        simd::across_seams(&field.window, tile, |tile| outcome = outcome.clone().and_then(|()| self.wake(tile, key)));
        outcome
    }

    /// Wakes a tile and all that lie within a leap of it.
    pub(super) fn wake_all_around(&mut self, field: &Field, tile: Tile, key: u32) -> Result<()> {
        self.wake(tile, key)?;
        self.wake_beside(field, tile, [key; 9])?;
        self.wake_across_seams(field, tile, key)
    }

    /// Wakes the tiles that lie within a leap of a square.
    pub(super) fn wake_around(&mut self, field: &Field, at: Square, key: u32) -> Result<()> {
        let near = |at: i32, reach: usize| (at as usize).saturating_sub(reach) / SIDE..=(at as usize + reach) / SIDE;
        for row in near(at.y, field.reach.1) {
            near(at.x, field.reach.0).try_for_each(|column| self.wake((column, row), key))?;
        }
        self.wake_across_seams(field, Field::tile_of(at), key)
    }
}
