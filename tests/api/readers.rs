//! Grids, FENs, Moving AI maps and algebraic squares, as people really save and type them.

use leapers::{Board, Error, Moves, Result, Square, Terrain, Wrap};
use proptest::prelude::*;

use crate::assert_refused;
use crate::worlds::{seeded, worlds};

fn grid(text: &str) -> Result<Board> {
    text.parse()
}

fn bits(text: &str) -> Result<Board> {
    Board::from_text(text, |_, symbol| match symbol {
        '0' => Some(Terrain::Open),
        '1' => Some(Terrain::Blocked),
        _ => None,
    })
}

/// Takes all but the separators, so that only the layout can be at fault.
fn lenient(text: &str) -> Result<Board> {
    Board::from_text(text, |_, symbol| {
        (!" \t,;".contains(symbol)).then_some(Terrain::Open)
    })
}

fn fen(text: &str) -> Result<Board> {
    Board::from_fen(text, |_, letter| {
        if letter.is_uppercase() {
            Terrain::Blocked
        } else {
            Terrain::Stop
        }
    })
}

/// The same text as other editors and systems save it.
fn as_saved(text: &str) -> [String; 6] {
    [
        text.into(),
        format!("{text}\n"),
        format!("\u{FEFF}{text}\n").replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\n \n{text}\n\t\n\n"),
        text.replace('\n', " \n") + " ",
    ]
}

#[test]
fn grids_read_the_same_however_they_are_saved() {
    let terrain = [
        Terrain::Open,
        Terrain::Blocked,
        Terrain::Stop,
        Terrain::Pass,
        Terrain::Stop,
        Terrain::Open,
    ];
    let expected = Board::from_fn(3, 2, |at| terrain[(3 * at.y + at.x) as usize]);
    for text in [
        ".#x\n~X.",
        ". # x\n~ x .",
        ".,#,x\n~,x,.",
        ".; #; x;\n~; x; .;",
        ".\t#\tx\n~\tx\t.",
        "  .#x\n  ~x.",
        ",,\n.,#,x\n~,x,.\n,,",
    ] {
        as_saved(text)
            .iter()
            .for_each(|text| assert_eq!(grid(text), expected, "{text:?}"));
    }
}

#[test]
fn a_caret_is_a_trap() {
    for text in ["^.", "^ .", "^,."] {
        assert_eq!(
            grid(text),
            Board::from_cells(2, &[Terrain::Trap, Terrain::Open], |&terrain| terrain)
        );
    }
}

#[test]
fn a_legend_may_take_spaces_and_sees_each_square() {
    let mut marks = Vec::new();
    let board = Board::from_text("\n   \n#é \n", |at, symbol| {
        marks.extend((symbol == 'é').then_some(at));
        Some(if symbol == '#' {
            Terrain::Blocked
        } else {
            Terrain::Open
        })
    });
    assert_eq!((board, marks), (grid("...\n#.."), vec![Square::new(1, 1)]));
}

fn sokoban(text: &str) -> Result<Board> {
    Board::from_text(text, |_, symbol| match symbol {
        '#' => Some(Terrain::Blocked),
        ' ' | '@' | '+' | '$' | '*' | '.' => Some(Terrain::Open),
        _ => None,
    })
}

#[test]
fn short_rows_are_padded_where_spaces_are_squares() {
    for (level, expected) in [
        (
            "####\n#  ###\n#    #\n######",
            "####..\n#..###\n#....#\n######",
        ),
        ("  ###\n###@#\n#.$##\n####", "..###\n###.#\n#..##\n####."),
        ("#####\n###\n#\n# #", "#####\n###..\n#....\n#.#.."),
        ("###\n# #\n\n \n##", "###\n#.#\n...\n...\n##."),
        ("##\n \n#", "##\n..\n#."),
        ("##  \n# #", "##..\n#.#."),
        ("@ $\n#", "...\n#.."),
        ("\t##\n\t# #", "##.\n#.#"),
        (",,\n#, ,#\n#,#\n,,", "#.#\n##."),
    ] {
        let expected = grid(expected).unwrap();
        // The last form adds a space to each row, which here is a square.
        for text in &as_saved(level)[..5] {
            assert_eq!(sokoban(text).as_ref(), Ok(&expected), "{text:?}");
        }
    }
}

