//! The searches, one file each, and the one place that chooses between them.

mod formula;
mod job;
mod lanes;
mod queue;
mod sweep;
mod tiles;

use fearless_simd::Level;
pub(crate) use job::Job;

use crate::map::Steps;
use crate::{Result, limits};

pub(crate) struct Engines {
    level: Level,
    buffers: tiles::Buffers,
}

impl Clone for Engines {
    fn clone(&self) -> Engines {
        Engines::new()
    }
}

impl Engines {
    #[inline]
    pub(crate) fn new() -> Engines {
        Engines { level: lanes::best_level(), buffers: tiles::Buffers::default() }
    }

    #[inline]
    pub(crate) fn map(&mut self, job: &Job<'_>) -> Result<Steps> {
        limits::AREA.check(job.board.area())?;
        limits::BOARD_WORK.check(job.board.area() * job.moves.weight())?;
        if let Some(source) = formula::admits(job) {
            return formula::search(job, source, self.level).map(Steps::Grid);
        }
        if sweep::admits(job)
            && let Some(grid) = sweep::search(job, self.level)?
        {
            return Ok(Steps::Grid(grid));
        }
        if let Some(plan) = tiles::admits(job) {
            return Ok(Steps::Grid(tiles::search(job, &plan, &mut self.buffers, self.level)?.0));
        }
        queue::search(job).map(Steps::Grid)
    }

    pub(crate) fn steps(&mut self, job: &Job<'_>) -> Result<Option<u32>> {
        if let Some(plan) = tiles::admits(job) {
            return Ok(tiles::steps(job, &plan, &mut self.buffers, self.level)?.0);
        }
        let steps = self.map(job)?;
        Ok(job.goals.iter().filter_map(|&goal| steps.get(goal)).min())
    }
}
