//! When the first search for a question hands it over to an engine that fills its whole window.
//!
//! The scalar search and the blocks pay for what they reach. The flood pays far less for each
//! square, but has to set up its whole window, and reaches many more. So they run first, with a
//! budget that grows with the window. The scalar search's budget also grows with the length of its
//! way, since the flood gains nothing in a corridor. There is at most one hand-over, so the worst
//! case is the budget and one map. Work is [counted](Budget), so it happens at the same node on
//! every machine.
//!
//! The rows that the constants name are in `benches/ratios`.

use crate::engine::scalar::Budget;
use crate::engine::{Job, blocks};
use crate::features::{LINKS, UNWEIGHTED};
use crate::limits;

/// The scalar search gets one unit of work for this many squares of the window, where the blocks
/// would take over. It is enough for every row "walls alone".
const SQUARES_PER_WORK_WITH_COSTS: u64 = 32;

/// Replaces [`SQUARES_PER_WORK_WITH_COSTS`] where the flood would take over. The flood is cheaper
/// than they are, so it takes over sooner. See the rows "walls alone".
const SQUARES_PER_WORK_WITHOUT_COSTS: u64 = 64;

/// The flood cannot stop at a goal that only a caller's function knows, so it has to make a whole
/// map. The scalar search then gets this many times its usual work. See the rows
/// "route_to_nearest".
const MORE_WORK_FOR_A_TEST: u64 = 64;

/// The work for each move of the f-score, which keeps the rows "corridor" and "one thin wall" with
/// the scalar search.
const WORK_PER_MOVE: u64 = 16;

/// The further work for each move of a detour. A search that has to go far round is in a maze,
/// where the frontier is scattered and a vector engine is slow. See the rows "maze".
const WORK_PER_MOVE_OF_DETOUR: u64 = 48;

/// About the work of setting a vector engine up, however small its window is. See the row
/// "a range among edges".
const SETUP_WORK: u64 = 1024;

/// On a board of at most this many squares, a search for goals is handed over at once if every move
/// is one step. Filling the board takes less time than the scalar search takes to make its tiles.
/// See the rows "Everyday one-shot calls".
const MAX_AREA_FILLED_AT_ONCE: u64 = 64 * 64;

/// Whether a search for goals skips the scalar search.
pub(super) fn is_at_once(job: &Job<'_>) -> bool {
    job.window.area() <= MAX_AREA_FILLED_AT_ONCE && !job.is_weighted()
}

/// A visit to a block takes about as long as this much work of the scalar search.
pub(super) const WORK_PER_VISIT: u64 = 40;

/// Where the flood can take over, the blocks get [`MIN_VISITS`], and one visit for this many
/// squares of the window. See the rows "`route` far, maze" and "the nearest of".
const SQUARES_PER_VISIT: u64 = 1024;
const MIN_VISITS: u64 = 12;

/// The work that the blocks may do. Where a move may take several steps, nothing is faster than
/// they are, so they finish.
pub(super) fn work_for_blocks(job: &Job<'_>) -> u64 {
    if !job.is_among(UNWEIGHTED | LINKS) {
        return u64::MAX;
    }
    WORK_PER_VISIT * (MIN_VISITS + job.window.area() / SQUARES_PER_VISIT)
}

/// The share of a scalar search's budget that grows with the job's window: a fraction of what its
/// map takes.
pub(super) fn work_for_a_map(job: &Job<'_>) -> u64 {
    let area = job.window.area();
    let is_weighted = !job.is_among(UNWEIGHTED | LINKS);
    // No vector engine takes a rider with costs. The dense search would follow each ride over each
    // square.
    if is_weighted && job.facts().has_endless_rides {
        area.saturating_mul(job.facts().checks)
    } else if is_weighted && !blocks::may_admit(job) {
        // The dense search takes several units of work for each square.
        area
    } else if is_weighted {
        area / SQUARES_PER_WORK_WITH_COSTS
    } else {
        area / SQUARES_PER_WORK_WITHOUT_COSTS
    }
}

/// The budget of a scalar search that would hand over to the engines in the job's window.
pub(super) fn budget(job: &Job<'_>) -> Budget {
    budget_with(job, work_for_a_map(job))
}

/// Like [`budget`], for a range. Its window is already as small as its length allows.
pub(super) fn budget_for_a_range(job: &Job<'_>) -> Budget {
    Budget {
        work_per_move: 0,
        work_per_move_of_detour: 0,
        ..budget(job)
    }
}

/// Like [`budget`], for a search whose goals are those that pass a caller's test.
pub(super) fn budget_for_a_test(job: &Job<'_>) -> Budget {
    budget_with(
        job,
        work_for_a_map(job).saturating_mul(MORE_WORK_FOR_A_TEST),
    )
}

fn budget_with(job: &Job<'_>, work_for_area: u64) -> Budget {
    if job.window.area() > limits::AREA.max {
        return without_hand_over(limits::SPARSE_WORK.max);
    }
    let work = SETUP_WORK.saturating_add(work_for_area);
    Budget {
        work,
        work_per_move: WORK_PER_MOVE,
        work_per_move_of_detour: WORK_PER_MOVE_OF_DETOUR,
        max_work: u64::MAX,
        // The budget is checked between expansions, and one ride round a torus can pass every
        // square. So the checks of rides get a bound of their own, which cuts a ride short.
        max_checks: if job.facts().has_endless_rides {
            work.saturating_add(job.window.area())
        } else {
            u64::MAX
        },
    }
}

/// The budget on a board that is too large for any vector engine. Exceeding it is an error.
pub(super) fn without_hand_over(max_checks: u64) -> Budget {
    Budget {
        max_checks,
        ..Budget::fixed(u64::MAX)
    }
}
