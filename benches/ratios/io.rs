//! Boards in and answers out: the work before and after a search.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use leapers::pieces::{King, Knight, Queen, Wazir};
use leapers::{Board, DistanceMap, Moves, Searcher, Square};

use crate::Options;
use crate::common::clock::{consume, each};
use crate::common::contents::{Contents, with_cliffs};
use crate::common::field::{At, Field, terrain};
use crate::common::piece::Piece;
use crate::common::query::Query;
use crate::common::textbook::{Textbook, UNREACHED};
use crate::report::{duel, heading, race_row};

/// The king's leaps in the order in which `next_step` tries them.
const KING_LEAPS: [At; 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

pub fn run(options: &Options) {
    let seed = options.seed;
    let walls = Field::random(400, 400, 20, seed);
    let large = Field::random(512, 512, 20, seed);

    heading("In and out", &["by hand"]);
    if let Some(name) = options.wanted("`from_cells`, a knight's map and `write_cells`") {
        round_trip(name, &walls, seed);
    }
    if let Some(name) = options.wanted("`from_cells`, `with_edges` and a wazir's map of heights") {
        heights(name, seed);
    }
    if let Some(name) = options.wanted("a knight's map, empty, printed with `{:<5}`") {
        printed(name, &Field::empty(400, 400), seed);
    }
    if let Some(name) = options.wanted("a king's map and its flow field, 512 × 512") {
        king_flow(name, &large, seed);
    }
    if let Some(name) = options.wanted("`get` of every square") {
        reading(name, &walls, seed);
    }
    if let Some(name) = options.wanted("`next_step` of every square, king") {
        next_steps(name, &walls, Piece::King, seed, |steps, at| {
            first_nearer(&walls, steps, &KING_LEAPS, at).map(|(dx, dy)| (at.0 + dx, at.1 + dy))
        });
    }
    if let Some(name) = options.wanted("`next_step` of every square, octile(5, 7)") {
        next_steps(name, &walls, Piece::Octile(5, 7), seed, |steps, at| {
            octile_nearer(&walls, steps, at)
        });
    }

    heading(
        "A flow field without its search",
        &["`next_step` of every square"],
    );
    if let Some(name) = options.wanted("a queen's flow field, 512 × 512") {
        queen_flow(name, &large, seed);
    }

    heading("Hiding walls", &["`distances_to`"]);
    for piece in [Piece::King, Piece::Octile(5, 7)] {
        if let Some(name) =
            options.wanted(&format!("`landable_only` after `including_walls`, {piece}"))
        {
            hiding_walls(name, &walls, piece, seed);
        }
    }
}

/// Four queries for a whole map.
fn map_queries(field: &Field, piece: Piece, seed: u64) -> Vec<Query> {
    let starts = field.starts(&*piece.move_set(), 4, seed);
    starts.into_iter().map(|at| Query::Map(vec![at])).collect()
}

fn flat(map: &DistanceMap) -> Vec<u32> {
    map.values()
        .map(|steps| steps.unwrap_or(UNREACHED))
        .collect()
}

fn round_trip(name: &str, field: &Field, seed: u64) {
    let textbook = Textbook::new(field, Piece::Knight);
    let queries = map_queries(field, Piece::Knight, seed);
    let ours = |query: &Query, out: &mut [u32]| {
        let board = Board::from_cells(field.width, black_box(&field.walls), terrain)?;
        let map = board.distances_from(Knight, query.starts()[0])?;
        map.write_cells(black_box(out), |steps| steps.unwrap_or(UNREACHED))
    };
    let mut out = vec![0; field.walls.len()];
    for query in &queries {
        ours(query, &mut out).unwrap();
        assert!(out == textbook.steps(query), "{name}: {query}");
    }
    duel(
        name,
        &queries,
        |query| ours(query, &mut out),
        |query| textbook.steps(query),
    );
}

fn heights(name: &str, seed: u64) {
    let field = Contents::Heights.add_to(Field::random(400, 400, 8, seed), seed);
    let textbook = Textbook::new(&field, Piece::Wazir);
    let queries = map_queries(&field, Piece::Wazir, seed);
    let mut searcher = Searcher::new(Wazir).unwrap();
    let mut ours = |query: &Query| {
        let board = Board::from_cells(field.width, black_box(&field.walls), terrain)?;
        searcher.distances_from(&with_cliffs(&field, board), query.starts()[0])
    };
    for query in &queries {
        assert!(
            flat(&ours(query).unwrap()) == textbook.steps(query),
            "{name}: {query}"
        );
    }
    duel(name, &queries, ours, |query| textbook.steps(query));
}

fn printed(name: &str, field: &Field, seed: u64) {
    let textbook = Textbook::new(field, Piece::Knight);
    let queries = map_queries(field, Piece::Knight, seed);
    let ours = |query: &Query| {
        format!(
            "{:<5}",
            field
                .board
                .distances_from(Knight, query.starts()[0])
                .unwrap()
        )
    };
    let by_hand = |query: &Query| {
        let mut text = String::new();
        for row in textbook.steps(query).chunks(field.width as usize) {
            row.iter()
                .for_each(|&steps| write!(text, "{:<5}", steps as i32).unwrap());
            text.push('\n');
        }
        text
    };
    for query in &queries {
        assert!(
            ours(query)
                .split_whitespace()
                .eq(by_hand(query).split_whitespace()),
            "{name}: {query}"
        );
    }
    duel(name, &queries, ours, by_hand);
}

#[inline(always)]
fn steps_at(field: &Field, steps: &[u32], (x, y): At) -> u32 {
    let is_inside = x >= 0 && x < field.width && y >= 0 && y < field.height;
    if is_inside {
        steps[field.index((x, y))]
    } else {
        UNREACHED
    }
}

/// The first of some offsets that leads to a square one step nearer.
#[inline(always)]
fn first_nearer(field: &Field, steps: &[u32], leaps: &[At], (x, y): At) -> Option<At> {
    let own = Some(steps[field.index((x, y))]).filter(|&own| own != UNREACHED && own != 0)?;
    leaps
        .iter()
        .copied()
        .find(|&(dx, dy)| steps_at(field, steps, (x + dx, y + dy)) == own - 1)
}

/// The first square from which a move of `octile(5, 7)` makes up the steps of `at`.
#[inline(always)]
fn octile_nearer(field: &Field, steps: &[u32], (x, y): At) -> Option<At> {
    let own = Some(steps[field.index((x, y))]).filter(|&own| own != UNREACHED && own != 0)?;
    let is_wall = |at| field.walls[field.index(at)];
    KING_LEAPS
        .into_iter()
        .map(|(dx, dy)| (x + dx, y + dy))
        .find(|&to| {
            let is_straight = to.0 == x || to.1 == y;
            steps_at(field, steps, to).checked_add(if is_straight { 5 } else { 7 }) == Some(own)
                && (is_straight || !is_wall((to.0, y)) && !is_wall((x, to.1)))
        })
}

fn arrow(offset: Option<At>) -> [i8; 2] {
    offset.map_or([0, 0], |(dx, dy)| [dx as i8, dy as i8])
}

fn king_flow(name: &str, field: &Field, seed: u64) {
    let textbook = Textbook::new(field, Piece::King);
    let queries = map_queries(field, Piece::King, seed);
    let mut leaps = KING_LEAPS;
    leaps.sort_by_key(|&(dx, dy)| dx * dx + dy * dy);
    let ours = |query: &Query, out: &mut [[i8; 2]]| {
        let map = field.board.distances_from(King, query.starts()[0])?;
        map.write_flow_field(black_box(out), arrow)
    };
    let by_hand = |query: &Query| {
        let steps = textbook.steps(query);
        let mut out = vec![[0; 2]; steps.len()];
        field
            .squares()
            .for_each(|at| out[field.index(at)] = arrow(first_nearer(field, &steps, &leaps, at)));
        out
    };
    let mut out = vec![[0; 2]; field.walls.len()];
    for query in &queries {
        ours(query, &mut out).unwrap();
        assert!(out == by_hand(query), "{name}: {query}");
    }
    duel(name, &queries, |query| ours(query, &mut out), by_hand);
}

/// Adds up a number for each square, in the loops that a user would write.
#[inline(always)]
fn total(field: &Field, number: impl Fn(At) -> u32) -> u32 {
    let mut sum = 0u32;
    for y in 0..field.height {
        for x in 0..field.width {
            sum = sum.wrapping_add(number((x, y)));
        }
    }
    sum
}

/// One of our maps, and the textbook's map from the same square.
struct Sample {
    map: DistanceMap,
    steps: Vec<u32>,
}

fn samples(field: &Field, piece: Piece, seed: u64) -> Vec<Sample> {
    let textbook = Textbook::new(field, piece);
    let sample = |query: &Query| Sample {
        map: field
            .board
            .distances_from(&*piece.move_set(), query.starts()[0])
            .unwrap(),
        steps: textbook.steps(query),
    };
    map_queries(field, piece, seed).iter().map(sample).collect()
}

fn reading(name: &str, field: &Field, seed: u64) {
    let samples = samples(field, Piece::Knight, seed);
    let ours = |sample: &Sample| total(field, |at| sample.map.get(at).unwrap_or(UNREACHED));
    let by_hand = |sample: &Sample| total(field, |at| steps_at(field, &sample.steps, at));
    assert!(
        samples.iter().all(|sample| ours(sample) == by_hand(sample)),
        "{name}"
    );
    duel(name, &samples, ours, by_hand);
}

fn next_steps(
    name: &str,
    field: &Field,
    piece: Piece,
    seed: u64,
    by_hand: impl Fn(&[u32], At) -> Option<At>,
) {
    let samples = samples(field, piece, seed);
    for Sample { map, steps } in &samples {
        for at in field.squares() {
            assert_eq!(
                map.next_step(at),
                by_hand(steps, at).map(Square::from),
                "{name}: {at:?}"
            );
        }
    }
    let number = |next: Option<At>| next.map_or(0, |(x, y)| (x + 3 * y) as u32);
    duel(
        name,
        &samples,
        |sample| total(field, |at| number(sample.map.next_step(at).map(At::from))),
        |sample| total(field, |at| number(by_hand(&sample.steps, at))),
    );
}

fn queen_flow(name: &str, field: &Field, seed: u64) {
    let map = field
        .board
        .distances_to(Queen, field.starts(&Queen, 1, seed)[0])
        .unwrap();
    let mut out = vec![[0; 2]; field.walls.len()];
    map.write_flow_field(&mut out, arrow).unwrap();
    for (x, y) in field.squares().filter(|&at| field.is_free(at)) {
        let found = out[field.index((x, y))];
        let offsets = map.next_steps((x, y)).map(|to| (to.x - x, to.y - y));
        let shortest = offsets.min_by_key(|(dx, dy)| dx * dx + dy * dy);
        assert_eq!(arrow(shortest), found, "{name}: at ({x}, {y})");
    }
    duel(
        name,
        &[map],
        |map| map.write_flow_field(black_box(&mut out), arrow),
        |map| {
            total(field, |at| {
                map.next_step(at).map_or(0, |next| next.x as u32)
            })
        },
    );
}

/// `landable_only` consumes its map, so each call gets a clone that is made outside the timing.
fn hiding_walls(name: &str, field: &Field, piece: Piece, seed: u64) {
    let moves: Moves = piece.move_set().moves();
    let targets = field.starts(&moves, 4, seed);
    let mut searcher = Searcher::new(&moves).unwrap();
    let mut to_target = |&to: &At| searcher.distances_to(&field.board, to).unwrap();
    let mut with_walls = Vec::new();
    for to in &targets {
        let hidden = to_target(to);
        let shown = to_target(to).including_walls();
        assert!(shown.iter().count() > hidden.iter().count(), "{name}");
        assert!(
            flat(&shown.clone().landable_only()) == flat(&hidden),
            "{name}"
        );
        with_walls.push(shown);
    }
    let hide = |repeats: u32| {
        let mut time = Duration::ZERO;
        for map in (0..repeats).flat_map(|_| with_walls.iter().cloned()) {
            let start = Instant::now();
            let hidden = black_box(map.landable_only());
            time += start.elapsed();
            consume(hidden);
        }
        time
    };
    race_row(
        name,
        targets.len(),
        Box::new(hide),
        each(&targets, to_target),
    );
}
