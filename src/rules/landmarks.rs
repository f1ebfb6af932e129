//! A lower bound that knows the walls, from whole maps that `prepare` has made.
//!
//! By the triangle inequality, a route from `a` to `b` takes at least the steps from a *landmark*
//! to `b`, less the steps from the landmark to `a`. The same holds of the steps *to* a
//! landmark, if they are stored negated. This is ALT: A. V. Goldberg and C. Harrelson,
//! "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.

use alloc::vec::Vec;

use fearless_simd::{Level, i32x16, prelude::*};

use crate::Square;
use crate::board::lanes;
use crate::dispatch::vectorize;

pub(crate) const LANDMARKS: usize = 16;

/// The steps of a square that a landmark does not reach. Real distances are less than a quarter of
/// this.
pub(crate) const BEYOND: i32 = 1 << 30;

/// A square's steps from each landmark, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct LandmarkDistances(pub(crate) [i32; LANDMARKS]);

/// The distance of every square of a board from each of [`LANDMARKS`] squares.
pub(crate) struct Landmarks {
    /// The board's width.
    pub(crate) width: i32,
    /// Whether every route can be travelled backwards in as many steps, so that the difference
    /// counts either way.
    pub(crate) is_two_way: bool,
    pub(crate) level: Level,
    /// In row-major order.
    pub(crate) squares: Vec<LandmarkDistances>,
}

/// The landmarks' bound on the steps to the nearest of some goals.
pub(crate) struct LandmarkBound<'a> {
    landmarks: &'a Landmarks,
    /// For each landmark, the steps to its nearest goal.
    nearest: [i32; LANDMARKS],
    /// For each landmark, the steps to its farthest goal. [`BEYOND`] unless routes are two-way,
    /// which turns off the bound that uses it.
    farthest: [i32; LANDMARKS],
}

impl Landmarks {
    fn distances_of(&self, at: Square) -> &[i32; LANDMARKS] {
        &self.squares[(at.y * self.width + at.x) as usize].0
    }
}

impl<'a> LandmarkBound<'a> {
    /// A move must be able to end on each goal.
    pub(crate) fn new(landmarks: &'a Landmarks, goals: impl Iterator<Item = Square>) -> Self {
        let mut nearest = [BEYOND; LANDMARKS];
        let mut farthest = [if landmarks.is_two_way { 0 } else { BEYOND }; LANDMARKS];
        for distances in goals.map(|goal| landmarks.distances_of(goal)) {
            nearest = lanes(|landmark| nearest[landmark].min(distances[landmark]));
            farthest = lanes(|landmark| farthest[landmark].max(distances[landmark]));
        }
        LandmarkBound {
            landmarks,
            nearest,
            farthest,
        }
    }

    /// The bound for a square that a route may pass through. It means nothing on a wall or a trap.
    #[inline(never)]
    pub(super) fn steps_from(&self, at: Square) -> u32 {
        let own = self.landmarks.distances_of(at);
        vectorize!(self.landmarks.level, simd => {
            let own = i32x16::load_array_ref(simd, own);
            let outward = i32x16::load_array_ref(simd, &self.nearest) - own;
            let inward = own - i32x16::load_array_ref(simd, &self.farthest);
            outward.max(inward).reduce_max().max(0) as u32
        })
    }

    /// Whether the landmarks prove that no route leads from `at` to a goal. `at` must not be a wall
    /// or a trap.
    pub(crate) fn rules_out(&self, at: Square) -> bool {
        self.steps_from(at) >= BEYOND as u32 / 2
    }
}
