//! A piece as a set of moves.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::BitOr;
use core::{fmt, slice};

use smallvec::SmallVec;

use super::{Facts, Move, MoveKind, Offset};
use crate::sort::sort;
use crate::{Error, Result, limits};

/// A piece: anything that can list its moves.
///
/// The crate's own are in [`pieces`](crate::pieces), and [`Moves`] is one too. A search asks for
/// the moves once.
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

/// A set of [`Move`]s: a piece made at run time. Cloning it takes O(1).
///
/// Order, duplicates and `leap(0, 0)` change nothing. The empty set, which is the default, reaches
/// only its sources and what [links](crate::Edge::Link) lead to. `a | b` is the union of any two
/// pieces.
///
/// ```
/// use leapers::{Knight, KnightElephant, MoveSet, Moves};
///
/// assert_eq!(Moves::leaper(2, 2) | Knight, KnightElephant.moves());
/// let untidy = Moves::from_offsets([(0, 1), (0, 0), (0, 1)]);
/// assert_eq!(untidy, Moves::from_offsets([(0, 1)]));
/// ```
#[derive(Clone)]
pub struct Moves(Repr);

#[derive(Clone)]
enum Repr {
    /// Made at compile time, so that a one-shot call spends nothing on its piece.
    Named(&'static Set),
    Listed(Arc<Set>),
}

/// The moves of a piece, with their facts.
pub(super) struct Set {
    /// Distinct, and in row-major order of their offsets.
    list: Cow<'static, [Move]>,
    facts: Facts,
}

impl Set {
    pub(super) const fn new(list: &'static [Move]) -> Set {
        Set {
            list: Cow::Borrowed(list),
            facts: Facts::of(list),
        }
    }
}

impl Moves {
    #[inline]
    pub(super) const fn named(set: &'static Set) -> Moves {
        Moves(Repr::Named(set))
    }

    /// A piece with exactly these `(dx, dy)` leaps. Nothing is mirrored.
    pub fn from_offsets(offsets: impl IntoIterator<Item = (i32, i32)>) -> Moves {
        let keys = offsets.into_iter().map(|(dx, dy)| (dy, dx));
        Moves::from_keys(keys.collect())
    }

    /// The piece that leaps by `(±a, ±b)` and `(±b, ±a)`. The knight is `leaper(1, 2)`.
    pub fn leaper(a: i32, b: i32) -> Moves {
        let (Some(x), Some(y)) = (a.checked_abs(), b.checked_abs()) else {
            // The mirror image of `i32::MIN` fits no offset.
            return Move::leap(a, b).in_every_direction();
        };
        let (short, long) = (x.min(y), x.max(y));
        // In row-major order, which leaves nothing to sort unless some are equal.
        Moves::from_offsets([
            (-short, -long),
            (short, -long),
            (-long, -short),
            (long, -short),
            (-long, short),
            (long, short),
            (-short, long),
            (short, long),
        ])
    }

    /// The [`leaper`](Moves::leaper) whose leaps all [`ride`](Move::ride). The rook is
    /// `rider(1, 0)`.
    pub fn rider(a: i32, b: i32) -> Moves {
        Move::leap(a, b).ride().in_every_direction()
    }

    /// Gives every move this cost: see [`Move::costing`].
    ///
    /// It replaces the costs that they had, so it erases an [`octile`](Moves::octile) piece's ratio
    /// of diagonal to straight. To halve the speed of `octile(5, 7)`, write `octile(10, 14)`.
    ///
    /// ```
    /// use leapers::pieces::{Knight, Wazir};
    /// use leapers::{Board, MoveSet};
    ///
    /// let unit = Wazir.moves().costing(2) | Knight.moves().costing(5);
    /// assert_eq!(Board::new(8, 8)?.min_steps(unit, (0, 0), (2, 2))?, Some(7));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    pub fn costing(self, cost: u16) -> Moves {
        self.iter().map(|mv| mv.clone().costing(cost)).collect()
    }

