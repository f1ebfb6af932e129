//! Costs and head starts at vector speed: Bellman–Ford within a tile, and Dijkstra's order between tiles.
//!
//! The steps lie in rows of 16-bit or 32-bit cells, cut into tiles of 16 × 16. A visit *relaxes* a tile until nothing
//! changes: each row becomes the least, over all moves, of the row that the move comes from plus the move's steps.
//! Additions saturate, and a move that cannot be made costs the greatest value, so walls and legs need no branch.
//!
//! A visit that lowers cells near an edge wakes the tile beyond it, with the least such cell as its key in a heap. The
//! invariant is that of Dijkstra's algorithm: every cell below the least key has been gone on from, and is final.
//!
//! | file | job |
//! | --- | --- |
//! | `plan.rs` | which jobs it takes, and the piece in the form that it needs |
//! | `field.rs` | the layout of the cells |
//! | `addends.rs` | the addends of the tiles that are being visited |
//! | `tile.rs` | one visit, and the rounds that relax any piece |
//! | `sweeps.rs` | a quicker way for the commonest pieces |
//! | `single.rs` | a window of one tile, by those sweeps alone |
//! | `agenda.rs` | which tile is next |

mod addends;
mod agenda;
mod field;
mod plan;
pub(crate) mod single;
mod sweeps;
mod tile;

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u16x16, u32x16};

use self::addends::Cache;
use self::agenda::Agenda;
use self::field::{Field, SIDE, Tile};
use self::plan::RelaxPlan;
pub(crate) use self::plan::admits;
use self::tile::Visitor;
use super::{Filled, Job, Patience};
use crate::board::Layout;
use crate::cell::{Cell, Cells, each_width};
use crate::dispatch::{outlined, vectorize};
use crate::features::LINKS;
use crate::map::Grid;
use crate::{Result, Square, limits};

/// In the [deficit](Patience) a square that is reached counts 1 against the visits. This is what a visit counts, for each 16
/// bits of a cell. In a corridor Dijkstra's queue is all but empty, so it gets through more squares in the same time. See the
/// rows "patches" and "corridor with patches" in `benches/ratios`.
const VISIT_DEBIT: u64 = 8;
const CORRIDOR_VISIT_DEBIT: u64 = 32;

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct RelaxBuffers {
    narrow: Vec<u16>,
    wide: Vec<u32>,
    addends: addends::CacheRoom,
    agenda: agenda::AgendaRoom,
}

/// How a search in cells of one width ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Settled,
    /// Cells from this value on may not have been gone on from, because the sums did not fit.
    Saturated(u32),
    /// Likewise, because it gave up.
    Slow(u32),
}

/// Distances the job's window. It gives up if its patience runs out, or if the steps outgrow 32 bits.
pub(crate) fn search(
    job: &Job<'_>,
    plan: &RelaxPlan<'_>,
    patience: Patience,
    room: &mut RelaxBuffers,
    level: Level,
) -> Result<Filled> {
    let RelaxBuffers {
        narrow,
        wide,
        addends,
        agenda,
    } = room;
    let (field, mut settled) = (&plan.field, 0);
    let filled = |cells, end| Filled {
        grid: Grid {
            window: job.window,
            layout: field.layout,
            cells,
        },
        unsettled: if let Outcome::Saturated(floor) | Outcome::Slow(floor) = end {
            Some(floor)
        } else {
            None
        },
    };
    let mut cells: Vec<u32> = if plan.starts_narrow {
        let mut cells = limits::filled(field.len, u16::UNSEEN)?;
        let run = Relaxation {
            job,
            plan,
            patience,
            cells: &mut cells,
            settled,
            room: narrow,
            addends,
            agenda,
        };
        match vectorize!(level, simd => run.settle::<_, u16x16<_>>(simd))? {
            Outcome::Saturated(floor) => settled = floor,
            Outcome::Settled => return Ok(filled(Cells::Narrow(cells), Outcome::Settled)),
            slow => return Ok(filled(Cells::Wide(Cells::Narrow(cells).into_wide()?), slow)),
        }
        Cells::Narrow(cells).into_wide()?
    } else {
        limits::filled(field.len, u32::UNSEEN)?
    };
    let run = Relaxation {
        job,
        plan,
        patience,
        cells: &mut cells,
        settled,
        room: wide,
        addends,
        agenda,
    };
    let end = vectorize!(level, simd => run.settle::<_, u32x16<_>>(simd))?;
    Ok(filled(Cells::Wide(cells), end))
}

