//! The answers of searches: [`DistanceMap`], [`Route`], and their counterparts for a state space.
//! Nothing here depends on an engine.
//!
//! A map holds one distance for each reached square, and the board and moves that the search used.
//! It holds no parents: next steps and paths are worked out from the distances when asked for.
//!
//! 1. Storage is a dense [`Grid`] over a window of the board, or sparse [`Patches`]. `runs.rs`
//!    presents either as slices of rows, for the iterators in `iter.rs` and for export.
//! 2. A [`Backtracker`] finds next steps, with a [`LeapTable`] as its shortcut. `path.rs` and
//!    `next_steps.rs` have the public calls, and `flow/` finds a next step for all squares at once.
//! 3. A map to targets erases the distances of its walls, and `walls.rs` recovers them on demand.
//!    `closed.rs` deals with seeds on walls and traps.

mod backtrack;
mod closed;
mod distances;
mod flow;
mod grid;
mod iter;
mod leap_table;
mod next_steps;
mod patches;
mod path;
mod route;
mod runs;
mod square_map;
mod state_map;
mod state_route;
mod walls;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub(crate) use backtrack::Backtracker;
pub(crate) use closed::{ClosedSeed, SeedNotes};
pub(crate) use distances::Distances;
pub(crate) use distances::Rectangle;
pub(crate) use grid::Grid;
pub use iter::{Iter, Row, Rows, Values};
pub(crate) use leap_table::LeapTable;
pub use next_steps::NextSteps;
use patches::Patches;
pub use route::Route;
pub(crate) use route::RouteBuilder;
pub(crate) use square_map::SquareMap;
pub(crate) use state_map::StateGrid;
pub use state_map::StateMap;
pub(crate) use state_route::Searched;
pub use state_route::StateRoute;

use crate::board::{Layout, Window};
use crate::cell::{Cell, Cells, each_width};
use crate::features::{Features, UNWEIGHTED};
use crate::rules::{Direction, Rules};
use crate::{Board, Moves, Result, Square, limits};

/// The steps that a search found, in dense or sparse storage.
#[derive(Clone)]
pub(crate) enum Steps {
    Grid(Grid),
    Sparse(Patches),
}

/// A map is kept as a grid if its window has at most this many squares for each that was reached,
/// and otherwise in patches. A grid is quicker to read, and this is about where it takes more
/// memory.
const SQUARES_PER_REACHED: u64 = 16;

impl Steps {
    /// Whether a search that has reached this many squares of a window should keep them as a grid.
    pub(crate) fn suits_a_grid(window: &Window, reached: usize) -> bool {
        window.area() <= SQUARES_PER_REACHED * reached as u64
    }

    /// See [`Patches::new`].
    pub(crate) fn sparse(
        board: &Board,
        reach: (u32, u32),
        squares: impl Iterator<Item = (Square, u32)>,
    ) -> Result<Steps> {
        Patches::new(board, reach, squares).map(Steps::Sparse)
    }

    /// The first square and the layout of a grid's part before any seam, or of no squares if the
    /// storage is sparse.
    #[inline]
    fn first_rectangle(&self) -> (Square, Layout) {
        let rectangle = match self {
            Steps::Grid(grid) => grid.rectangle(Square::default()),
            Steps::Sparse(_) => None,
        };
        rectangle.map_or_else(Default::default, |part| (part.first, part.layout))
    }

    /// Windows that together hold all the squares with a cell.
    fn stored_windows(&self, board: &Board) -> Vec<Window> {
        match self {
            Steps::Grid(grid) => alloc::vec![grid.window],
            Steps::Sparse(patches) => patches.windows(board).collect(),
        }
    }

    /// Any square's cell as a `u32` cell, `UNSEEN` if it has none.
    #[inline(always)]
    fn wide_cell(&self, at: Square) -> u32 {
        match self {
            Steps::Grid(grid) => grid.wide_cell(at),
            Steps::Sparse(patches) => patches.cell(at),
        }
    }

    /// The buffer of a grid of 16-bit cells. It is empty for any other storage.
    #[inline(always)]
    fn narrow_cells(&self) -> &[u16] {
        match self {
            Steps::Grid(Grid {
                cells: Cells::Narrow(cells),
                ..
            }) => cells,
            _ => &[],
        }
    }

