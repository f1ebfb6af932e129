//! Distances on empty boards of any size, by arithmetic on the two squares' coordinates.
//!
//! Far from its start, a leaper is fastest if it repeats the two leaps on the convex hull of its
//! leaps that point to either side of the target. So a shortest route is a few other leaps, and
//! then those two in any number. [`Plane`] has a table of those few leaps for each such pair.
//!
//! - `hull` finds the pairs, and `cone` builds and reads the table of one pair.
//! - `rectangle` uses a `Plane` as the heuristic of a search on a bounded board.
//! - `knight` and `slider` are formulas for the knight, and for the rook, bishop and queen.
//!
//! docs/proofs.md shows why the answers of `cone` and `rectangle` are exact.

mod cone;
pub(crate) mod hull;
pub(crate) mod knight;
mod rectangle;
mod slider;
#[cfg(test)]
mod tests;

use alloc::format;
use alloc::sync::Arc;
use core::fmt;

use self::cone::Cone;
use self::hull::{Vector, cross};
pub(crate) use self::slider::Slider;
use crate::limits;
use crate::{Error, MoveKind, MoveSet, Moves, Result, Square};

/// The endless empty board, prepared for one piece: exact distances in constant time.
///
/// It takes any set of leaps, including asymmetric ones and those that reach only a sublattice, a
/// cone or a line. Legs never block here, and routes may leave the range of `i32`. Cloning it takes
/// O(1).
///
/// ```
/// use leapers::pieces::{ShogiKnight, Zebra};
/// use leapers::Plane;
///
/// assert_eq!(Plane::new(Zebra)?.min_steps((0, 0), (1_000_000_000, 0))?, Some(333_333_334));
/// assert_eq!(Plane::new(ShogiKnight)?.min_steps((0, 0), (0, -4))?, None);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "infinite board")]
pub struct Plane {
    leaps: Moves,
    /// One for each face of the hull of `leaps`.
    cones: Arc<[Cone]>,
    /// The direction of the line through the origin on which all leaps lie, if there is one.
    line: Option<Vector>,
}

/// The length of a shortest route and the extent of its moves, without the moves themselves.
#[derive(Clone, Copy)]
struct RouteSummary {
    steps: u64,
    extent: Extent,
}

/// The bounding box of the offsets of a route's moves and `(0, 0)`. Each corner is `[dx, dy]`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Extent {
    least: [i32; 2],
    most: [i32; 2],
}

impl Extent {
    /// This box, grown to hold `leap`.
    #[inline]
    fn with(self, leap: Vector) -> Extent {
        let (dx, dy) = (leap.0 as i32, leap.1 as i32);
        Extent {
            least: [self.least[0].min(dx), self.least[1].min(dy)],
            most: [self.most[0].max(dx), self.most[1].max(dy)],
        }
    }
}

impl Plane {
    /// Builds a piece's tables: in well under a millisecond for the named leapers.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] for a ride that may take more than one hop or a cost other than 1,
    /// and [`Error::BadCost`] for a cost of 0. [`Error::Limit`], within a second, for leaps whose
    /// tables would be too large. That never happens to leaps within ±8.
    pub fn new(piece: impl MoveSet) -> Result<Plane> {
        let piece = piece.moves();
        piece.check()?;
        if let Some(ride) = piece.iter().filter(|mv| mv.kind != MoveKind::Leap).min() {
            return Err(Error::Unsupported {
                what: format!("the ride {ride:?} on the endless board"),
            });
        }
        if let Some(expensive) = piece.iter().find(|mv| mv.cost != 1) {
            return Err(Error::Unsupported {
                what: format!("the cost of {expensive:?} on the endless board"),
            });
        }
        Plane::with_work_limit(&Moves::from_offsets(piece.offsets()), u64::MAX)
    }

    /// Like [`Plane::new`] for a piece of plain leaps, but fails after `work` units of work.
    ///
    /// `PLANE_WORK` limits the work too, unless all leaps are within ±8.
    pub(crate) fn with_work_limit(piece: &Moves, work: u64) -> Result<Plane> {
        let leaps = hull::sorted(piece.offsets());
        let reach = piece.facts().reach.0.max(piece.facts().reach.1);
        limits::PLANE_LEAP.check(reach.into())?;
        let allowed = if reach <= 8 {
            work
        } else {
            work.min(limits::PLANE_WORK.max)
        };
        let mut budget = limits::PLANE_WORK.allowance(allowed);

        let mut faces = hull::faces(piece.offsets());
        let line = leaps.first().copied().filter(|_| faces.is_empty());
        if line.is_some() {
            faces.extend(faces_of_line(&leaps));
        }
        let cones = faces
            .into_iter()
            .map(|(a, b)| Cone::new(a, b, &leaps, &mut budget))
            .collect::<Result<_>>()?;
        Ok(Plane {
            leaps: piece.clone(),
            cones,
            line,
        })
    }

    /// The least steps between two squares. `None` means that there is provably no route.
    ///
    /// The time does not depend on the distance, and nothing is allocated.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] beyond `u32::MAX` steps.
    #[inline]
    pub fn min_steps(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<u32>> {
        let (from, to) = (from.into(), to.into());
        self.route(from, to)
            .map(|route| narrow(route.steps, from, to))
            .transpose()
    }

    /// A shortest route between two squares, if there is any route.
    #[inline]
    fn route(&self, from: Square, to: Square) -> Option<RouteSummary> {
        let target = (
            i64::from(to.x) - i64::from(from.x),
            i64::from(to.y) - i64::from(from.y),
        );
        if from == to {
            return Some(RouteSummary {
                steps: 0,
                extent: Extent::default(),
            });
        }
        if self.line.is_some_and(|line| cross(line, target) != 0) {
            return None;
        }
        self.cones
            .iter()
            .find(|cone| cone.contains(target))?
            .route(target)
    }
}

/// Stand-ins for the faces of a hull that has none, because the sorted `leaps` lie on one line.
///
/// A cone needs two moves that are not parallel. So the longest leap in each direction is paired
/// with a unit step off the line, which no route to a target on the line will use.
fn faces_of_line(leaps: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    let longest = [
        leaps.first().filter(|&&leap| leap < (0, 0)),
        leaps.last().filter(|&&leap| leap > (0, 0)),
    ];
    longest.into_iter().flatten().map(|&(dx, dy)| {
        let anticlockwise = if dx == 0 {
            (-dy.signum(), 0)
        } else {
            (0, dx.signum())
        };
        ((dx, dy), anticlockwise)
    })
}

/// Converts `steps` to `u32`, or returns an [`Error::Overflow`] that names the two squares.
#[inline]
pub(crate) fn narrow(steps: u64, from: Square, to: Square) -> Result<u32> {
    u32::try_from(steps).map_err(|_| Error::Overflow {
        what: "steps",
        from,
        to,
        bits: u32::BITS,
    })
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("leaps", &self.leaps)
            .finish_non_exhaustive()
    }
}
