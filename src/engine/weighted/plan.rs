//! Which jobs the engine takes, and the piece in the form that it needs.

use alloc::vec::Vec;

use super::field::{Field, HALO};
use super::sweeps::Shape;
use crate::Square;
use crate::engine::Job;
use crate::moves::LowerBound;
use crate::rules::{Direction, Leap, Unrolled};

/// The most leaps of a piece, a short ride being one for each of its lengths.
pub(super) const MOST_LEAPS: usize = 64;

/// Cells of 16 bits are tried first if this many of the dearest move fit them. Widening them later loses little.
const LEAST_NARROW_MOVES: u64 = 64;

/// Without goals, a second visit to a tile waits for this many typical moves.
const SECOND_DELAY: u32 = 2;

pub(crate) struct Plan<'a> {
    pub(super) field: Field,
    /// The first `shared` of them add the same steps to a square, so one addition serves them all.
    pub(super) leaps: Vec<Leap<'a>>,
    pub(super) shared: usize,
    /// If sweeps can relax a tile: see [`Shape::of`].
    pub(crate) shape: Option<(Shape, [Option<u8>; 8])>,
    /// Every cost is multiplied by this.
    pub(super) scale: u32,
    /// The scaled cost of the cheapest move, and the steps of the dearest on the dearest square.
    pub(super) least_cost: u32,
    pub(super) most_step: u32,
    pub(super) starts_narrow: bool,
    /// For a leaper with one goal in a flat window: the goal, the piece's lower bound and the least cost of a square.
    pub(super) guide: Option<(Square, LowerBound, u32)>,
    /// How much later a tile's turn comes once it has been visited.
    pub(super) second_delay: u32,
    probes: u64,
}

/// The plan, if this engine can do the job with every cost multiplied by `scale`. Head starts are not scaled.
pub(crate) fn admits<'a>(job: &Job<'a>, scale: u32) -> Option<Plan<'a>> {
    let most_step = u64::from(job.most_step()) * u64::from(scale);
    if job.moves.is_empty() || job.moves.len() > MOST_LEAPS || most_step.max(job.most_head_start.into()) >= 1 << 31 {
        return None;
    }
    let Unrolled { mut leaps, slides, reach, span } =
        Unrolled::new(job.moves, job.direction, HALO as u32, &job.window)?;
    // Going backwards, or where there are traps, the steps depend on the square that a leap comes from.
    let mut shared = 0;
    if !job.rules().has_dead_ends() && (job.direction == Direction::Forward || job.board.costs().is_none()) {
        let cost = leaps.iter().find(|leap| leap.is_plain()).map(|leap| leap.mv.cost);
        for index in 0..leaps.len() {
            if leaps[index].is_plain() && Some(leaps[index].mv.cost) == cost {
                leaps.swap(shared, index);
                shared += 1;
            }
        }
    }

    let field = Field::new(job.window, &leaps, reach, span);
    let guide = match *job.goals {
        [goal] if !job.window.wraps() && !job.facts().has_rides => job.window.inner(goal),
        _ => None,
    };
    let typical =
        || job.board.at_mean_cost(u64::from(job.facts().least_cost) * u64::from(scale) * u64::from(SECOND_DELAY));
    let second_delay = if job.goals.is_empty() && field.tiles() > 1 { typical().min(1 << 31) as u32 } else { 0 };
    let expected = u64::from(job.limit).min(u64::from(job.most_head_start) + LEAST_NARROW_MOVES * most_step);
    // The padding of a thin strip would be many times its squares.
    let is_compact = field.len as u64 <= (4 * job.window.area()).max(1 << 14);
    (is_compact && slides.is_empty() && leaps.len() <= MOST_LEAPS).then(|| Plan {
        field,
        shape: Shape::of(leaps.iter().map(Leap::offset)),
        leaps,
        shared,
        scale,
        guide: guide.map(|goal| (goal, job.facts().bound, u32::from(job.board.least_cost()) * scale)),
        second_delay,
        least_cost: u32::from(job.facts().least_cost) * scale,
        most_step: most_step as u32,
        starts_narrow: expected.max(most_step) < u16::MAX.into(),
        probes: job.facts().probes,
    })
}

impl Plan<'_> {
    /// The rough cycles of a visit that takes so many rounds, for each 16 bits of a cell.
    pub(super) fn visit_cycles(&self, rounds: u64) -> u64 {
        700 + 4 * rounds * (2 * self.leaps.len() - self.shared + 2) as u64
    }

    /// The rough cycles that Dijkstra's algorithm takes for a square. In a corridor its heap is all but empty.
    pub(super) fn dijkstra_cycles(&self, is_corridor: bool) -> u64 {
        (if is_corridor { 30 } else { 180 }) + 3 * self.probes
    }
}
