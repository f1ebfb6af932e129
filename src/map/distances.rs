//! What a [`Backtracker`](super::Backtracker) needs to know of the storage of distances.

use super::runs::Run;
use crate::Square;
use crate::board::Layout;

/// The distances that a search found, however they are stored. Each must be the steps of a real
/// route.
pub(crate) trait Distances {
    fn get(&self, at: Square) -> Option<u32>;

    /// How many cells apart the rows of any of its rectangles lie.
    fn stride(&self) -> usize;

    /// A rectangle of cells. It includes `at`, unless that lies beyond a seam or has no cell.
    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>>;
}

/// A rectangle of squares whose cells lie in evenly spaced rows of one buffer.
pub(crate) struct Rectangle<'a> {
    /// The whole buffer.
    pub(super) cells: Run<'a>,
    pub(super) layout: Layout,
    /// The top left square.
    pub(super) first: Square,
}
