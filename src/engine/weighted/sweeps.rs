//! Relaxes a tile by Gauss–Seidel sweeps, for pieces whose leaps are among the king's or among the knight's.
//!
//! A sweep down keeps the last rows in registers and shifts their lanes, so a route that never turns back is found in one
//! sweep, where rounds would take one pass for each of its moves. The shifts have to be known at compile time.
//!
//! ```text
//!   king               knight
//!                      . a . a .      a: from two rows back, shifted by 1
//!   . b b b .          b . . . b      b: from the last row, shifted by NEAR = 1 or 2
//!   . s T s .          . . T . .      s: from the row's own last value, twice in a sweep
//! ```
//!
//! Sweeps take nothing from the halo. It does not change during a visit, so one pass of rounds before them is enough.

use fearless_simd::prelude::*;

use super::field::{HOME, SIDE, STRIDE, Scratch, load};
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::engine::simd::{to_left, to_right};
use crate::moves::Offset;
use crate::rules::Addends;

/// The leaps that a piece's are among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stencil {
    Wazir,
    King,
    Knight,
}

impl Stencil {
    /// Those that go down, from left to right, and then one along the row. Each one's opposite is a leap too.
    fn leaps(self) -> [Offset; 4] {
        match self {
            Stencil::Wazir | Stencil::King => [(-1, 1), (1, 1), (0, 1), (1, 0)],
            Stencil::Knight => [(-2, 1), (2, 1), (-1, 2), (1, 2)],
        }
    }

    /// The shape of these leaps if none is there twice, and for each leap of the shape its index among them, if any.
    pub(super) fn of(
        leaps: impl Iterator<Item = Offset> + Clone,
    ) -> Option<(Stencil, [Option<u8>; 8])> {
        let (dx, dy) = leaps.clone().next()?;
        let (shape, mut indices) = (
            if (dx * dy).abs() == 2 {
                Stencil::Knight
            } else {
                Stencil::King
            },
            [None; 8],
        );
        for (index, (dx, dy)) in (0..).zip(leaps) {
            let is_back = dy < 0 || (dy == 0 && dx < 0);
            let place = shape
                .leaps()
                .iter()
                .position(|&leap| leap == if is_back { (-dx, -dy) } else { (dx, dy) })?;
            indices[4 * usize::from(is_back) + place]
                .replace(index)
                .is_none()
                .then_some(())?;
        }
        let is_straight =
            shape == Stencil::King && [0, 1, 4, 5].iter().all(|&place| indices[place].is_none());
        Some((if is_straight { Stencil::Wazir } else { shape }, indices))
    }
}

/// Sweeps down and up until nothing changes. `addends` are in the order of
/// [`Stencil::of`], and `changed` has a bit for each row that has changed since the tile was last settled.
#[inline(never)]
pub(super) fn settle<S, C, V>(
    simd: S,
    scratch: &mut Scratch<C>,
    shape: Stencil,
    addends: [&Addends<C>; 8],
    changed: u16,
) where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; SIDE]>,
{
    simd.vectorize(
        #[inline(always)]
        || sweep_all::<S, C, V>(simd, scratch, shape, addends, changed),
    );
}

#[inline(always)]
fn sweep_all<S, C, V>(
    simd: S,
    scratch: &mut Scratch<C>,
    shape: Stencil,
    addends: [&Addends<C>; 8],
    changed: u16,
) where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; SIDE]>,
{
    // Going up, the leaps are the opposites, so left and right change places.
    let [a, b, c, d, e, f, g, h] = addends;
    let (down, up) = if shape == Stencil::Knight {
        ([a, b, c, d, d], [f, e, h, g, g])
    } else {
        ([a, b, c, d, h], [f, e, g, d, h])
    };
    // A sweep leaves nothing for its own leaps across rows to do, so the next need only start from the rows that it changed.
    let (mut changed, mut unswept, mut is_down) = (changed, changed, true);
    while changed != 0 {
        let (addends, flip, dirty) = if is_down {
            (down, 0, changed)
        } else {
            (up, SIDE - 1, changed.reverse_bits())
        };
        let lowered = match shape {
            Stencil::Wazir => outlined!(sweep::<S, C, V, 0>(simd, scratch, addends, flip, dirty)),
            Stencil::King => outlined!(sweep::<S, C, V, 1>(simd, scratch, addends, flip, dirty)),
            Stencil::Knight => outlined!(sweep::<S, C, V, 2>(simd, scratch, addends, flip, dirty)),
        };
        (changed, unswept, is_down) = (lowered | unswept, 0, !is_down);
    }
}

/// One sweep over the rows `y ^ flip`, from the first `y` in `dirty` until nothing more can change. Returns a bit for each
/// row that it changed.
#[inline(always)]
fn sweep<S, C, V, const NEAR: usize>(
    simd: S,
    scratch: &mut Scratch<C>,
    addends: [&Addends<C>; 5],
    flip: usize,
    dirty: u16,
) -> u16
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; SIDE]>,
{
    let unseen = V::splat(simd, C::UNSEEN);
    let (mut last, mut before, mut lowered) = (unseen, unseen, 0);
    let (first, end) = (
        dirty.trailing_zeros() as usize,
        dirty.ilog2() as usize + NEAR.max(1),
    );
    // The rows within a leap of the next one.
    let behind = |place: usize| {
        (if NEAR == 2 {
            1 << ((place - 2) ^ flip)
        } else {
            0
        }) | 1 << ((place - 1) ^ flip)
    };
    let mut place = first;
    while place < SIDE && (place <= end || lowered & behind(place) != 0) {
        let y = (place ^ flip) % SIDE;
        let plus = |cells: V, leap: usize| {
            cells.saturating_add(V::load_array_ref(simd, &addends[leap][y]))
        };
        let index = HOME + y * STRIDE;
        let old: V = load(simd, scratch, index);
        // What depends on the last row comes last, as each row has to wait for it.
        let mut new = old;
        if NEAR == 2 {
            new = new.min(
                plus(to_left::<S, V, 1>(before, C::UNSEEN), 2)
                    .min(plus(to_right::<S, V, 1>(before, C::UNSEEN), 3)),
            );
        } else {
            new = new.min(
                plus(load(simd, scratch, index - 1), 3)
                    .min(plus(load(simd, scratch, index + 1), 4)),
            );
            new = new.min(
                plus(to_right::<S, V, 1>(new, C::UNSEEN), 3)
                    .min(plus(to_left::<S, V, 1>(new, C::UNSEEN), 4)),
            );
            new = new.min(plus(last, 2));
        }
        if NEAR > 0 {
            new = new
                .min(plus(to_left::<S, V, NEAR>(last, C::UNSEEN), 0))
                .min(plus(to_right::<S, V, NEAR>(last, C::UNSEEN), 1));
        }
        lowered |= u32::from(old.simd_eq(new).any_false()) << y;
        place += 1;
        new.store_slice(&mut scratch[index..index + SIDE]);
        (before, last) = (last, new);
    }
    lowered as u16
}
