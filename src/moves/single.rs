//! One move of a piece, and the kinds of ride.

use core::cmp::Ordering;
use core::fmt;

use super::legs::{Legs, Offset};

/// How a [`Move`] repeats its leap, and where it may end: see [`Move::kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// One hop: [`Move::leap`].
    Leap,
    /// At most this many hops: [`Move::ride_up_to`]. One hop is a `Leap`, and `u32::MAX` hops are a
    /// `Ride`.
    RideUpTo(u32),
    /// Any number of hops: [`Move::ride`].
    Ride,
    /// [`Move::ride_until_blocked`].
    RideUntilBlocked,
    /// [`Move::ride_over_hurdle`].
    RideOverHurdle,
    /// [`Move::land_behind_hurdle`].
    LandBehindHurdle,
}

impl MoveKind {
    /// The plain ride of at most this many hops.
    pub(crate) const fn up_to(hops: u32) -> MoveKind {
        match hops {
            1 => MoveKind::Leap,
            u32::MAX => MoveKind::Ride,
            _ => MoveKind::RideUpTo(hops),
        }
    }

    /// The most hops in one move, if there is a limit.
    pub(crate) const fn max_hops(self) -> Option<u32> {
        match self {
            MoveKind::Leap => Some(1),
            MoveKind::RideUpTo(hops) => Some(hops),
            MoveKind::Ride
            | MoveKind::RideUntilBlocked
            | MoveKind::RideOverHurdle
            | MoveKind::LandBehindHurdle => None,
        }
    }

    /// Whether it is a leap, or a ride that may stop anywhere.
    pub(crate) const fn is_plain(self) -> bool {
        matches!(
            self,
            MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride
        )
    }

    /// Orders plain rides by their hops, and the other kinds after them.
    fn rank(self) -> (u8, u32) {
        match self {
            MoveKind::Leap => (0, 1),
            MoveKind::RideUpTo(hops) => (0, hops),
            MoveKind::Ride => (1, 0),
            MoveKind::RideUntilBlocked => (2, 0),
            MoveKind::RideOverHurdle => (3, 0),
            MoveKind::LandBehindHurdle => (4, 0),
        }
    }
}

/// One move of a piece: a leap, which may have legs, may ride and may have a cost.
///
/// Collect moves into [`Moves`](crate::Moves) to make a piece. Of the five ways to ride, the last
/// one given wins.
///
/// ```
/// use leapers::{Board, Move, Moves};
///
/// // Slides up to three squares right, or jumps two rows unless the square between is taken.
/// let piece = Moves::from_iter([Move::leap(1, 0).ride_up_to(3), Move::leap(0, 2).via(0, 1)]);
/// let map = Board::new(5, 3)?.distances_from(piece, (0, 0))?;
/// assert_eq!(map.to_string(), concat!(
///     " 0  1  1  1  2\n",
///     "-1 -1 -1 -1 -1\n",
///     " 1  2  2  2  3",
/// ));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) offset: Offset,
    /// For each axis, whether `i32::MIN` in `offset` stands for +2³¹: its mirror image, which fits
    /// no `i32`.
    mirrored: (bool, bool),
    pub(super) legs: Legs,
    pub(crate) kind: MoveKind,
    pub(crate) cost: u16,
}

impl Move {
    /// A jump of `dx` columns and `dy` rows that ignores all that lies between its ends.
    #[inline]
    pub const fn leap(dx: i32, dy: i32) -> Move {
        Move {
            offset: (dx, dy),
            mirrored: (false, false),
            legs: Legs::NONE,
            kind: MoveKind::Leap,
            cost: 1,
        }
    }

    /// Adds a leg: a square, relative to the start of each hop, that must be on the board and
    /// passable.
    ///
    /// Terrain does not change during a search, so leave the mover's own square
    /// [`Open`](crate::Terrain::Open): if it is `Blocked`, it still blocks a leg after the piece
    /// has left it.
    #[must_use]
    pub fn via(mut self, dx: i32, dy: i32) -> Move {
        self.legs.insert((dx, dy));
        self
    }

