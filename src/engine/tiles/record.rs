//! The steps of a search by tiles, kept as bit planes and turned into cells once.
//!
//! A tile has sixteen planes, which take exactly the room of its cells. They hold the Gray code of `steps + 1`, so zero
//! means unreached. A visit moves all the tile's unseen squares on to the current layer's code, and those that it finds
//! stay there. The codes of two layers in a row differ in one bit, so most visits write one plane.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::frame::{Frame, TILE};
use crate::engine::lanes::{self, Chunk, LANES};
use crate::map::{Cell, Layout};
use crate::{Result, Square, limits};

type Planes = [Chunk; 16];

/// The default one keeps nothing.
#[derive(Default)]
pub(super) struct Record {
    words: Vec<u16>,
    start: usize,
    /// For each tile, the code that its unseen squares hold.
    codes: Vec<u16>,
}

pub(super) fn code(steps: u32) -> u16 {
    let count = (steps + 1) as u16;
    count ^ count >> 1
}

impl Record {
    pub(super) fn new(frame: &Frame, sources: &[Square]) -> Result<Record> {
        let words = limits::filled(frame.tiles() * TILE + LANES, 0)?;
        let mut record = Record { start: lanes::to_alignment(&words), words, codes: limits::filled(frame.tiles(), 0)? };
        let tiles = record.writer().tiles;
        for &source in sources {
            // The code of 0 steps is 1.
            let (word, bit) = frame.locate(source);
            tiles[frame.tile_of(source)][0][word % LANES] |= bit;
        }
        Ok(record)
    }

    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_> {
        let tiles = &mut as_tiles(&mut self.words[self.start..])[..self.codes.len()];
        Writer { tiles, codes: &mut self.codes }
    }

    /// Turns the planes into rows of cells, in place, a band at a time. `spare` has room for one band.
    pub(super) fn into_cells(
        mut self,
        frame: &Frame,
        steps: u32,
        spare: &mut [u16],
        level: Level,
    ) -> (Layout, Vec<u16>) {
        let skip = lanes::to_alignment(spare);
        let band = &mut as_tiles(&mut spare[skip..])[..frame.pitch];
        dispatch!(level, simd => {
            for tiles in self.writer().tiles.chunks_exact_mut(frame.pitch) {
                band.copy_from_slice(tiles);
                let rows = tiles.as_flattened_mut();
                for (column, planes) in band.iter().enumerate() {
                    let counts = if steps < 255 { decode::<_, 8>(simd, planes) } else { decode::<_, 16>(simd, planes) };
                    for (y, row) in counts.into_iter().enumerate() {
                        (row - 1).store_array(&mut rows[y * frame.pitch + column]);
                    }
                }
            }
        });
        let layout =
            Layout { width: frame.width, height: frame.height, start: self.start, stride: frame.pitch * LANES };
        self.words[..layout.start].fill(u16::UNSEEN);
        self.words.truncate(layout.start + layout.stride * layout.height);
        (layout, self.words)
    }
}

#[inline(always)]
fn as_tiles(words: &mut [u16]) -> &mut [Planes] {
    words.as_chunks_mut().0.as_chunks_mut().0
}

pub(super) struct Writer<'a> {
    tiles: &'a mut [Planes],
    codes: &'a mut [u16],
}

impl Writer<'_> {
    /// Gives the unseen squares of a tile a new code.
    #[inline(always)]
    pub(super) fn recode<S: Simd>(&mut self, simd: S, tile: usize, unseen: u16x16<S>, code: u16) {
        let (Some(planes), Some(old)) = (self.tiles.get_mut(tile), self.codes.get_mut(tile)) else { return };
        let mut bits = core::mem::replace(old, code) ^ code;
        while bits != 0 {
            let plane = &mut planes[bits.trailing_zeros() as usize];
            (u16x16::load_array_ref(simd, plane) ^ unseen).store_array(plane);
            bits &= bits - 1;
        }
    }
}

/// Undoes the Gray code, and transposes the 16 × 16 bits of each lane: bit `y` of plane `k` becomes bit `k` of row `y`.
/// Planes from `USED` on are known to be blank.
#[inline(always)]
fn decode<S: Simd, const USED: usize>(simd: S, planes: &Planes) -> [u16x16<S>; 16] {
    let mut binary = u16x16::splat(simd, 0);
    let mut rows = [binary; 16];
    for bit in (0..USED).rev() {
        binary ^= u16x16::load_array_ref(simd, &planes[bit]);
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
