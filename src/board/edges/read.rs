//! Reads the edges of many squares at once, for searches.

use core::ops::Range;

use smallvec::SmallVec;

use super::layer::Layer;
use super::links::{Links, links_at};
use super::sorted::{Keyed, SortedList};
use super::store::{EdgeTile, Edges};
use super::{Link, LinkEnd};
use crate::board::{BlockRows, Corner, TILE_SIDE, TileMask, TileRows, Window, lanes};
use crate::moves::Offset;
use crate::{Board, Square};

impl Edges {
    /// The squares of the tile that holds `at` from which an edge is not `Open`.
    pub(crate) fn starts(&self, at: Square) -> TileMask {
        let mut starts = [0; TILE_SIDE];
        if let Some(tile) = self.tile(at) {
            for of_layer in tile.layers.iter().map(Layer::starts) {
                starts = lanes(|x| starts[x] | of_layer[x]);
            }
        }
        starts
    }

    /// Whether no edge from the tile that holds a square is easier than on an `old` board of the
    /// same size: it stops every hop that it stopped, adds no fewer steps, and is no new or faster
    /// link.
    pub(in crate::board) fn is_tile_no_easier(
        new: Option<&Edges>,
        old: Option<&Edges>,
        at: Square,
    ) -> bool {
        let [new_tile, old_tile] = [new, old].map(|edges| edges?.tile(at));
        if new_tile.map(core::ptr::from_ref) == old_tile.map(core::ptr::from_ref) {
            return true;
        }
        let is_kept = |old: &Layer| {
            let new = new_tile.and_then(|tile| tile.layers.get(old.key()));
            new.is_some_and(|new| new.is_no_easier(old))
        };
        let is_old = |link: &Link| {
            let old_steps = old.and_then(|old| old.link_steps(link.here, link.there));
            old_steps.is_some_and(|steps| steps <= link.steps)
        };
        old_tile.is_none_or(|tile| tile.layers.iter().all(is_kept))
            && new.is_none_or(|new| new.links_of_tile(LinkEnd::Leaving, at).all(is_old))
    }

    /// The links of the tile that holds a square.
    #[inline]
    pub(crate) fn links_of_tile(&self, end: LinkEnd, at: Square) -> Links<'_> {
        self.link_list(end, at)
            .map_or_else(Links::default, SortedList::iter)
    }

    /// The links of one square.
    pub(crate) fn links_at(&self, end: LinkEnd, at: Square) -> Links<'_> {
        self.link_list(end, at)
            .map_or_else(Links::default, |links| links_at(links, at))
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

    /// Calls `visit` with each tile with edges that a window overlaps.
    pub(super) fn each_tile<'a>(&'a self, window: &Window, visit: &mut dyn FnMut(&'a EdgeTile)) {
        let tiles = |range: Range<usize>| {
            (range.start / TILE_SIDE * TILE_SIDE..range.end).step_by(TILE_SIDE)
        };
        for y in window.y.ranges().into_iter().flat_map(tiles) {
            for columns in window.x.ranges() {
                tiles(columns)
                    .filter_map(|x| self.tile(Square::new(x as i32, y as i32)))
                    .for_each(&mut *visit);
            }
        }
    }

    /// Calls `visit` with each stored tile that overlaps the 16 × 16 squares at `corner`, and with
    /// the offset from `corner` to that tile's first square.
    #[inline(always)]
    fn each_tile_near<'a>(
        &'a self,
        board: &Board,
        corner: Corner,
        mut visit: impl FnMut(&'a EdgeTile, Offset),
    ) {
        let side = TILE_SIDE as i32;
        board.each_image(corner, |first| {
            // Stored tiles start at multiples of 16, to which `& -side` rounds down.
            let mut y = first.y.max(0) & -side;
            while y < self.height.min(first.y + side) {
                let mut x = first.x.max(0) & -side;
                while x < self.width.min(first.x + side) {
                    if let Some(tile) = self.tile(Square::new(x, y)) {
                        visit(tile, (x - first.x, y - first.y));
                    }
                    x += side;
                }
                y += side;
            }
        });
    }

    /// The stored tiles that overlap the 16 × 16 squares at `corner`.
    #[inline(never)]
    pub(crate) fn near(&self, board: &Board, corner: Corner) -> NearEdges<'_> {
        let mut tiles = SmallVec::new();
        self.each_tile_near(board, corner, |tile, shift| tiles.push((tile, shift)));
        NearEdges { edges: self, tiles }
    }

    /// Like [`each_tile_near`](Edges::each_tile_near), for the tiles' layers for `offset`.
    #[inline(always)]
    fn each_layer(
        &self,
        board: &Board,
        corner: Corner,
        offset: Offset,
        mut visit: impl FnMut(&Layer, Offset),
    ) {
        let key = self.layer_key(offset);
        self.each_tile_near(
            board,
            corner,
            #[inline(always)]
            |tile, shift| {
                if let Some(layer) = tile.layers.get(key) {
                    visit(layer, shift);
                }
            },
        );
    }

    /// Removes from a tile's mask the squares from which the edge by this offset stops a hop.
    pub(crate) fn remove_blocked(
        &self,
        board: &Board,
        corner: Corner,
        offset: Offset,
        mask: &mut TileMask,
    ) {
        self.each_layer(
            board,
            corner,
            offset,
            #[inline(always)]
            |layer, shift| {
                let blocked = layer.shifted_blocked(shift);
                *mask = lanes(|x| mask[x] & !blocked[x]);
            },
        );
    }

    /// The extra steps of the edge by this offset from each square of a tile.
    #[inline(always)]
    pub(crate) fn extras(&self, board: &Board, corner: Corner, offset: Offset) -> TileRows {
        let mut out = TileRows::default();
        self.each_layer(
            board,
            corner,
            offset,
            #[inline(always)]
            |layer, shift| layer.extras.write_shifted(shift, &mut out),
        );
        out
    }
}

/// The edges from 16 × 16 squares, for a search that reads them by many offsets.
pub(crate) struct NearEdges<'a> {
    edges: &'a Edges,
    /// Each with the offset from the first of those squares to its own first square.
    tiles: SmallVec<[(&'a EdgeTile, Offset); 4]>,
}

impl NearEdges<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// For each stored tile, the squares from which the edge by this offset stops a hop, and how
    /// far that mask must be moved right and down.
    #[inline(always)]
    pub(crate) fn blocked(&self, offset: Offset) -> impl Iterator<Item = (&TileMask, Offset)> {
        let key = self.edges.layer_key(offset);
        let tiles = self.tiles.iter();
        tiles.filter_map(move |(tile, shift)| Some((&tile.layers.get(key)?.blocked, *shift)))
    }

    /// The extra steps of the edge by this offset from 8 × 8 of the squares, of which the first is
    /// at `(x, y)` among them. `None` stands for all 0.
    #[inline(always)]
    pub(crate) fn extras(&self, (x, y): Offset, offset: Offset) -> Option<BlockRows> {
        let key = self.edges.layer_key(offset);
        let overlaps = |shift: i32| -(TILE_SIDE as i32) < shift && shift < 8;
        let mut out = None;
        for (tile, (dx, dy)) in &self.tiles {
            if overlaps(dx - x)
                && overlaps(dy - y)
                && let Some(layer) = tile.layers.get(key)
            {
                let out = out.get_or_insert_default();
                layer.extras.write_shifted((dx - x, dy - y), out);
            }
        }
        out
    }
}
