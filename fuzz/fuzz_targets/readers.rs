//! No text makes a reader panic, and what is read can be written and read again.
#![no_main]

use leapers::{Board, Moves, Square, Terrain, Wrap};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let boards = [
        text.parse().ok(),
        Board::from_text(text, |_, symbol| (symbol > ',').then_some(Terrain::Pass)).ok(),
        Board::from_fen(text, |_, _| Terrain::Stop).ok(),
        Board::from_moving_ai(text).ok(),
        serde_json::from_str(text).ok(),
    ];
    for board in boards.into_iter().flatten().filter(|board| board.width() < 300 && board.height() < 300) {
        assert_eq!(board.to_string().parse(), Ok(board.with_wrap(Wrap::None)));
    }
    for piece in [Moves::from_betza(text).ok(), serde_json::from_str(text).ok()].into_iter().flatten() {
        assert_eq!(serde_json::from_str::<Moves>(&serde_json::to_string(&piece).unwrap()).unwrap(), piece);
    }
    if let Ok(square) = Square::from_algebraic(text) {
        assert_eq!(Square::from_algebraic(&square.to_algebraic().unwrap()), Ok(square));
    }
});
