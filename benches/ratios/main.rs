//! Prints the tables of docs/performance.md. Every answer is checked before it is timed.
//!
//! `cargo bench --bench ratios -- --help` lists the options.

mod arithmetic;
mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod costs;
mod dijkstra;
mod duel;
mod edge_rules;
mod edges;
mod expert;
mod growth;
mod io;
mod job;
mod levels;
mod maps;
mod near;
mod overheads;
mod questions;
mod reach;
mod regions;
mod rides;
mod routes;
mod small;
mod states;
mod targets;

use std::cell::Cell;
use std::path::PathBuf;

use clap::Parser;

/// Measures leapers side by side with the textbook search, an expert's and other crates.
#[derive(Parser)]
struct Options {
    /// Run only the rows whose names hold this text, or one of several texts separated by `|`
    #[arg(default_value = "")]
    filter: String,
    /// A folder of Moving AI .map files to measure too
    #[arg(long)]
    maps: Option<PathBuf>,
    /// How many problems of each .scen file in that folder to check, evenly spread
    #[arg(long, default_value_t = 200)]
    problems: usize,
    /// The side of the usual board
    #[arg(long, default_value_t = 400)]
    side: i32,
    /// The seed of walls, squares and lopsided pieces
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.filter.split('|').any(|text| name.contains(text))
    }

    /// The name of a row, if it is to be run.
    fn wanted(&self, name: impl Into<String>) -> Option<String> {
        Some(name.into()).filter(|name| self.wants(name))
    }
}

thread_local! {
    /// Printed with its table's first row, so that a filter leaves no empty tables.
    static HEADING: Cell<String> = Cell::default();
}

fn heading(title: &str, columns: &[&str]) {
    HEADING.set(format!(
        "\n{title}\n\n| {} |\n|{}\n",
        columns.join(" | "),
        " --- |".repeat(columns.len())
    ));
}

fn row(cells: &[&str]) {
    println!("{}| {} |", HEADING.take(), cells.join(" | "));
}

fn main() {
    let options = Options::parse();
    if options.bench {
        maps::run(&options);
        targets::run(&options);
        growth::run(&options);
        arithmetic::run(&options);
        questions::run(&options);
        small::run(&options);
        near::run(&options);
        job::run(&options);
        io::run(&options);
        reach::run(&options);
        costs::run(&options);
        rides::run(&options);
        regions::run(&options);
        cliffs::run(&options);
        routes::run(&options);
        edges::run(&options);
        levels::run(&options);
        states::run(&options, maps::real_maps(&options));
        overheads::run(&options);
    }
}
