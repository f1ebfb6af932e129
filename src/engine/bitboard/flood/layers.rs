//! The loop over layers.
//!
//! Each layer gathers the frontier around a tile, shifted by every move, and keeps what was not yet seen. The two
//! frontier bitboards take turns and are never cleared: a stale square's neighbours are all seen, so it finds nothing.
//!
//! Choosing the tiles to visit takes longer than visiting them, so it is done once for a *batch* of layers. Between
//! batches, the tile sets keep these invariants:
//!
//! - `fresh` holds exactly the tiles in which the last layer has a square that the search goes on from.
//! - `awake` holds every tile that the next batch of leaps can reach from those squares.
//! - `live` holds every tile that has an unseen square.
//! - `pending` and `hurdled` are empty. Slides use them for the tiles that their rays have yet to cross, and for those in
//!   which they have met a hurdle.

use core::mem;
use core::ops::Range;

use fearless_simd::{Level, prelude::*, u16x16};

use super::leaps::{
    Gather, King, KingNoCorners, Knight, KnightElephant, MaskedWazir, Mirrored, Site, Wazir,
};
use super::plan::{Kernel, SQUARE_CREDIT, WATCHED_GOALS};
use super::state::{Flood, load};
use super::tile_set::Spread;
use crate::cell::MOST_NARROW;
use crate::dispatch::vectorize;
use crate::engine::bitboard::shift::Bands;
use crate::engine::simd::{self, LANES};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// At the job's limit, or with nothing left to reach.
    Complete,
    /// It has seen a goal: in the last layer, if there are at most [`WATCHED_GOALS`].
    Goal,
    /// Its patience has run out, or its steps would outgrow 16 bits.
    GaveUp,
}

