//! Fills a window with distances, one square at a time. It supports every feature, so it always
//! answers.
//!
//! The plain algorithm is the textbook's. Keep a distance for each square, and put the seeds in a
//! queue. Take the nearest square from the queue and *expand* it: for each move from there, if the
//! landing gets a shorter distance, store that and queue the landing. Where every move is one step
//! the queue is a FIFO (`bfs.rs`), and otherwise it is a priority queue (`dijkstra.rs`). Both
//! searches expand a square by asking [`Rules`](crate::rules::Rules) about each move
//! (`expander.rs`).
//!
//! The tricks:
//!
//! 1. A leap is one addition to a cell's index, and `Rules` is asked only if that cell could
//!    improve (`expander.rs`).
//! 2. While a leaper searches, its walls hold 0 steps, so no move seems to improve them
//!    (`table.rs`).
//! 3. A ride stops where an earlier one has already covered the rest of its line (`expander.rs`,
//!    `ridden.rs`).
//! 4. BFS keeps a map within three bytes a square: its cells have 16 bits until the steps outgrow
//!    them, and its FIFO has a fixed size. A layer that does not fit the FIFO is found by reading
//!    the cells (`bfs.rs`).
//! 5. Leaps that nothing but a wall can stop have a BFS loop that never asks `Rules` (`bfs.rs`).

mod bfs;
mod dijkstra;
mod expander;
mod ridden;
mod table;

use alloc::vec::Vec;

use self::table::Table;
use crate::board::Layout;
use crate::cell::{Cell, Cells};
use crate::engine::Job;
use crate::map::Grid;
use crate::{Result, limits};

/// The distances in the job's window.
pub(crate) fn search(job: &Job<'_>) -> Result<Grid> {
    let area = job.window.area() as usize;
    let cells = if job.is_weighted() {
        Cells::Wide(limits::filled(area, u32::UNSEEN)?)
    } else {
        Cells::Narrow(limits::filled(area, u16::UNSEEN)?)
    };
    let blank = Grid {
        window: job.window,
        layout: Layout::packed(&job.window),
        cells,
    };
    resume(job, blank, None)
}

/// Finishes a grid that a vector engine gave up on.
///
/// Its cells hold the steps of real routes. The squares with fewer than `expanded_below` steps have
/// been expanded, though perhaps not along their links. With `None` the grid is blank.
pub(crate) fn resume(job: &Job<'_>, grid: Grid, expanded_below: Option<u32>) -> Result<Grid> {
    match grid.cells {
        Cells::Narrow(cells) if !job.is_weighted() => {
            bfs::search(job, Table::new(job, grid.layout, cells), expanded_below)
        }
        cells => {
            let mut table = Table::new(job, grid.layout, cells.into_wide()?);
            dijkstra::search(job, &mut table, expanded_below)?;
            Ok(table.into_grid(job))
        }
    }
}

/// The distances on the whole board, and each square's *owner* in row-major order: the index of the
/// first of its nearest seeds.
pub(crate) fn owners(job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
    let area = job.window.area() as usize;
    let cells = limits::filled(area, u32::UNSEEN)?;
    let mut table = Table::new(job, Layout::packed(&job.window), cells);
    table.owners = limits::filled(area, u32::MAX)?;
    dijkstra::search(job, &mut table, None)?;
    let owners = core::mem::take(&mut table.owners);
    Ok((table.into_grid(job), owners))
}
