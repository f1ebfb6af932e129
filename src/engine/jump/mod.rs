//! Jump point search: A* that queues only the squares where a shortest route may have to turn.
//!
//! Of the many equal routes over open ground it follows one: first a *sweep*, which is diagonal or, for the wazir, along
//! a column, and then a straight *scan*. A scan reads a word of walls at a time, and stops where a wall beside it ends:
//!
//! ```text
//!   . . . # # . .      A scan from S stops at J, from where the squares behind the wall come into view.
//!   S → → → → J .
//! ```
//!
//! The squares of a sweep are not queued. The method is that of D. Harabor and A. Grastien: "Online Graph Pruning for
//! Pathfinding on Grid Maps", 2011, and "Improving Jump Point Search", 2014.
//!
//! The pruning needs a diagonal to cost more than one straight move and less than two. So routes of equal steps are
//! compared by a second length, in which they cost 3 and 2. Scans and sweeps that run far from the goal are cut short and
//! queued, so that a near question does not read a large open board.

mod blocks;
mod walker;

use alloc::vec::Vec;

use self::blocks::{Block, Blocks, SIDE};
use self::walker::Gait;
pub(crate) use self::walker::Walker;
use super::scalar::Frontier;
use super::{Arrival, Job, Scout};
use crate::features::{BLOCKED, Features, LEGS, LIMIT, MOVE_COSTS, PASSES, STOPS};
use crate::map::{Route, SquareMap};
use crate::moves::Offset;
use crate::rules::{Guide, MOST_GUIDING};
use crate::{Result, Square, limits};

/// The rough cycles for taking a square from the frontier, for offering it one, and for a word of a scan.
const TAKE_CYCLES: u64 = 100;
const OFFER_CYCLES: u64 = 50;
const WORD_CYCLES: u64 = 12;

/// A scan is cut short after this many words.
const MOST_WORDS: u32 = 8;

/// Steps in the high half, and the second length in the low one.
type Length = u64;

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct JumpRoom {
    blocks: Blocks,
    points: SquareMap<Point>,
    frontier: Frontier,
    corners: Vec<Square>,
}

#[derive(Clone, Copy)]
struct Point {
    length: Length,
    /// The index of the point that a sweep and a scan lead here from.
    parent: u32,
    /// A [`bit`] for each direction in which such a route arrives, and for those that have yet to be gone on with.
    arrivals: u16,
    pending: u16,
}

#[inline(always)]
fn bit((dx, dy): Offset) -> u16 {
    1 << (3 * dy + dx + 4)
}

pub(crate) struct Jump<'a> {
    job: &'a Job<'a>,
    guide: Guide<'a>,
    walker: Walker,
    room: &'a mut JumpRoom,
    arrival: Arrival,
    spent: u64,
    /// The least and the greatest coordinate of the goals along each axis.
    goals: [(i32, i32); 2],
    /// The point that is being gone on from, and the turn at which its sweeps are cut short.
    parent: u32,
    horizon: u32,
    /// No route takes fewer steps.
    least: u32,
}

impl<'a> Jump<'a> {
    /// Whether it can do a job of this piece. It keeps one bitboard, so legs must be blocked by just the walls.
    pub(crate) fn admits(job: &Job<'_>, walker: Walker) -> bool {
        let supported: Features =
            BLOCKED | LEGS | MOVE_COSTS | LIMIT | (STOPS | PASSES).when(walker.gait != Gait::NoCorners);
        let board = job.rules.board;
        job.is_among(supported)
            && matches!((job.seeds.len(), job.goals.len()), (1, 1..=MOST_GUIDING))
            && !board.is_huge()
    }

