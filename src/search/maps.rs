//! Questions that a distance map answers.

use super::{Context, Searcher, locate_all};
use crate::engine::Job;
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
        self.on(board).distances(Forward, &locate_all(board, from)?)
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
        self.on(board).distances(Backward, &locate_all(board, to)?)
    }
}

impl Context<'_> {
    #[inline]
    pub(super) fn distances(&mut self, direction: Direction, sources: &[Square]) -> Result<DistanceMap> {
        self.map(&self.job(direction, sources))
    }

    #[inline]
    pub(super) fn map(&mut self, job: &Job<'_>) -> Result<DistanceMap> {
        Ok(DistanceMap::new(self.board, self.gait, job.direction, self.engines.map(job)?))
    }
}
