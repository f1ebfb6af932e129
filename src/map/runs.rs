//! Reading a map in bulk. Whatever the storage, each row of the board is a few *runs*: slices of
//! cells, and gaps that have no cells.

use super::{DistanceMap, Grid, Steps};
use crate::cell::{Cell, fill};
use crate::{Error, Result, Square};

/// One or more consecutive squares of a row.
#[derive(Clone, Copy)]
pub(crate) enum Run<'a> {
    Byte(&'a [u8]),
    Narrow(&'a [u16]),
    Wide(&'a [u32]),
    /// This many squares that have no cells, and so were not reached.
    Gap(usize),
}

/// Evaluates an expression that is generic over `Cell` for the cells of a run, or another for a
/// gap.
macro_rules! each_kind {
    ($run:expr, $cells:ident => $work:expr, $len:pat => $gap:expr) => {
        match $run {
            Run::Byte($cells) => $work,
            Run::Narrow($cells) => $work,
            Run::Wide($cells) => $work,
            Run::Gap($len) => $gap,
        }
    };
}
pub(super) use each_kind;

impl Run<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        each_kind!(*self, cells => cells.len(), len => len)
    }

    /// One of its cells as a `u32` cell.
    #[inline(always)]
    pub(super) fn wide_cell(self, index: usize) -> u32 {
        each_kind!(self, cells => cells[index].to_wide(), _ => u32::UNSEEN)
    }

    /// Writes its cells from `first` on as `u32` cells, as far as both slices go.
    #[inline(always)]
    pub(crate) fn widen(self, first: usize, out: &mut [u32]) {
        each_kind!(
            self,
            cells => {
                let pairs = out.iter_mut().zip(&cells[first..]);
                pairs.for_each(|(out, cell)| *out = cell.to_wide());
            },
            _ => out.fill(u32::UNSEEN)
        );
    }

    /// Whether a run of the same length has the same steps.
    fn holds_the_same(self, other: Run<'_>) -> bool {
        const CHUNK: usize = 128;
        match (self, other) {
            (Run::Byte(own), Run::Byte(other)) => own == other,
            (Run::Narrow(own), Run::Narrow(other)) => own == other,
            (Run::Wide(own), Run::Wide(other)) => own == other,
            _ => {
                let (mut ours, mut theirs) = ([0; CHUNK], [0; CHUNK]);
                (0..self.len()).step_by(CHUNK).all(|first| {
                    self.widen(first, &mut ours);
                    other.widen(first, &mut theirs);
                    ours == theirs
                })
            }
        }
    }
}

impl Grid {
    /// Whether another grid of a board of the same size has cells for the same squares.
    pub(super) fn covers_the_same(&self, other: &Grid) -> bool {
        let bounds = |Grid { window, .. }: &Grid| {
            (window.x.first, window.x.len, window.y.first, window.y.len)
        };
        bounds(self) == bounds(other)
    }

    /// Whether another grid has the same steps. It must
    /// [cover the same squares](Grid::covers_the_same).
    pub(super) fn holds_the_same(&self, other: &Grid) -> bool {
        // With equal strides the padding lines up too, so all the rows are one slice.
        let height = self.layout.height;
        let rows = if self.layout.stride == other.layout.stride {
            height
        } else {
            1
        };
        (0..height).step_by(rows).all(|y| {
            let [own, other] = [self, other].map(|grid| {
                grid.slice(grid.layout.row(y).start..grid.layout.row(y + rows - 1).end)
            });
            own.holds_the_same(other)
        })
    }
}

impl Steps {
    /// The longest run that starts at a square and stays within its row. `width` is the board's.
    pub(crate) fn run(&self, at: Square, width: i32) -> Run<'_> {
        match self {
            Steps::Grid(grid) => grid.run(at),
            Steps::Sparse(patches) => patches.run(at, width - at.x),
        }
    }
}

impl DistanceMap {
    /// Writes the steps of every square into a row-major slice of your own cells: the fastest way
    /// to export a map.
    ///
    /// `cell` converts what [`get`](DistanceMap::get) returns. There is no promise of how often or
    /// in what order it is called.
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// let map = Board::new(3, 2)?.distances_from(Knight, (0, 0))?;
    /// let mut cells = [0; 6];
    /// map.write_cells(&mut cells, |steps| steps.unwrap_or(99))?;
    /// assert_eq!(cells, [0, 99, 99, 99, 99, 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`] unless `out` has a cell for each square. It then writes nothing.
    #[doc(alias("to_vec", "export"))]
    pub fn write_cells<T: Clone>(
        &self,
        out: &mut [T],
        cell: impl Fn(Option<u32>) -> T,
    ) -> Result<()> {
        self.check_length(out.len())?;
        // A slice of zero-sized cells can be as long as a huge board's area. There is nothing to
        // write to it, and the loop would take too long.
        if size_of::<T>() == 0 {
            return Ok(());
        }
        self.each_run(&mut |first, run| {
            let out = &mut out[first..][..run.len()];
            // `!0` is `UNSEEN`. This is `Cell::steps` written out, to save a call: see `fill!`.
            each_kind!(
                run,
                cells => fill!(out[x] = {
                    cell(if cells[x] == !0 { None } else { Some(cells[x] as _) })
                }),
                _ => out.fill(cell(None))
            );
        });
        Ok(())
    }

    /// Checks that a slice of `len` cells has one for each square.
    pub(super) fn check_length(&self, len: usize) -> Result<()> {
        let area = self.board.area();
        if len as u64 == area {
            return Ok(());
        }
        Err(Error::BadLength {
            len,
            expected: usize::try_from(area).unwrap_or(usize::MAX),
            width: self.width(),
        })
    }

    /// Calls `visit` with every run and the row-major index of its first square. The area must fit
    /// a `usize`.
    fn each_run(&self, visit: &mut dyn FnMut(usize, Run<'_>)) {
        let width = self.width();
        for y in 0..self.height() {
            let mut x = 0;
            while x < width {
                let run = self.steps.run(Square::new(x, y), width);
                debug_assert!((1..=(width - x) as usize).contains(&run.len()));
                visit(y as usize * width as usize + x as usize, run);
                x += run.len() as i32;
            }
        }
    }
}
