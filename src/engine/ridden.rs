use alloc::vec::Vec;

use crate::rules::{Ground, Rules};
use crate::{Move, Square, limits};

/// For each move, a bit for every square that it has ridden over: what keeps a scalar search to area × directions.
///
/// Rides are followed in order of their steps, so the first one over a square has labelled all beyond it.
#[derive(Default)]
pub(super) struct Ridden(Vec<Vec<u64>>);

impl Ridden {
    /// Short rides are cheaper to repeat than to record, so only relays farther than this from the start are looked at.
    const UNRECORDED: u32 = 16;

    /// Whether the ride with this index among the moves, from `from`, need go on from a relay.
    #[inline(always)]
    pub(super) fn goes_on(
        &mut self,
        rules: Rules<'_, impl Ground>,
        (index, mv): (usize, &Move),
        from: Square,
        at: Square,
    ) -> bool {
        from.x.abs_diff(at.x).max(from.y.abs_diff(at.y)) <= Self::UNRECORDED
            || self.pass(rules.board, index, at, rules.covers_relays(mv, from))
    }

    /// Whether no ride has marked the square yet.
    #[inline(never)]
    fn pass(&mut self, board: &impl Ground, index: usize, at: Square, mark: bool) -> bool {
        let (width, height) = (board.columns().0 as usize, board.rows().0 as usize);
        let square = at.y as usize * width + at.x as usize;
        if self.0.get(index).is_none_or(Vec::is_empty) {
            self.allocate(index, width * height);
        }
        let Some(word) = self.0[index].get_mut(square / 64) else { return true };
        let is_new = *word >> (square % 64) & 1 == 0;
        *word |= u64::from(mark) << (square % 64);
        is_new
    }

    /// The bits only save time, so a search does without those that the system refuses.
    #[cold]
    fn allocate(&mut self, index: usize, area: usize) {
        self.0.resize(self.0.len().max(index + 1), Vec::new());
        self.0[index] = limits::filled(area.div_ceil(64), 0).unwrap_or_default();
    }
}
