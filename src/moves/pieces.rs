//! Pieces with a name, and how to describe others.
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
//!
#![doc = include_str!("../../docs/pieces.md")]

use super::{Move, MoveSet, Moves};

macro_rules! pieces {
    ($($(#[$doc:meta])* $name:ident = $moves:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        impl MoveSet for $name {
            #[inline]
            fn moves(&self) -> Moves {
                $moves
            }
        }
    )*};
}

pieces! {
    /// The chess knight: the (1, 2)-leaper, with 8 offsets.
    Knight = Moves::KNIGHT;
    /// The knight's leaps and `(±2, ±2)`: 12 offsets, and nothing blocks them.
    KnightElephant = Moves::leaper(2, 2) | Knight;
    /// The chess king: one square in any of the eight directions.
    King = Wazir.moves() | Ferz;
    /// The chess rook: slides along a row or a column.
    Rook = Moves::rider(1, 0);
    /// The chess bishop: slides along a diagonal.
    Bishop = Moves::rider(1, 1);
    /// The chess queen: a rook and a bishop in one.
    Queen = Rook.moves() | Bishop;
    /// One square along a row or a column: the usual walker of a maze.
    Wazir = Moves::leaper(1, 0);
    /// One square along a diagonal.
    Ferz = Moves::leaper(1, 1);
    /// The (1, 3)-leaper, which keeps to squares of one colour.
    Camel = Moves::leaper(1, 3);
    /// The (2, 3)-leaper.
    Zebra = Moves::leaper(2, 3);
    /// The (1, 4)-leaper.
    Giraffe = Moves::leaper(1, 4);
    /// Repeats a knight's leap in a line any number of times.
    Nightrider = Moves::rider(1, 2);
    /// The horse of xiangqi: a knight that is blocked by the square beside its start along the longer axis.
    ///
    /// It cannot always retrace a move. Leave the mover's own square `Open`, or it will block a leg later.
    XiangqiHorse = Move::leap(1, 2).via(0, 1).in_every_direction();
    /// The elephant of xiangqi: two squares along a diagonal, blocked by the square between.
    ///
    /// To keep it from crossing the river, make the far side [`Pass`](crate::Terrain::Pass). Leave the mover's own
    /// square `Open`, or it will block a leg later.
    XiangqiElephant = Move::leap(2, 2).via(1, 1).in_every_direction();
    /// The elephant of janggi: to `(2, 3)` over `(0, 1)` and `(1, 2)`, in every direction.
    ///
    /// It cannot always retrace a move. Leave the mover's own square `Open`, or it will block a leg later.
    JanggiElephant = Move::leap(2, 3).via(0, 1).via(1, 2).in_every_direction();
    /// The knight of shogi: only the two forward leaps `(±1, 2)`.
    ShogiKnight = Moves::from_offsets([(-1, 2), (1, 2)]);
}
