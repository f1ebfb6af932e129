//! Measures a table of cases: makes the boards, draws the queries, checks every answer and then times it.

use crate::Options;
use crate::common::clock::{Contestant, contestant, geometric_mean, median, race, seconds, times};
use crate::common::contents::Contents;
use crate::common::draw::{Draw, Inputs, Question};
use crate::common::field::Field;
use crate::common::layouts::Plan;
use crate::common::ours::{Mode, Ours};
use crate::common::piece::Piece;
use crate::common::query::{Answer, Query, Solver};
use crate::common::referee::{Referee, stated_steps};
use crate::common::textbook::Textbook;
use crate::common::tuned::{self, Form};
use crate::report::{custom_heading, row};
use crate::rivals::{self, Rival};

pub struct Table {
    pub title: String,
    /// How the column "leapers" is asked.
    pub mode: Mode,
    pub others: &'static [Column],
    /// Whether to end with the geometric mean, the median and the worst of each column.
    pub has_summary: bool,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub name: String,
    pub plan: Plan,
    pub piece: Piece,
    pub question: Question,
    pub inputs: Inputs,
    /// How many queries to draw on each board.
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Leapers(Mode),
    Textbook,
    Tuned,
    Rival(Rival),
    /// Our own calls for a simpler question: see [`simpler`].
    Simpler,
    /// The same calls of ours on the board without its contents.
    WallsAlone,
}

impl Column {
    fn title(self) -> &'static str {
        match self {
            Column::Leapers(Mode::OneShot) => "one-shot",
            Column::Leapers(Mode::Kept) => "kept `Searcher`",
            Column::Leapers(Mode::Prepared) => "after `prepare`",
            Column::Textbook => "textbook",
            Column::Tuned => "tuned baseline",
            Column::Rival(rival) => rival.name(),
            Column::Simpler => "the simpler calls",
            Column::WallsAlone => "walls alone",
        }
    }

    /// The forms of its solver for a case, of which the fastest counts. There are none if it cannot answer.
    pub fn solvers<'a>(self, case: &Case, field: &'a Field) -> Vec<Box<dyn Solver + 'a>> {
        let Case {
            piece, question, ..
        } = *case;
        match self {
            Column::Leapers(mode) => vec![Box::new(Ours::new(field, piece, mode))],
            Column::Simpler | Column::WallsAlone => {
                vec![Box::new(Ours::new(field, piece, Mode::Kept))]
            }
            Column::Textbook => vec![Box::new(Textbook::new(field, piece))],
            Column::Rival(rival) => rivals::solvers(rival, field, piece, question),
            Column::Tuned if matches!(question, Question::MapTo | Question::FleeMap) => Vec::new(),
            Column::Tuned => {
                let is_uniform = field.costs.is_none() && piece.prices() == (1, 1);
                let floods = matches!(
                    question,
                    Question::Map
                        | Question::MapFromMany(_)
                        | Question::Range(_)
                        | Question::RangeOfSeeds(_)
                        | Question::MinStepsAny(_)
                );
                let has_one_target = matches!(
                    question,
                    Question::MinSteps
                        | Question::Route
                        | Question::ShortestPath
                        | Question::EditThenRoute
                );
                let forms: &[Form] = if is_uniform && floods {
                    &[Form::Plain, Form::Branchless]
                } else if has_one_target {
                    &[Form::Plain, Form::Stacks]
                } else {
                    &[Form::Plain]
                };
                let form = |&form| Some(tuned::solver(field, piece, form)? as Box<dyn Solver + 'a>);
                forms.iter().filter_map(form).collect()
            }
        }
    }
}

/// A board with queries and their right answers.
pub struct Exercise {
    field: Field,
    pub queries: Vec<Query>,
    expected: Vec<Answer>,
}

impl Exercise {
    pub fn new(field: Field, piece: Piece, queries: Vec<Query>) -> Exercise {
        let mut referee = Referee::new(&field, piece);
        let expected = queries
            .iter()
            .map(|query| referee.expected(query))
            .collect();
        drop(referee);
        Exercise {
            field,
            queries,
            expected,
        }
    }

