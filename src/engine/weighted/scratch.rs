//! The *scratch area*, which holds a copy of one tile and of the cells around it, its halo.
//!
//! Its size is fixed, so every leap is a load at a fixed offset that needs no bounds check. A row
//! of 16-bit cells is one cache line long, so no load from an aligned scratch area straddles two.
//!
//! ```text
//!    8      16      8
//!   +---+--------+---+
//!   |   |        |   |  8
//!   +---+--------+---+
//!   | [ssssssss] |   |     a leap of (+2, +1) loads `s`, adds its steps, and lowers `d`
//!   |   [dddddddd]   |  16
//!   +---+--------+---+
//!   |   |        |   |  8
//!   +---+--------+---+
//! ```

use fearless_simd::prelude::*;

use crate::board::TILE_SIDE;

/// The depth of the halo, and so the longest leap along either axis.
pub(super) const HALO: usize = 8;

/// The length of a row of the scratch area.
pub(super) const STRIDE: usize = TILE_SIDE + 2 * HALO;

/// The index of the tile's first cell in the scratch area.
pub(super) const HOME: usize = HALO * STRIDE + HALO;

/// The scratch area's `STRIDE` rows and 17 more, so that the compiler can see that 16 rows from any
/// index in the area are in bounds. Cells that no leap reads may hold anything.
pub(super) const SCRATCH_LEN: usize = STRIDE * (STRIDE + TILE_SIDE + 1);

pub(super) type Scratch<C> = [C; SCRATCH_LEN];

/// The 16 cells from `index` on.
#[inline(always)]
pub(super) fn load<
    S: Simd,
    C: SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
>(
    simd: S,
    cells: &[C],
    index: usize,
) -> V {
    V::from_slice(simd, &cells[index..index + TILE_SIDE])
}
