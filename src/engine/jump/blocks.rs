//! A board's walls as rows and as columns of bits, made a block at a time as a search comes to them.

use alloc::vec::Vec;

use crate::board::{BAND, BoardStamp, Corner};
use crate::{Board, Result, Square, limits};

/// The side of a block. With the squares just around it, a line is one word.
pub(super) const SIDE: u32 = 62;

/// A scan is cut short after this many blocks.
const MOST_CROSSED: u32 = 7;

/// How many blocks a board has across, and in all.
pub(super) fn count(board: &Board) -> (usize, u64) {
    let [across, down] = [board.width(), board.height()].map(|side| (side as u32).div_ceil(SIDE));
    (across as usize, u64::from(across) * u64::from(down))
}

/// The rows or the columns of a block, each in bits 1 to [`SIDE`] of a word. What comes in twos is for a scan that goes down
/// the bits, and for one that goes up.
pub(super) struct Scanlines {
    /// The walls, and the squares off the board.
    walls: [u64; 64],
    /// Where a scan stops. It always does at bits 0 and 63.
    stops: [[u64; 64]; 2],
    /// The starts of all scans but those that are known to stop at a wall.
    hopeful: [[u64; 64]; 2],
    /// For a scan that gets to bit 0 or 63, and finds no wall there: twice the moves that it goes on for, plus 1 unless it
    /// then stops at a wall, plus 2. It is 0 until a scan has needed it.
    beyond: [[u32; 64]; 2],
}

/// The bits from which a scan gets to one of `ends`, which are among the `stops`: a Kogge–Stone fill.
#[inline(always)]
fn starts(ends: u64, stops: u64, is_up: bool) -> u64 {
    let back = |bits: u64, by: u32| if is_up { bits >> by } else { bits << by };
    let fill = |(bits, through): (u64, u64), by: u32| {
        (bits | through & back(bits, by), through & back(through, by))
    };
    back(
        [1, 2, 4, 8, 16, 32]
            .into_iter()
            .fold((ends, !stops), fill)
            .0,
        1,
    )
}

impl Scanlines {
    const BLANK: Scanlines = Scanlines {
        walls: [0; 64],
        stops: [[0; 64]; 2],
        hopeful: [[0; 64]; 2],
        beyond: [[0; 64]; 2],
    };

    /// The bit of a line at which a scan from another stops, and whether it is open.
    #[inline(always)]
    fn stop(&self, line: u32, start: u32, is_up: bool) -> (u32, bool) {
        let (stops, start) = (
            self.stops[usize::from(is_up)][line as usize % 64],
            start % 64,
        );
        let stop = if is_up {
            (stops & !1 << start | 1 << 63).trailing_zeros()
        } else {
            (stops & !(!0 << start) | 1).ilog2()
        };
        (stop, self.walls[line as usize % 64] >> stop & 1 == 0)
    }
}

/// Its rows, and then its columns.
pub(super) struct Block([Scanlines; 2]);

impl Block {
    /// The walls among the nine squares around a place, in row-major order from the lowest bit.
    pub(super) fn walls_around(&self, [x, y]: [u32; 2]) -> u16 {
        let row = |y: u32| (self.0[0].walls[y as usize % 64] >> ((x - 1) % 64) & 7) as u16;
        row(y - 1) | row(y) << 3 | row(y + 1) << 6
    }

    /// `false` if a scan from a place is sure to stop at a wall. Earlier searches may have made it surer.
    pub(super) fn is_hopeful(&self, within: [u32; 2], axis: usize, is_up: bool) -> bool {
        self.0[axis].hopeful[usize::from(is_up)][within[1 - axis] as usize % 64]
            >> (within[axis] % 64)
            & 1
            != 0
    }
}

/// A square's block, and its column and row there.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) block: usize,
    pub(super) within: [u32; 2],
}

#[derive(Default)]
pub(super) struct Blocks {
    stamp: BoardStamp,
    cuts_corners: bool,
    across: usize,
    /// For each block of the board, its index among those that are made plus one, or 0.
    slots: Vec<u32>,
    /// The slots that are not 0.
    used: Vec<u32>,
    pub(super) blocks: Vec<Block>,
}

