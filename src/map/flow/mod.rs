//! Flow fields: for every square, the offset to its nearest next step.
//!
//! The plain algorithm, [`DistanceMap::flow_of`], tries every move from every square. Two faster
//! ones replace it on a map that is stored as a grid:
//!
//! 1. `leaps.rs`, for a leaper, compares whole rows of a tile with vectors.
//! 2. `lines.rs`, for a rider, walks each line of the board once instead of following each ride.
//!
//! Neither knows about links, so the squares that have a link are done again in the plain way. So
//! are the closed seeds.

mod leaps;
mod lines;

use self::leaps::decode;
use super::{DistanceMap, Steps};
use crate::board::Window;
use crate::moves::Offset;
use crate::rules::{length, offset_between};
use crate::{Result, Square};

/// The offset of a square that has no next step.
const STILL: Offset = (0, 0);

/// The offsets of some consecutive squares of a row.
#[derive(Clone, Copy)]
enum Flow<'a> {
    /// Offsets packed as two bytes: see [`decode`].
    Codes(&'a [u16]),
    Offsets(&'a [Offset]),
}

/// Receives a flow with the row-major index of its first square. If a square comes twice, the later
/// offset replaces the earlier.
type Sink<'a> = dyn FnMut(usize, Flow<'_>) + 'a;

impl DistanceMap {
    /// Writes a direction for every square into a row-major slice of your own cells, so that any
    /// number of units can follow one map.
    ///
    /// Each square gets the offset `(dx, dy)` to one of its
    /// [`next_steps`](DistanceMap::next_steps): the one with the least dx² + dy², and of those the
    /// first in row-major order. On a wrapped axis an offset goes the short way round, and is
    /// positive if both ways are equally long. It is `None` where [`get`](DistanceMap::get) or
    /// [`next_step`](DistanceMap::next_step) is. On a map to targets it is the move to make; on a
    /// map from sources it points back to where the piece came from.
    ///
    /// There is no promise of how often or in what order `cell` is called. The time goes by
    /// squares × moves, however long the rides are, with one exception: where a ride that is not a
    /// rook's crosses a seam of a wrapped board, a square may have to compare all its next steps.
    ///
    /// ```
    /// use leapers::{Board, Searcher, pieces::Wazir};
    ///
    /// let board: Board = "...\n.#.".parse()?;
    /// let map = Searcher::new(Wazir)?.distances_to(&board, (2, 1))?;
    /// let mut arrows = [' '; 6];
    /// map.write_flow_field(&mut arrows, |offset| match offset {
    ///     Some((1, 0)) => '→',
    ///     Some((-1, 0)) => '←',
    ///     Some((0, 1)) => '↓',
    ///     Some(_) => '↑',
    ///     None => '·',
    /// })?;
    /// assert_eq!(arrows, [
    ///     '→', '→', '↓',
    ///     '↑', '·', '·',
    /// ]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`](crate::Error::BadLength) unless `out` has a cell for each square. It
    /// then writes nothing. [`Error::Limit`](crate::Error::Limit) if more than 2³⁴ next steps would
    /// have to be compared.
    #[doc(alias("flow field", "vector field", "direction field", "Dijkstra map"))]
    pub fn write_flow_field<T: Clone>(
        &self,
        out: &mut [T],
        cell: impl Fn(Option<(i32, i32)>) -> T,
    ) -> Result<()> {
        self.check_length(out.len())?;
        let cell = |offset: Offset| cell((offset != STILL).then_some(offset));
        if !matches!(&self.steps, Steps::Grid(grid) if grid.window.is_whole()) {
            out.fill(cell(STILL));
        }
        self.flow(&mut |first, flow| match flow {
            Flow::Codes(codes) => out[first..]
                .iter_mut()
                .zip(codes)
                .for_each(|(out, &to)| *out = cell(decode(to))),
            Flow::Offsets(offsets) => out[first..]
                .iter_mut()
                .zip(offsets)
                .for_each(|(out, &to)| *out = cell(to)),
        })
    }

    /// Gives `sink` the flow of every stored square. This is where the algorithm is chosen.
    fn flow(&self, sink: &mut Sink<'_>) -> Result<()> {
        let Steps::Grid(grid) = self.as_searched() else {
            self.iter().for_each(|(at, _)| self.flow_of(at, sink));
            return Ok(());
        };
        let window = &grid.window;
        if leaps::admits(self) {
            leaps::flow(self, grid, sink)?;
        } else if let Some(offsets) = lines::flow(self, window)? {
            for (y, row) in offsets.chunks_exact(window.width()).enumerate() {
                split_at_seam(window, y, row, |first, part| {
                    sink(first, Flow::Offsets(part));
                });
            }
        } else {
            squares(window).for_each(|at| self.flow_of(at, sink));
        }
        for seed in self.closed_seeds() {
            self.flow_of(seed.at, sink);
        }
        // `leaps` and `lines` ignore links.
        if let Some(edges) = self.board.edge_store() {
            edges.each_link(self.rules().reversed().link_end(), window, &mut |link| {
                self.flow_of(link.here, sink);
            });
        }
        Ok(())
    }

