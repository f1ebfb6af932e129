//! Diagrams and heat maps.

use leapers::pieces::Wazir;
use leapers::{Board, Searcher};

#[test]
fn a_diagram_aligns_long_ranks_and_files() {
    let diagram = Board::new(28, 10)
        .unwrap()
        .distances_from(Wazir, (0, 0))
        .unwrap()
        .diagram()
        .to_string();
    let lines: Vec<_> = diagram.lines().collect();
    assert!(
        lines[0].starts_with("10  9 10")
            && lines[9].starts_with(" 1  0  1")
            && lines[10].ends_with("  z aa ab")
    );
    assert!(lines.iter().all(|line| line.len() == lines[0].len()));
}

#[test]
fn a_diagram_shows_walls_on_a_map_to_a_target() {
    let map = Searcher::new(Wazir)
        .unwrap()
        .distances_to(&"#.#x.".parse().unwrap(), (0, 0))
        .unwrap();
    assert_eq!(map.diagram().to_string(), "1 0 1 # x .\n  a b c d e");
}

#[test]
fn a_diagram_shows_traps_and_seeds_with_head_starts() {
    let (board, mut wazir) = ("#.^^.x".parse().unwrap(), Searcher::new(Wazir).unwrap());
    let seeds = [((0, 0), 7), ((5, 0), 3)];
    let first_line =
        |map: leapers::DistanceMap| map.diagram().to_string().lines().next().unwrap().to_owned();
    assert_eq!(
        first_line(wazir.distances_from_seeds(&board, seeds, None).unwrap()),
        "1  7  8 ^9 ^5  4  3"
    );
    assert_eq!(
        first_line(wazir.distances_to_seeds(&board, seeds, None).unwrap()),
        "1  7  8 ^9 ^5  4  3"
    );
    assert_eq!(
        first_line(wazir.distances_from(&board, (1, 0)).unwrap()),
        "1  #  0 ^1  ^  .  x"
    );
}

#[cfg(feature = "svg")]
mod svg {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use leapers::{Error, Knight, Terrain};

    use super::*;

