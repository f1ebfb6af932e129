//! The steps of squares that may lie anywhere: small rectangles of cells, found through a hash table.

use alloc::vec::Vec;
use core::iter;

use super::compass::Rectangle;
use super::runs::Run;
use super::{Labels, SquareMap, Steps};
use crate::board::{Layout, Span};
use crate::cell::Cell;
use crate::{Board, Result, Square, Wrap, limits};

/// A patch has 2 to the power of this many cells.
const BITS: u32 = 8;

/// A piece that leaps farther would use few cells of each patch, so its patches are single squares.
const LONGEST_LEAP: u32 = 8;

#[derive(Clone, Default)]
pub(crate) struct Patches {
    /// A patch has 2 to the power of this many columns, and of rows.
    shifts: (u32, u32),
    wraps: bool,
    /// Each patch's first slot among the cells, by its column and row.
    firsts: SquareMap<u32>,
    pub(crate) cells: Vec<u32>,
}

impl Patches {
    /// Forgets all, and takes the shape that suits a board and a piece of this reach.
    pub(crate) fn reset(&mut self, board: &Board, reach: (u32, u32)) {
        let bits = |side: i32| (side as u32).next_power_of_two().ilog2().min(BITS / 2);
        self.shifts = match (bits(board.width()), bits(board.height())) {
            // What a huge board allows is counted in probes, so memory has to go by them.
            _ if reach.0.max(reach.1) > LONGEST_LEAP || board.is_huge() => (0, 0),
            (x, y) if x < y => (x, BITS - x),
            (_, y) => (BITS - y, y),
        };

        self.wraps = board.wrap() != Wrap::None;
        self.firsts.clear();
        self.cells.clear();
    }

    /// The width and the height of a patch.
    pub(crate) fn size(&self) -> (i32, i32) {
        (1 << self.shifts.0, 1 << self.shifts.1)
    }

    /// The column and the row of a square's patch, and its place there.
    #[inline(always)]
    pub(crate) fn split(&self, at: Square) -> (Square, Square) {
        let (width, height) = self.size();
        (
            Square::new(at.x >> self.shifts.0, at.y >> self.shifts.1),
            Square::new(at.x & (width - 1), at.y & (height - 1)),
        )
    }

    /// How far a place in a patch is from its first slot.
    pub(crate) fn place(&self, within: Square) -> usize {
        (within.y << self.shifts.0 | within.x) as usize
    }

    /// Makes the patch if it is new.
    #[inline(never)]
    pub(crate) fn first_slot(&mut self, patch: Square) -> Result<u32> {
        let (len, more) = (self.cells.len(), 1 << (self.shifts.0 + self.shifts.1));
        limits::reserve(&mut self.cells, more)?;
        let end = u32::try_from(len).map_err(|_| limits::refused::<u32>(len + more, len))?;
        let first = *self.firsts.get_or_insert(patch, end)?;
        if first == end {
            self.cells.resize(len + more, u32::UNSEEN);
        }
        Ok(first)
    }

    /// Any square's cell. Out of line, so that a caller's loop over `get` stays small.
    #[inline(never)]
    pub(super) fn cell(&self, at: Square) -> u32 {
        let (patch, within) = self.split(at);
        self.firsts.get(patch).map_or(u32::UNSEEN, |&first| {
            self.cells[first as usize + self.place(within)]
        })
    }

