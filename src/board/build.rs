//! Boards from the terrain of every square.

use super::BAND;
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// A board whose terrain comes from a function, which is called once for each square, in row-major order.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is less than 1, and [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_fn(width: i32, height: i32, mut terrain: impl FnMut(Square) -> Terrain) -> Result<Board> {
        Board::new(width, height)?.with_rows(&mut |y, row| {
            (0..).zip(row).for_each(|(x, cell)| *cell = terrain(Square::new(x, y as i32)));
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
    pub fn from_cells<T>(width: i32, cells: &[T], terrain: impl Fn(&T) -> Terrain) -> Result<Board> {
        Board::of_length(width, cells.len())?.with_rows(&mut |y, row| {
            let cells = &cells[y * row.len()..];
            row.iter_mut().zip(cells).for_each(|(square, cell)| *square = terrain(cell));
        })
    }

    /// The open board with this many squares.
    fn of_length(width: i32, len: usize) -> Result<Board> {
        limits::AREA.check(len as u64)?;
        if width > 0 && !len.is_multiple_of(width as usize) {
            return Err(Error::BadLength { len, expected: len.next_multiple_of(width as usize), width });
        }
        Board::new(width, len as i32 / width.max(1))
    }

    /// Gives an open board the terrain that `fill` writes into each row in turn.
    fn with_rows(mut self, fill: &mut dyn FnMut(usize, &mut [Terrain])) -> Result<Board> {
        let (width, height) = (self.width as usize, self.height as usize);
        let contents = self.contents_mut()?;
        let (mut row, mut words) = (limits::filled(width, Terrain::Open)?, limits::filled(3 * width, 0)?);
        for band in 0..height.div_ceil(BAND) {
            words.fill(0);
            for y in band * BAND..height.min((band + 1) * BAND) {
                fill(y, &mut row);
                let (unlandable, rest) = words.split_at_mut(width);
                let (impassable, traps) = rest.split_at_mut(width);
                add_row(unlandable, y, &row, |terrain| !terrain.is_landable());
                add_row(impassable, y, &row, |terrain| !terrain.is_passable());
                add_row(traps, y, &row, |terrain| terrain == Terrain::Trap);
            }
            for (bitboard, words) in contents.bitboards_mut().into_iter().zip(words.chunks_exact(width)) {
                bitboard.fill_band(band, words)?;
            }
        }
        Ok(self)
    }
}

#[inline]
fn add_row(words: &mut [u16], y: usize, row: &[Terrain], is_member: impl Fn(Terrain) -> bool) {
    words.iter_mut().zip(row).for_each(|(word, &terrain)| *word |= u16::from(is_member(terrain)) << (y % BAND));
}
