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

use super::addends::Addends;
use super::agenda::Keys;
use super::field::{HALO, SIDE};
use super::plan::{MOST_LEAPS, Plan};
use super::sweeps;
use super::{Tile, load};
use crate::map::Cell;

pub(super) const STRIDE: usize = SIDE + 2 * HALO;

/// The index of a tile's first cell in the scratch square.
pub(super) const HOME: usize = HALO * STRIDE + HALO;

/// No origin is greater. Masking with it shows the compiler that loads are in bounds.
const INDEX_MASK: usize = STRIDE * STRIDE - 1;

/// The rows of a round lie this far apart.
const APART: usize = 2;

/// The first row of each round.
const ROUNDS: [usize; 4] = [0, 9, 1, 8];

/// The scratch square, and room for what an origin up to the mask could load. Cells that no leap reads hold anything.
pub(super) type Scratch<C> = [C; STRIDE * (STRIDE + SIDE + 1)];

/// What a visit did.
pub(super) struct Visit {
    pub(super) rounds: u64,
    /// How many squares it labelled that had no label.
    pub(super) reached: u64,
    /// `None` if it changed nothing.
    pub(super) keys: Option<Keys>,
}

pub(super) struct Visitor<'a, S, C, V> {
    simd: S,
    plan: &'a Plan<'a>,
    /// For each leap, where the cell that it comes from lies in the scratch square, for the tile's first cell.
    origins: [u16; MOST_LEAPS],
    /// `UNSEEN` in the lanes that are more than a leap from the left edge, and from the right one.
    inner_lanes: [V; 2],
    scratch: &'a mut Scratch<C>,
    costs: &'a [C],
    is_forward: bool,
}

