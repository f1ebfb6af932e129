//! Looks for slow corners: every piece, size, kind of board and question, against the textbook search.
//!
//! `cargo bench --bench survey -- --help` lists the options.

mod cases;
#[expect(dead_code, reason = "the ratios benchmark uses the rest")]
#[path = "../ratios/clock.rs"]
mod clock;
#[expect(dead_code, reason = "the ratios benchmark uses the rest")]
#[path = "../common/mod.rs"]
mod common;
mod pieces;
mod questions;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use leapers::{MoveSet, Wrap};

use cases::Layout;
use clock::{seconds, times};
use common::mover::Mover;
use questions::Question;

const SIDES: [i32; 8] = [5, 8, 12, 19, 40, 100, 300, 1000];

/// Prints the cells where leapers does worst against the textbook search.
///
/// A cell has a name such as "Knight 19x19 scattered torus near". The boards are open, scattered, corridors and
/// walled-in, flat or torus, and the questions are map, range, near and far.
#[derive(Parser)]
struct Options {
    /// Run only the cells whose names hold all these words, whole and in any case. `a|b` stands for either word
    words: Vec<String>,
    /// How many of its worst cells to print for each question
    #[arg(long, default_value_t = 15)]
    worst: usize,
    /// Ask a Searcher that is kept between calls, instead of the one-shot calls
    #[arg(long)]
    searcher: bool,
    /// The least milliseconds of a contestant's turn. A profiler needs hundreds
    #[arg(long, default_value_t = 0.3)]
    turn: f64,
    /// The seed of walls and squares
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        let holds = |word: &str| name.split(' ').any(|part| part.eq_ignore_ascii_case(word));
        self.words.iter().flat_map(|words| words.split_whitespace()).all(|choice| choice.split('|').any(holds))
    }
}

struct Cell {
    name: String,
    question: Question,
    ours: f64,
    textbook: f64,
}

impl Cell {
    fn ratio(&self) -> f64 {
        self.textbook / self.ours
    }
}

struct Survey {
    options: Options,
    cells: Vec<Cell>,
    left_out: Vec<String>,
    failures: Vec<String>,
}

impl Survey {
    /// Measures all the wanted cells of a piece.
    fn add(&mut self, name: &str, piece: &dyn MoveSet, rule: &impl Mover) {
        for side in SIDES {
            for (board, layout) in Layout::ALL {
                for (shape, wrap) in [("flat", Wrap::None), ("torus", Wrap::Both)] {
                    let setting = format!("{name} {side}x{side} {board} {shape}");
                    let named = Question::ALL.map(|(word, question)| (format!("{setting} {word}"), question));
                    let wanted: Vec<_> = named.into_iter().filter(|(name, _)| self.options.wants(name)).collect();
                    if wanted.is_empty() {
                        continue;
                    }
                    let Some(cases) = cases::make(rule, side, layout, wrap, self.options.seed) else {
                        self.left_out.push(setting);
                        continue;
                    };
                    for (name, question) in wanted {
                        match question.measure(&cases, piece, rule, &self.options) {
                            Ok([ours, textbook]) => self.cells.push(Cell { name, question, ours, textbook }),
                            Err(fault) => self.failures.push(format!("{name}: {fault}")),
                        }
                    }
                }
            }
        }
    }

    fn print(&mut self) {
        self.cells.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
        for (word, question) in Question::ALL {
            let cells: Vec<_> = self.cells.iter().filter(|cell| cell.question == question).collect();
            let Some(median) = cells.get(cells.len() / 2) else { continue };
            let slow = cells.partition_point(|cell| cell.ratio() < 1.0);
            println!(
                "\n{word}: {slow} of {} cells are under 1×, and the median is {}",
                cells.len(),
                times(median.ratio())
            );
            println!("\n| cell | leapers | textbook | ratio |\n| --- | --- | --- | --- |");
            for cell in cells.iter().take(self.options.worst) {
                println!(
                    "| {} | {} | {} | {} |",
                    cell.name,
                    seconds(cell.ours),
                    seconds(cell.textbook),
                    times(cell.ratio())
                );
            }
        }
        if !self.left_out.is_empty() {
            println!("\nLeft out, because the textbook would walk rays for seconds: {}.", self.left_out.join(", "));
        }
        for failure in &self.failures {
            println!("FAILED {failure}");
        }
    }
}

fn main() -> ExitCode {
    let mut survey =
        Survey { options: Options::parse(), cells: Vec::new(), left_out: Vec::new(), failures: Vec::new() };
    if survey.options.bench {
        let start = Instant::now();
        pieces::add_all(&mut survey);
        survey.print();
        println!("\nMeasured {} cells in {}.", survey.cells.len(), seconds(start.elapsed().as_secs_f64()));
    }
    if survey.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
