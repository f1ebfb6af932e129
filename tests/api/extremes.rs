//! Routes and ranges where a board is very large, or a piece changes with its walls.

use leapers::pieces::*;
use leapers::{Board, Move, MoveSet, Moves, Searcher, Terrain};

#[test]
fn a_hopper_that_had_no_hurdle_when_it_was_prepared_uses_a_new_one() {
    let piece = Wazir | Wazir.moves().into_iter().map(Move::land_behind_hurdle).collect::<Moves>();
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
    assert_eq!(board.min_steps(Moves::octile(5, 7), (40, 90), (90, 120)), Ok(Some(310)));
}

#[test]
fn a_range_of_a_huge_board_may_fill_the_largest_window() {
    let (board, middle) = (Board::new(i32::MAX, i32::MAX).unwrap(), 1 << 20);
    let range = board.distances_within(Knight, (middle, middle), 4000).unwrap();
    assert_eq!([8000, 8001].map(|dx| range.get((middle + dx, middle))), [Some(4000), None]);
}

#[test]
fn a_rider_crosses_a_long_strip() {
    let mut strip = Board::new(1 << 22, 1).unwrap();
    strip.set(((1 << 22) - 2, 0), Terrain::Blocked).unwrap();
    assert_eq!([1000, (1 << 22) - 1].map(|x| strip.min_steps(Rook, (0, 0), (x, 0))), [Ok(Some(1)), Ok(None)]);
}
