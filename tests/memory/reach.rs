//! A question costs what it reaches, not the board.

use leapers::pieces::*;
use leapers::{Board, MoveSet, Moves, Searcher, Square, Terrain, Wrap};

use crate::meter::metered;
use crate::walled;

/// A hundredth of a whole map of 4000 × 4000.
const LITTLE: isize = 320_000;

/// The answer of a call that must hold little.
#[track_caller]
fn cheap<T>(call: impl FnOnce() -> leapers::Result<T>) -> T {
    let (answer, peak) = metered(isize::MAX, call);
    assert!(peak < LITTLE, "{peak} bytes");
    answer.unwrap()
}

/// Walls in a square for the king.
fn wall_in(board: &mut Board, at: Square) {
    let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| at + (dx, dy)));
    for wall in around.filter(|&wall| wall != at) {
        board.set(wall, Terrain::Blocked).unwrap();
    }
    board.set(at, Terrain::Open).unwrap();
}

#[test]
fn a_route_toward_a_target_out_of_a_closed_room_or_into_one_costs_the_room() {
    let mut board = Board::new(16_384, 16_384).unwrap();
    for along in 90..=130 {
        for wall in [(along, 90), (along, 130), (90, along), (130, along)] {
            board.set(wall, Terrain::Blocked).unwrap();
        }
    }
    let mut king = Searcher::new(King).unwrap();
    for (from, to, end) in [(110, 9000, 129), (150, 112, 131)] {
        let toward = || king.route_toward(&board, (from, 110), (to, 110), None);
        let (route, peak) = metered(isize::MAX, toward);
        assert_eq!(route.unwrap().end(), Square::new(end, 110));
        assert!(peak < 4 << 20, "{peak} bytes");
    }
}

#[test]
fn near_goals_and_walled_in_ends_take_little_of_a_large_board() {
    let (mut flat, cell, from) = (
        walled(4000, 4000),
        Square::new(3000, 700),
        Square::new(1, 1),
    );
    wall_in(&mut flat, cell);
    let (torus, mut costed) = (flat.clone().with_wrap(Wrap::Both), flat.clone());
    costed.set_cost((3500, 3500), 9).unwrap();
    let king = || Searcher::new(King).unwrap();
    for board in [&flat, &torus, &costed] {
        assert_eq!(
            cheap(|| king().min_steps_any(board, [from], (0..9).map(|y| from + (7, y)))),
            Some(7)
        );
        assert_eq!(
            cheap(|| king().natural_path(board, from, from + (7, 0))).map(|path| path.len()),
            Some(8)
        );
        assert_eq!(cheap(|| king().shortest_path(board, cell, from)), None);
        assert_eq!(cheap(|| king().shortest_path(board, from, cell)), None);
        assert_eq!(cheap(|| king().min_steps(board, from, cell)), None);
        assert_eq!(
            cheap(|| king().distances_to_seeds(board, [(from, 1000)], Some(1005))).max_steps(),
            Some(1005)
        );
    }
    assert_eq!(cheap(|| torus.min_steps(King, from, (3997, 1))), Some(4));
}

#[test]
fn a_limit_on_a_route_bounds_its_memory_on_any_board() {
    let mut fenced = Board::new(8000, 8000).unwrap();
    (0..7999).for_each(|y| fenced.set((4000, y), Terrain::Blocked).unwrap());
    let huge = Board::new(1_000_000, 1_000_000).unwrap();
    let (from, to) = ((3999, 100), (4001, 100));
    for piece in [
        King.moves(),
        Moves::octile(5, 7),
        Wazir | Moves::from_offsets([(0, 4)]),
    ] {
        let searcher = || Searcher::new(&piece).unwrap();
        assert_eq!(
            cheap(|| searcher().min_steps_within(&fenced, from, to, 20)),
            None
        );
        assert_eq!(
            cheap(|| searcher().route_within(&fenced, from, to, 20)),
            None
        );
        assert_eq!(
            cheap(|| searcher().route_within(&huge, from, (900_000, 5), 20)),
            None
        );
        let near = cheap(|| searcher().route_within(&huge, from, to, 20));
        assert_eq!(near.map(|route| route.squares().len()), Some(3));
    }
}

