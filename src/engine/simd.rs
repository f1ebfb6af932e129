//! Helpers that the vector engines share, for vectors of sixteen cells and for tiles.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u8x32, u16x16};

use crate::board::{Span, TILE_SIDE, Window, rows_of_band};
use crate::cell::Cell;
use crate::dispatch::is_sse2;
use crate::{Result, limits};

/// The 16-bit lanes of a vector. A tile's side, [`TILE_SIDE`], is equally long.
pub(super) const LANES: usize = 16;

/// A vector in memory: sixteen cells of a row, or the sixteen columns of a tile's bitboard.
pub(super) type Chunk = [u16; LANES];

/// How many cells to skip so that no vector straddles two cache lines. It is less than one vector.
pub(super) fn to_alignment<C>(cells: &[C]) -> usize {
    cells.as_ptr().addr().wrapping_neg() % size_of::<Chunk>() / size_of::<C>()
}

/// `UNSEEN` in the lanes of a row's last vector that lie beyond its `width`, and zero in the
/// others.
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

/// Calls `visit` with the column and the band of each tile that lies within 16 squares of the given
/// tile across a seam. It may also name other tiles nearby, and name a tile twice.
pub(super) fn across_seams(
    window: &Window,
    (column, band): (usize, usize),
    visit: &mut dyn FnMut((usize, usize)),
) {
    if is_near_seam(column, window.x) || is_near_seam(band, window.y) {
        let columns = tiles_near(column, window.x);
        tiles_near(band, window.y).for_each(|band| {
            columns.clone().for_each(|column| visit((column, band)));
        });
    }
}

/// The index of the last tile along an axis.
fn last_tile(axis: Span) -> usize {
    (axis.len as usize - 1) / TILE_SIDE
}

/// Whether a tile is within 16 squares of an axis's seam. The last tile may be narrow, so the one
/// before it counts too.
fn is_near_seam(tile: usize, axis: Span) -> bool {
    axis.joined && (tile == 0 || tile + 1 >= last_tile(axis))
}

/// Along one axis: a tile, its two neighbours, and the tiles near it across the seam.
fn tiles_near(tile: usize, axis: Span) -> impl Iterator<Item = usize> + Clone {
    let last = last_tile(axis);
    let beside = tile.saturating_sub(1)..(tile + 1).min(last) + 1;
    let at_start = axis.joined && tile == 0;
    let at_end = axis.joined && tile + 1 >= last;
    let across = [
        at_start.then_some(last),
        at_start.then_some(last.saturating_sub(1)),
        at_end.then_some(0),
    ];
    beside.chain(across.into_iter().flatten())
}

/// The byte indices with which [`shuffled`] moves a tile right by `dx` columns, from -16 to 16.
#[inline(always)]
pub(super) fn column_shuffle<S: Simd>(simd: S, dx: i32) -> u8x32<S> {
    // An index beyond the vector reads zero, and so does one that is below it and wraps.
    u8x32::load_array(simd, core::array::from_fn(|byte| byte as u8)) - (2 * dx) as u8
}

/// Byte `i` of the result is byte `bytes[i]` of the tile, or zero if that index is out of range.
// It is not forced inline: unoptimised, it is tens of kilobytes.
#[inline]
pub(super) fn shuffled<S: Simd>(tile: u16x16<S>, bytes: u8x32<S>) -> u16x16<S> {
    // SSE2 has no such shuffle, so it moves one byte at a time, in too much code to repeat.
    if is_sse2(tile.simd) {
        #[inline(never)]
        fn by_bytes<S: Simd>(tile: u16x16<S>, bytes: u8x32<S>) -> u16x16<S> {
            tile.swizzle_dyn_precise(bytes)
        }
        return by_bytes(tile, bytes);
    }
    tile.simd.vectorize(
        #[inline(always)]
        || tile.swizzle_dyn_precise(bytes),
    )
}
