//! Flow fields: for every square, the offset to its nearest next step.

use super::DistanceMap;
use crate::Result;
use crate::moves::Offset;
use crate::rules::{length, offset_between};

impl DistanceMap {
    /// Writes a direction for every square into a row-major slice of your own cells, so that any number of units can
    /// follow one map.
    ///
    /// Each square gets the offset `(dx, dy)` to one of its [`next_steps`](DistanceMap::next_steps): the one with the
    /// least dx² + dy², and of those the first in row-major order. On a wrapped axis an offset goes the short way
    /// round, and is positive if both ways are as long. It is `None` where [`next_step`](DistanceMap::next_step) is.
    /// On a map to targets it is the move to make; on a map from sources it points back to where the piece came from.
    ///
    /// There is no promise of how often or in what order `cell` is called.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let board: Board = "...\n.#.".parse()?;
    /// let map = Searcher::new(Wazir)?.distances_to(&board, (2, 1))?.landable_only();
    /// let mut arrows = [' '; 6];
    /// map.write_flow_field(&mut arrows, |offset| match offset {
    ///     Some((1, 0)) => '→',
    ///     Some((-1, 0)) => '←',
    ///     Some((0, 1)) => '↓',
    ///     Some(_) => '↑',
    ///     None => '·',
    /// })?;
    /// assert_eq!(arrows, [
    ///     '→', '→', '↓',
    ///     '↑', '·', '·',
    /// ]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`](crate::Error::BadLength) unless `out` has a cell for each square. Nothing is written then.
    #[doc(alias("flow field", "vector field", "direction field", "Dijkstra map"))]
    pub fn write_flow_field<T: Clone>(&self, out: &mut [T], cell: impl Fn(Option<(i32, i32)>) -> T) -> Result<()> {
        self.check_length(out.len())?;
        self.board.squares().zip(out).for_each(|(at, out)| *out = cell(self.flow(at)));
        Ok(())
    }

    fn flow(&self, at: crate::Square) -> Option<Offset> {
        let mut best = None;
        self.each_next(at, &mut |next| {
            let key = (length(offset_between(&self.board, at, next)), next);
            best = Some(best.map_or(key, |best| key.min(best)));
        });
        best.map(|(_, next)| offset_between(&self.board, at, next))
    }
}
