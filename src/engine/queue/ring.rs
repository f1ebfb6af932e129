use alloc::vec::Vec;

use crate::map::Layout;
use crate::{Result, Square, limits};

/// The squares that wait their turn, as far as a fixed room holds them.
///
/// When they outgrow it, the search finds its layers by reading the whole map. That happens to few layers, as each must
/// be a large share of the board.
#[derive(Default)]
pub(super) struct Ring<'a> {
    /// A power of two long.
    room: &'a mut [Square],
    head: usize,
    tail: usize,
}

impl<'a> Ring<'a> {
    /// Room for a ring, at under a byte a square unless the board is small.
    pub(super) fn room(layout: &Layout) -> Result<Vec<Square>> {
        let area = layout.width * layout.height;
        limits::filled(
            (area / 20).max(area.min(64)).max((area / 2).min(512)).max(2).next_power_of_two(),
            Square::default(),
        )
    }

    pub(super) fn new(room: &'a mut [Square]) -> Ring<'a> {
        Ring { room, head: 0, tail: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, at: Square) {
        self.push_if(true, at);
    }

    /// The same without a branch. It writes the slot after the last either way, so a ring that is full has overflowed.
    #[inline(always)]
    pub(super) fn push_if(&mut self, is_new: bool, at: Square) {
        self.room[self.tail & (self.room.len() - 1)] = at;
        self.tail += usize::from(is_new);
    }

    /// The first square, unless the ring is empty or has overflowed.
    #[inline(always)]
    pub(super) fn first(&self) -> Option<Square> {
        ((self.tail - self.head).wrapping_sub(1) < self.room.len() - 1)
            .then(|| self.room[self.head & (self.room.len() - 1)])
    }

    #[inline(always)]
    pub(super) fn drop_first(&mut self) {
        self.head += 1;
    }

    /// How many squares have been dropped.
    #[inline(always)]
    pub(super) fn taken(&self) -> usize {
        self.head
    }

    pub(super) fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    pub(super) fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
    }
}
