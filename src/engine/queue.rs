//! Breadth-first search, one square at a time, in three bytes a square. It takes every job without costs or head starts.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use smallvec::SmallVec;

use super::Job;
use super::ridden::Ridden;
use crate::board::{BAND, Bitboard, Span};
use crate::map::{Cell, Grid, Layout};
use crate::moves::Offset;
use crate::rules::{Rules, Visit};
use crate::{Move, MoveKind, Result, Square, Wrap, limits};

/// The most steps that the queue keeps in 16 bits. The next value marks walls while it runs.
pub(super) const MOST_NARROW: u32 = u16::UNSEEN as u32 - 2;

pub(crate) fn search(job: &Job<'_>) -> Result<Grid> {
    job.cropped(|job| {
        let layout = Layout::packed(&job.window);
        let mut cells = limits::filled(layout.width * layout.height, u16::UNSEEN)?;
        let mut room = room(&layout)?;
        let mut ring = Ring::new(&mut room);
        for seed in job.seeds {
            if mem::replace(&mut cells[layout.index(seed.at)], 0) != 0 {
                ring.push(seed.at);
            }
        }
        Search { job, layout, ring, steps: 0, unmarked: job.rules().walls() }.finish(cells)
    })
}

/// Goes on with a search that has labelled every square up to `steps`.
pub(super) fn resume(job: &Job<'_>, layout: Layout, mut cells: Vec<u16>, steps: u32) -> Result<Grid> {
    job.cropped(|job| {
        // The whole window has been paid for already, and a corridor is mostly walls, so all are marked at once.
        if let Some(walls) = job.rules().walls() {
            for y in 0..layout.height {
                for (cell, word) in cells[layout.row(y)].iter_mut().zip(walls.band(y / BAND)) {
                    *cell = if word & 1 << (y % BAND) != 0 { (*cell).min(wall()) } else { *cell };
                }
            }
        }
        let mut room = room(&layout)?;
        let mut search = Search { job, layout, ring: Ring::new(&mut room), steps, unmarked: None };
        search.refill(&cells);
        search.finish(cells)
    })
}

/// Room for the ring, at under a byte a square.
fn room(layout: &Layout) -> Result<Vec<Square>> {
    let area = layout.width * layout.height;
    limits::filled((area / 20).max(area.min(128)).next_power_of_two(), Square::default())
}

/// The squares that wait their turn, as far as a fixed room holds them.
///
/// When they outgrow it, the search finds its layers by reading the whole map. That happens to few layers, as each must
/// be a large share of the board.
#[derive(Default)]
struct Ring<'a> {
    /// A power of two long.
    room: &'a mut [Square],
    head: usize,
    tail: usize,
}

impl<'a> Ring<'a> {
    fn new(room: &'a mut [Square]) -> Ring<'a> {
        Ring { room, head: 0, tail: 0 }
    }

    #[inline(always)]
    fn push(&mut self, at: Square) {
        self.room[self.tail & (self.room.len() - 1)] = at;
        self.tail += 1;
    }

    /// The first square, unless the ring is empty or has overflowed.
    #[inline(always)]
    fn first(&self) -> Option<Square> {
        ((self.tail - self.head).wrapping_sub(1) < self.room.len())
            .then(|| self.room[self.head & (self.room.len() - 1)])
    }

    fn is_empty(&self) -> bool {
        self.head == self.tail
    }
}

/// Labels all that one move reaches from a square with so many steps, and puts it in the ring.
trait Expand<C>: FnMut(&mut [C], Square, u32, &mut Ring<'_>) {}

impl<C, F: FnMut(&mut [C], Square, u32, &mut Ring<'_>)> Expand<C> for F {}

struct Search<'a> {
    job: &'a Job<'a>,
    layout: Layout,
    ring: Ring<'a>,
    /// Every square up to this many steps is labelled, and every square with fewer has been gone on from.
    steps: u32,
    /// The walls, unless the cells show them all.
    unmarked: Option<&'a Bitboard>,
}

impl Search<'_> {
    fn finish(mut self, mut cells: Vec<u16>) -> Result<Grid> {
        if self.run(&mut cells) {
            return Ok(self.into_grid(cells));
        }
        let mut wide = limits::with_capacity(cells.len())?;
        wide.extend(cells.into_iter().map(|cell| if cell == wall::<u16>() { wall() } else { cell.to_wide() }));
        self.run(&mut wide);
        Ok(self.into_grid(wide))
    }

    fn into_grid<C: Cell>(self, mut cells: Vec<C>) -> Grid {
        if self.job.rules().walls().is_some() {
            cells.iter_mut().for_each(|cell| *cell = if *cell == wall() { C::UNSEEN } else { *cell });
        }
        Grid::new(self.job.window, self.layout, cells)
    }

    /// Returns `false` if the next layer's steps do not fit the cells.
    fn run<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        if self.job.facts().is_plain() { self.run_leaps(cells) } else { self.run_any(cells) }
    }

