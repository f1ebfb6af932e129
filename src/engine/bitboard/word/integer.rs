//! A flat window of at most 8 × 8 as a `u64`, with a byte for each column. A hop is one rotation.

use core::array;

use super::{Layers, Word, layers};
use crate::board::Window;
use crate::engine::Job;
use crate::engine::simd::Chunk;
use crate::map::{Grid, Layout};
use crate::moves::Offset;
use crate::{Result, Square, limits};

const SIDE: usize = 8;
const FIRST_ROW: u64 = u64::MAX / 0xFF;

#[derive(Clone, Copy)]
pub(super) struct Integer;

impl Integer {
    #[inline]
    pub(super) fn holds(window: &Window) -> bool {
        window.width() <= SIDE && window.height() <= SIDE && !window.wraps()
    }
}

impl Word for Integer {
    type Set = u64;
    type Shift = u32;

    #[inline(always)]
    fn none(self) -> u64 {
        0
    }

    #[inline(always)]
    fn all(self, window: &Window) -> u64 {
        (FIRST_ROW >> (8 * (SIDE - window.width()))) * (0xFF >> (SIDE - window.height()))
    }

    #[inline(always)]
    fn only(self, at: Square) -> u64 {
        1 << (8 * at.x + at.y)
    }

    #[inline(always)]
    fn of_tile(self, tile: Chunk) -> u64 {
        u64::from_le_bytes(array::from_fn(|x| tile[x] as u8))
    }

    #[inline(always)]
    fn is_empty(self, squares: u64) -> bool {
        squares == 0
    }

    #[inline(always)]
    fn shift(self, _: &Window, (dx, dy): Offset) -> (u32, u64) {
        // A move backwards keeps just the squares that the same rotation forwards would not.
        let columns = u64::MAX.wrapping_shl(8 * (dx & 7) as u32) ^ i64::from(dx >> 8) as u64;
        let rows = 0xFFu8.wrapping_shl(dy as u32) ^ (dy >> 8) as u8;
        ((8 * dx + dy) as u32, columns & (FIRST_ROW * u64::from(rows)))
    }

    #[inline(always)]
    fn moved(self, squares: u64, &shift: &u32) -> u64 {
        squares.rotate_left(shift)
    }
}

#[inline(never)]
pub(super) fn nearest(job: &Job<'_>) -> Option<u32> {
    let found = layers(Integer, job);
    found.has_seen_goal.then_some(found.steps)
}

#[inline]
pub(super) fn search(job: &Job<'_>) -> Result<Grid> {
    let cells = limits::copied(cells(job).as_flattened())?;
    Ok(Grid::new(job.window, Layout { stride: SIDE, ..Layout::packed(&job.window) }, cells))
}

#[inline(never)]
fn cells(job: &Job<'_>) -> [[u8; SIDE]; SIDE] {
    let found = layers(Integer, job);
    if found.steps < 15 { decode::<4>(&found) } else { decode::<7>(&found) }
}

/// Undoes the Gray code of the first `USED` slices, and gathers their bits into a byte a square, a row at a time.
#[inline(always)]
fn decode<const USED: usize>(found: &Layers<Integer>) -> [[u8; SIDE]; SIDE] {
    const TOP_BITS: u64 = FIRST_ROW << 7;
    let (mut binary, mut counts) = (0, [0; SIDE]);
    for slice in found.slices[..USED].iter().rev() {
        binary ^= !slice;
        counts = array::from_fn(|y| 2 * counts[y] + (binary >> y & FIRST_ROW));
    }
    // One less in every byte. Its top bit keeps a zero from borrowing from the next.
    counts.map(|row| (((row | TOP_BITS) - FIRST_ROW) ^ TOP_BITS).to_le_bytes())
}
