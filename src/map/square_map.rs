use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use crate::{Result, Square, limits};

/// A value for each of a few squares that may lie anywhere: a hash table that keeps its entries in order of insertion.
///
/// The searches need an entry's index as its name, and a `clear` that takes no time for the room that an earlier search
/// left behind.
#[derive(Clone)]
pub(crate) struct SquareMap<T> {
    entries: Vec<(Square, T)>,
    /// Indices into `entries`, found by linear probing. A power of two long, and at most half full.
    slots: Vec<u32>,
}

const EMPTY: u32 = u32::MAX;

impl<T> Default for SquareMap<T> {
    fn default() -> SquareMap<T> {
        SquareMap {
            entries: Vec::new(),
            slots: Vec::new(),
        }
    }
}

impl<T> SquareMap<T> {
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.slots.clear();
    }

    pub(crate) fn entries(&self) -> &[(Square, T)] {
        &self.entries
    }

    pub(crate) fn entry_mut(&mut self, index: usize) -> (Square, &mut T) {
        let (at, value) = &mut self.entries[index];
        (*at, value)
    }

    /// The first slot that ends the search for a square.
    #[inline(always)]
    fn probe(&self, at: Square, is_end: impl Fn(u32) -> bool) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let (mixed, mask) = (
            u128::from(at.pack()) * u128::from(ODD),
            self.slots.len().wrapping_sub(1),
        );
        let mut slot = ((mixed as u64 ^ (mixed >> 64) as u64) >> 32) as usize & mask;
        while self.slots.get(slot).is_some_and(|&index| !is_end(index)) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The slot that holds `at`, or the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, at: Square) -> usize {
        self.probe(at, |index| {
            self.entries
                .get(index as usize)
                .is_none_or(|entry| entry.0 == at)
        })
    }

    #[inline(always)]
    pub(crate) fn index_of(&self, at: Square) -> Option<usize> {
        self.slots
            .get(self.slot(at))
            .filter(|&&index| index != EMPTY)
            .map(|&index| index as usize)
    }

    pub(crate) fn get(&self, at: Square) -> Option<&T> {
        self.index_of(at).map(|index| &self.entries[index].1)
    }

    /// The index and the value of `at`, which becomes `new` if it had none.
    pub(crate) fn entry(&mut self, at: Square, new: T) -> Result<(usize, &mut T)> {
        if 4 * self.entries.len() >= self.slots.len() {
            self.index((4 * self.slots.len()).max(128))?;
        }
        let slot = self.slot(at);
        if self.slots[slot] == EMPTY {
            limits::push(&mut self.entries, (at, new))?;
            self.slots[slot] = self.entries.len() as u32 - 1;
        }
        let index = self.slots[slot] as usize;
        Ok((index, &mut self.entries[index].1))
    }

    pub(crate) fn get_or_insert(&mut self, at: Square, new: T) -> Result<&mut T> {
        self.entry(at, new).map(|entry| entry.1)
    }

    /// Makes so many slots, and fills them.
    #[inline(never)]
    fn index(&mut self, slots: usize) -> Result<()> {
        self.slots.clear();
        limits::reserve(&mut self.slots, slots)?;
        self.slots.resize(slots, EMPTY);
        for index in 0..self.entries.len() {
            let slot = self.probe(self.entries[index].0, |index| index == EMPTY);
            self.slots[slot] = index as u32;
        }
        Ok(())
    }
}

impl<T: Copy + Ord> SquareMap<T> {
    /// A copy with the entries in row-major order.
    pub(super) fn sorted(&self) -> Result<SquareMap<T>> {
        let entries = BinaryHeap::from(limits::copied(&self.entries)?).into_sorted_vec();
        let mut sorted = SquareMap {
            entries,
            slots: Vec::new(),
        };
        sorted
            .index((2 * self.entries.len() + 1).next_power_of_two())
            .map(|()| sorted)
    }
}
