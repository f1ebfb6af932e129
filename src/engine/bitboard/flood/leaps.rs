//! Gathers into a tile all that one leap from the frontier reaches.

use fearless_simd::{prelude::*, u16x16};
use smallvec::SmallVec;

use crate::dispatch::outlined;
use crate::engine::bitboard::shift::{Around, Bands, Shift};
use crate::engine::simd::{Chunk, LANES};
use crate::moves::Offset;
use crate::rules::Hop;

/// One tile, and the bitboards that its moves depend on.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) pitch: usize,
    pub(super) tile: usize,
    pub(super) frontier: Around<'a>,
    pub(super) whole_frontier: Bands<'a>,
    /// The words in a bitboard.
    pub(super) len: usize,
    /// Empty if no move needs it.
    pub(super) passable: &'a [u16],
    /// The bitboards of the plan's planes, one after another.
    pub(super) planes: &'a [u16],
    /// The squares of the tile that slides have reached.
    pub(super) slid: &'a Chunk,
}

impl<'a> Site<'a> {
    #[inline(always)]
    fn around(&self, bitboard: &'a [u16]) -> Around<'a> {
        Around::new(bitboard, self.pitch, self.tile)
    }

    /// What the leaps reach that have the first planes for their masks.
    #[inline(always)]
    fn masked<S: Simd>(&self, simd: S, leaps: &[Shift]) -> u16x16<S> {
        let (frontier, mut hit, mut word) = (
            self.frontier,
            u16x16::splat(simd, 0),
            (self.tile + self.pitch + 1) * LANES,
        );
        for leap in leaps {
            hit |= leap.apply(simd, frontier)
                & u16x16::from_slice(simd, &self.planes[word..word + LANES]);
            word += self.len;
        }
        hit
    }
}

pub(super) trait Gather: Copy {
    /// The squares of the tile that one move from the frontier reaches.
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S>;
}

/// The frontier in a tile and in those above and below it, moved both left and right.
#[derive(Clone, Copy)]
struct Sideways<S: Simd> {
    above: u16x16<S>,
    level: u16x16<S>,
    below: u16x16<S>,
}

impl<S: Simd> Sideways<S> {
    #[inline(always)]
    fn new(simd: S, frontier: Around<'_>, dx: i32) -> Sideways<S> {
        Sideways {
            above: frontier.moved(simd, 0, dx) | frontier.moved(simd, 0, -dx),
            level: frontier.moved(simd, 1, dx) | frontier.moved(simd, 1, -dx),
            below: frontier.moved(simd, 2, dx) | frontier.moved(simd, 2, -dx),
        }
    }

    #[inline(always)]
    fn union(self, other: Sideways<S>) -> Sideways<S> {
        Sideways {
            above: self.above | other.above,
            level: self.level | other.level,
            below: self.below | other.below,
        }
    }

    /// What lands in the tile when these squares move `dy` rows up and down. `dy` is not 0.
    #[inline(always)]
    fn up_and_down(self, dy: u32) -> u16x16<S> {
        outlined!(
            (self.level << dy | self.level >> dy)
                | (self.above >> (16 - dy) | self.below << (16 - dy))
        )
    }
}

/// The leaps `(±dx, ±dy)` for each of these offsets. Mirror images share their loads and shifts.
#[derive(Clone, Copy)]
pub(super) struct Mirrored<const N: usize>(pub(super) [Offset; N]);

impl<const N: usize> Gather for Mirrored<N> {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let (frontier, mut hit) = (visit.frontier, u16x16::splat(simd, 0));
        for (dx, dy) in self.0 {
            hit |= match dy {
                0 => frontier.moved(simd, 1, dx) | frontier.moved(simd, 1, -dx),
                _ => Sideways::new(simd, frontier, dx).up_and_down(dy as u32),
            };
        }
        hit
    }
}

/// The knight, with constant offsets (benchmark "20% walls, knight").
#[derive(Clone, Copy)]
pub(super) struct Knight;

impl Gather for Knight {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let by_one = Sideways::new(simd, visit.frontier, 1);
        let by_two = Sideways::new(simd, visit.frontier, 2);
        by_one.up_and_down(2) | by_two.up_and_down(1)
    }
}

/// The knight plus the elephant, whose leaps of (2, 2) need no further loads (benchmark "20% walls, knight + elephant").
#[derive(Clone, Copy)]
pub(super) struct KnightElephant;

impl Gather for KnightElephant {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let by_one = Sideways::new(simd, visit.frontier, 1);
        let by_two = Sideways::new(simd, visit.frontier, 2);
        by_one.union(by_two).up_and_down(2) | by_two.up_and_down(1)
    }
}

