//! Ordinary questions on which a wrong choice of engine is dear, held to the promise.

use std::cell::LazyCell;
use std::hint::black_box;

use leapers::pieces::{King, Wazir};
use leapers::{Board, Searcher, Terrain};

use crate::common::clock::{Repeats, seconds, times};
use crate::common::field::{At, Field, Random};
use crate::common::ground::Ground;
use crate::common::layouts;
use crate::common::pairs::Draw;
use crate::common::plain::{Plain, Unit};
use crate::common::promise::{CALLS, Query, Trial};
use crate::maps::real_maps;
use crate::{Options, heading, row};

const OCTILE: Unit = Unit::Octile(5, 7);
const ANYWHERE: i32 = i32::MAX;
const MEDIAN: Repeats = Repeats { count: 5, rank: 2 };

pub fn run(options: &Options) {
    heading(
        "Cliffs. The worst call takes the greatest share of 3 × plain + 2 µs, and the slowest may take 3 of our maps",
        &[
            "work",
            "leapers",
            "plain",
            "ratio",
            "worst call",
            "leapers",
            "plain",
            "share",
            "broken",
            "slowest, in maps",
        ],
    );
    far_targets(options);
    near_targets(options);
    ranges_and_goals(options);

    heading(
        "Cliffs, against our own calls",
        &["work", "leapers", "the other call", "as long as"],
    );
    long_strips(options);
    table(options);
    slider_paths(options);
    diameters(options);
}

/// A board that is made only if one of its rows is wanted.
type Lazy<'a> = LazyCell<Ground, Box<dyn FnOnce() -> Ground + 'a>>;

fn priced<'a>(make: impl FnOnce() -> Ground + 'a) -> Lazy<'a> {
    LazyCell::new(Box::new(make))
}

fn walled<'a>(make: impl FnOnce() -> Field + 'a) -> Lazy<'a> {
    priced(|| Ground::plain(make()))
}

fn measure(name: &str, ground: &Ground, unit: Unit, queries: &[Query]) {
    let mut trial = Trial::new(ground, unit);
    queries
        .iter()
        .for_each(|query| assert_eq!(trial.agrees(query), Ok(true), "{name}: {query}"));
    let verdict = trial.judge(queries, MEDIAN);
    let (mean, (query, worst), (slowest, time)) = (verdict.mean, verdict.worst, verdict.slowest);
    row(&[
        name,
        &seconds(mean.ours),
        &seconds(mean.plain),
        &times(mean.plain / mean.ours),
        &query.to_string(),
        &seconds(worst.ours),
        &seconds(worst.plain),
        &times(worst.share()),
        &format!("{} of {}", verdict.broken, queries.len()),
        &times(time / trial.whole_map(slowest, MEDIAN)),
    ]);
}

/// A row for each call about one target.
fn targets(
    options: &Options,
    what: &str,
    ground: &Lazy<'_>,
    unit: Unit,
    pairs: impl Fn(&Draw<'_>) -> Vec<(At, At)>,
) {
    let pairs = LazyCell::new(|| pairs(&Draw::new(ground, unit, options.seed)));
    for (call, query) in CALLS {
        if let Some(name) = options.wanted(format!("cliff: {what}, {unit}, `{call}`")) {
            measure(
                &name,
                ground,
                unit,
                &pairs
                    .iter()
                    .map(|&(from, to)| query(from, to))
                    .collect::<Vec<_>>(),
            );
        }
    }
}

fn far_targets(options: &Options) {
    let seed = options.seed;
    for (percent, count) in [(3, 60), (5, 60), (20, 20)] {
        let ground = walled(|| Field::random(512, 512, 10 * percent, seed));
        targets(
            options,
            &format!("far, {percent}% walls"),
            &ground,
            OCTILE,
            |draw| draw.joined(ANYWHERE, count),
        );
    }
    let pockets = walled(|| layouts::pockets(2048));
    targets(
        options,
        "out of a closed room, 2048 × 2048",
        &pockets,
        OCTILE,
        |draw| draw.out_of_pockets(20),
    );
    for (map, field) in real_maps(options) {
        let (what, ground) = (format!("{map}, out of pockets"), walled(|| field));
        match map.as_str() {
            "map random512-20-0" => targets(options, &map, &ground, OCTILE, |_| {
                vec![((249, 481), (433, 28))]
            }),
            "map Berlin_0_256" => targets(options, &what, &ground, OCTILE, |draw| {
                draw.out_of_pockets(50)
            }),
            _ => {}
        }
    }
    let strip = walled(|| Field::from_fn(100_000, 3, |x, _| x == 300));
    let ends = |_: &Draw<'_>| {
        (0..9)
            .map(|index| ((0, index / 3), (99_999, index % 3)))
            .collect()
    };
    targets(options, "100,000 × 3 cut at 300", &strip, Unit::Wazir, ends);
    let corridor = walled(|| Field::serpentine(300));
    for unit in [OCTILE, Unit::Wazir, Unit::Knight] {
        targets(options, "corridors, within 4", &corridor, unit, |draw| {
            draw.joined(4, 100)
        });
        targets(options, "corridors, far", &corridor, unit, |draw| {
            draw.joined(ANYWHERE, 12)
        });
    }
}

