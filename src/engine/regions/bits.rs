//! Bitboards in row-major order, in which a run along a row is a run of bits.

use alloc::vec::Vec;

use crate::board::{Bitboard, TILE_SIDE};
use crate::{Board, Result, limits};

pub(super) const WORD: usize = u64::BITS as usize;

/// A bit for each square, by its row-major index. Rows are not padded, so a narrow board wastes nothing.
#[derive(Clone)]
pub(super) struct Bits {
    /// The last is spare, so that any 64 bits can be read from two words.
    pub(super) words: Vec<u64>,
}

impl Bits {
    pub(super) fn empty(board: &Board) -> Result<Bits> {
        Ok(Bits {
            words: limits::filled((board.area() as usize).div_ceil(WORD) + 1, 0)?,
        })
    }

    /// The squares that are in none of these bitboards.
    pub(super) fn outside(board: &Board, bitboards: &[Option<&Bitboard>]) -> Result<Bits> {
        let (width, height) = (board.width() as usize, board.height() as usize);
        let mut bits = Bits::empty(board)?;
        for top in (0..height).step_by(TILE_SIDE) {
            for left in (0..width).step_by(WORD) {
                let mut columns = [0; WORD];
                for bitboard in bitboards.iter().flatten() {
                    let words = &bitboard.band(top / TILE_SIDE)[left..];
                    columns
                        .iter_mut()
                        .zip(words)
                        .for_each(|(column, word)| *column |= word);
                }
                for (y, row) in (top..height).zip(transposed(&columns)) {
                    bits.insert(y * width + left, !row & lowest(width - left));
                }
            }
        }
        Ok(bits)
    }

    #[inline]
    pub(super) fn contains(&self, square: usize) -> bool {
        self.words[square / WORD] >> (square % WORD) & 1 != 0
    }

    /// Adds up to 64 squares, of which `first` is bit 0.
    #[inline]
    pub(super) fn insert(&mut self, first: usize, squares: u64) {
        let wide = u128::from(squares) << (first % WORD);
        self.words[first / WORD] |= wide as u64;
        self.words[first / WORD + 1] |= (wide >> WORD) as u64;
    }

    /// 64 squares from column `x` on, of the row of `width` that starts at `row`. Those beyond its ends are 0.
    #[inline]
    pub(super) fn window(&self, row: usize, width: usize, x: isize) -> u64 {
        let read = |x: usize| {
            let (word, bit) = ((row + x) / WORD, (row + x) % WORD);
            let wide = u128::from(self.words[word + 1]) << WORD | u128::from(self.words[word]);
            (wide >> bit) as u64 & lowest(width - x)
        };
        match x.unsigned_abs() {
            after if x >= 0 && after < width => read(after),
            before if x < 0 && before < WORD => read(0) << before,
            _ => 0,
        }
    }
}

/// A word with its lowest `count` bits set, or all 64. `count` is not 0.
#[inline]
fn lowest(count: usize) -> u64 {
    u64::MAX >> WORD.saturating_sub(count)
}

/// The rows of 64 columns of a band: four 16 × 16 bit-matrix transposes side by side, by delta swaps of ever smaller
/// blocks.
#[inline]
fn transposed(columns: &[u16; WORD]) -> [u64; TILE_SIDE] {
    let mut rows = [0; TILE_SIDE];
    for (x, row) in rows.iter_mut().enumerate() {
        *row = (0..WORD / TILE_SIDE).fold(0, |lanes, lane| {
            lanes | u64::from(columns[lane * TILE_SIDE + x]) << (lane * TILE_SIDE)
        });
    }
    for (block, lane_mask) in [(8, 0x00FF), (4, 0x0F0F), (2, 0x3333), (1, 0x5555)] {
        for pair in 0..TILE_SIDE / 2 {
            let upper = pair + (pair & !(block - 1));
            let swapped =
                (rows[upper] >> block ^ rows[upper + block]) & (lane_mask * 0x0001_0001_0001_0001);
            rows[upper] ^= swapped << block;
            rows[upper + block] ^= swapped;
        }
    }
    rows
}
