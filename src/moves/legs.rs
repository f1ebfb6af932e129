//! The legs of a move: the squares that must be passable for it to be made.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use crate::sort::sort;

/// `(dx, dy)`.
pub(crate) type Offset = (i32, i32);

/// The legs of a move, sorted and distinct. Unlike a `SmallVec`, it can be filled and read at
/// compile time.
#[derive(Clone)]
pub(super) enum Legs {
    /// Up to two legs: their number, and an array that starts with them.
    Few(u8, [Offset; 2]),
    Many(Vec<Offset>),
}

impl Legs {
    pub(super) const NONE: Legs = Legs::Few(0, [(0, 0); 2]);

    pub(super) const fn as_slice(&self) -> &[Offset] {
        match self {
            Legs::Few(len, legs) => legs.split_at(*len as usize).0,
            Legs::Many(legs) => legs.as_slice(),
        }
    }

    pub(super) fn insert(&mut self, leg: Offset) {
        let Err(place) = self.as_slice().binary_search(&leg) else {
            return;
        };
        match self {
            Legs::Few(0, _) => *self = Legs::Few(1, [leg; 2]),
            Legs::Few(1, [other, _]) => *self = Legs::Few(2, [leg.min(*other), leg.max(*other)]),
            Legs::Few(_, legs) => {
                let mut legs = legs.to_vec();
                legs.insert(place, leg);
                *self = Legs::Many(legs);
            }
            Legs::Many(legs) => legs.insert(place, leg),
        }
    }
}

impl FromIterator<Offset> for Legs {
    fn from_iter<I: IntoIterator<Item = Offset>>(legs: I) -> Legs {
        let mut legs: smallvec::SmallVec<[Offset; 2]> = legs.into_iter().collect();
        sort(&mut legs);
        legs.dedup();
        match legs[..] {
            [] => Legs::NONE,
            [leg] => Legs::Few(1, [leg; 2]),
            [first, second] => Legs::Few(2, [first, second]),
            _ => Legs::Many(legs.into_vec()),
        }
    }
}

impl PartialEq for Legs {
    fn eq(&self, other: &Legs) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl Eq for Legs {}

impl Ord for Legs {
    fn cmp(&self, other: &Legs) -> Ordering {
        self.as_slice().cmp(other.as_slice())
    }
}

impl PartialOrd for Legs {
    fn partial_cmp(&self, other: &Legs) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Legs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}
