//! A map as rows of numbers.

use alloc::vec::Vec;
use core::fmt::{self, Alignment, Write};

use super::{Cell, DistanceMap};

/// How many characters a cell takes.
pub(super) fn cell_width(steps: Option<u32>) -> usize {
    steps.map_or(2, |steps| steps.checked_ilog10().unwrap_or(0) as usize + 1)
}

impl DistanceMap {
    /// What stands for a map that is too large to print.
    pub(super) fn summarise(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} × {} map with {} squares reached", self.width(), self.height(), self.iter().count())
    }
}

impl fmt::Display for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board.is_huge() {
            return self.summarise(f);
        }
        let most = self.max_steps();
        let style = match f.width() {
            Some(width) => Style { width, align: f.align().unwrap_or(Alignment::Right), fill: f.fill(), apart: false },
            None => {
                let is_thin = |width| width < 2 && self.values().any(|steps| steps.is_none());
                let width = cell_width(most);
                Style { width: if is_thin(width) { 2 } else { width }, align: Alignment::Right, fill: ' ', apart: true }
            }
        };
        let stamps = (u64::from(most.unwrap_or(0)) + 2).min(self.board.area()).min(MOST_STAMPS).next_power_of_two();
        let stamps = alloc::vec![Stamp::BLANK; stamps as usize];
        let mut printer = Printer { f, style, stamps, text: [0; BUFFER], len: 0 };
        for (y, row) in self.rows().enumerate() {
            printer.row(y > 0, row)?;
        }
        printer.flush()
    }
}

#[derive(Clone, Copy)]
struct Style {
    width: usize,
    align: Alignment,
    fill: char,
    /// Whether there is a space between cells even if they would not touch.
    apart: bool,
}

impl Style {
    /// How many fill characters come before a cell's number, and how many after it.
    fn padding(&self, steps: Option<u32>) -> (usize, usize) {
        let padding = self.width.saturating_sub(cell_width(steps));
        match self.align {
            Alignment::Left => (0, padding),
            Alignment::Center => (padding / 2, padding - padding / 2),
            Alignment::Right => (padding, 0),
        }
    }

    fn write(&self, out: &mut dyn Write, steps: Option<u32>) -> fmt::Result {
        let (before, after) = self.padding(steps);
        (0..before).try_for_each(|_| out.write_char(self.fill))?;
        write!(out, "{}", steps.map_or(-1, i64::from))?;
        (0..after).try_for_each(|_| out.write_char(self.fill))
    }
}

/// The most bytes of a cell that is copied from a stamp.
const STAMP: usize = 16;
const MOST_STAMPS: u64 = 1 << 13;
const BUFFER: usize = 2048;

/// A cell as it prints. Copying it is far faster than formatting a number, and a map repeats a few.
#[derive(Clone, Copy)]
struct Stamp {
    text: [u8; STAMP],
    /// The wide cell that it shows, plus one. Zero for none yet.
    key: u64,
    /// More than [`STAMP`] if the text did not fit.
    len: u8,
    /// Two cells get a space between them if both want one on that side.
    space_before: bool,
    space_after: bool,
}

impl Stamp {
    const BLANK: Stamp = Stamp { text: [0; STAMP], key: 0, len: 0, space_before: false, space_after: false };

    #[cold]
    fn renew(&mut self, style: &Style, steps: Option<u32>, key: u64) {
        let (before, after) = style.padding(steps);
        let (space_before, space_after) = (style.apart || before == 0, style.apart || after == 0);
        *self = Stamp { key, space_before, space_after, ..Stamp::BLANK };
        if style.write(self, steps).is_err() {
            self.len = u8::MAX;
        }
    }
}

impl Write for Stamp {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let start = usize::from(self.len);
        self.text.get_mut(start..start + text.len()).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len += text.len() as u8;
        Ok(())
    }
}

/// Gathers cells into a buffer, since a call to the formatter costs as much as several of them.
struct Printer<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    style: Style,
    /// A direct-mapped cache, a power of two long. Where steps outnumber it, neighbouring rows still share theirs.
    stamps: Vec<Stamp>,
    text: [u8; BUFFER],
    len: usize,
}

impl Printer<'_, '_> {
    fn row(&mut self, on_new_line: bool, row: super::Row<'_>) -> fmt::Result {
        const FULL: usize = BUFFER - STAMP - 2;
        self.text[self.len] = b'\n';
        let (mut len, mut space) = (self.len + usize::from(on_new_line), false);
        let mask = self.stamps.len() - 1;
        for steps in row {
            if len > FULL {
                self.len = len;
                self.flush()?;
                len = 0;
            }
            let key = u64::from(steps.unwrap_or(u32::UNSEEN)) + 1;
            let stamp = &mut self.stamps[key as usize & mask];
            if stamp.key != key {
                stamp.renew(&self.style, steps, key);
            }
            self.text[len] = b' ';
            len += usize::from(space & stamp.space_before);
            space = stamp.space_after;
            if usize::from(stamp.len) <= STAMP {
                self.text[len..][..STAMP].copy_from_slice(&stamp.text);
                len += usize::from(stamp.len);
            } else {
                self.len = core::mem::take(&mut len);
                self.flush()?;
                self.style.write(self.f, steps)?;
            }
        }
        self.len = len;
        Ok(())
    }

    #[inline(never)]
    fn flush(&mut self) -> fmt::Result {
        self.f.write_str(str::from_utf8(&self.text[..self.len]).map_err(|_| fmt::Error)?)
    }
}
