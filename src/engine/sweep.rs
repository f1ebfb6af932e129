//! Open boards for any leaper: sweeps down and up the rows, sixteen squares at a time, until nothing changes.
//!
//! A sweep down lets every row take the moves that come from the rows before it, so it finds each route that never
//! turns back. On an open board the moves of a route can mostly be reordered to turn once or twice.

use alloc::vec::Vec;
use core::array;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};
use smallvec::SmallVec;

use super::Job;
use super::lanes::{self, Chunk, LANES};
use crate::map::{Cell, Cells, Grid, Layout};
use crate::{Result, limits};

/// The engine gives up after the work of this many sweeps in each direction, which is about one search by tiles.
const BUDGET: usize = 6;

/// The layout, if this engine can try the job.
pub(super) fn admits(job: &Job<'_>) -> Option<Layout> {
    if !job.is_unobstructed() || !job.moves.is_plain() {
        return None;
    }
    let (width, height) = (job.board.width() as usize, job.board.height() as usize);
    let reach = job.moves.offsets().map(|(dx, _)| dx.unsigned_abs() as usize).max()?;
    let margin = reach.next_multiple_of(LANES);
    let stride = width.next_multiple_of(LANES) + margin;
    let layout = Layout { width, height, start: margin, stride };
    (width.min(height) >= LANES && job.affords((2 * stride as u64 + 1) * height as u64)).then_some(layout)
}

/// Declines if the rows do not settle within the budget, or the steps outgrow 16 bits.
pub(super) fn search(job: &Job<'_>, mut layout: Layout, level: Level) -> Result<Option<Grid>> {
    let mut cells = limits::filled(LANES + layout.start + layout.stride * layout.height, u16::UNSEEN)?;
    layout.start += lanes::to_alignment(&cells);
    let mut sweep = Sweep {
        layout,
        along: job.moves.offsets().filter(|&(_, dy)| dy == 0).map(|(dx, _)| dx as isize).collect(),
        changed: limits::filled(layout.height, 0)?,
        work: BUDGET * layout.height * job.moves.list().len(),
        ceiling: 0,
        spare: Vec::new(),
    };
    if !sweep.along.is_empty() {
        sweep.spare = limits::filled(3 * layout.stride, u16::UNSEEN)?;
    }
    for &source in job.sources {
        cells[layout.index(source)] = 0;
        sweep.changed[source.y as usize] = FIRST;
    }
    let settled = dispatch!(level, simd => sweep.run(simd, job, &mut cells));
    // Layers have no gaps, so if none is at the greatest count that fits, none was lost to saturation.
    let fits = sweep.ceiling < usize::from(u16::UNSEEN) || !cells.contains(&(u16::UNSEEN - 1));
    Ok((settled && fits).then(|| Grid::new(layout, Cells::Narrow(cells))))
}

/// The number of the first pass. Untouched rows count as changed in pass 0, which is more than one pass ago.
const FIRST: u8 = 2;

struct Sweep {
    layout: Layout,
    /// The moves within a row.
    along: SmallVec<[isize; 4]>,
    /// For each row, the last pass that changed it.
    changed: Vec<u8>,
    /// How many more times a move may be applied to a row.
    work: usize,
    /// No cell holds more steps than this.
    ceiling: usize,
    /// A copy of one row, between two blank ones.
    spare: Vec<u16>,
}

impl Sweep {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, job: &Job<'_>, cells: &mut [u16]) -> bool {
        let Layout { height, stride, .. } = self.layout;
        let len = self.layout.width.next_multiple_of(LANES);
        let beyond = u16x16::load_array(simd, lanes::beyond(self.layout.width));
        let heading = |sign: i32| -> SmallVec<[(isize, isize); 8]> {
            let moves = job.moves.offsets().filter(|(_, dy)| dy.signum() == sign);
            moves.map(|(dx, dy)| (dy as isize, dy as isize * stride as isize + dx as isize)).collect()
        };
        let (down, up) = (heading(1), heading(-1));
        // The first pass starts at the sources, so heading for the nearer edge makes it short.
        let down_first = job.sources.first().is_some_and(|source| 2 * source.y as usize >= height);

