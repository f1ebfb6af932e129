//! Borders: the edge between two squares that share a side, together with the diagonals that pass
//! its two ends.
//!
//! A border between `a` and `b` touches two blocks of 2 × 2 squares, and so four diagonals:
//!
//! ```text
//! c   d      a–d and b–c pass its upper end,
//! a | b
//! e   f      a–f and b–e pass its lower end.
//! ```
//!
//! An end on the rim has no block until the board wraps there. So a board remembers those borders,
//! and [`Board::with_wrap`] sets their diagonals.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::sync::Arc;

use smallvec::SmallVec;

use crate::moves::Offset;
use crate::{Board, Edge, Error, Result, Square, Wrap};

/// The borders with an end on the rim. Each is its two squares, in row-major order.
pub(in crate::board) type RimBorders = Arc<BTreeSet<[Square; 2]>>;

/// One end of the border between `a` and `b`, where `c` lies beside `a` and `d` beside `b`.
#[derive(Clone, Copy)]
struct End {
    a: Square,
    b: Square,
    c: Square,
    d: Square,
}

/// A diagonal edge, and the two squares over which one can walk round it.
struct Diagonal {
    from: Square,
    to: Square,
    corners: [Square; 2],
}

impl End {
    fn diagonals(self) -> [Diagonal; 4] {
        let End { a, b, c, d } = self;
        let diagonal = |from, to, corners| Diagonal { from, to, corners };
        [
            diagonal(a, d, [b, c]),
            diagonal(d, a, [b, c]),
            diagonal(b, c, [a, d]),
            diagonal(c, b, [a, d]),
        ]
    }
}

/// The [hardness](Board::hardness) of an edge that no hop can take.
const CLOSED: u32 = u32::MAX;

/// An edge that a border has replaced, and that is put back if a later one fails.
struct OldEdge {
    from: Square,
    to: Square,
    edge: Edge,
}

/// A border replaces at most two straight edges and eight diagonals.
type Replaced = SmallVec<[OldEdge; 10]>;

impl Board {
    /// Puts a thin wall, a door, a fence or a river between two squares that share a side, for
    /// every walking piece.
    ///
    /// It sets the edge both ways, also across a seam. Then it sets each diagonal that passes an
    /// end of the border to the worse of the two ways round that corner, so that no diagonal move
    /// slips past. A way is two straight edges. It is closed if either is `Blocked` or a `Link`,
    /// and otherwise costs the sum of their extras, up to 65,535. A diagonal that is a `Link`
    /// stays, and terrain plays no part.
    ///
    /// A diagonal that was worse already stays as it is, so a fence does not open a cliff. But a
    /// call that makes the straight edge easier in either direction, such as `Edge::Open`, sets the
    /// diagonals from the straight edges alone.
    ///
    /// A border that reaches the rim still holds after a later [`with_wrap`](Board::with_wrap). The
    /// board remembers it for that, but neither `==` nor a stored board does. So wrap a board
    /// before you store it.
    ///
    /// ```
    /// use leapers::{Board, Edge, pieces::King};
    ///
    /// let mut board = Board::new(4, 2)?;
    /// board.set_border((1, 0), (2, 0), Edge::Blocked)?; // A wall,
    /// board.set_border((1, 1), (2, 1), Edge::Extra(5))?; // and a heavy door in it.
    /// assert_eq!(board.distances_from(King, (0, 0))?.to_string(), concat!(
    ///     "0 1 8 8\n", // . .|. .
    ///     "1 1 7 8",   // . .:. .
    /// ));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`]; [`Error::Unsupported`] for a `Link`, or for squares that share no side;
    /// and [`Error::Limit`] as for [`set_edge`](Board::set_edge). The board is then as it was.
    #[doc(alias("thin wall", "door", "fence", "river"))]
    pub fn set_border(
        &mut self,
        a: impl Into<Square>,
        b: impl Into<Square>,
        edge: Edge,
    ) -> Result<()> {
        let (a, b) = (self.locate(a)?, self.locate(b)?);
        if let Edge::Link(_) = edge {
            return Err(Error::Unsupported {
                what: format!("{edge:?} as the border between {a} and {b}"),
            });
        }
        let Some(ends) = self.ends_of_border(a, b) else {
            return Err(Error::Unsupported {
                what: format!("a border between {a} and {b}, which share no side,"),
            });
        };

        let mut replaced = Replaced::new();
        if let Err(error) = self.lay_border([a, b], ends, edge, &mut replaced) {
            for old in replaced.into_iter().rev() {
                self.force_edge(old.from, old.to, old.edge)?;
            }
            return Err(error);
        }
        if ends.iter().any(Option::is_none) {
            self.note_rim_border([a.min(b), a.max(b)])?;
        }
        Ok(())
    }

