//! Which jobs Relax takes, and the piece in the form that it needs.

use alloc::vec::Vec;

use super::field::Field;
use super::scratch::HALO;
use super::sweeps::{LeapIndices, Stencil};
use crate::Square;
use crate::engine::Job;
use crate::features::{LINKS, REBOUNDS, RIDES, UNWEIGHTED, WEIGHTS, WRAP};
use crate::moves::LowerBound;
use crate::rules::{Hop, Unrolled};

/// The most leaps of a piece. A short ride counts as one leap for each of its lengths.
pub(super) const MOST_LEAPS: usize = 64;

/// Cells of 16 bits are tried first if they can hold this many of the most expensive move. Widening
/// them later loses little.
const LEAST_NARROW_MOVES: u64 = 64;

/// Without goals, a tile that has been visited is delayed by this many typical moves.
const REVISIT_DELAY_MOVES: u64 = 2;

/// A thin window is mostly padding. It is declined if it needs more than this many cells for each
/// square, and more than [`SMALL_FIELD`] cells in all.
const MOST_CELLS_PER_SQUARE: u64 = 4;
const SMALL_FIELD: u64 = 1 << 14;

/// The one goal of a search, and what is needed for a lower bound on the steps to it.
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
    pub(super) leaps: Vec<Hop<'a>>,
    /// The first `shared` leaps have equal addends, so one addition serves them all.
    pub(super) shared: usize,
    /// `Some` if sweeps can relax a tile: see [`Stencil::of`].
    pub(crate) shape: Option<(Stencil, LeapIndices)>,
    /// Every cost is multiplied by this.
    pub(super) scale: u32,
    /// The scaled cost of the cheapest move.
    pub(super) least_cost: u32,
    /// See [`most_step`].
    pub(super) most_step: u32,
    /// Whether the search starts in 16-bit cells.
    pub(super) starts_narrow: bool,
    /// Only for a leaper with one goal in a non-wrapping window.
    pub(super) goal: Option<Goal>,
    /// What is added to the f-score of a tile once it has been visited.
    pub(super) revisit_delay: u32,
}

impl RelaxPlan<'_> {
    /// Addends are stored for the leaps from this index on. The last of the shared leaps stands for
    /// all of them.
    #[inline(always)]
    pub(super) fn first_priced(&self) -> usize {
        self.shared.saturating_sub(1)
    }
}

/// The plan, if Relax can do the job with every cost multiplied by `scale`. Head starts are not
/// scaled.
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
    let shared = put_shared_first(&mut leaps);
    let field = Field::new(job.window, &leaps, reach);
    let most_step = most_step(job, scale);
    let most_head_start = u64::from(job.most_head_start);

    let most_cells = (MOST_CELLS_PER_SQUARE * job.window.area()).max(SMALL_FIELD);
    if field.len as u64 > most_cells
        || most_step.max(most_head_start) >= 1 << 31
        || !slides.is_empty()
        || leaps.len() > MOST_LEAPS
    {
        return None;
    }
    let wanted_steps = (most_head_start + LEAST_NARROW_MOVES * most_step).min(job.limit.into());
    Some(RelaxPlan {
        revisit_delay: revisit_delay(job, &field, scale),
        field,
        shape: Stencil::of(leaps.iter().map(Hop::offset)),
        leaps,
        shared,
        scale,
        goal: only_goal(job),
        least_cost: u32::from(job.facts().least_cost) * scale,
        most_step: most_step as u32,
        starts_narrow: wanted_steps.max(most_step) < u16::MAX.into(),
    })
}

/// Finds the first leap that has a [price class](Hop::price_class), and moves every leap of that
/// class to the front. Returns their number.
fn put_shared_first(leaps: &mut [Hop<'_>]) -> usize {
    let class = leaps.iter().find_map(Hop::price_class);
    let mut shared = 0;
    for index in 0..leaps.len() {
        if class.is_some() && leaps[index].price_class() == class {
            leaps.swap(shared, index);
            shared += 1;
        }
    }
    shared
}

/// A bound on the scaled steps of one move in the window, which tells when a sum may overflow.
///
/// It is 0 if the limit fits 16 bits and there are no links: a sum that saturates is then beyond
/// the limit anyway.
fn most_step(job: &Job<'_>, scale: u32) -> u64 {
    if job.limit < u16::MAX.into() && !job.has(LINKS) {
        return 0;
    }
    let most_hops = if job.has(RIDES) { HALO as u64 } else { 1 };
    job.most_step(most_hops) * u64::from(scale)
}

/// The job's goal, if it has just one and the piece's top speed bounds the steps to it.
fn only_goal(job: &Job<'_>) -> Option<Goal> {
    match *job.goals {
        [goal] if job.is_among(UNWEIGHTED.without(WRAP | RIDES) | WEIGHTS) => Some(Goal {
            at: job.window.inner(goal)?,
            bound: job.facts().bound,
            least_cost: job.rules.board.least_cost(),
        }),
        _ => None,
    }
}

fn revisit_delay(job: &Job<'_>, field: &Field, scale: u32) -> u32 {
    if !job.goals.is_empty() || field.tiles() <= 1 {
        return 0;
    }
    let first_seed = job.seeds.first().map_or(Square::default(), |seed| seed.at);
    let square_cost = u64::from(job.typical_cost(first_seed, job.window.middle()));
    let typical_move = square_cost * u64::from(job.facts().least_cost) * u64::from(scale);
    (typical_move * REVISIT_DELAY_MOVES).min(1 << 31) as u32
}
