//! Looks for slow corners: every piece, size, kind of board and question.
//!
//! `cargo bench --bench survey -- --help` lists the options.

#[expect(dead_code, reason = "the ratios benchmark uses the rest")]
#[path = "../common/mod.rs"]
mod common;
mod promise;
mod textbook;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

/// Prints the cells where leapers does worst against the plain search, or with --textbook against the textbook search.
///
/// A cell has a name such as "Octile 320 rooms route far": a piece, a size, a board, a call and its reach.
///
/// The pieces are Octile, KingNoCorners, King, Wazir, Knight, Rook and Queen, and the sizes 48, 320, 1400 and real. The
/// boards are open, scatter1, scatter4, scatter10, scatter25, rooms, maze1, maze4, corridors, pockets, wide-strip,
/// tall-strip, patches, costly-rooms, dear-edge, dig-scatter and dig-rooms, or the name of a real map. The calls are
/// min_steps, route and shortest_path (near, middle, far, cut-off), range (near, middle, seeds), nearest (few, many) and
/// route_to_nearest (near, middle).
///
/// With --textbook it has a name such as "Knight 19x19 scattered torus near". The boards are open, scattered, corridors
/// and walled-in, flat or torus, and the questions are map, range, near and far.
#[derive(Parser)]
struct Options {
    /// Run only the cells whose names hold all these words, whole and in any case. `a|b` stands for either word
    words: Vec<String>,
    /// How many of the worst cells to print, with --textbook for each question
    #[arg(long, default_value_t = 15)]
    worst: usize,
    /// A folder of Moving AI .map files to survey too
    #[arg(long, conflicts_with = "textbook")]
    maps: Option<PathBuf>,
    /// Call `prepare` on each board first
    #[arg(long, conflicts_with = "textbook")]
    prepare: bool,
    /// A cell gets as many calls as can be checked in so many milliseconds, up to 200
    #[arg(long, default_value_t = 8.0, conflicts_with = "textbook")]
    budget: f64,
    /// Survey instead 21 pieces, on small boards and tori too, against the textbook search
    #[arg(long)]
    textbook: bool,
    /// Ask a Searcher that is kept between calls, instead of the one-shot calls
    #[arg(long, requires = "textbook")]
    searcher: bool,
    /// The least milliseconds of a contestant's turn. A profiler needs hundreds
    #[arg(long, default_value_t = 0.3, requires = "textbook")]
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
        self.words
            .iter()
            .flat_map(|words| words.split_whitespace())
            .all(|choice| choice.split('|').any(holds))
    }
}

fn main() -> ExitCode {
    let (options, start) = (Options::parse(), Instant::now());
    if !options.bench {
        return ExitCode::SUCCESS;
    }
    let (cells, failures) = if options.textbook {
        textbook::run(&options)
    } else {
        promise::run(&options)
    };
    failures
        .iter()
        .for_each(|failure| println!("FAILED {failure}"));
    println!(
        "\nMeasured {cells} cells in {}.",
        common::clock::seconds(start.elapsed().as_secs_f64())
    );
    if failures.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
