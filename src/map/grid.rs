use alloc::vec::Vec;
use core::ops::Range;

use crate::Square;

/// An integer that holds a square's steps, or [`Cell::UNSEEN`].
pub(crate) trait Cell: Copy + Ord + Into<u32> {
    /// The mark of a square that was not reached. Greater than any count of steps.
    const UNSEEN: Self;

    /// `steps` must be less than `UNSEEN`.
    fn new(steps: u32) -> Self;

    #[inline]
    fn steps(self) -> Option<u32> {
        (self != Self::UNSEEN).then_some(self.into())
    }
}

impl Cell for u16 {
    const UNSEEN: u16 = u16::MAX;

    #[inline]
    fn new(steps: u32) -> u16 {
        steps as u16
    }
}

impl Cell for u32 {
    const UNSEEN: u32 = u32::MAX;

    #[inline]
    fn new(steps: u32) -> u32 {
        steps
    }
}

/// Where a rectangle's rows lie in a flat buffer. Engines may leave room before and between them, holding `UNSEEN`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) start: usize,
    pub(crate) stride: usize,
}

impl Layout {
    /// Rows with nothing between them.
    #[inline]
    pub(crate) fn packed(width: i32, height: i32) -> Layout {
        Layout { width: width as usize, height: height as usize, start: 0, stride: width as usize }
    }

    #[inline]
    pub(crate) fn index(&self, at: Square) -> usize {
        self.start + at.y as usize * self.stride + at.x as usize
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> Range<usize> {
        let first = self.start + y * self.stride;
        first..first + self.width
    }
}

#[derive(Clone)]
pub(crate) enum Cells {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// The steps of every square of a rectangle: the whole board, or a window that holds all that was reached.
#[derive(Clone)]
pub(crate) struct Grid {
    /// The square of the first cell.
    pub(crate) origin: Square,
    pub(crate) layout: Layout,
    pub(crate) cells: Cells,
}

impl Grid {
    #[inline]
    pub(crate) fn new(layout: Layout, cells: Cells) -> Grid {
        Grid { origin: Square::new(0, 0), layout, cells }
    }

    #[inline]
    fn index(&self, at: Square) -> Option<usize> {
        let inner = Square::new(at.x.wrapping_sub(self.origin.x), at.y.wrapping_sub(self.origin.y));
        let inside = (inner.x as u32 as usize) < self.layout.width && (inner.y as u32 as usize) < self.layout.height;
        inside.then(|| self.layout.index(inner))
    }

    #[inline]
    pub(crate) fn get(&self, at: Square) -> Option<u32> {
        let index = self.index(at)?;
        match &self.cells {
            Cells::Narrow(cells) => cells[index].steps(),
            Cells::Wide(cells) => cells[index].steps(),
        }
    }

    /// The narrow cells from `at` to the end of the grid's row. Empty if there are none.
    pub(crate) fn narrow_run(&self, at: Square) -> &[u16] {
        match (&self.cells, self.index(at)) {
            (Cells::Narrow(cells), Some(index)) => &cells[index..self.layout.row((at.y - self.origin.y) as usize).end],
            _ => &[],
        }
    }

    pub(crate) fn max_steps(&self) -> Option<u32> {
        // Adding one turns `UNSEEN` into the least value, so the loop is a plain maximum and vectorises.
        let past = match &self.cells {
            Cells::Narrow(cells) => cells.iter().fold(0, |most, cell| cell.wrapping_add(1).max(most)).into(),
            Cells::Wide(cells) => cells.iter().fold(0, |most, cell| cell.wrapping_add(1).max(most)),
        };
        past.checked_sub(1)
    }
}
