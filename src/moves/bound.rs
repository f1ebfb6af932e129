//! A lower bound on the steps between two squares, from the columns and rows between them: what A*
//! calls an admissible heuristic.

use super::Move;

/// The greatest of three linear forms `a·|dx| + b·|dy|`, each of which is at most the cost of any
/// move by `(dx, dy)`.
///
/// The first form has the greatest possible `a`, the second the greatest `b`, and the third the
/// greatest `a = b`. On an empty board the bound is exact for the king, the wazir and octile costs,
/// and exact but for parity for the knight. A piece with an endless ride gets 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LowerBound {
    /// `(a, b)`, in units of 2⁻¹⁵ steps a square, rounded down. Each is less than 2³¹.
    forms: [(u32, u32); 3],
}

/// The fractional bits of a slope.
const FRACTION: u32 = 15;

/// The slope along an axis on which no move gets anywhere.
const STEEPEST: u64 = (u16::MAX as u64) << FRACTION;

/// The greatest `t` for which the form with the slopes `base + t·along` exceeds the cost of no
/// move.
const fn steepest(mut moves: &[Move], base: (u64, u64), along: (u64, u64)) -> u64 {
    let mut slope = STEEPEST;
    while let [mv, tail @ ..] = moves {
        let Some(hops) = mv.kind.max_hops() else {
            return 0;
        };
        let (x, y) = (
            mv.offset.0.unsigned_abs() as u64,
            mv.offset.1.unsigned_abs() as u64,
        );
        // A ride of `hops` hops shares its cost between them.
        let mut hop_cost = (mv.cost as u64) << FRACTION;
        if hops > 1 {
            hop_cost /= hops as u64;
        }
        let cost_left = hop_cost - (base.0 * x + base.1 * y);
        let length = along.0 * x + along.1 * y;
        if slope * length > cost_left {
            slope = cost_left / length;
        }
        moves = tail;
    }
    slope
}

impl LowerBound {
    pub(super) const fn of(moves: &[Move]) -> LowerBound {
        let x = steepest(moves, (0, 0), (1, 0));
        let y = steepest(moves, (0, 0), (0, 1));
        // With one slope at its steepest, the other takes what is left.
        let then_y = steepest(moves, (x, 0), (0, 1));
        let then_x = steepest(moves, (0, y), (1, 0));
        let both = steepest(moves, (0, 0), (1, 1)) as u32;
        LowerBound {
            forms: [
                (x as u32, then_y as u32),
                (then_x as u32, y as u32),
                (both, both),
            ],
        }
    }

    /// No route that ends `x` columns and `y` rows from its start takes fewer steps, if every
    /// square costs 1.
    #[inline(always)]
    pub(crate) fn steps(&self, (x, y): (u32, u32)) -> u64 {
        let [first, second, third] = self.forms;
        let form = |(a, b): (u32, u32)| u64::from(a) * u64::from(x) + u64::from(b) * u64::from(y);
        let greatest = form(first).max(form(second)).max(form(third));
        // Steps are whole, so the bound rounds up.
        (greatest + ((1 << FRACTION) - 1)) >> FRACTION
    }

    /// Like [`steps`](LowerBound::steps), on a board whose cheapest square costs `least_cost`.
    #[inline(always)]
    pub(crate) fn scaled_steps(&self, gap: (u32, u32), least_cost: u16) -> u32 {
        let steps = self.steps(gap).min(u32::MAX.into()) * u64::from(least_cost);
        steps.min(u32::MAX.into()) as u32
    }

    /// `[a, b, c]` such that a route takes at least `a × long + b × short` steps, and at least
    /// `c × (long + short)`, if it crosses `long` squares along either axis and `short` along the
    /// other. They have `bits` bits after the point, and are for squares that cost `least_cost`.
    #[inline]
    pub(crate) fn symmetric_slopes(&self, least_cost: u16, bits: u32) -> [u64; 3] {
        let [(slope_x, then_y), (then_x, slope_y), (both, _)] = self.forms;
        let long = slope_x.min(slope_y);
        let scaled = |slope: u32| (u64::from(slope) * u64::from(least_cost)) >> (FRACTION - bits);
        [
            scaled(long),
            scaled(long.min(then_x).min(then_y)),
            scaled(both),
        ]
    }

    /// How far a route of at most `steps` can travel along each axis, there and back together, if
    /// it must end `x` columns and `y` rows from its start. `None` if there is no bound.
    pub(crate) fn travel(&self, steps: u32, (x, y): (u32, u32)) -> [Option<u64>; 2] {
        let along = |slope: u32, other_slope: u32, other_gap: u32| {
            let spent_on_other_axis = u64::from(other_slope) * u64::from(other_gap);
            let left = (u64::from(steps) << FRACTION).saturating_sub(spent_on_other_axis);
            left.checked_div(slope.into())
        };
        let [(slope_x, then_y), (then_x, slope_y), (both, _)] = self.forms;
        let least = |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).min();
        [
            least(along(slope_x, then_y, y), along(both, both, y)),
            least(along(slope_y, then_x, x), along(both, both, x)),
        ]
    }
}
