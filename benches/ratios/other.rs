//! Regions, territories, closed forms and the other calls that no case describes.

use std::hint::black_box;
use std::iter::repeat_with;

use leapers::pieces::{King, Knight, Zebra};
use leapers::{Board, Plane, Searcher, Terrain};

use crate::Options;
use crate::common::field::{At, Field, Random};
use crate::common::layouts;
use crate::common::mover::{Leaps, Mover};
use crate::common::piece::Piece;
use crate::common::query::Query;
use crate::common::real::RealMap;
use crate::common::textbook::{Textbook, UNREACHED};
use crate::report::{duel, heading, solo};

const BILLION: i32 = 1_000_000_000;

pub fn run(options: &Options, maps: &[RealMap]) {
    let seed = options.seed;
    let walls = Field::random(400, 400, 20, seed);

    heading("Regions", &["flood fill"]);
    regions(
        options,
        "rooms 512 × 512",
        &layouts::rooms(512, seed),
        Piece::King,
    );
    regions(
        options,
        "20% walls, 512 × 512",
        &Field::random(512, 512, 20, seed),
        Piece::Knight,
    );
    for map in maps {
        regions(options, &map.name, &map.field, Piece::King);
    }

    heading("Territories", &["one textbook map"]);
    if let Some(name) = options.wanted("`territories` of 32 kings") {
        territories(name, &walls, seed);
    }

    heading("Preparing", &["our whole map"]);
    for piece in [Piece::Octile(2378, 3363), Piece::King] {
        let rooms = [seed, seed + 1].map(|seed| layouts::rooms(400, seed));
        preparing(options, piece, &rooms);
    }

    heading("Other calls", &[]);
    closed_forms(options);
    if let Some(name) = options.wanted("`distance_table`, knight, 64 to 64") {
        large_table(name, &walls, seed);
    }
    if let Some(name) = options.wanted("`diameter`, knight, 5% walls") {
        diameter(name, &Field::random(400, 400, 5, seed), seed);
    }
    if let Some(name) = options.wanted("`count_shortest_paths`, knight, empty, to (150, 150)") {
        counting(name);
    }
    if let Some(name) = options.wanted("setting 20 walls and taking them away") {
        edits(name, &walls, seed);
    }

    #[cfg(feature = "rayon")]
    all_cores(options, &walls);
}

fn free_squares(field: &Field, count: usize, seed: u64) -> Vec<At> {
    let mut random = Random(!seed);
    repeat_with(|| field.free_square(&mut random))
        .take(count)
        .collect()
}

/// The label of every square, and the size of every region.
#[inline(never)]
fn flood_fill(field: &Field, leaps: &Leaps) -> (Vec<u32>, Vec<u64>) {
    let mut labels = vec![UNREACHED; field.walls.len()];
    let mut sizes = Vec::new();
    let mut stack = Vec::new();
    for y in 0..field.height {
        for x in 0..field.width {
            let first = field.index((x, y));
            if field.walls[first] || labels[first] != UNREACHED {
                continue;
            }
            let label = sizes.len() as u32;
            let mut size = 0;
            labels[first] = label;
            stack.push((x, y));
            while let Some(at) = stack.pop() {
                size += 1;
                leaps.each_move(field, at, |to, _| {
                    let cell = &mut labels[field.index(to)];
                    if *cell == UNREACHED {
                        *cell = label;
                        stack.push(to);
                    }
                });
            }
            sizes.push(size);
        }
    }
    (labels, sizes)
}

fn regions(options: &Options, board: &str, field: &Field, piece: Piece) {
    let name = format!("`regions`, {board}, {piece}");
    if !options.wants(&name) {
        return;
    }
    let leaps = Leaps(piece.offsets());
    let mut searcher = Searcher::new(&*piece.move_set()).unwrap();
    let regions = searcher.regions(&field.board).unwrap();
    let (labels, sizes) = flood_fill(field, &leaps);
    let ours = field
        .squares()
        .map(|at| regions.label(at).map_or(UNREACHED, |label| label as u32));
    assert!(ours.eq(labels) && regions.sizes() == sizes, "{name}");
    duel(
        &name,
        &[field],
        |field| searcher.regions(&field.board),
        |field| flood_fill(field, &leaps),
    );
}

/// The textbook's map from each source.
fn textbook_maps(field: &Field, piece: Piece, sources: &[At]) -> Vec<Vec<u32>> {
    let textbook = Textbook::new(field, piece);
    sources
        .iter()
        .map(|&at| textbook.steps(&Query::Map(vec![at])))
        .collect()
}

fn territories(name: &str, field: &Field, seed: u64) {
    let sources = free_squares(field, 32, seed);
    let mut searcher = Searcher::new(King).unwrap();
    let lands = searcher.territories(&field.board, &sources).unwrap();
    let maps = textbook_maps(field, Piece::King, &sources);
    for at in field.squares() {
        let claims = maps.iter().map(|map| map[field.index(at)]).zip(0..);
        let nearest = claims.filter(|&(steps, _)| steps != UNREACHED).min();
        assert_eq!(
            lands.distances().get(at).zip(lands.owner(at)),
            nearest,
            "{name}: at {at:?}"
        );
    }
    let textbook = Textbook::new(field, Piece::King);
    duel(
        name,
        &field.starts(&King, 4, seed),
        |_| searcher.territories(&field.board, &sources),
        |&from| textbook.steps(&Query::Map(vec![from])),
    );
}

