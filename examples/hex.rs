//! A hexagonal board in axial coordinates. The piece has six offsets, and the two corners of the
//! grid that lie outside the hexagon are blocked.
//!
//! ```sh
//! cargo run --example hex
//! ```

use leapers::{Board, Moves, Result, Terrain};

const RADIUS: i32 = 3;

fn main() -> Result<()> {
    let hex = Moves::from_offsets([(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]);
    let side = 2 * RADIUS + 1;
    let board = Board::from_fn(side, side, |at| {
        if (at.x + at.y - 2 * RADIUS).abs() <= RADIUS {
            Terrain::Open
        } else {
            Terrain::Blocked
        }
    })?;

    let map = board.distances_from(hex, (RADIUS, RADIUS))?;
    for (y, row) in map.rows().enumerate() {
        let cells: Vec<String> = row.flatten().map(|steps| steps.to_string()).collect();
        println!(
            "{}{}",
            " ".repeat(y.abs_diff(RADIUS as usize)),
            cells.join(" ")
        );
    }
    Ok(())
}
