//! Which jobs the flood takes, and what it decides before the first layer.

use alloc::vec::Vec;
use core::array;

use super::piece::{HopMask, Kernel, Piece, REACH, Slide};
use super::states::StateKernel;
use crate::board::TILE_SIDE;
use crate::engine::bitboard::frame::{Frame, MAX_TILES, TILE_SQUARES};
use crate::engine::simd::Chunk;
use crate::engine::{FloodBudget, Job};
use crate::features::{BLOCKED_EDGES, LINKS, PASSES, UNWEIGHTED};
use crate::rules;

/// Up to this many goals are checked after every layer. More are checked between batches.
pub(super) const WATCHED_GOALS: usize = 16;

/// A tile is woken when the frontier is about this many squares away, and is then visited for as
/// many layers as it takes to get that far. A greater distance spends less on choosing tiles, and
/// more on visits that find nothing.
const WAKE_DISTANCE: u32 = 8;

/// Replaces [`WAKE_DISTANCE`] where a visit takes more than [`FEW_SHIFTS`] shifts of a bitboard.
pub(super) const SHORT_WAKE_DISTANCE: u32 = 4;
const FEW_SHIFTS: u64 = 8;

/// What each layer adds to the [waste](FloodBudget), in which a visit to a tile counts 1. The
/// benchmarks "corridor" and "maze" in `benches/ratios` are behind this weight and the next two.
const WASTE_PER_LAYER: u64 = 2;
/// What the rays of a slide add to the waste for each tile that they cross.
const WASTE_PER_CROSSING: u64 = 3;
/// What each square of the frontier takes off the waste.
pub(super) const GAIN_PER_SQUARE: u64 = 2;

/// All that stays fixed during a flood.
pub(crate) struct FloodPlan<'a> {
    pub(super) frame: Frame,
    pub(super) kernel: Kernel,
    /// The rides without a limit.
    pub(super) slides: Vec<Slide>,
    /// First one mask for each masked leap, and then the masks of the slides.
    pub(super) masks: Vec<HopMask<'a>>,
    /// The most layers in a batch, which is the time between two choices of the tiles to visit.
    pub(super) batch_layers: u32,
    pub(super) margins: Margins,
    /// Which of the optional bitboards of a [`Flood`](super::buffers::Flood) to make.
    pub(super) needs_passable: bool,
    pub(super) needs_expandable: bool,
    pub(super) needs_hurdles: bool,
    pub(super) budget: FloodBudget,
    /// Whether the piece has *rebounds*: hoppers, or rides until blocked.
    has_rebounds: bool,
}

/// For each side of a tile, the squares from which one batch of leaps can get beyond that side.
pub(super) struct Margins {
    pub(super) left: Chunk,
    pub(super) right: Chunk,
    pub(super) top: Chunk,
    pub(super) bottom: Chunk,
}

impl Margins {
    /// The margins for a batch whose leaps go at most `reach` far along each axis.
    fn new(batch_layers: u32, reach: (u32, u32)) -> Margins {
        let width = (batch_layers * reach.0) as u16;
        let height = batch_layers * reach.1;
        let left: Chunk = array::from_fn(|x| if (x as u16) < width { u16::MAX } else { 0 });
        let top_rows = ((1u32 << height) - 1) as u16;
        Margins {
            left,
            right: array::from_fn(|x| left[TILE_SIDE - 1 - x]),
            top: [top_rows; TILE_SIDE],
            bottom: [top_rows.reverse_bits(); TILE_SIDE],
        }
    }
}

/// The plan, if the flood can do the job within the job's memory.
pub(crate) fn admits<'a>(job: &Job<'a>, budget: FloodBudget) -> Option<FloodPlan<'a>> {
    let facts = job.facts();
    if !job.is_among(UNWEIGHTED | LINKS)
        || !rules::is_short(facts.span, REACH, &job.window)
        || !job.suits_bitboards()
    {
        return None;
    }
    let piece = Piece::new(job)?;
    let batch_layers = layers_per_batch(&piece);
    let has_slides = !piece.slides.is_empty();
    let stages: usize = piece.slides.iter().map(|slide| slide.stages.len()).sum();
    let plan = FloodPlan {
        frame: Frame::new(job.window, piece.span.0.max(1) as usize),
        kernel: piece.kernel,
        batch_layers,
        margins: Margins::new(batch_layers, piece.reach),
        needs_passable: has_slides || (!facts.is_plain() && piece.masks.is_empty()),
        // A slide must tell a `Pass` square from one that it has seen.
        needs_expandable: job.rules.has_dead_ends() || (has_slides && job.has(PASSES)),
        // Only a hopper has more than one stage.
        needs_hurdles: stages > piece.slides.len(),
        budget,
        has_rebounds: facts.needs_obstacles,
        slides: piece.slides,
        masks: piece.masks,
    };
    plan.fits_in_memory(job).then_some(plan)
}