    /// Gives `sink` the flow of one square, found by trying every move and link.
    fn flow_of(&self, at: Square, sink: &mut Sink<'_>) {
        let key = |next: Square| length(offset_between(&self.board, at, next));
        let next = self
            .get(at)
            .and_then(|_| self.backtracking_from(at, |backtracker| backtracker.least(at, &key))?);
        let next = next.unwrap_or(at);
        let index = at.y as usize * self.width() as usize + at.x as usize;
        sink(
            index,
            Flow::Offsets(&[offset_between(&self.board, at, next)]),
        );
    }

    /// Calls `visit` with every [origin](DistanceMap::is_origin), some perhaps twice. It may miss
    /// some if the flow field passes a limit.
    ///
    /// Only a square without an offset in the flow field can be an origin, and the flow field is
    /// faster than asking each square for its next step.
    #[cfg(feature = "svg")]
    pub(crate) fn each_origin(&self, visit: &mut dyn FnMut(Square)) {
        let width = self.width() as usize;
        let mut visit_if_origin = |index: usize| {
            let at = Square::new((index % width) as i32, (index / width) as i32);
            if self.is_origin(at) {
                visit(at);
            }
        };
        _ = self.flow(&mut |first, flow| match flow {
            Flow::Codes(codes) => (first..)
                .zip(codes)
                .filter(|&(_, &code)| code == 0)
                .for_each(|(index, _)| visit_if_origin(index)),
            Flow::Offsets(offsets) => (first..)
                .zip(offsets)
                .filter(|&(_, &offset)| offset == STILL)
                .for_each(|(index, _)| visit_if_origin(index)),
        });
    }
}

/// The squares of the board that lie in a window, in the window's own row-major order.
fn squares(window: &Window) -> impl Iterator<Item = Square> {
    (0..window.y.len).flat_map(move |y| {
        (0..window.x.len).map(move |x| Square::new(window.x.outer(x), window.y.outer(y)))
    })
}

/// Cuts a window's row `y` at the seam, and gives `put` each part with its row-major index on the
/// board.
fn split_at_seam<T>(window: &Window, y: usize, row: &[T], mut put: impl FnMut(usize, &[T])) {
    let start = window.y.outer(y as i32) as usize * window.x.side as usize;
    let (left, right) = row.split_at(window.x.before_seam() as usize);
    put(start + window.x.first as usize, left);
    if !right.is_empty() {
        put(start, right);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Distances;
    use crate::pieces::{King, KingNoCorners, Queen};
    use crate::{Board, MoveSet, Moves, Searcher, Terrain, Wrap};

    /// Checks only which algorithm is chosen. The API tests compare the answers with the oracle.
    #[test]
    fn leapers_go_by_rows_and_riders_by_lines() {
        let mut cells = [Terrain::Open; 7];
        cells[3] = Terrain::Blocked;
        let board = Board::from_cells(20, &cells.repeat(60), |&terrain| terrain)
            .unwrap()
            .with_costs(|at| 1 + at.x as u16 % 2)
            .unwrap()
            .with_wrap(Wrap::Both);
        let pieces: [(&dyn MoveSet, bool); 4] = [
            (&Queen, false),
            (&King, true),
            (&KingNoCorners, true),
            (&Moves::octile(2, 3), true),
        ];
        for (piece, is_leaper) in pieces {
            for within in [None, Some(8)] {
                let map = Searcher::new(piece)
                    .unwrap()
                    .distances_to_seeds(&board, [((1, 1), 0)], within)
                    .unwrap();
                let Steps::Grid(grid) = &map.steps else {
                    panic!("a sparse map")
                };
                let by_lines = lines::flow(&map, &grid.window).unwrap().is_some();
                assert_eq!(leaps::admits(&map), is_leaper);
                assert_eq!(by_lines, !is_leaper);
                if within.is_none() {
                    let at = Square::new(5, 5);
                    let rectangle = grid.rectangle(at).unwrap();
                    let has_table = map.backtracker().table_index(&rectangle, at).is_some();
                    assert_eq!(has_table, is_leaper);
                }
            }
        }
    }
}
