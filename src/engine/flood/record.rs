//! The steps of a flood, kept as a bit-sliced counter and turned into cells once.
//!
//! A tile has sixteen *slices*, which take exactly the room of its cells: slice `k` holds bit `k` of a count for each of
//! its squares. The count is the Gray code of `steps + 1`, so zero means unreached. A visit moves all the tile's unseen
//! squares on to the current layer's code, and those that it finds stay there. The codes of two layers in a row differ in
//! one bit, so a visit writes one slice.
//!
//! Every bit is stored inverted. A tile that was never visited is then all `UNSEEN` as it is, and needs no decoding.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use super::frame::{Frame, TILE};
use super::layers::Buffers;
use crate::engine::simd::{self, Chunk, LANES, vectorize};
use crate::map::{Cell, Layout};
use crate::{Result, limits};

type Slices = [Chunk; 16];

/// The default one keeps nothing.
#[derive(Default)]
pub(super) struct Record<'a> {
    tiles: &'a mut [Slices],
    /// For each tile, the code that its unseen squares hold between batches, or 0 if it was never visited.
    codes: &'a mut [u16],
}

fn code(steps: u32) -> u16 {
    let count = (steps + 1) as u16;
    count ^ count >> 1
}

#[inline(always)]
fn as_tiles(words: &mut [u16]) -> &mut [Slices] {
    let skip = simd::to_alignment(words);
    words[skip..].as_chunks_mut().0.as_chunks_mut().0
}

#[inline(always)]
fn flip<S: Simd>(simd: S, slices: &mut Slices, mut bits: u16, squares: u16x16<S>) {
    while bits != 0 {
        let slice = &mut slices[bits.trailing_zeros() as usize];
        (u16x16::load_array_ref(simd, slice) ^ squares).store_array(slice);
        bits &= bits - 1;
    }
}

impl<'a> Record<'a> {
    pub(super) fn allocate(frame: &Frame) -> Result<Vec<u16>> {
        limits::filled(frame.tiles() * TILE + LANES, u16::UNSEEN)
    }

    pub(super) fn new(words: &'a mut [u16], codes: &'a mut [u16]) -> Record<'a> {
        Record { tiles: &mut as_tiles(words)[..codes.len()], codes }
    }

    /// Gives the unseen squares of a tile the code of `steps`, whatever layers it has missed.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(&mut self, simd: S, tile: usize, unseen: u16x16<S>, steps: u32) {
        if let (Some(slices), Some(&old)) = (self.tiles.get_mut(tile), self.codes.get(tile)) {
            flip(simd, slices, old ^ code(steps), unseen);
        }
    }

    /// What moves tiles that are up to date on to the layer at `steps`.
    #[inline(always)]
    pub(super) fn counter(&mut self, steps: u32) -> Counter<'_> {
        Counter { tiles: self.tiles, slice: (steps + 1).trailing_zeros() as usize % 16 }
    }

    /// Notes how far a tile has been counted.
    #[inline(always)]
    pub(super) fn note(&mut self, tile: usize, steps: u32) {
        if let Some(old) = self.codes.get_mut(tile) {
            *old = code(steps);
        }
    }

    /// Makes the squares that are still unseen at the end unreached.
    #[inline(always)]
    pub(super) fn erase<S: Simd>(&mut self, simd: S, tile: usize, unseen: u16x16<S>) {
        if let (Some(slices), Some(&old)) = (self.tiles.get_mut(tile), self.codes.get(tile)) {
            flip(simd, slices, old, unseen);
        }
    }
}

pub(super) struct Counter<'a> {
    tiles: &'a mut [Slices],
    slice: usize,
}

impl Counter<'_> {
    #[inline(always)]
    pub(super) fn count<S: Simd>(&mut self, simd: S, tile: usize, unseen: u16x16<S>) {
        if let Some(slices) = self.tiles.get_mut(tile) {
            (u16x16::load_array_ref(simd, &slices[self.slice]) ^ unseen).store_array(&mut slices[self.slice]);
        }
    }
}

/// Turns a record of at most `steps` layers into rows of cells, in place, a band at a time.
pub(super) fn decode(words: &mut Vec<u16>, frame: &Frame, steps: u32, buffers: &mut Buffers, level: Level) -> Layout {
    let band = &mut as_tiles(&mut buffers.bitboards)[..frame.pitch];
    let bands = as_tiles(words).chunks_exact_mut(frame.pitch).zip(buffers.codes.chunks_exact(frame.pitch));
    vectorize!(level, simd => {
        for (tiles, codes) in bands.filter(|(_, codes)| codes.iter().any(|&code| code != 0)) {
            band.copy_from_slice(tiles);
            let rows = tiles.as_flattened_mut();
            for (column, (slices, &code)) in band.iter().zip(codes).enumerate() {
                let counts = match steps {
                    _ if code == 0 => [u16x16::splat(simd, 0); 16],
                    ..255 => transpose::<_, 8>(simd, slices),
                    _ => transpose::<_, 16>(simd, slices),
                };
                for (row, counts) in rows.chunks_exact_mut(frame.pitch).zip(counts) {
                    (counts - 1).store_array(&mut row[column]);
                }
            }
        }
    });
    let layout =
        Layout { start: simd::to_alignment(words), stride: frame.pitch * LANES, ..Layout::packed(&frame.window) };
    words.truncate(layout.start + layout.stride * layout.height);
    layout
}

/// Undoes the Gray code, and transposes the 16 × 16 bits of each lane: bit `y` of slice `k` becomes bit `k` of row `y`.
/// Slices from `USED` on are known to be blank.
#[inline(always)]
fn transpose<S: Simd, const USED: usize>(simd: S, slices: &Slices) -> [u16x16<S>; 16] {
    let mut binary = u16x16::splat(simd, 0);
    let mut rows = [binary; 16];
    for bit in (0..USED).rev() {
        binary ^= !u16x16::load_array_ref(simd, &slices[bit]);
        rows[bit] = binary;
    }
    swap_blocks::<S, 1>(&mut rows, 0x5555);
    swap_blocks::<S, 2>(&mut rows, 0x3333);
    swap_blocks::<S, 4>(&mut rows, 0x0F0F);
    swap_blocks::<S, 8>(&mut rows, 0x00FF);
    rows
}

/// Swaps the two off-diagonal blocks of side `SIDE` in every block of twice that side.
#[inline(always)]
fn swap_blocks<S: Simd, const SIDE: usize>(rows: &mut [u16x16<S>; 16], mask: u16) {
    for pair in 0..8 {
        let low = pair / SIDE * 2 * SIDE + pair % SIDE;
        let differ = (rows[low] >> SIDE as u32 ^ rows[low + SIDE]) & mask;
        rows[low + SIDE] ^= differ;
        rows[low] ^= differ << SIDE as u32;
    }
}