/// Takes the lowest bits off every cell of a grid, and lists them in row-major order, with `u32::MAX` where it has none.
pub(crate) fn split_owners(mut grid: Grid, bits: u32) -> Result<(Grid, Vec<u32>)> {
    fn split<C: Cell>(cells: &mut [C], layout: &Layout, bits: u32) -> Result<Vec<u32>> {
        let mut owners = limits::with_capacity(layout.width * layout.height)?;
        let unless_unseen =
            |cell: C, value: u32| value | u32::from(cell == C::UNSEEN).wrapping_neg();
        for y in 0..layout.height {
            let row = &mut cells[layout.row(y)];
            owners.extend(
                row.iter()
                    .map(|&cell| unless_unseen(cell, cell.into() & ((1 << bits) - 1))),
            );
            row.iter_mut()
                .for_each(|cell| *cell = C::new(unless_unseen(*cell, (*cell).into() >> bits)));
        }
        Ok(owners)
    }
    let owners = each_width!(&mut grid.cells, cells => split(cells, &grid.layout, bits));
    Ok((grid, owners?))
}

/// A search in cells of one width.
struct Relaxation<'a, C> {
    job: &'a Job<'a>,
    plan: &'a RelaxPlan<'a>,
    patience: Patience,
    cells: &'a mut [C],
    /// If it is not 0, the cells hold an earlier run's steps, and those from this on have yet to be gone on from.
    settled: u32,
    /// For the scratch square and the addends.
    room: &'a mut Vec<C>,
    addends: &'a mut addends::CacheRoom,
    agenda: &'a mut agenda::AgendaRoom,
}

impl<C: Cell + SimdIntElement> Relaxation<'_, C> {
    #[inline(always)]
    fn settle<S: Simd, V: SimdInt<S, Element = C, Array = [C; SIDE]>>(
        self,
        simd: S,
    ) -> Result<Outcome> {
        let Relaxation {
            job, plan, cells, ..
        } = self;
        // With this added to every cell, what lies beyond the limit saturates by itself.
        let (field, unseen) = (&plan.field, C::UNSEEN.into());
        let bias = (unseen - 1).checked_sub(job.limit);
        let mut agenda = Agenda::new(plan, self.agenda)?;
        start(
            job,
            plan,
            cells,
            &mut agenda,
            self.settled,
            bias.unwrap_or(0),
        )?;
        let (mut cache, scratch) = Cache::new(job, plan, self.room, self.addends)?;
        let mut visitor = Visitor::<S, C, V>::new(simd, plan, scratch, cache.bitboards());

        // Seeds have their labels already, but Dijkstra's algorithm would have to go on from each.
        let patience = self.patience.deficit.saturating_add(job.seeds.len() as u64);
        let (mut nearest, mut until_goals, mut deficit, mut end) = (None, 0, 0, Outcome::Settled);
        while let Some(tile) = agenda.pop(nearest.unwrap_or(u32::MAX)) {
            let visit = outlined!(visitor.visit(cells, tile, cache.of::<S, V>(simd, tile)));
            if let Some(keys) = visit.keys {
                agenda.wake_beside(tile, keys)?;
                if job.window.wraps() {
                    field.wrap_tile(cells, tile);
                }
            }
            if job.has(LINKS) {
                take_links(job, plan, cells, tile, &mut agenda)?;
            }
            // A visit takes as long as looking at many goals.
            until_goals -= 256;
            if until_goals < 0 {
                nearest = job
                    .inner_goals()
                    .map(|goal| cells[field.layout.index(goal)])
                    .min()
                    .and_then(C::steps);
                until_goals = job.goals.len() as isize;
            }
            let is_corridor = agenda.is_short() && visit.reached <= 4 * SIDE as u64;
            let debit = if is_corridor {
                CORRIDOR_VISIT_DEBIT
            } else {
                VISIT_DEBIT
            };
            deficit = (deficit + debit * (size_of::<C>() as u64 / 2)).saturating_sub(visit.reached);
            if deficit > patience
                && let Some(key) = agenda.least_key()
            {
                // Without a bias, cells near the top may have lost their sums too.
                end =
                    Outcome::Slow(bias.map_or(key.min(unseen - plan.most_step), |bias| key - bias));
                break;
            }
        }

        field.clear_halo(cells);
        if let Some(bias) = bias {
            let bias = V::splat(simd, C::new(bias));
            for chunk in cells.as_chunks_mut().0 {
                let cells = V::load_array_ref(simd, chunk);
                cells
                    .simd_eq(C::UNSEEN)
                    .select(cells, cells - bias)
                    .store_array(chunk);
            }
        } else if end == Outcome::Settled && nearest.is_none() {
            let floor = unseen - plan.most_step;
            if job.most_head_start >= floor || C::most(cells).is_some_and(|most| most >= floor) {
                end = Outcome::Saturated(floor);
            }
        }
        Ok(end)
    }
}

