//! Grids with any legend and any separators.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cells::{self, Cells, is_separator};
use super::title;
use crate::text::{self, Line};
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// Reads a grid in which one character is one square, with row `y = 0` first.
    ///
    /// `legend` sees each character with the square that it would be, in row-major order, so it can also pick out marks
    /// such as a start and a target. A space, tab, comma or semicolon that it declines is a separator. Blank lines around
    /// the grid and a comma at the end of a row are passed over. Its time goes by the length of the text.
    ///
    /// Let the legend decline what it does not know: a catch-all such as `_ => Some(Terrain::Open)` reads indentation
    /// and separators as floor. [The guide](crate::guide::formats) has all the rules.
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
    /// [`Error::Parse`] for any other declined character, ragged rows, an empty cell, a title line, or no squares at
    /// all. Also for a number such as `10`, `-1` or `0.5` between separators, which is not several squares: parse the
    /// numbers yourself and call [`Board::from_cells`]. [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_text(text: &str, legend: impl FnMut(Square, char) -> Option<Terrain>) -> Result<Board> {
        read(text, legend, |symbol| format!("{symbol:?} is not in the legend"))
    }
}

/// `explain` says what is wrong with a character that the legend declines.
pub(super) fn read(
    text: &str,
    legend: impl FnMut(Square, char) -> Option<Terrain>,
    explain: fn(char) -> String,
) -> Result<Board> {
    Reader { legend, explain, squares: Vec::new() }.read(text)
}

struct Reader<L> {
    legend: L,
    explain: fn(char) -> String,
    squares: Vec<Terrain>,
}

impl<L: FnMut(Square, char) -> Option<Terrain>> Reader<L> {
    fn read(mut self, text: &str) -> Result<Board> {
        let (mut width, mut height) = (0, 0);
        let (mut first, mut previous, mut gap) = (None, None, None);
        let mut lines = text::lines(text);
        while let Some(line) = lines.next() {
            let mut later = lines.clone().filter(|line| !line.is_blank());
            let (found, cells) = match self.read_row(line, height) {
                Err(Error::Parse { cause, .. })
                    if height == 0 && title::is_title(line, later.clone(), &mut self.legend) =>
                {
                    let cause = format!(
                        "{} looks like a title line, but a grid holds only its rows ({cause})",
                        text::excerpt(line.text)
                    );
                    return Err(Error::parse(line.number, 1, cause));
                }
                row => row?,
            };
            if found == 0 {
                gap = gap.or(first.and(Some(line.number)));
                continue;
            }
            let first = *first.get_or_insert(cells);
            previous.replace(cells).map_or(Ok(()), |previous| cells.check_tabs(&previous))?;
            if height == 1 && found != width && later.next().is_some_and(|next| next.end() == line.end()) {
                let cause =
                    format!("ragged rows, or a title line: this one has {width} squares, but the next has {found}");
                return Err(Error::parse(first.line.number, 1, cause));
            }
            if let Some(number) = gap {
                return Err(Error::parse(number, 1, "a blank line lies inside the grid"));
            }
            if height > 0 && found != width {
                let cause = format!("ragged rows: this one has {found} squares, but the first has {width}");
                return Err(Error::parse(line.number, line.end(), cause));
            }
            cells.check_lone_number(&first)?;
            (width, height) = (found, height + 1);
        }
        if height == 0 {
            return Err(Error::parse(1, 1, "the grid has no squares"));
        }
        super::build(width, &self.squares)
    }

    /// Adds one line's squares, and returns how many there were and how they were separated.
    fn read_row<'a>(&mut self, line: Line<'a>, y: i32) -> Result<(i32, Cells<'a>)> {
        let (mut x, mut cells) = (0, Cells::new(line));
        for (byte, symbol) in line.text.char_indices() {
            match (self.legend)(Square::new(x, y), symbol) {
                Some(terrain) => {
                    limits::AREA.check(self.squares.len() as u64 + 1)?;
                    limits::push(&mut self.squares, terrain)?;
                    x += 1;
                    cells.square(byte);
                }
                None if is_separator(symbol) => cells.separator(byte, symbol),
                None => return Err(cells::declined(line, byte, &(self.explain)(symbol))),
            }
        }
        Ok((x, cells.finish()?))
    }
}
