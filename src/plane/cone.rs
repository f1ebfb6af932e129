//! The finite table that answers every target in the cone of one face of the hull. docs/proofs.md has the proof.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::hull::{Vector, cross};
use super::{Extent, Itinerary};
use crate::Result;
use crate::limits::{self, Budget};

/// The targets between two moves `a` and `b`.
///
/// A square `p` has the coordinates `(cross(p, b), cross(a, p))` here, so `a` is `(area, 0)` and `b` is `(0, area)`.
/// Squares that differ by whole multiples of `a` and `b` form a class, and there are `area` classes.
#[derive(Clone)]
pub(super) struct Cone {
    a: Vector,
    b: Vector,
    area: i64,
    /// The gap between the second coordinates of the classes that share their first.
    spacing: i64,
    /// For each class, the openings that are worth making, least excess first.
    openings: Vec<Vec<Opening>>,
}

/// The first moves of a route, whose other moves are all `a` and `b`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    /// `area` × its moves, less its two coordinates: what it loses against fractions of `a` and `b`. Never negative.
    excess: i64,
    /// The sum of its coordinates. Openings are tried in order of excess, and then of this.
    progress: i64,
    at: Vector,
    extent: Extent,
}

/// What the search knows of one class.
#[derive(Clone, Default)]
struct Class {
    met: bool,
    /// Where the openings kept so far end, and the same once they are lifted into the cone.
    above_floor: Staircase,
    in_cone: Staircase,
}

impl Cone {
    /// `a` and `b` must be the ends of a face of the hull of `leaps`.
    pub(super) fn new(a: Vector, b: Vector, leaps: &[Vector], budget: &mut Budget) -> Result<Cone> {
        let area = cross(a, b);
        budget.spend(area as u64)?;
        let openings = limits::filled(area as usize, Vec::new())?;
        let mut cone = Cone {
            a,
            b,
            area,
            spacing: area / gcd(b.0.abs(), b.1.abs()),
            openings,
        };
        let others: Vec<_> = leaps
            .iter()
            .filter(|&&leap| leap != a && leap != b)
            .map(|&leap| (leap, cone.place(leap)))
            .collect();
        // Some order of any route's moves stays within two moves of the straight line, and so above this floor.
        let floor = others.iter().fold((0, 0), |floor, (_, at)| {
            (floor.0.min(2 * at.0), floor.1.min(2 * at.1))
        });

        let mut classes = limits::filled(area as usize, Class::default())?;
        let mut waiting = BinaryHeap::from([Reverse(Opening::default())]);
        // The classes that have been met, and have targets that no opening serves yet. Later ones can serve no others.
        let mut unserved = 1;
        classes[0].met = true;
        while unserved > 0
            && let Some(Reverse(opening)) = waiting.pop()
        {
            let index = cone.class(opening.at);
            if !classes[index].above_floor.insert(opening.at) {
                continue;
            }
            let usable = cone.lift(opening, (0, 0));
            if classes[index].in_cone.insert(usable.at) {
                cone.openings[index].push(usable);
                unserved -= usize::from(usable.at.0 < area && usable.at.1 < area);
            }
            budget.spend(others.len() as u64)?;
            for &(leap, by) in &others {
                let (at, excess) = (
                    (opening.at.0 + by.0, opening.at.1 + by.1),
                    opening.excess + area - by.0 - by.1,
                );
                let next = cone.lift(
                    Opening {
                        excess,
                        at,
                        extent: opening.extent.with(leap),
                        ..opening
                    },
                    floor,
                );
                let class = &mut classes[cone.class(next.at)];
                unserved += usize::from(!core::mem::replace(&mut class.met, true));
                if !class.above_floor.covers(next.at) {
                    waiting.push(Reverse(next));
                }
            }
        }
        Ok(cone)
    }

    #[inline]
    fn place(&self, square: Vector) -> Vector {
        (cross(square, self.b), cross(self.a, square))
    }

    #[inline]
    fn class(&self, at: Vector) -> usize {
        let within = |coordinate: i64| coordinate.rem_euclid(self.area);
        (within(at.0)
            + if self.spacing == self.area {
                0
            } else {
                within(at.1) / self.spacing
            }) as usize
    }

    /// Adds as few of `a` and `b` as bring an opening to `floor` or above.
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
        let at = self.place(target);
        at.0 >= 0 && at.1 >= 0
    }

    /// A shortest route to a target of this cone.
    #[inline]
    pub(super) fn route(&self, target: Vector) -> Option<Itinerary> {
        let at = self.place(target);
        let opening = self.openings[self.class(at)]
            .iter()
            .find(|opening| opening.at.0 <= at.0 && opening.at.1 <= at.1)?;
        let mut extent = opening.extent;
        for (leap, used) in [(self.a, opening.at.0 < at.0), (self.b, opening.at.1 < at.1)] {
            extent = if used { extent.with(leap) } else { extent };
        }
        Some(Itinerary {
            steps: (at.0 + at.1 + opening.excess) as u64 / self.area as u64,
            extent,
        })
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Points of which none is at or beyond another in both coordinates, sorted by the first.
#[derive(Clone, Default)]
struct Staircase(Vec<Vector>);

impl Staircase {
    fn covers(&self, at: Vector) -> bool {
        self.0[..self.0.partition_point(|step| step.0 <= at.0)]
            .last()
            .is_some_and(|step| step.1 <= at.1)
    }

    /// Adds a point unless it is covered, and returns whether it was added.
    fn insert(&mut self, at: Vector) -> bool {
        if self.covers(at) {
            return false;
        }
        let first = self.0.partition_point(|step| step.0 < at.0);
        let covered = self.0[first..].partition_point(|step| step.1 >= at.1);
        self.0.splice(first..first + covered, [at]);
        true
    }
}
