//! Reads maps and routes from the blocks of a search that has finished.
//!
//! A search that has stopped at its goal may leave the copies of a square unequal. Each is the cell
//! of a real route, so the best one counts.

use alloc::vec::Vec;

use super::Search;
use super::area::cell_index;
use super::rows::{Block, SIDE};
use crate::board::Layout;
use crate::cell::Cell;
use crate::features::{BLOCKED_EDGES, EXTRAS, LEGS, TRAPS};
use crate::map::{Backtracker, Distances, Grid, LeapTable, Rectangle, Route, Steps};
use crate::rules::{Direction, length};
use crate::{Move, MoveKind, Result, Square, limits};

/// Reading one move of a path from the blocks takes as long as copying this many squares to a grid.
/// See the row "`shortest_path` far, corridor" in `benches/ratios`.
const SQUARES_PER_MOVE_READ: u64 = 64;

impl Distances for Search<'_> {
    fn get(&self, at: Square) -> Option<u32> {
        let area = &self.plan.area;
        let at = area.inner(at);
        if !area.contains(at) {
            return None;
        }
        let mut best = self.best_copy(at);
        if area.has_images(at) {
            best = area
                .images(at)
                .map(|image| self.best_copy(image))
                .fold(0, u32::max);
        }
        (best > 0).then(|| self.top - best)
    }

    fn stride(&self) -> usize {
        0
    }

    fn rectangle(&self, _: Square) -> Option<Rectangle<'_>> {
        None
    }
}

/// A square of a route that is being read back.
#[derive(Clone, Copy)]
struct Position {
    /// In the area's own coordinates.
    at: Square,
    steps: u32,
}

impl Search<'_> {
    fn best_copy(&self, at: Square) -> u32 {
        let area = &self.plan.area;
        let owner = area.owner(at);
        let mut best = 0;
        for block in [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|offset| owner + offset) {
            if let Some(index) = area.index_in(block, at) {
                best = best.max(self.pool.cell(self.pool.find(block), index));
            }
        }
        best
    }

    /// The distances as a map: a grid, or patches if they fill little of the window.
    pub(crate) fn map(&self) -> Result<Steps> {
        let stride = self.plan.area.stride as usize;
        if Steps::suits_a_grid(&self.job.window, self.pool.slots().len() * stride * stride) {
            return self.grid().map(Steps::Grid);
        }
        Steps::sparse(self.job.rules.board, self.job.facts().reach, self.reached())
    }

    /// Whether a path of these steps is so long that it is read sooner from a copy in a grid.
    pub(crate) fn is_worth_a_grid(&self, steps: u32) -> bool {
        let area = self.job.window.area();
        let max_moves = u64::from(steps) / self.least_steps().max(1);
        area <= SQUARES_PER_MOVE_READ * max_moves.min(self.visits * SIDE as u64)
    }

    /// The distances of the job's window.
    pub(crate) fn grid(&self) -> Result<Grid> {
        let (blocks, top) = (self.pool.blocks(), self.top);
        if self.plan.area.window() != self.job.window {
            Grid::of_squares(self.job.window, self.reached())
        } else if self.pool.is_wide() {
            let steps = |cell: i32| {
                if cell == 0 {
                    u32::UNSEEN
                } else {
                    top - cell as u32
                }
            };
            self.grid_of(&blocks.wide, steps)
        } else {
            let steps = |cell: u16| {
                if cell == 0 {
                    u16::UNSEEN
                } else {
                    top as u16 - cell
                }
            };
            self.grid_of(&blocks.narrow, steps)
        }
    }

    /// Copies whole rows of blocks into a grid that is padded to take them. Any copy of a square
    /// will do: all are equal if its f-score is below the cutoff.
    fn grid_of<E: Copy, C: Cell>(
        &self,
        blocks: &[Block<E>],
        steps: impl Fn(E) -> C,
    ) -> Result<Grid> {
        const WIDTH: usize = SIDE as usize;
        let area = &self.plan.area;
        let padded = |blocks: i32| ((blocks - 1) * area.stride + SIDE) as usize;
        let layout = Layout {
            stride: padded(area.x.blocks),
            ..Layout::packed(&self.job.window)
        };
        let mut cells = limits::filled(layout.stride * padded(area.y.blocks), C::UNSEEN)?;
        for slot in self.pool.slots() {
            let first = layout.index(area.corner(self.pool.block_of(slot)));
            let block = blocks[slot].0.as_flattened();
            let rows = &mut cells[first..][..(WIDTH - 1) * layout.stride + WIDTH];
            for y in 0..WIDTH {
                let from = &block[cell_index(0, y as i32)..][..WIDTH];
                let row: [C; WIDTH] = core::array::from_fn(|x| steps(from[x]));
                rows[y * layout.stride..][..WIDTH].copy_from_slice(&row);
            }
        }
        if self.job.window.wraps() {
            // The ghosts are padding.
            cells.truncate(layout.stride * layout.height);
            for row in cells.chunks_exact_mut(layout.stride) {
                row[layout.width..].fill(C::UNSEEN);
            }
        }
        Ok(Grid::new(self.job.window, layout, cells))
    }

    /// Each square that has been reached, with the steps that its owner has for it.
    fn reached(&self) -> impl Iterator<Item = (Square, u32)> {
        let area = &self.plan.area;
        self.pool.slots().flat_map(move |slot| {
            area.owned(self.pool.block_of(slot))
                .filter_map(move |(at, index)| {
                    let cell = self.pool.cell(slot, index);
                    (cell > 0 && area.contains(at)).then(|| (area.outer(at), self.top - cell))
                })
        })
    }

    /// The route to the goal that a forward search has found, from a seed without a head start. It
    /// repeats its last leap where it can, and otherwise takes the shortest.
    pub(crate) fn route(&self) -> Result<Option<Route>> {
        let (job, area) = (self.job, &self.plan.area);
        debug_assert!(job.rules.direction == Direction::Forward && job.max_head_start == 0);
        let Some((steps, goal)) = self.best else {
            return Ok(None);
        };
        let max_moves = (u64::from(steps) / self.least_steps().max(1)).min(1 << 10) as usize;
        let mut squares: Vec<Square> = limits::with_capacity(max_moves + 1)?;
        let mut totals: Vec<u32> = Vec::new();
        let is_weighted = job.is_weighted();
        if is_weighted {
            limits::reserve(&mut totals, max_moves + 1)?;
        }
        let mut position = Position {
            at: area.inner(goal),
            steps,
        };
        let mut walk = Walk {
            search: self,
            block: area.owner(position.at),
            slot: self.pool.find(area.owner(position.at)),
            last: None,
        };
        loop {
            limits::push(&mut squares, area.outer(position.at))?;
            if is_weighted {
                limits::push(&mut totals, position.steps)?;
            }
            if position.steps == 0 {
                break;
            }
            position = match walk.by_leap(position) {
                Some(before) => before,
                None => self.by_any_move(position),
            };
        }
        squares.reverse();
        totals.reverse();
        Ok(Some(
            Route::of_single_steps(job.rules.board, squares).with_totals(totals),
        ))
    }

    /// The square before one of a route, however it was reached: by a ride, a link, a leap across a
    /// seam, or a leap in a block that [`Walk`] did not look at.
    #[cold]
    fn by_any_move(&self, position: Position) -> Position {
        let (area, leap_table) = (&self.plan.area, LeapTable::default());
        let backtracker = Backtracker::new(self.job.rules, self.job.moves, self, &leap_table);
        let before = backtracker.first(area.outer(position.at));
        let before = before.and_then(|at| Some((area.inner(at), self.get(at)?)));
        let (at, steps) = before.expect("some move has led to each square that was reached");
        Position { at, steps }
    }
}

