use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::field::{Field, SIDE, Tile};
use super::plan::RelaxPlan;
use crate::engine::simd;
use crate::{Result, Square, limits};

/// For each tile around one and for itself, in row-major order, a key to wake it with, or `u32::MAX` for none.
pub(super) type Keys = [u32; 9];

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct AgendaRoom {
    /// A tile's turn in the high half, and its index in the low one. An entry that differs from its tile's is stale.
    heap: BinaryHeap<Reverse<u64>>,
    tiles: Vec<Waiting>,
}

#[derive(Clone, Copy)]
struct Waiting {
    /// The least cell that has changed within a leap of the tile since its last visit, or `u32::MAX`.
    key: u32,
    /// The tile's turn is its key and this.
    delay: u32,
}

/// The tiles that wait for a visit.
///
/// With one goal, a tile's delay is a lower bound on the steps from there, as in A*. With none, a tile that has been
/// visited waits a little longer: each neighbour that it woke wakes it back, mostly in vain, and one visit serves all.
pub(super) struct Agenda<'a> {
    plan: &'a RelaxPlan<'a>,
    heap: &'a mut BinaryHeap<Reverse<u64>>,
    tiles: &'a mut [Waiting],
}

impl<'a> Agenda<'a> {
    pub(super) fn new(plan: &'a RelaxPlan<'a>, buffers: &'a mut AgendaRoom) -> Result<Agenda<'a>> {
        let field = &plan.field;
        let tiles = simd::refill(
            &mut buffers.tiles,
            field.tiles(),
            Waiting {
                key: u32::MAX,
                delay: 0,
            },
        )?;
        if let Some(goal) = plan.goal {
            let apart = |index: usize, goal: i32, reach: usize| {
                let (first, goal) = (index * SIDE, goal as usize);
                first
                    .saturating_sub(goal + reach)
                    .max(goal.saturating_sub(first + SIDE - 1 + reach)) as u32
            };
            for (row, tiles) in tiles.chunks_mut(field.across).enumerate() {
                for (column, tile) in tiles.iter_mut().enumerate() {
                    let gap = (
                        apart(column, goal.at.x, field.reach.0),
                        apart(row, goal.at.y, field.reach.1),
                    );
                    let steps = goal.bound.scaled_steps(gap, goal.least_cost);
                    tile.delay = steps.saturating_mul(plan.scale);
                }
            }
        }
        buffers.heap.clear();
        Ok(Agenda {
            plan,
            heap: &mut buffers.heap,
            tiles,
        })
    }

    /// Takes the next tile, unless its turn is later than `last`.
    pub(super) fn pop(&mut self, last: u32) -> Option<Tile> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let (turn, index) = ((entry >> 32) as u32, entry as u32);
            let tile = &mut self.tiles[index as usize];
            if turn > last {
                return None;
            }
            if tile.key != u32::MAX && tile.key.saturating_add(tile.delay) == turn {
                (tile.key, tile.delay) = (u32::MAX, tile.delay.max(self.plan.second_delay));
                let across = self.plan.field.across as u32;
                return Some(((index % across) as usize, (index / across) as usize));
            }
        }
    }

    /// Whether so few tiles wait that the frontier can only be that of a corridor or two.
    pub(super) fn is_short(&self) -> bool {
        self.heap.len() < 6
    }

    /// Every cell below this has been gone on from. `None` if all have.
    pub(super) fn least_key(&self) -> Option<u32> {
        self.tiles
            .iter()
            .map(|tile| tile.key)
            .min()
            .filter(|&key| key != u32::MAX)
    }

    /// Does nothing for a tile that is not there.
    #[inline(always)]
    fn wake(&mut self, (column, row): Tile, key: u32) -> Result<()> {
        let index = row
            .wrapping_mul(self.plan.field.across)
            .wrapping_add(column);
        match self.tiles.get_mut(index) {
            Some(tile) if key < tile.key && column < self.plan.field.across => {
                tile.key = key;
                let turn = key.saturating_add(tile.delay);
                self.push(u64::from(turn) << 32 | index as u64)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn push(&mut self, entry: u64) -> Result<()> {
        if self.heap.len() == self.heap.capacity() {
            self.heap
                .try_reserve(16)
                .map_err(|_| limits::refused::<u64>(2 * self.heap.len(), self.heap.len()))?;
        }
        self.heap.push(Reverse(entry));
        Ok(())
    }

    /// Wakes the tiles around one, across seams too.
    #[inline(never)]
    pub(super) fn wake_beside(&mut self, (column, row): Tile, keys: Keys) -> Result<()> {
        let places: &[usize] = if self.plan.field.is_oblique {
            &[0, 1, 2, 3, 5, 6, 7, 8]
        } else {
            &[1, 3, 5, 7]
        };
        let tile = |place: usize| {
            (
                (column + place % 3).wrapping_sub(1),
                (row + place / 3).wrapping_sub(1),
            )
        };
        places
            .iter()
            .try_for_each(|&place| self.wake(tile(place), keys[place]))?;
        self.wake_across_seams((column, row), keys[4])
    }

    fn wake_across_seams(&mut self, tile: Tile, key: u32) -> Result<()> {
        let (window, mut outcome) = (&self.plan.field.window, Ok(()));
        if window.wraps() {
            simd::across_seams(window, tile, &mut |tile| {
                outcome = outcome.clone().and_then(|()| self.wake(tile, key));
            });
        }
        outcome
    }

    /// Wakes a tile and all that lie within a leap of it.
    pub(super) fn wake_all_around(&mut self, tile: Tile, key: u32) -> Result<()> {
        self.wake(tile, key)?;
        self.wake_beside(tile, [key; 9])
    }

    /// Wakes the tiles that lie within a leap of a square.
    pub(super) fn wake_around(&mut self, at: Square, key: u32) -> Result<()> {
        let reach = self.plan.field.reach;
        let near = |at: i32, reach: usize| {
            (at as usize).saturating_sub(reach) / SIDE..(at as usize + reach) / SIDE + 1
        };
        for row in near(at.y, reach.1) {
            near(at.x, reach.0).try_for_each(|column| self.wake((column, row), key))?;
        }
        self.wake_across_seams(Field::tile_of(at), key)
    }
}
