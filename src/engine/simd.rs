//! What the vector engines share: sixteen cells at a time, and the choice of instructions.

use fearless_simd::Level;

use crate::map::Cell;

pub(super) const LANES: usize = 16;

pub(super) type Chunk = [u16; LANES];

/// The best instructions of this processor; without `std`, the best that the build assumes.
#[inline]
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// How many cells to skip so that vectors do not straddle cache lines. Less than one vector's worth.
pub(super) fn to_alignment<C>(cells: &[C]) -> usize {
    cells.as_ptr().addr().wrapping_neg() % size_of::<Chunk>() / size_of::<C>()
}

/// `UNSEEN` in the lanes of a row's last vector that lie beyond its `width`, and zero in the others.
#[inline]
pub(super) fn beyond<C: Cell, const L: usize>(width: usize) -> [C; L] {
    let last = C::new(((width - 1) % L) as u32);
    core::array::from_fn(|lane| if C::new(lane as u32) > last { C::UNSEEN } else { C::new(0) })
}
