//! Open boards for any leaper: sweeps down and up the rows, a vector at a time, until nothing changes.
//!
//! A sweep down lets every row take the moves that come from the rows before it, so it finds each route that never
//! turns back. On an open board the moves of a route can mostly be reordered to turn once or twice.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u8x32, u16x16};
use smallvec::SmallVec;

use crate::board::Layout;
use crate::cell::Cell;
use crate::dispatch::{outlined, vectorize};
use crate::engine::Job;
use crate::engine::simd;
use crate::features::STOPS;
use crate::map::Grid;
use crate::moves::Offset;
use crate::plane::hull;
use crate::{Result, Seed, Square, limits};

/// The engine gives up after this many passes over every row: about a third of the work of the queue.
const BUDGET: usize = 40;

/// The least side of a board, and the longest leap.
const SPAN: usize = 16;

pub(crate) fn admits(job: &Job<'_>) -> bool {
    let (width, height) = (job.window.width(), job.window.height());
    job.is_among(STOPS)
        && matches!(job.facts().reach, (x, y) if x.max(y) as usize <= SPAN)
        && width.min(height) >= SPAN
        && job.affords(2 * Padded::new(job, 16).len as u64 + height as u64)
}

/// Declines if the rows do not settle within the budget, or the steps outgrow 16 bits.
pub(crate) fn search(job: &Job<'_>, level: Level) -> Result<Option<Grid>> {
    if may_fit_bytes(job) {
        match vectorize!(level, simd => sweep::<_, u8, u8x32<_>, 32>(simd, job))? {
            Swept::Settled(grid) => return Ok(Some(grid)),
            Swept::Unsettled => return Ok(None),
            Swept::Saturated => {}
        }
    }
    match vectorize!(level, simd => sweep::<_, u16, u16x16<_>, 16>(simd, job))? {
        Swept::Settled(grid) => Ok(Some(grid)),
        Swept::Unsettled | Swept::Saturated => Ok(None),
    }
}

fn offsets(job: &Job<'_>) -> impl Iterator<Item = Offset> {
    job.moves.iter().map(|mv| job.rules.direction.offset(mv))
}

/// A guess, from the piece's top speed towards the corners. Cells of one byte go twice as fast.
fn may_fit_bytes(job: &Job<'_>) -> bool {
    let faces = hull::faces(offsets(job));
    let (right, bottom) = (job.window.x.len - 1, job.window.y.len - 1);
    [(0, 0), (right, 0), (0, bottom), (right, bottom)]
        .into_iter()
        .all(|(x, y)| {
            let steps = |source: Square| {
                hull::least_steps(&faces, ((x - source.x).into(), (y - source.y).into()))
            };
            job.inner_seeds().take(16).any(|seed| steps(seed.at) < 245)
        })
}

enum Swept {
    Settled(Grid),
    Unsettled,
    Saturated,
}

/// The board's rows with a halo of `UNSEEN` as deep as the longest leap, so that no move needs a bounds check.
struct Padded {
    layout: Layout,
    reach: usize,
    len: usize,
}

impl Padded {
    fn new(job: &Job<'_>, lanes: usize) -> Padded {
        let (width, height) = (job.window.width(), job.window.height());
        let reach = job.facts().reach.1 as usize;
        let stride = width.next_multiple_of(lanes) + lanes;
        let start = reach * stride + lanes;
        Padded {
            layout: Layout {
                width,
                height,
                start,
                stride,
            },
            reach,
            len: 2 * start + height * stride,
        }
    }
}

#[inline(always)]
fn sweep<S, C, V, const L: usize>(simd: S, job: &Job<'_>) -> Result<Swept>
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; L]>,
{
    let Padded {
        mut layout,
        reach,
        len,
    } = Padded::new(job, L);
    let mut cells = limits::filled(len, C::UNSEEN)?;
    layout.start += simd::to_alignment(&cells);
    let Layout {
        width,
        height,
        stride,
        ..
    } = layout;
    let heading = |sign: i32| -> SmallVec<[isize; 8]> {
        let moves = offsets(job).filter(|(_, dy)| dy.signum() == sign);
        moves
            .map(|(dx, dy)| dy as isize * stride as isize + dx as isize)
            .collect()
    };
    let (down, along, up) = (heading(1), heading(0), heading(-1));
    let mut rows = Relaxer::<S, C, V, L> {
        simd,
        beyond: V::load_array(simd, simd::beyond(width)),
        spare: limits::filled(if along.is_empty() { 0 } else { 3 * stride }, C::UNSEEN)?,
        work: BUDGET * height,
    };

    // For each row, the last pass that changed it. Untouched rows hold 0, which is always more than one pass ago.
    const FIRST: u8 = 2;
    let mut changed: Vec<u8> = limits::filled(height, 0)?;
    for Seed { at: source, .. } in job.inner_seeds() {
        cells[layout.index(source)] = C::new(0);
        changed[source.y as usize] = FIRST;
    }
    // The first pass starts at the sources, so heading for the nearer edge makes it short.
    let down_first = job
        .inner_seeds()
        .next()
        .is_some_and(|seed| 2 * seed.at.y as usize >= height);
    let padded = width.next_multiple_of(L);

    for pass in FIRST..u8::MAX {
        let downwards = (pass % 2 == FIRST % 2) == down_first;
        let distances = if downwards { &down[..] } else { &up[..] };
        let mut settled = pass > FIRST;
        // How many more rows lie within a leap of one that has changed since the last pass this way.
        let mut exposed = 0;
        for index in 0..height {
            let y = if downwards { index } else { height - 1 - index };
            let first = layout.row(y).start;
            let (before, rest) = cells.split_at_mut(first);
            let (row, after) = rest.split_at_mut(padded);
            let (others, home) = if downwards {
                (&*before, first as isize)
            } else {
                (&*after, -(padded as isize))
            };
            let lowered = exposed > 0 && outlined!(rows.take_leaps(row, others, home, distances));
            if lowered || (pass == FIRST && changed[y] == FIRST) {
                rows.close(row, &along);
                (changed[y], settled) = (pass, false);
            }
            exposed = if changed[y] + 1 >= pass {
                reach
            } else {
                exposed.saturating_sub(1)
            };
        }
        if rows.work == 0 {
            break;
        }
        if settled {
            // Layers have no gaps, so if none is at the greatest count that fits, none was lost to saturation.
            let greatest = V::splat(simd, C::new(C::UNSEEN.into() - 1));
            let mut found = V::Mask::splat(simd, false);
            for chunk in cells[layout.start..].as_chunks().0 {
                found |= V::load_array_ref(simd, chunk).simd_eq(greatest);
            }
            return Ok(if found.any_true() {
                Swept::Saturated
            } else {
                Swept::Settled(Grid::new(job.window, layout, cells))
            });
        }
    }
    Ok(Swept::Unsettled)
}

