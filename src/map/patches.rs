//! The steps of squares that may lie anywhere: small rectangles of cells, found through a hash table.

use alloc::vec::Vec;

use super::compass::Rectangle;
use super::runs::Run;
use super::{Distances, SquareMap};
use crate::board::{Layout, Span, Window};
use crate::cell::Cell;
use crate::{Board, Result, Square, Wrap, limits};

/// A patch has 2 to the power of this many cells.
const BITS: u32 = 8;

/// A piece that leaps farther would use few cells of each patch, so its patches are single squares.
const LONGEST_LEAP: u32 = 8;

#[derive(Clone)]
pub(crate) struct Patches {
    /// A patch has 2 to the power of this many columns, and of rows.
    shifts: (u32, u32),
    wraps: bool,
    /// Each patch's first slot among the cells, by its column and row. They are listed in row-major order.
    firsts: SquareMap<u32>,
    pub(crate) cells: Vec<u32>,
}

impl Patches {
    /// The least steps of each of some squares, in the patches that suit a board and a piece of this reach.
    pub(crate) fn new(
        board: &Board,
        reach: (u32, u32),
        squares: impl Iterator<Item = (Square, u32)>,
    ) -> Result<Patches> {
        let bits = |side: i32| (side as u32).next_power_of_two().ilog2().min(BITS / 2);
        let shifts = match (bits(board.width()), bits(board.height())) {
            // What a huge board allows is counted in neighbour checks, so memory has to go by them.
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
            let slot = first as usize + patches.place(within);
            patches.cells[slot] = steps.min(patches.cells[slot]);
        }
        patches.firsts = patches.firsts.sorted()?;
        Ok(patches)
    }

    /// The width and the height of a patch.
    fn size(&self) -> (i32, i32) {
        (1 << self.shifts.0, 1 << self.shifts.1)
    }

    /// The column and the row of a square's patch, and its place there.
    #[inline(always)]
    fn split(&self, at: Square) -> (Square, Square) {
        let (width, height) = self.size();
        (
            Square::new(at.x >> self.shifts.0, at.y >> self.shifts.1),
            Square::new(at.x & (width - 1), at.y & (height - 1)),
        )
    }

    /// How far a place in a patch is from its first slot.
    fn place(&self, within: Square) -> usize {
        (within.y << self.shifts.0 | within.x) as usize
    }

    /// Returns the new patch's first slot.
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
            self.cells[first as usize + self.place(within)]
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
            let slot = first as usize + self.place(within);
            self.cells[slot] = steps;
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

impl Distances for Patches {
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