#[test]
fn a_legend_sees_the_padding_once_and_in_row_major_order() {
    let mut calls = Vec::new();
    let board = Board::from_text("\n##\n\n#é #\n###\n\n", |at, symbol| {
        calls.push((at, symbol));
        Some(if symbol == ' ' {
            Terrain::Pass
        } else {
            Terrain::Open
        })
    });
    assert_eq!(board, grid("..~~\n~~~~\n..~.\n...~"));
    let squares = (0..16).map(|index| Square::new(index % 4, index / 4));
    assert_eq!(
        calls,
        squares.zip("##      #é #### ".chars()).collect::<Vec<_>>()
    );
}

#[test]
fn spaces_that_separate_bring_no_padding() {
    let mut calls = String::new();
    let board = Board::from_text(". #\n#  .", |_, symbol| {
        calls.push(symbol);
        (symbol != ' ').then_some(if symbol == '#' {
            Terrain::Blocked
        } else {
            Terrain::Open
        })
    });
    assert_eq!((board, calls.as_str()), (grid(".#\n#."), ". ##  ."));
    assert_refused(bits("0 1 0\n0 1"), (2, 4), "ragged");
    assert_refused(bits("010\n 01"), (2, 4), "ragged");
}

#[test]
fn a_text_without_spaces_is_not_padded() {
    assert_refused(sokoban("####\n#@.#\n###"), (3, 4), "ragged");
    assert_refused(sokoban(" \n####\n#@.#\n###\n "), (4, 4), "ragged");
    assert_refused(sokoban("##\n\n##"), (2, 1), "blank line");
}

#[test]
fn only_a_full_row_of_spaces_around_a_grid_is_floor() {
    assert_eq!(sokoban("   \n###\n##\n   "), grid("...\n###\n##.\n..."));
    assert_eq!(sokoban("  \n###\n###\n  "), grid("###\n###"));
    assert_eq!(sokoban("  \n  "), grid("..\n.."));
    assert_refused(sokoban("# #\n###\n     "), (3, 1), "ragged");
    let tabs = Board::from_text("\t\n #", |_, symbol| {
        (symbol != ' ').then_some(Terrain::Open)
    });
    assert_eq!(tabs, grid(".\n."));
}

#[test]
fn separators_do_not_widen_a_grid_of_spaces() {
    for text in ["# #\n# #,", "# #\n\t# #", "#, ,#,\n#, ,#"] {
        assert_eq!(sokoban(text), grid("#.#\n#.#"), "{text:?}");
    }
    let all = |text| Board::from_text(text, |_, _| Some(Terrain::Open));
    assert_eq!(all("   \n,, \n#,#"), grid("...\n...\n..."));
    assert_refused(all("##\n# ,#"), (2, 5), "ragged");
}

#[test]
fn a_title_is_not_padded_into_a_row() {
    for title in ["Level 1", "; 1", "1", "5 3", "Level #1"] {
        let text = format!("{title}\n#####\n#@ .#\n#####");
        assert_refused(
            Board::from_text(&text, |_, _| Some(Terrain::Open)),
            (2, 6),
            "title line",
        );
    }
    assert_refused(sokoban("Level 1\n####\n#@ .#\n#####"), (1, 1), "title line");
    assert_refused(sokoban("####\n#@ .#\n#####\nTitle: One"), (4, 1), "'T'");
    assert_eq!(
        Board::from_text("S #\n#", |_, _| Some(Terrain::Open)),
        grid("...\n...")
    );
}

