//! What every reader of text shares.

use core::iter;

/// One line of a text, without its ending.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1, counting the blank lines that were passed over.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    /// The characters with their columns, from 1, without the white space at both ends.
    pub(crate) fn trimmed(&self) -> impl Iterator<Item = (usize, char)> + Clone + use<'a> {
        (1..)
            .zip(self.text.trim_end().chars())
            .skip_while(|(_, symbol)| symbol.is_whitespace())
    }

    /// The column just past the last character that is not white space.
    pub(crate) fn end(&self) -> usize {
        self.text.trim_end().chars().count() + 1
    }

    /// The column of the character that starts at this byte.
    pub(crate) fn column(&self, byte: usize) -> usize {
        self.text[..byte].chars().count() + 1
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The lines of a text that may start with a byte-order mark and end its lines with LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut rest, mut number) = (text.trim_start_matches('\u{FEFF}'), 0);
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

/// The number of bytes before the first LF or CR, or of all if there is neither.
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

/// The one line of a text that is not blank. `what` names the notation in an error.
pub(crate) fn only_line<'a>(text: &'a str, what: &str) -> crate::Result<Line<'a>> {
    let mut filled = lines(text).filter(|line| !line.is_blank());
    match (filled.next(), filled.next()) {
        (Some(line), None) => Ok(line),
        (None, _) => Err(crate::Error::parse(
            1,
            1,
            alloc::format!("expected {what}, found nothing"),
        )),
        (_, Some(more)) => Err(crate::Error::parse(
            more.number,
            1,
            alloc::format!("{what} takes one line, but there are more"),
        )),
    }
}

/// The start of a text, quoted, for an error message.
pub(crate) fn excerpt(text: &str) -> alloc::string::String {
    match text.char_indices().nth(24) {
        Some((end, _)) => alloc::format!("{:?}…", &text[..end]),
        None => alloc::format!("{text:?}"),
    }
}
