//! Leaps, each of which is one addition to an index unless it crosses a seam. Legs are looked at last, if at all.

use smallvec::SmallVec;

use super::{Expand, Ring};
use crate::board::Bitboard;
use crate::engine::Job;
use crate::engine::cells::Inland;
use crate::map::{Cell, Layout};
use crate::moves::Offset;
use crate::rules::{self, Mailbox};
use crate::{Move, Square};

const UNROLLED: usize = 4;

/// The mark of a wall that the search has met, so that it asks the board only once.
#[inline(always)]
pub(super) fn wall<C: Cell>() -> C {
    C::new(C::UNSEEN.into() - 1)
}

pub(super) struct Leaps<'a> {
    job: &'a Job<'a>,
    layout: Layout,
    /// Each with the distance between the cells of its ends, and its move if that has legs. Leaps of no length fill up the
    /// last group.
    leaps: SmallVec<[(isize, Offset, Option<&'a Move>); 16]>,
    /// The walls, unless the cells show them all.
    unmarked: Option<&'a Bitboard>,
}

impl<'a> Leaps<'a> {
    pub(super) fn new(job: &'a Job<'a>, layout: Layout, unmarked: Option<&'a Bitboard>) -> Leaps<'a> {
        let mut leaps = SmallVec::new();
        for mv in job.moves.iter().filter(|mv| job.has_room(mv)) {
            let leap = job.direction.offset(mv);
            leaps.push((layout.distance(leap), leap, (!mv.legs().is_empty()).then_some(mv)));
        }
        leaps.resize(leaps.len().next_multiple_of(UNROLLED), (0, (0, 0), None));
        Leaps { job, layout, leaps, unmarked }
    }

    /// It is `SIMPLE` only in a flat window without dead ends, for a piece without legs.
    pub(super) fn expander<C: Cell, const SIMPLE: bool>(&self) -> impl Expand<C> {
        let (job, layout, groups) = (self.job, self.layout, self.leaps.as_chunks::<UNROLLED>().0);
        let (inland, walls) = (Inland::new(job), self.unmarked);
        #[inline(always)]
        move |cells: &mut [C], from: Square, steps: u32, ring: &mut Ring<'_>| {
            if !SIMPLE && !job.rules().expands(job.window.outer(from)) {
                return;
            }
            if !SIMPLE && !inland.contains(from) {
                return self.across_seams(cells, from, steps, ring);
            }
            let home = layout.index(from);
            for group in groups {
                for &(distance, (dx, dy), lame) in group {
                    // Most cells are seen, so that is asked first. Below the last row there are none.
                    if let Some(cell) = cells.get_mut(home.wrapping_add_signed(distance))
                        && *cell == C::UNSEEN
                        && let to = Square::new(from.x + dx, from.y + dy)
                        && (to.x as usize) < layout.width
                        && to.y >= 0
                    {
                        label(job, walls, cell, (from, lame.filter(|_| !SIMPLE), to), steps, ring);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn across_seams<C: Cell>(&self, cells: &mut [C], from: Square, steps: u32, ring: &mut Ring<'_>) {
        let shape = Mailbox::open(self.job.window, self.layout);
        for &(_, leap, lame) in &self.leaps {
            if let Some(to) = rules::shift(&shape, from, leap)
                && let cell = &mut cells[self.layout.index(to)]
                && *cell == C::UNSEEN
            {
                label(self.job, self.unmarked, cell, (from, lame, to), steps, ring);
            }
        }
    }
}

/// Deals with an unseen square that a leap from a square at `steps` lands on. `lame` is its move, if that has legs.
#[inline(always)]
fn label<C: Cell>(
    job: &Job<'_>,
    walls: Option<&Bitboard>,
    cell: &mut C,
    (from, lame, to): (Square, Option<&Move>, Square),
    steps: u32,
    ring: &mut Ring<'_>,
) {
    if walls.is_some_and(|walls| walls.contains(job.window.outer(to))) {
        *cell = wall();
    } else if lame.is_none_or(|mv| job.rules().hop(mv, job.window.outer(from)).is_some()) {
        *cell = C::new(steps + 1);
        ring.push(to);
    }
}