#[test]
fn a_first_row_of_digits_is_a_row_if_the_legend_takes_it() {
    assert_eq!(lenient("2 2\n0 1\n1 0"), grid("..\n..\n.."));
    assert_refused(grid("2 2\n..\n.."), (1, 1), "title line");
}

#[test]
fn doubtful_grids_are_refused_by_name() {
    assert_refused(
        grid("\n...\r\n.?."),
        (3, 2),
        "'?' is not in the legend `. # x X ~ ^`",
    );
    assert_refused(grid(".?.\n..."), (1, 2), "'?'");
    assert_refused(grid("...\n...\n.."), (3, 3), "ragged");
    assert_refused(grid("...\n...."), (2, 5), "ragged");
    assert_refused(grid(".,,.\n.,.,."), (1, 3), "empty cell");
    assert_refused(grid(".;.;\n;.;."), (2, 1), "empty cell");
    assert_refused(grid(".,##,.\n##,.,."), (1, 4), "cells of different lengths");
    assert_refused(grid("..\n\n.."), (2, 1), "blank line");
    assert_refused(grid("Level 1\n..\n.."), (1, 1), "title line");
    assert_refused(grid("2 2\n\n..\n.."), (1, 1), "title line");
    assert_refused(
        Board::from_text("My maze\n..\n..", |_, _| Some(Terrain::Open)),
        (2, 3),
        "title line",
    );
    assert_refused(grid("0 1\n1 0"), (1, 1), "from_text");
    assert_refused(
        grid("\".\",\"#\"\n\".\",\".\""),
        (1, 1),
        "'\"' is not in the legend",
    );
    assert_refused(grid(" \n"), (1, 1), "no squares");
}

#[test]
fn a_number_is_not_several_squares() {
    for separator in [" ", "\t", ",", ";", ", ", "  "] {
        let column = 2 + separator.len();
        let apart = |text: &str| text.replace(' ', separator);
        assert_refused(
            bits(&apart("0 100 0\n100 0 0")),
            (1, column),
            "\"100\" is not several squares",
        );
        assert_refused(bits(&apart("10 11\n11 10")), (1, 1), "from_cells");
        assert_refused(bits(&apart("0 0 0\n0 10")), (2, column), "from_cells");
        assert_refused(bits(&apart("0 255\n0 0")), (1, column), "from_cells");
        assert_refused(bits(&apart("0 1\n10")), (2, 1), "from_cells");
        for number in ["-1", "0.5", "1e3"] {
            assert_refused(
                lenient(&apart(&format!("0 {number}\n{number} 0"))),
                (1, column),
                number,
            );
        }
    }
    for text in ["0,0;1,0", "0,0\t1,0", "0 1;1 0"] {
        assert_refused(bits(text), (1, 5), "mixes separators");
    }
}

#[test]
fn digits_that_are_squares_still_read() {
    for text in [
        "010\n000",
        "  010\n\t000",
        "010,\n000,",
        "0 1 0\n0\t0 0",
        "0, 1, 0,\n0;0;0",
        "0\t\t1\t0\n0\t\t0\t0\t",
    ] {
        as_saved(text)
            .iter()
            .for_each(|text| assert_eq!(bits(text), grid(".#.\n..."), "{text:?}"));
    }
    assert_eq!(lenient("-1 --\n.1 2."), grid("....\n...."));
    assert_eq!(
        Board::from_text("10 1", |_, _| Some(Terrain::Open)),
        grid("....")
    );
}

#[test]
fn an_empty_cell_between_tabs_is_refused() {
    assert_refused(bits("0\t\t1\n0\t1\t"), (1, 3), "empty cell");
    assert_refused(bits("0\t1\n0\t\t1"), (2, 3), "empty cell");
    assert_refused(bits("\t0\t1\n0\t1\t"), (1, 1), "empty cell");
    assert_eq!(bits("0\t1\n\t\t1\t0"), grid(".#\n#."));
}

