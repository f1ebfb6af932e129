//! Rides without a limit: all rays of one direction cross a tile at once, by a Kogge–Stone fill.
//!
//! Each round moves the rays twice as far as the last, over squares from which that many hops are free:
//!
//! ```text
//!   through     . 1 1 1 1 1 . 1       rays      1 . . . . . . .
//!                                     by 1      1 1 . . . . . .
//!   for 2 hops  . . 1 1 1 1 . .       by 2      1 1 1 1 . . . .
//!   for 4 hops  . . . . 1 1 . .       by 4      1 1 1 1 1 1 . .
//! ```
//!
//! One more hop gives the landings. Rays that leave the tile go to the *inbox* of a neighbour, and tiles are taken in
//! the direction of travel, so most are crossed once.

use core::mem;

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::plan::Slide;
use super::state::{Flood, load};
use super::tile_set::TileSet;
use crate::Square;
use crate::board::Span;
use crate::dispatch::outlined;
use crate::engine::bitboard::frame::Frame;
use crate::engine::simd::{Chunk, LANES, column_shuffle, columns, shuffled};
use crate::moves::Offset;
use crate::rules::{Landing, Origin, Over, Stage};

/// The one stage of a plain ride.
const PLAIN: Stage = Stage {
    from: Origin::Frontier,
    over: Over::Relays,
    to: Landing::Ends,
};

