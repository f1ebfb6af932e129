//! The finite table that answers every target in the cone of one face of the hull.
//!
//! Let the moves `a` and `b` be the ends of the face. Some shortest route to any target between
//! them is an *opening* of a few moves, followed by nothing but `a` and `b`. [`Cone::new`] finds
//! the openings by Dijkstra's search, and [`Cone::route`] takes the best that can lead to a target.
//!
//! 1. Squares are measured in multiples of `a` and `b`, scaled to whole numbers. Squares that
//!    differ by whole multiples of `a` and `b` form a *class*, and share one list of openings.
//! 2. The search goes in order of [`Opening::excess`], which `a` and `b` leave unchanged.
//! 3. An opening is *covered*, and dropped, if an earlier one reaches its square by adding only `a`
//!    and `b`. A [`Staircase`] for each class tests this by binary search.
//! 4. An opening that falls below a *floor* in either coordinate is lifted by adding `a` or `b`.
//!    With the dropping of covered openings, this makes the search finite.
//!
//! docs/proofs.md has the proof.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::hull::{Vector, cross};
use super::{Extent, RouteSummary};
use crate::Result;
use crate::limits::{self, Allowance};

/// The table for the targets between two moves `a` and `b`.
///
/// A square `p` has the *cone coordinates* `(cross(p, b), cross(a, p))`, so `a` is `(area, 0)` and
/// `b` is `(0, area)`. The square is in the cone if neither coordinate is negative.
#[derive(Clone)]
pub(super) struct Cone {
    a: Vector,
    b: Vector,
    /// The area of the parallelogram of `a` and `b`, which is also the number of classes.
    area: i64,
    /// The gap between the second coordinates of the classes that share their first.
    spacing: i64,
    /// For each class, the openings in the cone that are not covered, least excess first.
    openings: Vec<Vec<Opening>>,
}

/// The first moves of a route, whose other moves are all `a` and `b`.
///
/// The order of the fields is the order in which the search tries openings.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    /// `area` × the number of moves, minus both coordinates of `at`. It measures what the opening
    /// loses against reaching `at` by fractions of `a` and `b`, and is never negative.
    excess: i64,
    /// The sum of the coordinates of `at`, which breaks ties in `excess`.
    progress: i64,
    /// Where the opening ends, in cone coordinates.
    at: Vector,
    extent: Extent,
}

/// What the search knows of one class.
#[derive(Clone, Default)]
struct Class {
    /// Whether any opening has reached the class.
    reached: bool,
    /// Where the expanded openings end.
    above_floor: Staircase,
    /// Where the expanded openings end once they are lifted into the cone.
    in_cone: Staircase,
}

/// A leap other than `a` and `b`.
struct OtherLeap {
    on_board: Vector,
    in_cone_coordinates: Vector,
}

impl Cone {
    /// `a` and `b` must be the ends of a face of the hull of `leaps`.
    pub(super) fn new(
        a: Vector,
        b: Vector,
        leaps: &[Vector],
        budget: &mut Allowance,
    ) -> Result<Cone> {
        let area = cross(a, b);
        budget.spend(area as u64)?;
        let mut cone = Cone {
            a,
            b,
            area,
            spacing: area / gcd(b.0.abs(), b.1.abs()),
            openings: limits::filled(area as usize, Vec::new())?,
        };
        let others: Vec<_> = leaps
            .iter()
            .filter(|&&leap| leap != a && leap != b)
            .map(|&leap| OtherLeap {
                on_board: leap,
                in_cone_coordinates: cone.coordinates(leap),
            })
            .collect();
        cone.find_openings(&others, budget)?;
        Ok(cone)
    }

