//! One visit to a tile.
//!
//! The tile and its halo are copied into a scratch square of a fixed size, where every move is a load at a fixed
//! distance that needs no bounds check and never straddles a cache line:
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
//!
//! A *round* relaxes four rows at once. A load that overlaps a recent store in part has to wait for it, so rounds
//! alternate between the tile's halves, and take every other row of each.

use core::array;

use fearless_simd::prelude::*;

use super::agenda::Keys;
use super::field::{HALO, HOME, SIDE, STRIDE, Scratch, Tile, load};
use super::plan::{MOST_LEAPS, RelaxPlan};
use super::sweeps;
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::engine::bitboard::frame::Frame;
use crate::engine::simd::{to_left, to_right};
use crate::rules::{Addends, widened};

/// No origin is greater. Masking with it shows the compiler that loads are in bounds.
const INDEX_MASK: usize = STRIDE * STRIDE - 1;

/// The rows of a round lie this far apart.
const APART: usize = 2;

/// The first row of each round.
const ROUNDS: [usize; 4] = [0, 9, 1, 8];

/// What a visit did.
pub(super) struct Report {
    /// How many squares it labelled that had no label, dead ends aside.
    pub(super) reached: u64,
    /// `None` if it changed nothing.
    pub(super) keys: Option<Keys>,
}

pub(super) struct Visitor<'a, S, C, V> {
    simd: S,
    plan: &'a RelaxPlan<'a>,
    /// For each leap, where the cell that it comes from lies in the scratch square, for the tile's first cell.
    origins: [u16; MOST_LEAPS],
    /// `UNSEEN` in the lanes that are more than a leap from the left edge, and from the right one.
    inner_lanes: [V; 2],
    scratch: &'a mut Scratch<C>,
    frame: Frame,
    labelled: &'a [u16],
    expanded: &'a [u16],
}