impl Flood<'_> {
    /// Adds to `next` every unseen square that a slide from the frontier reaches, and wakes its tile. Returns how many
    /// tiles the rays crossed.
    #[inline(never)]
    pub(super) fn slide<S: Simd>(&mut self, simd: S) -> u64 {
        let (plan, mut crossed) = (self.plan, 0);
        for (slide, &stage) in plan
            .slides
            .iter()
            .flat_map(|slide| slide.stages.iter().map(move |stage| (slide, stage)))
        {
            let is_simple = stage == PLAIN && slide.mask.is_none() && !plan.frame.window.wraps();
            crossed += if is_simple {
                self.cast::<S, true>(simd, slide, stage)
            } else {
                self.cast::<S, false>(simd, slide, stage)
            };
        }
        crossed
    }

    /// It is `SIMPLE` for a plain ride that only terrain stops, in a flat window.
    #[inline(never)]
    fn cast<S: Simd, const SIMPLE: bool>(&mut self, simd: S, slide: &Slide, stage: Stage) -> u64 {
        let (offset, planes, wraps) = (
            slide.offset,
            (slide.mask, slide.rests),
            self.plan.frame.window.wraps(),
        );
        simd.vectorize(
            #[inline(always)]
            || {
                self.cast_rays(
                    simd,
                    if SIMPLE {
                        (PLAIN, false, (None, None))
                    } else {
                        (stage, wraps, planes)
                    },
                    &Step::new(simd, offset),
                )
            },
        )
    }

    #[inline(always)]
    fn cast_rays<S: Simd>(
        &mut self,
        simd: S,
        (stage, wraps, planes): (Stage, bool, (Option<usize>, Option<usize>)),
        hop: &Step<S>,
    ) -> u64 {
        let (frame, (dx, dy), pending) = (self.plan.frame, hop.offset, &mut self.pending);
        if stage.from == Origin::Hurdles {
            mem::swap(pending, &mut self.hurdled);
        } else {
            self.fresh
                .words()
                .for_each(|(word, tiles)| pending.insert_word(word, tiles));
        }
        let (ascending, mut crossed, mut farthest) = (dy > 0 || (dy == 0 && dx > 0), 0, None);
        while let Some(tile) = pending.pop(ascending) {
            crossed += 1;
            // Some directions come back to a tile when rays enter it by the side. Its own set out only once.
            let is_first = farthest.is_none_or(|farthest| {
                if ascending {
                    tile > farthest
                } else {
                    tile < farthest
                }
            });
            farthest = if is_first { Some(tile) } else { farthest };
            let word = frame.first_word(tile);
            let (arrived, unseen) = (load(simd, self.inbox, word), load(simd, self.unseen, word));
            self.inbox[word..word + LANES].fill(0);

            let passable = load(simd, self.passable, word);
            let mut through = outlined!(match stage.over {
                Over::Nothing => u16x16::splat(simd, 0),
                Over::Passable => passable,
                Over::Relays if self.expandable.is_empty() => passable & unseen,
                Over::Relays => passable & (unseen | !load(simd, self.expandable, word)),
            });
            let (mut place, mut own) = ((0, 0), u16x16::splat(simd, u16::MAX));
            if wraps {
                // The halo's copies take no part. A ray that comes back to the frontier, where it set out, stops there.
                place = ((tile % frame.pitch) as i32, (tile / frame.pitch) as i32);
                own = outlined!(inside(simd, &frame, place));
                through &= if stage.over == Over::Relays {
                    own & !load(simd, self.frontier, word)
                } else {
                    own
                };
            }
            let all = u16x16::splat(simd, u16::MAX);
            let mask = planes.0.map_or(
                all,
                #[inline(always)]
                |plane| load(simd, self.planes, plane * frame.len() + word),
            );
            let rests = planes.1.map_or(
                all,
                #[inline(always)]
                |plane| load(simd, self.planes, plane * frame.len() + word),
            );
            through &= mask;
            let mut rays = arrived & through;
            match stage.from {
                _ if !is_first => {}
                Origin::Frontier => rays |= load(simd, self.frontier, word) & own,
                Origin::Rests => rays |= outlined!(load(simd, self.frontier, word) & own & rests),
                Origin::Hurdles => {
                    rays |= load(simd, self.hurdles, word);
                    self.hurdles[word..word + LANES].fill(0);
                }
            }
            rays = outlined!(round::<S, 1>(hop, rays, &mut through));
            rays = outlined!(round::<S, 2>(hop, rays, &mut through));
            rays = outlined!(round::<S, 4>(hop, rays, &mut through));
            rays = outlined!(round::<S, 8>(hop, rays, &mut through));

            let (stay, side) = (hop.across::<1>(rays), hop.out_by_side(rays));
            let landed = outlined!((down(stay, dy) | arrived) & (mask | !own));
            let (found, bitboard, tiles) = match stage.to {
                Landing::Ends => (landed & unseen, &mut *self.next, &mut self.awake),
                Landing::Rests => (landed & unseen & rests, &mut *self.next, &mut self.awake),
                Landing::Hurdles => (
                    landed & load(simd, self.impassable, word),
                    &mut *self.hurdles,
                    &mut self.hurdled,
                ),
            };
            (load(simd, bitboard, word) | found).store_slice(&mut bitboard[word..word + LANES]);
            tiles.insert(tile);

            // What leaves by the side, by the top or bottom, and by the corner.
            let (right, below, out) = (dx.signum(), dy.signum(), dy - 16 * dy.signum());
            let spills = [
                (wraps, (0, 0), landed & !own),
                (dx != 0, (right, 0), down(side, dy)),
                (dy != 0, (0, below), down(stay, out)),
                (dx != 0 && dy != 0, (right, below), down(side, out)),
            ];
            for (possible, (right, below), mut spill) in spills {
                if wraps && possible {
                    let place = (place.0 + right, place.1 + below);
                    let beyond = spill & !outlined!(inside(simd, &frame, place));
                    if outlined!(beyond.simd_eq(0).any_false()) {
                        carry(&frame, place, beyond.to_array(), self.inbox, pending);
                        spill ^= beyond;
                    }
                }
                let neighbour = tile
                    .wrapping_add_signed(right as isize + below as isize * frame.pitch as isize);
                if possible && neighbour < frame.tiles() && outlined!(spill.simd_eq(0).any_false())
                {
                    let word = frame.first_word(neighbour);
                    (load(simd, self.inbox, word) | spill)
                        .store_slice(&mut self.inbox[word..word + LANES]);
                    pending.insert(neighbour);
                }
            }
        }
        crossed
    }
}

