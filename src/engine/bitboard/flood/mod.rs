//! Breadth-first search on bitboards, one 16 × 16 tile to a vector, that visits only the tiles near the frontier.
//!
//! | file | job |
//! | --- | --- |
//! | `plan.rs` | which jobs it takes, and the piece in the form that it needs |
//! | `state.rs` | the bitboards and tile sets of a search |
//! | `layers.rs` | the loop over layers |
//! | `leaps.rs`, `slides.rs` | one layer's moves |
//! | `links.rs` | the links that it takes between layers |
//! | `states.rs` | the rules of a state space, in place of one piece |
//! | `tile_set.rs` | which tiles to visit |
//! | `record.rs` | the steps, as a bit-sliced counter |

mod layers;
mod leaps;
mod links;
mod plan;
mod record;
mod slides;
mod state;
mod states;
mod tile_set;

use fearless_simd::Level;

use self::layers::Halt;
pub(crate) use self::plan::admits;
use self::plan::{FloodPlan, Kernel};
use self::record::Record;
use self::state::Flood;
pub(crate) use self::state::FloodBuffers;
use crate::Result;
use crate::engine::{Filled, Job};
use crate::map::{Grid, StateGrid};
use crate::rules::{Node, StateGraph};

/// Distances the job's window.
pub(crate) fn search(
    job: &Job<'_>,
    plan: &FloodPlan<'_>,
    room: &mut FloodBuffers,
    level: Level,
) -> Result<Filled> {
    run(plan, room, level, &|flood| flood.load_job(job))
}

/// The distance of every node of a state space. `None` if the flood declines the space, or the distances outgrow 16 bits.
pub(crate) fn search_states(
    graph: StateGraph<'_>,
    seeds: &[Node],
    room: &mut FloodBuffers,
    level: Level,
) -> Result<Option<StateGrid>> {
    let Some(plan) = states::admits(graph)? else {
        return Ok(None);
    };
    let filled = run(&plan, room, level, &|flood| {
        if let Kernel::States(kernel) = &plan.kernel {
            flood.load_states(kernel, seeds);
        }
        Ok(())
    })?;
    Ok(filled.unsettled.is_none().then(|| StateGrid {
        grid: filled.grid,
        rows_per_state: plan.frame.window.y.len / graph.all.states as i32,
    }))
}

/// Runs a flood that `load` has filled.
fn run(
    plan: &FloodPlan<'_>,
    room: &mut FloodBuffers,
    level: Level,
    load: &dyn Fn(&mut Flood<'_>) -> Result<()>,
) -> Result<Filled> {
    let mut words = Record::allocate(&plan.frame)?;
    let mut flood = Flood::blank(plan, room, &mut words)?;
    load(&mut flood)?;
    let (halt, steps) = flood.run(level);
    let layout = record::decode(&mut words, &plan.frame, steps, &room.codes, level);
    Ok(Filled {
        grid: Grid::new(plan.frame.window, layout, words),
        unsettled: (halt == Halt::GaveUp).then_some(steps),
    })
}
