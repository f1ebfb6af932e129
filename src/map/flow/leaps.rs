//! The flow field of a leaper, a tile at a time.
//!
//! For each hop, a row of distances is compared with the row that the hop comes from. Where that
//! row's distance plus the hop's steps equals the square's own, the square takes the hop's *code*:
//! the offset back along the hop, packed as two bytes.
//!
//! ```text
//!   row y − 1, shifted by the move (+1, −1)     4  4  5  #  6      # is unreached
//!   plus the move's steps                       5  5  6  #  7
//!   row y                                       5  4  6  6  7
//!   takes the move's code                       ↗     ↗     ↗
//! ```
//!
//! The tricks:
//!
//! 1. Hops are tried from the longest offset to the shortest, so the best overwrites the others and
//!    no lengths are compared.
//! 2. The rows are first copied into a buffer, with `UNSEEN` for every square that no route
//!    continues from or that lies outside the window. The comparison then needs no masks, and a
//!    shift is just an unaligned load.
//! 3. That buffer holds a *block* of only [`BLOCK_TILES`] tiles, so its stride is a constant and
//!    its size does not depend on the board.
//! 4. Seams are ignored, and the squares near one are done again by [`mend_seams`].

use alloc::vec::Vec;
use core::cmp::Reverse;

use fearless_simd::{prelude::*, u16x16, u32x16};

use super::{Flow, Sink, split_at_seam};
use crate::board::{TILE_SIDE, TileMask, Window, inside, lanes};
use crate::cell::{Cell, each_width};
use crate::dispatch::{self, outlined, vectorize};
use crate::features::{CLOSED_TARGETS, LINKS, RIDES, UNWEIGHTED, WEIGHTS};
use crate::map::{DistanceMap, Grid};
use crate::moves::Offset;
use crate::rules::{Hop, Pricer, both, length, widened};
use crate::sort::sort_by_key;
use crate::{Result, Square, limits};

/// The longest leap along either axis. A longer one could pass over a whole tile.
const LONGEST_LEAP: u32 = 15;

/// The number of tiles in a block.
const BLOCK_TILES: usize = 13;

/// The length of a row of the buffer: a block, and one more tile at each end.
const STRIDE: usize = (BLOCK_TILES + 2) * TILE_SIDE;

/// The code of an offset. That of `(0, 0)` is 0.
#[inline(always)]
fn encode((dx, dy): Offset) -> u16 {
    u16::from_le_bytes([dx as u8, dy as u8])
}

/// The offset that a code stands for. It needs no lookup table, so a loop that passes the result to
/// a caller's closure can be vectorised.
pub(super) fn decode(code: u16) -> Offset {
    let [dx, dy] = code.to_le_bytes();
    ((dx as i8).into(), (dy as i8).into())
}

/// Whether the map's piece has only leaps, none longer than [`LONGEST_LEAP`].
pub(super) fn admits(map: &DistanceMap) -> bool {
    let reach = map.moves.facts().reach;
    map.rules()
        .features
        .are_among(UNWEIGHTED.without(RIDES) | WEIGHTS | LINKS | CLOSED_TARGETS)
        && reach.0.max(reach.1) <= LONGEST_LEAP
}

/// Gives `sink` the flow of every square of the grid, a band at a time.
pub(super) fn flow(map: &DistanceMap, grid: &Grid, sink: &mut Sink<'_>) -> Result<()> {
    let window = &grid.window;
    let stride = window.width().next_multiple_of(TILE_SIDE);
    let mut hops: Vec<_> = map
        .moves
        .iter()
        .map(|mv| Hop::new(map.rules(), mv))
        .collect();
    sort_by_key(&mut hops, |hop| {
        // The flow points against the hop, so ties go by the row-major order of `(-dx, -dy)`.
        let (dx, dy) = hop.offset();
        Reverse((length((dx, dy)), -dy, -dx))
    });
    let mut codes = limits::filled(stride * window.height().min(TILE_SIDE), 0)?;
    // The buffer of `Band::write`. Only the one for the grid's width of cell is allocated.
    let len = (2 * TILE_SIDE + 2 * map.moves.facts().reach.1 as usize) * STRIDE;
    let mut narrow = limits::filled(if grid.is_wide() { 0 } else { len }, 0)?;
    let mut wide = limits::filled(if grid.is_wide() { len } else { 0 }, 0)?;
    for index in 0..window.height().div_ceil(TILE_SIDE) {
        let mut band = Band {
            map,
            grid,
            hops: &hops,
            index,
            codes: &mut codes,
            pricer: Pricer::default(),
        };
        vectorize!(dispatch::best_level(), simd => if grid.is_wide() {
            outlined!(band.write::<_, u32, u32x16<_>>(simd, &mut wide));
        } else {
            outlined!(band.write::<_, u16, u16x16<_>>(simd, &mut narrow));
        });
        for (y, row) in (index * TILE_SIDE..window.height()).zip(codes.chunks_exact(stride)) {
            split_at_seam(window, y, &row[..window.width()], |first, part| {
                sink(first, Flow::Codes(part));
            });
            mend_seams(map, window, window.y.outer(y as i32), sink);
        }
    }
    Ok(())
}

