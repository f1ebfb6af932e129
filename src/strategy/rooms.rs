//! Goals and starts that are walled in.
//!
//! A search for a goal in a closed room would expand the whole board outside it before it gave up.
//! So a search that takes a while is paused, and a small one runs back from the goals. If the small
//! search runs out of squares, those that it reached are a *room* with no way in.

use alloc::vec::Vec;

use super::Strategy;
use crate::engine::scalar::{Budget, Cache, Options, Search};
use crate::engine::{Job, Outcome};
use crate::rules::Direction::{Backward, Forward};
use crate::rules::Heuristic;
use crate::{Result, Seed, Square, limits};

/// After this much work, a search pauses for a search back from its goals, in case they
/// are walled in. The rows "walls alone" seldom get that far, and so do not pay for it.
const WORK_BEFORE_SEARCHING_BACK: u64 = 8192;

/// The work of the search back, which is enough for a room of about 20 × 20. See the row
/// "a closed room" in `benches/ratios`.
pub(super) const WORK_FOR_SEARCHING_BACK: u64 = 2048;

/// In `route_toward`, whose goals are often walled in, the search pauses again each time its work
/// has grown by this factor. The search back then gets as much work as the paused search has done.
/// See the rows "a hollow building".
pub(super) const GROWTH_BETWEEN_SEARCHES_BACK: u64 = 4;

/// With more sources and goals than this, the search back would not even expand each goal, and is
/// left out.
const MAX_ENDS_FOR_SEARCHING_BACK: usize = 256;

impl Strategy<'_> {
    /// The squares from which one of some goals can be reached, if a search back finds them all
    /// within `work`, and no route from `from` reaches them.
    pub(super) fn room_around(
        &mut self,
        from: Square,
        goals: &[Square],
        work: u64,
    ) -> Result<Option<Vec<Square>>> {
        let seeds = [Seed::plain(from)];
        let board = Forward.view(self.board, &seeds)?;
        let job = Job {
            goals,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };
        closed_room(&job, work, self.kept.scalar_cache(Backward))
    }

    /// Whether a search from `from` runs out of squares within `work`.
    pub(super) fn is_walled_in(&mut self, from: Square, work: u64) -> Result<bool> {
        let seeds = [Seed::plain(from)];
        let board = Forward.view(self.board, &seeds)?;
        let job = Job::new(&board, self.moves, Forward, &seeds);
        let no_heuristic = Heuristic::none(job.rules, job.moves);
        let cache = self.kept.scalar_cache(Forward);
        let mut search = Search::new(&job, no_heuristic, Options::default(), cache)?;
        Ok(search.run(&Budget::fixed(work))? == Outcome::Exhausted)
    }
}

/// How often a search pauses for a search back from its goals.
pub(super) enum RoomCheck {
    Once,
    /// Again and again, since the question expects its goals to be walled in. It keeps the room
    /// that it has `found`.
    Growing {
        found: Option<Vec<Square>>,
    },
}

/// Runs a search with at most `max_work`, and pauses it for a search back from its goals.
///
/// `run` resumes the search until it has done the given work in all, and returns how it has ended
/// and its work so far. `room` is [`closed_room`] with the given work.
pub(super) fn run_unless_walled_in(
    run: &mut dyn FnMut(u64) -> Result<(Outcome, u64)>,
    max_work: u64,
    room: &mut dyn FnMut(u64) -> Result<Option<Vec<Square>>>,
    check: &mut RoomCheck,
) -> Result<Outcome> {
    let mut pause = WORK_BEFORE_SEARCHING_BACK;
    loop {
        let (outcome, work_so_far) = run(max_work.min(pause))?;
        if outcome != Outcome::OverBudget {
            return Ok(outcome);
        }
        let work = match check {
            // A search back that took longer than the paused one could not pay.
            RoomCheck::Once => WORK_FOR_SEARCHING_BACK.min(work_so_far / 2),
            RoomCheck::Growing { .. } => WORK_FOR_SEARCHING_BACK.max(work_so_far),
        };
        if let Some(room) = room(work)? {
            if let RoomCheck::Growing { found } = check {
                *found = Some(room);
            }
            return Ok(Outcome::Exhausted);
        }
        // A search may also stop for good: at `max_work`, or early at a limit of its own.
        let has_paused = work_so_far > pause / 2 && pause < max_work;
        if matches!(check, RoomCheck::Once) || !has_paused {
            return Ok(run(max_work)?.0);
        }
        pause = pause.saturating_mul(GROWTH_BETWEEN_SEARCHES_BACK);
    }
}

/// The job's goals and the squares from which a route leads on to one, if a search back from the
/// goals finds them all within `work`, and no seed is among them.
pub(super) fn closed_room(
    job: &Job<'_>,
    work: u64,
    cache: &mut Cache,
) -> Result<Option<Vec<Square>>> {
    if job.goals.len() + job.seeds.len() > MAX_ENDS_FOR_SEARCHING_BACK {
        return Ok(None);
    }
    let board = job.rules.board;
    let reachable = job.goals.iter().filter(|&&goal| job.rules.reaches(goal));
    let seeds: Vec<Seed> = reachable.map(|&goal| Seed::plain(goal)).collect();
    let starts: Vec<Square> = job.seeds.iter().map(|seed| seed.at).collect();
    let direction = job.rules.direction.opposite();
    let view = direction.view(board, &seeds)?;
    let back = Job {
        goals: &starts,
        ..Job::new(&view, job.moves, direction, &seeds)
    };
    let no_heuristic = Heuristic::none(back.rules, job.moves);
    let mut search = Search::new(&back, no_heuristic, Options::for_a_map(), cache)?;
    if search.run(&Budget::fixed(work))? != Outcome::Exhausted {
        return Ok(None);
    }
    // A trap beside the room is reached going backwards, but a route from outside may still end
    // there.
    let reached = search.reached().map(|(at, _)| at);
    limits::listed(reached.filter(|&at| back.rules.expands(at)), Ok).map(Some)
}
