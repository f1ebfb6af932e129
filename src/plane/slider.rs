//! The rook, the bishop and the queen in closed form, on any open rectangle.

use smallvec::SmallVec;

use crate::Square;

/// A piece that slides, on an open, flat board.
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

    /// Squares one move from `at`, which is at least two from `to`. On each line they include the first and the last of
    /// those that are next on a shortest path.
    pub(crate) fn turning_points(&self, at: Square, to: Square) -> SmallVec<[Square; 16]> {
        let all = [
            ((1, 0), self.straight),
            ((0, 1), self.straight),
            ((1, 1), self.diagonal),
            ((1, -1), self.diagonal),
        ];
        let lines = || all.into_iter().filter(|line| line.1).map(|line| line.0);
        let along = |(dx, dy): (i64, i64), hops: i64| {
            let (x, y) = (i64::from(at.x) + hops * dx, i64::from(at.y) + hops * dy);
            let inside =
                (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
            inside.then(|| Square::new(x as i32, y as i32))
        };
        let (steps, mut points) = (self.steps(at, to), SmallVec::new());
        if steps == Some(2) {
            // Where a line through `at` meets one through `to`.
            let gap = (i64::from(to.x - at.x), i64::from(to.y - at.y));
            for (line, other) in lines().flat_map(|line| lines().map(move |other| (line, other))) {
                let hops = super::cross(gap, other).checked_div(super::cross(line, other));
                points.extend(hops.and_then(|hops| along(line, hops)));
            }
            return points;
        }
        // The farther a bishop goes towards the edge, the farther its zigzag gets, so the squares that are next run
        // from some point of a ray to its end.
        for ray in lines().flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)]) {
            let end = first_where(1, 1 << 31, |hops| along(ray, hops).is_none()) - 1;
            let is_next = |hops| along(ray, hops).is_some_and(|next| self.steps(next, to) < steps);
            points.extend(
                [first_where(1, end, is_next), end]
                    .into_iter()
                    .filter_map(|hops| along(ray, hops)),
            );
        }
        points
    }
}

/// The first number from `low` to `high` that passes a test which all greater ones pass too, or else `high`.
fn first_where(mut low: i64, mut high: i64, test: impl Fn(i64) -> bool) -> i64 {
    while low < high {
        let middle = (low + high) / 2;
        (low, high) = if test(middle) {
            (low, middle)
        } else {
            (middle + 1, high)
        };
    }
    high
}

/// The bishop's moves to get `length` along a strip `side` wide, between two places across it that are on no diagonal.
///
/// It gets farthest by bouncing between the edges, and any less far by turning early.
fn zigzag(length: u32, side: i32, from: i32, to: i32) -> Option<u32> {
    let across = side - 1;
    // The first move goes to one edge. The last comes from the same if the moves between are even, else from the other.
    let moves = |first: i32, last: i32, parity: u32| {
        let between = length
            .saturating_sub(first as u32 + last as u32)
            .div_ceil(across as u32);
        2 + between + (between + parity) % 2
    };
    let ends = [
        (from, to, 0),
        (from, across - to, 1),
        (across - from, across - to, 0),
        (across - from, to, 1),
    ];
    (across > 0).then(|| {
        ends.into_iter()
            .map(|(first, last, parity)| moves(first, last, parity))
            .min()
    })?
}
