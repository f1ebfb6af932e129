//! The tiles that wait for a visit, in order of f-score: a tile's key plus its *delay*.
//!
//! With one goal, the delay is a lower bound on the steps from the tile to the goal, as in A*.
//! Without goals, a tile that has been visited gets a small delay. The neighbours that it woke will
//! each wake it back, mostly in vain, and the delay lets one more visit serve them all.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::field::{Field, Tile};
use super::plan::{Goal, RelaxPlan};
use crate::board::TILE_SIDE;
use crate::engine::simd;
use crate::{Result, Square, limits};

/// For a tile and its eight neighbours in row-major order, the key to wake each with, or `u32::MAX`
/// to leave it alone. The constants below name the indices.
pub(super) type Keys = [u32; 9];

pub(super) const ABOVE: usize = 1;
pub(super) const LEFT: usize = 3;
const CENTRE: usize = 4;
pub(super) const RIGHT: usize = 5;
pub(super) const BELOW: usize = 7;

/// A heap with fewer entries than this holds the frontier of a corridor or two, at most.
const SHORT_HEAP: usize = 6;

/// The buffers that one search leaves to the next.
#[derive(Default)]
pub(super) struct QueueBuffers {
    heap: BinaryHeap<Reverse<u64>>,
    tiles: Vec<TileState>,
}

#[derive(Clone, Copy)]
struct TileState {
    /// The least cell within a leap of the tile that has changed since the tile's last visit, or
    /// `u32::MAX` if none has.
    key: u32,
    delay: u32,
}

pub(super) struct TileQueue<'a> {
    plan: &'a RelaxPlan<'a>,
    /// An entry has a tile's f-score in its high half, and the tile's index in its low half. It is
    /// stale if the tile's f-score has changed since.
    heap: &'a mut BinaryHeap<Reverse<u64>>,
    /// In row-major order.
    tiles: &'a mut [TileState],
}

impl<'a> TileQueue<'a> {
    pub(super) fn new(
        plan: &'a RelaxPlan<'a>,
        buffers: &'a mut QueueBuffers,
    ) -> Result<TileQueue<'a>> {
        let asleep = TileState {
            key: u32::MAX,
            delay: 0,
        };
        let tiles = simd::refill(&mut buffers.tiles, plan.field.tiles(), asleep)?;
        if let Some(goal) = plan.goal {
            delay_by_heuristic(plan, goal, tiles);
        }
        buffers.heap.clear();
        Ok(TileQueue {
            plan,
            heap: &mut buffers.heap,
            tiles,
        })
    }

    /// Takes the tile with the least f-score, unless that is greater than `most_f_score`.
    pub(super) fn pop(&mut self, most_f_score: u32) -> Option<Tile> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let f_score = (entry >> 32) as u32;
            let index = entry as u32;
            let tile = &mut self.tiles[index as usize];
            if f_score > most_f_score {
                return None;
            }
            if tile.key != u32::MAX && tile.key.saturating_add(tile.delay) == f_score {
                tile.key = u32::MAX;
                tile.delay = tile.delay.max(self.plan.revisit_delay);
                let across = self.plan.field.across as u32;
                return Some(((index % across) as usize, (index / across) as usize));
            }
        }
    }

    /// Whether the frontier can only be that of a corridor or two.
    pub(super) fn is_short(&self) -> bool {
        self.heap.len() < SHORT_HEAP
    }

    /// Every cell below this key has been expanded. `None` if no tile is waiting.
    pub(super) fn least_key(&self) -> Option<u32> {
        let least = self.tiles.iter().map(|tile| tile.key).min();
        least.filter(|&key| key != u32::MAX)
    }

    /// Lowers a tile's key to `key`, and queues the tile. Ignores a tile outside the window, whose
    /// column or row may have wrapped below zero.
    #[inline(always)]
    fn wake(&mut self, (column, row): Tile, key: u32) -> Result<()> {
        let across = self.plan.field.across;
        let index = row.wrapping_mul(across).wrapping_add(column);
        match self.tiles.get_mut(index) {
            Some(tile) if key < tile.key && column < across => {
                tile.key = key;
                let f_score = key.saturating_add(tile.delay);
                self.push(u64::from(f_score) << 32 | index as u64)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn push(&mut self, entry: u64) -> Result<()> {
        limits::push_to_heap(self.heap, Reverse(entry))
    }

    /// Wakes the neighbours of a tile. Those across a seam get the key of the tile itself.
    #[inline(never)]
    pub(super) fn wake_neighbours(&mut self, (column, row): Tile, keys: Keys) -> Result<()> {
        let places: &[usize] = if self.plan.field.is_oblique {
            &[0, 1, 2, 3, 5, 6, 7, 8]
        } else {
            &[ABOVE, LEFT, RIGHT, BELOW]
        };
        for &place in places {
            let neighbour = (
                (column + place % 3).wrapping_sub(1),
                (row + place / 3).wrapping_sub(1),
            );
            self.wake(neighbour, keys[place])?;
        }
        self.wake_across_seams((column, row), keys[CENTRE])
    }

    fn wake_across_seams(&mut self, tile: Tile, key: u32) -> Result<()> {
        let window = &self.plan.field.window;
        let mut outcome = Ok(());
        if window.wraps() {
            simd::across_seams(window, tile, &mut |tile| {
                if outcome.is_ok() {
                    outcome = self.wake(tile, key);
                }
            });
        }
        outcome
    }

    /// Wakes a tile, and every tile within a leap of it.
    pub(super) fn wake_with_neighbours(&mut self, tile: Tile, key: u32) -> Result<()> {
        self.wake(tile, key)?;
        self.wake_neighbours(tile, [key; 9])
    }

    /// Wakes every tile within a leap of a square.
    pub(super) fn wake_near_square(&mut self, at: Square, key: u32) -> Result<()> {
        let reach = self.plan.field.reach;
        let tiles_near = |at: i32, reach: usize| {
            let first = (at as usize).saturating_sub(reach) / TILE_SIDE;
            let last = (at as usize + reach) / TILE_SIDE;
            first..last + 1
        };
        for row in tiles_near(at.y, reach.1) {
            for column in tiles_near(at.x, reach.0) {
                self.wake((column, row), key)?;
            }
        }
        self.wake_across_seams(Field::tile_of(at), key)
    }
}

/// Sets each tile's delay to a lower bound on the steps to the goal. A key may come from a cell up
/// to a leap outside its tile, so the bound is for the tile grown by a leap on every side.
fn delay_by_heuristic(plan: &RelaxPlan<'_>, goal: Goal, tiles: &mut [TileState]) {
    let field = &plan.field;
    let gap_along = |index: usize, goal: i32, reach: usize| {
        let first = index * TILE_SIDE;
        let last = first + TILE_SIDE - 1;
        let past_goal = first.saturating_sub(goal as usize + reach);
        let short_of_goal = (goal as usize).saturating_sub(last + reach);
        past_goal.max(short_of_goal) as u32
    };
    for (row, band) in tiles.chunks_mut(field.across).enumerate() {
        for (column, tile) in band.iter_mut().enumerate() {
            let gap = (
                gap_along(column, goal.at.x, field.reach.0),
                gap_along(row, goal.at.y, field.reach.1),
            );
            let steps = goal.bound.scaled_steps(gap, goal.least_cost);
            tile.delay = steps.saturating_mul(plan.scale);
        }
    }
}
