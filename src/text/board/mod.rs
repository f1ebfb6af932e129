//! Boards from text. `grid`, `standard`, `fen` and `moving_ai` each read a format, and the other modules serve them.

mod cells;
mod fen;
mod floor;
mod grid;
mod moving_ai;
mod standard;
mod title;

use crate::{Board, Result, Terrain};

/// The board of these squares, which are whole rows in row-major order.
fn build(width: i32, squares: &[Terrain]) -> Result<Board> {
    Board::from_cells(width, squares, |&terrain| terrain)
}
