//! Routes and ranges where a board is very large, or a piece changes with its walls.

use leapers::pieces::*;
use leapers::{Board, Move, MoveSet, Moves, Searcher, Terrain, Wrap};

#[test]
fn a_hopper_that_had_no_hurdle_when_it_was_prepared_uses_a_new_one() {
    let piece = Wazir
        | Wazir
            .moves()
            .into_iter()
            .map(Move::land_behind_hurdle)
            .collect::<Moves>();
    let (mut board, mut searcher) = (Board::new(60, 60).unwrap(), Searcher::new(piece).unwrap());
    board.set_cost((59, 59), 2).unwrap();
    searcher.prepare(&board).unwrap();
    board.set((40, 0), Terrain::Blocked).unwrap();
    assert_eq!(searcher.min_steps(&board, (3, 1), (41, 0)), Ok(Some(2)));
}

#[test]
fn jumps_are_right_on_a_very_wide_board() {
    let mut board = Board::new(62 * 8191 + 10, 130).unwrap();
    (0..61).for_each(|y| board.set((50, y), Terrain::Blocked).unwrap());
    assert_eq!(
        board.min_steps(Moves::octile(5, 7), (40, 90), (90, 120)),
        Ok(Some(310))
    );
}

#[test]
fn a_range_of_a_huge_board_may_fill_the_largest_window() {
    let (board, middle) = (Board::new(i32::MAX, i32::MAX).unwrap(), 1 << 20);
    let range = board
        .distances_within(Knight, (middle, middle), 4000)
        .unwrap();
    assert_eq!(
        [8000, 8001].map(|dx| range.get((middle + dx, middle))),
        [Some(4000), None]
    );
}

#[test]
fn a_rider_crosses_a_long_strip() {
    let mut strip = Board::new(1 << 22, 1).unwrap();
    strip.set(((1 << 22) - 2, 0), Terrain::Blocked).unwrap();
    assert_eq!(
        [1000, (1 << 22) - 1].map(|x| strip.min_steps(Rook, (0, 0), (x, 0))),
        [Ok(Some(1)), Ok(None)]
    );
}

#[test]
fn the_first_path_of_a_rider_is_found_among_thousands_of_ties() {
    let mut ring = Board::new(3, 30_000).unwrap().with_wrap(Wrap::Y);
    [15_007, 15_013]
        .into_iter()
        .for_each(|y| ring.set((0, y), Terrain::Blocked).unwrap());
    let (from, to) = ((2, 15_000), (0, 14_218));
    assert_eq!(
        ring.shortest_path(Queen, from, to).unwrap(),
        ring.distances_to(Queen, to).unwrap().path(from)
    );
}

#[test]
fn a_huge_board_is_searched_from_the_end_that_has_little_to_reach() {
    let (board, corner) = (Board::new(i32::MAX, i32::MAX).unwrap(), (i32::MAX - 1, 0));
    assert_eq!(
        Searcher::new(Nightrider)
            .unwrap()
            .count_shortest_paths(&board, corner, corner),
        Ok(1)
    );
    let (mut shogi, from, to) = (
        Searcher::new(ShogiKnight.moves().costing(2)).unwrap(),
        (1000, 1000),
        (1003, 1004),
    );
    assert_eq!(
        (
            shogi.shortest_path(&board, from, to),
            shogi.count_shortest_paths(&board, from, to)
        ),
        (Ok(None), Ok(0))
    );
    let route = Searcher::new(Moves::leaper(200, 201))
        .unwrap()
        .route_toward(&board, (9, 9), (9 + 50 * 201, 9 + 50 * 200), Some(3));
    assert_eq!(route.map(|route| route.end()), Ok((612, 609).into()));
}

#[test]
fn a_target_that_a_lopsided_piece_cannot_reach_on_a_huge_board_is_none() {
    let board = Board::new(i32::MAX, i32::MAX).unwrap();
    let piece = Moves::from_offsets([(2, -1), (3, -4), (-2, 1), (1, 1)]);
    let mut searcher = Searcher::new(piece).unwrap();
    assert_eq!(searcher.min_steps(&board, (5, 1), (0, 1)), Ok(None));
    assert_eq!(searcher.route(&board, (5, 1), (0, 1)), Ok(None));
    assert_eq!(searcher.shortest_path(&board, (5, 1), (0, 1)), Ok(None));
}
