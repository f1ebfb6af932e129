//! The board as a sweep sees it: turned and mirrored so that the start is `(0, 0)`, and neither
//! coordinate of the goal is negative. The coordinates are called `u` and `v`.

use crate::board::{Corner, TILE_SIDE, TileMask, lanes};
use crate::engine::bitboard::transpose::transpose;
use crate::moves::Offset;
use crate::rules::both;
use crate::{Board, Square};

/// The words of sixteen neighbouring lines.
pub(super) type Words = [u64; TILE_SIDE];

#[derive(Clone, Copy, Default)]
pub(super) struct Axes {
    start: Square,
    /// Whether `u` runs along `y`, so that the lines are rows and not columns.
    is_transposed: bool,
    /// For `u` and for `v`, 1 if it grows with the board's coordinate, and otherwise -1.
    signs: (i32, i32),
}

impl Axes {
    #[inline]
    pub(super) fn new(start: Square, goal: Square, is_transposed: bool) -> Axes {
        let sign = |length: i32| if length < 0 { -1 } else { 1 };
        let unmirrored = Axes {
            start,
            is_transposed,
            signs: (1, 1),
        };
        let (u, v) = unmirrored.of_square(goal);
        Axes {
            signs: (sign(u), sign(v)),
            ..unmirrored
        }
    }

    /// Swaps a pair for `x` and `y` into one for `u` and `v`, or back.
    #[inline(always)]
    pub(super) fn by_axis<T: Copy>(&self, (a, b): (T, T)) -> (T, T) {
        core::hint::select_unpredictable(self.is_transposed, (b, a), (a, b))
    }

    #[inline(always)]
    pub(super) fn of_offset(&self, offset: Offset) -> Offset {
        let (u, v) = self.by_axis(offset);
        (u * self.signs.0, v * self.signs.1)
    }

    #[inline(always)]
    pub(super) fn of_square(&self, at: Square) -> Offset {
        self.of_offset((at.x - self.start.x, at.y - self.start.y))
    }

    /// Undoes [`of_offset`](Axes::of_offset).
    #[inline(always)]
    pub(super) fn board_offset(&self, (u, v): Offset) -> Offset {
        self.by_axis((u * self.signs.0, v * self.signs.1))
    }

    /// The board's square at `(u, v)`.
    #[inline(always)]
    pub(super) fn square(&self, at: Offset) -> Square {
        let (dx, dy) = self.board_offset(at);
        Square::new(self.start.x + dx, self.start.y + dy)
    }

    /// The *floor* of the sixteen lines from `u` on: the squares that a route may pass through. Bit
    /// `k` of a word is the square at `v + k`, for `k` below `count`. The other bits are 0.
    #[inline(always)]
    pub(super) fn read_floor(&self, board: &Board, (u, v): Offset, count: u32) -> Words {
        debug_assert!((1..=u64::BITS).contains(&count));
        let side = TILE_SIDE as i32;
        let tile_count = count.div_ceil(side as u32) as i32;
        let near = self.square((u, v));
        let far = self.square((u + side - 1, v + side * tile_count - 1));
        let first = Corner::at(Square::new(near.x.min(far.x), near.y.min(far.y)));

        let mut tiles = [[0; TILE_SIDE]; 4];
        for (index, tile) in (0..tile_count).zip(&mut tiles) {
            *tile = floor_of_tile(board, first.plus(self.by_axis((0, side * index))));
        }
        let [a, b, c, d] = tiles;
        let low: [u32; TILE_SIDE] = lanes(|x| u32::from(a[x]) | u32::from(b[x]) << 16);
        let high: [u32; TILE_SIDE] = lanes(|x| u32::from(c[x]) | u32::from(d[x]) << 16);
        let mut words: Words = lanes(|x| u64::from(low[x]) | u64::from(high[x]) << 32);
        if self.is_transposed {
            transpose(&mut words);
        }
        if self.signs.0 < 0 {
            words.reverse();
        }
        if self.signs.1 < 0 {
            let unread = u64::BITS - (side * tile_count) as u32;
            words = lanes(|line| words[line].reverse_bits() >> unread);
        }
        lanes(|line| words[line] & u64::MAX >> (u64::BITS - count))
    }
}

#[inline(always)]
fn floor_of_tile(board: &Board, corner: Corner) -> TileMask {
    let landable = board.tile_without_inlined(board.unlandable(), corner);
    match board.traps() {
        None => landable,
        traps => both(landable, board.tile_without(traps, corner)),
    }
}
