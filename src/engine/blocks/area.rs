//! How a window is cut into blocks that overlap by the piece's reach, so that every leap lies
//! within some block.
//!
//! ```text
//!   column    0 1 2 3 4 5 6 7 8 9 …       With a reach of 2, blocks start every 6 columns.
//!   block 0   o o o o o o c c             o: the block owns the square
//!   block 1               o o o o …       c: it only has a copy
//! ```
//!
//! The last block along an axis owns all its squares. A wrapped axis is longer by the reach, and
//! its extra squares are *ghosts* of its first ones.

use super::rows::SIDE;
use crate::Square;
use crate::board::{Span, Window};

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// It does not lie across a seam.
    pub(super) span: Span,
    /// Its length with the ghosts.
    pub(super) extent: i32,
    pub(super) blocks: i32,
}

impl Axis {
    fn new(span: Span, reach: i32) -> Axis {
        let crosses_seam = span.before_seam() < span.len;
        let span = if crosses_seam {
            Span::whole(span.side, true)
        } else {
            span
        };
        let extent = span.len.saturating_add(if span.joined { reach } else { 0 });
        let blocks = (extent - reach - 1).max(0) / (SIDE - reach) + 1;
        Axis {
            span,
            extent,
            blocks,
        }
    }

    pub(super) fn period(&self) -> Option<i32> {
        self.span.joined.then_some(self.span.len)
    }

    /// A coordinate, and its ghost or the real one of which it is a ghost, if there is such a one.
    #[inline]
    fn images(&self, at: i32) -> impl Iterator<Item = i32> + Clone + use<> {
        let len = self.span.len;
        let other = if at >= len {
            at - len
        } else {
            at.saturating_add(len)
        };
        [at, other]
            .into_iter()
            .take(if other < self.extent { 2 } else { 1 })
    }
}

/// The squares of a search. Its methods take *inner* coordinates, from 0 at its first square.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// The columns from the start of one block to the start of the next.
    pub(super) stride: i32,
}

/// The index among a block's cells of its square `(x, y)`. Vector `i` holds rows `i` and `i + 4`.
#[inline(always)]
pub(super) fn cell_index(x: i32, y: i32) -> usize {
    ((y & 3) * 16 + (y & 4) * 2 + (x & 7)) as usize
}

impl Area {
    pub(super) fn new(window: &Window, reach: i32) -> Area {
        Area {
            x: Axis::new(window.x, reach),
            y: Axis::new(window.y, reach),
            stride: SIDE - reach,
        }
    }

    pub(super) fn window(&self) -> Window {
        Window {
            x: self.x.span,
            y: self.y.span,
        }
    }

    /// Any square of the board in inner coordinates.
    #[inline(always)]
    pub(super) fn inner(&self, at: Square) -> Square {
        Square::new(at.x - self.x.span.first, at.y - self.y.span.first)
    }

    /// The square of the board for one that is no ghost.
    #[inline(always)]
    pub(super) fn outer(&self, at: Square) -> Square {
        Square::new(at.x + self.x.span.first, at.y + self.y.span.first)
    }

    /// Whether a square lies in the area, and is no ghost.
    #[inline(always)]
    pub(super) fn contains(&self, at: Square) -> bool {
        (at.x as u32) < self.x.span.len as u32 && (at.y as u32) < self.y.span.len as u32
    }

    /// A block's first square.
    #[inline(always)]
    pub(super) fn corner(&self, block: Square) -> Square {
        Square::new(block.x * self.stride, block.y * self.stride)
    }

    /// A block's first square on the board.
    #[inline(always)]
    pub(super) fn outer_corner(&self, block: Square) -> Square {
        self.outer(self.corner(block))
    }

    /// The block that owns a square or a ghost.
    #[inline(always)]
    pub(super) fn owner(&self, at: Square) -> Square {
        let along = |at: i32, axis: &Axis| {
            (at as u32 / self.stride as u32).min(axis.blocks as u32 - 1) as i32
        };
        Square::new(along(at.x, &self.x), along(at.y, &self.y))
    }

    /// The index of a square among the cells of a block, if the block has a copy of it.
    #[inline(always)]
    pub(super) fn index_in(&self, block: Square, at: Square) -> Option<usize> {
        let corner = self.corner(block);
        let (x, y) = (at.x - corner.x, at.y - corner.y);
        (((x | y) as u32) < SIDE as u32).then(|| cell_index(x, y))
    }

    /// How many columns and rows a block owns, from its first square on.
    #[inline(always)]
    pub(super) fn owned_size(&self, block: Square) -> (i32, i32) {
        let along = |block: i32, axis: &Axis| {
            if block + 1 == axis.blocks {
                axis.extent - block * self.stride
            } else {
                self.stride
            }
        };
        (along(block.x, &self.x), along(block.y, &self.y))
    }

    /// The squares and ghosts that a block owns, each with the index of its cell.
    pub(super) fn owned(&self, block: Square) -> impl Iterator<Item = (Square, usize)> + use<> {
        let (corner, (width, height)) = (self.corner(block), self.owned_size(block));
        let row = move |y| (0..width).map(move |x| (corner + (x, y), cell_index(x, y)));
        (0..height).flat_map(row)
    }

    /// Whether a block may own a ghost, or a square that has one.
    #[inline(always)]
    pub(super) fn is_at_seam(&self, block: Square) -> bool {
        let along = |block: i32, axis: &Axis| {
            axis.span.joined && (block == 0 || block * self.stride + SIDE > axis.span.len)
        };
        along(block.x, &self.x) || along(block.y, &self.y)
    }

    /// Whether a square is a ghost or has one.
    #[inline(always)]
    pub(super) fn has_images(&self, at: Square) -> bool {
        let along = |at: i32, axis: &Axis| at >= axis.span.len || at < axis.extent - axis.span.len;
        along(at.x, &self.x) || along(at.y, &self.y)
    }

    /// A square or a ghost, and then the others that stand for the same square.
    pub(super) fn images(&self, at: Square) -> impl Iterator<Item = Square> + use<> {
        let columns = self.x.images(at.x);
        let row = move |y| columns.clone().map(move |x| Square::new(x, y));
        self.y.images(at.y).flat_map(row)
    }
}
