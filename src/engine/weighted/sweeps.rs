//! Relaxes the tile in the scratch area by Gauss–Seidel sweeps, for pieces whose leaps are among
//! the king's or among the knight's.
//!
//! A *sweep* goes down the rows or up them. It keeps the last two rows in registers, and shifts
//! their lanes to make each leap. So one sweep finds any route that never turns back, where rounds
//! would take a pass for each move. The shifts must be known at compile time, hence the stencils:
//!
//! ```text
//!   king               knight
//!                      . a . a .      a: from two rows back, shifted by 1
//!   . b b b .          b . . . b      b: from the last row, shifted by at most `SHIFT`
//!   . s T s .          . . T . .      s: from the row itself, twice in each sweep
//! ```
//!
//! Sweeps do not read the rows above and below the tile. The halo does not change during a visit,
//! so one pass of rounds before the sweeps takes all that it gives.

use fearless_simd::prelude::*;

use super::scratch::{HOME, STRIDE, Scratch, load};
use crate::board::TILE_SIDE;
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::engine::simd::{to_left, to_right};
use crate::moves::Offset;
use crate::rules::Addends;

/// A set of leaps for which there is a sweep. A piece may have any subset of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stencil {
    Wazir,
    King,
    Knight,
}

/// For each of a stencil's eight leaps, its index among the piece's leaps, or `None` if the piece
/// lacks it. The order is [`Stencil::forward_leaps`], and then the opposite of each.
pub(crate) type LeapIndices = [Option<u8>; 8];

/// The places of the king's diagonals in [`LeapIndices`].
const DIAGONALS: [usize; 4] = [0, 1, 4, 5];

impl Stencil {
    /// The leaps that go down, or right along a row. The wazir is a king that lacks the diagonals.
    fn forward_leaps(self) -> [Offset; 4] {
        match self {
            Stencil::Wazir | Stencil::King => [(-1, 1), (1, 1), (0, 1), (1, 0)],
            Stencil::Knight => [(-2, 1), (2, 1), (-1, 2), (1, 2)],
        }
    }

    /// The smallest stencil that has all these leaps. `None` if there is none, or if a leap occurs
    /// twice.
    pub(super) fn of(
        leaps: impl Iterator<Item = Offset> + Clone,
    ) -> Option<(Stencil, LeapIndices)> {
        let (dx, dy) = leaps.clone().next()?;
        let stencil = match (dx * dy).abs() {
            2 => Stencil::Knight,
            _ => Stencil::King,
        };
        let forward_leaps = stencil.forward_leaps();
        let mut indices = [None; 8];
        for (index, (dx, dy)) in (0..).zip(leaps) {
            let is_backward = dy < 0 || (dy == 0 && dx < 0);
            let forward = if is_backward { (-dx, -dy) } else { (dx, dy) };
            let place = forward_leaps.iter().position(|&leap| leap == forward)?;
            let entry = &mut indices[4 * usize::from(is_backward) + place];
            if entry.replace(index).is_some() {
                return None;
            }
        }
        if stencil == Stencil::King && DIAGONALS.iter().all(|&place| indices[place].is_none()) {
            return Some((Stencil::Wazir, indices));
        }
        Some((stencil, indices))
    }
}

/// The addends of the leaps that one sweep makes.
#[derive(Clone, Copy)]
struct SweepAddends<'a, C> {
    /// The leap from the last row that goes left.
    slant_left: &'a Addends<C>,
    /// The leap from the last row that goes right.
    slant_right: &'a Addends<C>,
    /// The king's leap along a column. The knight's sweep ignores it.
    straight: &'a Addends<C>,
    /// The leap by one column to the left: along the row for the king, and from two rows back for
    /// the knight.
    left: &'a Addends<C>,
    /// The mirror image of `left`.
    right: &'a Addends<C>,
}

