//! Reads the edges of many squares at once, for searches.

use core::ops::Range;

use super::LinkEnd;
use super::layer::Layer;
use super::store::{EdgeTile, Edges};
use crate::board::{Corner, TILE_SIDE, TileMask, TileRows, Window, lanes};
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

    /// The most steps of any extra or link in the tiles that a window overlaps.
    pub(crate) fn most_steps(&self, window: &Window) -> u16 {
        let mut most = 0;
        self.each_tile(window, &mut |tile| {
            for layer in tile.layers.iter() {
                most = most.max(layer.extras.most());
            }
            if let Some(links) = &tile.links {
                for link in links[LinkEnd::Leaving as usize].iter() {
                    most = most.max(link.steps);
                }
            }
        });
        most
    }

    /// Calls `visit` with the layer for `offset` of each stored tile that overlaps the 16 × 16
    /// squares at `corner`, and with the offset from `corner` to that tile's first square.
    #[inline(always)]
    fn each_layer(
        &self,
        board: &Board,
        corner: Corner,
        offset: Offset,
        mut visit: impl FnMut(&Layer, Offset),
    ) {
        let key = self.layer_key(offset);
        let side = TILE_SIDE as i32;
        board.each_image(corner, |first| {
            // Stored tiles start at multiples of 16, to which `& -side` rounds down.
            let mut y = first.y.max(0) & -side;
            while y < self.height.min(first.y + side) {
                let mut x = first.x.max(0) & -side;
                while x < self.width.min(first.x + side) {
                    if let Some(layer) = self.layer(Square::new(x, y), key) {
                        visit(layer, (x - first.x, y - first.y));
                    }
                    x += side;
                }
                y += side;
            }
        });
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
