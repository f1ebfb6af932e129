//! The transpose of bit matrices that are held in 64-bit words.

/// Transposes each of the `N` × `N` bit matrices that lie side by side in `N` words: bit `x` of a
/// matrix's word `y` becomes bit `y` of its word `x`. `N` is a power of two, and at most 64.
///
/// Each round is a delta swap, which exchanges the two off-diagonal quarters of every block. The
/// next round does that to blocks of half the side. With a constant `N` the loops would be unrolled
/// to five kilobytes.
#[inline(never)]
pub(in crate::engine) fn transpose(words: &mut [u64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        // The lower half of every `2 * side` bits.
        let mask = u64::MAX / ((1 << side) + 1);
        // There is no such block if `side` is `N` or more.
        for block in words.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & mask;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
    }
}
