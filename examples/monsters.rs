//! Monsters (`M`) step toward the nearest hero (`H`) on a board where every unit blocks its own square.
//!
//! ```sh
//! cargo run --example monsters
//! ```

use leapers::pieces::Wazir;
use leapers::{Board, Result, Searcher, Terrain};

const DUNGEON: &str = "
    M...#....M
    .##.#.##..
    .#..H..#..
    M#.###.#.H
    ..........
";

fn main() -> Result<()> {
    let mut heroes = Vec::new();
    let mut monsters = Vec::new();
    let mut board = Board::from_text(DUNGEON, |at, symbol| {
        match symbol {
            'H' => heroes.push(at),
            'M' => monsters.push(at),
            '#' => {}
            _ => return (symbol == '.').then_some(Terrain::Open),
        }
        Some(Terrain::Blocked)
    })?;

    let mut walker = Searcher::new(Wazir)?;
    for turn in 1..=5 {
        for (number, monster) in monsters.iter_mut().enumerate() {
            // `next_step` also answers from a blocked square, such as the monster's own.
            let next = walker
                .distances_to_any(&board, &heroes)?
                .next_step(*monster);
            match next {
                Some(hero) if heroes.contains(&hero) => {
                    println!("turn {turn}: monster {number} attacks {hero}");
                }
                Some(next) => {
                    board.set(*monster, Terrain::Open)?;
                    board.set(next, Terrain::Blocked)?;
                    *monster = next;
                    println!("turn {turn}: monster {number} steps to {next}");
                }
                None => println!("turn {turn}: monster {number} waits"),
            }
        }
    }
    Ok(())
}
