//! A piece's moves, compiled to shuffles and shifts of one tile.

use fearless_simd::{prelude::*, u8x32, u16x16};
use smallvec::SmallVec;

use super::is_empty;
use crate::MoveKind;
use crate::board::Window;
use crate::dispatch::outlined;
use crate::engine::{Job, simd};
use crate::features::{BLOCKED_EDGES, WRAP};
use crate::rules::{self, Hop, Landing, Origin, Over, Stage};

/// A hop, ready to move a set of squares by.
#[derive(Clone, Copy)]
struct Shuffle<S: Simd> {
    /// For each byte of the result, the index of the byte that it comes from.
    bytes: u8x32<S>,
    landings: u16x16<S>,
    /// The two shifts that together rotate a column.
    down: u32,
    up: u32,
}

impl<S: Simd> Shuffle<S> {
    /// The hop must fit in the window, whose squares are `all`.
    #[inline(always)]
    fn new(hop: &Hop<'_>, window: &Window, all: u16x16<S>) -> Shuffle<S> {
        let simd = all.simd;
        let (dx, dy) = hop.offset();
        let mut bytes = simd::column_shuffle(simd, dx);
        if window.x.joined {
            // A byte index beyond either side of the window wraps: a row's length is added to it or
            // taken from it.
            let row = 2 * window.x.len as u8;
            bytes = bytes.min(bytes + row).min(bytes - row);
        }
        let down = (if dy < 0 { dy + window.y.len } else { dy }) as u32;
        let up = if dy == 0 {
            0
        } else {
            window.y.len as u32 - down
        };
        // Without a seam, drop the rows that the rotation brings round. `dy >> 16` is all ones for
        // a move up, which keeps just the rows that the equal rotation down would drop.
        let rows = if window.y.joined {
            u16::MAX
        } else {
            u16::MAX << down ^ (dy >> 16) as u16
        };
        let mut landings = all & rows;
        if !hop.is_free() {
            landings &= u16x16::load_array(simd, hop.mask(window.corner((0, 0))));
        }
        Shuffle {
            bytes,
            landings,
            down,
            up,
        }
    }

    #[inline(always)]
    fn apply(&self, squares: u16x16<S>) -> u16x16<S> {
        let squares = simd::shuffled(squares, self.bytes);
        (squares << self.down | squares >> self.up) & self.landings
    }
}

/// The leaps `(±dx, ±dy)`. They share their shuffles, and need no mask: a square outside the window
/// is never unseen.
#[derive(Clone, Copy)]
struct Mirrored<S: Simd> {
    right: u8x32<S>,
    left: u8x32<S>,
    dy: u32,
}

/// A ride that may end on any square that it comes to.
#[derive(Clone, Copy)]
struct Ride<S: Simd> {
    hop: Shuffle<S>,
    max_hops: u32,
    /// The squares that its rays have got to.
    rays: u16x16<S>,
}

/// A hopper, or a ride until blocked.
#[derive(Clone, Copy)]
struct Staged<S: Simd> {
    hop: Shuffle<S>,
    stages: &'static [Stage],
    /// Where a ride until blocked comes to rest.
    rests: u16x16<S>,
}

impl<S: Simd> Staged<S> {
    /// The squares on which the move ends. Each stage starts where the one before it landed.
    #[inline(always)]
    fn landings(&self, mut from: u16x16<S>, passable: u16x16<S>, relays: u16x16<S>) -> u16x16<S> {
        let none = u16x16::splat(from.simd, 0);
        for stage in self.stages {
            let mut rays = if stage.from == Origin::Rests {
                from & self.rests
            } else {
                from
            };
            let mut found = none;
            let over = match stage.over {
                Over::Nothing => none,
                Over::Passable => passable,
                Over::Relays => relays,
            };
            while !is_empty(rays) {
                let next = self.hop.apply(rays);
                rays = next & over & !found;
                found |= next;
            }
            from = match stage.to {
                Landing::Ends => found,
                Landing::Rests => found & self.rests,
                Landing::Hurdles => found & !passable,
            };
        }
        from
    }
}

