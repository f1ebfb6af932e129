//! The priority queue of Dijkstra's algorithm.

use alloc::collections::{BinaryHeap, VecDeque};

use crate::{Result, limits};

/// The f-score, the tie and the item, from high bits to low. It is inverted, since `BinaryHeap` pops its greatest entry.
type Entry = u128;

/// Pops items by least f-score, and among those by least tie.
///
/// Entries that arrive in order skip the heap. In a corridor, nearly all do.
#[derive(Default)]
pub(super) struct Queue {
    in_order: VecDeque<Entry>,
    heap: BinaryHeap<Entry>,
}

impl Queue {
    #[inline(always)]
    pub(super) fn push(&mut self, f_score: u32, tie: u32, item: u64) -> Result<()> {
        let entry = !(Entry::from(f_score) << 96 | Entry::from(tie) << 64 | Entry::from(item));
        let refused = |len: usize| limits::refused::<Entry>(2 * len, len);
        let is_before = |last: &Entry| last >> 64 >= entry >> 64;
        if self.in_order.back().is_none_or(is_before) {
            let len = self.in_order.len();
            if len == self.in_order.capacity() {
                self.in_order.try_reserve(1).map_err(|_| refused(len))?;
            }
            self.in_order.push_back(entry);
        } else {
            let len = self.heap.len();
            self.heap.try_reserve(1).map_err(|_| refused(len))?;
            self.heap.push(entry);
        }
        Ok(())
    }

    /// The first item, after its f-score.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u32, u64)> {
        let entry = !if self.heap.peek() > self.in_order.front() {
            self.heap.pop()?
        } else {
            self.in_order.pop_front()?
        };
        Some(((entry >> 96) as u32, entry as u64))
    }
}
