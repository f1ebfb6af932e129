use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::BitOr;

use super::{Move, Offset};

/// A piece: anything that can list its moves.
///
/// The crate's own are in [`pieces`](crate::pieces), and [`Moves`] is one too. A search asks for the moves once.
///
/// ```
/// use leapers::{Board, MoveSet, Moves};
///
/// struct Wildebeest;
///
/// impl MoveSet for Wildebeest {
///     fn moves(&self) -> Moves {
///         Moves::leaper(1, 2) | Moves::leaper(1, 3)
///     }
/// }
///
/// assert_eq!(Board::new(8, 8)?.min_steps(Wildebeest, (0, 0), (7, 7))?, Some(4));
/// # Ok::<(), leapers::Error>(())
/// ```
pub trait MoveSet {
    /// The moves of this piece.
    fn moves(&self) -> Moves;
}

impl MoveSet for Moves {
    #[inline]
    fn moves(&self) -> Moves {
        self.clone()
    }
}

impl<T: MoveSet + ?Sized> MoveSet for &T {
    fn moves(&self) -> Moves {
        T::moves(self)
    }
}

impl<T: MoveSet + ?Sized> MoveSet for &mut T {
    fn moves(&self) -> Moves {
        T::moves(self)
    }
}

impl<T: MoveSet + ?Sized> MoveSet for Box<T> {
    fn moves(&self) -> Moves {
        T::moves(self)
    }
}

/// A set of [`Move`]s: a piece made at run time. Cloning it costs O(1).
///
/// Order, duplicates and `leap(0, 0)` change nothing. The empty set, which is the default, reaches only its sources.
/// `a | b` is the union of this set with any piece.
///
/// ```
/// use leapers::{Knight, KnightElephant, MoveSet, Moves};
///
/// assert_eq!(Moves::leaper(2, 2) | Knight, KnightElephant.moves());
/// assert_eq!(Moves::from_offsets([(0, 1), (0, 0), (0, 1)]), Moves::from_offsets([(0, 1)]));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Moves(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    /// The knight, however it was spelled: it needs no allocation, and has formulas of its own.
    Knight,
    /// Any other set, sorted and distinct.
    Listed(Arc<[Move]>),
}

static KNIGHT: [Move; 8] = [
    Move::leap(-2, -1),
    Move::leap(-2, 1),
    Move::leap(-1, -2),
    Move::leap(-1, 2),
    Move::leap(1, -2),
    Move::leap(1, 2),
    Move::leap(2, -1),
    Move::leap(2, 1),
];

impl Moves {
    pub(crate) const KNIGHT: Moves = Moves(Repr::Knight);

    /// A piece with exactly these `(dx, dy)` leaps. Nothing is mirrored.
    pub fn from_offsets(offsets: impl IntoIterator<Item = (i32, i32)>) -> Moves {
        offsets.into_iter().map(|(dx, dy)| Move::leap(dx, dy)).collect()
    }

    /// The piece that leaps by `(±a, ±b)` and `(±b, ±a)`. The knight is `leaper(1, 2)`.
    pub fn leaper(a: i32, b: i32) -> Moves {
        Move::leap(a, b).in_every_direction()
    }

    /// The [`leaper`](Moves::leaper) whose leaps all [`ride`](Move::ride). The rook is `rider(1, 0)`.
    pub fn rider(a: i32, b: i32) -> Moves {
        Move::leap(a, b).ride().in_every_direction()
    }

    #[inline]
    pub(crate) fn list(&self) -> &[Move] {
        match &self.0 {
            Repr::Knight => &KNIGHT,
            Repr::Listed(moves) => moves,
        }
    }

    #[inline]
    pub(crate) fn is_knight(&self) -> bool {
        matches!(self.0, Repr::Knight)
    }

    /// Whether every move is one hop that nothing can block.
    pub(crate) fn is_plain(&self) -> bool {
        self.list().iter().all(Move::is_plain)
    }

    pub(crate) fn offsets(&self) -> impl Iterator<Item = Offset> + Clone {
        self.list().iter().map(|step| step.offset)
    }

    /// The greatest `|dx|` and the greatest `|dy|` of one hop.
    pub(crate) fn reach(&self) -> (u32, u32) {
        self.offsets().fold((0, 0), |(x, y), (dx, dy)| (dx.unsigned_abs().max(x), dy.unsigned_abs().max(y)))
    }

    /// How many squares one hop of every move looks at.
    #[inline]
    pub(crate) fn weight(&self) -> u64 {
        match &self.0 {
            Repr::Knight => KNIGHT.len() as u64,
            Repr::Listed(moves) => moves.iter().map(Move::weight).sum(),
        }
    }
}

impl Default for Moves {
    fn default() -> Moves {
        Moves::from_iter([])
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Moves {
        let mut moves: Vec<Move> = moves.into_iter().filter(|step| step.offset != (0, 0) && step.hops > 0).collect();
        moves.sort_unstable();
        moves.dedup();
        if moves == KNIGHT { Moves::KNIGHT } else { Moves(Repr::Listed(moves.into())) }
    }
}

impl<T: MoveSet> BitOr<T> for Moves {
    type Output = Moves;

    fn bitor(self, other: T) -> Moves {
        self.list().iter().chain(other.moves().list()).cloned().collect()
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        f.write_str("Moves ")?;
        let mut set = f.debug_set();
        set.entries(self.list().iter().take(SHOWN));
        if self.list().len() > SHOWN { set.finish_non_exhaustive() } else { set.finish() }
    }
}
