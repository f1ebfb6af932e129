//! The rook, the bishop and the queen on open boards, where arithmetic answers.

use leapers::pieces::{Bishop, Queen, Rook};
use leapers::{Board, Error, MoveSet, Moves, Searcher, Square, Terrain, Wrap};

use crate::compare::{self, Routes};
use crate::oracle::{Rule, World, leaps};

fn sliders(width: i32, height: i32) -> [(Moves, World); 3] {
    let world = |lines: &[(i32, i32)]| {
        let mut leaps = leaps(lines);
        leaps.sort_unstable();
        leaps.dedup();
        let rules = leaps
            .into_iter()
            .map(|leap| Rule {
                hops: None,
                ..Rule::leap(leap)
            })
            .collect();
        World {
            rules,
            ..World::empty(width, height, &[])
        }
    };
    [
        (Rook.moves(), world(&[(0, 1)])),
        (Bishop.moves(), world(&[(1, 1)])),
        (Queen.moves(), world(&[(0, 1), (1, 1)])),
    ]
}

#[test]
fn sliders_are_exact_between_all_squares_of_small_boards_and_strips() {
    let sides = (1..=7).flat_map(|short| (short..=8).map(move |long| (short, long)));
    let sides = sides.chain([(1, 20), (2, 15), (3, 17), (4, 19), (5, 22)]);
    for (width, height) in sides.flat_map(|(short, long)| [(short, long), (long, short)]) {
        for (piece, world) in sliders(width, height) {
            let (board, mut searcher) = (world.board(), Searcher::new(&piece).unwrap());
            for to in world.squares() {
                let routes = Routes::new(&world, to);
                for from in world.squares() {
                    let found = (
                        board.min_steps(&piece, from, to).unwrap().map(u64::from),
                        searcher.shortest_path(&board, from, to).unwrap(),
                        searcher.natural_path(&board, from, to).unwrap(),
                    );
                    let expected = (
                        routes.steps(from),
                        routes.paths(from).next(),
                        routes.natural_path(from),
                    );
                    assert_eq!(
                        found, expected,
                        "{piece:?} on {width} × {height} from {from} to {to}"
                    );
                }
            }
        }
    }
}

#[test]
fn one_square_or_one_seam_is_enough_to_need_a_search() {
    let changes: [fn(&mut World); 7] = [
        |world| world.terrain[7] = Terrain::Blocked,
        |world| world.terrain[7] = Terrain::Stop,
        |world| world.terrain[7] = Terrain::Pass,
        |world| world.terrain[7] = Terrain::Trap,
        |world| world.costs[7] = 3,
        |world| world.rules[0].cost = 3,
        |world| world.wrap = Wrap::X,
    ];
    for change in changes {
        for (_, mut world) in sliders(6, 3) {
            change(&mut world);
            let all: Vec<_> = world.squares().collect();
            all.iter()
                .for_each(|&to| compare::routes(&world, &all, to).unwrap());
        }
    }
}

#[test]
fn sliders_cross_the_widest_board() {
    let (board, end) = (Board::new(i32::MAX, i32::MAX).unwrap(), i32::MAX - 1);
    let steps = |to| {
        [&Rook as &dyn MoveSet, &Bishop, &Queen]
            .map(|piece| board.min_steps(piece, (0, 0), to).unwrap())
    };
    assert_eq!(steps((end, end)), [Some(2), Some(1), Some(1)]);
    assert_eq!(steps((end, 0)), [Some(1), Some(2), Some(1)]);
    assert_eq!(steps((end, 1)), [Some(2), None, Some(2)]);

    let turn =
        |path: Result<Option<Vec<Square>>, Error>| <(i32, i32)>::from(path.unwrap().unwrap()[1]);
    assert_eq!(turn(board.shortest_path(Rook, (0, 0), (end, 5))), (end, 0));
    assert_eq!(turn(board.natural_path(Rook, (0, 0), (end, 5))), (0, 5));
    assert_eq!(
        turn(board.shortest_path(Bishop, (0, end), (end, end))),
        (end / 2, end / 2)
    );
    assert_eq!(turn(board.shortest_path(Queen, (end, end), (0, 5))), (0, 0));
    assert_eq!(
        turn(board.natural_path(Queen, (end, end), (0, 5))),
        (end - 5, end)
    );
}

#[test]
fn a_bishop_zigzags_along_the_longest_strips() {
    let end = i32::MAX - 1;
    for height in [2, 3, 4, 1000, 1 << 20] {
        // Each move but the last crosses the strip, and it takes an even number to come back to its edge.
        let moves = (end as u32).div_ceil(2 * (height as u32 - 1)) * 2;
        assert_eq!(
            Board::new(i32::MAX, height)
                .unwrap()
                .min_steps(Bishop, (0, 0), (end, 0)),
            Ok(Some(moves))
        );
        assert_eq!(
            Board::new(height, i32::MAX)
                .unwrap()
                .min_steps(Bishop, (0, end), (0, 0)),
            Ok(Some(moves))
        );
    }
    let path = Board::new(i32::MAX, 1 << 20)
        .unwrap()
        .shortest_path(Bishop, (0, 0), (end, 0))
        .unwrap()
        .unwrap();
    assert!(
        path.len() == 2051
            && path
                .windows(2)
                .all(|ends| ends[1].x - ends[0].x == (ends[1].y - ends[0].y).abs())
    );
    let too_long = Board::new(i32::MAX, 2)
        .unwrap()
        .shortest_path(Bishop, (0, 0), (end, 0));
    assert!(matches!(too_long, Err(Error::Limit { .. })));
    assert_eq!(
        Board::new(i32::MAX, 1)
            .unwrap()
            .min_steps(Bishop, (0, 0), (end, 0)),
        Ok(None)
    );
}
