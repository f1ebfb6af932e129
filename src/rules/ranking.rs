//! Breaks ties between goals that take as many steps, by the lengths of their offsets.

use super::offset_between;
use crate::moves::Offset;
use crate::{Board, MoveKind, Moves, Square};

/// Measures offsets as they look on the piece's grid.
///
/// The squared length of an offset is in proportion to the sum of its squared cross products with
/// the grid's axes. A square grid has two axes, and a hex grid three, in whatever coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    /// The third is `(0, 0)` on a square grid.
    axes: [Offset; 3],
}

fn cross((a, b): Offset, (c, d): Offset) -> i128 {
    i128::from(i64::from(a) * i64::from(d)) - i128::from(i64::from(b) * i64::from(c))
}

impl Ruler {
    /// For a piece as its caller gave it.
    pub(crate) fn of(piece: &Moves) -> Ruler {
        Ruler {
            axes: hex_axes(piece).unwrap_or([(1, 0), (0, 1), (0, 0)]),
        }
    }

    #[inline]
    pub(crate) fn length(self, offset: Offset) -> u128 {
        let squared = |axis: Offset| cross(axis, offset).unsigned_abs().pow(2);
        self.axes.into_iter().map(squared).sum()
    }

    /// The `dy`, rounded down, at which an offset with this `dx` is shortest.
    pub(crate) fn best_dy(self, dx: i32) -> i128 {
        let sum =
            |term: fn(Offset) -> i64| -> i128 { self.axes.map(term).map(i128::from).iter().sum() };
        let slant = sum(|(x, y)| i64::from(x) * i64::from(y));
        if slant == 0 {
            return 0;
        }
        (slant * i128::from(dx)).div_euclid(sum(|(x, _)| i64::from(x).pow(2)))
    }

    /// Whether every offset that spans at least `|dx|` columns is longer than `length`.
    pub(crate) fn is_column_beyond(self, dx: i32, length: u128) -> bool {
        // The least length in the column is `dx² × determinant / self.length((0, 1))`. The products
        // may pass 128 bits, so they are rounded, with a margin.
        let [a, b, c] = self.axes;
        let squared = |number: i128| number as f64 * number as f64;
        let determinant = squared(cross(a, b)) + squared(cross(a, c)) + squared(cross(b, c));
        squared(dx.into()) * determinant > 1.000_001 * length as f64 * self.length((0, 1)) as f64
    }
}

/// Three of the leaps of a *hex piece*: it has six leaps in opposite pairs, of which one is the sum
/// of two others, and they do not lie on one line.
fn hex_axes(piece: &Moves) -> Option<[Offset; 3]> {
    let leaps: &[_; 6] = piece.list().try_into().ok()?;
    let wide = |index: usize| {
        let (dx, dy) = leaps[index].offset;
        (i64::from(dx), i64::from(dy))
    };
    let sum = |i: usize, j: usize| (wide(i).0 + wide(j).0, wide(i).1 + wide(j).1);
    // In row-major order, opposite leaps lie at opposite ends of the list. Of the last three, the
    // sum of two comes after both.
    let axes = [3, 4, 5].map(|index| leaps[index].offset);
    let is_hex = leaps.iter().all(|mv| mv.kind == MoveKind::Leap)
        && (0..3).all(|index| sum(index, 5 - index) == (0, 0))
        && sum(3, 4) == wide(5)
        && cross(axes[0], axes[1]) != 0;
    is_hex.then_some(axes)
}

/// The square to which the offsets of goals are measured, or from which.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    From(Square),
    To(Square),
}

/// An order of goals: by the lengths of their offsets, and then row-major.
#[derive(Clone, Copy)]
pub(crate) struct Ranking<'a> {
    pub(crate) board: &'a Board,
    pub(crate) ruler: Ruler,
    pub(crate) anchor: Anchor,
}

impl Ranking<'_> {
    pub(crate) fn rank(&self, goal: Square) -> (u128, Square) {
        let offset = match self.anchor {
            Anchor::From(from) => offset_between(self.board, from, goal),
            Anchor::To(to) => offset_between(self.board, goal, to),
        };
        (self.ruler.length(offset), goal)
    }
}

/// Whether a search prefers one goal to another. Each comes with its steps. Without a ranking, ties
/// go to the first in row-major order.
#[inline]
pub(crate) fn is_preferred<S: Ord + Copy>(
    ranking: Option<&Ranking<'_>>,
    goal: (S, Square),
    other: (S, Square),
) -> bool {
    match ranking {
        Some(ranking) if goal.0 == other.0 => ranking.rank(goal.1) < ranking.rank(other.1),
        _ => goal < other,
    }
}

/// The goal that a search [prefers](is_preferred) to all others.
pub(crate) fn preferred<S: Ord + Copy>(
    ranking: Option<&Ranking<'_>>,
    goals: impl Iterator<Item = (S, Square)>,
) -> Option<(S, Square)> {
    goals.reduce(|best, goal| {
        if is_preferred(ranking, goal, best) {
            goal
        } else {
            best
        }
    })
}
