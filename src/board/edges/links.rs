//! The links of a board. Each is listed in the tiles of both its ends, so that a search can follow
//! it either way.

use super::layer::Place;
use super::sorted::{Items, Keyed, SortedList};
use crate::Square;

/// A board with edges has at most 2²⁸ squares, so a coordinate fits in this many bits.
const COORDINATE_BITS: u32 = 28;

/// Which end of its links a square lists.
#[derive(Clone, Copy)]
pub(crate) enum LinkEnd {
    /// The links that start on the square.
    Leaving,
    /// The links that end on it.
    Arriving,
}

/// A link, as the square at one of its ends lists it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Link {
    pub(crate) here: Square,
    pub(crate) there: Square,
    pub(crate) steps: u16,
}

/// Links in row-major order of `here`, and then of `there`.
pub(crate) type Links<'a> = Items<'a, Link>;

/// The links of a tile, for each [`LinkEnd`].
pub(super) type TileLinks = [SortedList<Link>; 2];

/// The sort key of a link within its tile: the place of `here`, then the row and the column of
/// `there`.
#[inline]
pub(super) fn link_key(here: Square, there: Square) -> u64 {
    let place = u64::from(Place::of(here).0);
    (place << COORDINATE_BITS | there.y as u64) << COORDINATE_BITS | there.x as u64
}

impl Keyed for Link {
    #[inline]
    fn key(&self) -> u64 {
        link_key(self.here, self.there)
    }
}

/// The links of one square, among those of its tile.
#[inline]
pub(super) fn links_at(list: &SortedList<Link>, at: Square) -> Links<'_> {
    let first = link_key(at, Square::new(0, 0));
    list.between(first, first | ((1 << (2 * COORDINATE_BITS)) - 1))
}
