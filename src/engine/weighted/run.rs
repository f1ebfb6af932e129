//! The main loop of Relax, in cells of one width.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::addends::{AddendBuffers, AddendCache};
use super::field::{Field, Tile};
use super::plan::RelaxPlan;
use super::tile_queue::{QueueBuffers, TileQueue};
use super::visit::Visitor;
use crate::board::TILE_SIDE;
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::engine::{Job, Patience};
use crate::features::LINKS;
use crate::{Result, Square};

/// What a visit adds to the [deficit](Patience), for each 16 bits of a cell. Each square that it
/// reaches takes 1 off. See the rows "patches" in `benches/ratios`.
const VISIT_DEBIT: u64 = 8;

/// Replaces [`VISIT_DEBIT`] in a corridor, where the dense search is faster than usual because its
/// queue is almost empty. See the rows "corridor with patches" in `benches/ratios`.
const CORRIDOR_VISIT_DEBIT: u64 = 32;

/// A visit to a corridor reaches at most this many new squares.
const MOST_REACHED_IN_CORRIDOR: u64 = 4 * TILE_SIDE as u64;

/// Reading the cells of this many goals takes about as long as a visit. So all the goals are read
/// once in every `goals / GOALS_PER_VISIT` visits.
const GOALS_PER_VISIT: isize = 256;

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    /// The job is done.
    Settled,
    /// Sums did not fit the cells. Cells of this distance or more may not have been expanded.
    Saturated(u32),
    /// Its patience ran out. Cells of this distance or more may not have been expanded.
    GaveUp(u32),
}

/// A search in cells of one width.
pub(super) struct Run<'a, C> {
    pub(super) job: &'a Job<'a>,
    pub(super) plan: &'a RelaxPlan<'a>,
    pub(super) patience: Patience,
    pub(super) cells: &'a mut [C],
    /// 0 if the cells are blank. Otherwise they hold the distances of a narrower run, which has
    /// expanded those below this value.
    pub(super) expanded_below: u32,
    /// For the scratch area and the addends.
    pub(super) cell_buffer: &'a mut Vec<C>,
    pub(super) addend_buffers: &'a mut AddendBuffers,
    pub(super) queue_buffers: &'a mut QueueBuffers,
}

impl<C: Cell + SimdIntElement> Run<'_, C> {
    /// Visits tiles until none could improve the answer, or until the patience runs out.
    #[inline(always)]
    pub(super) fn settle<S: Simd, V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>>(
        self,
        simd: S,
    ) -> Result<Outcome> {
        let Run {
            job, plan, cells, ..
        } = self;
        let field = &plan.field;
        let unseen: u32 = C::UNSEEN.into();
        // With the bias added to every cell, distances beyond the limit saturate to `UNSEEN`. It is
        // `None` if the limit does not fit a cell.
        let bias = (unseen - 1).checked_sub(job.limit);
        // Without a bias, a move from a cell of this distance or more may saturate and be lost.
        let overflow_floor = || unseen - plan.most_step;

        let mut queue = TileQueue::new(plan, self.queue_buffers)?;
        let seed_bias = bias.unwrap_or(0);
        place_seeds(
            job,
            field,
            cells,
            &mut queue,
            self.expanded_below,
            seed_bias,
        )?;
        let (mut cache, scratch) =
            AddendCache::new(job, plan, self.cell_buffer, self.addend_buffers)?;
        let mut visitor = Visitor::<S, C, V>::new(simd, plan, scratch, cache.ground());

        // No visit counts a seed as reached, but the dense search would have to expand each one.
        let most_deficit = self.patience.deficit.saturating_add(job.seeds.len() as u64);
        let mut deficit = 0;
        let mut nearest_goal = None;
        let mut until_goal_check = 0;
        let mut outcome = Outcome::Settled;
        while let Some(tile) = queue.pop(nearest_goal.unwrap_or(u32::MAX)) {
            let report = outlined!(visitor.visit(cells, tile, cache.of::<S, V>(simd, tile)));
            if let Some(keys) = report.keys {
                queue.wake_neighbours(tile, keys)?;
                if job.window.wraps() {
                    field.wrap_tile(cells, tile);
                }
            }
            if job.has(LINKS) {
                take_links(job, plan, cells, tile, &mut queue)?;
            }
            until_goal_check -= GOALS_PER_VISIT;
            if until_goal_check < 0 {
                let goals = job.inner_goals().map(|at| cells[field.layout.index(at)]);
                nearest_goal = goals.min().and_then(C::steps);
                until_goal_check = job.goals.len() as isize;
            }
            deficit += debit::<C>(&queue, report.reached);
            deficit = deficit.saturating_sub(report.reached);
            if deficit > most_deficit
                && let Some(key) = queue.least_key()
            {
                outcome = Outcome::GaveUp(match bias {
                    Some(bias) => key - bias,
                    None => key.min(overflow_floor()),
                });
                break;
            }
        }

        field.clear_halo(cells);
        if let Some(bias) = bias {
            remove_bias::<S, C, V>(simd, cells, bias);
        } else if outcome == Outcome::Settled && nearest_goal.is_none() {
            let floor = overflow_floor();
            if job.most_head_start >= floor || C::most(cells).is_some_and(|most| most >= floor) {
                outcome = Outcome::Saturated(floor);
            }
        }
        Ok(outcome)
    }
}

