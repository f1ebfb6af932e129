//! Raster, the engine for any short leaper in an empty window.
//!
//! The plain algorithm is that of a distance transform. A *raster scan* goes down the rows, and
//! lowers each cell to one more than the least cell that a leap comes from, in an earlier row or in
//! the same one. The next scan goes up, and so on until nothing changes. One scan finds every route
//! that never turns back, and on an empty board most routes can be reordered to turn back only once
//! or twice.
//!
//! The tricks:
//!
//! 1. The rows are [`Padded`] and additions saturate, so a vector of cells takes a leap without a
//!    branch (`row_relaxer.rs`).
//! 2. Cells of one byte go twice as fast as cells of two, so they are tried if they may suffice.
//! 3. A row is skipped unless one within a leap of it has changed since the last scan in the same
//!    direction.
//! 4. Leaps along a row are repeated by doubling (`row_relaxer.rs`).

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u8x32, u16x16};
use smallvec::SmallVec;

use super::row_relaxer::{RowRelaxer, Sources};
use crate::board::Layout;
use crate::cell::Cell;
use crate::dispatch::{outlined, vectorize};
use crate::engine::padded::Padded;
use crate::engine::{Job, simd};
use crate::features::STOPS;
use crate::map::Grid;
use crate::moves::Offset;
use crate::plane::hull;
use crate::{Result, Square, limits};

/// The engine gives up once it has done the work of this many scans of every row. That is about a
/// third of the work of the dense search.
const MAX_FULL_SCANS: usize = 40;

/// The longest leap along either axis. The halo between two rows is at least this wide.
const LONGEST_LEAP: u32 = 16;

/// The least width and height of a window.
const LEAST_SIDE: usize = 16;

/// Cells of one byte are tried if the corners seem to be less than this many steps from a seed. The
/// guess is a lower bound, so this is a little below the 254 steps that a byte holds.
const BYTE_STEPS: i64 = 245;

/// [`may_fit_bytes`] considers only this many seeds.
const SAMPLED_SEEDS: usize = 16;

/// The number of the first scan. A row that has never changed is marked with 0, which is then never
/// the current scan or the one before it.
const FIRST_SCAN: u8 = 2;

pub(crate) fn admits(job: &Job<'_>) -> bool {
    let (width, height) = (job.window.width(), job.window.height());
    let (reach_x, reach_y) = job.facts().reach;
    // Two bytes for each cell, and one for each row.
    let bytes = || 2 * padded(job, 16).len as u64 + height as u64;
    job.is_among(STOPS)
        && reach_x.max(reach_y) <= LONGEST_LEAP
        && width.min(height) >= LEAST_SIDE
        && job.affords(bytes())
}

/// Declines if the rows do not settle within the budget, or if the distances outgrow 16 bits.
pub(crate) fn search(job: &Job<'_>, level: Level) -> Result<Option<Grid>> {
    if may_fit_bytes(job) {
        match vectorize!(level, simd => settle::<_, u8, u8x32<_>, 32>(simd, job))? {
            ScanEnd::Settled(grid) => return Ok(Some(grid)),
            ScanEnd::OverBudget => return Ok(None),
            ScanEnd::Saturated => {}
        }
    }
    match vectorize!(level, simd => settle::<_, u16, u16x16<_>, 16>(simd, job))? {
        ScanEnd::Settled(grid) => Ok(Some(grid)),
        ScanEnd::OverBudget | ScanEnd::Saturated => Ok(None),
    }
}

/// How the scans in cells of one width ended.
enum ScanEnd {
    Settled(Grid),
    OverBudget,
    /// Some distances may not have fitted the cells.
    Saturated,
}

fn offsets(job: &Job<'_>) -> impl Iterator<Item = Offset> {
    job.moves.iter().map(|mv| job.rules.direction.offset(mv))
}

