//! A square's coordinates, with their conversions and arithmetic.

use alloc::format;
use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, AddAssign, Sub};

use crate::{Error, Result};

/// A square of a board: column `x` and row `y`, both from 0.
///
/// `a1` is `(0, 0)`, forward is `+y` and right is `+x`. Every call that takes a square also takes
/// an `(x, y)` tuple, an `[x, y]` array, or a reference to any of the three. Squares sort in
/// *row-major order*: by `y`, then by `x`.
///
/// ```
/// use leapers::Square;
///
/// assert_eq!(Square::from((4, 3)), Square::from_row_col(3, 4));
/// assert!(Square::new(7, 0) < Square::new(0, 1));
/// assert_eq!(Square::new(4, 3).to_string(), "(4, 3)");
/// assert_eq!(Square::try_from((4usize, 3usize))? + (1, -2), Square::new(5, 1));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Square {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Square {
    /// The square in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Square {
        Square { x, y }
    }

    /// The square in that row and column, for problems that name the row first. Both count from 0.
    pub const fn from_row_col(row: i32, col: i32) -> Square {
        Square { x: col, y: row }
    }

    /// A square of a board as one number. The numbers sort in row-major order.
    #[inline(always)]
    pub(crate) fn pack(self) -> u64 {
        u64::from(self.y as u32) << 32 | u64::from(self.x as u32)
    }
}

impl Ord for Square {
    #[inline]
    fn cmp(&self, other: &Square) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Square {
    #[inline]
    fn partial_cmp(&self, other: &Square) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.x, self.y))
    }
}

impl From<(i32, i32)> for Square {
    fn from((x, y): (i32, i32)) -> Square {
        Square { x, y }
    }
}

impl From<[i32; 2]> for Square {
    fn from([x, y]: [i32; 2]) -> Square {
        Square { x, y }
    }
}

impl From<&(i32, i32)> for Square {
    fn from(pair: &(i32, i32)) -> Square {
        Square::from(*pair)
    }
}

impl From<&[i32; 2]> for Square {
    fn from(pair: &[i32; 2]) -> Square {
        Square::from(*pair)
    }
}

impl From<&Square> for Square {
    fn from(square: &Square) -> Square {
        *square
    }
}

impl From<Square> for (i32, i32) {
    fn from(square: Square) -> (i32, i32) {
        (square.x, square.y)
    }
}

impl From<Square> for [i32; 2] {
    fn from(square: Square) -> [i32; 2] {
        [square.x, square.y]
    }
}

/// From `(x, y)`. A coordinate beyond `i32::MAX` is an [`Error::Unsupported`].
impl TryFrom<(usize, usize)> for Square {
    type Error = Error;

    #[inline]
    fn try_from((x, y): (usize, usize)) -> Result<Square> {
        match (x.try_into(), y.try_into()) {
            (Ok(x), Ok(y)) => Ok(Square { x, y }),
            _ => Err(Error::Unsupported {
                what: format!("square ({x}, {y}), with a coordinate beyond {},", i32::MAX),
            }),
        }
    }
}

/// To `(x, y)`, for indexing. A negative coordinate is an [`Error::Unsupported`].
///
/// ```
/// use leapers::Square;
///
/// assert_eq!(Square::new(4, 3).try_into(), Ok((4usize, 3usize)));
/// let error = <(usize, usize)>::try_from(Square::new(4, -1)).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "square (4, -1) as a pair of usize, which cannot be negative, is not supported",
/// );
/// ```
impl TryFrom<Square> for (usize, usize) {
    type Error = Error;

    #[inline]
    fn try_from(square: Square) -> Result<(usize, usize)> {
        match (square.x.try_into(), square.y.try_into()) {
            (Ok(x), Ok(y)) => Ok((x, y)),
            _ => Err(Error::Unsupported {
                what: format!("square {square} as a pair of usize, which cannot be negative,"),
            }),
        }
    }
}

/// The square at an offset of `(dx, dy)`. It knows no board, so it does not wrap.
///
/// A coordinate saturates at `i32::MIN` or `i32::MAX`, both of which are off every board.
///
/// ```
/// use leapers::Square;
///
/// let mut at = Square::new(4, 3) + (1, -2);
/// at += (i32::MAX, 0);
/// assert_eq!(at, Square::new(i32::MAX, 1));
/// ```
impl Add<(i32, i32)> for Square {
    type Output = Square;

    #[inline]
    fn add(self, (dx, dy): (i32, i32)) -> Square {
        Square {
            x: self.x.saturating_add(dx),
            y: self.y.saturating_add(dy),
        }
    }
}

/// The offset `(dx, dy)` from the second square to the first. It knows no board, so it does not
/// wrap, and it saturates as `+` does.
///
/// ```
/// use leapers::Square;
///
/// assert_eq!(Square::new(5, 1) - Square::new(4, 3), (1, -2));
/// assert_eq!(Square::new(i32::MIN, 0) - Square::new(1, 0), (i32::MIN, 0));
/// ```
impl Sub for Square {
    type Output = (i32, i32);

    #[inline]
    fn sub(self, other: Square) -> (i32, i32) {
        (
            self.x.saturating_sub(other.x),
            self.y.saturating_sub(other.y),
        )
    }
}

/// Saturates, as `+` does.
impl AddAssign<(i32, i32)> for Square {
    #[inline]
    fn add_assign(&mut self, offset: (i32, i32)) {
        *self = *self + offset;
    }
}
