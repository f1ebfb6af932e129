//! Tells spaces that separate the squares of a standard grid from spaces that are drawn as its floor.
//!
//! ```text
//! separators                       floor
//! # # #    .. #.    # x    ##      # #    #x #    # .#     ##
//! # . #    #. ..    ~ #    ##      # #    # x#    #. #    ##
//! ```

use super::cells::{is_separator, words};
use crate::text::{self, Line};
use crate::{Error, Result, Terrain};

pub(super) fn refuse_spaces_as_floor(text: &str) -> Result<()> {
    // With any other character among the squares, either the spaces are padding or there is a plainer fault.
    let is_drawn = |row: Line<'_>| {
        body(&row)
            .chars()
            .all(|next| next == ' ' || Terrain::from_symbol(next).is_some())
    };
    find(text).filter(|_| text::lines(text).all(is_drawn)).map_or(Ok(()), |(line, at)| {
        let cause = "spaces seem to be floor, but here they only separate squares: draw the floor with '.', or use \
            `Board::from_text` with a legend that takes ' '";
        Err(Error::parse(line.number, line.column(at), cause))
    })
}

/// A space that seems to be floor, as a line and a byte in it, if the rows hold only squares and spaces.
fn find(text: &str) -> Option<(Line<'_>, usize)> {
    let lines = text::lines(text).filter(|line| !line.text.is_empty());
    let rows = lines.clone().filter(|line| !body(line).is_empty());
    let first = rows.clone().next()?;

    let inner = rows
        .clone()
        .find_map(|row| Some((row, indent(&row) + body(&row).find(' ')?)));
    let any = || {
        inner.or_else(|| {
            lines
                .clone()
                .find_map(|line| Some((line, line.text.find(' ')?)))
        })
    };
    let is_rectangle = rows.clone().all(|row| row.text.len() == first.text.len());
    let lengths = |row| words(row).map(str::len);

    if text.contains('.') {
        // The floor has a character, so it takes a rectangle whose rows fall into different groups, as in Sokoban.
        let is_regrouped = || {
            rows.clone()
                .any(|row| !lengths(row.text).eq(lengths(first.text)))
        };
        let has_groups = || {
            rows.clone()
                .any(|row| lengths(row.text).any(|length| length > 1))
        };
        return inner.filter(|_| is_rectangle && is_regrouped() && has_groups());
    }

    let only_walls = rows
        .clone()
        .all(|row| body(&row).bytes().all(|byte| matches!(byte, b'#' | b' ')));
    let is_staggered =
        rows.clone().map(|row| indent(&row)).min() != rows.clone().map(|row| indent(&row)).max();
    let is_drawn_blank = |line: Line<'_>| {
        line.text.len() == first.text.len() && line.text.bytes().all(|byte| byte == b' ')
    };
    let has_floor_row = is_rectangle && first.text.len() > 1 && lines.clone().any(is_drawn_blank);
    if has_floor_row || (is_staggered && (only_walls || is_rectangle)) {
        return any();
    }
    // Separators stand in the same columns of every row, between groups of one size.
    let size = lengths(first.text).next();
    let spaces = |row| body(&row).bytes().map(|byte| byte == b' ');
    let columns = spaces(first);
    let is_regular = |row| {
        spaces(row).eq(columns.clone()) && lengths(row.text).all(|length| Some(length) == size)
    };
    inner.filter(|_| only_walls || !rows.clone().all(is_regular))
}

/// A row from its first square to its last.
fn body<'a>(row: &Line<'a>) -> &'a str {
    row.text.trim_matches(is_separator)
}

fn indent(row: &Line<'_>) -> usize {
    row.text.len() - row.text.trim_start_matches(is_separator).len()
}
