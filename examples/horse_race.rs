//! Two horses that also move like elephants race to the corner of a 100 × 100 board (Luogu P1747).
//!
//! Reads `x1 y1 x2 y2`: each horse's row and column, counted from 1.
//! Prints the fewest moves that each horse needs to reach (1, 1).
//!
//! ```sh
//! echo "12 16  18 10" | cargo run --example horse_race
//! ```

mod contest;

use leapers::KnightElephant;

fn main() -> std::process::ExitCode {
    contest::run(|| {
        let [x1, y1, x2, y2] = contest::read(["x1", "y1", "x2", "y2"])?;
        let board = contest::board(100, 100)?;
        let horses = [
            contest::square(&board, x1, y1, 1)?,
            contest::square(&board, x2, y2, 1)?,
        ];
        // Every move can be reversed, so one map from the corner serves both horses.
        let map = board.distances_from(KnightElephant, (0, 0))?;
        let [first, second] = horses.map(|horse| map.get(horse).map_or(-1, i64::from));
        Ok(format!("{first}\n{second}"))
    })
}
