//! One question, one call.

use alloc::vec::Vec;

use crate::engine::Attempt::Done;
use crate::{Board, DistanceMap, MoveSet, Result, Searcher, Square, strategy};

impl Board {
    /// The least number of moves from one square to every other.
    ///
    /// The piece may start on any terrain. Time is at worst in proportion to area × moves, a ride counting as one
    /// move however long it is, and memory is at most 3 bytes a square while the steps fit 16 bits.
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// assert_eq!(Board::new(5, 5)?.distances_from(Knight, (0, 0))?.to_string(), concat!(
    ///     "0 3 2 3 2\n",
    ///     "3 4 1 2 3\n",
    ///     "2 1 4 3 2\n",
    ///     "3 2 3 2 3\n",
    ///     "2 3 2 3 4",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) beyond 2²⁸ squares or
    /// another of the [limits](crate#limits).
    pub fn distances_from(&self, piece: impl MoveSet, from: impl Into<Square>) -> Result<DistanceMap> {
        Searcher::new(piece)?.distances_from(self, from)
    }

    /// The least number of moves from any of these squares to every other.
    ///
    /// It costs one map, however many sources there are. Duplicates are fine, and no sources reach nothing.
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let map = Board::new(7, 1)?.distances_from_any(Wazir, [(0, 0), (5, 0)])?;
    /// assert_eq!(map.to_string(), "0 1 2 2 1 0 1");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances_from`](Board::distances_from).
    pub fn distances_from_any(
        &self,
        piece: impl MoveSet,
        from: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<DistanceMap> {
        Searcher::new(piece)?.distances_from_any(self, from)
    }

    /// The least steps from every square to one target: see [`Searcher::distances_to`].
    ///
    /// # Errors
    ///
    /// As for [`distances_from`](Board::distances_from).
    pub fn distances_to(&self, piece: impl MoveSet, to: impl Into<Square>) -> Result<DistanceMap> {
        Searcher::new(piece)?.distances_to(self, to)
    }

    /// The squares that lie within `steps` of `from`, a unit's movement range: see [`Searcher::distances_within`].
    ///
    /// # Errors
    ///
    /// As for [`Searcher::distances_within`], and for [`Searcher::new`].
    pub fn distances_within(&self, piece: impl MoveSet, from: impl Into<Square>, steps: u32) -> Result<DistanceMap> {
        Searcher::new(piece)?.distances_within(self, from, steps)
    }

    /// The least number of moves between two squares, or `None` if the piece cannot get there.
    ///
    /// From a square to itself it is `Some(0)`. A search stops at the target, and costs at most about one map. On a
    /// flat open board of any size the knight takes constant time and allocates nothing, and other leapers take time
    /// that does not depend on the distance.
    ///
    /// ```
    /// use leapers::{Board, Knight, pieces::Camel};
    ///
    /// let board = Board::new(1_000_000_000, 1_000_000_000)?;
    /// assert_eq!(board.min_steps(Knight, (0, 0), (1, 1))?, Some(4));
    /// assert_eq!(board.min_steps(Camel, (0, 0), (999_999_999, 0))?, None);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard); [`Error::Overflow`](crate::Error::Overflow) beyond `u32::MAX`
    /// steps; and [`Error::Limit`](crate::Error::Limit) if, beyond 2²⁸ squares, neither arithmetic nor a search around
    /// the start settles it.
    #[inline]
    pub fn min_steps(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<u32>> {
        let (piece, from, to) = (piece.moves(), self.locate(from)?, self.locate(to)?);
        // A closed form takes less time than making a searcher does.
        if let Done(steps) = strategy::steps_at_once(self, &piece, from, to)? {
            return Ok(steps);
        }
        Searcher::new(piece)?.min_steps(self, from, to)
    }

    /// A shortest path, or `None` if the piece cannot get there.
    ///
    /// It holds both ends, so it is one longer than its steps. Of several, it is the first in lexicographic text
    /// order. It costs at most one map; for a leaper on a huge open board it costs the path's length.
    ///
    /// ```
    /// use leapers::{Board, Knight, Square};
    ///
    /// let path = Board::new(8, 8)?.shortest_path(Knight, (0, 0), (1, 0))?;
    /// assert_eq!(path.unwrap(), [(0, 0), (2, 1), (0, 2), (1, 0)].map(Square::from));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`min_steps`](Board::min_steps), and [`Error::Limit`](crate::Error::Limit) if, on a board of more than
    /// 2²⁸ squares, its steps × the piece's moves exceed 2²⁵.
    pub fn shortest_path(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Vec<Square>>> {
        Searcher::new(piece)?.shortest_path(self, from, to)
    }

    /// A shortest path without needless zigzags, fit to show to a player.
    ///
    /// At each square it takes, of those that are next on a shortest path, the one with the shortest offset (dx² + dy²,
    /// the short way round a wrapped axis); of those, the one with the shortest offset to `to`; of those, the first in
    /// row-major order. It is `None` exactly where [`shortest_path`](Board::shortest_path) is, and takes about as long.
    ///
    /// ```
    /// use leapers::{Board, Square, pieces::King};
    ///
    /// let board = Board::new(5, 5)?;
    /// let rows = |path: Option<Vec<Square>>| path.unwrap().iter().map(|at| at.y).collect::<Vec<_>>();
    /// assert_eq!(rows(board.natural_path(King, (0, 2), (4, 2))?), [2, 2, 2, 2, 2]);
    /// assert_eq!(rows(board.shortest_path(King, (0, 2), (4, 2))?), [2, 1, 0, 1, 2]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_path`](Board::shortest_path).
    #[doc(alias("astar", "find_path"))]
    pub fn natural_path(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Vec<Square>>> {
        Searcher::new(piece)?.natural_path(self, from, to)
    }
}
