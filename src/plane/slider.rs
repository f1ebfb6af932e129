//! The rook, the bishop and the queen in closed form, on any empty rectangle.
//!
//! A rook or a queen needs at most two moves. A bishop may have to zigzag along a narrow board.

use smallvec::SmallVec;

use super::hull::{Vector, cross};
use crate::Square;

/// A rook (`straight`), a bishop (`diagonal`) or a queen (both), on an empty, non-wrapping board.
#[derive(Clone, Copy)]
pub(crate) struct Slider {
    pub(crate) straight: bool,
    pub(crate) diagonal: bool,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Slider {
    /// The least moves between two squares.
    pub(crate) fn steps(&self, from: Square, to: Square) -> Option<u32> {
        let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        if from == to {
            Some(0)
        } else if (self.straight && (x == 0 || y == 0)) || (self.diagonal && x == y) {
            Some(1)
        } else if self.straight {
            Some(2)
        } else if x % 2 != y % 2 {
            None
        } else if x > y {
            zigzag(x, self.height, from.y, to.y)
        } else {
            zigzag(y, self.width, from.x, to.x)
        }
    }

    /// Candidates for the square after `at` on a shortest path to `to`, which must be at least two
    /// moves away.
    ///
    /// All are one move from `at`. On each line through `at`, they include the first and the last
    /// square that is on a shortest path. The caller must discard those that are on none.
    pub(crate) fn turning_points(&self, at: Square, to: Square) -> SmallVec<[Square; 16]> {
        let steps = self.steps(at, to);
        let mut points = SmallVec::new();
        if steps == Some(2) {
            // The piece turns where a line through `at` meets a line through `to`.
            let gap = (i64::from(to.x - at.x), i64::from(to.y - at.y));
            for line in self.lines() {
                for other in self.lines() {
                    let hops = cross(gap, other).checked_div(cross(line, other));
                    points.extend(hops.and_then(|hops| self.slide(at, line, hops)));
                }
            }
            return points;
        }
        // The farther a bishop goes towards the boundary, the farther its zigzag gets. So the
        // squares on a shortest path run from some point of a ray to the ray's end.
        for ray in self.lines().flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)]) {
            let along = |hops| self.slide(at, ray, hops);
            let is_nearer = |hops| along(hops).is_some_and(|next| self.steps(next, to) < steps);
            let last = first_where(1, 1 << 31, |hops| along(hops).is_none()) - 1;
            let first = first_where(1, last, is_nearer);
            points.extend([first, last].into_iter().filter_map(along));
        }
        points
    }

    /// One of the two directions of each line along which the piece slides.
    #[inline]
    fn lines(&self) -> impl Iterator<Item = Vector> {
        let all = [
            ((1, 0), self.straight),
            ((0, 1), self.straight),
            ((1, 1), self.diagonal),
            ((1, -1), self.diagonal),
        ];
        all.into_iter()
            .filter_map(|(line, slides)| slides.then_some(line))
    }

    /// The square `hops` × `(dx, dy)` from `at`, if it is on the board.
    #[inline]
    fn slide(&self, at: Square, (dx, dy): Vector, hops: i64) -> Option<Square> {
        let x = i64::from(at.x) + hops * dx;
        let y = i64::from(at.y) + hops * dy;
        let inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        inside.then(|| Square::new(x as i32, y as i32))
    }
}

/// Binary search for the first number from `low` to `high` that passes `test`, or `high` if none
/// does. Every number after one that passes must pass too.
fn first_where(mut low: i64, mut high: i64, test: impl Fn(i64) -> bool) -> i64 {
    while low < high {
        let middle = (low + high) / 2;
        if test(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}

/// The moves that a bishop needs to travel `length` squares along a strip `width` squares wide.
///
/// `from` and `to` are the positions of the two ends across the strip. The ends must be of one
/// colour, and not on one diagonal. The bishop gets farthest by bouncing between the two sides, and
/// can cover any shorter length by turning early.
fn zigzag(length: u32, width: i32, from: i32, to: i32) -> Option<u32> {
    let across = width - 1;
    if across <= 0 {
        return None;
    }
    // The first move goes `first` squares to a side, and the last comes `last` squares from a side.
    // The crossings in between are odd in number if those sides are opposite, and otherwise even.
    let moves = |first: i32, last: i32, opposite: bool| {
        let crossings = length
            .saturating_sub(first as u32 + last as u32)
            .div_ceil(across as u32);
        2 + crossings + (crossings + u32::from(opposite)) % 2
    };
    let choices = [
        moves(from, to, false),
        moves(from, across - to, true),
        moves(across - from, across - to, false),
        moves(across - from, to, true),
    ];
    choices.into_iter().min()
}