impl<'a, S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>>
    Visitor<'a, S, C, V>
{
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        plan: &'a RelaxPlan<'a>,
        scratch: &'a mut Scratch<C>,
        (frame, labelled, expanded): (Frame, &'a [u16], &'a [u16]),
    ) -> Self {
        let mut origins = [0; MOST_LEAPS];
        for (origin, (dx, dy)) in origins
            .iter_mut()
            .zip(plan.leaps.iter().map(|leap| leap.offset()))
        {
            *origin = (HOME as i32 - dy * STRIDE as i32 - dx) as u16;
        }
        let lanes = V::load_array(simd, array::from_fn(|lane| C::new(lane as u32)));
        let inner = lanes
            .simd_lt(C::new(plan.field.reach.0 as u32))
            .select(V::splat(simd, C::new(0)), V::splat(simd, C::UNSEEN));
        Visitor {
            simd,
            plan,
            origins,
            inner_lanes: [inner, inner.reverse()],
            frame,
            labelled,
            expanded,
            scratch,
        }
    }

    /// Relaxes a tile until nothing changes.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        cells: &mut [C],
        tile: Tile,
        (addends, never): (&[Addends<C>], &Addends<C>),
    ) -> Report {
        let field = &self.plan.field;
        let (first, stride, reach) = (field.first_cell(tile), field.layout.stride, field.reach.1);
        let copies =
            &mut self.scratch.as_chunks_mut::<STRIDE>().0[HALO - reach..HALO + SIDE + reach];
        for (y, copy) in copies.iter_mut().enumerate() {
            copy.copy_from_slice(&cells[first - reach * stride - HALO + y * stride..][..STRIDE]);
        }

        let origins = self.origins[..self.plan.leaps.len()].split_at(self.plan.shared);
        let most = if self.plan.shape.is_some() {
            ROUNDS.len()
        } else {
            usize::MAX
        };
        let changed = outlined!(relax::<S, C, V>(
            self.simd,
            self.scratch,
            origins,
            addends,
            most
        ));
        if !changed {
            return Report {
                reached: 0,
                keys: None,
            };
        }
        if let Some((shape, leaps)) = self.plan.shape {
            let mut of_leaps = [never; 8];
            for (out, leap) in of_leaps.iter_mut().zip(leaps) {
                *out = leap.map_or(never, |leap| {
                    &addends[usize::from(leap).saturating_sub(self.plan.shared.saturating_sub(1))]
                });
            }
            let mut changed = 0;
            for y in 0..SIDE {
                let (old, new): (V, V) = (
                    load(self.simd, cells, first + y * stride),
                    load(self.simd, self.scratch, HOME + y * STRIDE),
                );
                changed |= u16::from(old.simd_eq(new).any_false()) << y;
            }
            sweeps::settle::<S, C, V>(self.simd, self.scratch, shape, of_leaps, changed);
        }
        let (reached, keys) = outlined!(self.write_back(cells, tile));
        Report {
            reached,
            keys: Some(keys),
        }
    }

    /// Copies the tile to its cells. Returns how many had no label, and the least changed cell near each edge.
    #[inline(always)]
    fn write_back(&self, cells: &mut [C], tile: Tile) -> (u64, Keys) {
        let (simd, field) = (self.simd, &self.plan.field);
        let (unseen, zero) = (V::splat(simd, C::UNSEEN), V::splat(simd, C::new(0)));
        let (first, word) = (
            field.first_cell(tile),
            self.frame.first_word(tile.1 * self.frame.pitch + tile.0),
        );
        let (mut expanded, one): (V, _) = (
            widened(simd, words(self.expanded, word)),
            V::splat(simd, C::new(1)),
        );
        // The cells that have changed and that the search goes on from. All others are `UNSEEN` here.
        let (mut changed, mut reached) = ([unseen; SIDE], zero);
        for (y, changed) in changed.iter_mut().enumerate() {
            let row = &mut cells[first + y * field.layout.stride..][..SIDE];
            let (old, new): (V, V) = (
                load(simd, row, 0),
                load(simd, self.scratch, HOME + y * STRIDE),
            );
            new.store_slice(row);
            let is_same = old.simd_eq(new);
            *changed = outlined!(is_same.select(unseen, new) | ((expanded & one) - one));
            reached -=
                outlined!((old.simd_eq(unseen) & !changed.simd_eq(unseen)).select(unseen, zero));
            expanded >>= 1;
        }
        let least = |rows: &[V]| {
            rows.iter().fold(
                unseen,
                #[inline(always)]
                |least, &row| least.min(row),
            )
        };
        let (all, [left, right]) = (least(&changed), self.inner_lanes);
        let bands = [
            least(&changed[..field.reach.1]),
            all,
            least(&changed[SIDE - field.reach.1..]),
        ];
        let gains = if field.reach == (1, 1) {
            outlined!(self.gains(&changed, word))
        } else {
            [true; 9]
        };
        let mut keys = [u32::MAX; 9];
        for (place, (key, gains)) in keys.iter_mut().zip(gains).enumerate() {
            let least = (bands[place / 3] | [left, zero, right][place % 3])
                .reduce_min()
                .to_wide();
            *key = least | u32::from(!gains).wrapping_neg();
        }
        (reached.reduce_sum().into().into(), keys)
    }

    /// For a piece of single steps: whether a changed cell may lower one of each tile around, and `true` for this one.
    ///
    /// Most changes lower nothing there: the tile has its steps from that side, or a wall lies between.
    #[inline(always)]
    fn gains(&self, changed: &[V; SIDE], word: usize) -> [bool; 9] {
        let (simd, scratch, band) = (self.simd, &*self.scratch, self.frame.pitch * SIDE);
        let (unseen, zero) = (V::splat(simd, C::UNSEEN), V::splat(simd, C::new(0)));
        let step = V::splat(simd, C::new(self.plan.least_cost));
        let aslant = if self.plan.field.is_oblique {
            zero
        } else {
            unseen
        };

        // The halo's columns, a bit for each row. They are in the first lane of `left`, and the last of `right`.
        let (mut left, mut right) = (zero, zero);
        for y in (0..SIDE).rev() {
            let offer = outlined!(
                changed[y]
                    .min(changed[y.max(1) - 1].min(changed[(y + 1).min(SIDE - 1)]) | aslant)
                    .saturating_add(step)
            );
            let (before, after): (V, V) = (
                load(simd, scratch, HOME + y * STRIDE - 1),
                load(simd, scratch, HOME + y * STRIDE + 1),
            );
            left = outlined!(left + left - offer.simd_lt(before).select(unseen, zero));
            right = outlined!(right + right - offer.simd_lt(after).select(unseen, zero));
        }
        let mut gains = [true; 9];
        gains[3] = left.to_array()[0].into() & u32::from(self.labelled[word - 1]) != 0;
        gains[5] = right.to_array()[SIDE - 1].into() & u32::from(self.labelled[word + SIDE]) != 0;

        let rows = [
            (0, changed[0], HOME - STRIDE, word - band, 15),
            (6, changed[SIDE - 1], HOME + SIDE * STRIDE, word + band, 0),
        ];
        for (place, changed, index, word, bit) in rows {
            let offer = changed.saturating_add(step);
            let near = offer.min(
                to_left::<S, V, 1>(offer, C::UNSEEN).min(to_right::<S, V, 1>(offer, C::UNSEEN))
                    | aslant,
            );
            let labelled = widened::<S, C, V>(simd, words(self.labelled, word))
                & V::splat(simd, C::new(1 << bit));
            gains[place + 1] = (near.simd_lt(load::<S, C, V>(simd, scratch, index))
                & !labelled.simd_eq(zero))
            .any_true();
            let offer = offer.to_array();
            gains[place] =
                (offer[0] < scratch[index - 1]) & (self.labelled[word - 1] >> bit & 1 == 1);
            gains[place + 2] = (offer[SIDE - 1] < scratch[index + SIDE])
                & (self.labelled[word + SIDE] >> bit & 1 == 1);
        }
        gains
    }
}