/// The wazir. It is so cheap to gather that offsets known only at run time would take as long again.
#[derive(Clone, Copy)]
pub(super) struct Wazir;

impl Gather for Wazir {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        Mirrored([(1, 0), (0, 1)]).gather(simd, visit)
    }
}

/// The same among edges, going forwards: a plane for each of its moves, in their order.
#[derive(Clone, Copy)]
pub(super) struct MaskedWazir;

impl Gather for MaskedWazir {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        visit.masked(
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

/// The king: one move along `x` or none, and then the same along `y`. Staying put finds nothing.
#[derive(Clone, Copy)]
pub(super) struct King;

impl Gather for King {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let frontier = visit.frontier;
        let above =
            frontier.moved(simd, 0, -1) | frontier.moved(simd, 0, 0) | frontier.moved(simd, 0, 1);
        let level =
            frontier.moved(simd, 1, -1) | frontier.moved(simd, 1, 0) | frontier.moved(simd, 1, 1);
        let below =
            frontier.moved(simd, 2, -1) | frontier.moved(simd, 2, 0) | frontier.moved(simd, 2, 1);
        level | (level << 1 | level >> 1) | (above >> 15 | below << 15)
    }
}

/// The king that cuts no corners. Its legs are the four neighbours of the square where it lands.
#[derive(Clone, Copy)]
pub(super) struct KingNoCorners;

impl Gather for KingNoCorners {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let (frontier, passable) = (visit.frontier, visit.around(visit.passable));
        let (down, up) = (Shift::new((0, 1)), Shift::new((0, -1)));
        let (above, below) = (down.apply(simd, passable), up.apply(simd, passable));
        let mut hit = down.apply(simd, frontier) | up.apply(simd, frontier);
        for dx in [-1, 1] {
            let diagonal = Shift { dx, ..down }.apply(simd, frontier) & above
                | Shift { dx, ..up }.apply(simd, frontier) & below;
            hit |= frontier.moved(simd, 1, dx) | diagonal & passable.moved(simd, 1, dx);
        }
        hit
    }
}

/// Any leaps, with their legs.
#[derive(Default)]
pub(super) struct Leaps {
    /// Those without legs, by where their rows come from: the tile's own band alone, the one above too, or the one below.
    level: SmallVec<[usize; 8]>,
    slanted: [SmallVec<[Slant; 8]>; 2],
    /// The others, each with the number of its legs.
    lame: SmallVec<[(Shift, usize); 8]>,
    /// Those of every lame leap in turn.
    legs: SmallVec<[Shift; 8]>,
    /// Those that have a plane for their mask.
    masked: SmallVec<[Shift; 8]>,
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
            let ((dx, dy), before) = (leap.offset(), kernel.legs.len());
            leap.each_leg(|leg| kernel.legs.push(Shift::new(leg)));
            match (kernel.legs.len() - before, dy.rem_euclid(16) as u32) {
                (0, 0) => kernel.level.push(Around::first_word(dx)),
                (0, down) => kernel.slanted[usize::from(dy < 0)].push(Slant {
                    first: Around::first_word(dx),
                    up: 16 - down,
                    down,
                }),
                (legs, _) => kernel.lame.push((Shift::new((dx, dy)), legs)),
            }
        }
        kernel
    }

    pub(super) fn shifts(&self) -> u64 {
        (self.level.len()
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
            level: &self.level,
            slanted: [&self.slanted[0], &self.slanted[1]],
            lame: &self.lame,
            legs: &self.legs,
            masked: &self.masked,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lists<'a> {
    level: &'a [usize],
    slanted: [&'a [Slant]; 2],
    lame: &'a [(Shift, usize)],
    legs: &'a [Shift],
    masked: &'a [Shift],
}

impl Gather for Lists<'_> {
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, visit: Site<'_>) -> u16x16<S> {
        let (frontier, mut hit) = (visit.frontier, u16x16::load_array_ref(simd, visit.slid));
        for &first in self.level {
            hit |= frontier.load(simd, 1, first);
        }
        for band in 0..2 {
            for &Slant { first, up, down } in self.slanted[band] {
                hit |= frontier.load(simd, band, first) >> up
                    | frontier.load(simd, band + 1, first) << down;
            }
        }
        hit |= visit.masked(simd, self.masked);
        if !self.lame.is_empty() {
            let (passable, mut legs) = (visit.around(visit.passable), self.legs.iter());
            for &(leap, count) in self.lame {
                let mut landed = leap.apply(simd, frontier);
                for leg in legs.by_ref().take(count) {
                    landed &= leg.apply(simd, passable);
                }
                hit |= landed;
            }
        }
        hit
    }
}
