//! Slides, which are rides without a limit. A slide is made in [stages](Stage): a rook needs one,
//! and a hopper one on each side of its hurdle.
//!
//! A *ray* is a ride under way. The plain algorithm moves all rays of one direction by a hop, and
//! repeats that with those that are not stopped. The tricks:
//!
//! 1. Rays cross a tile by a Kogge–Stone fill. Each round moves them twice as far as the last,
//!    over squares from which that many hops are free. One more hop gives the landings.
//!
//!    ```text
//!      through     . 1 1 1 1 1 . 1       rays      1 . . . . . . .
//!                                        by 1      1 1 . . . . . .
//!      for 2 hops  . . 1 1 1 1 . .       by 2      1 1 1 1 . . . .
//!      for 4 hops  . . . . 1 1 . .       by 4      1 1 1 1 1 1 . .
//!    ```
//! 2. Rays that leave the tile go to the *inbox* of a neighbour. Tiles are taken in the direction
//!    of travel, so most are crossed once.
//! 3. The usual case, a plain ride that only terrain stops, gets a loop of its own.

use core::mem;

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::buffers::{Flood, load};
use super::piece::Slide;
use super::tile_set::TileSet;
use crate::Square;
use crate::board::{Span, TILE_SIDE};
use crate::dispatch::outlined;
use crate::engine::bitboard::frame::Frame;
use crate::engine::simd::{Chunk, column_shuffle, columns, shuffled};
use crate::moves::Offset;
use crate::rules::{Landing, Origin, Over, Stage};

/// The one stage of a plain ride.
const PLAIN: Stage = Stage {
    from: Origin::Frontier,
    over: Over::Relays,
    to: Landing::Ends,
};

/// What one stage of a slide does, apart from its offset.
#[derive(Clone, Copy)]
struct Cast {
    stage: Stage,
    wraps: bool,
    /// See [`Slide::landings`].
    landings: Option<usize>,
    /// See [`Slide::rests`].
    rests: Option<usize>,
}

/// A plain ride that only terrain stops, in a non-wrapping window.
const SIMPLE_CAST: Cast = Cast {
    stage: PLAIN,
    wraps: false,
    landings: None,
    rests: None,
};

/// A tile that rays are crossing.
#[derive(Clone, Copy)]
struct Crossing {
    tile: usize,
    /// The tile's column and band. They cost a division, so they are 0 unless the window wraps.
    position: (i32, i32),
}

/// Rays that leave a tile for one neighbour.
struct Spill<S: Simd> {
    /// Whether the slide can spill this way at all. If not, `rays` means nothing.
    is_possible: bool,
    /// The neighbour, in tiles to the right and down.
    toward: Offset,
    /// The squares where the rays land in the neighbour.
    rays: u16x16<S>,
}

impl<S: Simd> Spill<S> {
    #[inline(always)]
    fn new(is_possible: bool, toward: Offset, rays: u16x16<S>) -> Spill<S> {
        Spill {
            is_possible,
            toward,
            rays,
        }
    }
}

