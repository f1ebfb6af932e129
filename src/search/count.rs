//! How many shortest paths there are.
//!
//! This is dynamic programming over a map of distances to the target. There is one way to be at the
//! start, and each square adds its ways to each of its next steps. Squares are taken farthest from
//! the target first, so a square's count is complete before it is passed on.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Searcher;
use crate::map::SquareMap;
use crate::sort::sort;
use crate::{Board, DistanceMap, Error, Result, Square, limits};

impl Searcher {
    /// How many paths [`shortest_paths`](Searcher::shortest_paths) yields: 1 from a square to
    /// itself, and 0 if the target is unreachable.
    ///
    /// It takes at most about one map, and a check of each landing and leg from each square on a
    /// shortest path.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let board = Board::new(8, 8)?;
    /// assert_eq!(Searcher::new(Knight)?.count_shortest_paths(&board, (0, 0), (7, 7))?, 108);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_paths`](Searcher::shortest_paths), [`Error::Limit`] after 2³² neighbour
    /// checks, and [`Error::Overflow`] only if the answer itself exceeds `u128`. With the feature
    /// `num-bigint`, `count_shortest_paths_big` has no such bound.
    pub fn count_shortest_paths(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<u128> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.count(board, from, to, |sum: &mut u128, &more| {
            *sum = sum.checked_add(more).ok_or(Error::Overflow {
                what: "shortest paths",
                from,
                to,
                bits: u128::BITS,
            })?;
            Ok(0)
        })
    }

    /// [`count_shortest_paths`](Searcher::count_shortest_paths) of any size. Needs the feature
    /// `num-bigint`.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let board = Board::new(400, 400)?;
    /// let count = Searcher::new(Knight)?.count_shortest_paths_big(&board, (0, 0), (399, 399))?;
    /// assert_eq!(count.to_string().len(), 79);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_paths`](Searcher::shortest_paths), and [`Error::Limit`] after 2³²
    /// neighbour checks and words added.
    #[cfg(feature = "num-bigint")]
    #[cfg_attr(docsrs, doc(cfg(feature = "num-bigint")))]
    pub fn count_shortest_paths_big(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<num_bigint::BigUint> {
        let (from, to) = (board.locate(from)?, board.locate(to)?);
        self.count(board, from, to, |sum: &mut num_bigint::BigUint, more| {
            *sum += more;
            Ok(more.bits().div_ceil(64))
        })
    }

    /// Counts the paths in numbers of type `N`. `add` adds its second argument to its first, and
    /// returns the work that this took.
    ///
    /// Only squares on a shortest path are visited. Each of them leads on to the target, so no
    /// partial count exceeds the answer.
    fn count<N: Clone + From<u8>>(
        &mut self,
        board: &Board,
        from: Square,
        to: Square,
        mut add: impl FnMut(&mut N, &N) -> Result<u64>,
    ) -> Result<N> {
        let Some(map) = self.on(board).map_of_all_routes(from, to)? else {
            return Ok(0.into());
        };
        // The ways to each square that is still to be expanded, grouped by distance to the target.
        let mut layers: BTreeMap<Option<u32>, SquareMap<N>> = BTreeMap::new();
        let mut next = Vec::new();
        let mut budget = limits::COUNT_WORK.whole_allowance();
        let first_layer = layers.entry(map.get(from)).or_default();
        first_layer.get_or_insert(from, N::from(1))?;
        while let Some((_, layer)) = layers.pop_last() {
            if let Some(count) = layer.get(to) {
                return Ok(count.clone());
            }
            for (at, ways) in layer.entries() {
                budget.spend(list_next_steps(&map, *at, &mut next)?)?;
                for &square in &next {
                    let layer = layers.entry(map.get(square)).or_default();
                    let sum = layer.get_or_insert(square, 0.into())?;
                    budget.spend(add(sum, ways)?)?;
                }
            }
        }
        Ok(0.into())
    }
}

/// Fills `next` with the distinct next steps of `at`. Returns the number of neighbour checks.
fn list_next_steps(map: &DistanceMap, at: Square, next: &mut Vec<Square>) -> Result<u64> {
    next.clear();
    let mut outcome = Ok(());
    let checks = map.each_next(at, &mut |square| {
        if outcome.is_ok() {
            outcome = limits::push(next, square);
        }
    });
    outcome?;
    sort(next);
    next.dedup();
    Ok(checks)
}

#[cfg(test)]
mod tests {
    use crate::{Board, Error, Knight, Searcher, Square};

    #[test]
    fn a_count_stops_at_its_limit() {
        let board = Board::new(8, 8).unwrap();
        let mut knight = Searcher::new(Knight).unwrap();
        let mut count_at = |work: u64| {
            knight.count(
                &board,
                Square::new(0, 0),
                Square::new(7, 7),
                |sum: &mut u32, more| {
                    *sum += more;
                    Ok(work)
                },
            )
        };
        assert_eq!(count_at(1 << 20), Ok(108));
        let refused = count_at(1 << 30);
        assert!(matches!(refused, Err(Error::Limit { what, .. }) if what.contains("for a count")));
    }
}
