//! What a map says of routes: next steps, paths and flow fields.

use leapers::pieces::{King, Queen, Rook, Wazir};
use leapers::{Board, DistanceMap, Error, Move, Moves, Searcher, Square, Wrap};
use proptest::prelude::*;

use crate::follow::ExpectedMap;
use crate::oracle::World;
use crate::worlds::{costed, leapers, pieces, seeded, worlds};

#[derive(Clone, Debug)]
struct Search {
    seeds: Vec<(usize, u32)>,
    backward: bool,
    within: Option<u32>,
}

fn searches() -> impl Strategy<Value = Search> {
    let seed = |most: u32| (0..10_000usize, 0..=most);
    let seeds = prop_oneof![
        4 => prop::collection::vec(seed(0), 1..3),
        1 => prop::collection::vec(seed(0), 3..40),
        2 => prop::collection::vec(seed(4), 1..9),
        1 => prop::collection::vec(seed(70_000), 1..3),
    ];
    (seeds, any::<bool>(), prop::option::weighted(0.3, 0..7u32)).prop_map(
        |(seeds, backward, within)| Search {
            seeds,
            backward,
            within,
        },
    )
}

fn flow_field(map: &DistanceMap) -> Vec<Option<(i32, i32)>> {
    let mut field = vec![Some((i32::MIN, 0)); (map.width() * map.height()) as usize];
    map.write_flow_field(&mut field, |offset| offset).unwrap();
    field
}

/// Compares every reader of a map with the oracle's list of moves.
fn check(world: &World, search: &Search) {
    let seeds: Vec<_> = search
        .seeds
        .iter()
        .map(|&(index, head_start)| (world.square(index), head_start))
        .collect();
    let (board, mut searcher) = (world.board(), Searcher::new(world.piece()).unwrap());
    let map = if search.backward {
        searcher.distances_to_seeds(&board, &seeds, search.within)
    } else {
        searcher.distances_from_seeds(&board, &seeds, search.within)
    };
    let map = map.unwrap();
    let [expected, with_walls] = ExpectedMap::new(world, &seeds, search.backward, search.within);
    expected.check(&map, 1);
    let map = map.including_walls();
    with_walls.check(&map, 1);
    expected.check(&map.landable_only(), 1);
}

fn perhaps_costed(worlds: impl Strategy<Value = World> + 'static) -> impl Strategy<Value = World> {
    let worlds = worlds.boxed();
    prop_oneof![worlds.clone(), costed(worlds)]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_piece_on_small_boards(world in perhaps_costed(worlds((1..14, 1..14), pieces())), search in searches()) {
        check(&world, &search);
    }

    #[test]
    fn any_piece_across_seams(
        world in perhaps_costed(worlds((1..20, 1..20), pieces())),
        wrap in prop::sample::select(&[Wrap::X, Wrap::Y, Wrap::Both][..]),
        search in searches(),
    ) {
        check(&World { wrap, ..world }, &search);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rows_of_many_vectors(
        world in perhaps_costed(worlds((14..70, 14..40), prop_oneof![leapers().boxed(), pieces().boxed()])),
        search in searches(),
    ) {
        check(&world, &search);
    }
}

#[test]
fn a_range_that_reaches_little_of_its_window() {
    let mut world = World::empty(150, 150, &[(40, 1), (-40, 0), (1, 40), (0, -40)]);
    for (wrap, backward) in [(Wrap::None, false), (Wrap::None, true), (Wrap::Both, true)] {
        (world.wrap, world.terrain[75 * 150 + 115]) = (wrap, leapers::Terrain::Blocked);
        check(
            &world,
            &Search {
                seeds: vec![(75 * 150 + 75, 0)],
                backward,
                within: Some(2),
            },
        );
    }
}

#[test]
fn next_steps_come_in_order_however_many_there_are() {
    for width in [31, 33, 34, 66, 300, 4200, 200_000] {
        let (board, middle) = (Board::new(width, 1).unwrap(), Square::new(width / 3, 0));
        let others = board.squares().filter(|&at| at != middle);
        let twice = Moves::rider(1, 0) | Moves::leaper(1, 0) | Moves::leaper(2, 0);
        let map = Searcher::new(twice)
            .unwrap()
            .distances_to_any(&board, others.clone())
            .unwrap();
        assert!(map.next_steps(middle).eq(others), "{width}");
        assert_eq!(
            map.next_steps((-1, 0))
                .chain(map.next_steps((i32::MAX, i32::MIN)))
                .next(),
            None
        );
    }
}

/// Following each ride from each square would take 10¹⁰ hops.
#[test]
fn a_flow_field_does_not_follow_each_long_ride() {
    const SIDE: i32 = 150_000;
    let right = |ride: fn(Move) -> Move| Moves::from_iter([ride(Move::leap(1, 0))]);
    let flow = |piece: Moves, wrap| {
        let board = Board::new(SIDE, 1).unwrap().with_wrap(wrap);
        flow_field(
            &Searcher::new(piece)
                .unwrap()
                .distances_to(&board, (SIDE - 1, 0))
                .unwrap(),
        )
    };
    assert_eq!(flow(right(Move::ride), Wrap::None)[9], Some((SIDE - 10, 0)));
    assert_eq!(flow(right(Move::ride), Wrap::X)[9], Some((-10, 0)));
    assert_eq!(
        flow(right(Move::ride_until_blocked), Wrap::None)[9],
        Some((SIDE - 10, 0))
    );
    assert_eq!(
        flow(right(|mv| mv.ride_up_to(100_000)), Wrap::None)[9],
        Some((49_990, 0))
    );
}

#[test]
fn a_slice_of_the_wrong_length_is_left_alone() {
    let small = Board::new(3, 2)
        .unwrap()
        .distances_from(Queen, (0, 0))
        .unwrap();
    let huge = Searcher::new(King).unwrap().distances_within(
        &Board::new(i32::MAX, i32::MAX).unwrap(),
        (5, 5),
        1,
    );
    let huge = huge.unwrap();
    for (map, len) in [
        (&small, 0),
        (&small, 5),
        (&small, 9),
        (&huge, 0),
        (&huge, 1),
    ] {
        let (mut out, area) = (vec![7; len], map.width() as u64 * map.height() as u64);
        for error in [
            map.write_cells(&mut out, |_| 0),
            map.write_flow_field(&mut out, |_| 0),
        ] {
            let Err(Error::BadLength {
                len: given,
                expected,
                ..
            }) = error
            else {
                panic!("{error:?}")
            };
            assert_eq!(
                (given, expected),
                (len, area.try_into().unwrap_or(usize::MAX))
            );
        }
        assert_eq!(out, vec![7; len]);
    }
}

#[test]
fn both_ways_round_being_as_long_the_offset_is_positive() {
    let ring = Board::new(8, 1).unwrap().with_wrap(Wrap::X);
    let field = flow_field(&ring.distances_from(Rook, (1, 0)).unwrap());
    assert_eq!(
        field
            .iter()
            .map(|to| to.map_or(0, |to| to.0))
            .collect::<Vec<_>>(),
        [1, 0, -1, -2, -3, 4, 3, 2]
    );
    // Of two neighbours the first in row-major order is the one across the seam.
    assert_eq!(
        flow_field(&ring.distances_from(Wazir, (3, 0)).unwrap())[7],
        Some((1, 0))
    );
}
