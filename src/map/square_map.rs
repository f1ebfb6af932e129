//! A hash table whose keys are squares.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use crate::{Result, Square, limits};

/// A value for each of a few squares that may lie anywhere: a hash table that keeps its entries in
/// order of insertion.
///
/// The searches need two things from it: an entry's index is a stable name for its square, and
/// `clear` takes no time for the capacity that an earlier search left behind.
#[derive(Clone)]
pub(crate) struct SquareMap<T> {
    entries: Vec<(Square, T)>,
    /// Indices into `entries`, found by linear probing. A power of two long, and at most half full.
    slots: Vec<u32>,
}

/// The mark of an unused slot.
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

    /// Probes from a square's hash to the first slot whose content satisfies `is_end`. If there are
    /// no slots yet, the result is out of range.
    #[inline(always)]
    fn probe(&self, at: Square, is_end: impl Fn(u32) -> bool) -> usize {
        // 2⁶⁴ divided by the golden ratio. The hash folds the two halves of the product together.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        let product = u128::from(at.pack()) * u128::from(MULTIPLIER);
        let hash = (product as u64 ^ (product >> 64) as u64) >> 32;
        let mask = self.slots.len().wrapping_sub(1);
        let mut slot = hash as usize & mask;
        while self.slots.get(slot).is_some_and(|&index| !is_end(index)) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The slot that holds `at`, or the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, at: Square) -> usize {
        // `EMPTY` is out of range, so the bounds check doubles as the test for it.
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

    #[inline]
    pub(crate) fn get(&self, at: Square) -> Option<&T> {
        self.index_of(at).map(|index| &self.entries[index].1)
    }

    pub(crate) fn get_mut(&mut self, at: Square) -> Option<&mut T> {
        self.index_of(at).map(|index| &mut self.entries[index].1)
    }

    /// The index and the value of the entry for `at`. If there is none, one is added with the value
    /// `new`.
    pub(crate) fn entry(&mut self, at: Square, new: T) -> Result<(usize, &mut T)> {
        if 4 * self.entries.len() >= self.slots.len() {
            self.rehash((4 * self.slots.len()).max(128))?;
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

    /// Replaces the slots by `slots` new ones, and enters every entry in them.
    #[inline(never)]
    fn rehash(&mut self, slots: usize) -> Result<()> {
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
        sorted.rehash((2 * self.entries.len() + 1).next_power_of_two())?;
        Ok(sorted)
    }
}
