//! Routes, read back from a map's steps.

use alloc::vec::Vec;
use core::iter;

use super::{DistanceMap, Route, Steps, Trail};
use crate::rules::{Direction, Order};
use crate::{Result, Square};

impl DistanceMap {
    /// The next square on a shortest route between `at` and the map's sources, targets or seeds.
    ///
    /// On a map of distances *to* targets it is where the piece should move from `at`; on a map of distances *from*
    /// sources it is where the piece came from. Its steps and those of the move between the two add up to the steps of
    /// `at`. Of several, it is the first in row-major order. It is `None` where no square is next: at the end of a
    /// route, and where [`get`](DistanceMap::get) is `None`. It tries each move once, and walks along each ride.
    ///
    /// [`next_steps`](DistanceMap::next_steps) gives them all, and
    /// [`write_flow_field`](DistanceMap::write_flow_field) one for every square at once.
    #[inline]
    pub fn next_step(&self, at: impl Into<Square>) -> Option<Square> {
        self.first_next(at.into())
    }

    fn first_next(&self, at: Square) -> Option<Square> {
        let mut first = None;
        let served = self.each_by_compass(at, |next| {
            first = Some(next);
            false
        });
        served.map_or_else(|| self.next_step_after(at, None), |()| first)
    }

    /// The same among the squares that come later in row-major order than `passed`.
    #[inline(never)]
    pub(crate) fn next_step_after(&self, at: Square, passed: Option<Square>) -> Option<Square> {
        let mut first = None;
        self.each_next(at, &mut |next| {
            if Some(next) > passed && first.is_none_or(|first| next < first) {
                first = Some(next);
            }
        });
        first
    }

    /// A [`Route`] between `at` and the nearest source, target or seed, in the order in which the piece travels it.
    ///
    /// It is `Some` where [`path`](DistanceMap::path) is, and like that follows next steps until there is none. But it
    /// favours straight runs: it keeps the offset if that is still shortest, and otherwise takes the shortest offset.
    ///
    /// ```
    /// use leapers::{Board, Square, pieces::KingNoCorners};
    ///
    /// let range = Board::new(9, 9)?.distances_within(KingNoCorners, (1, 4), 6)?;
    /// assert!(range.route((7, 4)).unwrap().waypoints().eq([(1, 4), (7, 4)].map(Square::from)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn route(&self, at: impl Into<Square>) -> Option<Route> {
        let at = at.into();
        self.get(at)
            .map(|_| {
                self.route_to(at, |squares, at| {
                    squares.push(at);
                    Ok(())
                })
            })?
            .ok()
    }

    pub(crate) fn route_to(&self, at: Square, push: fn(&mut Vec<Square>, Square) -> Result<()>) -> Result<Route> {
        self.trail().route(at, push)
    }

    /// A shortest path between `at` and the nearest source, target or seed, in the order in which the piece travels it.
    ///
    /// It holds both ends, so without costs it is one longer than its steps. It is `None` where
    /// [`get`](DistanceMap::get) is. It repeats [`next_step`](DistanceMap::next_step), so a map of distances to a
    /// target gives the same path as [`shortest_path`](crate::Board::shortest_path), and a map from a source may give
    /// another of the same steps.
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
        let mut path = Vec::with_capacity(Self::likely_length(self.get(at)?));
        path.extend(self.walk(at));
        if self.direction == Direction::Forward {
            path.reverse();
        }
        Some(path)
    }

    /// Room for a path of so many steps. With costs or head starts they say little of its length, so it is modest.
    fn likely_length(steps: u32) -> usize {
        steps.min(255) as usize + 1
    }

    /// `at`, and each next step from there.
    pub(crate) fn walk(&self, at: Square) -> impl Iterator<Item = Square> {
        iter::successors(Some(at), |&at| self.next_step(at))
    }

    /// The first path in an order from a labelled square of a map to `goal` alone.
    pub(crate) fn path_to(&self, from: Square, goal: Square, order: Order) -> Result<Vec<Square>> {
        self.trail().path(from, goal, order)
    }

    /// Shows `visit` every square that [`next_step`](DistanceMap::next_step) chooses from, some perhaps twice.
    /// Returns how many squares it probed.
    pub(crate) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        let served = self.each_by_compass(at, |next| {
            visit(next);
            true
        });
        match served {
            Some(()) => self.moves.facts().probes,
            None => self.trail().each_next(at, &mut |next, _| visit(next)),
        }
    }

    #[inline]
    fn trail(&self) -> Trail<'_> {
        let mut trail = Trail::new(self.rules(), &self.moves, &self.steps);
        if let Steps::Grid(grid) = &self.steps {
            trail.most_visits = 2 * grid.window.area();
        }
        trail
    }
}
