//! Questions about the routes themselves.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use super::Searcher;
use crate::rules::{Direction, Order, Rules, Visit};
use crate::{Board, DistanceMap, Result, Square, limits};

impl Searcher {
    /// The squares that one move or link reaches from `at`, distinct and in row-major order.
    ///
    /// It takes time for the squares that the moves go over.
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
        self.landings(board, board.locate(at)?)
    }

    fn landings(&mut self, board: &Board, at: Square) -> Result<Vec<Square>> {
        let limit = if board.is_huge() {
            limits::SPARSE_WORK
        } else {
            limits::LISTED
        };
        let (mut found, mut budget) = (Vec::new(), limit.whole_budget());
        let moves = self.on(board).moves;
        let (rules, mut outcome) = (Rules::new(board, moves, Direction::Forward), Ok(()));
        for link in rules.links(at).filter(|link| rules.reaches(link.there)) {
            limits::push(&mut found, link.there)?;
        }
        for mv in moves {
            let mut last = at;
            rules.follow(mv, at, |to, visit, _| {
                if core::mem::replace(&mut last, to) != to {
                    outcome = budget.spend(mv.checks());
                }
                if outcome.is_ok() && visit == Visit::End && rules.reaches(to) {
                    outcome = limits::push(&mut found, to);
                }
                outcome.is_ok()
            });
            outcome.clone()?;
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The first shortest path in lexicographic row-major order: see [`Board::shortest_path`].
    ///
    /// For one to show to a player, use [`natural_path`](Searcher::natural_path).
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
        self.on(board).path(from, to, Order::RowMajor)
    }

    /// A shortest path without needless zigzags: see [`Board::natural_path`].
    ///
    /// # Errors
    ///
    /// As for [`Board::shortest_path`].
    pub fn natural_path(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Vec<Square>>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).path(from, to, Order::Natural)
    }

    /// Every shortest path, in lexicographic row-major order. Two moves between the same squares make one path.
    ///
    /// The call takes at most about the time of one map. Each path is then read from that map, however many there are.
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
    /// search around the target does not reach the start, or for another of the [limits](crate::guide::limits).
    pub fn shortest_paths(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<ShortestPaths> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        let routes = self.on(board).all_routes(from, to)?;
        let next = routes
            .map(|routes| Ok((routes.trail().path(from, to, Order::RowMajor)?, routes)))
            .transpose()?;
        Ok(ShortestPaths { next })
    }
}

/// Every shortest path between two squares: see [`Searcher::shortest_paths`]. It borrows nothing.
#[derive(Clone)]
pub struct ShortestPaths {
    next: Option<(Vec<Square>, DistanceMap)>,
}

impl Iterator for ShortestPaths {
    type Item = Vec<Square>;

    fn next(&mut self) -> Option<Vec<Square>> {
        let (path, routes) = self.next.take()?;
        // The following path leaves this one as late as it can.
        let fork = (1..path.len())
            .rev()
            .find_map(|kept| Some((kept, routes.next_step_after(path[kept - 1], path[kept])?)));
        self.next = fork.map(|(kept, other)| {
            (
                path[..kept]
                    .iter()
                    .copied()
                    .chain(routes.walk(other))
                    .collect(),
                routes,
            )
        });
        Some(path)
    }
}

impl FusedIterator for ShortestPaths {}

impl fmt::Debug for ShortestPaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").finish_non_exhaustive()
    }
}
