//! Pieces with a name. [The guide](crate::guide::pieces) shows how to describe others.
//!
//! ```
//! use leapers::Board;
//! use leapers::pieces::King;
//!
//! assert_eq!(Board::new(4, 3)?.distances_from(King, (0, 0))?.to_string(), concat!(
//!     "0 1 2 3\n",
//!     "1 1 2 3\n",
//!     "2 2 2 3",
//! ));
//! # Ok::<(), leapers::Error>(())
//! ```

use core::ops::BitOr;

use super::set::Set;
use super::transform::{every_direction, leap, ride};
use super::{Move, MoveSet, Moves};

/// Declares each piece as `Name: number of moves = moves;`.
macro_rules! pieces {
    ($($(#[$doc:meta])* $name:ident: $count:literal = $moves:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl MoveSet for $name {
            #[inline]
            fn moves(&self) -> Moves {
                static LIST: [Move; $count] = $moves;
                static SET: Set = Set::new(&LIST);
                Moves::named(&SET)
            }
        }

        impl<T: MoveSet> BitOr<T> for $name {
            type Output = Moves;

            fn bitor(self, other: T) -> Moves {
                self.moves() | other
            }
        }
    )*};
}

pieces! {
    /// The chess knight: the (1, 2)-leaper, with 8 offsets.
    Knight: 8 = every_direction(&[leap(1, 2)]);
    /// The knight's leaps and `(±2, ±2)`: 12 offsets, and nothing blocks them.
    KnightElephant: 12 = every_direction(&[leap(1, 2), leap(2, 2)]);
    /// The chess king: one square in any of the eight directions.
    King: 8 = every_direction(&[leap(0, 1), leap(1, 1)]);
    /// A king that cuts no corners: a diagonal move needs both squares beside it to be passable. It
    /// is [`Moves::octile(1, 1)`](Moves::octile), the usual walker of a game in eight directions.
    KingNoCorners: 8 = every_direction(&[leap(0, 1), leap(1, 1).via(&[(0, 1), (1, 0)])]);
    /// The chess rook: slides along a row or a column.
    Rook: 4 = every_direction(&[ride(0, 1)]);
    /// The chess bishop: slides along a diagonal.
    Bishop: 4 = every_direction(&[ride(1, 1)]);
    /// The chess queen: a rook and a bishop in one.
    Queen: 8 = every_direction(&[ride(0, 1), ride(1, 1)]);
    /// One square along a row or a column: the usual walker of a maze.
    Wazir: 4 = every_direction(&[leap(0, 1)]);
    /// One square along a diagonal.
    Ferz: 4 = every_direction(&[leap(1, 1)]);
    /// The (1, 3)-leaper, which keeps to squares of one colour.
    Camel: 8 = every_direction(&[leap(1, 3)]);
    /// The (2, 3)-leaper.
    Zebra: 8 = every_direction(&[leap(2, 3)]);
    /// The (1, 4)-leaper.
    Giraffe: 8 = every_direction(&[leap(1, 4)]);
    /// Repeats a knight's leap in a line any number of times.
    Nightrider: 8 = every_direction(&[ride(1, 2)]);
    /// The horse of xiangqi: a knight that is blocked by the square beside its start along the
    /// longer axis.
    ///
    /// It cannot always retrace a move. Leave the mover's own square `Open`, or it will block a leg
    /// later.
    XiangqiHorse: 8 = every_direction(&[leap(1, 2).via(&[(0, 1)])]);
    /// The elephant of xiangqi: two squares along a diagonal, blocked by the square between.
    ///
    /// To keep it from crossing the river, make the far side [`Pass`](crate::Terrain::Pass). Leave
    /// the mover's own square `Open`, or it will block a leg later.
    XiangqiElephant: 4 = every_direction(&[leap(2, 2).via(&[(1, 1)])]);
    /// The elephant of janggi: to `(2, 3)` over `(0, 1)` and `(1, 2)`, in every direction.
    ///
    /// It cannot always retrace a move. Leave the mover's own square `Open`, or it will block a leg
    /// later.
    JanggiElephant: 8 = every_direction(&[leap(2, 3).via(&[(0, 1), (1, 2)])]);
    /// The knight of shogi: only the two forward leaps `(±1, 2)`.
    ShogiKnight: 2 = [Move::leap(-1, 2), Move::leap(1, 2)];
}

impl Moves {
    /// The king's eight moves, with one cost for the straight ones and one for the diagonal ones,
    /// which cut no corners.
    ///
    /// The diagonal `(dx, dy)` has the legs `(dx, 0)` and `(0, dy)`. `octile(5, 7)` is within about
    /// 1% of 1 : √2. A [square's cost](crate::Board::with_costs) multiplies both costs and keeps
    /// that ratio, but [`costing`](Moves::costing) replaces both and erases it.
    ///
    /// ```
    /// use leapers::{Board, Moves};
    ///
    /// let board: Board = "...\n..#\n...".parse()?;
    /// assert_eq!(board.distances_from(Moves::octile(5, 7), (0, 0))?.to_string(), concat!(
    ///     " 0  5 10\n",
    ///     " 5  7 -1\n",
    ///     "10 12 17",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[doc(alias("diagonal", "euclidean"))]
    pub fn octile(straight: u16, diagonal: u16) -> Moves {
        let with_cost = |mv: &Move| {
            let is_straight = mv.legs().is_empty();
            mv.clone()
                .costing(if is_straight { straight } else { diagonal })
        };
        KingNoCorners.moves().iter().map(with_cost).collect()
    }
}
