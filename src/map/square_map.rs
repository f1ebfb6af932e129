use alloc::vec::Vec;

use crate::{Result, Square, limits};

/// A value for each of a few squares that may lie anywhere: a hash table that keeps its entries in order of insertion.
///
/// In breadth-first searches of 50 to 100,000 squares `indexmap` took 1.2 to 1.5 times as long, and 2 s more to build.
#[derive(Clone)]
pub(crate) struct SquareMap<T> {
    entries: Vec<(Square, T)>,
    /// Indices into `entries`, found by linear probing. A power of two long, and at most half full.
    slots: Vec<u32>,
}

const EMPTY: u32 = u32::MAX;

impl<T> SquareMap<T> {
    pub(crate) fn new() -> SquareMap<T> {
        SquareMap { entries: Vec::new(), slots: alloc::vec![EMPTY; 64] }
    }

    pub(crate) fn entries(&self) -> &[(Square, T)] {
        &self.entries
    }

    /// The slot that holds `at`, or the empty one where it belongs.
    #[inline]
    fn slot(&self, at: Square) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = (u64::from(at.x as u32) << 32 | u64::from(at.y as u32)).wrapping_mul(ODD);
        let mask = self.slots.len() - 1;
        let mut slot = ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> 32) as usize & mask;
        while self.entries.get(self.slots[slot] as usize).is_some_and(|entry| entry.0 != at) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline]
    pub(crate) fn get(&self, at: Square) -> Option<&T> {
        self.entries.get(self.slots[self.slot(at)] as usize).map(|entry| &entry.1)
    }

    /// The value of `at`, which becomes `new` if it had none.
    #[inline]
    pub(crate) fn get_or_insert(&mut self, at: Square, new: T) -> Result<&mut T> {
        if 2 * self.entries.len() >= self.slots.len() {
            self.slots = limits::filled(4 * self.slots.len(), EMPTY)?;
            self.fill_slots();
        }
        let slot = self.slot(at);
        if self.slots[slot] == EMPTY {
            limits::push(&mut self.entries, (at, new))?;
            self.slots[slot] = self.entries.len() as u32 - 1;
        }
        Ok(&mut self.entries[self.slots[slot] as usize].1)
    }

    /// Puts the entries in row-major order.
    pub(crate) fn sort(&mut self) {
        self.entries.sort_unstable_by_key(|entry| entry.0);
        self.fill_slots();
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(Square) -> bool) {
        self.entries.retain(|entry| keep(entry.0));
        self.fill_slots();
    }

    fn fill_slots(&mut self) {
        self.slots.fill(EMPTY);
        for index in 0..self.entries.len() {
            let slot = self.slot(self.entries[index].0);
            self.slots[slot] = index as u32;
        }
    }
}
