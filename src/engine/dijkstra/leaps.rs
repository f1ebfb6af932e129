//! A leaper in a grid, whose inner loop is a glance at one cell for each leap.
//!
//! While it runs, walls hold 0 steps. A leap is then futile unless its landing holds more than the square that it comes
//! from, and only the others are put to the rule book.

use alloc::collections::BinaryHeap;
use core::mem;

use smallvec::SmallVec;

use super::frontier::Entry;
use super::{Horizon, SATURATED, after, turn};
use crate::engine::{Job, cells};
use crate::map::{Cell, Layout};
use crate::rules::{Direction, Mailbox, Rules, shift};
use crate::{Move, Result, Square, limits};

/// The labelled squares that have yet to be gone on from, under their turns and then their steps.
struct Heap(BinaryHeap<Entry<Square>>);

impl Heap {
    /// Beyond this many entries, `BinaryHeap::pop` sifts faster than a replacement does.
    const FEW: usize = 4;

    #[inline(always)]
    fn push(&mut self, entry: Entry<Square>) -> Result<()> {
        let len = self.0.len();
        if len == self.0.capacity() {
            self.0.try_reserve(32).map_err(|_| limits::refused::<Entry<Square>>(2 * len, len))?;
        }
        self.0.push(entry);
        Ok(())
    }

    /// Removes the least of its entries and `new`. In a corridor that is one comparison.
    #[inline(always)]
    fn pop_with(&mut self, new: Option<Entry<Square>>) -> Result<Option<Entry<Square>>> {
        match new {
            Some(new) if self.0.len() > Self::FEW => self.push(new)?,
            Some(new) => {
                let least = self.0.peek_mut().filter(|least| least.0 < new.0);
                return Ok(Some(least.map_or(new, |mut least| mem::replace(&mut *least, new))));
            }
            None => {}
        }
        Ok(self.0.pop())
    }
}

#[inline(always)]
fn entry(turn: u32, steps: u32, at: Square) -> Entry<Square> {
    Entry(u64::from(turn) << 32 | u64::from(steps), at)
}

/// Goes on from these labelled squares and from the seeds.
#[inline(never)]
pub(super) fn settle(job: &Job<'_>, layout: Layout, cells: &mut [u32], open: &[Square]) -> Result<()> {
    let mut heap = Heap(BinaryHeap::new());
    let mut enlist = |at: Square, steps: u32| match turn(job, job.rules(), job.window.outer(at), steps) {
        Some(turn) => heap.push(entry(turn, steps, at)),
        None => Ok(()),
    };
    open.iter().try_for_each(|&at| enlist(at, cells[layout.index(at)]))?;
    for seed in job.inner_seeds() {
        let (cell, steps) = (&mut cells[layout.index(seed.at)], seed.head_start.min(SATURATED));
        if steps < *cell {
            *cell = steps;
            enlist(seed.at, steps)?;
        }
    }
    // Where all moves cost the same, the first that reaches a square is the best.
    let is_even = job.facts().least_cost == job.facts().most_cost;
    let floor = if is_even && open.is_empty() && job.most_head_start == 0 { SATURATED } else { 0 };
    let drain = match job.direction {
        _ if !job.window.is_whole() || job.window.wraps() => drain::<false, false>,
        Direction::Forward => drain::<true, true>,
        Direction::Backward => drain::<true, false>,
    };
    let Some(walls) = job.rules().walls() else { return drain(job, layout, cells, heap, floor) };
    cells::mark_walls(&job.window, walls, &layout, cells, 0)?;
    drain(job, layout, cells, heap, floor)?;
    cells.iter_mut().for_each(|cell| *cell = if *cell == 0 { u32::UNSEEN } else { *cell });
    job.inner_seeds().filter(|seed| seed.head_start == 0).for_each(|seed| cells[layout.index(seed.at)] = 0);
    Ok(())
}

/// No cell that holds at most `floor` can be lowered. A `SIMPLE` window is the whole of a flat board, and the direction
/// in it is known at compile time.
#[inline(never)]
fn drain<const SIMPLE: bool, const FORWARD: bool>(
    job: &Job<'_>,
    layout: Layout,
    cells: &mut [u32],
    mut heap: Heap,
    floor: u32,
) -> Result<()> {
    let with_distance = |mv| (layout.distance(job.direction.offset(mv)), job.direction.offset(mv), mv);
    let leaps: SmallVec<[(_, _, &Move); 16]> =
        job.moves.iter().filter(|mv| job.has_room(mv)).map(with_distance).collect();
    let (leaps, window, inland) = (&leaps[..], job.window, cells::Inland::new(job));
    let known = if FORWARD { Direction::Forward } else { Direction::Backward };
    let rules = Rules { board: job.board, direction: if SIMPLE { known } else { job.direction } };
    let outer = |at: Square| if SIMPLE { at } else { window.outer(at) };
    let (shape, has_dead_ends, has_legs) = (Mailbox::open(window, layout), rules.has_dead_ends(), job.facts().has_legs);

    let (mut horizon, mut last) = (Horizon::default(), None);
    // A seed may lie in a wall, but then it needs no search.
    let steps_of = |cells: &[u32], at| if rules.labels(outer(at)) { cells[layout.index(at)] } else { u32::UNSEEN };
    while horizon.advance(job, |goal| steps_of(cells, goal))
        && let Some(Entry(key, from)) = heap.pop_with(last.take())?
        && let (now, steps) = ((key >> 32) as u32, key as u32)
        && now <= horizon.useful
    {
        let home = layout.index(from);
        if cells[home] != steps {
            continue;
        }
        let (is_inland, floor) = (SIMPLE || inland.contains(from), floor.max(now));
        for &(distance, offset, mv) in leaps {
            // A leap over the left or right edge reads the cell of some other square, and is futile whatever that holds.
            if (!is_inland || cells.get(home.wrapping_add_signed(distance)).is_some_and(|&cell| cell > floor))
                && let Some(to) = shift(&shape, from, offset)
                && let Some(total) = after(job, steps, rules.steps(mv, outer(from), outer(to)))
                && let cell = &mut cells[layout.index(to)]
                && total < *cell
                && (*cell == u32::UNSEEN || rules.labels(outer(to)))
                && (!has_legs || mv.legs().is_empty() || rules.hop(mv, outer(from)).is_some())
            {
                *cell = total;
                if let Some(turn) =
                    if FORWARD && !has_dead_ends { Some(total) } else { turn(job, rules, outer(to), total) }
                    && let Some(earlier) = last.replace(entry(turn, total, to))
                {
                    heap.push(earlier)?;
                }
            }
        }
    }
    Ok(())
}
