//! Prints the tables of docs/performance.md. Every answer is checked before it is timed.
//!
//! Most rows are cases in `cases.rs`, which `runner.rs` measures. `survey.rs` and `series.rs` look for slow calls. The
//! other modules time work that is no search of one board. `cargo bench --bench ratios -- --help` lists the options.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod everyday;
mod io;
mod lengths;
mod other;
mod report;
mod rivals;
mod runner;
mod series;
mod states;
mod survey;

use std::path::PathBuf;

use clap::Parser;

/// Measures leapers side by side with the textbook search, the tuned baseline and other crates.
#[derive(Parser)]
struct Options {
    /// Run only the rows whose name or heading holds this text, or one of several texts separated by `|`
    #[arg(default_value = "")]
    filter: String,
    /// A folder of Moving AI .map files to measure too
    #[arg(long)]
    maps: Option<PathBuf>,
    /// In place of the tables, list this many of the worst single calls of each kind, from thousands of cases
    #[arg(long, value_name = "CALLS", num_args = 0..=1, default_missing_value = "1")]
    survey: Option<usize>,
    /// Call `prepare` on each board of the survey
    #[arg(long, requires = "survey")]
    prepare: bool,
    /// In place of the tables, list the cliffs in series that vary one thing at a time
    #[arg(long)]
    series: bool,
    /// The seed of walls and squares
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    /// Whether a row of the current table is to be run.
    fn wants(&self, name: &str) -> bool {
        let title = report::title();
        self.filter
            .split('|')
            .any(|text| name.contains(text) || title.contains(text))
    }

    /// The name of a row, if it is to be run.
    fn wanted<'a>(&self, name: &'a str) -> Option<&'a str> {
        self.wants(name).then_some(name)
    }
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let maps = common::real::load(options.maps.as_deref());
    if let Some(worst) = options.survey {
        return survey::run(&options, maps, worst);
    }
    if options.series {
        return series::run(&options);
    }
    for table in cases::tables(maps) {
        runner::run(&options, &table);
    }
    everyday::run(&options);
    lengths::run(&options, maps);
    states::run(&options, maps);
    io::run(&options);
    other::run(&options, maps);
}
