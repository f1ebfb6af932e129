use crate::board::Window;
use crate::moves::Facts;
use crate::rules::{self, Direction, Rules};
use crate::{Board, Move, MoveKind, Moves, Result, Seed, Square, limits};

/// One search, as every engine takes it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// As the search sees it: see [`Direction::view`].
    pub(crate) board: &'a Board,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    pub(crate) direction: Direction,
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
    /// Whether only the steps of the nearest goal will be read, so that other squares with as many may be left out.
    pub(crate) wants_only_goals: bool,
    /// An engine that fills a grid treats all that lies outside as off the board.
    pub(crate) window: Window,
}

impl<'a> Job<'a> {
    /// A search of the whole board that goes as far as it can.
    #[inline]
    pub(crate) fn new(board: &'a Board, moves: &'a Moves, direction: Direction, seeds: &'a [Seed]) -> Job<'a> {
        let most_head_start = seeds.iter().fold(0, |most, seed| seed.head_start.max(most));
        let window = Window::whole(board);
        Job {
            board,
            moves,
            direction,
            seeds,
            most_head_start,
            limit: u32::MAX,
            is_range: false,
            goals: &[],
            wants_only_goals: false,
            window,
        }
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> Rules<'a> {
        Rules { board: self.board, direction: self.direction }
    }

    #[inline(always)]
    pub(crate) fn facts(&self) -> &'a Facts {
        self.moves.facts()
    }

    /// Whether it has costs or head starts, so that breadth-first search will not do.
    #[inline]
    pub(crate) fn is_weighted(&self) -> bool {
        self.most_head_start > 0 || self.facts().has_costs() || self.board.costs().is_some()
    }

    /// No move takes fewer steps.
    #[inline]
    pub(crate) fn least_step(&self) -> u32 {
        u32::from(self.facts().least_cost) * u32::from(self.board.least_cost())
    }

    /// No move takes more steps.
    #[inline]
    pub(crate) fn most_step(&self) -> u32 {
        u32::from(self.facts().most_cost) * u32::from(self.board.most_cost())
    }

    /// Whether the window is small enough to be filled.
    #[inline]
    pub(crate) fn check_size(&self) -> Result<()> {
        limits::AREA.check(self.window.area())?;
        limits::BOARD_WORK.check(self.window.area() * self.facts().probes)
    }

    pub(crate) fn nearest_goal(&self, steps: impl Fn(Square) -> Option<u32>) -> Option<u32> {
        self.goals.iter().filter_map(|&goal| steps(goal)).min()
    }

    /// The seeds in the window's own coordinates.
    #[inline]
    pub(super) fn inner_seeds(&self) -> impl Iterator<Item = Seed> + Clone {
        self.seeds.iter().filter_map(|seed| Some(Seed { at: self.window.inner(seed.at)?, ..*seed }))
    }

    /// The goals that lie in the window, in its own coordinates.
    #[inline]
    pub(super) fn inner_goals(&self) -> impl Iterator<Item = Square> + Clone {
        self.goals.iter().filter_map(|&goal| self.window.inner(goal))
    }

    /// Whether it is plain from each move's first hop that none leads anywhere from `at`.
    #[inline]
    pub(crate) fn is_stuck(&self, at: Square) -> bool {
        let rules = self.rules();
        self.moves.iter().all(|mv| {
            rules.hop(mv, at).is_none_or(|to| match mv.kind {
                MoveKind::Leap => !rules.labels(to),
                MoveKind::RideUpTo(_) | MoveKind::Ride | MoveKind::RideUntilBlocked => {
                    !rules.labels(to) && !self.board.is_passable(to)
                }
                MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => false,
            })
        })
    }

    /// Whether bitboards can make its rides across the window's seams, if it has any.
    #[inline]
    pub(super) fn suits_bitboards(&self) -> bool {
        !self.facts().needs_obstacles || !self.window.wraps() || rules::may_wrap(self.rules(), self.moves, self.seeds)
    }

    /// Whether nothing but the edges of a flat window holds a breadth-first search back.
    #[inline]
    pub(super) fn is_unobstructed(&self) -> bool {
        let has_obstacles = self.board.unlandable().is_some() || self.board.traps().is_some();
        !has_obstacles && !self.window.wraps() && self.limit == u32::MAX && !self.is_weighted()
    }

    /// Whether a breadth-first engine may use this much memory: three bytes a square of the board, or 48 KiB if
    /// that is more. A search for goals keeps no map for long, and may have more. It is not worth padding a thin window to many times its area.
    #[inline]
    pub(super) fn affords(&self, bytes: u64) -> bool {
        bytes
            <= self.board.area().saturating_mul(3).min(8 * self.window.area()).max(if self.goals.is_empty() {
                48 << 10
            } else {
                256 << 10
            })
    }

    /// Whether a hop of this move can stay in the window.
    #[inline]
    pub(super) fn has_room(&self, mv: &Move) -> bool {
        mv.offset.0.abs() < self.window.x.len && mv.offset.1.abs() < self.window.y.len
    }
}
