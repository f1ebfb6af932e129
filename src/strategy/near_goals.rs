//! A shortcut for goals that are near their sources: a search of 16 × 16 squares, which needs
//! nothing to be set up.
//!
//! Its answer counts only if no route that leaves the tile could be as short.

use super::Strategy;
use super::answer::{Answer, Reversal, Want, read};
use super::engines::Engine;
use super::windows::Ends;
use crate::Result;
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::engine::bitboard::tile_bfs::{self, Frontiers};
use crate::features::{LINKS, UNWEIGHTED};

/// The most seeds, and the most goals: as many as a tile has squares. A longer list is not worth
/// reading.
const MAX_ENDS: usize = 256;

impl Strategy<'_> {
    /// Searches the 16 × 16 squares around the seeds and goals. Declines if they lie more than 13
    /// apart, if a move may take more than one step, or if a route outside the tile could change
    /// the answer.
    pub(super) fn by_tile_bfs(&mut self, job: &Job<'_>, want: Want) -> Result<Attempt<Answer>> {
        if job.seeds.len().max(job.goals.len()) > MAX_ENDS || !job.is_among(UNWEIGHTED | LINKS) {
            return Ok(Declined);
        }
        // A piece that moves one square needs many layers, and the sweep finds its route sooner.
        if want != Want::Steps
            && job.facts().reach == (1, 1)
            && !job.window.is_one_tile()
            && self.suits_the_sweep(job)
        {
            return Ok(Declined);
        }
        let ends = Ends::new(job);
        let Some(window) = ends.tile() else {
            return Ok(Declined);
        };
        let by_links = job.steps_by_links();
        let wants_ties = job.wants_ties || want.order().is_some();

        let reversal = Reversal::new(self.board, job, want)?;
        let reversed = reversal.as_ref().map(|reversal| reversal.of(job));
        let job = reversed.as_ref().unwrap_or(job);
        let tile = job.within(window);
        if !tile_bfs::admits(&tile) {
            return Ok(Declined);
        }
        let holds_every_route = |steps: Option<u32>| {
            (window.is_whole() && !job.has(LINKS))
                || steps.is_some_and(|steps| {
                    steps < by_links && ends.misses_nothing(&tile, steps, wants_ties)
                })
        };
        let engines = &mut self.kept.engines;
        if want != Want::Steps && !Frontiers::suit(&tile) {
            let grid = engines.fill(&tile)?;
            if !holds_every_route(tile.nearest_goal(&grid)) {
                return Ok(Declined);
            }
            return read(job, &grid, want).map(Done);
        }
        engines.last = Engine::TileBfs.name();
        let mut frontiers = (want != Want::Steps).then(Frontiers::default);
        let steps = tile_bfs::nearest(&tile, frontiers.as_mut(), engines.level);
        match (steps, &frontiers) {
            _ if !holds_every_route(steps) => Ok(Declined),
            (Some(_), Some(frontiers)) => read_frontiers(&tile, frontiers, want).map(Done),
            _ => Ok(Done(Answer::of_steps(steps))),
        }
    }
}

/// The route or the path of a search that has reached its goal.
fn read_frontiers(job: &Job<'_>, frontiers: &Frontiers, want: Want) -> Result<Answer> {
    let mut squares = frontiers.walk_back(job, want.order())?;
    let moves = squares.len() as u32 - 1;
    if want.order().is_none() {
        squares.reverse();
    }
    Answer::of_equal_moves(job.rules.board, squares, moves, 1, want)
}
