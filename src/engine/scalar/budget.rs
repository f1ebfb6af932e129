//! When a scalar search stops although it has no answer.
//!
//! *Work* is counted, never timed, and does not depend on what is cached, so the same question
//! always stops at the same node. A square of a diagonal jump is 1 unit of work, and so is each
//! *neighbour check*: a landing or a leg that the rule book is asked about. The constants below
//! give the work for a node.

/// The work for a node that BFS expands.
pub(super) const FIFO_WORK: u64 = 4;

/// The work for a node that A* pushes.
pub(super) const PUSH_WORK: u64 = 3;
/// The work for a node that A* expands.
pub(super) const POP_WORK: u64 = 5;

/// The further work for a square where a search that jumps has to make single moves. It is far more
/// than such a square takes, so that the search soon leaves rough ground to the blocks. See the
/// rows "swamps" and "100 traps" in `benches/ratios`.
pub(super) const IRREGULAR_WORK: u64 = 48;

/// The work that a search may do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The work that a search may do however short it is.
    pub(crate) work: u64,
    /// A search may do this much more for each move of its f-score. So one that is long but narrow
    /// is not stopped.
    pub(crate) work_per_move: u64,
    /// A search may also do this much more for each move by which its f-score has grown since its
    /// first node.
    pub(crate) work_per_move_of_detour: u64,
    /// The most work that a search may do, however long it is.
    pub(crate) max_work: u64,
    /// The most neighbour checks that a search may make.
    pub(crate) max_checks: u64,
}

impl Budget {
    /// This much work, however long the search is.
    pub(crate) fn fixed(work: u64) -> Budget {
        Budget {
            work,
            work_per_move: 0,
            work_per_move_of_detour: 0,
            max_work: work,
            max_checks: work,
        }
    }

    /// The work that a search of this length may do.
    pub(super) fn for_length(&self, moves: u32, moves_of_detour: u32) -> u64 {
        let more = self.work_per_move * u64::from(moves)
            + self.work_per_move_of_detour * u64::from(moves_of_detour);
        self.work.saturating_add(more).min(self.max_work)
    }
}
