//! Which jobs the engine takes, and the piece in the form that it needs.

use smallvec::SmallVec;

use super::field::{Field, HALO, SIDE};
use crate::engine::Job;
use crate::rules::{self, Direction, Leap};

/// The most leaps of a piece, a short ride being one for each of its lengths.
const MOST_LEAPS: usize = 64;

/// Cells of 16 bits are tried first if this many of the dearest move fit them. Widening them later loses little.
const LEAST_NARROW_MOVES: u64 = 64;

pub(crate) struct Plan {
    pub(super) field: Field,
    /// The first `shared` of them add the same steps to a square, so one addition serves them all.
    pub(super) leaps: SmallVec<[Leap; 8]>,
    pub(super) shared: usize,
    /// Every cost is multiplied by this.
    pub(super) scale: u32,
    pub(super) least_step: u32,
    pub(super) most_step: u32,
    pub(super) starts_narrow: bool,
    probes: u64,
}

/// The plan, if this engine can do the job with every cost multiplied by `scale`. Head starts are not scaled.
pub(crate) fn admits(job: &Job<'_>, scale: u32) -> Option<Plan> {
    let most_step = u64::from(job.most_step()) * u64::from(scale);
    if job.moves.is_empty() || job.moves.len() > MOST_LEAPS || most_step.max(job.most_head_start.into()) >= 1 << 31 {
        return None;
    }
    let mut leaps = SmallVec::<[Leap; 8]>::new();
    if !job.moves.iter().all(|mv| rules::unroll(mv, job.direction, &job.window, HALO as u32, &mut leaps)) {
        return None;
    }
    // Going backwards, or where there are traps, the steps depend on the square that a leap comes from.
    let mut shared = 0;
    if !job.rules().has_dead_ends() && (job.direction == Direction::Forward || job.board.costs().is_none()) {
        let cost = leaps.iter().find(|leap| leap.from_legs.is_empty()).map(|leap| leap.cost);
        for index in 0..leaps.len() {
            if leaps[index].from_legs.is_empty() && Some(leaps[index].cost) == cost {
                leaps.swap(shared, index);
                shared += 1;
            }
        }
    }

    let field = Field::new(job.window, &leaps);
    let expected = u64::from(job.limit).min(u64::from(job.most_head_start) + LEAST_NARROW_MOVES * most_step);
    // The padding of a thin strip would be many times its squares.
    let is_compact = field.len as u64 <= (4 * job.window.area()).max(1 << 14);
    (is_compact && leaps.len() <= MOST_LEAPS).then(|| Plan {
        field,
        leaps,
        shared,
        scale,
        least_step: job.least_step() * scale,
        most_step: most_step as u32,
        starts_narrow: expected.max(most_step) < u16::MAX.into(),
        probes: job.facts().probes,
    })
}

impl Plan {
    /// The rough cycles of a visit, and those that Dijkstra's algorithm takes for the squares that it reached, at best.
    pub(super) fn cycles(&self, rounds: u64, reached: u64) -> (u64, u64) {
        let loads = (2 * self.leaps.len() - self.shared + 2) as u64;
        (300 + (rounds + 4) * loads * SIDE as u64 / 8, reached * (20 + 6 * self.probes))
    }
}