    fn lay_border(
        &mut self,
        [a, b]: [Square; 2],
        ends: [Option<End>; 2],
        edge: Edge,
        replaced: &mut Replaced,
    ) -> Result<()> {
        let hardness_before = self.hardness(a, b).max(self.hardness(b, a));
        self.replace_edge(a, b, edge, replaced)?;
        self.replace_edge(b, a, edge, replaced)?;
        let is_easier = self.hardness(a, b) < hardness_before;
        for diagonal in ends.into_iter().flatten().flat_map(End::diagonals) {
            let edge = self.edge_past_borders(&diagonal, is_easier);
            self.replace_edge(diagonal.from, diagonal.to, edge, replaced)?;
        }
        Ok(())
    }

    fn note_rim_border(&mut self, [a, b]: [Square; 2]) -> Result<()> {
        if self.hardness(a, b) > 0 {
            Arc::make_mut(self.contents_mut()?.rim_borders.get_or_insert_default()).insert([a, b]);
        } else if self.rim_borders().is_some_and(|all| all.contains(&[a, b])) {
            Arc::make_mut(self.contents_mut()?.rim_borders.get_or_insert_default()).remove(&[a, b]);
        }
        Ok(())
    }

    fn rim_borders(&self) -> Option<&RimBorders> {
        self.contents.as_ref()?.rim_borders.as_ref()
    }

    /// Changes the wrap, and sets the diagonals that now pass the end of a border across a seam.
    pub(in crate::board) fn set_wrap(&mut self, wrap: Wrap) {
        let before = Board {
            contents: None,
            ..*self
        };
        self.wrap = wrap;
        let Some(borders) = self.rim_borders().cloned() else {
            return;
        };
        for &[a, b] in borders.iter() {
            let ends = self.ends_of_border(a, b).into_iter().flatten().flatten();
            // An end has its diagonals already if its four squares were neighbours before.
            let is_new = |end: &End| {
                before.ends_of_border(a, end.c).is_none() || before.ends_of_border(a, b).is_none()
            };
            for diagonal in ends.filter(is_new).flat_map(End::diagonals) {
                let edge = self.edge_past_borders(&diagonal, false);
                self.force_edge(diagonal.from, diagonal.to, edge)
                    .expect("a board that has had edges is not too large for them");
            }
        }
    }

    /// The two ends of the border between two squares, each unless it lies on the rim. `None` if
    /// the squares share no side.
    fn ends_of_border(&self, a: Square, b: Square) -> Option<[Option<End>; 2]> {
        let (dx, dy) = [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .find(|&offset| self.neighbour(a, offset) == Some(b))?;
        Some([(dy, dx), (-dy, -dx)].map(|along| {
            let (c, d) = (self.neighbour(a, along)?, self.neighbour(b, along)?);
            Some(End { a, b, c, d })
        }))
    }

    fn replace_edge(
        &mut self,
        from: Square,
        to: Square,
        edge: Edge,
        replaced: &mut Replaced,
    ) -> Result<()> {
        let old = self.edge(from, to).unwrap_or_default();
        self.put_edge(from, to, edge)?;
        replaced.push(OldEdge {
            from,
            to,
            edge: old,
        });
        Ok(())
    }

    /// The extra steps of a hop along an edge, or [`CLOSED`].
    fn hardness(&self, from: Square, to: Square) -> u32 {
        match self.edge(from, to).unwrap_or_default() {
            Edge::Open => 0,
            Edge::Extra(steps) => steps.into(),
            Edge::Blocked | Edge::Link(_) => CLOSED,
        }
    }

    /// The edge that a diagonal gets from the worse of its two ways round.
    fn edge_past_borders(&self, diagonal: &Diagonal, may_get_easier: bool) -> Edge {
        let Diagonal { from, to, corners } = *diagonal;
        if let Some(link @ Edge::Link(_)) = self.edge(from, to) {
            return link;
        }
        let [first, second] = corners.map(|corner| {
            self.hardness(from, corner)
                .saturating_add(self.hardness(corner, to))
        });
        let own = if may_get_easier {
            0
        } else {
            self.hardness(from, to)
        };
        match first.max(second).max(own) {
            0 => Edge::Open,
            CLOSED => Edge::Blocked,
            steps => Edge::Extra(steps.try_into().unwrap_or(u16::MAX)),
        }
    }

    /// The square next to `at`, across a seam too. No square is its own neighbour, as it would be
    /// on a ring of one square.
    fn neighbour(&self, at: Square, offset: Offset) -> Option<Square> {
        let mut next = at + offset;
        if self.wrap().joins_x() {
            next.x = next.x.rem_euclid(self.width());
        }
        if self.wrap().joins_y() {
            next.y = next.y.rem_euclid(self.height());
        }
        (next != at && self.contains(next)).then_some(next)
    }
}
