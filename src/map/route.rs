//! [`Route`], and the builder with which the searches make one.

use alloc::vec::Vec;
use core::fmt;

use crate::moves::{Gait, Run, Walker};
use crate::{Board, Result, Square, limits};

/// A shortest path with its steps: see [`Searcher::route`](crate::Searcher::route).
///
/// ```
/// use leapers::{Board, Square, pieces::KingNoCorners};
///
/// let route = Board::new(8, 8)?.route(KingNoCorners, (1, 4), (7, 4))?.unwrap();
/// assert_eq!((route.steps(), route.squares().len()), (6, 7));
/// assert_eq!(route.end(), Square::new(7, 4));
/// assert!(route.waypoints().eq([(1, 4), (7, 4)].map(Square::from)));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Route {
    /// Never empty.
    squares: Vec<Square>,
    /// The steps up to each square. Empty if, and only if, every move is one step.
    totals: Vec<u32>,
    /// The board's width and height where that axis wraps, and otherwise 0.
    periods: [i32; 2],
}

impl Route {
    /// A route on which every move is one step.
    pub(crate) fn of_single_steps(board: &Board, squares: Vec<Square>) -> Route {
        let wrap = board.wrap();
        let periods = [
            board.width() * i32::from(wrap.joins_x()),
            board.height() * i32::from(wrap.joins_y()),
        ];
        Route {
            squares,
            totals: Vec::new(),
            periods,
        }
    }

    /// A route on which every move takes `steps`. Their sum must fit a `u32`.
    #[inline]
    pub(crate) fn of_equal_moves(board: &Board, squares: Vec<Square>, steps: u32) -> Result<Route> {
        let mut route = Route::of_single_steps(board, squares);
        if steps > 1 {
            let len = route.squares.len();
            let mut totals = limits::with_capacity(len)?;
            totals.extend((0..len as u32).map(|moves| moves * steps));
            route = route.with_totals(totals);
        }
        Ok(route)
    }

    /// Sets the steps up to each square. They are dropped if every move is one step, so that equal
    /// routes compare equal.
    pub(crate) fn with_totals(mut self, totals: Vec<u32>) -> Route {
        let moves = self.squares.len() - 1;
        self.totals = if totals.last().is_some_and(|&steps| steps as usize > moves) {
            totals
        } else {
            Vec::new()
        };
        self
    }

    /// A walker's route between two squares of an empty board. Its steps must fit a `u32`.
    pub(crate) fn of_walker(
        board: &Board,
        walker: &Walker,
        from: Square,
        to: Square,
    ) -> Result<Route> {
        let moves = walker.moves(from, to);
        if board.is_huge() {
            let directions = if walker.gait == Gait::Wazir { 4 } else { 8 };
            limits::PATH_WORK.check(moves * directions)?;
        }
        Route::of_runs(board, walker, from, walker.runs(from, to), 1)
    }

    /// A walker's two runs over ground of one cost. Their steps must fit a `u32`.
    pub(crate) fn of_runs(
        board: &Board,
        walker: &Walker,
        from: Square,
        runs: [Run; 2],
        cost: u16,
    ) -> Result<Route> {
        let moves = runs[0].moves as usize + runs[1].moves as usize;
        let mut route = RouteBuilder::new(board, from, moves, walker.diagonal > 1 || cost > 1)?;
        route.push_runs(walker, runs, cost);
        Ok(route.finish())
    }

