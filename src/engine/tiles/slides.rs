//! The slides of rooks, bishops and queens: all rays of one direction cross a tile at once, by doubling.

use fearless_simd::{prelude::*, u16x16};

use super::flood::Flood;
use crate::engine::lanes::LANES;

impl Flood<'_> {
    /// Adds to `next` every unseen square that a slide from the frontier reaches, and wakes its tile. Returns how many
    /// tiles the rays crossed.
    #[inline(never)]
    pub(super) fn slide<S: Simd>(&mut self, simd: S) -> u64 {
        let slides = &self.plan.slides;
        let cast = |&direction| match direction {
            (1, 0) => self.cast::<S, 1, 0>(simd),
            (-1, 0) => self.cast::<S, -1, 0>(simd),
            (0, 1) => self.cast::<S, 0, 1>(simd),
            (0, -1) => self.cast::<S, 0, -1>(simd),
            (1, 1) => self.cast::<S, 1, 1>(simd),
            (-1, 1) => self.cast::<S, -1, 1>(simd),
            (1, -1) => self.cast::<S, 1, -1>(simd),
            _ => self.cast::<S, -1, -1>(simd),
        };
        slides.iter().map(cast).sum()
    }

    /// A function for each direction: an unoptimised build takes minutes over all eight in one.
    #[inline(never)]
    fn cast<S: Simd, const DX: i32, const DY: i32>(&mut self, simd: S) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || self.cast_rays::<S, DX, DY>(simd),
        )
    }

    #[inline(always)]
    fn cast_rays<S: Simd, const DX: i32, const DY: i32>(&mut self, simd: S) -> u64 {
        let frame = self.plan.frame;
        let load = |plane: &[u16], word: usize| u16x16::from_slice(simd, &plane[word..word + LANES]);
        // `waking` is free until the tiles are visited, and is left empty again.
        let pending = &mut self.waking;
        self.fresh.words().for_each(|(word, tiles)| pending.insert_word(word, tiles));
        let mut crossed = 0;
        let ascending = DY > 0 || (DY == 0 && DX > 0);
        let mut farthest = None;
        while let Some(tile) = pending.pop(ascending) {
            crossed += 1;
            // Two of the diagonals come back to a tile when rays enter it by the side. Its own set out only once.
            let is_first = farthest.is_none_or(|farthest| if ascending { tile > farthest } else { tile < farthest });
            farthest = if is_first { Some(tile) } else { farthest };
            let word = frame.first_word(tile);
            let (arrived, unseen) = (load(self.inbox, word), load(self.unseen, word));
            self.inbox[word..word + LANES].fill(0);

            // A ray stops at a square that the search has gone on from, since that square has cast the rest of it.
            let mut through = load(self.passable, word);
            if self.landable.is_empty() {
                through &= unseen;
            } else {
                through &= unseen | !load(self.landable, word);
            }
            let mut rays = arrived & through;
            if is_first {
                rays |= load(self.frontier, word);
            }
            rays |= through & moved::<S, DX, DY, 1>(rays);
            through &= moved::<S, DX, DY, 1>(through);
            rays |= through & moved::<S, DX, DY, 2>(rays);
            through &= moved::<S, DX, DY, 2>(through);
            rays |= through & moved::<S, DX, DY, 4>(rays);
            through &= moved::<S, DX, DY, 4>(through);
            rays |= through & moved::<S, DX, DY, 8>(rays);

            let hit = (moved::<S, DX, DY, 1>(rays) | arrived) & unseen;
            (load(self.next, word) | hit).store_slice(&mut self.next[word..word + LANES]);
            self.awake.insert(tile);

            // What leaves by the side, by the top or bottom, and by the corner.
            let (side, end) = (across::<S, DX, 15>(rays, true), down::<S, DY, 15>(rays, true));
            let spills = [
                (DX != 0, DX as isize, down::<S, DY, 1>(side, false)),
                (DY != 0, DY as isize * frame.pitch as isize, across::<S, DX, 1>(end, false)),
                (DX != 0 && DY != 0, DX as isize + DY as isize * frame.pitch as isize, down::<S, DY, 15>(side, true)),
            ];
            for (possible, distance, spill) in spills {
                let neighbour = tile.wrapping_add_signed(distance);
                if possible && neighbour < frame.tiles() && spill.simd_eq(0).any_false() {
                    let word = frame.first_word(neighbour);
                    (load(self.inbox, word) | spill).store_slice(&mut self.inbox[word..word + LANES]);
                    pending.insert(neighbour);
                }
            }
        }
        crossed
    }
}

/// A tile moved `BY` squares in a direction. What leaves it is lost.
#[inline(always)]
fn moved<S: Simd, const DX: i32, const DY: i32, const BY: usize>(tile: u16x16<S>) -> u16x16<S> {
    across::<S, DX, BY>(down::<S, DY, BY>(tile, false), false)
}

#[inline(always)]
fn across<S: Simd, const DX: i32, const BY: usize>(tile: u16x16<S>, against: bool) -> u16x16<S> {
    match if against { -DX } else { DX } {
        1 => to_right::<S, BY>(tile),
        -1 => to_left::<S, BY>(tile),
        _ => tile,
    }
}

// Unoptimised, each of these two is tens of kilobytes, so they are not forced inline.
#[inline]
fn to_right<S: Simd, const BY: usize>(tile: u16x16<S>) -> u16x16<S> {
    tile.simd.vectorize(
        #[inline(always)]
        || tile.shift_elements_right::<BY>(0),
    )
}

#[inline]
fn to_left<S: Simd, const BY: usize>(tile: u16x16<S>) -> u16x16<S> {
    tile.simd.vectorize(
        #[inline(always)]
        || tile.shift_elements_left::<BY>(0),
    )
}

#[inline(always)]
fn down<S: Simd, const DY: i32, const BY: usize>(tile: u16x16<S>, against: bool) -> u16x16<S> {
    match if against { -DY } else { DY } {
        1 => tile << BY as u32,
        -1 => tile >> BY as u32,
        _ => tile,
    }
}
