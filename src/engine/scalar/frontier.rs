use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;

use crate::{Result, limits};

/// A key in the high half, inverted so that the least is the greatest, as `BinaryHeap` needs, and an item in the low half.
type Entry = u128;

/// A priority queue of items under a *turn* and a number that breaks ties: a binary heap, and two ways past it.
///
/// Keys that arrive in order wait in a plain queue. Without costs or in a corridor all of them do, and the search is
/// breadth-first at no extra cost. Keys whose turn has come already wait on a stack, so that A* goes depth first for as
/// long as its bound is exact.
#[derive(Default)]
pub(in crate::engine) struct Frontier {
    due: Vec<Entry>,
    in_order: VecDeque<Entry>,
    heap: BinaryHeap<Entry>,
    /// The turn of the last item that was taken.
    turn: u32,
    /// No key in `in_order` is greater.
    last: u64,
}

impl Frontier {
    pub(in crate::engine) fn clear(&mut self) {
        self.due.clear();
        self.in_order.clear();
        self.heap.clear();
        (self.turn, self.last) = (0, 0);
    }

    #[inline(always)]
    pub(in crate::engine) fn push(&mut self, (turn, tie): (u32, u32), item: u64) -> Result<()> {
        let key = u64::from(turn) << 32 | u64::from(tie);
        let (entry, refused) = (Entry::from(!key) << 64 | Entry::from(item), |len| {
            limits::refused::<Entry>(2 * len, len)
        });
        if turn == self.turn {
            limits::push(&mut self.due, entry)?;
            if let [.., before, last] = &mut self.due[..] {
                (*before, *last) = (entry.min(*before), entry.max(*before));
            }
        } else if key >= self.last {
            if self.in_order.len() == self.in_order.capacity() {
                self.in_order
                    .try_reserve(32)
                    .map_err(|_| refused(self.in_order.len()))?;
            }
            self.in_order.push_back(entry);
            self.last = key;
        } else {
            if self.heap.len() == self.heap.capacity() {
                self.heap
                    .try_reserve(32)
                    .map_err(|_| refused(self.heap.len()))?;
            }
            self.heap.push(entry);
        }
        Ok(())
    }

    /// Removes an item of the least turn.
    #[inline(always)]
    pub(in crate::engine) fn pop(&mut self) -> Option<((u32, u32), u64)> {
        let entry = match self.due.pop() {
            Some(entry) => entry,
            None if self.heap.peek() > self.in_order.front() => self.heap.pop()?,
            None => self.in_order.pop_front()?,
        };
        self.turn = !(entry >> 96) as u32;
        Some(((self.turn, !(entry >> 64) as u32), entry as u64))
    }
}