    /// Lowers the steps to those of another search of the same board and piece, plus a head start. The sums must fit.
    pub(crate) fn lower(&mut self, steps: &Steps, head_start: u32) -> Result<()> {
        let (width, height) = self.size();
        let grid = match steps {
            Steps::Grid(grid) => grid,
            Steps::Sparse(other) => {
                return other
                    .firsts
                    .entries()
                    .iter()
                    .try_for_each(|&(patch, first)| {
                        let (own, run) = (
                            self.first_slot(patch)? as usize,
                            Run::Wide(&other.cells[first as usize..]),
                        );
                        run.lower(
                            &mut self.cells[own..][..(width * height) as usize],
                            head_start,
                        );
                        Ok(())
                    });
            }
        };
        // The parts of a span that lie in one patch: where each starts in the window, and its length.
        let parts = |span: Span, side: i32| {
            let len = move |at: i32| {
                (side - span.outer(at) % side)
                    .min(span.side - span.outer(at))
                    .min(span.len - at)
            };
            iter::successors(Some((0, len(0))), move |&(at, last)| {
                (at + last < span.len).then(|| (at + last, len(at + last)))
            })
        };
        for (top, rows) in parts(grid.window.y, height) {
            for (left, len) in parts(grid.window.x, width) {
                let (patch, within) = self.split(grid.window.outer(Square::new(left, top)));
                let own = self.first_slot(patch)? as usize + self.place(within);
                for (y, cells) in
                    (top..top + rows).zip(self.cells[own..].chunks_mut(width as usize))
                {
                    let first = grid.layout.index(Square::new(left, y));
                    grid.slice(first..first + len as usize)
                        .lower(cells, head_start);
                }
            }
        }
        Ok(())
    }

    /// Lists the patches in row-major order, which the methods below need.
    pub(crate) fn sort(&mut self) -> Result<()> {
        self.firsts = self.firsts.sorted()?;
        Ok(())
    }

    /// A copy that is [sorted](Patches::sort).
    pub(crate) fn sorted(&self) -> Result<Patches> {
        Ok(Patches {
            firsts: self.firsts.sorted()?,
            cells: limits::copied(&self.cells)?,
            ..*self
        })
    }

    /// The first stored square at or after one in row-major order, and its patch's first slot. It may lie off the board.
    pub(super) fn next_stored(&self, at: Square) -> Option<(Square, usize)> {
        let (patches, (patch, within), (width, height)) =
            (self.firsts.entries(), self.split(at), self.size());
        let from = |patch: Square| patches.get(patches.partition_point(|entry| entry.0 < patch));
        let in_row = |entry: &&(Square, u32)| entry.0.y == patch.y;
        let (square, first) = if let Some(&(next, first)) = from(patch).filter(in_row) {
            (Square::new(at.x.max(next.x * width), at.y), first)
        } else if let Some(&(next, first)) = from(Square::new(0, patch.y))
            .filter(in_row)
            .filter(|_| within.y + 1 < height)
        {
            (Square::new(next.x * width, at.y + 1), first)
        } else {
            from(patch)
                .map(|&(next, first)| (Square::new(next.x * width, next.y * height), first))?
        };
        Some((square, first as usize))
    }

    /// The longest run from a square, in a row that has so many left.
    pub(super) fn run(&self, at: Square, left: i32) -> Run<'_> {
        let within = self.split(at).1;
        match self.next_stored(at) {
            Some((next, first)) if next == at => Run::Wide(
                &self.cells[first + self.place(within)..]
                    [..left.min(self.size().0 - within.x) as usize],
            ),
            Some((next, _)) if next.y == at.y => Run::Gap((next.x - at.x) as usize),
            _ => Run::Gap(left as usize),
        }
    }

    /// Forgets the steps of some squares.
    pub(super) fn erase(&mut self, is_unwanted: impl Fn(Square) -> bool) {
        let (width, height) = self.size();
        for &(patch, first) in self.firsts.entries() {
            for (index, cell) in (0..width * height).zip(&mut self.cells[first as usize..]) {
                if *cell != u32::UNSEEN
                    && is_unwanted(Square::new(
                        patch.x * width + index % width,
                        patch.y * height + index / width,
                    ))
                {
                    *cell = u32::UNSEEN;
                }
            }
        }
    }
}

impl Labels for Patches {
    fn get(&self, at: Square) -> Option<u32> {
        self.cell(at).steps()
    }

    fn stride(&self) -> usize {
        self.size().0 as usize
    }

    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>> {
        let ((patch, within), width) = (self.split(at), self.stride());
        // A patch may reach beyond a seam.
        let start = *self.firsts.get(patch).filter(|_| !self.wraps)? as usize;
        let layout = Layout {
            width,
            height: self.size().1 as usize,
            start,
            stride: width,
        };
        Some(Rectangle {
            cells: Run::Wide(&self.cells),
            layout,
            first: at + (-within.x, -within.y),
        })
    }
}
