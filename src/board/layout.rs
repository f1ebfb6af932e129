//! The index of each square of a rectangle in a buffer of cells.

use core::ops::Range;

use super::Window;
use crate::Square;
use crate::moves::Offset;

/// Where a rectangle's rows lie in a buffer. An engine may pad before and between the rows, with
/// cells that hold `UNSEEN`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The index of the square (0, 0).
    pub(crate) start: usize,
    /// The cells from the start of one row to the start of the next.
    pub(crate) stride: usize,
}

impl Layout {
    /// Rows with nothing between them.
    #[inline]
    pub(crate) fn packed(window: &Window) -> Layout {
        Layout {
            width: window.width(),
            height: window.height(),
            start: 0,
            stride: window.width(),
        }
    }

    /// What moving by an offset adds to a square's index.
    #[inline]
    pub(crate) fn index_offset(&self, (dx, dy): Offset) -> isize {
        dy as isize * self.stride as isize + dx as isize
    }

    #[inline]
    pub(crate) fn index(&self, at: Square) -> usize {
        self.start + at.y as usize * self.stride + at.x as usize
    }

    /// The index of a square, if it lies in the rectangle.
    #[inline(always)]
    pub(crate) fn checked_index(&self, at: Square) -> Option<usize> {
        // A negative coordinate becomes a large `usize`.
        if (at.x as usize) < self.width && (at.y as usize) < self.height {
            Some(self.index(at))
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> Range<usize> {
        let first = self.start + y * self.stride;
        first..first + self.width
    }
}
