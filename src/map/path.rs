use alloc::vec::Vec;
use core::iter;

use super::DistanceMap;
use crate::Square;
use crate::travel::{self, Direction};

impl DistanceMap {
    /// The square one step nearer the map's sources or targets.
    ///
    /// On a map of distances *to* targets it is where the piece should move from `at`; on a map of distances *from*
    /// sources it is where the piece came from. Of several, it is the first in text order. It is `None` at 0 steps and
    /// where [`get`](DistanceMap::get) is. Costs one look at each of the piece's moves.
    pub fn next_step(&self, at: impl Into<Square>) -> Option<Square> {
        self.next_step_after(at.into(), None)
    }

    /// The same among the squares that come later in text order than `passed`.
    pub(crate) fn next_step_after(&self, at: Square, passed: Option<Square>) -> Option<Square> {
        let mut first = None;
        self.each_nearer(at, |next| {
            if Some(next) > passed && first.is_none_or(|first| next < first) {
                first = Some(next);
            }
        });
        first
    }

    /// A shortest path between `at` and the nearest source or target, in the order in which the piece travels it.
    ///
    /// It holds both ends, so it is one longer than its steps, and is `None` where [`get`](DistanceMap::get) is. It
    /// repeats [`next_step`](DistanceMap::next_step), so a map of distances to a target gives the same path as
    /// [`shortest_path`](crate::Board::shortest_path), and a map from a source may give another of the same length.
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
        let mut path = Vec::with_capacity(self.get(at)? as usize + 1);
        path.extend(self.walk(at));
        if self.direction == Direction::Forward {
            path.reverse();
        }
        Some(path)
    }

    /// `at`, and each next step from there.
    pub(crate) fn walk(&self, at: Square) -> impl Iterator<Item = Square> {
        iter::successors(Some(at), |&at| self.next_step(at))
    }

    /// Shows `visit` every square that [`next_step`](DistanceMap::next_step) chooses from, some perhaps twice.
    /// Returns how many it looked at.
    pub(crate) fn each_nearer(&self, at: Square, mut visit: impl FnMut(Square)) -> u64 {
        let Some(steps @ 1..) = self.get(at) else { return 0 };
        let mut looks = 0;
        for step in self.homeward.list() {
            travel::landings(&self.board, step, at, |next| {
                looks += step.weight();
                let landable = self.board.is_landable(next);
                let found = self.get(next);
                if found == Some(steps - 1) && (landable || steps == 1) {
                    visit(next);
                }
                // A landing on the way to a nearer square is one move from it too, so it cannot be farther than `at`.
                !landable || found.is_some_and(|found| found <= steps)
            });
        }
        looks
    }
}
