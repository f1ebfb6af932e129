//! The walls of a map to targets.
//!
//! A backward search gives steps to walls too, since a piece may start anywhere. No other square's
//! steps depend on them. So a map erases them, and works a wall's steps out again from the squares
//! around it when it needs them.

use super::distances::Rectangle;
use super::{DistanceMap, Distances, Grid, Steps, Trail};
use crate::Square;
use crate::board::{Bitboard, Layout, TILE_SIDE, Window};
use crate::cell::{Cell, each_width};
use crate::dispatch::{self, vectorize};
use crate::rules::Direction;

impl DistanceMap {
    /// The same map with steps in its walls too: how far a piece that starts there has to go.
    ///
    /// Use it to read the steps of many units at once, if each blocks its own square. It changes
    /// only a map to targets, and tries each move from each wall. To move such a unit you do not
    /// need it: [`next_step`](DistanceMap::next_step), [`path`](DistanceMap::path) and
    /// [`route`](DistanceMap::route) answer from a wall anyway.
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let board: Board = "..#\n.##".parse()?;
    /// let map = board.distances_to(Wazir, (0, 0))?;
    /// assert_eq!(map.to_string(), concat!(
    ///     " 0  1 -1\n", // . . #
    ///     " 1 -1 -1",   // . # #
    /// ));
    /// assert_eq!(map.including_walls().to_string(), concat!(
    ///     " 0  1  2\n",
    ///     " 1  2 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("with walls", "occupied"))]
    pub fn including_walls(mut self) -> DistanceMap {
        let board = self.board.clone();
        let Some(walls) = board.unlandable().filter(|_| self.hides_walls) else {
            return self;
        };
        for window in self.steps.stored_windows(&board) {
            for y in window.y.ranges().into_iter().flatten() {
                for x in window.x.ranges().into_iter().flatten() {
                    let at = Square::new(x as i32, y as i32);
                    if walls.contains(at)
                        && let Some(steps) = self.steps_from_wall(at)
                    {
                        self.steps.set(at, steps);
                    }
                }
            }
        }
        self.hides_walls = false;
        self
    }

    /// Undoes [`including_walls`](DistanceMap::including_walls).
    ///
    /// In a map to targets, every square where no move may end, `Blocked` or `Pass`, becomes
    /// `None`, except the map's own targets or seeds. A map from sources stays as it is.
    #[must_use]
    #[doc(alias("without walls", "walkable"))]
    pub fn landable_only(mut self) -> DistanceMap {
        // The targets are landable on the map's own board, so they are not erased.
        if self.direction == Direction::Backward
            && !self.hides_walls
            && let Some(walls) = self.board.unlandable()
        {
            match &mut self.steps {
                Steps::Grid(Grid {
                    window,
                    layout,
                    cells,
                }) => {
                    each_width!(cells, cells => erase(cells, layout, window, walls));
                }
                Steps::Sparse(patches) => patches.erase(|at| walls.contains(at)),
            }
            self.hides_walls = true;
        }
        self
    }

    /// Whether a square is a wall in a map whose walls have had their steps erased.
    #[inline]
    pub(super) fn is_hidden(&self, at: Square) -> bool {
        self.hides_walls && self.board.contains(at) && !self.board.is_landable(at)
    }

    /// Calls `read` with a trail that can start at `at`, even if that is a wall. `None` if no route
    /// starts there.
    pub(super) fn with_trail_from<T>(
        &self,
        at: Square,
        read: impl FnOnce(&Trail<'_>) -> T,
    ) -> Option<T> {
        if !self.is_hidden(at) {
            return self.get(at).map(|_| read(&self.trail()));
        }
        let distances = WithWall {
            others: &self.steps,
            wall: at,
            steps: self.steps_from_wall(at)?,
        };
        Some(read(&self.trail_over(&distances)))
    }

    /// The steps that the search gave to a wall: the least, over its moves and links, of the move's
    /// steps plus the distance of the square where it ends.
    fn steps_from_wall(&self, wall: Square) -> Option<u32> {
        let search = self.rules();
        let forward = search.reversed();
        let mut least = u64::MAX;
        forward.each_end(&self.moves, wall, |end, more| {
            if let Some(steps) = self.get(end).filter(|_| search.expands(end)) {
                least = least.min(u64::from(steps) + u64::from(more));
            }
        });
        u32::try_from(least)
            .ok()
            .filter(|&steps| steps <= self.limit && steps != u32::UNSEEN)
    }
}

/// The distances of a map, and the steps of one of its walls.
struct WithWall<'a> {
    others: &'a Steps,
    wall: Square,
    steps: u32,
}

impl Distances for WithWall<'_> {
    fn get(&self, at: Square) -> Option<u32> {
        if at == self.wall {
            Some(self.steps)
        } else {
            self.others.get(at)
        }
    }

    fn stride(&self) -> usize {
        self.others.stride()
    }

    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>> {
        self.others.rectangle(at).filter(|_| at != self.wall)
    }
}

/// Sets the cell of every wall in a grid to `UNSEEN`.
fn erase<C: Cell>(cells: &mut [C], layout: &Layout, window: &Window, walls: &Bitboard) {
    vectorize!(dispatch::best_level(), _simd => for row in 0..layout.height {
        let y = window.y.outer(row as i32) as usize;
        let words = walls.band(y / TILE_SIDE);
        let bit = 1 << (y % TILE_SIDE);
        let (left, right) = cells[layout.row(row)].split_at_mut(window.x.before_seam() as usize);
        let [left_columns, right_columns] = window.x.ranges();
        erase_run(left, &words[left_columns], bit);
        erase_run(right, &words[right_columns], bit);
    });
}

/// Erases each cell whose word has `bit` set. A saturating addition does that without a branch.
#[inline(always)]
fn erase_run<C: Cell>(cells: &mut [C], words: &[u16], bit: u16) {
    for (cell, word) in cells.iter_mut().zip(words) {
        *cell = cell.plus(if word & bit == 0 {
            C::new(0)
        } else {
            C::UNSEEN
        });
    }
}