/// The boards take turns, so that nothing prepared is still of use. The cases check the routes that follow `prepare`.
fn preparing(options: &Options, piece: Piece, fields: &[Field]) {
    let name = format!("`prepare`, rooms, {piece}");
    if !options.wants(&name) {
        return;
    }
    let moves = piece.move_set().moves();
    let inputs: Vec<_> = fields
        .iter()
        .map(|field| (&field.board, field.starts(&moves, 1, options.seed)[0]))
        .collect();
    let [mut prepared, mut other] = [(); 2].map(|()| Searcher::new(&moves).unwrap());
    duel(
        &name,
        &inputs,
        |(board, _)| prepared.prepare(board).unwrap(),
        |(board, from)| other.distances_from(board, from),
    );
}

fn closed_forms(options: &Options) {
    let board = Board::new(BILLION, BILLION).unwrap();
    let mut random = Random(options.seed);
    let mut square = || (random.below(BILLION), random.below(BILLION));
    let pairs: Vec<(At, At)> = repeat_with(|| (square(), square())).take(4096).collect();
    // Far from the sides of the board, its steps are those of the endless plane.
    if let Some(name) = options.wanted("closed forms: `Board::min_steps`, knight, 10⁹ × 10⁹") {
        let plane = Plane::new(Knight).unwrap();
        let ours = |&(from, to): &(At, At)| board.min_steps(Knight, from, to);
        assert!(
            pairs
                .iter()
                .all(|pair| ours(pair) == plane.min_steps(pair.0, pair.1)),
            "{name}"
        );
        solo(name, &pairs, ours);
    }
    let mut zebra = Searcher::new(Zebra).unwrap();
    if let Some(name) = options.wanted("closed forms: `Plane::min_steps`, zebra") {
        let plane = Plane::new(Zebra).unwrap();
        let ours = |&(from, to): &(At, At)| plane.min_steps(from, to);
        assert!(
            pairs
                .iter()
                .all(|pair| ours(pair) == zebra.min_steps(&board, pair.0, pair.1)),
            "{name}"
        );
        solo(name, &pairs, ours);
    }

    // The zebra goes (5, 5) in two moves, and no move gains more than 5 in x + y.
    let diagonal: Vec<At> = (1..=32)
        .map(|back| (BILLION - 5 * back, BILLION - 5 * back))
        .collect();
    let expected = |to: &At| Ok(Some(to.0 as u32 / 5 * 2));
    if let Some(name) = options.wanted("closed forms: `Board::min_steps`, zebra, from a corner") {
        let ours = |&to: &At| board.min_steps(Zebra, (0, 0), to);
        assert!(diagonal.iter().all(|to| ours(to) == expected(to)), "{name}");
        solo(name, &diagonal, ours);
    }
    if let Some(name) = options.wanted("closed forms: `Searcher::min_steps`, zebra, from a corner")
    {
        let mut ours = |&to: &At| zebra.min_steps(&board, (0, 0), to);
        assert!(diagonal.iter().all(|to| ours(to) == expected(to)), "{name}");
        solo(name, &diagonal, ours);
    }
}

fn large_table(name: &str, field: &Field, seed: u64) {
    let squares = free_squares(field, 64, seed);
    let mut searcher = Searcher::new(Knight).unwrap();
    let table = searcher
        .distance_table(&field.board, &squares, &squares)
        .unwrap();
    for (row, map) in textbook_maps(field, Piece::Knight, &squares)
        .iter()
        .enumerate()
    {
        for (column, &to) in squares.iter().enumerate() {
            assert_eq!(
                table.get(row, column).unwrap_or(UNREACHED),
                map[field.index(to)],
                "{name}"
            );
        }
    }
    solo(name, &[squares], |squares| {
        searcher.distance_table(&field.board, squares, squares)
    });
}

/// The check is only a bound: the diameter is from one to two times the farthest steps from any square.
fn diameter(name: &str, field: &Field, seed: u64) {
    let mut searcher = Searcher::new(Knight).unwrap();
    let diameter = searcher.diameter(&field.board).unwrap().unwrap();
    for map in textbook_maps(field, Piece::Knight, &field.starts(&Knight, 4, seed)) {
        let farthest = map
            .into_iter()
            .filter(|&steps| steps != UNREACHED)
            .max()
            .unwrap();
        assert!((farthest..=2 * farthest).contains(&diameter), "{name}");
    }
    solo(name, &[&field.board], |board| searcher.diameter(board));
}

fn counting(name: &str) {
    let board = Board::new(400, 400).unwrap();
    let mut searcher = Searcher::new(Knight).unwrap();
    // Each shortest path is 50 leaps of (1, 2) and 50 of (2, 1) in any order, so there are "100 choose 50" of them.
    let expected = (1..=50).fold(1u128, |ways, taken| ways * (50 + taken) / taken);
    let mut ours = |&to: &At| searcher.count_shortest_paths(&board, (0, 0), to);
    assert_eq!(ours(&(150, 150)), Ok(expected), "{name}");
    solo(name, &[(150, 150)], ours);
}

fn edits(name: &str, field: &Field, seed: u64) {
    let squares = free_squares(field, 20 * 100, seed);
    let frames: Vec<&[At]> = squares.chunks(20).collect();
    let mut board = field.board.clone();
    solo(name, &frames, |walls| {
        for terrain in [Terrain::Blocked, Terrain::Open] {
            walls
                .iter()
                .for_each(|&at| black_box(&mut board).set(at, terrain).unwrap());
        }
    });
    assert!(board == field.board, "{name}");
}

#[cfg(feature = "rayon")]
fn all_cores(options: &Options, field: &Field) {
    heading("All cores", &["one thread"]);
    let Some(name) = options.wanted("`distance_table`, knight, 256 to 256") else {
        return;
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let squares = free_squares(field, 256, options.seed);
    let table = || {
        Searcher::new(Knight)
            .unwrap()
            .distance_table(&field.board, &squares, &squares)
            .unwrap()
    };
    assert!(pool.install(table) == table(), "{name}");
    duel(name, &[()], |()| table(), |()| pool.install(table));
}
