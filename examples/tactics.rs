//! A turn of a tactics game: where our soldier (`S`) can go, which squares the enemy threatens,
//! and which moves are safe.
//!
//! Woods (`f`) cost 2 and marsh (`m`) 3. Between two squares there may be a thin wall (`|`), or a door (`+`) that takes 2
//! steps to open. Climbing one level takes an extra step. A unit cannot climb two levels at once, but may
//! jump down any number.
//!
//! A unit may walk through an ally (`A`) but not stop there. Enemies, on foot (`e`) or riding (`r`), block their squares,
//! and a unit that steps next to one must stop.
//!
//! ```sh
//! cargo run --example tactics
//! ```

use leapers::pieces::Wazir;
use leapers::{Board, Edge, Result, Searcher, Square, Terrain};

/// Each row's tiles and borders, and the height of each of its squares.
const FIELD: [(&str, &str); 7] = [
    (". . f f . . # . . . . . .", "2210000000000"),
    (". f f f . . # . . m . . r", "2210000000000"),
    (". . f . .|. . . . m m . .", "0000000000000"),
    (". . S A .|. . e . m m . .", "0000000000000"),
    ("# # # . # . . . . . . . .", "0000000000000"),
    (". . .+. # . . f f . . . .", "0000000000022"),
    (". . .|. # . . f f . . . .", "0000000000122"),
];

/// How many steps each kind of unit may take in a turn.
const SOLDIER: u32 = 6;
const FOOT: u32 = 2;
const RIDER: u32 = 5;

fn tile(at: Square) -> char {
    FIELD[at.y as usize].0.as_bytes()[2 * at.x as usize].into()
}

/// The symbol between a square and its neighbour on the right.
fn border(at: Square) -> Option<char> {
    FIELD[at.y as usize].0.chars().nth(2 * at.x as usize + 1)
}

fn height(at: Square) -> i32 {
    i32::from(FIELD[at.y as usize].1.as_bytes()[at.x as usize] - b'0')
}

fn ground() -> Result<Board> {
    let tiles: Vec<char> = FIELD
        .iter()
        .flat_map(|(row, _)| row.chars().step_by(2))
        .collect();
    let terrain = Board::from_costs(FIELD[0].1.len() as i32, &tiles, |tile| match tile {
        '#' => None,
        'f' => Some(2),
        'm' => Some(3),
        _ => Some(1),
    })?;
    let mut ground = terrain.with_edges(Wazir, |from, to| match height(to) - height(from) {
        ..=0 => Edge::Open,
        1 => Edge::Extra(1),
        _ => Edge::Blocked,
    })?;
    for at in ground.squares() {
        match border(at) {
            Some('|') => ground.set_border(at, at + (1, 0), Edge::Blocked)?,
            Some('+') => ground.set_border(at, at + (1, 0), Edge::Extra(2))?,
            _ => {}
        }
    }
    Ok(ground)
}

fn main() -> Result<()> {
    let ground = ground()?;
    let units = |kinds: &str| {
        ground
            .squares()
            .filter(|&at| kinds.contains(tile(at)))
            .collect::<Vec<_>>()
    };
    let soldier = units("S")[0];
    let allies = units("A");
    let enemies = units("er");
    let ours = with_foes(&ground, &enemies)?;
    let mut walker = Searcher::new(Wazir)?;
    draw("heights", &ground, |at| {
        char::from_digit(height(at) as u32, 10).filter(|&level| level != '0')
    });

    // Allies stay `Open` and are dropped from the range afterwards. `Pass` would be a wall to a piece of single steps.
    let range = walker.distances_within(&ours, soldier, SOLDIER)?;
    let can_stop = |at| range.get(at).filter(|_| !allies.contains(&at));
    draw("steps", &ground, |at| char::from_digit(can_stop(at)?, 10));

    // The soldier is about to move, so he is left off the enemies' board.
    let theirs = with_foes(&ground, &allies)?;
    // One search covers all the enemies, up to a rider's range. An enemy on foot starts with
    // `RIDER - FOOT` steps already spent, which leaves it `FOOT` steps.
    let seeds = enemies
        .iter()
        .map(|&at| (at, if tile(at) == 'r' { 0 } else { RIDER - FOOT }));
    let advance = walker.distances_from_seeds(&theirs, seeds, Some(RIDER))?;
    // An enemy strikes any square that is one move away, so not through a thin wall or up a cliff.
    let mut threatened = Vec::new();
    for (at, _) in advance.iter() {
        threatened.extend(walker.moves_from(&ground, at)?);
    }
    draw("threats", &ground, |at| {
        (threatened.contains(&at) && !enemies.contains(&at)).then_some('!')
    });
    let is_safe = |at| can_stop(at).is_some() && !threatened.contains(&at);
    draw("safe moves", &ground, |at| is_safe(at).then_some('*'));

    // An enemy blocks its square, so `route` finds no way to it. `route_toward` heads for a
    // square beside it, and stops when the soldier's steps run out.
    let charge = walker.route_toward(&ours, soldier, units("e")[0], Some(SOLDIER))?;
    println!(
        "a charge ends on {} after {} steps",
        charge.end(),
        charge.steps()
    );
    let high_ground = range
        .iter()
        .map(|(at, _)| at)
        .filter(|&at| is_safe(at) && height(at) > 0);
    if let Some(climb) = walker.route_to_any(&ours, soldier, high_ground)? {
        println!(
            "safe high ground is {} steps away, on {}",
            climb.steps(),
            climb.end()
        );
    }
    Ok(())
}

/// The ground as one side sees it: its foes are walls, and their zones of control are traps.
fn with_foes(ground: &Board, foes: &[Square]) -> Result<Board> {
    let mut board = ground.clone();
    let mut walker = Searcher::new(Wazir)?;
    for foe in foes {
        board.set(foe, Terrain::Blocked)?;
        for beside in walker.moves_from(&board, foe)? {
            board.set(beside, Terrain::Trap)?;
        }
    }
    Ok(board)
}

/// Prints the field with marks on some squares.
fn draw(title: &str, board: &Board, mark: impl Fn(Square) -> Option<char>) {
    println!("{title}");
    for y in 0..board.height() {
        let row = (0..board.width()).map(|x| Square::new(x, y));
        let symbols = row.flat_map(|at| [mark(at).or(Some(tile(at))), border(at)]);
        println!("  {}", symbols.flatten().collect::<String>());
    }
}
