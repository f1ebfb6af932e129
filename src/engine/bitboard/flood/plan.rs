//! Which jobs the flood takes, and the piece in the form that it needs.

use core::array;

use smallvec::SmallVec;

use super::layers::HandOver;
use super::leaps::Leaps;
use crate::MoveSet;
use crate::engine::Job;
use crate::engine::bitboard::frame::{Frame, TILE};
use crate::engine::simd::{Chunk, LANES};
use crate::moves::Offset;
use crate::pieces::KingNoCorners;
use crate::rules::{self, Direction, Landing, Origin, Stage, Unrolled};

/// The longest leap along either axis: none passes over a whole tile.
const REACH: u32 = 15;

/// Tiles are woken when the frontier is about this many squares away, and are then visited for as many layers as it
/// takes to get that far. A greater margin spends less on choosing tiles, and more on visits that find nothing.
const MARGIN: u32 = 8;

/// The same where a visit takes more than [`FEW_SHIFTS`].
const NARROW_MARGIN: u32 = 4;
const FEW_SHIFTS: u64 = 8;

/// The queue takes as long for a stage of a hopper or a ride until blocked as for this many probes.
const STAGE_PROBES: u64 = 16;

#[derive(Debug)]
pub(crate) struct Plan {
    pub(super) frame: Frame,
    pub(super) kernel: Kernel,
    /// Every stage of every ride without a limit, with its offset.
    pub(super) slides: SmallVec<[(Stage, Offset); 8]>,
    pub(super) direction: Direction,
    /// How many layers go by between choices of the tiles to visit.
    pub(super) batch: u32,
    /// The squares of a tile from which a batch can get beyond its left, right, top and bottom edge.
    pub(super) edges: [Chunk; 4],
    pub(super) needs_passable: bool,
    pub(super) needs_expandable: bool,
    pub(super) needs_rests: bool,
    pub(super) needs_hurdles: bool,
    pub(super) hand_over: HandOver,
    /// The shifts for one visit to a tile, and the squares that the queue probes for one square.
    shifts: u64,
    probes: u64,
}

/// Every move but the slides, in the form that is quickest to gather.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost a small search an allocation")]
pub(super) enum Kernel {
    /// Nothing but plain leaps with all their mirror images: one of each four, and at most three.
    Mirrored(SmallVec<[Offset; 4]>),
    Wazir,
    King,
    KingNoCorners,
    Any(Leaps),
}

fn edges(reach_x: u32, reach_y: u32) -> [Chunk; 4] {
    let left: Chunk = array::from_fn(|x| if (x as u16) < reach_x as u16 { u16::MAX } else { 0 });
    let rows = ((1u32 << reach_y) - 1) as u16;
    [left, array::from_fn(|x| left[LANES - 1 - x]), [rows; LANES], [rows.reverse_bits(); LANES]]
}

/// The plan, if this engine can do the job.
#[inline]
pub(crate) fn admits(job: &Job<'_>, hand_over: HandOver) -> Option<Plan> {
    let facts = job.facts();
    if job.is_weighted() || !rules::is_short(facts.span, REACH, &job.window) || !job.suits_bitboards() {
        return None;
    }
    let (mut slides, mut mirrored) = (SmallVec::<[(Stage, Offset); 8]>::new(), SmallVec::new());
    for offset in job.moves.offsets().filter(|&(dx, dy)| facts.is_mirrored && dx >= 0 && dy >= 0) {
        mirrored.push(offset);
    }
    let (kernel, reach, span, shifts) = match mirrored[..] {
        [(1, 0), (0, 1)] => (Kernel::Wazir, facts.reach, facts.span, 2),
        [(1, 0), (0, 1), (1, 1)] => (Kernel::King, facts.reach, facts.span, 3),
        [_] | [_, _] | [_, _, _] => (Kernel::Mirrored(mirrored), facts.reach, facts.span, facts.probes / 2),
        _ if *job.moves == KingNoCorners.moves() => (Kernel::KingNoCorners, facts.reach, facts.span, 8),
        _ => {
            let piece = Unrolled::new(job.moves, job.direction, REACH, &job.window)?;
            for (kind, offset) in piece.slides {
                rules::stages(kind, job.direction).iter().for_each(|&stage| slides.push((stage, offset)));
            }
            let leaps = Leaps::new(&piece.leaps);
            let shifts = leaps.shifts();
            (Kernel::Any(leaps), piece.reach, piece.span, shifts)
        }
    };

    let margin = if shifts <= FEW_SHIFTS { MARGIN } else { NARROW_MARGIN };
    let batch = if slides.is_empty() { (margin / reach.0.max(reach.1).max(1)).max(1) } else { 1 };
    let needs_rests = slides.iter().any(|(stage, _)| stage.from == Origin::Rests || stage.to == Landing::Rests);
    let needs_hurdles = slides.iter().any(|(stage, _)| stage.to == Landing::Hurdles);
    let is_staged = needs_rests || needs_hurdles;
    let plan = Plan {
        direction: job.direction,
        needs_rests,
        needs_hurdles,
        frame: Frame::new(job.window, span.0.max(1) as usize),
        kernel,
        batch,
        edges: edges(batch * reach.0, batch * reach.1),
        needs_passable: !facts.is_plain(),
        // A slide must tell a `Pass` square from one that it has seen.
        needs_expandable: job.rules().has_dead_ends() || (!slides.is_empty() && job.board.has_pass()),
        hand_over,
        shifts,
        probes: facts.probes + if is_staged { STAGE_PROBES * slides.len() as u64 } else { 0 },
        slides,
    };
    // The cells come first: on a board one row high, the buffer's length may not even fit a 32-bit `usize`.
    let cells = 2 * plan.frame.columns as u64 * plan.frame.bands as u64 * TILE as u64;
    // The queue would take a byte a square more for these pieces too.
    let spare = if is_staged { job.window.area() } else { 0 };
    let rest = || 2 * plan.buffer_len() as u64 + 10 * plan.frame.tiles() as u64 + 40 * plan.frame.set_len() as u64;
    ((plan.frame.pitch as u64 * plan.frame.bands as u64) < 1 << 21
        && job.affords(cells)
        && job.affords((cells + rest()).saturating_sub(spare)))
    .then_some(plan)
}

impl Plan {
    pub(super) fn slides(&self) -> bool {
        !self.slides.is_empty()
    }

    /// The words for the bitboards.
    pub(super) fn buffer_len(&self) -> usize {
        let bitboards = 3
            + usize::from(self.needs_passable)
            + usize::from(self.needs_expandable)
            + usize::from(self.slides())
            + usize::from(self.needs_rests)
            + 2 * usize::from(self.needs_hurdles);
        bitboards * self.frame.len() + LANES
    }

    /// The rough cycles of one layer by tiles, and of the same layer by the queue.
    pub(super) fn cycles(&self, visits: u64, slid: u64, words: u64, squares: u64) -> (u64, u64) {
        let choosing = (100 + 2 * words + 16 * visits) / u64::from(self.batch);
        let wrapping =
            if self.frame.window.wraps() { 30 + 4 * (self.frame.pitch + self.frame.bands) as u64 } else { 0 };
        (20 + choosing + wrapping + visits * (6 + 2 * self.shifts) + 60 * slid, squares * (12 + 4 * self.probes))
    }
}
