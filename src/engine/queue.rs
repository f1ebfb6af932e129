//! The general engine: one square at a time, a layer at a time. Right for every piece, terrain and wrap.

use alloc::vec::Vec;
use core::mem;

use super::Job;
use crate::map::{Cell, Cells, Grid, Layout};
use crate::travel::{self, Direction};
use crate::{Result, Square, Wrap, limits};

pub(super) fn search(job: &Job<'_>) -> Result<Grid> {
    let layout = Layout::packed(job.board.width(), job.board.height());
    let mut cells = limits::filled(layout.width * layout.height, u16::UNSEEN)?;
    let mut layer = Layer::new(&layout)?;
    for &source in job.sources {
        if mem::replace(&mut cells[layout.index(source)], 0) != 0 {
            layer.push(source);
        }
    }
    finish(job, layout, cells, layer, 0)
}

/// Goes on with a search that has labelled every square up to `level` steps.
pub(super) fn resume(job: &Job<'_>, layout: Layout, cells: Vec<u16>, level: u32) -> Result<Grid> {
    let mut layer = Layer::new(&layout)?;
    layer.len = usize::MAX;
    finish(job, layout, cells, layer, level)
}

fn finish(job: &Job<'_>, layout: Layout, mut cells: Vec<u16>, layer: Layer, level: u32) -> Result<Grid> {
    let mut search = Search { job: *job, layout, layer, next: Layer::new(&layout)?, level };
    if search.run(&mut cells) {
        return Ok(Grid::new(layout, Cells::Narrow(cells)));
    }
    let mut wide = limits::with_capacity(cells.len())?;
    wide.extend(cells.into_iter().map(|cell| cell.steps().unwrap_or(u32::UNSEEN)));
    search.run(&mut wide);
    Ok(Grid::new(layout, Cells::Wide(wide)))
}

/// The squares of one layer, as far as a fixed room holds them.
///
/// A layer that outgrows it is found again by reading the whole map. Few layers can, as each is a large share of the
/// board, and so the two lists cost under a byte a square.
struct Layer {
    room: Vec<Square>,
    len: usize,
}

impl Layer {
    fn new(layout: &Layout) -> Result<Layer> {
        let area = layout.width * layout.height;
        Ok(Layer { room: limits::with_capacity((area / 20).max(area.min(256)))?, len: 0 })
    }

    #[inline(always)]
    fn push(&mut self, at: Square) {
        if self.room.len() < self.room.capacity() {
            self.room.push(at);
        }
        self.len += 1;
    }
}

struct Search<'a> {
    job: Job<'a>,
    layout: Layout,
    layer: Layer,
    next: Layer,
    level: u32,
}

impl Search<'_> {
    /// Returns `false` if the next layer's steps do not fit the cells.
    fn run<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        let (job, layout) = (self.job, self.layout);
        if job.moves.is_plain() && job.board.wrap() == Wrap::None && job.direction == Direction::Forward {
            let leaps: smallvec::SmallVec<[_; 16]> = job.moves.offsets().collect();
            let (width, height, walls) = (layout.width as u32, layout.height as u32, job.board.unlandable());
            self.layers(cells, |cells, from, level, next| {
                for &(dx, dy) in &leaps {
                    let to = Square::new(from.x + dx, from.y + dy);
                    if (to.x as u32) < width && (to.y as u32) < height {
                        let cell = &mut cells[layout.index(to)];
                        if *cell == C::UNSEEN && !walls.is_some_and(|walls| walls.contains(to)) {
                            *cell = C::new(level + 1);
                            next.push(to);
                        }
                    }
                }
            })
        } else {
            self.layers(cells, |cells, from, level, next| {
                if !job.expands(from, level) {
                    return;
                }
                for step in job.moves.list() {
                    travel::landings(job.board, step, from, |to| {
                        let cell = &mut cells[layout.index(to)];
                        if *cell == C::UNSEEN && job.labels(to) {
                            *cell = C::new(level + 1);
                            next.push(to);
                        }
                        step.hops > 1 && job.rides_past(to, (*cell).into(), level)
                    });
                }
            })
        }
    }

    #[inline(always)]
    fn layers<C: Cell>(&mut self, cells: &mut [C], expand: impl Fn(&mut [C], Square, u32, &mut Layer)) -> bool {
        let (job, layout) = (self.job, self.layout);
        while self.layer.len > 0 && self.level < job.limit {
            if job.goals.iter().any(|&goal| cells[layout.index(goal)] != C::UNSEEN) {
                break;
            }
            if self.level + 1 == C::UNSEEN.into() {
                return false;
            }
            if self.layer.len == self.layer.room.len() {
                for &from in &self.layer.room {
                    expand(cells, from, self.level, &mut self.next);
                }
            } else {
                for from in job.board.squares() {
                    if cells[layout.index(from)] == C::new(self.level) {
                        expand(cells, from, self.level, &mut self.next);
                    }
                }
            }
            mem::swap(&mut self.layer, &mut self.next);
            self.next.room.clear();
            self.next.len = 0;
            self.level += 1;
        }
        true
    }
}
