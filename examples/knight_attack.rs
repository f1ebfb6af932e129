//! Prints the fewest knight moves between two squares, or -1 if there is no route.
//!
//! Reads `M N sx sy ex ey`: the numbers of rows and columns, and then the row and column of the
//! start and of the end, counted from 0.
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
        let start = contest::square(&board, sx, sy, 0)?;
        let end = contest::square(&board, ex, ey, 0)?;
        Ok(board.min_steps(Knight, start, end)?.map_or(-1, i64::from))
    })
}
