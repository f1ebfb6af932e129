//! Boards from the terrain of every square.

use super::TILE_SIDE;
use crate::cell::fill;
use crate::{Board, Error, Result, Square, Terrain, limits};

// A square's *kind* is its `Terrain as u8`, whose bits are all but the three bitboards:
//
//               bit 2   bit 1   bit 0
//     Open        0       0       0        unlandable = bit 0
//     Blocked     0       0       1        impassable = bit 0 ^ bit 1
//     Stop        0       1       0        trap       = bit 2
//     Pass        0       1       1
//     Trap        1       0       0
const _: () = {
    use Terrain::{Blocked, Open, Pass, Stop, Trap};
    assert!(matches!(
        [
            Open as u8,
            Blocked as u8,
            Stop as u8,
            Pass as u8,
            Trap as u8
        ],
        [0, 1, 2, 3, 4]
    ));
};

impl Board {
    /// A board whose terrain comes from a function, which is called once for each square, in row-major order.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is less than 1, and [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_fn(
        width: i32,
        height: i32,
        mut terrain: impl FnMut(Square) -> Terrain,
    ) -> Result<Board> {
        Board::new(width, height)?.with_bands(&mut |top, kinds| {
            for (y, row) in (top as i32..).zip(kinds.chunks_exact_mut(width as usize)) {
                fill!(row[x] = terrain(Square { x: x as i32, y }) as u8);
            }
        })
    }

    /// A board from a row-major slice of your own tiles, `width` to a row: the fastest way in.
    ///
    /// It does not promise how often or in what order it calls `terrain`.
    ///
    /// ```
    /// use leapers::{Board, Terrain};
    ///
    /// let tiles = [0u8, 0, 7, 0, 7, 0];
    /// let board = Board::from_cells(3, &tiles, |&tile| if tile == 0 { Terrain::Open } else { Terrain::Blocked })?;
    /// assert_eq!(board.to_string(), "..#\n.#.");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if `width` is less than 1 or there are no cells, [`Error::BadLength`] if the cells are not
    /// whole rows, and [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_cells<T>(
        width: i32,
        cells: &[T],
        terrain: impl Fn(&T) -> Terrain,
    ) -> Result<Board> {
        Board::of_length(width, cells.len())?.with_bands(&mut |top, kinds| {
            let cells = &cells[top * width as usize..][..kinds.len()];
            fill!(kinds[index] = terrain(&cells[index]) as u8);
        })
    }

    /// A board from a row-major slice of your own weights, `width` to a row: [`from_cells`](Board::from_cells) for a grid
    /// of [costs](Board::with_costs).
    ///
    /// `Some(n)` is `Open` at that cost, and `None` is `Blocked` at a cost of 1. It does not promise how often or in what
    /// order it calls `cost`.
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let weights = [
    ///     1, 0, 3, // 0 is a wall, as in tcod.
    ///     1, 1, 1,
    /// ];
    /// let board = Board::from_costs(3, &weights, |&weight| (weight > 0).then_some(weight))?;
    /// assert_eq!(board.min_steps(Wazir, (0, 0), (2, 0))?, Some(6));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`from_cells`](Board::from_cells), and [`Error::BadCost`] for `Some(0)`.
    #[doc(alias("weights", "tcod"))]
    pub fn from_costs<T>(
        width: i32,
        cells: &[T],
        cost: impl Fn(&T) -> Option<u16>,
    ) -> Result<Board> {
        // Two plain passes are vectorised, where one that wrote both would not be.
        let terrain = |cell: &T| {
            if let Some(_cost) = cost(cell) {
                Terrain::Open
            } else {
                Terrain::Blocked
            }
        };
        Board::from_cells(width, cells, terrain)?.with_cost_rows(&mut |y, row| {
            let cells = &cells[y * width as usize..][..row.len()];
            fill!(row[x] = cost(&cells[x]).unwrap_or(1));
        })
    }

    /// The open board with this many squares.
    fn of_length(width: i32, len: usize) -> Result<Board> {
        limits::AREA.check(len as u64)?;
        if width > 0 && !len.is_multiple_of(width as usize) {
            return Err(Error::BadLength {
                len,
                expected: len.next_multiple_of(width as usize),
                width,
            });
        }
        Board::new(width, len as i32 / width.max(1))
    }

    /// Gives an open board the kinds that `fill` writes for each band in turn, row-major from the row that it is told.
    fn with_bands(mut self, fill: &mut dyn FnMut(usize, &mut [u8])) -> Result<Board> {
        limits::AREA.check(self.area())?;
        let (width, height) = (self.width as usize, self.height as usize);
        let mut bytes = limits::filled((2 + height.min(TILE_SIDE)) * width, 0)?;
        let (halves, kinds) = bytes.split_at_mut(2 * width);
        let mut words = limits::filled(width, 0)?;
        for (band, top) in (0..height).step_by(TILE_SIDE).enumerate() {
            let kinds = &mut kinds[..(height - top).min(TILE_SIDE) * width];
            fill(top, kinds);
            let present = kinds.iter().fold(0, |any, kind| any | kind);
            if present == 0 {
                continue;
            }
            let contents = self.contents_mut()?;
            let is_blocked =
                |count: u32, &kind: &u8| count + u32::from(kind == Terrain::Blocked as u8);
            let others = (present > 1).then(|| kinds.iter().fold(0, is_blocked).into());
            let before = contents.unlandable.count();
            let [unlandable, impassable, traps] = contents.bitboards_mut();
            words.fill(0);
            // Most boards have only walls, and need one bit of the three.
            let mut toggle = |bit: u8, words: &mut [u16]| {
                (present & bit != 0).then(|| toggle(words, kinds, bit, halves))
            };
            toggle(1, &mut words);
            unlandable.fill_band(band, &words)?;
            toggle(2, &mut words);
            impassable.fill_band(band, &words)?;
            words.fill(0);
            if toggle(4, &mut words).is_some() {
                traps.fill_band(band, &words)?;
            }
            contents.blocked += others.unwrap_or(contents.unlandable.count() - before);
        }
        Ok(self)
    }
}

/// Flips the squares of a band whose kinds have this bit.
///
/// Eight rows are gathered into a byte for each column, so that a vector takes twice the columns that words allow.
fn toggle(words: &mut [u16], kinds: &[u8], bit: u8, halves: &mut [u8]) {
    let width = words.len();
    halves.fill(0);
    let (low, high) = halves.split_at_mut(width);
    for (y, row) in kinds.chunks_exact(width).enumerate() {
        let (half, own) = (if y < 8 { &mut *low } else { &mut *high }, 1 << (y % 8));
        half.iter_mut()
            .zip(row)
            .for_each(|(byte, kind)| *byte |= if kind & bit == 0 { 0 } else { own });
    }
    words
        .iter_mut()
        .zip(low.iter().zip(high))
        .for_each(|(word, (low, high))| *word ^= u16::from_le_bytes([*low, *high]));
}
