//! A turn of a tactics game: where our soldier (`S`) can go, what the enemy threatens, and so where he is safe.
//!
//! Woods (`f`) cost 2 and marsh (`m`) 3. A unit may walk through an ally (`A`) but not stop there. Enemies, on foot (`e`)
//! or riding (`r`), block their squares, and a unit that steps next to one must stop.
//!
//! ```sh
//! cargo run --example tactics
//! ```

use leapers::pieces::Wazir;
use leapers::{Board, Result, Searcher, Square, Terrain};

const FIELD: [&str; 7] = [
    "..ff..#......", //
    ".fff..#..m..r",
    "..f......mm..",
    "..SA...e.mm..",
    "###.#........",
    "....#..ff....",
    "....#..ff....",
];

/// How many steps each kind of unit may take in a turn.
const SOLDIER: u32 = 6;
const FOOT: u32 = 2;
const RIDER: u32 = 5;

fn tile(at: Square) -> char {
    FIELD[at.y as usize].as_bytes()[at.x as usize].into()
}

fn main() -> Result<()> {
    let terrain = |at| if tile(at) == '#' { Terrain::Blocked } else { Terrain::Open };
    let ground =
        Board::from_fn(FIELD[0].len() as i32, FIELD.len() as i32, terrain)?.with_costs(|at| match tile(at) {
            'f' => 2,
            'm' => 3,
            _ => 1,
        })?;
    let units = |kinds: &str| ground.squares().filter(|&at| kinds.contains(tile(at))).collect::<Vec<_>>();
    let (soldier, allies, enemies) = (units("S")[0], units("A"), units("er"));
    let mut walker = Searcher::new(Wazir)?;

    // Allies stay `Open` and are dropped from the range afterwards. `Pass` would be a wall to a piece of single steps.
    let range = walker.distances_within(&facing(&ground, &enemies)?, soldier, SOLDIER)?;
    let can_stop = |at| range.get(at).filter(|_| !allies.contains(&at));
    draw("steps", &ground, |at| char::from_digit(can_stop(at)?, 10));

    // One search moves all the enemies: each starts with the steps that it lacks on the fastest already spent. The soldier
    // is left off their board, as he is about to move.
    let seeds = enemies.iter().map(|&at| (at, if tile(at) == 'r' { 0 } else { RIDER - FOOT }));
    let advance = walker.distances_from_seeds(&facing(&ground, &allies)?, seeds, Some(RIDER))?;
    // They strike the squares next to any that they can reach.
    let is_threatened = |at: Square| {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| advance.get((at.x + dx, at.y + dy)).is_some())
    };
    draw("threats", &ground, |at| (is_threatened(at) && !"#er".contains(tile(at))).then_some('!'));
    draw("safe moves", &ground, |at| (can_stop(at).is_some() && !is_threatened(at)).then_some('*'));
    Ok(())
}

/// The ground as one side sees it: its foes are walls, and their zones of control are traps.
fn facing(ground: &Board, foes: &[Square]) -> Result<Board> {
    let (mut board, mut zone) = (ground.clone(), Searcher::new(Wazir)?);
    for foe in foes {
        board.set(foe, Terrain::Blocked)?;
        for beside in zone.moves_from(&board, foe)? {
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
        println!("  {}", row.map(|at| mark(at).unwrap_or(tile(at))).collect::<String>());
    }
}
