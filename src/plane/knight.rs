//! The knight's distances in closed form, on the endless board and on any empty rectangle.
//!
//! The formula for the endless board also holds on a rectangle of at least 5 × 5, except between a
//! corner and its diagonal neighbour. Narrower boards have their own rules, in [`on_strip`].

use crate::Square;

/// Rounds `bound` up to a number that is odd if `parity` is odd, and even if it is even.
#[inline]
pub(crate) const fn with_parity(bound: u32, parity: u32) -> u32 {
    bound + ((bound ^ parity) & 1)
}

/// The moves for `x` columns and `y` rows, each less than 2³¹, on the endless board.
///
/// There are three constraints: a move covers at most 2 squares along one axis, covers 3 along both
/// together, and changes the square's colour. The least count that meets all three is the answer,
/// except for the offsets in [`NEAR_EXCEPTIONS`].
#[inline]
pub(crate) const fn on_plane(x: u32, y: u32) -> u32 {
    let longer = if x > y { x } else { y };
    let straight = longer.div_ceil(2);
    let diagonal = (x + y).div_ceil(3);
    let bound = if straight > diagonal {
        straight
    } else {
        diagonal
    };
    let steps = with_parity(bound, x + y);
    if x + y == 1 || (x == 2 && y == 2) {
        steps + 2
    } else {
        steps
    }
}

/// The offsets that take two moves more than the three constraints of [`on_plane`] ask for.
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

/// If both sides of a board are at least this long, its boundary lengthens only the route between a
/// corner and its diagonal neighbour.
pub(crate) const LEAST_REGULAR_SIDE: i32 = 5;

/// The moves between two squares of an empty, non-wrapping `width` × `height` board.
#[inline]
pub(crate) fn on_rectangle(width: i32, height: i32, from: Square, to: Square) -> Option<u32> {
    if width.min(height) < LEAST_REGULAR_SIDE {
        let transposed = |at: Square| Square::new(at.y, at.x);
        return if width <= height {
            on_strip(width, height, from, to)
        } else {
            on_strip(height, width, transposed(from), transposed(to))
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

/// [`on_rectangle`] for a board of at most 4 columns, whose height is at least its width.
fn on_strip(width: i32, height: i32, from: Square, to: Square) -> Option<u32> {
    /// In 3 or 4 columns, squares at least this many rows apart are as near as on the endless
    /// board.
    const FAR: u32 = 6;
    let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    match width {
        1 => (y == 0).then_some(0),
        // Every move changes column and goes 2 rows.
        2 => (y % 4 == 2 * x).then_some(y / 2),
        _ if y >= FAR => Some(on_plane(x, y)),
        _ => {
            // Search 16 rows, from 5 rows before the first of the two squares.
            let first_row = (from.y.min(to.y) - 5).max(0);
            let bit = |at: Square| 1 << (4 * (at.y - first_row) + at.x);
            bfs_in_word(width, (height - first_row).min(16), bit(from), bit(to))
        }
    }
}

/// Breadth-first search on up to 16 rows of up to 4 columns, in a bitboard of 4 bits for each row.
fn bfs_in_word(width: i32, height: i32, mut reached: u64, goal: u64) -> Option<u32> {
    let columns = |row: u64| row * 0x1111_1111_1111_1111;
    let board = columns((1 << width) - 1) >> (64 - 4 * height);
    let mut steps = 0;
    while reached & goal == 0 {
        let one_across = (reached & columns(0b0111)) << 1 | (reached & columns(0b1110)) >> 1;
        let two_across = (reached & columns(0b0011)) << 2 | (reached & columns(0b1100)) >> 2;
        // A shift by 8 bits goes two rows, and a shift by 4 goes one.
        let landings = one_across << 8 | one_across >> 8 | two_across << 4 | two_across >> 4;
        let new = landings & board & !reached;
        if new == 0 {
            return None;
        }
        reached |= new;
        steps += 1;
    }
    Some(steps)
}
