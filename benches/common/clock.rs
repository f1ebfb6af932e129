//! Times several contestants side by side, and prints times and ratios.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The least time for which a contestant runs in one round.
const TURN: Duration = Duration::from_millis(4);
const ROUNDS: usize = 7;
/// A race has fewer rounds if one call takes longer than this.
const SLOW_CALL: Duration = Duration::from_millis(50);
const ROUNDS_WHEN_SLOW: usize = 3;

/// Does its work a given number of times, and returns how long that took.
pub type Contestant<'a> = Box<dyn FnMut(u32) -> Duration + 'a>;

/// Drops a result that the compiler must still compute.
pub fn consume<T>(result: T) {
    drop(black_box(result));
}

/// Makes a contestant of a call. Its result is dropped within the timing.
pub fn contestant<'a, T>(mut call: impl FnMut() -> T + 'a) -> Contestant<'a> {
    Box::new(move |repeats| {
        let start = Instant::now();
        (0..repeats).for_each(|_| consume(call()));
        start.elapsed()
    })
}

/// A contestant that makes a call for each input in turn.
pub fn each<'a, I, T>(inputs: &'a [I], mut call: impl FnMut(&I) -> T + 'a) -> Contestant<'a> {
    contestant(move || {
        for input in inputs {
            consume(call(black_box(input)));
        }
    })
}

/// The median seconds of each contestant's work, over rounds in which they take turns.
pub fn race(mut contestants: Vec<Contestant<'_>>) -> Vec<f64> {
    let warm_ups: Vec<Duration> = contestants.iter_mut().map(|work| work(1)).collect();
    let is_slow = warm_ups.iter().any(|&time| time > SLOW_CALL);
    let mut samples = vec![Vec::new(); contestants.len()];
    for _ in 0..if is_slow { ROUNDS_WHEN_SLOW } else { ROUNDS } {
        for (index, work) in contestants.iter_mut().enumerate() {
            let repeats = TURN.div_duration_f64(warm_ups[index]).clamp(1.0, 1e6) as u32;
            samples[index].push(work(repeats).as_secs_f64() / f64::from(repeats));
        }
    }
    samples.into_iter().map(median).collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// Three digits and a unit.
pub fn seconds(value: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units
        .into_iter()
        .find(|&(scale, _)| value >= scale)
        .unwrap_or((1e-9, "ns"));
    format!("{} {unit}", digits(value / scale))
}

pub fn times(ratio: f64) -> String {
    format!("{}×", digits(ratio))
}

fn digits(value: f64) -> String {
    let decimals = [100.0, 10.0, 0.1]
        .into_iter()
        .filter(|&bound| value < bound)
        .count();
    format!("{value:.decimals$}")
}
