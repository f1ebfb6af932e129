//! The distances that a dense search has found so far.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::board::{Layout, TILE_SIDE, ones, rows_of_band};
use crate::cell::{Cell, Cells};
use crate::engine::Job;
use crate::map::Grid;
use crate::{Result, Square, limits};

/// A square's steps in the high half, and its owner in the low half. So the least score has the
/// fewest steps, and the first owner among those. In a search without owners, every owner is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(u64);

impl Score {
    #[inline(always)]
    pub(super) fn new(steps: u32, owner: u32) -> Score {
        Score(u64::from(steps) << 32 | u64::from(owner))
    }

    #[inline(always)]
    pub(super) fn steps(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn owner(self) -> u32 {
        self.0 as u32
    }

    /// The score with `steps` more. The sum must fit 32 bits.
    #[inline(always)]
    pub(super) fn plus(self, steps: u32) -> Score {
        Score(self.0 + (u64::from(steps) << 32))
    }
}

/// A cell for every square of the job's window. Its squares are in the window's own coordinates.
///
/// Unlike the vector engines, the dense search needs no halo: it checks where each leap lands. So
/// its own tables have no padding, and it can finish a vector engine's grid in whatever layout that
/// has.
pub(super) struct Table<C> {
    pub(super) layout: Layout,
    pub(super) cells: Vec<C>,
    /// Each cell's owner, the index of the first of its nearest seeds. Empty if the search wants no
    /// owners. Only 32-bit cells have them.
    pub(super) owners: Vec<u32>,
    /// Whether a wall may look as if a move could improve it, so that the search has to ask the
    /// board.
    pub(super) must_check_walls: bool,
    /// Whether [`mark_walls`](Table::mark_walls) has given the walls 0 steps.
    has_marks: bool,
}

impl<C: Cell> Table<C> {
    /// Whether some goal has a distance of at most `steps`. A marked wall holds 0, and does not
    /// count.
    pub(super) fn has_goal_within(&self, job: &Job<'_>, steps: u32) -> bool {
        job.inner_goals().any(|goal| {
            let own = self.cells[self.layout.index(goal)].steps();
            own.is_some_and(|own| own <= steps) && job.rules.reaches(job.window.outer(goal))
        })
    }

    pub(super) fn new(job: &Job<'_>, layout: Layout, cells: Vec<C>) -> Table<C> {
        Table {
            layout,
            cells,
            owners: Vec::new(),
            must_check_walls: job.rules.walls().is_some(),
            has_marks: false,
        }
    }

    /// The score in a cell. A square that was not reached has the worst, and an index outside the
    /// table has the best.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Score {
        let steps = self.cells.get(index).map_or(0, |&cell| cell.into());
        Score::new(steps, self.owners().get(index).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, score: Score) {
        self.cells[index] = C::new(score.steps());
        if index < self.owners().len() {
            self.owners[index] = score.owner();
        }
    }

    /// The owners. Testing the width lets the compiler drop them from a search in 16-bit cells.
    #[inline(always)]
    fn owners(&self) -> &[u32] {
        if size_of::<C>() == 4 {
            &self.owners
        } else {
            &[]
        }
    }

    /// Pushes to `list` the squares of row `y` whose distances lie in `steps`. Marked walls have 0
    /// steps.
    #[inline(never)]
    pub(super) fn list_row(
        &self,
        y: usize,
        steps: RangeInclusive<u32>,
        list: &mut Vec<Square>,
    ) -> Result<()> {
        let row = &self.cells[self.layout.row(y)];
        let wanted = C::new(*steps.start())..=C::new(*steps.end());
        for (first, cells) in (0..).step_by(64).zip(row.chunks(64)) {
            // Most chunks have no such square, and a test without an early exit is vectorised.
            let is_wanted = |cell: &C| (cell >= wanted.start()) & (cell <= wanted.end());
            if !cells.iter().fold(false, |any, cell| any | is_wanted(cell)) {
                continue;
            }
            let bits = cells
                .iter()
                .rfold(0, |bits, cell| 2 * bits + u64::from(is_wanted(cell)));
            for x in ones(bits) {
                limits::push(list, Square::new(first + x as i32, y as i32))?;
            }
        }
        Ok(())
    }

    /// Gives 0 steps to the walls, apart from seeds, which must have their steps already.
    ///
    /// A rider's walls stay as they are: it may ride over one, and would take the mark for a
    /// distance.
    pub(super) fn mark_walls(&mut self, job: &Job<'_>) -> Result<()> {
        let Some(walls) = job.rules.walls().filter(|_| !job.facts().has_rides) else {
            return Ok(());
        };
        let mut columns = limits::filled(self.layout.width, 0)?;
        for band in 0..self.layout.height.div_ceil(TILE_SIDE) {
            job.window.read_band(walls, band, &mut columns);
            let rows_with_walls = columns.iter().fold(0, |rows, column| rows | column);
            let rows = rows_with_walls & rows_of_band(band, self.layout.height);
            for y in ones(rows.into()) {
                let row = &mut self.cells[self.layout.row(band * TILE_SIDE + y)];
                for (cell, column) in row.iter_mut().zip(&columns) {
                    let is_wall = (column & 1 << y != 0) & (*cell == C::UNSEEN);
                    *cell = if is_wall { C::new(0) } else { *cell };
                }
            }
        }
        self.has_marks = true;
        // A seed on a wall keeps its head start, which a move could seem to improve.
        self.must_check_walls = job.max_head_start > 0;
        Ok(())
    }

    /// The finished map, without the marks of the walls.
    pub(super) fn into_grid(mut self, job: &Job<'_>) -> Grid {
        if self.has_marks {
            for cell in &mut self.cells {
                *cell = if *cell == C::new(0) { C::UNSEEN } else { *cell };
            }
            for seed in job.inner_seeds().filter(|seed| seed.head_start == 0) {
                self.cells[self.layout.index(seed.at)] = C::new(0);
            }
        }
        Grid::new(job.window, self.layout, self.cells)
    }
}

impl Table<u16> {
    pub(super) fn widen(self) -> Result<Table<u32>> {
        Ok(Table {
            layout: self.layout,
            cells: Cells::Narrow(self.cells).into_wide()?,
            owners: self.owners,
            must_check_walls: self.must_check_walls,
            has_marks: self.has_marks,
        })
    }
}
