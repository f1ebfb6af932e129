//! The knight's least moves between two squares, or -1.
//!
//! Reads `M N`, the rows and the columns, and then `sx sy ex ey`: each square's row and column from 0.
//!
//! ```sh
//! echo "9 9  3 5 2 8" | cargo run --example knight_attack
//! ```

mod contest;

use leapers::Knight;

fn main() -> std::process::ExitCode {
    contest::run(|| {
        let [rows, columns, sx, sy, ex, ey] = contest::read(["M", "N", "sx", "sy", "ex", "ey"])?;
        let board = contest::board(rows, columns)?;
        let (start, end) = (
            contest::square(&board, sx, sy, 0)?,
            contest::square(&board, ex, ey, 0)?,
        );
        Ok(board.min_steps(Knight, start, end)?.map_or(-1, i64::from))
    })
}
