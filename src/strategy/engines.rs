//! Which engine fills a window with distances.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::Level;

use crate::engine::bitboard::flood::{self, FloodBuffers};
use crate::engine::bitboard::word;
use crate::engine::empty::{formula, raster};
use crate::engine::{Filled, GoalTest, Job, Outcome, Patience};
use crate::engine::{blocks, dense};
use crate::map::Grid;
use crate::{Result, Seed, dispatch, limits};

/// The vector engines that fill a window. What they all decline, or give up on, goes to the dense
/// search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// The knight from one square of an empty window.
    Formula,
    /// Any piece without costs, in a window of at most 16 × 16.
    Word,
    /// Any short leaper on an empty window.
    Raster,
    /// Short leaps and slides without costs.
    Flood,
    /// Leaps within ±3 with costs or head starts.
    Blocks,
}

impl Engine {
    /// Fastest first.
    pub(super) const ALL: [Engine; 5] = [
        Engine::Formula,
        Engine::Word,
        Engine::Raster,
        Engine::Flood,
        Engine::Blocks,
    ];

    /// Whether the engine is likely to be faster for a job than the engines after it.
    #[inline(always)]
    fn pays(self, job: &Job<'_>) -> bool {
        match self {
            Engine::Raster => job.window.width().div_ceil(WIDEST_RASTER) <= job.window.height(),
            Engine::Flood => {
                job.facts().sparsity < SPARSE_PIECE || job.window.area() >= LEAST_SPARSE_FLOOD_AREA
            }
            Engine::Blocks => job.is_weighted(),
            Engine::Word | Engine::Formula => true,
        }
    }
}

/// A route along a window that is more than this many times as wide as high turns too often for
/// raster scans. See the row "empty, 100000 × 3".
const WIDEST_RASTER: usize = 8;

/// A *sparse* piece reaches at most one square in this many. That leaves the dense search so little
/// to do that it beats the flood, in a window of fewer than [`LEAST_SPARSE_FLOOD_AREA`] squares.
/// The flood takes as long for a tile however few of its squares count. See the row "(4, 4)-leaper"
/// in `benches/ratios`.
const SPARSE_PIECE: u32 = 8;
const LEAST_SPARSE_FLOOD_AREA: u64 = 128 * 128;

/// The flood may run up a deficit of 1 for this many squares of the window, and
/// [`LEAST_DEFICIT`] more. That is about what moving to the dense search takes, so neither choice
/// can lose much. See the rows "corridor" in `benches/ratios`.
const SQUARES_PER_DEFICIT: u64 = 64;
const LEAST_DEFICIT: u64 = 64;

/// The engines, with the buffers that they keep between searches.
pub(super) struct Engines {
    pub(super) level: Level,
    /// For tests: a patience to use in place of the usual one.
    #[cfg(any(test, fuzzing))]
    pub(super) patience: Option<Patience>,
    pub(super) sweep_words: Vec<u64>,
    /// `None` until an engine needs them: a small one-shot call takes less time than making and
    /// dropping them does.
    buffers: Option<Box<Buffers>>,
}

#[derive(Default)]
struct Buffers {
    flood: FloodBuffers,
    blocks: blocks::Buffers,
}

impl Engines {
    pub(super) fn new() -> Engines {
        Engines {
            level: dispatch::best_level(),
            #[cfg(any(test, fuzzing))]
            patience: None,
            sweep_words: Vec::new(),
            buffers: None,
        }
    }

    /// Whether an engine that keeps buffers has run.
    #[cfg(test)]
    pub(super) fn has_run(&self) -> bool {
        self.buffers.is_some()
    }

    fn buffers(&mut self) -> &mut Buffers {
        self.buffers.get_or_insert_default()
    }

    /// The distances of the job's window.
    pub(super) fn fill(&mut self, job: &Job<'_>) -> Result<Grid> {
        // In so small a window, the general choice would take as long as the search.
        if let Some(grid) = self.in_one_tile(job)? {
            return Ok(grid);
        }
        let Some((_, Filled { grid, gave_up_at })) = self.by_vectors(job)? else {
            return dense::search(job);
        };
        if gave_up_at.is_none() {
            return Ok(grid);
        }
        // Dropping the buffers keeps the dense search within a map's bound on memory.
        self.buffers = None;
        dense::resume(job, grid, gave_up_at)
    }

