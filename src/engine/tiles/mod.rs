//! Boards with terrain: a breadth-first search on bits, one 16 × 16 tile to a vector, that visits only the tiles which
//! the frontier touches.
//!
//! Each layer gathers the frontier around a tile, shifted by every move, and keeps what was not yet seen. The two
//! frontier planes take turns and are never cleared: a stale square's neighbours are all seen, so it finds nothing.

mod frame;
mod leaps;
mod plan;
mod record;
mod slides;
mod tile_set;

use alloc::vec::Vec;
use core::mem;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x16, u64x4};

use self::leaps::{Around, Gather};
pub(super) use self::plan::{Plan, admits};
use self::record::Record;
use self::tile_set::{Spread, TileSet};
use super::lanes::{self, Chunk, LANES};
use super::{Job, queue};
use crate::map::Grid;
use crate::travel::Direction;
use crate::{Result, Square, limits};

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct Buffers {
    planes: Vec<u16>,
    sets: Vec<u64>,
}

/// How a run of layers ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// At the job's limit, or with nothing left to reach.
    Complete,
    /// The last layer holds a goal.
    Goal,
    /// The frontier is too thin for tiles to pay, or the steps are about to outgrow 16 bits. The queue goes on.
    Thin,
}

pub(super) fn search(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Grid, End)> {
    let mut record = Record::new(&plan.frame)?;
    let mut flood = Flood::new(job, plan, buffers)?;
    job.sources.iter().for_each(|&source| record.set_source(&plan.frame, source));
    let end = flood.run(&mut record, level);
    let steps = flood.steps;
    Ok((finish(job, plan, buffers, level, record, (steps, end))?, end))
}

/// The steps to the nearest goal. Writes no map unless the queue has to go on.
pub(super) fn steps(job: &Job<'_>, plan: &Plan, buffers: &mut Buffers, level: Level) -> Result<(Option<u32>, End)> {
    let mut flood = Flood::new(job, plan, buffers)?;
    let end = flood.run(&mut Record::none(), level);
    let steps = match end {
        End::Complete => None,
        End::Goal => Some(flood.steps),
        End::Thin => {
            let mut record = Record::new(&plan.frame)?;
            record.set_frontier(&plan.frame, flood.frontier, flood.unseen, job, flood.steps);
            let steps = flood.steps;
            let grid = finish(job, plan, buffers, level, record, (steps, end))?;
            job.nearest_goal(|goal| grid.get(goal))
        }
    };
    Ok((steps, end))
}

fn finish(
    job: &Job<'_>,
    plan: &Plan,
    buffers: &mut Buffers,
    level: Level,
    record: Record,
    (steps, end): (u32, End),
) -> Result<Grid> {
    let (layout, cells) = record.into_cells(&plan.frame, steps, &mut buffers.planes, level);
    if end != End::Thin {
        return Ok(Grid::new(layout, cells));
    }
    // The queue needs the memory.
    *buffers = Buffers::default();
    queue::resume(job, layout, cells, steps)
}

/// A search under way. Each plane is a bit for every square, laid out by the [`Frame`].
struct Flood<'a> {
    job: &'a Job<'a>,
    plan: &'a Plan,
    steps: u32,
    /// The last layer, as far as the search goes on from it.
    frontier: &'a mut [u16],
    next: &'a mut [u16],
    /// The squares that may yet be labelled.
    unseen: &'a mut [u16],
    /// Empty unless the plan needs it, like the next two.
    passable: &'a [u16],
    landable: &'a [u16],
    /// Rays that have crossed into a tile.
    inbox: &'a mut [u16],
    /// The tiles with unseen squares.
    live: TileSet<'a>,
    /// The tiles that the next layer may touch.
    awake: TileSet<'a>,
    waking: TileSet<'a>,
    /// The tiles of the last layer.
    fresh: TileSet<'a>,
}

