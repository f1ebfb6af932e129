//! The loop over layers.
//!
//! Each layer gathers the frontier around a tile, shifted by every move, and keeps what was not
//! yet seen. The two frontier bitboards take turns and are never cleared: a stale square's
//! neighbours are all seen, so it finds nothing.
//!
//! Choosing the tiles to visit takes longer than visiting them, so it is done once for a *batch*
//! of layers. Between batches, the tile sets keep these invariants:
//!
//! - `fresh` holds exactly the tiles in which the last layer has a square to expand.
//! - `awake` holds every tile that the next batch of leaps can reach from those squares.
//! - `live` holds every tile that has an unseen square.
//! - `pending` and `hurdled` are empty. Slides use `pending` for the tiles that their rays have
//!   yet to cross, and `hurdled` for the tiles in which they have met a hurdle.

use core::mem;
use core::ops::Range;

use fearless_simd::{Level, prelude::*, u16x16};

use super::buffers::{Flood, load};
use super::leaps::{
    Gather, King, KingNoCorners, Knight, KnightElephant, MaskedWazir, Mirrored, Site, Wazir,
};
use super::piece::Kernel;
use super::plan::{GAIN_PER_SQUARE, WATCHED_GOALS};
use super::record::BatchTile;
use super::tile_set::Spread;
use crate::board::TILE_SIDE;
use crate::cell::MAX_U16_DISTANCE;
use crate::dispatch::vectorize;
use crate::engine::bitboard::shift::Bands;
use crate::engine::simd::{self};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// At the job's limit, or with nothing left to reach.
    Complete,
    /// It has seen a goal: in the last layer, if there are at most [`WATCHED_GOALS`].
    Goal,
    /// It is over its budget, or its steps would outgrow 16 bits.
    GaveUp,
}

/// The frontier's thickness is sampled after about this many layers.
const SAMPLE_PERIOD: u32 = 16;

/// Replaces [`SAMPLE_PERIOD`] for a piece with slides, whose layers take longer.
const SLIDE_SAMPLE_PERIOD: u32 = 4;

/// The running [waste](crate::engine::FloodBudget) of a flood.
#[derive(Default)]
struct Waste {
    total: u64,
    /// The layer up to which `total` has been counted.
    sampled_at: u32,
}

