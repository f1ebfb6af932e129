//! Prints Markdown tables. A ratio says how many times as long a column takes as the column "leapers".

use std::cell::RefCell;

use crate::common::clock::{Contestant, each, race, seconds, times};

thread_local! {
    static TITLE: RefCell<String> = RefCell::default();
    /// Printed with its table's first row, so that a filter leaves no empty tables.
    static HEADING: RefCell<String> = RefCell::default();
}

/// Starts a table that has our time, and a time and a ratio for each of `others`.
pub fn heading(title: &str, others: &[&str]) {
    let mut columns = vec!["work", "leapers"];
    columns.extend(others.iter().flat_map(|&other| [other, "ratio"]));
    custom_heading(title, &columns);
}

pub fn custom_heading(title: &str, columns: &[&str]) {
    let rule = " --- |".repeat(columns.len());
    TITLE.set(title.to_owned());
    HEADING.set(format!(
        "\n## {title}\n\n| {} |\n|{rule}\n",
        columns.join(" | ")
    ));
}

pub fn title() -> String {
    TITLE.with_borrow(String::clone)
}

pub fn row(name: &str, cells: &[String]) {
    println!("{}| {name} | {} |", HEADING.take(), cells.join(" | "));
}

/// Races two contestants that each make `calls` calls, and prints the times of one call.
pub fn race_row(name: &str, calls: usize, ours: Contestant<'_>, other: Contestant<'_>) {
    let totals = race(vec![ours, other]);
    let [ours, other] = [0, 1].map(|index| totals[index] / calls as f64);
    row(name, &[seconds(ours), seconds(other), times(other / ours)]);
}

/// Times two calls over all the inputs in turn.
pub fn duel<I, A, B>(
    name: &str,
    inputs: &[I],
    ours: impl FnMut(&I) -> A,
    other: impl FnMut(&I) -> B,
) {
    race_row(name, inputs.len(), each(inputs, ours), each(inputs, other));
}

/// Times one call over all the inputs in turn.
pub fn solo<I, T>(name: &str, inputs: &[I], ours: impl FnMut(&I) -> T) {
    let total = race(vec![each(inputs, ours)])[0];
    row(name, &[seconds(total / inputs.len() as f64)]);
}
