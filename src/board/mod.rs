//! The board, its terrain and its costs. Knows no search.

mod bitboard;
mod build;
mod costs;
mod edges;
mod layout;
mod pages;
mod revision;
mod terrain;
mod tile;
mod window;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub(crate) use bitboard::{Bitboard, TILE_SIDE, ones, rows_of_band};
pub(crate) use costs::Costs;
pub use edges::Edge;
pub(crate) use edges::{Edges, Link, Links, Side};
pub(crate) use layout::Layout;
use revision::{History, Shape};
pub(crate) use revision::{Relation, Revision};
pub use terrain::{Terrain, Wrap};
pub(crate) use tile::{Corner, TileMask, TileRows, inside, lanes};
pub(crate) use window::{Span, Window};

use crate::features::{self, Features};
use crate::{Error, Result, Square, limits};

/// A rectangle of squares, each with its [`Terrain`] and its [cost](Board::with_costs), and an [`Edge`] for each pair.
///
/// An open board takes no memory by area, whatever its size. Terrain is kept as bitboards of two bits a square, or three
/// with traps, and costs take two bytes. Both are shared between clones until one of them changes, so cloning takes O(1).
/// [The guide](crate::guide::boards) says which terrain to use for what. It is `Send` and `Sync`, so
/// [threads](crate#threads) can share one.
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

#[derive(Clone)]
struct Contents {
    unlandable: Bitboard,
    impassable: Bitboard,
    traps: Bitboard,
    /// How many squares are both unlandable and impassable.
    blocked: u64,
    costs: Costs,
    edges: Option<Edges>,
    history: History,
}

impl Contents {
    fn bitboards_mut(&mut self) -> [&mut Bitboard; 3] {
        [&mut self.unlandable, &mut self.impassable, &mut self.traps]
    }
}

impl Board {
    /// An open board of `width` columns and `height` rows, each from 1 to `i32::MAX`. Takes O(1).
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

    /// The same board with these edges joined.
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
    pub fn with_wrap(self, wrap: Wrap) -> Board {
        Board { wrap, ..self }
    }

    /// Which edges are joined.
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

    /// The terrain of a square, or `None` off the board. Takes O(1).
    pub fn terrain(&self, at: impl Into<Square>) -> Option<Terrain> {
        let at = at.into();
        self.contains(at)
            .then(|| match (self.is_landable(at), self.is_passable(at)) {
                (true, true) if self.is_trap(at) => Terrain::Trap,
                (true, true) => Terrain::Open,
                (false, false) => Terrain::Blocked,
                (true, false) => Terrain::Stop,
                (false, true) => Terrain::Pass,
            })
    }

    /// Changes the terrain of a square.
    ///
    /// Takes O(1), once the board has room for that terrain. While a clone of the board or a
    /// [`DistanceMap`](crate::DistanceMap) made from it is alive, the terrain is copied first: of a large board, only
    /// some rows around the square. Neither sees the change.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], and [`Error::Limit`] for any terrain but `Open` on a board of more than 2²⁸ squares.
    pub fn set(&mut self, at: impl Into<Square>, terrain: Terrain) -> Result<()> {
        let at = self.locate(at)?;
        let old = self.terrain(at);
        if old == Some(terrain) {
            return Ok(());
        }
        let members = [
            !terrain.is_landable(),
            !terrain.is_passable(),
            terrain == Terrain::Trap,
        ];
        let contents = self.edit(at)?;
        let mut bitboards = contents.bitboards_mut();
        bitboards
            .iter_mut()
            .zip(members)
            .try_for_each(|(bitboard, member)| bitboard.prepare(at, member))?;
        bitboards
            .iter_mut()
            .zip(members)
            .try_for_each(|(bitboard, member)| bitboard.set(at, member))?;
        contents.blocked += u64::from(terrain == Terrain::Blocked);
        contents.blocked -= u64::from(old == Some(Terrain::Blocked));
        Ok(())
    }

    /// The contents, for an edit within the tile that holds `at`.
    fn edit(&mut self, at: Square) -> Result<&mut Contents> {
        let shape = Shape::of(self);
        let contents = self.contents_mut()?;
        contents.history.record(shape, at);
        Ok(contents)
    }

    /// The contents, for a change to any number of tiles.
    fn rewrite(&mut self) -> Result<&mut Contents> {
        let contents = self.contents_mut()?;
        contents.history = History::default();
        Ok(contents)
    }

    /// The contents, for this board alone to change. Searchers learn of a change only through `edit` or `rewrite`.
    fn contents_mut(&mut self) -> Result<&mut Contents> {
        limits::AREA.check(self.area())?;
        let (width, height) = (self.width, self.height);
        Ok(Arc::make_mut(self.contents.get_or_insert_with(|| {
            let [unlandable, impassable, traps] = [(); 3].map(|()| Bitboard::new(width, height));
            Arc::new(Contents {
                unlandable,
                impassable,
                traps,
                blocked: 0,
                costs: Costs::new(width, height),
                edges: None,
                history: History::default(),
            })
        })))
    }

