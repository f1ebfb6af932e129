//! Formula, the engine that writes the knight's map of an empty window from its closed form.
//!
//! On the endless board, a square `x` columns and `y` rows from the source needs at least `|x| / 2`
//! moves, `|y| / 2` moves and `(|x| + |y|) / 3` moves. Its distance is the least count that meets
//! these bounds and has the parity of `x + y`, apart from eight squares near the source
//! ([`knight::on_plane`]). The sides of a window of at least 5 × 5 matter only between a corner and
//! its diagonal neighbour.
//!
//! The tricks:
//!
//! 1. A window of at most 16 × 16 is copied from a table that is built at compile time.
//! 2. In a larger window each bound is tabulated once, and a row is the maximum of shifted slices
//!    of those tables.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

use crate::board::{Layout, TILE_SIDE, lanes};
use crate::cell::Cell;
use crate::dispatch::vectorize;
use crate::engine::Job;
use crate::engine::simd::{Chunk, LANES};
use crate::features::STOPS;
use crate::map::Grid;
use crate::moves::Family;
use crate::plane::knight::{self, LEAST_REGULAR_SIDE, NEAR_EXCEPTIONS, with_parity};
use crate::{Result, Square, limits};

/// The source in the window's own coordinates, if this engine can do the job.
#[inline]
pub(crate) fn admits(job: &Job<'_>) -> Option<Square> {
    if job.facts().family != Family::Knight || job.seeds.len() != 1 || !job.is_among(STOPS) {
        return None;
    }
    let (width, height) = (job.window.width() as u64, job.window.height() as u64);
    let is_large_enough = width.min(height) >= LEAST_REGULAR_SIDE as u64;
    // A distance is about half the longer side, and must fit 16 bits with some to spare.
    let fits_cells = width.max(height) < 2 * (u64::from(u16::UNSEEN) - 2 * LANES as u64);
    // The map, and the four tables of `from_bounds`.
    let cells = (height + 4) * width.next_multiple_of(LANES as u64) + 2 * height;
    job.window
        .inner(job.seeds[0].at)
        .filter(|_| is_large_enough && fits_cells && job.affords(2 * cells))
}

pub(crate) fn search(job: &Job<'_>, source: Square, level: Level) -> Result<Grid> {
    let mut layout = Layout::packed(&job.window);
    layout.stride = layout.width.next_multiple_of(LANES);
    let mut cells = if layout.width.max(layout.height) <= TILE_SIDE {
        from_near_table(&layout, source)?
    } else {
        from_bounds(&layout, source, level)?
    };
    let (right, bottom) = (job.window.x.len - 1, job.window.y.len - 1);
    let is_near_end = |at: i32, last: i32| at <= 1 || at >= last - 1;
    if is_near_end(source.x, right) && is_near_end(source.y, bottom) {
        correct_diagonals(job, &layout, &mut cells, source);
    }
    Ok(Grid::new(job.window, layout, cells))
}

/// Rewrites the source's diagonal neighbours. Between a corner and its diagonal neighbour, the
/// endless board's route would leave the window.
fn correct_diagonals(job: &Job<'_>, layout: &Layout, cells: &mut [u16], source: Square) {
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let at = Square::new(source.x + dx, source.y + dy);
        if (0..job.window.x.len).contains(&at.x) && (0..job.window.y.len).contains(&at.y) {
            let steps = knight::on_rectangle(job.window.x.len, job.window.y.len, source, at);
            cells[layout.index(at)] = steps.map_or(u16::UNSEEN, u16::new);
        }
    }
}

/// The endless board's distances for up to 15 rows down, and from 15 columns left to 15 right.
static NEAR: [[u16; 2 * TILE_SIDE - 1]; TILE_SIDE] = {
    let mut table = [[0; 2 * TILE_SIDE - 1]; TILE_SIDE];
    let mut index = 0;
    while index < TILE_SIDE * table[0].len() {
        let (y, column) = (index % TILE_SIDE, index / TILE_SIDE);
        table[y][column] = knight::on_plane(column.abs_diff(TILE_SIDE - 1) as u32, y as u32) as u16;
        index += 1;
    }
    table
};

