//! A `Job` is one search, in the form that every engine takes.
//!
//! This file describes the search. `capacity.rs` says what an engine can take on, `shortcuts.rs`
//! checks a shortcut's route, and `walled_in.rs` spots a seed or a goal that has no move.

mod capacity;
mod shortcuts;
mod walled_in;

use alloc::vec::Vec;

use crate::board::{Link, Window};
use crate::features::{Features, HEAD_STARTS, LIMIT, LINKS, UNWEIGHTED, WRAP};
use crate::map::Distances;
use crate::moves::Facts;
use crate::rules::{Direction, Ranking, Rules};
use crate::{Board, Moves, Result, Seed, Square, limits};

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) rules: Rules<'a>,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    /// All are in the window, and none has a head start beyond the limit.
    pub(crate) seeds: &'a [Seed],
    pub(crate) max_head_start: u32,
    /// No square gets a distance greater than this.
    pub(crate) limit: u32,
    /// Whether a caller gave the limit. If not, `limit` is `u32::MAX`, and a square whose distance
    /// would overflow still counts as reached, with a saturated distance.
    pub(crate) is_range: bool,
    /// An engine may stop once every square on a shortest route to the nearest goal has its
    /// distance. For a piece that rides, so must every square that is no farther than that goal.
    /// Any other distance is then that of some route, but perhaps not of the shortest.
    pub(crate) goals: &'a [Square],
    /// Whether a search has to find every goal that is as near as the nearest.
    pub(crate) wants_ties: bool,
    /// Which of the nearest goals that it has found a search takes.
    pub(crate) ranking: Option<&'a Ranking<'a>>,
    /// An engine that fills a grid treats every square outside this window as off the board.
    pub(crate) window: Window,
}

impl<'a> Job<'a> {
    /// A search of the whole board, without a limit or goals. The board must come from
    /// [`Direction::view`].
    pub(crate) fn new(
        board: &'a Board,
        moves: &'a Moves,
        direction: Direction,
        seeds: &'a [Seed],
    ) -> Job<'a> {
        let max_head_start = seeds.iter().fold(0, |most, seed| seed.head_start.max(most));
        let window = Window::whole(board);
        Job {
            rules: Rules::new(board, moves, direction),
            moves,
            seeds,
            max_head_start,
            limit: u32::MAX,
            is_range: false,
            goals: &[],
            wants_ties: false,
            ranking: None,
            window,
        }
    }

    /// The features that an engine has to support. A window that has no seam of its own does not
    /// wrap.
    #[inline(always)]
    fn features(&self) -> Features {
        self.rules.features.without(WRAP)
            | WRAP.when(self.window.wraps())
            | HEAD_STARTS.when(self.max_head_start > 0)
            | LIMIT.when(self.limit < u32::MAX)
    }

    /// Whether an engine that supports these features supports the job.
    pub(crate) fn is_among(&self, supported: Features) -> bool {
        self.features().are_among(supported)
    }

    /// Whether the job has any of these features.
    pub(crate) fn has(&self, wanted: Features) -> bool {
        self.features().has_any(wanted)
    }

    /// The job, confined to a window and without links. The caller must know that no link matters
    /// to its answer.
    pub(crate) fn within(&self, window: Window) -> Job<'a> {
        Job {
            rules: Rules {
                features: self.rules.features.without(LINKS),
                ..self.rules
            },
            window,
            ..*self
        }
    }

    /// The job as a range: no square gets a distance greater than `limit`.
    pub(crate) fn limited_to(&self, limit: u32) -> Job<'a> {
        debug_assert!(self.max_head_start <= limit);
        Job {
            limit,
            is_range: true,
            ..*self
        }
    }

    /// Whether squares beyond `limit` are left out, and not kept with a saturated distance.
    #[inline]
    pub(crate) fn has_limit(&self) -> bool {
        self.is_range || self.limit < u32::MAX
    }

    /// The links that the search may take from the squares of its window, some perhaps twice.
    pub(crate) fn links(&self) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        let mut outcome = Ok(());
        self.rules.each_link_in(&self.window, &mut |link| {
            if let Err(error) = limits::push(&mut links, *link) {
                outcome = Err(error);
            }
        });
        outcome.map(|()| links)
    }

    /// The seed and the goal, if there is just one of each and no head start.
    #[inline]
    pub(crate) fn ends(&self) -> Option<(Square, Square)> {
        match (self.seeds, self.goals) {
            (&[Seed { at, head_start: 0 }], &[goal]) => Some((at, goal)),
            _ => None,
        }
    }

    pub(crate) fn facts(&self) -> &'a Facts {
        self.moves.facts()
    }

    /// Whether a move may take more than one step, or a seed has a head start.
    pub(crate) fn is_weighted(&self) -> bool {
        !self.is_among(UNWEIGHTED)
    }

    /// The least distance of any goal.
    pub(crate) fn nearest_goal(&self, distances: &impl Distances) -> Option<u32> {
        self.goals
            .iter()
            .filter_map(|&goal| distances.get(goal))
            .min()
    }

    /// The seeds in the window's own coordinates.
    pub(in crate::engine) fn inner_seeds(&self) -> impl Iterator<Item = Seed> + Clone {
        self.seeds.iter().filter_map(|seed| {
            Some(Seed {
                at: self.window.inner(seed.at)?,
                ..*seed
            })
        })
    }

    /// The goals that lie in the window, in its own coordinates.
    pub(crate) fn inner_goals(&self) -> impl Iterator<Item = Square> + Clone {
        self.goals
            .iter()
            .filter_map(|&goal| self.window.inner(goal))
    }
}