#[test]
fn spaces_drawn_as_floor_are_refused() {
    let mazes = [
        ("# #\n# #\n# #", (1, 2)),
        ("#####\n#   #\n#####", (2, 2)),
        ("## #\n# ##", (1, 3)),
        ("  # # #\r\n  # # #\r\n", (1, 4)),
        ("#x #\n# x#", (1, 3)),
        ("#x  #\n#~  #", (1, 3)),
        (" ##\n##", (1, 1)),
        ("x# \n #x", (1, 3)),
        ("   \n # \n   ", (1, 1)),
        ("###\n   \n###", (2, 1)),
        ("# .#\n#. #", (1, 2)),
        ("#####\n# . #\n#####", (2, 2)),
    ];
    for (text, place) in mazes {
        assert_refused(grid(text), place, "spaces seem to be floor");
        assert_refused(grid(text), place, "from_text");
    }
}

#[test]
fn spaces_between_squares_still_read() {
    let grids = [
        "# # #\n# . #",
        ".. #.\n#. ..",
        "# x\n~ #",
        "#x #x\n~~ ##",
        ".  # .\n# .  .",
        "#, #\n#, #",
        "#\t#\n#\t#",
        "  ##\n  ##",
        ". #\n    # .",
        "#",
    ];
    for text in grids {
        let expected = grid(&text.replace([' ', '\t', ','], "")).unwrap();
        as_saved(text)
            .iter()
            .for_each(|text| assert_eq!(grid(text).as_ref(), Ok(&expected), "{text:?}"));
    }
}

#[test]
fn a_bad_first_line_is_named_and_gets_a_hint() {
    for (text, column, cell) in [
        ("NaN,1,0,0\n0,0,1,0", 1, "NaN"),
        ("0 null\n0 1", 3, "null"),
        ("NA;NA\n0;1", 1, "NA"),
        ("0\twall\twall\n0\t1\t1", 3, "wall"),
    ] {
        assert_refused(bits(text), (1, column), &format!("in the cell {cell:?}"));
    }
    for text in [
        "a,b,c\n0,1,0",
        "Level 1\n0,1",
        "Level 1,,\n0,1,0",
        "0,1,2,3\n0,0,1,0",
        "10 3\n010",
        "2 2\n0 1\n1 0",
    ] {
        let message = bits(text).unwrap_err().to_string();
        assert!(message.contains("title line"), "{message}");
    }
    let later = bits("0,1\n0,1\n0,x").unwrap_err().to_string();
    assert!(!later.contains("title"), "{later}");
}

#[test]
fn a_ninth_part_of_pieces_is_a_pocket() {
    let ranks = "4k3/8/8/8/8/8/8/4K3";
    for pocket in ["PPPPnnbq", "", "Q", "PPPPPPPPppppRRnb"] {
        for fields in ["", " w - - 0 1"] {
            assert_eq!(
                fen(&format!("{ranks}/{pocket}{fields}")),
                fen(ranks),
                "{pocket}"
            );
        }
    }
    for (more, height) in [
        ("8", 9),
        ("RNBQKBNR", 9),
        ("PPPP4", 9),
        ("PPPPPPPP/RNBQQBNR", 10),
        ("PPPPPPPP[q]", 9),
    ] {
        assert_eq!(
            fen(&format!("{ranks}/{more} w")).map(|board| board.height()),
            Ok(height),
            "{more}"
        );
    }
    assert_refused(fen("8/8/8/8/8/8/8/PPP w"), (1, 18), "3 squares");
    assert_refused(fen("8/8/8/8/8/8/8/8/PK w"), (1, 19), "2 squares");
    assert_refused(fen("9/9/9/9/9/9/9/9/PP w"), (1, 19), "2 squares");
}

#[test]
fn engine_commands_are_no_fens() {
    for text in [
        "startpos",
        "position startpos moves e2e4",
        "position fen 8/8 w",
        "StartPos",
        "go depth 9",
        "isready",
    ] {
        assert_refused(fen(text), (1, 1), "an engine command, not a FEN");
    }
    assert_eq!(
        [fen("KNR2rnk"), fen("go w - - 0 1")],
        [grid("###..xxx"), grid("xx")]
    );
}

