//! A*'s heuristic for the 64 squares of a block at once.
//!
//! With `long` and `short` for the greater and the lesser of the columns and the rows between a
//! square and a box of goals, the bound is the greater of `a × long + b × short` and
//! `c × (long + short)`. That is exact on open ground for the wazir, the king and octile costs.

use fearless_simd::{i16x16, prelude::*};

use super::rows::{Rows, SIDE};
use crate::Square;
use crate::dispatch::outlined;
use crate::moves::LowerBound;
use crate::rules::{GoalBox, GoalBoxes};

/// Gaps are cut to this, so that their sums fit 16 bits. That only weakens the bound.
const MAX_GAP: i32 = 16_000;

/// The most fractional bits of a slope.
const MAX_FRACTION_BITS: u32 = 8;

/// Where a search is, and what is known of its moves.
pub(super) struct Terms {
    pub(super) bound: LowerBound,
    /// The cost of the cheapest square.
    pub(super) least_cost: u16,
    /// No estimate is greater than this, since a link may be faster than any move.
    pub(super) by_link: u32,
    /// For each axis its length if it wraps.
    pub(super) periods: [Option<i32>; 2],
}

#[derive(Default)]
pub(super) struct Estimate {
    /// Empty if every estimate is 0.
    boxes: GoalBoxes,
    periods: [Option<i32>; 2],
    /// `[a, b, c]`, with `fraction_bits` bits after the point.
    slopes: [u32; 3],
    fraction_bits: u32,
    /// A longer gap counts as this long, so that no product overflows a cell.
    max_gap: i16,
    /// No estimate is greater.
    max_steps: u32,
}

impl Estimate {
    /// For a search from around `start` in cells of at most `top`.
    pub(super) fn new(terms: &Terms, start: Square, boxes: GoalBoxes, top: u32) -> Estimate {
        let periods_fit = terms.periods.iter().flatten().all(|&side| side < MAX_GAP);
        let Some(first) = boxes.as_slice().first().filter(|_| periods_fit) else {
            return Estimate::default();
        };

        // Slopes get as many fractional bits as leave room for twice the gap at the start.
        let (x, y) = first.gap_without_wrap(start);
        let wanted_gap = 2 * u64::from(x.max(y)) + 64;
        let slopes_with = |bits: u32| terms.bound.symmetric_slopes(terms.least_cost, bits);
        let steepest = |[a, b, c]: [u64; 3]| (a + b).max(2 * c).max(1);
        let room = u64::from(top) / (wanted_gap * (steepest(slopes_with(0)) + 1));
        let fraction_bits = room.max(1).ilog2().min(MAX_FRACTION_BITS);
        let slopes = slopes_with(fraction_bits);
        let max_gap =
            (u64::from(top - (1 << fraction_bits)) / steepest(slopes)).min(MAX_GAP as u64);
        let max_steps = (max_gap * steepest(slopes)).div_ceil(1 << fraction_bits) as u32;
        Estimate {
            boxes,
            periods: terms.periods,
            slopes: slopes.map(|slope| slope.min(top.into()) as u32),
            fraction_bits,
            max_gap: max_gap as i16,
            max_steps: max_steps.min(terms.by_link),
        }
    }

    /// Whether it says more than 0 of any square.
    #[inline(always)]
    pub(super) fn is_informed(&self) -> bool {
        !self.boxes.as_slice().is_empty()
    }

    /// No square of a board whose longer side is this has a greater estimate.
    pub(super) fn max_steps(&self, side: i32) -> u32 {
        let [a, b, c] = self.slopes.map(u64::from);
        let across = (a + b).max(2 * c) * side as u64;
        ((across >> self.fraction_bits) + 1).min(self.max_steps.into()) as u32
    }

    /// The columns plus the rows from the middle of a block to the first box, by which ties are
    /// broken.
    #[inline(always)]
    pub(super) fn tie(&self, corner: Square) -> u32 {
        self.boxes.as_slice().first().map_or(0, |goal| {
            let (x, y) =
                goal.gap_without_wrap(Square::new(corner.x + SIDE / 2, corner.y + SIDE / 2));
            x + y
        })
    }

    /// The estimates of the block at `corner`, whose vector `i` holds the rows `i × ROW_STEP` and
    /// `i × ROW_STEP + SECOND_ROW`.
    #[inline(always)]
    pub(super) fn of_block<V: Rows, const ROW_STEP: i16, const SECOND_ROW: i16>(
        &self,
        simd: V::Token,
        corner: Square,
    ) -> [V; 4] {
        let columns = i16x16::load_array(simd, core::array::from_fn(|lane| lane as i16 % 8));
        let rows = i16x16::load_array(
            simd,
            core::array::from_fn(|lane| lane as i16 / 8 * SECOND_ROW),
        );
        let mut least = [V::all(simd, self.max_steps); 4];
        for GoalBox { first, last } in self.boxes.as_slice() {
            let x = outlined!(self.gaps(columns, first.x - corner.x, last.x - corner.x, 0));
            for (index, least) in (0..).zip(&mut least) {
                let rows = rows + index * ROW_STEP;
                let y = outlined!(self.gaps(rows, first.y - corner.y, last.y - corner.y, 1));
                *least = outlined!((*least).min(self.across::<V>(x, y)));
            }
        }
        least
    }

    /// How far each coordinate lies from a range along an axis.
    #[inline(always)]
    fn gaps<S: Simd>(&self, at: i16x16<S>, first: i32, last: i32, axis: usize) -> i16x16<S> {
        let splat = |number: i32| i16x16::splat(at.simd, number.clamp(-MAX_GAP, MAX_GAP) as i16);
        let mut gaps = (splat(first) - at).max(at - splat(last));
        if let Some(period) = self.periods[axis] {
            gaps = gaps.min(splat(period - (last - first)) - gaps);
        }
        gaps.max(0).min(self.max_gap)
    }

    #[inline(always)]
    fn across<V: Rows>(&self, x: i16x16<V::Token>, y: i16x16<V::Token>) -> V {
        let long = V::widen(x.max(y).bitcast());
        let short = V::widen(x.min(y).bitcast());
        let [a, b, c] = self.slopes;
        let bound = (long * V::cell(a) + short * V::cell(b)).max((long + short) * V::cell(c));
        // Steps are whole, so the bound rounds up.
        (bound + V::cell((1 << self.fraction_bits) - 1)) >> self.fraction_bits
    }
}
