//! Splits a text into numbered lines, and finds the columns and quotes for error messages.

use alloc::format;
use alloc::string::String;
use core::iter;

use crate::{Error, Result};

/// One line of a text, without its ending.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1, including blank lines.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    /// Each character with its column, counted from 1. White space at either end is left out.
    pub(crate) fn trimmed(&self) -> impl Iterator<Item = (usize, char)> + Clone + use<'a> {
        (1..)
            .zip(self.text.trim_end().chars())
            .skip_while(|(_, symbol)| symbol.is_whitespace())
    }

    /// The column just past the last character that is not white space.
    pub(crate) fn end_column(&self) -> usize {
        self.text.trim_end().chars().count() + 1
    }

    /// The column of the character that starts at the offset `byte`.
    pub(crate) fn column(&self, byte: usize) -> usize {
        self.text[..byte].chars().count() + 1
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The lines of a text. They may end with LF, CRLF or CR, and a leading byte-order mark is skipped.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text.trim_start_matches('\u{FEFF}');
    let mut number = 0;
    iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (text, ending) = rest.split_at(line_length(rest.as_bytes()));
        rest = ending
            .strip_prefix("\r\n")
            .or(ending.get(1..))
            .unwrap_or("");
        number += 1;
        Some(Line { number, text })
    })
}

/// The number of bytes before the first LF or CR, or `bytes.len()` if there is neither.
#[inline(never)]
fn line_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let is_ending = |&byte: &u8| (byte == b'\n') | (byte == b'\r');
    // With no early exit inside a block, its test compiles to a few vector comparisons.
    let is_clear = |block: &&[u8; BLOCK]| {
        block
            .iter()
            .fold(0, |found, byte| found | u8::from(is_ending(byte)))
            == 0
    };
    let clear = BLOCK * bytes.as_chunks().0.iter().take_while(is_clear).count();
    bytes[clear..]
        .iter()
        .position(is_ending)
        .map_or(bytes.len(), |more| clear + more)
}

/// The only line of a text that is not blank. `what` names the notation in the error, if the text
/// has no such line or several.
pub(crate) fn only_line<'a>(text: &'a str, what: &str) -> Result<Line<'a>> {
    let mut filled = lines(text).filter(|line| !line.is_blank());
    match (filled.next(), filled.next()) {
        (Some(line), None) => Ok(line),
        (None, _) => Err(Error::parse(
            1,
            1,
            format!("expected {what}, found nothing"),
        )),
        (_, Some(more)) => Err(Error::parse(
            more.number,
            1,
            format!("{what} takes one line, but there are more"),
        )),
    }
}

/// The first 24 characters of a text, quoted, for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
