//! What a question has in it, as one set.
//!
//! Every shortcut and engine names the features that it supports, and takes a question only if that has no others. So a
//! new feature goes to the scalar search, which supports everything, until a shortcut is taught it.

use core::ops::BitOr;

/// A set of features of a board, a piece and a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features(u16);

/// `Blocked` squares.
pub(crate) const BLOCKED: Features = Features(1);
pub(crate) const STOPS: Features = Features(1 << 1);
pub(crate) const PASSES: Features = Features(1 << 2);
pub(crate) const TRAPS: Features = Features(1 << 3);
pub(crate) const SQUARE_COSTS: Features = Features(1 << 4);
/// Edges that may stop a hop of the piece: `Blocked` ones, and links that take a hop's place.
pub(crate) const BLOCKED_EDGES: Features = Features(1 << 5);
pub(crate) const EXTRAS: Features = Features(1 << 6);
pub(crate) const LINKS: Features = Features(1 << 7);
pub(crate) const WRAP: Features = Features(1 << 8);

pub(crate) const LEGS: Features = Features(1 << 9);
/// Moves that are more than a leap.
pub(crate) const RIDES: Features = Features(1 << 10);
/// Hoppers and rides until blocked, to which an obstacle can be a help.
pub(crate) const REBOUNDS: Features = Features(1 << 11);
pub(crate) const MOVE_COSTS: Features = Features(1 << 12);

pub(crate) const HEAD_STARTS: Features = Features(1 << 13);
pub(crate) const LIMIT: Features = Features(1 << 14);

pub(crate) const NONE: Features = Features(0);
pub(crate) const TERRAIN: Features = BLOCKED.with(STOPS).with(PASSES).with(TRAPS);
/// All that leaves every move one step, and one of the piece's own.
pub(crate) const UNWEIGHTED: Features = TERRAIN
    .with(BLOCKED_EDGES)
    .with(WRAP)
    .with(LEGS)
    .with(RIDES)
    .with(REBOUNDS)
    .with(LIMIT);
/// All that changes the steps of a route, but not where it can go.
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
