//! Distances between many squares and many others.

use alloc::vec::Vec;
use core::fmt;

use super::Searcher;
use crate::rules::Direction;
use crate::{Board, Result, Square, limits};

/// Searches start from the shorter list.
fn cheaper_direction(sources: usize, targets: usize) -> Direction {
    if sources <= targets {
        Direction::Forward
    } else {
        Direction::Backward
    }
}

impl Searcher {
    /// [`min_steps`](Searcher::min_steps) from each of `from` to each of `to`.
    ///
    /// It makes one map for each square of the shorter list, and holds one at a time on each
    /// thread. With the feature `rayon` it uses all cores. On an empty, non-wrapping board it uses
    /// a closed form where that is faster.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let stops = [(0, 0), (7, 7), (1, 2)];
    /// let table = Searcher::new(Knight)?.distance_table(&Board::new(8, 8)?, stops, stops)?;
    /// assert_eq!(table.get(0, 0), Some(0));
    /// assert_eq!(table.get(0, 1), Some(6));
    /// assert_eq!(table.get(2, 1), Some(5));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::min_steps`], and [`Error::Limit`](crate::Error::Limit) beyond 2²⁸ entries or
    /// another of the [limits](crate::guide::limits).
    #[doc(alias("all pairs", "distance matrix"))]
    pub fn distance_table(
        &mut self,
        board: &Board,
        from: impl IntoIterator<Item = impl Into<Square>>,
        to: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<DistanceTable> {
        let (from, to) = (board.locate_all(from)?, board.locate_all(to)?);
        limits::LISTED.check(from.len() as u64 * to.len() as u64)?;
        let direction = cheaper_direction(from.len(), to.len());
        let (origins, others) = if direction == Direction::Forward {
            (&from, &to)
        } else {
            (&to, &from)
        };

        let plan = self
            .on(board)
            .plan_table(direction, origins.len(), others.len())?;
        let mut steps = limits::filled(from.len() * to.len(), None)?;
        self.each_line(&mut steps, origins, |searcher, origin, line| {
            searcher.on(board).line(plan, origin, others, line)
        })?;
        Ok(DistanceTable {
            sources: from.len(),
            targets: to.len(),
            steps,
        })
    }

    /// Splits `steps` into one line for each origin, and calls `fill` on each. Of several errors,
    /// it returns the first origin's.
    fn each_line(
        &mut self,
        steps: &mut [Option<u32>],
        origins: &[Square],
        fill: impl Fn(&mut Searcher, Square, &mut [Option<u32>]) -> Result<()> + Sync,
    ) -> Result<()> {
        let Some(len @ 1..) = steps.len().checked_div(origins.len()) else {
            return Ok(());
        };
        #[cfg(feature = "rayon")]
        if origins.len() > 1 {
            use rayon::prelude::*;
            let lines = steps.par_chunks_mut(len).zip(origins);
            let outcomes = lines.map_init(
                || self.clone(),
                |searcher, (line, &origin)| fill(searcher, origin, line),
            );
            return outcomes.find_first(Result::is_err).unwrap_or(Ok(()));
        }
        steps
            .chunks_mut(len)
            .zip(origins)
            .try_for_each(|(line, &origin)| fill(self, origin, line))
    }
}

/// The least steps from each of some squares to each of others: see [`Searcher::distance_table`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DistanceTable {
    sources: usize,
    targets: usize,
    /// A line for each source if the cheaper direction is forward, and otherwise one for each
    /// target.
    steps: Vec<Option<u32>>,
}

impl DistanceTable {
    /// The number of sources: the bound on `i` in [`get`](DistanceTable::get).
    pub fn sources(&self) -> usize {
        self.sources
    }

    /// The number of targets: the bound on `j` in [`get`](DistanceTable::get).
    pub fn targets(&self) -> usize {
        self.targets
    }

    /// The least steps from source `i` to target `j`, or `None` if there is no route or no such
    /// entry. Takes O(1).
    pub fn get(&self, i: usize, j: usize) -> Option<u32> {
        if i >= self.sources || j >= self.targets {
            return None;
        }
        let index = match cheaper_direction(self.sources, self.targets) {
            Direction::Forward => i * self.targets + j,
            Direction::Backward => j * self.sources + i,
        };
        self.steps[index]
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable")
            .field("from", &self.sources)
            .field("to", &self.targets)
            .finish_non_exhaustive()
    }
}
