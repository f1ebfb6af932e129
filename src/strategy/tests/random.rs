//! Random pieces, boards and searches, around the sizes of a word, a tile and a byte of steps.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::prelude::rust_2024::*;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{Search, assert_ran, compare, from};
use crate::oracle::{Rule, World, leaps};
use crate::rules::Direction;
use crate::strategy::PieceCache;
use crate::worlds::{costed, edged, offset, pieces, seeded, worlds};
use crate::{Seed, Square, Terrain};

/// The pieces of the other tests, and those that have a kernel of their own.
pub(super) fn engine_pieces() -> impl Strategy<Value = Vec<Rule>> {
    let beside = |(dx, dy): (i32, i32)| {
        if dx * dy == 0 {
            Vec::new()
        } else {
            std::vec![(dx, 0), (0, dy)]
        }
    };
    let no_corners = leaps(&[(0, 1), (1, 1)]).into_iter().map(move |leap| Rule {
        legs: beside(leap),
        ..Rule::leap(leap)
    });
    let wazir = leaps(&[(0, 1)]).into_iter().map(Rule::leap);
    let riders = vec(
        prop_oneof![offset(3), offset(15)].prop_map(|leap| Rule {
            hops: None,
            ..Rule::leap(leap)
        }),
        1..8,
    );
    // Any of the king's leaps or of the knight's, some with a leg.
    let some_of = |pairs: &[(i32, i32)]| {
        let all: BTreeSet<_> = leaps(pairs).into_iter().collect();
        (
            prop::sample::subsequence(Vec::from_iter(all), 1..=8),
            vec(vec(offset(1), 0..2), 8),
        )
            .prop_map(|(leaps, legs)| {
                leaps
                    .into_iter()
                    .zip(legs)
                    .map(|(leap, legs)| Rule {
                        legs,
                        ..Rule::leap(leap)
                    })
                    .collect()
            })
    };
    let king = some_of(&[(0, 1), (1, 1)]);
    let knight = some_of(&[(1, 2)]);
    prop_oneof![10 => pieces(), 2 => king, 1 => knight, 1 => Just(no_corners.collect()), 1 => Just(wazir.collect()), 1 => riders]
}

fn agree(
    cases: u32,
    worlds: impl Strategy<Value = World>,
    head_starts: &'static [u32],
    engines: &[&str],
) {
    let squares = |count| vec(any::<usize>(), count);
    let seeds = prop_oneof![6 => squares(1..2), 5 => squares(0..5), 1 => squares(10..40)];
    let goals = prop_oneof![6 => squares(1..3), 1 => squares(15..20)];
    let limit =
        prop_oneof![6 => Just(u32::MAX), 2 => 0..12u32, 1 => 0..100u32, 1 => 65_000..66_000u32];
    let cases_of = (
        worlds,
        seeds,
        prop::sample::select(head_starts),
        any::<bool>(),
        limit,
        goals,
        0..8u32,
    );
    let ran = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(seeded(cases)).run(
        &cases_of,
        |(world, seeds, most, backward, limit, goals, hand_over)| {
            let seeds = seeds
                .into_iter()
                .map(|index| (world.square(index), (index >> 20) as u32 % (most + 1)))
                .collect();
            let goals = goals.into_iter().map(|index| world.square(index)).collect();
            ran.borrow_mut().extend(compare(
                &world,
                &Search {
                    seeds,
                    backward,
                    limit,
                    goals,
                    hand_over,
                },
            ));
            Ok(())
        },
    );
    outcome.unwrap();
    engines
        .iter()
        .for_each(|engine| assert_ran(&ran.borrow(), engine));
}

const LEVEL: &[u32] = &[0];
const HEAD_STARTS: &[u32] = &[0, 0, 0, 9, 300, 66_000];

#[test]
fn agree_on_sides_around_8() {
    let engines = [
        "TileBfs",
        "Formula",
        "Flood",
        "Flood to Dense",
        "Blocks",
        "Dense",
        "Sparse",
    ];
    agree(
        1000,
        worlds((1..13, 1..13), engine_pieces()),
        LEVEL,
        &engines,
    );
}

#[test]
fn agree_on_sides_around_16_and_32() {
    let engines = [
        "TileBfs",
        "Formula",
        "Raster",
        "Flood",
        "Flood to Dense",
        "Owners by Blocks",
        "Owners by Dense",
    ];
    agree(
        400,
        worlds((13..36, 13..36), engine_pieces()),
        LEVEL,
        &engines,
    );
}

