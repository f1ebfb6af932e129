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
    let mut record = Record::new(&plan.frame)?;
    job.sources.iter().for_each(|&source| record.set_zero(&plan.frame, source, true));
    let end = Flood::new(job, plan, buffers)?.run(&mut record, level);
    Ok((finish(job, plan, buffers, level, record, end)?, end))
}

/// The steps to the nearest goal. Writes no map unless the queue has to go on.
pub(super) fn steps(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Option<u32>, End)> {
    let mut flood = Flood::new(job, plan, buffers)?;
    let end = flood.run(&mut Record::default(), level);
    let steps = match end {
        End::Complete(_) => None,
        End::Goal(steps) => Some(steps),
        End::Thin(steps) => {
            let mut record = Record::new(&plan.frame)?;
            record.set_frontier(&plan.frame, flood.frontier, flood.unseen, steps);
            // No goal has been reached, but one that is a wall is not unseen either.
            job.goals.iter().for_each(|&goal| record.set_zero(&plan.frame, goal, false));
            let grid = finish(job, plan, buffers, level, record, end)?;
            job.nearest_goal(|goal| grid.get(goal))
        }
    };
    Ok((steps, end))
}

fn finish(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level, record: Record, end: End) -> Result<Grid> {
    let (End::Complete(steps) | End::Goal(steps) | End::Thin(steps)) = end;
    let (layout, cells) = record.into_cells(&plan.frame, steps, &mut buffers.planes, level);
    if !matches!(end, End::Thin(_)) {
        return Ok(Grid::new(layout, cells));
    }
    // The queue needs the memory.
    *buffers = Buffers::default();
    queue::resume(job, layout, cells, steps)
}
