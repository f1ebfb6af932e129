//! Whole maps, by the one-shot call with its allocation.

use std::hint::black_box;

use crate::common::clock::{Contestant, contestant, race, seconds, times};
use crate::common::field::{At, Field, Random};
use crate::common::ground::Ground;
use crate::common::piece::{Piece, Rule};
use crate::common::real;
use crate::common::textbook::{self, UNREACHED};
use crate::duel::each;
use crate::{Options, expert, heading, row};

pub fn run(options: &Options) {
    heading(
        "Whole maps",
        &["work", "leapers", "textbook", "ratio", "expert", "ratio"],
    );
    let (side, seed) = (options.side, options.seed);
    let measure = |board: &str, field: &Field, piece: &Piece, sources: &[At]| {
        compare(
            options,
            &format!("{board}, {}", piece.name),
            field,
            piece,
            sources,
        )
    };
    let anywhere = |board: &str, field: &Field, piece: &Piece| {
        options
            .wants(&format!("{board}, {}", piece.name))
            .then(|| measure(board, field, piece, &field.starts(&piece.moves, seed)))?
    };
    let knight = Piece::named("knight");

    let open = Field::open(side, side);
    for piece in ["knight", "knight + elephant", "zebra"].map(Piece::named) {
        measure("open, from a corner", &open, &piece, &[(0, 0)]);
        measure(
            "open, from inside",
            &open,
            &piece,
            &[(side / 3, side * 3 / 7)],
        );
    }
    for piece in ["camel", "giraffe", "(3, 4)-leaper", "king"].map(Piece::named) {
        anywhere("open", &open, &piece);
    }
    lopsided(options, "open", &open);
    anywhere("open 8 × 8", &Field::open(8, 8), &knight);
    if options.wants("open 4000 × 4000, knight") {
        measure(
            "open 4000 × 4000",
            &Field::open(4000, 4000),
            &knight,
            &[(1333, 1714)],
        );
    }
    collected(options, &open, &knight);

    let walled = Field::random(side, side, 200, seed);
    let names = [
        "knight",
        "knight + elephant",
        "zebra",
        "camel",
        "giraffe",
        "(3, 4)-leaper",
        "king",
        "wazir",
        "ferz",
        "(2, 4)-leaper",
        "(4, 4)-leaper",
    ];
    let others = ["xiangqi horse", "rook", "queen"].map(Piece::named);
    for piece in names.map(Piece::named).into_iter().chain(others) {
        anywhere("20% walls", &walled, &piece);
    }
    lopsided(options, "20% walls", &walled);
    anywhere("1% walls", &Field::random(side, side, 10, seed), &knight);
    anywhere("20% walls, 8 × 8", &Field::random(8, 8, 200, seed), &knight);
    anywhere(
        "20% walls, 20 × 20",
        &Field::random(20, 20, 200, seed),
        &knight,
    );

    for piece in ["knight", "king"].map(Piece::named) {
        let ratios: Vec<_> = real_maps(options)
            .iter()
            .filter_map(|(name, field)| anywhere(name, field, &piece))
            .collect();
        expert::mean_row(&format!("those maps, {}", piece.name), &ratios);
    }

    let serpentine = Field::serpentine(side);
    for piece in ["wazir", "king"].map(Piece::named) {
        measure("worst: serpentine", &serpentine, &piece, &[(0, 0)]);
    }
    for (width, height) in [(3, 100_000), (100_000, 5)] {
        for piece in ["knight", "king"].map(Piece::named) {
            measure(
                &format!("worst: open {width} × {height}"),
                &Field::open(width, height),
                &piece,
                &[(0, 0)],
            );
        }
        measure(
            &format!("worst: 1% walls, {width} × {height}"),
            &Field::random(width, height, 10, seed),
            &Piece::named("king"),
            &[(1, 1)],
        );
        // These walls soon cut the narrower strip, so little is reached and setting up is most of the cost.
        anywhere(
            &format!("worst: 20% walls, {width} × {height}"),
            &Field::random(width, height, 200, seed),
            &knight,
        );
    }
    anywhere("worst: open", &open, &Piece::named("(100, 101)-leaper"));
    anywhere(
        "worst: 20% walls",
        &walled,
        &Piece::named("(100, 101)-leaper"),
    );
}

