use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use crate::text::{self, Line};
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// Reads a grid in which one character is one square, with row `y = 0` first.
    ///
    /// `legend` sees each character with the square that it would be, in text order, so it can also pick out marks such
    /// as a start and a target. A space, tab, comma or semicolon that it declines is a separator. Blank lines around
    /// the grid are passed over. Costs the length of the text.
    ///
    /// ```
    /// use leapers::{Board, Square, Terrain};
    ///
    /// let mut start = None;
    /// let board = Board::from_text("0,1,0\n0,0,S", |at, symbol| match symbol {
    ///     '0' => Some(Terrain::Open),
    ///     '1' => Some(Terrain::Blocked),
    ///     'S' => {
    ///         start = Some(at);
    ///         Some(Terrain::Open)
    ///     }
    ///     _ => None,
    /// })?;
    /// assert_eq!(board.to_string(), ".#.\n...");
    /// assert_eq!(start, Some(Square::new(2, 1)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] for any other declined character, ragged rows, an empty cell before a comma or semicolon, a
    /// title line, or no squares at all. [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_text(text: &str, legend: impl FnMut(Square, char) -> Option<Terrain>) -> Result<Board> {
        Reader { legend, explain: |symbol| format!("{symbol:?} is not in the legend"), squares: Vec::new() }.read(text)
    }
}

/// Reads a grid of `.` (open), `#` (blocked), `x` or `X` (stop) and `~` (pass), as [`Board::from_text`] does.
///
/// A grid of `0` and `1` is refused, since either may be the wall.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        let explain = |symbol| match symbol {
            '0' | '1' => format!("{symbol:?} may be a wall or an open square: say which with `Board::from_text`"),
            _ => format!("{symbol:?} is not in the legend `. # x X ~`"),
        };
        Reader { legend: |_, symbol| Terrain::from_symbol(symbol), explain, squares: Vec::new() }.read(text)
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}

/// As in `0,10,0`, where a number would shift the columns after it.
const UNEVEN: &str = "cells of different lengths: one character is one square";

struct Reader<L> {
    legend: L,
    /// Says what is wrong with a character that the legend declines.
    explain: fn(char) -> String,
    squares: Vec<Terrain>,
}

impl<L: FnMut(Square, char) -> Option<Terrain>> Reader<L> {
    fn read(mut self, text: &str) -> Result<Board> {
        let (mut width, mut height) = (0, 0);
        let (mut first, mut gap) = (None, None);
        let mut lines = text::lines(text);
        while let Some(line) = lines.next() {
            let mut later = lines.clone().filter(|line| !line.is_blank());
            let found = match self.read_row(line, height) {
                Err(Error::Parse { cause, .. })
                    if height == 0 && self.is_prose(line) && later.any(|later| !self.is_prose(later)) =>
                {
                    let cause = format!(
                        "{} looks like a title line, but a grid holds only its rows ({cause})",
                        text::excerpt(line.text)
                    );
                    return Err(Error::parse(line.number, 1, cause));
                }
                found => found?,
            };
            if found == 0 {
                gap = gap.or(first.and(Some(line.number)));
                continue;
            }
            let first = *first.get_or_insert(line.number);
            if height == 1 && found != width && later.next().is_some_and(|next| next.end() == line.end()) {
                let cause =
                    format!("ragged rows, or a title line: this one has {width} squares, but the next has {found}");
                return Err(Error::parse(first, 1, cause));
            }
            if let Some(number) = gap {
                return Err(Error::parse(number, 1, "a blank line lies inside the grid"));
            }
            if height > 0 && found != width {
                let cause = format!("ragged rows: this one has {found} squares, but the first has {width}");
                return Err(Error::parse(line.number, line.end(), cause));
            }
            (width, height) = (found, height + 1);
        }
        if height == 0 {
            return Err(Error::parse(1, 1, "the grid has no squares"));
        }
        Board::from_fn(width, height, |at| self.squares[(at.y * width + at.x) as usize])
    }

    /// Adds one line's squares, and returns how many there were.
    fn read_row(&mut self, line: Line<'_>, y: i32) -> Result<i32> {
        let error = |column, cause: &str| Err(Error::parse(line.number, column, cause));
        // The squares of the cell so far, and of the row's first cell.
        let (mut x, mut cell, mut first_cell, mut empty_cell) = (0, 0, None, None);
        for (column, symbol) in line.columns() {
            match (self.legend)(Square::new(x, y), symbol) {
                Some(terrain) => {
                    limits::AREA.check(self.squares.len() as u64 + 1)?;
                    limits::push(&mut self.squares, terrain)?;
                    (x, cell) = (x + 1, cell + 1);
                    if first_cell == Some(1) && cell > 1 {
                        return error(column, UNEVEN);
                    }
                }
                None if matches!(symbol, ',' | ';') && cell == 0 => empty_cell = empty_cell.or(Some(column)),
                None if matches!(symbol, ',' | ';') => {
                    if *first_cell.get_or_insert(cell) > 1 && cell == 1 {
                        return error(column, UNEVEN);
                    }
                    cell = 0;
                }
                None if is_separator(symbol) => {}
                None => return error(column, &(self.explain)(symbol)),
            }
        }
        match empty_cell {
            // A line of nothing but separators is how a spreadsheet saves a blank row.
            Some(column) if x > 0 => error(column, "an empty cell: every square needs a character"),
            _ => Ok(x),
        }
    }

    /// Whether the legend declines several characters of a line, and at least half.
    fn is_prose(&mut self, line: Line<'_>) -> bool {
        let symbols = line.text.chars().filter(|&symbol| !is_separator(symbol));
        let row = (0..i32::MAX).map(|x| Square::new(x, 0)).zip(symbols.clone());
        let declined = row.filter(|&(at, symbol)| (self.legend)(at, symbol).is_none()).count();
        declined >= 2 && 2 * declined >= symbols.count()
    }
}

/// Prints the grid that [`FromStr`] reads, with row `y = 0` first and no final newline. It does not record the
/// [`Wrap`](crate::Wrap). Beyond 2²⁸ squares it prints a one-line summary.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_huge() {
            return write!(f, "an open {} × {} board", self.width(), self.height());
        }
        self.squares().try_for_each(|at| {
            if at.x == 0 && at.y > 0 {
                f.write_char('\n')?;
            }
            f.write_char(self.terrain(at).unwrap_or_default().symbol())
        })
    }
}
