//! Sets the edges of every hop of a piece from a function: [`Board::with_edges`].
//!
//! The plain way is one `set_edge` for each pair of squares. This takes one offset and one tile at
//! a time. It collects the function's 256 answers as numbers, and writes them to the tile's layer
//! at once.

use alloc::vec::Vec;

use super::layer::{Extras, Layer};
use super::{Edge, LinkEnd};
use crate::board::{TILE_SIDE, lanes};
use crate::cell::fill;
use crate::moves::Offset;
use crate::sort::sort;
use crate::{Board, MoveSet, Moves, Result, Square, limits};

/// An edge as a *code*: its kind in the high half and its steps in the low one, so that `Open`
/// is 0.
const BLOCKED: u32 = 1 << 16;
const EXTRA: u32 = 2 << 16;
const LINK: u32 = 4 << 16;
const STEPS: u32 = u16::MAX as u32;

/// The codes of the edges by one offset from the squares of a tile, row by row.
type TileCodes = [[u32; TILE_SIDE]; TILE_SIDE];

/// Asks the caller's function about a run of squares in a row, and writes the code of each edge.
/// The arguments are the start and the end of the first edge. Each later edge lies one column
/// farther right.
type Ask<'a> = dyn FnMut(Square, Square, &mut [u32]) + 'a;

impl Board {
    /// The same board with edges from a function, which is called once for each pair of different
    /// squares that lie a hop of the piece apart, whatever their terrain and legs, in no promised
    /// order.
    ///
    /// Each answer [sets that edge](Board::set_edge), but `Open` leaves it as it was, so that rules
    /// can be laid over each other. `Extra(0)` does set it, to `Open`. The piece only says which
    /// pairs: the board serves any piece. Pairs across a seam count if the board wraps already.
    ///
    /// ```
    /// use leapers::{Board, Edge, Square, pieces::Wazir};
    ///
    /// // One may climb one level, and drop any number.
    /// let heights = [[0, 2, 3], [1, 1, 2]];
    /// let height = |at: Square| heights[at.y as usize][at.x as usize];
    /// let climb = |from: Square, to: Square| {
    ///     if height(to) > height(from) + 1 { Edge::Blocked } else { Edge::Open }
    /// };
    /// let hill = Board::new(3, 2)?.with_edges(Wazir, climb)?;
    /// assert_eq!(hill.distances_from(Wazir, (0, 0))?.to_string(), "0 3 4\n1 2 3");
    /// assert_eq!(hill.min_steps(Wazir, (2, 0), (0, 0))?, Some(2));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Searcher::new`](crate::Searcher::new) and [`set_edge`](Board::set_edge), and
    /// [`Error::Limit`](crate::Error::Limit) for more than 2³¹ pairs, or as soon as the edges take
    /// more than 1 GiB.
    #[doc(alias("heights", "elevation"))]
    pub fn with_edges(
        self,
        piece: impl MoveSet,
        mut edge: impl FnMut(Square, Square) -> Edge,
    ) -> Result<Board> {
        self.with_codes(&piece.moves(), &mut |from, to, codes| {
            // No helper is called here: see `fill!` for what a call costs in a debug build.
            fill!(
                codes[index] = {
                    let x = index as i32;
                    let from = Square {
                        x: from.x + x,
                        ..from
                    };
                    let to = Square { x: to.x + x, ..to };
                    match edge(from, to) {
                        Edge::Open => 0,
                        Edge::Blocked => BLOCKED,
                        Edge::Extra(steps) => EXTRA | steps as u32,
                        Edge::Link(steps) => LINK | steps as u32,
                    }
                }
            );
        })
    }

    /// The part of `with_edges` that is not generic, and so is compiled only once.
    fn with_codes(mut self, piece: &Moves, ask: &mut Ask<'_>) -> Result<Board> {
        piece.check()?;
        let offsets = self.unwrapped_offsets(piece);
        let pairs =
            |&(dx, dy): &Offset| (self.width - dx.abs()) as u64 * (self.height - dy.abs()) as u64;
        limits::EDGE_CALLS.check(offsets.iter().map(pairs).fold(0, u64::saturating_add))?;

        // A board without contents has no history to discard, and may be too large to get any.
        if self.contents.is_some() {
            self.rewrite()?;
        }
        for offset in offsets {
            self.put_offset(offset, ask)?;
        }
        Ok(self)
    }