/// The moves of a job that fit in its window, by kind.
pub(super) struct Piece<S: Simd> {
    mirrored: SmallVec<[Mirrored<S>; 4]>,
    leaps: SmallVec<[Shuffle<S>; 12]>,
    rides: SmallVec<[Ride<S>; 8]>,
    staged: SmallVec<[Staged<S>; 8]>,
}

impl<S: Simd> Piece<S> {
    #[inline(always)]
    pub(super) fn empty() -> Piece<S> {
        Piece {
            mirrored: SmallVec::new(),
            leaps: SmallVec::new(),
            rides: SmallVec::new(),
            staged: SmallVec::new(),
        }
    }

    /// Compiles the job's moves in place, since a piece is too large to move cheaply. `all` holds
    /// the squares of the window.
    #[inline(always)]
    pub(super) fn add_moves(&mut self, job: &Job<'_>, all: u16x16<S>) {
        let simd = all.simd;
        let none = u16x16::splat(simd, 0);
        if job.facts().is_mirrored && !job.has(BLOCKED_EDGES | WRAP) {
            for mv in job.moves.iter() {
                let (dx, dy) = mv.offset;
                if dx | dy >= 0 && job.fits(mv) {
                    self.mirrored.push(Mirrored {
                        right: simd::column_shuffle(simd, dx),
                        left: simd::column_shuffle(simd, -dx),
                        dy: dy as u32,
                    });
                }
            }
            return;
        }
        for mv in job.moves.iter().filter(|mv| job.fits(mv)) {
            let rule = Hop::new(job.rules, mv);
            let hop = Shuffle::new(&rule, &job.window, all);
            if mv.kind == MoveKind::Leap {
                self.leaps.push(hop);
            } else if mv.kind.is_plain() {
                let max_hops = mv.kind.max_hops().unwrap_or(u32::MAX);
                self.rides.push(Ride {
                    hop,
                    max_hops,
                    rays: none,
                });
            } else {
                let stages = rules::stages(mv.kind, job.rules.direction);
                let rests = if mv.kind == MoveKind::RideUntilBlocked {
                    u16x16::load_array(simd, rule.rests(job.window.corner((0, 0))))
                } else {
                    none
                };
                self.staged.push(Staged { hop, stages, rests });
            }
        }
    }

    /// The squares that one leap from the frontier reaches.
    #[inline(always)]
    pub(super) fn leap(&self, frontier: u16x16<S>) -> u16x16<S> {
        let mut landed = u16x16::splat(frontier.simd, 0);
        for leaps in &self.mirrored {
            let sideways =
                simd::shuffled(frontier, leaps.right) | simd::shuffled(frontier, leaps.left);
            landed |= outlined!(sideways << leaps.dy | sideways >> leaps.dy);
        }
        for leap in &self.leaps {
            landed |= outlined!(leap.apply(frontier));
        }
        landed
    }

    /// The squares that one ride of any kind from the frontier reaches.
    #[inline(always)]
    pub(super) fn ride(
        &mut self,
        frontier: u16x16<S>,
        passable: u16x16<S>,
        relays: u16x16<S>,
    ) -> u16x16<S> {
        let mut landed = outlined!(plain_rides(&mut self.rides, frontier, relays));
        for staged in &self.staged {
            landed |= outlined!(staged.landings(frontier, passable, relays));
        }
        landed
    }
}

/// All the landings of plain rides from the frontier. The rides hop together, and a ray continues
/// only from a square in `relays`.
#[inline(always)]
fn plain_rides<S: Simd>(
    rides: &mut [Ride<S>],
    frontier: u16x16<S>,
    relays: u16x16<S>,
) -> u16x16<S> {
    let none = u16x16::splat(frontier.simd, 0);
    for ride in rides.iter_mut() {
        ride.rays = frontier;
    }
    let mut landed = none;
    for hops in 0.. {
        let mut reached = none;
        for ride in rides.iter_mut().filter(|ride| hops < ride.max_hops) {
            let next = ride.hop.apply(ride.rays);
            ride.rays = next & relays;
            reached |= next;
        }
        landed |= reached;
        if is_empty(reached & relays) {
            break;
        }
    }
    landed
}
