//! Lists the edges that are not `Open` in row-major order, without allocating.

use core::iter;

use super::Edge;
use super::layer::Place;
use super::sorted::Keyed;
use super::store::{EdgeTile, Edges};
use crate::Square;
use crate::board::TILE_SIDE;

impl Edges {
    /// How many edges are not `Open`.
    #[cfg(feature = "serde")]
    pub(crate) fn count(&self) -> u64 {
        let layers = self.tiles().flat_map(|tile| tile.layers.iter());
        let columns = layers.flat_map(|layer| layer.starts());
        columns.map(|column| u64::from(column.count_ones())).sum()
    }

    /// The edges as `(from, to, edge)`, in row-major order of `from` and then of `to`.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Square, Square, Edge)> {
        let rows = (0..self.height)
            .step_by(TILE_SIDE)
            .filter(|&top| self.tiles_along(top).next().is_some())
            .flat_map(|top| top..self.height.min(top + TILE_SIDE as i32));
        let starts = rows.flat_map(|y| self.starts_in_row(y));
        starts.flat_map(move |(from, tile)| {
            self.ends(tile, from)
                .map(move |to| (from, to, self.get(from, to)))
        })
    }

    /// The tiles with edges that a row crosses, each with its first square in that row.
    fn tiles_along(&self, y: i32) -> impl Iterator<Item = (Square, &EdgeTile)> {
        let firsts = (0..self.width)
            .step_by(TILE_SIDE)
            .map(move |x| Square::new(x, y));
        firsts.filter_map(|first| Some((first, self.tile(first)?)))
    }

    /// The squares of a row that have edges, each with its tile.
    fn starts_in_row(&self, y: i32) -> impl Iterator<Item = (Square, &EdgeTile)> {
        self.tiles_along(y).flat_map(move |(first, tile)| {
            let columns = (first.x..).zip(self.starts(first));
            columns
                .filter(move |(_, column)| column >> (y as usize % TILE_SIDE) & 1 != 0)
                .map(move |(x, _)| (Square::new(x, y), tile))
        })
    }

    /// Where the edges from a square lead, in row-major order.
    ///
    /// Layers are sorted by their offsets modulo the board's sides. So the rows above `from` come
    /// last, and within each row so do the squares to its left. This moves both to the front.
    fn ends(&self, tile: &EdgeTile, from: Square) -> impl Iterator<Item = Square> {
        let first_key_above = self.layer_key((0, self.height - from.y));
        let above = tile.layers.between(first_key_above, u64::MAX);
        let others = tile.layers.between(0, first_key_above - 1);
        let mut ends = above
            .chain(others)
            .filter(move |layer| layer.extra_steps(Place::of(from)) != Some(0))
            .map(move |layer| {
                let (dx, dy) = Edges::offset_of(layer.key());
                Square::new((from.x + dx) % self.width, (from.y + dy) % self.height)
            })
            .peekable();
        let rows = iter::from_fn(move || {
            let y = ends.peek()?.y;
            let row = ends.clone().take_while(move |to| to.y == y);
            while ends.next_if(|to| to.y == y).is_some() {}
            let left = row.clone().filter(move |to| to.x < from.x);
            Some(left.chain(row.filter(move |to| to.x >= from.x)))
        });
        rows.flatten()
    }
}
