//! What edges take, and what `prepare` does.

use leapers::pieces::King;
use leapers::{Board, Edge, Error, Moves, Searcher, Square};

use crate::meter::metered;

#[test]
fn scattered_edges_take_megabytes_and_an_edit_copies_little() {
    let scattered = |i: i64| {
        Square::new(
            (i * i * 31 + i * 1931).rem_euclid(3999) as i32,
            (i * 2741 % 3989) as i32,
        )
    };
    let (mut board, peak) = metered(isize::MAX, || {
        let mut board = Board::new(4000, 4000).unwrap();
        for (i, from) in (0..30_000).map(|i| (i, scattered(i))) {
            let (to, edge) = match i % 3 {
                0 => (from + (1, 0), Edge::Blocked),
                1 => (from + (1, 1), Edge::Extra(9)),
                _ => (scattered(i + 77), Edge::Link(2)),
            };
            board.set_edge(from, to, edge).unwrap();
        }
        board
    });
    assert!(
        board.edges().count() > 29_900 && peak < 12 << 20,
        "{peak} bytes"
    );

    let (clone, cloning) = metered(isize::MAX, || board.clone());
    let ((), editing) = metered(isize::MAX, || {
        board
            .set_edge_both_ways((9, 9), (3000, 3000), Edge::Link(1))
            .unwrap();
    });
    assert!(
        clone != board && cloning == 0 && editing < 32 << 10,
        "{cloning} and {editing} bytes"
    );
}

/// The bytes that an edit copies from a clone bound its work: they are all the lists that it searches and shifts.
#[test]
fn an_edit_among_many_links_from_one_square_copies_few_of_them() {
    const LINKS: i32 = 40_000;
    let orders: [fn(i32) -> i32; 3] = [|i| i, |i| LINKS - 1 - i, |i| i * 7919 % LINKS];
    for order in orders {
        let (mut board, building) = metered(isize::MAX, || {
            let mut board = Board::new(200, 201).unwrap();
            for index in (0..LINKS).map(order) {
                let to = (index % 200, 1 + index / 200);
                board.set_edge((0, 0), to, Edge::Link(1)).unwrap();
            }
            board
        });
        let clone = board.clone();
        let (outcome, editing) = metered(isize::MAX, || {
            board.set_edge((0, 0), (100, 100), Edge::Extra(1))
        });
        assert!(outcome.is_ok() && clone != board);
        assert!(
            building < 250 * LINKS as isize && editing < 32 << 10,
            "{building} and {editing} bytes"
        );
    }
}

#[test]
fn listing_the_edges_allocates_nothing() {
    let board = Board::new(1000, 2).unwrap();
    let board = board.with_edges(King, |_, _| Edge::Blocked).unwrap();
    assert_eq!(metered(isize::MAX, || board.edges().count()), (9992, 0));
}

#[test]
fn a_height_map_of_4096_squares_a_side_would_take_under_half_the_limit() {
    let height = |at: Square| (at.x * at.x + 3 * at.y * at.x + at.y) % 7;
    let climb = |from, to| match height(to) - height(from) {
        3.. => Edge::Blocked,
        rise => Edge::Extra(rise.unsigned_abs() as u16),
    };
    let (board, peak) = metered(isize::MAX, || {
        Board::new(1024, 1024)?.with_edges(King, climb)
    });
    assert!(board.is_ok() && 16 * peak < 1 << 29, "{peak} bytes");
}

#[test]
fn edges_are_refused_at_their_limit_and_the_board_stays_as_it_was() {
    let is_the_limit = |error: &Error| matches!(error, Error::Limit { what: "bytes for the edges of a board", limit, .. } if *limit == 1 << 30);
    // Nine extras by one offset in a tile take the most memory for the fewest edits.
    let start = |index: i32| {
        let tile = index / 9 / 2;
        Square::new(tile % 1000 * 16 + index % 9, tile / 1000 * 16)
    };
    let end = |index: i32| start(index) + (index / 9 % 2, 1);
    let mut board = Board::new(16_000, 16_000).unwrap();
    let ((index, error), peak) = metered(isize::MAX, || {
        let set = |index| {
            Some((
                index,
                board
                    .set_edge(start(index), end(index), Edge::Extra(1))
                    .err()?,
            ))
        };
        (0..).find_map(set).unwrap()
    });
    assert!(
        is_the_limit(&error) && peak < (1 << 30) + (8 << 20),
        "{error}, {peak} bytes"
    );
    assert_eq!(board.edge(start(index), end(index)), Some(Edge::Open));

    // Free one table and fill its memory with blocked edges but one, which leaves enough for one edge and not for two.
    let corner = Square::new(0, 0);
    board.set_edge(start(0), end(0), Edge::Open).unwrap();
    let last = (100..).find(|&x| board.set_edge(corner, (x, 0), Edge::Blocked).is_err());
    board
        .set_edge(corner, (last.unwrap() - 1, 0), Edge::Open)
        .unwrap();
    let full = board.clone();
    assert_eq!(
        full.clone().set_edge(corner, (50, 0), Edge::Blocked),
        Ok(())
    );
    let both_ways = board.set_edge_both_ways(corner, (50, 0), Edge::Blocked);
    assert!(is_the_limit(&both_ways.unwrap_err()) && board == full);

    let mut calls = 0;
    let more = board.with_edges(King, |_, _| {
        calls += 1;
        Edge::Link(1)
    });
    assert!(
        is_the_limit(&more.unwrap_err()) && calls <= 256,
        "{calls} calls"
    );
}

#[test]
fn edges_that_the_system_has_no_memory_for_are_an_error() {
    let is_refused = |error| matches!(error, Error::Limit { what, .. } if what.contains("system"));
    for edge in [Edge::Blocked, Edge::Extra(1), Edge::Link(1)] {
        let (outcome, _) = metered(8 << 20, || {
            Board::new(4096, 4096)?.with_edges(King, |_, _| edge)
        });
        assert!(is_refused(outcome.unwrap_err()), "{edge:?}");

        let mut board = Board::new(4096, 4096).unwrap();
        let mut ends = board.squares().skip(1);
        let (refusal, _) = metered(8 << 20, || {
            ends.find_map(|to| Some((to, board.set_edge((0, 0), to, edge).err()?)))
        });
        let (to, error) = refusal.unwrap();
        assert!(is_refused(error), "{edge:?}");
        assert_eq!(board.edge((0, 0), to), Some(Edge::Open));
    }
}

#[test]
fn prepare_takes_80_bytes_a_square_at_most_and_clones_share_it() {
    let board = crate::walled(300, 300);
    for mut searcher in [
        Searcher::new(King).unwrap(),
        Searcher::new(Moves::octile(2378, 3363)).unwrap(),
    ] {
        let ((), preparing) = metered(isize::MAX, || searcher.prepare(&board).unwrap());
        let (_, cloning) = metered(isize::MAX, || searcher.clone());
        assert!(
            preparing <= 80 * 300 * 300 && cloning < 300 * 300,
            "{preparing} and {cloning} bytes"
        );
    }
}