    pub(crate) fn new(job: &'a Job<'a>, guide: Guide<'a>, walker: Walker, room: &'a mut JumpRoom) -> Result<Jump<'a>> {
        room.blocks.renew(job.rules.board)?;
        room.points.clear();
        room.frontier.clear();
        let extent = |axis: fn(&Square) -> i32| {
            job.goals.iter().map(axis).fold((i32::MAX, 0), |(a, b), at| (at.min(a), at.max(b)))
        };
        let (goals, start) = ([extent(|at| at.x), extent(|at| at.y)], job.seeds[0].at);
        let least = guide.ahead_of_start(start).0;
        room.points.get_or_insert(start, Point { length: 0, parent: 0, arrivals: u16::MAX, pending: bit((0, 0)) })?;
        room.frontier.push((least, 0), 0)?;
        Ok(Jump { job, guide, walker, room, arrival: Arrival::new(job), spent: 0, goals, parent: 0, horizon: 0, least })
    }

    /// Offers a square a route that arrives in this direction.
    #[inline(never)]
    fn offer(&mut self, at: Square, length: Length, direction: Offset) -> Result<()> {
        self.spent += OFFER_CYCLES;
        let blank = Point { length: Length::MAX, parent: 0, arrivals: 0, pending: 0 };
        let (index, point) = self.room.points.entry(at, blank)?;
        if length < point.length {
            *point = Point { length, parent: self.parent, ..blank };
        } else if length > point.length || point.arrivals & bit(direction) != 0 {
            return Ok(());
        }
        let is_queued = point.pending != 0;
        point.arrivals |= bit(direction);
        point.pending |= bit(direction);
        let (steps, (ahead, tie)) = ((length >> 32) as u32, self.guide.ahead(at));
        if ahead == 0 && steps <= self.job.limit {
            self.arrival.note(steps, at);
        }
        match steps.saturating_add(ahead) {
            turn if turn <= self.job.limit && !is_queued => self.room.frontier.push((turn, tie), index as u64),
            _ => Ok(()),
        }
    }

    /// The length after so many moves of one kind. It stops growing far beyond any steps that a caller is given.
    #[inline(always)]
    fn after(&self, length: Length, moves: u32, is_diagonal: bool) -> Length {
        let (steps, second) = if is_diagonal { (self.walker.diagonal, 3) } else { (self.walker.straight, 2) };
        (length + u64::from(moves) * (u64::from(steps) << 32 | second)).min(1 << 63)
    }

    /// Scans from a square along an axis, up or down it, and offers the square where that stops unless it is a wall.
    #[inline(always)]
    fn scan<const AXIS: usize>(&mut self, from: Square, length: Length, sign: i32) -> Result<()> {
        let along = |moves: i32| {
            if AXIS == 0 {
                Square::new(from.x + sign * moves, from.y)
            } else {
                Square::new(from.x, from.y + sign * moves)
            }
        };
        let (mut moves, mut words, is_king) = (0, 0, self.walker.gait == Gait::King);
        let mut is_open = loop {
            let (block, place) = self.room.blocks.at(self.job.rules.board, along(moves + 1));
            let (lines, own) = (&block[AXIS], place[1 - AXIS]);
            // Turned so that the scan goes up from bit 0, which is the first square that it enters.
            let (stops, walls, room) = stops(lines, own, place[AXIS] as u32, sign > 0, is_king);
            words += 1;
            if stops < room {
                moves += stops as i32 + 1;
                break !walls;
            }
            moves += room as i32;
            if words == MOST_WORDS {
                break true;
            }
        };
        self.spent += u64::from(words) * WORD_CYCLES;
        let (own, across) = if AXIS == 0 { (from.x, from.y) } else { (from.y, from.x) };
        if (self.goals[1 - AXIS].0..=self.goals[1 - AXIS].1).contains(&across) {
            for goal in self.job.goals {
                let ahead = sign * (if AXIS == 0 { goal.x } else { goal.y } - own);
                if (1..=moves).contains(&ahead) && along(ahead) == *goal {
                    (moves, is_open) = (ahead, true);
                }
            }
        }
        let direction = if AXIS == 0 { (sign, 0) } else { (0, sign) };
        if is_open { self.offer(along(moves), self.after(length, moves as u32, false), direction) } else { Ok(()) }
    }

    /// The scans that go out from a square of a sweep.
    #[inline(always)]
    fn scan_sides(&mut self, at: Square, length: Length, (dx, dy): Offset) -> Result<()> {
        self.scan::<0>(at, length, if dx == 0 { 1 } else { dx })?;
        if dx == 0 { self.scan_line(at, length, (-1, 0)) } else { self.scan::<1>(at, length, dy) }
    }

    #[inline(never)]
    fn scan_line(&mut self, from: Square, length: Length, (dx, dy): Offset) -> Result<()> {
        if dy == 0 { self.scan::<0>(from, length, dx) } else { self.scan::<1>(from, length, dy) }
    }

    /// A [`bit`] for each wall around a square.
    #[inline(always)]
    fn walls_around(&mut self, at: Square) -> u16 {
        let ([rows, _], [x, y]): (&Block, _) = self.room.blocks.at(self.job.rules.board, at);
        let row = |y: usize| (rows[y % 64] >> (x - 1) & 7) as u16;
        row(y - 1) | row(y) << 3 | row(y + 1) << 6
    }

    /// `walls` are those around `at`.
    #[inline(never)]
    fn sweep(&mut self, mut at: Square, mut length: Length, (dx, dy): Offset, mut walls: u16) -> Result<()> {
        let legs = if self.walker.gait == Gait::NoCorners { bit((dx, 0)) | bit((0, dy)) } else { 0 };
        // A king may turn round a wall that it has just passed.
        let behind = if self.walker.gait == Gait::King { bit((-dx, 0)) | bit((0, -dy)) } else { 0 };
        for moves in 1u32.. {
            if walls & (bit((dx, dy)) | legs) != 0 {
                break;
            }
            (at, length) = (Square::new(at.x + dx, at.y + dy), self.after(length, 1, dx != 0));
            walls = self.walls_around(at);
            let is_goal = (self.goals[0].0..=self.goals[0].1).contains(&at.x) && self.job.goals.contains(&at);
            let turn = || {
                ((length >> 32) as u32)
                    .saturating_add(self.guide.over((self.goals[0].0 - at.x, self.goals[1].0 - at.y)))
            };
            if is_goal || walls & behind != 0 || (moves % 4 == 0 && turn() > self.horizon) {
                return self.offer(at, length, (dx, dy));
            }
            self.scan_sides(at, length, (dx, dy))?;
        }
        Ok(())
    }

    /// Goes on from a point in every direction that its arrivals call for.
    fn expand(&mut self, at: Square, length: Length, mut arrivals: u16) -> Result<()> {
        let (walls, gait, mut ways) = (self.walls_around(at), self.walker.gait, 0);
        let is_wall = |offset: Offset| walls & bit(offset) != 0;
        while arrivals != 0 {
            let (dx, dy) = direction(&mut arrivals);
            ways |= bit((dx, dy));
            if (dx, dy) == (0, 0) {
                ways = if gait == Gait::Wazir { 0b010_101_010 } else { 0b111_101_111 };
            } else if gait == Gait::Wazir && dx == 0 {
                ways |= bit((1, 0)) | bit((-1, 0));
            } else if dx * dy != 0 {
                ways |= bit((dx, 0)) | bit((0, dy));
                for (wall, way) in [((-dx, 0), (-dx, dy)), ((0, -dy), (dx, -dy))] {
                    ways |= if gait == Gait::King && is_wall(wall) { bit(way) } else { 0 };
                }
            } else {
                for (x, y) in [(dy, dx), (-dy, -dx)] {
                    ways |= match gait {
                        Gait::King if is_wall((x, y)) => bit((x + dx, y + dy)),
                        Gait::NoCorners if is_wall((x - dx, y - dy)) => bit((x, y)) | bit((x + dx, y + dy)),
                        Gait::Wazir if is_wall((x - dx, y - dy)) => bit((x, y)),
                        _ => 0,
                    };
                }
            }
        }
        ways &= !walls;
        while ways != 0 {
            match direction(&mut ways) {
                (dx, dy) if dy != 0 && (dx != 0 || gait == Gait::Wazir) => self.sweep(at, length, (dx, dy), walls)?,
                line => self.scan_line(at, length, line)?,
            }
        }
        Ok(())
    }
}