    /// The moves, distinct and in row-major order of their offsets.
    ///
    /// ```
    /// use leapers::{Move, MoveSet, pieces::Wazir};
    ///
    /// assert!(Wazir.moves().iter().map(Move::offset).eq([(0, -1), (-1, 0), (1, 0), (0, 1)]));
    /// ```
    #[inline]
    pub fn iter(&self) -> slice::Iter<'_, Move> {
        self.list().iter()
    }

    /// The number of distinct moves. A ride is one.
    #[inline]
    pub fn len(&self) -> usize {
        self.list().len()
    }

    /// Whether there are no moves.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list().is_empty()
    }

    #[inline(always)]
    fn set(&self) -> &Set {
        match &self.0 {
            Repr::Named(set) => set,
            Repr::Listed(set) => set,
        }
    }

    #[inline]
    pub(crate) fn list(&self) -> &[Move] {
        &self.set().list
    }

    #[inline]
    pub(crate) fn facts(&self) -> &Facts {
        &self.set().facts
    }

    pub(crate) fn offsets(&self) -> impl Iterator<Item = Offset> + Clone {
        self.iter().map(Move::offset)
    }

    /// Fails if a move costs 0, or if the piece passes the limit on moves and legs.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.facts().least_cost == 0 {
            return Err(self.free_move());
        }
        limits::MOVES.check(self.facts().checks)
    }

    #[cold]
    fn free_move(&self) -> Error {
        let free = self.iter().find(|mv| mv.cost == 0);
        Error::BadCost {
            what: free
                .map(|mv| alloc::format!("the move {mv:?}"))
                .unwrap_or_default(),
        }
    }
}

impl Default for Moves {
    fn default() -> Moves {
        static NONE: Set = Set::new(&[]);
        Moves::named(&NONE)
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Moves {
        Moves::from_list(moves.into_iter().collect())
    }
}

impl Moves {
    /// Drops the moves that go nowhere, sorts the others in row-major order, and drops duplicates.
    fn from_list(mut list: Vec<Move>) -> Moves {
        list.retain(|mv| mv.offset != (0, 0) && mv.kind != MoveKind::RideUpTo(0));
        if !list.is_sorted_by(|a, b| row_major(a, b).is_le()) {
            let mut keyed: Vec<_> = list.into_iter().map(|mv| (mv.offset.1, mv)).collect();
            sort(&mut keyed);
            list = keyed.into_iter().map(|(_, mv)| mv).collect();
        }
        list.dedup();
        Moves::from_distinct(list)
    }

    /// Plain leaps, each given as `(dy, dx)`. Those sort in row-major order, and much faster than
    /// whole moves do.
    fn from_keys(mut keys: SmallVec<[(i32, i32); 16]>) -> Moves {
        sort(&mut keys);
        keys.dedup();
        if let Some(index) = keys.iter().position(|&key| key == (0, 0)) {
            keys.remove(index);
        }
        Moves::from_distinct(keys.iter().map(|&(dy, dx)| Move::leap(dx, dy)).collect())
    }

    /// Merges two lists, each of which is in order already.
    fn union(&self, other: &Moves) -> Moves {
        let (mut left, mut right) = (self.list(), other.list());
        let mut merged = SmallVec::<[&Move; 32]>::new();
        while let ([a, left_tail @ ..], [b, right_tail @ ..]) = (left, right) {
            let order = row_major(a, b);
            merged.push(if order.is_le() { a } else { b });
            if order.is_le() {
                left = left_tail;
            }
            if order.is_ge() {
                right = right_tail;
            }
        }
        merged.extend(left);
        merged.extend(right);
        Moves::from_distinct(merged.iter().copied().cloned().collect())
    }

    /// The one leap by `(0, 0)`, which no piece has. A switch between states is this move.
    pub(crate) fn staying(steps: u16) -> Moves {
        Moves::from_distinct(alloc::vec![Move::leap(0, 0).costing(steps)])
    }

    fn from_distinct(list: Vec<Move>) -> Moves {
        debug_assert!(list.is_sorted_by(|a, b| row_major(a, b).is_lt()));
        Moves(Repr::Listed(Arc::new(Set {
            facts: Facts::of(&list),
            list: Cow::Owned(list),
        })))
    }
}

/// The order of a piece's moves: by row, then by column, then by all else.
#[inline]
fn row_major(a: &Move, b: &Move) -> Ordering {
    let key = |mv: &Move| (mv.offset.1, mv.offset.0);
    key(a).cmp(&key(b)).then_with(|| a.cmp(b))
}

/// Each call builds the set anew, so give it all the moves at once.
impl Extend<Move> for Moves {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        *self = self.iter().cloned().chain(moves).collect();
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    fn into_iter(self) -> slice::Iter<'a, Move> {
        self.iter()
    }
}

impl IntoIterator for Moves {
    type Item = Move;
    type IntoIter = alloc::vec::IntoIter<Move>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from(self.list()).into_iter()
    }
}

impl<T: MoveSet> BitOr<T> for Moves {
    type Output = Moves;

    fn bitor(self, other: T) -> Moves {
        self.union(&other.moves())
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Moves) -> bool {
        self.list() == other.list()
    }
}

impl Eq for Moves {}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.list().hash(state);
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        f.write_str("Moves ")?;
        let mut set = f.debug_set();
        set.entries(self.iter().take(SHOWN));
        if self.len() > SHOWN {
            set.finish_non_exhaustive()
        } else {
            set.finish()
        }
    }
}
