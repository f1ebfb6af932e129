//! One visit to a tile: copy it and its halo to the scratch area, relax it there, copy it back, and
//! work out which neighbouring tiles to wake.

use core::array;

use fearless_simd::prelude::*;

use super::addends::{Ground, TileAddends, tile_at};
use super::field::Tile;
use super::plan::{MOST_LEAPS, RelaxPlan};
use super::rounds::{self, Origins, ROUNDS_PER_PASS};
use super::scratch::{HALO, HOME, STRIDE, Scratch, load};
use super::sweeps::{self, LeapIndices, Stencil};
use super::tile_queue::{ABOVE, BELOW, Keys, LEFT, RIGHT};
use crate::board::TILE_SIDE;
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::engine::simd::{to_left, to_right};
use crate::rules::widened;

/// What a visit did.
pub(super) struct Report {
    /// How many squares got their first distance, not counting dead ends.
    pub(super) reached: u64,
    /// `None` if the visit changed nothing.
    pub(super) keys: Option<Keys>,
}

pub(super) struct Visitor<'a, S, C, V> {
    simd: S,
    plan: &'a RelaxPlan<'a>,
    /// The [`Origins`] of the plan's leaps.
    origins: [u16; MOST_LEAPS],
    /// `UNSEEN` in the lanes from which no leap crosses the tile's left side, and 0 in the others.
    far_from_left: V,
    /// `UNSEEN` in the lanes from which no leap crosses the tile's right side, and 0 in the others.
    far_from_right: V,
    scratch: &'a mut Scratch<C>,
    ground: Ground<'a>,
}

