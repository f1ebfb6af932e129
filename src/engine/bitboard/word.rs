//! Breadth-first search of a window that fits one register: a chess programmer's bitboards, for any piece.
//!
//! Such a window is a small board, a unit's range or the squares around a near target. There are no tiles to choose, and
//! nothing to allocate but the map. A hop shuffles the columns, rotates each within the window's height, and keeps the
//! squares of its mask:
//!
//! ```text
//!   frontier      moved by (+1, +1)     & landings
//!   . . . 1         . . 1 .               . . . .
//!   . 1 . .         1 . . .               . . . .
//!   . 1 . .         . . 1 .               . . 1 .
//! ```
//!
//! Rides hop one square at a time, all together.

use alloc::vec::Vec;

use fearless_simd::{Level, prelude::*, u8x32, u16x16};
use smallvec::SmallVec;

use super::counter;
use crate::board::{Bitboard, Layout, Window};
use crate::dispatch::{outlined, vectorize};
use crate::engine::Job;
use crate::engine::simd::{self, Chunk, LANES};
use crate::features::{BLOCKED_EDGES, UNWEIGHTED, WRAP};
use crate::map::Grid;
use crate::rules::{self, Hop, Landing, Origin, Over, Stage};
use crate::{MoveKind, Result, Square, limits};

/// The bits of the most squares in a window, and so of its steps and one more.
const SLICES: usize = 9;

pub(crate) fn admits(job: &Job<'_>) -> bool {
    job.window.is_one_tile() && job.is_among(UNWEIGHTED) && job.suits_bitboards()
}

/// The steps to the nearest goal.
pub(crate) fn nearest(job: &Job<'_>, level: Level) -> Option<u32> {
    run(job, None, level)
}

/// Distances the job's window.
pub(crate) fn search(job: &Job<'_>, level: Level) -> Result<Grid> {
    let mut rows = limits::with_capacity(LANES)?;
    run(job, Some(&mut rows), level);
    rows.truncate(job.window.height());
    Ok(Grid::new(
        job.window,
        Layout {
            stride: LANES,
            ..Layout::packed(&job.window)
        },
        rows.into_flattened(),
    ))
}

/// A hop, ready to move a set of squares by.
#[derive(Clone, Copy)]
struct Shuffle<S: Simd> {
    /// For each byte, the one that it comes from.
    bytes: u8x32<S>,
    landings: u16x16<S>,
    down: u32,
    up: u32,
}