#[test]
fn a_range_on_a_large_walled_board_takes_what_it_reaches() {
    let mut board = Board::new(8000, 8000).unwrap();
    wall_in(&mut board, Square::new(5, 5));
    for (from, steps, reached) in [((5, 5), u32::MAX, 1), ((4000, 4000), 5, 61)] {
        let (range, peak) = metered(isize::MAX, || {
            Searcher::new(Wazir)
                .unwrap()
                .distances_within(&board, from, steps)
                .unwrap()
        });
        assert!(range.iter().count() == reached && peak < 10_000, "{peak}");
    }
}

#[test]
fn a_change_copies_little_while_a_range_is_alive() {
    let (mut board, at) = (
        walled(4000, 4000)
            .with_costs(|at| 1 + u16::from(at.x == 0))
            .unwrap(),
        Square::new(900, 900),
    );
    let (range, clone) = cheap(|| Ok((board.distances_within(King, at, 5)?, board.clone())));
    cheap(|| {
        board
            .set(at + (1, 0), Terrain::Blocked)
            .and_then(|()| board.set_cost(at, 7))
    });
    assert_eq!(range.path(at + (1, 0)), Some(vec![at, at + (1, 0)]));
    let read = |board: &Board| (board.terrain(at + (1, 0)), board.cost(at));
    assert_eq!(
        [read(&clone), read(&board)],
        [
            (Some(Terrain::Open), Some(1)),
            (Some(Terrain::Blocked), Some(7))
        ]
    );
}

#[test]
fn open_boards_are_measured_and_not_searched() {
    let (board, larger) = (
        Board::new(16_384, 16_384).unwrap(),
        Board::new(16_385, 16_385).unwrap(),
    );
    assert_eq!(cheap(|| board.min_steps(Rook, (0, 0), (5, 5))), Some(2));
    assert_eq!(cheap(|| larger.min_steps(Rook, (0, 0), (5, 5))), Some(2));
    let stops = || (0..8).map(|index| (2000 * index, 2000 * index));
    let table = cheap(|| Searcher::new(Zebra)?.distance_table(&board, stops(), stops()));
    assert!((0..8).all(|i| (0..8).all(|j| table.get(i, j) == Some(800 * i.abs_diff(j) as u32))));
}

#[test]
fn nothing_allocates_by_steps() {
    let (board, piece) = (
        Board::new(30, 30).unwrap().with_costs(|_| 1000).unwrap(),
        Moves::octile(2378, 3363),
    );
    let (from, to, mut searcher) = ((0, 0), (29, 29), Searcher::new(piece).unwrap());
    assert_eq!(
        cheap(|| searcher.distances_from(&board, from)).get(to),
        Some(29 * 3_363_000)
    );
    assert_eq!(
        cheap(|| Ok(searcher.distances_to(&board, to)?.path(from))).map(|path| path.len()),
        Some(30)
    );
    assert_eq!(
        cheap(|| searcher.shortest_path(&board, from, to)).map(|path| path.len()),
        Some(30)
    );
    assert_eq!(cheap(|| searcher.count_shortest_paths(&board, from, to)), 1);
    assert_eq!(
        cheap(|| searcher.territories(&board, [from, to])).owner((20, 20)),
        Some(1)
    );
    let seeds = [(from, 0), (to, 90_000_000)];
    assert_eq!(
        cheap(|| searcher.distances_from_seeds(&board, seeds, None)).get(to),
        Some(90_000_000)
    );
}

#[test]
fn a_search_that_uses_little_of_each_tile_takes_no_more_than_a_few_maps() {
    let mut strip = Board::new(2, 1 << 21).unwrap();
    strip.set((0, 5), Terrain::Blocked).unwrap();
    let (steps, peak) = metered(isize::MAX, || {
        strip.min_steps(Moves::leaper(1, 8), (0, 10), (0, 2_000_010))
    });
    assert!(
        steps == Ok(Some(250_000)) && peak < 160 << 20,
        "{steps:?} in {peak} bytes"
    );

    let board = walled(4096, 4096);
    let one_in_each_tile = (0..256 * 256).map(|tile| (tile % 256 * 16 + 3, tile / 256 * 16 + 3));
    let mut knight = Searcher::new(Knight).unwrap();
    let (steps, peak) = metered(isize::MAX, || {
        knight.min_steps_any(&board, [(2000, 2000)], one_in_each_tile)
    });
    assert!(
        steps == Ok(Some(2)) && peak < 128 << 20,
        "{steps:?} in {peak} bytes"
    );
}
