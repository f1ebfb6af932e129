//! Rows of cells with a *halo* of padding, so that a leap over a side of the window needs no
//! branch: it reads `UNSEEN`. Raster uses this layout.
//!
//! ```text
//!   h h h h h h h h h h h h      as many rows of halo as the longest leap crosses
//!   h h h h[s s s s|s s . .]     s: squares;  h: halo;  .: pads a row to whole vectors
//!   h h h h[s s s s|s s . .]     one vector of halo lies between a row and the next
//!   h h h h h h h h h h h h
//!   h h h h                      (drawn for vectors of four lanes)
//! ```
//!
//! The other engines differ. The flood's `Frame` has a halo too, but holds a bit for each square,
//! tile by tile. The dense search checks each leap, so its own rows have no padding.

use crate::board::{Layout, Window};

pub(super) struct Padded {
    pub(super) layout: Layout,
    /// The number of cells, with the halo.
    pub(super) len: usize,
}

impl Padded {
    /// For vectors of `lanes` cells, and leaps that cross at most `lanes` columns and `reach_y`
    /// rows. It has `rows` rows besides the halo, which must be at least the window's height.
    #[inline]
    pub(super) fn new(window: &Window, rows: usize, lanes: usize, reach_y: usize) -> Padded {
        let stride = window.width().next_multiple_of(lanes) + lanes;
        let layout = Layout {
            start: reach_y * stride + lanes,
            stride,
            ..Layout::packed(window)
        };
        let all_rows = rows + 2 * reach_y;
        let len = all_rows.saturating_mul(stride).saturating_add(lanes);
        Padded { layout, len }
    }
}
