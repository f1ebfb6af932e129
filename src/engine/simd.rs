//! What the vector engines share: sixteen cells at a time, and tiles of sixteen such rows.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u8x32, u16x16};

use crate::board::{Span, Window, rows_of_band};
use crate::cell::Cell;
use crate::{Result, limits};

pub(super) const LANES: usize = 16;

pub(super) type Chunk = [u16; LANES];

/// How many cells to skip so that vectors do not straddle cache lines. Less than one vector's worth.
pub(super) fn to_alignment<C>(cells: &[C]) -> usize {
    cells.as_ptr().addr().wrapping_neg() % size_of::<Chunk>() / size_of::<C>()
}

/// `UNSEEN` in the lanes of a row's last vector that lie beyond its `width`, and zero in the others.
#[inline]
pub(super) fn beyond<C: Cell, const L: usize>(width: usize) -> [C; L] {
    let last = C::new(((width - 1) % L) as u32);
    core::array::from_fn(|lane| {
        if C::new(lane as u32) > last {
            C::UNSEEN
        } else {
            C::new(0)
        }
    })
}

/// Each lane's own number.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S) -> u16x16<S> {
    u16x16::load_array(simd, core::array::from_fn(|x| x as u16))
}

/// Every square of a window of one tile.
#[inline(always)]
pub(super) fn whole_tile<S: Simd>(simd: S, window: &Window) -> u16x16<S> {
    let column = u16x16::splat(simd, rows_of_band(0, window.height()));
    columns(simd)
        .simd_lt(window.x.len as u16)
        .select(column, u16x16::splat(simd, 0))
}

/// Makes a buffer that an earlier search left behind hold `len` copies of a value.
#[inline]
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) -> Result<&mut [T]> {
    if buffer.capacity() < len {
        *buffer = limits::with_capacity(len)?;
    }
    buffer.clear();
    buffer.resize(len, value);
    Ok(buffer)
}

/// Shows `visit` the column and the row of each 16 × 16 tile that lies across a seam from this one, within a tile's side,
/// and perhaps of others near it.
pub(super) fn across_seams(
    window: &Window,
    (column, row): (usize, usize),
    visit: &mut dyn FnMut((usize, usize)),
) {
    // The last tile of an axis may be narrow, so the one before it is near the seam too.
    let near = |at: usize, span: Span| {
        let last = (span.len as usize - 1) / LANES;
        let beyond = [
            (at == 0, last),
            (at == 0, last.saturating_sub(1)),
            (at + 1 >= last, 0),
        ];
        let beyond = beyond
            .into_iter()
            .filter_map(move |(is_near, other)| (span.joined && is_near).then_some(other));
        (
            span.joined && (at == 0 || at + 1 >= last),
            (at.saturating_sub(1)..(at + 1).min(last) + 1).chain(beyond),
        )
    };
    let ((at_x, columns), (at_y, rows)) = (near(column, window.x), near(row, window.y));
    if at_x || at_y {
        rows.for_each(|row| columns.clone().for_each(|column| visit((column, row))));
    }
}

/// Moves each lane to a later one, and pads the first.
// Unoptimised, each of these three is tens of kilobytes, so they are not forced inline.
#[inline]
pub(super) fn to_right<S: Simd, V: SimdBase<S>, const BY: usize>(
    lanes: V,
    padding: V::Element,
) -> V {
    lanes.token().vectorize(
        #[inline(always)]
        || lanes.shift_elements_right::<BY>(padding),
    )
}

/// Moves each lane to an earlier one, and pads the last.
#[inline]
pub(super) fn to_left<S: Simd, V: SimdBase<S>, const BY: usize>(
    lanes: V,
    padding: V::Element,
) -> V {
    lanes.token().vectorize(
        #[inline(always)]
        || lanes.shift_elements_left::<BY>(padding),
    )
}

/// The bytes for which [`shuffled`] moves a tile right by `dx` columns, of at most 16 either way.
#[inline(always)]
pub(super) fn column_shuffle<S: Simd>(simd: S, dx: i32) -> u8x32<S> {
    // An index beyond the vector reads zero, and so does one that is below it and wraps.
    u8x32::load_array(simd, core::array::from_fn(|byte| byte as u8)) - (2 * dx) as u8
}

/// Gives each byte the one that `bytes` names, or zero if there is no such byte.
#[inline]
pub(super) fn shuffled<S: Simd>(tile: u16x16<S>, bytes: u8x32<S>) -> u16x16<S> {
    tile.simd.vectorize(
        #[inline(always)]
        || tile.swizzle_dyn_precise(bytes),
    )
}
