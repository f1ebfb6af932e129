//! A better lower bound, from whole maps that were made beforehand.
//!
//! By the triangle inequality, a route from `a` to `b` takes at least the steps from a *landmark* to `b`, less those from it
//! to `a`. This is ALT: A. V. Goldberg and C. Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.

use alloc::vec::Vec;

use fearless_simd::{Level, i32x16, prelude::*};

use crate::dispatch::vectorize;
use crate::{Board, Square};

pub(crate) const LANDMARKS: usize = 16;

/// The steps of a square that a landmark does not reach. All others are less than a quarter of this.
pub(crate) const BEYOND: i32 = 1 << 30;

/// A square's steps from each landmark, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Bearings(pub(crate) [i32; LANDMARKS]);

pub(crate) struct Landmarks {
    /// The bounds hold on any board that is [no easier](Board::is_no_easier_than).
    pub(crate) board: Board,
    /// Whether every route can be travelled backwards in as many steps, so that the difference counts either way.
    pub(crate) is_two_way: bool,
    pub(crate) level: Level,
    /// In row-major order.
    pub(crate) squares: Vec<Bearings>,
}

impl Landmarks {
    /// A route has to be able to go on from `from`, and to end on `to`.
    #[inline(never)]
    pub(crate) fn bound(&self, from: Square, to: Square) -> u32 {
        let [from, to] =
            [from, to].map(|at| &self.squares[(at.y * self.board.width() + at.x) as usize].0);
        vectorize!(self.level, simd => {
            let gaps = i32x16::load_array_ref(simd, to) - i32x16::load_array_ref(simd, from);
            (if self.is_two_way { gaps.max(-gaps) } else { gaps }).reduce_max().max(0) as u32
        })
    }

    /// Whether they prove that there is no such route.
    pub(crate) fn separate(&self, from: Square, to: Square) -> bool {
        self.bound(from, to) >= BEYOND as u32 / 2
    }
}