#[test]
fn pgn_tags_are_no_fens() {
    let tag = r#"[FEN "8/8/8/8/8/8/8/K6k w - - 0 1"]"#;
    assert_refused(fen(tag), (1, 1), "a PGN tag, not a FEN");
    let game = format!("\u{FEFF}\r\n  [Event \"?\"]\r\n{tag}\r\n");
    assert_refused(fen(&game), (2, 3), "a PGN tag, not a FEN");
}

#[test]
fn a_star_in_a_fen_is_a_wall_and_no_piece() {
    let board = Board::from_fen("k1*/3/K2", |_, letter| {
        if letter == '*' {
            unreachable!()
        } else {
            Terrain::Stop
        }
    });
    assert_eq!(board, grid("x..\n...\nx.#"));
    assert_refused(fen("*~"), (1, 2), "'~'");
}

#[test]
fn fens_of_every_family_are_read() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for text in as_saved(start) {
        let mut kings = Vec::new();
        let board = Board::from_fen(&text, |at, letter| {
            kings.extend(
                letter
                    .eq_ignore_ascii_case(&'k')
                    .then(|| (letter, at.to_algebraic().unwrap())),
            );
            Terrain::Stop
        });
        assert_eq!(
            (board.map(|board| board.height()), kings),
            (Ok(8), vec![('k', "e8".into()), ('K', "e1".into())])
        );
    }
    let xiangqi =
        fen("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1").unwrap();
    assert_eq!(
        (xiangqi.width(), xiangqi.height(), xiangqi.terrain((1, 2))),
        (9, 10, Some(Terrain::Blocked))
    );
    assert_eq!(
        fen("+p11/Q~10k[Pp] b 2P 1"),
        grid("#..........x\nx...........")
    );
    assert_eq!(fen("1k/2 w - - c0 \"1/2-1/2\";"), grid("..\n.x"));
}

#[test]
fn doubtful_fens_are_refused_before_the_callback_runs() {
    let refusals = [
        ("k2/2", 5, "2 squares, but the first has 3"),
        ("2//2", 3, "no squares"),
        ("2/2/", 5, "no squares"),
        ("k01", 2, "'0'"),
        ("k?", 2, "'?'"),
        ("2~", 2, "'~'"),
        ("+2", 1, "promotion"),
        ("2/2[Q", 4, "holdings"),
        ("2 / 2", 3, "no spaces"),
        ("8/8 8/8 w", 6, "no spaces"),
        ("8/8[Q]8/8", 8, "more ranks"),
        ("FEN 3/3", 6, "must come first"),
    ];
    for (text, column, words) in refusals {
        assert_refused(
            Board::from_fen(text, |_, _| unreachable!()),
            (1, column),
            words,
        );
    }
    assert_refused(fen("2/2\n2/2"), (2, 1), "one line");
}

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.";

#[test]
fn maps_read_the_same_however_they_are_saved() {
    for text in as_saved(MAP).into_iter().chain([
        MAP.to_lowercase(),
        MAP.to_uppercase(),
        MAP.replace(' ', "\t"),
    ]) {
        assert_eq!(Board::from_moving_ai(&text), grid("...#\n###."), "{text:?}");
    }
}

#[test]
fn multi_agent_maps_need_no_type_and_may_mark_floor_with_e() {
    let untyped = "height 2\nwidth 3\nmap\nE@S\nT.e";
    for text in as_saved(untyped)
        .into_iter()
        .chain([untyped.to_uppercase(), format!("type octile\n{untyped}")])
    {
        assert_eq!(Board::from_moving_ai(&text), grid(".#.\n#.."), "{text:?}");
    }
    assert_refused(
        Board::from_moving_ai(&format!("type tile\n{untyped}")),
        (1, 6),
        "\"tile\"",
    );
    assert_refused(
        Board::from_moving_ai(&format!("Warehouse\n{untyped}")),
        (1, 1),
        "\"Warehouse\"",
    );
    assert_refused(
        Board::from_moving_ai(&untyped.replace('T', "?")),
        (5, 1),
        "'?' is none of . G S E @",
    );
}

