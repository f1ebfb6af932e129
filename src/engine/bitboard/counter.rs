//! A bit-sliced counter, in which the engines that search bitboards keep the steps.
//!
//! *Slice* `k` is a bitboard of bit `k` of every square's count. The count is the Gray code of `steps + 1`, so zero means
//! unreached. Each layer moves all unseen squares on to its code, and those that it finds stay there. The codes of two
//! layers in a row differ in one bit, so a layer writes one slice.
//!
//! Every bit is stored inverted, so that cells which are all `UNSEEN` are also a blank counter.

use fearless_simd::{prelude::*, u16x16};

use crate::dispatch::outlined;
use crate::engine::simd::Chunk;

#[inline(always)]
pub(super) fn code(steps: u32) -> u16 {
    let count = (steps + 1) as u16;
    count ^ count >> 1
}

/// The slice in which the code of `steps` differs from the one before.
#[inline(always)]
pub(super) fn slice_of(steps: u32) -> usize {
    (steps + 1).trailing_zeros() as usize
}

/// Undoes the Gray code, and transposes the 16 × 16 bits of each lane: bit `y` of slice `k` becomes bit `k` of row `y`.
/// Slices from `USED` on are known to be blank.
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

/// Swaps the two off-diagonal blocks of side `SIDE` in every block of twice that side.
#[inline(always)]
fn swap_blocks<S: Simd, const SIDE: usize>(rows: &mut [u16x16<S>; 16], mask: u16) {
    for pair in 0..8 {
        let low = pair / SIDE * 2 * SIDE + pair % SIDE;
        let differ = (rows[low] >> SIDE as u32 ^ rows[low + SIDE]) & mask;
        rows[low + SIDE] ^= differ;
        rows[low] ^= differ << SIDE as u32;
    }
}
