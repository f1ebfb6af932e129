//! Breadth-first search on bitboards, one 16 × 16 tile to a vector, that visits only the tiles near the frontier.
//!
//! | file | job |
//! | --- | --- |
//! | `plan.rs` | which jobs it takes, and the piece in the form that it needs |
//! | `state.rs` | the bitboards and tile sets of a search |
//! | `layers.rs` | the loop over layers |
//! | `leaps.rs`, `slides.rs` | one layer's moves |
//! | `links.rs` | the links that it takes between layers |
//! | `tile_set.rs` | which tiles to visit |
//! | `record.rs` | the steps, as a bit-sliced counter |

mod layers;
mod leaps;
mod links;
mod plan;
mod record;
mod slides;
mod state;
mod tile_set;

use fearless_simd::Level;

use self::layers::Halt;
use self::plan::FloodPlan;
pub(crate) use self::plan::admits;
use self::record::Record;
use self::state::Flood;
pub(crate) use self::state::FloodRoom;
use crate::Result;
use crate::engine::{Filled, Job};
use crate::map::Grid;

/// Labels the job's window.
pub(crate) fn search(
    job: &Job<'_>,
    plan: &FloodPlan<'_>,
    room: &mut FloodRoom,
    level: Level,
) -> Result<Filled> {
    let mut words = Record::allocate(&plan.frame)?;
    let (halt, steps) = Flood::new(job, plan, room, &mut words)?.run(level);
    let layout = record::decode(&mut words, &plan.frame, steps, &room.codes, level);
    Ok(Filled {
        grid: Grid::new(job.window, layout, words),
        unsettled: (halt == Halt::GaveUp).then_some(steps),
    })
}