impl Flood<'_> {
    /// Also returns how many layers it has found, of which the last few may be empty.
    pub(super) fn run(&mut self, level: Level) -> (Halt, u32) {
        vectorize!(level, simd => self.batches(simd))
    }

    #[inline(always)]
    fn batches<S: Simd>(&mut self, simd: S) -> (Halt, u32) {
        /// The frontier's thickness is sampled after about this many layers. A slide's layers take longer.
        const SAMPLE: u32 = 16;
        let (plan, frame) = (self.plan, &self.plan.frame);
        let (last, sample) = (
            plan.patience.steps.min(MOST_NARROW),
            if plan.slides() { 4 } else { SAMPLE },
        );
        for tile in self.fresh.iter() {
            let (word, place) = (frame.first_word(tile), frame.place(tile));
            self.record.catch_up(
                simd,
                place,
                load(simd, self.unseen, word) | load(simd, self.frontier, word),
                Some(0),
            );
            self.batch.push(place);
        }
        if frame.window.wraps() && plan.needs_passable {
            frame.wrap(simd, self.passable);
        }

        let (mut steps, mut sampled, mut deficit, mut unwatched) = (0, 0, 0, usize::MAX);
        let is_watching = self.goals.len() <= WATCHED_GOALS;
        let end = loop {
            if self.doors.exist() {
                self.arrive(simd, steps);
            }
            self.choose_tiles(simd, steps);
            // Many goals are looked for only once the visits have taken as long as that does.
            if is_watching || unwatched >= self.goals.len() {
                if self.has_seen_goal() {
                    break Halt::Goal;
                }
                unwatched = 0;
            }
            let arrival = self.doors.next_arrival();
            if (self.fresh.is_empty() && arrival.is_none()) || steps == self.limit {
                break Halt::Complete;
            }
            if deficit > plan.patience.deficit || steps >= last {
                break Halt::GaveUp;
            }
            if let Some(arrival) = arrival.filter(|_| self.fresh.is_empty()) {
                self.batch.clear();
                (steps, sampled) = (arrival.min(self.limit).min(last), arrival);
                continue;
            }
            let crossed = if plan.slides() { self.slide(simd) } else { 0 };
            self.start_batch(simd, steps);
            if steps >= sampled + sample {
                let debit = plan.debit(self.batch.len() as u64, crossed);
                let credit = SQUARE_CREDIT * self.frontier_size();
                let layers = u64::from(steps - mem::replace(&mut sampled, steps));
                deficit = (deficit + layers * debit).saturating_sub(layers * credit);
            }
            if self.doors.exist() {
                self.doors.watch(self.batch.iter().map(|place| place.0));
            }
            let layers = steps + 1..self.limit.min(last).min(steps + plan.batch) + 1;
            steps = match &plan.kernel {
                Kernel::Mirrored(offsets) => match offsets[..] {
                    [a, b, c] => self.layers(simd, &Mirrored([a, b, c]), layers),
                    _ => self.layers(
                        simd,
                        &Mirrored([offsets[0], offsets[offsets.len() - 1]]),
                        layers,
                    ),
                },
                Kernel::Knight => self.layers(simd, &Knight, layers),
                Kernel::KnightElephant => self.layers(simd, &KnightElephant, layers),
                Kernel::Wazir => self.layers(simd, &Wazir, layers),
                Kernel::MaskedWazir => self.layers(simd, &MaskedWazir, layers),
                Kernel::King => self.layers(simd, &King, layers),
                Kernel::KingNoCorners => self.layers(simd, &KingNoCorners, layers),
                Kernel::Any(leaps) => self.layers(simd, &leaps.lists(), layers),
                Kernel::States(rules) => self.layers(simd, &rules, layers),
            };
            unwatched = unwatched.saturating_add(self.batch.len());
        };
        for tile in self.live.iter() {
            self.record.catch_up(
                simd,
                frame.place(tile),
                load(simd, self.unseen, frame.first_word(tile)),
                None,
            );
        }
        (end, steps)
    }

    /// Adds the squares where links arrive to the layer at `steps`, and their tiles to its batch.
    #[inline(never)]
    fn arrive<S: Simd>(&mut self, simd: S, steps: u32) {
        let frame = &self.plan.frame;
        // The seeds have not been watched yet.
        let first = if steps == 0 { 0 } else { self.batch.len() };
        self.batch
            .iter()
            .for_each(|&(tile, _)| self.record.note(tile, steps));
        while let Some(at) = self.doors.arrive(steps) {
            let ((word, bit), tile) = (frame.locate(at), frame.tile_of(at));
            if self.unseen[word] & bit != 0 {
                self.record.catch_up(
                    simd,
                    frame.place(tile),
                    load(simd, self.unseen, frame.first_word(tile)),
                    Some(steps),
                );
                self.record.note(tile as u32, steps);
                self.unseen[word] ^= bit;
                self.frontier[word] |= bit & self.expandable.get(word).unwrap_or(&bit);
                self.batch.push(frame.place(tile));
            }
        }
        self.doors.stop_watching();
        self.doors
            .watch(self.batch[first..].iter().map(|place| place.0));
        self.doors.take(self.frontier, steps);
        self.doors.stop_watching();
    }

    #[inline(always)]
    fn has_seen_goal(&self) -> bool {
        self.goals
            .iter()
            .any(|&(word, bit)| self.unseen[word] & bit == 0)
    }

    #[inline(always)]
    fn frontier_size(&self) -> u64 {
        let mut size = 0;
        for tile in self.fresh.iter() {
            let words = self.frontier[self.plan.frame.first_word(tile)..][..LANES]
                .as_chunks::<4>()
                .0;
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
        let (frame, mut record, mut batch) = (
            self.plan.frame,
            self.record.reborrow(),
            mem::take(self.batch),
        );
        let unseen = &self.unseen.as_chunks::<LANES>().0[frame.pitch + 1..];
        batch.clear();
        for word in self.awake.take_span() {
            let mut tiles = self.awake.take_word(word) & self.live.word(word);
            while tiles != 0 {
                let tile = word * 64 + tiles.trailing_zeros() as usize;
                record.catch_up(
                    simd,
                    frame.place(tile),
                    u16x16::load_array_ref(simd, &unseen[tile]),
                    Some(steps),
                );
                batch.push(frame.place(tile));
                tiles &= tiles - 1;
            }
        }
        *self.batch = batch;
    }

    /// Finds these layers in the tiles of the batch, or those up to a watched goal, and returns the steps of the last.
    /// A function for each kernel keeps its loop in registers.
    #[inline(never)]
    fn layers<S: Simd>(&mut self, simd: S, gather: &impl Gather, layers: Range<u32>) -> u32 {
        simd.vectorize(
            #[inline(always)]
            || {
                // A copy that no store to a bitboard can be thought to change.
                let gather = *gather;
                for steps in layers.clone() {
                    // Not after the layer: copies of stale squares would make a tile look fresh.
                    if self.plan.frame.window.wraps() {
                        self.plan.frame.wrap(simd, self.frontier);
                    }
                    self.layer(simd, &gather, steps);
                    mem::swap(&mut self.frontier, &mut self.next);
                    if (self.doors.exist() && self.doors.take(self.frontier, steps))
                        || ((1..=WATCHED_GOALS).contains(&self.goals.len()) && self.has_seen_goal())
                    {
                        return steps;
                    }
                }
                layers.end - 1
            },
        )
    }

    #[inline(always)]
    fn layer<S: Simd>(&mut self, simd: S, gather: &impl Gather, steps: u32) {
        let pitch = self.plan.frame.pitch;
        let passable = &*self.passable;
        let planes = &*self.planes;
        let words = self.frontier.len();
        // With one length for all these slices, a visit checks one bound.
        let len = self.plan.frame.tiles() + 2;
        let whole_frontier = Bands::new(self.frontier, pitch, len);
        let unseen = &mut self.unseen.as_chunks_mut::<LANES>().0[pitch + 1..][..len];
        let next = &mut self.next.as_chunks_mut::<LANES>().0[pitch + 1..][..len];
        let expandable = self
            .expandable
            .as_chunks::<LANES>()
            .0
            .get(pitch + 1..)
            .unwrap_or_default();
        let (slice, mut record) = (self.record.slice_for(steps), self.record.reborrow());
        for &(tile, first) in self.batch.iter() {
            let tile = tile as usize;
            let frontier = whole_frontier.around(tile);
            let (unseen, next) = (&mut unseen[tile], &mut next[tile]);
            let before = u16x16::load_array_ref(simd, unseen);
            let mut new = before
                & gather.gather(
                    simd,
                    Site {
                        pitch,
                        tile,
                        frontier,
                        whole_frontier,
                        len: words,
                        passable,
                        planes,
                        slid: next,
                    },
                );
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
        let [left, right, up, down] = self.plan.edges.map(|edge| u16x16::load_array(simd, edge));
        self.fresh.clear();
        let unseen = &self.unseen.as_chunks::<LANES>().0[frame.pitch + 1..];
        let frontier = &self.frontier.as_chunks::<LANES>().0[frame.pitch + 1..][..unseen.len()];
        let (mut rest, mut record) = (&self.batch[..], self.record.reborrow());
        while let Some(word) = rest.first().map(|&(tile, _)| tile / 64) {
            let (mut spread, mut spent) = (Spread::default(), 0);
            while let [(tile, _), tail @ ..] = rest
                && tile / 64 == word
            {
                let (new, bit) = (
                    u16x16::load_array_ref(simd, &frontier[*tile as usize]),
                    1 << (tile % 64),
                );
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
                spread.up |= flag(new & up);
                spread.down |= flag(new & down);
                spent |= flag(u16x16::load_array_ref(simd, &unseen[*tile as usize])) ^ bit;
                record.note(*tile, steps);
                rest = tail;
            }
            self.live.remove_word(word as usize, spent);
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
            for tile in self
                .fresh
                .iter()
                .map(|tile| (tile % frame.pitch, tile / frame.pitch))
            {
                simd::across_seams(&frame.window, tile, &mut |(column, band)| {
                    self.awake.insert(band * frame.pitch + column);
                });
            }
        }
    }
}
