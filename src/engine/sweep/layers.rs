//! Fills the layers of an area.
//!
//! A layer is made in one pass, a group of lines at a time. First come the *paid* leaps, which have
//! a reduced cost. They read earlier layers, and so take many words at once. Then come the free
//! leaps, which read the layer itself (`free.rs`).
//!
//! The floor and the layers lie in one buffer. Blank words between them let a leap read beyond
//! either end of a layer without a branch:
//!
//! ```text
//!   [ floor ] blank [ layer 0 ] blank [ layer 1 ] blank
//! ```

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u64x8};

use super::area::Area;
use super::facet::Facet;
use super::free;
use crate::board::TILE_SIDE;
use crate::dispatch::outlined;
use crate::engine::Attempt::{self, Declined, Done};
use crate::moves::Offset;
use crate::{Board, Result, limits};

/// A strip is given up once a detour of this many moves has got no farther. See the rows "One
/// target among walls" and "Far routes in levels" in `benches/ratios`.
const MAX_IDLE_MOVES: u32 = 6;

/// Replaces [`MAX_IDLE_MOVES`] once the layers have come to the goal's own line. A far goal gets
/// more, since they may arrive at the strip's rim.
const MAX_IDLE_MOVES_AT_GOAL: u32 = 16;

/// The detour that takes a wazir from the rim of a strip to its middle.
const MAX_MOVES_FROM_RIM: u32 = 64;

/// The layers of an area may take one word for this many squares of the board, which is about the
/// time of a whole map, but always [`MIN_WORDS`] and never more than [`MAX_WORDS`].
const SQUARES_PER_WORD: u64 = 2;
const MIN_WORDS: u64 = 1 << 10;
const MAX_WORDS: u64 = 1 << 20;

/// Where the layers of an area lie in the buffer.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub(super) area: Area,
    /// The number of the latest layer.
    pub(super) last: u32,
    /// The index of the floor's first word.
    floor: usize,
    /// The words from the start of one layer to the start of the next.
    pub(super) stride: usize,
    /// The blank words before each layer.
    blank: usize,
}

impl Layers {
    /// The index of a layer's first word.
    #[inline(always)]
    pub(super) fn start_of(&self, layer: u32) -> usize {
        self.floor + (layer as usize + 1) * self.stride
    }

    /// Whether a layer holds a square of the area.
    #[inline(always)]
    fn holds(&self, words: &[u64], layer: u32, at: Offset) -> bool {
        let (word, bit) = self.area.place(at);
        words[self.start_of(layer).wrapping_add_signed(word)] >> bit & 1 == 1
    }

    /// Adds a square of the area to the floor or the layer that starts at `first`.
    #[inline(always)]
    fn insert(&self, words: &mut [u64], first: usize, at: Offset) {
        let (word, bit) = self.area.place(at);
        words[first.wrapping_add_signed(word)] |= 1 << bit;
    }
}

/// Whether the layers of an area, up to `last_layer`, are within the bound on work and memory.
#[inline(always)]
fn affords(board: &Board, area: &Area, last_layer: u32) -> bool {
    let words_of_a_layer = area.groups as u64 * area.group_len() as u64;
    let max_words = (board.area() / SQUARES_PER_WORD).clamp(MIN_WORDS, MAX_WORDS);
    words_of_a_layer.saturating_mul(u64::from(last_layer) + 1) <= max_words
}

/// Appends the floor and the layers of an area to `words`, until a layer holds the goal. It is
/// `Done(None)` if none up to `last_layer` does.
#[inline(always)]
pub(super) fn fill<S: Simd>(
    simd: S,
    board: &Board,
    facet: &Facet,
    area: Area,
    last_layer: u32,
    words: &mut Vec<u64>,
) -> Result<Attempt<Option<Layers>>> {
    debug_assert!(area.contains((0, 0)) && area.contains(facet.goal));
    let blank = (facet.reach.0 as usize * area.width + 1).next_multiple_of(4);
    let mut sweeper = Sweeper {
        board,
        facet,
        layers: Layers {
            area,
            last: 0,
            floor: words.len(),
            stride: area.groups * area.group_len() + blank,
            blank,
        },
        groups_read: 0,
    };
    // The index of the last word that any layer has reached, and the first layer that did.
    let (mut farthest, mut last_advance) = (0, 0);
    let (goal_word, _) = area.place(facet.goal);
    for layer in 0..=last_layer {
        if !affords(board, &area, layer) {
            return Ok(Declined);
        }
        sweeper.layers.last = layer;
        grow(
            words,
            sweeper.layers.start_of(layer + 1),
            sweeper.layers.stride,
        )?;
        sweeper.run(simd, words);
        if sweeper.layers.holds(words, layer, facet.goal) {
            return Ok(Done(Some(sweeper.layers)));
        }
        if !area.is_strip {
            continue;
        }
        let read =
            &words[sweeper.layers.start_of(layer)..][..sweeper.groups_read * area.group_len()];
        if let Some(beyond) = read[farthest..].iter().rposition(|&word| word != 0)
            && beyond > 0
        {
            (farthest, last_advance) = (farthest + beyond, layer);
        }
        let max_idle_moves = if farthest as isize >= goal_word {
            MAX_IDLE_MOVES_AT_GOAL + (facet.goal.0 as u32 / 4).min(MAX_MOVES_FROM_RIM)
        } else {
            MAX_IDLE_MOVES
        };
        if layer - last_advance > facet.layers_for(max_idle_moves) {
            return Ok(Declined);
        }
    }
    Ok(Done(None))
}

