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

    /// Like [`min_steps`](Searcher::min_steps), but `None` if that takes more than `steps`.
    ///
    /// It takes no longer than [`distances_within`](Searcher::distances_within) with the same
    /// limit, whatever the size of the board.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let board = Board::new(8, 8)?;
    /// let mut knight = Searcher::new(Knight)?;
    /// assert_eq!(knight.min_steps_within(&board, (0, 0), (1, 1), 4)?, Some(4));
    /// assert_eq!(knight.min_steps_within(&board, (0, 0), (1, 1), 3)?, None);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances_within`](Searcher::distances_within).
    pub fn min_steps_within(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
        steps: u32,
    ) -> Result<Option<u32>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).steps_within(from, to, steps)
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
