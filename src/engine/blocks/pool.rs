//! The blocks that a search has reached, and the queue of those that wait for a visit.
//!
//! A block gets a *slot* when it is first reached, so memory follows the search. A directory finds
//! a *page* of 16 × 16 blocks, and the page holds their slots. Page 0 and slot 0 are blank, and
//! stand for all that have not been reached.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::rows::{Block, Blocks, NARROW_TOP, Rows, WIDE_TOP, each_vector};
use crate::engine::queue::Queue;
use crate::{Result, Square, limits};

/// The base-2 logarithm of a page's side, in blocks.
const PAGE_BITS: u32 = 4;

type Page = [u32; 1 << (2 * PAGE_BITS)];

/// The bucket of a block that is not in the queue.
const ASLEEP: u32 = u32::MAX;

/// Memory is reserved for this many blocks at first, which is enough for a near goal.
const FIRST_BLOCKS: usize = 32;

/// The pool is dropped if a search has left more blocks than this in it, which take up to 64 MiB.
const MAX_KEPT_BLOCKS: usize = 1 << 18;

struct Slot {
    /// The column and the row of its block.
    block: Square,
    /// Where it waits in the queue. Any other entry for it there is stale.
    bucket: u32,
}

#[derive(Default)]
pub(super) struct Pool {
    /// The index of each page, in rows of `pages_across`.
    directory: Vec<u32>,
    pages_across: usize,
    pages: Vec<Page>,
    slots: Vec<Slot>,
    cells: Blocks,
    is_wide: bool,
    queue: Queue<u32>,
    /// The bucket of the last block that was popped.
    floor: u32,
    /// The base-2 logarithm of the steps in a bucket.
    bucket_bits: u32,
}

/// The pages along an axis with this many blocks, and one more block at each end.
fn pages_along(blocks: i32) -> usize {
    ((blocks + 1) >> PAGE_BITS) as usize + 1
}

impl Pool {
    /// Forgets all blocks, and makes room for `columns` × `rows` of them. No move that takes any
    /// steps may take fewer than `least_steps`: buckets that were wider than that would multiply
    /// the visits.
    pub(super) fn start(
        &mut self,
        (columns, rows): (i32, i32),
        is_wide: bool,
        least_steps: u32,
    ) -> Result<()> {
        for slot in self.slots() {
            let (entry, _) = self.place_of(self.block_of(slot));
            self.directory[entry] = 0;
        }
        self.pages_across = pages_along(columns);
        self.cover(rows)?;
        self.pages.truncate(1);
        if self.pages.is_empty() {
            limits::push(&mut self.pages, [0; _])?;
        }
        self.slots.clear();
        self.cells.narrow.clear();
        self.cells.wide.clear();
        self.queue.clear(false);
        self.queue.reserve(FIRST_BLOCKS)?;
        self.is_wide = is_wide;
        self.floor = 0;
        self.bucket_bits = least_steps.max(1).ilog2();
        limits::reserve(&mut self.slots, FIRST_BLOCKS)?;
        if !is_wide {
            limits::reserve(&mut self.cells.narrow, FIRST_BLOCKS)?;
        }
        self.push_slot(Square::default())
    }

    /// Makes room for at least this many rows of blocks.
    #[inline]
    pub(super) fn cover(&mut self, rows: i32) -> Result<()> {
        let entries = self.pages_across * pages_along(rows);
        let missing = entries.saturating_sub(self.directory.len());
        if missing > 0 {
            limits::reserve(&mut self.directory, missing)?;
            self.directory.resize(entries, 0);
        }
        Ok(())
    }

    /// Reserves memory for this many blocks, of which a search expects to reach most. Lists that
    /// grew by doubling would take up to twice as much.
    pub(super) fn reserve(&mut self, blocks: usize) -> Result<()> {
        if self.is_wide {
            limits::reserve_total(&mut self.cells.wide, 1 + blocks)
        } else {
            limits::reserve_total(&mut self.cells.narrow, 1 + blocks)
        }
    }

    /// Ends a search. A large one gives its memory back.
    pub(super) fn finish(&mut self) {
        if self.slots.len() > MAX_KEPT_BLOCKS {
            *self = Pool::default();
        }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.is_wide
    }

    /// The greatest value that a cell can hold.
    pub(super) fn max_cell(&self) -> u32 {
        if self.is_wide { WIDE_TOP } else { NARROW_TOP }
    }

    /// The slots of the blocks that have been reached.
    pub(super) fn slots(&self) -> core::ops::Range<usize> {
        1..self.slots.len()
    }

    #[inline(always)]
    pub(super) fn block_of(&self, slot: usize) -> Square {
        self.slots[slot].block
    }

    /// The directory's entry for a block's page, and the block's index in that page. The block may
    /// lie just outside the columns and the rows.
    #[inline(always)]
    fn place_of(&self, block: Square) -> (usize, usize) {
        let (x, y) = ((block.x + 1) as usize, (block.y + 1) as usize);
        let within = |coordinate: usize| coordinate % (1 << PAGE_BITS);
        (
            (y >> PAGE_BITS) * self.pages_across + (x >> PAGE_BITS),
            within(y) << PAGE_BITS | within(x),
        )
    }

