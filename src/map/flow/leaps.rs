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
use crate::board::{BAND, Window, inside, lanes};
use crate::cell::{Cell, Cells};
use crate::dispatch::{self, vectorize};
use crate::features::{LINKS, RIDES, UNWEIGHTED, WEIGHTS};
use crate::map::{DistanceMap, Grid};
use crate::moves::Offset;
use crate::rules::{Hop, Pricer, both, length};
use crate::{Result, Square, limits};

/// The longest leap along either axis: none passes over a whole tile.
const REACH: u32 = 15;

/// The offset that a code stands for. No table comes between them, so a caller's function of it can be vectorised.
#[inline(always)]
pub(super) fn decode(code: u16) -> Offset {
    let [dx, dy] = code.to_le_bytes();
    ((dx as i8).into(), (dy as i8).into())
}

pub(super) fn admits(map: &DistanceMap) -> bool {
    let reach = map.moves.facts().reach;
    map.rules().features.are_among(UNWEIGHTED.without(RIDES) | WEIGHTS | LINKS) && reach.0.max(reach.1) <= REACH
}

pub(super) fn flow(map: &DistanceMap, grid: &Grid, sink: &mut Sink<'_>) -> Result<()> {
    let (window, stride) = (&grid.window, grid.window.width().next_multiple_of(BAND));
    let mut hops: Vec<_> = map.moves.iter().map(|mv| Hop::new(map.rules(), mv)).collect();
    hops.sort_unstable_by_key(|hop| Reverse((length(hop.offset()), -hop.offset().1, -hop.offset().0)));
    let mut codes = limits::filled(stride * window.height().min(BAND), 0)?;
    for band in 0..window.height().div_ceil(BAND) {
        let mut band = Band { map, grid, hops: &hops, band, codes: &mut codes, pricer: Pricer::new(1) };
        vectorize!(dispatch::best_level(), simd => match &grid.cells {
            Cells::Byte(cells) => band.write::<_, _, u16, u16x16<_>>(simd, cells),
            Cells::Narrow(cells) => band.write::<_, _, u16, u16x16<_>>(simd, cells),
            Cells::Wide(cells) => band.write::<_, _, u32, u32x16<_>>(simd, cells),
        });
        for (y, row) in (band.band * BAND..window.height()).zip(codes.chunks_exact(stride)) {
            place(window, y, &row[..window.width()], |first, part| sink(first, Flow::Codes(part)));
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
    #[inline(always)]
    fn write<S: Simd, T: Cell, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; BAND]>>(
        &mut self,
        simd: S,
        cells: &[T],
    ) {
        let Grid { window, layout, .. } = self.grid;
        let (across, mut addends) = (window.width().div_ceil(BAND), [[C::UNSEEN; BAND]; BAND]);
        for column in 0..across {
            let (corner, first) =
                (window.corner((column, self.band)), Square::new((column * BAND) as i32, (self.band * BAND) as i32));
            let (home, labelled) = (layout.index(first), self.map.rules().labelled(corner));
            let (mut best, mut own) = ([V::splat(simd, C::new(0)); BAND], [V::splat(simd, C::UNSEEN); BAND]);
            each_row(
                simd,
                cells,
                home,
                layout.stride,
                #[inline(always)]
                |y, row| own[y] = row,
            );
            for hop in self.hops {
                let (dx, dy) = hop.offset();
                let source = Square::new(first.x - dx, first.y - dy);
                if source.x >= window.x.len || source.y >= window.y.len {
                    continue;
                }
                let wanted = both(labelled, inside(source, (window.x.len, window.y.len)));
                self.pricer.write::<S, C, V>(simd, hop, (corner, wanted), &mut addends);
                let code = V::splat(simd, C::new(u16::from_le_bytes([-dx as u8, -dy as u8]).into()));
                let first = home.wrapping_add_signed(-layout.distance((dx, dy)));
                each_row(
                    simd,
                    cells,
                    first,
                    layout.stride,
                    #[inline(always)]
                    |y, other: V| {
                        best[y] = other
                            .saturating_add(V::load_array_ref(simd, &addends[y]))
                            .simd_eq(own[y])
                            .select(code, best[y]);
                    },
                );
            }
            for (y, (best, out)) in
                best.iter().zip(self.codes.as_chunks_mut::<BAND>().0[column..].iter_mut().step_by(across)).enumerate()
            {
                // Sums stop at `UNSEEN`, which unreached squares hold too.
                let codes = own[y].simd_eq(C::UNSEEN).select(V::splat(simd, C::new(0)), *best);
                let codes = codes.to_array();
                *out = lanes(|x| codes[x].into() as u16);
            }
        }
    }
}

/// Shows `visit` the rows of a tile. Lanes beyond the window hold anything, and no hop is wanted there.
#[inline(always)]
fn each_row<S: Simd, T: Cell, C: Cell + SimdIntElement, V: SimdInt<S, Element = C, Array = [C; BAND]>>(
    simd: S,
    cells: &[T],
    first: usize,
    stride: usize,
    mut visit: impl FnMut(usize, V),
) {
    let spare: [[T; BAND]; BAND];
    let (mut stride, end) = (stride, first.wrapping_add(15 * stride + BAND));
    let rows = match cells.get(first..end) {
        Some(rows) => rows,
        None => {
            (spare, stride) = (lanes(|y| partly(cells, first.wrapping_add(y * stride))), BAND);
            spare.as_flattened()
        }
    };
    for y in 0..BAND {
        let row = &rows[y * stride..][..BAND];
        visit(
            y,
            V::load_array(simd, lanes(|x| C::new(if size_of::<T>() == 1 { row[x].to_wide() } else { row[x].into() }))),
        );
    }
}

/// The cells from an index on, as far as there are any.
#[cold]
fn partly<T: Cell>(cells: &[T], first: usize) -> [T; BAND] {
    lanes(|x| cells.get(first.wrapping_add(x)).copied().unwrap_or(T::UNSEEN))
}
