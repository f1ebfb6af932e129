//! Which engine fills a window with distances.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::Level;

use crate::engine::bitboard::flood::{self, FloodBuffers};
use crate::engine::bitboard::tile_bfs;
use crate::engine::empty::{formula, raster};
use crate::engine::{Filled, FloodBudget, GoalTest, Job, Outcome};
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
    TileBfs,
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
        Engine::TileBfs,
        Engine::Raster,
        Engine::Flood,
        Engine::Blocks,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Engine::Formula => "formula",
            Engine::TileBfs => "tile BFS",
            Engine::Raster => "raster",
            Engine::Flood => "flood",
            Engine::Blocks => "blocks",
        }
    }

    /// Whether the engine is likely to be faster for a job than the engines after it.
    #[inline(always)]
    fn pays(self, job: &Job<'_>) -> bool {
        match self {
            Engine::Flood => {
                job.facts().sparsity < SPARSE_PIECE || job.window.area() >= LEAST_SPARSE_FLOOD_AREA
            }
            Engine::Blocks => job.is_weighted(),
            Engine::Formula | Engine::TileBfs | Engine::Raster => true,
        }
    }
}

/// A *sparse* piece reaches at most one square in this many. That leaves the dense search so little
/// to do that it beats the flood, in a window of fewer than [`LEAST_SPARSE_FLOOD_AREA`] squares.
/// The flood takes as long for a tile however few of its squares count. See the row "(4, 4)-leaper"
/// in `benches/ratios`.
const SPARSE_PIECE: u32 = 8;
const LEAST_SPARSE_FLOOD_AREA: u64 = 128 * 128;

/// The flood gives up after one wasted visit to a tile for this many squares of the window, and
/// [`MIN_WASTED_VISITS`] more. That is about what moving to the dense search takes, so neither
/// choice can lose much. See the rows "corridor" in `benches/ratios`.
const SQUARES_PER_WASTED_VISIT: u64 = 64;
const MIN_WASTED_VISITS: u64 = 64;

/// The engines, with the buffers that they keep between searches.
pub(super) struct Engines {
    pub(super) level: Level,
    /// The name of the engine or shortcut that has run last, which a searcher's `Debug` shows.
    pub(super) last: &'static str,
    /// For tests: a budget for the flood to use in place of the usual one.
    #[cfg(any(test, fuzzing))]
    pub(super) budget: Option<FloodBudget>,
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
            last: "none",
            #[cfg(any(test, fuzzing))]
            budget: None,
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
        job.check_size()?;
        for engine in Engine::ALL {
            if engine.pays(job)
                && let Some(Filled { grid, gave_up_at }) = self.attempt(engine, job)?
            {
                self.last = engine.name();
                return if gave_up_at.is_none() {
                    Ok(grid)
                } else {
                    self.finish(job, grid, gave_up_at)
                };
            }
        }
        self.last = "dense search";
        dense::search(job)
    }

    /// Has the dense search finish what the flood has given up on.
    fn finish(&mut self, job: &Job<'_>, grid: Grid, gave_up_at: Option<u32>) -> Result<Grid> {
        self.last = "flood, then dense search";
        // Dropping the buffers keeps the dense search within a map's bound on memory.
        self.buffers = None;
        dense::resume(job, grid, gave_up_at)
    }

    /// One engine's map, unless it declines.
    #[inline(always)]
    pub(super) fn attempt(&mut self, engine: Engine, job: &Job<'_>) -> Result<Option<Filled>> {
        let level = self.level;
        let grid = match engine {
            Engine::TileBfs => tile_bfs::admits(job).then(|| tile_bfs::search(job, level)),
            Engine::Formula => {
                formula::admits(job).map(|source| formula::search(job, source, level))
            }
            Engine::Raster => raster::admits(job)
                .then(|| raster::search(job, level).transpose())
                .flatten(),
            Engine::Blocks => self.fill_by_blocks(job, 1).transpose(),
            Engine::Flood => {
                return flood::admits(job, self.budget(job))
                    .map(|plan| flood::search(job, &plan, &mut self.buffers().flood, level))
                    .transpose();
            }
        };
        Ok(grid.transpose()?.map(|grid| Filled {
            grid,
            gave_up_at: None,
        }))
    }

    fn budget(&self, job: &Job<'_>) -> FloodBudget {
        #[cfg(any(test, fuzzing))]
        if let Some(forced) = self.budget {
            return forced;
        }
        FloodBudget {
            waste: job.window.area() / SQUARES_PER_WASTED_VISIT + MIN_WASTED_VISITS,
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
        self.last = Engine::Blocks.name();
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
        if let Some(owners) = self.owners_by_blocks(job)? {
            return Ok(owners);
        }
        self.last = "dense search";
        dense::owners(job)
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