    /// The exercise of a column that answers other questions than ours, if this one does.
    fn variant(&self, column: Column, case: &Case, seed: u64) -> Option<Exercise> {
        let (field, queries) = match column {
            Column::Simpler => {
                let mut ours = Ours::new(&self.field, case.piece, Mode::Kept);
                let queries = self
                    .queries
                    .iter()
                    .flat_map(|query| simpler(query, &ours.answer(query)));
                (self.field.clone(), queries.collect())
            }
            Column::WallsAlone => (
                case.plan.with(Contents::Walls).build(seed),
                self.queries.clone(),
            ),
            // The tuned baseline sees only walls and costs, so its answers are those of a board with nothing else.
            Column::Tuned if self.field.contents.is_hidden() => (
                Field {
                    contents: Contents::Walls,
                    ..self.field.clone()
                },
                self.queries.clone(),
            ),
            _ => return None,
        };
        Some(Exercise::new(field, case.piece, queries))
    }

    /// The number of queries that a solver answers wrongly. Only another crate may have any.
    pub fn check(&self, case: &Case, column: Column, solver: &mut dyn Solver) -> usize {
        let referee = Referee::new(&self.field, case.piece);
        let mut faults = 0;
        for (query, expected) in self.queries.iter().zip(&self.expected) {
            if !referee.accepts(query, &solver.answer(query), expected) {
                assert!(
                    matches!(column, Column::Rival(_)),
                    "{}: the column {} is wrong {query}",
                    case.name,
                    column.title()
                );
                faults += 1;
            }
        }
        faults
    }

    /// The engine that answers most of its queries.
    fn commonest_engine(&self, piece: Piece) -> String {
        let mut ours = Ours::new(&self.field, piece, Mode::Kept);
        let mut engines: Vec<String> = self
            .queries
            .iter()
            .map(|query| ours.engine_of(query))
            .collect();
        engines.sort_unstable();
        let commonest = engines
            .chunk_by(|a, b| a == b)
            .max_by_key(|same| same.len());
        commonest.map_or_else(String::new, |same| same[0].clone())
    }
}

/// What a caller would ask who knew part of the answer.
///
/// For a table that is its entries, for `route_to_nearest` the range that just holds the goal, and for any other route
/// the `route` to where it ends.
fn simpler(query: &Query, answer: &Answer) -> Vec<Query> {
    match (query, answer) {
        (Query::Table(from, to), _) => from
            .iter()
            .flat_map(|&a| to.iter().map(move |&b| Query::MinSteps(a, b)))
            .collect(),
        (Query::RouteToNearest(from, _), _) => {
            vec![Query::Range(
                vec![*from],
                stated_steps(answer).unwrap_or(u32::MAX),
            )]
        }
        (_, Answer::Path { squares, .. }) => {
            vec![Query::Route(squares[0], squares[squares.len() - 1])]
        }
        _ => panic!("no question is simpler than the one {query}"),
    }
}

/// One form of one column.
struct Entry {
    column: usize,
    /// How many of its answers are not the shortest. Only another crate may have any.
    faults: usize,
    /// For one query.
    seconds: f64,
}

pub fn run(options: &Options, table: &Table) {
    let mut titles = vec!["work", "engine", "leapers"];
    titles.extend(
        table
            .others
            .iter()
            .flat_map(|column| [column.title(), "ratio"]),
    );
    custom_heading(&table.title, &titles);
    let columns = [&[Column::Leapers(table.mode)], table.others].concat();
    let mut rows = Vec::new();
    for case in table.cases.iter().filter(|case| options.wants(&case.name)) {
        let Measured {
            entries,
            queries,
            engine,
        } = measure(case, &columns, options.seed);
        let best: Vec<Option<&Entry>> = (0..columns.len())
            .map(|column| best_form(&entries, column))
            .collect();
        let ours = best[0].unwrap().seconds;
        let mut cells = vec![engine, seconds(ours)];
        for entry in &best[1..] {
            cells.push(
                entry
                    .map(|entry| seconds(entry.seconds))
                    .unwrap_or_default(),
            );
            cells.push(
                entry
                    .map(|entry| ratio_cell(entry, ours, queries))
                    .unwrap_or_default(),
            );
        }
        row(&case.name, &cells);
        rows.push(
            best.iter()
                .map(|entry| entry.map(|entry| entry.seconds))
                .collect(),
        );
    }
    if table.has_summary && rows.len() > 1 {
        summarize(&rows);
    }
}

