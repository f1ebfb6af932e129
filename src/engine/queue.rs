//! The general engine: one square at a time, first in, first out. Right for every piece, terrain and wrap.

use alloc::vec::Vec;
use core::mem;

use smallvec::SmallVec;

use super::Job;
use crate::board::{BAND, Layer};
use crate::map::{Cell, Grid, Layout};
use crate::moves::Offset;
use crate::travel::{self, Direction};
use crate::{Result, Square, Wrap, limits};

/// The most steps that the queue keeps in 16 bits. The next value marks walls while it runs.
pub(super) const MOST_NARROW: u32 = u16::UNSEEN as u32 - 2;

pub(super) fn search(job: &Job<'_>) -> Result<Grid> {
    let layout = Layout::packed(job.board.width(), job.board.height());
    let mut cells = limits::filled(layout.width * layout.height, u16::UNSEEN)?;
    let mut room = room(&layout)?;
    let mut ring = Ring::new(&mut room);
    for &source in job.sources {
        if mem::replace(&mut cells[layout.index(source)], 0) != 0 {
            ring.push(source);
        }
    }
    Search { job, layout, ring, steps: 0, unmarked: job.walls() }.finish(cells)
}

/// Goes on with a search that has labelled every square up to `steps`.
pub(super) fn resume(job: &Job<'_>, layout: Layout, mut cells: Vec<u16>, steps: u32) -> Result<Grid> {
    // The whole board has been paid for already, and a corridor is mostly walls, so all are marked at once.
    if let Some(walls) = job.walls() {
        for y in 0..layout.height {
            for (cell, word) in cells[layout.row(y)].iter_mut().zip(walls.band(y / BAND)) {
                *cell = if word & 1 << (y % BAND) != 0 { (*cell).min(wall()) } else { *cell };
            }
        }
    }
    let mut room = room(&layout)?;
    let mut search = Search { job, layout, ring: Ring::new(&mut room), steps, unmarked: None };
    search.refill(&cells);
    search.finish(cells)
}

/// Room for the ring, at under a byte a square.
fn room(layout: &Layout) -> Result<Vec<Square>> {
    let area = layout.width * layout.height;
    limits::filled((area / 20).max(area.min(256)).next_power_of_two(), Square::default())
}

/// The squares that wait their turn, as far as a fixed room holds them.
///
/// When they outgrow it, the search finds its layers by reading the whole map. That happens to few layers, as each must
/// be a large share of the board.
#[derive(Default)]
struct Ring<'a> {
    /// A power of two long.
    room: &'a mut [Square],
    head: usize,
    tail: usize,
}

impl<'a> Ring<'a> {
    fn new(room: &'a mut [Square]) -> Ring<'a> {
        Ring { room, head: 0, tail: 0 }
    }

    #[inline(always)]
    fn push(&mut self, at: Square) {
        self.room[self.tail & (self.room.len() - 1)] = at;
        self.tail += 1;
    }

    /// The first square, unless the ring is empty or has overflowed.
    #[inline(always)]
    fn first(&self) -> Option<Square> {
        ((self.tail - self.head).wrapping_sub(1) < self.room.len())
            .then(|| self.room[self.head & (self.room.len() - 1)])
    }

    fn is_empty(&self) -> bool {
        self.head == self.tail
    }
}

struct Search<'a> {
    job: &'a Job<'a>,
    layout: Layout,
    ring: Ring<'a>,
    /// Every square up to this many steps is labelled, and every square with fewer has been gone on from.
    steps: u32,
    /// The walls, unless the cells show them all.
    unmarked: Option<&'a Layer>,
}

