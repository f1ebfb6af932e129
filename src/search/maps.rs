//! Questions that a distance map answers.

use alloc::vec::Vec;

use super::Searcher;
use crate::rules::Direction::{self, Backward, Forward};
use crate::strategy::PieceCache;
use crate::{Board, DistanceMap, Result, Seed, Square, limits};

impl Searcher {
    /// The least steps from one square to every other: see [`Board::distances_from`].
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_from(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
    ) -> Result<DistanceMap> {
        self.map(board, Forward, &[Seed::plain(board.locate(from)?)], None)
    }

    /// The least steps from any of these squares to every other: see [`Board::distances_from_any`].
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_from_any(
        &mut self,
        board: &Board,
        from: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<DistanceMap> {
        self.map(board, Forward, &plain_seeds(board, from)?, None)
    }

    /// The least steps from every square to one target.
    ///
    /// Walls have no steps, but a piece may start anywhere, so the map still leads out of one:
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::Wazir};
    ///
    /// let board: Board = "...#".parse()?;
    /// let map = Searcher::new(Wazir)?.distances_to(&board, (0, 0))?;
    /// assert_eq!(map.to_string(), " 0  1  2 -1");
    /// assert_eq!(map.next_step((3, 0)), Some(Square::new(2, 0)));
    /// assert_eq!(map.including_walls().to_string(), "0 1 2 3");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// Only this call and its `_any` and `_seeds` forms let a move end on the target whatever its
    /// terrain: that is how one chases a unit that blocks its own square. Follow the map with
    /// [`DistanceMap::next_step`] or [`DistanceMap::write_flow_field`]. A chaser that blocks its
    /// own square has a next step, but gets a flow only after [`DistanceMap::including_walls`].
    /// Traps around the target still end a route: to chase a unit with a [zone of
    /// control](crate::guide::recipes#zones-of-control), aim at the zone.
    ///
    /// It takes the time of [`distances_from`](Searcher::distances_from), and is right for a piece
    /// that cannot go back:
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::ShogiKnight};
    ///
    /// let map = Searcher::new(ShogiKnight)?.distances_to(&Board::new(3, 5)?, (0, 4))?;
    /// assert_eq!(map.to_string(), concat!(
    ///     " 2 -1  2\n",
    ///     "-1 -1 -1\n",
    ///     "-1  1 -1\n",
    ///     "-1 -1 -1\n",
    ///     " 0 -1 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_to(&mut self, board: &Board, to: impl Into<Square>) -> Result<DistanceMap> {
        self.map(board, Backward, &[Seed::plain(board.locate(to)?)], None)
    }

    /// The least steps from every square to the nearest of these targets: see
    /// [`distances_to`](Searcher::distances_to). It takes the time of one map, however many targets
    /// there are.
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    pub fn distances_to_any(
        &mut self,
        board: &Board,
        to: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<DistanceMap> {
        self.map(board, Backward, &plain_seeds(board, to)?, None)
    }

    /// The squares that lie within `steps` of `from`, with their steps: a unit's movement range.
    ///
    /// `steps` is inclusive. It takes time for the area that it reaches, whatever the size of the
    /// board. Every other square of the map is `None`.
    ///
    /// It counts steps, not moves: three straight moves of [`octile(5, 7)`](crate::Moves::octile)
    /// need `steps` of 15.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let range = Searcher::new(Wazir)?.distances_within(&Board::new(5, 3)?, (1, 1), 2)?;
    /// assert_eq!(range.to_string(), concat!(
    ///     " 2  1  2 -1 -1\n",
    ///     " 1  0  1  2 -1\n",
    ///     " 2  1  2 -1 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) if
    /// the range spans a rectangle of more than 2²⁸ squares and takes more than 2²² neighbour
    /// checks to find, or passes another of the [limits](crate::guide::limits).
    #[doc(alias("movement range", "reachable"))]
    pub fn distances_within(
        &mut self,
        board: &Board,
        from: impl Into<Square>,
        steps: u32,
    ) -> Result<DistanceMap> {
        self.map(
            board,
            Forward,
            &[Seed::plain(board.locate(from)?)],
            Some(steps),
        )
    }

    /// The least steps from any seed to every square, counting the seed's head start: a Dijkstra
    /// map.
    ///
    /// A head start is *added* to the steps, so a seed with a larger one reaches less far.
    ///
    /// A seed's own square holds less than its head start if a route from another seed gets there
    /// in fewer steps. If such a route ties with the head start, a path continues through the seed.
    /// Duplicates are fine. `within` is inclusive and counts the head start: all squares beyond it
    /// are `None`, and the call takes time only for the squares that it passes over.
    ///
    /// Each square holds the least of what the maps of the single seeds hold there. So a route may
    /// start from a seed on a `Trap`, but a route from another seed ends there.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// // What two units threaten: one has 3 of its 3 steps left, and the other 1.
    /// let units = [((0, 0), 0), ((7, 0), 2)];
    /// let board = Board::new(8, 1)?;
    /// let threat = Searcher::new(Wazir)?.distances_from_seeds(&board, units, Some(3))?;
    /// assert_eq!(threat.to_string(), " 0  1  2  3 -1 -1  3  2");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`] or, with `within`, for
    /// [`distances_within`](Searcher::distances_within).
    #[doc(alias("dijkstra_map", "Dijkstra map", "influence_map"))]
    pub fn distances_from_seeds(
        &mut self,
        board: &Board,
        seeds: impl IntoIterator<Item = impl Into<Seed>>,
        within: Option<u32>,
    ) -> Result<DistanceMap> {
        self.map(board, Forward, &located_seeds(board, seeds)?, within)
    }

    /// The least steps from every square to any seed, counting the seed's head start: a Dijkstra
    /// map of weighted goals.
    ///
    /// A head start is *added* to the steps, so the goal with the smaller one attracts more.
    ///
    /// It is the reverse of [`distances_from_seeds`](Searcher::distances_from_seeds), and as in
    /// [`distances_to`](Searcher::distances_to) a move may end on any seed. But no route passes
    /// through a seed on a wall or a trap on its way to another. A ride until blocked comes to rest
    /// on every `Blocked` seed, even one whose head start exceeds `within`.
    ///
    /// ```
    /// use leapers::{Board, Searcher, Square, pieces::Wazir};
    ///
    /// // Gold on the left is worth a walk of 4 more steps than the bread on the right.
    /// let goals = [((0, 0), 0), ((7, 0), 4)];
    /// let map = Searcher::new(Wazir)?.distances_to_seeds(&Board::new(8, 1)?, goals, None)?;
    /// assert_eq!(map.to_string(), "0 1 2 3 4 5 5 4");
    /// assert_eq!(map.next_step((5, 0)), Some(Square::new(4, 0)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances_from_seeds`](Searcher::distances_from_seeds).
    #[doc(alias("flee_map", "desire_map"))]
    pub fn distances_to_seeds(
        &mut self,
        board: &Board,
        seeds: impl IntoIterator<Item = impl Into<Seed>>,
        within: Option<u32>,
    ) -> Result<DistanceMap> {
        self.map(board, Backward, &located_seeds(board, seeds)?, within)
    }

    fn map(
        &mut self,
        board: &Board,
        direction: Direction,
        seeds: &[Seed],
        within: Option<u32>,
    ) -> Result<DistanceMap> {
        let has_head_starts = seeds.iter().any(|seed| seed.head_start > 0);
        let mut strategy = self.on(board);
        // Most maps need no finishing, and a small one should not be moved about for it.
        if direction == Forward && !has_head_starts && !strategy.has_costs() {
            return strategy.map(direction, seeds, within);
        }
        let mut map = strategy.map(direction, seeds, within)?;
        // The limit is checked before the walls' steps are erased: `including_walls` and `route`
        // compute those steps again, and cannot return an error.
        map.finish(has_head_starts)?;
        map.hide_walls()?;
        Ok(map)
    }
}

