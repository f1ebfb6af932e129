//! The moves from a square, and shortest paths in a fixed order.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use super::Searcher;
use crate::rules::{Direction, Order, Rules, Visit};
use crate::sort::sort;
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
    /// let moves = Searcher::new(Rook)?.moves_from(&board, (0, 0))?;
    /// assert_eq!(moves, [(2, 0), (3, 0)].map(Square::from));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) for
    /// rides over more than 2²² squares of a board of more than 2²⁸.
    pub fn moves_from(&mut self, board: &Board, at: impl Into<Square>) -> Result<Vec<Square>> {
        self.landings(board, board.locate(at)?)
    }

    fn landings(&mut self, board: &Board, at: Square) -> Result<Vec<Square>> {
        let limit = if board.is_huge() {
            limits::SPARSE_WORK
        } else {
            limits::LISTED
        };
        let mut budget = limit.whole_allowance();
        let moves = self.on(board).moves;
        let rules = Rules::new(board, moves, Direction::Forward);
        let mut found = Vec::new();
        let mut outcome = Ok(());
        for link in rules.links(at).filter(|link| rules.reaches(link.there)) {
            limits::push(&mut found, link.there)?;
        }
        for mv in moves {
            let mut last = at;
            rules.follow(mv, at, |to, visit, _| {
                // A square may be visited twice in a row, as an end and as a relay. It counts once.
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
        sort(&mut found);
        found.dedup();
        Ok(found)
    }

    /// The first shortest path in lexicographic row-major order: see [`Board::shortest_path`].
    ///
    /// Most callers want [`route`](Searcher::route), which is faster and favours straight runs. Use
    /// this call where the choice among equally short paths must never change.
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

    /// Every shortest path, in lexicographic row-major order. Two moves between the same squares
    /// make one path.
    ///
    /// The call takes at most about the time of one map. Each path is then read from that map,
    /// however many there are.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher, Square};
    ///
    /// let board = Board::new(8, 8)?;
    /// let mut knight = Searcher::new(Knight)?;
    /// let paths: Vec<_> = knight.shortest_paths(&board, (0, 0), (3, 3))?.collect();
    /// assert_eq!(paths, [
    ///     [(0, 0), (2, 1), (3, 3)].map(Square::from),
    ///     [(0, 0), (1, 2), (3, 3)].map(Square::from),
    /// ]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) if,
    /// beyond 2²⁸ squares, a search around the target does not reach the start, or for another of
    /// the [limits](crate::guide::limits).
    pub fn shortest_paths(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<ShortestPaths> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        let Some(map) = self.on(board).map_of_all_routes(from, to)? else {
            return Ok(ShortestPaths { next: None });
        };
        let first = map.backtracker().path(from, to, Order::RowMajor)?;
        Ok(ShortestPaths {
            next: Some((first, map)),
        })
    }
}

/// Every shortest path between two squares: see [`Searcher::shortest_paths`]. It borrows nothing.
#[derive(Clone)]
pub struct ShortestPaths {
    /// The path to yield next, and the map of distances to the target.
    next: Option<(Vec<Square>, DistanceMap)>,
}

impl Iterator for ShortestPaths {
    type Item = Vec<Square>;

    fn next(&mut self) -> Option<Vec<Square>> {
        let (path, map) = self.next.take()?;
        // In lexicographic order, the following path shares the longest possible prefix with this
        // one. So find the last square that has a later next step than the one taken.
        for shared in (1..path.len()).rev() {
            if let Some(other) = map.next_step_after(path[shared - 1], path[shared]) {
                let prefix = path[..shared].iter().copied();
                let following = prefix.chain(map.walk(other)).collect();
                self.next = Some((following, map));
                break;
            }
        }
        Some(path)
    }
}

impl FusedIterator for ShortestPaths {}

impl fmt::Debug for ShortestPaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").finish_non_exhaustive()
    }
}