/// Guesses whether every distance fits a byte, from the piece's top speed towards the corners of
/// the window.
fn may_fit_bytes(job: &Job<'_>) -> bool {
    let faces = hull::faces(offsets(job));
    let is_near = |(x, y): (i32, i32), seed: Square| {
        hull::least_steps(&faces, ((x - seed.x).into(), (y - seed.y).into())) < BYTE_STEPS
    };
    let (right, bottom) = (job.window.x.len - 1, job.window.y.len - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners.into_iter().all(|corner| {
        let mut seeds = job.inner_seeds().take(SAMPLED_SEEDS);
        seeds.any(|seed| is_near(corner, seed.at))
    })
}

/// The layout for vectors of `lanes` cells, with one vector to spare for aligning the rows.
fn padded(job: &Job<'_>, lanes: usize) -> Padded {
    let reach_y = job.facts().reach.1 as usize;
    let mut padded = Padded::new(&job.window, job.window.height(), lanes, reach_y);
    padded.len = padded.len.saturating_add(lanes);
    padded
}

/// The piece's leaps by heading, each as what it adds to a cell's index.
struct Shifts {
    down: SmallVec<[isize; 8]>,
    along: SmallVec<[isize; 8]>,
    up: SmallVec<[isize; 8]>,
}

impl Shifts {
    #[inline]
    fn new(job: &Job<'_>, layout: &Layout) -> Shifts {
        let heading = |sign: i32| {
            let leaps = offsets(job).filter(|(_, dy)| dy.signum() == sign);
            leaps.map(|leap| layout.index_offset(leap)).collect()
        };
        Shifts {
            down: heading(1),
            along: heading(0),
            up: heading(-1),
        }
    }
}

/// Scans down and up in cells of type `C`, of which a vector holds `L`.
#[inline(always)]
fn settle<S, C, V, const L: usize>(simd: S, job: &Job<'_>) -> Result<ScanEnd>
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; L]>,
{
    let Padded { mut layout, len } = padded(job, L);
    let mut cells = limits::filled(len, C::UNSEEN)?;
    layout.start += simd::to_alignment(&cells);
    let shifts = Shifts::new(job, &layout);
    let budget = MAX_FULL_SCANS * layout.height;
    let mut relaxer =
        RowRelaxer::<S, C, V, L>::new(simd, &layout, !shifts.along.is_empty(), budget)?;
    let mut changed_in: Vec<u8> = limits::filled(layout.height, 0)?;
    for seed in job.inner_seeds() {
        cells[layout.index(seed.at)] = C::new(0);
        changed_in[seed.at.y as usize] = FIRST_SCAN;
    }
    // The first scan starts at the seeds, so heading for the nearer side makes it short.
    let first_seed = job.inner_seeds().next();
    let starts_down = first_seed.is_some_and(|seed| 2 * seed.at.y as usize >= layout.height);

    for number in FIRST_SCAN..u8::MAX {
        let scan = Scan {
            number,
            is_down: (number % 2 == FIRST_SCAN % 2) == starts_down,
            layout,
            reach_y: job.facts().reach.1 as usize,
            shifts: &shifts,
        };
        let has_changed = scan.run(&mut relaxer, &mut cells, &mut changed_in);
        if relaxer.is_spent() {
            break;
        }
        if number > FIRST_SCAN && !has_changed {
            if may_have_saturated::<S, C, V, L>(simd, &cells[layout.start..]) {
                return Ok(ScanEnd::Saturated);
            }
            return Ok(ScanEnd::Settled(Grid::new(job.window, layout, cells)));
        }
    }
    Ok(ScanEnd::OverBudget)
}

/// One raster scan.
struct Scan<'a> {
    /// Counted from [`FIRST_SCAN`].
    number: u8,
    is_down: bool,
    layout: Layout,
    /// The most rows that a leap crosses.
    reach_y: usize,
    shifts: &'a Shifts,
}

impl Scan<'_> {
    /// Returns whether any row changed. `changed_in` holds, for each row, the number of the last
    /// scan that changed it.
    #[inline(always)]
    fn run<S, C, V, const L: usize>(
        &self,
        relaxer: &mut RowRelaxer<S, C, V, L>,
        cells: &mut [C],
        changed_in: &mut [u8],
    ) -> bool
    where
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; L]>,
    {
        let Shifts { down, along, up } = self.shifts;
        let shifts = if self.is_down { &down[..] } else { &up[..] };
        let height = self.layout.height;
        let row_len = self.layout.width.next_multiple_of(L);
        let mut has_changed = false;
        // How many more rows lie within a leap of one that changed in this scan or the last.
        let mut exposed = 0;
        for index in 0..height {
            let y = if self.is_down {
                index
            } else {
                height - 1 - index
            };
            let first = self.layout.row(y).start;
            let (before, rest) = cells.split_at_mut(first);
            let (row, after) = rest.split_at_mut(row_len);
            let sources = if self.is_down {
                Sources {
                    cells: &*before,
                    home: first as isize,
                }
            } else {
                Sources {
                    cells: &*after,
                    home: -(row_len as isize),
                }
            };
            let is_lowered = exposed > 0 && outlined!(relaxer.take_leaps(row, sources, shifts));
            // In the first scan, the rows of the seeds count as changed.
            if is_lowered || (self.number == FIRST_SCAN && changed_in[y] == FIRST_SCAN) {
                relaxer.take_leaps_along(row, along);
                changed_in[y] = self.number;
                has_changed = true;
            }
            exposed = if changed_in[y] + 1 >= self.number {
                self.reach_y
            } else {
                exposed.saturating_sub(1)
            };
        }
        has_changed
    }
}

/// Whether a cell holds the greatest distance that fits. Every move is one step, so a route to a
/// square that was lost to saturation would pass such a cell.
#[inline(always)]
fn may_have_saturated<S, C, V, const L: usize>(simd: S, cells: &[C]) -> bool
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; L]>,
{
    let greatest = V::splat(simd, C::new(C::UNSEEN.into() - 1));
    let mut found = V::Mask::splat(simd, false);
    for chunk in cells.as_chunks().0 {
        found |= V::load_array_ref(simd, chunk).simd_eq(greatest);
    }
    found.any_true()
}
