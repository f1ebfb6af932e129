//! What it takes to store a board and to read it.

use leapers::{Board, Edge, Move, Terrain, Wrap};

use crate::meter::metered;

#[test]
fn a_tall_board_is_written_in_no_memory_and_read_in_half_its_text() {
    let mut board = Board::new(1, 1 << 20).unwrap();
    board.set((0, 77), Terrain::Blocked).unwrap();
    let mut text = Vec::with_capacity(5 << 20);
    let ((), writing) = metered(isize::MAX, || {
        serde_json::to_writer(&mut text, &board).unwrap();
    });
    let (read, reading) = metered(isize::MAX, || {
        serde_json::from_slice::<Board>(&text).unwrap()
    });
    assert!(
        read == board && writing < 100 && reading < text.len() as isize / 2,
        "{writing} and {reading} bytes"
    );
}

#[test]
fn bad_edges_on_a_vast_board_are_refused_in_little_memory() {
    // Version 3 of an open board of 16,384 × 16,384, up to its edges.
    const HEAD: &[u8] = &[3, 0x80, 0x80, 2, 0x80, 0x80, 2, 0, 0, 0];
    const BILLIONS: &[u8] = &[0xFF, 0xFF, 0xFF, 0xFF, 0x0F];
    let read = |edges: &[&[u8]]| {
        let bytes = [HEAD, &edges.concat()].concat();
        let (board, peak) = metered(isize::MAX, || postcard::from_bytes::<Board>(&bytes));
        assert!(peak < 3 << 20, "{peak} bytes for {edges:?}");
        board.is_ok()
    };
    assert!(read(&[&[1, 2, 0, 1, 0, 1]]));
    assert!(
        !read(&[BILLIONS]) && !read(&[&[1, 2, 0], BILLIONS, &[0, 1]]),
        "lists that are cut short"
    );
    assert!(
        !read(&[&[1, 2, 0, 2, 0, 1], BILLIONS, &[1]]),
        "a start off the board"
    );
    assert!(
        !read(&[&[1, 0, 0, 1, 0, 1]]) && !read(&[&[1, 2, 0, 1, 0, 3, 0]]),
        "to itself, and of no cost"
    );
}

/// The postcard form of a board one square wide, with `per_tile` extras in each of its tiles.
fn sparse_extras(tiles: u32, per_tile: u32) -> Vec<u8> {
    let skip = |index: u32| {
        if index > 0 && index.is_multiple_of(per_tile) {
            16 - per_tile
        } else {
            0
        }
    };
    let starts: Vec<_> = (0..tiles * per_tile)
        .map(|index| (skip(index), Edge::Extra(1)))
        .collect();
    let none: &[u8] = &[];
    let groups = vec![((0, 1), starts)];
    postcard::to_allocvec(&(3u32, 1, 16 * tiles as i32, Wrap::None, none, none, groups)).unwrap()
}

#[test]
fn sparse_extras_are_read_in_a_small_multiple_of_their_form() {
    for (per_tile, multiple) in [(1, 50), (2, 27), (8, 12), (9, 33)] {
        let bytes = sparse_extras(1 << 18, per_tile);
        let (board, peak) = metered(isize::MAX, || postcard::from_bytes::<Board>(&bytes));
        assert_eq!(board.unwrap().edge((0, 16), (0, 17)), Some(Edge::Extra(1)));
        assert!(
            peak < multiple * bytes.len() as isize,
            "{peak} bytes for a form of {}",
            bytes.len()
        );
    }
}

#[test]
fn forms_that_the_system_has_no_memory_for_are_an_error() {
    let edges = sparse_extras(1 << 17, 2);
    let costs = Board::new(1024, 1024).unwrap().with_costs(|_| 2).unwrap();
    let costs = postcard::to_allocvec(&costs).unwrap();
    // The first runs out in the list of edges, and the second in the board.
    for (bytes, cap) in [(&edges, 1 << 20), (&edges, 10 << 20), (&costs, 1 << 20)] {
        let (board, _) = metered(cap, || postcard::from_bytes::<Board>(bytes));
        assert_eq!(board, Err(postcard::Error::SerdeDeCustom));
    }

    let legs = vec![(1, 1); 1 << 18];
    let bytes = postcard::to_allocvec(&(1u32, (1i64, 2i64), legs, 1u32)).unwrap();
    let (mv, _) = metered(1 << 20, || postcard::from_bytes::<Move>(&bytes));
    assert_eq!(mv, Err(postcard::Error::SerdeDeCustom));

    let board: Board = postcard::from_bytes(&edges).unwrap();
    let (written, _) = metered(1 << 20, || serde_json::to_writer(std::io::sink(), &board));
    let error = written.unwrap_err().to_string();
    assert!(
        error.contains("bytes for the system to allocate"),
        "{error}"
    );
}