impl<'a, C> SweepAddends<'a, C> {
    /// The addends of a sweep down and of a sweep up, from those in the order of [`LeapIndices`].
    #[inline(always)]
    fn down_and_up(stencil: Stencil, addends: [&'a Addends<C>; 8]) -> (Self, Self) {
        // The opposite of a leap to the left goes right, so left and right change places going up.
        let is_knight = stencil == Stencil::Knight;
        let down = SweepAddends {
            slant_left: addends[0],
            slant_right: addends[1],
            straight: addends[2],
            left: if is_knight { addends[2] } else { addends[7] },
            right: addends[3],
        };
        let up = SweepAddends {
            slant_left: addends[5],
            slant_right: addends[4],
            straight: addends[6],
            left: addends[7],
            right: if is_knight { addends[6] } else { addends[3] },
        };
        (down, up)
    }
}

/// Sweeps down and up until nothing changes. `addends` are in the order of [`LeapIndices`], and
/// `changed_rows` has a bit for each row that has changed since the tile was last settled.
///
/// It is not inlined, so that Relax and OneTile share one copy of the sweeps.
#[inline(never)]
pub(super) fn settle<S, C, V>(
    simd: S,
    scratch: &mut Scratch<C>,
    stencil: Stencil,
    addends: [&Addends<C>; 8],
    changed_rows: u16,
) where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
{
    simd.vectorize(
        #[inline(always)]
        || sweep_all::<S, C, V>(simd, scratch, stencil, addends, changed_rows),
    );
}

#[inline(always)]
fn sweep_all<S, C, V>(
    simd: S,
    scratch: &mut Scratch<C>,
    stencil: Stencil,
    addends: [&Addends<C>; 8],
    mut changed_rows: u16,
) where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
{
    let (down, up) = SweepAddends::down_and_up(stencil, addends);
    // A sweep leaves nothing for its own leaps between rows to do, so the next starts only from the
    // rows that it lowered. The rows that had changed before the first sweep need both directions.
    let mut owed_a_sweep_up = changed_rows;
    let mut is_down = true;
    while changed_rows != 0 {
        let addends = if is_down { down } else { up };
        let (flip, dirty) = if is_down {
            (0, changed_rows)
        } else {
            (TILE_SIDE - 1, changed_rows.reverse_bits())
        };
        let lowered = match stencil {
            Stencil::Wazir => outlined!(sweep::<S, C, V, 0>(simd, scratch, addends, flip, dirty)),
            Stencil::King => outlined!(sweep::<S, C, V, 1>(simd, scratch, addends, flip, dirty)),
            Stencil::Knight => outlined!(sweep::<S, C, V, 2>(simd, scratch, addends, flip, dirty)),
        };
        changed_rows = lowered | owed_a_sweep_up;
        owed_a_sweep_up = 0;
        is_down = !is_down;
    }
}

/// One sweep. Returns a bit for each row that it lowered.
///
/// `SHIFT` is how many columns a leap from the last row crosses: 0 for the wazir, 1 for the king
/// and 2 for the knight. The row at each *place* of the sweep is `place ^ flip`, so `flip` is 0
/// going down and 15 going up. `dirty` has a bit for each place whose row has changed. The sweep
/// starts at the first of those, and stops once no changed row is within a leap behind it.
#[inline(always)]
fn sweep<S, C, V, const SHIFT: usize>(
    simd: S,
    scratch: &mut Scratch<C>,
    addends: SweepAddends<'_, C>,
    flip: usize,
    dirty: u16,
) -> u16
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
{
    let is_knight = SHIFT == 2;
    let rows_behind = |place: usize| {
        let second_last = if is_knight {
            1 << ((place - 2) ^ flip)
        } else {
            0
        };
        second_last | 1 << ((place - 1) ^ flip)
    };
    let last_near_dirty = dirty.ilog2() as usize + SHIFT.max(1);
    let mut place = dirty.trailing_zeros() as usize;
    let mut last = V::splat(simd, C::UNSEEN);
    let mut second_last = last;
    let mut lowered = 0;
    while place < TILE_SIDE && (place <= last_near_dirty || lowered & rows_behind(place) != 0) {
        // The remainder changes nothing, but lets the compiler drop the bounds checks.
        let y = (place ^ flip) % TILE_SIDE;
        let plus = |cells: V, addends: &Addends<C>| {
            cells.saturating_add(V::load_array_ref(simd, &addends[y]))
        };
        let index = HOME + y * STRIDE;
        let old: V = load(simd, scratch, index);
        // The leaps from the last row come last, because the processor has to wait for that row.
        let mut new = old;
        if is_knight {
            let left = plus(to_left::<S, V, 1>(second_last, C::UNSEEN), addends.left);
            let right = plus(to_right::<S, V, 1>(second_last, C::UNSEEN), addends.right);
            new = new.min(left.min(right));
        } else {
            let right = plus(load(simd, scratch, index - 1), addends.right);
            let left = plus(load(simd, scratch, index + 1), addends.left);
            new = new.min(right.min(left));
            let right = plus(to_right::<S, V, 1>(new, C::UNSEEN), addends.right);
            let left = plus(to_left::<S, V, 1>(new, C::UNSEEN), addends.left);
            new = new.min(right.min(left));
            new = new.min(plus(last, addends.straight));
        }
        if SHIFT > 0 {
            let left = plus(to_left::<S, V, SHIFT>(last, C::UNSEEN), addends.slant_left);
            let right = plus(
                to_right::<S, V, SHIFT>(last, C::UNSEEN),
                addends.slant_right,
            );
            new = new.min(left).min(right);
        }
        lowered |= u32::from(old.simd_eq(new).any_false()) << y;
        place += 1;
        new.store_slice(&mut scratch[index..index + TILE_SIDE]);
        second_last = last;
        last = new;
    }
    lowered as u16
}
