//! Which engine labels a window.

use fearless_simd::Level;

use crate::Result;
use crate::engine::{Job, dijkstra, formula, queue, simd, sweep};
use crate::map::Grid;

/// The engines, with the memory that they keep between searches.
#[derive(Clone)]
pub(crate) struct Engines {
    level: Level,
}

impl Engines {
    #[inline]
    pub(super) fn new() -> Engines {
        Engines { level: simd::best_level() }
    }

    /// Labels the job's window.
    pub(super) fn fill(&mut self, job: &Job<'_>) -> Result<Grid> {
        job.check_size()?;
        if let Some(source) = formula::admits(job) {
            return formula::search(job, source, self.level);
        }
        if sweep::admits(job)
            && let Some(grid) = sweep::search(job, self.level)?
        {
            return Ok(grid);
        }
        if job.is_weighted() { dijkstra::dense(job) } else { queue::search(job) }
    }

    /// The steps to the nearest goal within the job's window.
    pub(super) fn nearest(&mut self, job: &Job<'_>) -> Result<Option<u32>> {
        let grid = self.fill(job)?;
        Ok(job.nearest_goal(|goal| grid.get(goal)))
    }

    pub(super) fn owners(&mut self, job: &Job<'_>) -> Result<(Grid, alloc::vec::Vec<u32>)> {
        job.check_size()?;
        dijkstra::owners(job)
    }
}
