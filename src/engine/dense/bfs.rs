//! Breadth-first search, for jobs in which every move is one step.
//!
//! A *layer* is the squares at one distance. The FIFO has a fixed size, so a layer may not fit. Its
//! squares then get their distance without being queued, and are found again by reading the cells.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use smallvec::SmallVec;

use super::expander::Expander;
use super::table::Table;
use crate::cell::{Cell, MAX_U16_DISTANCE};
use crate::engine::Job;
use crate::map::Grid;
use crate::{Result, Square, limits};

/// The FIFO has one entry for this many squares of the window, which is half a byte a square
/// (`tests/memory`). A layer that does not fit costs a pass over the window, but only a few layers
/// can be that large.
const SQUARES_PER_ENTRY: usize = 16;

/// The least size of the FIFO, and the most squares of an unqueued layer that are expanded at once.
const LEAST_ENTRIES: usize = 512;

/// Walls are marked once one in this many of the window's squares has been expanded. A search that
/// is soon cut off, as in the benchmark "worst: 20% walls, 3 × 100000", then never pays for marking
/// them.
const SQUARES_PER_UNMARKED_EXPANSION: usize = 8;

/// The goals are checked after this many layers, and one more for each goal, so that checking them
/// is a small part of the work.
const LAYERS_BETWEEN_GOAL_CHECKS: u32 = 16;

/// The loop for plain leaps is unrolled this many times (benchmark "worst: serpentine").
const UNROLLED: usize = 4;

/// Finishes a table: see [`resume`](super::resume) for `expanded_below`.
pub(super) fn search(
    job: &Job<'_>,
    mut table: Table<u16>,
    expanded_below: Option<u32>,
) -> Result<Grid> {
    for seed in job.inner_seeds() {
        table.cells[table.layout.index(seed.at)] = 0;
    }
    let area = job.window.area() as usize;
    let mut bfs = Bfs {
        job,
        expander: Expander::new(job, &table),
        fifo: Fifo::new((area / SQUARES_PER_ENTRY).max(LEAST_ENTRIES))?,
        steps: expanded_below.unwrap_or(0),
        until_marking: area / SQUARES_PER_UNMARKED_EXPANSION,
    };
    bfs.run(&mut table, job.limit.min(MAX_U16_DISTANCE))?;
    if bfs.is_done(&table) || bfs.steps >= job.limit {
        return Ok(table.into_grid(job));
    }
    let mut table = table.widen()?;
    bfs.run(&mut table, job.limit)?;
    Ok(table.into_grid(job))
}

/// The squares that wait to be expanded, in the window's own coordinates. It never grows.
#[derive(Default)]
struct Fifo {
    squares: VecDeque<Square>,
    /// The distance of the first layer that did not fit, or `u32::MAX`.
    incomplete: u32,
}

impl Fifo {
    /// An empty FIFO, in which layer 0, the seeds, counts as incomplete.
    fn new(capacity: usize) -> Result<Fifo> {
        Ok(Fifo {
            squares: limits::with_capacity(capacity)?.into(),
            incomplete: 0,
        })
    }

    #[inline(always)]
    fn push(&mut self, at: Square, steps: u32) {
        if self.squares.len() < self.squares.capacity() {
            self.squares.push_back(at);
        } else {
            self.incomplete = steps;
        }
    }

    /// Puts at most [`LEAST_ENTRIES`] squares of the layer at `steps` before those of the next
    /// layer, which are dropped if there is no space for both.
    fn put_first(&mut self, squares: &[Square], steps: u32) {
        if self.squares.len() + squares.len() > self.squares.capacity() {
            self.squares.clear();
            self.incomplete = steps + 1;
        }
        for &at in squares.iter().rev() {
            self.squares.push_front(at);
        }
    }

    /// Whether the search has nothing left to expand.
    fn is_exhausted(&self) -> bool {
        self.squares.is_empty() && self.incomplete == u32::MAX
    }
}

struct Bfs<'a> {
    job: &'a Job<'a>,
    expander: Expander<'a>,
    fifo: Fifo,
    /// The distance of the current layer. Every square up to this distance has its cell written,
    /// and every nearer square has been expanded.
    steps: u32,
    /// How many more squares are expanded before the walls are marked.
    until_marking: usize,
}

