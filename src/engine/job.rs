use alloc::vec::Vec;

use crate::board::{Link, Window};
use crate::features::{EXTRAS, Features, HEAD_STARTS, LIMIT, LINKS, REBOUNDS, UNWEIGHTED, WRAP};
use crate::map::Distances;
use crate::moves::Facts;
use crate::rules::{self, Direction, Rules};
use crate::{Board, Move, MoveKind, Moves, Result, Seed, Square, limits};

/// One search, as every engine takes it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) rules: Rules<'a>,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    /// All are in the window, and none has a head start beyond the limit.
    pub(crate) seeds: &'a [Seed],
    pub(crate) most_head_start: u32,
    /// No square beyond this many steps is labelled.
    pub(crate) limit: u32,
    /// Whether a caller gave the limit. If not it is `u32::MAX`, and squares beyond it are labelled too, as too far.
    pub(crate) is_range: bool,
    /// An engine may stop once it has labelled every shortest route to the nearest of these and, for a piece that rides,
    /// all else that is no farther. What else it has labelled holds the steps of some route, but perhaps not the shortest.
    pub(crate) goals: &'a [Square],
    /// Whether the scalar search has to find every goal that is as near as the nearest.
    pub(crate) wants_ties: bool,
    /// An engine that fills a grid treats all that lies outside as off the board.
    pub(crate) window: Window,
}

