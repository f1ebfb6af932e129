//! The board: a rectangle of squares with terrain, costs and edges. It knows nothing of searches.
//!
//! In plain terms it is a terrain and a cost for each square (`terrain.rs`, `costs.rs`), and a map
//! from pairs of squares to their edges (`edges/`). Four things make it fast:
//!
//! 1. An empty board stores only its size and wrap, so it may have any size (`contents.rs`).
//! 2. Terrain is kept as bitboards, in which a *tile* of 16 × 16 squares fits one vector
//!    (`bitboard.rs`, `tile.rs`).
//! 3. Clones share their memory, and an edit copies only a page of rows (`pages.rs`).
//! 4. A board records which tiles were edited, so a searcher recompiles only those (`revision.rs`).
//!
//! A search works in a [`Window`] of the board, and a [`Layout`] says where the window's rows lie
//! in a buffer.

mod bitboard;
mod build;
mod compare;
mod contents;
mod costs;
mod edges;
mod layout;
mod pages;
mod revision;
mod terrain;
mod tile;
mod window;
mod wrap;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use bitboard::{Bitboard, TILE_SIDE, ones, rows_of_band};
use contents::Contents;
pub(crate) use costs::Costs;
pub use edges::Edge;
pub(crate) use edges::read::NearEdges;
pub(crate) use edges::{Edges, Link, LinkEnd, Links};
pub(crate) use layout::Layout;
pub(crate) use revision::{Relation, Revision};
pub use terrain::Terrain;
pub(crate) use tile::{BLOCK_SIDE, BlockRows, Corner, TileMask, TileRows, inside, lanes};
pub(crate) use window::{Span, Window};
pub use wrap::Wrap;

use crate::{Error, Result, Square, limits};

/// A rectangle of squares, each with its [`Terrain`] and its [cost](Board::with_costs), and an
/// [`Edge`] for each pair.
///
/// An empty board takes no memory by area, whatever its size. Terrain is kept as bitboards of two
/// bits a square, or three with traps, and costs take two bytes. Clones share both until one of the
/// clones changes, so cloning takes O(1). [The guide](crate::guide::boards) says which terrain to
/// use for what. It is `Send` and `Sync`, so [threads](crate#threads) can share one.
///
/// ```
/// use leapers::{Board, Knight, Terrain};
///
/// let mut board = Board::new(5, 3)?;
/// board.set((2, 1), Terrain::Blocked)?;
/// assert_eq!(board.distances_from(Knight, (0, 0))?.to_string(), concat!(
///     " 0  3  2  5  4\n",
///     " 3  4 -1  2  3\n",
///     " 4  1  4  3  6",
/// ));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("grid", "bitboard", "tilemap", "maze"))]
pub struct Board {
    width: i32,
    height: i32,
    wrap: Wrap,
    /// Absent until a square or an edge is not `Open`, or there is a cost.
    contents: Option<Arc<Contents>>,
}

impl Board {
    /// An empty board of `width` columns and `height` rows, each from 1 to `i32::MAX`. Takes O(1).
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is less than 1.
    #[inline]
    pub fn new(width: i32, height: i32) -> Result<Board> {
        if width < 1 || height < 1 {
            return Err(Error::BadSize { width, height });
        }
        Ok(Board {
            width,
            height,
            wrap: Wrap::None,
            contents: None,
        })
    }

    /// The same board with these sides joined.
    ///
    /// A [border](Board::set_border) that reaches one of them then holds across the seam too.
    ///
    /// ```
    /// use leapers::{Board, Wrap, pieces::Wazir};
    ///
    /// let ring = Board::new(6, 1)?.with_wrap(Wrap::X);
    /// assert_eq!(ring.distances_from(Wazir, (0, 0))?.to_string(), "0 1 2 3 2 1");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("torus", "cylinder"))]
    pub fn with_wrap(mut self, wrap: Wrap) -> Board {
        if wrap != self.wrap {
            self.set_wrap(wrap);
        }
        self
    }

    /// Which sides are joined.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    pub(crate) fn area(&self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether it is too large for terrain or a whole map.
    pub(crate) fn is_huge(&self) -> bool {
        self.area() > limits::AREA.max
    }

    /// Whether a square is on the board.
    #[inline]
    pub fn contains(&self, at: impl Into<Square>) -> bool {
        let at = at.into();
        // As a `u32` a negative coordinate is huge, so one comparison checks both sides.
        (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32
    }

    /// The square, if it is on the board.
    #[inline]
    pub(crate) fn locate(&self, at: impl Into<Square>) -> Result<Square> {
        let square = at.into();
        if self.contains(square) {
            Ok(square)
        } else {
            Err(Error::OffBoard {
                square,
                width: self.width,
                height: self.height,
            })
        }
    }

    /// The squares, if all are on the board.
    pub(crate) fn locate_all(
        &self,
        squares: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Vec<Square>> {
        limits::listed(squares, |at| self.locate(at))
    }

    /// Every square, in row-major order. The iterator does not borrow the board.
    ///
    /// ```
    /// use leapers::{Board, Square};
    ///
    /// let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(Square::from);
    /// assert!(Board::new(2, 2)?.squares().eq(corners));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("wrap", &self.wrap)
            .field("open", &self.has_no_terrain())
            .field("costs", &self.costs().is_some())
            .field("edges", &self.edge_store().is_some())
            .finish_non_exhaustive()
    }
}
