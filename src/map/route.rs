use alloc::vec::Vec;
use core::fmt;

use crate::moves::{Gait, Walker};
use crate::{Board, Result, Square, limits};

/// A shortest path with its steps: see [`Searcher::route`](crate::Searcher::route).
///
/// ```
/// use leapers::{Board, Square, pieces::KingNoCorners};
///
/// let route = Board::new(8, 8)?.route(KingNoCorners, (1, 4), (7, 4))?.unwrap();
/// assert_eq!((route.steps(), route.squares().len(), route.end()), (6, 7, Square::new(7, 4)));
/// assert!(route.waypoints().eq([(1, 4), (7, 4)].map(Square::from)));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Route {
    steps: u32,
    /// Never empty.
    squares: Vec<Square>,
    /// The board's width and height where that axis wraps, and otherwise 0.
    periods: [i32; 2],
}

impl Route {
    pub(crate) fn new(board: &Board, steps: u32, squares: Vec<Square>) -> Route {
        let wrap = board.wrap();
        Route {
            steps,
            squares,
            periods: [
                board.width() * i32::from(wrap.joins_x()),
                board.height() * i32::from(wrap.joins_y()),
            ],
        }
    }

    /// A walker's route between two squares of an empty board, whose steps are known.
    pub(crate) fn of_walker(
        board: &Board,
        walker: &Walker,
        from: Square,
        to: Square,
        steps: u32,
    ) -> Result<Route> {
        let moves = walker.moves(from, to);
        if board.is_huge() {
            limits::PATH_WORK.check(moves * if walker.gait == Gait::Wazir { 4 } else { 8 })?;
        }
        let mut squares = limits::with_capacity(moves as usize + 1)?;
        squares.push(from);
        walker.walk(&mut squares, to);
        Ok(Route::new(board, steps, squares))
    }

    /// The steps of its moves together, without any head start.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.steps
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

    /// The first square, each where the offset of the moves changes, and the last. A route of one square has one.
    pub fn waypoints(&self) -> impl Iterator<Item = Square> {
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

impl From<Route> for Vec<Square> {
    fn from(route: Route) -> Vec<Square> {
        route.squares
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("steps", &self.steps)
            .field("squares", &self.squares)
            .finish()
    }
}
