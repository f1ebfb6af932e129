//! Prints the picture at the top of the README.
//!
//! ```sh
//! cargo run --example heat_map --features svg > docs/knight.svg
//! ```

use leapers::{Board, Knight, Result};

const COURTYARD: &str = "
    ........##..........
    ........##..........
    ........##....######
    ........##....######
    ...##...##..........
    ...##...##..........
    ...##...............
    ...##...............
";

fn main() -> Result<()> {
    let board: Board = COURTYARD.parse()?;
    let map = board.distances_from(Knight, (1, 1))?;
    let route = map.route((18, 0)).map(Vec::from).unwrap_or_default();
    print!(
        "{}",
        map.svg()?
            .title("A knight's moves to every square")
            .path(route)?
    );
    Ok(())
}
