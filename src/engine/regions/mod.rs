//! Connected-component labelling: gives each square the number of its region.
//!
//! The *members* are the squares that belong to a region: those where a move may end and a route
//! may continue. Two members share a region if each can reach the other. `union_find.rs` finds the
//! regions of a piece that can retrace its moves, and `strong.rs` those of any piece.
//!
//! The tricks:
//!
//! 1. The members are cut into numbered [`Runs`] along the rows, and a label is kept for each run.
//! 2. An engine gives each run a *parent*: an earlier run of its region, or else itself. So one
//!    pass in [`Components::new`] turns the parents into labels.
//!
//! ```text
//!   board        runs         parents        labels
//!   . . # .      0 0 # 1      0 ← 2 ← 3      0 0 # 1
//!   . # # #      2 # # #      1              0 # # #
//!   . . . #      3 3 3 #                     0 0 0 #
//! ```

mod bits;
mod runs;
pub(crate) mod strong;
pub(crate) mod union_find;

use alloc::vec::Vec;

use self::runs::Runs;
use crate::{Result, limits};

/// The region of every square. It keeps a label for each run, so a large room costs little more
/// than its outline.
#[derive(Clone)]
pub(crate) struct Components {
    runs: Runs,
    /// The label of each run.
    labels: Vec<u32>,
    /// The number of squares with each label.
    pub(crate) sizes: Vec<u64>,
}

impl Components {
    /// Overwrites each run's parent with its label. Runs are numbered in row-major order, and a
    /// root is the first run of its region, so the roots come in the order of their labels.
    fn new(runs: Runs, parents: Vec<u32>) -> Result<Components> {
        debug_assert_eq!(parents.len(), runs.len());
        let mut labels = parents;
        let mut count = 0;
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            debug_assert!(parent <= run);
            // A root reads back the new label that is written here. That spares a branch, which
            // random walls would make unpredictable.
            labels[run] = count;
            labels[run] = labels[parent];
            count += u32::from(parent == run);
        }
        let mut sizes = limits::filled(count as usize, 0)?;
        runs.add_lengths(&labels, &mut sizes);
        Ok(Components {
            runs,
            labels,
            sizes,
        })
    }

    /// The label of the square with this row-major index.
    #[inline]
    pub(crate) fn get(&self, square: usize) -> Option<u32> {
        self.runs
            .members
            .contains(square)
            .then(|| self.labels[self.runs.number(square) as usize])
    }
}
