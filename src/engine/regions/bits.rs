//! Bitboards in row-major order, in which a run along a row is a run of bits.

use alloc::vec::Vec;

use crate::board::{Bitboard, TILE_SIDE};
use crate::engine::bitboard::transpose::transpose;
use crate::{Board, Result, limits};

pub(super) const WORD: usize = u64::BITS as usize;

/// A bit for each square, by its row-major index. Rows are not padded, so a narrow board wastes
/// nothing.
#[derive(Clone)]
pub(super) struct Bits {
    /// The last word is spare, so that any 64 bits can be read from two words.
    pub(super) words: Vec<u64>,
}

impl Bits {
    pub(super) fn empty(board: &Board) -> Result<Bits> {
        Ok(Bits {
            words: limits::filled((board.area() as usize).div_ceil(WORD) + 1, 0)?,
        })
    }

    /// The squares that are in none of these bitboards.
    pub(super) fn without(board: &Board, bitboards: &[Option<&Bitboard>]) -> Result<Bits> {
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
                for (y, row) in (top..height).zip(rows_of(&columns)) {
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

    /// The 64 squares from column `x` on, in the row of `width` squares that starts at index `row`.
    /// Squares beyond either end of the row are 0.
    #[inline]
    pub(super) fn read(&self, row: usize, width: usize, x: isize) -> u64 {
        let from_column = |x: usize| {
            let (word, bit) = ((row + x) / WORD, (row + x) % WORD);
            let wide = u128::from(self.words[word + 1]) << WORD | u128::from(self.words[word]);
            (wide >> bit) as u64 & lowest(width - x)
        };
        match x.unsigned_abs() {
            after if x >= 0 && after < width => from_column(after),
            before if x < 0 && before < WORD => from_column(0) << before,
            _ => 0,
        }
    }
}

/// A word with its lowest `count` bits set, or all 64. `count` is not 0.
#[inline]
fn lowest(count: usize) -> u64 {
    u64::MAX >> WORD.saturating_sub(count)
}

/// The 16 rows of 64 columns of a band.
#[inline]
fn rows_of(columns: &[u16; WORD]) -> [u64; TILE_SIDE] {
    // Word `x` gets column `x` of each of the four tiles, so that the tiles lie side by side.
    let mut words = [0; TILE_SIDE];
    for (x, word) in words.iter_mut().enumerate() {
        for tile in 0..WORD / TILE_SIDE {
            *word |= u64::from(columns[tile * TILE_SIDE + x]) << (tile * TILE_SIDE);
        }
    }
    transpose(&mut words);
    words
}
