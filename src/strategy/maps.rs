//! Whole maps, ranges and owners.

use alloc::vec::Vec;

use super::{Strategy, windows};
use crate::engine::{Job, dijkstra};
use crate::map::{Grid, Steps};
use crate::rules::Direction;
use crate::{DistanceMap, Result, Seed, limits};

/// Before a range's window is paid for, a sparse search gets one probe for this many of its squares: about a tenth of
/// the window's time. That settles a range which reaches little of its window.
const RANGE_SHARE: u64 = 128;

/// Fewer probes than this find too little to be worth a hash table.
pub(super) const LEAST_PROBES: u64 = 64;

/// The job's one seed, if it plainly has no move. That is seen sooner than an engine is set up, unless the window is one tile.
#[inline]
pub(super) fn walled_in(job: &Job<'_>) -> Option<Seed> {
    let &[seed] = job.seeds else { return None };
    (!job.window.is_one_tile() && !job.board.is_open() && job.is_stuck(seed.at)).then_some(seed)
}

impl Strategy<'_> {
    /// The steps of every square, or of those within a limit.
    ///
    /// With costs or head starts, steps beyond `limits::STEPS` only say that the square is reached.
    #[inline]
    pub(crate) fn map(&mut self, direction: Direction, seeds: &[Seed], within: Option<u32>) -> Result<DistanceMap> {
        let board = direction.view(self.board, seeds)?;
        let job = Job::new(&board, self.moves, direction, seeds);
        let steps = match within {
            None => Steps::Grid(self.whole(&job)?),
            Some(limit) if job.most_head_start <= limit => self.range(Job { limit, is_range: true, ..job })?,
            Some(limit) => {
                let seeds = limits::listed(seeds.iter().copied().filter(|seed| seed.head_start <= limit), Ok)?;
                self.range(Job { limit, is_range: true, ..Job::new(&board, self.moves, direction, &seeds) })?
            }
        };
        Ok(DistanceMap::new(board.into_owned(), self.moves, direction, steps))
    }

    #[inline]
    fn whole(&mut self, job: &Job<'_>) -> Result<Grid> {
        job.check_size()?;
        walled_in(job).map_or_else(|| self.engines.fill(job), |seed| Grid::of_one(job.board, seed))
    }

    fn range(&mut self, mut job: Job<'_>) -> Result<Steps> {
        if let Some(seed) = walled_in(&job) {
            return Grid::of_one(job.board, seed).map(Steps::Grid);
        }
        // A board that is one tile is searched faster than a window is worked out.
        if !job.window.is_one_tile() {
            job.window = windows::around_seeds(&job);
        }
        let area = job.window.area();
        if area > limits::AREA.most {
            return dijkstra::sparse(&job, limits::SPARSE_WORK.budget(self.probes)).map(Steps::sparse);
        }
        // Each seed alone takes a probe for every move.
        if area / RANGE_SHARE >= LEAST_PROBES.max(job.seeds.len() as u64 * job.facts().probes)
            && let Ok(found) = dijkstra::sparse(&job, limits::SPARSE_WORK.budget(area / RANGE_SHARE))
        {
            return Ok(Steps::sparse(found));
        }
        self.engines.fill(&job).map(Steps::Grid)
    }

    /// The map from some sources, and for each square in row-major order the index of the first of its nearest sources,
    /// or `u32::MAX`.
    pub(crate) fn owners(&mut self, sources: &[Seed]) -> Result<(DistanceMap, Vec<u32>)> {
        let board = Direction::Forward.view(self.board, sources)?;
        let (grid, owners) = self.engines.owners(&Job::new(&board, self.moves, Direction::Forward, sources))?;
        Ok((DistanceMap::new(board.into_owned(), self.moves, Direction::Forward, Steps::Grid(grid)), owners))
    }

    /// Whether the steps of a search without head starts can be other than a count of moves.
    #[inline]
    pub(crate) fn has_costs(&self) -> bool {
        self.moves.facts().has_costs() || self.board.costs().is_some()
    }

    /// The steps of a search without head starts, if a caller may be given them.
    #[inline]
    pub(crate) fn checked(&self, steps: Option<u32>) -> Result<Option<u32>> {
        if self.has_costs() {
            limits::STEPS.check(steps.unwrap_or(0).into())?;
        }
        Ok(steps)
    }
}
