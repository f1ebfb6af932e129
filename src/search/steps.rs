//! Questions that one number answers.

use super::{Context, Searcher};
use crate::engine::Job;
use crate::travel::Direction::Forward;
use crate::{Board, Result, Square, limits};

impl Searcher {
    /// The least number of moves between two squares: see [`Board::min_steps`].
    ///
    /// # Errors
    ///
    /// As for [`Board::min_steps`].
    #[inline]
    pub fn min_steps(&mut self, board: &Board, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<u32>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).min_steps(&[from], &[to])
    }

    /// The least number of moves from any of `from` to any of `to`. It is `None` if either has no squares.
    ///
    /// It costs at most about one map, however many squares there are.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let last_rank = (0..8).map(|x| (x, 7));
    /// let steps = Searcher::new(Knight)?.min_steps_any(&Board::new(8, 8)?, [(1, 0), (6, 2)], last_rank)?;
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
        self.on(board).min_steps(&from, &to)
    }
}

impl Context<'_> {
    #[inline]
    pub(super) fn min_steps(&mut self, from: &[Square], to: &[Square]) -> Result<Option<u32>> {
        let pairs = from.len() as u64 * to.len() as u64;
        if pairs <= (self.board.area() / 64).clamp(1, limits::SPARSE_WORK.most)
            && let Some(answer) = self.ruler().and_then(|mut ruler| ruler.min_steps(from, to))
        {
            return answer;
        }
        self.search_steps(from, to)
    }

    fn search_steps(&mut self, from: &[Square], to: &[Square]) -> Result<Option<u32>> {
        match (from, to) {
            ([], _) | (_, []) => Ok(None),
            ([from], [to]) if from == to => Ok(Some(0)),
            ([_], [to]) if !self.board.is_landable(*to) => Ok(None),
            _ => self.engines.steps(&Job { goals: to, ..self.job(Forward, from) }),
        }
    }
}
