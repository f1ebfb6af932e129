use alloc::vec::Vec;
use core::ops::Range;

use super::runs::Run;
use crate::board::{Layout, Window};
use crate::{Board, Result, Seed, Square, limits};

/// An integer that holds a square's steps, or [`Cell::UNSEEN`].
pub(crate) trait Cell: Copy + Ord + Into<u32> {
    /// The mark of a square that was not reached. Greater than any count of steps.
    const UNSEEN: Self;

    /// `steps` must fit.
    fn new(steps: u32) -> Self;

    /// The same as a `u32` cell. It has no comparison, which would cost an iterator a jump for each cell.
    fn to_wide(self) -> u32;

    /// The sum, or `UNSEEN` if that is less.
    fn plus(self, steps: Self) -> Self;

    /// The most steps in any of the cells.
    fn most(cells: &[Self]) -> Option<u32>;

    fn store(cells: Vec<Self>) -> Cells;

    /// `steps`, or `UNSEEN` if that is less.
    #[inline]
    fn capped(steps: u32) -> Self {
        Self::new(steps.min(Self::UNSEEN.into()))
    }

    #[inline]
    fn steps(self) -> Option<u32> {
        (self != Self::UNSEEN).then_some(self.into())
    }
}

macro_rules! cells {
    ($($integer:ty => $variant:ident),*) => {$(
        impl Cell for $integer {
            const UNSEEN: $integer = <$integer>::MAX;

            #[inline]
            fn new(steps: u32) -> $integer {
                steps as $integer
            }

            #[inline]
            fn to_wide(self) -> u32 {
                u32::from(self.wrapping_add(1)).wrapping_sub(1)
            }

            #[inline]
            fn plus(self, steps: $integer) -> $integer {
                self.saturating_add(steps)
            }

            fn most(cells: &[$integer]) -> Option<u32> {
                // Adding one turns `UNSEEN` into the least value, so the loop is a plain maximum and vectorises.
                cells.iter().fold(0, |most: $integer, cell| cell.wrapping_add(1).max(most)).wrapping_sub(1).steps()
            }

            #[inline]
            fn store(cells: Vec<$integer>) -> Cells {
                Cells::$variant(cells)
            }
        }
    )*};
}

cells!(u8 => Byte, u16 => Narrow, u32 => Wide);

#[derive(Clone)]
pub(crate) enum Cells {
    Byte(Vec<u8>),
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// The steps of every square of a rectangle: the whole board, or a window that holds all that was reached.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) window: Window,
    pub(crate) layout: Layout,
    pub(crate) cells: Cells,
}

impl Grid {
    #[inline]
    pub(crate) fn new<C: Cell>(window: Window, layout: Layout, cells: Vec<C>) -> Grid {
        Grid { window, layout, cells: C::store(cells) }
    }

    /// The map of a seed from which no move leads anywhere.
    #[inline]
    pub(crate) fn of_one(board: &Board, seed: Seed) -> Result<Grid> {
        let window = Window::at(board, seed.at);
        Ok(Grid::new(window, Layout::packed(&window), limits::filled(1, seed.head_start.min(u32::UNSEEN - 1))?))
    }

    /// Whether its cells have 32 bits.
    #[inline]
    pub(crate) fn is_wide(&self) -> bool {
        matches!(self.cells, Cells::Wide(_))
    }

    /// A square in the grid's own coordinates, if it lies in the window and not beyond a seam.
    #[inline(always)]
    fn before_seams(&self, at: Square) -> Option<(usize, usize)> {
        let Window { x: columns, y: rows } = &self.window;
        let (x, y) = (at.x.wrapping_sub(columns.first) as u32, at.y.wrapping_sub(rows.first) as u32);
        (x < columns.before_seam() as u32 && y < rows.before_seam() as u32).then_some((x as usize, y as usize))
    }

    #[inline]
    pub(crate) fn get(&self, at: Square) -> Option<u32> {
        self.wide_cell(at).steps()
    }

    /// Any square's cell as a `u32` cell. Decoding it in one place keeps a caller's loop from branching at each wall.
    #[inline]
    pub(super) fn wide_cell(&self, at: Square) -> u32 {
        let Some((x, y)) = self.before_seams(at).or_else(|| self.beyond_seams(at)) else { return u32::UNSEEN };
        let index = self.layout.start + y * self.layout.stride + x;
        match &self.cells {
            Cells::Byte(cells) => cells[index].to_wide(),
            Cells::Narrow(cells) => cells[index].to_wide(),
            Cells::Wide(cells) => cells[index],
        }
    }

    #[cold]
    fn beyond_seams(&self, at: Square) -> Option<(usize, usize)> {
        let on_board = (at.x as u32) < self.window.x.side as u32 && (at.y as u32) < self.window.y.side as u32;
        self.window.inner(on_board.then_some(at)?).map(|at| (at.x as usize, at.y as usize))
    }

    /// The longest run from a square of the board, within its row.
    pub(super) fn run(&self, at: Square) -> Run<'_> {
        let Window { x: columns, y: rows } = self.window;
        let (inner, rest) = (Square::new(columns.inner(at.x), rows.inner(at.y)), columns.side - at.x);
        if inner.y >= rows.len {
            return Run::Gap(rest as usize);
        }
        if inner.x >= columns.len {
            return Run::Gap(if at.x < columns.first { columns.first - at.x } else { rest } as usize);
        }
        let first = self.layout.index(inner);
        self.slice(first..first + rest.min(columns.len - inner.x) as usize)
    }

    #[inline]
    pub(super) fn slice(&self, run: Range<usize>) -> Run<'_> {
        match &self.cells {
            Cells::Byte(cells) => Run::Byte(&cells[run]),
            Cells::Narrow(cells) => Run::Narrow(&cells[run]),
            Cells::Wide(cells) => Run::Wide(&cells[run]),
        }
    }

    pub(crate) fn max_steps(&self) -> Option<u32> {
        match &self.cells {
            Cells::Byte(cells) => Cell::most(cells),
            Cells::Narrow(cells) => Cell::most(cells),
            Cells::Wide(cells) => Cell::most(cells),
        }
    }
}
