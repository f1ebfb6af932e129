use core::ops::Range;

use super::Window;
use crate::Square;
use crate::moves::Offset;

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
    pub(crate) fn packed(window: &Window) -> Layout {
        Layout {
            width: window.width(),
            height: window.height(),
            start: 0,
            stride: window.width(),
        }
    }

    /// How far apart the cells of two squares lie that are this offset apart.
    #[inline]
    pub(crate) fn distance(&self, (dx, dy): Offset) -> isize {
        dy as isize * self.stride as isize + dx as isize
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