/// The squares of the window in the tile at this column and band, which may lie in the halo.
#[inline(always)]
fn inside<S: Simd>(simd: S, frame: &Frame, (column, band): (i32, i32)) -> u16x16<S> {
    let within = |index: i32, len: i32| {
        if index < 0 {
            0
        } else {
            (len - 16 * index).clamp(0, 16)
        }
    };
    let rows = ((1u32 << within(band, frame.window.y.len)) - 1) as u16;
    columns(simd)
        .simd_lt(within(column, frame.window.x.len) as u16)
        .select(u16x16::splat(simd, rows), u16x16::splat(simd, 0))
}

/// Takes rays that have landed beyond the window across its seams, one by one. Those beyond an edge are lost.
#[inline(never)]
fn carry(
    frame: &Frame,
    (column, band): (i32, i32),
    rays: Chunk,
    inbox: &mut [u16],
    pending: &mut TileSet<'_>,
) {
    let wrapped = |at: i32, span: Span| match at {
        _ if (0..span.len).contains(&at) => Some(at),
        _ => span
            .joined
            .then_some(if at < 0 { at + span.len } else { at - span.len }),
    };
    for (x, mut word) in (16 * column..).zip(rays) {
        while word != 0 {
            let y = 16 * band + word.trailing_zeros() as i32;
            if let Some(at) = wrapped(x, frame.window.x)
                .zip(wrapped(y, frame.window.y))
                .map(Square::from)
            {
                let (word, bit) = frame.locate(at);
                inbox[word] |= bit;
                pending.insert(frame.tile_of(at));
            }
            word &= word - 1;
        }
    }
}

/// One round of the fill, which moves rays by `HOPS` hops and prepares `through` for twice as many.
#[inline(always)]
fn round<S: Simd, const HOPS: usize>(
    hop: &Step<S>,
    rays: u16x16<S>,
    through: &mut u16x16<S>,
) -> u16x16<S> {
    let (dx, dy) = hop.offset;
    if HOPS as i32 * dx.abs().max(dy.abs()) >= 16 {
        return rays;
    }
    let rays = rays | *through & down(hop.across::<HOPS>(rays), HOPS as i32 * dy);
    *through &= down(hop.across::<HOPS>(*through), HOPS as i32 * dy);
    rays
}

/// A tile moved down by less than its side, or up. What leaves it is lost.
#[inline(always)]
fn down<S: Simd>(tile: u16x16<S>, rows: i32) -> u16x16<S> {
    outlined!(tile << rows.max(0) as u32 >> (-rows).max(0) as u32)
}

/// The offset of a slide, and the byte shuffles that move a tile's columns by it.
struct Step<S: Simd> {
    offset: Offset,
    /// For 1, 2, 4 and 8 hops, and for what leaves by the side.
    shuffles: [u8x32<S>; 5],
}

impl<S: Simd> Step<S> {
    #[inline(always)]
    fn new(simd: S, offset @ (dx, _): Offset) -> Self {
        let by = |columns: i32| column_shuffle(simd, columns.clamp(-16, 16));
        Step {
            offset,
            shuffles: [
                by(dx),
                by(2 * dx),
                by(4 * dx),
                by(8 * dx),
                by(dx - 16 * dx.signum()),
            ],
        }
    }

    /// The tile moved sideways by `HOPS` hops. What leaves it is lost.
    #[inline(always)]
    fn across<const HOPS: usize>(&self, tile: u16x16<S>) -> u16x16<S> {
        if self.offset.0 == 0 {
            tile
        } else {
            shuffled(tile, self.shuffles[HOPS.ilog2() as usize])
        }
    }

    /// What leaves it by one hop, as it lies in the neighbouring tile.
    #[inline(always)]
    fn out_by_side(&self, tile: u16x16<S>) -> u16x16<S> {
        shuffled(tile, self.shuffles[4])
    }
}
