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

use alloc::vec::Vec;
use core::array;

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::Tile;
use super::agenda::Keys;
use super::field::{HALO, SIDE};
use super::plan::Plan;
use crate::Result;
use crate::engine::{Job, simd};
use crate::map::Cell;
use crate::rules::{Direction, Leap};

const STRIDE: usize = SIDE + 2 * HALO;

/// The index of a tile's first cell in the scratch square.
const HOME: usize = HALO * STRIDE + HALO;

/// Every load of a row starts at an index up to this. Masking with it shows the compiler that loads are in bounds.
const INDEX_MASK: usize = STRIDE * STRIDE - 1;

/// The rows of a round lie this far apart.
const APART: usize = 2;

/// The first row of each round.
const ROUNDS: [usize; 4] = [0, 9, 1, 8];

#[repr(align(64))]
struct Scratch<C>([C; STRIDE * (STRIDE + 3 * APART + 1)]);

/// For each square of a tile, the steps of a leap that ends there, or `UNSEEN` if none can.
type Addends<C> = [[C; SIDE]; SIDE];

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
    plan: &'a Plan,
    is_forward: bool,
    /// The cost of each square, or `UNSEEN` where no route of this search may have a move end.
    costs: &'a [C],
    /// `UNSEEN` on squares that block a leg, and on traps that a forward search may not leave. Empty if there are none.
    impassable: &'a [C],
    traps: &'a [C],
    /// One for the leaps that share theirs, and one for each other leap.
    addends: &'a mut [Addends<C>],
    /// For each leap, where the cell that it comes from lies in the scratch square, for the tile's first cell.
    origins: SmallVec<[u16; 16]>,
    /// `UNSEEN` in the lanes that are more than a leap from the left edge, and from the right one.
    inner_lanes: [V; 2],
    scratch: Scratch<C>,
}