    #[inline(always)]
    pub(super) fn find(&self, block: Square) -> usize {
        let (entry, index) = self.place_of(block);
        self.pages[self.directory[entry] as usize][index] as usize
    }

    #[inline(always)]
    pub(super) fn find_or_add(&mut self, block: Square) -> Result<usize> {
        match self.find(block) {
            0 => self.add(block),
            slot => Ok(slot),
        }
    }

    /// Gives a slot to a block that has none.
    #[inline(always)]
    pub(super) fn add(&mut self, block: Square) -> Result<usize> {
        let (entry, index) = self.place_of(block);
        let slot = self.slots.len();
        self.push_slot(block)?;
        if self.directory[entry] == 0 {
            self.add_page(entry)?;
        }
        self.pages[self.directory[entry] as usize][index] = slot as u32;
        Ok(slot)
    }

    #[cold]
    fn add_page(&mut self, entry: usize) -> Result<()> {
        limits::push(&mut self.pages, [0; _])?;
        self.directory[entry] = self.pages.len() as u32 - 1;
        Ok(())
    }

    #[inline(always)]
    fn push_slot(&mut self, block: Square) -> Result<()> {
        let bucket = ASLEEP;
        limits::push(&mut self.slots, Slot { block, bucket })?;
        if self.is_wide {
            limits::push(&mut self.cells.wide, Block::default())
        } else {
            limits::push(&mut self.cells.narrow, Block::default())
        }
    }

    /// The cells of every slot. `V` must have the pool's width.
    #[inline(always)]
    pub(super) fn cells<V: Rows>(&mut self) -> &mut [Block<V::Element>] {
        debug_assert_eq!(V::TOP, self.max_cell());
        V::list(&mut self.cells)
    }

    pub(super) fn blocks(&self) -> &Blocks {
        &self.cells
    }

    /// One of a block's 64 cells.
    #[inline(always)]
    pub(super) fn cell(&self, slot: usize, index: usize) -> u32 {
        if self.is_wide {
            self.cells.wide[slot].0.as_flattened()[index] as u32
        } else {
            self.cells.narrow[slot].0.as_flattened()[index].into()
        }
    }

    /// Raises one of a block's cells to at least `cell`.
    #[inline(always)]
    pub(super) fn raise(&mut self, slot: usize, index: usize, cell: u32) {
        if self.is_wide {
            let old = &mut self.cells.wide[slot].0.as_flattened_mut()[index];
            *old = (cell as i32).max(*old);
        } else {
            let old = &mut self.cells.narrow[slot].0.as_flattened_mut()[index];
            *old = (cell as u16).max(*old);
        }
    }

    /// The greatest cell of a block.
    pub(super) fn best_cell(&self, slot: usize) -> u32 {
        if self.is_wide {
            self.cells.wide[slot]
                .0
                .as_flattened()
                .iter()
                .fold(0, |best, &cell| best.max(cell)) as u32
        } else {
            self.cells.narrow[slot]
                .0
                .as_flattened()
                .iter()
                .fold(0, |best, &cell| best.max(cell))
                .into()
        }
    }

    /// The least cell of any square that has been reached.
    #[inline(always)]
    pub(super) fn worst_cell<V: Rows>(&mut self, simd: V::Token) -> u32 {
        let mut worst = V::all(simd, V::TOP);
        for block in &*self.cells::<V>() {
            let cells = V::load(simd, block);
            each_vector!(index => {
                worst = worst.min(cells[index].simd_eq(V::cell(0)).select(worst, cells[index]));
            });
        }
        V::number(worst.reduce_min())
    }

    /// Queues a block with this f-score, unless it waits with one that is no greater. Of blocks
    /// that tie with the last one popped, the one with the least `tie` goes first.
    #[inline(always)]
    pub(super) fn wake(&mut self, slot: usize, f_score: u32, tie: u32) -> Result<()> {
        let bucket = (f_score >> self.bucket_bits).max(self.floor);
        let waiting = &mut self.slots[slot].bucket;
        if bucket < *waiting {
            *waiting = bucket;
            self.queue.push(bucket, tie, slot as u32)?;
        }
        Ok(())
    }

    /// Takes the slot with the least f-score from the queue, unless that is at least `cutoff`.
    #[inline(always)]
    pub(super) fn pop(&mut self, cutoff: u32) -> Option<usize> {
        loop {
            let (bucket, slot) = self.queue.pop()?;
            self.floor = bucket;
            if bucket << self.bucket_bits >= cutoff {
                return None;
            }
            let waiting = &mut self.slots[slot as usize].bucket;
            if *waiting == bucket {
                *waiting = ASLEEP;
                return Some(slot as usize);
            }
        }
    }
}
