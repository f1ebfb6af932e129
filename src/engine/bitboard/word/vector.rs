//! A window of at most 16 × 16 as one tile, with a word for each column. A hop shuffles the words, and rotates each
//! within the window's height.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u8x32, u16x16};

use super::{SLICES, Word, layers};
use crate::board::Window;
use crate::dispatch::vectorize;
use crate::engine::Job;
use crate::engine::bitboard::counter;
use crate::engine::simd::{self, Chunk, LANES};
use crate::map::{Grid, Layout};
use crate::moves::Offset;
use crate::{Result, Square, limits};

#[derive(Clone, Copy)]
struct Vector<S>(S);

#[derive(Clone, Copy)]
struct Shift<S: Simd> {
    /// For each byte, the one that it comes from.
    bytes: u8x32<S>,
    down: u32,
    up: u32,
}

impl<S: Simd> Word for Vector<S> {
    type Set = u16x16<S>;
    type Shift = Shift<S>;

    #[inline(always)]
    fn none(self) -> u16x16<S> {
        u16x16::splat(self.0, 0)
    }

    #[inline(always)]
    fn all(self, window: &Window) -> u16x16<S> {
        simd::whole_tile(self.0, window)
    }

    #[inline(always)]
    fn only(self, at: Square) -> u16x16<S> {
        simd::columns(self.0).simd_eq(at.x as u16).select(u16x16::splat(self.0, 1 << at.y), self.none())
    }

    #[inline(always)]
    fn of_tile(self, tile: Chunk) -> u16x16<S> {
        u16x16::load_array(self.0, tile)
    }

    #[inline(always)]
    fn is_empty(self, squares: u16x16<S>) -> bool {
        squares.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn shift(self, window: &Window, (dx, dy): Offset) -> (Shift<S>, u16x16<S>) {
        let mut bytes = simd::column_shuffle(self.0, dx);
        if window.x.joined {
            let row = 2 * window.x.len as u8;
            bytes = bytes.min(bytes + row).min(bytes - row);
        }
        let down = (if dy < 0 { dy + window.y.len } else { dy }) as u32;
        let up = if dy == 0 { 0 } else { window.y.len as u32 - down };
        // A move up keeps just the rows that the same rotation down would not.
        let rows = if window.y.joined { u16::MAX } else { u16::MAX << down ^ (dy >> 16) as u16 };
        (Shift { bytes, down, up }, u16x16::splat(self.0, rows))
    }

    #[inline(always)]
    fn moved(self, squares: u16x16<S>, shift: &Shift<S>) -> u16x16<S> {
        let squares = simd::shuffled(squares, shift.bytes);
        squares << shift.down | squares >> shift.up
    }
}

#[inline]
pub(super) fn nearest(job: &Job<'_>, level: Level) -> Option<u32> {
    run(job, None, level)
}

#[inline]
pub(super) fn search(job: &Job<'_>, level: Level) -> Result<Grid> {
    let mut rows = limits::with_capacity(LANES)?;
    run(job, Some(&mut rows), level);
    rows.truncate(job.window.height());
    Ok(Grid::new(job.window, Layout { stride: LANES, ..Layout::packed(&job.window) }, rows.into_flattened()))
}

/// Returns the steps to the nearest goal, and writes the rows of steps if there is a place for them.
#[inline(never)]
fn run(job: &Job<'_>, rows: Option<&mut Vec<Chunk>>, level: Level) -> Option<u32> {
    vectorize!(level, simd => {
        let found = layers(Vector(simd), job);
        if let Some(rows) = rows {
            let (mut slices, mut cells) = ([[0; LANES]; SLICES], [[0; LANES]; LANES]);
            for (slice, out) in found.slices.iter().zip(&mut slices) {
                slice.store_array(out);
            }
            let counts = match found.steps {
                ..15 => counter::transpose::<_, 4>(simd, &slices, 1),
                _ => counter::transpose::<_, SLICES>(simd, &slices, 1),
            };
            for (counts, row) in counts.into_iter().zip(&mut cells) {
                (counts - 1).store_array(row);
            }
            rows.extend_from_slice(&cells);
        }
        found.has_seen_goal.then_some(found.steps)
    })
}
