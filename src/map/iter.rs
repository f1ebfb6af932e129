//! The iterators over a map: [`Iter`] for the reached squares, and [`Values`], [`Rows`] and [`Row`]
//! for all squares.
//!
//! Each reads one [`Run`] at a time, so its inner loop is a slice iterator. Finding the next run is
//! a cold call.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;
use core::slice;

use super::runs::Run;
use super::{DistanceMap, Grid, NextSteps, Steps};
use crate::Square;
use crate::cell::Cell;

impl DistanceMap {
    /// The reached squares with their steps, in row-major order.
    pub fn iter(&self) -> Iter<'_> {
        Iter {
            map: self,
            cells: Unread::default(),
            next: Square::new(0, 0),
        }
    }

    /// The steps of every square of the board, in row-major order: one buffer, once collected.
    ///
    /// [`write_cells`](DistanceMap::write_cells) fills a buffer faster. `nth`, `count` and `last`
    /// take O(1), here and on [`rows`](DistanceMap::rows).
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// let map = Board::new(3, 2)?.distances_from(Knight, (0, 0))?;
    /// let cells: Vec<u32> = map.values().map(|steps| steps.unwrap_or(99)).collect();
    /// assert_eq!(cells, [0, 99, 99, 99, 99, 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[inline]
    pub fn values(&self) -> Values<'_> {
        Values(Cursor::new(self, 0..self.board.area()))
    }

    /// The rows of the board, `y = 0` first. Reverse them to put `y = 0` last, as a chess diagram
    /// does.
    pub fn rows(&self) -> Rows<'_> {
        Rows {
            map: self,
            rows: 0..self.height(),
        }
    }
}

impl<'a> IntoIterator for &'a DistanceMap {
    type Item = (Square, u32);
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

/// What is left of a [`Run`], read as `u32` cells. At most one field is not empty.
///
/// Trying the fields in turn is faster than matching an enum for each cell: most maps have 16-bit
/// cells, and pay only for the first test.
#[derive(Clone, Default)]
struct Unread<'a> {
    narrow: slice::Iter<'a, u16>,
    bytes: slice::Iter<'a, u8>,
    wide: slice::Iter<'a, u32>,
    gap: Range<usize>,
}

