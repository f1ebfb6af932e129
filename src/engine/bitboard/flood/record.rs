//! The distances of a flood, kept as a [bit-sliced counter](crate::engine::bitboard::counter).
//!
//! A tile's sixteen slices lie where its sixteen rows of cells will, so the record is decoded in
//! place, once, at the end. A tile that was never visited reads as all `UNSEEN` without decoding.
//!
//! A tile misses the layers in which it is not visited. So the record notes how far each tile has
//! been counted, and [`Record::catch_up`] flips the slices in which that code is out of date.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use crate::board::{Layout, TILE_SIDE, ones};
use crate::cell::Cell;
use crate::dispatch::vectorize;
use crate::engine::bitboard::counter::{code, slice_of, transpose};
use crate::engine::bitboard::frame::{Frame, TILE_SQUARES};
use crate::engine::simd::{self, Chunk};
use crate::{Result, limits};

/// The counter of every tile. A tile of the halo has no slices, and its [`BatchTile`] points at
/// another tile's or past the end. That is harmless, since it has no unseen squares to flip.
pub(super) struct Record<'a> {
    slices: &'a mut [Chunk],
    /// How many vectors apart the slices of one tile lie.
    stride: usize,
    /// For each tile, the code that its unseen squares hold between batches, or 0 if it was never
    /// visited.
    codes: &'a mut [u16],
}

/// A tile, and where it lies in the record.
#[derive(Clone, Copy)]
pub(super) struct BatchTile {
    pub(super) tile: u32,
    /// The index of the tile's first slice.
    pub(super) first: u32,
}

impl BatchTile {
    #[inline(always)]
    pub(super) fn new(frame: &Frame, tile: usize) -> BatchTile {
        BatchTile {
            tile: tile as u32,
            first: frame.first_row(tile) as u32,
        }
    }
}

#[inline(always)]
fn as_slices(words: &mut [u16]) -> &mut [Chunk] {
    let skip = simd::to_alignment(words);
    words[skip..].as_chunks_mut().0
}

impl<'a> Record<'a> {
    /// The words of a blank record, with one spare vector to align it with.
    pub(super) fn allocate(frame: &Frame) -> Result<Vec<u16>> {
        limits::filled(
            frame.columns * frame.bands * TILE_SQUARES + TILE_SIDE,
            u16::UNSEEN,
        )
    }

    pub(super) fn new(frame: &Frame, words: &'a mut [u16], codes: &'a mut [u16]) -> Record<'a> {
        Record {
            slices: as_slices(words),
            stride: frame.columns,
            codes,
        }
    }

    /// A copy that a loop can keep in registers.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Record<'_> {
        Record {
            slices: self.slices,
            stride: self.stride,
            codes: self.codes,
        }
    }

    /// Gives the unseen squares of a tile the code of `steps`, whatever layers the tile has missed.
    /// `None` marks them as unreached.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        BatchTile { tile, first }: BatchTile,
        unseen: u16x16<S>,
        steps: Option<u32>,
    ) {
        let old = self.codes.get(tile as usize);
        let outdated = old.map_or(0, |old| old ^ steps.map_or(0, code));
        for slice in ones(outdated.into()) {
            self.flip(simd, first as usize + slice * self.stride, unseen);
        }
    }

    /// The slice that the layer at `steps` flips, as an offset from a tile's first slice.
    #[inline(always)]
    pub(super) fn slice_for(&self, steps: u32) -> usize {
        slice_of(steps) * self.stride
    }

    #[inline(always)]
    pub(super) fn flip<S: Simd>(&mut self, simd: S, slice: usize, squares: u16x16<S>) {
        if let Some(slice) = self.slices.get_mut(slice) {
            (u16x16::load_array_ref(simd, slice) ^ squares).store_array(slice);
        }
    }

    /// Notes that a tile's unseen squares hold the code of `steps`.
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
    let columns = frame.columns;
    let bands = as_slices(words).chunks_exact_mut(TILE_SIDE * columns);
    vectorize!(level, simd => {
        for (band, codes) in bands.zip(codes.chunks_exact(frame.pitch)) {
            decode_band(simd, band, &codes[..columns], steps);
        }
    });
    let layout = Layout {
        start: simd::to_alignment(words),
        stride: columns * TILE_SIDE,
        ..Layout::packed(&frame.window)
    };
    words.truncate(layout.start + layout.stride * layout.height);
    layout
}

/// Decodes the visited tiles of one band. There is a code for each tile.
#[inline(always)]
fn decode_band<S: Simd>(simd: S, mut band: &mut [Chunk], codes: &[u16], steps: u32) {
    // Rows that are as long as `codes` need no bounds checks.
    let mut rows: [&mut [Chunk]; TILE_SIDE] = Default::default();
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