    /// Fills `self.openings` by Dijkstra's search, from the opening of no moves.
    fn find_openings(&mut self, others: &[OtherLeap], budget: &mut Allowance) -> Result<()> {
        let area = self.area;
        // The moves of any route can be ordered to stay within two moves of the straight line to
        // its target, and therefore above this floor.
        let floor = others.iter().fold((0, 0), |floor, leap| {
            let by = leap.in_cone_coordinates;
            (floor.0.min(2 * by.0), floor.1.min(2 * by.1))
        });

        let mut classes = limits::filled(area as usize, Class::default())?;
        classes[0].reached = true;
        let mut queue = BinaryHeap::from([Reverse(Opening::default())]);
        // The number of reached classes that hold a target to which no listed opening leads. Once
        // it is 0, no later opening can serve a new target.
        let mut unserved = 1;
        while unserved > 0
            && let Some(Reverse(opening)) = queue.pop()
        {
            let index = self.class(opening.at);
            if !classes[index].above_floor.insert(opening.at) {
                continue;
            }
            let usable = self.lift(opening, (0, 0));
            if classes[index].in_cone.insert(usable.at) {
                self.openings[index].push(usable);
                let serves_whole_class = usable.at.0 < area && usable.at.1 < area;
                unserved -= usize::from(serves_whole_class);
            }
            budget.spend(others.len() as u64)?;
            for leap in others {
                let next = self.lift(self.extend(opening, leap), floor);
                let class = &mut classes[self.class(next.at)];
                unserved += usize::from(!class.reached);
                class.reached = true;
                if !class.above_floor.covers(next.at) {
                    queue.push(Reverse(next));
                }
            }
        }
        Ok(())
    }

    /// Adds one leap to an opening, and leaves its `progress` for [`Cone::lift`] to set.
    #[inline]
    fn extend(&self, opening: Opening, leap: &OtherLeap) -> Opening {
        let by = leap.in_cone_coordinates;
        Opening {
            excess: opening.excess + self.area - by.0 - by.1,
            at: (opening.at.0 + by.0, opening.at.1 + by.1),
            extent: opening.extent.with(leap.on_board),
            ..opening
        }
    }

    /// Converts an offset on the board to cone coordinates.
    #[inline]
    fn coordinates(&self, square: Vector) -> Vector {
        (cross(square, self.b), cross(self.a, square))
    }

    /// The index, below `area`, of the class of a square in cone coordinates.
    #[inline]
    fn class(&self, at: Vector) -> usize {
        let first = at.0.rem_euclid(self.area);
        // If the first coordinate alone tells the classes apart, two divisions are saved.
        let second = if self.spacing == self.area {
            0
        } else {
            at.1.rem_euclid(self.area) / self.spacing
        };
        (first + second) as usize
    }

    /// Adds the fewest moves `a` and `b` that bring both coordinates to `floor` or above.
    fn lift(&self, mut opening: Opening, floor: Vector) -> Opening {
        for (coordinate, floor, leap) in [
            (&mut opening.at.0, floor.0, self.a),
            (&mut opening.at.1, floor.1, self.b),
        ] {
            if *coordinate < floor {
                *coordinate = floor + (*coordinate - floor).rem_euclid(self.area);
                opening.extent = opening.extent.with(leap);
            }
        }
        Opening {
            progress: opening.at.0 + opening.at.1,
            ..opening
        }
    }

    #[inline]
    pub(super) fn contains(&self, target: Vector) -> bool {
        let at = self.coordinates(target);
        at.0 >= 0 && at.1 >= 0
    }

    /// A shortest route to a target of this cone.
    #[inline]
    pub(super) fn route(&self, target: Vector) -> Option<RouteSummary> {
        let at = self.coordinates(target);
        let opening = self.openings[self.class(at)]
            .iter()
            .find(|opening| opening.at.0 <= at.0 && opening.at.1 <= at.1)?;
        let mut extent = opening.extent;
        for (leap, used) in [(self.a, opening.at.0 < at.0), (self.b, opening.at.1 < at.1)] {
            extent = if used { extent.with(leap) } else { extent };
        }
        Some(RouteSummary {
            steps: (at.0 + at.1 + opening.excess) as u64 / self.area as u64,
            extent,
        })
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A Pareto front: points of which none covers another, sorted by the first coordinate.
///
/// A point *covers* those that are at least as great as it in both coordinates.
#[derive(Clone, Default)]
struct Staircase(Vec<Vector>);

impl Staircase {
    fn covers(&self, at: Vector) -> bool {
        // The second coordinate falls as the first rises, so the last candidate is the lowest.
        let candidates = self.0.partition_point(|point| point.0 <= at.0);
        self.0[..candidates]
            .last()
            .is_some_and(|point| point.1 <= at.1)
    }

    /// Adds a point in place of those that it covers. Returns `false` if it is itself covered.
    fn insert(&mut self, at: Vector) -> bool {
        if self.covers(at) {
            return false;
        }
        let first = self.0.partition_point(|point| point.0 < at.0);
        let covered = self.0[first..].partition_point(|point| point.1 >= at.1);
        self.0.splice(first..first + covered, [at]);
        true
    }
}
