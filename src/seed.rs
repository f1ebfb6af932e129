use crate::Square;

/// A square where a search starts, with the steps that it already has: see
/// [`Searcher::distances_from_seeds`](crate::Searcher::distances_from_seeds).
///
/// Every call that takes a seed also takes a pair of any form of a square and a head start, or a reference to either.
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
    /// The steps that are added to every route from this seed, or to it. A goal with fewer is the more attractive.
    pub head_start: u32,
}

impl Seed {
    /// A source or a target.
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
