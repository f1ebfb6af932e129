//! The board and its terrain. Knows no search.

mod layer;
mod read;
mod terrain;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub(crate) use layer::{BAND, Layer, rows_of_band};
pub use terrain::{Terrain, Wrap};

use crate::{Error, Result, Square, limits};

/// A rectangle of squares, each with its [`Terrain`].
///
/// An open board takes no memory by area, whatever its size. Terrain takes two bits a square and is shared between
/// clones until one of them changes, so cloning costs O(1).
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
pub struct Board {
    width: i32,
    height: i32,
    wrap: Wrap,
    /// Absent until a square is not `Open`.
    obstacles: Option<Arc<Obstacles>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Obstacles {
    unlandable: Layer,
    impassable: Layer,
}

impl Obstacles {
    fn new(width: i32, height: i32) -> Result<Obstacles> {
        limits::AREA.check(width as u64 * height as u64)?;
        Ok(Obstacles { unlandable: Layer::new(width, height)?, impassable: Layer::new(width, height)? })
    }

    fn try_clone(&self) -> Result<Obstacles> {
        Ok(Obstacles { unlandable: self.unlandable.try_clone()?, impassable: self.impassable.try_clone()? })
    }

    #[inline]
    fn set(&mut self, at: Square, terrain: Terrain) {
        self.unlandable.set(at, !terrain.is_landable());
        self.impassable.set(at, !terrain.is_passable());
    }
}

impl Board {
    /// An open board of `width` columns and `height` rows, each from 1 to `i32::MAX`. Costs O(1).
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is less than 1.
    #[inline]
    pub fn new(width: i32, height: i32) -> Result<Board> {
        if width < 1 || height < 1 {
            return Err(Error::BadSize { width, height });
        }
        Ok(Board { width, height, wrap: Wrap::None, obstacles: None })
    }

    /// A board whose terrain comes from a function, which is called once for each square, in text order.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is less than 1, and [`Error::Limit`] beyond 2²⁸ squares.
    pub fn from_fn(width: i32, height: i32, mut terrain: impl FnMut(Square) -> Terrain) -> Result<Board> {
        let board = Board::new(width, height)?;
        let mut obstacles = Obstacles::new(width, height)?;
        board.squares().for_each(|at| obstacles.set(at, terrain(at)));
        Ok(Board { obstacles: Some(Arc::new(obstacles)), ..board })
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

    /// The terrain of a square, or `None` off the board. Costs O(1).
    pub fn terrain(&self, at: impl Into<Square>) -> Option<Terrain> {
        let at = at.into();
        self.contains(at).then(|| match (self.is_landable(at), self.is_passable(at)) {
            (true, true) => Terrain::Open,
            (false, false) => Terrain::Blocked,
            (true, false) => Terrain::Stop,
            (false, true) => Terrain::Pass,
        })
    }

    /// Changes the terrain of a square.
    ///
    /// Costs O(1), except that the first obstacle allocates the terrain, and that it is copied first while a clone of
    /// the board or a [`DistanceMap`](crate::DistanceMap) made from it is alive. Neither sees the change.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], and [`Error::Limit`] for an obstacle on a board of more than 2²⁸ squares.
    pub fn set(&mut self, at: impl Into<Square>, terrain: Terrain) -> Result<()> {
        let at = self.locate(at)?;
        if self.terrain(at) == Some(terrain) {
            return Ok(());
        }
        if let Some(own) = self.obstacles.as_mut().and_then(Arc::get_mut) {
            own.set(at, terrain);
            return Ok(());
        }
        let mut own = match &self.obstacles {
            Some(shared) => shared.try_clone()?,
            None => Obstacles::new(self.width, self.height)?,
        };
        own.set(at, terrain);
        self.obstacles = Some(Arc::new(own));
        Ok(())
    }

    /// A rectangle within this board, as a flat board of its own.
    pub(crate) fn cropped(&self, origin: Square, width: i32, height: i32) -> Result<Board> {
        let crop = |layer: &Layer| layer.cropped(origin, width, height);
        let obstacles = match &self.obstacles {
            Some(all) if (width, height) != (self.width, self.height) => {
                Some(Arc::new(Obstacles { unlandable: crop(&all.unlandable)?, impassable: crop(&all.impassable)? }))
            }
            whole => whole.clone(),
        };
        Ok(Board { obstacles, ..Board::new(width, height)? })
    }

    #[inline]
    pub(crate) fn area(&self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether it is too large for terrain or a whole map.
    #[inline]
    pub(crate) fn is_huge(&self) -> bool {
        self.area() > limits::AREA.most
    }

    #[inline]
    pub(crate) fn contains(&self, at: Square) -> bool {
        (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32
    }

    /// The square, if it is on the board.
    #[inline]
    pub(crate) fn locate(&self, at: impl Into<Square>) -> Result<Square> {
        let square = at.into();
        if self.contains(square) {
            Ok(square)
        } else {
            Err(Error::OffBoard { square, width: self.width, height: self.height })
        }
    }

    /// The squares, if all are on the board.
    pub(crate) fn locate_all(&self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Result<Vec<Square>> {
        let mut located = Vec::new();
        for at in squares {
            limits::LISTED.check(located.len() as u64 + 1)?;
            limits::push(&mut located, self.locate(at)?)?;
        }
        Ok(located)
    }

    /// Every square, in text order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// The squares where no move may end, if there are any.
    #[inline]
    pub(crate) fn unlandable(&self) -> Option<&Layer> {
        self.obstacles.as_ref().map(|all| &all.unlandable).filter(|layer| layer.count() > 0)
    }

    /// The squares that stop rides and block legs, if there are any.
    #[inline]
    pub(crate) fn impassable(&self) -> Option<&Layer> {
        self.obstacles.as_ref().map(|all| &all.impassable).filter(|layer| layer.count() > 0)
    }

    /// Whether a move may end on this square of the board.
    #[inline]
    pub(crate) fn is_landable(&self, at: Square) -> bool {
        self.obstacles.as_ref().is_none_or(|all| !all.unlandable.contains(at))
    }

    /// Whether this square of the board may be slid over or be a leg.
    #[inline]
    pub(crate) fn is_passable(&self, at: Square) -> bool {
        self.obstacles.as_ref().is_none_or(|all| !all.impassable.contains(at))
    }

    /// Whether every square is `Open`.
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.unlandable().is_none() && self.impassable().is_none()
    }

    /// Whether only its edges hold a plain leaper back: it is flat, and a move may end anywhere.
    #[inline]
    pub(crate) fn is_clear(&self) -> bool {
        self.wrap == Wrap::None && self.unlandable().is_none()
    }

    /// What tells this board from another, however its terrain came to be.
    fn identity(&self) -> impl Eq + Hash {
        (self.width, self.height, self.wrap, self.unlandable(), self.impassable())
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
            .field("open", &self.is_open())
            .finish_non_exhaustive()
    }
}
