//! The sparse storage of a map, for reached squares that may lie anywhere on a large board.
//!
//! The board is divided into equal rectangles, the *patches*. Only those with a reached square have
//! cells, and a hash table finds them. A patch is 16 × 16 squares, or longer and thinner on a
//! narrow board. For long leaps and on a huge board it is a single square.

use alloc::vec::Vec;

use super::distances::Rectangle;
use super::runs::Run;
use super::{Distances, SquareMap};
use crate::board::{Layout, Span, Window};
use crate::cell::Cell;
use crate::{Board, Result, Square, Wrap, limits};

/// The base-2 logarithm of the number of cells in a full-size patch.
const BITS: u32 = 8;

/// A piece that leaps farther would use few cells of each patch, so its patches are single squares.
const LONGEST_LEAP: u32 = 8;

#[derive(Clone)]
pub(crate) struct Patches {
    /// The base-2 logarithms of a patch's width and height.
    shifts: (u32, u32),
    /// Whether the board wraps.
    wraps: bool,
    /// The index in `cells` of each patch's first cell, by the patch's column and row. Once built,
    /// the entries are in row-major order.
    firsts: SquareMap<u32>,
    /// One patch after another, each in row-major order.
    pub(crate) cells: Vec<u32>,
}

impl Patches {
    /// Stores squares with their steps, in patches whose shape suits the board and the piece's
    /// `reach`. A square that is listed twice keeps its least steps.
    pub(crate) fn new(
        board: &Board,
        reach: (u32, u32),
        squares: impl Iterator<Item = (Square, u32)>,
    ) -> Result<Patches> {
        let bits = |side: i32| (side as u32).next_power_of_two().ilog2().min(BITS / 2);
        let shifts = match (bits(board.width()), bits(board.height())) {
            // Work on a huge board is limited in neighbour checks, so memory must stay in
            // proportion to those.
            _ if reach.0.max(reach.1) > LONGEST_LEAP || board.is_huge() => (0, 0),
            (x, y) if x < y => (x, BITS - x),
            (_, y) => (BITS - y, y),
        };
        let wraps = board.wrap() != Wrap::None;
        let mut patches = Patches {
            shifts,
            wraps,
            firsts: SquareMap::default(),
            cells: Vec::new(),
        };
        for (at, steps) in squares {
            let (patch, within) = patches.split(at);
            let first = match patches.firsts.get(patch) {
                Some(&first) => first,
                None => patches.add_patch(patch)?,
            };
            let index = first as usize + patches.index_within(within);
            patches.cells[index] = steps.min(patches.cells[index]);
        }
        patches.firsts = patches.firsts.sorted()?;
        Ok(patches)
    }

    pub(super) fn copied(&self) -> Result<Patches> {
        Ok(Patches {
            firsts: self.firsts.clone(),
            cells: limits::copied(&self.cells)?,
            ..*self
        })
    }

    /// The width and the height of a patch.
    fn size(&self) -> (i32, i32) {
        (1 << self.shifts.0, 1 << self.shifts.1)
    }

    /// The column and the row of a square's patch, and the square's coordinates within the patch.
    #[inline(always)]
    fn split(&self, at: Square) -> (Square, Square) {
        let (width, height) = self.size();
        (
            Square::new(at.x >> self.shifts.0, at.y >> self.shifts.1),
            Square::new(at.x & (width - 1), at.y & (height - 1)),
        )
    }

    /// The index of a cell, counted from its patch's first.
    fn index_within(&self, within: Square) -> usize {
        (within.y << self.shifts.0 | within.x) as usize
    }

    /// Adds a patch of unreached cells, and returns the index of its first cell.
    #[cold]
    fn add_patch(&mut self, patch: Square) -> Result<u32> {
        let len = self.cells.len();
        let more = 1 << (self.shifts.0 + self.shifts.1);
        limits::reserve(&mut self.cells, more)?;
        let first = u32::try_from(len).map_err(|_| limits::refused::<u32>(len + more, len))?;
        self.firsts.get_or_insert(patch, first)?;
        self.cells.resize(len + more, u32::UNSEEN);
        Ok(first)
    }

