//! A question costs what it reaches, not the board.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Instant;

use leapers::pieces::{Bishop, King, Knight, Queen, Rook, Zebra};
use leapers::{Board, DistanceMap, Move, MoveSet, Moves, Plane, Result, Searcher, Terrain, Wrap};

use crate::common::clock::{contestant, race, seconds, times};
use crate::common::field::{At, Field, Random};
use crate::common::piece::Piece;
use crate::common::textbook::{self, UNREACHED};
use crate::{Options, heading, row};

const SIDE: i32 = 4000;
const BILLION: i32 = 1_000_000_000;
const START: At = (1333, 1714);
/// A square that is walled in.
const PRISON: At = (2500, 2500);

pub fn run(options: &Options) {
    heading(
        "Little of 4000 × 4000, with 20% walls",
        &["work", "leapers", "our whole map", "ratio"],
    );
    let field = LazyCell::new(|| {
        let (mut random, apart) = (Random(options.seed), |(x, y): At, at: At| {
            x.abs_diff(at.0).max(y.abs_diff(at.1))
        });
        Field::from_fn(SIDE, SIDE, |x, y| {
            match (apart((x, y), START), apart((x, y), PRISON)) {
                (0, _) | (_, 0) => false,
                (_, 1..=2) => true,
                _ => random.below(5) == 0,
            }
        })
    });
    for piece in ["knight", "king"].map(Piece::named) {
        against_whole_map(options, &|| &field, &piece);
    }

    heading(
        "Questions that need little of a large board",
        &["work", "leapers"],
    );
    sliders(options);
    ranges_on_a_torus(options);
    zebra_table(options);
    skipping(options);
    small_tori(options);
    #[cfg(feature = "serde")]
    if let Some(name) = options.wanted("reach: storing 1 × 2²² with one wall") {
        let board = with_one_wall(1, 1 << 22);
        let reads_back = |text: &String| serde_json::from_str::<Board>(text).unwrap() == board;
        alone(
            &name,
            || Ok(serde_json::to_string(&board).unwrap()),
            reads_back,
        );
    }
}

/// The seconds of a call whose answer passes the check. A slow call is timed only once.
fn timed<T>(
    name: &str,
    mut call: impl FnMut() -> Result<T>,
    check: impl FnOnce(&T) -> bool,
) -> Result<f64> {
    let start = Instant::now();
    let answer = call()?;
    let first = start.elapsed().as_secs_f64();
    assert!(check(&answer), "{name}: the answer is wrong");
    drop(answer);
    Ok(if first > 0.2 {
        first
    } else {
        race([contestant(call)])[0]
    })
}

/// Prints the time of a call that has no rival, or its error.
fn alone<T>(name: &str, call: impl FnMut() -> Result<T>, check: impl FnOnce(&T) -> bool) {
    row(&[
        name,
        &timed(name, call, check).map_or_else(|error| format!("REFUSED: {error}"), seconds),
    ]);
}

fn against_whole_map<'a>(options: &Options, field: &dyn Fn() -> &'a Field, piece: &Piece) {
    let wanted = |work: &str| options.wanted(format!("reach: {work}, {}", piece.name));
    let whole = LazyCell::new(|| {
        let map = || field().board.distances_from(&piece.moves, black_box(START));
        timed("the whole map", map, |map| map.max_steps() > Some(500)).unwrap()
    });
    let report = |name: &str, time: Result<f64>| {
        let time = time.unwrap();
        row(&[
            name,
            &seconds(time),
            &seconds(*whole),
            &times(*whole / time),
        ]);
    };
    let mut searcher = Searcher::new(&piece.moves).unwrap();

    if let Some(name) = wanted("`min_steps_any`, nine near goals") {
        let (board, steps) = (
            &field().board,
            textbook::search_within(field(), &piece.rule, START, 30),
        );
        let goals: Vec<At> = (0..9)
            .map(|index| (START.0 + 8 + index % 3, START.1 + 5 + index / 3))
            .collect();
        let least = goals
            .iter()
            .map(|&at| steps[field().index(at)])
            .min()
            .filter(|&steps| steps != UNREACHED);
        report(
            &name,
            timed(
                &name,
                || searcher.min_steps_any(board, [black_box(START)], &goals),
                |&steps| steps == least,
            ),
        );
    }
    for (work, from, to) in [
        ("from a walled-in start", PRISON, START),
        ("to a walled-in target", START, PRISON),
    ] {
        if let Some(name) = wanted(&format!("`shortest_path` {work}")) {
            let board = &field().board;
            report(
                &name,
                timed(
                    &name,
                    || searcher.shortest_path(board, black_box(from), to),
                    Option::is_none,
                ),
            );
        }
    }
    if let Some(name) = wanted("a five-move range, then `Board::set`") {
        let (mut board, steps) = (
            field().board.clone(),
            textbook::search_within(field(), &piece.rule, START, 5),
        );
        let mut is_wall = false;
        let turn = || {
            let range = searcher.distances_within(&board, black_box(START), 5)?;
            is_wall = !is_wall;
            board.set(
                (START.0 + 1, START.1 + 2),
                if is_wall {
                    Terrain::Blocked
                } else {
                    Terrain::Open
                },
            )?;
            Ok(range)
        };
        report(
            &name,
            timed(&name, turn, |range| textbook::agrees(range, &steps)),
        );
    }
}

