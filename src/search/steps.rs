//! Questions that one number answers.

use super::Searcher;
use crate::{Board, Result, Square};

impl Searcher {
    /// The least steps between two squares: see [`Board::min_steps`].
    ///
    /// # Errors
    ///
    /// As for [`Board::min_steps`].
    #[inline]
    pub fn min_steps(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<u32>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).steps(&[from], &[to])
    }

    /// The least steps from any of `from` to any of `to`. It is `None` if either has no squares.
    ///
    /// It stops at the nearest, and takes at most about the time of one map, however many squares
    /// there are.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let last_rank = (0..8).map(|x| (x, 7));
    /// let board = Board::new(8, 8)?;
    /// let steps = Searcher::new(Knight)?.min_steps_any(&board, [(1, 0), (6, 2)], last_rank)?;
    /// assert_eq!(steps, Some(3));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::min_steps`].
    pub fn min_steps_any(
        &mut self,
        board: &Board,
        from: impl IntoIterator<Item = impl Into<Square>>,
        to: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Option<u32>> {
        let (from, to) = (board.locate_all(from)?, board.locate_all(to)?);
        self.on(board).steps(&from, &to)
    }
}
