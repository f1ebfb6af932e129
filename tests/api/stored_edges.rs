//! The serde forms of edges. The samples are a promise to users: never change them.

use leapers::pieces::King;
use leapers::{Board, Edge, Move, Moves, Square, Wrap};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::edges::with_another_past;
use crate::laws::small;
use crate::oracle::World;
use crate::questions::priced;
use crate::worlds::{edged, seeded};

/// The board of docs/stored.md.
fn documented() -> Board {
    let mut board = Board::new(3, 2).unwrap();
    board.set_edge((2, 1), (0, 0), Edge::Link(1)).unwrap();
    board.set_edge((1, 0), (2, 0), Edge::Blocked).unwrap();
    board.set_edge((1, 1), (2, 1), Edge::Extra(5)).unwrap();
    board
}

#[test]
fn the_samples_of_version_3_are_read_and_written_unchanged() {
    let mut ring = ".#^"
        .parse::<Board>()
        .unwrap()
        .with_wrap(Wrap::X)
        .with_costs(|at| 1 + at.x as u16)
        .unwrap();
    ring.set_edge_both_ways((2, 0), (0, 0), Edge::Blocked)
        .unwrap();
    let mut vast = Board::new(1 << 14, 1 << 14).unwrap();
    vast.set_edge((16_383, 16_383), (0, 1), Edge::Link(u16::MAX))
        .unwrap();
    let values = (
        [Edge::Open, Edge::Blocked, Edge::Extra(300), Edge::Link(1)],
        documented(),
        ring,
        vast,
    );
    let (text, bytes) = (
        include_str!("../data/stored-v3.json"),
        include_bytes!("../data/stored-v3.postcard"),
    );
    assert_eq!(
        serde_json::to_string(&values).unwrap(),
        text.replace(char::is_whitespace, "")
    );
    assert_eq!(values, serde_json::from_str(text).unwrap());
    assert_eq!(postcard::to_allocvec(&values).unwrap(), bytes);
    assert_eq!(values, postcard::from_bytes(bytes).unwrap());
}

#[test]
fn the_manual_spells_out_a_board_as_it_is_written() {
    let blocks = include_str!("../../docs/stored.md")
        .split("```")
        .skip(1)
        .step_by(2);
    let blocks: Vec<_> = blocks
        .map(|block| {
            block
                .trim_start_matches("text")
                .replace(char::is_whitespace, "")
        })
        .collect();
    let bytes = postcard::to_allocvec(&documented()).unwrap();
    let hex = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(blocks, [serde_json::to_string(&documented()).unwrap(), hex]);
}

#[test]
fn only_a_board_has_a_version_3() {
    let errors = [
        serde_json::from_str::<Move>(r#"[3, [1, 0], [], 1, "plain", 1]"#).unwrap_err(),
        serde_json::from_str::<Moves>(r#"{"version": 3, "moves": []}"#).unwrap_err(),
    ];
    for error in errors {
        assert!(
            error
                .to_string()
                .contains("version 3 is unknown: this release reads versions 1 to 2"),
            "{error}"
        );
    }
}

#[test]
fn a_height_map_takes_a_few_bytes_an_edge() {
    let height = |at: Square| (at.x * at.x + 3 * at.y * at.x + at.y) % 7;
    let climb = |from, to| match height(to) - height(from) {
        3.. => Edge::Blocked,
        rise => Edge::Extra(rise.unsigned_abs() as u16),
    };
    let board = Board::new(90, 70).unwrap().with_edges(King, climb).unwrap();
    let (edges, bytes) = (
        board.edges().count(),
        postcard::to_allocvec(&board).unwrap().len(),
    );
    assert!(
        edges > 30_000 && bytes <= 3 * edges,
        "{bytes} bytes for {edges} edges"
    );
}

#[test]
fn many_offsets_from_one_square_are_read_in_any_order() {
    let mut board = Board::new(100, 100).unwrap();
    let hub = Square::new(40, 60);
    for to in board.squares().filter(|&to| to != hub) {
        let edges = [Edge::Blocked, Edge::Extra(3), Edge::Link(2)];
        let edge = edges[(to.x + to.y) as usize % 3];
        board.set_edge(hub, to, edge).unwrap();
    }
    let mut form = json!(board);
    let groups = form["edges"].as_array_mut().unwrap();
    assert_eq!(groups.len(), 9999);
    assert_eq!(groups[0]["offset"], json!([-40, -60]));
    groups.reverse();
    assert_eq!(serde_json::from_value::<Board>(form).unwrap(), board);
}

#[test]
fn stored_edges_are_validated() {
    let group = |offset: [i32; 2], starts: Value| json!([{ "offset": offset, "starts": starts }]);
    let refusals = [
        (
            "edges",
            group([1, 0], json!([[2, "blocked"]])),
            "bad edge: square (3, 0) is off",
        ),
        (
            "edges",
            group([0, -1], json!([[5, "blocked"], [0, "blocked"]])),
            "bad edge: square (0, 2) is off",
        ),
        (
            "edges",
            group([1, 0], json!([[u32::MAX, "blocked"]])),
            "is off",
        ),
        (
            "edges",
            group([i32::MAX, i32::MIN], json!([[4, "blocked"]])),
            "is off",
        ),
        (
            "edges",
            group([0, 0], json!([[4, "blocked"]])),
            "from square (1, 1) to itself",
        ),
        (
            "edges",
            group([1, 0], json!([[0, { "link": 0 }]])),
            "the link from (0, 0) to (1, 0) has a cost of 0",
        ),
        (
            "edges",
            group([1, 0], json!([[0, { "extra": 65_536 }]])),
            "65536",
        ),
        ("edges", group([1, 0], json!([[0, "bridge"]])), "`bridge`"),
        ("edges", group([1, 0], json!([[0]])), "invalid length 1"),
        (
            "edges",
            json!([{ "offset": [1, 0] }]),
            "missing field `starts`",
        ),
        (
            "edges",
            json!([{ "offset": [1, 0], "starts": [], "ends": [] }]),
            "unknown field `ends`",
        ),
        ("version", json!(2), "unknown field `edges`"),
        ("height", json!(i32::MAX), "bad edge: too many squares"),
    ];
    for (field, value, words) in refusals {
        let mut board = json!(documented());
        board[field] = value;
        let error = serde_json::from_value::<Board>(board)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
    let error = serde_json::from_str::<Board>(r#"[3, 1, 1, "none", [], []]"#).unwrap_err();
    assert!(
        error.to_string().contains("missing field `edges`"),
        "{error}"
    );

    let bytes = postcard::to_allocvec(&documented()).unwrap();
    for len in 0..bytes.len() {
        assert_eq!(
            postcard::from_bytes::<Board>(&bytes[..len]),
            Err(postcard::Error::DeserializeUnexpectedEnd)
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn boards_with_edges_come_back_equal(world in edged(priced(small())), seed: u64) {
        let (board, sorted) = (world.board(), json!(world.board()));
        prop_assert_eq!(&serde_json::from_str::<Board>(&sorted.to_string())?, &board);
        prop_assert_eq!(sorted["version"] == 3, !world.edges.is_empty());
        let bytes = postcard::to_allocvec(&with_another_past(&world, seed)).unwrap();
        prop_assert_eq!(&postcard::to_allocvec(&board).unwrap(), &bytes);
        prop_assert_eq!(postcard::from_bytes(&bytes), Ok(board));

        // A board that lost its edges is written as one that never had any.
        let bare = World { edges: Default::default(), ..world };
        prop_assert_eq!(json!(with_another_past(&bare, seed)), json!(bare.board()));
    }
}
