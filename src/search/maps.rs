//! Questions that a distance map answers.

use super::{Context, Searcher};
use crate::engine::Job;
use crate::map::Steps;
use crate::travel::Direction::{self, Backward, Forward};
use crate::{Board, DistanceMap, Result, Square};

impl Searcher {
    /// The least number of moves from one square to every other: see [`Board::distances_from`].
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_from(&mut self, board: &Board, from: impl Into<Square>) -> Result<DistanceMap> {
        self.on(board).distances(Forward, &[board.locate(from)?])
    }

    /// The least number of moves from any of these squares to every other: see [`Board::distances_from_any`].
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_from_any(
        &mut self,
        board: &Board,
        from: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<DistanceMap> {
        self.on(board).distances(Forward, &board.locate_all(from)?)
    }

    /// The least number of moves from every square, whatever its terrain, to one target. Costs one map.
    ///
    /// This and [`distances_to_any`](Searcher::distances_to_any), alone of all questions, let a move end on the target
    /// whatever its terrain: that is how one chases a unit that blocks its own square. Follow the map with
    /// [`DistanceMap::next_step`].
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::ShogiKnight};
    ///
    /// let map = Searcher::new(ShogiKnight)?.distances_to(&Board::new(3, 5)?, (0, 4))?;
    /// assert_eq!(map.to_string(), concat!(
    ///     " 2 -1  2\n",
    ///     "-1 -1 -1\n",
    ///     "-1  1 -1\n",
    ///     "-1 -1 -1\n",
    ///     " 0 -1 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_to(&mut self, board: &Board, to: impl Into<Square>) -> Result<DistanceMap> {
        self.on(board).distances(Backward, &[board.locate(to)?])
    }

    /// The least number of moves from every square to the nearest of these targets: see
    /// [`distances_to`](Searcher::distances_to). Costs one map, however many targets there are.
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_to_any(
        &mut self,
        board: &Board,
        to: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<DistanceMap> {
        self.on(board).distances(Backward, &board.locate_all(to)?)
    }

    /// The squares that at most `steps` moves reach from `from`, with their steps: a unit's movement range.
    ///
    /// It costs the area that it reaches, whatever the size of the board. Every other square of the map is `None`.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let range = Searcher::new(Wazir)?.distances_within(&Board::new(5, 3)?, (1, 1), 2)?;
    /// assert_eq!(range.to_string(), concat!(
    ///     " 2  1  2 -1 -1\n",
    ///     " 1  0  1  2 -1\n",
    ///     " 2  1  2 -1 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) if the range spans a
    /// rectangle of more than 2²⁸ squares and takes more than 2²² looks to find, or passes another of the
    /// [limits](crate#limits).
    pub fn distances_within(&mut self, board: &Board, from: impl Into<Square>, steps: u32) -> Result<DistanceMap> {
        let (from, context) = ([board.locate(from)?], self.on(board));
        let found = context.engines.within(&Job { limit: steps, ..context.job(Forward, &from) })?;
        Ok(context.map(Forward, found))
    }
}

impl Context<'_> {
    #[inline]
    pub(super) fn distances(&mut self, direction: Direction, sources: &[Square]) -> Result<DistanceMap> {
        let grid = self.engines.whole(&self.job(direction, sources))?;
        Ok(self.map(direction, Steps::Grid(grid)))
    }

    #[inline]
    pub(super) fn map(&self, direction: Direction, steps: Steps) -> DistanceMap {
        DistanceMap::new(self.board, self.gait, direction, steps)
    }
}
