//! Runs one search through every engine that takes it, with every set of instructions, for tests and fuzzing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fearless_simd::Level;

use super::fill::{Engine, Engines};
use super::maps::narrowed;
use crate::engine::Attempt::Done;
use crate::engine::scalar::{AStar, Workspace};
use crate::engine::{Filled, Job, Patience, Scout, dense};
use crate::map::Steps;
use crate::rules::{self, Direction, Guide};
use crate::{Board, DistanceMap, Moves, Result, Seed, Square, dispatch, limits};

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
    levels.extend(
        dispatch::best_level()
            .as_sse2()
            .map(|sse2| ("sse2", Level::Sse2(sse2))),
    );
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
        let direction = if self.backward {
            Direction::Backward
        } else {
            Direction::Forward
        };
        let (board, fitted) = (
            direction.view(self.board, self.seeds)?,
            rules::fit(self.piece, self.board),
        );
        let seeds: Vec<Seed> = self
            .seeds
            .iter()
            .copied()
            .filter(|seed| seed.head_start <= self.limit)
            .collect();
        let job = Job::new(
            &board,
            fitted.as_ref().unwrap_or(self.piece),
            direction,
            &seeds,
        );
        let job = Job {
            limit: self.limit,
            goals: self.goals,
            wants_ties: true,
            ..job
        };
        run(
            &if self.limit < u32::MAX && !self.hand_over.is_multiple_of(4) {
                narrowed(&job)?
            } else {
                job
            },
        )
    }

    /// Whether the fitted moves only leap. Fitting leaves out a ride that the board has no room for.
    pub fn is_leaper(&self) -> bool {
        !rules::fit(self.piece, self.board)
            .as_ref()
            .unwrap_or(self.piece)
            .facts()
            .has_rides
    }

    /// Engines that give up late, and others that do early.
    fn engines(&self, level: Level) -> [Engines; 2] {
        let early = Patience {
            loss: u64::from(self.hand_over),
            cycles: 5000,
            steps: self.hand_over,
        };
        [None, Some(early)].map(|patience| {
            let mut engines = Engines::new();
            (engines.level, engines.patience) = (level, patience);
            engines
        })
    }

    /// The map of each engine that did not decline, under its name. With goals, it is right only as far as the nearest.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn maps(&self) -> Result<Vec<(String, DistanceMap)>> {
        self.with_job(|job| {
            let (start, mut room) = (
                job.seeds.first().map_or(Square::default(), |seed| seed.at),
                Workspace::default(),
            );
            let guiding = if job.goals.len() == 1 && job.limit == u32::MAX && self.is_leaper() {
                job.goals
            } else {
                &[]
            };
            let whole = Job {
                window: crate::board::Window::whole(job.rules.board),
                ..*job
            };
            let mut scout = AStar::new(
                &whole,
                Guide::new(job.rules, job.moves, start, guiding),
                &mut room,
                limits::SPARSE_WORK.budget(u64::MAX),
            );
            // It is paused often, as in a race.
            while !scout.run(scout.spent() + 1 + 300 * u64::from(self.hand_over))? {}
            let mut found = alloc::vec![
                ("Sparse".into(), Steps::Sparse(scout.labels().sorted()?)),
                ("Dense".into(), Steps::Grid(dense::search(job)?))
            ];
            for (name, level) in levels() {
                // One set of buffers serves all, so that what a search leaves in them would show.
                let [mut patient, mut impatient] = self.engines(level);
                for engine in Engine::ALL {
                    let may_give_up = matches!(engine, Engine::Flood | Engine::Relax);
                    let early = if may_give_up {
                        impatient.attempt(engine, job, u64::MAX)?
                    } else {
                        None
                    };
                    let early = early
                        .filter(|filled| filled.unsettled.is_some())
                        .map(|filled| (" to Dense", filled));
                    for (suffix, Filled { grid, unsettled }) in patient
                        .attempt(engine, job, u64::MAX)?
                        .map(|filled| ("", filled))
                        .into_iter()
                        .chain(early)
                    {
                        let grid = if unsettled.is_some() {
                            dense::resume(job, grid, unsettled)?
                        } else {
                            grid
                        };
                        found.push((format!("{engine:?}{suffix} {name}"), Steps::Grid(grid)));
                    }
                }
            }
            let map = |steps| {
                DistanceMap::new(
                    job.rules.board.clone(),
                    job.moves,
                    job.rules.direction,
                    steps,
                )
            };
            Ok(found
                .into_iter()
                .map(|(name, steps)| (name, map(steps)))
                .collect())
        })
    }

    /// The steps to the nearest goal by each way that needs no map and does not give up.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn nearest(&self) -> Result<Vec<Option<u32>>> {
        let all = levels()
            .into_iter()
            .flat_map(|(_, level)| self.engines(level));
        let found: Vec<_> = self.with_job(|job| {
            all.map(|mut engines| engines.nearest(job, u64::MAX))
                .collect()
        })?;
        Ok(found
            .into_iter()
            .filter_map(|found| {
                if let Some(Done(steps)) = found {
                    Some(steps)
                } else {
                    None
                }
            })
            .collect())
    }

    /// The owner of every square, or `u32::MAX`, by each engine that did not decline. The search must be a whole one,
    /// forwards and without head starts.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn owners(&self) -> Result<Vec<(String, Vec<u32>)>> {
        self.with_job(|job| {
            let mut found = alloc::vec![("Owners by Dense".into(), dense::owners(job)?.1)];
            for (name, level) in levels() {
                let owners = self.engines(level)[0].owners_by_relaxing(job)?;
                found.extend(owners.map(|(_, owners)| (format!("Owners by Relax {name}"), owners)));
            }
            Ok(found)
        })
    }
}
