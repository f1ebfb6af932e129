//! The searches, one file each, and the one place that chooses between them.

#[cfg(any(test, fuzzing))]
pub mod audit;
mod formula;
mod job;
mod lanes;
mod queue;
mod sparse;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod window;

use fearless_simd::Level;
pub(crate) use job::Job;

use self::window::Window;
use crate::map::{Grid, Scatter, Steps};
use crate::{Result, limits};

/// The engines that fill a whole map. Each but the last may decline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// The knight from one square of an open board.
    Formula,
    /// Any short leaper on an open board.
    Sweep,
    /// Short leaps, legs and slides on a flat board.
    Tiles,
    /// Everything.
    Queue,
}

impl Engine {
    /// Fastest first.
    const DECLINING: [Engine; 3] = [Engine::Formula, Engine::Sweep, Engine::Tiles];
}

/// The engines, with the memory that they keep between searches.
pub(crate) struct Engines {
    level: Level,
    buffers: tiles::Buffers,
}

/// The buffers hold nothing that a later search reads, so a clone starts without them.
impl Clone for Engines {
    fn clone(&self) -> Engines {
        Engines { level: self.level, buffers: tiles::Buffers::default() }
    }
}

impl Engines {
    #[inline]
    pub(crate) fn new() -> Engines {
        Engines { level: lanes::best_level(), buffers: tiles::Buffers::default() }
    }

    /// Labels the whole board.
    #[inline]
    pub(crate) fn whole(&mut self, job: &Job<'_>) -> Result<Grid> {
        Ok(self.choose(job)?.1)
    }

    #[inline]
    fn choose(&mut self, job: &Job<'_>) -> Result<(Engine, Grid)> {
        job.check_size()?;
        for engine in Engine::DECLINING {
            if let Some(grid) = self.attempt(engine, job)? {
                return Ok((engine, grid));
            }
        }
        Ok((Engine::Queue, queue::search(job)?))
    }

    /// The map of one of the engines that may decline.
    #[inline(always)]
    fn attempt(&mut self, engine: Engine, job: &Job<'_>) -> Result<Option<Grid>> {
        match engine {
            Engine::Formula => formula::admits(job).map(|source| formula::search(job, source, self.level)).transpose(),
            Engine::Sweep if sweep::admits(job) => sweep::search(job, self.level),
            Engine::Tiles => tiles::admits(job)
                .map(|plan| Ok(tiles::search(job, &plan, &mut self.buffers, self.level)?.0))
                .transpose(),
            Engine::Sweep | Engine::Queue => Ok(None),
        }
    }

    /// Labels all within the job's limit, at a cost in proportion to the squares reached.
    pub(crate) fn within(&mut self, job: &Job<'_>) -> Result<Steps> {
        let window = Window::new(job);
        match probe(job, window.area(), 64)? {
            Some(scatter) => Ok(Steps::scatter(scatter)),
            None => window.search(job, |job| self.whole(job)).map(Steps::Grid),
        }
    }

    /// Labels all that is no farther than the nearest goal, and perhaps more.
    pub(crate) fn toward(&mut self, job: &Job<'_>) -> Result<Steps> {
        match probe(job, job.board.area(), 2048)? {
            Some(scatter) => Ok(Steps::scatter(scatter)),
            None => self.whole(job).map(Steps::Grid),
        }
    }

    /// The steps to the nearest goal.
    pub(crate) fn steps(&mut self, job: &Job<'_>) -> Result<Option<u32>> {
        /// Looking for more goals than this in every layer costs more than stopping early saves.
        const WATCHED: usize = 4;
        if let Some(scatter) = probe(job, job.board.area(), 2048)? {
            return Ok(job.nearest_goal(|goal| scatter.get(goal).copied()));
        }
        let watched = Job { goals: if job.goals.len() <= WATCHED { job.goals } else { &[] }, ..*job };
        if !watched.goals.is_empty()
            && !sweep::admits(job)
            && let Some(plan) = tiles::admits(job)
        {
            job.check_size()?;
            return Ok(tiles::steps(job, &plan, &mut self.buffers, self.level)?.0);
        }
        let grid = self.whole(&watched)?;
        Ok(job.nearest_goal(|goal| grid.get(goal)))
    }
}

/// Tries the sparse engine before paying for `area` squares, allowing it one look for every `share` of them. Where they
/// cannot be paid for at all, it gets the job's looks and its failure is the answer.
fn probe(job: &Job<'_>, area: u64, share: u64) -> Result<Option<Scatter<u32>>> {
    /// Fewer looks than this find too little to be worth a table.
    const WORTHWHILE: u64 = 256;
    let limit = limits::SPARSE_WORK;
    if area > limits::AREA.most {
        return sparse::search(job, limit.budget(job.looks)).map(Some);
    }
    Ok((area / share >= WORTHWHILE).then(|| sparse::search(job, limit.budget(area / share)).ok()).flatten())
}
