//! The links of a board. Each is listed in the tiles of both its ends, so that a search can follow
//! it either way.

use super::layer::Place;
use super::sorted::{Items, Keyed, SortedList};
use super::store::Edges;
use crate::Square;
use crate::board::Window;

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
fn link_key(here: Square, there: Square) -> u64 {
    let place = u64::from(Place::of(here).0);
    (place << COORDINATE_BITS | there.y as u64) << COORDINATE_BITS | there.x as u64
}

impl Keyed for Link {
    #[inline]
    fn key(&self) -> u64 {
        link_key(self.here, self.there)
    }
}

impl Edges {
    #[inline]
    fn link_list(&self, end: LinkEnd, at: Square) -> Option<&SortedList<Link>> {
        Some(&self.tile(at)?.links.as_ref()?[end as usize])
    }

    /// The links of the tile that holds a square.
    #[inline]
    pub(crate) fn links_of_tile(&self, end: LinkEnd, at: Square) -> Links<'_> {
        self.link_list(end, at)
            .map_or_else(Links::default, SortedList::iter)
    }

    /// The links of one square.
    pub(crate) fn links_at(&self, end: LinkEnd, at: Square) -> Links<'_> {
        let first = link_key(at, Square::new(0, 0));
        let last = first | ((1 << (2 * COORDINATE_BITS)) - 1);
        self.link_list(end, at)
            .map_or_else(Links::default, |links| links.between(first, last))
    }

    /// Calls `visit` with each link of the squares of a window. Across a seam it may give one
    /// twice.
    pub(crate) fn each_link(&self, end: LinkEnd, window: &Window, visit: &mut dyn FnMut(&Link)) {
        self.each_tile(window, &mut |tile| {
            if let Some(links) = &tile.links {
                links[end as usize]
                    .iter()
                    .filter(|link| window.inner(link.here).is_some())
                    .for_each(&mut *visit);
            }
        });
    }

    /// The steps of the link from one square to another, if there is one.
    pub(super) fn link_steps(&self, from: Square, to: Square) -> Option<u16> {
        let links = self.link_list(LinkEnd::Leaving, from)?;
        Some(links.get(link_key(from, to))?.steps)
    }

    /// Adds or changes a link, or removes it if `steps` is `None`. The caller sets the edge in its
    /// layer.
    pub(super) fn set_link(&mut self, from: Square, to: Square, steps: Option<u16>) {
        let was_link = self.link_steps(from, to).is_some();
        if !was_link && steps.is_none() {
            return;
        }
        self.counts.links += u64::from(steps.is_some());
        self.counts.links -= u64::from(was_link);
        for (end, here, there) in [(LinkEnd::Leaving, from, to), (LinkEnd::Arriving, to, from)] {
            self.edit_tile(here, |tile, _| {
                let links = tile.links.get_or_insert_default();
                let link = steps.map(|steps| Link { here, there, steps });
                links[end as usize].update(link_key(here, there), |_| link);
                if links.iter().all(SortedList::is_empty) {
                    tile.links = None;
                }
            });
        }
    }
}
