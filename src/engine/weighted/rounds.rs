//! Relaxes the tile in the scratch area by Bellman–Ford, for any leaps.
//!
//! A *round* applies every leap to four rows at once, and a *pass* of four rounds covers the tile.
//! A load that partly overlaps a recent store has to wait for that store. So rounds alternate
//! between the two halves of the tile, and each takes every other row of its half.

use fearless_simd::prelude::*;

use super::scratch::{HOME, STRIDE, Scratch, load};
use crate::board::TILE_SIDE;
use crate::cell::Cell;
use crate::rules::Addends;

pub(super) const ROUNDS_PER_PASS: usize = 4;
const ROWS_PER_ROUND: usize = 4;

/// The first row of each round of a pass.
const FIRST_ROWS: [usize; ROUNDS_PER_PASS] = [0, 9, 1, 8];

/// From one row of a round to the next.
const ROW_STEP: usize = 2;

/// No origin is greater than `MOST_ORIGIN`, and no first row greater than `MOST_FIRST_ROW`.
/// Applying these bounds changes nothing, but lets the compiler drop the bounds checks.
const MOST_ORIGIN: usize = STRIDE * STRIDE - 1;
const MOST_FIRST_ROW: usize = TILE_SIDE - 1 - (ROWS_PER_ROUND - 1) * ROW_STEP;

/// For each leap, the index in the scratch area from which it lands on the tile's first cell.
#[derive(Clone, Copy)]
pub(super) struct Origins<'a> {
    /// The leaps that all use the first addends.
    pub(super) shared: &'a [u16],
    /// The leaps that have addends of their own.
    pub(super) others: &'a [u16],
}

/// Runs rounds until a whole pass changes nothing, or until `most_rounds` have run. Returns whether
/// any cell changed.
#[inline(always)]
pub(super) fn relax<S, C, V>(
    simd: S,
    scratch: &mut Scratch<C>,
    Origins { shared, others }: Origins<'_>,
    addends: &[Addends<C>],
    most_rounds: usize,
) -> bool
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
{
    let own_addends = &addends[usize::from(!shared.is_empty())..][..others.len()];
    let mut rounds = 0;
    // How many rounds in succession have changed nothing.
    let mut quiet = 0;
    while quiet < ROUNDS_PER_PASS && rounds < most_rounds {
        let first = FIRST_ROWS[rounds % ROUNDS_PER_PASS].min(MOST_FIRST_ROW);
        let addend = |addends: &Addends<C>, row: usize| {
            V::load_array_ref(simd, &addends[first + row * ROW_STEP])
        };
        let source = |origin: u16, row: usize| -> V {
            let origin = usize::from(origin) & MOST_ORIGIN;
            load(simd, scratch, origin + (first + row * ROW_STEP) * STRIDE)
        };

        let mut least = [V::splat(simd, C::UNSEEN); ROWS_PER_ROUND];
        if !shared.is_empty() {
            for &origin in shared {
                for (row, least) in least.iter_mut().enumerate() {
                    *least = least.min(source(origin, row));
                }
            }
            for (row, least) in least.iter_mut().enumerate() {
                *least = least.saturating_add(addend(&addends[0], row));
            }
        }
        for (&origin, addends) in others.iter().zip(own_addends) {
            for (row, least) in least.iter_mut().enumerate() {
                *least = least.min(source(origin, row).saturating_add(addend(addends, row)));
            }
        }

        let mut changes = V::splat(simd, C::new(0));
        for (row, least) in least.into_iter().enumerate() {
            let index = HOME + (first + row * ROW_STEP) * STRIDE;
            let old: V = load(simd, scratch, index);
            let new = old.min(least);
            changes |= old ^ new;
            new.store_slice(&mut scratch[index..index + TILE_SIDE]);
        }
        let is_quiet = changes.simd_eq(C::new(0)).all_true();
        quiet = if is_quiet { quiet + 1 } else { 0 };
        rounds += 1;
    }
    quiet < rounds
}