impl<'a> Unread<'a> {
    #[inline]
    fn of(run: Run<'a>) -> Unread<'a> {
        match run {
            Run::Byte(cells) => Unread {
                bytes: cells.iter(),
                ..Unread::default()
            },
            Run::Narrow(cells) => Unread {
                narrow: cells.iter(),
                ..Unread::default()
            },
            Run::Wide(cells) => Unread {
                wide: cells.iter(),
                ..Unread::default()
            },
            Run::Gap(len) => Unread {
                gap: 0..len,
                ..Unread::default()
            },
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let narrow = self.narrow.next().map(|cell| cell.to_wide());
        let stored = narrow.or_else(|| self.bytes.next().map(|cell| cell.to_wide()));
        stored
            .or_else(|| self.wide.next().copied())
            .or_else(|| self.gap.next().map(|_| u32::UNSEEN))
    }

    #[inline]
    fn len(&self) -> usize {
        self.narrow.len() + self.bytes.len() + self.wide.len() + self.gap.len()
    }

    #[inline]
    fn fold<B>(self, sum: B, mut add: impl FnMut(B, Option<u32>) -> B) -> B {
        let sum = self.narrow.fold(sum, |sum, cell| add(sum, cell.steps()));
        let sum = self.bytes.fold(sum, |sum, cell| add(sum, cell.steps()));
        let sum = self.wide.fold(sum, |sum, cell| add(sum, cell.steps()));
        self.gap.fold(sum, |sum, _| add(sum, None))
    }
}

/// Reads whole rows of a map, a run at a time.
#[derive(Clone)]
struct Cursor<'a> {
    cells: Unread<'a>,
    map: &'a DistanceMap,
    /// The row-major indices of the squares that come after `cells`.
    rest: Range<u64>,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn new(map: &'a DistanceMap, indices: Range<u64>) -> Cursor<'a> {
        Cursor {
            cells: Unread::default(),
            map,
            rest: indices,
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Option<u32>> {
        // Both arms give a wide cell, so that the caller's loop decodes it in one place and without
        // a branch.
        let cell = match self.cells.next() {
            Some(cell) => cell,
            None if self.rest.is_empty() => return None,
            None => {
                let (cell, cells) = read_run(self.map, self.rest.start);
                self.rest.start += 1 + cells.len() as u64;
                self.cells = cells;
                cell
            }
        };
        Some(cell.steps())
    }

    #[inline]
    fn len(&self) -> u64 {
        self.rest.end - self.rest.start + self.cells.len() as u64
    }

    #[inline]
    fn skip(&mut self, count: u64) {
        if count > 0 {
            self.rest.start = self.rest.end - self.len().saturating_sub(count);
            self.cells = Unread::default();
        }
    }

    #[inline]
    fn fold<B>(mut self, mut sum: B, mut add: impl FnMut(B, Option<u32>) -> B) -> B {
        while let Some(steps) = self.next() {
            sum = add(sum, steps);
            sum = core::mem::take(&mut self.cells).fold(sum, &mut add);
        }
        sum
    }
}

/// The cell with a row-major index, and the rest of its run.
#[cold]
fn read_run(map: &DistanceMap, index: u64) -> (u32, Unread<'_>) {
    let width = map.width() as u64;
    let at = Square::new((index % width) as i32, (index / width) as i32);
    let mut cells = Unread::of(map.steps.run(at, map.width()));
    (cells.next().unwrap_or(u32::UNSEEN), cells)
}

/// The first stored run at or after a square in row-major order, and where it starts. `at.x` may be
/// the board's width.
#[cold]
fn stored_run(map: &DistanceMap, mut at: Square) -> Option<(Square, Unread<'_>)> {
    loop {
        if at.x == map.width() {
            at = Square::new(0, at.y + 1);
        }
        if at.y >= map.height() {
            return None;
        }
        // Skips all the rows without cells at once: a huge board may have billions.
        match &map.steps {
            Steps::Grid(Grid { window, .. }) if window.y.inner(at.y) >= window.y.len => {
                if at.y >= window.y.first {
                    return None;
                }
                at = Square::new(0, window.y.first);
            }
            Steps::Grid(_) => {}
            Steps::Sparse(patches) => {
                (at, _) = patches.next_stored(at)?;
                if at.y >= map.height() {
                    return None;
                }
            }
        }
        match map.steps.run(at, map.width()) {
            Run::Gap(len) => at.x += len as i32,
            run => return Some((at, Unread::of(run))),
        }
    }
}

/// The reached squares of a map with their steps: see [`DistanceMap::iter`].
#[derive(Clone)]
pub struct Iter<'a> {
    map: &'a DistanceMap,
    cells: Unread<'a>,
    /// The square of the first of `cells`.
    next: Square,
}

impl Iterator for Iter<'_> {
    type Item = (Square, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(Square, u32)> {
        loop {
            let Some(cell) = self.cells.next() else {
                (self.next, self.cells) = stored_run(self.map, self.next)?;
                continue;
            };
            let at = self.next;
            self.next.x += 1;
            if let Some(steps) = cell.steps() {
                return Some((at, steps));
            }
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, (Square, u32)) -> B>(self, mut sum: B, mut add: F) -> B {
        let Iter {
            map,
            mut cells,
            mut next,
        } = self;
        loop {
            sum = cells.fold(sum, |sum, steps| {
                let at = next;
                next.x += 1;
                if let Some(steps) = steps {
                    add(sum, (at, steps))
                } else {
                    sum
                }
            });
            let Some(run) = stored_run(map, next) else {
                return sum;
            };
            (next, cells) = run;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.map.steps {
            Steps::Grid(grid) => (0, Some(grid.window.area() as usize)),
            Steps::Sparse(patches) => (0, Some(patches.cells.len())),
        }
    }
}

/// The steps of every square of a map: see [`DistanceMap::values`].
///
/// On a 32-bit target its length stops at `usize::MAX`.
#[derive(Clone)]
pub struct Values<'a>(Cursor<'a>);

/// The steps of every square of one row, from `x = 0`: see [`DistanceMap::rows`].
#[derive(Clone)]
pub struct Row<'a>(Cursor<'a>);

/// Implements `Iterator` for wrappers of a [`Cursor`].
macro_rules! iterate_cursor {
    ($($name:ident),*) => {$(
        impl Iterator for $name<'_> {
            type Item = Option<u32>;

            #[inline(always)]
            fn next(&mut self) -> Option<Option<u32>> {
                self.0.next()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = usize::try_from(self.0.len()).unwrap_or(usize::MAX);
                (len, Some(len))
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<Option<u32>> {
                self.0.skip(skipped as u64);
                self.0.next()
            }

            #[inline]
            fn count(self) -> usize {
                self.len()
            }

            #[inline]
            fn last(mut self) -> Option<Option<u32>> {
                self.0.skip(self.0.len().checked_sub(1)?);
                self.0.next()
            }

            #[inline]
            fn fold<B, F: FnMut(B, Option<u32>) -> B>(self, sum: B, add: F) -> B {
                self.0.fold(sum, add)
            }
        }

        impl ExactSizeIterator for $name<'_> {}
    )*};
}

iterate_cursor!(Values, Row);

/// The rows of a map: see [`DistanceMap::rows`].
#[derive(Clone)]
pub struct Rows<'a> {
    map: &'a DistanceMap,
    rows: Range<i32>,
}

impl<'a> Rows<'a> {
    fn row(&self, y: i32) -> Row<'a> {
        let y = y as u64;
        let width = self.map.width() as u64;
        Row(Cursor::new(self.map, y * width..(y + 1) * width))
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Row<'a>> {
        self.rows.nth(skipped).map(|y| self.row(y))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<Row<'a>> {
        self.next_back()
    }
}

impl<'a> DoubleEndedIterator for Rows<'a> {
    fn next_back(&mut self) -> Option<Row<'a>> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, skipped: usize) -> Option<Row<'a>> {
        self.rows.nth_back(skipped).map(|y| self.row(y))
    }
}

impl ExactSizeIterator for Rows<'_> {}

/// Implements `FusedIterator`, and a `Debug` that prints only the name.
macro_rules! fused_and_opaque {
    ($($name:ident),*) => {$(
        impl FusedIterator for $name<'_> {}

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

fused_and_opaque!(Iter, NextSteps, Values, Row, Rows);
