//! How many shortest paths there are.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Searcher;
use crate::map::SquareMap;
use crate::{Board, Error, Result, Square, limits};

impl Searcher {
    /// How many paths [`shortest_paths`](Searcher::shortest_paths) yields: 1 from a square to itself, and 0 if the
    /// target is unreachable.
    ///
    /// It takes at most about one map, and a probe of each landing and leg from each square on a shortest path.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// assert_eq!(Searcher::new(Knight)?.count_shortest_paths(&Board::new(8, 8)?, (0, 0), (7, 7))?, 108);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_paths`](Searcher::shortest_paths), [`Error::Limit`] after 2³² probes, and [`Error::Overflow`]
    /// only if the answer itself exceeds `u128`.
    /// With the feature `num-bigint`, `count_shortest_paths_big` has no such bound.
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

    /// [`count_shortest_paths`](Searcher::count_shortest_paths) of any size. Needs the feature `num-bigint`.
    ///
    /// ```
    /// use leapers::{Board, Knight, Searcher};
    ///
    /// let count = Searcher::new(Knight)?.count_shortest_paths_big(&Board::new(400, 400)?, (0, 0), (399, 399))?;
    /// assert_eq!(count.to_string().len(), 79);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`shortest_paths`](Searcher::shortest_paths), and [`Error::Limit`] after 2³² probes and words
    /// added.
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

    /// Counts the ways to each square, the farthest from the target first. Only squares on a shortest path are met, and each of those leads
    /// on to the target, so no count on the way exceeds the answer. `add` returns the work that it took.
    fn count<N: Clone + From<u8>>(
        &mut self,
        board: &Board,
        from: Square,
        to: Square,
        mut add: impl FnMut(&mut N, &N) -> Result<u64>,
    ) -> Result<N> {
        let Some(routes) = self.on(board).all_routes(from, to)? else {
            return Ok(0.into());
        };
        let (mut layers, mut next) = (BTreeMap::new(), Vec::new());
        let mut budget = limits::COUNT_WORK.whole_budget();
        layers
            .entry(routes.get(from))
            .or_insert_with(SquareMap::default)
            .get_or_insert(from, N::from(1))?;
        while let Some((_, layer)) = layers.pop_last() {
            if let Some(count) = layer.get(to) {
                return Ok(count.clone());
            }
            for (at, ways) in layer.entries() {
                next.clear();
                budget.spend(routes.each_next(*at, &mut |square| next.push(square)))?;
                next.sort_unstable();
                next.dedup();
                for &square in &next {
                    let layer = layers
                        .entry(routes.get(square))
                        .or_insert_with(SquareMap::default);
                    budget.spend(add(layer.get_or_insert(square, 0.into())?, ways)?)?;
                }
            }
        }
        Ok(0.into())
    }
}

#[cfg(test)]
mod tests {
    use crate::{Board, Error, Knight, Searcher, Square};

    #[test]
    fn a_count_stops_at_its_limit() {
        let (board, mut knight) = (Board::new(8, 8).unwrap(), Searcher::new(Knight).unwrap());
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
        assert!(
            matches!(count_at(1 << 30), Err(Error::Limit { what, .. }) if what.contains("for a count"))
        );
    }
}
