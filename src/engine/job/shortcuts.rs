//! What a shortcut has to know before its route counts, if it has left out links, costs or edges.

use super::Job;
use crate::features::LINKS;
use crate::rules::Heuristic;
use crate::{Move, Square};

impl Job<'_> {
    /// A lower bound on the steps of any route to a goal that takes a link.
    pub(crate) fn steps_by_links(&self) -> u32 {
        match self.seeds {
            _ if !self.has(LINKS) => u32::MAX,
            [seed] => Heuristic::new(self.rules, self.moves, seed.at, self.goals)
                .through_links(self.rules.link_end(), seed.at),
            _ => 0,
        }
    }

    /// Whether a forward search can leap along these squares, each time at the least steps that the
    /// leap can take on this board. None of them may be a wall, apart from the first.
    pub(crate) fn is_unhindered(&self, mut squares: impl Iterator<Item = Square>) -> bool {
        let rules = self.rules;
        let least_cost = u32::from(rules.board.least_cost());
        let mut from = squares.next().unwrap_or_default();
        let mut last: Option<&Move> = None;
        squares.all(|to| {
            let from = core::mem::replace(&mut from, to);
            let fits = |mv: &&Move| mv.offset == (to.x - from.x, to.y - from.y);
            last = last.filter(fits).or_else(|| self.moves.iter().find(fits));
            last.is_some_and(|mv| {
                let least_steps = u32::from(mv.cost) * least_cost;
                rules.leaps_to(mv, (from, 0), (to, least_steps))
            })
        })
    }
}
