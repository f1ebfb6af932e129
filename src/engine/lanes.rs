//! What the vector engines share: sixteen cells at a time, and the choice of instructions.

use fearless_simd::Level;

pub(super) const LANES: usize = 16;

pub(super) type Chunk = [u16; LANES];

/// The best instructions of this processor; without `std`, the best that the build assumes.
#[inline]
pub(super) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// How many cells to skip so that chunks do not straddle cache lines. Less than [`LANES`].
pub(super) fn to_alignment(cells: &[u16]) -> usize {
    cells.as_ptr().addr().wrapping_neg() % size_of::<Chunk>() / size_of::<u16>()
}

/// All ones in the lanes of a row's last chunk that lie beyond its `width`, and zero in the others.
#[inline]
pub(super) fn beyond(width: usize) -> Chunk {
    let used = ((width - 1) % LANES) as u16;
    core::array::from_fn(|lane| if lane as u16 > used { u16::MAX } else { 0 })
}
