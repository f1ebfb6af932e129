//! Where Dijkstra's algorithm keeps what it has found.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::engine::Job;
use crate::map::{Cell, Grid, Layout, SquareMap};
use crate::rules::Rules;
use crate::{Result, Square, Wrap};

/// A square's steps in the high half and its owner, if there are owners, in the low half. The least is the best.
pub(super) type Label = u64;

#[inline(always)]
pub(super) fn label(steps: u32, owner: u32) -> Label {
    u64::from(steps) << 32 | u64::from(owner)
}

#[inline(always)]
pub(super) fn steps_of(label: Label) -> u32 {
    (label >> 32) as u32
}

pub(super) trait Labels {
    /// Whether the memory is in proportion to the area, so that a little more by area does no harm.
    const IS_DENSE: bool;
    const HAS_OWNERS: bool = false;

    /// The steps are [`Rules::UNLABELLED`] or more if the square has no label.
    fn get(&self, at: Square) -> Label;

    fn set(&mut self, at: Square, label: Label) -> Result<()>;

    /// Notes that the search may not label a square.
    #[inline(always)]
    fn mark_wall(&mut self, _at: Square) {}

    /// Whether the move with this index, from a square that has `steps`, surely improves nothing.
    #[inline(always)]
    fn is_futile(&self, _from: Square, _index: usize, _steps: u32) -> bool {
        false
    }
}

/// A hash table, so that nothing costs by area.
impl Labels for SquareMap<u32> {
    const IS_DENSE: bool = false;

    #[inline(always)]
    fn get(&self, at: Square) -> Label {
        label(SquareMap::get(self, at).map_or(u32::UNSEEN, |&steps| steps), 0)
    }

    #[inline(always)]
    fn set(&mut self, at: Square, label: Label) -> Result<()> {
        self.get_or_insert(at, 0).map(|steps| *steps = steps_of(label))
    }
}

/// The steps of every square.
pub(super) struct Dense {
    layout: Layout,
    cells: Vec<u32>,
    /// For a leaper on a flat board, how far each move's landing lies in `cells`.
    distances: SmallVec<[isize; 8]>,
}

/// The mark of a wall that the search has met.
const WALL: u32 = Rules::UNLABELLED;

impl Dense {
    pub(super) fn new(job: &Job<'_>, layout: Layout, cells: Vec<u32>) -> Dense {
        let mut distances = SmallVec::new();
        if !job.facts().has_rides && job.board.wrap() == Wrap::None {
            distances.extend(job.moves.iter().map(|mv| layout.distance(job.direction.offset(mv))));
        }
        Dense { layout, cells, distances }
    }

    pub(super) fn into_grid(mut self, job: &Job<'_>) -> Grid {
        if job.rules().walls().is_some() {
            self.cells.iter_mut().for_each(|cell| *cell |= u32::from(*cell == WALL));
        }
        Grid::new(job.window, self.layout, self.cells)
    }
}

impl Labels for Dense {
    const IS_DENSE: bool = true;

    #[inline(always)]
    fn get(&self, at: Square) -> Label {
        label(self.cells[self.layout.index(at)], 0)
    }

    #[inline(always)]
    fn set(&mut self, at: Square, label: Label) -> Result<()> {
        self.cells[self.layout.index(at)] = steps_of(label);
        Ok(())
    }

    #[inline(always)]
    fn mark_wall(&mut self, at: Square) {
        let cell = &mut self.cells[self.layout.index(at)];
        *cell = WALL.min(*cell);
    }

    /// A leap over the left or right edge reads the cell of some other square. It is futile whatever that holds.
    #[inline(always)]
    fn is_futile(&self, from: Square, index: usize, steps: u32) -> bool {
        self.distances.get(index).is_some_and(|&distance| {
            let cell = self.cells.get(self.layout.index(from).wrapping_add_signed(distance));
            cell.is_none_or(|&cell| cell <= steps || cell == WALL)
        })
    }
}

/// The steps and the owner of every square, in row-major order.
pub(super) struct Owned {
    pub(super) layout: Layout,
    pub(super) steps: Vec<u32>,
    pub(super) owners: Vec<u32>,
}

impl Labels for Owned {
    const IS_DENSE: bool = true;
    const HAS_OWNERS: bool = true;

    #[inline(always)]
    fn get(&self, at: Square) -> Label {
        label(self.steps[self.layout.index(at)], self.owners[self.layout.index(at)])
    }

    #[inline(always)]
    fn set(&mut self, at: Square, label: Label) -> Result<()> {
        let index = self.layout.index(at);
        (self.steps[index], self.owners[index]) = (steps_of(label), label as u32);
        Ok(())
    }
}
