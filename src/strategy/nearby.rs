//! The steps between squares that lie close together. One tile around them is searched in less time than any other
//! search takes to start.

use fearless_simd::Level;

use super::windows::Ends;
use crate::Wrap;
use crate::board::Window;
use crate::engine::Job;
use crate::engine::bitboard::word;
use crate::rules::Visit;

/// What one tile says about the steps to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InTile {
    Exact(Option<u32>),
    /// A shorter route may leave the tile.
    AtMost(u32),
    Unknown,
}

/// The job has seeds and goals, and its window is the whole board.
#[inline]
pub(super) fn search(job: &Job<'_>, level: Level) -> InTile {
    if word::admits(job) {
        return InTile::Exact(word::nearest(job, level));
    }
    // A ride until blocked would come to rest at the tile's edge.
    if job.is_weighted() || job.facts().needs_obstacles {
        return InTile::Unknown;
    }
    let ends = Ends::new(job);
    let Some(tile) = ends.tile() else { return InTile::Unknown };
    match word::nearest(&Job { window: tile, ..*job }, level) {
        Some(steps) if misses_nothing_shorter(job, &ends, &tile, steps) => InTile::Exact(Some(steps)),
        Some(steps) => InTile::AtMost(steps),
        None => InTile::Unknown,
    }
}

#[inline]
fn misses_nothing_shorter(job: &Job<'_>, ends: &Ends, tile: &Window, steps: u32) -> bool {
    match (steps, job.seeds, job.goals) {
        (0 | 1, ..) => true,
        // One move stays between its ends, unless it goes round the back.
        (2, ..) if job.board.wrap() == Wrap::None => true,
        (2, [seed], &[goal]) if job.facts().has_endless_rides && !job.board.is_huge() => job.moves.iter().all(|mv| {
            let mut misses = true;
            job.rules().follow(mv, seed.at, |at, visit| {
                misses &= (at, visit) != (goal, Visit::End);
                misses
            });
            misses
        }),
        _ => {
            let shorter = ends.window(job, steps - 1);
            tile.x.holds(&shorter.x) && tile.y.holds(&shorter.y)
        }
    }
}
