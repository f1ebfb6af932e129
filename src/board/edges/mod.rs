//! Edges: what a board says about the way from one square to another.
//!
//! In plain terms they are a map from `(from, to)` to an [`Edge`], in which `Open` is not stored.
//! Three things shape the store:
//!
//! 1. Edges are grouped by the tile of their start, and there in a *layer* for each offset. So a
//!    vector engine reads a hop's blocked edges as one mask (`store.rs`, `layer.rs`, `read.rs`).
//! 2. A link is also listed at both its ends, so that a search can follow it either way
//!    (`links.rs`).
//! 3. Tiles and long lists are copied on write, so an edit is cheap while clones are alive
//!    (`sorted.rs`).
//!
//! `bulk.rs` and `border.rs` set many edges in one call, and `list.rs` lists them in order.

mod border;
mod bulk;
mod layer;
mod links;
mod list;
pub(super) mod read;
mod sorted;
mod store;

use alloc::format;

pub(super) use self::border::RimBorders;
pub(crate) use self::links::{Link, LinkEnd, Links};
pub(crate) use self::store::Edges;
use crate::{Board, Error, Result, Square, limits};

/// What a board says about going from one square to another, in that direction. Every question
/// obeys it.
///
/// A *hop* is a leap, or one leap of a ride. Each ordered pair of squares has one edge.
///
/// ```
/// use leapers::{Board, Edge, pieces::Wazir};
///
/// let mut board = Board::new(4, 2)?;
/// board.set_border((0, 0), (1, 0), Edge::Blocked)?; // A thin wall,
/// board.set_edge((1, 1), (2, 1), Edge::Extra(5))?; // a climb,
/// board.set_edge((1, 0), (3, 1), Edge::Link(1))?; // and a teleporter.
/// assert_eq!(board.distances_from(Wazir, (0, 0))?.to_string(), concat!(
///     "0 3 4 5\n",
///     "1 2 5 4",
/// ));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Edge {
    /// No effect on any move.
    #[default]
    Open,
    /// A cliff, a one-way door or a conveyor. It stops a hop along it, exactly as a blocked leg
    /// does. It also stops a hop with legs if it leads from the hop's start to a leg, or from a leg
    /// to the landing.
    ///
    /// It concerns one pair of squares, so the plain `King`'s diagonals pass it: make a thin wall
    /// with [`Board::set_border`]. It never forces a move and is no hurdle. A blocked edge between
    /// two legs has no effect.
    #[doc(alias("one-way"))]
    Blocked,
    /// A door, a climb, a river or wind. It adds this many steps to a move for each of its hops
    /// along it.
    ///
    /// It adds nothing on the way to or from a leg. [`Board::set_border`] sets the extras of the
    /// diagonals of a door or a river too. `Extra(0)` is stored as `Open`.
    Extra(u16),
    /// Stairs, a ladder or a teleporter. Any piece may go along it as one move of exactly this many
    /// steps, however far, if a move may end there. To the piece's own hops it is `Blocked`.
    #[doc(alias("portal", "teleporter", "stairs"))]
    Link(u16),
}

impl Edge {
    /// Fails if this edge cannot lead from `from` to `to`.
    fn check(self, from: Square, to: Square) -> Result<()> {
        match self {
            _ if from == to => Err(Error::BadEdge { square: from }),
            Edge::Link(0) => Err(Error::BadCost {
                what: format!("the link from {from} to {to}"),
            }),
            _ => Ok(()),
        }
    }

    fn link_steps(self) -> Option<u16> {
        match self {
            Edge::Link(steps) => Some(steps),
            _ => None,
        }
    }
}

impl Board {
    /// Replaces the edge from one square to another. The way back stays as it is.
    ///
    /// It takes about the time of [`set`](Board::set), also while clones of the board or its maps
    /// are alive. Memory grows with the edges that are not `Open`. A text grid does not record
    /// them.
    ///
    /// # Errors
    ///
    /// In this order: [`Error::OffBoard`]; [`Error::BadEdge`] from a square to itself;
    /// [`Error::BadCost`] for `Link(0)`; and [`Error::Limit`] for an edge other than `Open` on a
    /// board of more than 2²⁸ squares, or if the edges would take more than
    /// [1 GiB](crate::guide::limits). The board is then as it was.
    pub fn set_edge(
        &mut self,
        from: impl Into<Square>,
        to: impl Into<Square>,
        edge: Edge,
    ) -> Result<()> {
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        self.put_edge(from, to, edge)
    }