impl Flood<'_> {
    /// Adds to `next` every unseen square that a slide from the frontier reaches, and wakes its
    /// tile. Returns how many tiles the rays crossed.
    #[inline(never)]
    pub(super) fn slide<S: Simd>(&mut self, simd: S) -> u64 {
        let plan = self.plan;
        let wraps = plan.frame.window.wraps();
        let mut crossed = 0;
        for slide in &plan.slides {
            for &stage in slide.stages {
                let is_simple = stage == PLAIN && slide.landings.is_none() && !wraps;
                crossed += if is_simple {
                    self.cast::<S, true>(simd, slide, stage)
                } else {
                    self.cast::<S, false>(simd, slide, stage)
                };
            }
        }
        crossed
    }

    /// Runs one stage of a slide. With `SIMPLE` the cast is the constant [`SIMPLE_CAST`], so the
    /// compiler drops the other cases from the loop.
    #[inline(never)]
    fn cast<S: Simd, const SIMPLE: bool>(&mut self, simd: S, slide: &Slide, stage: Stage) -> u64 {
        let offset = slide.offset;
        let general = Cast {
            stage,
            wraps: self.plan.frame.window.wraps(),
            landings: slide.landings,
            rests: slide.rests,
        };
        simd.vectorize(
            #[inline(always)]
            || {
                let cast = if SIMPLE { SIMPLE_CAST } else { general };
                self.cast_rays(cast, &Stride::new(simd, offset))
            },
        )
    }

    /// Crosses tiles in the direction of travel until no ray is left, and returns their number.
    #[inline(always)]
    fn cast_rays<S: Simd>(&mut self, cast: Cast, hop: &Stride<S>) -> u64 {
        // A local copy, which the loop can keep in registers.
        let frame = self.plan.frame;
        if cast.stage.from == Origin::Hurdles {
            mem::swap(&mut self.pending, &mut self.hurdled);
        } else {
            for (word, tiles) in self.fresh.words() {
                self.pending.insert_word(word, tiles);
            }
        }
        let (dx, dy) = hop.offset;
        let ascending = dy > 0 || (dy == 0 && dx > 0);
        let mut crossed = 0;
        let mut farthest = None;
        while let Some(tile) = self.pending.pop(ascending) {
            crossed += 1;
            // Rays that enter by the side can bring the loop back to a tile. The rays that start
            // in a tile set out only the first time.
            let is_first = farthest.is_none_or(|farthest| {
                if ascending {
                    tile > farthest
                } else {
                    tile < farthest
                }
            });
            farthest = if is_first { Some(tile) } else { farthest };
            self.cross(&frame, cast, hop, tile, is_first);
        }
        crossed
    }

    /// Takes the rays in a tile's inbox across it, and its own rays too if `is_first`.
    #[inline(always)]
    fn cross<S: Simd>(
        &mut self,
        frame: &Frame,
        cast: Cast,
        hop: &Stride<S>,
        tile: usize,
        is_first: bool,
    ) {
        let simd = hop.simd;
        let word = frame.first_word(tile);
        let arrived = load(simd, self.inbox, word);
        let unseen = load(simd, self.unseen, word);
        self.inbox[word..word + TILE_SIDE].fill(0);

        let mut through = self.passed_over(cast.stage.over, word, unseen);
        let mut position = (0, 0);
        let mut in_window = u16x16::splat(simd, u16::MAX);
        if cast.wraps {
            // The halo's copies take no part. A ray that comes back to the frontier, where it set
            // out, stops there.
            position = ((tile % frame.pitch) as i32, (tile / frame.pitch) as i32);
            in_window = outlined!(inside(simd, frame, position));
            through &= if cast.stage.over == Over::Relays {
                in_window & !load(simd, self.frontier, word)
            } else {
                in_window
            };
        }
        let landings = self.mask(simd, frame, cast.landings, word);
        let rests = self.mask(simd, frame, cast.rests, word);
        through &= landings;
        let mut rays = arrived & through;
        if is_first {
            rays |= self.set_out(cast.stage.from, word, in_window, rests);
        }
        let rays = fill(hop, rays, through);

        // One more hop, first along `x` and then along `y`.
        let (dx, dy) = hop.offset;
        let stay = hop.across::<1>(rays);
        let beside = hop.out_by_side(rays);
        let landed = outlined!((down(stay, dy) | arrived) & (landings | !in_window));
        let (found, bitboard, tiles) = match cast.stage.to {
            Landing::Ends => (landed & unseen, &mut *self.next, &mut self.awake),
            Landing::Rests => (landed & unseen & rests, &mut *self.next, &mut self.awake),
            Landing::Hurdles => {
                let hurdles = landed & load(simd, self.impassable, word);
                (hurdles, &mut *self.hurdles, &mut self.hurdled)
            }
        };
        add(bitboard, word, found);
        tiles.insert(tile);

        // Rays leave over a seam within the tile, by the side, by the top or bottom, and by the
        // corner. `out` is the hop along `y`, as the next band sees it.
        let (right, below) = (dx.signum(), dy.signum());
        let out = dy - 16 * below;
        let spills = [
            Spill::new(cast.wraps, (0, 0), landed & !in_window),
            Spill::new(dx != 0, (right, 0), down(beside, dy)),
            Spill::new(dy != 0, (0, below), down(stay, out)),
            Spill::new(dx != 0 && dy != 0, (right, below), down(beside, out)),
        ];
        for spill in spills {
            self.pass_on(frame, cast.wraps, Crossing { tile, position }, &spill);
        }
    }

    /// The squares from which a ray continues, in the tile at `word`.
    #[inline(always)]
    fn passed_over<S: Simd>(&self, over: Over, word: usize, unseen: u16x16<S>) -> u16x16<S> {
        let simd = unseen.simd;
        let passable = load(simd, self.passable, word);
        outlined!(match over {
            Over::Nothing => u16x16::splat(simd, 0),
            Over::Passable => passable,
            Over::Relays if self.expandable.is_empty() => passable & unseen,
            Over::Relays => passable & (unseen | !load(simd, self.expandable, word)),
        })
    }

    /// The tile at `word` of the plan's mask with this index, or every square if there is no mask.
    #[inline(always)]
    fn mask<S: Simd>(
        &self,
        simd: S,
        frame: &Frame,
        index: Option<usize>,
        word: usize,
    ) -> u16x16<S> {
        match index {
            Some(index) => load(simd, self.masks, index * frame.len() + word),
            None => u16x16::splat(simd, u16::MAX),
        }
    }

    /// The rays that start in the tile at `word`. Hurdles are used up by this.
    #[inline(always)]
    fn set_out<S: Simd>(
        &mut self,
        from: Origin,
        word: usize,
        in_window: u16x16<S>,
        rests: u16x16<S>,
    ) -> u16x16<S> {
        let simd = rests.simd;
        match from {
            Origin::Frontier => load(simd, self.frontier, word) & in_window,
            Origin::Rests => outlined!(load(simd, self.frontier, word) & in_window & rests),
            Origin::Hurdles => {
                let hurdles = load(simd, self.hurdles, word);
                self.hurdles[word..word + TILE_SIDE].fill(0);
                hurdles
            }
        }
    }

    /// Puts rays that leave a tile into the inbox of the tile where they land.
    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, frame: &Frame, wraps: bool, from: Crossing, spill: &Spill<S>) {
        let (right, below) = spill.toward;
        let mut rays = spill.rays;
        if wraps && spill.is_possible {
            let position = (from.position.0 + right, from.position.1 + below);
            let beyond = rays & !outlined!(inside(rays.simd, frame, position));
            if outlined!(beyond.simd_eq(0).any_false()) {
                carry(
                    frame,
                    position,
                    beyond.to_array(),
                    self.inbox,
                    &mut self.pending,
                );
                rays ^= beyond;
            }
        }
        let offset = right as isize + below as isize * frame.pitch as isize;
        let neighbour = from.tile.wrapping_add_signed(offset);
        if spill.is_possible && neighbour < frame.tiles() && outlined!(rays.simd_eq(0).any_false())
        {
            add(self.inbox, frame.first_word(neighbour), rays);
            self.pending.insert(neighbour);
        }
    }
}

