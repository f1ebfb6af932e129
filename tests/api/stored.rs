//! The serde forms. The samples are a promise to users: add samples for new versions, and never change these.

use leapers::{Board, Move, Moves, Square, Terrain, Wrap};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::laws::small;
use crate::oracle::Kind;
use crate::worlds::{costed, seeded};

const VERSION_1: &str = include_str!("../data/stored-v1.json");

#[test]
fn the_samples_of_version_1_are_read_and_written_unchanged() {
    let values = (
        Square::new(4, -3),
        [
            Terrain::Open,
            Terrain::Blocked,
            Terrain::Stop,
            Terrain::Pass,
        ],
        [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both],
        Move::leap(2, 3).via(1, 2).via(0, 1).ride_up_to(5),
        Moves::from_iter([Move::leap(1, 0).ride(), Move::leap(-1, 2)]),
        ".#x\n~..".parse::<Board>().unwrap().with_wrap(Wrap::X),
        Board::new(i32::MAX, 1_000_000_000).unwrap(),
    );
    assert_eq!(
        serde_json::to_value(&values).unwrap(),
        serde_json::from_str::<Value>(VERSION_1).unwrap()
    );
    assert_eq!(values, serde_json::from_str(VERSION_1).unwrap());
    assert_eq!(
        serde_json::to_string(&values).unwrap(),
        VERSION_1.replace(char::is_whitespace, "")
    );
    let bytes = include_bytes!("../data/stored-v1.postcard");
    assert_eq!(postcard::to_allocvec(&values).unwrap(), bytes);
    assert_eq!(values, postcard::from_bytes(bytes).unwrap());
}

#[test]
fn moves_are_written_in_the_order_of_version_1() {
    let step = || Move::leap(1, 0);
    let alike = [
        step().ride(),
        step().via(1, 1).via(0, 1),
        step().via(0, 2),
        step().ride_up_to(3),
        step(),
    ];
    let idle = Moves::from_iter([step().ride_up_to(0), Move::leap(0, 0)]);
    let piece = Moves::from_iter(alike) | idle | Moves::leaper(i32::MIN, 0) | Moves::leaper(1, 2);
    assert_eq!(
        postcard::to_allocvec(&piece).unwrap(),
        include_bytes!("../data/stored-v1-order.postcard")
    );
}

