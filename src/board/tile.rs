//! Any 16 × 16 squares of a board, read at once.

use super::{Bitboard, TILE_SIDE};
use crate::moves::Offset;
use crate::{Board, Square};

/// A set of the squares of a tile: a word for each column, whose bit `k` is row `k`.
pub(crate) type TileMask = [u16; TILE_SIDE];

/// A number for each square of a tile, row by row.
pub(crate) type TileRows = [[u16; TILE_SIDE]; TILE_SIDE];

/// Like `array::from_fn`, but sure to be inlined, and so vectorised.
#[inline(always)]
pub(crate) fn lanes<T: Copy + Default>(lane: impl Fn(usize) -> T) -> [T; TILE_SIDE] {
    let mut lanes = [T::default(); TILE_SIDE];
    for (x, out) in lanes.iter_mut().enumerate() {
        *out = lane(x);
    }
    lanes
}

/// Where a tile's first square lies. That may be off the board, and then wraps if the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Corner(pub(crate) i64, pub(crate) i64);

impl Corner {
    pub(crate) fn at(first: Square) -> Corner {
        Corner(first.x.into(), first.y.into())
    }

    pub(crate) fn plus(self, (dx, dy): Offset) -> Corner {
        Corner(self.0 + i64::from(dx), self.1 + i64::from(dy))
    }

    pub(crate) fn minus(self, (dx, dy): Offset) -> Corner {
        Corner(self.0 - i64::from(dx), self.1 - i64::from(dy))
    }
}

/// The squares of the tile at `first` that lie in a rectangle from (0, 0). The two must overlap.
#[inline(always)]
pub(crate) fn inside(first: Square, (width, height): (i32, i32)) -> TileMask {
    static RAMP: [[u16; TILE_SIDE]; 3] = [[0; TILE_SIDE], [u16::MAX; TILE_SIDE], [0; TILE_SIDE]];
    let part = |first: i32, side: i32| {
        (
            -first.min(0) as usize,
            side.saturating_sub(first).min(TILE_SIDE as i32) as usize,
        )
    };
    let ((left, right), (top, bottom)) = (part(first.x, width), part(first.y, height));
    let rows = u16::MAX << top & u16::MAX >> (TILE_SIDE - bottom);
    let (from, to) = (
        &RAMP.as_flattened()[TILE_SIDE - left..][..TILE_SIDE],
        &RAMP.as_flattened()[2 * TILE_SIDE - right..][..TILE_SIDE],
    );
    lanes(|x| rows & from[x] & to[x])
}

impl Board {
    /// Shows `visit` the first square of each image of a tile that overlaps the board: at most one, unless it lies
    /// across a seam.
    #[inline(always)]
    pub(super) fn each_image(&self, Corner(x, y): Corner, mut visit: impl FnMut(Square)) {
        let span = |first: i64, side: i32, joined: bool| match i64::from(side) {
            side if joined => (
                if (0..side).contains(&first) {
                    first
                } else {
                    first.rem_euclid(side)
                },
                side,
            ),
            side => (if first < side { first } else { i64::MIN }, 1 << 40),
        };
        let ((left, across), (mut y, down)) = (
            span(x, self.width, self.wrap.joins_x()),
            span(y, self.height, self.wrap.joins_y()),
        );
        while y > -(TILE_SIDE as i64) {
            let mut x = left;
            while x > -(TILE_SIDE as i64) {
                visit(Square::new(x as i32, y as i32));
                x -= across;
            }
            y -= down;
        }
    }

    /// The squares of a tile that are on the board, and not in this one of its bitboards.
    pub(crate) fn outside(&self, squares: Option<&Bitboard>, corner: Corner) -> TileMask {
        let is_inland =
            |first: i64, side: i32| (0..=i64::from(side) - TILE_SIDE as i64).contains(&first);
        if is_inland(corner.0, self.width) && is_inland(corner.1, self.height) {
            let members = squares.map_or([0; TILE_SIDE], |all| {
                all.tile(Square::new(corner.0 as i32, corner.1 as i32))
            });
            return lanes(|x| !members[x]);
        }
        let mut mask = [0; TILE_SIDE];
        self.each_image(corner, |first| {
            let (on_board, members) = (
                inside(first, (self.width, self.height)),
                squares.map_or([0; TILE_SIDE], |all| all.tile(first)),
            );
            mask = lanes(|x| mask[x] | on_board[x] & !members[x]);
        });
        mask
    }
}
