//! The public questions: [`Searcher`], [`StateSpace`] and the one-shot calls of [`Board`].
//!
//! Each file holds one kind of question. A call checks that its squares are on the board, and
//! passes them to [`Strategy`], which chooses the engine. Four answers are computed here, from
//! whole maps: the count of paths (`count.rs`), the list of all paths (`paths.rs`), the diameter
//! (`diameter.rs`) and distance tables (`table.rs`).

mod count;
mod diameter;
mod maps;
mod one_shot;
mod paths;
mod regions;
mod routes;
mod states;
mod steps;
mod symmetry;
mod table;
mod territories;

use core::fmt;

pub use self::paths::ShortestPaths;
pub use self::regions::Regions;
pub use self::states::StateSpace;
pub use self::table::DistanceTable;
pub use self::territories::Territories;
use crate::strategy::{PieceCache, Strategy};
use crate::{Board, MoveSet, Result};

/// Many questions about one piece: it prepares the piece once and keeps its buffers between calls.
///
/// It owns no board, so it is never stale: pass the board as it is now to each call. Every call
/// checks all its squares before it answers anything.
///
/// It is `Send` and `Sync`, but its questions take `&mut self`: give each [thread](crate#threads) a
/// clone.
///
/// ```
/// use leapers::{Board, Knight, Searcher, Terrain};
///
/// let mut board = Board::new(8, 8)?;
/// let mut knight = Searcher::new(Knight)?;
/// assert_eq!(knight.min_steps(&board, (0, 0), (7, 7))?, Some(6));
///
/// board.set((1, 2), Terrain::Blocked)?;
/// board.set((2, 1), Terrain::Blocked)?;
/// assert_eq!(knight.min_steps(&board, (0, 0), (7, 7))?, None);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("pathfinder", "SIMD"))]
pub struct Searcher(PieceCache);

impl Searcher {
    /// A searcher for this piece.
    ///
    /// # Errors
    ///
    /// [`Error::BadCost`](crate::Error::BadCost) if a move costs 0, and
    /// [`Error::Limit`](crate::Error::Limit) if it has more than 65,536 moves and legs.
    #[inline]
    pub fn new(piece: impl MoveSet) -> Result<Searcher> {
        let piece = piece.moves();
        piece.check()?;
        Ok(Searcher(PieceCache::new(piece)))
    }

    /// The strategy that answers one question on this board.
    #[inline]
    fn on<'a>(&'a mut self, board: &'a Board) -> Strategy<'a> {
        self.0.on(board)
    }
}

/// Shows the piece, and the engine that has run last. That is a help in profiling, and its names
/// may change in any release.
impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("piece", &self.0.piece)
            .field("last_engine", &self.0.last_engine())
            .finish_non_exhaustive()
    }
}
