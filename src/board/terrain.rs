//! The terrain of a square, and how a board reads and writes it.
//!
//! A board keeps terrain as three bitboards, one for each question that a search asks:
//!
//! | bitboard | holds |
//! | --- | --- |
//! | `unlandable` | `Blocked` and `Pass` |
//! | `impassable` | `Blocked` and `Stop` |
//! | `traps` | `Trap` |

use super::Bitboard;
use crate::{Board, Result, Square, features};

/// What a square lets a piece do.
///
/// | terrain | text | a move may end here | may be slid over or be a leg |
/// | --- | --- | --- | --- |
/// | `Open` | `.` | yes | yes |
/// | `Blocked` | `#` | no | no |
/// | `Stop` | `x` | yes | no |
/// | `Pass` | `~` | no | yes |
/// | `Trap` | `^` | yes, and the route is over | yes |
///
/// A piece may start on any square, whatever its terrain.
///
/// For a piece that moves one square at a time, `Pass` acts as a wall and `Stop` as floor, since it
/// ends a move on every square that it enters. For an ally that a unit may walk through but not
/// stop on, leave the square `Open` and drop it from the range afterwards. For an enemy use
/// `Blocked`, and `Trap` for its zone of control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Terrain {
    /// Plain floor.
    #[default]
    Open,
    /// A wall, or a friendly piece.
    Blocked,
    /// An enemy piece to capture: a move may end here and the next may start from here, but none
    /// goes through.
    Stop,
    /// An attacked square, or a chasm: a ride or a leg may go over it, but no move may end here.
    Pass,
    /// An enemy's zone of control, or a pit: like `Open`, except that a route which ends a move
    /// here is over.
    ///
    /// A piece that starts on a trap may leave it: the sources, targets or seeds of a map count as
    /// `Open` if they are traps. A map to targets gives steps to the other traps, as places to
    /// start from, but never leads into one.
    ///
    /// ```
    /// use leapers::{Board, pieces::Wazir};
    ///
    /// let board: Board = ".^..\n....".parse()?;
    /// assert_eq!(board.distances_from(Wazir, (0, 0))?.to_string(), "0 1 4 5\n1 2 3 4");
    /// # Ok::<(), leapers::Error>(())
    /// ```
    #[doc(alias = "zone of control")]
    Trap,
}

impl Terrain {
    pub(crate) fn symbol(self) -> char {
        match self {
            Terrain::Open => '.',
            Terrain::Blocked => '#',
            Terrain::Stop => 'x',
            Terrain::Pass => '~',
            Terrain::Trap => '^',
        }
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Terrain> {
        let all = [
            Terrain::Open,
            Terrain::Blocked,
            Terrain::Stop,
            Terrain::Pass,
            Terrain::Trap,
        ];
        all.into_iter()
            .find(|terrain| terrain.symbol() == symbol.to_ascii_lowercase())
    }

    /// Whether a move may end here.
    pub(crate) fn is_landable(self) -> bool {
        !matches!(self, Terrain::Blocked | Terrain::Pass)
    }

    /// Whether this may be slid over or be a leg.
    pub(crate) fn is_passable(self) -> bool {
        !matches!(self, Terrain::Blocked | Terrain::Stop)
    }
}

impl Board {
    /// The terrain of a square, or `None` off the board. Takes O(1).
    pub fn terrain(&self, at: impl Into<Square>) -> Option<Terrain> {
        let at = at.into();
        self.contains(at)
            .then(|| match (self.is_landable(at), self.is_passable(at)) {
                (true, true) if self.is_trap(at) => Terrain::Trap,
                (true, true) => Terrain::Open,
                (false, false) => Terrain::Blocked,
                (true, false) => Terrain::Stop,
                (false, true) => Terrain::Pass,
            })
    }

