//! What it takes to store a board and to read it.

use leapers::{Board, Terrain};

use crate::meter::metered;

#[test]
fn a_tall_board_is_written_in_no_memory_and_read_in_half_its_text() {
    let mut board = Board::new(1, 1 << 20).unwrap();
    board.set((0, 77), Terrain::Blocked).unwrap();
    let mut text = Vec::with_capacity(5 << 20);
    let ((), writing) = metered(isize::MAX, || serde_json::to_writer(&mut text, &board).unwrap());
    let (read, reading) = metered(isize::MAX, || serde_json::from_slice::<Board>(&text).unwrap());
    assert!(read == board && writing < 100 && reading < text.len() as isize / 2, "{writing} and {reading} bytes");
}
