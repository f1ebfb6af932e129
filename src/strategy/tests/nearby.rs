//! What one tile says about a near target.

use std::cell::Cell;
use std::prelude::rust_2024::*;

use proptest::collection::vec;
use proptest::test_runner::TestRunner;

use super::random::engine_pieces;
use super::{Question, ask, audit};
use crate::pieces::*;
use crate::strategy::nearby::{self, InTile};
use crate::worlds::{offset, seeded, worlds};
use crate::{Board, Move, MoveSet, Moves, Seed, Square, Terrain, Wrap};

/// The same with every set of instructions.
fn in_tile(board: &Board, piece: impl MoveSet, from: &[Square], goals: &[Square]) -> InTile {
    let (piece, seeds) = (piece.moves(), from.iter().copied().map(Seed::plain).collect::<Vec<_>>());
    let question = Question { seeds: &seeds, goals, ..ask(board, &piece) };
    let found = audit::levels().into_iter().map(|(_, level)| question.with_job(|job| Ok(nearby::search(job, level))));
    let found: Vec<_> = found.map(Result::unwrap).collect();
    assert!(found.iter().all(|&other| other == found[0]), "{found:?}");
    found[0]
}

#[test]
fn it_claims_only_what_the_oracle_finds() {
    let near = || vec(offset(7), 1..3);
    let (cases, counts) =
        ((worlds((10..45, 10..45), engine_pieces()), 0..2000usize, near(), near()), Cell::new([0; 3]));
    let outcome = TestRunner::new(seeded(2500)).run(&cases, |(world, centre, from, to)| {
        let (board, centre) = (world.board(), world.square(centre));
        let beside = |(dx, dy): (i32, i32)| {
            Square::new((centre.x + dx).rem_euclid(board.width()), (centre.y + dy).rem_euclid(board.height()))
        };
        let [from, to] = [from, to].map(|offsets| offsets.into_iter().map(beside).collect::<Vec<_>>());
        let steps = world.from(&from);
        let least = to.iter().filter_map(|&at| steps[world.index(at)]).min();
        let (kind, is_true) = match in_tile(&board, world.piece(), &from, &to) {
            InTile::Exact(steps) => (0, steps == least),
            InTile::AtMost(steps) => (1, least.is_some_and(|least| least <= steps)),
            InTile::Unknown => (2, true),
        };
        assert!(is_true, "{least:?}");
        counts.set(std::array::from_fn(|index| counts.get()[index] + usize::from(index == kind)));
        Ok(())
    });
    outcome.unwrap();
    assert!(counts.get().iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn it_knows_when_a_shorter_route_may_leave_the_tile() {
    let (from, to) = (&[Square::new(20, 20)], &[Square::new(24, 20)]);
    let mut board = Board::new(40, 40).unwrap();
    board.set((22, 20), Terrain::Blocked).unwrap();
    assert_eq!(in_tile(&board, Wazir, from, to), InTile::Exact(Some(6)));
    assert_eq!(in_tile(&board, Queen, from, to), InTile::Exact(Some(2)));
    assert_eq!(in_tile(&board, Wazir, from, &[Square::new(39, 20)]), InTile::Unknown);
    assert_eq!(
        in_tile(&board, Wazir | Moves::from_iter([Move::leap(1, 0).ride_until_blocked()]), from, to),
        InTile::Unknown
    );

    // Round the back a queen takes one move, until a second wall stops her.
    let mut torus = board.with_wrap(Wrap::Both);
    assert_eq!(in_tile(&torus, Queen, from, to), InTile::AtMost(2));
    assert_eq!(torus.min_steps(Queen, from[0], to[0]), Ok(Some(1)));
    torus.set((0, 20), Terrain::Blocked).unwrap();
    assert_eq!(in_tile(&torus, Queen, from, to), InTile::Exact(Some(2)));
}
