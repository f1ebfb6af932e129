//! The flood: breadth-first search on bitboards, for windows of many tiles.
//!
//! The plain algorithm keeps two sets of squares, the frontier and the unseen. It finds each
//! *layer*, the squares one step farther from the seeds, like this:
//!
//! ```text
//!   frontier = (the frontier, shifted by each move) & unseen
//!   unseen   = unseen & !frontier
//! ```
//!
//! The tricks:
//!
//! 1. A tile of 16 × 16 squares is one vector. A *visit* to a tile gathers all that lands in it
//!    from the nine tiles around (`leaps.rs`).
//! 2. Only the tiles near the frontier are visited (`tile_set.rs`). They are chosen once for a
//!    *batch* of several layers (`layers.rs`).
//! 3. Distances are kept in a bit-sliced counter, so a visit stores one vector and not sixteen
//!    (`record.rs`).
//! 4. A *slide*, which is a ride without a limit, crosses a tile in four doublings (`slides.rs`).
//! 5. Links are followed one by one, between batches (`links.rs`).
//! 6. A state space is flooded as one tall board, with its states stacked (`states/`).
//! 7. A thin frontier wastes most of each vector. There the flood gives up, and the dense search
//!    finishes the map: see [`FloodBudget`](crate::engine::FloodBudget).
//!
//! `plan.rs` decides which jobs the flood takes, `piece.rs` compiles their moves, and `buffers.rs`
//! holds the bitboards of a search.

mod buffers;
mod layers;
mod leaps;
mod links;
mod piece;
mod plan;
mod record;
mod slides;
mod states;
mod tile_set;

use fearless_simd::Level;

use self::buffers::Flood;
pub(crate) use self::buffers::FloodBuffers;
use self::layers::Halt;
use self::piece::Kernel;
use self::plan::FloodPlan;
pub(crate) use self::plan::admits;
use self::record::Record;
use crate::Result;
use crate::engine::{Filled, Job};
use crate::map::{Grid, StateGrid};
use crate::rules::{Node, StateGraph};

/// Finds the distance of every square in the job's window, unless the flood gives up first.
pub(crate) fn search(
    job: &Job<'_>,
    plan: &FloodPlan<'_>,
    buffers: &mut FloodBuffers,
    level: Level,
) -> Result<Filled> {
    run(plan, buffers, level, &|flood| flood.load_job(job))
}

/// The distance of every node of a state space. `None` if the flood declines the space, or the
/// distances outgrow 16 bits.
pub(crate) fn search_states(
    graph: StateGraph<'_>,
    seeds: &[Node],
    buffers: &mut FloodBuffers,
    level: Level,
) -> Result<Option<StateGrid>> {
    let Some(plan) = states::admits(graph)? else {
        return Ok(None);
    };
    let filled = run(&plan, buffers, level, &|flood| {
        if let Kernel::States(kernel) = &plan.kernel {
            flood.load_states(kernel, seeds);
        }
        Ok(())
    })?;
    Ok(filled.gave_up_at.is_none().then(|| StateGrid {
        grid: filled.grid,
        rows_per_state: plan.frame.window.y.len / graph.all.states as i32,
    }))
}

/// Makes a blank flood, lets `load` fill it, runs it and decodes the distances.
fn run(
    plan: &FloodPlan<'_>,
    buffers: &mut FloodBuffers,
    level: Level,
    load: &dyn Fn(&mut Flood<'_>) -> Result<()>,
) -> Result<Filled> {
    let mut words = Record::allocate(&plan.frame)?;
    let mut flood = Flood::blank(plan, buffers, &mut words)?;
    load(&mut flood)?;
    let (halt, steps) = flood.run(level);
    let layout = record::decode(&mut words, &plan.frame, steps, &buffers.codes, level);
    Ok(Filled {
        grid: Grid::new(plan.frame.window, layout, words),
        gave_up_at: (halt == Halt::GaveUp).then_some(steps),
    })
}
