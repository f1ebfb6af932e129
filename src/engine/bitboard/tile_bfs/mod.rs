//! Breadth-first search of a window of one tile: a chess programmer's bitboards, for any piece.
//!
//! Such a window is a small board, a unit's range or the squares around a near target. Each layer
//! is the frontier, moved by every move, less the squares already seen.
//!
//! The tricks:
//!
//! 1. Every set of squares is one vector. There are no tiles to choose, and nothing to allocate
//!    but the map.
//! 2. A hop shuffles the columns, rotates each within the window's height, and keeps the squares of
//!    its mask. So a seam costs nothing, and nor do legs and blocked edges. Without a seam, the
//!    mask drops what has come round:
//!
//!    ```text
//!      frontier      moved by (+1, +1)     & landings
//!      . . . 1         . . 1 .               . . . .
//!      . 1 . .         1 . . .               . . . .
//!      . 1 . .         . . 1 .               . . 1 .
//!    ```
//! 3. A leap and its mirror images share their shuffles.
//! 4. Plain rides advance together, one hop at a time.
//! 5. The distances of a map are kept in a [bit-sliced counter](counter).
//!
//! `piece.rs` has tricks 2 to 4. `path.rs` reads a leaper's route from the frontiers, without a
//! map.

mod path;
mod piece;

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16};

pub(crate) use self::path::Frontiers;
use self::piece::Piece;
use super::counter;
use crate::board::{Bitboard, Layout, TILE_SIDE, Window};
use crate::dispatch::{is_sse2, outlined, vectorize};
use crate::engine::Job;
use crate::engine::simd::{self, Chunk};
use crate::features::UNWEIGHTED;
use crate::map::Grid;
use crate::{Result, Square, limits};

/// The slices of the counter. A tile has 256 squares, so `steps + 1` fits in 9 bits.
const SLICES: usize = 9;

/// Whether this engine can do the job.
pub(crate) fn admits(job: &Job<'_>) -> bool {
    job.window.is_one_tile() && job.is_among(UNWEIGHTED) && job.suits_bitboards()
}

/// The steps to the nearest goal. If `frontiers` is given, it gets those of the search.
pub(crate) fn nearest(
    job: &Job<'_>,
    frontiers: Option<&mut Frontiers>,
    level: Level,
) -> Option<u32> {
    run(job, None, frontiers, level)
}

/// Finds the distance of every square in the job's window.
pub(crate) fn search(job: &Job<'_>, level: Level) -> Result<Grid> {
    let mut rows = limits::with_capacity(TILE_SIDE)?;
    run(job, Some(&mut rows), None, level);
    rows.truncate(job.window.height());
    let layout = Layout {
        stride: TILE_SIDE,
        ..Layout::packed(&job.window)
    };
    Ok(Grid::new(job.window, layout, rows.into_flattened()))
}

#[inline(always)]
fn is_empty<S: Simd>(squares: u16x16<S>) -> bool {
    outlined!(squares.simd_eq(0).all_true())
}

/// The set that holds only the square `at`.
#[inline(always)]
fn only<S: Simd>(simd: S, at: Square) -> u16x16<S> {
    simd::columns(simd)
        .simd_eq(at.x as u16)
        .select(u16x16::splat(simd, 1 << at.y), u16x16::splat(simd, 0))
}

/// The squares of the window that are not in `bitboard`. `all` holds the whole window.
#[inline(always)]
fn outside<S: Simd>(window: &Window, all: u16x16<S>, bitboard: Option<&Bitboard>) -> u16x16<S> {
    let Some(bitboard) = bitboard else {
        return all;
    };
    let mut members = [0; TILE_SIDE];
    window.read_band(bitboard, 0, &mut members);
    outlined!(all & !u16x16::load_array(all.simd, members))
}

/// Returns the steps to the nearest goal. If `rows` is given, appends the map's sixteen rows to it.
#[inline(never)]
fn run(
    job: &Job<'_>,
    rows: Option<&mut Vec<Chunk>>,
    frontiers: Option<&mut Frontiers>,
    level: Level,
) -> Option<u32> {
    vectorize!(level, simd => layers(simd, job, rows, frontiers))
}

/// Reads the job into bitboards, and finds layers until a goal or the limit is reached, or no
/// square is left.
#[inline(always)]
fn layers<S: Simd>(
    simd: S,
    job: &Job<'_>,
    rows: Option<&mut Vec<Chunk>>,
    mut frontiers: Option<&mut Frontiers>,
) -> Option<u32> {
    let window = &job.window;
    let none = u16x16::splat(simd, 0);
    let all = outlined!(simd::whole_tile(simd, window));
    let mut frontier = none;
    for seed in job.inner_seeds() {
        frontier |= outlined!(only(simd, seed.at));
    }
    let reachable = outside(window, all, job.rules.walls()) | frontier;
    let mut goals = none;
    for goal in job.inner_goals() {
        goals |= outlined!(only(simd, goal)) & reachable;
    }
    let [traps, unlandable] = job.rules.dead_ends();
    let expandable = outside(window, all, traps) & outside(window, all, unlandable);
    let has_rides = job.facts().has_rides;
    let impassable = job.rules.board.impassable().filter(|_| has_rides);
    let passable = outside(window, all, impassable);
    let mut piece = Piece::empty();
    outlined!(piece.add_moves(job, all));

    let mut unseen = reachable & !frontier;
    let mut steps = 0;
    // Only a map needs the counter.
    let mut slices = None;
    if rows.is_some() {
        // Every reachable square starts with the code of 0 steps.
        slices.insert([[u16::MAX; TILE_SIDE]; SLICES])[0] = (!reachable).to_array();
    }
    while steps < job.limit && is_empty(goals & !unseen) && !is_empty(frontier) && !is_empty(unseen)
    {
        if let Some(frontiers) = &mut frontiers {
            frontiers.push(frontier.to_array());
        }
        let mut landed = piece.leap(frontier);
        if has_rides {
            // A ride continues from a passable square, unless the search has already reached that
            // square and expands it. This is the bitboard form of `Rules::may_stop`.
            let relays = passable & !(reachable & !unseen & expandable);
            landed |= piece.ride(frontier, passable, relays);
        }
        steps += 1;
        if let Some(slices) = &mut slices {
            let slice = &mut slices[counter::slice_of(steps)];
            (u16x16::load_array_ref(simd, slice) ^ unseen).store_array(slice);
        }
        frontier = landed & unseen & expandable;
        unseen &= !landed;
    }
    if let (Some(rows), Some(slices)) = (rows, &mut slices) {
        outlined!(decode(slices, unseen, steps, rows));
    }
    (!is_empty(goals & !unseen)).then_some(steps)
}

/// Turns a counter of at most `steps` layers into sixteen rows of cells.
#[inline(always)]
fn decode<S: Simd>(
    slices: &mut [Chunk; SLICES],
    unseen: u16x16<S>,
    steps: u32,
    rows: &mut Vec<Chunk>,
) {
    let simd = unseen.simd;
    // Squares that were never reached go back to a blank count.
    for slice in slices.iter_mut() {
        (u16x16::load_array_ref(simd, slice) | unseen).store_array(slice);
    }
    let counts = match steps {
        ..15 if !is_sse2(simd) => counter::transpose::<_, 4>(simd, |bit| slices[bit]),
        _ => counter::transpose::<_, SLICES>(simd, |bit| slices[bit]),
    };
    let mut cells = [[0; TILE_SIDE]; TILE_SIDE];
    for (counts, row) in counts.into_iter().zip(&mut cells) {
        (counts - 1).store_array(row);
    }
    rows.extend_from_slice(&cells);
}