    /// The steps of its moves together, without any head start.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.total(self.squares.len() - 1)
    }

    /// The steps up to the square with this index.
    #[inline]
    fn total(&self, index: usize) -> u32 {
        self.totals.get(index).copied().unwrap_or(index as u32)
    }

    /// Each square with the steps so far. The first has 0, and the last has
    /// [`steps`](Route::steps).
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let road = Board::from_costs(4, &[1, 1, 3, 1], |&cost| Some(cost))?;
    /// let route = road.route(Wazir, (0, 0), (3, 0))?.unwrap();
    /// let totals = route.iter().map(|(at, steps)| (at.x, steps));
    /// assert!(totals.eq([(0, 0), (1, 1), (2, 4), (3, 5)]));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Square, u32)> {
        self.squares
            .iter()
            .enumerate()
            .map(|(index, &at)| (at, self.total(index)))
    }

    /// Its longest prefix of at most `steps` steps: the part that a unit can walk this turn.
    ///
    /// ```
    /// use leapers::{Board, Square, pieces::Wazir};
    ///
    /// let road = Board::from_costs(4, &[1, 1, 3, 1], |&cost| Some(cost))?;
    /// let this_turn = road.route(Wazir, (0, 0), (3, 0))?.unwrap().within(3);
    /// assert_eq!((this_turn.end(), this_turn.steps()), (Square::new(1, 0), 1));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("truncate", "prefix"))]
    pub fn within(&self, steps: u32) -> Route {
        let len = self.iter().take_while(|&(_, total)| total <= steps).count();
        let prefix = Route {
            squares: self.squares[..len].to_vec(),
            totals: Vec::new(),
            periods: self.periods,
        };
        prefix.with_totals(self.totals.iter().copied().take(len).collect())
    }

    /// The start, and then where each move ends.
    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The last square.
    #[inline]
    pub fn end(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    /// The first square, each square where the offset of the moves changes, and the last square. A
    /// route of one square has one waypoint.
    pub fn waypoints(&self) -> impl Iterator<Item = Square> {
        // On a wrapped axis offsets are taken modulo the side, so crossing a seam is not a turn.
        let along = |length: i32, period: i32| if length < 0 { length + period } else { length };
        let offset = move |a: Square, b: Square| {
            (
                along(b.x - a.x, self.periods[0]),
                along(b.y - a.y, self.periods[1]),
            )
        };
        let turns = self
            .squares
            .windows(3)
            .filter(move |three| offset(three[0], three[1]) != offset(three[1], three[2]));
        [self.squares[0]]
            .into_iter()
            .chain(turns.map(|three| three[1]))
            .chain(self.squares[1..].last().copied())
    }
}

impl AsRef<[Square]> for Route {
    fn as_ref(&self) -> &[Square] {
        &self.squares
    }
}

impl From<Route> for Vec<Square> {
    fn from(route: Route) -> Vec<Square> {
        route.squares
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("steps", &self.steps())
            .field("squares", &self.squares)
            .finish()
    }
}

/// Builds a route from its start on.
pub(crate) struct RouteBuilder {
    route: Route,
    /// Empty if every move is sure to be one step.
    totals: Vec<u32>,
}

impl RouteBuilder {
    /// Reserves memory for `max_moves` moves. Unless the route `is_weighted`, each move must be
    /// one step.
    pub(crate) fn new(
        board: &Board,
        start: Square,
        max_moves: usize,
        is_weighted: bool,
    ) -> Result<RouteBuilder> {
        let mut squares = limits::with_capacity(max_moves + 1)?;
        squares.push(start);
        let mut totals = Vec::new();
        if is_weighted {
            limits::reserve(&mut totals, max_moves + 1)?;
            totals.push(0);
        }
        Ok(RouteBuilder {
            route: Route::of_single_steps(board, squares),
            totals,
        })
    }

    /// Adds one move, after which the route has `total` steps.
    #[inline]
    pub(crate) fn push(&mut self, to: Square, total: u32) {
        self.route.squares.push(to);
        if !self.totals.is_empty() {
            self.totals.push(total);
        }
    }

    /// Adds a walker's moves to `to`, over ground of one cost where nothing is in the way.
    pub(crate) fn walk(&mut self, walker: &Walker, to: Square, cost: u16) {
        self.push_runs(walker, walker.runs(self.route.end(), to), cost);
    }

    fn push_runs(&mut self, walker: &Walker, runs: [Run; 2], cost: u16) {
        for run in runs {
            self.route.squares.extend(run.squares(self.route.end()));
            if let Some(&before) = self.totals.last() {
                let steps = u32::from(walker.cost(run.offset)) * u32::from(cost);
                self.totals
                    .extend((1..run.moves + 1).map(|k| before + k * steps));
            }
        }
    }

    pub(crate) fn finish(self) -> Route {
        self.route.with_totals(self.totals)
    }
}