/// Plants the seeds, and wakes the tiles around every cell that has yet to be gone on from.
#[inline(never)]
fn start<C: Cell>(
    job: &Job<'_>,
    plan: &RelaxPlan<'_>,
    cells: &mut [C],
    agenda: &mut Agenda<'_>,
    settled: u32,
    bias: u32,
) -> Result<()> {
    let field = &plan.field;
    if settled > 0 {
        cells
            .iter_mut()
            .for_each(|cell| *cell = cell.steps().map_or(*cell, |steps| C::new(steps + bias)));
    }
    let is_crowded = settled > 0 || job.seeds.len() > field.tiles();
    for seed in job.inner_seeds() {
        let (cell, steps) = (
            &mut cells[field.layout.index(seed.at)],
            seed.head_start + bias,
        );
        *cell = C::new(steps.min((*cell).into()));
        if !is_crowded {
            agenda.wake_around(seed.at, steps)?;
        }
    }
    let floor = C::new(settled + bias);
    for index in 0..if is_crowded { field.tiles() } else { 0 } {
        let (tile, mut least) = (
            (index % field.across, index / field.across),
            [C::UNSEEN; SIDE],
        );
        for row in
            (0..SIDE).map(|y| &cells[field.first_cell(tile) + y * field.layout.stride..][..SIDE])
        {
            for (least, &cell) in least.iter_mut().zip(row) {
                *least = if cell < floor {
                    *least
                } else {
                    cell.min(*least)
                };
            }
        }
        agenda.wake_all_around(tile, least.into_iter().fold(C::UNSEEN, Ord::min).to_wide())?;
    }
    field.wrap(cells);
    Ok(())
}

/// Takes the links from the squares of a tile, and wakes the tiles around the cells that they lower.
#[inline(never)]
fn take_links<C: Cell>(
    job: &Job<'_>,
    plan: &RelaxPlan<'_>,
    cells: &mut [C],
    tile: Tile,
    agenda: &mut Agenda<'_>,
) -> Result<()> {
    // Only a search of the whole board takes links, so its tiles are the board's.
    let (field, rules, first) = (
        &plan.field,
        job.rules,
        Square::new((tile.0 * SIDE) as i32, (tile.1 * SIDE) as i32),
    );
    debug_assert!(job.window.is_whole());
    for link in rules
        .board
        .edge_store()
        .map(|edges| edges.links_of_tile(rules.side(), first))
        .unwrap_or_default()
    {
        let steps =
            cells[field.layout.index(link.here)].plus(C::new(u32::from(link.steps) * plan.scale));
        let cell = &mut cells[field.layout.index(link.there)];
        if steps < *cell && rules.takes(link) {
            *cell = steps;
            agenda.wake_around(link.there, steps.into())?;
            if job.window.wraps() {
                field.wrap_tile(cells, Field::tile_of(link.there));
            }
        }
    }
    Ok(())
}
