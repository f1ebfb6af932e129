//! Grids with any legend and any separators.
//!
//! Each character is offered to the legend in turn. It becomes a square if the legend takes it, is
//! skipped if it is a separator, and is otherwise an error. Each finished row is then compared with
//! the rows above it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cells::{self, RowLayout, is_separator};
use super::outline::Outline;
use crate::text::{self, Line};
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// Reads a grid in which one character is one square, with row `y = 0` first.
    ///
    /// `legend` sees each character with the square that it would be, in row-major order, so it can
    /// also pick out marks such as a start and a target. A space, tab, comma or semicolon that it
    /// declines is a separator. Blank lines around the grid and a comma at the end of a row are
    /// ignored. The time is linear in the length of the text plus the board's area.
    ///
    /// If the legend takes a space, trailing spaces are squares too. If the text also holds a
    /// space, as a Sokoban level does,
    /// [short rows are padded](crate::guide::formats#spaces-and-short-rows): the legend sees a
    /// space for each missing square, still in row-major order.
    ///
    /// There is no header. A first row of digits is a row like any other if the legend takes them,
    /// so cut off a size such as `2 2` first.
    ///
    /// Let the legend decline what it does not know: a catch-all such as `_ => Some(Terrain::Open)`
    /// reads indentation and separators as floor. [The guide](crate::guide::formats) has all the
    /// rules.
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
    /// [`Error::Parse`] for any other declined character, ragged rows that are not padded, an empty
    /// cell, a title line, or no squares at all. Also for a number such as `10`, `-1` or `0.5`
    /// between separators, which is not several squares: parse the numbers yourself and call
    /// [`Board::from_cells`]. [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_text(
        text: &str,
        legend: impl FnMut(Square, char) -> Option<Terrain>,
    ) -> Result<Board> {
        read(text, legend, |symbol| {
            format!("{symbol:?} is not in the legend")
        })
    }
}

/// Ends the message of an error that the first line may have caused.
const FIRST_LINE_HINT: &str =
    " (if the grid starts with a title line, a size or column names, remove that line)";

/// Reads a grid. `explain` says what is wrong with a character that the legend declines.
pub(super) fn read(
    text: &str,
    mut legend: impl FnMut(Square, char) -> Option<Terrain>,
    explain: fn(char) -> String,
) -> Result<Board> {
    let outline = Outline::measure(text).unwrap_or_default();
    let mut squares = Vec::new();
    let mut shape = Shape::default();
    for line in text::lines(text).filter(|&line| !outline.is_margin(line)) {
        let y = shape.height;
        let row_legend = |x, symbol| legend(Square::new(x, y), symbol);
        match read_row(line, row_legend, explain, &outline, &mut squares) {
            Ok(row) => shape.add(row)?,
            Err(Error::Parse {
                line,
                column,
                cause,
            }) if y == 0 => {
                return Err(Error::parse(line, column, cause + FIRST_LINE_HINT));
            }
            Err(error) => return Err(error),
        }
    }
    if shape.height == 0 {
        return Err(Error::parse(1, 1, "the grid has no squares"));
    }
    super::build(shape.width, &squares)
}

/// A line that has been read.
#[derive(Clone, Copy)]
struct Row<'a> {
    /// The number of its squares, including padding.
    width: i32,
    layout: RowLayout<'a>,
}

/// Appends the squares of one line, and then the padding that `outline` asks for.
fn read_row<'a>(
    line: Line<'a>,
    mut legend: impl FnMut(i32, char) -> Option<Terrain>,
    explain: fn(char) -> String,
    outline: &Outline,
    squares: &mut Vec<Terrain>,
) -> Result<Row<'a>> {
    let mut add = |terrain| {
        limits::AREA.check(squares.len() as u64 + 1)?;
        limits::push(squares, terrain)
    };
    let mut x = 0;
    let mut layout = RowLayout::new(line);
    for (byte, symbol) in line.text.char_indices() {
        match legend(x, symbol) {
            Some(terrain) => {
                add(terrain)?;
                x += 1;
                layout.add_square(byte);
            }
            None if is_separator(symbol) => layout.add_separator(byte, symbol),
            None => return Err(cells::declined(line, byte, &explain(symbol))),
        }
    }
    for _ in 0..outline.padding(line, x as usize) {
        let Some(terrain) = legend(x, ' ') else {
            break;
        };
        add(terrain)?;
        x += 1;
    }
    Ok(Row {
        width: x,
        layout: layout.finish()?,
    })
}

/// The size of the grid so far, and the rows with which the next is compared.
#[derive(Default)]
struct Shape<'a> {
    width: i32,
    height: i32,
    first: Option<RowLayout<'a>>,
    previous: Option<RowLayout<'a>>,
    /// The number of the first line without squares below the first row. It is an error only if
    /// another row follows.
    blank_line: Option<usize>,
}

impl<'a> Shape<'a> {
    /// Checks a row against those above it, and counts it.
    fn add(&mut self, row: Row<'a>) -> Result<()> {
        let Row {
            width: found,
            layout,
        } = row;
        let line = layout.line;
        if found == 0 {
            if self.height > 0 {
                self.blank_line.get_or_insert(line.number);
            }
            return Ok(());
        }
        let first = *self.first.get_or_insert(layout);
        if let Some(previous) = self.previous.replace(layout) {
            layout.check_tabs(&previous)?;
        }

        let hint = if self.height == 1 {
            FIRST_LINE_HINT
        } else {
            ""
        };
        if let Some(number) = self.blank_line {
            return Err(Error::parse(
                number,
                1,
                format!("a blank line lies inside the grid{hint}"),
            ));
        }
        let width = self.width;
        if self.height > 0 && found != width {
            let cause = format!(
                "ragged rows: this one has {found} squares, but the first has {width}{hint}"
            );
            return Err(Error::parse(line.number, line.end_column(), cause));
        }
        layout.check_lone_number(&first)?;
        self.width = found;
        self.height += 1;
        Ok(())
    }
}