/// Redoes, by trying each move, the squares of the board's row `y` whose moves may cross a seam.
fn mend_seams(map: &DistanceMap, window: &Window, y: i32, sink: &mut Sink<'_>) {
    let wrap = map.board.wrap();
    let reach = map.moves.facts().reach;
    let is_near = |at: i32, side: i32, reach: u32| (at.min(side - 1 - at) as u32) < reach;
    let is_whole_row = wrap.joins_y() && is_near(y, map.height(), reach.1);
    let mut mend = |x: usize| {
        let is_due = is_whole_row || (wrap.joins_x() && is_near(x as i32, map.width(), reach.0));
        is_due.then(|| map.flow_of(Square::new(x as i32, y), sink))
    };
    // Works inward from both ends of each range, as far as the first square that needs no mending.
    for mut columns in window.x.ranges() {
        columns.try_for_each(&mut mend);
        columns.rev().try_for_each(&mut mend);
    }
}

/// The work on one row of tiles.
struct Band<'a> {
    map: &'a DistanceMap,
    grid: &'a Grid,
    /// The longest first.
    hops: &'a [Hop<'a>],
    /// Which band of the window this is.
    index: usize,
    /// The result: the codes of the band's rows, padded to whole tiles.
    codes: &'a mut [u16],
    pricer: Pricer,
}

/// The index in a row of the buffer at which the tile in this column of the window starts.
#[inline(always)]
fn start_in_block(column: usize) -> usize {
    TILE_SIDE + column % BLOCK_TILES * TILE_SIDE
}

impl Band<'_> {
    /// Fills `codes`. The first 16 rows of `buffer` take a copy of the current tile. The rest takes
    /// the *hop starts*: the block's rows that hops come from, with as many more above and below as
    /// the piece can leap.
    #[inline(always)]
    fn write<
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    >(
        &mut self,
        simd: S,
        buffer: &mut [C],
    ) {
        let window = &self.grid.window;
        let columns = window.width().div_ceil(TILE_SIDE);
        let top = (self.index * TILE_SIDE) as i32;
        let (own, hop_starts) = buffer.split_at_mut(TILE_SIDE * STRIDE);
        let mut addends = [[C::UNSEEN; TILE_SIDE]; TILE_SIDE];
        for column in 0..columns {
            let corner = window.corner((column, self.index));
            let first = Square::new((column * TILE_SIDE) as i32, top);
            self.copy_hop_starts::<S, C, V>(simd, column, hop_starts);
            copy::<S, C, V>(
                simd,
                self.grid,
                first,
                self.map.rules().reachable(corner),
                own,
            );
            // A slice of constant length lets the compiler drop the bounds checks on its rows.
            let own = &own[..(TILE_SIDE - 1) * STRIDE + TILE_SIDE];
            let best = self.best_codes::<S, C, V>(simd, column, own, hop_starts, &mut addends);
            let rows = self.codes.chunks_exact_mut(columns * TILE_SIDE);
            for (y, out) in rows.take(TILE_SIDE).enumerate() {
                // Sums saturate at `UNSEEN`, so an unreached square may have matched a hop.
                let codes = load_row::<S, C, V>(simd, own, y)
                    .simd_eq(C::UNSEEN)
                    .select(V::splat(simd, C::new(0)), best[y])
                    .to_array();
                out.as_chunks_mut().0[column] = lanes(|x| codes[x].into() as u16);
            }
        }
    }

    /// Makes sure that `hop_starts` holds the tile in this column and the tiles on both sides of
    /// it. The first column of a block copies all three, and any other only the one to its right.
    #[inline(always)]
    fn copy_hop_starts<
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    >(
        &self,
        simd: S,
        column: usize,
        hop_starts: &mut [C],
    ) {
        let reach = self.map.moves.facts().reach.1 as i32;
        let corner = self.grid.window.corner((column, self.index));
        let (left, top) = ((column * TILE_SIDE) as i32, (self.index * TILE_SIDE) as i32);
        let missing_tiles = if column.is_multiple_of(BLOCK_TILES) {
            -1..2
        } else {
            1..2
        };
        for tile in missing_tiles {
            let dx = tile * TILE_SIDE as i32;
            let start = start_in_block(column).wrapping_add_signed(dx as isize);
            let parts = hop_starts.chunks_mut(TILE_SIDE * STRIDE);
            for (dy, out) in (-reach..).step_by(TILE_SIDE).zip(parts) {
                let first = Square::new(left + dx, top + dy);
                let wanted = self.map.rules().expandable(corner.plus((dx, dy)));
                copy::<S, C, V>(simd, self.grid, first, wanted, &mut out[start..]);
            }
        }
    }

    /// For each square of the tile in this column, the code of the last hop whose steps add up, or
    /// 0 if none does.
    #[inline(always)]
    fn best_codes<
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    >(
        &mut self,
        simd: S,
        column: usize,
        own: &[C],
        hop_starts: &[C],
        addends: &mut [[C; TILE_SIDE]; TILE_SIDE],
    ) -> [V; TILE_SIDE] {
        let corner = self.grid.window.corner((column, self.index));
        let reach = self.map.moves.facts().reach.1 as usize;
        let unshifted = reach * STRIDE + start_in_block(column);
        let row = |rows: &[C], y: usize| load_row::<S, C, V>(simd, rows, y);
        let mut best = [V::splat(simd, C::new(0)); TILE_SIDE];
        for hop in self.hops {
            let (dx, dy) = hop.offset();
            let code = V::splat(simd, C::new(encode((-dx, -dy)).into()));
            let shift = dy as isize * STRIDE as isize + dx as isize;
            let shifted = &hop_starts[unshifted.wrapping_add_signed(-shift)..][..own.len()];
            if let Some(steps) = hop.uniform_steps() {
                for (y, best) in best.iter_mut().enumerate() {
                    *best = row(shifted, y)
                        .saturating_add(C::new(steps.into()))
                        .simd_eq(row(own, y))
                        .select(code, *best);
                }
                continue;
            }
            // The hop's steps differ from square to square.
            self.pricer
                .write::<S, C, V>(simd, hop, (corner, [u16::MAX; TILE_SIDE]), addends);
            for (y, best) in best.iter_mut().enumerate() {
                let steps = V::load_array_ref(simd, &addends[y]);
                *best = row(shifted, y)
                    .saturating_add(steps)
                    .simd_eq(row(own, y))
                    .select(code, *best);
            }
        }
        best
    }
}

