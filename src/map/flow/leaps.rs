//! The flow field of a leaper, a tile at a time.
//!
//! For each hop, a row is compared with the row that the hop comes from. Where the steps add up, the square takes the hop's
//! code. The best hop comes last, so it overwrites the others.
//!
//! ```text
//!   row y − 1, shifted by the move (+1, −1)     4  4  5  #  6      # is unreached
//!   plus the move's steps                       5  5  6  #  7
//!   row y                                       5  4  6  6  7
//!   takes the move's code                       ↗     ↗     ↗
//! ```

use alloc::vec::Vec;
use core::cmp::Reverse;

use fearless_simd::{prelude::*, u16x16, u32x16};

use super::{Flow, Sink, place};
use crate::board::{TILE_SIDE, TileMask, Window, inside, lanes};
use crate::cell::{Cell, each_width};
use crate::dispatch::{self, outlined, vectorize};
use crate::features::{LINKS, RIDES, UNWEIGHTED, WEIGHTS};
use crate::map::{DistanceMap, Grid};
use crate::moves::Offset;
use crate::rules::{Hop, Pricer, both, length, widened};
use crate::{Result, Square, limits};

/// The longest leap along either axis: none passes over a whole tile.
const REACH: u32 = 15;

/// The tiles of a band that are copied at once, and the length of a row of them with one more at each end.
const BLOCK: usize = 13;
const STRIDE: usize = (BLOCK + 2) * TILE_SIDE;

/// The offset that a code stands for. No table comes between them, so a caller's function of it can be vectorised.
pub(super) fn decode(code: u16) -> Offset {
    let [dx, dy] = code.to_le_bytes();
    ((dx as i8).into(), (dy as i8).into())
}

pub(super) fn admits(map: &DistanceMap) -> bool {
    let reach = map.moves.facts().reach;
    map.rules()
        .features
        .are_among(UNWEIGHTED.without(RIDES) | WEIGHTS | LINKS)
        && reach.0.max(reach.1) <= REACH
}

pub(super) fn flow(map: &DistanceMap, grid: &Grid, sink: &mut Sink<'_>) -> Result<()> {
    let (window, stride) = (
        &grid.window,
        grid.window.width().next_multiple_of(TILE_SIDE),
    );
    let mut hops: Vec<_> = map
        .moves
        .iter()
        .map(|mv| Hop::new(map.rules(), mv))
        .collect();
    hops.sort_unstable_by_key(|hop| {
        Reverse((length(hop.offset()), -hop.offset().1, -hop.offset().0))
    });
    let mut codes = limits::filled(stride * window.height().min(TILE_SIDE), 0)?;
    let len = (2 * TILE_SIDE + 2 * map.moves.facts().reach.1 as usize) * STRIDE;
    let mut narrow = limits::filled(if grid.is_wide() { 0 } else { len }, 0)?;
    let mut wide = limits::filled(if grid.is_wide() { len } else { 0 }, 0)?;
    for band in 0..window.height().div_ceil(TILE_SIDE) {
        let mut band = Band {
            map,
            grid,
            hops: &hops,
            band,
            codes: &mut codes,
            pricer: Pricer::new(1),
        };
        vectorize!(dispatch::best_level(), simd => match grid.is_wide() {
            false => outlined!(band.write::<_, u16, u16x16<_>>(simd, &mut narrow)),
            true => outlined!(band.write::<_, u32, u32x16<_>>(simd, &mut wide)),
        });
        for (y, row) in (band.band * TILE_SIDE..window.height()).zip(codes.chunks_exact(stride)) {
            place(window, y, &row[..window.width()], |first, part| {
                sink(first, Flow::Codes(part));
            });
            mend_seams(map, window, window.y.outer(y as i32), sink);
        }
    }
    Ok(())
}

/// The rows know no seams, so the squares whose moves may cross one try each move.
fn mend_seams(map: &DistanceMap, window: &Window, y: i32, sink: &mut Sink<'_>) {
    let (wrap, reach) = (map.board.wrap(), map.moves.facts().reach);
    let is_near = |at: i32, side: i32, reach: u32| (at.min(side - 1 - at) as u32) < reach;
    let is_whole_row = wrap.joins_y() && is_near(y, map.height(), reach.1);
    let mut mend = |x: usize| {
        let is_due = is_whole_row || (wrap.joins_x() && is_near(x as i32, map.width(), reach.0));
        is_due.then(|| map.flow_of(Square::new(x as i32, y), sink))
    };
    for mut columns in window.x.ranges() {
        columns.try_for_each(&mut mend);
        columns.rev().try_for_each(&mut mend);
    }
}

struct Band<'a> {
    map: &'a DistanceMap,
    grid: &'a Grid,
    /// The worst first.
    hops: &'a [Hop<'a>],
    band: usize,
    /// The band's rows, padded to whole tiles.
    codes: &'a mut [u16],
    pricer: Pricer,
}

