//! The features that a question involves, such as traps, costs or rides, as one bit set.
//!
//! Every shortcut and engine names the features that it supports, and takes a question only if it
//! has no others. So a new feature goes to the scalar search, which supports everything, until a
//! shortcut is taught it.

use core::ops::BitOr;

/// A set of features of a board, a piece and a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features(u16);

/// `Blocked` squares.
pub(crate) const BLOCKED: Features = Features(1);
/// `Stop` squares.
pub(crate) const STOPS: Features = Features(1 << 1);
/// `Pass` squares.
pub(crate) const PASSES: Features = Features(1 << 2);
/// `Trap` squares.
pub(crate) const TRAPS: Features = Features(1 << 3);
/// Squares that cost more than 1.
pub(crate) const SQUARE_COSTS: Features = Features(1 << 4);
/// Edges that may stop a hop of the piece: `Blocked` ones, and links that take a hop's place.
pub(crate) const BLOCKED_EDGES: Features = Features(1 << 5);
/// `Extra` edges.
pub(crate) const EXTRAS: Features = Features(1 << 6);
/// `Link` edges.
pub(crate) const LINKS: Features = Features(1 << 7);
/// An axis that wraps.
pub(crate) const WRAP: Features = Features(1 << 8);

/// Moves with legs.
pub(crate) const LEGS: Features = Features(1 << 9);
/// Moves that are more than a leap.
pub(crate) const RIDES: Features = Features(1 << 10);
/// Hoppers and rides until blocked, to which an obstacle can be a help.
pub(crate) const REBOUNDS: Features = Features(1 << 11);
/// Moves that cost more than 1.
pub(crate) const MOVE_COSTS: Features = Features(1 << 12);

/// Seeds that start at more than 0 steps.
pub(crate) const HEAD_STARTS: Features = Features(1 << 13);
/// A limit on the steps, as for a range.
pub(crate) const LIMIT: Features = Features(1 << 14);
/// Targets that a backward search expands, but does not reach from other targets.
pub(crate) const CLOSED_TARGETS: Features = Features(1 << 15);

pub(crate) const NONE: Features = Features(0);
pub(crate) const TERRAIN: Features = BLOCKED.with(STOPS).with(PASSES).with(TRAPS);
/// The features with which BFS is exact: every move takes one step, and none is a link.
pub(crate) const UNWEIGHTED: Features = TERRAIN
    .with(BLOCKED_EDGES)
    .with(WRAP)
    .with(LEGS)
    .with(RIDES)
    .with(REBOUNDS)
    .with(LIMIT);
/// The features that change the steps of a route, but not where it can go.
pub(crate) const WEIGHTS: Features = SQUARE_COSTS.with(EXTRAS).with(MOVE_COSTS).with(HEAD_STARTS);

impl Features {
    pub(crate) const fn with(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }

    pub(crate) const fn without(self, other: Features) -> Features {
        Features(self.0 & !other.0)
    }

    pub(crate) const fn only(self, kept: Features) -> Features {
        Features(self.0 & kept.0)
    }

    /// These features if the condition holds, and otherwise none.
    pub(crate) const fn when(self, condition: bool) -> Features {
        Features(self.0 * condition as u16)
    }

    /// Whether it has none but these.
    pub(crate) const fn are_among(self, supported: Features) -> bool {
        self.0 & !supported.0 == 0
    }

    #[inline]
    pub(crate) const fn has_any(self, wanted: Features) -> bool {
        self.0 & wanted.0 != 0
    }
}

impl BitOr for Features {
    type Output = Features;

    #[inline(always)]
    fn bitor(self, other: Features) -> Features {
        self.with(other)
    }
}