    /// [`set_edge`](Board::set_edge) from `a` to `b`, and from `b` to `a`.
    ///
    /// # Errors
    ///
    /// As for [`set_edge`](Board::set_edge).
    pub fn set_edge_both_ways(
        &mut self,
        a: impl Into<Square>,
        b: impl Into<Square>,
        edge: Edge,
    ) -> Result<()> {
        let (a, b) = (self.locate(a)?, self.locate(b)?);
        let old = self.edge(a, b).unwrap_or_default();
        self.put_edge(a, b, edge)?;
        self.put_edge(b, a, edge)
            .or_else(|error| self.force_edge(a, b, old).and(Err(error)))
    }

    /// Like `put_edge`, for a call that must not fail on the size of the edges: one that undoes a
    /// change, or adds a few along the rim.
    fn force_edge(&mut self, from: Square, to: Square, edge: Edge) -> Result<()> {
        if self.edge(from, to) != Some(edge) {
            self.edit(from)?;
            self.edit(to)?;
            self.edges_mut()?.set(from, to, edge);
        }
        Ok(())
    }

    fn put_edge(&mut self, from: Square, to: Square, edge: Edge) -> Result<()> {
        self.put_edge_within(from, to, edge, limits::EDGE_BYTES.max)
    }

    /// Replaces an edge between two squares of the board, unless all edges would then take more
    /// than `max_bytes`.
    pub(crate) fn put_edge_within(
        &mut self,
        from: Square,
        to: Square,
        edge: Edge,
        max_bytes: u64,
    ) -> Result<()> {
        edge.check(from, to)?;
        let edge = if edge == Edge::Extra(0) {
            Edge::Open
        } else {
            edge
        };
        let old = self.edge(from, to).unwrap_or_default();
        if old == edge {
            return Ok(());
        }
        // Both tiles count as edited: a link is listed at both ends, and a search compiles an edge
        // into both.
        self.edit(from)?;
        self.edit(to)?;
        let edges = self.edges_mut()?;
        let bytes_before = edges.bytes();
        edges.set(from, to, edge);
        edges
            .check_growth(bytes_before, max_bytes)
            .inspect_err(|_| edges.set(from, to, old))
    }

    /// The edge from one square to another, or `None` if either is off the board. From a square to
    /// itself it is `Open`.
    pub fn edge(&self, from: impl Into<Square>, to: impl Into<Square>) -> Option<Edge> {
        let (from, to) = (from.into(), to.into());
        let edge = || {
            self.edge_store()
                .map_or(Edge::Open, |edges| edges.get(from, to))
        };
        (self.contains(from) && self.contains(to)).then(edge)
    }

    /// Every edge that is not `Open`, as `(from, to, edge)`, in row-major order of `from` and then
    /// of `to`.
    ///
    /// ```
    /// use leapers::{Board, Edge, Square};
    ///
    /// let mut board = Board::new(9, 9)?;
    /// let (a, b) = (Square::new(8, 0), Square::new(0, 8));
    /// board.set_edge_both_ways(b, a, Edge::Link(3))?;
    /// assert!(board.edges().eq([(a, b, Edge::Link(3)), (b, a, Edge::Link(3))]));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = (Square, Square, Edge)> {
        self.edge_store().into_iter().flat_map(Edges::iter)
    }

    /// The edges, unless all are `Open`.
    pub(crate) fn edge_store(&self) -> Option<&Edges> {
        self.contents
            .as_ref()
            .and_then(|all| all.edges.as_ref())
            .filter(|edges| !edges.is_empty())
    }

    /// The edges, for a change that the caller has already recorded with `edit` or `rewrite`.
    fn edges_mut(&mut self) -> Result<&mut Edges> {
        let (width, height) = (self.width, self.height);
        Ok(self
            .contents_mut()?
            .edges
            .get_or_insert_with(|| Edges::new(width, height)))
    }
}
