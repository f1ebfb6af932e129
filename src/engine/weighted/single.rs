//! OneTile, the engine for costs in a window of at most 16 × 16, such as a unit's range.
//!
//! It writes the addends of each leap, puts the seeds in a blank scratch area, and runs the sweeps
//! of Relax. That skips all that Relax sets up: the plan, the padded cells, the tile queue and the
//! cache of addends.
//!
//! The table shows how many times as fast a call of a `Searcher` is with this engine as without it:
//!
//! | call | wazir | `octile(5, 7)` |
//! | --- | --- | --- |
//! | a whole map of 8 × 8 | 1.9 | 1.6 |
//! | a whole map of 16 × 16 | 1.5 | 1.4 |
//! | a range on 64 × 64, of 6 steps for the wazir and 30 for the octile piece | 2.0 | 1.7 |
//! | a route within 6 squares on 400 × 400 | | 2.1 |
//!
//! The boards had random costs from 1 to 4, and 10% walls. Each time was the best of 60 runs of
//! 2,000 random calls on different boards in turn, on an Intel Xeon with AVX2.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use super::scratch::{HALO, HOME, SCRATCH_LEN, STRIDE, Scratch, load};
use super::sweeps::{self, LeapIndices, Stencil};
use crate::board::{Layout, TILE_SIDE};
use crate::cell::Cell;
use crate::dispatch::vectorize;
use crate::engine::{Job, simd};
use crate::features::{BLOCKED_EDGES, LEGS, LIMIT, TERRAIN, WEIGHTS};
use crate::map::Grid;
use crate::rules::{Addends, Hop, Pricer};
use crate::{Result, limits};

/// The cells of a scratch area and of nine addends, and one vector more to align them.
const BUFFER_LEN: usize = SCRATCH_LEN + 9 * TILE_SIDE * TILE_SIDE + TILE_SIDE;

/// The index of the addends for leaps that the piece lacks. Nothing writes them, so they stay
/// `UNSEEN`.
const NEVER: usize = 0;

/// The greatest distance that a 16-bit cell holds.
const MOST_STEPS: u32 = u16::UNSEEN as u32 - 1;

/// The piece's stencil, if this engine can do the job.
pub(crate) fn admits(job: &Job<'_>) -> Option<(Stencil, LeapIndices)> {
    let longest_route = || u64::from(job.most_head_start) + job.window.area() * job.most_step(1);
    let is_supported = job.window.is_one_tile()
        && job.is_among(TERRAIN | BLOCKED_EDGES | LEGS | LIMIT | WEIGHTS)
        && job.facts().reach.0.max(job.facts().reach.1) <= 2
        && (job.limit <= MOST_STEPS || longest_route() <= MOST_STEPS.into());
    if !is_supported {
        return None;
    }
    Stencil::of(job.moves.iter().map(|mv| job.rules.direction.offset(mv)))
}

/// Fills the job's window with distances. `shape` is what [`admits`] returned.
pub(crate) fn search(
    job: &Job<'_>,
    shape: (Stencil, LeapIndices),
    buffer: &mut Vec<u16>,
    level: Level,
) -> Result<Grid> {
    if buffer.is_empty() {
        *buffer = limits::filled(BUFFER_LEN, u16::UNSEEN)?;
    }
    let mut rows = limits::with_capacity(job.window.height())?;
    vectorize!(level, simd => settle(simd, job, shape, buffer, &mut rows));
    let layout = Layout {
        stride: TILE_SIDE,
        ..Layout::packed(&job.window)
    };
    Ok(Grid::new(job.window, layout, rows.into_flattened()))
}

/// Pushes the distances of each row of the window to `rows`.
#[inline(always)]
fn settle<S: Simd>(
    simd: S,
    job: &Job<'_>,
    (stencil, indices): (Stencil, LeapIndices),
    buffer: &mut [u16],
    rows: &mut Vec<[u16; TILE_SIDE]>,
) {
    let unaligned = simd::to_alignment(buffer);
    let (scratch, rest): (&mut Scratch<u16>, _) = buffer[unaligned..]
        .split_first_chunk_mut()
        .expect("the buffer holds a scratch area");
    let addends: &mut [Addends<u16>] = rest.as_chunks_mut().0.as_chunks_mut().0;
    let slots = write_addends(simd, job, addends);

    // With the bias added to every cell, distances beyond the limit saturate to `UNSEEN`.
    let bias = MOST_STEPS.saturating_sub(job.limit) as u16;
    scratch[HALO * STRIDE..][..TILE_SIDE * STRIDE].fill(u16::UNSEEN);
    let mut changed_rows = 0;
    for seed in job.inner_seeds() {
        let cell = &mut scratch[HOME + seed.at.y as usize * STRIDE + seed.at.x as usize];
        *cell = (seed.head_start as u16 + bias).min(*cell);
        changed_rows |= 1 << seed.at.y;
    }
    let mut of_stencil = [&addends[NEVER]; 8];
    for (out, index) in of_stencil.iter_mut().zip(indices) {
        *out = &addends[index.map_or(NEVER, |index| slots[usize::from(index)])];
    }
    sweeps::settle::<S, u16, u16x16<S>>(simd, scratch, stencil, of_stencil, changed_rows);
    for y in 0..job.window.height() {
        let row: u16x16<S> = load(simd, scratch, HOME + y * STRIDE);
        let is_unseen = row.simd_eq(u16::UNSEEN);
        rows.push(is_unseen.select(row, row - bias).to_array());
    }
}

/// Writes the addends of the job's moves. Returns, for each move, the index of its addends.
#[inline(always)]
fn write_addends<S: Simd>(simd: S, job: &Job<'_>, addends: &mut [Addends<u16>]) -> [usize; 8] {
    let corner = job.window.corner((0, 0));
    let on_board = u16x16::load_array(simd, job.rules.reachable(corner));
    let reachable = (simd::whole_tile(simd, &job.window) & on_board).to_array();
    let mut pricer = Pricer::new(1);
    let mut slots = [NEVER; 8];
    let mut last_slot = NEVER;
    // The latest price class, whose addends the next move of that class can reuse.
    let mut shared_class = None;
    let mut shared_slot = NEVER;
    for (slot, mv) in slots.iter_mut().zip(job.moves.iter()) {
        let hop = Hop::new(job.rules, mv);
        let class = hop.price_class();
        if class.is_some() && class == shared_class {
            *slot = shared_slot;
            continue;
        }
        last_slot += 1;
        *slot = last_slot;
        pricer.write::<S, u16, u16x16<S>>(simd, &hop, (corner, reachable), &mut addends[last_slot]);
        if class.is_some() {
            shared_class = class;
            shared_slot = last_slot;
        }
    }
    slots
}
