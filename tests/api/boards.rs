//! Building boards, and changing them.

use leapers::pieces::Wazir;
use leapers::{Board, Error, Square, Terrain, Wrap};
use proptest::prelude::*;

use crate::oracle::{World, leaps};
use crate::worlds::{dice, seeded, worlds};

#[test]
fn cells_must_be_whole_rows() {
    let board = |width, len| Board::from_cells(width, &vec![(); len], |()| Terrain::Stop);
    assert_eq!(board(3, 6), "xxx\nxxx".parse());
    assert!(matches!(
        board(3, 7),
        Err(Error::BadLength {
            len: 7,
            expected: 9,
            width: 3,
            ..
        })
    ));
    assert!(matches!(
        board(i32::MAX, 2),
        Err(Error::BadLength { len: 2, .. })
    ));
    for (width, len) in [(0, 6), (-3, 6), (i32::MIN, 0), (3, 0)] {
        assert!(
            matches!(board(width, len), Err(Error::BadSize { .. })),
            "{width} and {len}"
        );
    }
    assert!(matches!(board(1, usize::MAX), Err(Error::Limit { .. })));
}

#[test]
fn a_change_to_a_large_board_shows_in_no_clone_and_no_map() {
    const TERRAINS: [Terrain; 5] = [
        Terrain::Open,
        Terrain::Blocked,
        Terrain::Stop,
        Terrain::Pass,
        Terrain::Trap,
    ];
    // Each has more words of terrain than are kept in one piece.
    for (width, height) in [(761, 703), (9001, 50), (1, 530_000)] {
        let mut world = World {
            wrap: Wrap::Y,
            ..World::empty(width, height, &leaps(&[(0, 1)]))
        };
        let (mut board, mut draw, mut kept) = (world.board(), dice(7), Vec::new());
        let (first, area) = (Square::new(0, 0), world.terrain.len());
        for _ in 0..3 {
            kept.push((board.clone(), world.clone()));
            for index in (0..200)
                .map(|_| draw(area))
                .chain([area - 1])
                .collect::<Vec<_>>()
            {
                (world.terrain[index], world.costs[index]) =
                    (TERRAINS[draw(5)], 1 + draw(3) as u16);
                board
                    .set(world.square(index), world.terrain[index])
                    .unwrap();
                board
                    .set_cost(world.square(index), world.costs[index])
                    .unwrap();
            }
        }
        kept.push((board.clone(), world));
        for (board, world) in kept {
            let squares = || {
                board
                    .squares()
                    .map(|at| board.terrain(at).zip(board.cost(at)))
            };
            assert!(
                squares().eq(world
                    .terrain
                    .iter()
                    .copied()
                    .zip(world.costs.iter().copied())
                    .map(Some))
            );
            assert_eq!(board, world.board());
        }

        let range = board.distances_within(Wazir, first, 9).unwrap();
        let paths = || {
            range
                .iter()
                .map(|(at, _)| range.path(at))
                .collect::<Vec<_>>()
        };
        let before = paths();
        board
            .set((0, 1), Terrain::Blocked)
            .and_then(|()| board.set_cost((0, height - 2), 50))
            .unwrap();
        assert_eq!(paths(), before);
        assert_ne!(board.distances_within(Wazir, first, 9).unwrap(), range);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_from_cells_holds_them(world in worlds((1..70, 1..40), Just(Vec::new()))) {
        let board = Board::from_cells(world.width, &world.terrain, |&terrain| terrain)?;
        prop_assert!(world.squares().all(|at| board.terrain(at) == Some(world.terrain[world.index(at)])));
        prop_assert_eq!(board.with_wrap(world.wrap), world.board());
    }
}
