//! Runs one search through every engine that takes it, with every set of instructions, for tests and fuzzing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fearless_simd::Level;

use super::fill::{Engine, Engines};
use super::windows;
use crate::dispatch;
use crate::engine::bitboard::flood::{self, End, HandOver};
use crate::engine::weighted::Outcome;
use crate::engine::{Job, dijkstra};
use crate::map::Steps;
use crate::rules::{self, Direction};
use crate::{Board, DistanceMap, Moves, Result, Seed, Square, limits};

/// A search, as a caller would ask for it.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The board.
    pub board: &'a Board,
    /// The piece.
    pub piece: &'a Moves,
    /// Whether the seeds are targets.
    pub backward: bool,
    /// Where the search starts.
    pub seeds: &'a [Seed],
    /// The most steps to label.
    pub limit: u32,
    /// Where the search may stop.
    pub goals: &'a [Square],
    /// The vector engines also run once with a hand-over after about this many layers or visits.
    pub hand_over: u32,
}

/// Every set of instructions that the engines are compiled for and that this processor has.
pub fn levels() -> Vec<(&'static str, Level)> {
    let mut levels = alloc::vec![("best", dispatch::best_level())];
    #[cfg(target_arch = "x86_64")]
    levels.extend(dispatch::best_level().as_sse2().map(|sse2| ("sse2", Level::Sse2(sse2))));
    #[cfg(target_arch = "x86")]
    {
        let best = dispatch::best_level();
        levels.extend(best.as_avx2().map(|avx2| ("avx2", Level::Avx2(avx2))));
        levels.extend(best.as_sse4_2().map(|sse4| ("sse4.2", Level::Sse4_2(sse4))));
        levels.extend(best.as_sse2().map(|sse2| ("sse2", Level::Sse2(sse2))));
    }
    #[cfg(test)]
    levels.push(("portable", Level::fallback()));
    levels
}

impl Question<'_> {
    /// The job has the smallest window that the strategy knows for its limit.
    pub(super) fn with_job<T>(&self, run: impl FnOnce(&Job<'_>) -> Result<T>) -> Result<T> {
        let direction = if self.backward { Direction::Backward } else { Direction::Forward };
        let (board, fitted) = (direction.view(self.board, self.seeds)?, rules::fit(self.piece, self.board));
        let seeds: Vec<Seed> = self.seeds.iter().copied().filter(|seed| seed.head_start <= self.limit).collect();
        let job = Job::new(&board, fitted.as_ref().unwrap_or(self.piece), direction, &seeds);
        let mut job = Job { limit: self.limit, goals: self.goals, ..job };
        if self.limit < u32::MAX && !self.hand_over.is_multiple_of(4) {
            job.window = windows::around_seeds(&job);
        }
        run(&job)
    }

    /// Whether the fitted moves only leap. Fitting leaves out a ride that the board has no room for.
    pub fn is_leaper(&self) -> bool {
        !rules::fit(self.piece, self.board).as_ref().unwrap_or(self.piece).facts().has_rides
    }

    fn impatient(&self, level: Level) -> Engines {
        let hand_over = HandOver { loss: u64::from(self.hand_over), steps: self.hand_over };
        Engines { level, hand_over: Some(hand_over), ..Engines::new() }
    }

    /// The map of each engine that did not decline, under its name. With goals, it is right only as far as the nearest.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn maps(&self) -> Result<Vec<(String, DistanceMap)>> {
        self.with_job(|job| {
            let sparse = dijkstra::sparse(job, limits::SPARSE_WORK.budget(u64::MAX))?;
            let mut found = alloc::vec![("Sparse".into(), Steps::sparse(sparse))];
            let mut add = |name: String, grid| found.push((name, Steps::Grid(grid)));
            for (index, (name, level)) in levels().into_iter().enumerate() {
                // One set of buffers serves all, so that what a search leaves in them would show.
                let mut engines = Engines { level, ..Engines::new() };
                for engine in Engine::ALL {
                    let name = match engine {
                        Engine::Formula
                        | Engine::Word
                        | Engine::Sweep
                        | Engine::Flood
                        | Engine::OneTile
                        | Engine::Relax => {
                            format!("{engine:?} {name}")
                        }
                        Engine::Queue | Engine::Dijkstra if index == 0 => format!("{engine:?}"),
                        Engine::Queue | Engine::Dijkstra => continue,
                    };
                    engines.attempt(engine, job)?.into_iter().for_each(|grid| add(name.clone(), grid));
                }
                engines.hand_over = self.impatient(level).hand_over;
                if let Some(plan) = flood::admits(job, engines.hand_over(job))
                    && let (grid, End::Thin) = flood::search(job, &plan, &mut engines.buffers().flood, level)?
                {
                    add(format!("Flood to Queue {name}"), grid);
                }
                if let Some(Outcome::Unsettled { layout, cells, settled }) = engines.relax(job, 1)? {
                    add(format!("Relax to Dijkstra {name}"), dijkstra::resume(job, layout, cells, Some(settled))?);
                }
            }
            let map = |steps| DistanceMap::new(job.board.clone(), job.moves, job.direction, steps);
            Ok(found.into_iter().map(|(name, steps)| (name, map(steps))).collect())
        })
    }

    /// The steps to the nearest goal by the way that needs no map, with and without an early hand-over.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn nearest(&self) -> Result<Vec<Option<u32>>> {
        let all =
            levels().into_iter().flat_map(|(_, level)| [Engines { level, ..Engines::new() }, self.impatient(level)]);
        self.with_job(|job| all.map(|mut engines| engines.nearest(job)).collect())
    }

    /// The owner of every square, or `u32::MAX`, by each engine that did not decline. The search must be a whole one,
    /// forwards and without head starts.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn owners(&self) -> Result<Vec<(String, Vec<u32>)>> {
        self.with_job(|job| {
            let mut found = alloc::vec![("Owners by Dijkstra".into(), dijkstra::owners(job)?.1)];
            for (name, level) in levels() {
                let owners = Engines { level, ..Engines::new() }.owners_by_relaxing(job)?;
                found.extend(owners.map(|(_, owners)| (format!("Owners by Relax {name}"), owners)));
            }
            Ok(found)
        })
    }
}
