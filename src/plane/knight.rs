//! The knight's distances in closed form, on the endless board and on any open rectangle.

use crate::Square;

/// The least count of moves that is at least `bound` and ends on a square of the colour `parity`.
#[inline]
pub(crate) const fn with_parity(bound: u32, parity: u32) -> u32 {
    bound + ((bound ^ parity) & 1)
}

/// The moves for `x` columns and `y` rows, each less than 2³¹, on the endless board.
///
/// A move covers at most 2 along one axis and 3 along both, and changes colour. The least count that meets all three
/// bounds is enough, except for the offsets in [`NEAR_EXCEPTIONS`].
#[inline]
pub(crate) const fn on_plane(x: u32, y: u32) -> u32 {
    let longer = if x > y { x } else { y };
    let (straight, diagonal) = (longer.div_ceil(2), (x + y).div_ceil(3));
    let steps = with_parity(
        if straight > diagonal {
            straight
        } else {
            diagonal
        },
        x + y,
    );
    if x + y == 1 || (x == 2 && y == 2) {
        steps + 2
    } else {
        steps
    }
}

/// The offsets at which [`on_plane`] exceeds its bounds.
pub(crate) const NEAR_EXCEPTIONS: [(i32, i32); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (2, 2),
    (2, -2),
    (-2, 2),
    (-2, -2),
];

/// The least side at which the edges matter only between a corner and its diagonal neighbour.
pub(crate) const ROOMY: i32 = 5;

/// The moves between two squares of an open, flat `width` × `height` board.
#[inline]
pub(crate) fn on_rectangle(width: i32, height: i32, from: Square, to: Square) -> Option<u32> {
    if width.min(height) < ROOMY {
        let flip = |at: Square| Square::new(at.y, at.x);
        return if width <= height {
            on_strip(width, height, from, to)
        } else {
            on_strip(height, width, flip(from), flip(to))
        };
    }
    let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let is_corner =
        |at: Square| (at.x == 0 || at.x == width - 1) && (at.y == 0 || at.y == height - 1);
    if (x, y) == (1, 1) && (is_corner(from) || is_corner(to)) {
        return Some(4);
    }
    Some(on_plane(x, y))
}

/// The same on a board of at most 4 columns and at least as many rows.
fn on_strip(width: i32, height: i32, from: Square, to: Square) -> Option<u32> {
    /// From this many rows apart, the endless board's routes have room to zigzag in 3 columns.
    const FAR: u32 = 6;
    let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    match width {
        1 => (y == 0).then_some(0),
        2 => (y % 4 == 2 * x).then_some(y / 2),
        _ if y >= FAR => Some(on_plane(x, y)),
        _ => {
            let first = (from.y.min(to.y) - 5).max(0);
            let bit = |at: Square| 1 << (4 * (at.y - first) + at.x);
            flood(width, (height - first).min(16), bit(from), bit(to))
        }
    }
}

/// Searches up to 16 rows of up to 4 columns, held as a nibble a row.
fn flood(width: i32, height: i32, mut reached: u64, goal: u64) -> Option<u32> {
    let columns = |mask: u64| mask * 0x1111_1111_1111_1111;
    let board = columns((1 << width) - 1) >> (64 - 4 * height);
    let mut steps = 0;
    while reached & goal == 0 {
        let one_across = (reached & columns(0b0111)) << 1 | (reached & columns(0b1110)) >> 1;
        let two_across = (reached & columns(0b0011)) << 2 | (reached & columns(0b1100)) >> 2;
        let new = (one_across << 8 | one_across >> 8 | two_across << 4 | two_across >> 4)
            & board
            & !reached;
        if new == 0 {
            return None;
        }
        reached |= new;
        steps += 1;
    }
    Some(steps)
}
