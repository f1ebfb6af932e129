//! The bitboards and tile sets of a flood.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x16};

use super::links::Links;
use super::piece::HopMask;
use super::plan::FloodPlan;
use super::record::{BatchTile, Record};
use super::tile_set::TileSet;
use crate::board::TILE_SIDE;
use crate::engine::Job;
use crate::engine::simd::{self};
use crate::{Result, Square, limits};

/// The allocations that one search leaves to the next.
#[derive(Default)]
pub(crate) struct FloodBuffers {
    /// The words of all the bitboards of a [`Flood`].
    bitboards: Vec<u16>,
    /// For each tile, the code that its unseen squares hold in the record.
    pub(super) codes: Vec<u16>,
    /// The words of the five tile sets.
    sets: Vec<u64>,
    batch: Vec<BatchTile>,
}

/// Where a goal lies in a bitboard.
pub(super) struct Goal {
    pub(super) word: usize,
    pub(super) bit: u16,
}

/// A search under way. Its bitboards are laid out by the plan's frame, and one that the plan does
/// not need is an empty slice. `layers.rs` defines the five tile sets.
pub(super) struct Flood<'a> {
    pub(super) plan: &'a FloodPlan<'a>,
    /// The greatest distance to find.
    pub(super) limit: u32,
    /// The goals, apart from those on walls.
    pub(super) goals: Vec<Goal>,
    /// The squares of the last layer that the search expands.
    pub(super) frontier: &'a mut [u16],
    /// The layer that is being found. It swaps with `frontier`.
    pub(super) next: &'a mut [u16],
    /// The squares that may yet be reached.
    pub(super) unseen: &'a mut [u16],
    /// The squares that legs and rides can pass over.
    pub(super) passable: &'a mut [u16],
    /// The squares that the search expands, once it has reached them.
    pub(super) expandable: &'a mut [u16],
    /// Rays that have crossed into a tile, and wait until that tile is crossed.
    pub(super) inbox: &'a mut [u16],
    /// The plan's masks, one after another.
    pub(super) masks: &'a mut [u16],
    pub(super) links: Links,
    /// The squares that can be hurdles.
    pub(super) impassable: &'a mut [u16],
    /// The hurdles that rays have met, from which the hopper's next stage starts.
    pub(super) hurdles: &'a mut [u16],
    pub(super) hurdled: TileSet<'a>,
    pub(super) fresh: TileSet<'a>,
    pub(super) awake: TileSet<'a>,
    pub(super) live: TileSet<'a>,
    pub(super) pending: TileSet<'a>,
    /// The tiles of the current batch.
    pub(super) batch: &'a mut Vec<BatchTile>,
    pub(super) record: Record<'a>,
}

impl<'a> Flood<'a> {
    /// A flood whose bitboards are all empty. It keeps the steps in `record`.
    #[inline]
    pub(super) fn blank(
        plan: &'a FloodPlan<'a>,
        buffers: &'a mut FloodBuffers,
        record: &'a mut [u16],
    ) -> Result<Flood<'a>> {
        let frame = &plan.frame;
        let words = simd::refill(&mut buffers.bitboards, plan.buffer_len(), 0)?;
        let skip = simd::to_alignment(words);
        let (masks, words) = words[skip..].split_at_mut(plan.masks.len() * frame.len());
        let mut bitboards = words.chunks_exact_mut(frame.len());
        let mut take = |needed: bool| {
            if needed {
                bitboards.next().unwrap_or_default()
            } else {
                &mut []
            }
        };

        let sets = simd::refill(&mut buffers.sets, 5 * frame.set_len(), 0)?;
        let [fresh, awake, mut live, pending, hurdled] = TileSet::split(sets, frame);
        live.insert_first(frame.tiles());
        buffers.batch.clear();
        limits::reserve(&mut buffers.batch, frame.tiles())?;
        let codes = simd::refill(&mut buffers.codes, frame.tiles(), 0)?;
        Ok(Flood {
            plan,
            limit: u32::MAX,
            goals: Vec::new(),
            frontier: take(true),
            next: take(true),
            unseen: take(true),
            passable: take(plan.needs_passable),
            expandable: take(plan.needs_expandable),
            inbox: take(plan.has_slides()),
            masks,
            links: Links::default(),
            impassable: take(plan.needs_hurdles),
            hurdles: take(plan.needs_hurdles),
            hurdled,
            fresh,
            awake,
            live,
            pending,
            batch: &mut buffers.batch,
            record: Record::new(frame, record, codes),
        })
    }

    /// Fills a blank flood with the job's board, seeds and goals.
    #[inline]
    pub(super) fn load_job(&mut self, job: &Job<'_>) -> Result<()> {
        let frame = &self.plan.frame;
        let rules = job.rules;
        let mask_words = self.masks.chunks_exact_mut(frame.len());
        for (mask, words) in self.plan.masks.iter().zip(mask_words) {
            frame.fill_tiles(words, &|corner| match mask {
                HopMask::Landings(hop) => hop.mask(corner),
                HopMask::Rests(hop) => hop.rests(corner),
            });
        }
        frame.fill(self.unseen, [rules.walls(), None]);
        frame.fill(self.passable, [rules.board.impassable(), None]);
        frame.fill(self.impassable, [None, None]);
        for (word, passable) in self.impassable.iter_mut().zip(&*self.passable) {
            *word &= !passable;
        }
        let [traps, unlandable] = rules.dead_ends();
        frame.fill(self.expandable, [traps, unlandable.or(rules.walls())]);

        for seed in job.inner_seeds() {
            self.add_seed(seed.at);
        }
        let can_be_reached =
            |&Goal { word, bit }: &Goal| (self.unseen[word] | self.frontier[word]) & bit != 0;
        let goals = job.inner_goals().map(|goal| {
            let (word, bit) = frame.locate(goal);
            Goal { word, bit }
        });
        limits::reserve(&mut self.goals, job.goals.len())?;
        self.goals.extend(goals.filter(can_be_reached));
        self.limit = job.limit;
        self.links = Links::new(job, frame)?;
        Ok(())
    }

    #[inline]
    pub(super) fn add_seed(&mut self, at: Square) {
        let (word, bit) = self.plan.frame.locate(at);
        self.frontier[word] |= bit;
        self.unseen[word] &= !bit;
        self.fresh.insert(self.plan.frame.tile_of(at));
    }
}

/// The tile of a bitboard whose first column is at index `word`.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bitboard: &[u16], word: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &bitboard[word..word + TILE_SIDE])
}
