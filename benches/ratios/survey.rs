//! Looks for the worst single calls of a kept `Searcher`, over many pieces, boards and questions.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Instant;

use crate::Options;
use crate::common::clock::{median, seconds, times};
use crate::common::contents::Contents::{Diggable, ExpensiveColumns, Patches};
use crate::common::draw::{Draw, Inputs, Question};
use crate::common::field::Field;
use crate::common::layouts::{Layout, Plan};
use crate::common::ours::Mode;
use crate::common::piece::Piece;
use crate::common::query::{Query, Solver};
use crate::common::real::RealMap;
use crate::report::{custom_heading, row};
use crate::runner::{Case, Column, Exercise};

const PIECES: [Piece; 7] = [
    Piece::Octile(5, 7),
    Piece::Octile(1, 1),
    Piece::King,
    Piece::Wazir,
    Piece::Knight,
    Piece::Rook,
    Piece::Queen,
];

/// The sides of the boards. The largest gets only local questions and no sliders. On the usual one, sliders get only
/// local questions.
const SMALL: i32 = 48;
const USUAL: i32 = 320;
const LARGE: i32 = 1024;

/// Each call is timed this often and its least time counts, so that noise is not taken for a slow call.
const TIMINGS: usize = 3;

fn boards(side: i32) -> [(&'static str, Plan); 17] {
    let square = |layout| Plan::new(layout).side(side);
    let strip = Plan::new(Layout::CutStrip);
    [
        ("empty", square(Layout::Empty)),
        ("1% walls", square(Layout::Noise(1))),
        ("4% walls", square(Layout::Noise(4))),
        ("10% walls", square(Layout::Noise(10))),
        ("25% walls", square(Layout::Noise(25))),
        ("rooms", square(Layout::Rooms)),
        ("narrow maze", square(Layout::Maze(1))),
        ("wide maze", square(Layout::Maze(4))),
        ("corridor", square(Layout::Corridor)),
        ("pockets", square(Layout::Pockets)),
        ("wide strip", strip.size(side * side / 8, 4)),
        ("tall strip", strip.size(4, side * side / 8)),
        ("patches", square(Layout::Noise(10)).with(Patches)),
        ("rooms with patches", square(Layout::Rooms).with(Patches)),
        (
            "expensive columns",
            square(Layout::Noise(1)).with(ExpensiveColumns),
        ),
        ("walls to dig", square(Layout::Noise(20)).with(Diggable)),
        ("rooms to dig", square(Layout::Rooms).with(Diggable)),
    ]
}

/// A question with the way that its inputs are drawn.
struct Ask {
    /// The kind of call, by which the results are grouped.
    call: &'static str,
    detail: &'static str,
    question: Question,
    inputs: Inputs,
}

impl Ask {
    fn all() -> Vec<Ask> {
        let ask = |call, detail, question, inputs| Ask {
            call,
            detail,
            question,
            inputs,
        };
        let anywhere = |call, detail, question| ask(call, detail, question, Inputs::Anywhere);
        let mut all = vec![
            anywhere("a range", "of 6 moves", Question::Range(6)),
            anywhere("a range", "of 30 moves", Question::Range(30)),
            anywhere("a range", "from 20 seeds", Question::RangeOfSeeds(20)),
            anywhere("`min_steps_any`", "of 8 goals", Question::MinStepsAny(8)),
            anywhere(
                "`min_steps_any`",
                "of 500 goals",
                Question::MinStepsAny(500),
            ),
            anywhere(
                "`route_to_nearest`",
                "of 1 in 100",
                Question::RouteToNearest(100),
            ),
            anywhere(
                "`route_to_nearest`",
                "of 1 in 3000",
                Question::RouteToNearest(3000),
            ),
        ];
        let calls = [
            ("`min_steps`", Question::MinSteps),
            ("`route`", Question::Route),
            ("`shortest_path`", Question::ShortestPath),
        ];
        for (call, question) in calls {
            all.push(ask(call, "within 8", question, Inputs::Within(8)));
            all.push(ask(call, "within 40", question, Inputs::Within(40)));
            all.push(ask(call, "far", question, Inputs::Far));
            all.push(ask(call, "cut off", question, Inputs::CutOff));
        }
        all
    }

    /// Whether the baseline reaches few squares for it, however large the board.
    fn is_local(&self, piece: Piece) -> bool {
        match self.inputs {
            Inputs::Within(reach) => reach <= 8,
            Inputs::Anywhere => !is_slider(piece) && self.question != Question::MinStepsAny(8),
            _ => false,
        }
    }
}

fn is_slider(piece: Piece) -> bool {
    matches!(piece, Piece::Rook | Piece::Queen)
}

/// The seconds of one of our calls, and of what it is set against.
struct Sample {
    call: &'static str,
    place: String,
    ours: f64,
    other: f64,
}

impl Sample {
    fn ratio(&self) -> f64 {
        self.other / self.ours
    }
}

#[derive(Default)]
struct Results {
    /// Every call.
    against_tuned: Vec<Sample>,
    /// The slowest call of each case, where whole maps are quick enough to time.
    against_map: Vec<Sample>,
}

pub fn run(options: &Options, maps: &'static [RealMap], worst: usize) {
    let mode = if options.prepare {
        Mode::Prepared
    } else {
        Mode::Kept
    };
    let mut plans = Vec::new();
    for side in [SMALL, USUAL, LARGE] {
        plans.extend(boards(side).map(|(name, plan)| (format!("{name} {side}"), side, plan)));
    }
    for map in maps {
        plans.push((map.name.clone(), USUAL, Plan::new(Layout::Real(&map.field))));
    }
    let mut results = Results::default();
    for (board, side, plan) in plans {
        let field = LazyCell::new(|| plan.build(options.seed));
        for piece in PIECES {
            if side == LARGE && is_slider(piece) {
                continue;
            }
            let gets_all = side == SMALL || side == USUAL && !is_slider(piece);
            let draw = LazyCell::new(|| Draw::new(&field, piece, options.seed));
            for ask in Ask::all() {
                let case = Case {
                    name: format!("{board}, {piece}, {} {}", ask.call, ask.detail),
                    plan,
                    piece,
                    question: ask.question,
                    inputs: ask.inputs,
                    count: if side == SMALL || ask.is_local(piece) {
                        24
                    } else {
                        6
                    },
                };
                if options.wants(&case.name) && (gets_all || ask.is_local(piece)) {
                    let queries = draw.queries(case.question, case.inputs, case.count);
                    results.add(&case, ask.call, &field, queries, mode, gets_all);
                }
            }
        }
    }
    print(
        "Every call against the tuned baseline",
        results.against_tuned,
        worst,
    );
    print(
        "The slowest call of each case against our own whole map",
        results.against_map,
        worst,
    );
}

impl Results {
    fn add(
        &mut self,
        case: &Case,
        call: &'static str,
        field: &Field,
        queries: Vec<Query>,
        mode: Mode,
        times_a_map: bool,
    ) {
        if queries.is_empty() {
            return;
        }
        let exercise = Exercise::new(field.clone(), case.piece, queries);
        let queries = &exercise.queries;
        let [(mut solver, ours), (_, tuned)] =
            [Column::Leapers(mode), Column::Tuned].map(|column| {
                let forms = column.solvers(case, field).into_iter().map(|mut solver| {
                    exercise.check(case, column, &mut *solver);
                    let times = least_times(&mut *solver, queries);
                    (solver, times)
                });
                let total = |times: &[f64]| times.iter().sum::<f64>();
                forms
                    .min_by(|a, b| total(&a.1).total_cmp(&total(&b.1)))
                    .unwrap()
            });
        let sample = |index: usize, other| Sample {
            call,
            place: format!("{}, {}", case.name, queries[index]),
            ours: ours[index],
            other,
        };
        self.against_tuned
            .extend((0..queries.len()).map(|index| sample(index, tuned[index])));
        if times_a_map {
            let slowest = (0..queries.len())
                .max_by(|&a, &b| ours[a].total_cmp(&ours[b]))
                .unwrap();
            let map = Query::Map(queries[slowest].starts().to_vec());
            self.against_map
                .push(sample(slowest, least_times(&mut *solver, &[map])[0]));
        }
    }
}

/// The seconds of each query. A round goes through all of them, so that no call follows itself.
fn least_times(solver: &mut dyn Solver, queries: &[Query]) -> Vec<f64> {
    let mut least = vec![f64::INFINITY; queries.len()];
    for _ in 0..TIMINGS {
        for (query, least) in queries.iter().zip(&mut least) {
            let start = Instant::now();
            solver.run(black_box(query));
            *least = least.min(start.elapsed().as_secs_f64());
        }
    }
    least
}

fn print(title: &str, mut samples: Vec<Sample>, worst: usize) {
    let columns = [
        "call",
        "calls",
        "median",
        "10th percentile",
        "1st percentile",
        "worst",
        "leapers",
        "the other",
        "where",
    ];
    custom_heading(title, &columns);
    samples.sort_by(|a, b| a.call.cmp(b.call).then(a.ratio().total_cmp(&b.ratio())));
    for kind in samples.chunk_by(|a, b| a.call == b.call) {
        let median = times(median(kind.iter().map(Sample::ratio).collect()));
        let [tenth, first] = [10, 100].map(|part| times(kind[kind.len() / part].ratio()));
        for sample in kind.iter().take(worst) {
            let cells = [
                kind.len().to_string(),
                median.clone(),
                tenth.clone(),
                first.clone(),
                times(sample.ratio()),
                seconds(sample.ours),
                seconds(sample.other),
                sample.place.clone(),
            ];
            row(sample.call, &cells);
        }
    }
}
