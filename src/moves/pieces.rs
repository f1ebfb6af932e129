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

use super::MoveKind::{Leap, Ride};
use super::set::Set;
use super::turn::{Shape, every_direction};
use super::{Move, MoveSet, Moves};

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
    Knight: 8 = every_direction(&[Shape(Leap, (1, 2), &[])]);
    /// The knight's leaps and `(±2, ±2)`: 12 offsets, and nothing blocks them.
    KnightElephant: 12 = every_direction(&[Shape(Leap, (1, 2), &[]), Shape(Leap, (2, 2), &[])]);
    /// The chess king: one square in any of the eight directions.
    King: 8 = every_direction(&[Shape(Leap, (0, 1), &[]), Shape(Leap, (1, 1), &[])]);
    /// A king that cuts no corners: a diagonal move needs both squares beside it to be passable. It is
    /// [`Moves::octile(1, 1)`](Moves::octile), the usual walker of a game in eight directions.
    KingNoCorners: 8 = every_direction(&[Shape(Leap, (0, 1), &[]), Shape(Leap, (1, 1), &[(0, 1), (1, 0)])]);
    /// The chess rook: slides along a row or a column.
    Rook: 4 = every_direction(&[Shape(Ride, (0, 1), &[])]);
    /// The chess bishop: slides along a diagonal.
    Bishop: 4 = every_direction(&[Shape(Ride, (1, 1), &[])]);
    /// The chess queen: a rook and a bishop in one.
    Queen: 8 = every_direction(&[Shape(Ride, (0, 1), &[]), Shape(Ride, (1, 1), &[])]);
    /// One square along a row or a column: the usual walker of a maze.
    Wazir: 4 = every_direction(&[Shape(Leap, (0, 1), &[])]);
    /// One square along a diagonal.
    Ferz: 4 = every_direction(&[Shape(Leap, (1, 1), &[])]);
    /// The (1, 3)-leaper, which keeps to squares of one colour.
    Camel: 8 = every_direction(&[Shape(Leap, (1, 3), &[])]);
    /// The (2, 3)-leaper.
    Zebra: 8 = every_direction(&[Shape(Leap, (2, 3), &[])]);
    /// The (1, 4)-leaper.
    Giraffe: 8 = every_direction(&[Shape(Leap, (1, 4), &[])]);
    /// Repeats a knight's leap in a line any number of times.
    Nightrider: 8 = every_direction(&[Shape(Ride, (1, 2), &[])]);
    /// The horse of xiangqi: a knight that is blocked by the square beside its start along the longer axis.
    ///
    /// It cannot always retrace a move. Leave the mover's own square `Open`, or it will block a leg later.
    XiangqiHorse: 8 = every_direction(&[Shape(Leap, (1, 2), &[(0, 1)])]);
    /// The elephant of xiangqi: two squares along a diagonal, blocked by the square between.
    ///
    /// To keep it from crossing the river, make the far side [`Pass`](crate::Terrain::Pass). Leave the mover's own
    /// square `Open`, or it will block a leg later.
    XiangqiElephant: 4 = every_direction(&[Shape(Leap, (2, 2), &[(1, 1)])]);
    /// The elephant of janggi: to `(2, 3)` over `(0, 1)` and `(1, 2)`, in every direction.
    ///
    /// It cannot always retrace a move. Leave the mover's own square `Open`, or it will block a leg later.
    JanggiElephant: 8 = every_direction(&[Shape(Leap, (2, 3), &[(0, 1), (1, 2)])]);
    /// The knight of shogi: only the two forward leaps `(±1, 2)`.
    ShogiKnight: 2 = [Move::leap(-1, 2), Move::leap(1, 2)];
}
