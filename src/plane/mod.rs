//! Open boards of any size: pure arithmetic.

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

/// The endless open board, prepared for one piece: exact distances in constant time.
///
/// It takes any set of leaps: lopsided ones, and those that reach only a sublattice, a cone or a line. Legs never block
/// here, and routes may leave the range of `i32`. Cloning it takes O(1).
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
    cones: Arc<[Cone]>,
    /// If all leaps lie on one line through the origin: its direction.
    line: Option<Vector>,
}

/// What is known of a shortest route without listing it.
#[derive(Clone, Copy)]
struct Itinerary {
    steps: u64,
    extent: Extent,
}

/// The least and the greatest `dx` and `dy` of a route's moves, and 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Extent {
    least: [i32; 2],
    most: [i32; 2],
}

impl Extent {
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
    /// [`Error::Unsupported`] for a ride that may take more than one hop or a cost other than 1, and
    /// [`Error::BadCost`] for a cost of 0. [`Error::Limit`], within a second, for leaps whose tables would be too large;
    /// that never happens to leaps within ±8.
    pub fn new(piece: impl MoveSet) -> Result<Plane> {
        let piece = piece.moves();
        piece.check()?;
        if let Some(ride) = piece.iter().filter(|mv| mv.kind != MoveKind::Leap).min() {
            return Err(Error::Unsupported {
                what: format!("the ride {ride:?} on the endless board"),
            });
        }
        if let Some(dear) = piece.iter().find(|mv| mv.cost != 1) {
            return Err(Error::Unsupported {
                what: format!("the cost of {dear:?} on the endless board"),
            });
        }
        Plane::within(&Moves::from_offsets(piece.offsets()), u64::MAX)
    }

    /// The same for plain leaps, with at most this much work.
    pub(crate) fn within(piece: &Moves, work: u64) -> Result<Plane> {
        let leaps = hull::sorted(piece.offsets());
        let reach = piece.facts().reach.0.max(piece.facts().reach.1);
        limits::PLANE_LEAP.check(reach.into())?;
        let mut budget = limits::PLANE_WORK.budget(if reach <= 8 {
            work
        } else {
            work.min(limits::PLANE_WORK.most)
        });

        let mut faces = hull::faces(piece.offsets());
        let line = leaps.first().copied().filter(|_| faces.is_empty());
        if line.is_some() {
            // The longest leap each way gets a partner off the line, which no target on the line will need.
            let ends = [
                leaps.first().filter(|&&a| a < (0, 0)),
                leaps.last().filter(|&&a| a > (0, 0)),
            ];
            let partner = |a: Vector| {
                if a.0 == 0 {
                    (-a.1.signum(), 0)
                } else {
                    (0, a.0.signum())
                }
            };
            faces.extend(ends.into_iter().flatten().map(|&a| (a, partner(a))));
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

    #[inline]
    fn route(&self, from: Square, to: Square) -> Option<Itinerary> {
        let target = (
            i64::from(to.x) - i64::from(from.x),
            i64::from(to.y) - i64::from(from.y),
        );
        if from == to {
            return Some(Itinerary {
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

/// The steps between two squares, if they fit.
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
