//! Where the tiles lie among the cells of Relax.
//!
//! The layout is [`Padded`], with its height rounded up to whole tiles. Along a non-wrapping axis
//! the halo holds `UNSEEN`. Along a wrapping one it holds a copy of the opposite side.

use core::ops::Range;

use crate::Square;
use crate::board::{Layout, TILE_SIDE, Window};
use crate::cell::Cell;
use crate::engine::padded::Padded;
use crate::rules::Hop;

/// The column and the row of a tile, counted in tiles.
pub(super) type Tile = (usize, usize);

pub(super) struct Field {
    pub(super) window: Window,
    pub(super) layout: Layout,
    /// The number of cells, with the halo.
    pub(super) len: usize,
    /// The number of tiles in a band.
    pub(super) across: usize,
    /// The number of bands.
    pub(super) down: usize,
    /// The greatest `|dx|` and the greatest `|dy|` of a leap.
    pub(super) reach: (usize, usize),
    /// Whether any leap goes along both axes at once.
    pub(super) is_oblique: bool,
}

impl Field {
    pub(super) fn new(window: Window, leaps: &[Hop<'_>], reach: (u32, u32)) -> Field {
        let reach = (reach.0 as usize, reach.1 as usize);
        let down = window.height().div_ceil(TILE_SIDE);
        let Padded { layout, len } = Padded::new(&window, down * TILE_SIDE, TILE_SIDE, reach.1);
        let mut offsets = leaps.iter().map(Hop::offset);
        Field {
            window,
            layout,
            len,
            across: window.width().div_ceil(TILE_SIDE),
            down,
            reach,
            is_oblique: offsets.any(|(dx, dy)| dx != 0 && dy != 0),
        }
    }

    pub(super) fn tile_of(at: Square) -> Tile {
        (at.x as usize / TILE_SIDE, at.y as usize / TILE_SIDE)
    }

    pub(super) fn tiles(&self) -> usize {
        self.across * self.down
    }

    pub(super) fn first_cell(&self, (column, row): Tile) -> usize {
        self.layout.start + (row * self.layout.stride + column) * TILE_SIDE
    }

    /// If the window wraps, copies the cells near each seam into the halo beyond the opposite side.
    pub(super) fn wrap<C: Cell>(&self, cells: &mut [C]) {
        if self.window.wraps() {
            self.wrap_part(cells, 0..self.layout.width, 0..self.layout.height);
        }
    }

    /// Like [`wrap`](Field::wrap), but copies only the cells of one tile.
    pub(super) fn wrap_tile<C: Cell>(&self, cells: &mut [C], (column, row): Tile) {
        let part = |index: usize, len: usize| index * TILE_SIDE..len.min((index + 1) * TILE_SIDE);
        let columns = part(column, self.layout.width);
        let rows = part(row, self.layout.height);
        self.wrap_part(cells, columns, rows);
    }

    #[inline(never)]
    fn wrap_part<C: Cell>(&self, cells: &mut [C], columns: Range<usize>, rows: Range<usize>) {
        let (width, height) = (self.layout.width, self.layout.height);
        let depth_x = self.reach.0 * usize::from(self.window.x.joined);
        let depth_y = self.reach.1 * usize::from(self.window.y.joined);
        let column_images = images(columns, width, depth_x);
        for rows in images(rows, height, depth_y) {
            for columns in &column_images {
                let shift = rows.shift * self.layout.stride as isize + columns.shift;
                if shift == 0 || columns.source.is_empty() {
                    continue;
                }
                for y in rows.source.clone() {
                    let first = self.layout.row(y).start + columns.source.start;
                    let source = first..first + columns.source.len();
                    cells.copy_within(source, first.wrapping_add_signed(shift));
                }
            }
        }
    }

    /// Undoes [`wrap`](Field::wrap): makes every cell that is no square `UNSEEN` again.
    pub(super) fn clear_halo<C: Cell>(&self, cells: &mut [C]) {
        if self.window.wraps() {
            let mut gap_start = 0;
            for row in (0..self.layout.height).map(|y| self.layout.row(y)) {
                cells[gap_start..row.start].fill(C::UNSEEN);
                gap_start = row.end;
            }
            cells[gap_start..].fill(C::UNSEEN);
        }
    }
}

/// Some columns, or some rows, that appear again `shift` columns or rows further on.
struct Image {
    source: Range<usize>,
    shift: isize,
}

/// Where a range of an axis of `len` squares appears, with a halo `depth` deep at each end: in
/// place, in the halo after the axis, and in the halo before it.
#[inline]
fn images(range: Range<usize>, len: usize, depth: usize) -> [Image; 3] {
    let image = |source, shift| Image { source, shift };
    [
        image(range.clone(), 0),
        image(range.start..range.end.min(depth), len as isize),
        image(range.start.max(len - depth)..range.end, -(len as isize)),
    ]
}