    fn run_any<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        let mut follower = Follower::new(self.job, self.layout);
        self.layers(
            cells,
            #[inline(always)]
            move |cells, from, steps, ring| follower.expand(cells, from, steps, ring),
        )
    }

    /// Plain leaps, each of which is one addition to an index unless it crosses a joined edge.
    fn run_leaps<C: Cell>(&mut self, cells: &mut [C]) -> bool {
        let (job, layout) = (self.job, self.layout);
        let leaps = job.moves.iter().map(|mv| job.direction.offset(mv));
        let mut leaps: SmallVec<[_; 16]> = leaps.map(|leap| (layout.distance(leap), leap)).collect();
        leaps.resize(leaps.len().next_multiple_of(UNROLLED), (0, (0, 0)));
        let (groups, walls) = (leaps.as_chunks().0, self.unmarked);
        if job.board.wrap() == Wrap::None {
            return self.layers(
                cells,
                #[inline(always)]
                move |cells, from, steps, ring| expand_leaps(groups, walls, &layout, cells, from, steps, ring),
            );
        }
        let inland = Inland::new(job);
        self.layers(
            cells,
            #[inline(always)]
            move |cells, from, steps, ring| {
                if inland.contains(from) {
                    return expand_leaps(groups, walls, &layout, cells, from, steps, ring);
                }
                for to in job.moves.iter().filter_map(|mv| job.rules().hop(mv, from)) {
                    let cell = &mut cells[layout.index(to)];
                    if *cell == C::UNSEEN {
                        label(walls, cell, to, steps, ring);
                    }
                }
            },
        )
    }

    fn layers<C: Cell>(&mut self, cells: &mut [C], mut expand: impl Expand<C>) -> bool {
        let (job, layout) = (self.job, self.layout);
        let last = job.limit.min(C::UNSEEN.into() - 2);
        while !self.ring.is_empty() && self.steps < job.limit {
            if job.goals.iter().any(|&goal| cells[layout.index(goal)].into() <= self.steps) {
                break;
            }
            if self.steps == last {
                return false;
            }
            if self.ring.first().is_some() {
                // Looking for goals less often as the search goes on costs at most an eighth more layers.
                let until = if job.goals.is_empty() { last } else { last.min(self.steps + 1 + self.steps / 8) };
                self.drain(cells, until, &mut expand);
            } else {
                self.expand_by_reading(cells, &mut expand);
            }
        }
        true
    }

    /// Goes on from the ring's squares, up to the first one with `until` steps or until the ring overflows.
    #[inline(never)]
    fn drain<C: Cell>(&mut self, cells: &mut [C], until: u32, expand: &mut impl Expand<C>) {
        // Locals, so that they stay in registers.
        let (job, layout, mut ring, mut steps) = (self.job, self.layout, mem::take(&mut self.ring), self.steps);
        let always_expands = !job.rules().has_dead_ends();
        while let Some(from) = ring.first() {
            steps = cells[layout.index(from)].into();
            if steps == until {
                break;
            }
            ring.head += 1;
            if always_expands || job.rules().expands(from) {
                expand(cells, from, steps, &mut ring);
            }
        }
        (self.ring, self.steps) = (ring, steps);
    }

    /// Goes on from the whole of the current layer without the ring, then puts the next layer in it.
    #[cold]
    fn expand_by_reading<C: Cell>(&mut self, cells: &mut [C], expand: &mut impl Expand<C>) {
        for y in 0..self.layout.height {
            for (x, index) in self.layout.row(y).enumerate() {
                let from = Square::new(x as i32, y as i32);
                if cells[index] == C::new(self.steps) && self.job.rules().expands(from) {
                    expand(cells, from, self.steps, &mut self.ring);
                }
            }
        }
        self.steps += 1;
        self.refill(cells);
    }

    /// Makes the ring hold the current layer.
    fn refill<C: Cell>(&mut self, cells: &[C]) {
        (self.ring.head, self.ring.tail) = (0, 0);
        let layer = C::new(self.steps);
        for y in 0..self.layout.height {
            let row = &cells[self.layout.row(y)];
            if row.contains(&layer) {
                let columns = (0..).zip(row).filter(|&(_, &cell)| cell == layer);
                columns.for_each(|(x, _)| self.ring.push(Square::new(x, y as i32)));
            }
        }
    }
}