/// The fastest form of a column, among its exact forms if it has any.
fn best_form(entries: &[Entry], column: usize) -> Option<&Entry> {
    let forms = entries.iter().filter(|entry| entry.column == column);
    forms.min_by(|a, b| {
        (a.faults > 0)
            .cmp(&(b.faults > 0))
            .then(a.seconds.total_cmp(&b.seconds))
    })
}

fn ratio_cell(entry: &Entry, ours: f64, queries: usize) -> String {
    let ratio = times(entry.seconds / ours);
    match entry.faults {
        0 => ratio,
        faults => format!("{ratio} (inexact in {faults} of {queries})"),
    }
}

struct Measured {
    entries: Vec<Entry>,
    queries: usize,
    engine: String,
}

fn measure(case: &Case, columns: &[Column], seed: u64) -> Measured {
    let exercise = |copy: u64| {
        let seed = seed + (copy << 32);
        let field = case.plan.build(seed);
        let queries =
            Draw::new(&field, case.piece, seed).queries(case.question, case.inputs, case.count);
        Exercise::new(field, case.piece, queries)
    };
    let exercises: Vec<Exercise> = (0..case.plan.copies).map(exercise).collect();
    let queries: usize = exercises
        .iter()
        .map(|exercise| exercise.queries.len())
        .sum();
    assert!(queries > 0, "{}: the board has no such inputs", case.name);
    let variants: Vec<Option<Vec<Exercise>>> = columns
        .iter()
        .map(|&column| {
            exercises
                .iter()
                .map(|exercise| exercise.variant(column, case, seed))
                .collect()
        })
        .collect();

    let mut entries = Vec::new();
    let mut contestants = Vec::new();
    for (index, &column) in columns.iter().enumerate() {
        let exercises = variants[index].as_ref().unwrap_or(&exercises);
        let mut forms: Vec<_> = exercises
            .iter()
            .map(|exercise| column.solvers(case, &exercise.field))
            .collect();
        while let Some(solvers) = forms.iter_mut().map(Vec::pop).collect() {
            let (contestant, faults) = checked(case, column, exercises, solvers);
            contestants.push(contestant);
            entries.push(Entry {
                column: index,
                faults,
                seconds: 0.0,
            });
        }
    }
    for (entry, total) in entries.iter_mut().zip(race(contestants)) {
        entry.seconds = total / queries as f64;
    }
    Measured {
        entries,
        queries,
        engine: exercises[0].commonest_engine(case.piece),
    }
}

/// Checks a solver for each exercise. Returns a contestant that runs them all, and the number of wrong answers.
fn checked<'a>(
    case: &Case,
    column: Column,
    exercises: &'a [Exercise],
    mut solvers: Vec<Box<dyn Solver + 'a>>,
) -> (Contestant<'a>, usize) {
    let pairs = exercises.iter().zip(&mut solvers);
    let faults = pairs
        .map(|(exercise, solver)| exercise.check(case, column, &mut **solver))
        .sum();
    let run_all = move || {
        for (exercise, solver) in exercises.iter().zip(&mut solvers) {
            exercise.queries.iter().for_each(|query| solver.run(query));
        }
    };
    (contestant(run_all), faults)
}

/// `rows` has the seconds of each column, ours first.
fn summarize(rows: &[Vec<Option<f64>>]) {
    let print = |name: &str, of_times: bool, pick: &dyn Fn(Vec<f64>) -> f64| {
        let ours = rows.iter().filter_map(|row| row[0]).collect();
        let mut cells = vec![
            String::new(),
            if of_times {
                seconds(pick(ours))
            } else {
                String::new()
            },
        ];
        for column in 1..rows[0].len() {
            let ratios: Option<Vec<f64>> = rows
                .iter()
                .map(|row| Some(row[column]? / row[0]?))
                .collect();
            cells.extend([
                String::new(),
                ratios.map(pick).map(times).unwrap_or_default(),
            ]);
        }
        row(name, &cells);
    };
    print("geometric mean", true, &|values| geometric_mean(&values));
    print("median", true, &median);
    print("least ratio", false, &|values| {
        values.into_iter().fold(f64::INFINITY, f64::min)
    });
}
