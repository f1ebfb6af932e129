//! Every square that is next on a shortest route.

use core::cmp::Reverse;

use smallvec::SmallVec;

use super::DistanceMap;
use crate::Square;

/// The squares that are found in one pass over the moves, without allocating.
const BATCH: usize = 32;

/// Beyond this many squares, passes would take quadratic time, so the rest are sorted on the heap.
const MOST_IN_BATCHES: usize = 4096;

impl DistanceMap {
    /// All the squares that [`next_step`](DistanceMap::next_step) chooses from: distinct, and in row-major order.
    ///
    /// Use it to break ties in your own way, or to step around a square that another unit has taken. It is empty
    /// where `next_step` is `None`. It allocates nothing unless there are thousands of them.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::King};
    ///
    /// let map = Searcher::new(King)?.distances_to(&Board::new(3, 3)?, (2, 1))?;
    /// assert!(map.next_steps((0, 1)).eq([(1, 0), (1, 1), (1, 2)].map(Square::from)));
    /// assert_eq!(map.next_steps((2, 1)).count(), 0);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[doc(alias("successors", "predecessors", "downhill"))]
    pub fn next_steps(&self, at: impl Into<Square>) -> NextSteps<'_> {
        NextSteps {
            map: self,
            at: at.into(),
            batch: SmallVec::new(),
            passed: None,
            most_later: MOST_IN_BATCHES,
        }
    }
}

/// The squares that are next on a shortest route: see [`DistanceMap::next_steps`].
#[derive(Clone)]
pub struct NextSteps<'a> {
    map: &'a DistanceMap,
    at: Square,
    /// The first of those still to come, the very first at its end.
    batch: SmallVec<[Reverse<Square>; BATCH]>,
    passed: Option<Square>,
    /// No more than this come after the batch. Before the first pass it only says that some may.
    most_later: usize,
}

impl NextSteps<'_> {
    fn refill(&mut self) {
        let (batch, passed) = (&mut self.batch, self.passed);
        let takes_all =
            self.most_later > MOST_IN_BATCHES && batch.try_reserve(self.most_later).is_ok();
        let mut later = 0;
        self.map.each_next(self.at, &mut |next| {
            if Some(next) <= passed {
            } else if takes_all {
                batch.push(Reverse(next));
            } else if let Err(place) = batch.binary_search(&Reverse(next)) {
                if batch.len() < BATCH {
                    return batch.insert(place, Reverse(next));
                }
                later += 1;
                if place > 0 {
                    batch.copy_within(1..place, 0);
                    batch[place - 1] = Reverse(next);
                }
            }
        });
        if takes_all {
            batch.sort_unstable();
            batch.dedup();
        }
        self.most_later = later;
    }
}

impl Iterator for NextSteps<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.batch.is_empty() && self.most_later > 0 {
            self.refill();
        }
        self.passed = Some(self.batch.pop()?.0);
        self.passed
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (
            self.batch.len(),
            (self.most_later == 0).then_some(self.batch.len()),
        )
    }
}