impl Bfs<'_> {
    /// Whether there is nothing left to expand, or the nearest goal has its distance.
    fn is_done<C: Cell>(&self, table: &Table<C>) -> bool {
        self.fifo.is_exhausted() || table.has_goal_within(self.job, self.steps)
    }

    /// Expands the layers that have fewer than `end` steps, unless it is done sooner.
    fn run<C: Cell>(&mut self, table: &mut Table<C>, end: u32) -> Result<()> {
        let layers_at_once = match self.job.goals.len() {
            0 => u32::MAX,
            goals => LAYERS_BETWEEN_GOAL_CHECKS + goals as u32,
        };
        while self.steps < end && !self.is_done(table) {
            if self.steps < self.fifo.incomplete {
                self.expand_queued(table, end.min(self.steps.saturating_add(layers_at_once)))?;
            } else {
                self.expand_unqueued_layer(table)?;
            }
        }
        Ok(())
    }

    /// Expands the FIFO's squares, until it comes to the layer at `end` steps or to one that is
    /// incomplete.
    fn expand_queued<C: Cell>(&mut self, table: &mut Table<C>, end: u32) -> Result<()> {
        while self.steps < end.min(self.fifo.incomplete) && !self.fifo.squares.is_empty() {
            if self.until_marking == 0 {
                table.mark_walls(self.job)?;
                self.until_marking = usize::MAX;
            }
            if self.expander.plain_leaps().is_none() {
                self.expand_by_rules(table)?;
            } else if table.must_check_walls {
                self.expand_by_leaps::<C, true>(table, end);
            } else {
                self.expand_by_leaps::<C, false>(table, end);
            }
        }
        Ok(())
    }

    /// Expands a layer that the FIFO lacks, a batch at a time. Layer 0 is the seeds, and any other
    /// is read from the cells.
    fn expand_unqueued_layer<C: Cell>(&mut self, table: &mut Table<C>) -> Result<()> {
        let steps = self.steps;
        let mut batch = Vec::new();
        self.fifo.squares.clear();
        self.fifo.incomplete = u32::MAX;
        if steps == 0 {
            let window = self.job.window;
            for seeds in self.job.seeds.chunks(LEAST_ENTRIES) {
                batch.extend(seeds.iter().filter_map(|seed| window.inner(seed.at)));
                self.expand_batch(table, &mut batch, steps)?;
            }
        } else {
            // Reading the layer takes a pass over the window, so one more for marking is no great
            // loss.
            if table.must_check_walls {
                self.until_marking = 0;
            }
            for y in 0..table.layout.height {
                table.list_row(y, steps..=steps, &mut batch)?;
                self.expand_batch(table, &mut batch, steps)?;
            }
        }
        self.steps = steps + 1;
        Ok(())
    }

    /// Expands some squares of the layer at `steps`, and empties their list.
    fn expand_batch<C: Cell>(
        &mut self,
        table: &mut Table<C>,
        batch: &mut Vec<Square>,
        steps: u32,
    ) -> Result<()> {
        for squares in batch.chunks(LEAST_ENTRIES) {
            self.fifo.put_first(squares, steps);
            self.steps = steps;
            self.expand_queued(table, steps + 1)?;
        }
        batch.clear();
        Ok(())
    }

    /// Expands the squares of the current layer that are at the front of the FIFO, for any piece.
    #[inline(never)]
    fn expand_by_rules<C: Cell>(&mut self, table: &mut Table<C>) -> Result<()> {
        while let Some(&from) = self.fifo.squares.front()
            && table.get(table.layout.index(from)).steps() == self.steps
        {
            self.fifo.squares.pop_front();
            self.until_marking = self.until_marking.saturating_sub(1);
            if self.job.rules.expands(self.job.window.outer(from)) {
                self.expander.expand(
                    table,
                    from,
                    #[inline(always)]
                    |to, score| {
                        self.fifo.push(to, score.steps());
                        Ok(())
                    },
                )?;
            }
        }
        self.steps += 1;
        Ok(())
    }

    /// The textbook's loop, for [plain leaps](Expander::plain_leaps). It stops before the layer at
    /// `end` steps, before one that is incomplete, or when the walls are due to be marked.
    #[inline(never)]
    fn expand_by_leaps<C: Cell, const CHECKS_WALLS: bool>(
        &mut self,
        table: &mut Table<C>,
        end: u32,
    ) {
        let window = self.job.window;
        let walls = self.job.rules.walls().filter(|_| CHECKS_WALLS);
        let leaps = self.expander.plain_leaps().unwrap_or_default().iter();
        let mut leaps: SmallVec<[_; 16]> =
            leaps.map(|leap| (leap.index_offset, leap.offset)).collect();
        // The last group is filled with leaps that stay put, and so find nothing.
        leaps.resize(leaps.len().next_multiple_of(UNROLLED), (0, (0, 0)));
        let groups = leaps.as_chunks::<UNROLLED>().0;
        let layout = table.layout;
        // A leap beyond the first or last row finds no cell in this slice.
        let cells = &mut table.cells[layout.start..layout.row(layout.height - 1).end];
        // As locals, these two can stay in registers.
        let mut fifo = mem::take(&mut self.fifo);
        let mut until_marking = self.until_marking;
        self.steps = loop {
            let Some(&from) = fifo.squares.front() else {
                break end.min(fifo.incomplete);
            };
            let index = from.y as usize * layout.stride + from.x as usize;
            let steps: u32 = cells[index].into();
            if steps >= end.min(fifo.incomplete) || (CHECKS_WALLS && until_marking == 0) {
                break steps;
            }
            fifo.squares.pop_front();
            until_marking -= usize::from(CHECKS_WALLS);
            for group in groups {
                for &(index_offset, (dx, dy)) in group {
                    if let Some(cell) = cells.get_mut(index.wrapping_add_signed(index_offset))
                        && *cell == C::UNSEEN
                        && let to = Square::new(from.x + dx, from.y + dy)
                        && (to.x as usize) < layout.width
                        && walls.is_none_or(|walls| !walls.contains(window.outer(to)))
                    {
                        *cell = C::new(steps + 1);
                        fifo.push(to, steps + 1);
                    }
                }
            }
        };
        self.fifo = fifo;
        self.until_marking = until_marking;
    }
}
