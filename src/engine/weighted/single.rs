//! A window of one tile, such as a unit's range: sweeps alone, with no halo, agenda or cache to set up.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use super::field::{HOME, SIDE, STRIDE, Scratch, load};
use super::sweeps::{self, Stencil};
use crate::board::Layout;
use crate::cell::Cell;
use crate::dispatch::vectorize;
use crate::engine::{Job, simd};
use crate::features::{BLOCKED_EDGES, LEGS, LIMIT, TERRAIN, WEIGHTS};
use crate::map::Grid;
use crate::rules::{Addends, Hop, Pricer};
use crate::{Result, limits};

/// The cells of a scratch square and of nine addends, and room to align them.
const ROOM: usize = size_of::<Scratch<u16>>() / 2 + 9 * SIDE * SIDE + SIDE;

/// The piece's shape, if this engine can do the job.
pub(crate) fn admits(job: &Job<'_>) -> Option<(Stencil, [Option<u8>; 8])> {
    let most = u64::from(u16::UNSEEN) - 1;
    let fits = || {
        job.limit as u64 <= most
            || u64::from(job.most_head_start) + job.window.area() * job.most_step(1) <= most
    };
    (job.window.is_one_tile()
        && job.is_among(TERRAIN | BLOCKED_EDGES | LEGS | LIMIT | WEIGHTS)
        && job.facts().reach.0.max(job.facts().reach.1) <= 2
        && fits())
    .then(|| Stencil::of(job.moves.iter().map(|mv| job.rules.direction.offset(mv))))?
}

pub(crate) fn search(
    job: &Job<'_>,
    shape: (Stencil, [Option<u8>; 8]),
    room: &mut Vec<u16>,
    level: Level,
) -> Result<Grid> {
    if room.is_empty() {
        *room = limits::filled(ROOM, u16::UNSEEN)?;
    }
    let mut rows = limits::with_capacity(job.window.height())?;
    vectorize!(level, simd => settle(simd, job, shape, room, &mut rows));
    Ok(Grid::new(
        job.window,
        Layout {
            stride: SIDE,
            ..Layout::packed(&job.window)
        },
        rows.into_flattened(),
    ))
}

#[inline(always)]
fn settle<S: Simd>(
    simd: S,
    job: &Job<'_>,
    (shape, places): (Stencil, [Option<u8>; 8]),
    room: &mut [u16],
    rows: &mut Vec<[u16; SIDE]>,
) {
    let (window, corner, skip) = (
        &job.window,
        job.window.corner((0, 0)),
        simd::to_alignment(room),
    );
    let labelled = (simd::whole_tile(simd, window)
        & u16x16::load_array(simd, job.rules.reachable(corner)))
    .to_array();
    let (scratch, addends): (&mut Scratch<u16>, _) = room[skip..]
        .split_first_chunk_mut()
        .expect("the room holds it");

    // The first is for leaps that the piece lacks, and is never written.
    let (addends, mut used): (&mut [Addends<u16>], _) =
        (addends.as_chunks_mut().0.as_chunks_mut().0, 0);
    let (mut slots, mut shared, mut pricer) = ([0; 8], (None, 0), Pricer::new(1));
    for (slot, hop) in slots
        .iter_mut()
        .zip(job.moves.iter().map(|mv| Hop::new(job.rules, mv)))
    {
        let class = hop.price_class();
        if class.is_none() || class != shared.0 {
            used += 1;
            shared = if class.is_some() {
                (class, used)
            } else {
                shared
            };
            pricer.write::<S, u16, u16x16<S>>(simd, &hop, (corner, labelled), &mut addends[used]);
        }
        *slot = if class.is_some() { shared.1 } else { used };
    }

    // With this added to every cell, what lies beyond the limit saturates by itself.
    let bias = (u32::from(u16::UNSEEN) - 1).saturating_sub(job.limit) as u16;
    scratch[HOME - HOME % STRIDE..][..SIDE * STRIDE].fill(u16::UNSEEN);
    let mut changed = 0;
    for seed in job.inner_seeds() {
        let cell = &mut scratch[HOME + seed.at.y as usize * STRIDE + seed.at.x as usize];
        (*cell, changed) = (
            (seed.head_start as u16 + bias).min(*cell),
            changed | 1 << seed.at.y,
        );
    }
    let mut of_leaps = [&addends[0]; 8];
    for (out, place) in of_leaps.iter_mut().zip(places) {
        *out = &addends[place.map_or(0, |index| slots[usize::from(index)])];
    }
    sweeps::settle::<S, u16, u16x16<S>>(simd, scratch, shape, of_leaps, changed);
    for y in 0..window.height() {
        let cells: u16x16<S> = load(simd, scratch, HOME + y * STRIDE);
        rows.push(
            cells
                .simd_eq(u16::UNSEEN)
                .select(cells, cells - bias)
                .to_array(),
        );
    }
}
