//! Prints the fewest knight moves to every square (Luogu P1443).
//!
//! Reads `n m x y`: the numbers of rows and columns, and the start's row and column, counted from 1.
//!
//! ```sh
//! echo "8 8 1 1" | cargo run --example knight_distances
//! ```

mod contest;

use leapers::Knight;

fn main() -> std::process::ExitCode {
    contest::run(|| {
        let [rows, columns, row, column] = contest::read(["n", "m", "x", "y"])?;
        let board = contest::board(rows, columns)?;
        let map = board.distances_from(Knight, contest::square(&board, row, column, 1)?)?;
        Ok(format!("{map:<5}"))
    })
}
