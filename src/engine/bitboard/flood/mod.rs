//! Breadth-first search on bitboards, one 16 × 16 tile to a vector, that visits only the tiles near the frontier.
//!
//! | file | job |
//! | --- | --- |
//! | `plan.rs` | which jobs it takes, and the piece in the form that it needs |
//! | `layers.rs` | the loop over layers |
//! | `leaps.rs`, `slides.rs` | one layer's moves |
//! | `tile_set.rs` | which tiles to visit |
//! | `record.rs` | the steps, as a bit-sliced counter |

mod layers;
mod leaps;
mod plan;
mod record;
mod slides;
mod tile_set;

use fearless_simd::Level;

use self::layers::Flood;
pub(crate) use self::layers::{Buffers, End, HandOver};
pub(crate) use self::plan::{Plan, admits};
use self::record::Record;
use crate::Result;
use crate::engine::{Job, queue};
use crate::map::Grid;

/// The most goals that are looked for in every layer.
pub(crate) const WATCHED_GOALS: usize = 16;

/// Labels the job's window. If it ends with [`End::Thin`], the queue has done the rest.
pub(crate) fn search(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Grid, End)> {
    let mut words = Record::allocate(&plan.frame)?;
    let (end, steps) = Flood::new(job, plan, buffers, Some(&mut words))?.run(level);
    let layout = record::decode(&mut words, &plan.frame, steps, &buffers.codes, level);
    if end != End::Thin {
        return Ok((Grid::new(job.window, layout, words), end));
    }
    // The queue needs the memory.
    *buffers = Buffers::default();
    Ok((queue::resume(job, layout, words, steps)?, end))
}

/// The steps to the nearest of at most [`WATCHED_GOALS`]. Writes no map, unless the queue has to go on and needs one.
pub(crate) fn nearest(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Option<u32>, End)> {
    debug_assert!(job.goals.len() <= WATCHED_GOALS, "the layer of a goal is known only if each layer is checked");
    match Flood::new(job, plan, buffers, None)?.run(level) {
        (End::Thin, _) => {
            search(job, plan, buffers, level).map(|(grid, end)| (job.nearest_goal(|goal| grid.get(goal)), end))
        }
        (end, steps) => Ok(((end == End::Goal).then_some(steps), end)),
    }
}
