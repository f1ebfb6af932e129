//! Questions about the routes themselves.

use alloc::vec::Vec;

use super::Searcher;
use crate::travel::{self, Direction};
use crate::{Board, Result, Square};

impl Searcher {
    /// The first shortest path in text order: see [`Board::shortest_path`].
    ///
    /// # Errors
    ///
    /// As for [`Board::shortest_path`].
    pub fn shortest_path(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Vec<Square>>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        if from != to && !board.is_landable(to) {
            return Ok(None);
        }
        Ok(self.distances_to(board, to)?.path(from))
    }

    /// The squares that one move reaches from `at`, distinct and in text order.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard).
    pub fn moves_from(&mut self, board: &Board, at: impl Into<Square>) -> Result<Vec<Square>> {
        let at = board.locate(at)?;
        let mut found = Vec::new();
        for step in self.on(board).gait.moves(Direction::Forward).list() {
            travel::landings(board, step, at, |to| {
                found.extend(board.is_landable(to).then_some(to));
                true
            });
        }
        travel::in_text_order(&mut found);
        Ok(found)
    }
}
