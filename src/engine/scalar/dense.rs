//! Labels a whole window: by BFS where every move is one step, and otherwise by Dijkstra's algorithm.

use alloc::vec::Vec;
use core::mem;

use super::expander::{Expander, SATURATED};
use super::frontier::Frontier;
use super::ridden::Ridden;
use super::stores::{Dense, Label, Store, label, steps_of};
use crate::board::{BAND, Layout, ones, rows_of_band};
use crate::cell::{Cell, Cells, MOST_NARROW};
use crate::engine::Job;
use crate::features::{LINKS, UNWEIGHTED};
use crate::map::Grid;
use crate::rules::Direction;
use crate::{Result, Square, limits};

pub(crate) fn search(job: &Job<'_>) -> Result<Grid> {
    let (layout, area) = (Layout::packed(&job.window), job.window.area() as usize);
    let cells = match job.is_among(UNWEIGHTED) {
        true => Cells::Narrow(limits::filled(area, u16::UNSEEN)?),
        false => Cells::Wide(limits::filled(area, u32::UNSEEN)?),
    };
    resume(
        job,
        Grid {
            window: job.window,
            layout,
            cells,
        },
        None,
    )
}

/// Goes on from a grid that holds the steps of real routes. Those below `settled` have been gone on from, though perhaps
/// not by links. With `None` it is blank.
pub(crate) fn resume(
    job: &Job<'_>,
    Grid {
        window,
        layout,
        mut cells,
    }: Grid,
    mut settled: Option<u32>,
) -> Result<Grid> {
    if let (Cells::Narrow(narrow), true) = (&mut cells, job.is_among(UNWEIGHTED)) {
        let store = Dense {
            window,
            layout,
            cells: narrow,
            owners: &mut [],
        };
        settled = with_walls_marked(job, store, &mut |store| breadth_first(job, store, settled))?;
        if settled.is_none() {
            return Ok(Grid {
                window,
                layout,
                cells,
            });
        }
    }
    let mut wide = cells.into_wide()?;
    let store = Dense {
        window,
        layout,
        cells: &mut wide,
        owners: &mut [],
    };
    with_walls_marked(job, store, &mut |store| {
        dijkstra(job, store, settled).map(|()| None)
    })?;
    Ok(Grid::new(window, layout, wide))
}

/// Labels the whole board, and gives each square the index of the first of its nearest seeds, in row-major order.
pub(crate) fn owners(job: &Job<'_>) -> Result<(Grid, Vec<u32>)> {
    let (window, layout, area) = (
        job.window,
        Layout::packed(&job.window),
        job.window.area() as usize,
    );
    let (mut cells, mut owners) = (
        limits::filled(area, u32::UNSEEN)?,
        limits::filled(area, u32::MAX)?,
    );
    dijkstra(
        job,
        &mut Dense {
            window,
            layout,
            cells: &mut cells,
            owners: &mut owners,
        },
        None,
    )?;
    Ok((Grid::new(window, layout, cells), owners))
}

type Filler<'a, C> = dyn FnMut(&mut Dense<'_, C>) -> Result<Option<u32>> + 'a;

/// While a leaper searches, its walls hold 0 steps, so that the glance at a label settles them too.
fn with_walls_marked<C: Cell>(
    job: &Job<'_>,
    mut store: Dense<'_, C>,
    run: &mut Filler<'_, C>,
) -> Result<Option<u32>> {
    let Some(walls) = job.rules.walls().filter(|_| !job.facts().has_rides) else {
        return run(&mut store);
    };
    let (layout, mut words) = (store.layout, limits::filled(store.layout.width, 0)?);
    let seeds = limits::listed(
        job.inner_seeds().map(|seed| layout.index(seed.at)),
        |slot| Ok((slot, store.cells[slot])),
    )?;
    for band in 0..layout.height.div_ceil(BAND) {
        store.window.read_band(walls, band, &mut words);
        for (x, word) in words.iter().enumerate() {
            let first = layout.row(band * BAND).start + x;
            ones((word & rows_of_band(band, layout.height)).into())
                .for_each(|y| store.cells[first + y * layout.stride] = C::new(0));
        }
    }
    seeds
        .into_iter()
        .for_each(|(slot, cell)| store.cells[slot] = cell);
    let outcome = run(&mut store);
    store
        .cells
        .iter_mut()
        .for_each(|cell| *cell = if *cell == C::new(0) { C::UNSEEN } else { *cell });
    job.inner_seeds()
        .filter(|seed| seed.head_start == 0)
        .for_each(|seed| store.cells[layout.index(seed.at)] = C::new(0));
    outcome
}

fn expander<'a, C>(job: &Job<'a>, store: &Dense<'_, C>) -> Expander<'a> {
    // The budget bounds the rides that cannot share their work: see `Rules::covers_relays`.
    let mut expander = Expander::new(
        job,
        store.layout.stride,
        false,
        limits::BOARD_WORK.whole_budget(),
    );
    expander.ridden = Ridden::new(job, store.cells.len());
    // Those of a leaper are marked, but for seeds with a head start, and unless there are owners.
    expander.has_walls &=
        job.facts().has_rides || job.most_head_start > 0 || !store.owners.is_empty();
    expander
}

