//! A map as rows of numbers.

use alloc::vec::Vec;
use core::fmt::{self, Alignment, Write};

use crate::cell::Cell;
use crate::{DistanceMap, Square};

/// How many characters a cell takes.
pub(super) fn cell_width(steps: Option<u32>) -> usize {
    steps.map_or(2, |steps| steps.checked_ilog10().unwrap_or(0) as usize + 1)
}

impl DistanceMap {
    /// What stands for a map that is too large to print.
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
        let style = match f.width() {
            Some(width) => Style {
                width,
                align: f.align().unwrap_or(Alignment::Right),
                fill: f.fill(),
                apart: false,
            },
            None => {
                let is_thin = |width| width < 2 && self.values().any(|steps| steps.is_none());
                let width = cell_width(most);
                Style {
                    width: if is_thin(width) { 2 } else { width },
                    align: Alignment::Right,
                    fill: ' ',
                    apart: true,
                }
            }
        };
        let stamps = (u64::from(most.unwrap_or(0)) + 2)
            .min(self.board.area())
            .min(MOST_STAMPS)
            .next_power_of_two();
        let stamps = alloc::vec![Stamp::BLANK; stamps as usize];
        let mut printer = Printer {
            f,
            style,
            stamps,
            text: [0; BUFFER],
            len: 0,
            wants_space: false,
        };
        for y in 0..self.height() {
            printer.row(self, y)?;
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
/// The cells that are printed between two looks at the room in the buffer.
const CHUNK: usize = 64;
const BUFFER: usize = 2048;

/// A cell as it prints. Copying it is far faster than formatting a number, and a map repeats a few.
#[derive(Clone, Copy)]
struct Stamp {
    text: [u8; STAMP],
    /// The wide cell that it shows.
    cell: u32,
    len: u8,
    /// Two cells get a space between them if both want one on that side.
    space_before: bool,
    space_after: bool,
}

impl Stamp {
    /// No map holds so many steps.
    const BLANK: Stamp = Stamp {
        text: [0; STAMP],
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

/// Gathers cells into a buffer, since a call to the formatter costs as much as several of them.
struct Printer<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    style: Style,
    /// A direct-mapped cache, a power of two long. Where steps outnumber it, neighbouring rows still share theirs.
    stamps: Vec<Stamp>,
    text: [u8; BUFFER],
    len: usize,
    /// What the last cell printed says of a space after it.
    wants_space: bool,
}

impl Printer<'_, '_> {
    fn row(&mut self, map: &DistanceMap, y: i32) -> fmt::Result {
        self.text[self.len] = b'\n';
        (self.len, self.wants_space) = (self.len + usize::from(y > 0), false);
        let (mut x, mut cells) = (0, [0; CHUNK]);
        while x < map.width() {
            let run = map.steps.run(Square::new(x, y), map.width());
            for first in (0..run.len()).step_by(CHUNK) {
                if self.len + CHUNK * (STAMP + 1) >= BUFFER {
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

    /// Prints cells for as long as they have a stamp, and returns the others.
    #[inline(never)]
    fn copy_stamps<'c>(&mut self, mut cells: &'c [u32]) -> &'c [u32] {
        let Some(mask) = self.stamps.len().checked_sub(1) else {
            return cells;
        };
        let (stamps, mut len, mut wants_space) = (&self.stamps[..], self.len, self.wants_space);
        while let [cell, rest @ ..] = cells
            && let stamp = &stamps[cell.wrapping_add(1) as usize & mask]
            && stamp.cell == *cell
            && let Some(room) = self.text.get_mut(len..len + 1 + STAMP)
        {
            let space = usize::from(wants_space & stamp.space_before);
            room[0] = b' ';
            room[space..][..STAMP].copy_from_slice(&stamp.text);
            (len, wants_space, cells) = (
                len + space + usize::from(stamp.len),
                stamp.space_after,
                rest,
            );
        }
        (self.len, self.wants_space) = (len, wants_space);
        cells
    }

    /// Prints a cell that has no stamp, and gives it one if it fits.
    fn print_anew(&mut self, cell: u32) -> fmt::Result {
        let (style, steps) = (self.style, cell.steps());
        let (before, after) = style.padding(steps);
        let (space_before, space_after) = (style.apart || before == 0, style.apart || after == 0);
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
            debug_assert_eq!(left, 0, "the buffer has room for a chunk");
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
