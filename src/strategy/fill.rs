//! Which engine labels a window.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::Level;

use crate::dispatch;
use crate::engine::bitboard::flood::{self, HandOver};
use crate::engine::bitboard::word;
use crate::engine::open::{formula, sweep};
use crate::engine::weighted::{self as relax, Outcome, single};
use crate::engine::{Job, deepening, dijkstra, queue};
use crate::map::Grid;
use crate::{Result, Seed, limits};

/// The engines that label a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// The knight from one square of an open window.
    Formula,
    /// Any piece without costs, in a window of at most 16 × 16.
    Word,
    /// Any short leaper on an open window.
    Sweep,
    /// Short leaps, legs and slides without costs.
    Flood,
    /// Leaps among the king's or the knight's, with costs or head starts, in a window of at most 16 × 16.
    OneTile,
    /// Short leaps and legs with costs or head starts.
    Relax,
    /// Everything without costs or head starts.
    Queue,
    /// Everything.
    Dijkstra,
}

impl Engine {
    /// Fastest first. The last never declines.
    pub(super) const ALL: [Engine; 8] = [
        Engine::Formula,
        Engine::Word,
        Engine::Sweep,
        Engine::Flood,
        Engine::OneTile,
        Engine::Relax,
        Engine::Queue,
        Engine::Dijkstra,
    ];

    /// Whether a job that the engine admits is likely to be slower by the engines after it.
    #[inline(always)]
    fn pays(self, job: &Job<'_>) -> bool {
        match self {
            Engine::Formula | Engine::Sweep | Engine::Flood | Engine::Queue if job.is_weighted() => false,
            Engine::Flood => {
                job.window.area()
                    >= if job.facts().sparsity < SPARSE_PIECE { LEAST_FLOOD_AREA } else { LEAST_SPARSE_FLOOD_AREA }
            }
            Engine::OneTile | Engine::Relax => job.is_weighted(),
            Engine::Word | Engine::Formula | Engine::Sweep | Engine::Queue | Engine::Dijkstra => true,
        }
    }
}

/// In a smaller window the queue has finished before the flood is set up.
const LEAST_FLOOD_AREA: u64 = 25;

/// A piece that reaches one square in this many leaves the queue so little to do that it wins up to a larger area. The
/// flood takes as long for a tile however few of its squares count.
const SPARSE_PIECE: u32 = 8;
const LEAST_SPARSE_FLOOD_AREA: u64 = 128 * 128;

/// A vector engine hands a thin frontier over to a scalar one once it has lost a cycle for this many squares of the
/// window, and [`HAND_OVER_CYCLES`] more. That is about what the hand-over takes, so neither choice can lose much.
const SQUARES_PER_LOST_CYCLE: u64 = 4;
const HAND_OVER_CYCLES: u64 = 1000;

/// The engines, with the memory that they keep between searches.
pub(crate) struct Engines {
    pub(super) level: Level,
    /// For tests: a hand-over to use in place of the measured one.
    #[cfg(any(test, fuzzing))]
    pub(super) hand_over: Option<HandOver>,
    /// `None` until an engine needs them: a small one-shot call takes less time than making and dropping them does.
    pub(super) buffers: Option<Box<Buffers>>,
}

#[derive(Default)]
pub(super) struct Buffers {
    pub(super) flood: flood::Buffers,
    pub(super) relax: relax::Buffers,
    pub(super) deepening: deepening::Buffers,
}

/// The buffers hold nothing that a later search reads, so a clone starts without them.
impl Clone for Engines {
    fn clone(&self) -> Engines {
        Engines::new()
    }
}

impl Engines {
    #[inline]
    pub(super) fn new() -> Engines {
        Engines {
            level: dispatch::best_level(),
            #[cfg(any(test, fuzzing))]
            hand_over: None,
            buffers: None,
        }
    }

    #[inline]
    pub(super) fn buffers(&mut self) -> &mut Buffers {
        self.buffers.get_or_insert_default()
    }

    /// Labels the job's window.
    #[inline]
    pub(super) fn fill(&mut self, job: &Job<'_>) -> Result<Grid> {
        if !word::admits(job) {
            return Ok(self.choose(job)?.1);
        }
        // The same choice in a straight line, since in so small a window the loop would take as long as the search.
        match formula::admits(job) {
            Some(source) => formula::search(job, source, self.level),
            None => word::search(job, self.level),
        }
    }

