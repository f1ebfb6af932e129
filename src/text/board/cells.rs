//! What the separators of a row show about it, and the rows that they put in doubt.
//!
//! A *word* is a run of squares with no separator in it. A *cell* ends only at a comma or semicolon, so `.. #.,..` has
//! three words and two cells. Places are byte offsets into the line.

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

/// As in `7`, `-1`, `0.5` or `1e3`. `.5` and `5.` are more likely a mark beside an open square.
pub(super) fn is_number(word: &str) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    word.trim_start_matches(['-', '+']).starts_with(is_digit)
        && word.ends_with(is_digit)
        && word.parse::<f64>().is_ok()
}

const FOR_NUMBERS: &str = "parse the numbers and call `Board::from_cells`";

/// The error for a character that the legend declines. If it is part of one word among several, that is named too.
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

/// What lies between two words. Where several separators do, the one listed last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Space,
    Tab,
    Comma,
    Semicolon,
}

/// Follows one row, a character at a time.
#[derive(Clone, Copy)]
pub(super) struct TextCells<'a> {
    pub(super) line: Line<'a>,
    /// Where the word in hand starts.
    word: Option<usize>,
    words: usize,
    /// The gap since the last word, and where each kind of gap first ends.
    gap: Gap,
    gaps: [Option<usize>; 4],
    /// The squares of the cell in hand, and of the first cell.
    cell: usize,
    first_cell: Option<usize>,
    /// The first of each fault.
    empty: Option<usize>,
    uneven: Option<usize>,
    /// The first word of several digits alone, and the first number of several characters.
    digits: Option<(usize, &'a str)>,
    number: Option<(usize, &'a str)>,
    only_numbers: bool,
}

impl<'a> TextCells<'a> {
    pub(super) fn new(line: Line<'a>) -> TextCells<'a> {
        TextCells {
            line,
            word: None,
            words: 0,
            gap: Gap::Space,
            gaps: [None; 4],
            cell: 0,
            first_cell: None,
            empty: None,
            uneven: None,
            digits: None,
            number: None,
            only_numbers: true,
        }
    }

    pub(super) fn square(&mut self, at: usize) {
        if self.word.is_none() {
            if self.words > 0 {
                self.gaps[self.gap as usize].get_or_insert(at);
            }
            (self.word, self.words, self.gap) = (Some(at), self.words + 1, Gap::Space);
        }
        self.cell += 1;
        if self.first_cell == Some(1) && self.cell > 1 {
            self.uneven.get_or_insert(at);
        }
    }

    pub(super) fn separator(&mut self, at: usize, symbol: char) {
        self.end_word(at);
        let gap = match symbol {
            ';' => Gap::Semicolon,
            ',' => Gap::Comma,
            '\t' => Gap::Tab,
            _ => Gap::Space,
        };
        self.gap = self.gap.max(gap);
        if gap >= Gap::Comma {
            if self.cell == 0 {
                self.empty.get_or_insert(at);
            } else if *self.first_cell.get_or_insert(self.cell) > 1 && self.cell == 1 {
                self.uneven.get_or_insert(at);
            }
            self.cell = 0;
        }
    }

    fn end_word(&mut self, end: usize) {
        let Some(start) = self.word.take() else {
            return;
        };
        let word = &self.line.text[start..end];
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            self.digits = self.digits.or((word.len() > 1).then_some((start, word)));
        } else if self.only_numbers && is_number(word) {
            self.number.get_or_insert((start, word));
        } else {
            self.only_numbers = false;
        }
    }

    /// Ends the row, and refuses it if it is in doubt by itself.
    pub(super) fn finish(mut self) -> Result<TextCells<'a>> {
        self.end_word(self.line.text.len());
        if self.words > 1 {
            self.refuse_number()?;
        }
        // A decimal comma, as in `0,5;1,0`, or a matrix on one line, as in `0 1; 1 0`.
        let mixed = match self.gaps {
            [_, _, Some(_), Some(at)] | [Some(_), _, _, Some(at)] | [_, Some(at), Some(_), _] => {
                Some(at)
            }
            _ => None,
        };
        if let Some(at) = mixed.filter(|_| self.only_numbers) {
            let row = text::excerpt(self.line.text.trim());
            let cause = format!(
                "{row} mixes separators, so it may hold decimal commas or several rows: {FOR_NUMBERS}"
            );
            return Err(self.error(at, &cause));
        }
        match (self.uneven, self.empty) {
            (Some(at), _) => Err(self.error(
                at,
                "cells of different lengths: one character is one square",
            )),
            // A line of nothing but separators is how a spreadsheet saves a blank row.
            (_, Some(at)) if self.words > 0 => Err(self.empty_cell(at)),
            _ => Ok(self),
        }
    }

    /// Refuses a row that is one number, as in `1,0` above `10`, if the other row has separators.
    pub(super) fn check_lone_number(&self, first: &TextCells<'_>) -> Result<()> {
        if self.words > 1 || first.words > 1 {
            first.refuse_number().and(self.refuse_number())
        } else {
            Ok(())
        }
    }

    /// Refuses an empty cell between tabs. Tabs also indent and align, so it takes a second row to tell: one that has
    /// a square in that cell.
    pub(super) fn check_tabs(&self, above: &TextCells<'_>) -> Result<()> {
        if self.gaps[Gap::Tab as usize]
            .and(above.gaps[Gap::Tab as usize])
            .is_none()
        {
            return Ok(());
        }
        let mut pairs = self.tabbed().zip(above.tabbed());
        let (row, at) =
            match pairs.find(|((_, own), (_, other))| own.is_empty() != other.is_empty()) {
                Some(((at, ""), _)) => (self, at),
                Some((_, (at, _))) => (above, at),
                None => return Ok(()),
            };
        let (before, after) = row.line.text.split_at(at);
        let is_inside = !before.trim().is_empty() && !after.trim().is_empty();
        if is_inside || self.tabbed().count() == above.tabbed().count() {
            Err(row.empty_cell(at))
        } else {
            Ok(())
        }
    }

    /// The parts of the line between tabs, with their places.
    fn tabbed(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.line.text.split('\t').scan(0, |next, part| {
            let at = *next;
            *next += part.len() + 1;
            Some((at, part))
        })
    }

    fn refuse_number(&self) -> Result<()> {
        // `-1` and `1.1` may be marks on a floor of `-` or `.`, unless all else in the row is a number too.
        let number = self.number.filter(|_| self.only_numbers);
        self.digits
            .into_iter()
            .chain(number)
            .min()
            .map_or(Ok(()), |(at, word)| {
                Err(self.error(
                    at,
                    &format!(
                        "the number {} is not several squares: {FOR_NUMBERS}",
                        text::excerpt(word)
                    ),
                ))
            })
    }

    fn empty_cell(&self, at: usize) -> Error {
        self.error(at, "an empty cell: every square needs a character")
    }

    fn error(&self, at: usize, cause: &str) -> Error {
        Error::parse(self.line.number, self.line.column(at), cause)
    }
}
