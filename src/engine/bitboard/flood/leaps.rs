//! The kernels, which gather into a tile all that one leap from the frontier reaches.
//!
//! [`Leaps`] serves any piece, with a shift for each leap and each *leg*, a square that must be
//! passable for the leap to be made. The other kernels serve common pieces with fewer loads and
//! shifts, or with offsets that are compile-time constants.

use fearless_simd::{prelude::*, u16x16};
use smallvec::SmallVec;

use crate::board::TILE_SIDE;
use crate::dispatch::outlined;
use crate::engine::bitboard::shift::{Around, Bands, Shift};
use crate::engine::simd::Chunk;
use crate::moves::Offset;
use crate::rules::Hop;

/// One tile, and the bitboards that its moves depend on.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) pitch: usize,
    pub(super) tile: usize,
    pub(super) frontier: Around<'a>,
    pub(super) whole_frontier: Bands<'a>,
    /// The number of words in a bitboard.
    pub(super) bitboard_len: usize,
    /// Empty if no move needs it.
    pub(super) passable: &'a [u16],
    /// The plan's masks, one after another.
    pub(super) masks: &'a [u16],
    /// The squares of the tile that slides have reached.
    pub(super) slid: &'a Chunk,
}

impl<'a> Site<'a> {
    #[inline(always)]
    fn around(&self, bitboard: &'a [u16]) -> Around<'a> {
        Around::new(bitboard, self.pitch, self.tile)
    }

    /// The squares that `leaps` reach, where leap `i` can land only on the plan's mask `i`.
    #[inline(always)]
    fn masked<S: Simd>(&self, simd: S, leaps: &[Shift]) -> u16x16<S> {
        let frontier = self.frontier;
        let mut reached = u16x16::splat(simd, 0);
        let mut word = (self.tile + self.pitch + 1) * TILE_SIDE;
        for leap in leaps {
            reached |= leap.apply(simd, frontier)
                & u16x16::from_slice(simd, &self.masks[word..word + TILE_SIDE]);
            word += self.bitboard_len;
        }
        reached
    }
}

/// A kernel.
pub(super) trait Gather: Copy {
    /// The squares of the tile that one move from the frontier reaches.
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S>;
}

/// The frontier in a tile and in those above and below it, moved both left and right.
#[derive(Clone, Copy)]
struct Sideways<S: Simd> {
    above: u16x16<S>,
    middle: u16x16<S>,
    below: u16x16<S>,
}

impl<S: Simd> Sideways<S> {
    #[inline(always)]
    fn new(simd: S, frontier: Around<'_>, dx: i32) -> Sideways<S> {
        Sideways {
            above: frontier.moved(simd, 0, dx) | frontier.moved(simd, 0, -dx),
            middle: frontier.moved(simd, 1, dx) | frontier.moved(simd, 1, -dx),
            below: frontier.moved(simd, 2, dx) | frontier.moved(simd, 2, -dx),
        }
    }

    #[inline(always)]
    fn union(self, other: Sideways<S>) -> Sideways<S> {
        Sideways {
            above: self.above | other.above,
            middle: self.middle | other.middle,
            below: self.below | other.below,
        }
    }

    /// What lands in the tile when these squares move `dy` rows up and down. `dy` is not 0.
    #[inline(always)]
    fn up_and_down(self, dy: u32) -> u16x16<S> {
        outlined!(
            (self.middle << dy | self.middle >> dy)
                | (self.above >> (16 - dy) | self.below << (16 - dy))
        )
    }
}

/// The leaps `(±dx, ±dy)` for each of these offsets. Mirror images share their loads and shifts.
#[derive(Clone, Copy)]
pub(super) struct Mirrored<const N: usize>(pub(super) [Offset; N]);

impl<const N: usize> Gather for Mirrored<N> {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let frontier = site.frontier;
        let mut reached = u16x16::splat(simd, 0);
        for (dx, dy) in self.0 {
            reached |= match dy {
                0 => frontier.moved(simd, 1, dx) | frontier.moved(simd, 1, -dx),
                _ => Sideways::new(simd, frontier, dx).up_and_down(dy as u32),
            };
        }
        reached
    }
}

/// The knight, with constant offsets (benchmark "20% walls, knight").
#[derive(Clone, Copy)]
pub(super) struct Knight;

impl Gather for Knight {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let by_one = Sideways::new(simd, site.frontier, 1);
        let by_two = Sideways::new(simd, site.frontier, 2);
        by_one.up_and_down(2) | by_two.up_and_down(1)
    }
}

/// The knight plus the elephant, whose leaps of (2, 2) need no further loads (benchmark "20% walls,
/// knight + elephant").
#[derive(Clone, Copy)]
pub(super) struct KnightElephant;

impl Gather for KnightElephant {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let by_one = Sideways::new(simd, site.frontier, 1);
        let by_two = Sideways::new(simd, site.frontier, 2);
        by_one.union(by_two).up_and_down(2) | by_two.up_and_down(1)
    }
}

/// The wazir. It is so cheap to gather that offsets known only at run time would double its time.
#[derive(Clone, Copy)]
pub(super) struct Wazir;

impl Gather for Wazir {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        Mirrored([(1, 0), (0, 1)]).gather(simd, site)
    }
}

/// The wazir among blocked edges, in a forward search. It has a mask for each move, in their order.
#[derive(Clone, Copy)]
pub(super) struct MaskedWazir;

impl Gather for MaskedWazir {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        site.masked(
            simd,
            &[
                Shift::new((0, -1)),
                Shift::new((-1, 0)),
                Shift::new((1, 0)),
                Shift::new((0, 1)),
            ],
        )
    }
}

