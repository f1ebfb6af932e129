//! The bitboards and tile sets of a flood.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u16x16};

use super::links::Doors;
use super::plan::{FloodPlan, HopPlane};
use super::record::{Record, Slices};
use super::tile_set::TileSet;
use crate::engine::Job;
use crate::engine::simd::{self, LANES};
use crate::{Result, limits};

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct FloodRoom {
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
    pub(super) expandable: &'a [u16],
    /// Rays that have crossed into a tile.
    pub(super) inbox: &'a mut [u16],
    /// The plan's planes, one after another.
    pub(super) planes: &'a [u16],
    pub(super) doors: Doors,
    /// The squares that can be hurdles, and those that rays have met and are yet to go on from.
    pub(super) impassable: &'a [u16],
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
    /// Keeps the steps in `record`.
    #[inline]
    pub(super) fn new(
        job: &Job<'_>,
        plan: &'a FloodPlan<'a>,
        buffers: &'a mut FloodRoom,
        record: &'a mut [u16],
    ) -> Result<Flood<'a>> {
        let (frame, rules) = (&plan.frame, job.rules);
        let words = simd::refill(&mut buffers.bitboards, plan.buffer_len(), 0)?;
        let skip = simd::to_alignment(words);
        let (planes, words) = words[skip..].split_at_mut(plan.planes.len() * frame.len());
        for (plane, words) in plan.planes.iter().zip(planes.chunks_exact_mut(frame.len())) {
            frame.fill_tiles(words, &|corner| match plane {
                HopPlane::Mask(hop) => hop.mask(corner),
                HopPlane::Rests(hop) => hop.rests(corner),
            });
        }
        let mut bitboards = words.chunks_exact_mut(frame.len());
        let mut take = |needed: bool| {
            if needed {
                bitboards.next().unwrap_or_default()
            } else {
                &mut []
            }
        };
        let (frontier, next, unseen) = (take(true), take(true), take(true));
        let (passable, expandable, inbox) = (
            take(plan.needs_passable),
            take(plan.needs_expandable),
            take(plan.slides()),
        );
        let (impassable, hurdles) = (take(plan.needs_hurdles), take(plan.needs_hurdles));
        frame.fill(unseen, [rules.walls(), None]);
        frame.fill(passable, [job.rules.board.impassable(), None]);
        frame.fill(impassable, [None, None]);
        impassable
            .iter_mut()
            .zip(&*passable)
            .for_each(|(word, passable)| *word &= !passable);
        let [traps, unlandable] = rules.dead_ends();
        frame.fill(expandable, [traps, unlandable.or(rules.walls())]);

        let [mut fresh, awake, mut live, pending, hurdled] = TileSet::split(
            simd::refill(&mut buffers.sets, 5 * frame.set_len(), 0)?,
            frame,
        );
        for seed in job.inner_seeds() {
            let (word, bit) = frame.locate(seed.at);
            frontier[word] |= bit;
            unseen[word] &= !bit;
            fresh.insert(frame.tile_of(seed.at));
        }
        live.insert_first(frame.tiles());
        let mut goals = limits::with_capacity(job.goals.len())?;
        let can_be_labelled =
            |&(word, bit): &(usize, u16)| (unseen[word] | frontier[word]) & bit != 0;
        goals.extend(
            job.inner_goals()
                .map(|goal| frame.locate(goal))
                .filter(can_be_labelled),
        );

        buffers.batch.clear();
        limits::reserve(&mut buffers.batch, frame.tiles())?;
        let codes = simd::refill(&mut buffers.codes, frame.tiles(), 0)?;
        let record = Record::new(frame, record, codes);
        let (limit, batch) = (job.limit, &mut buffers.batch);
        Ok(Flood {
            plan,
            limit,
            goals,
            frontier,
            next,
            unseen,
            passable,
            expandable,
            inbox,
            planes,
            doors: Doors::new(job, frame)?,
            impassable,
            hurdles,
            hurdled,
            fresh,
            awake,
            live,
            pending,
            batch,
            record,
        })
    }
}

/// The tile that starts at a word.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bitboard: &[u16], word: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &bitboard[word..word + LANES])
}