impl DistanceMap {
    /// The same map with steps in its walls too: how far a piece that starts there has to go.
    ///
    /// Use it to read the steps or the flow of many units at once, if each blocks its own square.
    /// It changes only a map to targets. For a leaper it tries each move from each wall, and for a
    /// piece that rides it takes the time of the map. To move such a unit you do not need it:
    /// [`next_step`](DistanceMap::next_step), [`path`](DistanceMap::path) and
    /// [`route`](DistanceMap::route) answer from a wall anyway.
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let board: Board = "..#\n.##".parse()?;
    /// let map = board.distances_to(Wazir, (0, 0))?;
    /// assert_eq!(map.to_string(), concat!(
    ///     " 0  1 -1\n", // . . #
    ///     " 1 -1 -1",   // . # #
    /// ));
    /// assert_eq!(map.including_walls().to_string(), concat!(
    ///     " 0  1  2\n",
    ///     " 1  2 -1",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("with walls", "occupied"))]
    pub fn including_walls(mut self) -> DistanceMap {
        // The search has kept within every limit once, so only memory can fail it now.
        self.include_walls()
            .unwrap_or_else(|error| limits::out_of_memory(&error));
        self
    }

    fn include_walls(&mut self) -> Result<()> {
        if !self.hides_walls() {
            return Ok(());
        }
        let mut found_again = None;
        if !self.kept_seeds().is_empty() {
            let mut piece = PieceCache::new(self.moves.clone());
            found_again = Some(piece.on(&self.board).search_again(self)?);
        }
        self.show_walls(found_again)
    }
}

/// Seeds without head starts, checked to lie on the board.
pub(super) fn plain_seeds(
    board: &Board,
    squares: impl IntoIterator<Item = impl Into<Square>>,
) -> Result<Vec<Seed>> {
    limits::listed(squares, |at| board.locate(at).map(Seed::plain))
}

/// The caller's seeds, checked to lie on the board.
fn located_seeds(
    board: &Board,
    seeds: impl IntoIterator<Item = impl Into<Seed>>,
) -> Result<Vec<Seed>> {
    limits::listed(seeds, |seed| {
        let seed = seed.into();
        board.locate(seed.at).map(|_| seed)
    })
}
