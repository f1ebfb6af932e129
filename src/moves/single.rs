use core::fmt;

use smallvec::SmallVec;

/// `(dx, dy)`.
pub(crate) type Offset = (i32, i32);

/// One move of a piece: a leap, which may have legs and may ride.
///
/// Collect moves into [`Moves`](crate::Moves) to make a piece.
///
/// ```
/// use leapers::{Board, Move, Moves};
///
/// // Slides up to three squares right, or jumps two rows unless the square between is taken.
/// let piece: Moves = [Move::leap(1, 0).ride_up_to(3), Move::leap(0, 2).via(0, 1)].into_iter().collect();
/// let map = Board::new(5, 3)?.distances_from(piece, (0, 0))?;
/// assert_eq!(map.to_string(), concat!(
///     " 0  1  1  1  2\n",
///     "-1 -1 -1 -1 -1\n",
///     " 1  2  2  2  3",
/// ));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(crate) offset: Offset,
    /// For each axis, whether `i32::MIN` in `offset` stands for its mirror image, which is no `i32`.
    mirrored: (bool, bool),
    /// Sorted and distinct, so that equal moves compare equal.
    pub(crate) legs: SmallVec<[Offset; 2]>,
    /// The most hops in one move.
    pub(crate) hops: u32,
}

impl Move {
    /// The `hops` of a ride without a limit.
    pub(crate) const ENDLESS: u32 = u32::MAX;

    /// A jump of `dx` columns and `dy` rows that ignores all that lies between its ends.
    pub const fn leap(dx: i32, dy: i32) -> Move {
        Move { offset: (dx, dy), mirrored: (false, false), legs: SmallVec::new_const(), hops: 1 }
    }

    /// Adds a leg: a square, relative to the start of each hop, that must be on the board and passable.
    ///
    /// Terrain does not change during a search, so leave the mover's own square [`Open`](crate::Terrain::Open): if it
    /// is `Blocked`, it still blocks a leg after the piece has left it.
    #[must_use]
    pub fn via(mut self, dx: i32, dy: i32) -> Move {
        if let Err(place) = self.legs.binary_search(&(dx, dy)) {
            self.legs.insert(place, (dx, dy));
        }
        self
    }

    /// Lets the leap repeat in a line any number of times, as one move.
    ///
    /// Each landing on the way must be passable, and the last must let a move end. On a wrapped board a ride ends
    /// when it comes back to its start.
    #[must_use]
    pub fn ride(self) -> Move {
        self.ride_up_to(Move::ENDLESS)
    }

    /// Like [`ride`](Move::ride), with at most `times` hops. The last limit given wins; `0` makes it no move at all.
    #[must_use]
    pub fn ride_up_to(mut self, times: u32) -> Move {
        self.hops = times;
        self
    }

    /// How many squares one hop looks at: its landing and its legs.
    #[inline]
    pub(crate) fn weight(&self) -> u64 {
        1 + self.legs.len() as u64
    }

    /// Whether this is one hop that nothing can block.
    pub(crate) fn is_plain(&self) -> bool {
        self.hops == 1 && self.legs.is_empty()
    }

    pub(crate) fn new(offset: Offset, legs: impl IntoIterator<Item = Offset>, hops: u32) -> Move {
        let mut legs: SmallVec<_> = legs.into_iter().collect();
        legs.sort_unstable();
        legs.dedup();
        Move { offset, mirrored: (false, false), legs, hops }
    }

    /// The same move with another offset, each part of which is within ±2³¹.
    pub(crate) fn with_wide_offset(self, (dx, dy): (i64, i64)) -> Move {
        Move { offset: (dx as i32, dy as i32), mirrored: (dx == 1 << 31, dy == 1 << 31), ..self }
    }

    /// The true offset. Only a move that is not yet fitted to a board can have another than `offset`.
    pub(crate) fn wide_offset(&self) -> (i64, i64) {
        let wide = |length: i32, mirrored: bool| if mirrored { 1 << 31 } else { length.into() };
        (wide(self.offset.0, self.mirrored.0), wide(self.offset.1, self.mirrored.1))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        write!(f, "leap{:?}", self.wide_offset())?;
        for (dx, dy) in self.legs.iter().take(SHOWN) {
            write!(f, ".via({dx}, {dy})")?;
        }
        if self.legs.len() > SHOWN {
            write!(f, ".via({} more)", self.legs.len() - SHOWN)?;
        }
        match self.hops {
            1 => Ok(()),
            Move::ENDLESS => f.write_str(".ride()"),
            hops => write!(f, ".ride_up_to({hops})"),
        }
    }
}
