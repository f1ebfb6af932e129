//! Grids with any legend and any separators.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::cells::{self, TextCells, is_separator};
use super::title;
use crate::text::{self, Line};
use crate::{Board, Error, Result, Square, Terrain, limits};

impl Board {
    /// Reads a grid in which one character is one square, with row `y = 0` first.
    ///
    /// `legend` sees each character with the square that it would be, in row-major order, so it can also pick out marks
    /// such as a start and a target. A space, tab, comma or semicolon that it declines is a separator. Blank lines around
    /// the grid and a comma at the end of a row are passed over. Its time goes by the length of the text and the area.
    ///
    /// If the legend takes a space, trailing spaces are squares too. If the text also holds one, as a Sokoban level does,
    /// [short rows are padded](crate::guide::formats#spaces-and-short-rows): the legend sees a space for each missing
    /// square, in the same order.
    ///
    /// There is no header. A first row of digits is a row like any other if the legend takes them, so cut off a size
    /// such as `2 2` first.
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
    /// [`Error::Parse`] for any other declined character, ragged rows that are not padded, an empty cell, a title line,
    /// or no squares at all. Also for a number such as `10`, `-1` or `0.5` between separators, which is not several
    /// squares: parse the numbers yourself and call [`Board::from_cells`]. [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_text(
        text: &str,
        legend: impl FnMut(Square, char) -> Option<Terrain>,
    ) -> Result<Board> {
        read(text, legend, |symbol| {
            format!("{symbol:?} is not in the legend")
        })
    }
}

/// `explain` says what is wrong with a character that the legend declines.
pub(super) fn read(
    text: &str,
    mut legend: impl FnMut(Square, char) -> Option<Terrain>,
    explain: fn(char) -> String,
) -> Result<Board> {
    let (rows, longest, pads) = outline(text).unwrap_or_default();
    let (mut squares, mut width, mut height) = (Vec::new(), 0, 0);
    let (mut first, mut previous, mut gap) = (None, None, None);
    let mut lines = text::lines(text);
    while let Some(line) = lines.next() {
        // Around the grid, only a full row of spaces is floor.
        if line.text.trim_matches(' ').is_empty()
            && !rows.contains(&line.number)
            && line.text.len() < longest
        {
            continue;
        }
        let mut later = lines.clone().filter(|line| !line.is_blank());
        let in_row = |x, symbol| legend(Square::new(x, height), symbol);
        let padded = if pads && rows.contains(&line.number) {
            longest
        } else {
            0
        };
        let (found, cells) = match read_row(line, in_row, explain, padded, &mut squares) {
            Err(Error::Parse { cause, .. })
                if height == 0 && title::is_title(line, later.clone(), &mut legend) =>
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
        previous
            .replace(cells)
            .map_or(Ok(()), |previous| cells.check_tabs(&previous))?;
        if height == 1
            && found != width
            && later.next().is_some_and(|next| next.end() == line.end())
        {
            let cause = format!(
                "ragged rows, or a title line: this one has {width} squares, but the next has {found}"
            );
            return Err(Error::parse(first.line.number, 1, cause));
        }
        if let Some(number) = gap {
            return Err(Error::parse(number, 1, "a blank line lies inside the grid"));
        }
        if height > 0 && found != width {
            let cause =
                format!("ragged rows: this one has {found} squares, but the first has {width}");
            return Err(Error::parse(line.number, line.end(), cause));
        }
        cells.check_lone_number(&first)?;
        (width, height) = (found, height + 1);
    }
    if height == 0 {
        return Err(Error::parse(1, 1, "the grid has no squares"));
    }
    super::build(width, &squares)
}

/// Adds one line's squares, with spaces up to `padded` squares, and returns how many there were and how they were
/// separated.
fn read_row<'a>(
    line: Line<'a>,
    mut legend: impl FnMut(i32, char) -> Option<Terrain>,
    explain: fn(char) -> String,
    padded: usize,
    squares: &mut Vec<Terrain>,
) -> Result<(i32, TextCells<'a>)> {
    let (mut x, mut cells) = (0, TextCells::new(line));
    let mut add = |terrain| {
        limits::AREA
            .check(squares.len() as u64 + 1)
            .and_then(|()| limits::push(squares, terrain))
    };
    for (byte, symbol) in line.text.char_indices() {
        match legend(x, symbol) {
            Some(terrain) => {
                add(terrain)?;
                x += 1;
                cells.square(byte);
            }
            None if is_separator(symbol) => cells.separator(byte, symbol),
            None => return Err(cells::declined(line, byte, &explain(symbol))),
        }
    }
    // A legend that declined a space of this row is offered no more.
    let missing = if padded > 0 && x as usize >= length(line) {
        padded.saturating_sub(x as usize)
    } else {
        0
    };
    let mut padding = (x..).take(missing).map_while(|x| legend(x, ' '));
    Ok((
        padding.try_fold(x, |x, terrain| add(terrain).map(|()| x + 1))?,
        cells.finish()?,
    ))
}

/// The squares of a line, if spaces are squares and the other separators are not.
fn length(line: Line<'_>) -> usize {
    line.text
        .matches(|symbol| symbol == ' ' || !is_separator(symbol))
        .count()
}

/// Measures a grid before it is read, so that a legend sees a short row's padding before it sees the next row.
///
/// Returns the line numbers from the first row that holds more than separators to the last, the greatest [`length`]
/// among them, and whether short rows are padded to it. `None` if the text has no space, or no such row.
fn outline(text: &str) -> Option<(Range<usize>, usize, bool)> {
    let lines = text.contains(' ').then(|| text::lines(text))?;
    let mut drawn = lines
        .clone()
        .filter(|line| cells::words(line.text).next().is_some());
    let first = drawn.next()?;
    let rows = first.number..drawn.clone().last().unwrap_or(first).number + 1;
    let longest = lines
        .clone()
        .filter(|line| rows.contains(&line.number))
        .map(length)
        .max()?;
    let mut kept = lines.filter(|line| rows.contains(&line.number) || line.text.len() >= longest);

    // A legend that takes everything takes `Level 1` or `; 1` too, and only its length gives such a title away.
    let (head, recurs) = (first.text.trim(), |symbol| {
        drawn.clone().any(|line| line.text.contains(symbol))
    });
    let is_worded = head.starts_with(|symbol: char| symbol.is_alphanumeric() || symbol == ';');
    let is_title = is_worded && !head.starts_with(recurs) && !head.ends_with(recurs);
    let pads = !is_title && kept.any(|line| line.text.contains(' '));
    Some((rows, longest, pads))
}
