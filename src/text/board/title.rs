//! Tells a title above a grid from a first row with a bad cell. Both are errors, so the
//! heuristics here only choose the message.

use super::cells::{is_number, is_separator, words};
use crate::text::Line;
use crate::{Square, Terrain};

/// What spreadsheets and data libraries write in a cell that has no value.
const MISSING: [&str; 8] = ["nan", "na", "n/a", "#n/a", "null", "none", "inf", "-inf"];

/// Whether a first line that cannot be read is a title. `later` yields the non-blank lines after
/// it.
pub(super) fn is_title<'a>(
    line: Line<'_>,
    mut later: impl Iterator<Item = Line<'a>> + Clone,
    legend: &mut impl FnMut(Square, char) -> Option<Terrain>,
) -> bool {
    let Some(next) = later.clone().next() else {
        return false;
    };
    let mut accepts = |x: usize, symbol| legend(Square::new(x as i32, 0), symbol).is_some();
    if is_numeric_header(line, next) {
        return true;
    }
    if resembles_row(line, next, &mut accepts) {
        return false;
    }
    is_prose(line, &mut accepts) && later.any(|later| !is_prose(later, &mut accepts))
}

/// Whether `line` is a size such as `10 12` above rows without separators, as in programming
/// contests, or the column numbers `0,1,2` of a data frame.
fn is_numeric_header(line: Line<'_>, next: Line<'_>) -> bool {
    let count = words(line.text).count();
    let is_size = (2..=3).contains(&count)
        && words(next.text).count() == 1
        && words(line.text).all(is_number);
    let is_column_numbers = count > 2
        && words(line.text)
            .enumerate()
            .all(|(x, word)| word.parse() == Ok(x));
    is_size || is_column_numbers
}

/// Whether `line` is probably a row with a bad cell. Either most of its words are single squares,
/// or it is laid out like `next` and holds a square or a missing value.
fn resembles_row(
    line: Line<'_>,
    next: Line<'_>,
    accepts: &mut impl FnMut(usize, char) -> bool,
) -> bool {
    let count = words(line.text).count();
    let is_square =
        |&(x, word): &(usize, &str)| word.parse().is_ok_and(|symbol| accepts(x, symbol));
    let squares = words(line.text).enumerate().filter(is_square).count();

    let is_missing = |word: &str| {
        MISSING
            .iter()
            .any(|missing| word.eq_ignore_ascii_case(missing))
    };
    let has_missing = words(line.text).any(is_missing);

    let separators =
        |line: Line<'_>| [',', ';', '\t'].map(|separator| line.text.contains(separator));
    let is_like_next = count == words(next.text).count() && separators(line) == separators(next);
    2 * squares > count || (is_like_next && (squares > 0 || has_missing))
}

/// Whether the legend declines at least two of a line's characters, and at least half of them.
/// Separators are not counted.
fn is_prose(line: Line<'_>, accepts: &mut impl FnMut(usize, char) -> bool) -> bool {
    let symbols = line.text.chars().filter(|&symbol| !is_separator(symbol));
    let declined = symbols
        .clone()
        .enumerate()
        .filter(|&(x, symbol)| !accepts(x, symbol))
        .count();
    declined >= 2 && 2 * declined >= symbols.count()
}
