//! Reads a tile: any 16 × 16 squares of a board, at once.
//!
//! A tile need not start at a multiple of 16. It may hang over the board's boundary, or lie across
//! a seam.

use super::wrap::wrapped;
use super::{Bitboard, TILE_SIDE};
use crate::moves::Offset;
use crate::{Board, Square};

/// A set of the squares of a tile: a word for each column, whose bit `k` is row `k`.
pub(crate) type TileMask = [u16; TILE_SIDE];

/// A number for each square of a tile, row by row.
pub(crate) type TileRows = [[u16; TILE_SIDE]; TILE_SIDE];

/// The width and the height of a block, which is a quarter of a tile.
pub(crate) const BLOCK_SIDE: usize = 8;

/// A number for each square of a block, row by row.
pub(crate) type BlockRows = [[u16; BLOCK_SIDE]; BLOCK_SIDE];

/// Like `array::from_fn`, but sure to be inlined, and so vectorised.
#[inline(always)]
pub(crate) fn lanes<T: Copy + Default>(lane: impl Fn(usize) -> T) -> [T; TILE_SIDE] {
    let mut lanes = [T::default(); TILE_SIDE];
    for (x, out) in lanes.iter_mut().enumerate() {
        *out = lane(x);
    }
    lanes
}

/// The `x` and `y` of a tile's first square. That square may be off the board, and then wraps if
/// the board does.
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
    // `RAMP` is 16 empty words, 16 full ones and 16 empty ones. Depending on where it starts, a
    // slice of 16 of them masks the columns from `left` on, or those before `right`.
    static RAMP: [[u16; TILE_SIDE]; 3] = [[0; TILE_SIDE], [u16::MAX; TILE_SIDE], [0; TILE_SIDE]];
    debug_assert!(
        first.x < width && first.y < height && first.x.min(first.y) > -(TILE_SIDE as i32)
    );
    let overlap = |first: i32, side: i32| {
        let start = -first.min(0) as usize;
        let end = side.saturating_sub(first).min(TILE_SIDE as i32) as usize;
        (start, end)
    };
    let (left, right) = overlap(first.x, width);
    let (top, bottom) = overlap(first.y, height);
    let rows = u16::MAX << top & u16::MAX >> (TILE_SIDE - bottom);
    let from_left = &RAMP.as_flattened()[TILE_SIDE - left..][..TILE_SIDE];
    let before_right = &RAMP.as_flattened()[2 * TILE_SIDE - right..][..TILE_SIDE];
    lanes(|x| rows & from_left[x] & before_right[x])
}

/// Where the images of a tile start along one axis: at `last`, and at each `period` before it while
/// they overlap the board.
struct Images {
    last: i64,
    period: i64,
}

impl Images {
    /// The period of an axis that does not wrap: so long that no second image overlaps the board.
    const NO_REPEAT: i64 = 1 << 40;

    #[inline(always)]
    fn along(first: i64, side: i32, joined: bool) -> Images {
        let side = i64::from(side);
        if joined {
            Images {
                last: wrapped(first, side),
                period: side,
            }
        } else {
            // A tile beyond the far side has no image.
            let last = if first < side { first } else { i64::MIN };
            Images {
                last,
                period: Images::NO_REPEAT,
            }
        }
    }
}

impl Board {
    /// Calls `visit` with the first square of each *image* of a tile that overlaps the board.
    ///
    /// An image is the tile, moved by whole widths or heights along the axes that wrap. There is at
    /// most one, unless the tile lies across a seam.
    #[inline(always)]
    pub(super) fn each_image(&self, Corner(x, y): Corner, mut visit: impl FnMut(Square)) {
        let across = Images::along(x, self.width, self.wrap.joins_x());
        let down = Images::along(y, self.height, self.wrap.joins_y());
        let mut y = down.last;
        while y > -(TILE_SIDE as i64) {
            let mut x = across.last;
            while x > -(TILE_SIDE as i64) {
                visit(Square::new(x as i32, y as i32));
                x -= across.period;
            }
            y -= down.period;
        }
    }

    /// The squares of a tile that are on the board, and not in the bitboard `squares`.
    #[inline(never)]
    pub(crate) fn tile_without(&self, squares: Option<&Bitboard>, corner: Corner) -> TileMask {
        self.tile_without_inlined(squares, corner)
    }

    /// [`tile_without`](Board::tile_without), for a loop that has wider vectors than the build
    /// assumes.
    #[inline(always)]
    pub(crate) fn tile_without_inlined(
        &self,
        squares: Option<&Bitboard>,
        corner: Corner,
    ) -> TileMask {
        let is_on_board =
            |first: i64, side: i32| (0..=i64::from(side) - TILE_SIDE as i64).contains(&first);
        if is_on_board(corner.0, self.width) && is_on_board(corner.1, self.height) {
            let members = match squares {
                Some(all) => all.tile(Square::new(corner.0 as i32, corner.1 as i32)),
                None => [0; TILE_SIDE],
            };
            return lanes(|x| !members[x]);
        }
        self.overhanging_tile_without(squares, corner)
    }

    /// [`tile_without`](Board::tile_without), for a tile that is not wholly on the board.
    #[inline(never)]
    fn overhanging_tile_without(&self, squares: Option<&Bitboard>, corner: Corner) -> TileMask {
        let mut mask = [0; TILE_SIDE];
        self.each_image(corner, |first| {
            let on_board = inside(first, (self.width, self.height));
            let members = squares.map_or([0; TILE_SIDE], |all| all.tile(first));
            mask = lanes(|x| mask[x] | on_board[x] & !members[x]);
        });
        mask
    }
}
