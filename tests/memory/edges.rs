//! What edges take, and what `prepare` does.

use leapers::pieces::King;
use leapers::{Board, Edge, Moves, Searcher, Square};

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
        board.edges().count() > 29_900 && peak < 16 << 20,
        "{peak} bytes"
    );

    let (clone, cloning) = metered(isize::MAX, || board.clone());
    let ((), editing) = metered(isize::MAX, || {
        board
            .set_edge_both_ways((9, 9), (3000, 3000), Edge::Link(1))
            .unwrap()
    });
    assert!(
        clone != board && cloning == 0 && editing < 32 << 10,
        "{cloning} and {editing} bytes"
    );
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
