//! Breadth-first search, for jobs in which every move is one step.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use smallvec::SmallVec;

use super::expander::{Expander, Leap};
use super::table::Table;
use crate::cell::{Cell, MOST_NARROW};
use crate::engine::Job;
use crate::map::Grid;
use crate::moves::Offset;
use crate::{Result, Square, limits};

/// The FIFO holds one in this many of the window's squares, which is half a byte a square (`tests/memory`). A layer that
/// does not fit costs a pass over the window, and only a few layers can be so large.
const SQUARES_PER_ENTRY: usize = 16;
const LEAST_ENTRIES: usize = 512;

/// Walls are marked once one in this many of the window's squares has been expanded. A search that is soon cut off, as in
/// the benchmark "worst: 20% walls, 3 × 100000", then never pays for marking them.
const SQUARES_PER_UNMARKED_EXPANSION: usize = 128;

/// The loop for plain leaps is unrolled this many times (benchmark "worst: serpentine").
const UNROLLED: usize = 4;

/// Finishes a table: see [`resume`](super::resume) for `settled`.
pub(super) fn search(job: &Job<'_>, mut table: Table<u16>, settled: Option<u32>) -> Result<Grid> {
    for seed in job.inner_seeds() {
        table.cells[table.layout.index(seed.at)] = 0;
    }
    let area = job.window.area() as usize;
    let mut bfs = Bfs {
        job,
        expander: Expander::new(job, &table),
        fifo: Fifo::new((area / SQUARES_PER_ENTRY).max(LEAST_ENTRIES))?,
        steps: settled.unwrap_or(0),
        until_marking: area / SQUARES_PER_UNMARKED_EXPANSION + 1,
    };
    bfs.run(&mut table, job.limit.min(MOST_NARROW))?;
    if bfs.fifo.is_exhausted() || bfs.steps >= job.limit {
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
    /// The steps of the first layer that is not all in it, or `u32::MAX`.
    incomplete: u32,
}

impl Fifo {
    /// A FIFO that lacks even the first layer.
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

    /// Whether the search has nothing left to expand.
    fn is_exhausted(&self) -> bool {
        self.squares.is_empty() && self.incomplete == u32::MAX
    }
}

struct Bfs<'a> {
    job: &'a Job<'a>,
    expander: Expander<'a>,
    fifo: Fifo,
    /// The current layer. Every square with at most these steps has them, and every square with fewer is expanded.
    steps: u32,
    /// How many more squares are expanded before the walls are marked.
    until_marking: usize,
}

impl Bfs<'_> {
    /// Expands the layers that have fewer than `end` steps.
    fn run<C: Cell>(&mut self, table: &mut Table<C>, end: u32) -> Result<()> {
        while self.steps < end && !self.fifo.is_exhausted() {
            if self.steps >= self.fifo.incomplete {
                self.expand_unqueued_layer(table)?;
            } else if let Some(leaps) = self.expander.plain_leaps().filter(|_| !table.hides_walls) {
                self.steps = drain_by_leaps(table, leaps, &mut self.fifo, end);
            } else {
                self.expand_queued_layer(table)?;
            }
        }
        Ok(())
    }

    /// Expands the current layer without reading the FIFO, and starts that afresh with the next layer.
    fn expand_unqueued_layer<C: Cell>(&mut self, table: &mut Table<C>) -> Result<()> {
        self.fifo.squares.clear();
        self.fifo.incomplete = u32::MAX;
        if self.steps == 0 {
            for seed in self.job.inner_seeds() {
                self.expand(table, seed.at)?;
            }
        } else {
            let mut row = Vec::new();
            for y in 0..table.layout.height {
                table.list_row(y, self.steps..=self.steps, &mut row)?;
                for from in row.drain(..) {
                    self.expand(table, from)?;
                }
            }
        }
        self.steps += 1;
        Ok(())
    }

    /// Expands the current layer, which is at the front of the FIFO.
    fn expand_queued_layer<C: Cell>(&mut self, table: &mut Table<C>) -> Result<()> {
        while let Some(&from) = self.fifo.squares.front()
            && table.get(table.layout.index(from)).steps() == self.steps
        {
            self.fifo.squares.pop_front();
            self.expand(table, from)?;
        }
        self.steps += 1;
        Ok(())
    }

    #[inline(never)]
    fn expand<C: Cell>(&mut self, table: &mut Table<C>, from: Square) -> Result<()> {
        if !self.job.rules.expands(self.job.window.outer(from)) {
            return Ok(());
        }
        if self.until_marking == 1 {
            table.mark_walls(self.job)?;
        }
        self.until_marking = self.until_marking.saturating_sub(1);
        self.expander.expand(
            table,
            from,
            #[inline(always)]
            |to, score| {
                self.fifo.push(to, score.steps());
                Ok(())
            },
        )
    }
}

/// The textbook's loop, for [plain leaps](Expander::plain_leaps) among marked walls. It stops before the layer at `end`
/// steps or one that is incomplete, and returns the steps of the layer that it has come to.
#[inline(never)]
fn drain_by_leaps<C: Cell>(
    table: &mut Table<C>,
    leaps: &[Leap<'_>],
    shared_fifo: &mut Fifo,
    end: u32,
) -> u32 {
    let mut offsets: SmallVec<[(isize, Offset); 16]> = leaps
        .iter()
        .map(|leap| (leap.index_offset, leap.offset))
        .collect();
    // A leap that stays put finds nothing.
    offsets.resize(leaps.len().next_multiple_of(UNROLLED), (0, (0, 0)));
    let groups = offsets.as_chunks::<UNROLLED>().0;
    let layout = table.layout;
    // A leap beyond the first or last row finds no cell in this slice.
    let cells = &mut table.cells[layout.start..layout.row(layout.height - 1).end];
    // A local stays in registers.
    let mut fifo = mem::take(shared_fifo);
    while let Some(&from) = fifo.squares.front() {
        let index = from.y as usize * layout.stride + from.x as usize;
        let steps: u32 = cells[index].into();
        if steps >= end.min(fifo.incomplete) {
            break;
        }
        fifo.squares.pop_front();
        for group in groups {
            for &(index_offset, (dx, dy)) in group {
                if let Some(cell) = cells.get_mut(index.wrapping_add_signed(index_offset))
                    && *cell == C::UNSEEN
                    && ((from.x + dx) as usize) < layout.width
                {
                    *cell = C::new(steps + 1);
                    fifo.push(Square::new(from.x + dx, from.y + dy), steps + 1);
                }
            }
        }
    }
    *shared_fifo = fifo;
    end.min(shared_fifo.incomplete)
}
