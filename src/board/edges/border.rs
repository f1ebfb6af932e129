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

use alloc::format;

use smallvec::SmallVec;

use crate::{Board, Edge, Error, Result, Square};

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
    /// end of the border to the better of the two ways round that corner, so that no diagonal move
    /// slips through. A way is two straight edges. It is closed if either is `Blocked` or a `Link`,
    /// and otherwise costs the sum of their extras, up to 65,535. A diagonal that is a `Link`
    /// stays, and terrain plays no part.
    ///
    /// `Edge::Open` takes a border away again. It does not bring back what the diagonals were
    /// before, so lay borders first and call [`with_edges`](Board::with_edges) after.
    ///
    /// A piece can still pass the *end* of a border, and the plain `King` does so even if a
    /// `Blocked` square stands there. So for that piece, continue a door's border along the wall
    /// squares on either side of the doorway.
    ///
    /// ```
    /// use leapers::{Board, Edge, pieces::King};
    ///
    /// let mut board = Board::new(4, 2)?;
    /// board.set_border((1, 0), (2, 0), Edge::Blocked)?; // A wall,
    /// board.set_border((1, 1), (2, 1), Edge::Extra(5))?; // and a heavy door in it.
    /// assert_eq!(board.distances_from(King, (0, 0))?.to_string(), concat!(
    ///     "0 1 7 8\n", // . .|. .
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
        let crossing = [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .find(|&offset| self.neighbour(a, offset) == Some(b));
        let Some(crossing) = crossing else {
            return Err(Error::Unsupported {
                what: format!("a border between {a} and {b}, which share no side,"),
            });
        };

        let mut replaced = Replaced::new();
        let outcome = self.lay_border([a, b], crossing, edge, &mut replaced);
        if outcome.is_err() {
            for old in replaced.into_iter().rev() {
                self.restore_edge(old.from, old.to, old.edge)?;
            }
        }
        outcome
    }

    /// Sets the edges of a border, which the offset `(dx, dy)` crosses from `a` to `b`.
    fn lay_border(
        &mut self,
        [a, b]: [Square; 2],
        (dx, dy): (i32, i32),
        edge: Edge,
        replaced: &mut Replaced,
    ) -> Result<()> {
        self.replace_edge(a, b, edge, replaced)?;
        self.replace_edge(b, a, edge, replaced)?;
        // At each end of the border, `c` lies beside `a` and `d` beside `b`.
        for along in [(dy, dx), (-dy, -dx)] {
            let (Some(c), Some(d)) = (self.neighbour(a, along), self.neighbour(b, along)) else {
                continue;
            };
            for (from, to, corners) in [
                (a, d, [b, c]),
                (d, a, [b, c]),
                (b, c, [a, d]),
                (c, b, [a, d]),
            ] {
                if !matches!(self.edge(from, to), Some(Edge::Link(_))) {
                    let diagonal = self.better_way_round(from, to, corners);
                    self.replace_edge(from, to, diagonal, replaced)?;
                }
            }
        }
        Ok(())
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

    /// The edge of a diagonal: the cheaper of the ways over its two corners, or `Blocked` if both
    /// are closed.
    fn better_way_round(&self, from: Square, to: Square, corners: [Square; 2]) -> Edge {
        let extra = |from: Square, to: Square| match self.edge(from, to)? {
            Edge::Open => Some(0),
            Edge::Extra(steps) => Some(steps),
            Edge::Blocked | Edge::Link(_) => None,
        };
        let way = |corner: Square| Some(extra(from, corner)?.saturating_add(extra(corner, to)?));
        let cheaper = corners.into_iter().filter_map(way).min();
        cheaper.map_or(Edge::Blocked, Edge::Extra)
    }

    /// The square next to `at`, across a seam too. No square is its own neighbour, as it would be
    /// on a ring of one square.
    fn neighbour(&self, at: Square, offset: (i32, i32)) -> Option<Square> {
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