    /// Like [`fill`](Engines::fill), but `None` unless the window is one tile and an engine for one
    /// tile takes the job.
    pub(super) fn in_one_tile(&mut self, job: &Job<'_>) -> Result<Option<Grid>> {
        let level = self.level;
        if !word::admits(job) {
            return Ok(None);
        }
        let grid = match formula::admits(job) {
            Some(source) => formula::search(job, source, level)?,
            None => word::search(job, level)?,
        };
        Ok(Some(grid))
    }

    /// The first vector engine that takes the job, and the grid that it has filled.
    pub(super) fn by_vectors(&mut self, job: &Job<'_>) -> Result<Option<(Engine, Filled)>> {
        job.check_size()?;
        for engine in Engine::ALL.into_iter().filter(|engine| engine.pays(job)) {
            if let Some(filled) = self.attempt(engine, job)? {
                return Ok(Some((engine, filled)));
            }
        }
        Ok(None)
    }

    /// One engine's map, unless it declines.
    pub(super) fn attempt(&mut self, engine: Engine, job: &Job<'_>) -> Result<Option<Filled>> {
        let level = self.level;
        let patience = self.patience(job);
        let grid = match engine {
            Engine::Word => word::admits(job).then(|| word::search(job, level)),
            Engine::Formula => {
                formula::admits(job).map(|source| formula::search(job, source, level))
            }
            Engine::Raster => raster::admits(job)
                .then(|| raster::search(job, level).transpose())
                .flatten(),
            Engine::Blocks => self.fill_by_blocks(job, 1).transpose(),
            Engine::Flood => {
                return flood::admits(job, patience)
                    .map(|plan| flood::search(job, &plan, &mut self.buffers().flood, level))
                    .transpose();
            }
        };
        Ok(grid.transpose()?.map(|grid| Filled {
            grid,
            gave_up_at: None,
        }))
    }

    fn patience(&self, job: &Job<'_>) -> Patience {
        #[cfg(any(test, fuzzing))]
        if let Some(forced) = self.patience {
            return forced;
        }
        Patience {
            deficit: job.window.area() / SQUARES_PER_DEFICIT + LEAST_DEFICIT,
            steps: u32::MAX,
        }
    }

    /// A search by blocks, unless they decline the job. Every cost is multiplied by `scale`.
    #[inline(always)]
    pub(super) fn blocks<'a>(
        &'a mut self,
        job: &'a Job<'a>,
        scale: u32,
        test: Option<&'a mut dyn GoalTest>,
    ) -> Result<Option<blocks::Search<'a>>> {
        let level = self.level;
        let Some(plan) = blocks::Plan::new(job, scale) else {
            return Ok(None);
        };
        blocks::Search::new(job, plan, test, &mut self.buffers().blocks, level).map(Some)
    }

    /// `None` if the blocks decline the job, or its steps outgrow their cells.
    fn fill_by_blocks(&mut self, job: &Job<'_>, scale: u32) -> Result<Option<Grid>> {
        let job = Job {
            wants_ties: true,
            ..*job
        };
        let Some(mut search) = self.blocks(&job, scale, None)? else {
            return Ok(None);
        };
        match search.run(u64::MAX)? {
            Outcome::OverBudget => Ok(None),
            Outcome::Found(_) | Outcome::Exhausted => search.grid().map(Some),
        }
    }

    /// The distances of the whole board, and for each square the index of the first of its nearest
    /// seeds.
    pub(super) fn owners(&mut self, job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
        job.check_size()?;
        self.owners_by_blocks(job)?
            .map_or_else(|| dense::owners(job), Ok)
    }

    /// With its index as each seed's head start, and every cost multiplied by a power of two that
    /// is greater than any index, the low bits of a square's least steps are its owner.
    pub(super) fn owners_by_blocks(&mut self, job: &Job<'_>) -> Result<Option<(Grid, Vec<u32>)>> {
        let seeds = limits::listed(job.seeds.iter().zip(0..), |(seed, head_start)| {
            Ok(Seed {
                head_start,
                ..*seed
            })
        })?;
        let scale = (seeds.len() as u32).next_power_of_two();
        let numbered = Job::new(job.rules.board, job.moves, job.rules.direction, &seeds);
        self.fill_by_blocks(&numbered, scale)?
            .map(|grid| blocks::split_owners(grid, scale.ilog2()))
            .transpose()
    }
}