/// The tile of a bitboard that starts at a word.
pub(super) fn words(bitboard: &[u16], word: usize) -> &[u16; SIDE] {
    &bitboard[word..word + SIDE].as_chunks().0[0]
}

/// Runs at most so many rounds, until a whole pass changes nothing. Returns whether any changed a cell.
#[inline(always)]
fn relax<S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
    simd: S,
    scratch: &mut Scratch<C>,
    (shared, others): (&[u16], &[u16]),
    addends: &[Addends<C>],
    most: usize,
) -> bool {
    let own = &addends[usize::from(!shared.is_empty())..][..others.len()];
    let (mut rounds, mut quiet) = (0, 0);
    while quiet < ROUNDS.len() && rounds < most {
        let first = ROUNDS[rounds % ROUNDS.len()].min(SIDE - 1 - 3 * APART);
        let addend = |addends: &Addends<C>, row: usize| {
            V::load_array_ref(simd, &addends[first + row * APART])
        };
        let from = |origin: u16, row: usize| -> V {
            load(
                simd,
                scratch,
                (usize::from(origin) & INDEX_MASK) + (first + row * APART) * STRIDE,
            )
        };

        let mut least = [V::splat(simd, C::UNSEEN); 4];
        if !shared.is_empty() {
            for &origin in shared {
                for (row, least) in least.iter_mut().enumerate() {
                    *least = least.min(from(origin, row));
                }
            }
            for (row, least) in least.iter_mut().enumerate() {
                *least = least.saturating_add(addend(&addends[0], row));
            }
        }
        for (&origin, addends) in others.iter().zip(own) {
            for (row, least) in least.iter_mut().enumerate() {
                *least = least.min(from(origin, row).saturating_add(addend(addends, row)));
            }
        }

        let mut changes = V::splat(simd, C::new(0));
        for (row, least) in least.into_iter().enumerate() {
            let index = HOME + (first + row * APART) * STRIDE;
            let old: V = load(simd, scratch, index);
            changes |= old ^ old.min(least);
            old.min(least)
                .store_slice(&mut scratch[index..index + SIDE]);
        }
        quiet = if changes.simd_eq(C::new(0)).all_true() {
            quiet + 1
        } else {
            0
        };
        rounds += 1;
    }
    quiet < rounds
}
