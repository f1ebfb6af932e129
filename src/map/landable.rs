//! A map to targets without the steps of its walls.

use super::{DistanceMap, Steps};
use crate::board::{BAND, Bitboard, Layout, Window};
use crate::cell::{Cell, each_width};
use crate::rules::Direction;

impl DistanceMap {
    /// The same map without steps in its walls, which a map to targets has: its farthest square may be a wall.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let board: Board = "..#\n.##".parse()?;
    /// let map = Searcher::new(Wazir)?.distances_to(&board, (0, 0))?;
    /// assert_eq!(map.to_string(), concat!(
    ///     " 0  1  2\n", // . . #   Both 2s are in walls.
    ///     " 1  2 -1",   // . # #
    /// ));
    /// assert_eq!(map.landable_only().to_string(), concat!(
    ///     " 0  1 -1\n",
    ///     " 1 -1 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// A piece may start on any square, so a map to targets tells how far one that stands in a wall has to go. This
    /// makes `None` of every square where no move may end, `Blocked` or `Pass`, except the map's own sources, targets
    /// or seeds. A map from sources has no others, and stays as it is. Routes from the squares that are left do not
    /// change. It reads the whole map, in place.
    #[must_use]
    #[doc(alias("without walls", "walkable"))]
    pub fn landable_only(mut self) -> DistanceMap {
        // On the board as a search from targets sees it, they are landable.
        if let (Direction::Backward, Some(walls)) = (self.direction, self.board.unlandable()) {
            match &mut self.steps {
                Steps::Grid(grid) => {
                    each_width!(&mut grid.cells, cells => erase(cells, &grid.layout, &grid.window, walls));
                }
                Steps::Sparse(patches) => patches.erase(|at| walls.contains(at)),
            }
        }
        self
    }
}

fn erase<C: Cell>(cells: &mut [C], layout: &Layout, window: &Window, walls: &Bitboard) {
    for row in 0..layout.height {
        let y = window.y.outer(row as i32) as usize;
        let (words, bit) = (walls.band(y / BAND), 1 << (y % BAND));
        let (left, right) = cells[layout.row(row)].split_at_mut(window.x.before_seam() as usize);
        for (cells, columns) in [left, right].into_iter().zip(window.x.ranges()) {
            for (cell, word) in cells.iter_mut().zip(&words[columns]) {
                *cell = cell.plus(if word & bit == 0 {
                    C::new(0)
                } else {
                    C::UNSEEN
                });
            }
        }
    }
}
