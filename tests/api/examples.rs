//! The examples, run as programs.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

/// Builds the examples as this test was built, which is no work after a whole `cargo test`.
static PROGRAMS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let features = [
        ("std", cfg!(feature = "std")),
        ("num-bigint", cfg!(feature = "num-bigint")),
        ("rayon", cfg!(feature = "rayon")),
        ("serde", cfg!(feature = "serde")),
        ("svg", cfg!(feature = "svg")),
    ];
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args([
            "build",
            "--examples",
            "--profile=test",
            "--message-format=json",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args((!cfg!(feature = "std")).then_some("--no-default-features"));
    cargo.args(
        features
            .iter()
            .filter(|(_, on)| *on)
            .map(|(name, _)| format!("--features={name}")),
    );
    let output = cargo.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .flatten();
    messages
        .filter_map(|message| {
            Some((
                message["target"]["name"].as_str()?.into(),
                message["executable"].as_str()?.into(),
            ))
        })
        .collect()
});

fn start(name: &str, arguments: &[&str]) -> Child {
    Command::new(&PROGRAMS[name])
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(mut child: Child, input: &str) -> Output {
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn answer(name: &str, arguments: &[&str], input: &str) -> String {
    let output = finish(start(name, arguments), input);
    assert_eq!(
        (
            output.status.code(),
            &*String::from_utf8_lossy(&output.stderr)
        ),
        (Some(0), "")
    );
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_fails(name: &str, arguments: &[&str], input: &str, words: &str) {
    let output = finish(start(name, arguments), input);
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (
            output.status.code(),
            output.stdout.len(),
            error.lines().count()
        ),
        (Some(1), 0, 1),
        "{error}"
    );
    assert!(error.contains(words), "{error}");
}

#[test]
fn knight_distances() {
    let run = |input| answer("knight_distances", &[], input);
    assert_eq!(
        run("3 3 1 1"),
        "0    3    2    \n3    -1   1    \n2    1    4    \n"
    );
    assert_eq!(
        run("\u{FEFF}2\t3\r\n2\r\n 1\r\n"),
        "-1   -1   1    \n0    -1   -1   \n"
    );
    assert!(run("400 400 1 1").ends_with("266  \n"));
    assert_eq!(run("3 30000 1 1").split_whitespace().count(), 90_000);
}

#[test]
fn knight_attack() {
    let cases = [
        ("9 9\n3 5 2 8", "2\n"),
        ("9 9 4 4 4 4", "0\n"),
        ("2 5 0 0 0 4", "2\n"),
        ("3 3 0 0 1 1", "-1\n"),
        ("1000000000 9 0 0 1 1", "4\n"),
    ];
    for (input, expected) in cases {
        assert_eq!(answer("knight_attack", &[], input), expected);
    }
}

#[test]
fn horse_race() {
    assert_eq!(answer("horse_race", &[], "12 16\n18 10"), "8\n9\n");
    assert_eq!(answer("horse_race", &[], "1 1 3 3"), "0\n1\n");
}

#[test]
fn bad_input_gets_one_line_in_the_users_terms() {
    assert_fails("knight_distances", &[], "8 8 1", "y is missing");
    assert_fails("knight_distances", &[], "8 8 1 1 7", "\"7\" is surplus");
    assert_fails("knight_distances", &[], "8 eight 1 1", "\"eight\"");
    assert_fails("knight_distances", &[], "0 8 1 1", "not 0 and 8");
    assert_fails(
        "knight_distances",
        &[],
        "2 5 3 1",
        "row 3, column 1 is off the board: rows run from 1 to 2 and columns from 1 to 5",
    );
    assert_fails(
        "knight_distances",
        &[],
        "8 8 -2147483648 1",
        "row -2147483648",
    );
    assert_fails("knight_distances", &[], "99999 99999 1 1", "limit");
    assert_fails(
        "knight_attack",
        &[],
        "4 9 0 0 4 0",
        "row 4, column 0 is off the board: rows run from 0 to 3",
    );
    assert_fails("horse_race", &[], "1 1 0 5", "row 0, column 5");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start("knight_distances", &[]);
    drop(child.stdout.take());
    let output = finish(child, "400 400 1 1");
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn chess_puzzle() {
    // The queen attacks b3 but not c2.
    assert_eq!(answer("chess_puzzle", &[], ""), "a1 c2 e3 d5\n");
    assert_eq!(
        answer(
            "chess_puzzle",
            &["7k/8/2p5/8/8/8/8/R3K3 w - - 0 1", "a1", "c6"],
            ""
        ),
        "a1 c1 c6\n"
    );
    assert_fails(
        "chess_puzzle",
        &["8/8", "a1", "c2"],
        "",
        "no piece stands on a1",
    );
}

#[test]
fn monsters_and_hex() {
    assert!(answer("monsters", &[], "").contains("turn 3: monster 1 attacks (9, 3)\n"));
    assert_eq!(
        answer("hex", &[], "")
            .lines()
            .skip(2)
            .take(2)
            .collect::<Vec<_>>(),
        [" 3 2 1 1 2 3", "3 2 1 0 1 2 3"]
    );
}

#[test]
fn roguelike() {
    let output = answer("roguelike", &[], "");
    let expected = [
        "########################",
        "#.....o.>#.....##......#",
        "#....@...#.###.##.<.#..#",
        "#.......o#.#o..##...#..#",
        "##.#####.#.###.##......#",
        "#....k.........##......#",
        "########################",
    ];
    assert_eq!(output.lines().skip(18).collect::<Vec<_>>(), expected);
}

#[test]
fn tactics() {
    let expected = [
        "heights",
        "  2 2 1 f . . # . . . . . .",
        "  2 2 1 f . . # . . m . . r",
        "  . . f . .|. . . . m m . .",
        "  . . S A .|. . e . m m . .",
        "  # # # . # . . . . . . . .",
        "  . . .+. # . . f f . . 2 2",
        "  . . .|. # . . f f . 1 2 2",
        "steps",
        "  . . f 6 5 6 # . . . . . .",
        "  . f 5 4 4 5 # . . m . . r",
        "  3 2 2 2 3|6 . . . m m . .",
        "  2 1 0 A 2|. . e . m m . .",
        "  # # # 2 # . . . . . . . .",
        "  . . 6+3 # . . f f . . . .",
        "  . . .|4 # . . f f . . . .",
        "threats",
        "  . . f f . . # ! ! ! ! ! !",
        "  . f f f . . # ! ! ! ! ! r",
        "  . . f . .|! ! ! ! ! ! ! !",
        "  . . S A .|! ! e ! ! ! ! !",
        "  # # # . # ! ! ! ! ! ! ! !",
        "  . . .+. # . ! ! ! . ! . .",
        "  . . .|. # . . f f . . . .",
        "safe moves",
        "  . . f * * * # . . . . . .",
        "  . f * * * * # . . m . . r",
        "  * * * * *|. . . . m m . .",
        "  * * * A *|. . e . m m . .",
        "  # # # * # . . . . . . . .",
        "  . . *+* # . . f f . . . .",
        "  . . .|* # . . f f . . . .",
        "a charge ends on (5, 2) after 6 steps",
        "safe high ground is 5 steps away, on (2, 1)",
    ];
    assert_eq!(
        answer("tactics", &[], "").lines().collect::<Vec<_>>(),
        expected
    );
}

/// Writes a file for `explore` to read, and returns its path.
fn saved(name: &str, text: &str) -> String {
    let file = format!("{}/explore.{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn explore_knows_hoppers_and_traps() {
    let route = |piece, board: &str, to| {
        answer("explore", &["-p", piece, "-b", board, "-t", to], "")
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    let row = saved("hurdle", "..#..");
    let corner = saved("corner", ".#\n..");
    assert_eq!(route("grasshopper", &row, "d1"), "1 move: a1 d1");
    assert_eq!(route("grasshopper", &row, "e1"), "e1 is unreachable");
    assert_eq!(route("janggi-cannon", &row, "e1"), "1 move: a1 e1");
    assert_eq!(route("puck", "5x1", "d1"), "d1 is unreachable");
    assert_eq!(route("king-no-corners", &corner, "b2"), "2 moves: a1 a2 b2");
    assert_eq!(
        route("wazir", &saved("trap", ".^."), "c1"),
        "c1 is unreachable"
    );
}

#[test]
fn explore_honours_costs() {
    let run = |arguments: &[&str]| answer("explore", arguments, "");
    assert!(
        run(&["-p", "king-no-corners", "-m", "5,7", "-t", "c2"])
            .ends_with("2 moves, 12 steps: a1 b1 c2\n")
    );
    let spellings = [
        "1,9,1\n1,2,1",
        "\u{FEFF}1;9;1;\r\n;;;\r\n1;2;1;\r\n",
        "1\t9\t1\r1\t2\t1",
        "  1  9  1\n  1  2  1\n\n",
        "191\n121",
        "\"1\", 9.0, 1e+00\n1, 2, 1",
    ];
    for text in spellings {
        let output = run(&[
            "-p",
            "wazir",
            "-b",
            "3x2",
            "-c",
            &saved("costs", text),
            "-t",
            "c1",
        ]);
        assert_eq!(
            output, "2 1 3 4\n1 0 9 5\n  a b c\n4 moves, 5 steps: a1 a2 b2 c2 c1\n",
            "{text:?}"
        );
    }
    let fen = saved("costed-fen", "1/R");
    let costs = saved("costs", "12\n3");
    assert!(
        run(&["-p", "rook", "-b", &fen, "-c", &costs, "-t", "a2"])
            .ends_with("1 move, 12 steps: a1 a2\n")
    );

    let faults = [
        (
            "1,0,1\n1,1,1",
            "line 1, cell 2: \"0\" is no whole number from 1 to 65535",
        ),
        ("1,1,1\n1,,1", "line 2, cell 2: \"\""),
        ("1;1,5;1\n1;1;1", "\"1,5\""),
        (
            "1;1.000;1\n1;1;1",
            "\"1.000\" is ambiguous: write 1 or 1000",
        ),
        ("1 65536 1\n1 1 1", "\"65536\""),
        (
            "1 1 1\n\n1 1",
            "line 3: the board is 3 wide, but this row has 2 costs",
        ),
        ("", "the board is 2 high, but the file has 0 rows"),
    ];
    for (text, words) in faults {
        assert_fails(
            "explore",
            &["-b", "3x2", "-c", &saved("costs", text)],
            "",
            words,
        );
    }
    assert_fails(
        "explore",
        &["-c", "no-such.csv"],
        "",
        "cannot read no-such.csv",
    );
    let refusal = finish(start("explore", &["-m", "0,7"]), "").stderr;
    assert!(
        String::from_utf8(refusal)
            .unwrap()
            .contains("two whole numbers from 1 to 65535")
    );
}

#[test]
fn explore_reads_walls_among_costs() {
    let board = saved("one-wall", "...#\n....");
    let costs = saved("walled-costs", "1#11\n1211");
    let output = answer("explore", &["-p", "wazir", "-b", &board, "-c", &costs], "");
    assert_eq!(output, "2 1 3 4 5\n1 0 # 5 #\n  a b c d\n");
}

#[test]
fn explore() {
    let run = |arguments: &[&str]| answer("explore", arguments, "");
    assert_eq!(
        run(&["-p", "fsW", "-b", "2x2", "-f", "1,0", "-t", "a2"]),
        "2 2 1\n1 1 0\n  a b\n2 moves: b1 a1 a2\n"
    );
    assert!(run(&["--piece", "Bishop", "--to", "a2"]).ends_with("a2 is unreachable\n"));
    assert!(run(&["--help"]).contains("xiangqi-horse"));
    let files = [
        ("grid", ".#.\n...\n"),
        ("fen", "3/Rp1 w"),
        ("map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n..."),
    ];
    for (name, text) in files {
        assert_eq!(
            run(&["-p", "rook", "-b", &saved(name, text)]),
            "2 1 2 2\n1 0 # 3\n  a b c\n"
        );
    }
    let untyped = saved("untyped", "height 2\nwidth 3\nmap\n.@E\n...");
    assert_eq!(
        run(&["-p", "rook", "-b", &untyped]),
        "2 1 2 2\n1 0 # 3\n  a b c\n"
    );
    assert_fails("explore", &["--piece", "knigt"], "", "nor one of: knight");
    assert_fails("explore", &["--to", "i9"], "", "i9 is off the 8x8 board");
}

#[test]
#[cfg(feature = "svg")]
fn the_readmes_picture_is_current() {
    assert!(
        answer("heat_map", &[], "")
            .lines()
            .eq(include_str!("../../docs/knight.svg").lines()),
        "run the example heat_map"
    );
    let file = format!("{}/explore.svg", env!("CARGO_TARGET_TMPDIR"));
    assert_eq!(answer("explore", &["--svg", &file], ""), "");
    assert!(
        std::fs::read_to_string(file)
            .unwrap()
            .contains(">knight on 8x8</text>")
    );
}

#[test]
fn warehouse() {
    let expected = [
        "......o....",
        ".###.#.###.",
        "v.o.......^",
        "v###.#.###^",
        ">>>>>>>>>>^",
        "17 ticks, and 43 of charge",
    ];
    assert!(answer("warehouse", &[], "").lines().eq(expected));
}