    pub(super) fn choose(&mut self, job: &Job<'_>) -> Result<(Engine, Grid)> {
        job.check_size()?;
        for engine in Engine::ALL {
            if engine.pays(job)
                && let Some(grid) = self.attempt(engine, job)?
            {
                return Ok((engine, grid));
            }
        }
        unreachable!("Dijkstra's algorithm takes every job")
    }

    /// One engine's map, unless it declines.
    #[inline(always)]
    pub(super) fn attempt(&mut self, engine: Engine, job: &Job<'_>) -> Result<Option<Grid>> {
        let level = self.level;
        match engine {
            Engine::Word => word::admits(job).then(|| word::search(job, level)).transpose(),
            Engine::Formula => formula::admits(job).map(|source| formula::search(job, source, level)).transpose(),
            Engine::Sweep if sweep::admits(job) => sweep::search(job, level),
            Engine::Sweep => Ok(None),
            Engine::Flood => match &flood::admits(job, self.hand_over(job)) {
                Some(plan) => Ok(Some(flood::search(job, plan, &mut self.buffers().flood, level)?.0)),
                None => Ok(None),
            },
            Engine::OneTile => single::admits(job)
                .map(|shape| single::search(job, shape, &mut self.buffers().relax, level))
                .transpose(),
            Engine::Relax => match self.relax(job, 1)? {
                Some(Outcome::Settled(grid)) => Ok(Some(grid)),
                Some(Outcome::Unsettled { layout, cells, settled }) => {
                    dijkstra::resume(job, layout, cells, Some(settled)).map(Some)
                }
                None => Ok(None),
            },
            Engine::Queue => (!job.is_weighted()).then(|| queue::search(job)).transpose(),
            Engine::Dijkstra => dijkstra::dense(job).map(Some),
        }
    }

    #[inline]
    pub(super) fn hand_over(&self, job: &Job<'_>) -> HandOver {
        #[cfg(any(test, fuzzing))]
        if let Some(forced) = self.hand_over {
            return forced;
        }
        HandOver { loss: job.window.area() / SQUARES_PER_LOST_CYCLE + HAND_OVER_CYCLES, steps: u32::MAX }
    }

    pub(super) fn relax(&mut self, job: &Job<'_>, scale: u32) -> Result<Option<Outcome>> {
        // A visit takes many times as long as a layer of the flood, and its gain comes in lumps.
        const PATIENCE: u64 = 4;
        let Some(plan) = &relax::admits(job, scale) else { return Ok(None) };
        let (patience, level) = (PATIENCE * self.hand_over(job).loss, self.level);
        relax::search(job, plan, patience, &mut self.buffers().relax, level).map(Some)
    }

    /// The steps to the nearest goal within the job's window.
    pub(super) fn nearest(&mut self, job: &Job<'_>) -> Result<Option<u32>> {
        let level = self.level;
        if word::admits(job) {
            return Ok(word::nearest(job, level));
        }
        // The flood can do without a map, which makes it the best of all but those that need no search.
        if job.goals.len() <= flood::WATCHED_GOALS
            && Engine::Flood.pays(job)
            && !sweep::admits(job)
            && let Some(plan) = &flood::admits(job, self.hand_over(job))
        {
            job.check_size()?;
            return Ok(flood::nearest(job, plan, &mut self.buffers().flood, level)?.0);
        }
        let grid = self.fill(&Job { wants_only_goals: true, ..*job })?;
        Ok(job.nearest_goal(|goal| grid.get(goal)))
    }

    /// Labels the whole board, and gives each square the index of the first of its nearest seeds.
    pub(super) fn owners(&mut self, job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
        job.check_size()?;
        match self.owners_by_relaxing(job)? {
            Some(found) => Ok(found),
            None => dijkstra::owners(job),
        }
    }

    /// With its index as each seed's head start, and every cost scaled to leave room for that, the low bits of a
    /// square's least steps are its owner.
    pub(super) fn owners_by_relaxing(&mut self, job: &Job<'_>) -> Result<Option<(Grid, Vec<u32>)>> {
        let seeds = limits::listed(job.seeds.iter().zip(0..), |(seed, head_start)| Ok(Seed { head_start, ..*seed }))?;
        let scale = (seeds.len() as u32).next_power_of_two();
        match self.relax(&Job::new(job.board, job.moves, job.direction, &seeds), scale)? {
            Some(Outcome::Settled(grid)) => relax::split_owners(grid, scale.ilog2()).map(Some),
            Some(Outcome::Unsettled { .. }) | None => Ok(None),
        }
    }
}