impl<'a> Flood<'a> {
    fn new(job: &'a Job<'a>, plan: &'a Plan, buffers: &'a mut Buffers) -> Result<Flood<'a>> {
        fn zeroed<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
            buffer.clear();
            limits::reserve(buffer, len)?;
            buffer.resize(len, T::default());
            Ok(buffer)
        }
        let (frame, board) = (&plan.frame, job.board);
        let planes = zeroed(&mut buffers.planes, plan.buffer_len())?;
        let skip = lanes::to_alignment(planes);
        let mut planes = planes[skip..].chunks_exact_mut(frame.plane_len());
        let mut plane = |needed: bool| if needed { planes.next().unwrap_or_default() } else { &mut [] };
        let (frontier, next, unseen) = (plane(true), plane(true), plane(true));
        let (passable, landable, inbox) =
            (plane(plan.needs_passable), plane(plan.needs_landable), plane(plan.slides()));
        frame.fill(unseen, board.unlandable().filter(|_| job.direction == Direction::Forward));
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
        Ok(Flood { job, plan, steps: 0, frontier, next, unseen, passable, landable, inbox, live, awake, waking, fresh })
    }

    fn run(&mut self, record: &mut Record, level: Level) -> End {
        let leaps = &self.plan.leaps;
        match self.plan.mirrored[..] {
            [(1, 2), (2, 1)] => dispatch!(level, simd => self.layers(simd, record, &leaps::Mirrored([(1, 2), (2, 1)]))),
            [(0, 1), (1, 0)] => dispatch!(level, simd => self.layers(simd, record, &leaps::Mirrored([(0, 1), (1, 0)]))),
            [a] => dispatch!(level, simd => self.layers(simd, record, &leaps::Mirrored([a]))),
            [a, b] => dispatch!(level, simd => self.layers(simd, record, &leaps::Mirrored([a, b]))),
            [a, b, c] => dispatch!(level, simd => self.layers(simd, record, &leaps::Mirrored([a, b, c]))),
            _ => dispatch!(level, simd => self.layers(simd, record, leaps)),
        }
    }

    #[inline(always)]
    fn layers<S: Simd>(&mut self, simd: S, record: &mut Record, gather: &impl Gather) -> End {
        /// The frontier's thickness is sampled every so many layers.
        const SAMPLE: u32 = 16;
        let mut loss = 0;
        loop {
            if self.job.goals.iter().any(|&goal| self.has_seen(goal)) {
                return End::Goal;
            }
            if self.fresh.is_empty() || self.steps == self.job.limit {
                return End::Complete;
            }
            if loss > self.job.board.area() / 4 || self.steps == queue::MOST_NARROW {
                return End::Thin;
            }
            let slid = if self.plan.slides() { self.slide(simd) } else { 0 };
            self.steps += 1;
            let visits = self.visit_awake(simd, record, gather);
            mem::swap(&mut self.frontier, &mut self.next);
            mem::swap(&mut self.awake, &mut self.waking);
            if self.steps.is_multiple_of(SAMPLE) {
                let (by_tiles, by_queue) = self.plan.costs(visits, slid, self.awake.span(), self.frontier_size());
                loss = (loss + u64::from(SAMPLE) * by_tiles).saturating_sub(u64::from(SAMPLE) * by_queue);
            }
        }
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
    fn visit_awake<S: Simd>(&mut self, simd: S, record: &mut Record, gather: &impl Gather) -> u64 {
        let (frame, edges) = (self.plan.frame, self.plan.edges);
        let (rim, sides) = (u16x16::splat(simd, edges.rows), u64x4::load_array(simd, edges.sides));
        let mut writer = record.writer(self.steps);
        let (frontier, passable, landable) = (&*self.frontier, self.passable, self.landable);
        let (next, unseen) = (self.next.as_chunks_mut::<LANES>().0, self.unseen.as_chunks_mut::<LANES>().0);
        let mut visits = 0;
        self.fresh.clear();
        for word in self.awake.take_span() {
            let mut tiles = self.awake.take_word(word) & self.live.word(word);
            if tiles == 0 {
                continue;
            }
            visits += u64::from(tiles.count_ones());
            let (mut any, mut near_sides, mut spent) = (0, u64x4::splat(simd, 0), 0);
            while tiles != 0 {
                let (tile, bit) = (word * 64 + tiles.trailing_zeros() as usize, tiles & tiles.wrapping_neg());
                tiles ^= bit;
                let place = frame.first_word(tile) / LANES;
                let (next, unseen): (&mut Chunk, &mut Chunk) = (&mut next[place], &mut unseen[place]);

                let hit = gather.gather(simd, Around::new(&frame, frontier, tile), &frame, passable, tile, next);
                let before = u16x16::load_array_ref(simd, unseen);
                let mut new = hit & before;
                let after = before ^ new;
                after.store_array(unseen);
                writer.write(simd, tile, new);
                if let Some(landable) = landable.as_chunks::<LANES>().0.get(place) {
                    new &= u16x16::load_array_ref(simd, landable);
                }
                new.store_array(next);

                let zero_bytes = |words: u16x16<S>| words.bitcast::<u8x32<S>>().simd_eq(0).to_bitmask();
                let blank = zero_bytes(new) | zero_bytes(new & rim) << 32;
                let clear = (!u64x4::splat(simd, blank) & sides).simd_eq(0);
                near_sides |= !clear.to_vector().bitcast::<u64x4<S>>() & bit;
                any |= if blank == u64::MAX { 0 } else { bit };
                spent |= if after.simd_eq(0).all_true() { bit } else { 0 };
            }
            self.live.remove_word(word, spent);
            if any != 0 {
                let [left, right, up, down] = near_sides.to_array();
                self.fresh.insert_word(word, any);
                self.waking.spread(word, &Spread { any, left, right, up, down });
            }
        }
        visits
    }
}