impl<S: Simd> Shuffle<S> {
    /// The hop has room in the window, whose squares are `all`.
    #[inline(always)]
    fn new(hop: &Hop<'_>, window: &Window, all: u16x16<S>) -> Shuffle<S> {
        let (simd, (dx, dy)) = (all.simd, hop.offset());
        let mut bytes = simd::column_shuffle(simd, dx);
        if window.x.joined {
            let row = 2 * window.x.len as u8;
            bytes = bytes.min(bytes + row).min(bytes - row);
        }
        let down = (if dy < 0 { dy + window.y.len } else { dy }) as u32;
        let up = if dy == 0 {
            0
        } else {
            window.y.len as u32 - down
        };
        // A move up keeps just the rows that the same rotation down would not.
        let mut landings = all
            & if window.y.joined {
                u16::MAX
            } else {
                u16::MAX << down ^ (dy >> 16) as u16
            };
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

#[inline(always)]
fn is_empty<S: Simd>(squares: u16x16<S>) -> bool {
    outlined!(squares.simd_eq(0).all_true())
}

#[inline(always)]
fn only<S: Simd>(simd: S, at: Square) -> u16x16<S> {
    simd::columns(simd)
        .simd_eq(at.x as u16)
        .select(u16x16::splat(simd, 1 << at.y), u16x16::splat(simd, 0))
}

/// The squares of the window, which are `all`, that are not in a bitboard.
#[inline(always)]
fn outside<S: Simd>(window: &Window, all: u16x16<S>, bitboard: Option<&Bitboard>) -> u16x16<S> {
    let Some(bitboard) = bitboard else {
        return all;
    };
    let mut members = [0; LANES];
    window.read_band(bitboard, 0, &mut members);
    outlined!(all & !u16x16::load_array(all.simd, members))
}

/// The leaps `(±dx, ±dy)`. They share their shuffles, and need no mask: what they move out of the window is never unseen.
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
    most_hops: u32,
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

/// The moves of a job that have room in its window, by kind.
struct Piece<S: Simd> {
    mirrored: SmallVec<[Mirrored<S>; 4]>,
    leaps: SmallVec<[Shuffle<S>; 12]>,
    rides: SmallVec<[Ride<S>; 8]>,
    staged: SmallVec<[Staged<S>; 8]>,
}

impl<S: Simd> Piece<S> {
    #[inline(always)]
    fn empty() -> Piece<S> {
        Piece {
            mirrored: SmallVec::new(),
            leaps: SmallVec::new(),
            rides: SmallVec::new(),
            staged: SmallVec::new(),
        }
    }

    /// Works in place, since a piece is too large to move cheaply. `all` holds the squares of the window.
    #[inline(always)]
    fn add_moves(&mut self, job: &Job<'_>, all: u16x16<S>) {
        let simd = all.simd;
        let none = u16x16::splat(simd, 0);
        if job.facts().is_mirrored && !job.has(BLOCKED_EDGES | WRAP) {
            for mv in job.moves.iter() {
                let (dx, dy) = mv.offset;
                if dx | dy >= 0 && job.has_room(mv) {
                    self.mirrored.push(Mirrored {
                        right: simd::column_shuffle(simd, dx),
                        left: simd::column_shuffle(simd, -dx),
                        dy: dy as u32,
                    });
                }
            }
            return;
        }
        for mv in job.moves.iter().filter(|mv| job.has_room(mv)) {
            let rule = Hop::new(job.rules, mv);
            let hop = Shuffle::new(&rule, &job.window, all);
            if mv.kind == MoveKind::Leap {
                self.leaps.push(hop);
            } else if mv.kind.is_plain() {
                let most_hops = mv.kind.most_hops().unwrap_or(u32::MAX);
                self.rides.push(Ride {
                    hop,
                    most_hops,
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
}

/// All the landings of plain rides from the frontier. They hop together, and go on only from relays.
#[inline(always)]
fn ride<S: Simd>(rides: &mut [Ride<S>], frontier: u16x16<S>, relays: u16x16<S>) -> u16x16<S> {
    let none = u16x16::splat(frontier.simd, 0);
    for ride in rides.iter_mut() {
        ride.rays = frontier;
    }
    let mut landed = none;
    for hops in 0.. {
        let mut reached = none;
        for ride in rides.iter_mut().filter(|ride| hops < ride.most_hops) {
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

/// Returns the steps to the nearest goal, and writes the rows of steps if there is a place for them.
#[inline(never)]
fn run(job: &Job<'_>, rows: Option<&mut Vec<Chunk>>, level: Level) -> Option<u32> {
    vectorize!(level, simd => layers(simd, job, rows))
}

#[inline(always)]
fn layers<S: Simd>(simd: S, job: &Job<'_>, rows: Option<&mut Vec<Chunk>>) -> Option<u32> {
    let window = &job.window;
    let none = u16x16::splat(simd, 0);
    let all = outlined!(simd::whole_tile(simd, window));
    let mut frontier = none;
    for seed in job.inner_seeds() {
        frontier |= outlined!(only(simd, seed.at));
    }
    let reachable = outside(window, all, job.rules.walls()) | frontier;
    let mut goals = none;
    for goal in job.inner_goals() {
        goals |= outlined!(only(simd, goal)) & reachable;
    }
    let [traps, unlandable] = job.rules.dead_ends();
    let expandable = outside(window, all, traps) & outside(window, all, unlandable);
    let has_rides = job.facts().has_rides;
    let passable = outside(
        window,
        all,
        job.rules.board.impassable().filter(|_| has_rides),
    );
    let mut piece = Piece::empty();
    outlined!(piece.add_moves(job, all));

    let mut unseen = reachable & !frontier;
    let mut steps = 0;
    let mut slices = [[u16::MAX; LANES]; SLICES];
    slices[0] = (!reachable).to_array();
    while steps < job.limit && is_empty(goals & !unseen) && !is_empty(frontier) && !is_empty(unseen)
    {
        let mut landed = none;
        for leaps in &piece.mirrored {
            let level =
                simd::shuffled(frontier, leaps.right) | simd::shuffled(frontier, leaps.left);
            landed |= outlined!(level << leaps.dy | level >> leaps.dy);
        }
        for leap in &piece.leaps {
            landed |= outlined!(leap.apply(frontier));
        }
        if has_rides {
            // The relays are the bitboard form of `Rules::may_stop`.
            let relays = passable & !(reachable & !unseen & expandable);
            landed |= outlined!(ride(&mut piece.rides, frontier, relays));
            for staged in &piece.staged {
                landed |= outlined!(staged.landings(frontier, passable, relays));
            }
        }
        steps += 1;
        let slice = &mut slices[counter::slice_of(steps)];
        (u16x16::load_array_ref(simd, slice) ^ unseen).store_array(slice);
        frontier = landed & unseen & expandable;
        unseen &= !landed;
    }
    if let Some(rows) = rows {
        outlined!(decode(&mut slices, unseen, steps, rows));
    }
    (!is_empty(goals & !unseen)).then_some(steps)
}

/// Turns a counter of at most `steps` layers into sixteen rows of cells.
#[inline(always)]
fn decode<S: Simd>(
    slices: &mut [Chunk; SLICES],
    unseen: u16x16<S>,
    steps: u32,
    rows: &mut Vec<Chunk>,
) {
    let simd = unseen.simd;
    for slice in slices.iter_mut() {
        (u16x16::load_array_ref(simd, slice) | unseen).store_array(slice);
    }
    let counts = match steps {
        ..15 => counter::transpose::<_, 4>(simd, |bit| slices[bit]),
        _ => counter::transpose::<_, SLICES>(simd, |bit| slices[bit]),
    };
    let mut cells = [[0; LANES]; LANES];
    for (counts, row) in counts.into_iter().zip(&mut cells) {
        (counts - 1).store_array(row);
    }
    rows.extend_from_slice(&cells);
}
