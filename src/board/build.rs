//! Builds a board from the terrain of every square.
//!
//! The caller's function writes a byte for each square of a band of 16 rows. Those bytes are then
//! gathered into the bitboards, in loops that the compiler vectorises.

use super::{Contents, TILE_SIDE};
use crate::cell::fill;
use crate::{Board, Error, Result, Square, Terrain, limits};

// A square's *kind* is its `Terrain as u8`, from whose bits the three bitboards follow:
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
    /// A board whose terrain comes from a function, which is called once for each square, in
    /// row-major order.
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
    /// let terrain = |&tile: &u8| if tile == 0 { Terrain::Open } else { Terrain::Blocked };
    /// let board = Board::from_cells(3, &tiles, terrain)?;
    /// assert_eq!(board.to_string(), "..#\n.#.");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if `width` is less than 1 or there are no cells, [`Error::BadLength`] if
    /// the cells are not whole rows, and [`Error::Limit`] beyond 2²⁸ squares.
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

    /// A board from a row-major slice of your own weights, `width` to a row:
    /// [`from_cells`](Board::from_cells) for a grid of [costs](Board::with_costs).
    ///
    /// `Some(n)` is `Open` at that cost, and `None` is `Blocked` at a cost of 1. It does not
    /// promise how often or in what order it calls `cost`.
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
            // A pattern and not `is_some`, to save a call in a debug build: see `fill!`.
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

    /// The empty board that has `len` squares in rows of `width`.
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

    /// Gives an empty board its terrain. For each band in turn, `fill` gets the band's first row
    /// and writes its kinds in row-major order.
    fn with_bands(mut self, fill: &mut dyn FnMut(usize, &mut [u8])) -> Result<Board> {
        limits::AREA.check(self.area())?;
        let (width, height) = (self.width as usize, self.height as usize);
        let mut bytes = limits::filled((2 + height.min(TILE_SIDE)) * width, 0)?;
        let (halves, kinds) = bytes.split_at_mut(2 * width);
        let mut words = limits::filled(width, 0)?;
        for (band, top) in (0..height).step_by(TILE_SIDE).enumerate() {
            let kinds = &mut kinds[..(height - top).min(TILE_SIDE) * width];
            fill(top, kinds);
            let bits_present = kinds.iter().fold(0, |any, kind| any | kind);
            if bits_present != 0 {
                let band = Band {
                    index: band,
                    kinds,
                    bits_present,
                };
                band.write(self.contents_mut()?, &mut words, halves)?;
            }
        }
        Ok(self)
    }
}

/// The terrain of up to 16 rows of a board.
struct Band<'a> {
    index: usize,
    /// In row-major order.
    kinds: &'a [u8],
    /// The bitwise or of all the kinds.
    bits_present: u8,
}

impl Band<'_> {
    /// Writes the band to bitboards that are still blank there. The buffers `words` and `halves`
    /// have two bytes for each column.
    fn write(&self, contents: &mut Contents, words: &mut [u16], halves: &mut [u8]) -> Result<()> {
        // Most boards have only walls, and need one bit of the three.
        let has = |bit: u8| self.bits_present & bit != 0;
        let unlandable_before = contents.unlandable.count();
        words.fill(0);
        if has(1) {
            toggle(words, self.kinds, 1, halves);
        }
        contents.unlandable.fill_band(self.index, words)?;
        if has(2) {
            toggle(words, self.kinds, 2, halves);
        }
        contents.impassable.fill_band(self.index, words)?;
        if has(4) {
            words.fill(0);
            toggle(words, self.kinds, 4, halves);
            contents.traps.fill_band(self.index, words)?;
        }
        let has_only_walls = self.bits_present == Terrain::Blocked as u8;
        contents.blocked += if has_only_walls {
            contents.unlandable.count() - unlandable_before
        } else {
            self.count_blocked().into()
        };
        Ok(())
    }

    fn count_blocked(&self) -> u32 {
        let add = |count: u32, &kind: &u8| count + u32::from(kind == Terrain::Blocked as u8);
        self.kinds.iter().fold(0, add)
    }
}

/// In a band's `words`, flips the squares whose kinds have this bit.
///
/// The upper and lower eight rows are first gathered apart in `halves`, as a byte for each column.
/// A vector holds twice as many bytes as words.
fn toggle(words: &mut [u16], kinds: &[u8], bit: u8, halves: &mut [u8]) {
    let width = words.len();
    halves.fill(0);
    let (low, high) = halves.split_at_mut(width);
    for (y, row) in kinds.chunks_exact(width).enumerate() {
        let half = if y < 8 { &mut *low } else { &mut *high };
        let row_bit = 1 << (y % 8);
        half.iter_mut()
            .zip(row)
            .for_each(|(byte, kind)| *byte |= if kind & bit == 0 { 0 } else { row_bit });
    }
    words
        .iter_mut()
        .zip(low.iter().zip(high))
        .for_each(|(word, (low, high))| *word ^= u16::from_le_bytes([*low, *high]));
}
