//! The vector work of one visit: take better cells from the four neighbours, relax all leaps until
//! nothing changes, and find which neighbours now have worse copies.
//!
//! Vector `i` holds rows `i` and `i + 4`. The row above or below is then mostly just another
//! vector, so the block stays in registers. `REACH` is the overlap of two blocks, and `STRIDE` is
//! `8 - REACH`.

use fearless_simd::prelude::*;

use super::plan::{KING, Plan};
use super::rows::{Block, Rows, each_vector};
use crate::dispatch::outlined;

/// The cells of the four neighbours: left, right, above and below.
pub(super) type Neighbours<'a, V> = [&'a Block<<V as SimdBase<<V as Rows>::Token>>::Element>; 4];

/// The neighbours' copies of the squares that they share with a block.
pub(super) struct Copies<V> {
    /// The shared columns in their places, with 0 between them.
    sides: [V; 4],
    /// `ends[j]` has rows `j` and `STRIDE + j`. Those are the first half of vector `j`, and the
    /// second half of vector `4 - REACH + j`.
    ends: [V; 4],
}

/// All ones in the first row of a vector.
#[inline(always)]
fn first_row<V: Rows>(zero: V) -> V {
    outlined!((!zero).slide::<8>(zero))
}

impl<V: Rows> Copies<V> {
    #[inline(always)]
    pub(super) fn read<const REACH: usize, const STRIDE: usize>(
        simd: V::Token,
        [left, right, above, below]: Neighbours<'_, V>,
    ) -> Copies<V> {
        let zero = V::all(simd, 0);
        let (left, right) = (V::load(simd, left), V::load(simd, right));
        let (above, below) = (V::load(simd, above), V::load(simd, below));
        Copies {
            sides: each_vector!(i => left[i].columns_from::<STRIDE>(zero) | zero.columns_from::<REACH>(right[i])),
            ends: each_vector!(j => above[(4 - REACH + j) % 4].slide::<8>(below[j])),
        }
    }

    /// The better of each cell and its copies.
    #[inline(always)]
    pub(super) fn improve<const REACH: usize>(&self, cells: [V; 4]) -> [V; 4] {
        let first = first_row(V::all(cells[0].token(), 0));
        let mut cells = each_vector!(i => cells[i].max(self.sides[i]));
        for j in 0..REACH {
            cells[j] = outlined!(cells[j].max(self.ends[j] & first));
            cells[4 - REACH + j] = outlined!(cells[4 - REACH + j].max(self.ends[j] & !first));
        }
        cells
    }

    /// For each neighbour, the best score among the cells that beat its copies, or 0.
    #[inline(always)]
    pub(super) fn best_news<const REACH: usize>(&self, cells: [V; 4], scores: [V; 4]) -> [u32; 4] {
        let zero = V::all(cells[0].token(), 0);
        let first = first_row(zero);
        let columns =
            V::best(each_vector!(i => cells[i].simd_le(self.sides[i]).select(zero, scores[i])));
        let columns = outlined!(columns.max(columns.slide::<8>(zero)));
        let (mut left, mut right, mut rows) = (0, 0, zero);
        for j in 0..REACH {
            let own = outlined!(cells[j] & first | cells[4 - REACH + j] & !first);
            let score = outlined!(scores[j] & first | scores[4 - REACH + j] & !first);
            rows = outlined!(rows.max(own.simd_le(self.ends[j]).select(zero, score)));
            left = left.max(V::number(columns[j]));
            right = right.max(V::number(columns[7 - j]));
        }
        rows = rows.max(rows.columns_from::<4>(zero));
        rows = rows.max(rows.columns_from::<2>(zero));
        rows = rows.max(rows.columns_from::<1>(zero));
        [left, right, V::number(rows[0]), V::number(rows[8])]
    }
}

/// A block, shifted by every offset within ±3, so that a leap is a look-up. Entry `[3 + dx][3 + y]`
/// holds rows `y` and `y + 4`, moved right by `dx`. With constant leaps the compiler keeps it in
/// registers.
pub(super) struct Shifted<V>([[V; 10]; 7]);