impl Flood<'_> {
    /// Returns how the search ended, and how many layers it found. The last few may be empty.
    pub(super) fn run(&mut self, level: Level) -> (Halt, u32) {
        vectorize!(level, simd => self.batches(simd))
    }

    /// Runs batch after batch until the search ends.
    #[inline(always)]
    fn batches<S: Simd>(&mut self, simd: S) -> (Halt, u32) {
        let plan = self.plan;
        let give_up_at = plan.budget.steps.min(MAX_U16_DISTANCE);
        let last_layer = self.limit.min(give_up_at);
        let has_few_goals = self.goals.len() <= WATCHED_GOALS;
        let mut steps = 0;
        let mut waste = Waste::default();
        let mut visits_since_check = usize::MAX;
        self.start(simd);
        let halt = loop {
            if self.links.exist() {
                self.arrive(simd, steps);
            }
            self.choose_tiles(simd, steps);
            // Many goals are checked only once the visits have taken as long as a check does.
            if has_few_goals || visits_since_check >= self.goals.len() {
                if self.has_seen_goal() {
                    break Halt::Goal;
                }
                visits_since_check = 0;
            }
            let arrival = self.links.next_arrival();
            if (self.fresh.is_empty() && arrival.is_none()) || steps == self.limit {
                break Halt::Complete;
            }
            if waste.total > plan.budget.waste || steps >= give_up_at {
                break Halt::GaveUp;
            }
            if let Some(arrival) = arrival.filter(|_| self.fresh.is_empty()) {
                // Nothing moves until the next link arrives, so skip the layers before it.
                self.batch.clear();
                steps = arrival.min(last_layer);
                waste.sampled_at = arrival;
                continue;
            }
            let crossed = if plan.has_slides() {
                self.slide(simd)
            } else {
                0
            };
            self.start_batch(simd, steps);
            self.sample(&mut waste, steps, crossed);
            if self.links.exist() {
                self.links.watch(self.batch.iter().map(|place| place.tile));
            }
            let batch_end = last_layer.min(steps + plan.batch_layers);
            steps = self.run_kernel(simd, steps + 1..batch_end + 1);
            visits_since_check = visits_since_check.saturating_add(self.batch.len());
        };
        self.mark_unreached(simd);
        (halt, steps)
    }

    /// Records the seeds as layer 0, and lists their tiles as if a batch had just found them.
    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S) {
        let frame = &self.plan.frame;
        for tile in self.fresh.iter() {
            let word = frame.first_word(tile);
            let place = BatchTile::new(frame, tile);
            let reachable = load(simd, self.unseen, word) | load(simd, self.frontier, word);
            self.record.catch_up(simd, place, reachable, Some(0));
            self.batch.push(place);
        }
        if frame.window.wraps() && self.plan.needs_passable {
            frame.wrap(simd, self.passable);
        }
    }

    /// If a sample is due, charges every layer since the last sample as much as the current one,
    /// whose rays have crossed `crossed` tiles.
    #[inline(always)]
    fn sample(&self, waste: &mut Waste, steps: u32, crossed: u64) {
        let period = if self.plan.has_slides() {
            SLIDE_SAMPLE_PERIOD
        } else {
            SAMPLE_PERIOD
        };
        if steps >= waste.sampled_at + period {
            let added = self.plan.waste_of_layer(self.batch.len() as u64, crossed);
            let gained = GAIN_PER_SQUARE * self.frontier_size();
            let layers = u64::from(steps - waste.sampled_at);
            waste.total = (waste.total + layers * added).saturating_sub(layers * gained);
            waste.sampled_at = steps;
        }
    }

    /// Calls the copy of [`layers`](Self::layers) that is compiled for the plan's kernel.
    #[inline(always)]
    fn run_kernel<S: Simd>(&mut self, simd: S, layers: Range<u32>) -> u32 {
        match &self.plan.kernel {
            Kernel::Mirrored(offsets) => match offsets[..] {
                [a, b, c] => self.layers(simd, &Mirrored([a, b, c]), layers),
                _ => {
                    // A single offset is gathered twice, which saves a copy of the loop.
                    let pair = [offsets[0], offsets[offsets.len() - 1]];
                    self.layers(simd, &Mirrored(pair), layers)
                }
            },
            Kernel::Knight => self.layers(simd, &Knight, layers),
            Kernel::KnightElephant => self.layers(simd, &KnightElephant, layers),
            Kernel::Wazir => self.layers(simd, &Wazir, layers),
            Kernel::MaskedWazir => self.layers(simd, &MaskedWazir, layers),
            Kernel::King => self.layers(simd, &King, layers),
            Kernel::KingNoCorners => self.layers(simd, &KingNoCorners, layers),
            Kernel::Any(leaps) => self.layers(simd, &leaps.lists(), layers),
            Kernel::States(rules) => self.layers(simd, &rules, layers),
        }
    }

    /// Resets the count of every square that is still unseen when the search ends.
    #[inline(always)]
    fn mark_unreached<S: Simd>(&mut self, simd: S) {
        let frame = &self.plan.frame;
        for tile in self.live.iter() {
            let unseen = load(simd, self.unseen, frame.first_word(tile));
            self.record
                .catch_up(simd, BatchTile::new(frame, tile), unseen, None);
        }
    }

    /// Adds the squares where links arrive to the layer at `steps`, and their tiles to its batch.
    /// Then takes the links that start on those squares.
    #[inline(never)]
    fn arrive<S: Simd>(&mut self, simd: S, steps: u32) {
        let frame = &self.plan.frame;
        // The links of the batch's own tiles have been checked, unless those hold the seeds.
        let first_unchecked = if steps == 0 { 0 } else { self.batch.len() };
        for place in self.batch.iter() {
            self.record.note(place.tile, steps);
        }
        while let Some(at) = self.links.arrive(steps) {
            let (word, bit) = frame.locate(at);
            if self.unseen[word] & bit != 0 {
                let tile = frame.tile_of(at);
                let place = BatchTile::new(frame, tile);
                let unseen = load(simd, self.unseen, frame.first_word(tile));
                self.record.catch_up(simd, place, unseen, Some(steps));
                self.record.note(place.tile, steps);
                self.unseen[word] ^= bit;
                self.frontier[word] |= bit & self.expandable.get(word).unwrap_or(&bit);
                self.batch.push(place);
            }
        }
        let unchecked = &self.batch[first_unchecked..];
        self.links.stop_watching();
        self.links.watch(unchecked.iter().map(|place| place.tile));
        self.links.take(self.frontier, steps);
        self.links.stop_watching();
    }

    #[inline(always)]
    fn has_seen_goal(&self) -> bool {
        self.goals
            .iter()
            .any(|goal| self.unseen[goal.word] & goal.bit == 0)
    }

    /// Counts the squares of the frontier, four columns to a population count.
    #[inline(always)]
    fn frontier_size(&self) -> u64 {
        let mut size = 0;
        for tile in self.fresh.iter() {
            let tile = &self.frontier[self.plan.frame.first_word(tile)..][..TILE_SIDE];
            let words = tile.as_chunks::<4>().0;
            let long = |four: &[u16; 4]| {
                four.iter()
                    .rev()
                    .fold(0, |long, &word| long << 16 | u64::from(word))
            };
            size += words
                .iter()
                .map(|four| long(four).count_ones())
                .sum::<u32>();
        }
        size.into()
    }

    /// Lists the tiles that are awake and live, and brings their records up to date.
    #[inline(always)]
    fn start_batch<S: Simd>(&mut self, simd: S, steps: u32) {
        // Local copies, which the loop can keep in registers.
        let frame = self.plan.frame;
        let mut record = self.record.reborrow();
        let mut batch = mem::take(self.batch);
        let unseen = &self.unseen.as_chunks::<TILE_SIDE>().0[frame.pitch + 1..];
        batch.clear();
        for word in self.awake.take_span() {
            let mut tiles = self.awake.take_word(word) & self.live.word(word);
            while tiles != 0 {
                let tile = word * 64 + tiles.trailing_zeros() as usize;
                let place = BatchTile::new(&frame, tile);
                let squares = u16x16::load_array_ref(simd, &unseen[tile]);
                record.catch_up(simd, place, squares, Some(steps));
                batch.push(place);
                tiles &= tiles - 1;
            }
        }
        *self.batch = batch;
    }

    /// Finds these layers in the tiles of the batch, and returns the steps of the last one found.
    /// It stops early at a watched goal, or when a link arrives.
    ///
    /// It is never inlined: a function for each kernel keeps that kernel's loop in registers.
    #[inline(never)]
    fn layers<S: Simd>(&mut self, simd: S, gather: &impl Gather, layers: Range<u32>) -> u32 {
        simd.vectorize(
            #[inline(always)]
            || {
                // The compiler can see that no store to a bitboard changes a local copy.
                let gather = *gather;
                for steps in layers.clone() {
                    // The halo is filled before the layer and not after it, because copies of stale
                    // squares would make a tile seem fresh.
                    if self.plan.frame.window.wraps() {
                        self.plan.frame.wrap(simd, self.frontier);
                    }
                    self.layer(simd, &gather, steps);
                    mem::swap(&mut self.frontier, &mut self.next);
                    if (self.links.exist() && self.links.take(self.frontier, steps))
                        || ((1..=WATCHED_GOALS).contains(&self.goals.len()) && self.has_seen_goal())
                    {
                        return steps;
                    }
                }
                layers.end - 1
            },
        )
    }

    /// Visits each tile of the batch, and writes the layer at `steps` to `next`.
    #[inline(always)]
    fn layer<S: Simd>(&mut self, simd: S, gather: &impl Gather, steps: u32) {
        let pitch = self.plan.frame.pitch;
        let passable = &*self.passable;
        let masks = &*self.masks;
        let words = self.frontier.len();
        // With one length for all these slices, a visit checks one bound.
        let len = self.plan.frame.tiles() + 2;
        let whole_frontier = Bands::new(self.frontier, pitch, len);
        let unseen = &mut self.unseen.as_chunks_mut::<TILE_SIDE>().0[pitch + 1..][..len];
        let next = &mut self.next.as_chunks_mut::<TILE_SIDE>().0[pitch + 1..][..len];
        let expandable = self
            .expandable
            .as_chunks::<TILE_SIDE>()
            .0
            .get(pitch + 1..)
            .unwrap_or_default();
        let slice = self.record.slice_for(steps);
        let mut record = self.record.reborrow();
        for &BatchTile { tile, first } in self.batch.iter() {
            let tile = tile as usize;
            let frontier = whole_frontier.around(tile);
            let unseen = &mut unseen[tile];
            let next = &mut next[tile];
            let before = u16x16::load_array_ref(simd, unseen);
            let site = Site {
                pitch,
                tile,
                frontier,
                whole_frontier,
                bitboard_len: words,
                passable,
                masks,
                slid: next,
            };
            let mut new = before & gather.gather(simd, site);
            (before ^ new).store_array(unseen);
            if let Some(expandable) = expandable.get(tile) {
                new &= u16x16::load_array_ref(simd, expandable);
            }
            new.store_array(next);
            record.flip(simd, first as usize + slice, before);
        }
    }

    /// Restores the invariants of the tile sets after a batch.
    #[inline(always)]
    fn choose_tiles<S: Simd>(&mut self, simd: S, steps: u32) {
        debug_assert!(self.awake.iter().next().is_none() && self.pending.iter().next().is_none());
        let frame = &self.plan.frame;
        let margins = &self.plan.margins;
        let left = u16x16::load_array(simd, margins.left);
        let right = u16x16::load_array(simd, margins.right);
        let top = u16x16::load_array(simd, margins.top);
        let bottom = u16x16::load_array(simd, margins.bottom);
        self.fresh.clear();
        let unseen = &self.unseen.as_chunks::<TILE_SIDE>().0[frame.pitch + 1..];
        let frontier = &self.frontier.as_chunks::<TILE_SIDE>().0[frame.pitch + 1..][..unseen.len()];
        let mut rest = &self.batch[..];
        let mut record = self.record.reborrow();
        // Tiles that share a word of the sets are collected in registers, and stored together.
        while let Some(word) = rest.first().map(|place| place.tile / 64) {
            let mut spread = Spread::default();
            let mut finished = 0;
            while let [BatchTile { tile, .. }, tail @ ..] = rest
                && tile / 64 == word
            {
                let new = u16x16::load_array_ref(simd, &frontier[*tile as usize]);
                let bit = 1 << (tile % 64);
                let flag = |squares: u16x16<S>| {
                    if squares.simd_eq(0).all_true() {
                        0
                    } else {
                        bit
                    }
                };
                spread.any |= flag(new);
                spread.left |= flag(new & left);
                spread.right |= flag(new & right);
                spread.top |= flag(new & top);
                spread.bottom |= flag(new & bottom);
                finished |= flag(u16x16::load_array_ref(simd, &unseen[*tile as usize])) ^ bit;
                record.note(*tile, steps);
                rest = tail;
            }
            self.live.remove_word(word as usize, finished);
            if spread.any != 0 {
                self.fresh.insert_word(word as usize, spread.any);
                let first = word as usize * 64;
                match &self.plan.kernel {
                    Kernel::States(rules) => rules.wake(&mut self.awake, first, &spread),
                    _ => self.awake.spread(first, &spread),
                }
            }
        }
        if frame.window.wraps() {
            self.wake_across_seams();
        }
    }

    /// Wakes the tiles that lie across a seam from a fresh tile.
    #[inline(always)]
    fn wake_across_seams(&mut self) {
        let frame = &self.plan.frame;
        for tile in self.fresh.iter() {
            let position = (tile % frame.pitch, tile / frame.pitch);
            simd::across_seams(&frame.window, position, &mut |(column, band)| {
                self.awake.insert(band * frame.pitch + column);
            });
        }
    }
}
