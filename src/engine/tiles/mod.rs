//! Boards with terrain: a breadth-first search on bits, one 16 × 16 tile to a vector, that visits only the tiles which
//! the frontier touches.

mod flood;
mod frame;
mod leaps;
mod plan;
mod record;
mod slides;
mod tile_set;

use fearless_simd::Level;

use self::flood::Flood;
pub(super) use self::flood::{Buffers, End};
pub(super) use self::plan::{Plan, admits};
use self::record::Record;
use super::{Job, queue};
use crate::Result;
use crate::map::Grid;

pub(super) fn search(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Grid, End)> {
    let mut record = Record::new(&plan.frame, job.sources)?;
    let (end, steps) = Flood::new(job, plan, buffers)?.run(&mut record, level);
    let (layout, cells) = record.into_cells(&plan.frame, steps, &mut buffers.planes, level);
    if end != End::Thin {
        return Ok((Grid { ceiling: steps, ..Grid::new(layout, cells) }, end));
    }
    // The queue needs the memory.
    *buffers = Buffers::default();
    Ok((queue::resume(job, layout, cells, steps)?, end))
}

/// The steps to the nearest goal. Writes no map, unless the queue has to go on and needs one.
pub(super) fn steps(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Option<u32>, End)> {
    match Flood::new(job, plan, buffers)?.run(&mut Record::default(), level) {
        (End::Thin, _) => {
            search(job, plan, buffers, level).map(|(grid, end)| (job.nearest_goal(|goal| grid.get(goal)), end))
        }
        (end, steps) => Ok(((end == End::Goal).then_some(steps), end)),
    }
}
