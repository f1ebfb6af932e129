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

use self::blocks::{Blocks, Place, SIDE};
use self::walker::Gait;
pub(crate) use self::walker::Walker;
use super::scalar::Frontier;
use super::{Arrival, Job, Scout};
use crate::features::{BLOCKED, Features, LEGS, LIMIT, MOVE_COSTS, PASSES, STOPS};
use crate::map::{Route, SquareMap};
use crate::moves::Offset;
use crate::rules::{Guide, MOST_GUIDING};
use crate::{Result, Square, limits};

/// The rough cycles for taking a square from the frontier, for offering it one, and for a square of a sweep.
const TAKE_CYCLES: u64 = 150;
const OFFER_CYCLES: u64 = 50;
const SWEEP_CYCLES: u64 = 16;

/// No square board has more blocks. A strip that has would take many times its own memory for them.
const MOST_BLOCKS: u64 = 1 << 17;

/// A sweep is cut short once it has lost so many diagonal moves against the best that is still possible.
const SLACK: u32 = 4;

/// That is checked after so many moves, and then each time after twice as many.
const CHECK: u32 = 8;

/// Steps in the high half, and the second length in the low one.
type Length = u64;

/// Lengths stop growing here, far beyond any steps that a caller is given.
const MOST_LENGTH: Length = 1 << 62;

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
    /// The direction in which that route arrives, until the search has gone on from here.
    arrival: Option<(i8, i8)>,
}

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
        let supported: Features = BLOCKED
            | LEGS
            | MOVE_COSTS
            | LIMIT
            | (STOPS | PASSES).when(walker.gait != Gait::NoCorners);
        let board = job.rules.board;
        job.is_among(supported)
            && matches!((job.seeds.len(), job.goals.len()), (1, 1..=MOST_GUIDING))
            && !board.is_huge()
            && blocks::count(board).1 <= MOST_BLOCKS
    }

    pub(crate) fn new(
        job: &'a Job<'a>,
        guide: Guide<'a>,
        walker: Walker,
        room: &'a mut JumpRoom,
    ) -> Result<Jump<'a>> {
        room.blocks
            .renew(job.rules.board, walker.gait == Gait::King)?;
        room.frontier.clear();
        let extent = |axis: fn(&Square) -> i32| {
            job.goals
                .iter()
                .map(axis)
                .fold((i32::MAX, 0), |(a, b), at| (at.min(a), at.max(b)))
        };
        let (goals, start) = ([extent(|at| at.x), extent(|at| at.y)], job.seeds[0].at);
        let least = guide.ahead_of_start(start).0;
        room.points.get_or_insert(
            start,
            Point {
                length: 0,
                parent: 0,
                arrival: Some((0, 0)),
            },
        )?;
        room.frontier.push((least, 0), 0)?;
        Ok(Jump {
            job,
            guide,
            walker,
            room,
            arrival: Arrival::new(job),
            spent: 0,
            goals,
            parent: 0,
            horizon: 0,
            least,
        })
    }

    /// Offers a square a route that arrives in this direction.
    #[inline(never)]
    fn offer(&mut self, at: Square, length: Length, (dx, dy): Offset) -> Result<()> {
        self.spent += OFFER_CYCLES;
        let (index, point) = self.room.points.entry(
            at,
            Point {
                length: Length::MAX,
                parent: 0,
                arrival: None,
            },
        )?;
        if length >= point.length {
            return Ok(());
        }
        *point = Point {
            length,
            parent: self.parent,
            arrival: Some((dx as i8, dy as i8)),
        };
        let (steps, (ahead, tie)) = ((length >> 32) as u32, self.guide.ahead(at));
        match steps.saturating_add(ahead) {
            turn if turn > self.job.limit => Ok(()),
            turn if ahead > 0 => self.room.frontier.push((turn, tie), index as u64),
            _ => {
                self.arrival.note(steps, at);
                Ok(())
            }
        }
    }

    /// The length after so many moves of one kind.
    fn after(&self, length: Length, moves: u32, is_diagonal: bool) -> Length {
        let (steps, second) = if is_diagonal {
            (self.walker.diagonal, 3)
        } else {
            (self.walker.straight, 2)
        };
        (length + u64::from(moves) * (u64::from(steps) << 32 | second)).min(MOST_LENGTH)
    }

    /// Scans from a square along an axis, up or down it, and offers the square where that stops unless it is a wall.
    #[inline(always)]
    fn scan<const AXIS: usize>(
        &mut self,
        from: Square,
        place: Place,
        length: Length,
        is_up: bool,
    ) -> Result<()> {
        let (mut moves, mut is_open) =
            self.room
                .blocks
                .scan::<AXIS>(self.job.rules.board, (from, place), is_up)?;
        let (sign, (least, most)) = (if is_up { 1 } else { -1 }, self.goals[1 - AXIS]);
        let (direction, across) = if AXIS == 0 {
            ((sign, 0), from.y)
        } else {
            ((0, sign), from.x)
        };
        let along = |moves: u32| {
            Square::new(
                from.x + direction.0 * moves as i32,
                from.y + direction.1 * moves as i32,
            )
        };
        if (across - least) as u32 <= (most - least) as u32 {
            for goal in self.job.goals {
                let ahead =
                    ((goal.x - from.x) * direction.0 + (goal.y - from.y) * direction.1) as u32;
                if (1..=moves).contains(&ahead) && along(ahead) == *goal {
                    (moves, is_open) = (ahead, true);
                }
            }
        }
        if is_open {
            self.offer(along(moves), self.after(length, moves, false), direction)
        } else {
            Ok(())
        }
    }

    /// Its first move can be made.
    #[inline(never)]
    fn sweep<const DX: i32, const DY: i32>(
        &mut self,
        (mut at, mut place): (Square, Place),
        mut length: Length,
    ) -> Result<()> {
        let (gait, step, mut moves) = (self.walker.gait, self.after(0, 1, DX != 0), 0u32);
        // A king may turn round a wall that it has just passed.
        let (ahead, behind) = (
            gait.needs((DX, DY)),
            if gait == Gait::King {
                bit((-DX, 0)) | bit((0, -DY))
            } else {
                0
            },
        );
        let scans = [(0, DX >= 0), if DX == 0 { (0, false) } else { (1, DY > 0) }];
        let next = |[x, y]: [u32; 2]| [x.wrapping_add_signed(DX), y.wrapping_add_signed(DY)];
        // How many moves along an axis lead level with the goals, and how many stay in the block.
        let to_goals = |at: i32, sign: i32, (least, most): (i32, i32)| match sign {
            1 if at <= most => (least - at).max(0) as u32,
            -1 if at >= least => (at - most).max(0) as u32,
            _ => u32::MAX,
        };
        let room = |at: u32, sign: i32| {
            if sign == 0 {
                SIDE
            } else if sign > 0 {
                SIDE - at
            } else {
                at - 1
            }
        };
        loop {
            (at, place.within, moves) = (
                Square::new(at.x + DX, at.y + DY),
                next(place.within),
                moves + 1,
            );
            if place.within.iter().any(|at| !(1..=SIDE).contains(at)) {
                place = self.room.blocks.place(self.job.rules.board, at)?;
            }
            // At most squares nothing happens, and a glance shows it.
            let level = to_goals(at.x, DX, self.goals[0]).min(to_goals(at.y, DY, self.goals[1]));
            let most = level
                .min(CHECK.wrapping_sub(moves) % (2 * CHECK))
                .min(room(place.within[0], DX).min(room(place.within[1], DY)));
            let (block, mut quiet) = (&self.room.blocks.blocks[place.block], 0);
            let (walls, hopes) = loop {
                let hope = |(axis, is_up)| block.is_hopeful(place.within, axis, is_up);
                let (walls, hopes) = (
                    block.walls_around(place.within),
                    [hope(scans[0]), hope(scans[1])],
                );
                if (quiet == most) | (walls & (ahead | behind) != 0) | hopes[0] | hopes[1] {
                    break (walls, hopes);
                }
                (place.within, quiet) = (next(place.within), quiet + 1);
            };
            (at, moves) = (
                Square::new(at.x + DX * quiet as i32, at.y + DY * quiet as i32),
                moves + quiet,
            );
            length = (length + u64::from(1 + quiet) * step).min(MOST_LENGTH);
            self.spent += u64::from(1 + quiet) * SWEEP_CYCLES;

            let is_level = quiet == level;
            let turn = || ((length >> 32) as u32).saturating_add(self.guide.ahead(at).0);
            if (is_level && self.job.goals.contains(&at))
                || walls & behind != 0
                || (moves % (2 * CHECK) == CHECK && turn() > self.horizon)
            {
                return self.offer(at, length, (DX, DY));
            }
            if hopes[0] | is_level {
                self.scan::<0>(at, place, length, DX >= 0)?;
            }
            if hopes[1] | is_level {
                if DX == 0 {
                    self.scan::<0>(at, place, length, false)
                } else {
                    self.scan::<1>(at, place, length, DY > 0)
                }?;
            }
            if walls & ahead != 0 {
                return Ok(());
            }
        }
    }

    /// Goes on from a point in every direction that its arrival calls for.
    fn expand(&mut self, at: Square, length: Length, (dx, dy): Offset) -> Result<()> {
        let (place, gait) = (
            self.room.blocks.place(self.job.rules.board, at)?,
            self.walker.gait,
        );
        let block = &self.room.blocks.blocks[place.block];
        let walls = block.walls_around(place.within);
        let forced = |wall: Offset, ways: u16| ways * u16::from(walls & bit(wall) != 0);
        let beside = |(x, y): Offset| match gait {
            Gait::King => forced((x, y), bit((x + dx, y + dy))),
            Gait::NoCorners => forced((x - dx, y - dy), bit((x, y)) | bit((x + dx, y + dy))),
            Gait::Wazir => forced((x - dx, y - dy), bit((x, y))),
        };
        let turns = match (dx, dy, gait) {
            (0, 0, Gait::Wazir) => 0b010_101_010,
            (0, 0, _) => 0b111_101_111,
            (0, _, Gait::Wazir) => bit((1, 0)) | bit((-1, 0)),
            (0, ..) | (_, 0, _) => beside((dy, dx)) | beside((-dy, -dx)),
            (.., Gait::King) => {
                bit((dx, 0))
                    | bit((0, dy))
                    | forced((-dx, 0), bit((-dx, dy)))
                    | forced((0, -dy), bit((dx, -dy)))
            }
            _ => bit((dx, 0)) | bit((0, dy)),
        };
        // A scan that is sure to stop at a wall could still pass a goal.
        let is_level = |at: i32, (least, most): (i32, i32)| (least..=most).contains(&at);
        let futile = |axis, is_up, way: Offset, is_level: bool| {
            bit(way) * u16::from(!(block.is_hopeful(place.within, axis, is_up) | is_level))
        };
        let [row, column] = [
            is_level(at.y, self.goals[1]),
            is_level(at.x, self.goals[0]) | (gait == Gait::Wazir),
        ];
        let futile = futile(0, false, (-1, 0), row)
            | futile(0, true, (1, 0), row)
            | futile(1, false, (0, -1), column)
            | futile(1, true, (0, 1), column);
        let mut ways = (turns | bit((dx, dy))) & !(walls | futile | bit((0, 0)));
        while ways != 0 {
            let (way, from) = (ways.trailing_zeros(), (at, place));
            match way {
                3 | 5 => self.scan::<0>(at, place, length, way == 5),
                1 | 7 if gait != Gait::Wazir => self.scan::<1>(at, place, length, way == 7),
                _ if walls & gait.needs((way as i32 % 3 - 1, way as i32 / 3 - 1)) != 0 => Ok(()),
                0 => self.sweep::<-1, -1>(from, length),
                1 => self.sweep::<0, -1>(from, length),
                2 => self.sweep::<1, -1>(from, length),
                6 => self.sweep::<-1, 1>(from, length),
                7 => self.sweep::<0, 1>(from, length),
                _ => self.sweep::<1, 1>(from, length),
            }?;
            ways &= ways - 1;
        }
        Ok(())
    }
}

