use alloc::vec::Vec;

use crate::engine::Job;
use crate::features::{EXTRAS, LINKS, SQUARE_COSTS};
use crate::rules::{Direction, Rules};
use crate::{Move, Square, limits};

/// For each ride, a bit for every slot that it has gone over: what keeps a scalar search to area × directions.
///
/// If a ride is followed in order of the steps that it gives, the first one over a square has labelled all beyond it.
pub(super) struct Ridden {
    bits: Vec<Vec<u64>>,
    slots: usize,
    /// Rides that cost more are not followed in that order.
    most_cost: u16,
}

impl Ridden {
    /// Short rides are cheaper to repeat than to record, so only relays farther than this from the start are looked at.
    const UNRECORDED: u32 = 16;

    /// For a search that takes squares in order of the steps of their cheapest move, unless edges spoil that order.
    pub(super) fn new(job: &Job<'_>, slots: usize) -> Option<Ridden> {
        let pays_first = job.rules.direction == Direction::Backward && job.has(SQUARE_COSTS);
        let most_cost = if pays_first {
            job.facts().least_cost
        } else {
            u16::MAX
        };
        (!job.has(EXTRAS | LINKS.when(pays_first))).then_some(Ridden {
            bits: Vec::new(),
            slots,
            most_cost,
        })
    }

    /// Whether the ride with this index, from `from`, need go on from a relay.
    #[inline(always)]
    pub(super) fn goes_on(
        &mut self,
        rules: Rules<'_>,
        (index, mv): (usize, &Move),
        from: Square,
        (at, slot): (Square, usize),
    ) -> bool {
        from.x.abs_diff(at.x).max(from.y.abs_diff(at.y)) <= Self::UNRECORDED
            || self.pass(
                index,
                slot,
                mv.cost <= self.most_cost && rules.covers_relays(mv, from),
            )
    }

    /// Whether no ride has marked the slot yet.
    #[inline(never)]
    fn pass(&mut self, index: usize, slot: usize, mark: bool) -> bool {
        if mark && self.bits.get(index).is_none_or(Vec::is_empty) {
            self.bits.resize(self.bits.len().max(index + 1), Vec::new());
            // The bits only save time, so a search does without those that the system refuses.
            self.bits[index] = limits::filled(self.slots.div_ceil(64), 0).unwrap_or_default();
        }
        let Some(word) = self
            .bits
            .get_mut(index)
            .and_then(|bits| bits.get_mut(slot / 64))
        else {
            return true;
        };
        let is_new = *word >> (slot % 64) & 1 == 0;
        *word |= u64::from(mark) << (slot % 64);
        is_new
    }
}