fn near_targets(options: &Options) {
    let dear = priced(|| layouts::dear_edge(Field::open(512, 512)));
    targets(options, "dear columns far away", &dear, OCTILE, |draw| {
        [vec![((200, 200), (208, 205))], draw.joined(8, 199)].concat()
    });
    let noise = priced(|| layouts::diggable(&Field::random(512, 512, 200, options.seed)));
    targets(
        options,
        "20% walls to dig, within 8",
        &noise,
        OCTILE,
        |draw| draw.joined(8, 200),
    );
    let rooms = priced(|| layouts::diggable(&layouts::rooms(512, options.seed)));
    targets(options, "rooms to dig, within 8", &rooms, OCTILE, |draw| {
        draw.joined(8, 200)
    });
    let large = walled(|| Field::random(2048, 2048, 200, options.seed));
    for unit in [Unit::Rook, Unit::Queen] {
        targets(options, "within 5, 2048 × 2048", &large, unit, |draw| {
            draw.joined(5, 100)
        });
    }
}

fn ranges_and_goals(options: &Options) {
    let many = |what: &str,
                ground: &Lazy<'_>,
                unit: Unit,
                count,
                query: &dyn Fn(&Draw<'_>, usize) -> Query| {
        if let Some(name) = options.wanted(format!("cliff: {what}, {unit}")) {
            let draw = Draw::new(ground, unit, options.seed);
            measure(
                &name,
                ground,
                unit,
                &(0..count)
                    .map(|series| query(&draw, series))
                    .collect::<Vec<_>>(),
            );
        }
    };
    let range = |seeds, steps| {
        move |draw: &Draw<'_>, series| Query::Range(draw.squares(seeds, series), steps)
    };
    let noise = walled(|| Field::random(1024, 1024, 200, options.seed));
    let maze = walled(|| layouts::maze(512, 1, options.seed));
    for unit in [OCTILE, Unit::King] {
        let price = unit.prices().0;
        many(
            "6 moves from 20 scattered seeds, 1024 × 1024",
            &noise,
            unit,
            40,
            &range(20, 6 * price),
        );
        for moves in [6, 30, 200] {
            many(
                &format!("a range of {moves} moves in a maze"),
                &maze,
                unit,
                200,
                &range(1, moves * price),
            );
        }
        many(
            "the nearest of 500 goals, 1024 × 1024",
            &noise,
            unit,
            100,
            &|draw, series| {
                let mut goals = draw.squares(501, series);
                Query::MinStepsAny(goals.pop().unwrap(), goals)
            },
        );
    }
    for unit in [Unit::Rook, Unit::Queen] {
        many(
            "a range of 3 moves, 1024 × 1024",
            &noise,
            unit,
            100,
            &range(1, 3),
        );
    }
}

/// Prints the mean seconds of two calls of one searcher over some cases, and returns those of the first.
fn against(name: &str, cases: usize, mut call: impl FnMut(bool, usize)) -> f64 {
    let samples = MEDIAN.time::<2>(cases, |contestant, case| call(contestant == 0, case));
    let [ours, other] =
        [0, 1].map(|side| samples.iter().map(|times| times[side]).sum::<f64>() / cases as f64);
    row(&[name, &seconds(ours), &seconds(other), &times(ours / other)]);
    ours
}

