use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;
use core::slice;

use super::grid::Run;
use super::{Cell, DistanceMap, Steps};
use crate::Square;

impl DistanceMap {
    /// The reached squares with their steps, in row-major order.
    pub fn iter(&self) -> Iter<'_> {
        Iter(match &self.steps {
            Steps::Grid(grid) => {
                let origin = Square::new(grid.window.x.first, grid.window.y.first);
                let columns = origin.x..origin.x + grid.layout.width as i32;
                let count = grid.layout.width as u64 * grid.layout.height as u64;
                Reached::Grid { next: origin, cursor: Cursor::new(self, origin, columns, count) }
            }
            Steps::Sparse(squares) => Reached::Sparse(squares.entries().iter()),
        })
    }

    /// The steps of every square of the board, in row-major order: a flat buffer, once collected.
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// let map = Board::new(3, 2)?.distances_from(Knight, (0, 0))?;
    /// let flat: Vec<u32> = map.values().map(|steps| steps.unwrap_or(99)).collect();
    /// assert_eq!(flat, [0, 99, 99, 99, 99, 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[inline]
    pub fn values(&self) -> Values<'_> {
        Values(Cursor::new(self, Square::new(0, 0), 0..self.width(), self.board.area()))
    }

    /// The rows of the board, `y = 0` first. Reverse them to put it last, as a chess diagram does.
    pub fn rows(&self) -> Rows<'_> {
        Rows { map: self, rows: 0..self.height() }
    }
}

impl<'a> IntoIterator for &'a DistanceMap {
    type Item = (Square, u32);
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

/// Reads a rectangle of a map in row-major order, a slice at a time where the storage has one.
#[derive(Clone)]
struct Cursor<'a> {
    run: Run<'a>,
    map: &'a DistanceMap,
    columns: Range<i32>,
    /// The first square after `run`, and how many are left from there on.
    after: Square,
    left: u64,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn new(map: &'a DistanceMap, first: Square, columns: Range<i32>, count: u64) -> Cursor<'a> {
        Cursor { run: Run::default(), map, columns, after: first, left: count }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Option<u32>> {
        // Both arms give a wide cell, so that the caller's loop decodes it in one place and without a branch.
        let cell = match self.run.next() {
            Some(cell) => cell,
            None if self.left == 0 => return None,
            None => {
                let (cell, run) = read(self.map, self.after);
                self.left -= 1 + run.len() as u64;
                self.after.x += run.len() as i32;
                advance(&mut self.after, &self.columns);
                self.run = run;
                cell
            }
        };
        Some(cell.steps())
    }

    #[inline]
    fn len(&self) -> usize {
        usize::try_from(self.left + self.run.len() as u64).unwrap_or(usize::MAX)
    }

    #[inline]
    fn fold<B>(mut self, mut sum: B, mut add: impl FnMut(B, Option<u32>) -> B) -> B {
        while let Some(steps) = self.next() {
            sum = add(sum, steps);
            sum = core::mem::take(&mut self.run).fold(sum, |sum, cell| add(sum, cell.steps()));
        }
        sum
    }
}

/// Moves on to the next square of a rectangle in row-major order, and returns the one that it left.
#[inline]
fn advance(at: &mut Square, columns: &Range<i32>) -> Square {
    let next = if at.x + 1 == columns.end { Square::new(columns.start, at.y + 1) } else { Square::new(at.x + 1, at.y) };
    core::mem::replace(at, next)
}

/// The cell of `at`, and those that follow it in its row as far as they are a slice.
#[cold]
fn read(map: &DistanceMap, at: Square) -> (u32, Run<'_>) {
    let mut run = match &map.steps {
        Steps::Grid(grid) => grid.run(at),
        Steps::Sparse(_) => Run::default(),
    };
    (run.next().or_else(|| map.get(at)).unwrap_or(u32::UNSEEN), run)
}

/// The reached squares of a map with their steps: see [`DistanceMap::iter`].
#[derive(Clone)]
pub struct Iter<'a>(Reached<'a>);

#[derive(Clone)]
enum Reached<'a> {
    Grid { next: Square, cursor: Cursor<'a> },
    Sparse(slice::Iter<'a, (Square, u32)>),
}

impl Iterator for Iter<'_> {
    type Item = (Square, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(Square, u32)> {
        match &mut self.0 {
            Reached::Grid { next, cursor } => loop {
                let steps = cursor.next()?;
                let at = advance(next, &cursor.columns);
                if let Some(steps) = steps {
                    return Some((at, steps));
                }
            },
            Reached::Sparse(entries) => entries.next().copied(),
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, (Square, u32)) -> B>(self, sum: B, mut add: F) -> B {
        match self.0 {
            Reached::Grid { mut next, cursor } => {
                let columns = cursor.columns.clone();
                cursor.fold(sum, |sum, steps| match (advance(&mut next, &columns), steps) {
                    (at, Some(steps)) => add(sum, (at, steps)),
                    (_, None) => sum,
                })
            }
            Reached::Sparse(entries) => entries.copied().fold(sum, add),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            Reached::Grid { cursor, .. } => (0, Some(cursor.len())),
            Reached::Sparse(entries) => entries.size_hint(),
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
                (self.0.len(), Some(self.0.len()))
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
        Row(Cursor::new(self.map, Square::new(0, y), 0..self.map.width(), self.map.width() as u64))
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
}

impl<'a> DoubleEndedIterator for Rows<'a> {
    fn next_back(&mut self) -> Option<Row<'a>> {
        self.rows.next_back().map(|y| self.row(y))
    }
}

impl ExactSizeIterator for Rows<'_> {}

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

fused_and_opaque!(Iter, Values, Row, Rows);