    /// The distinct differences `to - from` between two squares of the board that lie a hop of the
    /// piece apart.
    ///
    /// Along a wrapped axis a hop has two: one where it crosses the seam, and one where it does
    /// not.
    fn unwrapped_offsets(&self, piece: &Moves) -> Vec<Offset> {
        let differences = |length: i64, side: i32, joined: bool| {
            let side = i64::from(side);
            let rest = length.rem_euclid(side);
            // Without wrap there is only one. `side` fills the array, and the filter drops it.
            let lengths = if joined {
                [rest, rest - side]
            } else {
                [length, side]
            };
            lengths
                .into_iter()
                .filter(move |length| length.abs() < side)
                .map(|length| length as i32)
        };
        let mut offsets = Vec::new();
        for (x, y) in piece.iter().map(|mv| mv.wide_offset()) {
            for dy in differences(y, self.height, self.wrap.joins_y()) {
                let row = differences(x, self.width, self.wrap.joins_x()).map(|dx| (dx, dy));
                offsets.extend(row.filter(|&offset| offset != (0, 0)));
            }
        }
        sort(&mut offsets);
        offsets.dedup();
        offsets
    }

    /// Asks for the edges by one offset and sets them, a tile at a time.
    fn put_offset(&mut self, (dx, dy): Offset, ask: &mut Ask<'_>) -> Result<()> {
        let side = TILE_SIDE as i32;
        // The starts from which the offset stays on the board.
        let columns = -dx.min(0)..self.width - dx.max(0);
        let rows = -dy.min(0)..self.height - dy.max(0);
        // `& -side` rounds down to the start of a tile.
        for top in (rows.start & -side..rows.end).step_by(TILE_SIDE) {
            for left in (columns.start & -side..columns.end).step_by(TILE_SIDE) {
                let first = columns.start.max(left);
                let end = columns.end.min(left.saturating_add(side));
                let mut codes = [[0; TILE_SIDE]; TILE_SIDE];
                for y in rows.start.max(top)..rows.end.min(top.saturating_add(side)) {
                    let row = &mut codes[(y - top) as usize];
                    let run = &mut row[(first - left) as usize..(end - left) as usize];
                    ask(Square::new(first, y), Square::new(first + dx, y + dy), run);
                }
                self.put_codes(Square::new(left, top), (dx, dy), &codes)?;
            }
        }
        Ok(())
    }

    /// Sets the edges by one offset from the squares of the tile at `first`.
    fn put_codes(&mut self, first: Square, offset: Offset, codes: &TileCodes) -> Result<()> {
        let kinds = codes
            .as_flattened()
            .iter()
            .fold(0, |kinds, code| kinds | code);
        if kinds == 0 {
            return Ok(());
        }
        if self.is_huge() {
            // Such a board holds no edges. It accepts `Extra(0)`, and anything else gets the error
            // of `set_edge`.
            return decoded(first, codes)
                .try_for_each(|(from, edge)| self.put_edge(from, from + offset, edge));
        }
        let edges = self.edges_mut()?;
        let bytes_before = edges.bytes();
        if edges.shares_group_of(first) {
            edges.check_headroom()?;
        }
        if kinds & LINK != 0 || !edges.links_of_tile(LinkEnd::Leaving, first).is_empty() {
            for (from, edge) in decoded(first, codes) {
                edge.check(from, from + offset)?;
                edges.set_link(from, from + offset, edge.link_steps());
            }
        }
        edges.edit_layer(first, offset, |layer| {
            write_blocked(layer, codes);
            if kinds & EXTRA != 0 || !layer.extras.is_empty() {
                write_extras(layer, codes);
            }
        });
        edges.check_growth(bytes_before, limits::EDGE_BYTES.max)
    }
}

/// The start and the edge of each code that is not `Open`, for the tile at `first`.
fn decoded(first: Square, codes: &TileCodes) -> impl Iterator<Item = (Square, Edge)> {
    let side = TILE_SIDE as i32;
    (0..)
        .zip(codes.as_flattened())
        .filter_map(move |(index, &code)| {
            let edge = match code & !STEPS {
                BLOCKED => Edge::Blocked,
                EXTRA => Edge::Extra(code as u16),
                LINK => Edge::Link(code as u16),
                _ => return None,
            };
            Some((first + (index % side, index / side), edge))
        })
}

/// Marks whether each edge stops a hop, unless its code is `Open`.
fn write_blocked(layer: &mut Layer, codes: &TileCodes) {
    let mut blocked = [0u32; TILE_SIDE];
    let mut given = [0u32; TILE_SIDE];
    // Each row is shifted in from below, last row first, so that row `k` ends as bit `k`.
    for row in codes.iter().rev() {
        blocked = lanes(|x| 2 * blocked[x] + u32::from(row[x] & (BLOCKED | LINK) != 0));
        given = lanes(|x| 2 * given[x] + u32::from(row[x] != 0));
    }
    layer.blocked = lanes(|x| layer.blocked[x] & !given[x] as u16 | blocked[x] as u16);
}

/// Sets the extra steps of each edge, unless its code is `Open`.
fn write_extras(layer: &mut Layer, codes: &TileCodes) {
    let mut rows = layer.extras.to_rows();
    for (extra, &code) in rows.as_flattened_mut().iter_mut().zip(codes.as_flattened()) {
        let steps = if code & EXTRA == 0 { 0 } else { code as u16 };
        *extra = if code == 0 { *extra } else { steps };
    }
    layer.extras = Extras::from_rows(&rows);
}
