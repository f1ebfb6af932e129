//! A board's walls as rows and as columns of bits, made a block at a time as a search comes to them.

use alloc::vec::Vec;

use crate::board::{BAND, Corner, Stamp};
use crate::{Board, Result, Square, limits};

/// The side of a block. With the squares just around it, a line is one word.
pub(super) const SIDE: i32 = 62;

/// No more blocks are kept. On a larger board, far ones share a place.
const MOST: usize = 1 << 13;

/// The rows of a block and then its columns, with a bit set for each wall and each square off the board.
pub(super) type Block = [[u64; 64]; 2];

#[derive(Default)]
pub(super) struct Blocks {
    stamp: Stamp,
    across: usize,
    /// By a block's number modulo their count: the number of the block that is there plus one, and its index.
    places: Vec<(u32, u32)>,
    blocks: Vec<Block>,
    /// The places that are in use.
    used: Vec<u32>,
}

impl Blocks {
    /// Forgets them all, unless they are this board's.
    pub(super) fn renew(&mut self, board: &Board) -> Result<()> {
        if self.stamp.renew(board) || self.places.is_empty() {
            self.used.drain(..).for_each(|place| self.places[place as usize] = (0, 0));
            self.blocks.clear();
            self.across = (board.width() / SIDE) as usize + 3;
            let count = (self.across * ((board.height() / SIDE) as usize + 3)).min(MOST).next_power_of_two();
            if self.places.len() < count {
                self.places = Vec::new();
                self.places = limits::filled(count, (0, 0))?;
            }
        }
        Ok(())
    }

    /// The block of a square that is on the board or next to it, and the square's place there, from 1 to [`SIDE`].
    #[inline(always)]
    pub(super) fn at(&mut self, board: &Board, at: Square) -> (&Block, [usize; 2]) {
        let [x, y] = [at.x, at.y].map(|length| (length + SIDE) as u32);
        let (column, row) = (x / SIDE as u32, y / SIDE as u32);
        let number = row as usize * self.across + column as usize;
        let place = number & (self.places.len() - 1);
        if self.places[place].0 != number as u32 + 1 {
            self.make(board, (column, row), number, place);
        }
        let within = [x - column * SIDE as u32, y - row * SIDE as u32].map(|length| (length as usize + 1) % 64);
        (&self.blocks[self.places[place].1 as usize], within)
    }

    #[cold]
    fn make(&mut self, board: &Board, (column, row): (u32, u32), number: usize, place: usize) {
        if self.places[place].0 == 0 {
            self.places[place].1 = self.blocks.len() as u32;
            self.blocks.push([[0; 64]; 2]);
            self.used.push(place as u32);
        }
        self.places[place].0 = number as u32 + 1;
        let [rows, columns] = &mut self.blocks[self.places[place].1 as usize];
        let corner =
            Corner(i64::from(column) * i64::from(SIDE), i64::from(row) * i64::from(SIDE)).minus((SIDE + 1, SIDE + 1));
        for (x, columns) in (0..).step_by(BAND).zip(columns.chunks_exact_mut(BAND)) {
            let tiles = [0, 16, 32, 48].map(|y| board.outside(board.unlandable(), corner.plus((x, y))));
            for (x, column) in columns.iter_mut().enumerate() {
                *column = !tiles.iter().rfold(0, |column, tile| column << BAND | u64::from(tile[x]));
            }
        }
        *rows = *columns;
        transpose(rows);
    }
}

/// Transposes a matrix of bits, by delta swaps of ever smaller blocks.
fn transpose(words: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << side) + 1);
        for (upper, lower) in words.chunks_exact_mut(2 * side).map(|block| block.split_at_mut(side)) {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ swapped << side, *lower ^ swapped);
            }
        }
    }
}
