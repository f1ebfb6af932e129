//! A map in bulk: whatever its storage, each row is a few slices and gaps.

use super::{DistanceMap, Grid, Steps};
use crate::cell::{Cell, fill};
use crate::{Error, Result, Square};

/// One or more neighbouring squares of a row.
#[derive(Clone, Copy)]
pub(crate) enum Run<'a> {
    Byte(&'a [u8]),
    Narrow(&'a [u16]),
    Wide(&'a [u32]),
    /// So many that are not stored, and so not reached.
    Gap(usize),
}

/// Evaluates an expression that is generic over `Cell` for the cells of a run, or another for a gap.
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

    #[inline(always)]
    pub(super) fn wide_cell(self, index: usize) -> u32 {
        each_kind!(self, cells => cells[index].to_wide(), _ => u32::UNSEEN)
    }

    /// Writes its cells from `first` on as `u32` cells, as far as both slices go.
    #[inline(always)]
    pub(crate) fn widen(self, first: usize, out: &mut [u32]) {
        each_kind!(
            self,
            cells => out.iter_mut().zip(&cells[first..]).for_each(|(out, cell)| *out = cell.to_wide()),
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
        let place = |Grid { window, .. }: &Grid| {
            (window.x.first, window.x.len, window.y.first, window.y.len)
        };
        place(self) == place(other)
    }

    /// Whether such a grid has the same steps.
    pub(super) fn holds_the_same(&self, other: &Grid) -> bool {
        // With equal strides the padding lines up too, so all the rows are one slice.
        let (height, stride) = (self.layout.height, self.layout.stride);
        let rows = if stride == other.layout.stride {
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
    /// The longest run from a square of a board that is `width` wide.
    pub(crate) fn run(&self, at: Square, width: i32) -> Run<'_> {
        match self {
            Steps::Grid(grid) => grid.run(at),
            Steps::Sparse(patches) => patches.run(at, width - at.x),
        }
    }
}

impl DistanceMap {
    /// Writes the steps of every square into a row-major slice of your own cells: the fastest way out.
    ///
    /// `cell` is given what [`get`](DistanceMap::get) gives. There is no promise of how often or in what order.
    ///
    /// ```
    /// use leapers::{Board, Knight};
    ///
    /// let map = Board::new(3, 2)?.distances_from(Knight, (0, 0))?;
    /// let mut flat = [0; 6];
    /// map.write_cells(&mut flat, |steps| steps.unwrap_or(99))?;
    /// assert_eq!(flat, [0, 99, 99, 99, 99, 1]);
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`] unless `out` has a cell for each square. Nothing is written then.
    #[doc(alias("to_vec", "export"))]
    pub fn write_cells<T: Clone>(
        &self,
        out: &mut [T],
        cell: impl Fn(Option<u32>) -> T,
    ) -> Result<()> {
        self.check_length(out.len())?;
        // Only cells of no size can be as many as the squares of a huge board, and they hold nothing.
        if size_of::<T>() == 0 {
            return Ok(());
        }
        self.each_run(&mut |first, run| {
            let out = &mut out[first..][..run.len()];
            each_kind!(
                run,
                cells => fill!(out[x] = cell(if cells[x] == !0 { None } else { Some(cells[x] as _) })),
                _ => out.fill(cell(None))
            );
        });
        Ok(())
    }

    /// Whether a slice has a cell for each square.
    pub(super) fn check_length(&self, len: usize) -> Result<()> {
        let (area, width) = (self.board.area(), self.width());
        if len as u64 == area {
            return Ok(());
        }
        Err(Error::BadLength {
            len,
            expected: usize::try_from(area).unwrap_or(usize::MAX),
            width,
        })
    }

    /// Shows `visit` every run with the row-major index of its first square. The area must fit a `usize`.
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
