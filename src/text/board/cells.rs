//! Checks how a row is divided by separators.
//!
//! The grid reader skips separators, so it would read `0,10,0` as four squares and `0,,0` as two.
//! [`RowLayout`] follows a row as it is read, and refuses such rows.
//!
//! A *word* is a run of squares with no separator in it. A *cell* ends only at a comma or
//! semicolon, so `.. #.,..` has three words and two cells. Positions are byte offsets in the line.

use alloc::format;

use crate::text::{self, Line};
use crate::{Error, Result};

pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}

/// The words of a line, if the legend declines every separator.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a word is a number such as `7`, `-1`, `0.5` or `1e3`. A point needs a digit on each
/// side: `.5` and `5.` are more likely a mark beside an open square.
pub(super) fn is_number(word: &str) -> bool {
    // `parse::<f64>` would add 20 kB to every program that reads a board.
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (decimal, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, "0"));
    let is_integer = |part: &str| is_digits(part.strip_prefix(['-', '+']).unwrap_or(part));
    is_integer(whole) && is_digits(fraction) && is_integer(exponent)
}

/// The advice that ends every error about a grid of numbers.
const FOR_NUMBERS: &str = "parse the numbers and call `Board::from_cells`";

/// The error for the character at byte `at`, which the legend declines. If the line has several
/// words and the character is part of a longer one, the error quotes that word too.
pub(super) fn declined(line: Line<'_>, at: usize, cause: &str) -> Error {
    let start = line.text[..at]
        .rfind(is_separator)
        .map_or(0, |separator| separator + 1);
    let word = words(&line.text[start..]).next().unwrap_or_default();
    let quoted = text::excerpt(word);
    let cause = if word.chars().count() == 1 || words(line.text).count() == 1 {
        cause.into()
    } else if is_number(word) {
        format!("{cause}, and the number {quoted} is not several squares: {FOR_NUMBERS}")
    } else {
        format!("in the cell {quoted}, {cause}")
    };
    Error::parse(line.number, line.column(at), cause)
}

/// The separator between two words. If there are several, as in `, `, the greatest variant counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Space,
    Tab,
    Comma,
    Semicolon,
}

/// A word that is a number, with its position. The earlier of two is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Number<'a> {
    at: usize,
    text: &'a str,
}

/// The words, cells and separators of one row, gathered a character at a time.
#[derive(Clone, Copy)]
pub(super) struct RowLayout<'a> {
    pub(super) line: Line<'a>,
    /// Where the current word starts, or `None` between words.
    word_start: Option<usize>,
    word_count: usize,
    /// The separator since the last word.
    gap: Gap,
    /// For each [`Gap`], where the first word that follows such a gap starts.
    first_after_gap: [Option<usize>; 4],
    /// The number of squares in the current cell.
    cell_len: usize,
    /// The number of squares in the first cell, once it has ended.
    first_cell_len: Option<usize>,
    /// Where the first empty cell is.
    empty_at: Option<usize>,
    /// Where the row first turns out to have cells both of one square and of several.
    uneven_at: Option<usize>,
    /// The first word of two or more digits and nothing else, such as `10`.
    long_integer: Option<Number<'a>>,
    /// The first number with a sign, a point or an exponent, such as `-1`.
    other_number: Option<Number<'a>>,
    /// Whether every word so far is a number.
    only_numbers: bool,
}

impl<'a> RowLayout<'a> {
    pub(super) fn new(line: Line<'a>) -> RowLayout<'a> {
        RowLayout {
            line,
            word_start: None,
            word_count: 0,
            gap: Gap::Space,
            first_after_gap: [None; 4],
            cell_len: 0,
            first_cell_len: None,
            empty_at: None,
            uneven_at: None,
            long_integer: None,
            other_number: None,
            only_numbers: true,
        }
    }

    pub(super) fn add_square(&mut self, at: usize) {
        if self.word_start.is_none() {
            if self.word_count > 0 {
                self.first_after_gap[self.gap as usize].get_or_insert(at);
            }
            self.word_start = Some(at);
            self.word_count += 1;
            self.gap = Gap::Space;
        }
        self.cell_len += 1;
        if self.first_cell_len == Some(1) && self.cell_len > 1 {
            self.uneven_at.get_or_insert(at);
        }
    }

    pub(super) fn add_separator(&mut self, at: usize, symbol: char) {
        self.end_word(at);
        let gap = match symbol {
            ';' => Gap::Semicolon,
            ',' => Gap::Comma,
            '\t' => Gap::Tab,
            _ => Gap::Space,
        };
        self.gap = self.gap.max(gap);
        if gap >= Gap::Comma {
            self.end_cell(at);
        }
    }

    fn end_cell(&mut self, end: usize) {
        if self.cell_len == 0 {
            self.empty_at.get_or_insert(end);
            return;
        }
        let first_cell_len = *self.first_cell_len.get_or_insert(self.cell_len);
        if first_cell_len > 1 && self.cell_len == 1 {
            self.uneven_at.get_or_insert(end);
        }
        self.cell_len = 0;
    }

    fn end_word(&mut self, end: usize) {
        let Some(at) = self.word_start.take() else {
            return;
        };
        let text = &self.line.text[at..end];
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            if text.len() > 1 {
                self.long_integer.get_or_insert(Number { at, text });
            }
        } else if self.only_numbers && is_number(text) {
            self.other_number.get_or_insert(Number { at, text });
        } else {
            self.only_numbers = false;
        }
    }

