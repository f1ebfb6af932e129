//! Moves the monsters of a roguelike with Dijkstra maps. Orcs (`o`) chase the hero (`@`) unless
//! gold (`$`) is much nearer, and a frightened kobold (`k`) flees.
//!
//! The hall is on the left of the board and the cellar on the right. Stairs join them: `>` leads
//! down to `<`.
//!
//! ```sh
//! cargo run --example roguelike
//! ```

use leapers::{Board, DistanceMap, Edge, Moves, Result, Searcher, Square, Terrain};

const DUNGEON: &str = "
    ########################
    #.......>#....o##......#
    #..k.@...#.###.##.<.#..#
    #........#.#$..##...#..#
    ##.#####.#.###.##......#
    #...........o..##..o...#
    ########################
";

/// The steps of a move along a row or a column. A diagonal one takes 7.
const PACE: u16 = 5;

/// The steps of a flight of stairs, up or down.
const STAIRS: u16 = 2 * PACE;

/// The steps added to the distance to gold, so that orcs prefer the hero.
const GOLD: u32 = 6 * PACE as u32;

fn main() -> Result<()> {
    let mut things = Vec::new();
    let mut board = Board::from_text(DUNGEON, |at, symbol| {
        match symbol {
            '#' => return Some(Terrain::Blocked),
            '@' | '$' | 'o' | 'k' | '<' | '>' => things.push((at, symbol)),
            '.' => {}
            _ => return None,
        }
        Some(Terrain::Open)
    })?;
    let all = |kind| {
        things
            .iter()
            .filter(move |&&(_, symbol)| symbol == kind)
            .map(|&(at, _)| at)
    };
    for (top, bottom) in all('>').zip(all('<')) {
        board.set_edge_both_ways(top, bottom, Edge::Link(STAIRS))?;
    }
    let mut walker = Searcher::new(Moves::octile(PACE, 7))?;

    // One map serves all the orcs. A goal with a greater head start attracts them less.
    let goals = things.iter().filter_map(|&(at, symbol)| match symbol {
        '@' => Some((at, 0)),
        '$' => Some((at, GOLD)),
        _ => None,
    });
    let chase = walker.distances_to_seeds(&board, goals, None)?;

    // A monster that always steps away from the hero gets stuck in the nearest corner. So make
    // every square a goal, and lower its head start by 1.2 for each step between it and the hero.
    // A distant refuge then attracts the monster more than a nearby dead end.
    let danger = walker.distances_to_any(&board, all('@'))?;
    let farthest = danger.max_steps().unwrap_or(0);
    let refuges = danger
        .iter()
        .map(|(at, steps)| (at, (farthest - steps) * 6 / 5));
    let flee = walker.distances_to_seeds(&board, refuges, None)?;

    // The hero stands still here. In a game, rebuild both maps whenever the hero moves.
    draw(&board, &things);
    for turn in 1..=6 {
        for index in 0..things.len() {
            let map = match things[index].1 {
                'o' => &chase,
                'k' => &flee,
                _ => continue,
            };
            things[index].0 = step(map, things[index].0, &things);
        }
        if turn % 3 == 0 {
            println!("\nafter turn {turn}");
            draw(&board, &things);
        }
    }
    Ok(())
}

/// The first of the map's next steps where nobody stands, or `from` if there is none.
fn step(map: &DistanceMap, from: Square, things: &[(Square, char)]) -> Square {
    let is_free = |square: &Square| {
        things
            .iter()
            .all(|(at, symbol)| at != square || "$<>".contains(*symbol))
    };
    map.next_steps(from).find(is_free).unwrap_or(from)
}

fn draw(board: &Board, things: &[(Square, char)]) {
    for (y, row) in (0..).zip(board.to_string().lines()) {
        // Letters sort last, so a monster hides the gold or the stairs under it.
        let thing = |x| {
            things
                .iter()
                .filter(|(at, _)| *at == Square::new(x, y))
                .map(|&(_, symbol)| symbol)
                .max()
        };
        let line: String = (0..)
            .zip(row.chars())
            .map(|(x, floor)| thing(x).unwrap_or(floor))
            .collect();
        println!("{line}");
    }
}
