//! Where the squares of a board lie in the picture.

use crate::print::numbers::cell_width;
use crate::{DistanceMap, Square};

/// The most pixels along the board's longer side.
const LONGEST_BOARD: f64 = 800.0;

/// The fewest pixels along the board's shorter side. A long strip is stretched, so that it can be
/// seen.
const THINNEST_BOARD: f64 = 24.0;

/// The most pixels along the side of a square.
const LARGEST_SQUARE: f64 = 56.0;

const SMALLEST_FONT: f64 = 8.0;

/// Sizes and positions in pixels, from the board's top left corner.
pub(super) struct Geometry {
    pub(super) square_width: f64,
    pub(super) square_height: f64,
    /// The width of the whole board.
    pub(super) width: f64,
    /// The height of the whole board.
    pub(super) height: f64,
    rows: i32,
    /// Whether row 0 is at the bottom.
    is_flipped: bool,
}

impl Geometry {
    pub(super) fn new(map: &DistanceMap, is_flipped: bool) -> Geometry {
        let (columns, rows) = (f64::from(map.width()), f64::from(map.height()));
        let side = (LONGEST_BOARD / columns.max(rows)).min(LARGEST_SQUARE);
        let side = if side >= 1.0 { side.floor() } else { side };
        let square_width = side.max(THINNEST_BOARD / columns);
        let square_height = side.max(THINNEST_BOARD / rows);
        Geometry {
            square_width,
            square_height,
            width: square_width * columns,
            height: square_height * rows,
            rows: map.height(),
            is_flipped,
        }
    }

    /// Converts a row of the board to a row of the picture, or back.
    pub(super) fn flip(&self, row: i32) -> i32 {
        if self.is_flipped {
            self.rows - 1 - row
        } else {
            row
        }
    }

    /// The middle of a square, to a tenth of a pixel.
    pub(super) fn middle(&self, at: Square) -> (f64, f64) {
        let round = |pixels: f64| (pixels * 10.0).round() / 10.0;
        let x = (f64::from(at.x) + 0.5) * self.square_width;
        let y = (f64::from(self.flip(at.y)) + 0.5) * self.square_height;
        (round(x), round(y))
    }

    /// The font size at which numbers up to `max_distance` fit a square, if that is legible.
    pub(super) fn font(&self, max_distance: u32) -> Option<f64> {
        let digits = cell_width(Some(max_distance)) as f64;
        let size = self.side() * (1.4 / digits).min(0.42);
        (size >= SMALLEST_FONT).then_some(size.floor())
    }

    /// The shorter side of a square.
    pub(super) fn side(&self) -> f64 {
        self.square_width.min(self.square_height)
    }
}
