//! The named pieces, and the rules of legs, rides and wrap on boards small enough to check by eye.

use leapers::pieces::*;
use leapers::{Board, Move, MoveSet, Moves, Searcher, Square, Terrain, Wrap};

fn moves(piece: impl MoveSet, board: &Board, at: (i32, i32)) -> Vec<(i32, i32)> {
    Searcher::new(piece)
        .unwrap()
        .moves_from(board, at)
        .unwrap()
        .into_iter()
        .map(Square::into)
        .collect()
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
        assert_eq!(
            moves(piece, &Board::new(9, 9).unwrap(), (4, 4)).len(),
            count,
            "{notation}"
        );
    }
    assert_eq!(
        moves(Giraffe, &Board::new(9, 9).unwrap(), (0, 0)),
        [(4, 1), (1, 4)]
    );
}

#[test]
fn the_horse_is_not_its_own_reverse() {
    let (board, mut horse) = (
        ".#.\n...".parse().unwrap(),
        Searcher::new(XiangqiHorse).unwrap(),
    );
    assert_eq!(
        [
            horse.min_steps(&board, (0, 0), (2, 1)),
            horse.min_steps(&board, (2, 1), (0, 0))
        ],
        [Ok(None), Ok(Some(1))]
    );
    assert_eq!(
        horse.distances_to(&board, (0, 0)).unwrap().get((2, 1)),
        Some(1)
    );
}

#[test]
fn a_leg_off_the_board_blocks_unless_the_board_wraps() {
    let piece = Moves::from_iter([Move::leap(1, 0).via(0, -1)]);
    let board = Board::new(3, 2).unwrap();
    assert_eq!(
        [moves(&piece, &board, (0, 0)), moves(&piece, &board, (0, 1))],
        [vec![], vec![(1, 1)]]
    );
    assert_eq!(moves(&piece, &board.with_wrap(Wrap::Y), (0, 0)), [(1, 0)]);
}

#[test]
fn the_longest_leap_has_its_mirror_image() {
    // 2³¹ is 2 more than a multiple of 7.
    assert_eq!(
        moves(
            Moves::leaper(i32::MIN, 0),
            &Board::new(7, 1).unwrap().with_wrap(Wrap::X),
            (0, 0)
        ),
        [(2, 0), (5, 0)]
    );
}

#[test]
fn rides_obey_their_last_limit_and_end_where_they_began() {
    let ride = |step: Move, board: &Board| moves(Moves::from_iter([step]), board, (1, 0));
    let (step, mut board) = (
        Move::leap(1, 0),
        Board::new(5, 1).unwrap().with_wrap(Wrap::X),
    );
    assert_eq!(
        ride(step.clone().ride().ride_up_to(2), &board),
        [(2, 0), (3, 0)]
    );
    assert_eq!(
        ride(step.clone().ride_up_to(2).ride(), &board),
        [(0, 0), (2, 0), (3, 0), (4, 0)]
    );
    assert_eq!(
        [
            ride(step.clone().ride_up_to(0), &board),
            ride(Move::leap(10, 0).ride(), &board)
        ],
        [[]; 2]
    );
    board.set((2, 0), Terrain::Pass).unwrap();
    board.set((4, 0), Terrain::Stop).unwrap();
    assert_eq!(ride(step.ride(), &board), [(3, 0), (4, 0)]);
}

/// The columns where a move ends that goes right from column 0 of a row.
fn ends(ride: fn(Move) -> Move, row: &str, wrap: Wrap) -> Vec<i32> {
    let board = row.parse::<Board>().unwrap().with_wrap(wrap);
    moves(Moves::from_iter([ride(Move::leap(1, 0))]), &board, (0, 0))
        .into_iter()
        .map(|(x, _)| x)
        .collect()
}

#[test]
fn a_ride_until_blocked_ends_only_on_its_last_landing() {
    let flat: [(&str, &[i32]); 6] = [
        ("....", &[3]),
        ("..#.", &[1]),
        (".#..", &[]),
        (".~x.", &[2]),
        ("..~#", &[]),
        (".^.^", &[3]),
    ];
    let rings: [(&str, &[i32]); 4] = [("....", &[]), ("#...", &[3]), ("x...", &[]), ("~.x.", &[2])];
    for (wrap, cases) in [(Wrap::None, &flat[..]), (Wrap::X, &rings)] {
        cases.iter().for_each(|(row, expected)| {
            assert_eq!(
                ends(Move::ride_until_blocked, row, wrap),
                *expected,
                "{row}"
            );
        });
    }
    let (board, skirting) = (
        ".....\n...#.".parse().unwrap(),
        Move::leap(1, 0).via(1, 1).ride_until_blocked(),
    );
    assert_eq!(
        moves(Moves::from_iter([skirting]), &board, (0, 0)),
        [(2, 0)]
    );
}

#[test]
fn hoppers_need_a_hurdle() {
    let cases: [(&str, Wrap, &[i32], &[i32]); 9] = [
        (".....", Wrap::None, &[], &[]),
        (".#..#.", Wrap::None, &[2, 3], &[2]),
        (".~x.x.", Wrap::None, &[3, 4], &[3]),
        (".^#~^", Wrap::None, &[4], &[]),
        (".##..", Wrap::None, &[], &[]),
        (".xx..", Wrap::None, &[2], &[2]),
        ("..#..", Wrap::X, &[3, 4], &[3]),
        ("....#", Wrap::X, &[], &[]),
        ("#....", Wrap::X, &[], &[]),
    ];
    for (row, wrap, over, behind) in cases {
        assert_eq!(
            [Move::ride_over_hurdle, Move::land_behind_hurdle].map(|ride| ends(ride, row, wrap)),
            [over, behind],
            "{row}"
        );
    }
}

#[test]
fn the_last_ride_given_wins() {
    let rides: [fn(Move) -> Move; 5] = [
        Move::ride,
        |mv| mv.ride_up_to(3),
        Move::ride_until_blocked,
        Move::ride_over_hurdle,
        Move::land_behind_hurdle,
    ];
    for (first, last) in rides
        .iter()
        .flat_map(|first| rides.iter().map(move |last| (first, last)))
    {
        assert_eq!(
            last(first(Move::leap(1, 2).costing(4))),
            last(Move::leap(1, 2)).costing(4)
        );
    }
    assert_eq!(
        Moves::from_iter(rides.map(|ride| ride(Move::leap(1, 2)))).len(),
        5
    );
}

#[test]
fn betza_makes_a_hopper_of_an_endless_ride() {
    let each =
        |piece: Moves, ride: fn(Move) -> Move| piece.into_iter().map(ride).collect::<Moves>();
    let hoppers = [
        ("pR", each(Rook.moves(), Move::ride_over_hurdle)),
        ("gQ", each(Queen.moves(), Move::land_behind_hurdle)),
        (
            "fpR",
            each(Moves::from_offsets([(0, 1)]), Move::ride_over_hurdle),
        ),
        ("pNN", each(Knight.moves(), Move::ride_over_hurdle)),
        (
            "mgFFW",
            each(Bishop.moves(), Move::land_behind_hurdle) | Wazir,
        ),
    ];
    for (notation, piece) in hoppers {
        assert_eq!(Moves::from_betza(notation), Ok(piece), "{notation}");
    }
    for notation in ["pR3", "gB1", "pW", "gK", "gpQ"] {
        crate::assert_refused(
            Moves::from_betza(notation),
            (1, if notation == "gpQ" { 2 } else { 1 }),
            "hopper",
        );
    }
}
