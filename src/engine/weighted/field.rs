//! The layout of the cells.
//!
//! Rows are padded to whole tiles, and a *halo* of [`HALO`] cells or more lies all round them, so that no move needs a
//! bounds check. On a flat axis the halo holds `UNSEEN`, and on a wrapped one a copy of the opposite side.

use core::ops::Range;

use fearless_simd::prelude::*;

use crate::Square;
use crate::board::Layout;
use crate::board::Window;
use crate::cell::Cell;
use crate::rules::Hop;

/// The side of a tile.
pub(super) const SIDE: usize = 16;

/// The longest leap along either axis.
pub(super) const HALO: usize = 8;

/// The column and the row of a tile.
pub(super) type Tile = (usize, usize);

/// The length of a row of the *scratch square*, which holds a copy of one tile and its halo.
pub(super) const STRIDE: usize = SIDE + 2 * HALO;

/// The index of a tile's first cell in the scratch square.
pub(super) const HOME: usize = HALO * STRIDE + HALO;

/// The scratch square, and room for what any index within it could load. Cells that no leap reads hold anything.
pub(super) type Scratch<C> = [C; STRIDE * (STRIDE + SIDE + 1)];

#[inline(always)]
pub(super) fn load<S: Simd, C: SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
    simd: S,
    cells: &[C],
    index: usize,
) -> V {
    V::from_slice(simd, &cells[index..index + SIDE])
}

pub(super) struct Field {
    pub(super) window: Window,
    pub(super) layout: Layout,
    pub(super) len: usize,
    /// The tiles in a row, and in a column.
    pub(super) across: usize,
    pub(super) down: usize,
    /// How far any leap goes along each axis.
    pub(super) reach: (usize, usize),
    /// Whether any leap goes along both axes at once.
    pub(super) is_oblique: bool,
}

impl Field {
    pub(super) fn new(window: Window, leaps: &[Hop<'_>], reach: (u32, u32)) -> Field {
        let reach = (reach.0 as usize, reach.1 as usize);
        let (across, down) = (
            window.width().div_ceil(SIDE),
            window.height().div_ceil(SIDE),
        );
        let stride = (across + 1) * SIDE;
        let layout = Layout {
            start: reach.1 * stride + SIDE,
            stride,
            ..Layout::packed(&window)
        };
        let len = (down * SIDE + 2 * reach.1)
            .saturating_mul(stride)
            .saturating_add(SIDE);
        let is_oblique = leaps
            .iter()
            .any(|leap| leap.offset().0 != 0 && leap.offset().1 != 0);
        Field {
            window,
            layout,
            len,
            across,
            down,
            reach,
            is_oblique,
        }
    }

    pub(super) fn tile_of(at: Square) -> Tile {
        (at.x as usize / SIDE, at.y as usize / SIDE)
    }

    pub(super) fn tiles(&self) -> usize {
        self.across * self.down
    }

    pub(super) fn first_cell(&self, (column, row): Tile) -> usize {
        self.layout.start + (row * self.layout.stride + column) * SIDE
    }

    /// Copies the sides of a wrapped window into the halo beyond the opposite ones.
    pub(super) fn wrap<C: Cell>(&self, cells: &mut [C]) {
        if self.window.wraps() {
            self.wrap_part(cells, 0..self.layout.width, 0..self.layout.height);
        }
    }

    /// The same for what lies in one tile.
    pub(super) fn wrap_tile<C: Cell>(&self, cells: &mut [C], (column, row): Tile) {
        let part = |index: usize, len: usize| index * SIDE..len.min((index + 1) * SIDE);
        self.wrap_part(
            cells,
            part(column, self.layout.width),
            part(row, self.layout.height),
        );
    }

    #[inline(never)]
    fn wrap_part<C: Cell>(&self, cells: &mut [C], columns: Range<usize>, rows: Range<usize>) {
        let Layout {
            width,
            height,
            stride,
            ..
        } = self.layout;
        // Each part of a range that has an image, with how many sides away that lies.
        let images = |range: Range<usize>, len: usize, span: usize, joined: bool| {
            let span = if joined { span } else { 0 };
            [
                (range.clone(), 0),
                (range.start..range.end.min(span), 1),
                (range.start.max(len - span)..range.end, -1),
            ]
        };
        for (rows, down) in images(rows, height, self.reach.1, self.window.y.joined) {
            for (columns, right) in
                images(columns.clone(), width, self.reach.0, self.window.x.joined)
            {
                let distance = down * (height * stride) as isize + right * width as isize;
                for y in rows
                    .clone()
                    .filter(|_| distance != 0 && !columns.is_empty())
                {
                    let first = self.layout.row(y).start + columns.start;
                    cells.copy_within(
                        first..first + columns.len(),
                        first.wrapping_add_signed(distance),
                    );
                }
            }
        }
    }

    /// Makes all that is no square of a wrapped window `UNSEEN` again.
    pub(super) fn clear_halo<C: Cell>(&self, cells: &mut [C]) {
        if self.window.wraps() {
            let mut end = 0;
            for row in (0..self.layout.height).map(|y| self.layout.row(y)) {
                cells[core::mem::replace(&mut end, row.end)..row.start].fill(C::UNSEEN);
            }
            cells[end..].fill(C::UNSEEN);
        }
    }
}
