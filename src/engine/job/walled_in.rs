//! Tests of one hop around a seed or a goal, which spare a search whose end is walled in. `false`
//! proves nothing.

use super::Job;
use crate::{Move, MoveKind, Square};

impl Job<'_> {
    /// Whether the first hop of each move shows that none leads anywhere from `at`.
    pub(crate) fn is_stuck(&self, at: Square) -> bool {
        let rules = self.rules;
        let leads_nowhere = |mv: &Move| {
            let Some((to, _)) = rules.hop(mv, at) else {
                return true;
            };
            match mv.kind {
                MoveKind::Leap => !rules.reaches(to),
                MoveKind::RideUpTo(_) | MoveKind::Ride | MoveKind::RideUntilBlocked => {
                    !rules.reaches(to) && !rules.board.is_passable(to)
                }
                MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => false,
            }
        };
        self.moves.iter().all(leads_nowhere) && rules.links(at).is_empty()
    }

    /// Whether the job has one seed and one goal, and no leap leads to the goal from the seed or
    /// from a square that a search could expand.
    pub(crate) fn is_cut_off(&self) -> bool {
        let ([seed], &[goal]) = (self.seeds, self.goals) else {
            return false;
        };
        let back = self.rules.reversed();
        let comes_from_nowhere = |mv: &Move| {
            back.hop(mv, goal)
                .is_none_or(|(from, _)| from != seed.at && !back.expands(from))
        };
        !self.facts().has_rides
            && self.moves.iter().all(comes_from_nowhere)
            && back.links(goal).is_empty()
            && goal != seed.at
    }
}
