//! Records the squares that rides have passed, which keeps the work of a search in proportion to
//! area × directions. A *relay* is a square on a ride from which a new ride by the same move has
//! all the ends that are still to come. docs/proofs.md has the argument.

use alloc::vec::Vec;

use crate::engine::Job;
use crate::features::{EXTRAS, LINKS, SQUARE_COSTS};
use crate::rules::{Direction, Rules};
use crate::{Move, Square, limits};

/// A relay within this many squares of the ride's start is not recorded: repeating a short ride
/// costs less than recording it.
const UNRECORDED: u32 = 16;

/// For one ride, a bit for each cell that it has passed.
///
/// If a ride is followed from its starts in order of the steps that it gives, then the first to
/// pass a square has given all squares beyond it their least steps by this ride. A later one can
/// stop there.
pub(super) struct Ridden {
    /// Empty until the first square is recorded.
    bits: Vec<u64>,
    cells: usize,
    /// Whether the search follows this ride in order of the steps that it gives. If not, nothing is
    /// recorded.
    is_in_order: bool,
}

impl Ridden {
    pub(super) fn new(job: &Job<'_>, mv: &Move, cells: usize) -> Ridden {
        // A backward search on a board with costs expands squares in order of the steps that their
        // cheapest move gives.
        let pays_first = job.rules.direction == Direction::Backward && job.has(SQUARE_COSTS);
        let is_cheapest = mv.cost <= job.facts().least_cost && !job.has(LINKS);
        Ridden {
            bits: Vec::new(),
            cells,
            is_in_order: !job.has(EXTRAS) && (!pays_first || is_cheapest),
        }
    }

    /// Records that the ride from `from` has come to a relay, whose cell has this index. Returns
    /// whether the ride must continue.
    #[inline(always)]
    pub(super) fn pass(
        &mut self,
        rules: Rules<'_>,
        mv: &Move,
        from: Square,
        relay: Square,
        index: usize,
    ) -> bool {
        let length = from.x.abs_diff(relay.x).max(from.y.abs_diff(relay.y));
        length <= UNRECORDED
            || !self.is_in_order
            || self.is_new(index, rules.covers_relays(mv, from))
    }

    /// Whether a cell's bit was clear. Sets it if `record` is true.
    #[inline(never)]
    fn is_new(&mut self, index: usize, record: bool) -> bool {
        if record && self.bits.is_empty() {
            // The bits only save time, so the search does without them if the allocation fails.
            self.bits = limits::filled(self.cells.div_ceil(64), 0).unwrap_or_default();
        }
        let Some(word) = self.bits.get_mut(index / 64) else {
            return true;
        };
        let is_new = *word >> (index % 64) & 1 == 0;
        *word |= u64::from(record) << (index % 64);
        is_new
    }
}
