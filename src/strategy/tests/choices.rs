//! Each job goes where it is answered soonest.

use std::prelude::rust_2024::*;

use super::{Engine, Question, ask, chosen, first_engine};
use crate::board::Window;
use crate::map::Steps;
use crate::pieces::*;
use crate::rules::Direction;
use crate::strategy::PieceCache;
use crate::{Board, Move, MoveSet, Moves, Seed, Square, Terrain, Wrap};

fn empty(width: i32, height: i32) -> Board {
    Board::new(width, height).unwrap()
}

fn walled(width: i32, height: i32) -> Board {
    let mut board = empty(width, height);
    board.set((7, 7), Terrain::Blocked).unwrap();
    board
}

#[test]
fn each_job_goes_to_the_first_engine_that_takes_it() {
    let mut cleared = walled(400, 400);
    let mut swamp = empty(400, 400);
    cleared.set((7, 7), Terrain::Open).unwrap();
    swamp.set_cost((7, 7), 3).unwrap();
    let ice: Moves = Wazir
        .moves()
        .into_iter()
        .map(Move::ride_until_blocked)
        .collect();
    let cases: &[(Board, &dyn MoveSet, Option<Engine>)] = &[
        (empty(8, 8), &Knight, Some(Engine::Formula)),
        (walled(8, 8), &Knight, Some(Engine::TileBfs)),
        (
            walled(8, 8).with_wrap(Wrap::Both),
            &Queen,
            Some(Engine::TileBfs),
        ),
        (walled(9, 10), &XiangqiHorse, Some(Engine::TileBfs)),
        (empty(400, 400), &Knight, Some(Engine::Formula)),
        (empty(400, 400), &Moves::leaper(2, 1), Some(Engine::Formula)),
        (empty(400, 400), &XiangqiHorse, Some(Engine::Formula)),
        (cleared, &Knight, Some(Engine::Formula)),
        (
            empty(400, 400).with_costs(|_| 1).unwrap(),
            &Knight.moves().costing(1),
            Some(Engine::Formula),
        ),
        (empty(100, 100), &KnightElephant, Some(Engine::Raster)),
        (empty(401, 399), &Zebra, Some(Engine::Raster)),
        (empty(400, 400), &JanggiElephant, Some(Engine::Raster)),
        (empty(400, 400), &KingNoCorners, Some(Engine::Raster)),
        (empty(400, 400), &Queen, Some(Engine::Flood)),
        (walled(19, 19), &King, Some(Engine::Flood)),
        (walled(400, 400), &Knight, Some(Engine::Flood)),
        (walled(400, 400), &XiangqiHorse, Some(Engine::Flood)),
        (
            walled(400, 400),
            &Moves::from_betza("R4N").unwrap(),
            Some(Engine::Flood),
        ),
        (walled(400, 400), &Nightrider, Some(Engine::Flood)),
        (
            walled(400, 400).with_wrap(Wrap::Both),
            &Knight,
            Some(Engine::Flood),
        ),
        (walled(16, 16), &Moves::octile(5, 7), Some(Engine::Blocks)),
        (swamp.clone(), &Wazir, Some(Engine::Blocks)),
        (
            walled(400, 400).with_wrap(Wrap::X),
            &Moves::octile(2378, 3363),
            Some(Engine::Blocks),
        ),
        (walled(8, 8).with_wrap(Wrap::X), &ice, Some(Engine::TileBfs)),
        (walled(400, 400), &ice, Some(Engine::Flood)),
        (
            walled(400, 400),
            &Moves::from_betza("pRgB").unwrap(),
            Some(Engine::Flood),
        ),
        (
            walled(400, 400).with_wrap(Wrap::X),
            &ice,
            Some(Engine::Flood),
        ),
        (
            walled(400, 400).with_wrap(Wrap::Both),
            &Queen,
            Some(Engine::Flood),
        ),
        (
            walled(400, 400).with_wrap(Wrap::X),
            &Moves::from_betza("pQ").unwrap(),
            None,
        ),
        (walled(40, 40), &XiangqiElephant, None),
        (walled(40, 40), &ShogiKnight, None),
        (empty(3, 100_000), &Knight, None),
        (empty(400, 400), &Moves::leaper(100, 101), None),
        (swamp, &Rook, None),
    ];
    for (board, piece, expected) in cases {
        for backward in [false, true] {
            let piece = piece.moves();
            let question = Question {
                backward,
                ..ask(board, &piece)
            };
            assert_eq!(
                question.with_job(first_engine),
                Ok(*expected),
                "{question:?}"
            );
        }
    }
}

#[test]
fn a_grasshopper_crosses_seams_on_bitboards_unless_it_could_be_its_own_hurdle() {
    let grasshopper = Moves::from_betza("gQ").unwrap();
    for (side, quickest) in [(8, Some(Engine::TileBfs)), (400, Some(Engine::Flood))] {
        let mut board = walled(side, side).with_wrap(Wrap::Both);
        assert_eq!(chosen(&board, &grasshopper).0, quickest);
        for (at, terrain) in [((0, 0), Terrain::Blocked), ((3, 3), Terrain::Stop)] {
            board.set(at, terrain).unwrap();
            assert_eq!(chosen(&board, &grasshopper).0, None);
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
        kept(
            &PieceCache::new(piece.moves())
                .on(board)
                .map(Direction::Forward, &[Seed::plain(at)], Some(5))
                .unwrap(),
        )
    };
    let board = walled(16_000, 16_000);
    let middle = Square::new(500, 500);
    assert_eq!(range(&board, &Knight, middle), Some((21, 21)));
    assert_eq!(range(&board, &Knight, Square::new(0, 0)), Some((11, 11)));
    assert_eq!(
        range(
            &board.clone().with_wrap(Wrap::Both),
            &Knight,
            Square::new(0, 0)
        ),
        Some((21, 21))
    );
    assert_eq!(range(&board, &Moves::leaper(300, 301), middle), None);
}

#[test]
fn a_walled_in_seed_needs_no_engine() {
    let mut board = walled(40, 40);
    let at = Square::new(0, 0);
    for wall in [(0, 1), (1, 0), (1, 1)] {
        board.set(wall, Terrain::Blocked).unwrap();
    }
    for within in [None, Some(25)] {
        let map = PieceCache::new(King.moves())
            .on(&board)
            .map(Direction::Forward, &[Seed::plain(at)], within)
            .unwrap();
        assert_eq!((kept(&map), map.get(at)), (Some((1, 1)), Some(0)));
    }
}