    /// Lets the leap repeat in a line any number of times, as one move.
    ///
    /// Each landing on the way must be passable, and the last must let a move end. On a wrapped
    /// board a ride ends when it comes back to its start.
    #[must_use]
    #[doc(alias = "slide")]
    pub fn ride(self) -> Move {
        Move {
            kind: MoveKind::Ride,
            ..self
        }
    }

    /// Like [`ride`](Move::ride), with at most `times` hops. `0` makes it no move at all.
    #[must_use]
    pub fn ride_up_to(self, times: u32) -> Move {
        Move {
            kind: MoveKind::up_to(times),
            ..self
        }
    }

    /// A ride that cannot stop by itself: ice, a rolling ball, Ricochet Robots.
    ///
    /// It hops on until the next hop would leave the board, meet a blocked leg or land on
    /// `Blocked`, or until it has landed on `Stop`. It ends on that last landing, if a move may end
    /// there, and nowhere else. If nothing ever stops it, it is no move.
    ///
    /// ```
    /// use leapers::{Board, Move, Moves};
    ///
    /// let puck: Moves = Moves::leaper(1, 0).into_iter().map(Move::ride_until_blocked).collect();
    /// let rink: Board = "...#\n....\n.#..".parse()?;
    /// assert_eq!(rink.distances_from(puck, (0, 0))?.to_string(), concat!(
    ///     " 0 -1  1 -1\n",
    ///     " 5 -1 -1  4\n",
    ///     " 1 -1  2  3",
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("ice", "ricochet"))]
    pub fn ride_until_blocked(self) -> Move {
        Move {
            kind: MoveKind::RideUntilBlocked,
            ..self
        }
    }

    /// A ride that must first jump a hurdle: the janggi cannon, and the xiangqi cannon when it
    /// captures.
    ///
    /// The *hurdle* is the first landing that is not passable. The move ends wherever a plain ride
    /// from the hurdle could, but goes no farther once it has come back to its start. With no
    /// hurdle there is no move.
    ///
    /// ```
    /// use leapers::{Board, Move, Moves};
    ///
    /// let cannon = Moves::from_iter([Move::leap(1, 0).ride_over_hurdle()]);
    /// let row: Board = "..#..#.".parse()?;
    /// assert_eq!(row.distances_from(cannon, (0, 0))?.to_string(), " 0 -1 -1  1  1 -1  2");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("cannon", "hopper"))]
    pub fn ride_over_hurdle(self) -> Move {
        Move {
            kind: MoveKind::RideOverHurdle,
            ..self
        }
    }

    /// Like [`ride_over_hurdle`](Move::ride_over_hurdle), but it ends only on the landing after the
    /// hurdle: the grasshopper.
    ///
    /// ```
    /// use leapers::{Board, Move, Moves};
    ///
    /// let grasshopper = Moves::from_iter([Move::leap(1, 0).land_behind_hurdle()]);
    /// let row: Board = "..#..#.".parse()?;
    /// assert_eq!(row.distances_from(grasshopper, (0, 0))?.to_string(), " 0 -1 -1  1 -1 -1  2");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "grasshopper")]
    pub fn land_behind_hurdle(self) -> Move {
        Move {
            kind: MoveKind::LandBehindHurdle,
            ..self
        }
    }

    /// Gives the move a cost, which is 1 unless given. The last one given wins.
    ///
    /// A move takes its own cost × the [cost of the square](crate::Board::cost) where it ends, in
    /// steps. A cost of 0 is an [`Error::BadCost`](crate::Error::BadCost) from whichever call takes
    /// the piece.
    ///
    /// ```
    /// use leapers::{Board, Move, Moves};
    ///
    /// let upstream = Moves::from_iter([Move::leap(1, 0), Move::leap(-1, 0).costing(3)]);
    /// assert_eq!(Board::new(5, 1)?.distances_from(upstream, (2, 0))?.to_string(), "6 3 0 1 2");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "weight")]
    pub fn costing(self, cost: u16) -> Move {
        Move { cost, ..self }
    }

    /// The `(dx, dy)` of one hop. The mirror image of `i32::MIN`, which fits no `i32`, reads as
    /// `i32::MIN` too.
    #[inline]
    pub const fn offset(&self) -> (i32, i32) {
        self.offset
    }

    /// The legs, relative to the start of each hop: sorted and distinct.
    #[inline]
    pub const fn legs(&self) -> &[(i32, i32)] {
        self.legs.as_slice()
    }

    /// How the move rides, if it does.
    ///
    /// ```
    /// use leapers::{Move, MoveKind};
    ///
    /// let charge = Move::leap(0, 2).via(0, 1).ride_up_to(3).costing(5);
    /// assert_eq!(charge.kind(), MoveKind::RideUpTo(3));
    /// assert_eq!((charge.offset(), charge.legs(), charge.cost()), ((0, 2), &[(0, 1)][..], 5));
    /// ```
    #[inline]
    pub const fn kind(&self) -> MoveKind {
        self.kind
    }

    /// The move's own cost: see [`costing`](Move::costing).
    #[inline]
    pub const fn cost(&self) -> u16 {
        self.cost
    }

    /// How many squares one hop checks: its landing and its legs.
    pub(crate) const fn checks(&self) -> u64 {
        1 + self.legs().len() as u64
    }

    /// The same move with other legs.
    pub(crate) fn with_legs(self, legs: impl IntoIterator<Item = Offset>) -> Move {
        Move {
            legs: legs.into_iter().collect(),
            ..self
        }
    }

    pub(crate) fn with_kind(self, kind: MoveKind) -> Move {
        Move { kind, ..self }
    }

    /// The same move with another offset, each part of which is within ±2³¹.
    pub(crate) fn with_wide_offset(self, (dx, dy): (i64, i64)) -> Move {
        Move {
            offset: (dx as i32, dy as i32),
            mirrored: (dx == 1 << 31, dy == 1 << 31),
            ..self
        }
    }

    /// The true offset, which may hold +2³¹. For a move that is fitted to a board, it equals
    /// `offset`.
    pub(crate) fn wide_offset(&self) -> (i64, i64) {
        let wide = |length: i32, mirrored: bool| if mirrored { 1 << 31 } else { length.into() };
        (
            wide(self.offset.0, self.mirrored.0),
            wide(self.offset.1, self.mirrored.1),
        )
    }
}