fn long_strips(options: &Options) {
    let mut last = 0.0;
    for power in [20, 24, 28] {
        let what =
            format!("cliff: 2^{power} × 1 cut at 300, wazir, `min_steps` against the start's map");
        let Some(name) = options.wanted(what) else {
            continue;
        };
        if last > 0.02 {
            row(&[&name, "left out: the shorter strip was too slow", "", ""]);
            continue;
        }
        let (mut board, mut searcher) = (
            Board::new(1 << power, 1).unwrap(),
            Searcher::new(Wazir).unwrap(),
        );
        board.set((300, 0), Terrain::Blocked).unwrap();
        last = against(&name, 2, |is_ours, case| {
            let (from, to) = ((case as i32, 0), (board.width() - 1, 0));
            if is_ours {
                assert_eq!(searcher.min_steps(&board, from, to), Ok(None), "{name}");
            } else {
                assert_eq!(
                    searcher.distances_from(&board, from).unwrap().get(to),
                    None,
                    "{name}"
                );
            }
        });
    }
}

fn table(options: &Options) {
    let what = "cliff: `distance_table` of 4 × 4 near squares against its entries, 2048 × 2048";
    let Some(name) = options.wanted(what) else {
        return;
    };
    let (ground, mut random) = (
        Ground::plain(Field::random(2048, 2048, 100, options.seed)),
        Random(!options.seed),
    );
    let mut group = || {
        let (x, y) = (random.below(2032), random.below(2032));
        let squares = std::iter::repeat_with(|| (x + random.below(16), y + random.below(16)));
        squares
            .filter(|&at| ground.field.is_free(at))
            .take(8)
            .collect::<Vec<_>>()
    };
    let groups = [(); 12].map(|()| group());
    let (board, mut searcher) = (&ground.field.board, Searcher::new(OCTILE).unwrap());
    let (mut plain, entries) = (Plain::new(&ground, OCTILE), || {
        (0..16).map(|entry| (entry / 4, entry % 4))
    });
    for (from, to) in groups.iter().map(|group| group.split_at(4)) {
        let table = searcher.distance_table(board, from, to).unwrap();
        assert!(
            entries().all(|(i, j)| table.get(i, j) == plain.min_steps(from[i], to[j])),
            "{name}: {from:?}"
        );
    }
    against(&name, groups.len(), |is_ours, case| {
        let (from, to) = groups[case].split_at(4);
        if is_ours {
            drop(black_box(searcher.distance_table(board, from, to)));
        } else {
            entries().for_each(|(i, j)| drop(black_box(searcher.min_steps(board, from[i], to[j]))));
        }
    });
}

fn slider_paths(options: &Options) {
    let ground = walled(|| Field::random(2048, 2048, 200, options.seed));
    for unit in [Unit::Rook, Unit::Queen] {
        let what =
            format!("cliff: within 5, 2048 × 2048, {unit}, `shortest_path` against `min_steps`");
        let Some(name) = options.wanted(what) else {
            continue;
        };
        let (pairs, mut trial) = (
            Draw::new(&ground, unit, options.seed).joined(5, 100),
            Trial::new(&ground, unit),
        );
        let queries: Vec<_> = pairs
            .iter()
            .map(|&(a, b)| [Query::MinSteps(a, b), Query::ShortestPath(a, b)])
            .collect();
        queries
            .iter()
            .flatten()
            .for_each(|query| assert_eq!(trial.agrees(query), Ok(true), "{name}: {query}"));
        against(&name, queries.len(), |is_ours, case| {
            trial.ask(&queries[case][usize::from(is_ours)]);
        });
    }
}

fn diameters(options: &Options) {
    for side in [400, 401, 2700] {
        let what = format!("cliff: `diameter` against one map, open {side} × {side}, king");
        let Some(name) = options.wanted(what) else {
            continue;
        };
        let (board, mut searcher) = (
            Board::new(side, side).unwrap(),
            Searcher::new(King).unwrap(),
        );
        match searcher.diameter(&board) {
            Ok(steps) => assert_eq!(steps, Some(side as u32 - 1), "{name}"),
            Err(error) => {
                row(&[&name, &format!("REFUSED: {error}"), "", ""]);
                continue;
            }
        }
        against(&name, 1, |is_ours, _| {
            if is_ours {
                drop(black_box(searcher.diameter(&board)));
            } else {
                drop(black_box(
                    searcher.distances_from(&board, (side / 3, side / 2)),
                ));
            }
        });
    }
}
