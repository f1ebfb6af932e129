//! Tells spaces that separate the squares of a standard grid from spaces that are drawn as its
//! floor.
//!
//! ```text
//! separators                       floor
//! # # #    .. #.    # x    ##      # #    #x #    # .#     ##
//! # . #    #. ..    ~ #    ##      # #    # x#    #. #    ##
//! ```

use alloc::vec::Vec;

use super::cells::{is_separator, words};
use crate::text::{self, Line};
use crate::{Error, Result, Terrain};

/// Returns an error if a grid of only squares and spaces seems to use spaces as its floor.
pub(super) fn refuse_spaces_as_floor(text: &str) -> Result<()> {
    let Some(Space { line, byte }) = find_floor(text) else {
        return Ok(());
    };
    // With any other character among the squares, the spaces are padding around separators, or the
    // grid reader will report that character.
    let is_known = |symbol| symbol == ' ' || Terrain::from_symbol(symbol).is_some();
    if !text::lines(text).all(|row| body(&row).chars().all(is_known)) {
        return Ok(());
    }
    let cause = "spaces seem to be floor, but here they only separate squares: draw the floor with \
                 '.', or use `Board::from_text` with a legend that takes ' '";
    Err(Error::parse(line.number, line.column(byte), cause))
}

/// The position of a space in the text.
#[derive(Clone, Copy)]
struct Space<'a> {
    line: Line<'a>,
    byte: usize,
}

/// A space that seems to be floor, assuming that the rows hold only squares and spaces.
fn find_floor(text: &str) -> Option<Space<'_>> {
    let lines = || text::lines(text).filter(|line| !line.text.is_empty());
    let rows = || lines().filter(|line| !body(line).is_empty());
    let first = rows().next()?;
    let width = first.text.len();
    let is_rectangle = rows().all(|row| row.text.len() == width);
    let between_squares = rows().find_map(|line| {
        let byte = indent(&line) + body(&line).find(' ')?;
        Some(Space { line, byte })
    });

    if text.contains('.') {
        // The floor has a character already. Spaces are floor too only in a rectangle that they cut
        // differently from row to row, as in a Sokoban level, where '.' is a goal.
        return between_squares.filter(|_| {
            let first_lengths = word_lengths(first);
            is_rectangle
                && rows().any(|row| word_lengths(row) != first_lengths)
                && rows().any(|row| word_lengths(row).iter().any(|&length| length > 1))
        });
    }

    let only_walls = rows().all(|row| body(&row).bytes().all(|byte| matches!(byte, b'#' | b' ')));
    let indents = || rows().map(|row| indent(&row));
    let is_staggered = indents().min() != indents().max();
    let is_row_of_spaces =
        |line: Line<'_>| line.text.len() == width && line.text.bytes().all(|byte| byte == b' ');
    let has_floor_row = is_rectangle && width > 1 && lines().any(is_row_of_spaces);
    if has_floor_row || (is_staggered && (only_walls || is_rectangle)) {
        // Here even a space outside the squares is floor.
        return between_squares.or_else(|| {
            lines().find_map(|line| line.text.find(' ').map(|byte| Space { line, byte }))
        });
    }
    between_squares.filter(|_| only_walls || !is_evenly_spaced(rows(), first))
}

/// Whether the spaces look like separators: every row has them in the same columns as `first`, and
/// all words have one length.
fn is_evenly_spaced<'a>(mut rows: impl Iterator<Item = Line<'a>>, first: Line<'a>) -> bool {
    let word_length = word_lengths(first).first().copied();
    let spaces = |row: Line<'a>| body(&row).bytes().map(|byte| byte == b' ');
    let first_spaces = spaces(first);
    rows.all(|row| {
        spaces(row).eq(first_spaces.clone())
            && word_lengths(row)
                .iter()
                .all(|&length| Some(length) == word_length)
    })
}

fn word_lengths(row: Line<'_>) -> Vec<usize> {
    words(row.text).map(str::len).collect()
}

/// A row from its first square to its last.
#[inline(never)]
fn body<'a>(row: &Line<'a>) -> &'a str {
    row.text.trim_matches(is_separator)
}

/// The number of separators before a row's first square.
#[inline(never)]
fn indent(row: &Line<'_>) -> usize {
    row.text.len() - row.text.trim_start_matches(is_separator).len()
}
