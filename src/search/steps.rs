//! Questions that one number answers.

use super::Searcher;
use crate::engine::Job;
use crate::travel::Direction::Forward;
use crate::{Board, Result, Square};

impl Searcher {
    /// The least number of moves between two squares: see [`Board::min_steps`].
    ///
    /// # Errors
    ///
    /// As for [`Board::min_steps`].
    pub fn min_steps(&mut self, board: &Board, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<u32>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        let context = self.on(board);
        context.engines.steps(&Job { goals: &[to], ..context.job(Forward, &[from]) })
    }
}
