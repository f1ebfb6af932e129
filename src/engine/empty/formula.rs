//! The knight's map of an open board, written straight from its closed form.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use crate::board::{Layout, lanes};
use crate::cell::Cell;
use crate::dispatch::vectorize;
use crate::engine::Job;
use crate::engine::simd::{Chunk, LANES};
use crate::features::STOPS;
use crate::map::Grid;
use crate::moves::Family;
use crate::plane::knight::{self, NEAR_EXCEPTIONS, ROOMY, with_parity};
use crate::{Result, Square, limits};

/// The source, if this engine can do the job.
#[inline]
pub(crate) fn admits(job: &Job<'_>) -> Option<Square> {
    if job.facts().family != Family::Knight || job.seeds.len() != 1 || !job.is_among(STOPS) {
        return None;
    }
    let (width, height) = (job.window.width() as u64, job.window.height() as u64);
    let roomy = width.min(height) >= ROOMY as u64;
    let narrow = width.max(height) < 2 * (u64::from(u16::UNSEEN) - 2 * LANES as u64);
    let cells = (height + 4) * width.next_multiple_of(LANES as u64) + 2 * height;
    job.window
        .inner(job.seeds[0].at)
        .filter(|_| roomy && narrow && job.affords(2 * cells))
}

pub(crate) fn search(job: &Job<'_>, source: Square, level: Level) -> Result<Grid> {
    let mut layout = Layout::packed(&job.window);
    layout.stride = layout.width.next_multiple_of(LANES);
    let mut cells = if layout.width.max(layout.height) <= LANES {
        from_near_table(&layout, source)?
    } else {
        from_bounds(&layout, source, level)?
    };
    let (right, bottom) = (job.window.x.len - 1, job.window.y.len - 1);
    if (source.x <= 1 || source.x >= right - 1) && (source.y <= 1 || source.y >= bottom - 1) {
        correct_diagonals(job, &layout, &mut cells, source);
    }
    Ok(Grid::new(job.window, layout, cells))
}

/// Between a corner and its diagonal neighbour, the endless board's route has no room.
fn correct_diagonals(job: &Job<'_>, layout: &Layout, cells: &mut [u16], source: Square) {
    for at in [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .map(|(dx, dy)| Square::new(source.x + dx, source.y + dy))
    {
        if (0..job.window.x.len).contains(&at.x) && (0..job.window.y.len).contains(&at.y) {
            let steps = knight::on_rectangle(job.window.x.len, job.window.y.len, source, at);
            cells[layout.index(at)] = steps.map_or(u16::UNSEEN, u16::new);
        }
    }
}

/// The endless board's steps for up to 15 rows down, and from 15 columns left to 15 right.
static NEAR: [[u16; 2 * LANES - 1]; LANES] = {
    let mut table = [[0; 2 * LANES - 1]; LANES];
    let mut index = 0;
    while index < LANES * table[0].len() {
        let (y, column) = (index % LANES, index / LANES);
        table[y][column] = knight::on_plane(column.abs_diff(LANES - 1) as u32, y as u32) as u16;
        index += 1;
    }
    table
};

/// A board of at most 16 × 16 is a window on [`NEAR`].
#[inline]
fn from_near_table(layout: &Layout, source: Square) -> Result<Vec<u16>> {
    static RAMP: [Chunk; 2] = [[0; LANES], [u16::UNSEEN; LANES]];
    let beyond = &RAMP.as_flattened()[LANES - layout.width..][..LANES];
    let mut rows = limits::filled(layout.height, [0; LANES])?;
    for (y, row) in rows.iter_mut().enumerate() {
        let near = &NEAR[y.abs_diff(source.y as usize)][LANES - 1 - source.x as usize..][..LANES];
        *row = lanes(|x| near[x] | beyond[x]);
    }
    Ok(rows.into_flattened())
}

/// Each bound of the closed form depends on one of `x`, `y`, `x + y` and `x - y` alone, its rounding to the right
/// colour included. So a row is the maximum of a constant and three slices of tables.
fn from_bounds(layout: &Layout, source: Square, level: Level) -> Result<Vec<u16>> {
    let (left, top) = (-source.x, -source.y);
    let reach = source.y.max(layout.height as i32 - 1 - source.y);
    let straight =
        |length: i32, parity: i32| with_parity(length.unsigned_abs().div_ceil(2), parity as u32);
    let diagonal = |sum: i32| with_parity((sum.max(0) as u32).div_ceil(3), sum as u32);
    let across = |y: i32| {
        table(left, layout.stride, |x| {
            if x - left < layout.width as i32 {
                straight(x, x + y)
            } else {
                u32::MAX
            }
        })
    };
    let across = [across(0)?, across(1)?];
    let rising = table(left, layout.stride + reach as usize, diagonal)?;
    let falling = table(left, layout.stride + reach as usize, |x| {
        diagonal(reach - x)
    })?;

    let mut chunks: Vec<Chunk> = limits::with_capacity(layout.stride / LANES * layout.height)?;
    vectorize!(level, simd => {
        for y in (top..top + layout.height as i32).map(i32::abs) {
            let even = u16x16::splat(simd, straight(y, left + y) as u16);
            let down = even.zip_low(u16x16::splat(simd, straight(y, left + y + 1) as u16));
            let across = across[y as usize % 2].as_chunks().0;
            let (rising, falling) = (rising[y as usize..].as_chunks().0, falling[(reach - y) as usize..].as_chunks().0);
            let bounds = across.iter().zip(rising).zip(falling);
            chunks.extend(bounds.map(#[inline(always)] |((a, b), c)| down.max(*a).max(*b).max(*c).to_array()));
        }
    });
    let mut cells = chunks.into_flattened();
    for (dx, dy) in NEAR_EXCEPTIONS {
        let at = Square::new(source.x + dx, source.y + dy);
        if (0..layout.width as i32).contains(&at.x) && (0..layout.height as i32).contains(&at.y) {
            cells[layout.index(at)] += 2;
        }
    }
    Ok(cells)
}

/// `bound` for each of `len` columns from `first` on, as cells.
fn table(first: i32, len: usize, bound: impl Fn(i32) -> u32) -> Result<Vec<u16>> {
    let mut table = limits::with_capacity(len)?;
    table.extend((first..first + len as i32).map(|x| bound(x).min(u16::UNSEEN.into()) as u16));
    Ok(table)
}