/// What a visit that has reached `reached` new squares adds to the deficit.
#[inline(always)]
fn debit<C>(queue: &TileQueue<'_>, reached: u64) -> u64 {
    let per_16_bits = if queue.is_short() && reached <= MOST_REACHED_IN_CORRIDOR {
        CORRIDOR_VISIT_DEBIT
    } else {
        VISIT_DEBIT
    };
    per_16_bits * (size_of::<C>() as u64 / 2)
}

#[inline(always)]
fn remove_bias<S, C, V>(simd: S, cells: &mut [C], bias: u32)
where
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
{
    let bias = V::splat(simd, C::new(bias));
    for chunk in cells.as_chunks_mut().0 {
        let row = V::load_array_ref(simd, chunk);
        let is_unseen = row.simd_eq(C::UNSEEN);
        is_unseen.select(row, row - bias).store_array(chunk);
    }
}

/// Writes the seeds' cells, and wakes the tiles around every cell that has yet to be expanded. See
/// [`Run::expanded_below`] for `expanded_below`.
#[inline(never)]
fn place_seeds<C: Cell>(
    job: &Job<'_>,
    field: &Field,
    cells: &mut [C],
    queue: &mut TileQueue<'_>,
    expanded_below: u32,
    bias: u32,
) -> Result<()> {
    if expanded_below > 0 {
        for cell in cells.iter_mut() {
            *cell = cell.steps().map_or(*cell, |steps| C::new(steps + bias));
        }
    }
    // With more seeds than tiles, reading every tile is quicker than waking tiles seed by seed.
    let reads_every_tile = expanded_below > 0 || job.seeds.len() > field.tiles();
    for seed in job.inner_seeds() {
        let cell = &mut cells[field.layout.index(seed.at)];
        let steps = seed.head_start + bias;
        *cell = C::new(steps.min((*cell).into()));
        if !reads_every_tile {
            queue.wake_near_square(seed.at, steps)?;
        }
    }
    if reads_every_tile {
        let floor = C::new(expanded_below + bias);
        for index in 0..field.tiles() {
            let tile = (index % field.across, index / field.across);
            let key = least_unexpanded(field, cells, tile, floor);
            queue.wake_with_neighbours(tile, key.to_wide())?;
        }
    }
    field.wrap(cells);
    Ok(())
}

/// The least cell of a tile that is not below `floor`.
#[inline(always)]
fn least_unexpanded<C: Cell>(field: &Field, cells: &[C], tile: Tile, floor: C) -> C {
    // A minimum for each column lets the compiler vectorise the loop.
    let mut columns = [C::UNSEEN; TILE_SIDE];
    for y in 0..TILE_SIDE {
        let row = &cells[field.first_cell(tile) + y * field.layout.stride..][..TILE_SIDE];
        for (least, &cell) in columns.iter_mut().zip(row) {
            *least = if cell < floor {
                *least
            } else {
                cell.min(*least)
            };
        }
    }
    columns.into_iter().fold(C::UNSEEN, Ord::min)
}

/// Relaxes the links from the squares of a tile, and wakes the tiles around the cells they lower.
#[inline(never)]
fn take_links<C: Cell>(
    job: &Job<'_>,
    plan: &RelaxPlan<'_>,
    cells: &mut [C],
    (column, row): Tile,
    queue: &mut TileQueue<'_>,
) -> Result<()> {
    // Only a search of the whole board takes links, so its tiles are the board's.
    debug_assert!(job.window.is_whole());
    let field = &plan.field;
    let rules = job.rules;
    let Some(edges) = rules.board.edge_store() else {
        return Ok(());
    };
    let first = Square::new((column * TILE_SIDE) as i32, (row * TILE_SIDE) as i32);
    for link in edges.links_of_tile(rules.link_end(), first) {
        let link_steps = C::new(u32::from(link.steps) * plan.scale);
        let steps = cells[field.layout.index(link.here)].plus(link_steps);
        let cell = &mut cells[field.layout.index(link.there)];
        if steps < *cell && rules.takes(link) {
            *cell = steps;
            queue.wake_near_square(link.there, steps.into())?;
            if job.window.wraps() {
                field.wrap_tile(cells, Field::tile_of(link.there));
            }
        }
    }
    Ok(())
}
