//! Tests the search of a rectangle against the oracle, on boards small enough to try every target.

use proptest::prelude::*;

use super::Plane;
use crate::limits::SPARSE_WORK;
use crate::oracle::{World, leaps};
use crate::worlds::{offset, seeded};

fn compare(width: i32, height: i32, leaps: &[(i32, i32)], source_stride: usize) {
    let world = World::empty(width, height, leaps);
    let board = world.board();
    let plane = Plane::new(world.piece()).unwrap();
    for from in world.squares().step_by(source_stride) {
        let expected = world.from(&[from]);
        for to in world.squares() {
            let found = plane.on_rectangle(
                &board,
                [from, to],
                u64::MAX,
                &mut SPARSE_WORK.allowance(u64::MAX),
            );
            assert_eq!(
                found,
                Ok(expected[world.index(to)].map(u64::from)),
                "{width} × {height}, {leaps:?}: {from} to {to}"
            );
        }
    }
}

#[test]
fn named_leapers_between_all_squares_of_small_and_narrow_boards() {
    for pairs in [
        &[(1, 2)][..],
        &[(2, 3)],
        &[(1, 3)],
        &[(1, 4)],
        &[(1, 2), (2, 2)],
        &[(0, 1), (1, 1)],
    ] {
        for (width, height) in [(1, 9), (13, 2), (3, 13), (13, 4), (5, 9), (6, 6), (7, 8)] {
            compare(width, height, &leaps(pairs), 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_leapers(
        width in 1..22,
        height in 1..22,
        leaps in prop::collection::vec(offset(3), 1..8),
    ) {
        compare(width, height, &leaps, 67);
    }
}
