//! A map as a chess diagram.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::numbers::cell_width;
use super::shown::Shown;
use crate::{DistanceMap, Square, Terrain};

impl DistanceMap {
    /// The map as a chess diagram, to print: file letters, rank numbers, and rank 1 at the bottom.
    ///
    /// A square shows its steps, or `.` if it is unreachable. A wall is `#` and a `Pass` square
    /// `~`. A `Stop` square has an `x` before its steps, and a trap a `^`. A source, target or seed
    /// where routes end shows only its steps, whatever its terrain. Files after `z` are `aa`, `ab`
    /// and so on. There is no final newline, and beyond 2²⁸ squares it is a one-line summary.
    ///
    /// ```
    /// use leapers::{Board, pieces::Rook};
    ///
    /// let board: Board = "..#.\n.~.x\n...#".parse()?;
    /// assert_eq!(board.distances_from(Rook, (0, 0))?.diagram().to_string(), concat!(
    ///     "3  1  2  2  #\n",
    ///     "2  1  ~  2 x2\n",
    ///     "1  0  1  #  3\n",
    ///     "   a  b  c  d",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram(self)
    }
}

/// A map that prints as a chess diagram: see [`DistanceMap::diagram`].
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a>(&'a DistanceMap);

/// The name of column `x`: `a` to `z`, then `aa`, `ab` …
pub(super) fn file_name(x: i32) -> String {
    let places = core::iter::successors(Some(x), |&rest| (rest >= 26).then(|| rest / 26 - 1));
    let letters: Vec<char> = places
        .map(|rest| char::from(b'a' + (rest % 26) as u8))
        .collect();
    letters.into_iter().rev().collect()
}

/// How many characters a square takes.
fn text_width(shown: Shown) -> usize {
    match shown.steps {
        Some(_) => cell_width(shown.steps) + usize::from(shown.terrain != Terrain::Open),
        None => 1,
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let map = self.0;
        if map.board.is_huge() {
            return map.summarise(f);
        }
        let width = map
            .board
            .squares()
            .map(|at| text_width(map.shown(at)))
            .fold(file_name(map.width() - 1).len(), usize::max);
        let margin = cell_width(Some(map.height() as u32));
        for y in (0..map.height()).rev() {
            write!(f, "{:>margin$}", y + 1)?;
            for shown in (0..map.width()).map(|x| map.shown(Square::new(x, y))) {
                let padding = 1 + width - text_width(shown);
                write!(f, "{:padding$}", "")?;
                match (shown.terrain, shown.steps) {
                    (Terrain::Open, Some(steps)) => write!(f, "{steps}")?,
                    (terrain, Some(steps)) => write!(f, "{}{steps}", terrain.symbol())?,
                    (terrain, None) => write!(f, "{}", terrain.symbol())?,
                }
            }
            writeln!(f)?;
        }
        write!(f, "{:margin$}", "")?;
        (0..map.width()).try_for_each(|x| write!(f, " {:>width$}", file_name(x)))
    }
}
