//! The serde forms. The sample is a promise to users: add samples for new versions, and never change this one.

use leapers::{Board, Move, Moves, Square, Terrain, Wrap};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::laws::small;
use crate::worlds::seeded;

const VERSION_1: &str = include_str!("../data/stored-v1.json");

#[test]
fn the_sample_is_read_and_written_unchanged() {
    let values = (
        Square::new(4, -3),
        [Terrain::Open, Terrain::Blocked, Terrain::Stop, Terrain::Pass],
        [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both],
        Move::leap(2, 3).via(1, 2).via(0, 1).ride_up_to(5),
        Moves::from_iter([Move::leap(1, 0).ride(), Move::leap(-1, 2)]),
        ".#x\n~..".parse::<Board>().unwrap().with_wrap(Wrap::X),
        Board::new(i32::MAX, 1_000_000_000).unwrap(),
    );
    assert_eq!(serde_json::to_value(&values).unwrap(), serde_json::from_str::<Value>(VERSION_1).unwrap());
    assert_eq!(values, serde_json::from_str(VERSION_1).unwrap());
}

#[test]
fn what_is_read_is_validated() {
    let refusals = [
        ("version", json!(2), "version 2 is unknown"),
        ("width", json!(0), "cannot be 0 × 2"),
        ("width", json!(2_000_000_000), "row 0 has 2 squares"),
        ("height", json!(3), "has 2 rows"),
        ("rows", json!(["..", ".é"]), "row 1 holds 'é'"),
        ("wrap", json!("z"), "`z`"),
        ("depth", json!(1), "`depth`"),
    ];
    for (field, value, words) in refusals {
        let mut board = json!({ "version": 1, "width": 2, "height": 2, "wrap": "none", "rows": ["..", ".#"] });
        board[field] = value;
        let error = serde_json::from_value::<Board>(board).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn leaps_reach_the_mirror_image_of_the_least_i32_and_no_farther() {
    let piece = Moves::rider(i32::MIN, 1);
    let text = serde_json::to_string(&piece).unwrap();
    assert_eq!(serde_json::from_str::<Moves>(&text).unwrap(), piece);
    assert!(serde_json::from_str::<Moves>(&text.replace("648", "649")).unwrap_err().to_string().contains("2147483649"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn boards_and_pieces_come_back_equal(world in small()) {
        let values = (world.board(), world.piece());
        prop_assert_eq!(serde_json::from_str::<(Board, Moves)>(&serde_json::to_string(&values)?)?, values);
    }
}
