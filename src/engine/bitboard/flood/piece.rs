//! Compiles a job's moves into a kernel for the leaps, and a list of slides.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::leaps::Leaps;
use super::states::StateKernel;
use crate::engine::Job;
use crate::features::{BLOCKED_EDGES, LINKS, UNWEIGHTED};
use crate::moves::Offset;
use crate::pieces::{KingNoCorners, Wazir};
use crate::rules::{self, Direction, Hop, Stage, Unrolled};
use crate::{MoveKind, MoveSet};

/// The longest leap along either axis: none passes over a whole tile.
pub(super) const REACH: u32 = 15;

/// The code that gathers a tile's leaps: every move but the slides. See `leaps.rs`.
#[expect(
    clippy::large_enum_variant,
    reason = "a box would cost a small search an allocation"
)]
pub(super) enum Kernel {
    /// The leaps `(±dx, ±dy)`, without legs, for each of at most three offsets.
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

/// A bitboard that belongs to one hop.
pub(super) enum HopMask<'a> {
    /// The squares on which the hop can land, given its legs and the blocked edges.
    Landings(Hop<'a>),
    /// The squares on which a ride until blocked comes to rest.
    Rests(Hop<'a>),
}

/// A ride without a limit.
pub(super) struct Slide {
    pub(super) offset: Offset,
    pub(super) stages: &'static [Stage],
    /// The index of its [`HopMask::Landings`], if legs or edges can block it.
    pub(super) landings: Option<usize>,
    /// The index of its [`HopMask::Rests`], if it rides until blocked.
    pub(super) rests: Option<usize>,
}

/// A job's moves, in the form that the flood needs.
pub(super) struct Piece<'a> {
    pub(super) kernel: Kernel,
    pub(super) slides: Vec<Slide>,
    /// First one mask for each masked leap, and then the masks of the slides.
    pub(super) masks: Vec<HopMask<'a>>,
    /// How far any leap goes along each axis.
    pub(super) reach: (u32, u32),
    /// Like `reach`, but it counts legs and the hops of slides too.
    pub(super) span: (u32, u32),
    /// The cost of one visit to a tile, in shifts of a bitboard.
    pub(super) shifts: u64,
}

impl<'a> Piece<'a> {
    /// `None` if a move is too long for the flood.
    #[inline]
    pub(super) fn new(job: &Job<'a>) -> Option<Piece<'a>> {
        Piece::specialised(job).or_else(|| Piece::general(job))
    }

    /// The piece, if a kernel that needs no masks is written for it.
    #[inline]
    fn specialised(job: &Job<'a>) -> Option<Piece<'a>> {
        // These kernels know terrain, but not blocked edges.
        if !job.is_among(UNWEIGHTED.without(BLOCKED_EDGES) | LINKS) {
            return None;
        }
        let facts = job.facts();
        let mut quadrant = SmallVec::<[Offset; 4]>::new();
        if facts.is_mirrored {
            for offset in job.moves.offsets().filter(|&(dx, dy)| dx >= 0 && dy >= 0) {
                quadrant.push(offset);
            }
        }
        let (kernel, shifts) = match quadrant[..] {
            [(1, 0), (0, 1)] => (Kernel::Wazir, 2),
            [(1, 0), (0, 1), (1, 1)] => (Kernel::King, 3),
            [(2, 1), (1, 2)] => (Kernel::Knight, 4),
            [(2, 1), (1, 2), (2, 2)] => (Kernel::KnightElephant, 6),
            [_] | [_, _] | [_, _, _] => (Kernel::Mirrored(quadrant), facts.checks / 2),
            _ if *job.moves == KingNoCorners.moves() => (Kernel::KingNoCorners, 8),
            _ => return None,
        };
        Some(Piece {
            kernel,
            slides: Vec::new(),
            masks: Vec::new(),
            reach: facts.reach,
            span: facts.span,
            shifts,
        })
    }

    /// Any piece. A ride with a limit becomes one leap for each number of hops.
    fn general(job: &Job<'a>) -> Option<Piece<'a>> {
        let unrolled = Unrolled::new(job.rules, job.moves, REACH, &job.window)?;
        let masked = unrolled
            .leaps
            .iter()
            .filter(|hop| !hop.is_masked_by_terrain());
        let mut masks: Vec<_> = masked.map(|&hop| HopMask::Landings(hop)).collect();
        let mut add_mask = |mask| {
            masks.push(mask);
            masks.len() - 1
        };
        let mut slides = Vec::new();
        for mv in &unrolled.slides {
            let hop = Hop::new(job.rules, mv);
            let has_rests = mv.kind == MoveKind::RideUntilBlocked;
            slides.push(Slide {
                offset: hop.offset(),
                stages: rules::stages(mv.kind, job.rules.direction),
                landings: (!hop.is_free()).then(|| add_mask(HopMask::Landings(hop))),
                rests: has_rests.then(|| add_mask(HopMask::Rests(hop))),
            });
        }
        let leaps = Leaps::new(&unrolled.leaps);
        let shifts = leaps.shifts();
        let is_masked_wazir = masks.len() == 4
            && job.rules.direction == Direction::Forward
            && *job.moves == Wazir.moves();
        let kernel = if is_masked_wazir {
            Kernel::MaskedWazir
        } else {
            Kernel::Any(leaps)
        };
        Some(Piece {
            kernel,
            slides,
            masks,
            reach: unrolled.reach,
            span: unrolled.span,
            shifts,
        })
    }
}
