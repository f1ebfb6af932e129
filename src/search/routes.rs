//! The way that a game sends a unit.

use super::Searcher;
use crate::{Board, Result, Route, Square};

impl Searcher {
    /// A shortest route between two squares, with its steps: see [`Board::route`].
    ///
    /// # Errors
    ///
    /// As for [`Board::shortest_path`].
    #[doc(alias("astar", "jps", "jump point search", "find_path"))]
    pub fn route(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Route>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).route(from, to)
    }

    /// A route that goes as near to `to` as it can: up to an enemy, to ore in a wall, or to the shore.
    ///
    /// The *candidates* are the squares to which [`distances_from`](Searcher::distances_from) gives steps, at most
    /// `within`, and `from` is one. It goes to the one with the shortest offset to `to`; of those, to the one of the fewest
    /// steps; of those, to the first in row-major order. Nearness knows nothing of thin walls: to get round those, use
    /// [`route_to_nearest`](Searcher::route_to_nearest).
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::Wazir};
    ///
    /// let board: Board = "
    ///     ....
    ///     .##.
    ///     .#.#
    ///     .##.
    /// ".parse()?;
    /// let route = Searcher::new(Wazir)?.route_toward(&board, (0, 0), (3, 3), None)?;
    /// assert_eq!((route.end(), route.steps()), (Square::new(3, 1), 4));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// If it can get to the target or the squares nearest to it, it takes about the time of a route. If not, it takes
    /// that of a map or a range.
    ///
    /// # Errors
    ///
    /// As for [`Board::shortest_path`]. Only the route itself has to fit the limit on steps.
    #[doc(alias("partial path", "approach"))]
    pub fn route_toward(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
        within: Option<u32>,
    ) -> Result<Route> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).route_toward(from, to, within)
    }

    /// A route to the nearest square for which `is_goal` holds, if there is one within `within` steps. `from` counts.
    ///
    /// Of several with the fewest steps it goes to the first in row-major order. It asks only about squares of the board,
    /// and does not promise how often or in what order. It takes about the time of a range that holds the goal.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::King};
    ///
    /// let is_unseen = |at: Square| at.x >= 6;
    /// let route = Searcher::new(King)?.route_to_nearest(&Board::new(9, 3)?, (2, 1), is_unseen, None)?;
    /// assert_eq!(route.map(|route| (route.end(), route.steps())), Some((Square::new(6, 0), 4)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances_within`](Searcher::distances_within). Only the route itself has to fit the limit on steps.
    #[doc(alias("auto-explore", "find nearest"))]
    pub fn route_to_nearest(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        mut is_goal: impl FnMut(Square) -> bool,
        within: Option<u32>,
    ) -> Result<Option<Route>> {
        let from = board.locate(from)?;
        self.on(board).route_to_nearest(from, &mut is_goal, within)
    }

    /// Spends the time of some whole maps now, so that later far routes and `min_steps` on this board are faster.
    ///
    /// It goes on helping on a board that only has more `Blocked` squares, so prepare a level without its units and with
    /// its doors open. On any other board it is ignored, so it is never stale, and no steps ever depend on it. It replaces
    /// what was prepared before, and later clones of the searcher share it.
    ///
    /// It keeps the maps of 16 landmarks, at 64 bytes a square. It does nothing where that cannot help: on an open or a
    /// tiny board, and for a piece with an endless ride.
    ///
    /// ```
    /// use leapers::{Board, Moves, Searcher, Terrain};
    ///
    /// let mut level = Board::from_fn(99, 99, |at| if at.x == 50 && at.y > 1 { Terrain::Blocked } else { Terrain::Open })?;
    /// let mut walker = Searcher::new(Moves::octile(5, 7))?;
    /// walker.prepare(&level)?;
    /// level.set((50, 0), Terrain::Blocked)?; // A unit stands here.
    /// assert_eq!(walker.route(&level, (49, 90), (51, 90))?.map(|route| route.steps()), Some(900));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) beyond 2²⁴ squares, or as for [`Board::distances_from`]. Nothing is prepared
    /// then.
    #[doc(alias("landmarks", "ALT", "preprocess"))]
    pub fn prepare(&mut self, board: &Board) -> Result<()> {
        self.on(board).prepare()
    }
}