#[test]
fn agree_on_sides_around_64() {
    agree(
        80,
        worlds((60..68, 60..68), engine_pieces()),
        LEVEL,
        &["Raster", "Flood", "Flood to Dense"],
    );
}

#[test]
fn agree_on_sides_around_256() {
    let sides = prop_oneof![(250..260, 1..34), (1..34, 250..260)];
    agree(
        50,
        worlds(sides, engine_pieces()),
        LEVEL,
        &["Raster", "Flood"],
    );
}

#[test]
fn agree_where_a_band_has_more_than_64_tiles() {
    agree(
        12,
        worlds((990..1060, 46..49), engine_pieces()),
        LEVEL,
        &["Flood"],
    );
}

#[test]
fn agree_with_costs_and_head_starts_on_small_boards() {
    let engines = [
        "Blocks",
        "Route by Blocks",
        "Dense",
        "Sparse",
        "Owners by Blocks",
    ];
    agree(
        800,
        costed(worlds((1..19, 1..19), engine_pieces())),
        HEAD_STARTS,
        &engines,
    );
    agree(
        300,
        worlds((1..19, 1..19), engine_pieces()),
        HEAD_STARTS,
        &engines,
    );
}

#[test]
fn agree_with_costs_and_head_starts_across_tiles() {
    let engines = ["Blocks", "Route by Blocks", "Owners by Blocks"];
    agree(
        400,
        costed(worlds((14..52, 14..52), engine_pieces())),
        HEAD_STARTS,
        &engines,
    );
}

#[test]
fn agree_with_edges() {
    agree(
        700,
        edged(worlds((1..19, 1..19), engine_pieces())),
        LEVEL,
        &[
            "TileBfs",
            "Flood",
            "Blocks",
            "Route by Blocks",
            "Dense",
            "Sparse",
        ],
    );
    agree(
        400,
        edged(worlds((14..52, 14..52), engine_pieces())),
        LEVEL,
        &["Flood", "Flood to Dense", "Owners by Blocks"],
    );
    agree(
        300,
        edged(costed(worlds((5..40, 5..40), engine_pieces()))),
        HEAD_STARTS,
        &["Blocks"],
    );
}

#[test]
fn agree_on_every_board_of_3_by_3_with_walls() {
    for (walls, piece) in (0..1 << 9)
        .flat_map(|walls| [[(1, 2), (2, 2)], [(0, 1), (0, 1)]].map(|piece| (walls, piece)))
    {
        let mut world = World::empty(3, 3, &leaps(&piece));
        (0..9)
            .filter(|index| walls >> index & 1 == 1)
            .for_each(|index| world.terrain[index] = Terrain::Blocked);
        for (source, backward) in world
            .squares()
            .take(5)
            .flat_map(|at| [(at, false), (at, true)])
        {
            let search = Search {
                backward,
                goals: std::vec![Square::new(2, 2)],
                ..from(source)
            };
            assert_ran(&compare(&world, &search), "TileBfs");
        }
    }
}

#[test]
fn a_range_from_scattered_seeds_is_sparse() {
    let board = crate::Board::new(900, 900).unwrap();
    let seeds = [(10, 10), (880, 20), (400, 850)].map(|at| Seed::plain(at.into()));
    let mut memory = PieceCache::new(crate::MoveSet::moves(&crate::pieces::King));
    let map = memory
        .on(&board)
        .map(Direction::Forward, &seeds, Some(6))
        .unwrap();
    assert!(matches!(map.storage(), crate::map::Steps::Sparse(_)));
    assert_eq!(map.layer_sizes(), [3, 24, 48, 72, 96, 120, 144]);
}

#[test]
fn the_first_of_many_riders_owns_what_they_tie_for() {
    let board = crate::Board::new(80, 2).unwrap();
    let puck = crate::Move::leap(1, 0).ride_until_blocked();
    let sources = [(0, 1), (1, 0), (2, 0), (3, 0), (4, 0)];
    let territories = crate::Searcher::new(crate::Moves::from_iter([puck]))
        .unwrap()
        .territories(&board, sources)
        .unwrap();
    assert_eq!(
        [territories.owner((79, 1)), territories.owner((79, 0))],
        [Some(0), Some(1)]
    );
}
