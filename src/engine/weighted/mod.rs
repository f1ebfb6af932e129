//! Relax, the vector engine for costs and head starts: Bellman–Ford within a tile, and Dijkstra's
//! order between tiles.
//!
//! The plain algorithm: keep a distance for each square, and cut the window into tiles of 16 × 16.
//! Take a tile from a priority queue and *visit* it: lower each of its rows to the least, over all
//! leaps, of the row that the leap comes from plus the leap's steps, until nothing changes. If that
//! lowers cells near a side of the tile, *wake* the tile beyond that side: queue it, with the least
//! lowered cell as its *key*. The invariant is Dijkstra's: every cell below the least key in the
//! queue has been expanded, and is final.
//!
//! The tricks:
//!
//! 1. The board is compiled into *addends*: for each leap and square, the steps of landing there.
//!    A leap that cannot be made adds `UNSEEN`, the greatest value, and additions saturate. So
//!    walls, legs and blocked edges need no branch (`addends.rs`).
//! 2. The rows are padded, so the sides of the window need no branch either (`engine/padded.rs`),
//!    and nor do its seams (`field.rs`).
//! 3. Cells have 16 bits until the distances outgrow them. Then they are widened to 32 bits, and
//!    the search continues where it stopped (`search` below).
//! 4. A limit is a *bias* in every cell, which makes distances beyond it saturate (`run.rs`).
//! 5. A visit works on a copy of the tile, in which a leap is a load at a fixed offset
//!    (`scratch.rs`, `visit.rs`). *Rounds* relax that copy for any piece (`rounds.rs`), and
//!    *sweeps* do so faster for the king's leaps and the knight's (`sweeps.rs`).
//! 6. With one goal, tiles are visited in A*'s order (`tile_queue.rs`).
//! 7. If visits reach too few squares, the engine gives up, and the dense search finishes its grid
//!    (`run.rs`).
//!
//! `plan.rs` says which jobs Relax takes. `single.rs` is OneTile, a separate engine that needs only
//! the sweeps. `owners.rs` reads territories from the low bits of the distances.

mod addends;
mod field;
mod owners;
mod plan;
mod rounds;
mod run;
mod scratch;
pub(crate) mod single;
mod sweeps;
mod tile_queue;
mod visit;

use alloc::vec::Vec;

use fearless_simd::{Level, u16x16, u32x16};

use self::addends::AddendBuffers;
pub(crate) use self::owners::split_owners;
use self::plan::RelaxPlan;
pub(crate) use self::plan::admits;
use self::run::{Outcome, Run};
use self::tile_queue::QueueBuffers;
use super::{Filled, Job, Patience};
use crate::cell::{Cell, Cells};
use crate::dispatch::vectorize;
use crate::map::Grid;
use crate::{Result, limits};

/// The buffers that one search leaves to the next.
#[derive(Default)]
pub(crate) struct RelaxBuffers {
    /// The scratch area and the addends of a run in 16-bit cells.
    narrow: Vec<u16>,
    /// The scratch area and the addends of a run in 32-bit cells.
    wide: Vec<u32>,
    addends: AddendBuffers,
    queue: QueueBuffers,
}

/// Fills the job's window with distances. Gives up if its patience runs out, or if the distances
/// outgrow 32 bits.
pub(crate) fn search(
    job: &Job<'_>,
    plan: &RelaxPlan<'_>,
    patience: Patience,
    buffers: &mut RelaxBuffers,
    level: Level,
) -> Result<Filled> {
    let field = &plan.field;
    let filled = |cells, outcome| Filled {
        grid: Grid {
            window: job.window,
            layout: field.layout,
            cells,
        },
        gave_up_at: match outcome {
            Outcome::Settled => None,
            Outcome::Saturated(floor) | Outcome::GaveUp(floor) => Some(floor),
        },
    };
    let mut expanded_below = 0;
    let mut cells: Vec<u32> = if plan.starts_narrow {
        let mut cells = limits::filled(field.len, u16::UNSEEN)?;
        let run = Run {
            job,
            plan,
            patience,
            cells: &mut cells,
            expanded_below,
            cell_buffer: &mut buffers.narrow,
            addend_buffers: &mut buffers.addends,
            queue_buffers: &mut buffers.queue,
        };
        let outcome = vectorize!(level, simd => run.settle::<_, u16x16<_>>(simd))?;
        let cells = Cells::Narrow(cells);
        match outcome {
            Outcome::Settled => return Ok(filled(cells, outcome)),
            Outcome::GaveUp(_) => return Ok(filled(Cells::Wide(cells.into_wide()?), outcome)),
            Outcome::Saturated(floor) => expanded_below = floor,
        }
        cells.into_wide()?
    } else {
        limits::filled(field.len, u32::UNSEEN)?
    };
    let run = Run {
        job,
        plan,
        patience,
        cells: &mut cells,
        expanded_below,
        cell_buffer: &mut buffers.wide,
        addend_buffers: &mut buffers.addends,
        queue_buffers: &mut buffers.queue,
    };
    let outcome = vectorize!(level, simd => run.settle::<_, u32x16<_>>(simd))?;
    Ok(filled(Cells::Wide(cells), outcome))
}
