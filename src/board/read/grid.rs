use alloc::format;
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
    pub fn from_text(text: &str, mut legend: impl FnMut(Square, char) -> Option<Terrain>) -> Result<Board> {
        let mut squares = Vec::new();
        let (mut width, mut height) = (0, 0);
        let (mut first, mut gap) = (None, None);
        let mut lines = text::lines(text);
        while let Some(line) = lines.next() {
            let following = || lines.clone().find(|line| !line.is_blank());
            let found = match read_row(line, height, &mut legend, &mut squares) {
                Err(Error::Parse { .. }) if height == 0 && following().is_some() && is_prose(line, &mut legend) => {
                    return Err(title(line));
                }
                found => found?,
            };
            if found == 0 {
                gap = gap.or(first.and(Some(line.number)));
                continue;
            }
            let head = *first.get_or_insert(line);
            if height == 1 && found != width && following().is_some_and(|next| next.end() == line.end()) {
                return Err(title(head));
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
        Board::from_fn(width, height, |at| squares[(at.y * width + at.x) as usize])
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}

/// Adds one line's squares, and returns how many there were.
fn read_row(
    line: Line<'_>,
    y: i32,
    legend: &mut impl FnMut(Square, char) -> Option<Terrain>,
    squares: &mut Vec<Terrain>,
) -> Result<i32> {
    let (mut x, mut cell_is_empty, mut empty_cell) = (0, true, None);
    for (column, symbol) in line.columns() {
        match legend(Square::new(x, y), symbol) {
            Some(terrain) => {
                limits::AREA.check(squares.len() as u64 + 1)?;
                limits::push(squares, terrain)?;
                (x, cell_is_empty) = (x + 1, false);
            }
            None if matches!(symbol, ',' | ';') => {
                empty_cell = empty_cell.or(cell_is_empty.then_some(column));
                cell_is_empty = true;
            }
            None if is_separator(symbol) => {}
            None => return Err(Error::parse(line.number, column, format!("{symbol:?} is not in the legend"))),
        }
    }
    match empty_cell {
        // A line of nothing but separators is how a spreadsheet saves a blank row.
        Some(column) if x > 0 => {
            Err(Error::parse(line.number, column, "an empty cell: every square needs a character"))
        }
        _ => Ok(x),
    }
}

/// Whether the legend declines several characters of a line, and at least half.
fn is_prose(line: Line<'_>, legend: &mut impl FnMut(Square, char) -> Option<Terrain>) -> bool {
    let symbols = line.text.chars().filter(|&symbol| !is_separator(symbol));
    let declined =
        (0..i32::MAX).zip(symbols.clone()).filter(|&(x, symbol)| legend(Square::new(x, 0), symbol).is_none()).count();
    declined >= 2 && 2 * declined >= symbols.count()
}

fn title(line: Line<'_>) -> Error {
    let cause = format!(
        "{} looks like a title line, or else the rows are ragged: a grid holds only its rows",
        text::excerpt(line.text)
    );
    Error::parse(line.number, 1, cause)
}

/// Reads a grid of `.` (open), `#` (blocked), `x` or `X` (stop) and `~` (pass), as [`Board::from_text`] does.
///
/// A grid of `0` and `1` is refused, since either may be the wall.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        Board::from_text(text, |_, symbol| Terrain::from_symbol(symbol)).map_err(|error| {
            let is_digits =
                |line: &Line<'_>| line.text.chars().all(|symbol| matches!(symbol, '0' | '1') || is_separator(symbol));
            let digit = text::lines(text).filter(is_digits).find_map(|line| {
                line.columns().find(|&(_, symbol)| !is_separator(symbol)).map(|(column, _)| (line.number, column))
            });
            match (error, digit) {
                (Error::Parse { line: at, .. }, Some((line, column))) if at == line => Error::parse(
                    line,
                    column,
                    "in a grid of 0 and 1 either may be the wall: say which with `Board::from_text`",
                ),
                (Error::Parse { line, column, cause }, _) if cause.ends_with("legend") => {
                    Error::parse(line, column, format!("{cause} `. # x X ~`"))
                }
                (error, _) => error,
            }
        })
    }
}

/// Prints the grid that [`FromStr`] reads, with row `y = 0` first and no final newline. It does not record the
/// [`Wrap`](crate::Wrap). Beyond 2²⁸ squares it prints a one-line summary.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.area() > limits::AREA.most {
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