#[test]
fn maps_that_contradict_their_header_are_refused() {
    let changed = |from, to| Board::from_moving_ai(&MAP.replace(from, to));
    assert_refused(changed("octile", "octile-corner"), (1, 6), "octile-corner");
    assert_refused(
        changed("height 2", "height 2000000000"),
        (7, 1),
        "after 2 rows",
    );
    assert_refused(changed("width 4", "width 2000000000"), (5, 5), "4 squares");
    assert_refused(changed("height 2", "height 1"), (6, 1), "more rows");
    assert_refused(changed("height 2", "height 0"), (2, 8), "\"0\"");
    assert_refused(changed("width", "wide"), (3, 1), "`width W`");
    assert_refused(changed("T", "#"), (6, 2), "'#'");
    assert_refused(Board::from_moving_ai("type octile\n"), (2, 1), "`height H`");
}

#[test]
fn algebraic_squares() {
    assert_eq!(
        ["a1", "E4", " j10\r\n", "z2147483648"].map(Square::from_algebraic),
        [(0, 0), (4, 3), (9, 9), (25, i32::MAX)].map(|at| Ok(at.into()))
    );
    for (text, column) in [
        ("4e", 1),
        ("é4", 1),
        ("e", 2),
        ("e0", 2),
        ("e04", 2),
        ("e+4", 2),
        (" e4x", 3),
        ("aa1", 2),
        ("a2147483649", 2),
    ] {
        assert_refused(Square::from_algebraic(text), (1, column), "expected");
        assert_refused(text.parse::<Square>(), (1, column), "expected");
    }
    assert_eq!(" E4\n".parse(), Ok(Square::new(4, 3)));
    assert_eq!(
        [(26, 0), (-1, 0), (0, -1)].map(|at| Square::from(at).to_algebraic()),
        [None, None, None]
    );
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_printed_board_reads_back_equal(world in worlds((1..20, 1..20), Just(Vec::new()))) {
        let board = world.board().with_wrap(Wrap::None);
        prop_assert_eq!(grid(&board.to_string())?, board);
    }

    #[test]
    fn stripping_trailing_spaces_changes_no_level(inner in prop::collection::vec("[# $]{6}", 0..6)) {
        let rows = [vec!["  #   ".into()], inner, vec!["# ####".into()]].concat();
        let stripped: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
        prop_assert_eq!(sokoban(&stripped.join("\n"))?, grid(&rows.join("\n").replace([' ', '$'], "."))?);
    }

    #[test]
    fn a_named_square_reads_back_equal(x in 0..26, y in 0..=i32::MAX) {
        prop_assert_eq!(Square::from_algebraic(&Square::new(x, y).to_algebraic().unwrap())?, Square::new(x, y));
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_within_it(text in prop_oneof![
        "\\PC{0,12}",
        "[.#x~^01 ,;\t\r\n\u{FEFF}é]{0,24}",
        "[kQ*+~/0-9\\[\\] ]{0,8}",
        "type octile\nheight [0-3]\nwidth [0-3]\nmap\n[.@é \r\n]{0,9}",
    ]) {
        let errors = [
            grid(&text).err(),
            bits(&text).err(),
            lenient(&text).err(),
            sokoban(&text).err(),
            fen(&text).err(),
            Board::from_moving_ai(&text).err(),
            Moves::from_betza(&text).err(),
            Square::from_algebraic(&text).err(),
        ];
        for error in errors.into_iter().flatten() {
            let within = |place: usize| (1..=text.chars().count() + 2).contains(&place);
            prop_assert!(
                matches!(error, Error::Limit { .. })
                    || matches!(error, Error::Parse { line, column, .. } if within(line) && within(column)),
                "{}",
                error
            );
        }
    }
}