/// Extends the buffer with zeros to `len` words.
#[inline(always)]
fn grow(words: &mut Vec<u64>, len: usize, stride: usize) -> Result<()> {
    if len > words.capacity() {
        // Room for a few more layers spares a one-shot call its reallocations.
        limits::reserve(words, len - words.len() + (4 * stride).min(1 << 12))?;
    }
    words.resize(len, 0);
    Ok(())
}

/// Makes one layer after another.
struct Sweeper<'a> {
    board: &'a Board,
    facet: &'a Facet,
    layers: Layers,
    /// How many groups have their floor. No layer has a square beyond them.
    groups_read: usize,
}

impl Sweeper<'_> {
    /// Makes the latest layer, whose words must be 0.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, words: &mut [u64]) {
        let area = self.layers.area;
        let first = self.layers.start_of(self.layers.last);
        if self.layers.last == 0 {
            self.layers.insert(words, first, (0, 0));
        }
        let mut groups = self.groups_read.max(area.group_of(0) + 1);
        let mut group = self.groups_read.saturating_sub(area.groups_per_pass());
        while group < groups {
            if group == self.groups_read {
                outlined!(self.read_group(words));
            }
            let offset = group * area.group_len();
            if self.layers.last > 0 {
                for chunk in 0..area.width {
                    outlined!(self.make_paid_leaps(
                        simd,
                        words,
                        first + offset + chunk * TILE_SIDE
                    ));
                }
            }
            let (earlier, layer) = words.split_at_mut(first - self.layers.blank);
            let floor = &earlier[self.layers.floor + offset..][..area.group_len()];
            let layer = &mut layer[offset..][..self.layers.blank + floor.len()];
            let reached = free::make_leaps(self.facet, &area, layer, floor);
            group += 1;
            // No leap is longer than a group.
            if reached != 0 {
                groups = groups.max(area.groups.min(group + 1));
            }
        }
    }

    /// Reads the floor of the next group. Both ends count as floor.
    #[inline(always)]
    fn read_group(&mut self, words: &mut [u64]) {
        let Layers { area, floor, .. } = self.layers;
        let group = self.groups_read;
        let out = &mut words[floor + group * area.group_len()..][..area.group_len()];
        area.read_group(self.board, self.facet, group, out);
        for end in [(0, 0), self.facet.goal] {
            if area.group_of(end.0) == group {
                self.layers.insert(words, floor, end);
            }
        }
        self.groups_read += 1;
    }

    /// Writes the landings of all leaps from earlier layers to the sixteen words from `first` on.
    #[inline(always)]
    fn make_paid_leaps<S: Simd>(&self, simd: S, words: &mut [u64], first: usize) {
        const HALF: usize = TILE_SIDE / 2;
        let mut landed = [u64x8::splat(simd, 0); 2];
        for &leap in self.facet.leaps() {
            if !(1..=self.layers.last).contains(&leap.cost.into()) {
                continue;
            }
            let shift = self.layers.area.shift(leap);
            let source = first - usize::from(leap.cost) * self.layers.stride;
            let high = &words[source.wrapping_add_signed(-shift.high_offset)..][..TILE_SIDE];
            let low = &words[source.wrapping_add_signed(-shift.low_offset)..][..TILE_SIDE];
            for (half, landed) in landed.iter_mut().enumerate() {
                let high = u64x8::from_slice(simd, &high[half * HALF..][..HALF]);
                let low = u64x8::from_slice(simd, &low[half * HALF..][..HALF]);
                *landed |= high << shift.up | low >> shift.down;
            }
        }
        let out = &mut words[first..][..TILE_SIDE];
        landed[0].store_slice(&mut out[..HALF]);
        landed[1].store_slice(&mut out[HALF..]);
    }
}
