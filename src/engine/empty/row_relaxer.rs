//! What a raster scan does to one row: the leaps from other rows, and those along the row.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use crate::board::Layout;
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::engine::simd;
use crate::{Result, limits};

/// The cells that leaps come from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a, C> {
    pub(super) cells: &'a [C],
    /// The index that the relaxed row's first cell would have in `cells`. It may lie outside them.
    pub(super) home: isize,
}

/// Relaxes rows that are padded to whole vectors of `L` cells. A leap is given as its *shift*: what
/// it adds to a cell's index.
pub(super) struct RowRelaxer<S, C, V, const L: usize> {
    simd: S,
    /// `UNSEEN` in the lanes of a row's last vector that are padding, and 0 in the others.
    padding: V,
    /// A copy of a row between two blank ones, which leaps along the row read.
    spare: Vec<C>,
    /// How many more rows may be relaxed.
    budget: usize,
}

impl<S, C, V, const L: usize> RowRelaxer<S, C, V, L>
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; L]>,
{
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        layout: &Layout,
        has_leaps_along: bool,
        budget: usize,
    ) -> Result<Self> {
        let spare_rows = if has_leaps_along { 3 } else { 0 };
        Ok(RowRelaxer {
            simd,
            padding: V::load_array(simd, simd::beyond(layout.width)),
            spare: limits::filled(spare_rows * layout.stride, C::UNSEEN)?,
            budget,
        })
    }

    /// Whether the budget has run out. Rows may then have been left unfinished.
    #[inline(always)]
    pub(super) fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// Applies leaps from other rows. Returns whether the row changed.
    #[inline(always)]
    pub(super) fn take_leaps(
        &mut self,
        row: &mut [C],
        sources: Sources<'_, C>,
        shifts: &[isize],
    ) -> bool {
        self.budget = self.budget.saturating_sub(1);
        let mut changed = false;
        // `relax` is compiled for four leaps and for two. An odd group repeats its last leap.
        for group in shifts.chunks(4) {
            changed |= match *group {
                [first, .., last] if group.len() > 2 => {
                    self.relax(row, sources, [first, group[1], group[2], last], 1)
                }
                [first, ..] => self.relax(row, sources, [first, group[group.len() - 1]], 1),
                [] => false,
            };
        }
        changed
    }

    /// Applies the leaps along the row until none changes it. Each is repeated by doubling: 1, 2,
    /// 4 … times at once.
    #[inline(always)]
    pub(super) fn take_leaps_along(&mut self, row: &mut [C], shifts: &[isize]) {
        let home = self.spare.len() / 3;
        // How many leaps in succession have nothing more to change.
        let mut quiet = 0;
        let mut is_copy_stale = true;
        for &dx in shifts.iter().cycle() {
            if quiet == shifts.len() || self.is_spent() {
                return;
            }
            quiet += 1;
            let mut times = 1;
            while (times * dx).unsigned_abs() < row.len() {
                if is_copy_stale {
                    self.spare[home..home + row.len()].copy_from_slice(row);
                }
                let copy = Sources {
                    cells: &self.spare,
                    home: home as isize,
                };
                is_copy_stale = self.relax(row, copy, [times * dx], times as u32);
                if !is_copy_stale {
                    break;
                }
                // The first two doublings are free, and each later one counts as a row.
                self.budget = self.budget.saturating_sub(usize::from(times % 4 == 0));
                quiet = 1;
                times *= 2;
            }
        }
    }

    /// Lowers each cell to `steps` more than the least cell from which one of the leaps comes.
    /// Returns whether any changed.
    #[inline(always)]
    fn relax<const N: usize>(
        &self,
        row: &mut [C],
        sources: Sources<'_, C>,
        shifts: [isize; N],
        steps: u32,
    ) -> bool {
        let row = row.as_chunks_mut::<L>().0;
        // Slices as long as the row need no bounds checks in the loop below.
        let mut from: [&[[C; L]]; N] = [&[]; N];
        for (from, shift) in from.iter_mut().zip(shifts) {
            let start = (sources.home - shift) as usize;
            *from = &sources.cells[start..].as_chunks().0[..row.len()];
        }
        let steps = V::splat(self.simd, C::new(steps.min(C::UNSEEN.into())));
        let zero = V::splat(self.simd, C::new(0));
        let mut changes = zero;
        let Some(last) = row.len().checked_sub(1) else {
            return false;
        };
        for (index, chunk) in row[..last].iter_mut().enumerate() {
            changes |= outlined!(self.lower(chunk, from, index, steps));
        }
        // A leap into the padding takes `UNSEEN` steps, so the padding stays unseen.
        changes |= outlined!(self.lower(&mut row[last], from, last, steps | self.padding));
        changes.simd_eq(zero).any_false()
    }

    /// One vector of [`RowRelaxer::relax`]. Returns the bits that changed.
    #[inline(always)]
    fn lower<const N: usize>(
        &self,
        chunk: &mut [C; L],
        from: [&[[C; L]]; N],
        index: usize,
        steps: V,
    ) -> V {
        let mut least = V::load_array_ref(self.simd, &from[0][index]);
        for other in &from[1..] {
            least = least.min(V::load_array_ref(self.simd, &other[index]));
        }
        let old = V::load_array_ref(self.simd, chunk);
        let new = old.min(least.saturating_add(steps));
        new.store_array(chunk);
        old ^ new
    }
}
