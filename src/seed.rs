//! Where a search starts.

use crate::Square;

/// A square where a search starts, with the steps that it already has: see
/// [`Searcher::distances_from_seeds`](crate::Searcher::distances_from_seeds).
///
/// Every call that takes a seed also takes a pair `(square, head_start)`, with the square in any of
/// its forms, or a reference to a seed or to such a pair.
///
/// ```
/// use leapers::{Seed, Square};
///
/// assert_eq!(Seed::from(((4, 3), 10)), Seed { at: Square::new(4, 3), head_start: 10 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed {
    /// The square.
    pub at: Square,
    /// The steps that are added to every route from this seed, or to it. The smaller it is, the
    /// more the seed attracts as a goal.
    pub head_start: u32,
}

impl Seed {
    /// A seed with no head start.
    pub(crate) const fn plain(at: Square) -> Seed {
        Seed { at, head_start: 0 }
    }
}

impl<S: Into<Square>> From<(S, u32)> for Seed {
    #[inline]
    fn from((at, head_start): (S, u32)) -> Seed {
        Seed {
            at: at.into(),
            head_start,
        }
    }
}

impl<S: Into<Square> + Clone> From<&(S, u32)> for Seed {
    #[inline]
    fn from(pair: &(S, u32)) -> Seed {
        Seed::from(pair.clone())
    }
}

impl From<&Seed> for Seed {
    #[inline]
    fn from(seed: &Seed) -> Seed {
        *seed
    }
}
