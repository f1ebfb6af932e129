//! Connected-component labelling.
//!
//! The *members* are the squares that belong to a region: those where a move may end and the route go on. They are cut
//! into numbered [`Runs`]. An engine gives each run a *parent*, an earlier run of its region or else itself, and
//! [`Components::new`] turns that forest into labels and sizes.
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

/// The region of every square. It keeps a label for each run, so a large room costs little more than its outline.
#[derive(Clone)]
pub(crate) struct Components {
    runs: Runs,
    /// By run.
    labels: Vec<u32>,
    /// By label.
    pub(crate) sizes: Vec<u64>,
}

impl Components {
    /// Runs are numbered in row-major order and a root is the first of its region, so roots come in label order.
    fn new(runs: Runs, parents: Vec<u32>) -> Result<Components> {
        debug_assert_eq!(parents.len(), runs.len());
        let (mut labels, mut count) = (parents, 0);
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            debug_assert!(parent <= run);
            // A root reads back what is written here, which spares a branch that noise would make unpredictable.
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
