//! What it takes to store a board and to read it.

use leapers::{Board, Terrain};

use crate::meter::metered;

#[test]
fn a_tall_board_is_written_in_no_memory_and_read_in_half_its_text() {
    let mut board = Board::new(1, 1 << 20).unwrap();
    board.set((0, 77), Terrain::Blocked).unwrap();
    let mut text = Vec::with_capacity(5 << 20);
    let ((), writing) = metered(isize::MAX, || {
        serde_json::to_writer(&mut text, &board).unwrap()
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