    /// Like `clone`, but it fails if the memory is refused.
    fn copied(&self) -> Result<Steps> {
        Ok(match self {
            Steps::Grid(grid) => Steps::Grid(each_width!(&grid.cells, cells => {
                Grid::new(grid.window, grid.layout, limits::copied(cells)?)
            })),
            Steps::Sparse(patches) => Steps::Sparse(patches.copied()?),
        })
    }

    /// Gives steps to a square that has a cell. They must fit it, or be `UNSEEN`.
    fn set(&mut self, at: Square, steps: u32) {
        match self {
            Steps::Grid(grid) => grid.set(at, steps),
            Steps::Sparse(patches) => patches.set(at, steps),
        }
    }
}

impl Distances for Steps {
    #[inline]
    fn get(&self, at: Square) -> Option<u32> {
        self.wide_cell(at).steps()
    }

    fn stride(&self) -> usize {
        match self {
            Steps::Grid(grid) => grid.stride(),
            Steps::Sparse(patches) => patches.stride(),
        }
    }

    fn rectangle(&self, at: Square) -> Option<Rectangle<'_>> {
        match self {
            Steps::Grid(grid) => grid.rectangle(at),
            Steps::Sparse(patches) => patches.rectangle(at),
        }
    }
}

/// The least steps for every square of a board: from the map's sources, or to its targets.
///
/// A map is complete when it is returned, and keeps the board as it was then. Two maps are equal
/// when they have the same size and the same steps.
///
/// `Display` prints row `y = 0` first, with `-1` for unreachable squares, right-aligned cells with
/// a space between and no final newline. A width, as in `{:<5}`, pads each cell instead; a space is
/// added only where two cells would touch. Beyond 2²⁸ squares it prints a one-line summary.
///
/// ```
/// use leapers::{Board, Knight};
///
/// let map = Board::new(3, 3)?.distances_from(Knight, (0, 0))?;
/// assert_eq!(map.get((2, 2)), Some(4));
/// assert_eq!(map.get((1, 1)), None);
/// assert_eq!(map.to_string(), concat!(
///     " 0  3  2\n",
///     " 3 -1  1\n",
///     " 2  1  4",
/// ));
/// assert_eq!(format!("{map:<3}"), "0  3  2  \n3  -1 1  \n2  1  4  ");
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
pub struct DistanceMap {
    /// The board as the search saw it: see [`Direction::view`].
    pub(crate) board: Board,
    pub(crate) steps: Steps,
    /// The [first rectangle](Steps::first_rectangle) of `steps`. It spares
    /// [`get`](DistanceMap::get) most of its arithmetic.
    first: Square,
    layout: Layout,
    /// Forward for a map from sources, and backward for a map to targets.
    pub(crate) direction: Direction,
    /// The piece's moves, fitted to the board.
    pub(crate) moves: Moves,
    features: Features,
    leap_table: LeapTable,
    /// The limit of the search.
    pub(crate) within: Option<u32>,
    /// `None` for most maps, which need to know nothing of their seeds.
    seeds: Option<Box<SeedNotes>>,
    /// Whether it is a map to targets whose walls have had their steps erased.
    hides_walls: bool,
}

impl DistanceMap {
    #[inline(always)]
    pub(crate) fn new(rules: Rules<'_>, moves: &Moves, steps: Steps) -> DistanceMap {
        // For one tile, working out a leap table would add a tenth to the time of the search.
        let is_small = matches!(&steps, Steps::Grid(grid) if grid.window.is_one_tile());
        let leap_table = if is_small {
            LeapTable::default()
        } else {
            LeapTable::new(rules, moves, steps.stride())
        };
        let (first, layout) = steps.first_rectangle();
        DistanceMap {
            board: rules.board.clone(),
            steps,
            first,
            layout,
            direction: rules.direction,
            moves: moves.clone(),
            features: rules.features,
            leap_table,
            within: None,
            seeds: None,
            hides_walls: false,
        }
    }

    /// Notes what the map has to know of its search.
    #[inline(always)]
    pub(crate) fn with_search(
        mut self,
        within: Option<u32>,
        seeds: Option<Box<SeedNotes>>,
    ) -> DistanceMap {
        self.within = within;
        self.seeds = seeds;
        self
    }