/// The king: one square along `x` or none, and then one along `y` or none. That includes staying
/// put, which finds nothing unseen.
#[derive(Clone, Copy)]
pub(super) struct King;

impl Gather for King {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let frontier = site.frontier;
        let above =
            frontier.moved(simd, 0, -1) | frontier.moved(simd, 0, 0) | frontier.moved(simd, 0, 1);
        let middle =
            frontier.moved(simd, 1, -1) | frontier.moved(simd, 1, 0) | frontier.moved(simd, 1, 1);
        let below =
            frontier.moved(simd, 2, -1) | frontier.moved(simd, 2, 0) | frontier.moved(simd, 2, 1);
        middle | (middle << 1 | middle >> 1) | (above >> 15 | below << 15)
    }
}

/// The king that cuts no corners. Its legs are the four neighbours of the square where it lands.
#[derive(Clone, Copy)]
pub(super) struct KingNoCorners;

impl Gather for KingNoCorners {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let frontier = site.frontier;
        let passable = site.around(site.passable);
        let (down, up) = (Shift::new((0, 1)), Shift::new((0, -1)));
        let (above, below) = (down.apply(simd, passable), up.apply(simd, passable));
        let mut reached = down.apply(simd, frontier) | up.apply(simd, frontier);
        for dx in [-1, 1] {
            let diagonal = Shift { dx, ..down }.apply(simd, frontier) & above
                | Shift { dx, ..up }.apply(simd, frontier) & below;
            reached |= frontier.moved(simd, 1, dx) | diagonal & passable.moved(simd, 1, dx);
        }
        reached
    }
}

/// Any leaps, with their legs.
#[derive(Default)]
pub(super) struct Leaps {
    /// The leaps without legs that stay in their row, each as an [`Around::first_word`].
    along_row: SmallVec<[usize; 8]>,
    /// The leaps without legs that go down, and those that go up.
    slanted: [SmallVec<[Slant; 8]>; 2],
    lame: SmallVec<[Lame; 8]>,
    /// The legs of every lame leap in turn.
    legs: SmallVec<[Shift; 8]>,
    /// The leaps that have a mask in the plan, in place of their legs.
    masked: SmallVec<[Shift; 8]>,
}

/// A leap with legs, which must be passable.
#[derive(Clone, Copy)]
struct Lame {
    leap: Shift,
    leg_count: usize,
}

/// A leap that leaves its row.
#[derive(Clone, Copy)]
struct Slant {
    /// See [`Around::first_word`].
    first: usize,
    /// How far the upper band's rows move up.
    up: u32,
    /// How far the lower band's rows move down.
    down: u32,
}

impl Leaps {
    pub(super) fn new(all: &[Hop<'_>]) -> Leaps {
        let mut kernel = Leaps::default();
        for leap in all {
            if !leap.is_masked_by_terrain() {
                kernel.masked.push(Shift::new(leap.offset()));
                continue;
            }
            let (dx, dy) = leap.offset();
            let legs_before = kernel.legs.len();
            leap.each_leg(|leg| kernel.legs.push(Shift::new(leg)));
            match (kernel.legs.len() - legs_before, dy.rem_euclid(16) as u32) {
                (0, 0) => kernel.along_row.push(Around::first_word(dx)),
                (0, down) => kernel.slanted[usize::from(dy < 0)].push(Slant {
                    first: Around::first_word(dx),
                    up: 16 - down,
                    down,
                }),
                (leg_count, _) => kernel.lame.push(Lame {
                    leap: Shift::new((dx, dy)),
                    leg_count,
                }),
            }
        }
        kernel
    }

    /// The cost of one visit to a tile, in shifts of a bitboard.
    pub(super) fn shifts(&self) -> u64 {
        (self.along_row.len()
            + self.slanted[0].len()
            + self.slanted[1].len()
            + self.lame.len()
            + self.legs.len()
            + self.masked.len()) as u64
    }

    /// A copy that a loop can keep in registers.
    #[inline(always)]
    pub(super) fn lists(&self) -> Lists<'_> {
        Lists {
            along_row: &self.along_row,
            slanted: [&self.slanted[0], &self.slanted[1]],
            lame: &self.lame,
            legs: &self.legs,
            masked: &self.masked,
        }
    }
}

/// The lists of [`Leaps`] as plain slices, which need no check for inline storage.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a> {
    along_row: &'a [usize],
    slanted: [&'a [Slant]; 2],
    lame: &'a [Lame],
    legs: &'a [Shift],
    masked: &'a [Shift],
}

impl Gather for Lists<'_> {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, site: Site<'_>) -> u16x16<S> {
        let frontier = site.frontier;
        let mut reached = u16x16::load_array_ref(simd, site.slid);
        for &first in self.along_row {
            reached |= frontier.load(simd, 1, first);
        }
        for band in 0..2 {
            for &Slant { first, up, down } in self.slanted[band] {
                reached |= frontier.load(simd, band, first) >> up
                    | frontier.load(simd, band + 1, first) << down;
            }
        }
        reached |= site.masked(simd, self.masked);
        if !self.lame.is_empty() {
            let passable = site.around(site.passable);
            let mut legs = self.legs.iter();
            for &Lame { leap, leg_count } in self.lame {
                let mut landed = leap.apply(simd, frontier);
                for leg in legs.by_ref().take(leg_count) {
                    landed &= leg.apply(simd, passable);
                }
                reached |= landed;
            }
        }
        reached
    }
}