impl Blocks {
    /// Forgets them all, unless they are this board's. The piece is always the same.
    pub(super) fn renew(&mut self, board: &Board, cuts_corners: bool) -> Result<()> {
        if self.stamp.renew(board) || self.slots.is_empty() {
            self.used
                .drain(..)
                .for_each(|slot| self.slots[slot as usize] = 0);
            self.blocks.clear();
            (self.across, self.cuts_corners) = (count(board).0, cuts_corners);
            if self.slots.len() < count(board).1 as usize {
                self.slots = Vec::new();
                self.slots = limits::filled(count(board).1 as usize, 0)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn place(&mut self, board: &Board, at: Square) -> Result<Place> {
        let (column, row) = (at.x as u32 / SIDE, at.y as u32 / SIDE);
        let slot = row as usize * self.across + column as usize;
        if self.slots[slot] == 0 {
            self.make(
                board,
                Corner((column * SIDE).into(), (row * SIDE).into()),
                slot,
            )?;
        }
        Ok(Place {
            block: self.slots[slot] as usize - 1,
            within: [
                at.x as u32 - column * SIDE + 1,
                at.y as u32 - row * SIDE + 1,
            ],
        })
    }

    /// How many moves a scan from a square makes along an axis, up or down it, and whether its last square is open.
    #[inline(always)]
    pub(super) fn scan<const AXIS: usize>(
        &mut self,
        board: &Board,
        (from, place): (Square, Place),
        is_up: bool,
    ) -> Result<(u32, bool)> {
        let (lines, line, start) = (
            &self.blocks[place.block].0[AXIS],
            place.within[1 - AXIS],
            place.within[AXIS],
        );
        let ((stop, is_open), known) = (
            lines.stop(line, start, is_up),
            lines.beyond[usize::from(is_up)][line as usize % 64],
        );
        let goes_on = is_open & !(1..=SIDE).contains(&stop);
        let beyond = match core::hint::select_unpredictable(goes_on, known, 2 + u32::from(is_open))
        {
            0 => self.scan_beyond(board, (from, place), AXIS, is_up)?,
            known => known,
        };
        Ok((stop.abs_diff(start) + beyond / 2 - 1, beyond & 1 != 0))
    }

    #[cold]
    fn scan_beyond(
        &mut self,
        board: &Board,
        (from, first): (Square, Place),
        axis: usize,
        is_up: bool,
    ) -> Result<u32> {
        let (sign, edge) = if is_up { (1, 63) } else { (-1, 0) };
        let (mut moves, mut is_open) = (0, true);
        for _ in 0..MOST_CROSSED {
            let far = sign * (first.within[axis].abs_diff(edge) + moves) as i32;
            let Place { block, within } =
                self.place(board, from + if axis == 0 { (far, 0) } else { (0, far) })?;
            // That is the first square of its block, so the scan goes on there from the one before.
            let (stop, is_free) =
                self.blocks[block].0[axis].stop(within[1 - axis], 63 - edge, is_up);
            (moves, is_open) = (moves + stop.abs_diff(63 - edge) - 1, is_free);
            if stop != edge || !is_open {
                break;
            }
        }
        let (lines, line, way) = (
            &mut self.blocks[first.block].0[axis],
            first.within[1 - axis] as usize,
            usize::from(is_up),
        );
        lines.hopeful[way][line] &=
            !starts(u64::from(!is_open) << edge, lines.stops[way][line], is_up);
        lines.beyond[way][line] = 2 * moves + u32::from(is_open) + 2;
        Ok(lines.beyond[way][line])
    }

    #[cold]
    fn make(&mut self, board: &Board, corner: Corner, slot: usize) -> Result<()> {
        let index = self.blocks.len();
        limits::push(&mut self.blocks, Block([Scanlines::BLANK; 2]))?;
        self.used.push(slot as u32);
        self.slots[slot] = index as u32 + 1;
        let mut walls = [0; 64];
        for (x, columns) in (-1..).step_by(BAND).zip(walls.chunks_exact_mut(BAND)) {
            let tiles =
                [-1, 15, 31, 47].map(|y| board.outside(board.unlandable(), corner.plus((x, y))));
            for (x, column) in columns.iter_mut().enumerate() {
                *column = !tiles
                    .iter()
                    .rfold(0, |column, tile| column << BAND | u64::from(tile[x]));
            }
        }
        let [rows, columns] = &mut self.blocks[index].0;
        (columns.walls, rows.walls) = (walls, transposed(walls));
        for lines in [rows, columns] {
            for (line, [a, own, b]) in (1..).zip(
                lines
                    .walls
                    .windows(3)
                    .map(|three| [three[0], three[1], three[2]]),
            ) {
                // A king turns beside the last square of a wall, and the others beside the first one after it.
                let ends = match self.cuts_corners {
                    true => [a & !(a << 1) | b & !(b << 1), a & !(a >> 1) | b & !(b >> 1)],
                    false => [a >> 1 & !a | b >> 1 & !b, a << 1 & !a | b << 1 & !b],
                };
                for (way, stops) in [ends[0] | own | 1, ends[1] | own | 1 << 63]
                    .into_iter()
                    .enumerate()
                {
                    (lines.stops[way][line], lines.hopeful[way][line]) =
                        (stops, starts(stops & !own, stops, way == 1));
                }
            }
        }
        Ok(())
    }
}

/// Transposes a matrix of bits, by delta swaps of ever smaller blocks.
fn transposed(mut words: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << side) + 1);
        for upper in (0..32).map(|pair| pair + (pair & !(side - 1))) {
            let swapped = (words[upper] >> side ^ words[(upper + side) % 64]) & mask;
            words[upper] ^= swapped << side;
            words[(upper + side) % 64] ^= swapped;
        }
    }
    words
}