/// The serialization format lists a piece's moves in this order, so it must not change.
impl Ord for Move {
    fn cmp(&self, other: &Move) -> Ordering {
        let ends = |of: &Move| (of.offset, of.mirrored);
        let rest = |of: &Move| (of.kind.rank(), of.cost);
        ends(self)
            .cmp(&ends(other))
            .then_with(|| self.legs.cmp(&other.legs))
            .then_with(|| rest(self).cmp(&rest(other)))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Move) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        write!(f, "leap{:?}", self.wide_offset())?;
        for (dx, dy) in self.legs().iter().take(SHOWN) {
            write!(f, ".via({dx}, {dy})")?;
        }
        if self.legs().len() > SHOWN {
            write!(f, ".via({} more)", self.legs().len() - SHOWN)?;
        }
        match self.kind {
            MoveKind::Leap => {}
            MoveKind::RideUpTo(hops) => write!(f, ".ride_up_to({hops})")?,
            MoveKind::Ride => f.write_str(".ride()")?,
            MoveKind::RideUntilBlocked => f.write_str(".ride_until_blocked()")?,
            MoveKind::RideOverHurdle => f.write_str(".ride_over_hurdle()")?,
            MoveKind::LandBehindHurdle => f.write_str(".land_behind_hurdle()")?,
        }
        if self.cost == 1 {
            Ok(())
        } else {
            write!(f, ".costing({})", self.cost)
        }
    }
}