impl<V: Rows> Shifted<V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Token) -> Shifted<V> {
        Shifted([[V::all(simd, 0); 10]; 7])
    }

    /// Enters vector `i` of the block.
    #[inline(always)]
    fn put<const REACH: usize>(&mut self, i: usize, rows: V) {
        let zero = V::all(rows.token(), 0);
        self.put_column::<REACH>(3, i, rows);
        self.put_column::<REACH>(2, i, rows.columns_from::<1>(zero));
        self.put_column::<REACH>(4, i, zero.columns_from::<7>(rows));
        if REACH >= 2 {
            self.put_column::<REACH>(1, i, rows.columns_from::<2>(zero));
            self.put_column::<REACH>(5, i, zero.columns_from::<6>(rows));
        }
        if REACH >= 3 {
            self.put_column::<REACH>(0, i, rows.columns_from::<3>(zero));
            self.put_column::<REACH>(6, i, zero.columns_from::<5>(rows));
        }
    }

    #[inline(always)]
    fn put_column<const REACH: usize>(&mut self, column: usize, i: usize, rows: V) {
        let (column, zero) = (&mut self.0[column], V::all(rows.token(), 0));
        column[3 + i] = rows;
        if i < REACH {
            column[7 + i] = outlined!(rows.slide::<8>(zero));
        }
        if i + REACH >= 4 {
            column[i - 1] = outlined!(zero.slide::<8>(rows));
        }
    }

    /// The cells from which a leap lands on each vector.
    #[inline(always)]
    fn before(&self, dx: i32, dy: i32) -> &[V] {
        &self.0.as_flattened()[(10 * (3 + dx) + 3 - dy) as usize..][..4]
    }
}

/// Relaxes the first `N` of the [`KING`]'s leaps until nothing changes.
#[inline(always)]
pub(super) fn relax_king<V: Rows, const N: usize>(
    plan: &Plan<'_>,
    prices: &[Block<V::Element>],
    mut cells: [V; 4],
) -> [V; 4] {
    let simd = cells[0].token();
    let prices: [_; N] =
        core::array::from_fn(|leap| &prices[usize::from(plan.prices_of_king[leap])]);
    let mut shifted = Shifted::new(simd);
    each_vector!(i => shifted.put::<1>(i, cells[i]));
    loop {
        let old = cells;
        // Vectors 0 and 2 go together, and then 1 and 3, so that two chains of work overlap.
        each_vector!(pair in [0, 1] => {
            for ((dx, dy), prices) in KING.into_iter().zip(prices) {
                let before = shifted.before(dx, dy);
                for i in [pair, pair + 2] {
                    cells[i] = cells[i].max(before[i].pay(V::from_slice(simd, &prices.0[i])));
                }
            }
            shifted.put::<1>(pair, cells[pair]);
            shifted.put::<1>(pair + 2, cells[pair + 2]);
        });
        if V::are_equal(old, cells) {
            return cells;
        }
    }
}

/// Like [`relax_king`], for the plan's leaps. Those that share their prices pay them once.
#[inline(always)]
pub(super) fn relax_any<V: Rows, const REACH: usize>(
    plan: &Plan<'_>,
    prices: &[Block<V::Element>],
    shifted: &mut Shifted<V>,
    mut cells: [V; 4],
) -> [V; 4] {
    let simd = cells[0].token();
    let zero = V::all(simd, 0);
    loop {
        let old = cells;
        for (i, rows) in cells.into_iter().enumerate() {
            outlined!(shifted.put::<REACH>(i, rows));
        }
        let mut best = [zero; 4];
        for leap in &plan.leaps {
            let before = shifted.before(leap.offset.0.into(), leap.offset.1.into());
            best = each_vector!(i => best[i].max(before[i]));
            if !leap.shares_with_next {
                let prices = V::load(simd, &prices[usize::from(leap.prices)]);
                cells = each_vector!(i => cells[i].max(best[i].pay(prices[i])));
                best = [zero; 4];
            }
        }
        if V::are_equal(old, cells) {
            return cells;
        }
    }
}
