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
use crate::board::{Layout, Window};
use crate::dispatch::vectorize;
use crate::engine::Job;
use crate::engine::simd::{self, Chunk, LANES};
use crate::features::{BARS, UNWEIGHTED, WRAP};
use crate::map::Grid;
use crate::rules::{self, Hop, Landing, Origin, Over};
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

/// Labels the job's window.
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
    squares.simd_eq(0).all_true()
}

#[inline(always)]
fn only<S: Simd>(simd: S, at: Square) -> u16x16<S> {
    simd::columns(simd)
        .simd_eq(at.x as u16)
        .select(u16x16::splat(simd, 1 << at.y), u16x16::splat(simd, 0))
}

/// A move that is more than a leap.
#[derive(Clone, Copy)]
struct Rays<S: Simd> {
    shift: Shuffle<S>,
    /// For a plain ride the squares that its rays have got to, and for one until blocked those where it comes to rest.
    squares: u16x16<S>,
    kind: MoveKind,
}

/// All the landings of rides from the frontier.
#[inline(always)]
fn ride<S: Simd>(
    job: &Job<'_>,
    rides: &mut [Rays<S>],
    [frontier, passable, relays]: [u16x16<S>; 3],
) -> u16x16<S> {
    let none = u16x16::splat(frontier.simd, 0);
    let (mut landed, mut going, mut hops) = (none, frontier, 0);
    while !is_empty(going) {
        (going, hops) = (none, hops + 1);
        for Rays {
            shift,
            squares: rays,
            kind,
        } in rides.iter_mut().filter(|ride| ride.kind.is_plain())
        {
            let next = shift.apply(if hops == 1 { frontier } else { *rays });
            *rays = if kind.most_hops() == Some(hops) {
                none
            } else {
                next & relays
            };
            (landed, going) = (landed | next, going | *rays);
        }
    }
    for Rays {
        shift,
        squares: rests,
        kind,
    } in rides.iter().filter(|ride| !ride.kind.is_plain())
    {
        let mut from = frontier;
        for stage in rules::stages(*kind, job.rules.direction) {
            let (mut rays, mut found) = (
                if stage.from == Origin::Rests {
                    from & *rests
                } else {
                    from
                },
                none,
            );
            let over = match stage.over {
                Over::Nothing => none,
                Over::Passable => passable,
                Over::Relays => relays,
            };
            while !is_empty(rays) {
                let next = shift.apply(rays);
                (rays, found) = (next & over & !found, found | next);
            }
            from = match stage.to {
                Landing::Ends => found,
                Landing::Rests => found & *rests,
                Landing::Hurdles => found & !passable,
            };
        }
        landed |= from;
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
    let (rules, corner, none, all) = (
        job.rules,
        job.window.corner((0, 0)),
        u16x16::splat(simd, 0),
        simd::whole_tile(simd, &job.window),
    );
    let (mut frontier, mut goals) = (none, none);
    for seed in job.inner_seeds() {
        frontier |= only(simd, seed.at);
    }
    for goal in job.inner_goals() {
        goals |= only(simd, goal);
    }
    let labelled = all & u16x16::load_array(simd, rules.labelled(corner)) | frontier;
    let expandable = u16x16::load_array(simd, rules.expanded(corner));

    let (mut leaps, mut rides, mut passable) =
        (SmallVec::<[_; 12]>::new(), SmallVec::<[_; 8]>::new(), all);
    // Mirror images share their shuffles, and what they move out of the window is never unseen.
    let (mut mirrored, is_mirrored) = (
        SmallVec::<[_; 4]>::new(),
        job.facts().is_mirrored && !job.has(BARS | WRAP),
    );
    for mv in job
        .moves
        .iter()
        .filter(|mv| is_mirrored && mv.offset.0 | mv.offset.1 >= 0 && job.has_room(mv))
    {
        let (dx, dy) = mv.offset;
        mirrored.push((
            simd::column_shuffle(simd, dx),
            simd::column_shuffle(simd, -dx),
            dy as u32,
        ));
    }
    for mv in job
        .moves
        .iter()
        .take_while(|_| !is_mirrored)
        .filter(|mv| job.has_room(mv))
    {
        let (hop, kind) = (Hop::new(rules, mv), mv.kind);
        let shift = Shuffle::new(&hop, &job.window, all);
        match kind {
            MoveKind::Leap => leaps.push(shift),
            MoveKind::RideUntilBlocked => {
                rides.push(Rays {
                    shift,
                    squares: u16x16::load_array(simd, hop.rests(corner)),
                    kind,
                });
            }
            _ => rides.push(Rays {
                shift,
                squares: none,
                kind,
            }),
        }
    }
    let (mirrored, leaps, rides) = (&mirrored[..], &leaps[..], &mut rides[..]);
    if !rides.is_empty() {
        passable &= u16x16::load_array(simd, rules.board.outside(rules.board.impassable(), corner));
    }

    let (mut unseen, mut steps, mut slices) =
        (labelled & !frontier, 0, [[u16::MAX; LANES]; SLICES]);
    (slices[0], goals) = ((!labelled).to_array(), goals & labelled);
    while steps < job.limit && is_empty(goals & !unseen) && !is_empty(frontier) && !is_empty(unseen)
    {
        let mut landed = none;
        for &(right, left, dy) in mirrored {
            let level = simd::shuffled(frontier, right) | simd::shuffled(frontier, left);
            landed |= level << dy | level >> dy;
        }
        for leap in leaps {
            landed |= leap.apply(frontier);
        }
        if !rides.is_empty() {
            // The relays are the bitboard form of `Rules::may_stop`.
            landed |= ride(
                job,
                rides,
                [
                    frontier,
                    passable,
                    passable & !(labelled & !unseen & expandable),
                ],
            );
        }
        steps += 1;
        let slice = &mut slices[counter::slice_of(steps)];
        (u16x16::load_array_ref(simd, slice) ^ unseen).store_array(slice);
        (frontier, unseen) = (landed & unseen & expandable, unseen & !landed);
    }
    if let Some(rows) = rows {
        for slice in &mut slices {
            (u16x16::load_array_ref(simd, slice) | unseen).store_array(slice);
        }
        let counts = match steps {
            ..15 => counter::transpose::<_, 4>(simd, &slices, 1),
            _ => counter::transpose::<_, SLICES>(simd, &slices, 1),
        };
        let mut cells = [[0; LANES]; LANES];
        for (counts, row) in counts.into_iter().zip(&mut cells) {
            (counts - 1).store_array(row);
        }
        rows.extend_from_slice(&cells);
    }
    (!is_empty(goals & !unseen)).then_some(steps)
}
