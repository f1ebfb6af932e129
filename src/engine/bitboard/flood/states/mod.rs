//! The flood of a state space, in which every move and every switch takes one step.
//!
//! The states lie one below the other in one frame, with enough blank rows between them that no
//! leap crosses over:
//!
//! ```text
//!   +----+----+
//!   |  0 |  1 |   state 0    A rule from state 0 to state 1 moves the frontier around tile 1
//!   +----+----+              by its leaps, keeps what lands under its mask, and adds that to
//!   |  2 |  3 |   state 1    tile 3. So a tile's twin in another state is always a fixed
//!   +----+----+              number of tiles away.
//! ```
//!
//! The loop over layers is the usual one, with two differences:
//!
//! 1. A tile gathers from the states whose rules lead to its own.
//! 2. A frontier wakes the tiles around it in the states that it leads to.
//!
//! `kernel.rs` does both. `masks.rs` compiles the rules for it, and `plan.rs` decides which spaces
//! the flood takes.

mod kernel;
mod masks;
mod plan;

use alloc::vec::Vec;

pub(super) use self::kernel::StateKernel;
pub(super) use self::plan::admits;
use crate::{Result, limits};

/// A list for each state.
struct PerState<T> {
    items: Vec<T>,
    /// Where the list of each state starts, and where the last one ends.
    starts: Vec<usize>,
}

impl<T> PerState<T> {
    fn new(states: u32) -> Result<PerState<T>> {
        let mut starts = limits::with_capacity(states as usize + 1)?;
        starts.push(0);
        Ok(PerState {
            items: Vec::new(),
            starts,
        })
    }

    /// Adds the list of the next state.
    fn push(&mut self, list: &[T]) -> Result<()>
    where
        T: Copy,
    {
        limits::reserve(&mut self.items, list.len())?;
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len());
        Ok(())
    }

    fn states(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    #[inline(always)]
    fn of(&self, state: usize) -> &[T] {
        &self.items[self.starts[state]..self.starts[state + 1]]
    }
}
