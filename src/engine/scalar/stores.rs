//! Where a scalar search keeps what it has found.

use alloc::vec::Vec;

use crate::board::{BAND, Corner, Layout, TileMask, Window};
use crate::cell::Cell;
use crate::map::Patches;
use crate::rules::{Hop, both};
use crate::{Board, Result, Square, limits};

/// A square's steps in the high half and its owner, if there are owners, in the low half. The least is the best.
pub(super) type Label = u64;

#[inline(always)]
pub(super) fn label(steps: u32, owner: u32) -> Label {
    u64::from(steps) << 32 | u64::from(owner)
}

#[inline(always)]
pub(super) fn steps_of(label: Label) -> u32 {
    (label >> 32) as u32
}

pub(super) trait Store {
    /// Where a square's label lies, or `None` if the search leaves it out.
    fn slot(&mut self, at: Square) -> Result<Option<usize>>;

    /// A square's place in a rectangle of the board whose slots lie in rows, and the rectangle's size.
    fn surroundings(&self, at: Square) -> (Square, (u32, u32));

    /// For each leap, the squares of that rectangle from which it can be made, if it is a tile and the store keeps those.
    #[inline(always)]
    fn masks(&self, _home: usize) -> &[TileMask] {
        &[]
    }

    /// Whether that rectangle is all there is, and has no seam.
    #[inline(always)]
    fn is_one_rectangle(&self) -> bool {
        false
    }

    /// It is greater than any real label if the square has none, and 0 beyond the last slot.
    fn get(&self, slot: usize) -> Label;

    fn set(&mut self, slot: usize, label: Label);
}

/// A cell for every square of a window.
pub(super) struct Dense<'a, C> {
    pub(super) window: Window,
    pub(super) layout: Layout,
    pub(super) cells: &'a mut [C],
    /// Empty unless they are wanted.
    pub(super) owners: &'a mut [u32],
}

impl<C: Cell> Store for Dense<'_, C> {
    #[inline(always)]
    fn slot(&mut self, at: Square) -> Result<Option<usize>> {
        Ok(self.window.inner(at).map(|at| self.layout.index(at)))
    }

    #[inline(always)]
    fn surroundings(&self, at: Square) -> (Square, (u32, u32)) {
        let Window { x, y } = self.window;
        let size = (x.before_seam() as u32, y.before_seam() as u32);
        (Square::new(at.x - x.first, at.y - y.first), if at.x < x.first || at.y < y.first { (0, 0) } else { size })
    }

    #[inline(always)]
    fn is_one_rectangle(&self) -> bool {
        !self.window.wraps()
            && self.window.x.before_seam() == self.window.x.len
            && self.window.y.before_seam() == self.window.y.len
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> Label {
        label(
            self.cells.get(slot).map_or(0, |&cell| cell.into()),
            if size_of::<C>() < 4 { 0 } else { self.owners.get(slot).copied().unwrap_or(0) },
        )
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, label: Label) {
        self.cells[slot] = C::new(steps_of(label));
        if let Some(owner) = self.owners.get_mut(slot).filter(|_| size_of::<C>() == 4) {
            *owner = label as u32;
        }
    }
}

/// Cells near the squares that the search comes to, so that nothing costs by area and nothing needs clearing.
#[derive(Default)]
pub(super) struct Sparse {
    pub(super) patches: Patches,
    /// A direct-mapped cache of the patches' first slots, which spares most look-ups.
    recent: Vec<(Square, u32)>,
    size: (i32, i32),
    /// The masks of the patches that the search has gone on from, and for each patch where its own start and end.
    masks: Vec<TileMask>,
    masks_of: Vec<(u32, u32)>,
    /// The owner of every square. A route with a lower one counts as better where it only ties.
    pub(super) owner: u32,
}

const RECENT: usize = 64;
const TILE: usize = BAND * BAND;

impl Sparse {
    pub(super) fn reset(&mut self, board: &Board, reach: (u32, u32)) {
        self.patches.reset(board, reach);
        self.recent.clear();
        self.recent.resize(RECENT, (Square::new(-1, -1), 0));
        self.masks.clear();
        self.masks_of.clear();
        (self.size, self.owner) = ((board.width(), board.height()), 0);
    }

    /// The slot of a square that the search is to go on from by these leaps.
    #[inline(always)]
    pub(super) fn enter<'a>(&mut self, at: Square, leaps: impl Iterator<Item = Hop<'a>>) -> Result<usize> {
        let home = self.slot(at)?.unwrap_or_default();
        if self.masks_of.get(home / TILE).is_none_or(|range| range.1 == 0)
            && self.patches.size() == (BAND as i32, BAND as i32)
        {
            self.compile(Corner((at.x & -16).into(), (at.y & -16).into()), home / TILE, &mut { leaps })?;
        }
        Ok(home)
    }

    #[inline(never)]
    fn compile(&mut self, corner: Corner, patch: usize, leaps: &mut dyn Iterator<Item = Hop<'_>>) -> Result<()> {
        let first = self.masks.len() as u32;
        for hop in leaps {
            let landings = corner.plus(hop.offset());
            let labelled = hop.rules.labelled(landings);
            limits::push(&mut self.masks, if hop.is_free() { labelled } else { both(labelled, hop.mask(landings)) })?;
        }
        // One more, so that no patch has none.
        limits::push(&mut self.masks, [0; BAND])?;
        self.masks_of.resize(self.masks_of.len().max(patch + 1), (0, 0));
        self.masks_of[patch] = (first, self.masks.len() as u32);
        Ok(())
    }
}

impl Store for Sparse {
    #[inline(always)]
    fn slot(&mut self, at: Square) -> Result<Option<usize>> {
        let (patch, within) = self.patches.split(at);
        let recent = &mut self.recent[(patch.x as usize + 8 * patch.y as usize) % RECENT];
        if recent.0 != patch {
            *recent = (patch, self.patches.first_slot(patch)?);
        }
        Ok(Some(recent.1 as usize + self.patches.place(within)))
    }

    #[inline(always)]
    fn surroundings(&self, at: Square) -> (Square, (u32, u32)) {
        let (within, (width, height)) = (self.patches.split(at).1, self.patches.size());
        let (right, below) = (self.size.0 - at.x + within.x, self.size.1 - at.y + within.y);
        (within, (width.min(right) as u32, height.min(below) as u32))
    }

    #[inline(always)]
    fn masks(&self, home: usize) -> &[TileMask] {
        self.masks_of.get(home / TILE).map_or(&[], |&(first, end)| &self.masks[first as usize..end as usize])
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> Label {
        label(self.patches.cells[slot], self.owner)
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, label: Label) {
        self.patches.cells[slot] = steps_of(label);
    }
}
