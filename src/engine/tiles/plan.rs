//! Which jobs the tiles take, and the piece in the form that they need.

use alloc::vec::Vec;
use core::array;

use smallvec::SmallVec;

use super::frame::{Frame, TILE};
use super::leaps::Leaps;
use crate::engine::Job;
use crate::engine::lanes::{Chunk, LANES};
use crate::moves::Offset;
use crate::travel::Direction;
use crate::{Move, Wrap};

/// The longest leap along either axis: none passes over a whole tile.
const REACH: u32 = 15;

/// The most hops of a ride that is taken as leaps. Their legs grow with the square of it.
const UNROLLED: u32 = 8;

/// Below this area the queue has finished before the tiles are set up.
const LEAST_AREA: u64 = 100;

#[derive(Debug)]
pub(in crate::engine) struct Plan {
    pub(super) frame: Frame,
    /// Every move but the slides. A short ride is here as one leap for each of its lengths.
    pub(super) leaps: Leaps,
    /// If the piece is nothing but plain leaps with all their mirror images: one of each four.
    pub(super) mirrored: SmallVec<[Offset; 4]>,
    /// The directions of endless rides to a neighbouring square.
    pub(super) slides: SmallVec<[Offset; 8]>,
    /// The squares of a tile within a leap of its left, right, top and bottom edge.
    pub(super) edges: [Chunk; 4],
    pub(super) needs_passable: bool,
    pub(super) needs_landable: bool,
    /// The shifts for one visit to a tile, and the squares that the queue looks at for one square.
    shifts: u64,
    looks: u64,
}

fn edges(reach_x: u32, reach_y: u32) -> [Chunk; 4] {
    let columns = |near: &dyn Fn(u32) -> bool| array::from_fn(|x| if near(x as u32) { u16::MAX } else { 0 });
    let rows = (1u16 << reach_y) - 1;
    [columns(&|x| x < reach_x), columns(&|x| x + reach_x >= LANES as u32), [rows; LANES], [rows.reverse_bits(); LANES]]
}

/// The plan, if this engine can do the job.
pub(in crate::engine) fn admits(job: &Job<'_>) -> Option<Plan> {
    if job.board.wrap() != Wrap::None || job.board.area() < LEAST_AREA {
        return None;
    }
    let is_short = |(dx, dy): Offset| dx.unsigned_abs().max(dy.unsigned_abs()) <= REACH;
    let (mut leaps, mut slides) = (Vec::new(), SmallVec::new());
    for step in job.moves.list() {
        let (dx, dy) = step.offset;
        if step.hops == Move::ENDLESS && step.legs.is_empty() && dx.abs().max(dy.abs()) == 1 {
            slides.push(step.offset);
        } else if step.hops <= UNROLLED && is_short(step.offset) && step.legs.iter().all(|&leg| is_short(leg)) {
            leaps.extend((1..=step.hops as i32).map(|hops| unrolled(step, hops)));
        } else {
            return None;
        }
    }
    let from_end = |leap: &Move| leap.legs.iter().all(|(x, y)| is_short((leap.offset.0 - x, leap.offset.1 - y)));
    if !leaps.iter().all(|leap| is_short(leap.offset) && from_end(leap)) {
        return None;
    }

    let longest = |length: fn(&Move) -> i32| leaps.iter().map(|leap| length(leap).unsigned_abs()).max().unwrap_or(0);
    let edges = edges(longest(|leap| leap.offset.0), longest(|leap| leap.offset.1));
    let lame = leaps.iter().any(|leap| !leap.legs.is_empty());
    let legs = leaps.iter().flat_map(|leap| leap.legs.iter().map(|leg| leg.0.abs_diff(leap.offset.0)));
    let border = legs.fold(longest(|leap| leap.offset.0).max(1), u32::max);
    // Forwards, only a slide over `Pass` asks where moves may end: `unseen` tells all else.
    let asks_landable = job.direction == Direction::Backward
        || (!slides.is_empty() && job.board.unlandable() != job.board.impassable());
    let plan = Plan {
        frame: Frame::new(job.board, border as usize),
        leaps: Leaps::new(&leaps),
        mirrored: mirrored(job),
        edges,
        needs_passable: lame || !slides.is_empty(),
        needs_landable: asks_landable && job.board.unlandable().is_some(),
        shifts: leaps.iter().map(Move::weight).sum(),
        looks: job.moves.weight(),
        slides,
    };
    // The cells come first: on a board one row high, the buffer's length may not even fit a 32-bit `usize`.
    let cells = 2 * plan.frame.tiles() as u64 * TILE as u64;
    let rest = || 2 * (plan.buffer_len() + plan.frame.tiles()) as u64 + 32 * plan.frame.set_len() as u64;
    (job.affords(cells) && job.affords(cells + rest())).then_some(plan)
}

/// Exactly `hops` hops of a ride, as one leap whose legs are all that it goes over.
fn unrolled(step: &Move, hops: i32) -> Move {
    let (dx, dy) = step.offset;
    let landings = (1..hops).map(|hop| (hop * dx, hop * dy));
    let legs = (0..hops).flat_map(|hop| step.legs.iter().map(move |(x, y)| (hop * dx + x, hop * dy + y)));
    Move::new((hops * dx, hops * dy), landings.chain(legs), 1)
}

fn mirrored(job: &Job<'_>) -> SmallVec<[Offset; 4]> {
    let has = |(dx, dy)| job.moves.list().binary_search(&Move::leap(dx, dy)).is_ok();
    if job.moves.is_plain() && job.moves.offsets().all(|(dx, dy)| has((-dx, dy)) && has((dx, -dy))) {
        job.moves.offsets().filter(|&(dx, dy)| dx >= 0 && dy >= 0).collect()
    } else {
        SmallVec::new()
    }
}

impl Plan {
    pub(super) fn slides(&self) -> bool {
        !self.slides.is_empty()
    }

    /// The words for the planes of bits. Afterwards they hold one band of the record.
    pub(super) fn buffer_len(&self) -> usize {
        let planes =
            3 + usize::from(self.needs_passable) + usize::from(self.needs_landable) + usize::from(self.slides());
        (planes * self.frame.plane_len()).max(self.frame.pitch * TILE) + LANES
    }

    /// The rough cost in cycles of one layer by tiles, and of the same layer by the queue.
    pub(super) fn costs(&self, visits: u64, slid: u64, words: u64, squares: u64) -> (u64, u64) {
        (100 + 2 * words + visits * (16 + 2 * self.shifts) + 60 * slid, squares * (12 + 4 * self.looks))
    }
}
