//! Moves the bitboards of a [`Frame`](super::frame::Frame) by an offset, a tile at a time.
//!
//! A move along `x` is a load from a few words earlier. A move along `y` is a shift of every word,
//! and the rows that it leaves empty come from the next band:
//!
//! ```text
//!   A leap of (+2, +1) into tile T:
//!
//!   +-----+-----+
//!   |   [a|aaa] |   band above, loaded 2 words early: its last row becomes T's first   (>> 15)
//!   +-----+-----+
//!   |   [b|bbb] |   T's own band, likewise: all rows but the last move down            (<< 1)
//!   +-----+-----+
//!            T
//! ```
//!
//! Around a tile, band 0 is the one above it, band 1 is its own, and band 2 is the one below.

use fearless_simd::{prelude::*, u16x16};

use crate::board::TILE_SIDE;
use crate::dispatch::outlined;
use crate::engine::simd::Chunk;
use crate::moves::Offset;

/// Three views of a bitboard, each starting a band later, so that one index finds the tiles above,
/// beside and below a tile.
///
/// The views are equally long, so that a loop checks one bound for all three.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Bands<'a>([&'a [Chunk]; 3]);

impl<'a> Bands<'a> {
    /// `len` is two more than the tiles of the frame.
    #[inline(always)]
    pub(in crate::engine) fn new(bitboard: &'a [u16], pitch: usize, len: usize) -> Bands<'a> {
        let tiles = bitboard.as_chunks().0;
        Bands([
            &tiles[..len],
            &tiles[pitch..][..len],
            &tiles[2 * pitch..][..len],
        ])
    }

    #[inline(always)]
    pub(in crate::engine) fn around(self, tile: usize) -> Around<'a> {
        let three = |band: &'a [Chunk]| {
            band[tile..tile + 3]
                .as_flattened()
                .first_chunk()
                .expect("three tiles have 48 words")
        };
        Around([three(self.0[0]), three(self.0[1]), three(self.0[2])])
    }
}

/// The nine tiles of a bitboard around one tile: three of each of three bands.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Around<'a>([&'a [u16; 3 * TILE_SIDE]; 3]);

impl<'a> Around<'a> {
    #[inline(always)]
    pub(in crate::engine) fn new(bitboard: &'a [u16], pitch: usize, tile: usize) -> Around<'a> {
        let band = pitch * TILE_SIDE;
        let words = &bitboard[tile * TILE_SIDE..][..2 * band + 3 * TILE_SIDE];
        let at = |first: usize| {
            words[first..]
                .first_chunk()
                .expect("the halo holds every neighbour")
        };
        Around([at(0), at(band), at(2 * band)])
    }

    /// The words of one band, moved right by `dx`.
    #[inline(always)]
    pub(in crate::engine) fn moved<S: Simd>(&self, simd: S, band: usize, dx: i32) -> u16x16<S> {
        self.load(simd, band, Around::first_word(dx))
    }

    /// The index of the word from which to load a band, so that it is moved right by `dx`.
    #[inline(always)]
    pub(in crate::engine) fn first_word(dx: i32) -> usize {
        (TILE_SIDE as i32 - dx) as usize
    }

    /// Sixteen words of one band, from a [first word](Around::first_word).
    #[inline(always)]
    pub(in crate::engine) fn load<S: Simd>(&self, simd: S, band: usize, first: usize) -> u16x16<S> {
        // The remainder changes nothing, but shows the compiler that the slice is in bounds.
        u16x16::from_slice(simd, &self.0[band][first % (2 * TILE_SIDE)..][..TILE_SIDE])
    }
}

/// An offset, ready to move a bitboard by.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Shift {
    pub(in crate::engine) dx: i32,
    /// Which band gives the tile's first rows; the next band gives the rest.
    pub(in crate::engine) band: u16,
    /// How many rows at the top of `band` do not land in the tile.
    pub(in crate::engine) skip: u16,
}

impl Shift {
    #[inline(always)]
    pub(in crate::engine) fn new((dx, dy): Offset) -> Shift {
        Shift {
            dx,
            band: u16::from(dy <= 0),
            skip: (-dy).rem_euclid(16) as u16,
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn apply<S: Simd>(self, simd: S, bitboard: Around<'_>) -> u16x16<S> {
        let (first, second) = if self.band == 0 {
            (
                bitboard.moved(simd, 0, self.dx),
                bitboard.moved(simd, 1, self.dx),
            )
        } else {
            (
                bitboard.moved(simd, 1, self.dx),
                bitboard.moved(simd, 2, self.dx),
            )
        };
        // `second` moves by `16 - skip` in two parts, since a 16-bit lane cannot shift by 16.
        outlined!(first >> u32::from(self.skip) | (second + second) << u32::from(15 - self.skip))
    }
}
