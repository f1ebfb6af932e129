//! Which jobs the flood takes, and the piece in the form that it needs.

use alloc::vec::Vec;
use core::array;

use smallvec::SmallVec;

use super::leaps::Leaps;
use super::states::StateKernel;
use crate::engine::bitboard::frame::{Frame, MOST_TILES, TILE_SQUARES};
use crate::engine::simd::{Chunk, LANES};
use crate::engine::{Job, Patience};
use crate::features::{BLOCKED_EDGES, LINKS, PASSES, UNWEIGHTED};
use crate::moves::Offset;
use crate::pieces::{KingNoCorners, Wazir};
use crate::rules::{self, Hop, Stage, Unrolled};
use crate::{MoveKind, MoveSet};

/// The most goals that are looked for in every layer.
pub(super) const WATCHED_GOALS: usize = 16;

/// The longest leap along either axis: none passes over a whole tile.
pub(super) const REACH: u32 = 15;

/// Tiles are woken when the frontier is about this many squares away, and are then visited for as many layers as it
/// takes to get that far. A greater margin spends less on choosing tiles, and more on visits that find nothing.
const MARGIN: u32 = 8;

/// The same where a visit takes more than [`FEW_SHIFTS`].
pub(super) const NARROW_MARGIN: u32 = 4;
const FEW_SHIFTS: u64 = 8;

/// In the [deficit](Patience) a visit to a tile counts 1. These are what a layer itself counts, a ray that crosses a tile, and
/// against them a square of the frontier. See the rows "corridor" and "maze" in `benches/ratios`.
const LAYER_DEBIT: u64 = 2;
const CROSSING_DEBIT: u64 = 3;
pub(super) const SQUARE_CREDIT: u64 = 2;

pub(crate) struct FloodPlan<'a> {
    pub(super) frame: Frame,
    pub(super) kernel: Kernel,
    /// The rides without a limit.
    pub(super) slides: Vec<Slide>,
    /// The bitboards that hops need for themselves: first one for each masked leap, and then those of the slides.
    pub(super) planes: Vec<HopPlane<'a>>,
    /// How many layers go by between choices of the tiles to visit.
    pub(super) batch: u32,
    /// The squares of a tile from which a batch can get beyond its left, right, top and bottom edge.
    pub(super) edges: [Chunk; 4],
    pub(super) needs_passable: bool,
    pub(super) needs_expandable: bool,
    pub(super) needs_hurdles: bool,
    pub(super) patience: Patience,
    has_rebounds: bool,
}

pub(super) enum HopPlane<'a> {
    Mask(Hop<'a>),
    Rests(Hop<'a>),
}

pub(super) struct Slide {
    pub(super) offset: Offset,
    pub(super) stages: &'static [Stage],
    /// The indices of its planes, if it has them.
    pub(super) mask: Option<usize>,
    pub(super) rests: Option<usize>,
}

/// Every move but the slides, in the form that is quickest to gather.
#[expect(
    clippy::large_enum_variant,
    reason = "a box would cost a small search an allocation"
)]
pub(super) enum Kernel {
    /// Nothing but plain leaps with all their mirror images: one of each four, and at most three.
    Mirrored(SmallVec<[Offset; 4]>),
    Knight,
    KnightElephant,
    Wazir,
    MaskedWazir,
    King,
    KingNoCorners,
    Any(Leaps),
    States(StateKernel),
}

fn edges(reach_x: u32, reach_y: u32) -> [Chunk; 4] {
    let left: Chunk = array::from_fn(|x| {
        if (x as u16) < reach_x as u16 {
            u16::MAX
        } else {
            0
        }
    });
    let rows = ((1u32 << reach_y) - 1) as u16;
    [
        left,
        array::from_fn(|x| left[LANES - 1 - x]),
        [rows; LANES],
        [rows.reverse_bits(); LANES],
    ]
}

