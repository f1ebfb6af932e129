//! The named pieces, and the rules of legs, rides and wrap on boards small enough to check by eye.

use leapers::pieces::*;
use leapers::{Board, Move, MoveSet, Moves, Searcher, Square, Terrain, Wrap};

fn moves(piece: impl MoveSet, board: &Board, at: (i32, i32)) -> Vec<(i32, i32)> {
    Searcher::new(piece).unwrap().moves_from(board, at).unwrap().into_iter().map(Square::into).collect()
}

#[test]
fn named_pieces_are_their_notation_and_have_their_moves() {
    let pieces: [(&dyn MoveSet, &str, usize); 16] = [
        (&Knight, "N", 8),
        (&KnightElephant, "NA", 12),
        (&King, "K", 8),
        (&Rook, "R", 16),
        (&Bishop, "B", 16),
        (&Queen, "Q", 32),
        (&Wazir, "W", 4),
        (&Ferz, "F", 4),
        (&Camel, "C", 8),
        (&Zebra, "Z", 8),
        (&Nightrider, "NN", 16),
        (&XiangqiHorse, "nN", 8),
        (&XiangqiElephant, "nA", 4),
        (&JanggiElephant, "nZ", 8),
        (&ShogiKnight, "fN", 2),
        (&(Moves::leaper(3, 3) | Moves::leaper(0, -2)), "GD", 8),
    ];
    for (piece, notation, count) in pieces {
        assert_eq!(Ok(piece.moves()), Moves::from_betza(notation));
        assert_eq!(moves(piece, &Board::new(9, 9).unwrap(), (4, 4)).len(), count, "{notation}");
    }
    assert_eq!(moves(Giraffe, &Board::new(9, 9).unwrap(), (0, 0)), [(4, 1), (1, 4)]);
}

#[test]
fn the_horse_is_not_its_own_reverse() {
    let (board, mut horse) = (".#.\n...".parse().unwrap(), Searcher::new(XiangqiHorse).unwrap());
    assert_eq!(
        [horse.min_steps(&board, (0, 0), (2, 1)), horse.min_steps(&board, (2, 1), (0, 0))],
        [Ok(None), Ok(Some(1))]
    );
    assert_eq!(horse.distances_to(&board, (0, 0)).unwrap().get((2, 1)), Some(1));
}

#[test]
fn a_leg_off_the_board_blocks_unless_the_board_wraps() {
    let piece = Moves::from_iter([Move::leap(1, 0).via(0, -1)]);
    let board = Board::new(3, 2).unwrap();
    assert_eq!([moves(&piece, &board, (0, 0)), moves(&piece, &board, (0, 1))], [vec![], vec![(1, 1)]]);
    assert_eq!(moves(&piece, &board.with_wrap(Wrap::Y), (0, 0)), [(1, 0)]);
}

#[test]
fn the_longest_leap_has_its_mirror_image() {
    // 2³¹ is 2 more than a multiple of 7.
    assert_eq!(
        moves(Moves::leaper(i32::MIN, 0), &Board::new(7, 1).unwrap().with_wrap(Wrap::X), (0, 0)),
        [(2, 0), (5, 0)]
    );
}

#[test]
fn rides_obey_their_last_limit_and_end_where_they_began() {
    let ride = |step: Move, board: &Board| moves(Moves::from_iter([step]), board, (1, 0));
    let (step, mut board) = (Move::leap(1, 0), Board::new(5, 1).unwrap().with_wrap(Wrap::X));
    assert_eq!(ride(step.clone().ride().ride_up_to(2), &board), [(2, 0), (3, 0)]);
    assert_eq!(ride(step.clone().ride_up_to(2).ride(), &board), [(0, 0), (2, 0), (3, 0), (4, 0)]);
    assert_eq!([ride(step.clone().ride_up_to(0), &board), ride(Move::leap(10, 0).ride(), &board)], [[]; 2]);
    board.set((2, 0), Terrain::Pass).unwrap();
    board.set((4, 0), Terrain::Stop).unwrap();
    assert_eq!(ride(step.ride(), &board), [(3, 0), (4, 0)]);
}
