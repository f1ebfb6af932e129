//! Where a scalar search keeps what it has found.

use alloc::vec::Vec;

use super::expander::Leap;
use crate::board::{BAND, Corner, Layout, Window, lanes};
use crate::cell::Cell;
use crate::map::Patches;
use crate::rules::{Hop, Rules, both};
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
        (
            Square::new(at.x - x.first, at.y - y.first),
            if at.x < x.first || at.y < y.first {
                (0, 0)
            } else {
                size
            },
        )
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
            if size_of::<C>() < 4 {
                0
            } else {
                self.owners.get(slot).copied().unwrap_or(0)
            },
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
    /// The masks of the patches that the search has gone on from. A word holds one column of each of four leaps.
    masks: Vec<[u64; BAND]>,
    /// For each patch, where its masks end, or 0.
    masks_of: Vec<u32>,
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

    /// A bit for each leap that can be made from a square with this slot. The patches must be tiles.
    #[inline(always)]
    pub(super) fn able(
        &mut self,
        at: Square,
        slot: usize,
        rules: Rules<'_>,
        leaps: &[Leap<'_>],
    ) -> Result<u64> {
        let end = match self.masks_of.get(slot / TILE) {
            Some(&end @ 1..) => end as usize,
            _ => self.compile(
                Corner((at.x & -16).into(), (at.y & -16).into()),
                slot / TILE,
                rules,
                leaps,
            )?,
        };
        // The product brings the lowest bit of each quarter to the top.
        let four = |word: u64| {
            (word >> (at.y & 15) & 0x0001_0001_0001_0001).wrapping_mul(0x1000_2000_4000_8000) >> 60
        };
        let masks = self.masks[end - leaps.len().div_ceil(4)..end].iter();
        Ok(masks.rfold(0, |able, words| {
            able << 4 | four(words[at.x as usize % BAND])
        }))
    }

    #[inline(never)]
    fn compile(
        &mut self,
        corner: Corner,
        patch: usize,
        rules: Rules<'_>,
        leaps: &[Leap<'_>],
    ) -> Result<usize> {
        for four in leaps.chunks(4) {
            let mut words = [0; BAND];
            for hop in four.iter().rev().map(|leap| Hop::new(rules, leap.mv)) {
                let landings = corner.plus(hop.offset());
                let labelled = rules.labelled(landings);
                let mask = if hop.is_free() {
                    labelled
                } else {
                    both(labelled, hop.mask(landings))
                };
                words = lanes(|x| words[x] << BAND | u64::from(mask[x]));
            }
            limits::push(&mut self.masks, words)?;
        }
        self.masks_of.resize(self.masks_of.len().max(patch + 1), 0);
        self.masks_of[patch] = self.masks.len() as u32;
        Ok(self.masks.len())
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
    fn get(&self, slot: usize) -> Label {
        label(self.patches.cells[slot], self.owner)
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, label: Label) {
        self.patches.cells[slot] = steps_of(label);
    }
}
