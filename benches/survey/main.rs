//! Looks for the worst single calls of a kept `Searcher`, over many pieces, boards and questions.
//!
//! `cargo bench --bench survey -- --help` lists the options.

#[expect(dead_code, reason = "the ratios benchmark uses the rest")]
#[path = "../common/mod.rs"]
mod common;
mod series;

use std::cell::LazyCell;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;

use common::clock::{median, seconds, times};
use common::contents::Contents::{Diggable, ExpensiveColumns, Patches};
use common::draw::{Draw, Inputs, Question};
use common::field::Field;
use common::layouts::{Layout, Plan};
use common::ours::{Mode, Ours};
use common::piece::Piece;
use common::query::{Query, Solver};
use common::real;
use common::referee::Referee;
use common::tuned::{self, Form};

/// Prints the median and the worst of each kind of call, against the tuned baseline and against our own whole map.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose names hold this text, such as "rooms 320, king, `route` far"
    #[arg(default_value = "")]
    filter: String,
    /// A folder of Moving AI .map files to survey too
    #[arg(long)]
    maps: Option<PathBuf>,
    /// How many of the worst calls to list for each kind
    #[arg(long, default_value_t = 1)]
    worst: usize,
    /// Call `prepare` on each board first
    #[arg(long)]
    prepare: bool,
    /// List the cliffs in series that vary one thing at a time, in place of the worst calls
    #[arg(long)]
    series: bool,
    /// The seed of walls and squares
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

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
    cases: usize,
    /// Every call.
    against_tuned: Vec<Sample>,
    /// The slowest call of each case, where whole maps are quick enough to time.
    against_map: Vec<Sample>,
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    if options.series {
        return series::print_cliffs(&options.filter);
    }
    let start = Instant::now();
    let mut plans = Vec::new();
    for side in [SMALL, USUAL, LARGE] {
        plans.extend(boards(side).map(|(name, plan)| (format!("{name} {side}"), side, plan)));
    }
    for map in real::load(options.maps.as_deref()) {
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
            let mut contest = None;
            for ask in Ask::all() {
                let name = format!("{board}, {piece}, {} {}", ask.call, ask.detail);
                if name.contains(&options.filter) && (gets_all || ask.is_local(piece)) {
                    let contest =
                        contest.get_or_insert_with(|| Contest::new(&field, piece, &options));
                    let count = if side == SMALL || ask.is_local(piece) {
                        24
                    } else {
                        6
                    };
                    let queries = contest.draw.queries(ask.question, ask.inputs, count);
                    contest.measure(&name, ask.call, &queries, gets_all, &mut results);
                }
            }
        }
    }
    print(
        "Every call against the tuned baseline",
        results.against_tuned,
        options.worst,
    );
    print(
        "The slowest call of each case against our own whole map",
        results.against_map,
        options.worst,
    );
    println!(
        "\nMeasured {} cases in {}.",
        results.cases,
        seconds(start.elapsed().as_secs_f64())
    );
}

/// Everything that is kept for one piece on one board.
struct Contest<'a> {
    draw: Draw<'a>,
    referee: Referee<'a>,
    ours: Ours,
    /// With branches in its BFS and without.
    tuned: Vec<(Form, Box<dyn Solver>)>,
}

impl<'a> Contest<'a> {
    fn new(field: &'a Field, piece: Piece, options: &Options) -> Contest<'a> {
        let mode = if options.prepare {
            Mode::Prepared
        } else {
            Mode::Kept
        };
        Contest {
            draw: Draw::new(field, piece, options.seed),
            referee: Referee::new(field, piece),
            ours: Ours::new(field, piece, mode),
            tuned: [Form::Plain, Form::Branchless, Form::Stacks]
                .into_iter()
                .filter_map(|form| Some((form, tuned::solver(field, piece, form)?)))
                .collect(),
        }
    }

    fn measure(
        &mut self,
        name: &str,
        call: &'static str,
        queries: &[Query],
        times_a_map: bool,
        results: &mut Results,
    ) {
        if queries.is_empty() {
            return;
        }
        for query in queries {
            let expected = self.referee.expected(query);
            let answer = self.ours.answer(query);
            assert!(
                self.referee.accepts(query, &answer, &expected),
                "{name}: wrong {query}"
            );
        }
        let ours = least_times(&mut self.ours, queries);
        let second_form = match queries[0] {
            Query::Range(..) | Query::MinStepsAny(..) => Form::Branchless,
            Query::MinSteps(..) | Query::Route(..) | Query::ShortestPath(..) => Form::Stacks,
            _ => Form::Plain,
        };
        let tuned = self
            .tuned
            .iter_mut()
            .filter(|(form, _)| [Form::Plain, second_form].contains(form))
            .map(|(_, solver)| least_times(&mut **solver, queries))
            .min_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum()))
            .unwrap();
        let sample = |index: usize, other| Sample {
            call,
            place: format!("{name}, {}", queries[index]),
            ours: ours[index],
            other,
        };
        results.cases += 1;
        results
            .against_tuned
            .extend((0..queries.len()).map(|index| sample(index, tuned[index])));
        if times_a_map {
            let slowest = (0..queries.len())
                .max_by(|&a, &b| ours[a].total_cmp(&ours[b]))
                .unwrap();
            let map = Query::Map(queries[slowest].starts().to_vec());
            results
                .against_map
                .push(sample(slowest, least_times(&mut self.ours, &[map])[0]));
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
    println!(
        "\n## {title}\n\nA ratio says how many times as long the other takes, so the worst is the least.\n"
    );
    println!("| call | calls | median | 1st percentile | worst | leapers | the other | where |");
    println!("|{}", " --- |".repeat(8));
    samples.sort_by(|a, b| a.call.cmp(b.call).then(a.ratio().total_cmp(&b.ratio())));
    for kind in samples.chunk_by(|a, b| a.call == b.call) {
        let median = times(median(kind.iter().map(Sample::ratio).collect()));
        let percentile = times(kind[kind.len() / 100].ratio());
        for sample in kind.iter().take(worst) {
            println!(
                "| {} | {} | {median} | {percentile} | {} | {} | {} | {} |",
                sample.call,
                kind.len(),
                times(sample.ratio()),
                seconds(sample.ours),
                seconds(sample.other),
                sample.place
            );
        }
    }
}
