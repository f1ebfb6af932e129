//! Looks for single calls of a used `Searcher` that break the promise, against the plain search.

mod boards;
mod questions;
mod report;

use std::cell::LazyCell;
use std::time::Instant;

use crate::Options;
use crate::common::clock::Repeats;
use crate::common::field::Field;
use crate::common::ground::Ground;
use crate::common::pairs::Draw;
use crate::common::plain::Unit;
use crate::common::promise::{Query, Trial};
use crate::common::real;
use questions::Question;
use report::Cell;

const UNITS: [(&str, Unit); 7] = [
    ("Octile", Unit::Octile(5, 7)),
    ("KingNoCorners", Unit::Octile(1, 1)),
    ("King", Unit::King),
    ("Wazir", Unit::Wazir),
    ("Knight", Unit::Knight),
    ("Rook", Unit::Rook),
    ("Queen", Unit::Queen),
];

/// The largest boards get only local questions, and so do sliders on all but the smallest.
const SMALL: i32 = 48;
const USUAL: i32 = 320;
const LARGE: i32 = 1400;

/// The least of a few times, so that noise is not taken for a cliff.
const LEAST: Repeats = Repeats { count: 3, rank: 0 };

/// A call that takes less than so many seconds for each square of the board is not set against a whole map.
const QUICK: f64 = 2e-10;

struct Survey<'a> {
    options: &'a Options,
    cells: Vec<Cell>,
    failures: Vec<String>,
}

/// Prints the survey, and returns the number of its cells and the wrong answers.
pub fn run(options: &Options) -> (usize, Vec<String>) {
    let mut survey = Survey {
        options,
        cells: Vec::new(),
        failures: Vec::new(),
    };
    for side in [SMALL, USUAL, LARGE] {
        for (board, make) in boards::KINDS {
            survey.add(&format!("{side} {board}"), side, || {
                make(side, options.seed)
            });
        }
    }
    for (map, board) in options.maps.iter().flat_map(|folder| real::maps(folder)) {
        survey.add(&format!("real {}", map.replace(' ', "_")), USUAL, || {
            Ground::plain(Field::new(board))
        });
    }
    let count = survey.cells.len();
    report::print(survey.cells, options);
    (count, survey.failures)
}

impl Survey<'_> {
    /// Measures all the wanted cells of a board.
    fn add(&mut self, board: &str, side: i32, make: impl FnOnce() -> Ground) {
        let ground = LazyCell::new(make);
        for (piece, unit) in UNITS {
            let is_slider = matches!(unit, Unit::Rook | Unit::Queen);
            let gets_all = side == SMALL || side == USUAL && !is_slider;
            let named = Question::all()
                .into_iter()
                .map(|(words, question)| (format!("{piece} {board} {words}"), question));
            let wanted: Vec<_> = named
                .filter(|(name, question)| {
                    self.options.wants(name) && (gets_all || question.is_local(unit))
                })
                .collect();
            if wanted.is_empty() {
                continue;
            }
            let (draw, mut trial) = (
                Draw::new(&ground, unit, self.options.seed),
                Trial::new(&ground, unit),
            );
            if self.options.prepare
                && let Err(error) = trial.searcher.prepare(trial.board)
            {
                self.failures
                    .push(format!("{piece} {board} prepare: {error}"));
            }
            for (name, question) in wanted {
                match self.checked(&mut trial, question.queries(&ground, &draw, unit)) {
                    Ok(queries) if queries.is_empty() => {}
                    Ok(queries) => self.cells.push(measure(name, &mut trial, &queries)),
                    Err(fault) => self.failures.push(format!("{name}: {fault}")),
                }
            }
        }
    }

    /// As many of the queries as can be checked in a cell's time.
    fn checked(
        &self,
        trial: &mut Trial<'_>,
        queries: impl Iterator<Item = Query>,
    ) -> Result<Vec<Query>, String> {
        let (start, mut checked) = (Instant::now(), Vec::new());
        for query in queries {
            if !trial
                .agrees(&query)
                .map_err(|error| format!("{query}: {error}"))?
            {
                return Err(format!("wrong for {query}"));
            }
            checked.push(query);
            if start.elapsed().as_secs_f64() * 1e3 > self.options.budget {
                break;
            }
        }
        Ok(checked)
    }
}

fn measure(name: String, trial: &mut Trial<'_>, queries: &[Query]) -> Cell {
    let verdict = trial.judge(queries, LEAST);
    let ((query, worst), (slowest, time)) = (verdict.worst, verdict.slowest);
    let area = f64::from(trial.board.width()) * f64::from(trial.board.height());
    Cell {
        name,
        calls: queries.len(),
        broken: verdict.broken,
        mean: verdict.mean,
        worst,
        worst_call: query.to_string(),
        in_maps: (time > QUICK * area).then(|| time / trial.whole_map(slowest, LEAST)),
    }
}