/// Takes the lowest [`bit`] out of a set.
#[inline(always)]
fn direction(set: &mut u16) -> Offset {
    let place = set.trailing_zeros() as i32;
    *set &= *set - 1;
    (place % 3 - 1, place / 3 - 1)
}

/// For a scan that enters a line at a place: how many squares it passes before it stops, whether it stops at a wall, and
/// how many the block has for it.
#[inline(always)]
fn stops(lines: &[u64; 64], own: usize, place: u32, is_up: bool, is_king: bool) -> (u32, bool, u32) {
    let (walls, a, b) = (lines[own], lines[(own + 63) % 64], lines[(own + 1) % 64]);
    // A king turns beside the last square of a wall, and the others beside the first one after it.
    let ends = |line: u64| match (is_up, is_king) {
        (true, true) => line & !(line >> 1),
        (true, false) => line << 1 & !line,
        (false, true) => line & !(line << 1),
        (false, false) => line >> 1 & !line,
    };
    let all = walls | ends(a) | ends(b);
    if is_up {
        let passed = (all >> place).trailing_zeros();
        (passed, walls >> place >> (passed % 64) & 1 != 0, SIDE as u32 + 1 - place)
    } else {
        let passed = (all << (63 - place)).leading_zeros();
        (passed, walls << (63 - place) << (passed % 64) >> 63 != 0, place)
    }
}

impl Scout for Jump<'_> {
    fn run(&mut self, cycles: u64) -> Result<bool> {
        while self.spent < cycles {
            let Some((turn, index)) = self.room.frontier.pop().filter(|&(turn, _)| !self.arrival.is_final(turn)) else {
                return Ok(true);
            };
            let (at, point) = self.room.points.entry_mut(index as usize);
            let (length, arrivals) = (point.length, core::mem::take(&mut point.pending));
            let slack = turn.saturating_sub(self.least) / 2 + 4 * u32::from(self.walker.diagonal);
            (self.parent, self.horizon, self.spent) =
                (index as u32, turn.saturating_add(slack), self.spent + TAKE_CYCLES);
            if arrivals != 0 {
                self.expand(at, length, arrivals)?;
            }
        }
        Ok(false)
    }

    fn spent(&self) -> u64 {
        self.spent
    }

    fn still_needed(&self) -> u64 {
        0
    }

    fn arrival(&self) -> Option<(u32, Square)> {
        self.arrival.best
    }

    fn route(&mut self, end: Square) -> Result<Route> {
        let JumpRoom { points, corners, .. } = &mut *self.room;
        corners.clear();
        let mut index = points.index_of(end).unwrap_or(0);
        while index != 0 {
            let (at, point) = points.entries()[index];
            limits::push(corners, at)?;
            index = point.parent as usize;
        }
        corners.push(self.job.seeds[0].at);
        corners.reverse();
        self.walker.route(self.job.rules.board, corners)
    }
}
