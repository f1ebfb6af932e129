//! The loop over layers.
//!
//! Each layer gathers the frontier around a tile, shifted by every move, and keeps what was not yet seen. The two
//! frontier planes take turns and are never cleared: a stale square's neighbours are all seen, so it finds nothing.

use alloc::vec::Vec;
use core::mem;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::leaps::{Gather, Mirrored, Visit};
use super::plan::Plan;
use super::record::{self, Record};
use super::tile_set::{Spread, TileSet};
use crate::engine::lanes::{self, LANES};
use crate::engine::{Job, queue};
use crate::{Result, Square, limits};

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(in crate::engine) struct Buffers {
    pub(super) planes: Vec<u16>,
    sets: Vec<u64>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum End {
    /// At the job's limit, or with nothing left to reach.
    Complete,
    /// The last layer holds a goal.
    Goal,
    /// The frontier is too thin for tiles to pay, or the steps are about to outgrow 16 bits. The queue goes on.
    Thin,
}

/// A search under way. Each plane is a bit for every square, laid out by the plan's frame.
pub(super) struct Flood<'a> {
    job: &'a Job<'a>,
    pub(super) plan: &'a Plan,
    /// The last layer, as far as the search goes on from it.
    pub(super) frontier: &'a mut [u16],
    pub(super) next: &'a mut [u16],
    /// The squares that may yet be labelled.
    pub(super) unseen: &'a mut [u16],
    /// Empty unless the plan needs it, like the next two.
    pub(super) passable: &'a [u16],
    pub(super) landable: &'a [u16],
    /// Rays that have crossed into a tile.
    pub(super) inbox: &'a mut [u16],
    /// The tiles that may have unseen squares.
    live: TileSet<'a>,
    /// The tiles that this layer may touch, and those that the next may.
    pub(super) awake: TileSet<'a>,
    pub(super) waking: TileSet<'a>,
    /// The tiles of the last layer.
    pub(super) fresh: TileSet<'a>,
}

fn zeroed<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    if buffer.capacity() < len {
        *buffer = limits::with_capacity(len)?;
    }
    buffer.clear();
    buffer.resize(len, T::default());
    Ok(buffer)
}

impl<'a> Flood<'a> {
    pub(super) fn new(job: &'a Job<'a>, plan: &'a Plan, buffers: &'a mut Buffers) -> Result<Flood<'a>> {
        let (frame, board) = (&plan.frame, job.board);
        let planes = zeroed(&mut buffers.planes, plan.buffer_len())?;
        let skip = lanes::to_alignment(planes);
        let mut planes = planes[skip..].chunks_exact_mut(frame.plane_len());
        let mut plane = |needed: bool| if needed { planes.next().unwrap_or_default() } else { &mut [] };
        let (frontier, next, unseen) = (plane(true), plane(true), plane(true));
        let (passable, landable, inbox) =
            (plane(plan.needs_passable), plane(plan.needs_landable), plane(plan.slides()));
        frame.fill(unseen, job.walls());
        frame.fill(passable, board.impassable());
        frame.fill(landable, board.unlandable());

