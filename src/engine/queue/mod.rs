//! Breadth-first search, one square at a time. It takes every job without costs or head starts.

mod follower;
mod leaps;
mod ring;

use alloc::vec::Vec;
use core::mem;

use self::follower::Follower;
use self::leaps::{Leaps, wall};
use self::ring::Ring;
use super::Job;
use super::cells::mark_walls;
use crate::board::Bitboard;
use crate::map::{Cell, Grid, Layout};
use crate::{Result, Square, limits};

/// The most steps that the queue keeps in 16 bits. The next value marks walls while it runs.
pub(super) const MOST_NARROW: u32 = u16::UNSEEN as u32 - 2;

/// A leaper asks the board about each wall until it has gone on from one square in this many. Marking them all in the cells
/// then takes less time than it has spent.
const UNMARKED_SHARE: u64 = 8;

pub(crate) fn search(job: &Job<'_>) -> Result<Grid> {
    let layout = Layout::packed(&job.window);
    let mut cells = limits::filled(layout.width * layout.height, u16::UNSEEN)?;
    let mut room = Ring::room(&layout)?;
    let mut ring = Ring::new(&mut room);
    for seed in job.inner_seeds() {
        if mem::replace(&mut cells[layout.index(seed.at)], 0) != 0 {
            ring.push(seed.at);
        }
    }
    Search { job, layout, ring, steps: 0, unmarked: walls_to_mark(job) }.finish(cells)
}

/// Goes on with a search that has labelled every square up to `steps`.
pub(super) fn resume(job: &Job<'_>, layout: Layout, mut cells: Vec<u16>, steps: u32) -> Result<Grid> {
    // The whole window has been paid for already, and a corridor is mostly walls, so all are marked at once.
    if let Some(walls) = walls_to_mark(job) {
        mark_walls(&job.window, walls, &layout, &mut cells, wall())?;
    }
    let mut room = Ring::room(&layout)?;
    let mut search = Search { job, layout, ring: Ring::new(&mut room), steps, unmarked: None };
    search.refill(&cells);
    search.finish(cells)
}

/// A leaper keeps its walls in the cells. A rider has them in its [`Follower`].
fn walls_to_mark<'a>(job: &Job<'a>) -> Option<&'a Bitboard> {
    job.rules().walls().filter(|_| !job.facts().has_rides)
}

/// Labels all that one move reaches from a square with so many steps, and puts it in the ring.
trait Expand<C>: FnMut(&mut [C], Square, u32, &mut Ring<'_>) {}

impl<C, F: FnMut(&mut [C], Square, u32, &mut Ring<'_>)> Expand<C> for F {}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Complete,
    /// The next layer's steps do not fit the cells.
    TooFar,
    Paused,
}

/// Squares are in the window's own coordinates.
struct Search<'a> {
    job: &'a Job<'a>,
    layout: Layout,
    ring: Ring<'a>,
    /// Every square up to this many steps is labelled, and every square with fewer has been gone on from.
    steps: u32,
    /// The walls, unless the cells show them all.
    unmarked: Option<&'a Bitboard>,
}

