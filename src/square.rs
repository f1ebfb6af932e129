use core::cmp::Ordering;
use core::fmt;

/// A square of a board: column `x` and row `y`, both from 0.
///
/// `a1` is `(0, 0)`, forward is `+y` and right is `+x`. Every call that takes a square also takes an `(x, y)` tuple, an
/// `[x, y]` array, or a reference to any of the three. Squares sort in *row-major order*: by `y`, then by `x`.
///
/// ```
/// use leapers::Square;
///
/// assert_eq!(Square::from((4, 3)), Square::from_row_col(3, 4));
/// assert!(Square::new(7, 0) < Square::new(0, 1));
/// assert_eq!(Square::new(4, 3).to_string(), "(4, 3)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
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
        f.pad(&alloc::format!("({}, {})", self.x, self.y))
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
