//! A bit-sliced counter, in which the engines that search bitboards keep the distances.
//!
//! *Slice* `k` is a bitboard that holds bit `k` of every square's count. The tricks:
//!
//! 1. Each layer advances the count of all unseen squares. A square that the layer reaches is not
//!    unseen afterwards, and so keeps that count.
//! 2. The count is the Gray code of `steps + 1`, and zero means unreached. Consecutive Gray codes
//!    differ in one bit, so a layer writes only one slice.
//! 3. Every bit is stored inverted, so that cells which are all `UNSEEN` are also a blank counter.

use fearless_simd::{prelude::*, u16x16};

use crate::dispatch::outlined;
use crate::engine::simd::Chunk;

/// The count of a square at distance `steps`.
#[inline(always)]
pub(super) fn code(steps: u32) -> u16 {
    let count = (steps + 1) as u16;
    count ^ count >> 1
}

/// The slice in which the code of `steps` differs from the code of `steps - 1`.
#[inline(always)]
pub(super) fn slice_of(steps: u32) -> usize {
    (steps + 1).trailing_zeros() as usize
}

/// Turns a tile's slices into its rows of `steps + 1`. It undoes the Gray code, and transposes the
/// 16 × 16 bits of each lane: bit `y` of slice `k` becomes bit `k` of row `y`. Slices from `USED`
/// on are known to be blank.
///
/// It does not share the code of [`super::transpose`], which works on `u64` words in memory. Here
/// the rows are vectors that must stay in registers, and each round needs its own `outlined!`.
#[inline(always)]
pub(super) fn transpose<S: Simd, const USED: usize>(
    simd: S,
    slice: impl Fn(usize) -> Chunk,
) -> [u16x16<S>; 16] {
    let mut binary = u16x16::splat(simd, 0);
    let mut rows = [binary; 16];
    for bit in (0..USED).rev() {
        binary ^= !u16x16::load_array(simd, slice(bit));
        rows[bit] = binary;
    }
    outlined!(swap_blocks::<S, 1>(&mut rows, 0x5555));
    outlined!(swap_blocks::<S, 2>(&mut rows, 0x3333));
    outlined!(swap_blocks::<S, 4>(&mut rows, 0x0F0F));
    outlined!(swap_blocks::<S, 8>(&mut rows, 0x00FF));
    rows
}

/// Swaps the two off-diagonal blocks of side `BLOCK` in every block of twice the side.
#[inline(always)]
fn swap_blocks<S: Simd, const BLOCK: usize>(rows: &mut [u16x16<S>; 16], mask: u16) {
    for pair in 0..8 {
        let low = pair / BLOCK * 2 * BLOCK + pair % BLOCK;
        let differ = (rows[low] >> BLOCK as u32 ^ rows[low + BLOCK]) & mask;
        rows[low + BLOCK] ^= differ;
        rows[low] ^= differ << BLOCK as u32;
    }
}