impl<'a, S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>> Visitor<'a, S, C, V> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        plan: &'a Plan<'a>,
        scratch: &'a mut Scratch<C>,
        (costs, is_forward): (&'a [C], bool),
    ) -> Self {
        let mut origins = [0; MOST_LEAPS];
        for (origin, (dx, dy)) in origins.iter_mut().zip(plan.leaps.iter().map(|leap| leap.offset())) {
            *origin = (HOME as i32 - dy * STRIDE as i32 - dx) as u16;
        }
        let lanes = V::load_array(simd, array::from_fn(|lane| C::new(lane as u32)));
        let inner = lanes
            .simd_lt(C::new(plan.field.reach.0 as u32))
            .select(V::splat(simd, C::new(0)), V::splat(simd, C::UNSEEN));
        Visitor { simd, plan, origins, inner_lanes: [inner, inner.reverse()], costs, is_forward, scratch }
    }

    /// Relaxes a tile until nothing changes.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        cells: &mut [C],
        tile: Tile,
        (addends, never): (&[Addends<C>], &Addends<C>),
    ) -> Visit {
        let field = &self.plan.field;
        let (first, stride, reach) = (field.first_cell(tile), field.layout.stride, field.reach.1);
        let copies = &mut self.scratch.as_chunks_mut::<STRIDE>().0[HALO - reach..HALO + SIDE + reach];
        for (y, copy) in copies.iter_mut().enumerate() {
            copy.copy_from_slice(&cells[first - reach * stride - HALO + y * stride..][..STRIDE]);
        }

        let origins = self.origins[..self.plan.leaps.len()].split_at(self.plan.shared);
        let most = if self.plan.shape.is_some() { ROUNDS.len() } else { usize::MAX };
        let (mut rounds, changed) = relax::<S, C, V>(self.simd, self.scratch, origins, addends, most);
        if !changed {
            return Visit { rounds: rounds as u64, reached: 0, keys: None };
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
                let (old, new): (V, V) =
                    (load(self.simd, cells, first + y * stride), load(self.simd, self.scratch, HOME + y * STRIDE));
                changed |= u16::from(old.simd_eq(new).any_false()) << y;
            }
            // Four rows of a sweep take about as long as a round.
            rounds += sweeps::settle::<S, C, V>(self.simd, self.scratch, shape, of_leaps, changed) / 4;
        }
        let (reached, keys) = self.write_back(cells, first);
        Visit { rounds: rounds as u64, reached, keys: Some(keys) }
    }

    /// Copies the tile to its cells. Returns how many had no label, and the least changed cell near each edge.
    #[inline(always)]
    fn write_back(&self, cells: &mut [C], first: usize) -> (u64, Keys) {
        let (simd, field) = (self.simd, &self.plan.field);
        let (unseen, zero) = (V::splat(simd, C::UNSEEN), V::splat(simd, C::new(0)));
        let (mut changed, mut reached) = ([unseen; SIDE], zero);
        for (y, changed) in changed.iter_mut().enumerate() {
            let row = &mut cells[first + y * field.layout.stride..][..SIDE];
            let (old, new): (V, V) = (load(simd, row, 0), load(simd, self.scratch, HOME + y * STRIDE));
            new.store_slice(row);
            let is_same = old.simd_eq(new);
            reached -= (old.simd_eq(unseen) & !is_same).select(unseen, zero);
            *changed = is_same.select(unseen, new);
        }
        let least = |rows: &[V]| {
            rows.iter().fold(
                unseen,
                #[inline(always)]
                |least, &row| least.min(row),
            )
        };
        let (all, [left, right]) = (least(&changed), self.inner_lanes);
        let [top, middle, bottom] = if field.reach == (1, 1) {
            self.of_use(&changed, first)
        } else {
            [[least(&changed[..field.reach.1]); 3], [all; 3], [least(&changed[SIDE - field.reach.1..]); 3]]
        };
        let edges = [
            [top[0] | left, top[1], top[2] | right],
            [middle[0] | left, all, middle[2] | right],
            [bottom[0] | left, bottom[1], bottom[2] | right],
        ];
        let mut keys = [u32::MAX; 9];
        for (key, changed) in keys.iter_mut().zip(edges.as_flattened()) {
            *key = changed.reduce_min().to_wide();
        }
        (reached.reduce_sum().into().into(), keys)
    }

    /// For a piece of single steps: for each tile around, those changed cells that may lower one of its own. Of the tiles
    /// to the left only the first lane counts, and of those to the right only the last.
    ///
    /// Most changes lower nothing there: the tile has its steps from that side, or a wall lies between.
    #[inline(always)]
    fn of_use(&self, changed: &[V; SIDE], first: usize) -> [[V; 3]; 3] {
        let (simd, field) = (self.simd, &self.plan.field);
        let (unseen, stride) = (V::splat(simd, C::UNSEEN), field.layout.stride);
        // A move takes at least the square's cost and this. A wall's cost saturates.
        let more = V::splat(simd, C::new(self.plan.least_cost - 1));
        let (on_entry, on_exit) = if self.is_forward { (unseen, !unseen) } else { (!unseen, unseen) };
        let (scratch, costs) = (&*self.scratch, &self.costs[first - stride - 1..]);
        // Row and column count from 1 here, so that 0 is the halo.
        let mut offers = [unseen; SIDE + 4];
        for y in 1..=SIDE {
            let own: V = load(simd, costs, y * stride + 1);
            offers[y + 1] = changed[y - 1].saturating_add(own & on_exit);
        }
        macro_rules! lowering {
            ($offer:expr, $y:expr, $x:expr) => {{
                let (cell, cost): (V, V) =
                    (load(simd, scratch, HOME - STRIDE - 1 + $y * STRIDE + $x), load(simd, costs, $y * stride + $x));
                $offer.saturating_add(more).saturating_add(cost & on_entry).simd_lt(cell)
            }};
        }
        let mut useful = [[unseen; 3]; 3];
        for (side, y, own) in [(0, 0, 0), (2, SIDE + 1, SIDE - 1)] {
            let (offer, changed) = (offers[own + 2], changed[own]);
            let [left, straight, right] = [lowering!(offer, y, 0), lowering!(offer, y, 1), lowering!(offer, y, 2)];
            let any = if field.is_oblique { left | straight | right } else { straight };
            useful[side] = [left.select(changed, unseen), any.select(changed, unseen), right.select(changed, unseen)];
        }
        let aslant = if field.is_oblique { !unseen } else { unseen };
        for y in 1..=SIDE {
            let offer = offers[y + 1].min(offers[y].min(offers[y + 2]) | aslant);
            let cells = changed[y - 1].min(changed[y.max(2) - 2].min(changed[y.min(SIDE - 1)]) | aslant);
            useful[1][0] = useful[1][0].min(lowering!(offer, y, 0).select(cells, unseen));
            useful[1][2] = useful[1][2].min(lowering!(offer, y, 2).select(cells, unseen));
        }
        useful
    }
}

/// Runs at most so many rounds, until a whole pass changes nothing. Returns how many it ran, and whether any changed a cell.
#[inline(always)]
fn relax<S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
    simd: S,
    scratch: &mut Scratch<C>,
    (shared, others): (&[u16], &[u16]),
    addends: &[Addends<C>],
    most: usize,
) -> (usize, bool) {
    let own = &addends[usize::from(!shared.is_empty())..][..others.len()];
    let (mut rounds, mut quiet) = (0, 0);
    while quiet < ROUNDS.len() && rounds < most {
        let first = ROUNDS[rounds % ROUNDS.len()].min(SIDE - 1 - 3 * APART);
        let addend = |addends: &Addends<C>, row: usize| V::load_array_ref(simd, &addends[first + row * APART]);
        let from = |origin: u16, row: usize| -> V {
            load(simd, scratch, (usize::from(origin) & INDEX_MASK) + (first + row * APART) * STRIDE)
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
            old.min(least).store_slice(&mut scratch[index..index + SIDE]);
        }
        quiet = if changes.simd_eq(C::new(0)).all_true() { quiet + 1 } else { 0 };
        rounds += 1;
    }
    (rounds, quiet < rounds)
}