/// Adds squares to the tile of a bitboard that starts at `word`.
#[inline(always)]
fn add<S: Simd>(bitboard: &mut [u16], word: usize, squares: u16x16<S>) {
    let tile = load(squares.simd, bitboard, word) | squares;
    tile.store_slice(&mut bitboard[word..word + TILE_SIDE]);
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

/// Takes rays that have landed beyond the window across its seams, one by one. Rays beyond a side
/// that does not wrap are lost.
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
            if let Some(x) = wrapped(x, frame.window.x)
                && let Some(y) = wrapped(y, frame.window.y)
            {
                let at = Square::new(x, y);
                let (word, bit) = frame.locate(at);
                inbox[word] |= bit;
                pending.insert(frame.tile_of(at));
            }
            word &= word - 1;
        }
    }
}

/// The rays, and every square of the tile that they get to by landing only on `through`.
#[inline(always)]
fn fill<S: Simd>(hop: &Stride<S>, mut rays: u16x16<S>, mut through: u16x16<S>) -> u16x16<S> {
    rays = outlined!(round::<S, 1>(hop, rays, &mut through));
    rays = outlined!(round::<S, 2>(hop, rays, &mut through));
    rays = outlined!(round::<S, 4>(hop, rays, &mut through));
    outlined!(round::<S, 8>(hop, rays, &mut through))
}

/// One round of the fill, which moves rays by `HOPS` hops and prepares `through` for twice as many.
#[inline(always)]
fn round<S: Simd, const HOPS: usize>(
    hop: &Stride<S>,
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

/// A tile moved down by fewer than 16 `rows`, or up if `rows` is negative. What leaves it is lost.
#[inline(always)]
fn down<S: Simd>(tile: u16x16<S>, rows: i32) -> u16x16<S> {
    outlined!(tile << rows.max(0) as u32 >> (-rows).max(0) as u32)
}

/// The offset of a slide, and the byte shuffles that move a tile's columns by it.
struct Stride<S: Simd> {
    simd: S,
    offset: Offset,
    /// For 1, 2, 4 and 8 hops, and for what leaves by the side.
    shuffles: [u8x32<S>; 5],
}

impl<S: Simd> Stride<S> {
    #[inline(always)]
    fn new(simd: S, offset @ (dx, _): Offset) -> Self {
        let by = |columns: i32| column_shuffle(simd, columns.clamp(-16, 16));
        Stride {
            simd,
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

    /// The squares that one hop takes out by the tile's side, as they lie in the neighbour.
    #[inline(always)]
    fn out_by_side(&self, tile: u16x16<S>) -> u16x16<S> {
        shuffled(tile, self.shuffles[4])
    }
}
