//! Runs one search through every engine that takes it, with every set of instructions, for tests and fuzzing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fearless_simd::Level;

use super::{Engine, Engines, Job, lanes, queue, sparse, tiles};
use crate::map::Steps;
use crate::travel::{Direction, Gait};
use crate::{Board, DistanceMap, Moves, Result, Square, limits};

/// A search, as a caller would ask for it.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The board.
    pub board: &'a Board,
    /// The piece.
    pub piece: &'a Moves,
    /// Whether `sources` are targets.
    pub backward: bool,
    /// The squares at 0 steps.
    pub sources: &'a [Square],
    /// The most steps to label.
    pub limit: u32,
}

/// The instructions of this processor, those that every processor of its kind has, and none at all.
fn levels() -> impl Iterator<Item = (&'static str, Engines)> {
    let levels = [
        ("best", lanes::best_level()),
        ("baseline", Level::baseline()),
        #[cfg(test)]
        ("portable", Level::fallback()),
    ];
    levels.into_iter().map(|(name, level)| (name, Engines { level, ..Engines::new() }))
}

impl Question<'_> {
    pub(super) fn with_job<T>(&self, goals: &[Square], run: impl FnOnce(&Job<'_>, &Gait) -> T) -> T {
        let gait = Gait::new(self.piece, self.board);
        let direction = if self.backward { Direction::Backward } else { Direction::Forward };
        let Question { board, sources, limit, .. } = *self;
        run(
            &Job {
                board,
                moves: gait.moves(direction),
                direction,
                sources,
                limit,
                goals,
                looks: limits::SPARSE_WORK.most,
            },
            &gait,
        )
    }

    /// The map of each engine that did not decline, under its name.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn maps(&self) -> Result<Vec<(String, DistanceMap)>> {
        self.with_job(&[], |job, gait| {
            let mut found = alloc::vec![
                ("Queue".into(), Steps::Grid(queue::search(job)?)),
                ("Sparse".into(), Steps::scatter(sparse::search(job, limits::SPARSE_WORK.budget(u64::MAX))?)),
                ("Window".into(), Engines::new().within(job)?),
            ];
            for (level, mut engines) in levels() {
                for engine in Engine::DECLINING {
                    found.extend(
                        engines.attempt(engine, job)?.map(|grid| (format!("{engine:?} {level}"), Steps::Grid(grid))),
                    );
                }
            }
            Ok(found
                .into_iter()
                .map(|(name, steps)| (name, DistanceMap::new(job.board, gait, job.direction, steps)))
                .collect())
        })
    }

    /// The steps to the nearest goal by each engine that can stop early, under its name.
    ///
    /// # Errors
    ///
    /// If the board is too large.
    pub fn steps(&self, goals: &[Square]) -> Result<Vec<(String, Option<u32>)>> {
        self.with_job(goals, |job, _| {
            let (grid, scatter) = (queue::search(job)?, sparse::search(job, limits::SPARSE_WORK.budget(u64::MAX))?);
            let mut found = alloc::vec![
                ("Queue".into(), job.nearest_goal(|goal| grid.get(goal))),
                ("Sparse".into(), job.nearest_goal(|goal| scatter.get(goal).copied())),
            ];
            if let Some(plan) = tiles::admits(job) {
                for (level, mut engines) in levels() {
                    found.push((
                        format!("Tiles {level}"),
                        tiles::steps(job, &plan, &mut engines.buffers, engines.level)?.0,
                    ));
                }
            }
            Ok(found)
        })
    }
}