/// The mark of a wall that the search has met, so that it asks the board only once.
#[inline(always)]
fn wall<C: Cell>() -> C {
    C::new(C::UNSEEN.into() - 1)
}

/// Deals with an unseen square that one move from a square at `steps` lands on.
#[inline(always)]
fn label<C: Cell>(walls: Option<&Bitboard>, cell: &mut C, at: Square, steps: u32, ring: &mut Ring<'_>) {
    if walls.is_some_and(|walls| walls.contains(at)) {
        *cell = wall();
    } else {
        *cell = C::new(steps + 1);
        ring.push(at);
    }
}

/// The squares from which no first hop crosses a seam.
struct Inland {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Inland {
    fn new(job: &Job<'_>) -> Inland {
        let inland =
            |span: Span, reach: u32| if span.joined { reach as i32..span.len - reach as i32 } else { 0..span.len };
        Inland { columns: inland(job.window.x, job.facts().reach.0), rows: inland(job.window.y, job.facts().reach.1) }
    }

    #[inline(always)]
    fn contains(&self, at: Square) -> bool {
        self.columns.contains(&at.x) && self.rows.contains(&at.y)
    }
}

/// Follows any moves by the rule book, after a glance at the cell of each first landing.
struct Follower<'a> {
    rules: Rules<'a>,
    layout: Layout,
    inland: Inland,
    /// Each with the distance to the cell of its first landing, and what that cell can tell.
    moves: SmallVec<[(&'a Move, isize, Glance); 8]>,
    ridden: Ridden,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Glance {
    /// The move is futile unless the cell is unseen.
    Unseen,
    /// It is futile if the cell is a wall or has no more steps than the start: see [`Rules::may_stop`].
    Farther,
    Nothing,
}

impl<'a> Follower<'a> {
    fn new(job: &Job<'a>, layout: Layout) -> Follower<'a> {
        // Rides go over `Pass` and `Trap` squares whatever their cells hold.
        let cells_tell = job.facts().has_rides && job.board.traps().is_none() && !job.board.has_pass();
        let glance = |kind| match kind {
            MoveKind::Leap => Glance::Unseen,
            MoveKind::RideUpTo(_) | MoveKind::Ride if cells_tell => Glance::Farther,
            MoveKind::RideUpTo(_) | MoveKind::Ride => Glance::Nothing,
            MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => Glance::Nothing,
        };
        let moves =
            job.moves.iter().map(|mv| (mv, layout.distance(job.direction.offset(mv)), glance(mv.kind))).collect();
        Follower { rules: job.rules(), layout, inland: Inland::new(job), moves, ridden: Ridden::default() }
    }

    #[inline(always)]
    fn expand<C: Cell>(&mut self, cells: &mut [C], from: Square, steps: u32, ring: &mut Ring<'_>) {
        let Follower { rules, layout, .. } = *self;
        let (home, is_inland, walls) = (layout.index(from), self.inland.contains(from), rules.walls());
        for (index, &(mv, distance, glance)) in self.moves.iter().enumerate() {
            if is_inland {
                // A hop over the left or right edge reads the cell of some other square, and is futile anyway.
                let Some(&cell) = cells.get(home.wrapping_add_signed(distance)) else { continue };
                match glance {
                    Glance::Unseen if cell != C::UNSEEN => continue,
                    Glance::Farther if cell.into() <= steps || cell == wall() => continue,
                    _ => {}
                }
            }
            // Plain rides are short enough by `may_stop` alone.
            let (mut relays, is_plain) = (0, glance == Glance::Farther || mv.kind == MoveKind::Ride);
            rules.follow(
                mv,
                from,
                #[inline(always)]
                |at, visit| {
                    let cell = &mut cells[layout.index(at)];
                    match visit {
                        Visit::End if *cell == C::UNSEEN => label(walls, cell, at, steps, ring),
                        Visit::End => {}
                        Visit::Relay => {
                            relays += 1;
                            let may_stop = || rules.may_stop(mv, (from, steps), (at, (*cell).into()));
                            return if is_plain || mv.kind.most_hops().is_some() {
                                !may_stop()
                            } else {
                                relays <= Ridden::UNRECORDED
                                    || (!may_stop() && self.ridden.goes_on(rules, (index, mv), from, at))
                            };
                        }
                    }
                    true
                },
            );
        }
    }
}

const UNROLLED: usize = 4;

/// Each leap comes with the distance between the cells of its ends. Leaps of no length fill up the last group.
#[inline(always)]
fn expand_leaps<C: Cell>(
    groups: &[[(isize, Offset); UNROLLED]],
    walls: Option<&Bitboard>,
    layout: &Layout,
    cells: &mut [C],
    from: Square,
    steps: u32,
    ring: &mut Ring<'_>,
) {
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
