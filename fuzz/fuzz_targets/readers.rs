//! No text makes a reader panic, and what is read can be written and read again.
#![no_main]

use leapers::pieces::KingNoCorners;
use leapers::{Board, Moves, Searcher, Square, Terrain};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let boards = [
        text.parse().ok(),
        Board::from_text(text, |_, symbol| (symbol > ',').then_some(Terrain::Pass)).ok(),
        Board::from_fen(text, |_, _| Terrain::Stop).ok(),
        Board::from_moving_ai(text).ok(),
        serde_json::from_str(text).ok(),
        postcard::from_bytes(text.as_bytes()).ok(),
    ];
    for board in boards
        .into_iter()
        .flatten()
        .filter(|board| board.width() < 300 && board.height() < 300)
    {
        // A text grid holds only the terrain, and the stored forms hold all.
        assert_eq!(
            board.to_string().parse(),
            Board::from_fn(board.width(), board.height(), |at| board
                .terrain(at)
                .unwrap())
        );
        assert_eq!(
            serde_json::from_str::<Board>(&serde_json::to_string(&board).unwrap()).unwrap(),
            board
        );
        assert_eq!(
            postcard::from_bytes(&postcard::to_allocvec(&board).unwrap()).as_ref(),
            Ok(&board)
        );

        // Costs that were read may pass the limit on steps.
        let (mut king, last) = (
            Searcher::new(KingNoCorners).unwrap(),
            board.squares().next_back().unwrap(),
        );
        if let Ok(steps) = king.min_steps(&board, (0, 0), last) {
            let toward = king
                .route_toward(&board, (0, 0), last, steps)
                .ok()
                .filter(|route| route.end() == last);
            let nearest = king
                .route_to_nearest(&board, (0, 0), |at| at == last, None)
                .unwrap();
            let routes = [king.route(&board, (0, 0), last).unwrap(), toward, nearest];
            assert_eq!(
                routes.map(|route| route.map(|route| route.steps())),
                [steps; 3]
            );
        }
    }
    for piece in [
        Moves::from_betza(text).ok(),
        serde_json::from_str(text).ok(),
    ]
    .into_iter()
    .flatten()
    {
        assert_eq!(
            serde_json::from_str::<Moves>(&serde_json::to_string(&piece).unwrap()).unwrap(),
            piece
        );
    }
    if let Ok(square) = Square::from_algebraic(text) {
        assert_eq!(
            Square::from_algebraic(&square.to_algebraic().unwrap()),
            Ok(square)
        );
    }
});
