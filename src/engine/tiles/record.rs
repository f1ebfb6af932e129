//! The steps of a search by tiles, kept as bit planes and turned into cells once.
//!
//! A tile has sixteen planes, one for each bit of `steps + 1`, so a layer costs one OR for each bit that is set, and
//! zero means unreached. The planes take exactly the room of the tile's cells.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::frame::{Frame, TILE};
use crate::engine::Job;
use crate::engine::lanes::{self, Chunk, LANES};
use crate::map::Layout;
use crate::{Result, Square, limits};

type Planes = [Chunk; 16];

pub(super) struct Record {
    words: Vec<u16>,
    start: usize,
}

impl Record {
    pub(super) fn new(frame: &Frame) -> Result<Record> {
        let words = limits::filled(frame.tiles() * TILE + LANES, 0)?;
        Ok(Record { start: lanes::to_alignment(&words), words })
    }

    /// A record that keeps nothing.
    pub(super) fn none() -> Record {
        Record { words: Vec::new(), start: 0 }
    }

    #[inline(always)]
    fn tiles(&mut self) -> &mut [Planes] {
        self.words[self.start..].as_chunks_mut().0.as_chunks_mut().0
    }

    pub(super) fn set_source(&mut self, frame: &Frame, at: Square) {
        let (word, bit) = frame.locate(at);
        self.tiles()[frame.tile_of(at)][0][word % LANES] |= bit;
    }

    /// Makes up for a search that kept no record, as far as the queue needs one: the frontier gets `steps`, and all
    /// else that is no longer unseen gets 0, but for the goals, none of which has been reached.
    pub(super) fn set_frontier(&mut self, frame: &Frame, frontier: &[u16], unseen: &[u16], job: &Job<'_>, steps: u32) {
        for (tile, planes) in self.tiles().iter_mut().enumerate() {
            for (lane, word) in (frame.first_word(tile)..).take(LANES).enumerate() {
                planes[0][lane] = !unseen[word] & !frontier[word];
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane[lane] |= frontier[word] * ((steps + 1) >> bit & 1) as u16;
                }
            }
        }
        for &goal in job.goals {
            let (word, bit) = frame.locate(goal);
            self.tiles()[frame.tile_of(goal)][0][word % LANES] &= !bit;
        }
    }

    #[inline(always)]
    pub(super) fn writer(&mut self, steps: u32) -> Writer<'_> {
        Writer { tiles: self.tiles(), bits: (steps + 1) as u16 }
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
        let band: &mut [Planes] = &mut spare[skip..].as_chunks_mut().0.as_chunks_mut().0[..frame.pitch];
        dispatch!(level, simd => {
            for tiles in self.tiles().chunks_exact_mut(frame.pitch) {
                band.copy_from_slice(tiles);
                let rows = tiles.as_flattened_mut();
                for (column, planes) in band.iter().enumerate() {
                    let cells = if steps < 255 { transpose::<_, 8>(simd, planes) } else { transpose::<_, 16>(simd, planes) };
                    for (y, row) in cells.into_iter().enumerate() {
                        (row - 1).store_array(&mut rows[y * frame.pitch + column]);
                    }
                }
            }
        });
        let layout =
            Layout { width: frame.width, height: frame.height, start: self.start, stride: frame.pitch * LANES };
        self.words[..layout.start].fill(u16::MAX);
        self.words.truncate(layout.start + layout.stride * layout.height);
        (layout, self.words)
    }
}

/// Writes one layer.
pub(super) struct Writer<'a> {
    tiles: &'a mut [Planes],
    bits: u16,
}

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn write<S: Simd>(&mut self, simd: S, tile: usize, new: u16x16<S>) {
        let Some(planes) = self.tiles.get_mut(tile) else { return };
        let mut bits = self.bits;
        while bits != 0 {
            let plane = &mut planes[bits.trailing_zeros() as usize];
            (u16x16::load_array_ref(simd, plane) | new).store_array(plane);
            bits &= bits - 1;
        }
    }
}

/// Transposes the 16 × 16 bits of each lane: bit `y` of plane `k` becomes bit `k` of row `y`. Planes from `USED` on
/// are known to be blank.
#[inline(always)]
fn transpose<S: Simd, const USED: usize>(simd: S, planes: &Planes) -> [u16x16<S>; 16] {
    let mut rows = [u16x16::splat(simd, 0); 16];
    for (row, plane) in rows.iter_mut().zip(planes).take(USED) {
        *row = u16x16::load_array_ref(simd, plane);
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
