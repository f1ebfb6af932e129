//! Checks our routes against the optimal lengths in the .scen file beside each real map, and times them.

use leapers::Searcher;

use crate::Options;
use crate::cases::FINE_OCTILE;
use crate::common::clock::{each, race, seconds};
use crate::common::field::At;
use crate::common::real::RealMap;
use crate::report::{custom_heading, row};

/// About this many problems of each file are taken, evenly spread.
const PROBLEMS: usize = 200;

struct Problem {
    from: At,
    to: At,
    length: f64,
}

fn parse(line: &str) -> Option<Problem> {
    let words = line.split_whitespace().skip(4);
    let numbers: Vec<f64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [x, y, goal_x, goal_y, length] = numbers[..] else {
        return None;
    };
    Some(Problem {
        from: (x as i32, y as i32),
        to: (goal_x as i32, goal_y as i32),
        length,
    })
}

pub fn run(options: &Options, maps: &[RealMap]) {
    custom_heading(
        "Real maps: published lengths",
        &["map", "problems", "greatest error", "`route`"],
    );
    let mut searcher = Searcher::new(&*FINE_OCTILE.move_set()).unwrap();
    for map in maps.iter().filter(|map| options.wants(&map.name)) {
        let path = map.path.with_extension("map.scen");
        if !path.exists() {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> = text
            .lines()
            .skip(1)
            .filter(|line| !line.trim().is_empty())
            .collect();
        let read =
            |line: &&str| parse(line).unwrap_or_else(|| panic!("{}: {line}", path.display()));
        let problems: Vec<Problem> = lines
            .iter()
            .step_by(1.max(lines.len() / PROBLEMS))
            .map(read)
            .collect();

        let mut route =
            |problem: &Problem| searcher.route(&map.field.board, problem.from, problem.to);
        let error = |problem: &Problem| {
            let steps = route(problem)
                .unwrap()
                .map_or(f64::INFINITY, |route| route.steps().into());
            (steps / f64::from(FINE_OCTILE.prices().0) - problem.length).abs()
        };
        let greatest = problems.iter().map(error).fold(0.0, f64::max);
        assert!(
            greatest <= 0.01,
            "{}: a length is off by {greatest}",
            map.name
        );
        let time = race(vec![each(&problems, route)])[0] / problems.len() as f64;
        row(
            &map.name,
            &[
                problems.len().to_string(),
                format!("{greatest:.4}"),
                seconds(time),
            ],
        );
    }
}