    /// Ends the row, and makes the checks that need no other row.
    pub(super) fn finish(mut self) -> Result<RowLayout<'a>> {
        self.end_word(self.line.text.len());
        if self.word_count > 1 {
            self.refuse_number()?;
        }
        self.refuse_mixed_separators()?;
        if let Some(at) = self.uneven_at {
            return Err(self.error(
                at,
                "cells of different lengths: one character is one square",
            ));
        }
        // A line of nothing but separators is how a spreadsheet saves a blank row.
        if let Some(at) = self.empty_at
            && self.word_count > 0
        {
            return Err(self.empty_cell(at));
        }
        Ok(self)
    }

    /// Refuses numbers with two kinds of separator. They may have decimal commas, as in `0,5;1,0`,
    /// or be a matrix on one line, as in `0 1; 1 0`.
    fn refuse_mixed_separators(&self) -> Result<()> {
        let [space, tab, comma, semicolon] = self.first_after_gap;
        let mixed_at = match (semicolon, tab) {
            (Some(at), _) if comma.is_some() || space.is_some() => Some(at),
            (_, Some(at)) if comma.is_some() => Some(at),
            _ => None,
        };
        let Some(at) = mixed_at.filter(|_| self.only_numbers) else {
            return Ok(());
        };
        let row = text::excerpt(self.line.text.trim());
        let cause = format!(
            "{row} mixes separators, so it may hold decimal commas or several rows: {FOR_NUMBERS}"
        );
        Err(self.error(at, &cause))
    }

    /// Refuses a row that is one number, such as `10`, beside a row with separators, such as `1,0`.
    /// The two rows are `self` and the grid's `first`, either way round.
    pub(super) fn check_lone_number(&self, first: &RowLayout<'_>) -> Result<()> {
        if self.word_count > 1 || first.word_count > 1 {
            first.refuse_number()?;
            self.refuse_number()?;
        }
        Ok(())
    }

    /// Refuses an empty cell between tabs, in this row or in the row `above`.
    ///
    /// Tabs also indent and align, so a cell counts as empty only if the other row has a square in
    /// that cell.
    pub(super) fn check_tabs(&self, above: &RowLayout<'_>) -> Result<()> {
        if !self.has_tab_between_words() || !above.has_tab_between_words() {
            return Ok(());
        }
        let mismatch = self
            .tab_cells()
            .zip(above.tab_cells())
            .find(|((_, own), (_, other))| own.is_empty() != other.is_empty());
        let (row, at) = match mismatch {
            Some(((at, ""), _)) => (self, at),
            Some((_, (at, _))) => (above, at),
            None => return Ok(()),
        };
        // An extra tab at either end of a row is only indentation or trailing white space.
        let (before, after) = row.line.text.split_at(at);
        let is_inside = !before.trim().is_empty() && !after.trim().is_empty();
        if is_inside || self.tab_cells().count() == above.tab_cells().count() {
            Err(row.empty_cell(at))
        } else {
            Ok(())
        }
    }

    fn has_tab_between_words(&self) -> bool {
        self.first_after_gap[Gap::Tab as usize].is_some()
    }

    /// The position and the text of each part of the line between tabs.
    fn tab_cells(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.line.text.split('\t').scan(0, |next, part| {
            let at = *next;
            *next += part.len() + 1;
            Some((at, part))
        })
    }

    /// Refuses the row's first number of several characters, if it has one.
    fn refuse_number(&self) -> Result<()> {
        // `-1` and `1.1` may be marks on a floor of `-` or `.`, unless every word is a number.
        let other_number = self.other_number.filter(|_| self.only_numbers);
        let Some(number) = self.long_integer.into_iter().chain(other_number).min() else {
            return Ok(());
        };
        let quoted = text::excerpt(number.text);
        let cause = format!("the number {quoted} is not several squares: {FOR_NUMBERS}");
        Err(self.error(number.at, &cause))
    }

    fn empty_cell(&self, at: usize) -> Error {
        self.error(at, "an empty cell: every square needs a character")
    }

    fn error(&self, at: usize, cause: &str) -> Error {
        Error::parse(self.line.number, self.line.column(at), cause)
    }
}
