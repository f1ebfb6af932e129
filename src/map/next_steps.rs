//! Every square that is next on a shortest route, in row-major order.
//!
//! The plain way is to collect, sort and deduplicate them, which allocates. Instead each pass over
//! the moves keeps, in an inline buffer, only the first [`BATCH`] squares that have not been
//! yielded. Most pieces need one pass.

use core::cmp::Reverse;

use smallvec::SmallVec;

use super::DistanceMap;
use crate::Square;
use crate::sort::sort;

/// The most squares that are kept from one pass over the moves, without allocating.
const BATCH: usize = 32;

/// If more squares than this remain after a pass, further passes would take quadratic time. The
/// next pass then collects them all on the heap, and sorts them.
const MAX_IN_BATCHES: usize = 4096;

impl DistanceMap {
    /// All the squares that [`next_step`](DistanceMap::next_step) chooses from: distinct, and in
    /// row-major order.
    ///
    /// Use it to break ties in your own way, or to step around a square that another unit has
    /// taken. It is empty where `next_step` is `None`. It allocates nothing unless there are
    /// thousands of them.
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
            yielded: None,
            max_later: MAX_IN_BATCHES,
        }
    }
}

/// The squares that are next on a shortest route: see [`DistanceMap::next_steps`].
#[derive(Clone)]
pub struct NextSteps<'a> {
    map: &'a DistanceMap,
    at: Square,
    /// The next squares to yield, in reverse order so that `pop` gives the first.
    batch: SmallVec<[Reverse<Square>; BATCH]>,
    /// The square that was yielded last.
    yielded: Option<Square>,
    /// An upper bound on the number of squares after the batch. Before the first pass it is a
    /// placeholder that is not 0.
    max_later: usize,
}

impl NextSteps<'_> {
    /// Makes one pass over the moves, and fills the batch with the first squares after `yielded`.
    fn refill(&mut self) {
        let batch = &mut self.batch;
        let yielded = self.yielded;
        let takes_all =
            self.max_later > MAX_IN_BATCHES && batch.try_reserve(self.max_later).is_ok();
        let mut later = 0;
        self.map.each_next(self.at, &mut |next| {
            if Some(next) <= yielded {
                return;
            }
            if takes_all {
                batch.push(Reverse(next));
                return;
            }
            let Err(index) = batch.binary_search(&Reverse(next)) else {
                return;
            };
            if batch.len() < BATCH {
                batch.insert(index, Reverse(next));
                return;
            }
            // The batch is full, so either this square or `batch[0]` waits for a later pass.
            later += 1;
            if index > 0 {
                batch.copy_within(1..index, 0);
                batch[index - 1] = Reverse(next);
            }
        });
        if takes_all {
            sort(batch);
            batch.dedup();
        }
        self.max_later = later;
    }
}

impl Iterator for NextSteps<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.batch.is_empty() && self.max_later > 0 {
            self.refill();
        }
        let Reverse(next) = self.batch.pop()?;
        self.yielded = Some(next);
        Some(next)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (
            self.batch.len(),
            (self.max_later == 0).then_some(self.batch.len()),
        )
    }
}
