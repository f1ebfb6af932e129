//! The walls of a map to targets.
//!
//! A backward search gives steps to walls too, since a piece may start anywhere. No other square's
//! steps depend on them. So a map erases them, and works a wall's steps out again from the squares
//! around it when it needs them.

use super::distances::Rectangle;
use super::{Backtracker, DistanceMap, Distances, Grid, Steps};
use crate::board::{Bitboard, Layout, TILE_SIDE, Window};
use crate::cell::{Cell, each_width};
use crate::dispatch::{self, vectorize};
use crate::limits::out_of_memory;
use crate::rules::Direction;
use crate::{Result, Seed, Square};

impl DistanceMap {
    /// Whether the map shows no steps on some walls that its search has reached.
    pub(crate) fn hides_walls(&self) -> bool {
        self.hides_walls
    }

    /// The seeds of its search, if its walls are best found by searching again. Otherwise none.
    pub(crate) fn kept_seeds(&self) -> &[Seed] {
        self.seeds.as_ref().map_or(&[], |seeds| &seeds.all)
    }

    /// Gives the walls their steps: those that the search has `found_again`, or else by trying each
    /// move from each.
    pub(crate) fn show_walls(&mut self, found_again: Option<Steps>) -> Result<()> {
        self.unshow_closed_seeds();
        match found_again {
            Some(steps) => {
                debug_assert_eq!(steps.stride(), self.steps.stride());
                // An engine aligns its cells in memory, so they may start at another index.
                (self.first, self.layout) = steps.first_rectangle();
                self.steps = steps;
            }
            None => self.work_out_walls(),
        }
        self.hides_walls = false;
        self.show_closed_seeds()
    }

    fn work_out_walls(&mut self) {
        let board = self.board.clone();
        let Some(walls) = board.unlandable() else {
            return;
        };
        for window in self.steps.stored_windows(&board) {
            for y in window.y.ranges().into_iter().flatten() {
                for x in window.x.ranges().into_iter().flatten() {
                    let at = Square::new(x as i32, y as i32);
                    if walls.contains(at)
                        && let Some(steps) = self.steps_by_one_move(at)
                    {
                        self.steps.set(at, steps);
                    }
                }
            }
        }
    }

    /// Undoes [`including_walls`](DistanceMap::including_walls).
    ///
    /// In a map to targets, every square where no move may end, `Blocked` or `Pass`, becomes
    /// `None`, except the map's own targets or seeds. A map from sources stays as it is.
    #[must_use]
    #[doc(alias("without walls", "walkable"))]
    pub fn landable_only(mut self) -> DistanceMap {
        self.hide_walls()
            .unwrap_or_else(|error| out_of_memory(&error));
        self
    }

    #[inline]
    pub(crate) fn hide_walls(&mut self) -> Result<()> {
        let has_walls = self.board.unlandable().is_some() || self.seeds.is_some();
        if self.direction == Direction::Forward || self.hides_walls || !has_walls {
            return Ok(());
        }
        self.unshow_closed_seeds();
        // The targets are landable on the map's own board, so they are not erased.
        if let Some(walls) = self.board.unlandable() {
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
        }
        self.hides_walls = true;
        self.show_closed_seeds()
    }

    /// Whether a square is a wall in a map whose walls have had their steps erased. A closed target
    /// beyond the limit counts as one.
    #[inline]
    pub(super) fn is_hidden(&self, at: Square) -> bool {
        let is_wall =
            || !self.board.is_landable(at) || (!self.rules().reaches(at) && self.get(at).is_none());
        self.hides_walls && self.board.contains(at) && is_wall()
    }

    /// Calls `read` with a backtracker that can start at `at`, even if that is a wall or a closed
    /// seed. `None` if no route starts there.
    pub(super) fn backtracking_from<T>(
        &self,
        at: Square,
        read: impl FnOnce(&Backtracker<'_>) -> T,
    ) -> Option<T> {
        let steps = if self.is_hidden(at) {
            self.steps_by_one_move(at)?
        } else {
            self.get(at)?
        };
        let others = self.as_searched();
        if others.get(at) == Some(steps) {
            return Some(read(&self.backtracker()));
        }
        let distances = WithStart {
            others,
            start: at,
            steps,
        };
        Some(read(&self.backtracker_over(&distances).starting_at(at)))
    }

    /// The least steps that the search could have given to a square by a move or a link from
    /// another.
    pub(super) fn steps_by_one_move(&self, at: Square) -> Option<u32> {
        let (search, distances) = (self.rules(), self.as_searched());
        let mut least = u64::MAX;
        search.reversed().each_end(&self.moves, at, |other, more| {
            if let Some(steps) = distances.get(other).filter(|_| search.expands(other)) {
                least = least.min(u64::from(steps) + u64::from(more));
            }
        });
        u32::try_from(least)
            .ok()
            .filter(|&steps| steps <= self.within.unwrap_or(u32::MAX) && steps != u32::UNSEEN)
    }
}

/// The distances of a search, and the steps of a square where it has left others or none.
struct WithStart<'a> {
    others: &'a Steps,
    start: Square,
    steps: u32,
}

impl Distances for WithStart<'_> {
    fn get(&self, at: Square) -> Option<u32> {
        if at == self.start {
            Some(self.steps)
        } else {
            self.others.get(at)
        }
    }

    fn stride(&self) -> usize {
        self.others.stride()
    }

    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>> {
        self.others.rectangle(at).filter(|_| at != self.start)
    }
}

/// Sets the cell of every wall in a grid to `UNSEEN`.
fn erase<C: Cell>(cells: &mut [C], layout: &Layout, window: &Window, walls: &Bitboard) {
    vectorize!(dispatch::best_level(), _simd => for row in 0..layout.height {
        let y = window.y.outer(row as i32) as usize;
        let words = walls.band(y / TILE_SIDE);
        let bit = 1 << (y % TILE_SIDE);
        let (left, right) = cells[layout.row(row)].split_at_mut(window.x.before_seam() as usize);
        for (cells, columns) in [left, right].into_iter().zip(window.x.ranges()) {
            erase_run(cells, &words[columns], bit);
        }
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