/// Follows leaps back through the blocks, and stays in one block for as long as it can.
struct Walk<'a, 'b> {
    search: &'a Search<'b>,
    block: Square,
    slot: usize,
    last: Option<&'a Move>,
}

impl Walk<'_, '_> {
    #[inline(always)]
    fn by_leap(&mut self, to: Position) -> Option<Position> {
        let search = self.search;
        let cost = u32::from(
            search
                .job
                .rules
                .board
                .cost_of(search.plan.area.outer(to.at)),
        );
        if let Some(last) = self.last
            && let Some(before) = self.before(to, cost, last)
        {
            return Some(before);
        }
        let mut best: Option<(&Move, Position)> = None;
        for mv in search.job.moves {
            if best.is_none_or(|(best, _)| length(mv.offset) < length(best.offset))
                && let Some(before) = self.before(to, cost, mv)
            {
                best = Some((mv, before));
            }
        }
        self.last = best.map(|(mv, _)| mv);
        best.map(|(_, before)| before)
    }

    /// Where a leap to a square of this `cost` has come from, if it is on a shortest route.
    #[inline(always)]
    fn before(&mut self, to: Position, cost: u32, mv: &Move) -> Option<Position> {
        let Search {
            job,
            plan,
            pool,
            top,
            ..
        } = self.search;
        let (area, rules) = (&plan.area, job.rules);
        let at = Square::new(to.at.x - mv.offset.0, to.at.y - mv.offset.1);
        if mv.kind != MoveKind::Leap || !area.contains(at) {
            return None;
        }
        let index = match area.index_in(self.block, at) {
            Some(index) => index,
            None => {
                self.block = area.owner(Square::new(at.x.min(to.at.x), at.y.min(to.at.y)));
                self.slot = pool.find(self.block);
                area.index_in(self.block, at)?
            }
        };
        let steps = top - pool.cell(self.slot, index);
        let least = u64::from(steps) + u64::from(u32::from(mv.cost) * cost);
        let adds_up = least == u64::from(to.steps)
            || (rules.features.has_any(EXTRAS) && least < u64::from(to.steps));
        let is_legal = || {
            !rules
                .features
                .has_any(LEGS | BLOCKED_EDGES | EXTRAS | TRAPS)
                || rules.leaps_to(mv, (area.outer(at), steps), (area.outer(to.at), to.steps))
        };
        (adds_up && is_legal()).then_some(Position { at, steps })
    }
}
