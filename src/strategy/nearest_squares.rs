//! The squares that lie nearest to a target as the crow flies, for `route_toward`.
//!
//! It scans each column in turn, outward from the target. It starts where the column comes nearest,
//! goes up and down from there, and passes over walls a word at a time.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::board::{Bitboard, TILE_SIDE};
use crate::rules::{Ruler, offset_between, shift};
use crate::sort::sort;
use crate::{Board, Result, Square, limits};

/// Of the squares that pass a test, all those with the shortest offset to `to`, in row-major order.
/// `from` passes it. The scan gives up with `None` after `max_words` words.
pub(super) fn nearest_squares(
    board: &Board,
    ruler: Ruler,
    [from, to]: [Square; 2],
    max_words: u64,
    passes: &dyn Fn(Square) -> bool,
) -> Result<Option<Vec<Square>>> {
    let columns = offsets_to(to.x, board.width(), board.wrap().joins_x());
    let rows = offsets_to(to.y, board.height(), board.wrap().joins_y());
    let mut least = ruler.length(offset_between(board, from, to));
    let mut nearest = alloc::vec![from];
    let mut words = 0;
    for gap in
        (0..board.width()).take_while(|&gap| gap <= *columns.end() || -gap >= *columns.start())
    {
        if ruler.is_column_beyond(gap, least) {
            break;
        }
        if words > max_words {
            return Ok(None);
        }
        for dx in [gap, -gap].into_iter().filter(|dx| columns.contains(dx)) {
            let best_dy = ruler
                .best_dy(dx)
                .clamp((*rows.start()).into(), (*rows.end()).into())
                as i32;
            for (mut dy, sign) in [(best_dy, -1), (best_dy + 1, 1)] {
                while rows.contains(&dy)
                    && let length = ruler.length((dx, dy))
                    && length <= least
                    && let Some(at) = shift(board, to, (-dx, -dy))
                {
                    words += 1;
                    let walls = board
                        .unlandable()
                        .map_or(0, |walls| consecutive_walls(walls, at, -sign));
                    if walls == 0 && passes(at) {
                        if length < least {
                            nearest.clear();
                            least = length;
                        }
                        limits::push(&mut nearest, at)?;
                        break;
                    }
                    dy += sign * walls.max(1);
                }
            }
        }
    }
    sort(&mut nearest);
    nearest.dedup();
    Ok(Some(nearest))
}

/// Along one axis, the offsets from all squares to the coordinate `to`.
fn offsets_to(to: i32, side: i32, wraps: bool) -> RangeInclusive<i32> {
    if wraps {
        -((side - 1) / 2)..=side / 2
    } else {
        to - (side - 1)..=to
    }
}

/// How many walls follow each other from `at`, going down its column or up it, as far as one word
/// of the bitboard tells.
fn consecutive_walls(walls: &Bitboard, at: Square, y_sign: i32) -> i32 {
    let word = walls.band(at.y as usize / TILE_SIDE)[at.x as usize];
    let row = at.y as usize % TILE_SIDE;
    (if y_sign > 0 {
        (word >> row).trailing_ones()
    } else {
        (word << (TILE_SIDE - 1 - row)).leading_ones()
    }) as i32
}
