//! Whole maps, ranges and owners.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::slice;

use super::race::Rival;
use super::{Strategy, windows};
use crate::engine::Job;
use crate::engine::scalar::AStar;
use crate::features::LINKS;
use crate::limits::Budget;
use crate::map::{Grid, Labels, Patches, Steps};
use crate::rules::{Direction, Guide};
use crate::{DistanceMap, Result, Seed, Square, limits};

/// A piece of a range takes as long as so many squares of one large window, and so many more for each square of its own.
const PIECE_SQUARES: u64 = 1024;
const PIECE_WEIGHT: u64 = 3;

/// The job's one seed, if it plainly has no move. That is seen sooner than an engine is set up, unless the window is one tile.
pub(super) fn walled_in(job: &Job<'_>) -> Option<Seed> {
    let &[seed] = job.seeds else { return None };
    (!job.window.is_one_tile() && !job.rules.board.is_open() && job.is_stuck(seed.at))
        .then_some(seed)
}

/// A job with a limit, in the smallest window that is known to hold all that it reaches.
pub(super) fn narrowed<'a>(job: &Job<'a>) -> Result<Job<'a>> {
    // A board that is one tile is searched faster than a window is worked out.
    let window = if job.window.is_one_tile() {
        job.window
    } else {
        windows::around_seeds(job)
    };
    Ok(if (Job { window, ..*job }).links()?.is_empty() {
        job.within(window)
    } else {
        *job
    })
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
        let board = direction.view(self.board, seeds)?;
        let job = Job::new(&board, self.moves, direction, seeds);
        let steps = match within {
            None => Steps::Grid(self.whole(&job)?),
            Some(limit) if job.most_head_start <= limit => self.range(&Job {
                limit,
                is_range: true,
                ..job
            })?,
            Some(limit) => {
                let seeds = limits::listed(
                    seeds
                        .iter()
                        .copied()
                        .filter(|seed| seed.head_start <= limit),
                    Ok,
                )?;
                self.range(&Job {
                    limit,
                    is_range: true,
                    ..Job::new(&board, self.moves, direction, &seeds)
                })?
            }
        };
        Ok(DistanceMap::new(
            board.into_owned(),
            self.moves,
            direction,
            steps,
        ))
    }

    fn whole(&mut self, job: &Job<'_>) -> Result<Grid> {
        job.check_size()?;
        walled_in(job).map_or_else(
            || self.engines.fill(job),
            |seed| Grid::of_one(job.rules.board, seed),
        )
    }

    fn range(&mut self, job: &Job<'_>) -> Result<Steps> {
        let part = narrowed(job)?;
        if let Some(seed) = walled_in(&part) {
            return Grid::of_one(job.rules.board, seed).map(Steps::Grid);
        }
        if let Some(grid) = self.engines.in_one_tile(&part)? {
            return Ok(Steps::Grid(grid));
        }
        if (job.seeds.len() > 1 || part.has(LINKS))
            && let Some(steps) = self.in_pieces(job, part.window.area())?
        {
            return Ok(steps);
        }
        let (guide, budget) = (
            Guide::new(job.rules, job.moves, Square::default(), &[]),
            self.budget(),
        );
        let mut scout = AStar::new(
            job,
            guide,
            &mut self.scouts.get_or_insert_default().ahead,
            budget,
        );
        match (Rival {
            engines: self.engines,
            spent: 0,
        })
        .range(&part, &mut scout)?
        {
            Some(grid) => Ok(Steps::Grid(grid)),
            None => scout.labels().sorted().map(Steps::Sparse),
        }
    }

    /// A range as the least of one for each seed, and for the far end of each link that it takes. It gives up once their
    /// windows have cost as much as its own, of this `area`, would.
    pub(super) fn in_pieces(&mut self, job: &Job<'_>, area: u64) -> Result<Option<Steps>> {
        let window = |seed: &Seed| {
            windows::around_seeds(&Job {
                seeds: slice::from_ref(seed),
                ..*job
            })
        };
        let pay = |left: u64, seed: &Seed| {
            left.checked_sub(PIECE_SQUARES + PIECE_WEIGHT * window(seed).area())
        };
        let (mut labels, mut left) = (Patches::default(), area);
        labels.reset(self.board, job.facts().reach);
        if labels.size() == (1, 1)
            || job.limit == u32::MAX
            || job.seeds.iter().try_fold(left, pay).is_none()
        {
            return Ok(None);
        }
        let mut waiting = BinaryHeap::from(limits::listed(job.seeds, |seed| {
            Ok(Reverse((seed.head_start, *seed)))
        })?);
        while let Some(Reverse((head_start, seed))) = waiting.pop() {
            if labels.get(seed.at).is_some_and(|steps| steps <= head_start) {
                continue;
            }
            let Some(rest) = pay(left, &seed) else {
                return Ok(None);
            };
            let (seeds, limit) = (
                [Seed::plain(seed.at)],
                if job.rules.expands(seed.at) {
                    job.limit - head_start
                } else {
                    0
                },
            );
            let piece = Job {
                seeds: &seeds,
                most_head_start: 0,
                limit,
                ..*job
            };
            let steps = self.range(&piece.within(job.window))?;
            for link in (Job {
                window: window(&seed),
                ..piece
            })
            .links()?
            {
                let arrival = steps
                    .get(link.here)
                    .map(|steps| steps.saturating_add(link.steps.into()));
                if let Some(steps) =
                    arrival.filter(|&steps| steps <= limit && job.rules.takes(&link))
                {
                    waiting.push(Reverse((
                        head_start + steps,
                        Seed {
                            at: link.there,
                            head_start: head_start + steps,
                        },
                    )));
                }
            }
            if head_start == 0 && waiting.is_empty() && labels.cells.is_empty() {
                return Ok(Some(steps));
            }
            labels.lower(&steps, head_start)?;
            left = rest;
        }
        labels.sort().map(|()| Some(Steps::Sparse(labels)))
    }

    /// The probes that a scout may make. Only on a huge board is there nothing else to bound it.
    pub(super) fn budget(&self) -> Budget {
        limits::SPARSE_WORK.budget(if self.board.is_huge() {
            self.probes
        } else {
            u64::MAX
        })
    }

    /// The map from some sources, and for each square in row-major order the index of the first of its nearest sources,
    /// or `u32::MAX`.
    pub(crate) fn owners(&mut self, sources: &[Seed]) -> Result<(DistanceMap, Vec<u32>)> {
        let board = Direction::Forward.view(self.board, sources)?;
        let (grid, owners) =
            self.engines
                .owners(&Job::new(&board, self.moves, Direction::Forward, sources))?;
        Ok((
            DistanceMap::new(
                board.into_owned(),
                self.moves,
                Direction::Forward,
                Steps::Grid(grid),
            ),
            owners,
        ))
    }
}
