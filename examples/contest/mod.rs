//! Input and output for the contest examples: whole numbers in, one answer or one plain error line out.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use leapers::{Board, Square};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Prints the answer, or prints the error and returns exit code 1. A closed pipe is not an error.
pub fn run<T: Display>(solve: impl FnOnce() -> Outcome<T>) -> ExitCode {
    let outcome = solve().and_then(|answer| {
        let mut out = BufWriter::new(io::stdout().lock());
        match writeln!(out, "{answer}").and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    });
    outcome.map_or_else(
        |error| {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Reads exactly one whole number for each name from standard input.
pub fn read<const N: usize>(names: [&str; N]) -> Outcome<[i32; N]> {
    let text = io::read_to_string(io::stdin())
        .map_err(|error| format!("cannot read the input: {error}"))?;
    let mut words = text.trim_start_matches('\u{FEFF}').split_whitespace();
    let mut numbers = [0; N];
    for (number, name) in numbers.iter_mut().zip(names) {
        let word = words
            .next()
            .ok_or_else(|| format!("{name} is missing: expected {}", names.join(" ")))?;
        *number = word.parse().map_err(|_| {
            format!("{name} must be a whole number that fits 32 bits, not {word:?}")
        })?;
    }
    match words.next() {
        Some(word) => Err(format!("{word:?} is surplus: expected only {}", names.join(" ")).into()),
        None => Ok(numbers),
    }
}

pub fn board(rows: i32, columns: i32) -> Outcome<Board> {
    Board::new(columns, rows).map_err(|_| {
        format!("a board needs at least 1 row and 1 column, not {rows} and {columns}").into()
    })
}

/// The square at `row` and `column`, both counted from `first`.
pub fn square(board: &Board, row: i32, column: i32, first: i32) -> Outcome<Square> {
    let square = Square::from_row_col(row.saturating_sub(first), column.saturating_sub(first));
    if !board.contains(square) {
        let last_row = board.height() - 1 + first;
        let last_column = board.width() - 1 + first;
        let extent = format!(
            "rows run from {first} to {last_row} and columns from {first} to {last_column}"
        );
        return Err(format!("row {row}, column {column} is off the board: {extent}").into());
    }
    Ok(square)
}
