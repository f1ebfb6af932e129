//! The nearest source of every square: a Voronoi diagram.

use alloc::vec::Vec;
use core::fmt;

use super::Searcher;
use super::maps::plain_seeds;
use crate::{Board, DistanceMap, Result, Square};

impl Searcher {
    /// Divides the board between several sources: each square belongs to the nearest.
    ///
    /// That is the Voronoi diagram of the piece's distance. It takes a few maps' time for a short
    /// leaper and that of a plain Dijkstra search for other pieces, and keeps 4 bytes a square more
    /// than a map does.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let lands = Searcher::new(Wazir)?.territories(&Board::new(5, 1)?, [(4, 0), (0, 0)])?;
    /// let owners: Vec<_> = (0..5).filter_map(|x| lands.owner((x, 0))).collect();
    /// assert_eq!(owners, [1, 1, 0, 0, 0]);
    /// assert_eq!(lands.distances().to_string(), "0 1 2 1 0");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::distances_from`].
    #[doc(alias = "voronoi")]
    pub fn territories(
        &mut self,
        board: &Board,
        from: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Territories> {
        let sources = plain_seeds(board, from)?;
        let (mut distances, owners) = self.on(board).owners(&sources)?;
        distances.finish(false)?;
        Ok(Territories { distances, owners })
    }
}

/// The nearest source of every square: see [`Searcher::territories`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Territories {
    distances: DistanceMap,
    /// The index of each square's source, in row-major order. Valid only for reached squares.
    owners: Vec<u32>,
}

impl Territories {
    /// The lowest index among the sources nearest to a square, or `None` if it is unreachable or
    /// off the board. Takes O(1).
    pub fn owner(&self, at: impl Into<Square>) -> Option<usize> {
        let at = at.into();
        let width = self.distances.width() as usize;
        self.distances
            .get(at)
            .map(|_| self.owners[at.y as usize * width + at.x as usize] as usize)
    }

    /// The steps of every square from its owner.
    pub fn distances(&self) -> &DistanceMap {
        &self.distances
    }
}

impl fmt::Debug for Territories {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Territories")
            .field("distances", &self.distances)
            .finish_non_exhaustive()
    }
}
