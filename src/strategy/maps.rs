//! Whole maps, ranges and owners.

use alloc::vec::Vec;

use super::seeds::Seeding;
use super::{Strategy, hand_over, windows};
use crate::engine::scalar::{Budget, Options, Search};
use crate::engine::{Job, Outcome};
use crate::map::{Grid, Steps};
use crate::rules::{Direction, Heuristic};
use crate::{DistanceMap, Result, Seed, Square, limits};

/// Where every move is one step, a range in a window of at most this many squares goes straight to
/// the flood, which fills it in less time than the blocks would take to hand over. See the rows "a
/// range" in `benches/ratios`.
const SMALL_WINDOW: u64 = 256 * 256;

/// The job's one seed, if it has no move. Testing that is quicker than setting up an engine, unless
/// the window is one tile.
fn walled_in(job: &Job<'_>) -> Option<Seed> {
    let &[seed] = job.seeds else { return None };
    (!job.window.is_one_tile() && !job.rules.board.has_no_terrain() && job.is_stuck(seed.at))
        .then_some(seed)
}

/// A job in the smallest window that is known to hold all that it reaches. It keeps the whole board
/// if it has no limit, or if a link starts in that window.
pub(super) fn narrowed<'a>(job: &Job<'a>) -> Job<'a> {
    // A board that is one tile is searched faster than a window is worked out.
    let window = if job.window.is_one_tile() || !job.has_limit() {
        job.window
    } else {
        windows::around_seeds(job)
    };
    if job.rules.has_links_in(&window) {
        *job
    } else {
        job.within(window)
    }
}

impl Strategy<'_> {
    /// The steps of every square, or of those within a limit.
    ///
    /// With costs or head starts, steps beyond `limits::STEPS` only say that the square is reached.
    pub(crate) fn map(
        &mut self,
        direction: Direction,
        seeds: &[Seed],
        within: Option<u32>,
    ) -> Result<DistanceMap> {
        let mut seeding = Seeding::new(self.board, self.moves, direction, seeds, within);
        seeding.prepare(self.board, seeds)?;
        let job = seeding.job();
        seeding.map(&job, self.distances(&job, within)?)
    }

    /// The distances that a map's search found, with those of its walls.
    pub(crate) fn search_again(&mut self, map: &DistanceMap) -> Result<Steps> {
        let job = Job::new(&map.board, &map.moves, map.direction, map.kept_seeds());
        self.distances(&job, map.within)
    }

    #[inline(always)]
    fn distances(&mut self, job: &Job<'_>, within: Option<u32>) -> Result<Steps> {
        match within {
            None => self.whole(job).map(Steps::Grid),
            Some(limit) => self.range(&job.limited_to(limit)),
        }
    }

    /// The steps from one square to every other, in time and memory for the part of the board that
    /// it reaches.
    pub(super) fn reach(&mut self, from: Square) -> Result<DistanceMap> {
        let seeds = [Seed::plain(from)];
        let board = Direction::Forward.view(self.board, &seeds)?;
        let job = Job::new(&board, self.moves, Direction::Forward, &seeds);
        Ok(DistanceMap::new(job.rules, self.moves, self.range(&job)?))
    }

    /// A whole map.
    fn whole(&mut self, job: &Job<'_>) -> Result<Grid> {
        job.check_size()?;
        match walled_in(job) {
            Some(seed) => Grid::of_one_seed(job.rules.board, seed),
            None => self.kept.engines.fill(job),
        }
    }

    /// The distances within a job's limit.
    fn range(&mut self, job: &Job<'_>) -> Result<Steps> {
        let part = narrowed(job);
        if let Some(seed) = walled_in(&part) {
            return Grid::of_one_seed(job.rules.board, seed).map(Steps::Grid);
        }
        if !part.is_weighted() && part.window.area() <= SMALL_WINDOW {
            return self.kept.engines.fill(&part).map(Steps::Grid);
        }
        self.partial_map(job, &part, &hand_over::budget_for_a_range(&part))
    }

    /// The distances as far as a job's limit or its nearest goal, in time and memory for what the
    /// search reaches. `part` is the job in its smallest window, and `budget` is for the scalar
    /// search.
    pub(super) fn partial_map(
        &mut self,
        job: &Job<'_>,
        part: &Job<'_>,
        budget: &Budget,
    ) -> Result<Steps> {
        if let Some(mut search) = self.kept.engines.blocks(part, 1, None)? {
            let max_visits = hand_over::work_for_blocks(part) / hand_over::WORK_PER_VISIT;
            if search.run(max_visits)? != Outcome::OverBudget {
                return search.map();
            }
        } else {
            let start = job.seeds.first().map_or(Square::default(), |seed| seed.at);
            let heuristic = Heuristic::new(job.rules, job.moves, start, job.goals);
            let cache = self.kept.scalar_cache(job.rules.direction);
            let mut search = Search::new(job, heuristic, Options::for_a_map(), cache)?;
            if search.run(budget)? != Outcome::OverBudget {
                return search.map(part.window);
            }
        }
        if part.window.area() > limits::AREA.max {
            return Err(limits::SPARSE_WORK.passed(self.max_checks));
        }
        self.kept.engines.fill(part).map(Steps::Grid)
    }

    /// The map from some sources, and for each square in row-major order the index of the first of
    /// its nearest sources, or `u32::MAX`.
    pub(crate) fn owners(&mut self, sources: &[Seed]) -> Result<(DistanceMap, Vec<u32>)> {
        let board = Direction::Forward.view(self.board, sources)?;
        let job = Job::new(&board, self.moves, Direction::Forward, sources);
        let (grid, owners) = self.kept.engines.owners(&job)?;
        Ok((
            DistanceMap::new(job.rules, self.moves, Steps::Grid(grid)),
            owners,
        ))
    }
}
