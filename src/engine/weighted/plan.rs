//! Which jobs the engine takes, and the piece in the form that it needs.

use alloc::vec::Vec;

use super::field::{Field, HALO};
use super::sweeps::Stencil;
use crate::Square;
use crate::engine::Job;
use crate::features::{LINKS, REBOUNDS, RIDES, UNWEIGHTED, WEIGHTS, WRAP};
use crate::moves::LowerBound;
use crate::rules::{Hop, Unrolled};

/// The most leaps of a piece, a short ride being one for each of its lengths.
pub(super) const MOST_LEAPS: usize = 64;

/// Cells of 16 bits are tried first if this many of the dearest move fit them. Widening them later loses little.
const LEAST_NARROW_MOVES: u64 = 64;

/// Without goals, a second visit to a tile waits for this many typical moves.
const SECOND_DELAY: u64 = 2;

/// The one goal of a search, and what bounds the steps to it.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// In the window's own coordinates.
    pub(super) at: Square,
    pub(super) bound: LowerBound,
    /// The cost of the cheapest square.
    pub(super) least_cost: u16,
}

pub(crate) struct RelaxPlan<'a> {
    pub(super) field: Field,
    /// The first `shared` of them add the same steps to a square, so one addition serves them all.
    pub(super) leaps: Vec<Hop<'a>>,
    pub(super) shared: usize,
    /// If sweeps can relax a tile: see [`Stencil::of`].
    pub(crate) shape: Option<(Stencil, [Option<u8>; 8])>,
    /// Every cost is multiplied by this.
    pub(super) scale: u32,
    /// The scaled cost of the cheapest move, and the steps of the dearest in the window.
    pub(super) least_cost: u32,
    pub(super) most_step: u32,
    pub(super) starts_narrow: bool,
    /// Only for a leaper with one goal in a flat window.
    pub(super) goal: Option<Goal>,
    /// How much later a tile's turn comes once it has been visited.
    pub(super) second_delay: u32,
}

/// The plan, if this engine can do the job with every cost multiplied by `scale`. Head starts are not scaled.
pub(crate) fn admits<'a>(job: &Job<'a>, scale: u32) -> Option<RelaxPlan<'a>> {
    if !job.is_among(UNWEIGHTED.without(REBOUNDS) | WEIGHTS | LINKS)
        || !(1..=MOST_LEAPS).contains(&job.moves.len())
    {
        return None;
    }
    let Unrolled {
        mut leaps,
        slides,
        reach,
        ..
    } = Unrolled::new(job.rules, job.moves, HALO as u32, &job.window)?;
    let (class, mut shared) = (leaps.iter().find_map(Hop::price_class), 0);
    for index in 0..leaps.len() {
        if class.is_some() && leaps[index].price_class() == class {
            leaps.swap(shared, index);
            shared += 1;
        }
    }
    let field = Field::new(job.window, &leaps, reach);
    let goal = match *job.goals {
        [goal] if job.is_among(UNWEIGHTED.without(WRAP | RIDES) | WEIGHTS) => {
            job.window.inner(goal)
        }
        _ => None,
    };
    // Within a small limit all that is dearer saturates, and rightly.
    let is_capped = job.limit < u16::MAX.into() && !job.has(LINKS);
    let most_step = if is_capped {
        0
    } else {
        job.most_step(if job.has(RIDES) { HALO as u64 } else { 1 }) * u64::from(scale)
    };
    let first = job.seeds.first().map_or(Square::default(), |seed| seed.at);
    let typical = u64::from(job.typical_cost(first, job.window.middle()))
        * u64::from(job.facts().least_cost)
        * u64::from(scale);
    let second_delay = if job.goals.is_empty() && field.tiles() > 1 {
        (typical * SECOND_DELAY).min(1 << 31) as u32
    } else {
        0
    };
    let expected =
        u64::from(job.limit).min(u64::from(job.most_head_start) + LEAST_NARROW_MOVES * most_step);
    // The padding of a thin strip would be many times its squares.
    let is_compact = field.len as u64 <= (4 * job.window.area()).max(1 << 14);
    (is_compact
        && most_step.max(job.most_head_start.into()) < 1 << 31
        && slides.is_empty()
        && leaps.len() <= MOST_LEAPS)
        .then(|| RelaxPlan {
            field,
            shape: Stencil::of(leaps.iter().map(Hop::offset)),
            leaps,
            shared,
            scale,
            goal: goal.map(|at| Goal {
                at,
                bound: job.facts().bound,
                least_cost: job.rules.board.least_cost(),
            }),
            second_delay,
            least_cost: u32::from(job.facts().least_cost) * scale,
            most_step: most_step as u32,
            starts_narrow: expected.max(most_step) < u16::MAX.into(),
        })
}
