//! Whole maps, ranges and owners.

use alloc::vec::Vec;

use super::race::Rival;
use super::{Strategy, windows};
use crate::engine::Job;
use crate::engine::scalar::AStar;
use crate::limits::Budget;
use crate::map::{Grid, Steps};
use crate::rules::{Direction, Guide};
use crate::{DistanceMap, Result, Seed, Square, limits};

/// The job's one seed, if it plainly has no move. That is seen sooner than an engine is set up, unless the window is one tile.
#[inline]
pub(super) fn walled_in(job: &Job<'_>) -> Option<Seed> {
    let &[seed] = job.seeds else { return None };
    (!job.window.is_one_tile() && !job.rules.board.is_open() && job.is_stuck(seed.at)).then_some(seed)
}

/// A job with a limit, in the smallest window that is known to hold all that it reaches.
pub(super) fn narrowed<'a>(job: &Job<'a>) -> Result<Job<'a>> {
    // A board that is one tile is searched faster than a window is worked out.
    let window = if job.window.is_one_tile() { job.window } else { windows::around_seeds(job) };
    Ok(if (Job { window, ..*job }).links()?.is_empty() { job.within(window) } else { *job })
}

impl Strategy<'_> {
    /// The steps of every square, or of those within a limit.
    ///
    /// With costs or head starts, steps beyond `limits::STEPS` only say that the square is reached.
    pub(crate) fn map(&mut self, direction: Direction, seeds: &[Seed], within: Option<u32>) -> Result<DistanceMap> {
        let board = direction.view(self.board, seeds)?;
        let job = Job::new(&board, self.moves, direction, seeds);
        let steps = match within {
            None => Steps::Grid(self.whole(&job)?),
            Some(limit) if job.most_head_start <= limit => self.range(&Job { limit, is_range: true, ..job })?,
            Some(limit) => {
                let seeds = limits::listed(seeds.iter().copied().filter(|seed| seed.head_start <= limit), Ok)?;
                self.range(&Job { limit, is_range: true, ..Job::new(&board, self.moves, direction, &seeds) })?
            }
        };
        Ok(DistanceMap::new(board.into_owned(), self.moves, direction, steps))
    }

    #[inline]
    fn whole(&mut self, job: &Job<'_>) -> Result<Grid> {
        job.check_size()?;
        walled_in(job).map_or_else(|| self.engines.fill(job), |seed| Grid::of_one(job.rules.board, seed))
    }

    fn range(&mut self, job: &Job<'_>) -> Result<Steps> {
        let part = narrowed(job)?;
        if let Some(seed) = walled_in(&part) {
            return Grid::of_one(job.rules.board, seed).map(Steps::Grid);
        }
        if let Some(grid) = self.engines.in_one_tile(&part)? {
            return Ok(Steps::Grid(grid));
        }
        let (guide, budget) = (Guide::new(job.rules, job.moves, Square::default(), &[]), self.budget());
        let mut scout = AStar::new(job, guide, &mut self.scouts.get_or_insert_default().ahead, budget);
        match (Rival { engines: self.engines, spent: 0 }).range(&part, &mut scout)? {
            Some(grid) => Ok(Steps::Grid(grid)),
            None => scout.labels().sorted().map(Steps::Sparse),
        }
    }

    /// The probes that a scout may make. Only on a huge board is there nothing else to bound it.
    pub(super) fn budget(&self) -> Budget {
        limits::SPARSE_WORK.budget(if self.board.is_huge() { self.probes } else { u64::MAX })
    }

    /// The map from some sources, and for each square in row-major order the index of the first of its nearest sources,
    /// or `u32::MAX`.
    pub(crate) fn owners(&mut self, sources: &[Seed]) -> Result<(DistanceMap, Vec<u32>)> {
        let board = Direction::Forward.view(self.board, sources)?;
        let (grid, owners) = self.engines.owners(&Job::new(&board, self.moves, Direction::Forward, sources))?;
        Ok((DistanceMap::new(board.into_owned(), self.moves, Direction::Forward, Steps::Grid(grid)), owners))
    }
}
