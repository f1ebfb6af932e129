//! The bitboards and tile sets of a flood.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x16};

use super::links::Doors;
use super::plan::{FloodPlan, HopPlane};
use super::record::{Record, Slices};
use super::tile_set::TileSet;
use crate::engine::Job;
use crate::engine::simd::{self, LANES};
use crate::{Result, Square, limits};

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct FloodBuffers {
    bitboards: Vec<u16>,
    /// For each tile, the code that its unseen squares hold in the record.
    pub(super) codes: Vec<u16>,
    sets: Vec<u64>,
    batch: Vec<Slices>,
}

/// A search under way. Its bitboards are laid out by the plan's frame.
pub(super) struct Flood<'a> {
    pub(super) plan: &'a FloodPlan<'a>,
    pub(super) limit: u32,
    /// The word and the bit of each goal that can be labelled.
    pub(super) goals: Vec<(usize, u16)>,
    /// The last layer, as far as the search goes on from it.
    pub(super) frontier: &'a mut [u16],
    pub(super) next: &'a mut [u16],
    /// The squares that may yet be labelled.
    pub(super) unseen: &'a mut [u16],
    /// Empty unless the plan needs it, like all that follow.
    pub(super) passable: &'a mut [u16],
    /// The squares that the search goes on from, once it has labelled them.
    pub(super) expandable: &'a mut [u16],
    /// Rays that have crossed into a tile.
    pub(super) inbox: &'a mut [u16],
    /// The plan's planes, one after another.
    pub(super) planes: &'a mut [u16],
    pub(super) doors: Doors,
    /// The squares that can be hurdles, and those that rays have met and are yet to go on from.
    pub(super) impassable: &'a mut [u16],
    pub(super) hurdles: &'a mut [u16],
    pub(super) hurdled: TileSet<'a>,
    pub(super) fresh: TileSet<'a>,
    pub(super) awake: TileSet<'a>,
    pub(super) live: TileSet<'a>,
    pub(super) pending: TileSet<'a>,
    /// The tiles of the current batch.
    pub(super) batch: &'a mut Vec<Slices>,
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
        let (planes, words) = words[skip..].split_at_mut(plan.planes.len() * frame.len());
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
            inbox: take(plan.slides()),
            planes,
            doors: Doors::default(),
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
        let plane_words = self.planes.chunks_exact_mut(frame.len());
        for (plane, words) in self.plan.planes.iter().zip(plane_words) {
            frame.fill_tiles(words, &|corner| match plane {
                HopPlane::Mask(hop) => hop.mask(corner),
                HopPlane::Rests(hop) => hop.rests(corner),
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
            |&(word, bit): &(usize, u16)| (self.unseen[word] | self.frontier[word]) & bit != 0;
        let goals = job.inner_goals().map(|goal| frame.locate(goal));
        limits::reserve(&mut self.goals, job.goals.len())?;
        self.goals.extend(goals.filter(can_be_reached));
        self.limit = job.limit;
        self.doors = Doors::new(job, frame)?;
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

/// The tile that starts at a word.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bitboard: &[u16], word: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &bitboard[word..word + LANES])
}