    /// The same board with no traps on these squares and, if `landable`, with moves allowed to end on them.
    pub(crate) fn opened(
        &self,
        squares: &mut dyn Iterator<Item = Square>,
        landable: bool,
    ) -> Result<Board> {
        let mut board = self.clone();
        for at in squares {
            match self.terrain(at) {
                Some(Terrain::Trap) => board.set(at, Terrain::Open)?,
                Some(Terrain::Pass) if landable => board.set(at, Terrain::Open)?,
                Some(Terrain::Blocked) if landable => board.set(at, Terrain::Stop)?,
                _ => {}
            }
        }
        Ok(board)
    }

    pub(crate) fn area(&self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Two boards that are both alive have the same squares and edges if they have the same address.
    pub(crate) fn address(&self) -> usize {
        self.contents
            .as_ref()
            .map_or(0, |all| Arc::as_ptr(all).addr())
    }

    /// Whether it is too large for terrain or a whole map.
    pub(crate) fn is_huge(&self) -> bool {
        self.area() > limits::AREA.most
    }

    /// Whether a square is on the board.
    #[inline]
    pub fn contains(&self, at: impl Into<Square>) -> bool {
        let at = at.into();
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
    /// assert!(Board::new(2, 2)?.squares().eq([(0, 0), (1, 0), (0, 1), (1, 1)].map(Square::from)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// The squares where no move may end, if there are any.
    pub(crate) fn unlandable(&self) -> Option<&Bitboard> {
        self.contents
            .as_ref()
            .map(|all| &all.unlandable)
            .filter(|squares| squares.count() > 0)
    }

    /// The squares that stop rides and block legs, if there are any.
    pub(crate) fn impassable(&self) -> Option<&Bitboard> {
        self.contents
            .as_ref()
            .map(|all| &all.impassable)
            .filter(|squares| squares.count() > 0)
    }

    /// The squares where a route is over, if there are any.
    #[inline]
    pub(crate) fn traps(&self) -> Option<&Bitboard> {
        self.contents
            .as_ref()
            .map(|all| &all.traps)
            .filter(|squares| squares.count() > 0)
    }

    #[inline]
    pub(crate) fn is_trap(&self, at: Square) -> bool {
        self.traps().is_some_and(|traps| traps.contains(at))
    }

    /// Whether a move may end on this square of the board.
    #[inline]
    pub(crate) fn is_landable(&self, at: Square) -> bool {
        self.contents
            .as_ref()
            .is_none_or(|all| !all.unlandable.contains(at))
    }

    /// Whether this square of the board may be slid over or be a leg.
    #[inline]
    pub(crate) fn is_passable(&self, at: Square) -> bool {
        self.contents
            .as_ref()
            .is_none_or(|all| !all.impassable.contains(at))
    }

    /// Whether every square is `Open`.
    pub(crate) fn has_no_terrain(&self) -> bool {
        !self.features((0, 0)).has_any(features::TERRAIN)
    }

    /// What it has, for a piece whose hops and legs have this span.
    #[inline]
    pub(crate) fn features(&self, span: (u32, u32)) -> Features {
        let wrap = features::WRAP.when(self.wrap != Wrap::None);
        // Every field is named, so that a new one has to be given its feature.
        let Some(Contents {
            unlandable,
            impassable,
            traps,
            blocked,
            costs,
            edges,
            history: _,
        }) = self.contents.as_deref()
        else {
            return wrap;
        };
        wrap | features::BLOCKED.when(*blocked > 0)
            | features::STOPS.when(impassable.count() > *blocked)
            | features::PASSES.when(unlandable.count() > *blocked)
            | features::TRAPS.when(traps.count() > 0)
            | features::SQUARE_COSTS.when(!costs.are_all_one())
            | edges
                .as_ref()
                .map_or(features::NONE, |edges| edges.features(span))
    }

    /// Whether another board has the same size and wrap.
    pub(crate) fn has_shape_of(&self, other: &Board) -> bool {
        Shape::of(self) == Shape::of(other)
    }

    /// Whether one tile is that of another board of the same size, with no change but more obstacles. For a piece that
    /// obstacles only hinder, such a tile makes no route shorter.
    pub(crate) fn is_tile_no_easier(&self, other: &Board, first: Square) -> bool {
        let corner = Corner::at(first);
        let freedoms = |board: &Board| {
            let landable = board.outside(board.unlandable(), corner);
            let untrapped = board.outside(board.traps(), corner);
            let passable = board.outside(board.impassable(), corner);
            [landable, passable, lanes(|x| landable[x] & untrapped[x])]
        };
        let (own, others) = (freedoms(self), freedoms(other));
        let gained = own.as_flattened().iter().zip(others.as_flattened());
        gained.fold(0, |any, (own, other)| any | own & !other) == 0
            && self.has_same_costs_in_tile(other, first)
            && Edges::are_same_in_tile([self.edge_store(), other.edge_store()], first)
    }

    /// The first square of every tile, in row-major order.
    pub(crate) fn tile_corners(&self) -> impl Iterator<Item = Square> {
        let row = |y| {
            (0..self.width)
                .step_by(TILE_SIDE)
                .map(move |x| Square::new(x, y))
        };
        (0..self.height).step_by(TILE_SIDE).flat_map(row)
    }

    /// What tells this board from another, however its terrain came to be.
    fn identity(&self) -> impl Eq + Hash {
        let terrain = (self.unlandable(), self.impassable(), self.traps());
        (
            self.width,
            self.height,
            self.wrap,
            terrain,
            self.costs(),
            self.edge_store(),
        )
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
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