    /// Any square's cell. Out of line, so that a caller's loop over `get` stays small.
    #[inline(never)]
    pub(super) fn cell(&self, at: Square) -> u32 {
        let (patch, within) = self.split(at);
        self.firsts.get(patch).map_or(u32::UNSEEN, |&first| {
            self.cells[first as usize + self.index_within(within)]
        })
    }

    /// The first stored square at or after `at` in row-major order, and the index of its patch's
    /// first cell. The square may lie off the board, since a patch may overhang it.
    pub(super) fn next_stored(&self, at: Square) -> Option<(Square, usize)> {
        let patches = self.firsts.entries();
        let (patch, within) = self.split(at);
        let (width, height) = self.size();
        let at_or_after =
            |patch: Square| patches.get(patches.partition_point(|entry| entry.0 < patch));
        let in_same_row = |entry: &&(Square, u32)| entry.0.y == patch.y;

        // In the same row of squares: in this patch, or in one to its right.
        if let Some(&(next, first)) = at_or_after(patch).filter(in_same_row) {
            return Some((Square::new(at.x.max(next.x * width), at.y), first as usize));
        }
        // In the next row of squares, if that crosses the same row of patches.
        if within.y + 1 < height
            && let Some(&(next, first)) = at_or_after(Square::new(0, patch.y)).filter(in_same_row)
        {
            return Some((Square::new(next.x * width, at.y + 1), first as usize));
        }
        // In a later row of patches.
        let &(next, first) = at_or_after(patch)?;
        Some((Square::new(next.x * width, next.y * height), first as usize))
    }

    /// The longest run that starts at a square and has at most `most` squares.
    pub(super) fn run(&self, at: Square, most: i32) -> Run<'_> {
        let (_, within) = self.split(at);
        let (width, _) = self.size();
        match self.next_stored(at) {
            Some((next, first)) if next == at => {
                let len = most.min(width - within.x) as usize;
                Run::Wide(&self.cells[first + self.index_within(within)..][..len])
            }
            Some((next, _)) if next.y == at.y => Run::Gap((next.x - at.x) as usize),
            _ => Run::Gap(most as usize),
        }
    }

    /// The part of the board in each patch.
    pub(super) fn windows(&self, board: &Board) -> impl Iterator<Item = Window> {
        let (width, height) = self.size();
        let part = |first: i32, len: i32, side: i32| {
            Span::whole(side, false).part(first.into(), i64::from(first) + i64::from(len) - 1)
        };
        self.firsts.entries().iter().map(move |(patch, _)| Window {
            x: part(patch.x * width, width, board.width()),
            y: part(patch.y * height, height, board.height()),
        })
    }

    /// Gives steps to a square that lies in a patch.
    pub(super) fn set(&mut self, at: Square, steps: u32) {
        let (patch, within) = self.split(at);
        if let Some(&first) = self.firsts.get(patch) {
            let index = first as usize + self.index_within(within);
            self.cells[index] = steps;
        }
    }

    /// Forgets the steps of some squares.
    pub(super) fn erase(&mut self, is_unwanted: impl Fn(Square) -> bool) {
        let (width, height) = self.size();
        for &(patch, first) in self.firsts.entries() {
            for (index, cell) in (0..width * height).zip(&mut self.cells[first as usize..]) {
                let square = || {
                    Square::new(
                        patch.x * width + index % width,
                        patch.y * height + index / width,
                    )
                };
                if *cell != u32::UNSEEN && is_unwanted(square()) {
                    *cell = u32::UNSEEN;
                }
            }
        }
    }
}

impl Distances for Patches {
    fn get(&self, at: Square) -> Option<u32> {
        self.cell(at).steps()
    }

    fn stride(&self) -> usize {
        self.size().0 as usize
    }

    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>> {
        let (patch, within) = self.split(at);
        let width = self.stride();
        // On a wrapped board a patch may overhang a seam, where the next cell is not the next
        // square.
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
