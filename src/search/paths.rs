//! Questions about the routes themselves.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use super::{Context, Searcher};
use crate::engine::Job;
use crate::travel::{self, Direction};
use crate::{Board, DistanceMap, Result, Square, limits};

impl Searcher {
    /// The squares that one move reaches from `at`, distinct and in text order. Costs the squares that it goes over.
    ///
    /// ```
    /// use leapers::{Searcher, Square, pieces::Rook};
    ///
    /// let board = ".~.x.".parse()?;
    /// assert_eq!(Searcher::new(Rook)?.moves_from(&board, (0, 0))?, [(2, 0), (3, 0)].map(Square::from));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) for rides over more than
    /// 2²² squares of a board of more than 2²⁸.
    pub fn moves_from(&mut self, board: &Board, at: impl Into<Square>) -> Result<Vec<Square>> {
        let at = board.locate(at)?;
        let limit = if board.is_huge() { limits::SPARSE_WORK } else { limits::LISTED };
        let (mut found, mut budget) = (Vec::new(), limit.budget(limit.most));
        for step in self.on(board).gait.moves(Direction::Forward).list() {
            travel::try_landings(board, step, at, |to| {
                budget.spend(step.weight())?;
                if board.is_landable(to) {
                    limits::push(&mut found, to)?;
                }
                Ok(true)
            })?;
        }
        travel::in_text_order(&mut found);
        Ok(found)
    }

    /// The first shortest path in lexicographic text order: see [`Board::shortest_path`].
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
        let mut context = self.on(board);
        if let Some(answer) = context.ruler().and_then(|mut ruler| ruler.shortest_path(from, to)) {
            return answer;
        }
        context.guide(from, to)?.map(|guide| first_path(&guide, from)).transpose()
    }

    /// Every shortest path, in lexicographic text order. Two moves between the same squares make one path.
    ///
    /// The call costs at most one map, and then each path costs its length, however many there are.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher, Square};
    ///
    /// let paths: Vec<_> = Searcher::new(Knight)?.shortest_paths(&Board::new(8, 8)?, (0, 0), (3, 3))?.collect();
    /// assert_eq!(paths, [[(0, 0), (2, 1), (3, 3)].map(Square::from), [(0, 0), (1, 2), (3, 3)].map(Square::from)]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) if, beyond 2²⁸ squares, a
    /// search around the target does not reach the start.
    pub fn shortest_paths(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<ShortestPaths> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        let guide = self.on(board).guide(from, to)?;
        let next = guide.map(|guide| Ok((first_path(&guide, from)?, guide))).transpose()?;
        Ok(ShortestPaths { next })
    }
}

impl Context<'_> {
    /// A map to `to` that holds every shortest path from `from`, if there is one.
    pub(super) fn guide(&mut self, from: Square, to: Square) -> Result<Option<DistanceMap>> {
        let ruled_out = |context: &mut Self| {
            context.ruler().and_then(|mut ruler| ruler.min_steps(&[from], &[to])) == Some(Ok(None))
        };
        if from != to && (!self.board.is_landable(to) || ruled_out(self)) {
            return Ok(None);
        }
        let steps = self.engines.toward(&Job { goals: &[from], ..self.job(Direction::Backward, &[to]) })?;
        Ok(steps.get(from).map(|_| self.map(Direction::Backward, steps)))
    }
}

fn first_path(guide: &DistanceMap, from: Square) -> Result<Vec<Square>> {
    let mut path = limits::with_capacity(guide.get(from).unwrap_or(0) as usize + 1)?;
    path.extend(guide.walk(from));
    Ok(path)
}

/// Every shortest path between two squares: see [`Searcher::shortest_paths`]. It borrows nothing.
#[derive(Clone)]
pub struct ShortestPaths {
    next: Option<(Vec<Square>, DistanceMap)>,
}

impl Iterator for ShortestPaths {
    type Item = Vec<Square>;

    fn next(&mut self) -> Option<Vec<Square>> {
        let (path, guide) = self.next.take()?;
        // The following path leaves this one as late as it can.
        let fork = (1..path.len())
            .rev()
            .find_map(|kept| Some((kept, guide.next_step_after(path[kept - 1], Some(path[kept]))?)));
        self.next = fork.map(|(kept, other)| (path[..kept].iter().copied().chain(guide.walk(other)).collect(), guide));
        Some(path)
    }
}

impl FusedIterator for ShortestPaths {}

impl fmt::Debug for ShortestPaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").finish_non_exhaustive()
    }
}
