use alloc::collections::{BinaryHeap, VecDeque};
use core::cmp::Ordering;

use crate::{Result, limits};

/// An item under a key. Entries compare by their keys alone, the least being the greatest, as `BinaryHeap` needs.
#[derive(Clone, Copy)]
pub(super) struct Entry<T>(pub(super) u64, pub(super) T);

impl<T> Ord for Entry<T> {
    #[inline(always)]
    fn cmp(&self, other: &Entry<T>) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<T> PartialOrd for Entry<T> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Entry<T>) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Entry<T>) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Entry<T> {}

/// A priority queue: a binary heap, with a plain queue beside it for keys that arrive in order.
///
/// Without costs, or in a corridor, all of them do, and the search is breadth-first at no extra cost.
pub(super) struct Frontier<T> {
    in_order: VecDeque<Entry<T>>,
    heap: BinaryHeap<Entry<T>>,
    /// No key in `in_order` is greater.
    last: u64,
}

impl<T: Copy> Frontier<T> {
    pub(super) fn new() -> Frontier<T> {
        Frontier { in_order: VecDeque::new(), heap: BinaryHeap::new(), last: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: T) -> Result<()> {
        let refused = |len: usize| limits::refused::<Entry<T>>(2 * len, len);
        if key >= self.last {
            if self.in_order.len() == self.in_order.capacity() {
                self.in_order.try_reserve(32).map_err(|_| refused(self.in_order.len()))?;
            }
            self.in_order.push_back(Entry(key, item));
            self.last = key;
        } else {
            if self.heap.len() == self.heap.capacity() {
                self.heap.try_reserve(32).map_err(|_| refused(self.heap.len()))?;
            }
            self.heap.push(Entry(key, item));
        }
        Ok(())
    }

    /// Removes an item with the least key, unless that is more than `most`.
    #[inline(always)]
    pub(super) fn pop(&mut self, most: u64) -> Option<(u64, T)> {
        let in_order = self.in_order.front().map_or(u64::MAX, |entry| entry.0);
        let entry = match self.heap.peek() {
            Some(first) if first.0 < in_order => (first.0 <= most).then(|| self.heap.pop()),
            _ => (in_order <= most).then(|| self.in_order.pop_front()),
        };
        entry?.map(|Entry(key, item)| (key, item))
    }

    /// The least key, or `u64::MAX` if there is none.
    #[inline(always)]
    pub(super) fn least(&self) -> u64 {
        let key = |entry: Option<&Entry<T>>| entry.map_or(u64::MAX, |entry| entry.0);
        key(self.in_order.front()).min(key(self.heap.peek()))
    }
}