    /// Changes the terrain of a square.
    ///
    /// It takes O(1), except that the first square of a terrain allocates that terrain's bitboard,
    /// and that a wall on the one cheapest square makes the call read every cost.
    /// Clones of the board and [`DistanceMap`](crate::DistanceMap)s made from it do not see the
    /// change. While one of them is alive, the terrain is copied first: of a large board, only some
    /// rows around the square.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`](crate::Error::OffBoard), and [`Error::Limit`](crate::Error::Limit) for
    /// any terrain but `Open` on a board of more than 2²⁸ squares.
    pub fn set(&mut self, at: impl Into<Square>, terrain: Terrain) -> Result<()> {
        let at = self.locate(at)?;
        let old = self.terrain(at);
        if old == Some(terrain) {
            return Ok(());
        }
        // Whether the square belongs in each of the three bitboards.
        let members = [
            !terrain.is_landable(),
            !terrain.is_passable(),
            terrain == Terrain::Trap,
        ];
        let contents = self.edit(at)?;
        let mut bitboards = contents.bitboards_mut();
        // Allocate for all three first, so that a failure changes none.
        for (bitboard, member) in bitboards.iter_mut().zip(members) {
            bitboard.reserve(at, member)?;
        }
        for (bitboard, member) in bitboards.iter_mut().zip(members) {
            bitboard.set(at, member)?;
        }
        contents.blocked += u64::from(terrain == Terrain::Blocked);
        contents.blocked -= u64::from(old == Some(Terrain::Blocked));
        if !contents.costs.are_all_one() {
            let surcharge = contents.costs.get(at) - 1;
            let [old, new] =
                [old, Some(terrain)].map(|terrain| terrain?.is_landable().then_some(surcharge));
            contents.update_least_cost(old, new);
        }
        Ok(())
    }

    /// A copy of the board for a search from these squares: none is a trap, and if they
    /// `are_targets`, a move may end on each.
    pub(crate) fn with_seeds_freed(
        &self,
        squares: &mut dyn Iterator<Item = Square>,
        are_targets: bool,
    ) -> Result<Board> {
        let mut board = self.clone();
        for at in squares {
            match self.terrain(at) {
                Some(Terrain::Trap) => board.set(at, Terrain::Open)?,
                Some(Terrain::Pass) if are_targets => board.set(at, Terrain::Open)?,
                Some(Terrain::Blocked) if are_targets => board.set(at, Terrain::Stop)?,
                _ => {}
            }
        }
        Ok(board)
    }

    /// Makes a target a wall to the backward search that has this copy of the board.
    pub(crate) fn close_target(&mut self, at: Square) -> Result<()> {
        self.edit(at)?.closed_targets.set(at, true)
    }

    pub(crate) fn closed_targets(&self) -> Option<&Bitboard> {
        self.contents.as_ref().map(|all| &all.closed_targets)
    }

    /// The squares where no move may end, if there are any.
    pub(crate) fn unlandable(&self) -> Option<&Bitboard> {
        self.contents
            .as_ref()
            .map(|all| &all.unlandable)
            .filter(|squares| squares.count() > 0)
    }

    /// The squares that stop rides and block legs, if there are any.
    pub(crate) fn impassable(&self) -> Option<&Bitboard> {
        self.contents
            .as_ref()
            .map(|all| &all.impassable)
            .filter(|squares| squares.count() > 0)
    }

    /// The squares where a route is over, if there are any.
    #[inline]
    pub(crate) fn traps(&self) -> Option<&Bitboard> {
        self.contents
            .as_ref()
            .map(|all| &all.traps)
            .filter(|squares| squares.count() > 0)
    }

    #[inline]
    pub(crate) fn is_trap(&self, at: Square) -> bool {
        self.traps()
            .is_some_and(|traps| traps.contains_outlined(at))
    }

    /// Whether a move may end on this square of the board.
    #[inline]
    pub(crate) fn is_landable(&self, at: Square) -> bool {
        self.contents
            .as_ref()
            .is_none_or(|all| !all.unlandable.contains(at))
    }

    /// Whether this square of the board may be slid over or be a leg.
    #[inline]
    pub(crate) fn is_passable(&self, at: Square) -> bool {
        self.contents
            .as_ref()
            .is_none_or(|all| !all.impassable.contains(at))
    }

    /// Whether every square is `Open`.
    pub(crate) fn has_no_terrain(&self) -> bool {
        !self.features((0, 0)).has_any(features::TERRAIN)
    }
}
