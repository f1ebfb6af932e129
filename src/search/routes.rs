//! Routes to a square, to the nearest goal or toward a target, and preparing a board for them.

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

    /// Like [`route`](Searcher::route), but `None` if that takes more than `steps`. Of several
    /// shortest routes it may take another.
    ///
    /// It takes no longer than [`distances_within`](Searcher::distances_within) with the same
    /// limit, whatever the size of the board. So it bounds the work that a game spends on one
    /// route, even if the target cannot be reached.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let board: Board = "
    ///     .#.
    ///     .#.
    ///     ...
    /// ".parse()?;
    /// let mut walker = Searcher::new(Wazir)?;
    /// assert_eq!(walker.route_within(&board, (0, 0), (2, 0), 6)?.unwrap().steps(), 6);
    /// assert_eq!(walker.route_within(&board, (0, 0), (2, 0), 5)?, None);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances_within`](Searcher::distances_within).
    #[doc(alias("max cost", "bounded search"))]
    pub fn route_within(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
        steps: u32,
    ) -> Result<Option<Route>> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.on(board).route_within(from, to, steps)
    }

    /// A shortest route to the nearest of some goals, such as the squares round a building.
    ///
    /// It is `None` exactly where [`min_steps_any`](Searcher::min_steps_any) is. If several goals
    /// are equally near, it may end on any of them. On open ground it usually chooses as
    /// [`route_to_nearest`](Searcher::route_to_nearest) does.
    ///
    /// If there are at most eight goals, or they lie together, it heads for them, and takes about
    /// as long as a [`route`](Searcher::route). Otherwise it searches in all directions.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::Wazir};
    ///
    /// let board: Board = "
    ///     ..#.
    ///     ..#.
    ///     ....
    /// ".parse()?;
    /// let goals = [(3, 0), (0, 2)];
    /// let route = Searcher::new(Wazir)?.route_to_any(&board, (1, 0), goals)?.unwrap();
    /// assert_eq!((route.end(), route.steps()), (Square::new(0, 2), 3));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::shortest_path`].
    #[doc(alias("multi-target", "nearest goal"))]
    pub fn route_to_any(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        goals: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Option<Route>> {
        let from = board.locate(from)?;
        let goals = board.locate_all(goals)?;
        self.on(board).route_to_any(from, goals)
    }

    /// A route that goes as near to `to` as it can: up to an enemy, to ore in a wall, or to the
    /// shore.
    ///
    /// Of the squares to which [`distances_from`](Searcher::distances_from) gives steps, it ends
    /// on:
    ///
    /// 1. `to` itself;
    /// 2. else one from which a hop of the piece, or a link, would arrive at `to` if a move could
    ///    end there. The hop obeys legs and edges, so the route never ends on the far side of a
    ///    thin wall;
    /// 3. else one with the shortest offset to `to`.
    ///
    /// Ties go to the fewest steps, then to the shortest offset to `to`, and then to the first in
    /// row-major order. For a [hex piece](crate::guide::laws#words), offsets have their true
    /// lengths on its grid. With `within`, the route is cut by [`Route::within`]: a unit with few
    /// movement points walks the first part of the whole route.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::Wazir};
    ///
    /// let board: Board = "
    ///     .....
    ///     .###.
    ///     ..##.
    /// ".parse()?; // The enemy blocks (3, 2).
    /// let mut walker = Searcher::new(Wazir)?;
    /// let route = walker.route_toward(&board, (1, 2), (3, 2), None)?;
    /// assert_eq!((route.end(), route.steps()), (Square::new(4, 2), 9));
    /// assert_eq!(walker.route_toward(&board, (1, 2), (3, 2), Some(2))?.end(), Square::new(0, 1));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// It takes about the time of a route for the whole way, whatever `within` is. If the target
    /// lies in a large part of the board that is out of reach, it takes the time of a map of the
    /// part that is in reach.
    ///
    /// # Errors
    ///
    /// As for [`Board::shortest_path`] over the whole way.
    #[doc(alias("partial path", "approach"))]
    pub fn route_toward(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
        within: Option<u32>,
    ) -> Result<Route> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        let route = self.on(board).route_toward(from, to)?;
        Ok(match within {
            Some(steps) if steps < route.steps() => route.within(steps),
            _ => route,
        })
    }

    /// A route to the nearest square for which `is_goal` holds, if there is one within `within`
    /// steps. That may be `from` itself.
    ///
    /// Of several with the fewest steps it goes to the one with the shortest offset from `from`,
    /// and of those to the first in row-major order. For a [hex piece](crate::guide::laws#words),
    /// offsets have their true lengths on its grid. It calls `is_goal` only for squares of the
    /// board, and does not promise how often or in what order.
    ///
    /// It searches in all directions. So [`route_to_any`](Searcher::route_to_any) is faster for a
    /// few far goals, or for goals that lie together. For hundreds of scattered goals this call is
    /// faster, since it has no list to read.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::King};
    ///
    /// let is_unseen = |at: Square| at.x >= 6;
    /// let board = Board::new(9, 3)?;
    /// let route = Searcher::new(King)?.route_to_nearest(&board, (2, 1), is_unseen, None)?;
    /// let route = route.unwrap();
    /// assert_eq!((route.end(), route.steps()), (Square::new(6, 1), 4));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances_within`](Searcher::distances_within). Only the route itself has to fit
    /// the limit on steps.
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

    /// Makes whole maps from a few landmarks. Far routes of a walker among walls, such as the
    /// wazir, a king or an octile piece, are then faster. For any piece, a far target in another
    /// part of the board is then mostly known at once to be out of reach. Routes among changing
    /// costs or scattered walls take as long as before.
    ///
    /// It still helps on a board that is nowhere easier: one that has gained obstacles, traps or
    /// blocked edges, higher costs or extras, or has slower links or `Blocked` edges in their
    /// place. So prepare a level without its units and with its doors `Open`. On any other board it
    /// is ignored, so it is never stale, and no steps ever depend on it. It replaces what was
    /// prepared before, and later clones of the searcher share it.
    ///
    /// It keeps the maps of 16 landmarks, at 64 bytes a square. It does nothing where that cannot
    /// help: on an empty or a tiny board, and for a piece with an endless ride.
    ///
    /// ```
    /// use leapers::{Board, Moves, Searcher, Terrain};
    ///
    /// let mut level = Board::from_fn(99, 99, |at| {
    ///     if at.x == 50 && at.y > 1 { Terrain::Blocked } else { Terrain::Open }
    /// })?;
    /// let mut walker = Searcher::new(Moves::octile(5, 7))?;
    /// walker.prepare(&level)?;
    /// level.set((50, 0), Terrain::Blocked)?; // A unit stands here.
    /// assert_eq!(walker.route(&level, (49, 90), (51, 90))?.unwrap().steps(), 900);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) beyond 2²⁴ squares, or as for
    /// [`Board::distances_from`]. After an error, nothing is prepared.
    #[doc(alias("landmarks", "ALT", "preprocess"))]
    pub fn prepare(&mut self, board: &Board) -> Result<()> {
        self.on(board).prepare()
    }

    /// Whether what [`prepare`](Searcher::prepare) made is still valid for this board. If not, far
    /// routes are slower until it is called again.
    ///
    /// It is `false` before any `prepare`, and `true` on the prepared board even where `prepare`
    /// had nothing to do. It stays `true` while the board is nowhere easier. So if you
    /// prepare an empty board and then add walls, it is `true` although nothing was kept: prepare
    /// again once the level is built. The call takes time only for the parts of the board that have
    /// been edited.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Terrain, pieces::King};
    ///
    /// let mut level: Board = "..#..\n..#..\n.....".parse()?;
    /// let mut walker = Searcher::new(King)?;
    /// walker.prepare(&level)?;
    /// level.set((0, 0), Terrain::Blocked)?; // A unit stands here,
    /// assert!(walker.is_prepared_for(&level));
    /// level.set((2, 0), Terrain::Open)?; // and a wall is dug through.
    /// assert!(!walker.is_prepared_for(&level));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn is_prepared_for(&self, board: &Board) -> bool {
        self.0.is_prepared_for(board)
    }
}