fn sliders(options: &Options) {
    let pieces: [(&str, &dyn MoveSet, u32); 3] = [
        ("rook", &Rook, 2),
        ("bishop", &Bishop, BILLION as u32 / 2 - 1),
        ("queen", &Queen, 2),
    ];
    for (name, piece, along_strip) in pieces {
        for (size, width, height, to, steps) in [
            ("16385 × 16385", 16385, 16385, (7, 3), 2),
            ("10⁹ × 10⁹", BILLION, BILLION, (7, 3), 2),
            ("10⁹ × 3", BILLION, 3, (BILLION - 2, 2), along_strip),
        ] {
            if let Some(name) = options.wanted(format!("reach: `min_steps`, open {size}, {name}")) {
                let board = Board::new(width, height).unwrap();
                alone(
                    &name,
                    || black_box(&board).min_steps(piece, (0, 0), black_box(to)),
                    |&found| found == Some(steps),
                );
            }
        }
    }
}

fn ranges_on_a_torus(options: &Options) {
    let board = Board::new(BILLION, BILLION).unwrap().with_wrap(Wrap::Both);
    for (place, from) in [
        ("across the seam", (0, 0)),
        ("in the middle", (BILLION / 2, BILLION / 2)),
    ] {
        if let Some(name) = options.wanted(format!("reach: 400 king moves {place} of a 10⁹ torus"))
        {
            let is_square = |range: &DistanceMap| {
                range
                    .layer_sizes()
                    .into_iter()
                    .eq((0..=400).map(|steps| 1.max(8 * steps)))
            };
            alone(
                &name,
                || board.distances_within(King, black_box(from), 400),
                is_square,
            );
        }
    }
}

fn zebra_table(options: &Options) {
    let Some(name) = options.wanted("reach: `distance_table`, 8 to 8, open 16384 × 16384, zebra")
    else {
        return;
    };
    let (board, plane) = (
        Board::new(16384, 16384).unwrap(),
        Plane::new(Zebra).unwrap(),
    );
    let (mut random, mut searcher) = (Random(options.seed), Searcher::new(Zebra).unwrap());
    // This far from the edges, the board is as good as endless.
    let [from, to] =
        [(); 2].map(|()| [(); 8].map(|()| [(); 2].map(|()| 100 + random.below(16184))));
    alone(
        &name,
        || searcher.distance_table(&board, from, to),
        |table| {
            (0..8).all(|i| (0..8).all(|j| Ok(table.get(i, j)) == plane.min_steps(from[i], to[j])))
        },
    );
}

fn skipping(options: &Options) {
    const LAST: usize = SIDE as usize - 1;
    let map = LazyCell::new(|| {
        Board::new(SIDE, SIDE)
            .unwrap()
            .distances_from(Knight, START)
            .unwrap()
    });
    // Each call says whether its answer is right.
    type Skip = fn(&DistanceMap) -> bool;
    let calls: [(&str, Skip); 6] = [
        ("values().nth", |map| {
            map.values().nth(LAST * SIDE as usize) == Some(map.get((0, SIDE - 1)))
        }),
        ("values().count", |map| {
            map.values().count() == (SIDE * SIDE) as usize
        }),
        ("values().last", |map| {
            map.values().last() == Some(map.get((SIDE - 1, SIDE - 1)))
        }),
        ("rows().nth", |map| {
            map.rows().nth(LAST).unwrap().nth(LAST) == Some(map.get((SIDE - 1, SIDE - 1)))
        }),
        ("rows().count", |map| map.rows().count() == SIDE as usize),
        ("rows().last", |map| {
            map.rows().last().unwrap().last() == Some(map.get((SIDE - 1, SIDE - 1)))
        }),
    ];
    for (call, skip) in calls {
        if let Some(name) = options.wanted(format!("reach: `{call}`, 4000 × 4000")) {
            let map = &*map;
            alone(&name, || Ok(skip(black_box(map))), |&is_right| is_right);
        }
    }
}

fn small_tori(options: &Options) {
    if let Some(name) =
        options.wanted("reach: `territories`, `ride_up_to(100_000_000)`, 8 × 8 torus")
    {
        let (board, sources) = (
            Board::new(8, 8).unwrap().with_wrap(Wrap::Both),
            [(0, 0), (3, 5)],
        );
        let long = |mv: &Move| mv.clone().ride_up_to(100_000_000);
        let mut searcher = Searcher::new(Rook.moves().iter().map(long).collect::<Moves>()).unwrap();
        let rooks = Searcher::new(Rook)
            .unwrap()
            .territories(&board, sources)
            .unwrap();
        let is_rooks = |lands: &leapers::Territories| {
            board.squares().all(|at| lands.owner(at) == rooks.owner(at))
                && lands.distances().values().eq(rooks.distances().values())
        };
        alone(&name, || searcher.territories(&board, sources), is_rooks);
    }
    if let Some(name) = options.wanted("reach: `diameter`, 120 × 121 torus with one wall, king") {
        let (board, mut searcher) = (
            with_one_wall(120, 121).with_wrap(Wrap::Both),
            Searcher::new(King).unwrap(),
        );
        alone(
            &name,
            || searcher.diameter(&board),
            |&steps| steps == Some(60),
        );
    }
}

fn with_one_wall(width: i32, height: i32) -> Board {
    let mut board = Board::new(width, height).unwrap();
    board
        .set((width / 3, height / 3), Terrain::Blocked)
        .unwrap();
    board
}
