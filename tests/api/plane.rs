//! The endless board.

use leapers::pieces::*;
use leapers::{Error, Move, MoveSet, Moves, Plane, Square};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle::{World, leaps};
use crate::worlds::{offset, seeded};

/// Compares every target within `radius` with a search of a board whose edges are too far off to matter.
fn compare(leaps: &[(i32, i32)], radius: i32) {
    let middle = radius
        + 4 * leaps
            .iter()
            .map(|(dx, dy)| dx.abs().max(dy.abs()))
            .max()
            .unwrap_or(0);
    let world = World::empty(2 * middle + 1, 2 * middle + 1, leaps);
    let (expected, plane) = (
        world.from(&[Square::new(middle, middle)]),
        Plane::new(world.piece()).unwrap(),
    );
    for at in world
        .squares()
        .filter(|at| (at.x - middle).abs().max((at.y - middle).abs()) <= radius)
    {
        assert_eq!(
            plane.min_steps((middle, middle), at),
            Ok(expected[world.index(at)]),
            "{leaps:?} to {at} from {middle}"
        );
    }
}

#[test]
fn named_leapers_match_the_oracle() {
    for (a, b) in
        (0..=4)
            .flat_map(|a| (a..=4).map(move |b| (a, b)))
            .chain([(1, 8), (7, 8), (10, 11)])
    {
        compare(&leaps(&[(a, b)]), 40 + 2 * b * b);
    }
    compare(&leaps(&[(1, 2), (2, 2)]), 60);
    compare(&leaps(&[(0, 1), (1, 1)]), 30);
}

#[test]
fn cones_lines_and_skewed_sets_match_the_oracle() {
    let sets: [&[(i32, i32)]; 9] = [
        &[],
        &[(-1, 2), (1, 2)],
        &[(7, 0), (8, 0)],
        &[(0, 7), (0, -8)],
        &[(-6, 3), (-8, 4), (2, -1)],
        &[(8, 0), (-7, 0), (3, 5)],
        &[(8, 7), (7, 6), (-8, -7), (-8, 8)],
        &[(8, 8), (8, -8), (7, 8), (8, 7)],
        &[(8, 1), (-1, 8), (7, 1), (-8, -8)],
    ];
    sets.into_iter().for_each(|leaps| compare(leaps, 150));
}

#[test]
fn targets_beside_a_moves_own_ray_match_the_oracle_far_out() {
    // The slow move is needed up to 63 times, so the table reaches about 500 squares.
    compare(&[(8, 1), (1, 8), (7, 1)], 640);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn random_sets_match_the_oracle(
        leaps in prop_oneof![vec(offset(8), 1..7), vec(offset(3), 1..7), vec(offset(8), 8..30)],
    ) {
        compare(&leaps, 70);
    }
}

#[test]
fn layers_are_the_published_ones() {
    let layers = |piece: Moves, reach: i32, count: usize| {
        let (plane, radius, mut sizes) = (
            Plane::new(piece).unwrap(),
            reach * count as i32,
            vec![0; count],
        );
        for (x, y) in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y))) {
            if let Some(size) =
                sizes.get_mut(plane.min_steps((0, 0), (x, y)).unwrap().unwrap() as usize)
            {
                *size += 1;
            }
        }
        sizes
    };
    // OEIS A018842 and A297741.
    assert_eq!(
        layers(Knight.moves(), 2, 40),
        [1, 8, 32, 68, 96]
            .into_iter()
            .chain((5..40).map(|k| 28 * k - 20))
            .collect::<Vec<_>>()
    );
    let sizes = layers(Moves::leaper(3, 4), 4, 9);
    assert_eq!(
        (1..=9)
            .map(|count| sizes[..count].iter().sum())
            .collect::<Vec<i32>>(),
        [1, 9, 41, 129, 321, 681, 1289, 2121, 3081]
    );
}

#[test]
fn the_ends_of_the_coordinates_are_exact_or_overflow() {
    let (low, high) = ((i32::MIN, i32::MIN), (i32::MAX, i32::MAX));
    assert_eq!(
        Plane::new(King).unwrap().min_steps(low, high),
        Ok(Some(u32::MAX))
    );
    assert_eq!(
        Plane::new(Knight).unwrap().min_steps(high, low),
        Ok(Some(2_863_311_530))
    );
    assert_eq!(
        Plane::new(Knight)
            .unwrap()
            .min_steps(high, (i32::MAX - 1, i32::MAX - 1)),
        Ok(Some(2))
    );
    assert!(matches!(
        Plane::new(Wazir).unwrap().min_steps(low, high),
        Err(Error::Overflow { bits: 32, .. })
    ));
}

#[test]
fn legs_never_block_and_rides_and_vast_leaps_are_refused() {
    assert_eq!(
        Plane::new(XiangqiHorse).unwrap().min_steps((0, 0), (2, 2)),
        Ok(Some(4))
    );
    assert!(Plane::new(Moves::from_iter([Move::leap(1, 0).ride_up_to(1)])).is_ok());
    assert!(
        matches!(Plane::new(Rook), Err(Error::Unsupported { what, .. }) if what.contains("leap(-1, 0).ride()"))
    );
    for piece in [
        Moves::leaper(i32::MIN, i32::MAX),
        Moves::leaper(60_000, 60_001),
        Moves::leaper(500, 501),
    ] {
        assert!(matches!(Plane::new(piece), Err(Error::Limit { .. })));
    }
}

#[test]
fn costs_and_rides_that_depend_on_terrain_are_refused() {
    let step = || Move::leap(3, 1);
    for mv in [
        step().costing(2),
        step().ride_until_blocked(),
        step().ride_over_hurdle(),
        step().land_behind_hurdle(),
    ] {
        let error = Plane::new(Knight | Moves::from_iter([mv.clone()])).err();
        assert!(
            matches!(&error, Some(Error::Unsupported { what, .. }) if what.contains(&format!("{mv:?}"))),
            "{error:?}"
        );
    }
    assert!(matches!(
        Plane::new(Knight.moves().costing(2)),
        Err(Error::Unsupported { .. })
    ));
    assert_eq!(
        Plane::new(Moves::octile(1, 1))
            .unwrap()
            .min_steps((0, 0), (-70, 9)),
        Ok(Some(70))
    );
}