impl<'a, S, C, V> Visitor<'a, S, C, V>
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
{
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        plan: &'a RelaxPlan<'a>,
        scratch: &'a mut Scratch<C>,
        ground: Ground<'a>,
    ) -> Self {
        let mut origins = [0; MOST_LEAPS];
        for (origin, leap) in origins.iter_mut().zip(&plan.leaps) {
            let (dx, dy) = leap.offset();
            *origin = (HOME as i32 - dy * STRIDE as i32 - dx) as u16;
        }
        let columns = V::load_array(simd, array::from_fn(|lane| C::new(lane as u32)));
        let far_from_left = columns
            .simd_lt(C::new(plan.field.reach.0 as u32))
            .select(V::splat(simd, C::new(0)), V::splat(simd, C::UNSEEN));
        Visitor {
            simd,
            plan,
            origins,
            far_from_left,
            far_from_right: far_from_left.reverse(),
            scratch,
            ground,
        }
    }

    /// Relaxes a tile until nothing changes.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        cells: &mut [C],
        tile: Tile,
        addends: TileAddends<'_, C>,
    ) -> Report {
        let plan = self.plan;
        let first = plan.field.first_cell(tile);
        self.copy_to_scratch(cells, first);

        let (shared, others) = self.origins[..plan.leaps.len()].split_at(plan.shared);
        // Sweeps ignore the halo, so they follow one pass of rounds, which takes all that it gives.
        let most_rounds = match plan.shape {
            Some(_) => ROUNDS_PER_PASS,
            None => usize::MAX,
        };
        let has_changed = outlined!(rounds::relax::<S, C, V>(
            self.simd,
            self.scratch,
            Origins { shared, others },
            addends.of_leaps,
            most_rounds
        ));
        if !has_changed {
            return Report {
                reached: 0,
                keys: None,
            };
        }
        if let Some(shape) = plan.shape {
            self.finish_by_sweeps(cells, first, shape, addends);
        }
        outlined!(self.write_back(cells, tile))
    }

    /// Copies the tile that starts at `cells[first]`, with the rows of its halo that leaps read.
    #[inline(always)]
    fn copy_to_scratch(&mut self, cells: &[C], first: usize) {
        let stride = self.plan.field.layout.stride;
        let reach = self.plan.field.reach.1;
        let top_left = first - reach * stride - HALO;
        let rows = self.scratch.as_chunks_mut::<STRIDE>().0;
        let copies = &mut rows[HALO - reach..HALO + TILE_SIDE + reach];
        for (y, copy) in copies.iter_mut().enumerate() {
            copy.copy_from_slice(&cells[top_left + y * stride..][..STRIDE]);
        }
    }

    /// Sweeps the scratch area, starting from the rows that differ from the tile at `cells[first]`.
    #[inline(always)]
    fn finish_by_sweeps(
        &mut self,
        cells: &[C],
        first: usize,
        (stencil, indices): (Stencil, LeapIndices),
        addends: TileAddends<'_, C>,
    ) {
        let first_priced = self.plan.first_priced();
        let mut of_stencil = [addends.never; 8];
        for (out, index) in of_stencil.iter_mut().zip(indices) {
            if let Some(index) = index {
                *out = &addends.of_leaps[usize::from(index).saturating_sub(first_priced)];
            }
        }
        let stride = self.plan.field.layout.stride;
        let mut changed_rows = 0;
        for y in 0..TILE_SIDE {
            let old: V = load(self.simd, cells, first + y * stride);
            let new: V = load(self.simd, self.scratch, HOME + y * STRIDE);
            changed_rows |= u16::from(old.simd_eq(new).any_false()) << y;
        }
        sweeps::settle::<S, C, V>(self.simd, self.scratch, stencil, of_stencil, changed_rows);
    }

    /// Copies the tile from the scratch area back to its cells.
    #[inline(always)]
    fn write_back(&self, cells: &mut [C], tile: Tile) -> Report {
        let simd = self.simd;
        let field = &self.plan.field;
        let unseen = V::splat(simd, C::UNSEEN);
        let zero = V::splat(simd, C::new(0));
        let one = V::splat(simd, C::new(1));
        let first = field.first_cell(tile);
        let word = self.ground.first_word(tile);
        // It is shifted after each row, so the lowest bit of each lane is that of the current row.
        let mut expandable: V = widened(simd, tile_at(self.ground.expandable, word));
        // The cells that have changed and are no dead ends. All others are `UNSEEN` here.
        let mut changed = [unseen; TILE_SIDE];
        // A count for each column. `UNSEEN` is all ones, so subtracting it adds 1.
        let mut reached = zero;
        for (y, changed) in changed.iter_mut().enumerate() {
            let row = &mut cells[first + y * field.layout.stride..][..TILE_SIDE];
            let old: V = load(simd, row, 0);
            let new: V = load(simd, self.scratch, HOME + y * STRIDE);
            new.store_slice(row);
            let is_same = old.simd_eq(new);
            // `bit - 1` is `UNSEEN` for a dead end, and 0 for any other square.
            *changed = outlined!(is_same.select(unseen, new) | ((expandable & one) - one));
            reached -=
                outlined!((old.simd_eq(unseen) & !changed.simd_eq(unseen)).select(unseen, zero));
            expandable >>= 1;
        }
        Report {
            keys: Some(self.keys(&changed, word)),
            reached: reached.reduce_sum().into().into(),
        }
    }

    /// For each neighbouring tile, the least `changed` cell within a leap of it. `word` is the
    /// visited tile's first word in the bitboards.
    #[inline(always)]
    fn keys(&self, changed: &[V; TILE_SIDE], word: usize) -> Keys {
        let reach = self.plan.field.reach;
        let unseen = V::splat(self.simd, C::UNSEEN);
        let zero = V::splat(self.simd, C::new(0));
        let least_of = |rows: &[V]| {
            rows.iter().fold(
                unseen,
                #[inline(always)]
                |least, &row| least.min(row),
            )
        };
        let least_by_row = [
            least_of(&changed[..reach.1]),
            least_of(changed),
            least_of(&changed[TILE_SIDE - reach.1..]),
        ];
        let ignored_by_column = [self.far_from_left, zero, self.far_from_right];
        let may_improve = if reach == (1, 1) {
            outlined!(self.may_improve(changed, word))
        } else {
            [true; 9]
        };
        let mut keys = [u32::MAX; 9];
        for (place, (key, may_improve)) in keys.iter_mut().zip(may_improve).enumerate() {
            let near = least_by_row[place / 3] | ignored_by_column[place % 3];
            // `u32::MAX` unless the neighbour may improve, without a branch.
            *key = near.reduce_min().to_wide() | u32::from(!may_improve).wrapping_neg();
        }
        keys
    }

    /// For a piece that moves only to adjacent squares: whether a `changed` cell may lower a cell
    /// of each neighbouring tile, in the order of [`Keys`]. It is `true` for the visited tile.
    ///
    /// Most changes lower nothing there, because the distances came from that side or a wall is in
    /// the way. Each changed cell makes an *offer*, its distance plus the cheapest move, which is
    /// compared with the adjacent cells of the halo.
    #[inline(always)]
    fn may_improve(&self, changed: &[V; TILE_SIDE], word: usize) -> [bool; 9] {
        let simd = self.simd;
        let scratch = &*self.scratch;
        let reachable = self.ground.reachable;
        let unseen = V::splat(simd, C::UNSEEN);
        let zero = V::splat(simd, C::new(0));
        let step = V::splat(simd, C::new(self.plan.least_cost));
        // An `|` with this cancels the diagonal offers of a piece that has no diagonal moves.
        let is_oblique = self.plan.field.is_oblique;
        let no_diagonals = if is_oblique { zero } else { unseen };

        // The first lane of `left` gets a bit for each row in which an offer beats the halo on the
        // left, and the last lane of `right` likewise. Each row doubles them and subtracts -1 or 0.
        let (mut left, mut right) = (zero, zero);
        for y in (0..TILE_SIDE).rev() {
            let above = changed[y.max(1) - 1];
            let below = changed[(y + 1).min(TILE_SIDE - 1)];
            let offer = outlined!(
                changed[y]
                    .min(above.min(below) | no_diagonals)
                    .saturating_add(step)
            );
            let on_left: V = load(simd, scratch, HOME + y * STRIDE - 1);
            let on_right: V = load(simd, scratch, HOME + y * STRIDE + 1);
            left = outlined!(left + left - offer.simd_lt(on_left).select(unseen, zero));
            right = outlined!(right + right - offer.simd_lt(on_right).select(unseen, zero));
        }
        let left_rows: u32 = left.to_array()[0].into();
        let right_rows: u32 = right.to_array()[TILE_SIDE - 1].into();
        let mut improves = [true; 9];
        improves[LEFT] = left_rows & u32::from(reachable[word - 1]) != 0;
        improves[RIGHT] = right_rows & u32::from(reachable[word + TILE_SIDE]) != 0;

        for halo in HaloRow::both(word, self.ground.frame.pitch) {
            let offer = changed[halo.adjacent_row].saturating_add(step);
            let from_right = to_left::<S, V, 1>(offer, C::UNSEEN);
            let from_left = to_right::<S, V, 1>(offer, C::UNSEEN);
            let best_offer = offer.min(from_right.min(from_left) | no_diagonals);
            let columns = widened::<S, C, V>(simd, tile_at(reachable, halo.word));
            let is_wall = (columns & V::splat(simd, C::new(1 << halo.bit))).simd_eq(zero);
            let old: V = load(simd, scratch, halo.index);
            improves[halo.place] = (best_offer.simd_lt(old) & !is_wall).any_true();

            // Each diagonal neighbour is touched at one corner.
            let offer = offer.to_array();
            let is_reachable = |word: usize| reachable[word] >> halo.bit & 1 == 1;
            improves[halo.place - 1] =
                (offer[0] < scratch[halo.index - 1]) & is_reachable(halo.word - 1);
            improves[halo.place + 1] = (offer[TILE_SIDE - 1] < scratch[halo.index + TILE_SIDE])
                & is_reachable(halo.word + TILE_SIDE);
        }
        improves
    }
}

/// The row of the halo just above the visited tile, or just below it.
struct HaloRow {
    /// The index in [`Keys`] of the neighbouring tile that the row belongs to.
    place: usize,
    /// The row of the visited tile that it touches.
    adjacent_row: usize,
    /// Where it starts in the scratch area.
    index: usize,
    /// Where it starts in the bitboards, and its bit in each word.
    word: usize,
    bit: usize,
}

impl HaloRow {
    /// For the tile that starts at `word`, in bitboards with `pitch` tiles to a band.
    #[inline(always)]
    fn both(word: usize, pitch: usize) -> [HaloRow; 2] {
        let above = HaloRow {
            place: ABOVE,
            adjacent_row: 0,
            index: HOME - STRIDE,
            word: word - pitch * TILE_SIDE,
            bit: TILE_SIDE - 1,
        };
        let below = HaloRow {
            place: BELOW,
            adjacent_row: TILE_SIDE - 1,
            index: HOME + TILE_SIDE * STRIDE,
            word: word + pitch * TILE_SIDE,
            bit: 0,
        };
        [above, below]
    }
}
