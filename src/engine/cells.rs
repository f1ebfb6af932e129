//! What the scalar engines share, so that a glance at one cell settles most moves.

use core::ops::Range;

use super::Job;
use crate::board::{BAND, Bitboard, Span, Window, rows_of_band};
use crate::map::{Cell, Layout};
use crate::{Result, Square, limits};

/// Gives this mark to every wall that has no label.
pub(super) fn mark_walls<C: Cell>(
    window: &Window,
    walls: &Bitboard,
    layout: &Layout,
    cells: &mut [C],
    mark: C,
) -> Result<()> {
    let mut words = limits::filled(layout.width, 0)?;
    for band in 0..layout.height.div_ceil(BAND) {
        window.read_band(walls, band, &mut words);
        let mut rows = words.iter().fold(0, |any, word| any | word) & rows_of_band(band, layout.height);
        while rows != 0 {
            let (y, bit) = (band * BAND + rows.trailing_zeros() as usize, rows & rows.wrapping_neg());
            for (cell, word) in cells[layout.row(y)].iter_mut().zip(&words) {
                *cell = if (word & bit != 0) & (*cell == C::UNSEEN) { mark } else { *cell };
            }
            rows ^= bit;
        }
    }
    Ok(())
}

/// The squares from which no first hop crosses a seam.
pub(super) struct Inland {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Inland {
    pub(super) fn new(job: &Job<'_>) -> Inland {
        let inland =
            |span: Span, reach: u32| if span.joined { reach as i32..span.len - reach as i32 } else { 0..span.len };
        Inland { columns: inland(job.window.x, job.facts().reach.0), rows: inland(job.window.y, job.facts().reach.1) }
    }

    #[inline(always)]
    pub(super) fn contains(&self, at: Square) -> bool {
        self.columns.contains(&at.x) && self.rows.contains(&at.y)
    }
}