/// Copies a window of at most 16 × 16 from [`NEAR`].
#[inline]
fn from_near_table(layout: &Layout, source: Square) -> Result<Vec<u16>> {
    static RAMP: [Chunk; 2] = [[0; TILE_SIDE], [u16::UNSEEN; TILE_SIDE]];
    // `UNSEEN` in the lanes beyond the window's width, and 0 in the others.
    let padding = &RAMP.as_flattened()[TILE_SIDE - layout.width..][..TILE_SIDE];
    let mut rows = limits::filled(layout.height, [0; TILE_SIDE])?;
    for (y, row) in rows.iter_mut().enumerate() {
        let near =
            &NEAR[y.abs_diff(source.y as usize)][TILE_SIDE - 1 - source.x as usize..][..TILE_SIDE];
        *row = lanes(|x| near[x] | padding[x]);
    }
    Ok(rows.into_flattened())
}

/// Writes a window of any size. `x` and `y` are counted from the source, and the rows above the
/// source mirror those below it.
///
/// Rounded up to the parity of `x + y`, each diagonal bound depends only on `y + x` or `y - x`. The
/// bound on columns depends on `x` and the parity of `y`, and the bound on rows on `y` and the
/// parity of `x`. So a row is the maximum of three slices of tables and one constant vector.
fn from_bounds(layout: &Layout, source: Square, level: Level) -> Result<Vec<u16>> {
    let (left, top) = (-source.x, -source.y);
    let max_y = source.y.max(layout.height as i32 - 1 - source.y);
    let straight =
        |length: i32, parity: i32| with_parity(length.unsigned_abs().div_ceil(2), parity as u32);
    let diagonal = |sum: i32| with_parity((sum.max(0) as u32).div_ceil(3), sum as u32);
    // These two tables also make the padding of each row `UNSEEN`.
    let columns_table = |y: i32| {
        table(left, layout.stride, |x| {
            if x - left < layout.width as i32 {
                straight(x, x + y)
            } else {
                u32::MAX
            }
        })
    };
    let by_columns = [columns_table(0)?, columns_table(1)?];
    let diagonal_len = layout.stride + max_y as usize;
    let by_sum = table(left, diagonal_len, diagonal)?;
    let by_difference = table(left, diagonal_len, |x| diagonal(max_y - x))?;

    let mut chunks: Vec<Chunk> = limits::with_capacity(layout.stride / LANES * layout.height)?;
    vectorize!(level, simd => {
        for y in (top..top + layout.height as i32).map(i32::abs) {
            let even_lanes = u16x16::splat(simd, straight(y, left + y) as u16);
            let odd_lanes = u16x16::splat(simd, straight(y, left + y + 1) as u16);
            let by_rows = even_lanes.zip_low(odd_lanes);
            let by_columns = by_columns[y as usize % 2].as_chunks().0;
            let by_sum = by_sum[y as usize..].as_chunks().0;
            let by_difference = by_difference[(max_y - y) as usize..].as_chunks().0;
            let bounds = by_columns.iter().zip(by_sum).zip(by_difference);
            chunks.extend(bounds.map(
                #[inline(always)]
                |((a, b), c)| by_rows.max(*a).max(*b).max(*c).to_array(),
            ));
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

/// The value of `bound` for each of `len` columns from `first` on, as cells.
fn table(first: i32, len: usize, bound: impl Fn(i32) -> u32) -> Result<Vec<u16>> {
    let mut table = limits::with_capacity(len)?;
    table.extend((first..first + len as i32).map(|x| bound(x).min(u16::UNSEEN.into()) as u16));
    Ok(table)
}
