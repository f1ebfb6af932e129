//! The dense storage of a map: one cell for each square of a window.

use alloc::vec::Vec;
use core::ops::Range;

use super::Distances;
use super::distances::Rectangle;
use super::runs::Run;
use crate::board::{Layout, Window};
use crate::cell::{Cell, Cells, each_width};
use crate::{Board, Result, Seed, Square, limits};

/// The steps of every square of a rectangle: the whole board, or a window that holds all that was
/// reached.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) window: Window,
    pub(crate) layout: Layout,
    pub(crate) cells: Cells,
}

impl Grid {
    #[inline]
    pub(crate) fn new<C: Cell>(window: Window, layout: Layout, cells: Vec<C>) -> Grid {
        Grid {
            window,
            layout,
            cells: C::store(cells),
        }
    }

    /// The grid of those of some squares that lie in a window. A square that is listed twice keeps
    /// its least steps.
    pub(crate) fn of_squares(
        window: Window,
        squares: impl Iterator<Item = (Square, u32)>,
    ) -> Result<Grid> {
        let layout = Layout::packed(&window);
        let mut cells = limits::filled(window.area() as usize, u32::UNSEEN)?;
        squares.for_each(|(at, steps)| {
            if let Some(inner) = window.inner(at) {
                let cell = &mut cells[layout.index(inner)];
                *cell = steps.min(*cell);
            }
        });
        Ok(Grid::new(window, layout, cells))
    }

    /// The map of a seed from which no move leads anywhere.
    #[inline]
    pub(crate) fn of_one_seed(board: &Board, seed: Seed) -> Result<Grid> {
        let window = Window::at(board, seed.at);
        Ok(Grid::new(
            window,
            Layout::packed(&window),
            limits::filled(1, seed.head_start.min(u32::UNSEEN - 1))?,
        ))
    }

    /// Whether its cells have 32 bits.
    #[inline]
    pub(crate) fn is_wide(&self) -> bool {
        matches!(self.cells, Cells::Wide(_))
    }

    /// A square in the window's own coordinates, if it lies in the part of the window that comes
    /// before any seam. On a non-wrapping board that is the whole window.
    #[inline(always)]
    fn before_seams(&self, at: Square) -> Option<(usize, usize)> {
        let (columns, rows) = (&self.window.x, &self.window.y);
        // A negative difference becomes a large `u32`, so one comparison checks both bounds.
        let x = at.x.wrapping_sub(columns.first) as u32;
        let y = at.y.wrapping_sub(rows.first) as u32;
        (x < columns.before_seam() as u32 && y < rows.before_seam() as u32)
            .then_some((x as usize, y as usize))
    }

    /// Any square's cell as a `u32` cell, `UNSEEN` outside the window. It is not an `Option`:
    /// converting to one in a single place keeps a caller's loop from branching at each wall.
    #[inline(always)]
    pub(super) fn wide_cell(&self, at: Square) -> u32 {
        let Some((x, y)) = self.before_seams(at).or_else(|| self.beyond_seams(at)) else {
            return u32::UNSEEN;
        };
        let index = self.layout.start + y * self.layout.stride + x;
        self.cells().wide_cell(index)
    }

    /// A square in the window's own coordinates, wherever in the window it lies.
    #[cold]
    fn beyond_seams(&self, at: Square) -> Option<(usize, usize)> {
        let on_board =
            (at.x as u32) < self.window.x.side as u32 && (at.y as u32) < self.window.y.side as u32;
        self.window
            .inner(on_board.then_some(at)?)
            .map(|at| (at.x as usize, at.y as usize))
    }

    /// The longest run that starts at a square of the board and stays within its row.
    pub(super) fn run(&self, at: Square) -> Run<'_> {
        let (columns, rows) = (self.window.x, self.window.y);
        let inner = Square::new(columns.inner(at.x), rows.inner(at.y));
        let rest = columns.side - at.x;
        if inner.y >= rows.len {
            return Run::Gap(rest as usize);
        }
        if inner.x >= columns.len {
            let is_left_of_window = at.x < columns.first;
            let len = if is_left_of_window {
                columns.first - at.x
            } else {
                rest
            };
            return Run::Gap(len as usize);
        }
        let first = self.layout.index(inner);
        self.slice(first..first + rest.min(columns.len - inner.x) as usize)
    }

    /// The whole buffer, padding included.
    #[inline(always)]
    fn cells(&self) -> Run<'_> {
        match &self.cells {
            Cells::Byte(cells) => Run::Byte(cells),
            Cells::Narrow(cells) => Run::Narrow(cells),
            Cells::Wide(cells) => Run::Wide(cells),
        }
    }

    #[inline]
    pub(super) fn slice(&self, run: Range<usize>) -> Run<'_> {
        match &self.cells {
            Cells::Byte(cells) => Run::Byte(&cells[run]),
            Cells::Narrow(cells) => Run::Narrow(&cells[run]),
            Cells::Wide(cells) => Run::Wide(&cells[run]),
        }
    }

    /// Gives steps to a square of the window. They must fit its cell.
    pub(super) fn set(&mut self, at: Square, steps: u32) {
        if let Some(inner) = self.window.inner(at) {
            let index = self.layout.index(inner);
            each_width!(&mut self.cells, cells => cells[index] = Cell::new(steps));
        }
    }

    pub(crate) fn max_steps(&self) -> Option<u32> {
        each_width!(&self.cells, cells => Cell::most(cells))
    }
}

impl Distances for Grid {
    #[inline]
    fn get(&self, at: Square) -> Option<u32> {
        self.wide_cell(at).steps()
    }

    fn stride(&self) -> usize {
        self.layout.stride
    }

    #[inline(always)]
    fn rectangle(&self, _: Square) -> Option<Rectangle<'_>> {
        let Window { x, y } = &self.window;
        let layout = Layout {
            width: x.before_seam() as usize,
            height: y.before_seam() as usize,
            ..self.layout
        };
        Some(Rectangle {
            cells: self.cells(),
            layout,
            first: Square::new(x.first, y.first),
        })
    }
}
