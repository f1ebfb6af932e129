//! The questions: [`Searcher`], one file for each kind, and the board's one-shot calls.

mod arithmetic;
mod count;
mod diameter;
mod maps;
mod one_shot;
mod paths;
mod steps;
mod symmetry;
mod table;
mod territories;

use core::fmt;

pub use self::paths::ShortestPaths;
pub use self::table::DistanceTable;
pub use self::territories::Territories;
use crate::engine::{Engines, Job};
use crate::travel::{Direction, Gait, GaitKey};
use crate::{Board, MoveSet, Moves, Plane, Result, Square, limits};

/// Many questions about one piece: it prepares the piece once and keeps its buffers between calls.
///
/// It owns no board, so it is never stale: pass the board as it is now to each call. Every call checks all its squares
/// before it answers anything.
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
pub struct Searcher {
    piece: Moves,
    fitted: Option<Fitted>,
    engines: Engines,
}

/// The piece as prepared for the last kind of board that it met.
#[derive(Clone)]
struct Fitted {
    key: GaitKey,
    gait: Gait,
    /// Empty until it is first wanted. Then it holds the tables, or `None` if they cost too much.
    plane: Option<Option<Plane>>,
}

impl Searcher {
    /// Prepares a piece.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) if it has more than 65,536 moves and legs.
    #[inline]
    pub fn new(piece: impl MoveSet) -> Result<Searcher> {
        let piece = piece.moves();
        limits::MOVES.check(piece.weight())?;
        Ok(Searcher { piece, fitted: None, engines: Engines::new() })
    }

    #[inline]
    fn on<'a>(&'a mut self, board: &'a Board) -> Context<'a> {
        let key = Gait::key(board);
        self.fitted.take_if(|fitted| fitted.key != key);
        let fitted =
            self.fitted.get_or_insert_with(|| Fitted { key, gait: Gait::new(&self.piece, board), plane: None });
        Context {
            board,
            gait: &fitted.gait,
            plane: &mut fitted.plane,
            engines: &mut self.engines,
            looks: limits::SPARSE_WORK.most,
        }
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("piece", &self.piece).finish_non_exhaustive()
    }
}

/// A searcher at work on one board. Its methods take squares that are known to be on it.
struct Context<'a> {
    board: &'a Board,
    gait: &'a Gait,
    plane: &'a mut Option<Option<Plane>>,
    engines: &'a mut Engines,
    /// What one question may spend on a huge board.
    looks: u64,
}

impl<'a> Context<'a> {
    /// A search that goes as far as it can.
    #[inline]
    fn job(&self, direction: Direction, sources: &'a [Square]) -> Job<'a> {
        Job {
            board: self.board,
            moves: self.gait.moves(direction),
            direction,
            sources,
            limit: u32::MAX,
            goals: &[],
            looks: self.looks,
        }
    }
}