#[test]
fn the_samples_of_version_2_are_read_and_written_unchanged() {
    let (step, mut costs) = (|| Move::leap(1, 0), [1, 2, 3, 4, 5, u16::MAX].into_iter());
    let rides = [
        step().land_behind_hurdle(),
        step().ride_over_hurdle().costing(2),
        step().ride_until_blocked(),
    ];
    let values = (
        Terrain::Trap,
        Move::leap(2, 3).via(0, 1).ride_up_to(5).costing(300),
        Moves::from_iter(rides) | Moves::from_offsets([(-1, 2)]),
        ".#x\n~^."
            .parse::<Board>()
            .unwrap()
            .with_wrap(Wrap::X)
            .with_costs(|_| costs.next().unwrap())
            .unwrap(),
        "^.".parse::<Board>().unwrap(),
        Board::new(1, 2)
            .unwrap()
            .with_costs(|at| 1 + 6 * at.y as u16)
            .unwrap(),
    );
    let (text, bytes) = (
        include_str!("../data/stored-v2.json"),
        include_bytes!("../data/stored-v2.postcard"),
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
fn a_board_that_lost_its_costs_and_traps_is_version_1_again() {
    let mut board = "^#"
        .parse::<Board>()
        .unwrap()
        .with_costs(|at| 1 + at.x as u16)
        .unwrap();
    board
        .set((0, 0), Terrain::Open)
        .and_then(|()| board.set_cost((1, 0), 1))
        .unwrap();
    assert_eq!(
        json!(board),
        json!({ "version": 1, "width": 2, "height": 1, "wrap": "none", "rows": [".#"] })
    );
}

#[test]
fn a_newer_version_is_named_wherever_it_comes() {
    let board = |text| serde_json::from_str::<Board>(text).unwrap_err().to_string();
    let errors = [
        board(r#"{"version": 4, "rows": {"runs": []}}"#),
        board(r#"{"floors": [{"version": 1}], "width": 1, "version": 4}"#),
        board(r#"{"height": 1, "rows": ["?", "??"], "costs": [0], "version": 4}"#),
        board(r#"{"wrap": "klein", "width": 4294967296, "rows": [[1]], "version": 4}"#),
        board(r#"{"width": "wide", "version": 4}"#),
        board("[4, 1, 1]"),
        serde_json::from_value::<Board>(json!({ "rows": [{ "runs": [] }], "version": 4 }))
            .unwrap_err()
            .to_string(),
        serde_json::from_str::<Move>(r#"{"ride": "bent", "turn": 1, "version": 4}"#)
            .unwrap_err()
            .to_string(),
        serde_json::from_str::<Moves>(r#"{"moves": [{"bend": 1, "version": 4}], "version": 4}"#)
            .unwrap_err()
            .to_string(),
    ];
    for error in errors {
        assert!(error.contains("version 4 is unknown"), "{error}");
    }
    assert_eq!(
        postcard::from_bytes::<Board>(&[4, 2, 2, 0, 0, 0]),
        Err(postcard::Error::SerdeDeCustom)
    );
    assert_eq!(
        postcard::from_bytes::<Board>(&[2, 2, 2, 0, 0, 0]).ok(),
        Board::new(1, 1).ok()
    );
}

#[test]
fn version_1_reads_as_a_list_and_with_a_capital_x() {
    assert_eq!(
        serde_json::from_str::<Board>(r#"[1, 2, 1, "none", ["X."]]"#).ok(),
        "x.".parse().ok()
    );
    assert_eq!(
        serde_json::from_str::<Move>("[1, [1, 2], [], 4]").unwrap(),
        Move::leap(1, 2).ride_up_to(4)
    );
}

#[test]
fn version_2_is_validated() {
    let board = |costs| json!({ "version": 2, "width": 2, "height": 1, "wrap": "none", "rows": [], "costs": costs });
    let board = |costs| serde_json::from_value::<Board>(board(costs)).unwrap_err();
    let step = |version, hops| json!({ "version": version, "leap": [1, 0], "legs": [], "hops": hops, "ride": "over_hurdle", "cost": 1 });
    let refusals = [
        (board(json!([1, 0])), "square (1, 0) has a cost of 0"),
        (board(json!([1, 2, 3])), "3 costs, but 2 squares"),
        (board(json!([1, 65_536])), "65536"),
        (
            serde_json::from_value::<Move>(step(2, 7)).unwrap_err(),
            "not 7",
        ),
        (
            serde_json::from_value::<Move>(step(1, u32::MAX)).unwrap_err(),
            "unknown field `ride`",
        ),
        (
            serde_json::from_value::<Moves>(json!({ "version": 1, "moves": [step(2, u32::MAX)] }))
                .unwrap_err(),
            "version 1 cannot hold leap(1, 0)",
        ),
        (
            serde_json::from_str::<Moves>(r#"{"moves": [], "moves": [], "version": 2}"#)
                .unwrap_err(),
            "duplicate field `moves`",
        ),
        (
            serde_json::from_str::<Moves>(r#"{"moves": []}"#).unwrap_err(),
            "missing field `version`",
        ),
        (
            serde_json::from_str::<Move>("[2, [1, 2], [], 4]").unwrap_err(),
            "missing field `ride`",
        ),
    ];
    for (error, words) in refusals {
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn what_is_read_is_validated() {
    let refusals = [
        ("version", json!(0), "version 0 is unknown"),
        ("version", json!(4), "version 4 is unknown"),
        ("version", json!(2), "missing field `costs`"),
        ("costs", json!([]), "unknown field `costs`"),
        ("rows", json!(["..", "^."]), "square (0, 1) is a trap"),
        ("rows", json!(["..", "..."]), "row 1 has 3 squares"),
        ("width", json!(0), "cannot be 0 × 2"),
        ("width", json!(2_000_000_000), "row 0 has 2 squares"),
        ("height", json!(3), "has 2 rows"),
        ("rows", json!(["..", ".é"]), "row 1 holds 'é'"),
        ("wrap", json!("z"), "`z`"),
        ("depth", json!(1), "`depth`"),
    ];
    for (field, value, words) in refusals {
        let mut board =
            json!({ "version": 1, "width": 2, "height": 2, "wrap": "none", "rows": ["..", ".#"] });
        board[field] = value;
        let error = serde_json::from_value::<Board>(board)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn leaps_reach_the_mirror_image_of_the_least_i32_and_no_farther() {
    let piece = Moves::rider(i32::MIN, 1);
    let text = serde_json::to_string(&piece).unwrap();
    assert_eq!(serde_json::from_str::<Moves>(&text).unwrap(), piece);
    assert!(
        serde_json::from_str::<Moves>(&text.replace("648", "649"))
            .unwrap_err()
            .to_string()
            .contains("2147483649")
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn boards_and_pieces_come_back_equal(world in prop_oneof![small(), costed(small())]) {
        let values = (world.board(), world.piece());
        prop_assert_eq!(&serde_json::from_str::<(Board, Moves)>(&serde_json::to_string(&values)?)?, &values);
        // A `Value` sorts its keys, which puts the version after the rows.
        let sorted = json!(values);
        prop_assert_eq!(&serde_json::from_str::<(Board, Moves)>(&sorted.to_string())?, &values);
        prop_assert_eq!(postcard::from_bytes::<(Board, Moves)>(&postcard::to_allocvec(&values).unwrap()), Ok(values));

        let is_old = !world.terrain.contains(&Terrain::Trap) && world.costs.iter().all(|&cost| cost == 1);
        prop_assert_eq!(&sorted[0]["version"], if is_old { 1 } else { 2 });
        if world.rules.iter().all(|rule| rule.cost == 1 && rule.kind == Kind::Ride) {
            prop_assert_eq!(&sorted[1]["version"], 1);
        }
    }
}