    /// Finishes a map that a caller is to get: shows its closed seeds, and checks it against the
    /// limit on steps with costs or head starts.
    #[inline]
    pub(crate) fn finish(&mut self, has_head_starts: bool) -> Result<()> {
        if !has_head_starts && self.features.are_among(UNWEIGHTED) {
            return Ok(());
        }
        self.show_closed_seeds()?;
        // The head start of a source in a wall may equal a neighbour's distance plus a move, though
        // no move can end there.
        if has_head_starts && self.rules().walls().is_some() {
            self.leap_table.needs_check = u8::MAX;
        }
        // Cells of 8 or 16 bits cannot exceed the limit.
        let is_narrow = matches!(&self.steps, Steps::Grid(grid) if !grid.is_wide());
        if !is_narrow {
            // A closed target in a wall shows its head start once the walls are hidden.
            let in_walls = self.closed_seeds().iter().filter(|seed| seed.is_wall);
            let head_starts = in_walls.filter_map(|seed| self.as_searched().get(seed.at));
            limits::STEPS.check(
                head_starts
                    .chain(self.max_steps())
                    .max()
                    .unwrap_or(0)
                    .into(),
            )?;
        }
        Ok(())
    }

    /// The rules that the search used.
    #[inline(always)]
    fn rules(&self) -> Rules<'_> {
        Rules {
            board: &self.board,
            direction: self.direction,
            features: self.features,
        }
    }

    #[cfg(test)]
    pub(crate) fn storage(&self) -> &Steps {
        &self.steps
    }

    /// The number of columns of the board.
    #[inline]
    pub fn width(&self) -> i32 {
        self.board.width()
    }

    /// The number of rows of the board.
    #[inline]
    pub fn height(&self) -> i32 {
        self.board.height()
    }

    /// The steps of a square, or `None` if it is unreachable or off the board. Takes O(1).
    ///
    /// To read every square, [`write_cells`](DistanceMap::write_cells) is faster.
    #[inline(always)]
    pub fn get(&self, at: impl Into<Square>) -> Option<u32> {
        let at = at.into();
        // The usual map is a grid of 16-bit cells. They are read before any branch on the square,
        // so that a caller's loop can keep them in registers.
        let narrow = self.steps.narrow_cells();
        let inner = Square::new(
            at.x.wrapping_sub(self.first.x),
            at.y.wrapping_sub(self.first.y),
        );
        let index = self.layout.checked_index(inner);
        let cell = match index.and_then(|index| narrow.get(index)) {
            Some(cell) => cell.to_wide(),
            None => {
                cold_path();
                self.steps.wide_cell(at)
            }
        };
        cell.steps()
    }

    /// The most steps of any reached square, or `None` if none was reached. Reads the whole map.
    pub fn max_steps(&self) -> Option<u32> {
        match &self.steps {
            Steps::Grid(grid) => grid.max_steps(),
            Steps::Sparse(patches) => Cell::most(&patches.cells),
        }
    }

    /// How many squares lie at 0, 1, 2 … steps, up to [`max_steps`](DistanceMap::max_steps). Reads
    /// the whole map.
    ///
    /// With costs or head starts some layers may be empty, and there may be up to 2²⁷ + 1 of them.
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// let map = Board::new(8, 8)?.distances_from(Knight, (0, 0))?;
    /// assert_eq!(map.layer_sizes(), [1, 2, 9, 20, 21, 10, 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn layer_sizes(&self) -> Vec<u64> {
        let mut sizes = alloc::vec![0; self.max_steps().map_or(0, |most| most as usize + 1)];
        self.iter()
            .for_each(|(_, steps)| sizes[steps as usize] += 1);
        sizes
    }
}

/// Tells the compiler to lay the calling branch out of the way of the others.
#[cold]
#[inline]
fn cold_path() {}

impl PartialEq for DistanceMap {
    fn eq(&self, other: &DistanceMap) -> bool {
        if (self.width(), self.height()) != (other.width(), other.height()) {
            return false;
        }
        match (&self.steps, &other.steps) {
            (Steps::Grid(own), Steps::Grid(other)) if own.covers_the_same(other) => {
                own.holds_the_same(other)
            }
            _ => self.iter().eq(other),
        }
    }
}

impl Eq for DistanceMap {}

impl Hash for DistanceMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width(), self.height()).hash(state);
        let mut count = 0usize;
        self.iter().for_each(|entry| {
            entry.hash(state);
            count += 1;
        });
        count.hash(state);
    }
}

impl fmt::Debug for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceMap")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("max_steps", &self.max_steps())
            .finish_non_exhaustive()
    }
}
