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
/// For a piece that moves one square at a time, `Pass` acts as a wall and `Stop` as floor, since each of its steps is a
/// move that ends somewhere. For an ally that a unit may walk through but not stop on, leave the square `Open` and drop
/// it from the range afterwards. For an enemy use `Blocked`, and `Trap` for its zone of control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Terrain {
    /// An empty square.
    #[default]
    Open,
    /// A wall, or a friendly piece.
    Blocked,
    /// An enemy piece to capture: a move may end here and the next may start from here, but none goes through.
    Stop,
    /// An attacked square, or a chasm: a ride or a leg may go over it, but no move may end here.
    Pass,
    /// An enemy's zone of control, or a pit: like `Open`, except that a route which ends a move here is over.
    ///
    /// A piece that starts on a trap may leave it: the sources, targets or seeds of a map count as `Open` if they are
    /// traps. A map to targets labels the other traps, as places to start from, but never leads into one.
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

/// Which edges of a board are joined.
///
/// On a wrapped axis landings and legs are taken modulo the side. Squares given as arguments never wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Wrap {
    /// A flat board.
    #[default]
    None,
    /// The left edge is joined to the right one: a cylinder.
    X,
    /// The first row is joined to the last one: a cylinder.
    Y,
    /// Both pairs of edges are joined: a torus.
    Both,
}

impl Wrap {
    pub(crate) fn joins_x(self) -> bool {
        matches!(self, Wrap::X | Wrap::Both)
    }

    pub(crate) fn joins_y(self) -> bool {
        matches!(self, Wrap::Y | Wrap::Both)
    }
}
