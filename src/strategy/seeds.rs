//! The seeds of a map, and the board as its search sees it.
//!
//! A route may start from a source on a trap, or end on a target on a trap or in a wall. So a
//! search [frees](Direction::view) those squares. But no route may pass through one on its way to
//! another seed. That is tempting only where a seed has a greater head start than some other. Such
//! a seed is *closed*: to the search it is a wall, which keeps its head start and is expanded from
//! that.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::engine::Job;
use crate::map::{ClosedSeed, SeedNotes, Steps};
use crate::rules::Direction::{self, Backward, Forward};
use crate::sort::sort_by_key;
use crate::{Board, DistanceMap, MoveKind, Moves, Result, Seed, Terrain, limits};

pub(super) struct Seeding<'a> {
    board: Cow<'a, Board>,
    moves: &'a Moves,
    direction: Direction,
    /// None has a head start beyond `within`.
    seeds: Cow<'a, [Seed]>,
    closed: Vec<ClosedSeed>,
    within: Option<u32>,
}

impl<'a> Seeding<'a> {
    /// The board and the seeds as they are. Call [`prepare`](Seeding::prepare) next.
    #[inline(always)]
    pub(super) fn new(
        board: &'a Board,
        moves: &'a Moves,
        direction: Direction,
        seeds: &'a [Seed],
        within: Option<u32>,
    ) -> Seeding<'a> {
        Seeding {
            board: Cow::Borrowed(board),
            moves,
            direction,
            seeds: Cow::Borrowed(seeds),
            closed: Vec::new(),
            within,
        }
    }

    /// Changes what the search has to see differently. It works in place, since moving a seeding
    /// would add a third to the time of a chessboard's map.
    #[inline(always)]
    pub(super) fn prepare(&mut self, board: &'a Board, seeds: &[Seed]) -> Result<()> {
        if seeds.iter().any(|seed| seed.head_start > 0) {
            self.heed_head_starts(board, seeds)?;
        } else if !self.direction.sees_as_it_is(board, seeds) {
            self.board = self.direction.view(board, seeds)?;
        }
        Ok(())
    }

    /// Leaves out the seeds beyond the limit, and frees or closes those on walls and traps.
    fn heed_head_starts(&mut self, board: &'a Board, seeds: &[Seed]) -> Result<()> {
        let limit = self.within.unwrap_or(u32::MAX);
        let is_in_range = |seed: &Seed| seed.head_start <= limit;
        if self.within.is_some() && !seeds.iter().all(is_in_range) {
            self.seeds = limits::listed(seeds.iter().copied().filter(is_in_range), Ok)?.into();
        }
        let stops_rides = |seed: &Seed| {
            board.terrain(seed.at) == Some(Terrain::Blocked)
                && self
                    .moves
                    .iter()
                    .any(|mv| mv.kind == MoveKind::RideUntilBlocked)
        };
        let walls = board.unlandable().filter(|_| self.direction == Backward);
        let mut freed = Vec::new();
        for squares in [walls, board.traps()].into_iter().flatten() {
            for seed in seeds.iter().filter(|seed| squares.contains(seed.at)) {
                if is_in_range(seed) || stops_rides(seed) {
                    limits::push(&mut freed, *seed)?;
                }
            }
        }
        if freed.is_empty() {
            return Ok(());
        }
        sort_by_key(&mut freed, |seed| (seed.at, seed.head_start));
        freed.dedup_by_key(|seed| seed.at);
        self.board = self.direction.view(board, &freed)?;

        let least = seeds
            .iter()
            .fold(limit, |least, seed| least.min(seed.head_start));
        for seed in freed.into_iter().filter(|seed| seed.head_start > least) {
            match self.direction {
                Forward => self.board.to_mut().set(seed.at, Terrain::Pass)?,
                Backward => self.board.to_mut().close_target(seed.at)?,
            }
            let closed = ClosedSeed {
                at: seed.at,
                is_wall: !board.is_landable(seed.at),
                is_in_range: is_in_range(&seed),
            };
            limits::push(&mut self.closed, closed)?;
            // As a seed at the limit it leads nowhere, but gets a cell for `including_walls`.
            if !closed.is_in_range {
                limits::push(
                    self.seeds.to_mut(),
                    Seed {
                        head_start: limit,
                        ..seed
                    },
                )?;
            }
        }
        Ok(())
    }

    /// A search of the whole board, without the limit.
    #[inline]
    pub(super) fn job(&self) -> Job<'_> {
        Job::new(&self.board, self.moves, self.direction, &self.seeds)
    }

    /// The map of the distances that an engine has found for the job.
    #[inline(always)]
    pub(super) fn map(&self, job: &Job<'_>, steps: Steps) -> Result<DistanceMap> {
        let notes = SeedNotes::new(job.rules, &self.seeds, &self.closed)?;
        Ok(DistanceMap::new(job.rules, self.moves, steps).with_search(self.within, notes))
    }
}
