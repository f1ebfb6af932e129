//! The board's one-shot calls. Each makes a [`Searcher`] and asks it one question.

use alloc::vec::Vec;

use crate::engine::Attempt::Done;
use crate::{Board, DistanceMap, MoveSet, Result, Route, Searcher, Square, strategy};

impl Board {
    /// The least steps from one square to every other: what a breadth-first search (BFS) finds, or
    /// with costs, Dijkstra's algorithm.
    ///
    /// The piece may start on any terrain. Time goes by area × moves, a ride counting as one move
    /// however long it is. Without costs, memory for most pieces peaks at 3 bytes a square, or at
    /// 48 KiB if that is more: the [limits](crate::guide::limits#memory) have the other cases.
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
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit)
    /// beyond 2²⁸ squares or another of the [limits](crate::guide::limits).
    #[doc(alias("bfs", "breadth-first search", "dijkstra", "distance field"))]
    pub fn distances_from(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
    ) -> Result<DistanceMap> {
        Searcher::new(piece)?.distances_from(self, from)
    }

    /// The least steps from any of these squares to every other.
    ///
    /// It takes the time of one map, however many sources there are. Duplicates are fine. With no
    /// sources, every square is unreached.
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

    /// The squares that lie within `steps` of `from`, a unit's movement range: see
    /// [`Searcher::distances_within`].
    ///
    /// It counts steps, not moves: with costs, one move may take many.
    ///
    /// # Errors
    ///
    /// As for [`Searcher::distances_within`], and for [`Searcher::new`].
    pub fn distances_within(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        steps: u32,
    ) -> Result<DistanceMap> {
        Searcher::new(piece)?.distances_within(self, from, steps)
    }

    /// The least steps between two squares, or `None` if the piece cannot get there.
    ///
    /// From a square to itself it is `Some(0)`. A search stops at the target, so a near one takes
    /// time for the squares that the search reaches, and a far one about as long as a map.
    ///
    /// On an empty, non-wrapping board of any size, the knight, rook, bishop and queen have a
    /// closed form that takes constant time. On a large empty board other leapers use tables, whose
    /// time does not depend on the distance either, but a strip too narrow for their fastest route
    /// is searched.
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
    /// [`Error::OffBoard`](crate::Error::OffBoard); [`Error::Overflow`](crate::Error::Overflow)
    /// beyond `u32::MAX` steps; and [`Error::Limit`](crate::Error::Limit) beyond 2²⁷ steps with
    /// costs or another of the [limits](crate::guide::limits). On a board of more than 2²⁸ squares
    /// it is also `Error::Limit` if neither a closed form nor a search around the start finds the
    /// answer.
    #[inline]
    pub fn min_steps(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<u32>> {
        let piece = piece.moves();
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        // A closed form takes less time than making a searcher does.
        if let Done(steps) = strategy::steps_at_once(self, &piece, from, to)? {
            return Ok(steps);
        }
        Searcher::new(piece)?.min_steps(self, from, to)
    }

    /// The first shortest path in lexicographic row-major order, or `None` if the piece cannot get
    /// there.
    ///
    /// **Most callers want [`route`](Board::route)**, which is faster, favours straight runs and
    /// gives the steps too. Use this call where the choice among equally short paths must never
    /// change, as in a puzzle's answer or a saved replay. Its path drifts toward row 0 wherever
    /// that costs nothing; [`natural_path`](Board::natural_path) is as stable, and looks better to
    /// a player.
    ///
    /// It holds both ends, so without costs it is one longer than its steps. A near target takes
    /// time for the squares that the search reaches, and a far one about as long as a map. Where
    /// [`min_steps`](Board::min_steps) has a closed form, the time goes by the path's length.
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
    /// As for [`min_steps`](Board::min_steps), and [`Error::Limit`](crate::Error::Limit) if, on a
    /// board of more than 2²⁸ squares, its steps × the piece's moves exceed 2²⁵.
    pub fn shortest_path(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Vec<Square>>> {
        Searcher::new(piece)?.shortest_path(self, from, to)
    }

    /// A shortest path without needless zigzags, which no release changes. [`route`](Board::route)
    /// is faster.
    ///
    /// At each square it chooses, among the squares that are next on a shortest path:
    ///
    /// 1. the one with the shortest offset (dx² + dy², the short way round a wrapped axis);
    /// 2. of those, the one with the shortest offset to `to`;
    /// 3. of those, the first in row-major order.
    ///
    /// So it makes its short moves first, and does not follow the straight line between its ends:
    /// on an empty board, [`octile(5, 7)`](crate::Moves::octile) goes from (0, 0) to (11, 4) by 7
    /// straight moves and then 4 diagonal ones.
    ///
    /// It is `None` exactly where [`shortest_path`](Board::shortest_path) is, and takes about as
    /// long.
    ///
    /// ```
    /// use leapers::{Board, Square, pieces::King};
    ///
    /// let board = Board::new(5, 5)?;
    /// let rows = |path: Vec<Square>| path.iter().map(|at| at.y).collect::<Vec<_>>();
    /// assert_eq!(rows(board.natural_path(King, (0, 2), (4, 2))?.unwrap()), [2, 2, 2, 2, 2]);
    /// assert_eq!(rows(board.shortest_path(King, (0, 2), (4, 2))?.unwrap()), [2, 1, 0, 1, 2]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_path`](Board::shortest_path).
    pub fn natural_path(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Vec<Square>>> {
        Searcher::new(piece)?.natural_path(self, from, to)
    }

    /// A shortest route between two squares, with its steps: the first choice for finding a path.
    /// It is `None` exactly where [`min_steps`](Board::min_steps) is. For more than one route, use
    /// a [`Searcher`].
    ///
    /// It is *any* shortest path, which leaves the search free to be fast, and it favours straight
    /// runs. On an empty, non-wrapping board it has at most three [waypoints](Route::waypoints) for
    /// the wazir, either king, or an octile piece whose diagonal costs from one to two straight
    /// moves.
    ///
    /// Which path it is may change between releases. Within a release it depends only on the piece,
    /// the arguments and the [prepared](Searcher::prepare) board, as `Eq` sees them, so games in
    /// lockstep agree on it on any processor. For a path that no release changes, use
    /// [`shortest_path`](Board::shortest_path) or [`natural_path`](Board::natural_path).
    ///
    /// ```
    /// use leapers::{Board, Moves, Square};
    ///
    /// let board: Board = "
    ///     ..#..
    ///     ..#..
    ///     .....
    /// ".parse()?;
    /// let route = board.route(Moves::octile(5, 7), (0, 0), (4, 0))?.unwrap();
    /// assert_eq!((route.steps(), route.squares().len()), (34, 7));
    /// assert_eq!(route.end(), Square::new(4, 0));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_path`](Board::shortest_path).
    #[doc(alias("astar", "find_path"))]
    pub fn route(
        &self,
        piece: impl MoveSet,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Route>> {
        Searcher::new(piece)?.route(self, from, to)
    }
}
