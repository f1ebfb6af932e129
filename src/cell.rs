//! Cells: the integers that hold distances.
//!
//! A map stores one cell for each square. A cell is a `u8`, a `u16` (*narrow*) or a `u32` (*wide*),
//! and its greatest value means "not reached". Smaller cells take less memory and give a vector
//! more lanes.

use alloc::vec::Vec;

use crate::{Result, limits};

/// The most steps that a breadth-first search keeps in 16 bits.
pub(crate) const MAX_U16_DISTANCE: u32 = u16::MAX as u32 - 2;

/// An integer that holds a square's steps, or [`Cell::UNSEEN`].
pub(crate) trait Cell: Copy + Default + Ord + Into<u32> {
    /// The mark of a square that was not reached. Greater than any count of steps.
    const UNSEEN: Self;

    /// `steps` must fit.
    fn new(steps: u32) -> Self;

    /// Converts to a `u32` cell, keeping `UNSEEN` as `UNSEEN`. It uses wrapping arithmetic, since a
    /// comparison would cost an iterator a branch for each cell.
    fn to_wide(self) -> u32;

    /// The sum, saturating at `UNSEEN`.
    fn plus(self, steps: Self) -> Self;

    /// The most steps in any of the cells, or `None` if all are `UNSEEN`.
    fn most(cells: &[Self]) -> Option<u32>;

    /// Wraps cells in the variant of [`Cells`] for their width.
    fn store(cells: Vec<Self>) -> Cells;

    /// The steps, or `None` for `UNSEEN`.
    #[inline]
    fn steps(self) -> Option<u32> {
        (self != Self::UNSEEN).then_some(self.into())
    }
}

macro_rules! cells {
    ($($integer:ty => $variant:ident),*) => {$(
        impl Cell for $integer {
            const UNSEEN: $integer = <$integer>::MAX;

            #[inline]
            fn new(steps: u32) -> $integer {
                steps as $integer
            }

            #[inline]
            fn to_wide(self) -> u32 {
                u32::from(self.wrapping_add(1)).wrapping_sub(1)
            }

            #[inline]
            fn plus(self, steps: $integer) -> $integer {
                self.saturating_add(steps)
            }

            fn most(cells: &[$integer]) -> Option<u32> {
                // Adding one turns `UNSEEN` into the least value, so the loop is a plain maximum
                // and vectorises.
                let plus_one = |most: $integer, cell: &$integer| cell.wrapping_add(1).max(most);
                cells.iter().fold(0, plus_one).wrapping_sub(1).steps()
            }

            #[inline]
            fn store(cells: Vec<$integer>) -> Cells {
                Cells::$variant(cells)
            }
        }
    )*};
}

cells!(u8 => Byte, u16 => Narrow, u32 => Wide);

/// A buffer of cells whose width is chosen at run time.
#[derive(Clone)]
pub(crate) enum Cells {
    Byte(Vec<u8>),
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// `fill!(cells[index] = value)` assigns to each element of a slice, in a plain `while` loop.
///
/// It is for loops around a caller's closure. Such a loop is compiled in the caller's crate, often
/// in a debug build, where an iterator or any other call would take several times as long.
macro_rules! fill {
    ($cells:ident[$index:ident] = $value:expr) => {{
        let len = $cells.len();
        let mut $index = 0;
        while $index < len {
            $cells[$index] = $value;
            $index += 1;
        }
    }};
}
pub(crate) use fill;

/// Evaluates an expression that is generic over `Cell` on whichever variant a [`Cells`] holds.
macro_rules! each_width {
    ($any:expr, $cells:ident => $work:expr) => {
        match $any {
            $crate::cell::Cells::Byte($cells) => $work,
            $crate::cell::Cells::Narrow($cells) => $work,
            $crate::cell::Cells::Wide($cells) => $work,
        }
    };
}
pub(crate) use each_width;

impl Cells {
    pub(crate) fn into_wide(self) -> Result<Vec<u32>> {
        fn widen<C: Cell>(cells: &[C]) -> Result<Vec<u32>> {
            let mut wide = limits::with_capacity(cells.len())?;
            wide.extend(cells.iter().map(|cell| cell.to_wide()));
            Ok(wide)
        }
        match self {
            Cells::Byte(cells) => widen(&cells),
            Cells::Narrow(cells) => widen(&cells),
            Cells::Wide(cells) => Ok(cells),
        }
    }
}