/// Row `y` of the tile with which a slice of the buffer starts.
#[inline(always)]
fn load_row<
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
>(
    simd: S,
    rows: &[C],
    y: usize,
) -> V {
    V::from_slice(simd, &rows[y * STRIDE..][..TILE_SIDE])
}

/// Copies 16 columns of a grid into as many rows as `out` has, at most 16. `first` is the top left
/// square, in the window's own coordinates. A square that is not `wanted`, or lies outside the
/// window, becomes `UNSEEN`.
#[inline(never)]
fn copy<S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>>(
    simd: S,
    grid: &Grid,
    first: Square,
    wanted: TileMask,
    out: &mut [C],
) {
    let Grid {
        window,
        layout,
        cells,
    } = grid;
    let overlaps = (0..window.x.len).contains(&first.x) && (-15..window.y.len).contains(&first.y);
    let wanted = if overlaps {
        both(wanted, inside(first, (window.x.len, window.y.len)))
    } else {
        [0; TILE_SIDE]
    };
    let start = layout
        .start
        .wrapping_add_signed(layout.index_offset(first.into()));
    simd.vectorize(
        #[inline(always)]
        || {
            // Each lane holds a column of the mask, with the current row in its lowest bit.
            let mut wanted = widened::<S, C, V>(simd, &wanted);
            let one = V::splat(simd, C::new(1));
            for (y, out) in out.chunks_mut(STRIDE).enumerate() {
                let index = start.wrapping_add(y * layout.stride);
                let row = each_width!(cells, cells => read_row(cells, index));
                // All ones, which is `UNSEEN`, where the bit is clear, and zero where it is set.
                let unwanted = (wanted & one) - one;
                (V::load_array(simd, row) | unwanted).store_slice(&mut out[..TILE_SIDE]);
                wanted >>= 1;
            }
        },
    );
}

/// The 16 cells from index `first` on, as cells of type `C`. Those outside the slice are `UNSEEN`.
#[inline(always)]
fn read_row<T: Cell, C: Cell>(cells: &[T], first: usize) -> [C; TILE_SIDE] {
    let row = cells
        .get(first..)
        .and_then(<[T]>::first_chunk)
        .copied()
        .unwrap_or_else(|| read_partial_row(cells, first));
    // Only bytes change their width here, so only their `UNSEEN` needs converting.
    lanes(|x| {
        C::new(if size_of::<T>() == 1 {
            row[x].to_wide()
        } else {
            row[x].into()
        })
    })
}

/// Reads a row that reaches past either end of the slice. `first` may have wrapped below 0.
#[cold]
fn read_partial_row<T: Cell>(cells: &[T], first: usize) -> [T; TILE_SIDE] {
    lanes(|x| {
        cells
            .get(first.wrapping_add(x))
            .copied()
            .unwrap_or(T::UNSEEN)
    })
}