        let [mut live, mut awake, waking, mut fresh] =
            TileSet::split(zeroed(&mut buffers.sets, 4 * frame.set_len())?, frame);
        for &source in job.sources {
            let (word, bit) = frame.locate(source);
            frontier[word] |= bit;
            unseen[word] &= !bit;
            fresh.insert(frame.tile_of(source));
        }
        for (word, tiles) in fresh.words() {
            awake.spread(word, &Spread::all_round(tiles));
        }
        live.insert_first(frame.tiles());
        Ok(Flood { job, plan, frontier, next, unseen, passable, landable, inbox, live, awake, waking, fresh })
    }

    /// Returns the steps of the last layer too.
    pub(super) fn run(&mut self, record: &mut Record, level: Level) -> (End, u32) {
        let leaps = &self.plan.leaps;
        macro_rules! gathering {
            ($gather:expr) => {
                dispatch!(level, simd => self.layers(simd, record, $gather))
            };
        }
        match self.plan.mirrored[..] {
            [a] => gathering!(&Mirrored([a])),
            [a, b] => gathering!(&Mirrored([a, b])),
            [a, b, c] => gathering!(&Mirrored([a, b, c])),
            _ => gathering!(leaps),
        }
    }

    #[inline(always)]
    fn layers<S: Simd>(&mut self, simd: S, record: &mut Record, gather: &impl Gather) -> (End, u32) {
        /// The frontier's thickness is sampled every so many layers.
        const SAMPLE: u32 = 16;
        // `loss` is how many cycles the queue would have saved, since the last time that the tiles were ahead.
        let (mut steps, mut loss) = (0, 0);
        let end = loop {
            if self.job.goals.iter().any(|&goal| self.has_seen(goal)) {
                break End::Goal;
            }
            if self.fresh.is_empty() || steps == self.job.limit {
                break End::Complete;
            }
            if loss > self.job.board.area() / 4 || steps == queue::MOST_NARROW {
                break End::Thin;
            }
            let slid = if self.plan.slides() { self.slide(simd) } else { 0 };
            steps += 1;
            let visits = self.visit_awake(simd, record, gather, record::code(steps));
            mem::swap(&mut self.frontier, &mut self.next);
            mem::swap(&mut self.awake, &mut self.waking);
            if steps.is_multiple_of(SAMPLE) {
                let (by_tiles, by_queue) = self.plan.costs(visits, slid, self.awake.span(), self.frontier_size());
                loss = (loss + u64::from(SAMPLE) * by_tiles).saturating_sub(u64::from(SAMPLE) * by_queue);
            }
        };
        let mut writer = record.writer();
        for tile in self.live.iter() {
            writer.recode(
                simd,
                tile,
                u16x16::from_slice(simd, &self.unseen[self.plan.frame.first_word(tile)..][..LANES]),
                0,
            );
        }
        (end, steps)
    }

    #[inline(always)]
    fn has_seen(&self, at: Square) -> bool {
        let (word, bit) = self.plan.frame.locate(at);
        self.unseen[word] & bit == 0 && (self.job.labels(at) || self.frontier[word] & bit != 0)
    }

    #[inline(always)]
    fn frontier_size(&self) -> u64 {
        let mut size = 0;
        for tile in self.fresh.iter() {
            let words = &self.frontier[self.plan.frame.first_word(tile)..][..LANES];
            size += words.iter().map(|word| word.count_ones()).sum::<u32>();
        }
        size.into()
    }

    /// Finds the next layer. Returns how many tiles that took.
    #[inline(always)]
    fn visit_awake<S: Simd>(&mut self, simd: S, record: &mut Record, gather: &impl Gather, code: u16) -> u64 {
        let (frame, mut writer) = (self.plan.frame, record.writer());
        let [left, right, up, down] = self.plan.edges.map(|edge| u16x16::load_array(simd, edge));
        let (frontier, passable, landable) = (&*self.frontier, self.passable, self.landable.as_chunks::<LANES>().0);
        let (next, unseen) = (self.next.as_chunks_mut::<LANES>().0, self.unseen.as_chunks_mut::<LANES>().0);
        let mut visits = 0;
        self.fresh.clear();
        for word in self.awake.take_span() {
            let mut tiles = self.awake.take_word(word) & self.live.word(word);
            if tiles == 0 {
                continue;
            }
            visits += u64::from(tiles.count_ones());
            let (visited, mut spread, mut unspent) = (tiles, Spread::default(), 0);
            while tiles != 0 {
                let (tile, bit) = (word * 64 + tiles.trailing_zeros() as usize, tiles & tiles.wrapping_neg());
                tiles ^= bit;
                let place = frame.first_word(tile) / LANES;
                let (next, unseen) = (&mut next[place], &mut unseen[place]);

                let before = u16x16::load_array_ref(simd, unseen);
                writer.recode(simd, tile, before, code);
                let mut new =
                    before & gather.gather(simd, Visit { frame: &frame, tile, frontier, passable, slid: next });
                let after = before ^ new;
                after.store_array(unseen);
                if let Some(landable) = landable.get(place) {
                    new &= u16x16::load_array_ref(simd, landable);
                }
                new.store_array(next);

                let flag = |squares: u16x16<S>| if squares.simd_eq(0).all_true() { 0 } else { bit };
                spread.any |= flag(new);
                spread.left |= flag(new & left);
                spread.right |= flag(new & right);
                spread.up |= flag(new & up);
                spread.down |= flag(new & down);
                unspent |= flag(after);
            }
            self.live.remove_word(word, visited & !unspent);
            if spread.any != 0 {
                self.fresh.insert_word(word, spread.any);
                self.waking.spread(word, &spread);
            }
        }
        visits
    }
}