/// What is done to one row.
struct Relaxer<S, C, V, const L: usize> {
    simd: S,
    beyond: V,
    /// A copy of a row, between two blank ones.
    spare: Vec<C>,
    /// How many more rows may be worked on.
    work: usize,
}

impl<S, C, V, const L: usize> Relaxer<S, C, V, L>
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; L]>,
{
    /// Applies the moves that come from `distances` cells before `others[home]`. Returns whether the row changed.
    #[inline(always)]
    fn take_leaps(
        &mut self,
        row: &mut [C],
        others: &[C],
        home: isize,
        distances: &[isize],
    ) -> bool {
        self.work = self.work.saturating_sub(1);
        let mut changed = false;
        for group in distances.chunks(4) {
            changed |= match *group {
                [a, .., b] if group.len() > 2 => {
                    self.relax(row, others, home, [a, group[1], group[2], b], 1)
                }
                [a, ..] => self.relax(row, others, home, [a, group[group.len() - 1]], 1),
                [] => false,
            };
        }
        changed
    }

    /// Applies the moves within a row until it is closed under them, each by doubling: 1, 2, 4 … times at once.
    #[inline(always)]
    fn close(&mut self, row: &mut [C], along: &[isize]) {
        let home = self.spare.len() / 3;
        let (mut quiet, mut stale) = (0, true);
        for &dx in along.iter().cycle() {
            if quiet == along.len() || self.work == 0 {
                return;
            }
            quiet += 1;
            let mut times = 1;
            while (times * dx).unsigned_abs() < row.len() {
                if stale {
                    self.spare[home..home + row.len()].copy_from_slice(row);
                }
                stale = self.relax(row, &self.spare, home as isize, [times * dx], times as u32);
                if !stale {
                    break;
                }
                self.work = self.work.saturating_sub(usize::from(times % 4 == 0));
                (quiet, times) = (1, 2 * times);
            }
        }
    }

    /// Lowers each cell to `cost` more than the least of those at `distances` from it. Returns whether any changed.
    #[inline(always)]
    fn relax<const N: usize>(
        &self,
        row: &mut [C],
        others: &[C],
        home: isize,
        distances: [isize; N],
        cost: u32,
    ) -> bool {
        let simd = self.simd;
        let row = row.as_chunks_mut::<L>().0;
        let mut from: [&[[C; L]]; N] = [&[]; N];
        for (from, distance) in from.iter_mut().zip(distances) {
            *from = &others[(home - distance) as usize..].as_chunks().0[..row.len()];
        }
        let (cost, zero) = (
            V::splat(simd, C::new(cost.min(C::UNSEEN.into()))),
            V::splat(simd, C::new(0)),
        );
        let mut changes = zero;
        let Some(last) = row.len().checked_sub(1) else {
            return false;
        };
        for (index, chunk) in row[..last].iter_mut().enumerate() {
            changes |= outlined!(self.lower(chunk, from, index, cost));
        }
        changes |= outlined!(self.lower(&mut row[last], from, last, cost | self.beyond));
        changes.simd_eq(zero).any_false()
    }

    /// One chunk of [`Relaxer::relax`]. Returns the bits that changed.
    #[inline(always)]
    fn lower<const N: usize>(
        &self,
        chunk: &mut [C; L],
        from: [&[[C; L]]; N],
        index: usize,
        cost: V,
    ) -> V {
        let mut least = V::load_array_ref(self.simd, &from[0][index]);
        for other in &from[1..] {
            least = least.min(V::load_array_ref(self.simd, &other[index]));
        }
        let old = V::load_array_ref(self.simd, chunk);
        let new = old.min(least.saturating_add(cost));
        new.store_array(chunk);
        old ^ new
    }
}