/// Lists the squares of a row whose steps lie in a range, which does not start at 0.
#[inline(never)]
fn scan<C: Cell>(
    store: &Dense<'_, C>,
    y: usize,
    (least, most): (u32, u32),
    out: &mut Vec<Square>,
) -> Result<()> {
    let (row, wanted) = (
        &store.cells[store.layout.row(y)],
        C::new(least)..=C::new(most),
    );
    if row
        .iter()
        .fold(false, |any, cell| any | wanted.contains(cell))
    {
        for (x, _) in (0..).zip(row).filter(|cell| wanted.contains(cell.1)) {
            limits::push(out, store.window.outer(Square::new(x, y as i32)))?;
        }
    }
    Ok(())
}

/// Returns the steps of the last layer, if the next one does not fit the cells.
///
/// A layer that outgrows its list is found by reading the whole window. That happens to few layers, as each must be a
/// large share of it.
#[inline(never)]
fn breadth_first(
    job: &Job<'_>,
    store: &mut Dense<'_, u16>,
    settled: Option<u32>,
) -> Result<Option<u32>> {
    let (mut expander, mut steps, room) = (
        expander(job, store),
        settled.unwrap_or(0),
        (store.cells.len() / 32).max(256),
    );
    let (mut layer, mut next, is_simple) = (
        limits::with_capacity(room.max(job.seeds.len()))?,
        limits::with_capacity(room)?,
        expander.is_simple(store),
    );
    for seed in job.seeds.iter().filter(|_| steps == 0) {
        store.slot(seed.at)?.inspect(|&slot| store.set(slot, 0));
        layer.push(seed.at);
    }
    let mut unread = if steps == 0 {
        0..0
    } else {
        0..store.layout.height
    };
    while steps < job.limit && !(layer.is_empty() && unread.is_empty()) {
        if steps == MOST_NARROW {
            return Ok(Some(steps));
        }
        let is_listed = unread.is_empty();
        loop {
            if is_simple {
                // A layer that is read from the window comes a row at a time, so it may not run on into the next.
                steps = expander.expand_layers(
                    store,
                    [&mut layer, &mut next],
                    (
                        steps,
                        if is_listed {
                            job.limit.min(MOST_NARROW)
                        } else {
                            0
                        },
                    ),
                );
            }
            for from in layer.drain(..).filter(|&from| job.rules.expands(from)) {
                let Some(home) = store.slot(from)? else {
                    continue;
                };
                expander.expand(
                    store,
                    (from, home, label(steps, 0)),
                    #[inline(always)]
                    |at, _| {
                        if next.len() < next.capacity() {
                            next.push(at);
                        }
                        Ok(())
                    },
                )?;
            }
            let Some(y) = unread.next() else { break };
            scan(store, y, (steps, steps), &mut layer)?;
        }
        if next.len() == next.capacity() {
            next.clear();
            unread = 0..store.layout.height;
        }
        mem::swap(&mut layer, &mut next);
        steps += 1;
    }
    Ok(None)
}

#[inline(never)]
fn dijkstra(job: &Job<'_>, store: &mut Dense<'_, u32>, settled: Option<u32>) -> Result<()> {
    let (rules, mut expander, mut frontier) =
        (job.rules, expander(job, store), Frontier::default());
    // Backwards, every move from a square pays that square's cost, so its turn comes with the steps of the cheapest.
    let pays_first = rules.direction == Direction::Backward && !job.has(LINKS);
    let cheapest = if pays_first {
        u32::from(job.facts().least_cost)
    } else {
        0
    };
    // Turns start at 1: the frontier would take seeds at turn 0 as due already, and not in the order of their owners.
    let key = |at: Square, own: Label| {
        let first = if pays_first {
            cheapest * u32::from(rules.board.cost_of(at))
        } else {
            0
        };
        (steps_of(own).saturating_add(first + 1), own as u32)
    };
    let mut enlist = |at: Square, own: Label| {
        if rules.expands(at) {
            frontier.push(key(at, own), at.pack())
        } else {
            Ok(())
        }
    };

    for (index, seed) in (0..).zip(job.seeds) {
        let own = label(
            seed.head_start.min(SATURATED),
            if store.owners.is_empty() { 0 } else { index },
        );
        if let Some(slot) = store.slot(seed.at)?.filter(|&slot| own <= store.get(slot)) {
            store.set(slot, own);
            enlist(seed.at, own)?;
        }
    }
    if let Some(settled) = settled {
        let mut open = Vec::new();
        (0..store.layout.height)
            .try_for_each(|y| scan(store, y, (settled.max(1), SATURATED), &mut open))?;
        for at in open
            .into_iter()
            .chain(job.links()?.into_iter().map(|link| link.here))
        {
            let own = store.slot(at)?.map_or(0, |slot| store.get(slot));
            (1..=SATURATED)
                .contains(&steps_of(own))
                .then(|| enlist(at, own))
                .transpose()?;
        }
    }

    while let Some(((turn, _), from)) = frontier.pop() {
        let from = Square::unpack(from);
        let Some(home) = store.slot(from)? else {
            continue;
        };
        let own = store.get(home);
        if key(from, own).0 == turn {
            expander.expand(
                store,
                (from, home, own),
                #[inline(always)]
                |at, own| {
                    if rules.expands(at) {
                        frontier.push(key(at, own), at.pack())
                    } else {
                        Ok(())
                    }
                },
            )?;
        }
    }
    Ok(())
}