impl<'a, S, C, V> Visitor<'a, S, C, V>
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; SIDE]>,
{
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        job: &Job<'_>,
        plan: &'a Plan,
        room: &'a mut Vec<C>,
        words: &mut Vec<u16>,
    ) -> Result<Self> {
        let (field, rules, is_forward) = (&plan.field, job.rules(), job.direction == Direction::Forward);
        let has_legs = plan.leaps.iter().any(|leap| !leap.from_legs.is_empty());
        let [traps, unlandable] = rules.dead_ends();
        // Going backwards, a dead end is where the move ends, so its cost says that it is one.
        let (no_ends, traps) = if is_forward { ([rules.walls(), None], traps) } else { ([traps, unlandable], None) };
        let layers = [
            (true, (job.board.costs(), 1), no_ends),
            (has_legs, (None, 0), [job.board.impassable(), None]),
            (traps.is_some(), (None, 0), [traps, None]),
        ];
        let painted = layers.iter().filter(|layer| layer.0).count() * field.len;
        let room = simd::refill(room, painted + (1 + plan.leaps.len() - plan.shared) * SIDE * SIDE + SIDE, C::UNSEEN)?;
        let skip = simd::to_alignment(room);
        let (mut rest, addends) = room[skip..].split_at_mut(painted);
        let mut parts: [&[C]; 3] = [&[]; 3];
        for (part, (_, costs, except)) in parts.iter_mut().zip(layers).filter(|(_, layer)| layer.0) {
            let cells;
            (cells, rest) = rest.split_at_mut(field.len);
            field.paint(cells, costs, except, words)?;
            *part = cells;
        }

        let origin = |leap: &Leap| (HOME as i32 - leap.offset.1 * STRIDE as i32 - leap.offset.0) as u16;
        let beyond: [C; SIDE] = array::from_fn(|lane| if lane < field.reach.0 { C::new(0) } else { C::UNSEEN });
        Ok(Visitor {
            simd,
            plan,
            is_forward,
            costs: parts[0],
            impassable: parts[1],
            traps: parts[2],
            addends: addends.as_chunks_mut().0.as_chunks_mut().0,
            origins: plan.leaps.iter().map(origin).collect(),
            inner_lanes: [V::load_array(simd, beyond), V::load_array(simd, beyond).reverse()],
            scratch: Scratch([C::UNSEEN; _]),
        })
    }

    #[inline(always)]
    fn load(simd: S, cells: &[C], index: usize) -> V {
        V::from_slice(simd, &cells[index..index + SIDE])
    }

    /// Relaxes a tile until nothing changes.
    #[inline(always)]
    pub(super) fn visit(&mut self, cells: &mut [C], tile: Tile) -> Visit {
        let field = &self.plan.field;
        let (first, stride, reach) = (field.first_cell(tile), field.layout.stride, field.reach.1);
        let rows = cells[first - reach * stride - HALO..].chunks(stride);
        let copies = self.scratch.0.as_chunks_mut::<STRIDE>().0[HALO - reach..HALO + SIDE + reach].iter_mut();
        copies.zip(rows).for_each(|(copy, row)| copy.copy_from_slice(&row[..STRIDE]));
        self.prepare_addends(tile);

        let (mut rounds, mut quiet) = (0, 0);
        while quiet < ROUNDS.len() {
            quiet = if self.round(ROUNDS[rounds % ROUNDS.len()]) { 0 } else { quiet + 1 };
            rounds += 1;
        }
        if rounds == ROUNDS.len() {
            return Visit { rounds: rounds as u64, reached: 0, keys: None };
        }
        let (reached, keys) = self.write_back(&mut cells[first..]);
        Visit { rounds: rounds as u64, reached, keys: Some(keys) }
    }

    #[inline(always)]
    fn prepare_addends(&mut self, tile: Tile) {
        let (simd, plan, field) = (self.simd, self.plan, &self.plan.field);
        let (first, stride) = (field.first_cell(tile), field.layout.stride);
        let unseen = V::splat(simd, C::UNSEEN);
        let outside = V::load_array(simd, simd::beyond(SIDE.min(field.layout.width - tile.0 * SIDE)));
        let height = SIDE.min(field.layout.height - tile.1 * SIDE);
        let behind = |offset| first.wrapping_add_signed(-field.layout.distance(offset));

        // Any of the shared leaps stands for all of them.
        let skipped = usize::from(plan.shared == 0);
        for (addends, leap) in self.addends[skipped..].iter_mut().zip(&plan.leaps[plan.shared.max(1) - 1..]) {
            let factor = V::splat(simd, C::new(u32::from(leap.cost) * plan.scale));
            let is_shared = plan.shared > 0 && core::ptr::eq(leap, &plan.leaps[plan.shared - 1]);
            let end = if self.is_forward || is_shared { first } else { behind(leap.offset) };
            let costs = self.costs[end..].chunks(stride);
            for (addend, costs) in addends[..height].iter_mut().zip(costs) {
                let costs = Self::load(simd, costs, 0);
                (costs.simd_eq(unseen).select(unseen, costs * factor) | outside).store_array(addend);
            }
            addends[height..].fill([C::UNSEEN; SIDE]);
            let trap = (!self.traps.is_empty()).then(|| &self.traps[behind(leap.offset)..]);
            for obstacles in leap.from_legs.iter().map(|&leg| &self.impassable[behind(leg)..]).chain(trap) {
                for (addend, obstacles) in addends.iter_mut().zip(obstacles.chunks(stride)) {
                    (V::load_array_ref(simd, addend) | Self::load(simd, obstacles, 0)).store_array(addend);
                }
            }
        }
    }

    /// Relaxes four rows from `first` on. Returns whether any changed.
    #[inline(always)]
    fn round(&mut self, first: usize) -> bool {
        let (simd, scratch, first) = (self.simd, &mut self.scratch.0, first.min(SIDE - 1 - 3 * APART));
        let (shared, others) = self.origins.split_at(self.plan.shared);
        let addend = |addends: &Addends<C>, row: usize| V::load_array_ref(simd, &addends[first + row * APART]);
        let from = |origin: usize, row: usize| {
            Self::load(simd, scratch, ((origin + first * STRIDE) & INDEX_MASK) + row * APART * STRIDE)
        };

        let mut least = [V::splat(simd, C::UNSEEN); 4];
        if !shared.is_empty() {
            for &origin in shared {
                for (row, least) in least.iter_mut().enumerate() {
                    *least = least.min(from(origin.into(), row));
                }
            }
            for (row, least) in least.iter_mut().enumerate() {
                *least = least.saturating_add(addend(&self.addends[0], row));
            }
        }
        for (&origin, addends) in others.iter().zip(&self.addends[1..]) {
            for (row, least) in least.iter_mut().enumerate() {
                *least = least.min(from(origin.into(), row).saturating_add(addend(addends, row)));
            }
        }

        let mut changes = V::splat(simd, C::new(0));
        for (row, least) in least.into_iter().enumerate() {
            let index = HOME + (first + row * APART) * STRIDE;
            let old = Self::load(simd, scratch, index);
            changes |= old ^ old.min(least);
            old.min(least).store_slice(&mut scratch[index..index + SIDE]);
        }
        changes.simd_eq(C::new(0)).any_false()
    }

    /// Copies the tile to its cells. Returns how many had no label, and the least changed cell near each edge.
    #[inline(always)]
    fn write_back(&self, cells: &mut [C]) -> (u64, Keys) {
        let (simd, field) = (self.simd, &self.plan.field);
        let (unseen, zero) = (V::splat(simd, C::UNSEEN), V::splat(simd, C::new(0)));
        let (mut top, mut all, mut bottom, mut reached) = (unseen, unseen, unseen, zero);
        for (y, row) in cells.chunks_mut(field.layout.stride).take(SIDE).enumerate() {
            let (old, new) = (Self::load(simd, row, 0), Self::load(simd, &self.scratch.0, HOME + y * STRIDE));
            new.store_slice(&mut row[..SIDE]);
            let is_same = old.simd_eq(new);
            reached -= (old.simd_eq(unseen) & !is_same).select(unseen, zero);
            let changed = is_same.select(unseen, new);
            all = all.min(changed);
            top = if y < field.reach.1 { all } else { top };
            bottom = if y + field.reach.1 >= SIDE { bottom.min(changed) } else { bottom };
        }
        let [left, right] = self.inner_lanes;
        let mut keys = [u32::MAX; 9];
        for (keys, changed) in keys.as_chunks_mut::<3>().0.iter_mut().zip([top, all, bottom]) {
            for (key, changed) in keys.iter_mut().zip([changed | left, changed, changed | right]) {
                *key = changed.reduce_min().to_wide();
            }
        }
        (reached.reduce_sum().into().into(), keys)
    }
}
