//! Races our routes against mkpath's jump point search, on the Moving AI Lab's problems.
//!
//! ```sh
//! ln -s CHECKOUT_OF_MKPATH race/mkpath
//! cargo run --release --manifest-path race/Cargo.toml -- FOLDER_OF_MAPS
//! ```

#[expect(dead_code, reason = "the benchmarks use the rest")]
#[path = "../../benches/common/clock.rs"]
mod clock;
mod peer;
mod problems;
#[path = "../../benches/common/real.rs"]
mod real;
mod runners;

use std::hint::black_box;
use std::path::PathBuf;

use clap::Parser;
use leapers::{Board, Searcher};

use clock::{Repeats, geometric_mean, seconds, times};
use peer::Peer;
use problems::Problem;
use runners::{ROWS, Row, jump_point_search, octile};

/// Without `--every`, a map gets about so many problems.
const PROBLEMS: usize = 250;

const PREPARING: &str = "preparing";

/// Races leapers against JPS and JPS+. Each problem's time is a median, and a map's is their geometric mean.
#[derive(Parser)]
struct Options {
    /// A folder of Moving AI .map files, each with its .map.scen file
    folder: PathBuf,
    /// Run only the maps whose names hold this text, or one of several texts separated by `|`
    #[arg(long, default_value = "")]
    map: String,
    /// The same for the rows: octile route, octile min_steps, prepared route, prepared min_steps, KingNoCorners route,
    /// King route, Wazir route and preparing
    #[arg(long, default_value = "")]
    row: String,
    /// Take every nth problem, instead of about 250 of each map
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// How often each problem is timed
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn wants(filter: &str, name: &str) -> bool {
    filter.split('|').any(|text| name.contains(text))
}

/// For each row, our seconds and its rival's.
fn race(board: &Board, problems: &[Problem], rows: &[&Row], repeats: Repeats) -> Vec<[f64; 2]> {
    let is_needed = |is_prepared| rows.iter().any(|row| row.is_prepared == is_prepared);
    let mut runners = vec![
        is_needed(false).then(|| jump_point_search::<false>(board, problems)),
        is_needed(true).then(|| jump_point_search::<true>(board, problems)),
    ];
    runners.extend(rows.iter().map(|row| Some(row.runner(board, problems))));
    let samples = repeats.time::<{ 2 + ROWS.len() }>(problems.len(), |runner, problem| {
        if let Some(Some(runner)) = runners.get_mut(runner) {
            runner(black_box(&problems[problem]));
        }
    });
    let mean = |runner: usize| geometric_mean(&samples.iter().map(|times| times[runner]).collect::<Vec<_>>());
    rows.iter().enumerate().map(|(index, row)| [mean(2 + index), mean(row.is_prepared.into())]).collect()
}

/// The seconds of `prepare` by a new searcher, of one of our maps, and of the preparation of JPS+.
fn preparing(board: &Board, from: (i32, i32), repeats: Repeats) -> [f64; 3] {
    let (mut searcher, mut peer) = (Searcher::new(octile()).unwrap(), Peer::new(board));
    repeats.time(1, |runner, _| match runner {
        0 => Searcher::new(octile()).unwrap().prepare(board).unwrap(),
        1 => drop(black_box(searcher.distances_from(board, from))),
        _ => peer.prepare(),
    })[0]
}

fn main() {
    let options = Options::parse();
    let repeats = Repeats { count: options.rounds as usize, rank: options.rounds as usize / 2 };
    let rows: Vec<_> = ROWS.iter().filter(|row| wants(&options.row, row.name)).collect();
    let (mut results, mut preparations) = (Vec::new(), Vec::new());
    for (map, board) in real::maps(&options.folder).into_iter().filter(|(map, _)| wants(&options.map, map)) {
        let all = problems::read(&options.folder.join(format!("{map}.map.scen")));
        let every = options.every.map_or(all.len().div_ceil(PROBLEMS).max(1), |every| every as usize);
        let problems: Vec<_> = all.into_iter().step_by(every).collect();
        let Some(last) = problems.last() else { continue };
        if wants(&options.row, PREPARING) {
            preparations.push((map.clone(), preparing(&board, last.from, repeats)));
        }
        results.push((map, problems.len(), race(&board, &problems, &rows, repeats)));
    }

    for (index, row) in rows.iter().enumerate().filter(|_| !results.is_empty()) {
        let rival = if row.is_prepared { "JPS+" } else { "JPS" };
        println!("\n| {} | problems | leapers | {rival} | ratio |\n|{}", row.name, " --- |".repeat(5));
        let print = |name: &str, count: usize, [ours, theirs]: [f64; 2]| {
            println!("| {name} | {count} | {} | {} | {} |", seconds(ours), seconds(theirs), times(theirs / ours));
        };
        results.iter().for_each(|(map, count, times)| print(map, *count, times[index]));
        let mean = |side: usize| geometric_mean(&results.iter().map(|map| map.2[index][side]).collect::<Vec<_>>());
        print("geometric mean of the maps", results.iter().map(|map| map.1).sum(), [mean(0), mean(1)]);
    }
    if !preparations.is_empty() {
        println!("\n| {PREPARING} | leapers | in maps | JPS+ |\n|{}", " --- |".repeat(4));
    }
    for (map, [ours, one_map, theirs]) in preparations {
        println!("| {map} | {} | {} | {} |", seconds(ours), times(ours / one_map), seconds(theirs));
    }
}
