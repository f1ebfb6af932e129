//! Times several contestants side by side.

use std::hint::black_box;
use std::time::{Duration, Instant};

pub type Contestant<'a> = Box<dyn FnMut(u32) + 'a>;

/// Makes a contestant of a call. Its result is dropped within the timing.
pub fn contestant<'a, T>(mut call: impl FnMut() -> T + 'a) -> Contestant<'a> {
    Box::new(move |times| (0..times).for_each(|_| drop(black_box(call()))))
}

/// The median seconds of one call of each, over rounds in which they take turns.
pub fn race<const N: usize>(mut contestants: [Contestant<'_>; N]) -> [f64; N] {
    const ROUNDS: usize = 9;
    const TURN: Duration = Duration::from_millis(4);
    let time = |contestant: &mut Contestant<'_>, times| {
        let start = Instant::now();
        contestant(times);
        start.elapsed()
    };
    let times = contestants.each_mut().map(|contestant| {
        contestant(1);
        (0..24)
            .map(|power| 1 << power)
            .find(|&times| time(contestant, times) >= TURN)
            .unwrap_or(1 << 24)
    });
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (index, contestant) in contestants.iter_mut().enumerate() {
            samples[index]
                .push(time(contestant, times[index]).as_secs_f64() / f64::from(times[index]));
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[ROUNDS / 2]
    })
}

/// How often each call is timed, and which of its times counts, from 0 for the least.
#[derive(Clone, Copy)]
pub struct Repeats {
    pub count: usize,
    pub rank: usize,
}

impl Repeats {
    /// The seconds of `run` for each contestant and case. A round takes each contestant through all the cases.
    pub fn time<const N: usize>(
        self,
        cases: usize,
        mut run: impl FnMut(usize, usize),
    ) -> Vec<[f64; N]> {
        let mut samples = vec![[(); N].map(|()| Vec::new()); cases];
        for contestant in (0..self.count).flat_map(|_| 0..N) {
            for (case, samples) in samples.iter_mut().enumerate() {
                let start = Instant::now();
                run(contestant, case);
                let time = start.elapsed();
                samples[contestant].push(time.as_secs_f64());
            }
        }
        let pick = |mut times: Vec<f64>| *times.select_nth_unstable_by(self.rank, f64::total_cmp).1;
        samples
            .into_iter()
            .map(|samples| samples.map(pick))
            .collect()
    }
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
    if value >= 1000.0 {
        let (whole, unit) = (value.round() as u64, 10u64.pow(value.log10() as u32 - 2));
        return ((whole + unit / 2) / unit * unit).to_string();
    }
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