/// The most layers in a batch. A slide can get anywhere in one layer.
fn layers_per_batch(piece: &Piece<'_>) -> u32 {
    if !piece.slides.is_empty() {
        1
    } else if piece.shifts <= FEW_SHIFTS {
        layers_within(WAKE_DISTANCE, piece.reach)
    } else {
        layers_within(SHORT_WAKE_DISTANCE, piece.reach)
    }
}

/// How many layers of leaps of this `reach` stay within `distance` squares, but at least 1.
pub(super) fn layers_within(distance: u32, reach: (u32, u32)) -> u32 {
    let longest = reach.0.max(reach.1).max(1);
    (distance / longest).max(1)
}

impl FloodPlan<'_> {
    /// The plan for a state space, whose leaps get at most `reach` far. There a thin frontier costs
    /// about what the scalar search would, so the flood never gives up.
    pub(super) fn of_states(
        frame: Frame,
        kernel: StateKernel,
        batch_layers: u32,
        reach: (u32, u32),
    ) -> Self {
        FloodPlan {
            frame,
            kernel: Kernel::States(kernel),
            slides: Vec::new(),
            masks: Vec::new(),
            batch_layers,
            margins: Margins::new(batch_layers, reach),
            needs_passable: false,
            needs_expandable: false,
            needs_hurdles: false,
            budget: FloodBudget {
                waste: u64::MAX,
                steps: u32::MAX,
            },
            has_rebounds: false,
        }
    }

    /// Whether the frame is small enough to index, and the job affords the map and the buffers.
    fn fits_in_memory(&self, job: &Job<'_>) -> bool {
        let frame = &self.frame;
        let tiles = frame.pitch as u64 * frame.bands as u64;
        let map_bytes = 2 * frame.columns as u64 * frame.bands as u64 * TILE_SQUARES as u64;
        // These two tests come first: on a board one row high, `buffer_len` may overflow a 32-bit
        // `usize`.
        if tiles >= MAX_TILES || !job.affords(map_bytes) {
            return false;
        }
        // A tile has a code of 2 bytes in the record, and a `BatchTile` of 8 bytes in the batch.
        // There are five tile sets, of 8-byte words.
        let buffer_bytes = 2 * self.buffer_len() as u64 + 10 * tiles + 40 * frame.set_len() as u64;
        // A piece with rebounds may take one more byte for each square, and a board with blocked
        // edges four more.
        let extra_per_square = u64::from(self.has_rebounds) + 4 * u64::from(job.has(BLOCKED_EDGES));
        let allowance = job.window.area() * extra_per_square;
        job.affords((map_bytes + buffer_bytes).saturating_sub(allowance))
    }

    pub(super) fn has_slides(&self) -> bool {
        !self.slides.is_empty()
    }

    /// The words of all bitboards together, and one spare vector to align them with.
    pub(super) fn buffer_len(&self) -> usize {
        let bitboards = 3
            + usize::from(self.needs_passable)
            + usize::from(self.needs_expandable)
            + usize::from(self.has_slides())
            + self.masks.len()
            + 2 * usize::from(self.needs_hurdles);
        bitboards * self.frame.len() + TILE_SIDE
    }

    /// What a layer adds to the [waste](FloodBudget), given the tiles that it visits and the tiles
    /// that its rays cross.
    pub(super) fn waste_of_layer(&self, visits: u64, crossed: u64) -> u64 {
        // The dense search is slow to follow rebounds, so for them a crossing is worth its time.
        let crossings = if self.has_rebounds {
            crossed / 2
        } else {
            WASTE_PER_CROSSING * crossed
        };
        WASTE_PER_LAYER + visits + crossings
    }
}
