//! Measures a grid before it is read, to pad the rows whose trailing spaces an editor stripped.
//!
//! This is a pass of its own so that the legend sees a short row's padding before the next row.

use core::ops::Range;

use super::cells::{is_separator, words};
use crate::text::{self, Line};

/// The extent of a grid that holds spaces. The default skips no line and pads no row.
#[derive(Default)]
pub(super) struct Outline {
    /// The line numbers from the first line that holds more than separators to the last.
    rows: Range<usize>,
    /// The greatest [`length`] among `rows`.
    longest: usize,
    /// Whether short rows are padded to `longest`.
    pads: bool,
}

impl Outline {
    /// Returns `None` if the text has no space, or nothing but separators.
    pub(super) fn measure(text: &str) -> Option<Outline> {
        if !text.contains(' ') {
            return None;
        }
        let mut drawn = text::lines(text).filter(|line| words(line.text).next().is_some());
        let first = drawn.next()?;
        let last = drawn.clone().last().unwrap_or(first);
        let rows = first.number..last.number + 1;
        let longest = text::lines(text)
            .filter(|line| rows.contains(&line.number))
            .map(length)
            .max()?;
        let has_space = text::lines(text)
            .filter(|line| rows.contains(&line.number) || line.text.len() >= longest)
            .any(|line| line.text.contains(' '));
        let pads = has_space && !may_be_title(first, &drawn);
        Some(Outline {
            rows,
            longest,
            pads,
        })
    }

    /// Whether `line` is a blank line above or below the grid. A full row of spaces is floor.
    pub(super) fn is_margin(&self, line: Line<'_>) -> bool {
        line.text.trim_matches(' ').is_empty()
            && !self.rows.contains(&line.number)
            && line.text.len() < self.longest
    }

    /// How many spaces to add to `line`, in which the legend has found `squares` squares.
    pub(super) fn padding(&self, line: Line<'_>, squares: usize) -> usize {
        // Fewer squares than the line's length mean that the legend has declined a space.
        if self.pads && self.rows.contains(&line.number) && squares >= length(line) {
            self.longest.saturating_sub(squares)
        } else {
            0
        }
    }
}

/// The number of squares in a line, if spaces are squares and the other separators are not.
fn length(line: Line<'_>) -> usize {
    line.text
        .matches(|symbol| symbol == ' ' || !is_separator(symbol))
        .count()
}

/// Whether `first` starts like `Level 1` or `; 1`, and no later line holds its first or its last
/// character.
///
/// A legend that takes every character takes such a title as a row. Only its length gives it away,
/// so the grid must not be padded.
fn may_be_title<'a>(first: Line<'_>, later: &(impl Iterator<Item = Line<'a>> + Clone)) -> bool {
    let title = first.text.trim();
    let recurs = |symbol: char| later.clone().any(|line| line.text.contains(symbol));
    title.starts_with(|symbol: char| symbol.is_alphanumeric() || symbol == ';')
        && !title.starts_with(recurs)
        && !title.ends_with(recurs)
}
