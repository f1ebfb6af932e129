//! A warehouse robot that pays to turn plans its way round others whose routes it knows.
//!
//! Its state is the way that it faces and the tick of the clock. Each tick has a board of its own, on which the other robots
//! block their squares.
//!
//! ```sh
//! cargo run --example warehouse
//! ```

use leapers::pieces::Wazir;
use leapers::{Board, Moves, Result, Route, Square, StateRoute, StateSpace, Terrain};

const HALL: &str = "
    ...........
    .###.#.###.
    ...........
    .###.#.###.
    ...........
";

const DOCK: Square = Square::new(0, 2);
const SHELF: Square = Square::new(10, 2);

/// Where each of the other robots starts, and where it parks. They drive one square in each tick.
const ERRANDS: [[(i32, i32); 2]; 2] = [[(9, 2), (2, 2)], [(6, 4), (6, 0)]];

/// Clockwise from the east, each with its arrow.
const FACINGS: [((i32, i32), char); 4] =
    [((1, 0), '>'), ((0, 1), 'v'), ((-1, 0), '<'), ((0, -1), '^')];

/// The charge that each action takes from the battery. Each lasts one tick.
const WAIT: u16 = 1;
const DRIVE: u16 = 2;
const TURN: u16 = 5;

fn state(tick: usize, facing: usize) -> usize {
    tick * FACINGS.len() + facing % FACINGS.len()
}

/// Where a robot is at a tick. It stays at the end of its route.
fn position(route: &Route, tick: usize) -> Square {
    route.squares().get(tick).copied().unwrap_or(route.end())
}

/// The hall for the action that starts at `tick`. Another robot blocks the square that it leaves as well as the one that it
/// enters, so that no two can drive through each other.
fn hall_at(hall: &Board, others: &[Route], tick: usize) -> Result<Board> {
    let mut board = hall.clone();
    for other in others {
        board.set(position(other, tick), Terrain::Blocked)?;
        board.set(position(other, tick + 1), Terrain::Blocked)?;
    }
    Ok(board)
}

fn plan(hall: &Board, others: &[Route]) -> Result<Option<StateRoute>> {
    // Once all the others have parked, the hall stays as it is, and so can the clock.
    let last_tick = others
        .iter()
        .map(|other| other.squares().len() - 1)
        .max()
        .unwrap_or(0);
    let mut robot = StateSpace::new(hall.width(), hall.height(), state(last_tick + 1, 0))?;
    for tick in 0..=last_tick {
        let board = hall_at(hall, others, tick)?;
        let next = last_tick.min(tick + 1);
        for (facing, (ahead, _)) in FACINGS.into_iter().enumerate() {
            let now = state(tick, facing);
            let drive = Moves::from_offsets([ahead]).costing(DRIVE);
            robot.add_moves(now, state(next, facing), drive, &board)?;
            robot.add_switch(now, state(next, facing), WAIT, &board)?;
            robot.add_switch(now, state(next, facing + 1), TURN, &board)?;
            robot.add_switch(now, state(next, facing + 3), TURN, &board)?;
        }
    }
    // No other robot drives over the shelf, so ours may arrive there at any tick and stay.
    let arrivals = (0..state(last_tick + 1, 0)).map(|state| (SHELF, state));
    robot.route([(DOCK, state(0, 0))], arrivals)
}

/// The hall with the robot's route as arrows, and the others where they park.
fn draw(hall: &Board, others: &[Route], route: &StateRoute) {
    for y in 0..hall.height() {
        let symbol = |x: i32| {
            let at = Square::new(x, y);
            let visit = route.nodes().iter().rfind(|node| node.0 == at);
            match visit {
                Some(&(_, state)) => FACINGS[state % FACINGS.len()].1,
                None if others.iter().any(|other| other.end() == at) => 'o',
                None if hall.terrain(at) == Some(Terrain::Blocked) => '#',
                None => '.',
            }
        };
        println!("{}", (0..hall.width()).map(symbol).collect::<String>());
    }
}

fn main() -> Result<()> {
    let hall: Board = HALL.parse()?;
    let mut others = Vec::new();
    for [from, to] in ERRANDS {
        others.extend(hall.route(Wazir, from, to)?);
    }
    let Some(route) = plan(&hall, &others)? else {
        println!("there is no way to the shelf");
        return Ok(());
    };
    draw(&hall, &others, &route);
    println!(
        "{} ticks, and {} of charge",
        route.nodes().len() - 1,
        route.steps()
    );
    Ok(())
}
