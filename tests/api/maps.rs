//! Boards and maps as values.

use std::collections::HashSet;

use leapers::pieces::{King, Knight, Wazir, Zebra};
use leapers::{Board, Error, Searcher, Square, Terrain, Wrap};

#[test]
fn a_side_must_be_at_least_one() {
    for (width, height) in [(0, 8), (8, -1), (i32::MIN, i32::MIN)] {
        let error = Board::from_fn(width, height, |_| Terrain::Open).unwrap_err();
        assert!(matches!(error, Error::BadSize { width: w, height: h, .. } if (w, h) == (width, height)));
    }
}

#[test]
fn boards_are_equal_by_what_they_hold_and_copy_on_write() {
    let open = Board::new(20, 20).unwrap();
    let mut board = open.clone();
    board.set((3, 17), Terrain::Stop).unwrap();
    let (before, map) = (board.clone(), board.distances_from(Wazir, (3, 16)).unwrap());
    board.set((3, 17), Terrain::Blocked).unwrap();
    assert_eq!(
        [&open, &before, &board].map(|board| board.terrain((3, 17)).unwrap()),
        [Terrain::Open, Terrain::Stop, Terrain::Blocked]
    );
    assert_eq!(map.next_step((3, 18)), Some(Square::new(3, 17)));
    board.set((3, 17), Terrain::Open).unwrap();
    assert_eq!(HashSet::from([open.clone(), board, before, open.with_wrap(Wrap::X)]).len(), 3);
}

#[test]
fn maps_are_equal_by_size_and_steps_however_they_were_found() {
    let (board, mut zebra) = (Board::new(50, 40).unwrap(), Searcher::new(Zebra).unwrap());
    let maps = [
        zebra.distances_from(&board, (1, 1)),
        zebra.distances_to(&board, (1, 1)),
        zebra.distances_within(&board, (1, 1), 999),
    ];
    assert_eq!(HashSet::from(maps).len(), 1);
    let still = |width| zebra.clone().distances_within(&Board::new(width, 1).unwrap(), (0, 0), 0);
    assert_ne!(still(1), still(2));
}

#[test]
fn every_iterator_agrees_with_get_for_every_width_of_cell() {
    let mut zebra = Searcher::new(Zebra).unwrap();
    let maps = [
        zebra.distances_from(&Board::new(37, 21).unwrap(), (3, 4)).unwrap(),
        zebra.distances_within(&Board::new(37, 21).unwrap(), (20, 10), 2).unwrap(),
        Board::new(19, 7).unwrap().distances_from(Knight, (3, 4)).unwrap(),
        // Just past 2¹⁵ steps, by the formula and by tiles.
        Board::new(16, 65_540).unwrap().distances_from(Knight, (0, 0)).unwrap(),
        Searcher::new(King).unwrap().distances_within(&Board::new(63, 32_770).unwrap(), (0, 0), 32_768).unwrap(),
        Board::new(2, 66_000).unwrap().distances_from(Wazir, (0, 0)).unwrap(),
    ];
    for map in maps {
        let squares = || (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Square::new(x, y)));
        let expected: Vec<_> = squares().map(|at| map.get(at)).collect();
        assert_eq!(map.values().collect::<Vec<_>>(), expected);
        let (mut values, mut folded) = (map.values(), Vec::new());
        values.next();
        assert_eq!(values.len(), expected.len() - 1);
        values.for_each(|steps| folded.push(steps));
        assert_eq!(folded, expected[1..]);
        assert!(map.rows().rev().flatten().eq(expected.chunks(map.width() as usize).rev().flatten().copied()));
        assert!((&map).into_iter().eq(squares().filter_map(|at| Some((at, map.get(at)?)))));
        assert!(map.iter().eq(map.iter().fold(Vec::new(), |mut all, entry| {
            all.push(entry);
            all
        })));
        assert_eq!(map.layer_sizes().iter().sum::<u64>(), expected.iter().flatten().count() as u64);
        assert_eq!(
            [(-1, 0), (map.width(), 0), (0, map.height()), (i32::MIN, i32::MAX)].map(|at| map.get(at)),
            [None; 4]
        );
    }
}

#[test]
fn printed_cells_never_run_together() {
    let map = Board::new(12, 1).unwrap().distances_from(Wazir, (11, 0)).unwrap();
    assert_eq!(format!("{map}"), "11 10  9  8  7  6  5  4  3  2  1  0");
    assert_eq!(format!("{map:<2}"), "11 10 9 8 7 6 5 4 3 2 1 0 ");
    assert_eq!(format!("{map:2}"), "11 10 9 8 7 6 5 4 3 2 1 0");
    assert_eq!(format!("{map:1}"), "11 10 9 8 7 6 5 4 3 2 1 0");
    assert!(format!("{map:_^4}").starts_with("_11__10__9__"));
}
