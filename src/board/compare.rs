//! Compares boards by their contents, as a whole or a tile at a time.

use core::hash::{Hash, Hasher};

use super::revision::Shape;
use super::{Corner, Edges, TILE_SIDE, lanes};
use crate::{Board, Square};

impl Board {
    /// Whether another board has the same size and wrap.
    pub(crate) fn has_shape_of(&self, other: &Board) -> bool {
        Shape::of(self) == Shape::of(other)
    }

    /// Whether the tile at `first` differs from that of another board of the same size only by more
    /// obstacles and higher costs. Such a tile makes no route shorter, except for a hopper or a
    /// ride until blocked.
    pub(crate) fn is_tile_no_easier(&self, other: &Board, first: Square) -> bool {
        let corner = Corner::at(first);
        // Three masks: the squares where a move may end, those that it may pass, and those from
        // which a route may continue.
        let freedoms = |board: &Board| {
            let landable = board.tile_without(board.unlandable(), corner);
            let untrapped = board.tile_without(board.traps(), corner);
            let passable = board.tile_without(board.impassable(), corner);
            [landable, passable, lanes(|x| landable[x] & untrapped[x])]
        };
        let (own, others) = (freedoms(self), freedoms(other));
        let words = own.as_flattened().iter().zip(others.as_flattened());
        let gained = words.fold(0, |any, (own, other)| any | own & !other);
        gained == 0
            && self.is_tile_no_cheaper(other, first)
            && Edges::is_tile_no_easier(self.edge_store(), other.edge_store(), first)
    }

    /// The first square of every tile, in row-major order.
    pub(crate) fn tile_corners(&self) -> impl Iterator<Item = Square> {
        let row = |y| {
            (0..self.width)
                .step_by(TILE_SIDE)
                .map(move |x| Square::new(x, y))
        };
        (0..self.height).step_by(TILE_SIDE).flat_map(row)
    }

    /// All that `Eq` and `Hash` look at. It leaves out the history of edits, and storage that has
    /// become blank.
    fn identity(&self) -> impl Eq + Hash {
        let terrain = (self.unlandable(), self.impassable(), self.traps());
        (
            self.width,
            self.height,
            self.wrap,
            terrain,
            self.costs(),
            self.edge_store(),
        )
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
