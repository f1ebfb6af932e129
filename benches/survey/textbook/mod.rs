//! Looks for slow corners among many pieces, sizes and tori, against the textbook search.

mod cases;
mod pieces;
mod questions;

use leapers::{MoveSet, Wrap};

use crate::Options;
use crate::common::clock::{seconds, times};
use crate::common::mover::Mover;
use cases::Layout;
use questions::Question;

const SIDES: [i32; 8] = [5, 8, 12, 19, 40, 100, 300, 1000];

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

struct Survey<'a> {
    options: &'a Options,
    cells: Vec<Cell>,
    left_out: Vec<String>,
    failures: Vec<String>,
}

impl Survey<'_> {
    /// Measures all the wanted cells of a piece.
    fn add(&mut self, name: &str, piece: &dyn MoveSet, rule: &impl Mover) {
        for side in SIDES {
            for (board, layout) in Layout::ALL {
                for (shape, wrap) in [("flat", Wrap::None), ("torus", Wrap::Both)] {
                    let setting = format!("{name} {side}x{side} {board} {shape}");
                    let named = Question::ALL
                        .map(|(word, question)| (format!("{setting} {word}"), question));
                    let wanted: Vec<_> = named
                        .into_iter()
                        .filter(|(name, _)| self.options.wants(name))
                        .collect();
                    if wanted.is_empty() {
                        continue;
                    }
                    let Some(cases) = cases::make(rule, side, layout, wrap, self.options.seed)
                    else {
                        self.left_out.push(setting);
                        continue;
                    };
                    for (name, question) in wanted {
                        match question.measure(&cases, piece, rule, self.options) {
                            Ok([ours, textbook]) => self.cells.push(Cell {
                                name,
                                question,
                                ours,
                                textbook,
                            }),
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
            let cells: Vec<_> = self
                .cells
                .iter()
                .filter(|cell| cell.question == question)
                .collect();
            let Some(median) = cells.get(cells.len() / 2) else {
                continue;
            };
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
            println!(
                "\nLeft out, because the textbook would walk rays for seconds: {}.",
                self.left_out.join(", ")
            );
        }
    }
}

/// Prints the survey, and returns the number of its cells and the wrong answers.
pub fn run(options: &Options) -> (usize, Vec<String>) {
    let mut survey = Survey {
        options,
        cells: Vec::new(),
        left_out: Vec::new(),
        failures: Vec::new(),
    };
    pieces::add_all(&mut survey);
    survey.print();
    (survey.cells.len(), survey.failures)
}