impl Band<'_> {
    /// The `scratch` takes a copy of each block's rows, and then of all the rows that its hops come from.
    #[inline(always)]
    fn write<
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    >(
        &mut self,
        simd: S,
        scratch: &mut [C],
    ) {
        let (window, rules, reach) = (
            &self.grid.window,
            self.map.rules(),
            self.map.moves.facts().reach.1 as usize,
        );
        let (across, top) = (
            window.width().div_ceil(TILE_SIDE),
            (self.band * TILE_SIDE) as i32,
        );
        let ((own, sources), mut addends) = (
            scratch.split_at_mut(TILE_SIDE * STRIDE),
            [[C::UNSEEN; TILE_SIDE]; TILE_SIDE],
        );
        for column in 0..across {
            let (home, corner) = (
                TILE_SIDE + column % BLOCK * TILE_SIDE,
                window.corner((column, self.band)),
            );
            // A block starts with the tile before it, and stays one tile ahead.
            for ahead in if column % BLOCK == 0 { -1..2 } else { 1..2 } {
                for (y, out) in (-(reach as i32)..)
                    .step_by(TILE_SIDE)
                    .zip(sources.chunks_mut(TILE_SIDE * STRIDE))
                {
                    let (x, out) = (
                        ahead * TILE_SIDE as i32,
                        &mut out[home.wrapping_add_signed(ahead as isize * 16)..],
                    );
                    let first = Square::new((column * TILE_SIDE) as i32 + x, top + y);
                    copy::<S, C, V>(
                        simd,
                        self.grid,
                        (first, rules.expandable(corner.plus((x, y)))),
                        out,
                    );
                }
            }
            copy::<S, C, V>(
                simd,
                self.grid,
                (
                    Square::new((column * TILE_SIDE) as i32, top),
                    rules.reachable(corner),
                ),
                own,
            );
            let (mut best, own) = (
                [V::splat(simd, C::new(0)); TILE_SIDE],
                &own[..15 * STRIDE + TILE_SIDE],
            );
            let row = |rows: &[C], y: usize| V::from_slice(simd, &rows[y * STRIDE..][..TILE_SIDE]);
            for hop in self.hops {
                let (dx, dy) = hop.offset();
                let code = V::splat(
                    simd,
                    C::new(u16::from_le_bytes([-dx as u8, -dy as u8]).into()),
                );
                let first = (reach * STRIDE + home)
                    .wrapping_add_signed(-(dy as isize) * STRIDE as isize - dx as isize);
                let rows = &sources[first..][..own.len()];
                if let Some(steps) = hop.flat_price() {
                    for (y, best) in best.iter_mut().enumerate() {
                        *best = row(rows, y)
                            .saturating_add(C::new(steps.into()))
                            .simd_eq(row(own, y))
                            .select(code, *best);
                    }
                    continue;
                }
                self.pricer.write::<S, C, V>(
                    simd,
                    hop,
                    (corner, [u16::MAX; TILE_SIDE]),
                    &mut addends,
                );
                for (y, best) in best.iter_mut().enumerate() {
                    let steps = V::load_array_ref(simd, &addends[y]);
                    *best = row(rows, y)
                        .saturating_add(steps)
                        .simd_eq(row(own, y))
                        .select(code, *best);
                }
            }
            for (y, out) in self
                .codes
                .chunks_exact_mut(across * TILE_SIDE)
                .take(TILE_SIDE)
                .enumerate()
            {
                // Sums stop at `UNSEEN`, which unreached squares hold too.
                let codes = row(own, y)
                    .simd_eq(C::UNSEEN)
                    .select(V::splat(simd, C::new(0)), best[y])
                    .to_array();
                out.as_chunks_mut().0[column] = lanes(|x| codes[x].into() as u16);
            }
        }
    }
}

/// Copies a tile of a grid, as far as `out` has rows. What is not wanted or lies beyond the window becomes `UNSEEN`.
#[inline(never)]
fn copy<S: Simd, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>>(
    simd: S,
    Grid {
        window,
        layout,
        cells,
    }: &Grid,
    (first, wanted): (Square, TileMask),
    out: &mut [C],
) {
    /// The cells from an index on, as far as there are any.
    #[inline(always)]
    fn read<T: Cell, C: Cell>(cells: &[T], first: usize) -> [C; TILE_SIDE] {
        let row = cells
            .get(first..)
            .and_then(<[T]>::first_chunk)
            .copied()
            .unwrap_or_else(|| partly(cells, first));
        lanes(|x| {
            C::new(if size_of::<T>() == 1 {
                row[x].to_wide()
            } else {
                row[x].into()
            })
        })
    }
    let overlaps = (0..window.x.len).contains(&first.x) && (-15..window.y.len).contains(&first.y);
    let wanted = if overlaps {
        both(wanted, inside(first, (window.x.len, window.y.len)))
    } else {
        [0; TILE_SIDE]
    };
    let start = layout
        .start
        .wrapping_add_signed(layout.distance(first.into()));
    simd.vectorize(
        #[inline(always)]
        || {
            let (mut wanted, one) = (widened::<S, C, V>(simd, &wanted), V::splat(simd, C::new(1)));
            for (y, out) in out.chunks_mut(STRIDE).enumerate() {
                let row =
                    each_width!(cells, cells => read(cells, start.wrapping_add(y * layout.stride)));
                (V::load_array(simd, row) | ((wanted & one) - one))
                    .store_slice(&mut out[..TILE_SIDE]);
                wanted >>= 1;
            }
        },
    );
}

#[cold]
fn partly<T: Cell>(cells: &[T], first: usize) -> [T; TILE_SIDE] {
    lanes(|x| {
        cells
            .get(first.wrapping_add(x))
            .copied()
            .unwrap_or(T::UNSEEN)
    })
}
