//! A map as rows of numbers: its `Display`.
//!
//! The plain way is one `write!` for each square. Two tricks make it faster:
//!
//! 1. A map repeats few numbers, so each is formatted once, as a [`Stamp`], and then copied.
//! 2. Text is gathered in a buffer, since one call to the formatter costs as much as several cells.

use alloc::vec::Vec;
use core::fmt::{self, Alignment, Write};

use crate::cell::Cell;
use crate::{DistanceMap, Square};

/// How many characters a cell's number takes. An unreached square prints as `-1`.
pub(super) fn cell_width(steps: Option<u32>) -> usize {
    steps.map_or(2, |steps| steps.checked_ilog10().unwrap_or(0) as usize + 1)
}

impl DistanceMap {
    /// Prints one line in place of a map that is too large to print.
    pub(super) fn summarise(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a {} × {} map with {} squares reached",
            self.width(),
            self.height(),
            self.iter().count()
        )
    }
}

impl fmt::Display for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board.is_huge() {
            return self.summarise(f);
        }
        let most = self.max_steps();
        let style = Style::new(f, self, most);
        // The steps from 0 to `most`, and one more value for unreached squares.
        let distinct_cells = (u64::from(most.unwrap_or(0)) + 2).min(self.board.area());
        let slots = distinct_cells.min(MAX_STAMPS).next_power_of_two();
        let stamps = alloc::vec![Stamp::BLANK; slots as usize];
        let mut printer = Printer {
            f,
            style,
            stamps,
            text: [0; BUFFER_BYTES],
            len: 0,
            wants_space: false,
        };
        for y in 0..self.height() {
            printer.row(self, y)?;
        }
        printer.flush()
    }
}

/// How each cell is padded.
#[derive(Clone, Copy)]
struct Style {
    width: usize,
    align: Alignment,
    fill: char,
    /// Whether there is a space between cells even if they would not touch.
    apart: bool,
}

impl Style {
    /// The style that the format string asks for, or else right-aligned columns that are wide
    /// enough for `max_distance`.
    fn new(f: &fmt::Formatter<'_>, map: &DistanceMap, max_distance: Option<u32>) -> Style {
        if let Some(width) = f.width() {
            return Style {
                width,
                align: f.align().unwrap_or(Alignment::Right),
                fill: f.fill(),
                apart: false,
            };
        }
        let mut width = cell_width(max_distance);
        if width < cell_width(None) && map.values().any(|steps| steps.is_none()) {
            width = cell_width(None);
        }
        Style {
            width,
            align: Alignment::Right,
            fill: ' ',
            apart: true,
        }
    }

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

/// The most bytes in a stamp. A longer cell is formatted each time.
const STAMP_BYTES: usize = 16;

const MAX_STAMPS: u64 = 1 << 13;

/// The number of cells that are printed between two checks of the buffer's free space.
const CHUNK: usize = 64;

const BUFFER_BYTES: usize = 2048;

/// The text of one cell, padding included.
#[derive(Clone, Copy)]
struct Stamp {
    text: [u8; STAMP_BYTES],
    /// The wide cell that it shows.
    cell: u32,
    len: u8,
    /// Two cells get a space between them if both want one on that side.
    space_before: bool,
    space_after: bool,
}

impl Stamp {
    /// An unused slot. It matches no cell, since no map holds `u32::MAX - 1` steps.
    const BLANK: Stamp = Stamp {
        text: [0; STAMP_BYTES],
        cell: u32::UNSEEN - 1,
        len: 0,
        space_before: false,
        space_after: false,
    };
}

impl Write for Stamp {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let start = usize::from(self.len);
        self.text
            .get_mut(start..start + text.len())
            .ok_or(fmt::Error)?
            .copy_from_slice(text.as_bytes());
        self.len += text.len() as u8;
        Ok(())
    }
}

/// Copies stamps into a buffer, and passes the buffer to the formatter when it is nearly full.
struct Printer<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    style: Style,
    /// A direct-mapped cache, a power of two long, indexed by the cell plus one. It helps even
    /// where a map has more distinct steps than slots, since neighbouring rows hold similar steps.
    stamps: Vec<Stamp>,
    text: [u8; BUFFER_BYTES],
    /// How many bytes of `text` are in use.
    len: usize,
    /// The `space_after` of the last cell that was printed.
    wants_space: bool,
}

impl Printer<'_, '_> {
    fn row(&mut self, map: &DistanceMap, y: i32) -> fmt::Result {
        if y > 0 {
            self.text[self.len] = b'\n';
            self.len += 1;
        }
        self.wants_space = false;
        let mut cells = [0; CHUNK];
        let mut x = 0;
        while x < map.width() {
            let run = map.steps.run(Square::new(x, y), map.width());
            for first in (0..run.len()).step_by(CHUNK) {
                if self.len + CHUNK * (STAMP_BYTES + 1) >= BUFFER_BYTES {
                    self.flush()?;
                }
                run.widen(first, &mut cells);
                let mut rest = &cells[..CHUNK.min(run.len() - first)];
                while let [cell, tail @ ..] = self.copy_stamps(rest) {
                    self.print_anew(*cell)?;
                    rest = tail;
                }
            }
            x += run.len() as i32;
        }
        Ok(())
    }

    /// Prints cells for as long as they have a stamp, and returns the rest.
    ///
    /// This is the hot loop. It stays out of line, and keeps its state in locals, so that the state
    /// can live in registers.
    #[inline(never)]
    fn copy_stamps<'c>(&mut self, mut cells: &'c [u32]) -> &'c [u32] {
        let Some(mask) = self.stamps.len().checked_sub(1) else {
            return cells;
        };
        let stamps = &self.stamps[..];
        let mut len = self.len;
        let mut wants_space = self.wants_space;
        while let [cell, rest @ ..] = cells
            && let stamp = &stamps[cell.wrapping_add(1) as usize & mask]
            && stamp.cell == *cell
            && let Some(out) = self.text.get_mut(len..len + 1 + STAMP_BYTES)
        {
            let space = usize::from(wants_space & stamp.space_before);
            // To avoid branches, a space and a whole stamp are always written. What is not wanted
            // is overwritten.
            out[0] = b' ';
            out[space..][..STAMP_BYTES].copy_from_slice(&stamp.text);
            len += space + usize::from(stamp.len);
            wants_space = stamp.space_after;
            cells = rest;
        }
        self.len = len;
        self.wants_space = wants_space;
        cells
    }

    /// Prints a cell that has no stamp, and gives it one if it fits.
    fn print_anew(&mut self, cell: u32) -> fmt::Result {
        let style = self.style;
        let steps = cell.steps();
        let (before, after) = style.padding(steps);
        let space_before = style.apart || before == 0;
        let space_after = style.apart || after == 0;
        let mut stamp = Stamp {
            cell,
            space_before,
            space_after,
            ..Stamp::BLANK
        };
        if style.write(&mut stamp, steps).is_ok() {
            let place = cell.wrapping_add(1) as usize % self.stamps.len();
            self.stamps[place] = stamp;
            let left = self.copy_stamps(&[cell]).len();
            debug_assert_eq!(left, 0, "a chunk fits the buffer");
            return Ok(());
        }
        self.flush()?;
        if core::mem::replace(&mut self.wants_space, space_after) && space_before {
            self.f.write_char(' ')?;
        }
        style.write(self.f, steps)
    }

    #[inline(never)]
    fn flush(&mut self) -> fmt::Result {
        let len = core::mem::take(&mut self.len);
        self.f
            .write_str(str::from_utf8(&self.text[..len]).map_err(|_| fmt::Error)?)
    }
}