impl<'a> Job<'a> {
    /// A search of the whole board that goes as far as it can. The board is as it sees it: see [`Direction::view`].
    pub(crate) fn new(
        board: &'a Board,
        moves: &'a Moves,
        direction: Direction,
        seeds: &'a [Seed],
    ) -> Job<'a> {
        let most_head_start = seeds.iter().fold(0, |most, seed| seed.head_start.max(most));
        let window = Window::whole(board);
        Job {
            rules: Rules::new(board, moves, direction),
            moves,
            seeds,
            most_head_start,
            limit: u32::MAX,
            is_range: false,
            goals: &[],
            wants_ties: false,
            window,
        }
    }

    /// All that an engine has to support. A window that has no seam of its own does not wrap.
    #[inline(always)]
    fn features(&self) -> Features {
        self.rules.features.without(WRAP)
            | WRAP.when(self.window.wraps())
            | HEAD_STARTS.when(self.most_head_start > 0)
            | LIMIT.when(self.limit < u32::MAX)
    }

    pub(crate) fn is_among(&self, supported: Features) -> bool {
        self.features().are_among(supported)
    }

    pub(crate) fn has(&self, wanted: Features) -> bool {
        self.features().has_any(wanted)
    }

    /// The same in a window, for a caller who knows that no link is wanted.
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

    /// The links that the search may take from the squares of its window, some perhaps twice.
    pub(crate) fn links(&self) -> Result<Vec<Link>> {
        let (mut links, mut outcome) = (Vec::new(), Ok(()));
        if let Some(edges) = self.rules.board.edge_store().filter(|_| self.has(LINKS)) {
            edges.each_link(self.rules.side(), &self.window, &mut |link| {
                _ = limits::push(&mut links, *link).map_err(|error| outcome = Err(error));
            });
        }
        outcome.map(|()| links)
    }

    pub(crate) fn facts(&self) -> &'a Facts {
        self.moves.facts()
    }

    /// Whether a move may be other than one step, or a seed have some.
    pub(crate) fn is_weighted(&self) -> bool {
        !self.is_among(UNWEIGHTED)
    }

    /// No move within the window takes more steps, if it has at most so many hops. It reads all the costs there.
    pub(super) fn most_step(&self, hops: u64) -> u64 {
        let edges = self
            .rules
            .board
            .edge_store()
            .filter(|_| self.has(EXTRAS | LINKS));
        u64::from(self.facts().most_cost) * u64::from(self.rules.board.most_cost(&self.window))
            + hops * edges.map_or(0, |edges| u64::from(edges.most_steps(&self.window)))
    }

    /// The median cost of a few squares on the way between two.
    pub(crate) fn typical_cost(&self, from: Square, to: Square) -> u16 {
        let Some(costs) = self.rules.board.costs() else {
            return 1;
        };
        let along = |from: i32, to: i32, eighths: i32| from + (to - from) * eighths / 8;
        let samples = [1, 2, 3, 4, 5, 6, 7]
            .map(|k| costs.get(Square::new(along(from.x, to.x, k), along(from.y, to.y, k))));
        let is_upper =
            |cost: &u16| samples.iter().filter(|&other| other <= cost).count() > samples.len() / 2;
        samples.into_iter().filter(is_upper).min().unwrap_or(1)
    }

    /// Whether the window is small enough to be filled.
    pub(crate) fn check_size(&self) -> Result<()> {
        limits::AREA.check(self.window.area())?;
        limits::BOARD_WORK.check(self.window.area() * self.facts().checks)
    }

    pub(crate) fn nearest_goal(&self, distances: &impl Distances) -> Option<u32> {
        self.goals
            .iter()
            .filter_map(|&goal| distances.get(goal))
            .min()
    }

    /// The seeds in the window's own coordinates.
    pub(super) fn inner_seeds(&self) -> impl Iterator<Item = Seed> + Clone {
        self.seeds.iter().filter_map(|seed| {
            Some(Seed {
                at: self.window.inner(seed.at)?,
                ..*seed
            })
        })
    }

    /// The goals that lie in the window, in its own coordinates.
    pub(super) fn inner_goals(&self) -> impl Iterator<Item = Square> + Clone {
        self.goals
            .iter()
            .filter_map(|&goal| self.window.inner(goal))
    }

    /// Whether it is plain from each move's first hop that none leads anywhere from `at`.
    pub(crate) fn is_stuck(&self, at: Square) -> bool {
        let (rules, is_closed) = (self.rules, |to: Square| !self.rules.reaches(to));
        let is_futile = |mv: &Move| {
            rules.hop(mv, at).is_none_or(|(to, _)| match mv.kind {
                MoveKind::Leap => is_closed(to),
                MoveKind::RideUpTo(_) | MoveKind::Ride | MoveKind::RideUntilBlocked => {
                    is_closed(to) && !rules.board.is_passable(to)
                }
                MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => false,
            })
        };
        self.moves.iter().all(is_futile) && rules.links(at).is_empty()
    }

    /// Whether it is plain that no leap leads to the one goal from the one seed, or from a square that a route may go on from.
    pub(crate) fn is_cut_off(&self) -> bool {
        let ([seed], &[goal], back) = (self.seeds, self.goals, self.rules.reversed()) else {
            return false;
        };
        let is_futile = |mv: &Move| {
            back.hop(mv, goal)
                .is_none_or(|(from, _)| from != seed.at && !back.expands(from))
        };
        !self.facts().has_rides
            && self.moves.iter().all(is_futile)
            && back.links(goal).is_empty()
            && goal != seed.at
    }

    /// Whether bitboards can make its rides across the window's seams, if it has any.
    pub(super) fn suits_bitboards(&self) -> bool {
        !self.has(REBOUNDS)
            || !self.window.wraps()
            || rules::may_wrap(self.rules, self.moves, self.seeds)
    }

    /// Whether a breadth-first engine may use this much memory: three bytes a square of the board, or 48 KiB if
    /// that is more. A search for goals keeps no map for long, and may have more. It is not worth padding a thin window to many times its area.
    pub(super) fn affords(&self, bytes: u64) -> bool {
        bytes
            <= self
                .rules
                .board
                .area()
                .saturating_mul(3)
                .min(8 * self.window.area())
                .max(if self.goals.is_empty() {
                    48 << 10
                } else {
                    256 << 10
                })
    }

    /// Whether a hop of this move can stay in the window.
    pub(super) fn has_room(&self, mv: &Move) -> bool {
        mv.offset.0.abs() < self.window.x.len && mv.offset.1.abs() < self.window.y.len
    }
}
