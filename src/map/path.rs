//! Routes, read back from a map's steps.

use alloc::vec::Vec;
use core::iter;

use super::{DistanceMap, Steps};
use crate::rules::{Direction, Order, Visit};
use crate::{Move, Result, Square, limits};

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

    /// The same among the squares that come later in row-major order than `passed`.
    #[inline(never)]
    pub(crate) fn next_step_after(&self, at: Square, passed: Option<Square>) -> Option<Square> {
        let mut first = None;
        let mut offer = |next| {
            if Some(next) > passed && first.is_none_or(|first| next < first) {
                first = Some(next);
            }
            first.is_none()
        };
        if self.each_by_compass(at, &mut offer).is_none() {
            self.follow_each_move(at, &mut |next| _ = offer(next));
        }
        first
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
        let at = at.into();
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

    /// The path from a labelled square of a map to `goal` alone.
    pub(crate) fn path_to(&self, from: Square, goal: Square, order: Order) -> Result<Vec<Square>> {
        let next = |&at: &Square| match order {
            Order::RowMajor => self.next_step(at),
            Order::Natural => {
                let mut best = None;
                self.each_next(at, &mut |next| {
                    let key = order.key(&self.board, at, next, goal);
                    best = Some(best.map_or(key, |best| key.min(best)));
                });
                best.map(|(_, _, next)| next)
            }
        };
        let mut path = limits::with_capacity(Self::likely_length(self.get(from).unwrap_or(0)))?;
        iter::successors(Some(from), next).try_for_each(|at| limits::push(&mut path, at))?;
        Ok(path)
    }

    /// Shows `visit` every square that [`next_step`](DistanceMap::next_step) chooses from, some perhaps twice.
    /// Returns how many squares it probed.
    pub(crate) fn each_next(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        let each = |next| {
            visit(next);
            true
        };
        self.each_by_compass(at, each).map_or_else(|| self.follow_each_move(at, visit), |()| self.moves.facts().probes)
    }

    /// The same for any piece, square and storage.
    fn follow_each_move(&self, at: Square, visit: &mut dyn FnMut(Square)) -> u64 {
        let search = self.rules();
        let Some(steps @ 1..) = self.get(at).filter(|_| search.labels(at)) else { return 0 };
        let mut probes = 0;
        for mv in &self.moves {
            let mut visits = 0;
            search.reversed().follow(mv, at, |other, role| {
                visits += 1;
                let found = self.get(other);
                match role {
                    Visit::End => {
                        if found.is_some_and(|found| self.leads_to(mv, (other, found), (at, steps))) {
                            visit(other);
                        }
                        probes += mv.probes();
                        visits < self.most_visits()
                    }
                    // A move from a next square beyond the relay can end on the relay too, which bounds its steps.
                    Visit::Relay => {
                        let dearer = i64::from(search.steps(mv, at, other)) - i64::from(search.steps(mv, at, at));
                        let at_least = found.map_or(i64::from(steps) + 1, i64::from);
                        at_least <= i64::from(steps) + dearer || !self.board.is_landable(other)
                    }
                }
            });
        }
        probes
    }

    /// Whether the search gave a square its steps, or as many, by a move that joins another to it.
    #[inline(always)]
    pub(super) fn leads_to(&self, mv: &Move, (from, before): (Square, u32), (to, steps): (Square, u32)) -> bool {
        let search = self.rules();
        u64::from(before) + u64::from(search.steps(mv, from, to)) == u64::from(steps) && search.expands(from)
    }

    /// No move that the search made took more visits to follow, so a longer one leads to no labelled square.
    fn most_visits(&self) -> u64 {
        match &self.steps {
            Steps::Grid(grid) => 2 * grid.window.area(),
            Steps::Sparse(_) if self.board.is_huge() => 2 * limits::SPARSE_WORK.most,
            Steps::Sparse(_) => u64::MAX,
        }
    }
}
