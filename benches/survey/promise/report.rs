//! What the survey of the promise prints.

use std::collections::BTreeMap;

use crate::Options;
use crate::common::clock::{seconds, times};
use crate::common::promise::{FACTOR, Timing};

pub struct Cell {
    pub name: String,
    pub calls: usize,
    /// How many of them break the promise about the plain search.
    pub broken: usize,
    pub mean: Timing,
    pub worst: Timing,
    pub worst_call: String,
    /// Our slowest call in our own whole maps, if it is slow enough to matter.
    pub in_maps: Option<f64>,
}

impl Cell {
    /// How much its worst call takes of the stricter promise.
    fn share(&self) -> f64 {
        self.worst.share().max(self.in_maps.unwrap_or(0.0) / FACTOR)
    }
}

pub fn print(mut cells: Vec<Cell>, options: &Options) {
    cells.sort_by(|a, b| b.share().total_cmp(&a.share()));
    let Some(median) = cells.get(cells.len() / 2) else {
        return;
    };
    let broken = cells.partition_point(|cell| cell.share() > 1.0);
    println!(
        "| cell | leapers | plain | ratio | worst call | leapers | plain | share | broken | slowest, in maps |"
    );
    println!("|{}", " --- |".repeat(10));
    for Cell {
        name,
        calls,
        broken,
        mean,
        worst,
        worst_call,
        in_maps,
    } in cells.iter().take(options.worst)
    {
        let [ours, plain, worst_ours, worst_plain] =
            [mean.ours, mean.plain, worst.ours, worst.plain].map(seconds);
        let [ratio, share] = [mean.plain / mean.ours, worst.share()].map(times);
        println!(
            "| {name} | {ours} | {plain} | {ratio} | {worst_call} | {worst_ours} | {worst_plain} | {share} \
             | {broken} of {calls} | {} |",
            in_maps.map(times).unwrap_or_default()
        );
    }
    println!(
        "\n{broken} of {} cells have a call that takes more than 3 × plain + 2 µs, or than 3 of our maps. \
         The median cell's worst call takes {} of that.",
        cells.len(),
        times(median.share())
    );
    if broken > 0 {
        println!("\nThose cells by the words of their names, with the greatest share:\n");
    }
    for (place, title) in ["piece", "size", "board", "call", "reach"]
        .into_iter()
        .enumerate()
        .filter(|_| broken > 0)
    {
        let mut tally = BTreeMap::new();
        for cell in &cells[..broken] {
            tally
                .entry(cell.name.split(' ').nth(place).unwrap())
                .or_insert((0, cell.share()))
                .0 += 1;
        }
        let mut tally: Vec<_> = tally.into_iter().collect();
        tally.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
        let words: Vec<_> = tally
            .iter()
            .map(|(word, (count, most))| format!("{word} {count} ({})", times(*most)))
            .collect();
        println!("- {title}: {}", words.join(", "));
    }
}
