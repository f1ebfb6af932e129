//! Reads boards from text.
//!
//! Four modules each read a format: `grid` (any legend), `standard` (the legend of `Display`),
//! `fen` and `moving_ai`. A grid has no header to confirm its shape, so the other modules work out
//! its layout, and refuse a text that could be misread:
//!
//! - `cells` finds empty cells, and numbers that would be read as several squares.
//! - `floor` finds spaces that are drawn as floor, where they would be skipped as separators.
//! - `outline` measures how far short rows are padded.

mod cells;
mod fen;
mod floor;
mod grid;
mod moving_ai;
mod outline;
mod standard;

use crate::{Board, Result, Terrain};

/// Builds a board from `squares`, which holds whole rows in row-major order.
fn build(width: i32, squares: &[Terrain]) -> Result<Board> {
    Board::from_cells(width, squares, |&terrain| terrain)
}