/// Forty random pieces of 8 to 12 offsets within ±4, of which it prints the slowest, the lower quartile and the median.
fn lopsided(options: &Options, board: &str, field: &Field) {
    let name = format!("{board}, 40 lopsided pieces");
    if !options.wants(&name) {
        return;
    }
    let mut random = Random(options.seed);
    let mut results: Vec<[f64; 2]> = (0..40)
        .map(|index| {
            let mut leaps = Vec::new();
            while leaps.len() < 8 + index % 5 {
                let leap = (random.below(9) - 4, random.below(9) - 4);
                if leap != (0, 0) && !leaps.contains(&leap) {
                    leaps.push(leap);
                }
            }
            let piece = Piece::new(&format!("{leaps:?}"), Rule::Leaps(leaps));
            against_textbook(field, &piece, &field.starts(&piece.moves, options.seed))
        })
        .collect();
    results.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    for (rank, [time, baseline]) in [
        ("the median", results[20]),
        ("the lower quartile", results[10]),
        ("the worst", results[0]),
    ] {
        row(&[
            &format!("{name}: {rank}"),
            &seconds(time),
            &seconds(baseline),
            &times(baseline / time),
            "",
            "",
        ]);
    }
}

/// The maps of `--maps`, each named "map" and the stem of its file.
pub fn real_maps(options: &Options) -> Vec<(String, Field)> {
    let maps = options.maps.iter().flat_map(|folder| real::maps(folder));
    maps.map(|(stem, board)| (format!("map {stem}"), Field::new(board)))
        .collect()
}

fn flat(field: &Field, piece: &Piece, from: At) -> Vec<u32> {
    let map = field.board.distances_from(&piece.moves, from).unwrap();
    map.values()
        .map(|steps| steps.unwrap_or(UNREACHED))
        .collect()
}

fn ours<'a>(field: &'a Field, piece: &'a Piece, sources: &'a [At]) -> Contestant<'a> {
    each(sources, |&from| {
        black_box(&field.board).distances_from(&piece.moves, from)
    })
}

/// The seconds of one of our maps, and of one of the textbook's.
fn against_textbook(field: &Field, piece: &Piece, sources: &[At]) -> [f64; 2] {
    let by_hand = |&from: &At| textbook::search(field, black_box(&piece.rule), from);
    assert!(
        sources
            .iter()
            .all(|&from| flat(field, piece, from) == by_hand(&from)),
        "{}: the maps differ",
        piece.name
    );
    race([ours(field, piece, sources), each(sources, by_hand)])
        .map(|time| time / sources.len() as f64)
}

/// Prints a row, and returns its ratios to the textbook search and to the expert's, if there is one for the piece.
fn compare(
    options: &Options,
    name: &str,
    field: &Field,
    piece: &Piece,
    sources: &[At],
) -> Option<(f64, Option<f64>)> {
    if !options.wants(name) {
        return None;
    }
    let [time, baseline] = against_textbook(field, piece, sources);
    let expert = expert::unit(&piece.name)
        .filter(|_| sources.iter().all(|&at| field.is_free(at)))
        .map(|unit| {
            let ground = Ground::plain(Field::new(field.board.clone()));
            expert::race_maps(name, &ground, unit, sources, ours(field, piece, sources))
        });
    let [expert_time, expert_ratio] = expert::cells(expert);
    row(&[
        name,
        &seconds(time),
        &seconds(baseline),
        &times(baseline / time),
        &expert_time,
        &expert_ratio,
    ]);
    Some((baseline / time, expert.map(|(_, ratio)| ratio)))
}

fn collected(options: &Options, field: &Field, piece: &Piece) {
    let name = "open, knight, then `values()` into a `Vec<u32>`";
    if options.wants(name) {
        assert!(
            flat(field, piece, (0, 0)) == textbook::search(field, &piece.rule, (0, 0)),
            "{name}: the maps differ"
        );
        let [time, baseline] = race([
            contestant(|| flat(field, piece, black_box((0, 0)))),
            contestant(|| textbook::search(field, &piece.rule, black_box((0, 0)))),
        ]);
        row(&[
            name,
            &seconds(time),
            &seconds(baseline),
            &times(baseline / time),
            "",
            "",
        ]);
    }
}
