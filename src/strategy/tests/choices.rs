//! Each job goes where it is answered soonest.

use std::prelude::rust_2024::*;

use super::{Engine, Engines, Question, ask, chosen};
use crate::board::Window;
use crate::engine::Attempt::Done;
use crate::map::Steps;
use crate::pieces::*;
use crate::rules::{Direction, Order};
use crate::strategy::Prepared;
use crate::{Board, Move, MoveSet, Moves, Seed, Square, Terrain, Wrap};

fn open(width: i32, height: i32) -> Board {
    Board::new(width, height).unwrap()
}

fn walled(width: i32, height: i32) -> Board {
    let mut board = open(width, height);
    board.set((7, 7), Terrain::Blocked).unwrap();
    board
}

#[test]
fn each_job_goes_to_the_first_engine_that_takes_it() {
    let (mut cleared, mut swamp) = (walled(400, 400), open(400, 400));
    cleared.set((7, 7), Terrain::Open).unwrap();
    swamp.set_cost((7, 7), 3).unwrap();
    let ice: Moves = Wazir.moves().into_iter().map(Move::ride_until_blocked).collect();
    let cases: &[(Board, &dyn MoveSet, Engine)] = &[
        (open(8, 8), &Knight, Engine::Formula),
        (walled(8, 8), &Knight, Engine::Word),
        (walled(8, 8).with_wrap(Wrap::Both), &Queen, Engine::Word),
        (walled(9, 10), &XiangqiHorse, Engine::Word),
        (open(400, 400), &Knight, Engine::Formula),
        (open(400, 400), &Moves::leaper(2, 1), Engine::Formula),
        (open(400, 400), &XiangqiHorse, Engine::Formula),
        (cleared, &Knight, Engine::Formula),
        (open(400, 400).with_costs(|_| 1).unwrap(), &Knight.moves().costing(1), Engine::Formula),
        (open(100, 100), &KnightElephant, Engine::Sweep),
        (open(401, 399), &Zebra, Engine::Sweep),
        (open(400, 400), &JanggiElephant, Engine::Sweep),
        (open(400, 400), &KingNoCorners, Engine::Sweep),
        (open(400, 400), &Queen, Engine::Flood),
        (walled(19, 19), &King, Engine::Flood),
        (walled(400, 400), &Knight, Engine::Flood),
        (walled(400, 400), &XiangqiHorse, Engine::Flood),
        (walled(400, 400), &Moves::from_betza("R4N").unwrap(), Engine::Flood),
        (walled(400, 400), &Nightrider, Engine::Flood),
        (walled(400, 400).with_wrap(Wrap::Both), &Knight, Engine::Flood),
        (walled(16, 16), &Moves::octile(5, 7), Engine::OneTile),
        (swamp.clone(), &Wazir, Engine::Relax),
        (walled(400, 400).with_wrap(Wrap::X), &Moves::octile(2378, 3363), Engine::Relax),
        (walled(8, 8).with_wrap(Wrap::X), &ice, Engine::Word),
        (walled(400, 400), &ice, Engine::Flood),
        (walled(400, 400), &Moves::from_betza("pRgB").unwrap(), Engine::Flood),
        (walled(400, 400).with_wrap(Wrap::X), &ice, Engine::Flood),
        (walled(400, 400).with_wrap(Wrap::Both), &Queen, Engine::Flood),
        (walled(400, 400).with_wrap(Wrap::X), &Moves::from_betza("pQ").unwrap(), Engine::Queue),
        (walled(40, 40), &XiangqiElephant, Engine::Queue),
        (walled(40, 40), &ShogiKnight, Engine::Queue),
        (open(3, 100_000), &Knight, Engine::Queue),
        (open(400, 400), &Moves::leaper(100, 101), Engine::Queue),
        (swamp, &Rook, Engine::Dijkstra),
    ];
    for (board, piece, expected) in cases {
        for backward in [false, true] {
            let piece = piece.moves();
            let question = Question { backward, ..ask(board, &piece) };
            assert_eq!(question.with_job(|job| Ok(Engines::new().choose(job)?.0)), Ok(*expected), "{question:?}");
        }
    }
}

#[test]
fn a_grasshopper_crosses_seams_on_bitboards_unless_it_could_be_its_own_hurdle() {
    let grasshopper = Moves::from_betza("gQ").unwrap();
    for (side, quickest) in [(8, Engine::Word), (400, Engine::Flood)] {
        let mut board = walled(side, side).with_wrap(Wrap::Both);
        assert_eq!(chosen(&board, &grasshopper).0, quickest);
        for (at, terrain) in [((0, 0), Terrain::Blocked), ((3, 3), Terrain::Stop)] {
            board.set(at, terrain).unwrap();
            assert_eq!(chosen(&board, &grasshopper).0, Engine::Queue);
            board.set(at, Terrain::Open).unwrap();
        }
    }
}

/// The sides of the window that a map keeps, or `None` if it is sparse.
fn kept(map: &crate::DistanceMap) -> Option<(i32, i32)> {
    match map.storage() {
        Steps::Grid(grid) => Some(grid.window).map(|Window { x, y }| (x.len, y.len)),
        Steps::Sparse(_) => None,
    }
}

#[test]
fn a_range_keeps_only_what_it_can_reach() {
    let range = |board: &Board, piece: &dyn MoveSet, at| {
        kept(&Prepared::new(piece.moves()).on(board).map(Direction::Forward, &[Seed::plain(at)], Some(5)).unwrap())
    };
    let (board, middle) = (walled(16_000, 16_000), Square::new(500, 500));
    assert_eq!(range(&board, &Knight, middle), Some((21, 21)));
    assert_eq!(range(&board, &Knight, Square::new(0, 0)), Some((11, 11)));
    assert_eq!(range(&board.clone().with_wrap(Wrap::Both), &Knight, Square::new(0, 0)), Some((21, 21)));
    assert_eq!(range(&board, &Moves::leaper(300, 301), middle), None);
}

#[test]
fn a_walled_in_seed_needs_no_engine() {
    let (mut board, at) = (walled(40, 40), Square::new(0, 0));
    for wall in [(0, 1), (1, 0), (1, 1)] {
        board.set(wall, Terrain::Blocked).unwrap();
    }
    for within in [None, Some(5)] {
        let map = Prepared::new(King.moves()).on(&board).map(Direction::Forward, &[Seed::plain(at)], within).unwrap();
        assert_eq!((kept(&map), map.get(at)), (Some((1, 1)), Some(0)));
    }
}

#[test]
fn a_near_target_is_found_depth_first_or_in_a_small_window() {
    let mut board = walled(16_000, 16_000);
    let (from, to) = (Square::new(500, 500), Square::new(520, 503));
    let mut king = Prepared::new(King.moves());
    for order in [Order::RowMajor, Order::Natural] {
        assert!(matches!(king.on(&board).deepen(from, to, order), Ok(Done((path, 20))) if path.len() == 21));
    }
    // Behind a long wall the first window has no route, and a later one has.
    (440..560).for_each(|y| board.set((510, y), Terrain::Blocked).unwrap());
    assert!(!matches!(king.on(&board).deepen(from, to, Order::RowMajor), Ok(Done(_))));
    let routes = king.on(&board).routes(from, to).unwrap().unwrap();
    assert!(routes.get(from) == Some(117) && kept(&routes).is_some_and(|(width, height)| width.max(height) < 250));
}
