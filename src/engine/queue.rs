//! A priority queue for A* and Dijkstra's algorithm, where no item is pushed with an f-score below
//! that of the last one popped.
//!
//! Each item also has a *tie*, a number that ranks it among the items of equal f-score. The plain
//! way is a binary heap. Two tricks keep most items out of it:
//!
//! 1. An item whose f-score is less than [`BUCKETS`] above the last one popped goes into a ring of
//!    buckets, one for each f-score (R. B. Dial, 1969). A bucket is a stack, and one word has a bit
//!    for each bucket that is not empty.
//! 2. Of the items pushed with the same f-score as the last one popped, the one with the least tie
//!    is held back and popped next. So A* heads straight for its goal while the heuristic is exact.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use crate::{Result, limits};

/// The number of buckets: one for each bit of `Queue::occupied`.
const BUCKETS: u32 = u64::BITS;

/// The end of a list of slots.
const END: u32 = u32::MAX;

/// The place of an item that waits in a bucket or in the heap.
struct Slot<T> {
    item: T,
    /// The next slot of the same bucket, or of the free list.
    next: u32,
}

/// The item that is popped next: see trick 2.
struct Held<T> {
    item: T,
    tie: u32,
}

pub(super) struct Queue<T> {
    /// The f-score of the last item popped.
    floor: u32,
    /// How many f-scores from the floor on go into buckets.
    width: u32,
    held: Option<Held<T>>,
    /// The top slot of each bucket. An f-score belongs to the bucket of its remainder.
    tops: [u32; BUCKETS as usize],
    /// A bit for each bucket that is not empty.
    occupied: u64,
    /// A key and a slot. The key has the f-score in its high half, and the tie in its low half.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// The least f-score in `heap`, or `u64::MAX` if it is empty.
    least_beyond: u64,
    slots: Vec<Slot<T>>,
    first_free: u32,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Queue {
            floor: 0,
            width: BUCKETS,
            held: None,
            tops: [END; BUCKETS as usize],
            occupied: 0,
            heap: BinaryHeap::new(),
            least_beyond: u64::MAX,
            slots: Vec::new(),
            first_free: END,
        }
    }
}

impl<T: Copy> Queue<T> {
    /// Empties the queue. With `heeds_ties`, the items above the floor go to the heap, which orders
    /// those of equal f-score by their ties. A bucket cannot do that.
    pub(super) fn clear(&mut self, heeds_ties: bool) {
        self.width = if heeds_ties { 1 } else { BUCKETS };
        self.floor = 0;
        self.held = None;
        self.tops = [END; BUCKETS as usize];
        self.occupied = 0;
        self.heap.clear();
        self.least_beyond = u64::MAX;
        self.slots.clear();
        self.first_free = END;
    }

    /// Reserves memory for this many items in the buckets.
    pub(super) fn reserve(&mut self, items: usize) -> Result<()> {
        limits::reserve(&mut self.slots, items)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, f_score: u32, tie: u32, mut item: T) -> Result<()> {
        let f_score = f_score.max(self.floor);
        if f_score == self.floor {
            let new = Held { item, tie };
            match &mut self.held {
                None => {
                    self.held = Some(new);
                    return Ok(());
                }
                Some(held) if tie < held.tie => item = mem::replace(held, new).item,
                Some(_) => {}
            }
        }
        if f_score - self.floor >= self.width {
            return self.push_to_heap(f_score, tie, item);
        }
        let bucket = (f_score % BUCKETS) as usize;
        self.tops[bucket] = self.store(item, self.tops[bucket])?;
        self.occupied |= 1 << bucket;
        Ok(())
    }

    /// Like [`push`](Queue::push), but if all items are pushed this way, the least tie of an
    /// f-score is always popped first.
    #[inline(never)]
    pub(super) fn push_to_heap(&mut self, f_score: u32, tie: u32, item: T) -> Result<()> {
        let key = u64::from(f_score) << 32 | u64::from(tie);
        let slot = self.store(item, END)?;
        self.least_beyond = self.least_beyond.min(f_score.into());
        limits::push_to_heap(&mut self.heap, Reverse((key, slot)))
    }

    /// Puts an item into a slot that is free, and returns that slot.
    #[inline(always)]
    fn store(&mut self, item: T, next: u32) -> Result<u32> {
        let index = self.first_free;
        if let Some(free) = self.slots.get_mut(index as usize) {
            self.first_free = mem::replace(free, Slot { item, next }).next;
            return Ok(index);
        }
        limits::push(&mut self.slots, Slot { item, next })?;
        Ok(self.slots.len() as u32 - 1)
    }

    /// Removes an item of the least f-score, and returns both.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u32, T)> {
        if let Some(held) = self.held.take() {
            return Some((self.floor, held.item));
        }
        let above_floor = self
            .occupied
            .rotate_right(self.floor % BUCKETS)
            .trailing_zeros();
        let in_ring = if self.occupied == 0 {
            u64::MAX
        } else {
            u64::from(self.floor + above_floor)
        };
        if self.least_beyond < in_ring {
            return self.pop_beyond_ring();
        }
        if self.occupied == 0 {
            return None;
        }
        self.floor += above_floor;
        let index = self.pop_from_bucket();
        Some((self.floor, self.free(index)))
    }

    #[inline(never)]
    fn pop_beyond_ring(&mut self) -> Option<(u32, T)> {
        self.floor = self.least_beyond as u32;
        let Reverse((_, slot)) = self.heap.pop()?;
        self.least_beyond = self.heap.peek().map_or(u64::MAX, |top| top.0.0 >> 32);
        let item = self.free(slot);
        Some((self.floor, item))
    }

    /// Takes the item out of a slot.
    #[inline(always)]
    fn free(&mut self, index: u32) -> T {
        let slot = &mut self.slots[index as usize];
        slot.next = mem::replace(&mut self.first_free, index);
        slot.item
    }

    #[inline(always)]
    fn pop_from_bucket(&mut self) -> u32 {
        let bucket = (self.floor % BUCKETS) as usize;
        let index = self.tops[bucket];
        self.tops[bucket] = self.slots[index as usize].next;
        self.occupied ^= u64::from(self.tops[bucket] == END) << bucket;
        index
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::Queue;
    use crate::worlds::dice;

    #[test]
    fn items_come_out_in_order_from_the_buckets_and_the_heap() {
        let mut draw = dice(1);
        let mut queue = Queue::default();
        let mut waiting: Vec<(u32, u32)> = Vec::new();
        let mut floor = 0;
        for item in 0..20_000 {
            let spread = [1, 5, 70, 5000][draw(4)];
            let f_score = floor + draw(spread) as u32;
            queue.push(f_score, draw(9) as u32, item).unwrap();
            waiting.push((f_score, item));
            while draw(2) == 0 && !waiting.is_empty() {
                let popped = queue.pop().unwrap();
                floor = waiting.iter().min().unwrap().0;
                assert_eq!(popped.0, floor);
                waiting.swap_remove(waiting.iter().position(|&other| other == popped).unwrap());
            }
        }
        assert_eq!(std::iter::from_fn(|| queue.pop()).count(), waiting.len());
    }
}