impl Gait {
    /// A [`bit`] for each square that a move needs to be open.
    fn needs(self, (dx, dy): Offset) -> u16 {
        bit((dx, dy))
            | if self == Gait::NoCorners {
                bit((dx, 0)) | bit((0, dy))
            } else {
                0
            }
    }
}

impl Scout for Jump<'_> {
    fn run(&mut self, cycles: u64) -> Result<bool> {
        while self.spent < cycles {
            let Some(((turn, _), index)) = self
                .room
                .frontier
                .pop()
                .filter(|&((turn, _), _)| !self.arrival.is_final(turn))
            else {
                return Ok(true);
            };
            let (at, point) = self.room.points.entry_mut(index as usize);
            if let (length, Some((dx, dy))) = (point.length, point.arrival.take()) {
                // Landmarks are near enough to the truth to need no share of the detour so far.
                let detour = if self.guide.landmarks.is_some() {
                    0
                } else {
                    turn.saturating_sub(self.least) / 2
                };
                let slack = detour + SLACK * u32::from(self.walker.diagonal);
                (self.parent, self.horizon, self.spent) = (
                    index as u32,
                    turn.saturating_add(slack),
                    self.spent + TAKE_CYCLES,
                );
                self.expand(at, length, (dx.into(), dy.into()))?;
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
        let JumpRoom {
            points, corners, ..
        } = &mut *self.room;
        corners.clear();
        let mut index = points.index_of(end).unwrap_or(0);
        while index != 0 {
            let (at, point) = points.entries()[index];
            limits::push(corners, at)?;
            index = point.parent as usize;
        }
        corners.push(self.job.seeds[0].at);
        corners.reverse();
        self.walker.route(
            self.job.rules.board,
            corners,
            self.arrival.best.map_or(0, |best| best.0),
        )
    }
}

/// The search that has filled the table pays for emptying it, and not the next one, which may be tiny.
impl Drop for Jump<'_> {
    fn drop(&mut self) {
        self.room.points.empty();
    }
}