    #[test]
    fn a_small_map_has_its_numbers_marks_and_key() {
        let map = "..#\n.~x"
            .parse::<Board>()
            .unwrap()
            .distances_from(Wazir, (0, 0))
            .unwrap();
        let picture = map
            .svg()
            .unwrap()
            .path([(0, 0), (1, 0)])
            .unwrap()
            .to_string();
        assert!(picture.contains(r#"<polyline points="28,28 84,28 "/>"#));
        assert!(
            picture.contains(
                r##"<text x="28" y="84" fill="#fff" dominant-baseline="central">1</text>"##
            )
        );
        assert!(
            ["source", "path", "wall", "pass", "stop", "unreachable"]
                .iter()
                .all(|key| picture.contains(&format!(">{key}</text>")))
        );
        assert!(
            map.svg()
                .unwrap()
                .chess_style()
                .path([(0, 0)])
                .unwrap()
                .to_string()
                .contains(r#"points="28,84 ""#)
        );
        assert!(matches!(
            map.svg().unwrap().path([(3, 0)]),
            Err(Error::OffBoard { .. })
        ));
    }

    #[test]
    fn the_scale_and_the_marks_follow_costs_and_head_starts() {
        let board = "#.^.."
            .parse::<Board>()
            .unwrap()
            .with_costs(|_| 10)
            .unwrap();
        let seeds = [((0, 0), 9000), ((4, 0), 500), ((3, 0), 600)];
        let map = Searcher::new(Wazir)
            .unwrap()
            .distances_from_seeds(&board, seeds, None)
            .unwrap();
        let picture = map.svg().unwrap().to_string();
        let (squares, legend) = picture.split_once(">steps</text>").unwrap();
        let labels = legend
            .split("</text>")
            .filter_map(|text| text.rsplit('>').next());
        assert!(
            labels.eq(["500", "510", "520", "9000", "9010", "source", "trap", "\n"]),
            "{legend}"
        );
        assert_eq!(
            (
                squares.matches("<circle").count(),
                squares.matches("<path").count()
            ),
            (2, 1)
        );

        let empty = Searcher::new(Wazir)
            .unwrap()
            .distances_from_seeds(&board, seeds, Some(3))
            .unwrap();
        assert!(
            !["NaN", "inf"]
                .iter()
                .any(|word| empty.svg().unwrap().to_string().contains(word))
        );
    }

    #[test]
    fn a_title_stays_text() {
        let map = Board::new(1, 1)
            .unwrap()
            .distances_from(Wazir, (0, 0))
            .unwrap();
        let picture = map
            .svg()
            .unwrap()
            .title("</text><script>a&b\0]]>")
            .to_string();
        assert!(
            picture.contains("&lt;/text&gt;&lt;script&gt;a&amp;b\u{FFFD}]]&gt;")
                && !picture.contains("<script")
        );
    }

    #[test]
    fn large_and_long_maps_stay_small_files() {
        let walled = Board::from_fn(400, 400, |at| {
            if (at.x * at.x + 7 * at.y * at.x + at.y) % 11 == 3 {
                Terrain::Blocked
            } else {
                Terrain::Open
            }
        });
        for board in [walled, Board::new(100_000, 5)] {
            let picture = board
                .unwrap()
                .distances_from(Knight, (0, 0))
                .unwrap()
                .svg()
                .unwrap()
                .to_string();
            assert!(
                picture.len() < 200_000
                    && picture.matches('<').count() < 400
                    && picture.contains("data:image/png")
            );
        }
    }

    /// The rows of the embedded PNG, with each pixel as `0xRRGGBB`.
    fn pixels(picture: &str) -> Vec<Vec<u32>> {
        let (_, data) = picture.split_once("data:image/png;base64,").unwrap();
        let file = BASE64_STANDARD
            .decode(data.split_once('"').unwrap().0)
            .unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let colour = |&[red, green, blue]: &[u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        bytes
            .chunks(frame.line_size)
            .map(|row| row.as_chunks().0.iter().map(colour).collect())
            .collect()
    }

    /// The colour of viridis at this place, from 0 for the darkest to 1.
    fn viridis(place: f64) -> u32 {
        let (red, green, blue) = colorous::VIRIDIS.eval_continuous(place).into_tuple();
        u32::from_be_bytes([0, red, green, blue])
    }

    const WALL: u32 = 0x121212;
    const UNREACHABLE: u32 = 0xF4F1EA;

    #[test]
    fn a_large_map_has_a_pixel_of_the_right_colour_for_each_square() {
        // Two walls shut off the top right corner.
        let mut board = Board::new(400, 301).unwrap();
        board.set((398, 0), Terrain::Blocked).unwrap();
        board.set((399, 1), Terrain::Blocked).unwrap();
        let map = board.distances_from(Wazir, (1, 0)).unwrap();
        let mut rows = pixels(&map.svg().unwrap().to_string());
        assert_eq!((rows[0].len(), rows.len()), (400, 301));
        assert_eq!(
            [rows[0][398], rows[1][399], rows[0][399]],
            [WALL, WALL, UNREACHABLE]
        );
        // The source, a square 349 steps from it, and the farthest at 698.
        assert_eq!(
            [rows[0][1], rows[49][301], rows[300][399]],
            [1.0, 0.55, 0.1].map(viridis)
        );

        rows.reverse();
        assert!(pixels(&map.svg().unwrap().chess_style().to_string()) == rows);
    }

    #[test]
    fn a_long_map_is_sampled_from_end_to_end() {
        let board = Board::from_fn(4096, 2, |at| {
            if at.x == 2048 {
                Terrain::Blocked
            } else {
                Terrain::Open
            }
        })
        .unwrap();
        let rows = pixels(
            &board
                .distances_from(Wazir, (0, 0))
                .unwrap()
                .svg()
                .unwrap()
                .to_string(),
        );
        assert_eq!((rows[0].len(), rows.len()), (1024, 2));
        assert_eq!(
            [rows[0][0], rows[0][256], rows[0][512], rows[1][1023]],
            [viridis(1.0), viridis(0.55), WALL, UNREACHABLE]
        );
    }
}
