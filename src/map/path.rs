//! A map's next steps, paths and routes. They are read back from its distances by a
//! [`Backtracker`].

use alloc::vec::Vec;
use core::iter;

use super::runs::{Run, each_kind};
use super::{Backtracker, DistanceMap, Distances, Route, Steps};
use crate::Square;
use crate::features::LINKS;
use crate::limits::out_of_memory;
use crate::rules::Direction;

impl DistanceMap {
    /// The next square on a shortest route between `at` and the map's sources, targets or seeds.
    ///
    /// On a map of distances *to* targets it is where the piece should move from `at`; on a map of
    /// distances *from* sources it is where the piece came from. Its steps, plus those of the move
    /// between the two squares, equal the steps of `at`. Of several, it is the first in row-major
    /// order. It is `None` where no square is next: at the end of a route, and where there is no
    /// route. It tries each move once, and walks along each ride.
    ///
    /// A piece may start anywhere. So on a map to targets it answers from a wall too, where
    /// [`get`](DistanceMap::get) is `None`: a monster that blocks its own square finds its way.
    ///
    /// [`next_steps`](DistanceMap::next_steps) gives them all, and
    /// [`write_flow_field`](DistanceMap::write_flow_field) one for every square at once.
    #[inline]
    pub fn next_step(&self, at: impl Into<Square>) -> Option<Square> {
        self.first_next(at.into())
    }

    #[inline]
    fn first_next(&self, at: Square) -> Option<Square> {
        // The leap table alone settles most squares, in less time than it takes to make a
        // backtracker.
        if let Steps::Grid(grid) = &self.steps
            && self.leap_table.needs_check == 0
            && !self.features.has_any(LINKS)
            && let Some(rectangle) = grid.rectangle(at)
            && let Some(index) = self.leap_table.index(&rectangle, at)
        {
            let entry = each_kind!(
                rectangle.cells,
                cells => self.leap_table.entries(cells, index).next(),
                _ => None
            );
            if let Some(entry) = entry {
                let (dx, dy) = self.leap_table.offset(entry);
                let next = Square::new(at.x + dx, at.y + dy);
                if self.rules().expands(next) {
                    return Some(next);
                }
            } else if !self.is_hidden(at) {
                return None;
            }
        }
        self.first_by_backtracking(at)
    }

    /// Whether a square is an *origin*, where routes end: a source, a target, or a seed that no
    /// route beats or ties with.
    pub(crate) fn is_origin(&self, at: Square) -> bool {
        self.get(at).is_some() && self.next_step(at).is_none()
    }

    fn first_by_backtracking(&self, at: Square) -> Option<Square> {
        self.backtracking_from(at, |backtracker| backtracker.first(at))?
    }

    /// The first next step of `at` that comes after `passed` in row-major order.
    #[inline(never)]
    pub(crate) fn next_step_after(&self, at: Square, passed: Square) -> Option<Square> {
        self.backtracker()
            .least(at, &|next| next <= passed)
            .filter(|&next| next > passed)
    }

    /// A [`Route`] between `at` and the nearest source, target or seed, in the order in which the
    /// piece travels it.
    ///
    /// It is `Some` where [`path`](DistanceMap::path) is, and it too follows next steps until there
    /// is none. But it favours straight runs: it repeats its last offset if that leads to a next
    /// step, and otherwise takes the shortest offset that does.
    ///
    /// ```
    /// use leapers::{Board, Square, pieces::KingNoCorners};
    ///
    /// let range = Board::new(9, 9)?.distances_within(KingNoCorners, (1, 4), 6)?;
    /// assert!(range.route((7, 4)).unwrap().waypoints().eq([(1, 4), (7, 4)].map(Square::from)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn route(&self, at: impl Into<Square>) -> Option<Route> {
        self.route_from(at.into())
    }

    fn route_from(&self, at: Square) -> Option<Route> {
        self.backtracking_from(at, |backtracker| {
            backtracker
                .route(at)
                .unwrap_or_else(|error| out_of_memory(&error))
        })
    }

    /// A shortest path between `at` and the nearest source, target or seed, in the order in which
    /// the piece travels it.
    ///
    /// It holds both ends, so without costs it is one longer than its steps. It is `None` where
    /// there is no route, and on a map to targets it may start in a wall. It repeats
    /// [`next_step`](DistanceMap::next_step), so a map of distances to a target gives the same path
    /// as [`shortest_path`](crate::Board::shortest_path), and a map from a source may give another
    /// of the same steps. It stops at the first seed on a wall or a trap that it comes to.
    ///
    /// ```
    /// use leapers::{Board, Knight, Square};
    ///
    /// let map = Board::new(8, 8)?.distances_from(Knight, (0, 0))?;
    /// assert_eq!(map.path((3, 3)).unwrap(), [(0, 0), (2, 1), (3, 3)].map(Square::from));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn path(&self, at: impl Into<Square>) -> Option<Vec<Square>> {
        self.path_from(at.into())
    }

    fn path_from(&self, at: Square) -> Option<Vec<Square>> {
        let mut path = self.backtracking_from(at, |backtracker| backtracker.path_buffer(at))?;
        path.extend(self.walk(at));
        if self.direction == Direction::Forward {
            path.reverse();
        }
        Some(path)
    }

    /// `at`, and each next step from there. It passes no closed seed.
    pub(crate) fn walk(&self, at: Square) -> impl Iterator<Item = Square> {
        let is_open =
            move |next: Square| self.seeds.is_none() || next == at || self.rules().reaches(next);
        iter::successors(Some(at), move |&at| {
            self.next_step(at).filter(|_| is_open(at))
        })
    }

    /// Calls `visit` with every square that [`next_step`](DistanceMap::next_step) chooses from,
    /// some perhaps twice. Returns the number of neighbour checks.
    pub(crate) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        self.backtracking_from(at, |backtracker| backtracker.each_next(at, visit))
            .unwrap_or(0)
    }

    /// A backtracker over the map's own distances.
    #[inline]
    pub(crate) fn backtracker(&self) -> Backtracker<'_> {
        self.backtracker_over(self.as_searched())
    }

    /// A backtracker with the map's rules, over distances that may stand in for its own.
    #[inline]
    pub(super) fn backtracker_over<'a>(&'a self, distances: &'a dyn Distances) -> Backtracker<'a> {
        let mut backtracker =
            Backtracker::new(self.rules(), &self.moves, distances, &self.leap_table);
        if let Steps::Grid(grid) = &self.steps {
            // A ride visits each square of the window at most twice: as an end and as a relay.
            backtracker.max_visits = 2 * grid.window.area();
        }
        backtracker
    }
}
