use crate::board::Layer;
use crate::travel::Direction;
use crate::{Board, Moves, Result, Square, limits};

/// One breadth-first search, as every engine takes it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) board: &'a Board,
    /// Fitted to the board, and already reversed for a backward search.
    pub(crate) moves: &'a Moves,
    pub(crate) direction: Direction,
    /// The squares at 0 steps. All are on the board.
    pub(crate) sources: &'a [Square],
    /// No square beyond this many steps is labelled.
    pub(crate) limit: u32,
    /// An engine may stop once it has finished the first layer that holds one of these.
    pub(crate) goals: &'a [Square],
    /// How many squares a search may look at where the area is too large to fill.
    pub(crate) looks: u64,
}

impl Job<'_> {
    /// Whether the board is small enough to be searched whole.
    #[inline]
    pub(super) fn check_size(&self) -> Result<()> {
        limits::AREA.check(self.board.area())?;
        limits::BOARD_WORK.check(self.board.area() * self.moves.weight())
    }

    pub(super) fn nearest_goal(&self, steps: impl Fn(Square) -> Option<u32>) -> Option<u32> {
        self.goals.iter().filter_map(|&goal| steps(goal)).min()
    }

    /// Whether nothing but the edges of a flat board holds the search back.
    #[inline]
    pub(super) fn is_unobstructed(&self) -> bool {
        self.board.is_clear() && self.limit == u32::MAX
    }

    /// Whether an engine may use this much memory: three bytes a square, or 48 KiB if that is more.
    #[inline]
    pub(super) fn affords(&self, bytes: u64) -> bool {
        bytes <= (3 * self.board.area()).max(48 << 10)
    }

    /// The squares that the search may not label, if there are any.
    #[inline(always)]
    pub(super) fn walls(&self) -> Option<&Layer> {
        self.board.unlandable().filter(|_| self.direction == Direction::Forward)
    }

    #[inline(always)]
    pub(super) fn labels(&self, at: Square) -> bool {
        self.walls().is_none_or(|walls| !walls.contains(at))
    }

    /// Whether the search goes on from `at`, which it labelled with `steps`.
    #[inline(always)]
    pub(super) fn expands(&self, at: Square, steps: u32) -> bool {
        self.direction == Direction::Forward || steps == 0 || self.board.is_landable(at)
    }

    /// Whether a ride from a square at `level` steps need go past `at`, which has `steps`.
    ///
    /// It need not if the search goes on from `at` no later. So each square is passed at most twice in each direction,
    /// and a map costs area × directions however long the rides are.
    #[inline(always)]
    pub(super) fn rides_past(&self, at: Square, steps: u32, level: u32) -> bool {
        steps > level || !self.expands(at, steps)
    }
}