impl Search<'_> {
    fn finish(mut self, mut cells: Vec<u16>) -> Result<Grid> {
        if self.run(&mut cells) {
            return Ok(self.into_grid(cells));
        }
        let mut wide = limits::with_capacity(cells.len())?;
        wide.extend(cells.into_iter().map(|cell| if cell == wall() { wall() } else { cell.to_wide() }));
        self.run(&mut wide);
        Ok(self.into_grid(wide))
    }

    fn into_grid<C: Cell>(self, mut cells: Vec<C>) -> Grid {
        if self.job.walls().is_some() {
            cells.iter_mut().for_each(|cell| *cell = if *cell == wall() { C::UNSEEN } else { *cell });
        }
        Grid::new(self.layout, cells)
    }

    /// Returns `false` if the next layer's steps do not fit the cells.
    fn run<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        if self.job.moves.is_plain() { self.run_leaps(cells) } else { self.run_any(cells) }
    }

    fn run_any<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        let (job, layout) = (self.job, self.layout);
        self.layers(
            cells,
            #[inline(always)]
            move |cells, from, steps, ring| expand_any(job, &layout, cells, from, steps, ring),
        )
    }

    /// Plain leaps, each of which is one addition to an index unless it crosses a joined edge.
    fn run_leaps<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        let (job, layout) = (self.job, self.layout);
        let distance = |(dx, dy)| dy as isize * layout.stride as isize + dx as isize;
        let mut leaps: SmallVec<[_; 16]> = job.moves.offsets().map(|leap| (distance(leap), leap)).collect();
        leaps.resize(leaps.len().next_multiple_of(UNROLLED), (0, (0, 0)));
        let (groups, walls) = (leaps.as_chunks().0, self.unmarked);
        if job.board.wrap() == Wrap::None {
            return self.layers(
                cells,
                #[inline(always)]
                move |cells, from, steps, ring| expand_leaps(groups, walls, &layout, cells, from, steps, ring),
            );
        }
        let (reach_x, reach_y) = job.moves.reach();
        let columns = &(reach_x as i32..job.board.width() - reach_x as i32);
        let rows = &(reach_y as i32..job.board.height() - reach_y as i32);
        self.layers(
            cells,
            #[inline(always)]
            move |cells, from, steps, ring| {
                if columns.contains(&from.x) && rows.contains(&from.y) {
                    expand_leaps(groups, walls, &layout, cells, from, steps, ring);
                } else {
                    expand_any(job, &layout, cells, from, steps, ring);
                }
            },
        )
    }

    fn layers<C: Cell>(
        &mut self,
        cells: &mut [C],
        expand: impl Fn(&mut [C], Square, u32, &mut Ring<'_>) + Copy,
    ) -> bool {
        let (job, layout) = (self.job, self.layout);
        let last = job.limit.min(C::UNSEEN.into() - 2);
        while !self.ring.is_empty() && self.steps < job.limit {
            if job.goals.iter().any(|&goal| cells[layout.index(goal)].into() <= self.steps) {
                break;
            }
            if self.steps == last {
                return false;
            }
            if self.ring.first().is_some() {
                // Looking for goals less often as the search goes on costs at most an eighth more layers.
                let until = if job.goals.is_empty() { last } else { last.min(self.steps + 1 + self.steps / 8) };
                self.drain(cells, until, expand);
            } else {
                self.expand_by_reading(cells, expand);
            }
        }
        true
    }

    /// Goes on from the ring's squares, up to the first one with `until` steps or until the ring overflows.
    #[inline(never)]
    fn drain<C: Cell>(&mut self, cells: &mut [C], until: u32, expand: impl Fn(&mut [C], Square, u32, &mut Ring<'_>)) {
        // Locals, so that they stay in registers.
        let (job, layout, mut ring, mut steps) = (self.job, self.layout, mem::take(&mut self.ring), self.steps);
        let always_expands = job.direction == Direction::Forward;
        while let Some(from) = ring.first() {
            steps = cells[layout.index(from)].into();
            if steps == until {
                break;
            }
            ring.head += 1;
            if always_expands || job.expands(from, steps) {
                expand(cells, from, steps, &mut ring);
            }
        }
        (self.ring, self.steps) = (ring, steps);
    }

    /// Goes on from the whole of the current layer without the ring, then puts the next layer in it.
    #[cold]
    fn expand_by_reading<C: Cell>(&mut self, cells: &mut [C], expand: impl Fn(&mut [C], Square, u32, &mut Ring<'_>)) {
        for y in 0..self.layout.height {
            for (x, index) in self.layout.row(y).enumerate() {
                let from = Square::new(x as i32, y as i32);
                if cells[index] == C::new(self.steps) && self.job.expands(from, self.steps) {
                    expand(cells, from, self.steps, &mut self.ring);
                }
            }
        }
        self.steps += 1;
        self.refill(cells);
    }

    /// Makes the ring hold the current layer.
    fn refill<C: Cell>(&mut self, cells: &[C]) {
        (self.ring.head, self.ring.tail) = (0, 0);
        let layer = C::new(self.steps);
        for y in 0..self.layout.height {
            let row = &cells[self.layout.row(y)];
            if row.contains(&layer) {
                let columns = (0..).zip(row).filter(|&(_, &cell)| cell == layer);
                columns.for_each(|(x, _)| self.ring.push(Square::new(x, y as i32)));
            }
        }
    }
}

/// The mark of a wall that the search has met, so that it asks the board only once.
#[inline(always)]
fn wall<C: Cell>() -> C {
    C::new(C::UNSEEN.into() - 1)
}

/// Deals with an unseen square that one move from a square at `steps` lands on.
#[inline(always)]
fn label<C: Cell>(walls: Option<&Layer>, cell: &mut C, at: Square, steps: u32, ring: &mut Ring<'_>) {
    if walls.is_some_and(|walls| walls.contains(at)) {
        *cell = wall();
    } else {
        *cell = C::new(steps + 1);
        ring.push(at);
    }
}

#[inline(always)]
fn expand_any<C: Cell>(job: &Job<'_>, layout: &Layout, cells: &mut [C], from: Square, steps: u32, ring: &mut Ring<'_>) {
    for step in job.moves.list() {
        travel::landings(job.board, step, from, |to| {
            let cell = &mut cells[layout.index(to)];
            if *cell == C::UNSEEN {
                label(job.walls(), cell, to, steps, ring);
            }
            step.hops > 1 && job.rides_past(to, (*cell).into(), steps)
        });
    }
}

const UNROLLED: usize = 4;

/// Each leap comes with the distance between the cells of its ends. Leaps of no length fill up the last group.
#[inline(always)]
fn expand_leaps<C: Cell>(
    groups: &[[(isize, Offset); UNROLLED]],
    walls: Option<&Layer>,
    layout: &Layout,
    cells: &mut [C],
    from: Square,
    steps: u32,
    ring: &mut Ring<'_>,
) {
    let home = layout.index(from);
    for group in groups {
        for &(distance, (dx, dy)) in group {
            // Most cells are seen, so that is asked first. Below the last row there are none.
            if let Some(cell) = cells.get_mut(home.wrapping_add_signed(distance))
                && *cell == C::UNSEEN
                && let to = Square::new(from.x + dx, from.y + dy)
                && (to.x as usize) < layout.width
                && to.y >= 0
            {
                label(walls, cell, to, steps, ring);
            }
        }
    }
}
