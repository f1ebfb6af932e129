//! The steps of a flood, kept as a [bit-sliced counter](crate::engine::bitboard::counter) and turned into cells once.
//!
//! A tile has sixteen slices, which lie where its sixteen rows of cells will. A tile that was never visited is all `UNSEEN`
//! as it is, and needs no decoding.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use crate::board::{Layout, ones};
use crate::cell::Cell;
use crate::dispatch::vectorize;
use crate::engine::bitboard::counter::{code, slice_of, transpose};
use crate::engine::bitboard::frame::{Frame, TILE_SQUARES};
use crate::engine::simd::{self, Chunk, LANES};
use crate::{Result, limits};

/// A tile of the halo has no slices, but has no squares to flip in another's either.
pub(super) struct Record<'a> {
    slices: &'a mut [Chunk],
    /// How far apart the slices of a tile lie.
    pitch: usize,
    /// For each tile, the code that its unseen squares hold between batches, or 0 if it was never visited.
    codes: &'a mut [u16],
}

/// A tile's number, and the place of its first slice.
pub(super) type Slices = (u32, u32);

#[inline(always)]
fn as_slices(words: &mut [u16]) -> &mut [Chunk] {
    let skip = simd::to_alignment(words);
    words[skip..].as_chunks_mut().0
}

impl<'a> Record<'a> {
    pub(super) fn allocate(frame: &Frame) -> Result<Vec<u16>> {
        limits::filled(
            frame.columns * frame.bands * TILE_SQUARES + LANES,
            u16::UNSEEN,
        )
    }

    pub(super) fn new(frame: &Frame, words: &'a mut [u16], codes: &'a mut [u16]) -> Record<'a> {
        Record {
            slices: as_slices(words),
            pitch: frame.columns,
            codes,
        }
    }

    /// A copy that a loop can keep in registers.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Record<'_> {
        Record {
            slices: self.slices,
            pitch: self.pitch,
            codes: self.codes,
        }
    }

    /// Gives the unseen squares of a tile the code of `steps`, whatever layers it has missed. `None` makes them
    /// unreached.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        (tile, first): Slices,
        unseen: u16x16<S>,
        steps: Option<u32>,
    ) {
        for slice in ones(
            self.codes
                .get(tile as usize)
                .map_or(0, |old| old ^ steps.map_or(0, code))
                .into(),
        ) {
            self.flip(simd, first as usize + slice * self.pitch, unseen);
        }
    }

    /// How far from a tile's first slice the one lies that moves it on to the layer at `steps`.
    #[inline(always)]
    pub(super) fn slice_for(&self, steps: u32) -> usize {
        slice_of(steps) * self.pitch
    }

    #[inline(always)]
    pub(super) fn flip<S: Simd>(&mut self, simd: S, slice: usize, squares: u16x16<S>) {
        if let Some(slice) = self.slices.get_mut(slice) {
            (u16x16::load_array_ref(simd, slice) ^ squares).store_array(slice);
        }
    }

    /// Notes how far a tile has been counted.
    #[inline(always)]
    pub(super) fn note(&mut self, tile: u32, steps: u32) {
        if let Some(old) = self.codes.get_mut(tile as usize) {
            *old = code(steps);
        }
    }
}

/// Turns a record of at most `steps` layers into rows of cells, in place.
pub(super) fn decode(
    words: &mut Vec<u16>,
    frame: &Frame,
    steps: u32,
    codes: &[u16],
    level: Level,
) -> Layout {
    let pitch = frame.columns;
    let bands = as_slices(words).chunks_exact_mut(LANES * pitch);
    vectorize!(level, simd => {
        for (band, codes) in bands.zip(codes.chunks_exact(frame.pitch)) {
            decode_band(simd, band, &codes[..pitch], steps);
        }
    });
    let layout = Layout {
        start: simd::to_alignment(words),
        stride: pitch * LANES,
        ..Layout::packed(&frame.window)
    };
    words.truncate(layout.start + layout.stride * layout.height);
    layout
}

/// Decodes the visited tiles of one band. There is a code for each tile.
#[inline(always)]
fn decode_band<S: Simd>(simd: S, mut band: &mut [Chunk], codes: &[u16], steps: u32) {
    // Rows that are as long as `codes` need no bounds checks.
    let mut rows: [&mut [Chunk]; LANES] = Default::default();
    for row in &mut rows {
        (*row, band) = band.split_at_mut(codes.len());
    }
    for tile in 0..codes.len() {
        if codes[tile] == 0 {
            continue;
        }
        let counts = match steps {
            ..255 => transpose::<_, 8>(simd, |bit| rows[bit][tile]),
            _ => transpose::<_, 16>(simd, |bit| rows[bit][tile]),
        };
        for (counts, row) in counts.into_iter().zip(&mut rows) {
            (counts - 1).store_array(&mut row[tile]);
        }
    }
}
