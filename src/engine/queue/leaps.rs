//! Plain leaps, each of which is one addition to an index unless it crosses a seam.

use smallvec::SmallVec;

use super::{Expand, Inland, Ring};
use crate::Square;
use crate::board::{BAND, Bitboard, Window};
use crate::engine::Job;
use crate::map::{Cell, Layout};
use crate::moves::Offset;
use crate::rules::{self, Mailbox};

const UNROLLED: usize = 4;

/// The mark of a wall that the search has met, so that it asks the board only once.
#[inline(always)]
pub(super) fn wall<C: Cell>() -> C {
    C::new(C::UNSEEN.into() - 1)
}

/// Marks every wall that has no label.
pub(super) fn mark_walls(job: &Job<'_>, walls: &Bitboard, layout: &Layout, cells: &mut [u16], words: &mut [u16]) {
    for y in 0..layout.height {
        if y % BAND == 0 {
            job.window.read_band(walls, y / BAND, words, |out, word| *out = word);
        }
        for (cell, word) in cells[layout.row(y)].iter_mut().zip(&*words) {
            *cell = if word & 1 << (y % BAND) != 0 { (*cell).min(wall()) } else { *cell };
        }
    }
}

pub(super) struct Leaps<'a> {
    job: &'a Job<'a>,
    layout: Layout,
    /// Each with the distance between the cells of its ends. Leaps of no length fill up the last group.
    leaps: SmallVec<[(isize, Offset); 16]>,
    /// The walls, unless the cells show them all.
    unmarked: Option<&'a Bitboard>,
}

impl<'a> Leaps<'a> {
    pub(super) fn new(job: &'a Job<'a>, layout: Layout, unmarked: Option<&'a Bitboard>) -> Leaps<'a> {
        let mut leaps = SmallVec::new();
        for leap in job.moves.iter().filter(|mv| job.has_room(mv)).map(|mv| job.direction.offset(mv)) {
            leaps.push((layout.distance(leap), leap));
        }
        leaps.resize(leaps.len().next_multiple_of(UNROLLED), (0, (0, 0)));
        Leaps { job, layout, leaps, unmarked }
    }

    /// It is `SIMPLE` only in a flat window without dead ends.
    pub(super) fn expander<C: Cell, const SIMPLE: bool>(&self) -> impl Expand<C> {
        let (job, layout, groups) = (self.job, self.layout, self.leaps.as_chunks::<UNROLLED>().0);
        let (inland, walls) = (Inland::new(job), self.unmarked.map(|walls| (walls, &job.window)));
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
                for &(distance, (dx, dy)) in group {
                    // Most cells are seen, so that is asked first. Below the last row there are none.
                    if let Some(cell) = cells.get_mut(home.wrapping_add_signed(distance))
                        && *cell == C::UNSEEN
                        && let to = Square::new(from.x + dx, from.y + dy)
                        && (to.x as usize) < layout.width
                        && to.y >= 0
                    {
                        label(walls, cell, to, steps, ring);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn across_seams<C: Cell>(&self, cells: &mut [C], from: Square, steps: u32, ring: &mut Ring<'_>) {
        let shape = Mailbox::open(self.job.window, self.layout);
        for to in self.leaps.iter().filter_map(|&(_, leap)| rules::shift(&shape, from, leap)) {
            let cell = &mut cells[self.layout.index(to)];
            if *cell == C::UNSEEN {
                label(self.unmarked.map(|walls| (walls, &self.job.window)), cell, to, steps, ring);
            }
        }
    }
}

/// Deals with an unseen square that one move from a square at `steps` lands on.
#[inline(always)]
fn label<C: Cell>(walls: Option<(&Bitboard, &Window)>, cell: &mut C, at: Square, steps: u32, ring: &mut Ring<'_>) {
    if walls.is_some_and(|(walls, window)| walls.contains(window.outer(at))) {
        *cell = wall();
    } else {
        *cell = C::new(steps + 1);
        ring.push(at);
    }
}
