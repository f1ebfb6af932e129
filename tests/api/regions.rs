//! `Searcher::regions`.

use std::hash::{BuildHasher, Hash, RandomState};

use leapers::pieces::*;
use leapers::{Board, Error, Move, MoveSet, Moves, Regions, Searcher, Terrain, Wrap};
use proptest::prelude::*;

use crate::oracle::World;
use crate::worlds::{costed, pieces, seeded, worlds};

fn regions(piece: impl MoveSet, board: &Board) -> Regions {
    Searcher::new(piece).unwrap().regions(board).unwrap()
}

/// The labels as digits, with the rows joined by `/`.
fn picture(piece: impl MoveSet, board: &Board) -> String {
    let regions = regions(piece, board);
    let symbol = |x, y| {
        regions
            .label((x, y))
            .map_or('-', |label| char::from_digit(label as u32, 36).unwrap())
    };
    let rows =
        (0..board.height()).map(|y| (0..board.width()).map(|x| symbol(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join("/")
}

fn board(text: &str) -> Board {
    text.replace('/', "\n").parse().unwrap()
}

fn riding(ride: fn(Move) -> Move) -> Moves {
    Wazir.moves().into_iter().map(ride).collect()
}

fn check(world: &World) -> Result<(), TestCaseError> {
    let (found, expected) = (regions(world.piece(), &world.board()), world.regions());
    prop_assert_eq!(
        &world
            .squares()
            .map(|at| found.label(at))
            .collect::<Vec<_>>(),
        &expected
    );
    let size = |label| expected.iter().filter(|&&own| own == Some(label)).count() as u64;
    prop_assert_eq!(
        found.sizes(),
        (0..)
            .map(size)
            .take_while(|&size| size > 0)
            .collect::<Vec<_>>()
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn regions_agree_with_the_oracle(
        world in costed(worlds(prop_oneof![4 => (1..14, 1..14), 1 => (60..80, 1..20)], pieces())),
    ) {
        check(&world)?;
    }

    #[test]
    fn rides_that_come_round_agree_with_the_oracle(world in worlds((1..9, 1..9), pieces())) {
        check(&World { wrap: Wrap::Both, ..world })?;
    }
}

#[test]
fn only_open_and_stop_squares_have_labels() {
    let row = board(".x^.~.#.");
    assert_eq!(picture(Wazir, &row), "00-1-2-3");
    assert_eq!(picture(Rook, &row), "00-0-0-1");
    assert_eq!(picture(Rook, &row.with_wrap(Wrap::X)), "00-0-0-0");
    assert!(regions(King, &board("#~/^#")).sizes().is_empty());
    let open = regions(Moves::default(), &board("../.."));
    assert_eq!(open.sizes(), [1; 4]);
    assert!(
        [(-1, 1), (2, 0), (0, 2), (i32::MIN, i32::MAX)]
            .into_iter()
            .all(|at| open.label(at).is_none())
    );
}

#[test]
fn a_one_way_move_joins_nothing_until_it_comes_round() {
    let (right, row) = (Moves::from_offsets([(1, 0)]), board("...."));
    assert_eq!(picture(&right, &row), "0123");
    assert_eq!(picture(&right, &row.with_wrap(Wrap::X)), "0000");
    assert_eq!(
        picture(riding(Move::ride_until_blocked), &board(".../.../...")),
        "010/232/010"
    );
}

#[test]
fn a_cannon_goes_no_farther_than_its_start() {
    let cannon = Moves::from_iter([Move::leap(1, 0).ride_over_hurdle()]);
    assert_eq!(
        picture(&cannon, &board("..#../..#.#/.....").with_wrap(Wrap::X)),
        "01-23/44-4-/56789"
    );
}

#[test]
fn equal_labels_are_equal_regions() {
    fn is_value<T: Clone + std::fmt::Debug + Eq + Hash + Send + Sync>() {}
    is_value::<Regions>();
    let (rooms, hasher) = (board("..#./..#."), RandomState::new());
    let by_runs = regions(Wazir, &rooms);
    let by_squares = regions(
        Moves::from_offsets([(1, 0), (0, 1), (0, -1), (-1, -1)]),
        &rooms,
    );
    assert_eq!(
        (&by_runs, hasher.hash_one(&by_runs)),
        (&by_squares, hasher.hash_one(&by_squares))
    );
    assert_ne!(regions(Wazir, &board(".#")), regions(Wazir, &board("#.")));
    assert_eq!(
        format!("{by_runs:?}"),
        "Regions { width: 4, height: 2, regions: 2, .. }"
    );
}

/// Each would overflow a recursive search's stack, or take 10¹⁰ looks if every square walked its own ride.
#[test]
fn long_lines_take_linear_time_and_no_recursion() {
    const SIDE: i32 = 200_000;
    let line = |terrain: fn(i32) -> Terrain| Board::from_fn(SIDE, 1, |at| terrain(at.x)).unwrap();
    let one_wall = line(|x| {
        if x == SIDE / 2 {
            Terrain::Blocked
        } else {
            Terrain::Open
        }
    });
    let lake = line(|x| {
        if (SIDE / 4..SIDE / 2).contains(&x) {
            Terrain::Pass
        } else {
            Terrain::Open
        }
    });
    let count = |piece: Moves, board: &Board| regions(piece, board).sizes().len() as i32;
    assert_eq!(count(Rook.moves(), &lake), 1);
    assert_eq!(
        count(
            Moves::from_iter([Move::leap(1, 0).ride()]),
            &lake.with_wrap(Wrap::X)
        ),
        1
    );
    assert_eq!(count(riding(Move::ride_until_blocked), &one_wall), SIDE - 3);
    assert_eq!(count(riding(Move::land_behind_hurdle), &one_wall), SIDE - 2);
    assert_eq!(count(riding(Move::ride_over_hurdle), &one_wall), 1);
    assert_eq!(
        count(riding(Move::ride_over_hurdle), &one_wall.with_wrap(Wrap::X)),
        1
    );
}

#[test]
fn too_much_work_is_refused_at_once() {
    let refusal = |piece: Moves, board: &Board| match Searcher::new(piece).unwrap().regions(board) {
        Err(Error::Limit { what, .. }) => what,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        refusal(King.moves(), &Board::new(i32::MAX, i32::MAX).unwrap()),
        "squares for whole-board work"
    );
    let mut largest = Board::new(1 << 14, 1 << 14).unwrap();
    largest.set((5, 5), Terrain::Blocked).unwrap();
    assert_eq!(
        refusal(Moves::from_offsets((1..=65).map(|dx| (dx, 0))), &largest),
        "squares × moves for one map"
    );
    let cannons = King
        .moves()
        .into_iter()
        .map(Move::ride_over_hurdle)
        .collect();
    assert_eq!(
        refusal(cannons, &largest),
        "squares × rides over a hurdle for regions"
    );
}
