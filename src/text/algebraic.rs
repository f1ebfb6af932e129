//! Squares as chess players write them.

use alloc::format;
use alloc::string::String;
use core::str::FromStr;

use crate::{Error, Result, Square, text};

impl Square {
    /// Reads a file letter from `a` to `z`, in either case, and then a rank from 1. `a1` is
    /// `(0, 0)`.
    ///
    /// Xiangqi programs that number ranks from 0 are off by one: their `e0` is `e1` here.
    ///
    /// ```
    /// use leapers::Square;
    ///
    /// assert_eq!(Square::from_algebraic("e4")?, Square::new(4, 3));
    /// assert_eq!(Square::from_algebraic("J10")?, Square::new(9, 9));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] for anything else. White space around the square is fine.
    pub fn from_algebraic(text: &str) -> Result<Square> {
        let line = text::only_line(text, "a square")?;
        let name = line.text.trim();
        let column = line.end_column() - name.chars().count();
        let error = |column, expected: &str, found| {
            Error::parse(
                line.number,
                column,
                format!("expected {expected}, found {}", text::excerpt(found)),
            )
        };
        let Some(rank) = name.strip_prefix(|file: char| file.is_ascii_alphabetic()) else {
            return Err(error(column, "a file letter from a to z", name));
        };
        let Some(y) = read_rank(rank) else {
            return Err(error(column + 1, "a rank from 1 to 2147483648", rank));
        };
        let x = name.as_bytes()[0].to_ascii_lowercase() - b'a';
        Ok(Square::new(x.into(), y))
    }

    /// The square's name in lower case, such as `e4`, or `None` if `x` is not from 0 to 25 or `y`
    /// is negative.
    pub fn to_algebraic(self) -> Option<String> {
        let file = ('a'..='z').nth(usize::try_from(self.x).ok()?)?;
        Some(format!("{file}{}", u32::try_from(self.y).ok()? + 1))
    }
}

/// The `y` of a rank, which is written with no sign and no leading zero.
fn read_rank(rank: &str) -> Option<i32> {
    if rank.starts_with(['+', '0']) {
        return None;
    }
    i32::try_from(rank.parse::<u32>().ok()? - 1).ok()
}

/// Reads a name such as `e4`, as [`Square::from_algebraic`] does. It does not read the `(4, 3)`
/// that `Display` prints.
///
/// ```
/// use leapers::Square;
///
/// assert_eq!("e4".parse::<Square>()?, Square::new(4, 3));
/// # Ok::<(), leapers::Error>(())
/// ```
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square> {
        Square::from_algebraic(text)
    }
}
