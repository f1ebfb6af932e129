//! Tells a title above a grid from a first row with a bad cell. Both are errors: this only chooses the message.

use super::cells::{is_number, is_separator, words};
use crate::text::Line;
use crate::{Square, Terrain};

/// What spreadsheets and data libraries write in a cell that has no value.
const MISSING: [&str; 8] = ["nan", "na", "n/a", "#n/a", "null", "none", "inf", "-inf"];

/// Whether a first line that cannot be read is a title. `later` are the lines after it that are not blank.
pub(super) fn is_title<'a>(
    line: Line<'_>,
    mut later: impl Iterator<Item = Line<'a>> + Clone,
    legend: &mut impl FnMut(Square, char) -> Option<Terrain>,
) -> bool {
    let Some(next) = later.clone().next() else {
        return false;
    };
    let mut holds = |x: usize, symbol| legend(Square::new(x as i32, 0), symbol).is_some();
    let own = words(line.text);
    let (count, next_count) = (own.clone().count(), words(next.text).count());

    // A contest's `10 12` above rows without separators, or the column numbers of a data frame.
    let is_size = (2..=3).contains(&count) && next_count == 1 && own.clone().all(is_number);
    let is_ruler = count > 2
        && own
            .clone()
            .enumerate()
            .all(|(x, word)| word.parse() == Ok(x));
    if is_size || is_ruler {
        return true;
    }

    let is_square = |&(x, word): &(usize, &str)| word.parse().is_ok_and(|symbol| holds(x, symbol));
    let squares = own.clone().enumerate().filter(is_square).count();
    let has_missing = own.clone().any(|word| {
        MISSING
            .iter()
            .any(|missing| word.eq_ignore_ascii_case(missing))
    });
    let separators =
        |line: Line<'_>| [',', ';', '\t'].map(|separator| line.text.contains(separator));
    let is_like_next = count == next_count && separators(line) == separators(next);
    if 2 * squares > count || (is_like_next && (squares > 0 || has_missing)) {
        return false;
    }
    is_prose(line, &mut holds) && later.any(|later| !is_prose(later, &mut holds))
}

/// Whether the legend declines several characters of a line, and at least half.
fn is_prose(line: Line<'_>, holds: &mut impl FnMut(usize, char) -> bool) -> bool {
    let symbols = line.text.chars().filter(|&symbol| !is_separator(symbol));
    let declined = symbols
        .clone()
        .enumerate()
        .filter(|&(x, symbol)| !holds(x, symbol))
        .count();
    declined >= 2 && 2 * declined >= symbols.count()
}
