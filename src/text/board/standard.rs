//! The standard grid, which `parse` reads and `Display` prints.
//!
//! A plain rectangle of symbols takes a vectorised fast path. Any other text goes to `grid`.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::{floor, grid};
use crate::{Board, Error, Result, Terrain, limits, text};

/// Reads a grid of `.` (open), `#` (blocked), `x` or `X` (stop), `~` (pass) and `^` (trap), as
/// [`Board::from_text`] does.
///
/// A grid of `0` and `1` is refused, since either may be the wall. So is a maze whose floor is
/// drawn with spaces, since here a space is a separator. `from_text` reads both. Trailing spaces
/// are ignored, and a first row of digits, such as a size, is an error. A grid does not record the
/// wrap, the costs or the edges.
///
/// ```
/// use leapers::{Board, Terrain};
///
/// assert_eq!("# # #\n# . #".parse::<Board>()?.to_string(), "###\n#.#");
///
/// let corridor = "# #\n# #";
/// assert!(corridor.parse::<Board>().is_err());
/// let board = Board::from_text(corridor, |_, symbol| match symbol {
///     ' ' => Some(Terrain::Open),
///     '#' => Some(Terrain::Blocked),
///     _ => None,
/// })?;
/// assert_eq!(board.to_string(), "#.#\n#.#");
/// # Ok::<(), leapers::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        match read_plain(text) {
            Some((width, squares)) => super::build(width, &squares),
            None => read_any(text),
        }
    }
}

/// The fast path: the width and the squares, if the rows are equally long and hold only squares.
/// It returns `None` for any other text, and leaves every error to [`read_any`].
fn read_plain(text: &str) -> Option<(i32, Vec<Terrain>)> {
    let mut rows = text::lines(text)
        .map(|line| line.text.as_bytes())
        .skip_while(|row| row.is_empty())
        .peekable();
    let width = rows.peek()?.len();
    let mut squares = limits::with_capacity(text.len().min(limits::AREA.max as usize)).ok()?;
    while let Some(row) = rows.next_if(|row| row.len() == width) {
        limits::AREA.check((squares.len() + width) as u64).ok()?;
        if !push_row(&mut squares, row) {
            return None;
        }
    }
    rows.all(<[u8]>::is_empty)
        .then_some((width as i32, squares))
}

/// Adds a square for each byte, and returns whether every byte is in the legend.
///
/// Neither loop has a branch or an early exit, so each compiles to a few vector comparisons.
fn push_row(squares: &mut Vec<Terrain>, row: &[u8]) -> bool {
    const OBSTACLES: [(u8, Terrain); 5] = [
        (b'#', Terrain::Blocked),
        (b'x', Terrain::Stop),
        (b'X', Terrain::Stop),
        (b'~', Terrain::Pass),
        (b'^', Terrain::Trap),
    ];
    let start = squares.len();
    squares.extend(row.iter().map(|&byte| {
        OBSTACLES.iter().fold(
            Terrain::Open,
            |so_far, &(symbol, terrain)| if byte == symbol { terrain } else { so_far },
        )
    }));
    // A byte that is not in the legend has become `Open` without being a dot.
    let pairs = squares[start..].iter().zip(row);
    let any_unknown = pairs.fold(0, |found, (&terrain, &byte)| {
        found | u8::from((terrain == Terrain::Open) != (byte == b'.'))
    });
    any_unknown == 0
}

/// The general path, which takes separators and explains every error.
fn read_any(text: &str) -> Result<Board> {
    floor::refuse_spaces_as_floor(text)?;
    let explain = |symbol| match symbol {
        '0' | '1' => {
            format!("{symbol:?} may be a wall or an open square: say which with `Board::from_text`")
        }
        _ => format!("{symbol:?} is not in the legend `. # x X ~ ^`"),
    };
    grid::read(text, |_, symbol| Terrain::from_symbol(symbol), explain)
}

/// Prints the grid that [`FromStr`] reads, with row `y = 0` first and no final newline. It does not
/// record the [`Wrap`](crate::Wrap), the costs or the edges. Beyond 2²⁸ squares it prints a
/// one-line summary.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_huge() {
            return write!(f, "an open {} × {} board", self.width(), self.height());
        }
        self.squares().try_for_each(|at| {
            if at.x == 0 && at.y > 0 {
                f.write_char('\n')?;
            }
            f.write_char(self.terrain(at).unwrap_or_default().symbol())
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::*;

    /// Returns whether the fast path takes the text, and if so asserts that `read_any` agrees.
    fn is_taken(text: &str) -> bool {
        let Some((width, squares)) = read_plain(text) else {
            return false;
        };
        assert_eq!(
            super::super::build(width, &squares),
            read_any(text),
            "{text:?}"
        );
        true
    }

    #[test]
    fn the_fast_path_takes_exactly_the_legend_at_every_place_in_a_vector() {
        for symbol in ('\0'..='\u{17F}').filter(|symbol| !matches!(symbol, '\n' | '\r')) {
            for x in [0, 1, 15, 16, 31, 32, 63, 64, 69] {
                let text = format!(
                    "{}\n{}{symbol}{}",
                    "#".repeat(70),
                    ".".repeat(x),
                    "#".repeat(69 - x)
                );
                assert_eq!(
                    is_taken(&text),
                    Terrain::from_symbol(symbol).is_some(),
                    "{text:?}"
                );
            }
        }
    }

    #[test]
    fn the_fast_path_takes_every_width_and_line_ending() {
        for (width, ending) in
            (1..=130).flat_map(|width| ["\n", "\r\n", "\r"].map(|ending| (width, ending)))
        {
            let row = |y| {
                ".#x.^.~X"
                    .chars()
                    .cycle()
                    .skip(y)
                    .take(width)
                    .collect::<String>()
            };
            let text = [0, 1, 2].map(row).join(ending);
            assert!(
                is_taken(&text) && is_taken(&format!("\u{FEFF}{ending}{text}{ending}{ending}")),
                "{text:?}"
            );
            assert_eq!(
                text.parse::<Board>()
                    .map(|board| (board.width(), board.height())),
                Ok((width as i32, 3))
            );
        }
    }

    #[test]
    fn the_paths_agree_on_every_short_text() {
        let symbols = ['.', '#', ' ', '\n', '\r'];
        for length in 0..=7 {
            for code in 0..5_usize.pow(length) {
                is_taken(
                    &(0..length)
                        .map(|place| symbols[code / 5_usize.pow(place) % 5])
                        .collect::<String>(),
                );
            }
        }
    }
}
