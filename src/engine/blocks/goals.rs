//! Which squares of a block are goals, as a *mask* with bit `8y + x` for its square `(x, y)`.

use alloc::vec::Vec;

use super::area::Area;
use super::rows::SIDE;
use crate::engine::GoalTest;
use crate::engine::simd::refill;
use crate::{Result, Square, limits};

/// The end of a list of goals.
const END: u32 = u32::MAX;

/// Up to this many goals are all compared with each block that is visited.
const MAX_UNSORTED_GOALS: usize = 8;

/// The base-2 logarithm of the side of a *district*, by which more goals are sorted.
const DISTRICT_BITS: u32 = 4;

/// What a caller's test has said of a block.
#[derive(Clone, Copy, Default)]
struct Tested {
    squares: u64,
    goals: u64,
}

#[derive(Default)]
pub(super) struct GoalBuffers {
    /// The first goal of each list. A district belongs to the list of its hash.
    firsts: Vec<u32>,
    /// For each goal, the next one of its list.
    nexts: Vec<u32>,
    /// By slot.
    tested: Vec<Tested>,
}

pub(super) struct Goals<'a> {
    listed: &'a [Square],
    test: Option<&'a mut dyn GoalTest>,
    buffers: &'a mut GoalBuffers,
}

/// The list of a district, among a power of two of them.
#[inline(always)]
fn list_of(column: i32, row: i32, lists: usize) -> usize {
    (row.wrapping_mul(37).wrapping_add(column)) as usize & (lists - 1)
}

impl<'a> Goals<'a> {
    /// Sorts many goals into lists, in time for their number.
    pub(super) fn new(
        listed: &'a [Square],
        test: Option<&'a mut dyn GoalTest>,
        buffers: &'a mut GoalBuffers,
    ) -> Result<Goals<'a>> {
        if listed.len() > MAX_UNSORTED_GOALS {
            let lists = listed.len().next_power_of_two();
            let firsts = refill(&mut buffers.firsts, lists, END)?;
            buffers.nexts.clear();
            limits::reserve(&mut buffers.nexts, listed.len())?;
            buffers
                .nexts
                .extend(listed.iter().zip(0..).map(|(goal, index)| {
                    let list = list_of(goal.x >> DISTRICT_BITS, goal.y >> DISTRICT_BITS, lists);
                    core::mem::replace(&mut firsts[list], index)
                }));
        }
        Ok(Goals {
            listed,
            test,
            buffers,
        })
    }

    /// Forgets what the test has said of the slots of an earlier run.
    pub(super) fn restart(&mut self) {
        self.buffers.tested.clear();
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.test.is_none()
    }

    #[inline(always)]
    pub(super) fn has_test(&self) -> bool {
        self.test.is_some()
    }

    /// The listed goals in the block that starts at `first` on the board.
    #[inline(always)]
    pub(super) fn listed_in(&self, first: Square) -> u64 {
        let bit = |goal: &Square| {
            let (x, y) = (goal.x - first.x, goal.y - first.y);
            u64::from(((x | y) as u32) < SIDE as u32) << ((y & 7) * SIDE + (x & 7))
        };
        if self.listed.len() <= MAX_UNSORTED_GOALS {
            return self.listed.iter().fold(0, |mask, goal| mask | bit(goal));
        }
        let GoalBuffers { firsts, nexts, .. } = &*self.buffers;
        let districts =
            |first: i32| first >> DISTRICT_BITS..=first.saturating_add(SIDE - 1) >> DISTRICT_BITS;
        let mut mask = 0;
        for row in districts(first.y) {
            for column in districts(first.x) {
                let mut index = firsts[list_of(column, row, firsts.len())];
                while let Some(goal) = self.listed.get(index as usize) {
                    mask |= bit(goal);
                    index = nexts[index as usize];
                }
            }
        }
        mask
    }

    /// The squares that pass the test, of those that a block owns and that have been `wanted` at
    /// any visit. Each is tested once.
    pub(super) fn passing_in(
        &mut self,
        area: &Area,
        block: Square,
        slot: usize,
        wanted: u64,
    ) -> Result<u64> {
        let Some(test) = &mut self.test else {
            return Ok(0);
        };
        let all = &mut self.buffers.tested;
        if slot >= all.len() {
            limits::reserve(all, (slot + 1).max(32) - all.len())?;
            all.resize(slot + 1, Tested::default());
        }
        let corner = area.corner(block);
        let (width, height) = area.owned_size(block);
        let width = width.min(area.x.span.len - corner.x).max(0);
        let height = height.min(area.y.span.len - corner.y).max(0);
        let columns = ((1 << width) - 1) * (u64::MAX / 0xFF);
        let owned = columns.unbounded_shr((SIDE * (SIDE - height)) as u32);

        let tested = &mut all[slot];
        let new = wanted & owned & !tested.squares;
        if new != 0 {
            tested.squares |= new;
            tested.goals |= test.passing(area.outer(corner), new);
        }
        Ok(tested.goals)
    }
}
