//! Where Dijkstra's algorithm keeps what it has found.

use alloc::vec::Vec;

use crate::map::{Cell, Layout, SquareMap};
use crate::rules::{Ground, Mailbox};
use crate::{Board, Result, Square};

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

pub(super) trait Labels {
    /// The form of the board that goes with them.
    type Ground: Ground;
    /// Whether the memory is in proportion to the area, so that a little more by area does no harm.
    const IS_DENSE: bool;
    const HAS_OWNERS: bool = false;

    /// The steps are `u32::MAX` if the square has no label.
    fn get(&self, at: Square) -> Label;

    fn set(&mut self, at: Square, label: Label) -> Result<()>;
}

/// A hash table, so that nothing costs by area.
impl Labels for SquareMap<u32> {
    type Ground = Board;
    const IS_DENSE: bool = false;

    #[inline(always)]
    fn get(&self, at: Square) -> Label {
        label(SquareMap::get(self, at).map_or(u32::UNSEEN, |&steps| steps), 0)
    }

    #[inline(always)]
    fn set(&mut self, at: Square, label: Label) -> Result<()> {
        self.get_or_insert(at, 0).map(|steps| *steps = steps_of(label))
    }
}

/// The steps of every square.
pub(super) struct Dense {
    pub(super) layout: Layout,
    pub(super) cells: Vec<u32>,
}

impl Labels for Dense {
    type Ground = Mailbox;
    const IS_DENSE: bool = true;

    #[inline(always)]
    fn get(&self, at: Square) -> Label {
        label(self.cells[self.layout.index(at)], 0)
    }

    #[inline(always)]
    fn set(&mut self, at: Square, label: Label) -> Result<()> {
        self.cells[self.layout.index(at)] = steps_of(label);
        Ok(())
    }
}

/// The steps and the owner of every square, in row-major order.
pub(super) struct Owned {
    pub(super) layout: Layout,
    pub(super) steps: Vec<u32>,
    pub(super) owners: Vec<u32>,
}

impl Labels for Owned {
    type Ground = Mailbox;
    const IS_DENSE: bool = true;
    const HAS_OWNERS: bool = true;

    #[inline(always)]
    fn get(&self, at: Square) -> Label {
        label(self.steps[self.layout.index(at)], self.owners[self.layout.index(at)])
    }

    #[inline(always)]
    fn set(&mut self, at: Square, label: Label) -> Result<()> {
        let index = self.layout.index(at);
        (self.steps[index], self.owners[index]) = (steps_of(label), label as u32);
        Ok(())
    }
}
