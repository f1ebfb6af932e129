//! Where tiles lie in the bitboards of a vector engine.
//!
//! It is laid out like the board's own [`Bitboard`], with a *halo* around it: a band above, a band below, and enough
//! columns at the end of each band that no move reaches from one band's end into the next one's start. So every tile has
//! eight neighbours to read, and no move needs a bounds check.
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
//! The halo of a flat window is blank. That of a wrapped one is a copy of the opposite side.

use fearless_simd::{prelude::*, u16x16};

use crate::Square;
use crate::board::{Bitboard, Corner, TILE_SIDE, TileMask, Window, rows_of_band};
use crate::engine::simd::LANES;

/// The squares in a tile.
pub(in crate::engine) const TILE_SQUARES: usize = TILE_SIDE * LANES;

/// A frame has fewer tiles than this.
pub(in crate::engine) const MOST_TILES: u64 = 1 << 21;

/// Divides the number of a tile by a fixed count, with a multiplication. That is exact below [`MOST_TILES`].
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

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Frame {
    pub(in crate::engine) window: Window,
    /// The tiles in a band.
    pub(in crate::engine) pitch: usize,
    /// Those of them that hold squares of the window.
    pub(in crate::engine) columns: usize,
    pub(in crate::engine) bands: usize,
    by_pitch: Divisor,
}

impl Frame {
    /// `reach` is how far any shift goes along `x`.
    pub(in crate::engine) fn new(window: Window, reach: usize) -> Frame {
        let halo = if window.x.joined { 2 * LANES } else { reach };
        let pitch = (window.width() + halo).div_ceil(LANES);
        Frame {
            window,
            pitch,
            columns: window.width().div_ceil(LANES),
            bands: window.height().div_ceil(TILE_SIDE),
            by_pitch: Divisor::new(pitch),
        }
    }

    #[inline]
    pub(in crate::engine) fn tiles(&self) -> usize {
        self.pitch * self.bands
    }

    /// The words of a bitboard.
    #[inline]
    pub(in crate::engine) fn len(&self) -> usize {
        self.first_word(self.tiles() + self.pitch + 1)
    }

    #[inline(always)]
    pub(in crate::engine) fn first_word(&self, tile: usize) -> usize {
        (tile + self.pitch + 1) * LANES
    }

    /// The first of a tile's rows in a record, counted in vectors. Its next row is `columns` later.
    #[inline(always)]
    pub(in crate::engine) fn first_row(&self, tile: usize) -> usize {
        let band = self.by_pitch.divide(tile);
        tile - band * self.pitch + band * TILE_SIDE * self.columns
    }

    #[inline(always)]
    pub(in crate::engine) fn place(&self, tile: usize) -> (u32, u32) {
        (tile as u32, self.first_row(tile) as u32)
    }

    #[inline]
    pub(in crate::engine) fn tile_of(&self, at: Square) -> usize {
        at.y as usize / TILE_SIDE * self.pitch + at.x as usize / LANES
    }

    /// The word and the bit of a square of the window.
    #[inline(always)]
    pub(in crate::engine) fn locate(&self, at: Square) -> (usize, u16) {
        (
            self.first_word(self.tile_of(at)) + at.x as usize % LANES,
            1 << (at.y as usize % TILE_SIDE),
        )
    }

    /// Sets every square of the window in a blank bitboard, but for those of `except`. Leaves one of no words alone.
    #[inline(always)]
    pub(in crate::engine) fn fill(&self, words: &mut [u16], except: [Option<&Bitboard>; 2]) {
        if !words.is_empty() {
            self.fill_bands(&mut words[self.first_word(0)..], except);
        }
    }

    /// Like [`fill`](Frame::fill), for words that start with the first tile and not with the halo.
    pub(in crate::engine) fn fill_bands(&self, words: &mut [u16], except: [Option<&Bitboard>; 2]) {
        for band in 0..self.window.height().div_ceil(TILE_SIDE) {
            let words = &mut words[band * self.pitch * LANES..][..self.window.width()];
            words.fill(rows_of_band(band, self.window.height()));
            except
                .iter()
                .flatten()
                .for_each(|squares| self.window.remove_band(squares, band, words));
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
            (0..self.columns)
                .zip(tiles)
                .for_each(|(column, out)| *out = tile(self.window.corner((column, band))));
        }
    }

    /// Copies the sides of a wrapped window into the halo beyond the opposite ones.
    #[inline(never)]
    pub(in crate::engine) fn wrap<S: Simd>(&self, simd: S, words: &mut [u16]) {
        simd.vectorize(
            #[inline(always)]
            || self.copy_sides(simd, words),
        );
    }

    #[inline(always)]
    fn copy_sides<S: Simd>(&self, simd: S, words: &mut [u16]) {
        let (width, band) = (self.window.width(), self.pitch * LANES);
        if self.window.y.joined {
            let rows = (self.window.height() - 1) as u32 % 16 + 1;
            let (tiles, last) = (words.as_chunks_mut::<LANES>().0, self.bands * self.pitch);
            for above in 1..=width.div_ceil(LANES) {
                let load = |tile: usize| u16x16::load_array(simd, tiles[tile]);
                let own = load(above + last) & (u16::MAX >> (16 - rows));
                let top = own << (16 - rows) | load(above + last - self.pitch) >> 1 >> (rows - 1);
                let first = if self.bands == 1 {
                    own
                } else {
                    load(above + self.pitch)
                };
                tiles[above] = top.to_array();
                tiles[above + last] = (own | (first + first) << (rows - 1)).to_array();
                tiles[above + last + self.pitch] = (first >> (16 - rows)).to_array();
            }
        }
        if self.window.x.joined {
            for words in words.chunks_exact_mut(band) {
                // Each of these chunks starts with the halo to the left of a band.
                let [first, last] =
                    [LANES, width].map(|from| u16x16::from_slice(simd, &words[from..][..LANES]));
                last.store_slice(&mut words[..LANES]);
                first.store_slice(&mut words[LANES + width..][..LANES]);
            }
        }
    }
}