impl Search<'_> {
    fn finish(mut self, mut cells: Vec<u16>) -> Result<Grid> {
        if self.run(&mut cells)? == End::Complete {
            return Ok(self.into_grid(cells));
        }
        let mut wide = limits::with_capacity(cells.len())?;
        wide.extend(cells.into_iter().map(|cell| if cell == wall::<u16>() { wall() } else { cell.to_wide() }));
        self.run(&mut wide)?;
        Ok(self.into_grid(wide))
    }

    fn into_grid<C: Cell>(self, mut cells: Vec<C>) -> Grid {
        if walls_to_mark(self.job).is_some() {
            cells.iter_mut().for_each(|cell| *cell = if *cell == wall() { C::UNSEEN } else { *cell });
        }
        Grid::new(self.job.window, self.layout, cells)
    }

    fn run<C: Cell>(&mut self, cells: &mut [C]) -> Result<End> {
        while !self.job.facts().has_rides {
            let (job, leaps) = (self.job, Leaps::new(self.job, self.layout, self.unmarked));
            let pause =
                if self.unmarked.is_some() { (job.window.area() / UNMARKED_SHARE) as usize } else { usize::MAX };
            let end = match job.window.wraps() || job.rules().has_dead_ends() || job.facts().has_legs {
                false => self.layers(cells, pause, leaps.expander::<C, true>()),
                true => self.layers(cells, pause, leaps.expander::<C, false>()),
            };
            match self.unmarked.take_if(|_| end == End::Paused) {
                Some(walls) => mark_walls(&job.window, walls, &self.layout, cells, wall())?,
                None => return Ok(end),
            }
        }
        let mut follower = Follower::new(self.job, self.layout)?;
        Ok(self.layers(
            cells,
            usize::MAX,
            #[inline(always)]
            |cells: &mut [C], from, steps, ring: &mut Ring<'_>| follower.expand(cells, from, steps, ring),
        ))
    }

    /// It pauses once it has taken about so many squares from the ring.
    fn layers<C: Cell>(&mut self, cells: &mut [C], pause: usize, mut expand: impl Expand<C>) -> End {
        let (job, layout) = (self.job, self.layout);
        let last = job.limit.min(C::UNSEEN.into() - 2);
        while !self.ring.is_empty() && self.steps < job.limit {
            // A goal in the layer under way is enough where nothing else of that layer is wanted.
            let known = last.min(self.steps + u32::from(job.wants_only_goals));
            if job.inner_goals().any(|goal| cells[layout.index(goal)].into() <= known) {
                break;
            }
            if self.steps == last {
                return End::TooFar;
            }
            if self.ring.taken() > pause {
                return End::Paused;
            }
            if self.ring.first().is_none() {
                self.expand_by_reading(cells, &mut expand);
            } else if job.goals.is_empty() {
                self.drain(cells, last, pause.saturating_add(1), &mut expand);
            } else {
                // Looking for goals less often as the search goes on costs at most an eighth more layers.
                let squares = if job.facts().has_rides { 2 } else { 16 } * job.goals.len();
                self.drain(
                    cells,
                    last.min(self.steps + 1 + self.steps / 8),
                    squares.max(self.steps as usize),
                    &mut expand,
                );
            }
        }
        End::Complete
    }

    /// Goes on from at most so many of the ring's squares, up to the first with `until` steps or until it overflows.
    #[inline(never)]
    fn drain<C: Cell>(&mut self, cells: &mut [C], until: u32, squares: usize, expand: &mut impl Expand<C>) {
        // Locals, so that they stay in registers.
        let (layout, mut ring, mut steps) = (self.layout, mem::take(&mut self.ring), self.steps);
        let end = ring.taken().saturating_add(squares);
        while let Some(from) = ring.first() {
            steps = cells[layout.index(from)].into();
            if steps == until || ring.taken() == end {
                break;
            }
            ring.drop_first();
            expand(cells, from, steps, &mut ring);
        }
        (self.ring, self.steps) = (ring, steps);
    }

    /// Goes on from the whole of the current layer, which the ring could not hold, then puts the next layer in it.
    #[cold]
    fn expand_by_reading<C: Cell>(&mut self, cells: &mut [C], expand: &mut impl Expand<C>) {
        let steps = self.steps;
        for y in 0..self.layout.height {
            for (x, index) in self.layout.row(y).enumerate() {
                if cells[index] == C::new(steps) {
                    self.ring.clear();
                    self.ring.push(Square::new(x as i32, y as i32));
                    self.drain(cells, u32::MAX, 1, expand);
                }
            }
        }
        self.steps = steps + 1;
        self.refill(cells);
    }

    /// Makes the ring hold the current layer.
    fn refill<C: Cell>(&mut self, cells: &[C]) {
        self.ring.clear();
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
