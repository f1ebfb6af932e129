//! Where tiles lie in the bitboards of a vector engine.
//!
//! A frame is laid out like the board's own [`Bitboard`], with a *halo* around it: a band above, a
//! band below, and enough columns at the end of each band that no move reaches from one band's end
//! into the next one's start. So every tile has eight neighbours to read, and no move needs a
//! bounds check.
//!
//! ```text
//!        +----+----+----+
//!   +----|    |    |    |    the halo's band
//!        +----+----+----+
//!        |  0 |  1 | 2: |    tiles are numbered in row-major order, `pitch` to a band;
//!        +----+----+----+    the window ends at the colon
//!        |  3 |  4 | 5: |
//!        +----+----+----+
//!        |    |    |    |----+
//!        +----+----+----+
//! ```
//!
//! The halo of a non-wrapping window is blank. Beyond a seam, it is a copy of the opposite side.

use fearless_simd::{prelude::*, u16x16};

use crate::Square;
use crate::board::{Bitboard, Corner, TILE_SIDE, TileMask, Window, rows_of_band};

/// The squares in a tile.
pub(in crate::engine) const TILE_SQUARES: usize = TILE_SIDE * TILE_SIDE;

/// A frame has fewer tiles than this.
pub(in crate::engine) const MAX_TILES: u64 = 1 << 21;

/// Divides a tile's number by a fixed count, with a multiplication. The result is exact for numbers
/// below [`MAX_TILES`].
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Divisor {
    count: usize,
    /// 2⁴² / `count`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    pub(in crate::engine) fn new(count: usize) -> Divisor {
        let reciprocal = (1u64 << 42).div_ceil(count as u64);
        Divisor { count, reciprocal }
    }

    #[inline(always)]
    pub(in crate::engine) fn get(self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(in crate::engine) fn divide(self, tile: usize) -> usize {
        ((tile as u64 * self.reciprocal) >> 42) as usize
    }
}

/// The layout of the bitboards for one window.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Frame {
    pub(in crate::engine) window: Window,
    /// The tiles in a band, with those of the halo.
    pub(in crate::engine) pitch: usize,
    /// The tiles in a band that hold squares of the window.
    pub(in crate::engine) columns: usize,
    pub(in crate::engine) bands: usize,
    by_pitch: Divisor,
}

impl Frame {
    /// `reach` is how far any shift goes along `x`.
    pub(in crate::engine) fn new(window: Window, reach: usize) -> Frame {
        let halo = if window.x.joined {
            2 * TILE_SIDE
        } else {
            reach
        };
        let pitch = (window.width() + halo).div_ceil(TILE_SIDE);
        Frame {
            window,
            pitch,
            columns: window.width().div_ceil(TILE_SIDE),
            bands: window.height().div_ceil(TILE_SIDE),
            by_pitch: Divisor::new(pitch),
        }
    }

    #[inline]
    pub(in crate::engine) fn tiles(&self) -> usize {
        self.pitch * self.bands
    }

    /// The number of words in a bitboard, with its halo.
    #[inline]
    pub(in crate::engine) fn len(&self) -> usize {
        self.first_word(self.tiles() + self.pitch + 1)
    }

    /// The index in a bitboard of a tile's first column. The halo's band and one tile come first.
    #[inline(always)]
    pub(in crate::engine) fn first_word(&self, tile: usize) -> usize {
        (tile + self.pitch + 1) * TILE_SIDE
    }

    /// Where a tile's first row lies in a row-major map without a halo, counted in vectors. Its
    /// next row is `columns` vectors later.
    #[inline(always)]
    pub(in crate::engine) fn first_row(&self, tile: usize) -> usize {
        let band = self.by_pitch.divide(tile);
        tile - band * self.pitch + band * TILE_SIDE * self.columns
    }

    #[inline]
    pub(in crate::engine) fn tile_of(&self, at: Square) -> usize {
        at.y as usize / TILE_SIDE * self.pitch + at.x as usize / TILE_SIDE
    }

