//! Territories from one search by blocks.
//!
//! The caller multiplies every cost by a power of two, and gives each seed its index as a head
//! start. The high bits of a cell are then its distance, and the low bits are its *owner*: the
//! first of its nearest seeds.

use alloc::vec::Vec;

use crate::board::Layout;
use crate::cell::{Cell, each_width};
use crate::map::Grid;
use crate::{Result, limits};

/// Shifts the lowest `bits` out of every cell of a grid, and lists them in row-major order. A
/// square that was not reached has the owner `u32::MAX`.
pub(crate) fn split_owners(mut grid: Grid, bits: u32) -> Result<(Grid, Vec<u32>)> {
    let owners = each_width!(&mut grid.cells, cells => split(cells, &grid.layout, bits));
    Ok((grid, owners?))
}

fn split<C: Cell>(cells: &mut [C], layout: &Layout, bits: u32) -> Result<Vec<u32>> {
    // All ones for an unseen cell, and otherwise 0. A branch would keep the loops scalar.
    let unseen_mask = |cell: C| u32::from(cell == C::UNSEEN).wrapping_neg();
    let owner_of = |&cell: &C| (cell.into() & ((1 << bits) - 1)) | unseen_mask(cell);
    let mut owners = limits::with_capacity(layout.width * layout.height)?;
    for y in 0..layout.height {
        let row = &mut cells[layout.row(y)];
        owners.extend(row.iter().map(owner_of));
        for cell in row {
            *cell = C::new(((*cell).into() >> bits) | unseen_mask(*cell));
        }
    }
    Ok(owners)
}