/// The plan, if this engine can do the job.
pub(crate) fn admits<'a>(job: &Job<'a>, patience: Patience) -> Option<FloodPlan<'a>> {
    let facts = job.facts();
    if !job.is_among(UNWEIGHTED | LINKS)
        || !rules::is_short(facts.span, REACH, &job.window)
        || !job.suits_bitboards()
    {
        return None;
    }
    // The named kernels know terrain alone.
    let is_named = job.is_among(UNWEIGHTED.without(BLOCKED_EDGES) | LINKS);
    let (mut slides, mut planes, mut mirrored) =
        (Vec::new(), Vec::new(), SmallVec::<[Offset; 4]>::new());
    for offset in job
        .moves
        .offsets()
        .filter(|&(dx, dy)| is_named && facts.is_mirrored && dx >= 0 && dy >= 0)
    {
        mirrored.push(offset);
    }
    let (kernel, reach, span, shifts) = match mirrored[..] {
        [(1, 0), (0, 1)] => (Kernel::Wazir, facts.reach, facts.span, 2),
        [(1, 0), (0, 1), (1, 1)] => (Kernel::King, facts.reach, facts.span, 3),
        [(2, 1), (1, 2)] => (Kernel::Knight, facts.reach, facts.span, 4),
        [(2, 1), (1, 2), (2, 2)] => (Kernel::KnightElephant, facts.reach, facts.span, 6),
        [_] | [_, _] | [_, _, _] => (
            Kernel::Mirrored(mirrored),
            facts.reach,
            facts.span,
            facts.checks / 2,
        ),
        _ if is_named && *job.moves == KingNoCorners.moves() => {
            (Kernel::KingNoCorners, facts.reach, facts.span, 8)
        }
        _ => {
            let piece = Unrolled::new(job.rules, job.moves, REACH, &job.window)?;
            let leaps = Leaps::new(&piece.leaps);
            planes.extend(
                piece
                    .leaps
                    .iter()
                    .filter(|hop| !hop.is_masked_by_terrain())
                    .map(|&hop| HopPlane::Mask(hop)),
            );
            for (mv, hop) in piece.slides.iter().map(|mv| (mv, Hop::new(job.rules, mv))) {
                let mut add = |plane| {
                    planes.push(plane);
                    planes.len() - 1
                };
                let mask = (!hop.is_free()).then(|| add(HopPlane::Mask(hop)));
                let rests =
                    (mv.kind == MoveKind::RideUntilBlocked).then(|| add(HopPlane::Rests(hop)));
                slides.push(Slide {
                    offset: hop.offset(),
                    stages: rules::stages(mv.kind, job.rules.direction),
                    mask,
                    rests,
                });
            }
            let shifts = leaps.shifts();
            let is_wazir = planes.len() == 4
                && job.rules.direction == rules::Direction::Forward
                && *job.moves == Wazir.moves();
            (
                if is_wazir {
                    Kernel::MaskedWazir
                } else {
                    Kernel::Any(leaps)
                },
                piece.reach,
                piece.span,
                shifts,
            )
        }
    };

    let margin = if shifts <= FEW_SHIFTS {
        MARGIN
    } else {
        NARROW_MARGIN
    };
    let batch = if slides.is_empty() {
        (margin / reach.0.max(reach.1).max(1)).max(1)
    } else {
        1
    };
    let stages = slides.iter().map(|slide| slide.stages.len()).sum::<usize>();
    let plan = FloodPlan {
        needs_hurdles: stages > slides.len(),
        frame: Frame::new(job.window, span.0.max(1) as usize),
        kernel,
        batch,
        edges: edges(batch * reach.0, batch * reach.1),
        needs_passable: !slides.is_empty() || (!facts.is_plain() && planes.is_empty()),
        // A slide must tell a `Pass` square from one that it has seen.
        needs_expandable: job.rules.has_dead_ends() || (!slides.is_empty() && job.has(PASSES)),
        patience,
        has_rebounds: facts.needs_obstacles,
        slides,
        planes,
    };
    // The cells come first: on a board one row high, the buffer's length may not even fit a 32-bit `usize`.
    let cells = 2 * plan.frame.columns as u64 * plan.frame.bands as u64 * TILE_SQUARES as u64;
    // Rebounds and edges have a bound of their own: a byte a square more, and four.
    let spare = job.window.area()
        * (u64::from(facts.needs_obstacles) + 4 * u64::from(job.has(BLOCKED_EDGES)));
    let rest = || {
        2 * plan.buffer_len() as u64
            + 10 * plan.frame.tiles() as u64
            + 40 * plan.frame.set_len() as u64
    };
    ((plan.frame.pitch as u64 * plan.frame.bands as u64) < MOST_TILES
        && job.affords(cells)
        && job.affords((cells + rest()).saturating_sub(spare)))
    .then_some(plan)
}

impl FloodPlan<'_> {
    /// The plan for a state space, whose leaps get at most `reach` far. A thin frontier costs about what the scalar search
    /// would, so it never runs out of patience.
    pub(super) fn of_states(
        frame: Frame,
        kernel: StateKernel,
        batch: u32,
        reach: (u32, u32),
    ) -> Self {
        FloodPlan {
            frame,
            kernel: Kernel::States(kernel),
            slides: Vec::new(),
            planes: Vec::new(),
            batch,
            edges: edges(batch * reach.0, batch * reach.1),
            needs_passable: false,
            needs_expandable: false,
            needs_hurdles: false,
            patience: Patience {
                deficit: u64::MAX,
                steps: u32::MAX,
            },
            has_rebounds: false,
        }
    }

    pub(super) fn slides(&self) -> bool {
        !self.slides.is_empty()
    }

    /// The words for the bitboards.
    pub(super) fn buffer_len(&self) -> usize {
        let bitboards = 3
            + usize::from(self.needs_passable)
            + usize::from(self.needs_expandable)
            + usize::from(self.slides())
            + self.planes.len()
            + 2 * usize::from(self.needs_hurdles);
        bitboards * self.frame.len() + LANES
    }

    /// What a layer adds to the [deficit](Patience), if it visits this many tiles and its rays cross this many.
    pub(super) fn debit(&self, visits: u64, crossed: u64) -> u64 {
        // The dense search is slow to follow a hopper or a ride until blocked, so there a crossing is worth its time.
        LAYER_DEBIT
            + visits
            + if self.has_rebounds {
                crossed / 2
            } else {
                CROSSING_DEBIT * crossed
            }
    }
}
