//! A window of one tile, such as a unit's range: sweeps alone, with no halo, agenda or cache to set up.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use super::Buffers;
use super::addends::{self, Addends};
use super::field::SIDE;
use super::load;
use super::sweeps::{self, Shape};
use super::tile::{HOME, STRIDE, Scratch};
use crate::board::Bitboard;
use crate::dispatch::vectorize;
use crate::engine::{Job, simd};
use crate::map::{Cell, Grid, Layout};
use crate::moves::Offset;
use crate::rules::Direction;
use crate::{Result, limits};

/// The longest leap of any [`Shape`], and the farthest that a leg may lie.
const SPAN: usize = 2;

/// The cells of a scratch square and of nine addends, and room to align them.
const ROOM: usize = size_of::<Scratch<u16>>() / 2 + 9 * SIDE * SIDE + SIDE;

/// The piece's shape, if this engine can do the job.
#[inline]
pub(crate) fn admits(job: &Job<'_>) -> Option<(Shape, [Option<u8>; 8])> {
    let (window, facts, most) = (&job.window, job.facts(), u64::from(u16::UNSEEN) - 1);
    let farthest = u64::from(job.most_head_start) + window.area() * u64::from(job.most_step());
    let is_small = window.is_one_tile() && !window.wraps();
    let is_short = !facts.has_rides && facts.span.0.max(facts.span.1) as usize <= SPAN;
    let fits = farthest.min(job.limit.into()).max(job.most_step().into()) <= most;
    (is_small && is_short && fits).then(|| Shape::of(job.moves.iter().map(|mv| job.direction.offset(mv))))?
}

pub(crate) fn search(
    job: &Job<'_>,
    shape: (Shape, [Option<u8>; 8]),
    buffers: &mut Buffers,
    level: Level,
) -> Result<Grid> {
    if buffers.single.is_empty() {
        buffers.single = limits::filled(ROOM, u16::UNSEEN)?;
    }
    let mut rows = limits::with_capacity(job.window.height())?;
    vectorize!(level, simd => settle(simd, job, shape, &mut buffers.single, &mut rows));
    Ok(Grid::new(job.window, Layout { stride: SIDE, ..Layout::packed(&job.window) }, rows.into_flattened()))
}

/// The squares of the window, but for some, as a word for each column between blank ones.
struct Squares([u16; SIDE + 2 * SPAN]);

impl Squares {
    #[inline(always)]
    fn except<S: Simd>(simd: S, job: &Job<'_>, except: &[Option<&Bitboard>]) -> Squares {
        let mut tile = simd::whole_tile(simd, &job.window);
        for squares in except.iter().flatten() {
            tile &= !u16x16::load_array(simd, job.window.read_tile(squares));
        }
        let mut words = [0; SIDE + 2 * SPAN];
        tile.store_slice(&mut words[SPAN..SPAN + SIDE]);
        Squares(words)
    }

    #[inline(always)]
    fn moved<S: Simd>(&self, simd: S, (dx, dy): Offset) -> u16x16<S> {
        load::<S, u16, u16x16<S>>(simd, &self.0, (SPAN as i32 - dx) as usize) << dy.max(0) as u32 >> (-dy).max(0) as u32
    }
}

#[inline(always)]
fn settle<S: Simd>(
    simd: S,
    job: &Job<'_>,
    (shape, places): (Shape, [Option<u8>; 8]),
    room: &mut [u16],
    rows: &mut Vec<[u16; SIDE]>,
) {
    let (window, rules, is_forward) = (&job.window, job.rules(), job.direction == Direction::Forward);
    let labelled = Squares::except(simd, job, &[rules.walls()]).moved(simd, (0, 0));
    let expanded = Squares::except(simd, job, &rules.dead_ends());
    let passable = Squares::except(simd, job, &[job.board.impassable().filter(|_| job.facts().has_legs)]);

    // The scratch square holds the surcharges first. What lies outside the window counts for nothing.
    let skip = simd::to_alignment(room);
    let (scratch, addends): (&mut Scratch<u16>, _) = room[skip..].split_first_chunk_mut().expect("the room holds it");
    if let Some(costs) = job.board.costs() {
        let [before, after] = window.x.ranges();
        for y in 0..window.height() {
            let (row, out) =
                (costs.surcharges(window.y.outer(y as i32) as usize), &mut scratch[HOME + y * STRIDE..][..SIDE]);
            match row[before.start..].first_chunk::<SIDE>() {
                Some(chunk) => out.copy_from_slice(chunk),
                None => out
                    .iter_mut()
                    .zip(row[before.clone()].iter().chain(&row[after.clone()]))
                    .for_each(|(out, &cost)| *out = cost),
            }
        }
    }

    // The first is for leaps that the piece lacks, and is never written. Plain leaps share one if their steps depend
    // on their landing alone.
    let (addends, mut used): (&mut [Addends<u16>], _) = (addends.as_chunks_mut().0.as_chunks_mut().0, 0);
    let may_share = !rules.has_dead_ends() && (is_forward || job.board.costs().is_none());
    let (mut slots, mut shared) = ([0; 8], None);
    for (slot, mv) in slots.iter_mut().zip(job.moves) {
        let (offset, shares) = (job.direction.offset(mv), may_share && mv.legs().is_empty());
        if let Some((_, earlier)) = shared.filter(|&(cost, _)| shares && cost == mv.cost) {
            *slot = earlier;
            continue;
        }
        used += 1;
        (*slot, shared) = (used, if shares { Some((mv.cost, used)) } else { shared });
        let mut able = if shares { labelled } else { labelled & expanded.moved(simd, offset) };
        for (x, y) in mv.legs().iter().map(|&leg| job.direction.opposite().leg(mv, leg)) {
            able &= passable.moved(simd, (-x, -y));
        }
        let paid = if is_forward { HOME } else { (HOME as i32 - offset.1 * STRIDE as i32 - offset.0) as usize };
        let surcharges = if job.board.costs().is_some() { &scratch[paid..] } else { &[] };
        addends::write::<S, u16, u16x16<S>>(simd, &mut addends[used], able, mv.cost.into(), (surcharges, STRIDE));
    }

    // With this added to every cell, what lies beyond the limit saturates by itself.
    let bias = (u32::from(u16::UNSEEN) - 1).saturating_sub(job.limit) as u16;
    scratch[HOME - HOME % STRIDE..][..SIDE * STRIDE].fill(u16::UNSEEN);
    let mut changed = 0;
    for seed in job.inner_seeds() {
        let cell = &mut scratch[HOME + seed.at.y as usize * STRIDE + seed.at.x as usize];
        (*cell, changed) = ((seed.head_start as u16 + bias).min(*cell), changed | 1 << seed.at.y);
    }
    let mut of_leaps = [&addends[0]; 8];
    for (out, place) in of_leaps.iter_mut().zip(places) {
        *out = &addends[place.map_or(0, |index| slots[usize::from(index)])];
    }
    sweeps::settle::<S, u16, u16x16<S>>(simd, scratch, shape, of_leaps, changed);
    for y in 0..window.height() {
        let cells: u16x16<S> = load(simd, scratch, HOME + y * STRIDE);
        rows.push(cells.simd_eq(u16::UNSEEN).select(cells, cells - bias).to_array());
    }
}