    /// The word and the bit of a square of the window.
    #[inline(always)]
    pub(in crate::engine) fn locate(&self, at: Square) -> (usize, u16) {
        (
            self.first_word(self.tile_of(at)) + at.x as usize % TILE_SIDE,
            1 << (at.y as usize % TILE_SIDE),
        )
    }

    /// Sets every square of the window in a blank bitboard, apart from those in `except`. Does
    /// nothing if `words` is an empty slice, which stands for a bitboard that is not needed.
    #[inline(always)]
    pub(in crate::engine) fn fill(&self, words: &mut [u16], except: [Option<&Bitboard>; 2]) {
        if !words.is_empty() {
            self.fill_bands(&mut words[self.first_word(0)..], except);
        }
    }

    /// Like [`fill`](Frame::fill), for words that start with the first tile and not with the halo.
    pub(in crate::engine) fn fill_bands(&self, words: &mut [u16], except: [Option<&Bitboard>; 2]) {
        for band in 0..self.window.height().div_ceil(TILE_SIDE) {
            let words = &mut words[band * self.pitch * TILE_SIDE..][..self.window.width()];
            words.fill(rows_of_band(band, self.window.height()));
            for squares in except.iter().flatten() {
                self.window.remove_band(squares, band, words);
            }
        }
    }

    /// Writes each tile that holds squares of the window.
    pub(in crate::engine) fn fill_tiles(
        &self,
        words: &mut [u16],
        tile: &dyn Fn(Corner) -> TileMask,
    ) {
        for band in 0..self.bands {
            let tiles = words[self.first_word(band * self.pitch)..]
                .as_chunks_mut()
                .0;
            for (column, out) in (0..self.columns).zip(tiles) {
                *out = tile(self.window.corner((column, band)));
            }
        }
    }

    /// Copies the sides of a wrapped window into the halo beyond the opposite ones.
    #[inline(never)]
    pub(in crate::engine) fn wrap<S: Simd>(&self, simd: S, words: &mut [u16]) {
        simd.vectorize(
            #[inline(always)]
            || {
                if self.window.y.joined {
                    self.wrap_rows(simd, words);
                }
                if self.window.x.joined {
                    self.wrap_columns(simd, words);
                }
            },
        );
    }

    /// Copies the window's last 16 rows above its first row, and its first 16 below its last.
    #[inline(always)]
    fn wrap_rows<S: Simd>(&self, simd: S, words: &mut [u16]) {
        // The window's rows in its last band, from 1 to 16.
        let rows = (self.window.height() - 1) as u32 % 16 + 1;
        let tiles = words.as_chunks_mut::<TILE_SIDE>().0;
        for above in 1..=self.window.width().div_ceil(TILE_SIDE) {
            let last_band = above + self.bands * self.pitch;
            let load = |tile: usize| u16x16::load_array(simd, tiles[tile]);
            let last = load(last_band) & (u16::MAX >> (16 - rows));
            let first = if self.bands == 1 {
                last
            } else {
                load(above + self.pitch)
            };
            // Each shift by `rows` is made in two parts, since a 16-bit lane cannot shift by 16.
            let top = last << (16 - rows) | load(last_band - self.pitch) >> 1 >> (rows - 1);
            tiles[above] = top.to_array();
            tiles[last_band] = (last | (first + first) << (rows - 1)).to_array();
            tiles[last_band + self.pitch] = (first >> (16 - rows)).to_array();
        }
    }

    /// Copies the window's last 16 columns before its first, and its first 16 after its last.
    #[inline(always)]
    fn wrap_columns<S: Simd>(&self, simd: S, words: &mut [u16]) {
        let width = self.window.width();
        // Each of these chunks starts with the halo to the left of a band.
        for words in words.chunks_exact_mut(self.pitch * TILE_SIDE) {
            let first = u16x16::from_slice(simd, &words[TILE_SIDE..][..TILE_SIDE]);
            let last = u16x16::from_slice(simd, &words[width..][..TILE_SIDE]);
            last.store_slice(&mut words[..TILE_SIDE]);
            first.store_slice(&mut words[TILE_SIDE + width..][..TILE_SIDE]);
        }
    }
}