        for pass in FIRST..u8::MAX {
            let downwards = (pass % 2 == FIRST % 2) == down_first;
            let mut settled = pass > FIRST;
            for index in 0..height {
                let y = if downwards { index } else { height - 1 - index };
                let first = self.layout.row(y).start;
                let (before, rest) = cells.split_at_mut(first);
                let (row, after) = rest.split_at_mut(len);
                let (others, home) = if downwards { (&*before, first as isize) } else { (&*after, -(len as isize)) };

                let mut group: [&[Chunk]; GROUP] = [&[]; GROUP];
                let (mut count, mut changed) = (0, false);
                for &(dy, distance) in if downwards { &down } else { &up } {
                    if self.changed.get(y.wrapping_add_signed(-dy)).is_some_and(|&last| last + 1 >= pass) {
                        if count == GROUP {
                            changed |= relax(simd, row, group, beyond, 1);
                            count = 0;
                        }
                        group[count] = others[(home - distance) as usize..][..len].as_chunks().0;
                        count += 1;
                        self.work = self.work.saturating_sub(1);
                    }
                }
                changed |= relax_any(simd, row, &group[..count], beyond);
                self.ceiling += usize::from(changed);
                if changed || (pass == FIRST && self.changed[y] == FIRST) {
                    self.close_row(simd, row, beyond);
                    self.changed[y] = pass;
                    settled = false;
                }
            }
            if settled || self.work == 0 {
                return settled;
            }
        }
        false
    }

    /// Applies the moves within a row until it is closed under them, each by doubling: 1, 2, 4 … times at once.
    #[inline(always)]
    fn close_row<S: Simd>(&mut self, simd: S, row: &mut [u16], beyond: u16x16<S>) {
        let (len, home) = (row.len(), self.layout.stride);
        let mut quiet = 0;
        let mut stale = true;
        for &dx in self.along.iter().cycle() {
            if quiet == self.along.len() || self.work == 0 {
                self.work = if quiet == self.along.len() { self.work } else { 0 };
                return;
            }
            quiet += 1;
            let mut times = 1;
            while (times * dx).unsigned_abs() < len {
                if stale {
                    self.spare[home..home + len].copy_from_slice(row);
                }
                self.work = self.work.saturating_sub(1);
                let shifted = self.spare[home.wrapping_add_signed(-times * dx)..][..len].as_chunks().0;
                stale = relax(simd, row, [shifted], beyond, u16::try_from(times).unwrap_or(u16::UNSEEN));
                if !stale {
                    break;
                }
                self.ceiling += times as usize;
                (quiet, times) = (1, 2 * times);
            }
        }
    }
}

/// The most moves that one loop over a row applies.
const GROUP: usize = 6;

#[inline(always)]
fn relax_any<S: Simd>(simd: S, row: &mut [u16], from: &[&[Chunk]], beyond: u16x16<S>) -> bool {
    match *from {
        [] => false,
        [a] => relax(simd, row, [a], beyond, 1),
        [a, b] => relax(simd, row, [a, b], beyond, 1),
        [a, b, c] => relax(simd, row, [a, b, c], beyond, 1),
        [a, b, c, d] => relax(simd, row, [a, b, c, d], beyond, 1),
        [a, b, c, d, e] => relax(simd, row, [a, b, c, d, e], beyond, 1),
        [a, b, c, d, e, f, ..] => relax(simd, row, [a, b, c, d, e, f], beyond, 1),
    }
}

/// Lowers each cell of `row` to `cost` more than the least of the cells of `from`. Returns whether any changed.
#[inline(always)]
fn relax<S: Simd, const N: usize>(simd: S, row: &mut [u16], from: [&[Chunk]; N], beyond: u16x16<S>, cost: u16) -> bool {
    let row = row.as_chunks_mut::<LANES>().0;
    let from: [&[Chunk]; N] = array::from_fn(|index| &from[index][..row.len()]);
    let cost = u16x16::splat(simd, cost);
    let mut changes = u16x16::splat(simd, 0);
    let last = row.len() - 1;
    for index in 0..last {
        changes |= lower(simd, &mut row[index], from, index, cost);
    }
    changes |= lower(simd, &mut row[last], from, last, cost | beyond);
    changes.simd_eq(0).any_false()
}

/// One chunk of [`relax`]. Returns the bits that changed.
#[inline(always)]
fn lower<S: Simd, const N: usize>(
    simd: S,
    chunk: &mut Chunk,
    from: [&[Chunk]; N],
    index: usize,
    cost: u16x16<S>,
) -> u16x16<S> {
    let mut least = u16x16::load_array_ref(simd, &from[0][index]);
    for other in &from[1..] {
        least = least.min(u16x16::load_array_ref(simd, &other[index]));
    }
    let old = u16x16::load_array_ref(simd, chunk);
    let new = old.min(least.saturating_add(cost));
    new.store_array(chunk);
    old ^ new
}
