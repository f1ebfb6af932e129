//! Jump point search, as a source of successors for A*.
//!
//! The *ground* is every square that is no wall. Over ground of one cost, many routes tie. Jump
//! point search follows only one of them: first a *diagonal*, which for the wazir runs along a
//! column, and then a straight *scan*. It pushes only the squares where a shortest route may have
//! to turn:
//!
//! ```text
//!   . . . # # . .      A scan from S stops at J, which has a *forced neighbour*:
//!   S → → → → J .      the square behind the wall, which no other route reaches as cheaply.
//! ```
//!
//! That is the method of D. Harabor and A. Grastien, "Online Graph Pruning for Pathfinding on Grid
//! Maps", 2011, and "Improving Jump Point Search", 2014. The tricks are:
//!
//! 1. Whether to jump is decided square by square. A square is *regular* if all the ground in its
//!    3 × 3 neighbourhood costs the same, and no edge, trap or seam touches that neighbourhood.
//!    Jumps stop at any other square, and A* expands it by single moves. Each pruned route lies
//!    within a regular neighbourhood, so the search is exact on any board. Carlson, Moghadam,
//!    Harabor, Stuckey and Ebrahimi, "Optimal Pathfinding on Weighted Grid Maps" (AAAI 2023), prune
//!    irregular squares further.
//! 2. A box of goals is treated like irregular ground, so a jump need not test for single goals.
//! 3. A scan reads a word of squares at a time, and is skipped if it is known to end at a wall
//!    (`blocks.rs`). A diagonal passes over the squares that are known to have only such scans, a
//!    word at a time too.
//! 4. A diagonal that leads away from the goal is cut short and pushed, so it is continued only if
//!    that turns out to matter.
//! 5. A block where jumps would be short counts as irregular as a whole (`irregular.rs`).

mod blocks;
mod irregular;
mod pruning;

pub(super) use self::blocks::Blocks;
use self::blocks::{BLOCK_SIDE, BlockSquare, ScanEnd, Scene};
use self::pruning::{OFFSETS, bit, directions, needs};
use super::budget::IRREGULAR_WORK;
use super::nodes::{Nodes, Parent};
use super::relax::{Entry, Progress};
use super::successors::{Successor, score_of};
use crate::board::ones;
use crate::engine::Job;
use crate::engine::queue::Queue;
use crate::moves::{Gait, Offset, Walker};
use crate::rules::{Direction, GoalBox, Heuristic};
use crate::{Result, Square};

/// Enough blocks for any square board. On a thin strip with more, the search does not jump.
const MAX_BLOCKS: usize = 1 << 17;

/// A diagonal is cut short once it has lost this many diagonal moves against the best f-score. See
/// the rows "walls alone" in `benches/ratios`.
const SLACK_MOVES: u32 = 2;

/// The f-score of a diagonal is checked after this many moves, and then at intervals of twice as
/// many.
const FIRST_CHECK: u32 = 8;

/// The part of a search that jumps.
pub(super) struct Jumper<'a> {
    scene: Scene<'a>,
    blocks: &'a mut Blocks,
    /// The box around all the goals.
    goals: GoalBox,
}

/// A node that A* has popped.
#[derive(Clone, Copy)]
pub(super) struct Popped {
    pub(super) entry: Entry,
    pub(super) f_score: u32,
    /// How much greater its f-score is than that of the first node.
    pub(super) detour: u32,
}

impl<'a> Jumper<'a> {
    /// `None` unless jumps can serve this search.
    pub(super) fn new(
        job: &Job<'a>,
        walker: Walker,
        heuristic: &Heuristic<'_>,
        blocks: &'a mut Blocks,
    ) -> Option<Self> {
        let board = job.rules.board;
        let [across, down] = blocks::count(board);
        let fits = !board.is_huge() && across * down <= MAX_BLOCKS;
        if !fits || !walker.can_jump() || job.rules.direction != Direction::Forward {
            return None;
        }
        Some(Jumper {
            scene: Scene { board, walker },
            blocks,
            goals: heuristic.boxes().iter().copied().reduce(GoalBox::joined)?,
        })
    }

    pub(super) fn walker(&self) -> &Walker {
        &self.scene.walker
    }

    /// Relaxes the jump points that follow a node. Returns `false` instead if the node has to be
    /// expanded by single moves.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        nodes: &mut Nodes,
        progress: &mut Progress<'_>,
        queue: &mut Queue<Entry>,
        popped: Popped,
    ) -> Result<bool> {
        let walker = self.scene.walker;
        let Entry {
            node,
            score,
            arrival,
        } = popped.entry;
        let at = nodes.square(node);
        let arrival = (i32::from(arrival.0), i32::from(arrival.1));
        let can_prune =
            arrival != (0, 0) && (walker.gait != Gait::Wazir || arrival.0 * arrival.1 == 0);
        if !can_prune || is_among_goals(&self.goals, &progress.heuristic, at) {
            return Ok(false);
        }
        let place = self.blocks.place(&self.scene, at)?;
        if self.blocks.blocks[place.block].is_irregular(place.within) {
            progress.work += IRREGULAR_WORK;
            return Ok(false);
        }

        let cost = u64::from(self.scene.board.cost_of(at));
        let diagonal_steps = u64::from(walker.diagonal) * cost;
        let horizon = popped.horizon(diagonal_steps, &progress.heuristic);
        let mut jump = Jump {
            jumper: self,
            nodes,
            progress,
            queue,
            parent: Parent::by_jump(node),
            straight_steps: u64::from(walker.straight) * cost,
            diagonal_steps,
            horizon,
        };
        let steps = score.into();
        jump.in_all_directions(Position { at, place, steps }, arrival)?;
        Ok(true)
    }
}

impl Popped {
    /// The f-score beyond which a diagonal from this node is cut short.
    ///
    /// A search that has already had to go round is likely to go round farther, so it gets half its
    /// detour as further slack. Landmarks know of detours in advance, and need none.
    #[inline(always)]
    fn horizon(&self, diagonal_steps: u64, heuristic: &Heuristic<'_>) -> u64 {
        let for_detours = if heuristic.has_landmarks() {
            0
        } else {
            self.detour / 2
        };
        u64::from(self.f_score) + u64::from(for_detours) + u64::from(SLACK_MOVES) * diagonal_steps
    }
}

/// Whether a square lies in one of the heuristic's boxes, which all lie in `around`.
#[inline(always)]
fn is_among_goals(around: &GoalBox, heuristic: &Heuristic<'_>, at: Square) -> bool {
    around.contains(at) && heuristic.boxes().iter().any(|goal| goal.contains(at))
}

/// A square that a jump has got to.
#[derive(Clone, Copy)]
struct Position {
    at: Square,
    place: BlockSquare,
    steps: u64,
}

/// The jumps from one regular node. All the squares that they pass cost the same.
struct Jump<'a, 'b, 'c> {
    jumper: &'a mut Jumper<'b>,
    nodes: &'a mut Nodes,
    progress: &'a mut Progress<'c>,
    queue: &'a mut Queue<Entry>,
    parent: Parent,
    straight_steps: u64,
    diagonal_steps: u64,
    /// A diagonal is cut short beyond this f-score.
    horizon: u64,
}

impl Jump<'_, '_, '_> {
    #[inline(always)]
    fn in_all_directions(&mut self, from: Position, arrival: Offset) -> Result<()> {
        let gait = self.jumper.scene.walker.gait;
        let block = &self.jumper.blocks.blocks[from.place.block];
        let walls = block.walls_around(from.place.within);

        // A scan that is sure to end at a wall could still pass a goal. The wazir's columns are
        // diagonals, not scans.
        let (columns_off, rows_off) = self.jumper.goals.gap_without_wrap(from.at);
        let is_due = [rows_off == 0, (columns_off == 0) | (gait == Gait::Wazir)];
        let mut directions = directions(gait, arrival, walls);
        for (axis, ascends, offset) in [
            (0, false, (-1, 0)),
            (0, true, (1, 0)),
            (1, false, (0, -1)),
            (1, true, (0, 1)),
        ] {
            let is_futile = !(block.is_promising(from.place.within, axis, ascends) | is_due[axis]);
            directions &= !(bit(offset) * u16::from(is_futile));
        }

        for offset in ones(directions.into()).map(|index| OFFSETS[index]) {
            match offset {
                (dx, 0) => self.scan::<0>(from, dx > 0),
                (0, dy) if gait != Gait::Wazir => self.scan::<1>(from, dy > 0),
                _ if walls & needs(gait, offset) != 0 => Ok(()),
                (-1, -1) => self.diagonal::<-1, -1>(from),
                (0, -1) => self.diagonal::<0, -1>(from),
                (1, -1) => self.diagonal::<1, -1>(from),
                (-1, _) => self.diagonal::<-1, 1>(from),
                (0, _) => self.diagonal::<0, 1>(from),
                _ => self.diagonal::<1, 1>(from),
            }?;
        }
        Ok(())
    }

    /// Relaxes the square where a jump ends, if it gets a better g-score.
    #[inline(never)]
    fn offer(&mut self, at: Square, steps: u64, (dx, dy): Offset) -> Result<()> {
        let node = self.nodes.find_or_make(at, 0)?;
        if score_of(steps) >= self.nodes.score(node) {
            return Ok(());
        }
        let next = Successor {
            node,
            at,
            steps,
            parent: self.parent,
            arrival: (dx as i8, dy as i8),
        };
        self.progress.relax(self.nodes, self.queue, next)
    }

    /// Scans along an axis, toward greater coordinates if `ascends`, and offers the square where
    /// that ends unless it is a wall.
    #[inline(always)]
    fn scan<const AXIS: usize>(&mut self, from: Position, ascends: bool) -> Result<()> {
        let jumper = &mut *self.jumper;
        let mut end = jumper
            .blocks
            .scan::<AXIS>(&jumper.scene, from.at, from.place, ascends)?;
        if is_in_line::<AXIS>(&jumper.goals, from.at) {
            end = stopped_by_goals::<AXIS>(end, self.progress.heuristic.boxes(), from.at, ascends);
        }
        if !end.finds_jump_point {
            return Ok(());
        }
        let sign = if ascends { 1 } else { -1 };
        let (dx, dy) = if AXIS == 0 { (sign, 0) } else { (0, sign) };
        let at = Square::new(
            from.at.x + dx * end.moves as i32,
            from.at.y + dy * end.moves as i32,
        );
        self.offer(
            at,
            from.steps + u64::from(end.moves) * self.straight_steps,
            (dx, dy),
        )
    }

    /// Walks a diagonal whose first move can be made, and scans from each of its squares.
    #[inline(never)]
    fn diagonal<const DX: i32, const DY: i32>(&mut self, mut position: Position) -> Result<()> {
        let gait = self.jumper.scene.walker.gait;
        let step = if DX == 0 {
            self.straight_steps
        } else {
            self.diagonal_steps
        };
        let ahead = needs(gait, (DX, DY));
        // A king may turn round a wall that it has just passed.
        let behind = if gait == Gait::King {
            bit((-DX, 0)) | bit((0, -DY))
        } else {
            0
        };
        let mut moves = 0;
        loop {
            position.advance::<DX, DY>(1, step);
            moves += 1;
            let is_outside = |at: &u32| !(1..=BLOCK_SIDE).contains(at);
            if position.place.within.iter().any(is_outside) {
                position.place = self.jumper.blocks.place(&self.jumper.scene, position.at)?;
            }
            let to_goals = moves_to_line::<DX, DY>(&self.jumper.goals, position.at);
            let to_check = FIRST_CHECK.wrapping_sub(moves) % (2 * FIRST_CHECK);
            let block = &mut self.jumper.blocks.blocks[position.place.block];
            let event = next_event::<DX, DY>(
                block,
                position.place.within,
                ahead | behind,
                to_goals.min(to_check),
            );
            position.advance::<DX, DY>(event.moves, step);
            moves += event.moves;
            self.progress.work += u64::from(1 + event.moves);

            let heuristic = &self.progress.heuristic;
            let is_in_line_with_goals = event.moves == to_goals;
            let f_score = || position.steps + u64::from(heuristic.estimate(position.at).steps);
            if block.is_irregular(position.place.within)
                || event.walls & behind != 0
                || (is_in_line_with_goals
                    && is_among_goals(&self.jumper.goals, heuristic, position.at))
                || (event.moves == to_check && f_score() > self.horizon)
            {
                return self.offer(position.at, position.steps, (DX, DY));
            }
            if event.is_promising[0] | is_in_line_with_goals {
                self.scan::<0>(position, DX >= 0)?;
            }
            if event.is_promising[1] | is_in_line_with_goals {
                match DX {
                    0 => self.scan::<0>(position, false)?,
                    _ => self.scan::<1>(position, DY > 0)?,
                }
            }
            if event.walls & ahead != 0 {
                return Ok(());
            }
        }
    }
}

impl Position {
    /// Makes some moves of `step` steps each. That may leave the block.
    #[inline(always)]
    fn advance<const DX: i32, const DY: i32>(&mut self, moves: u32, step: u64) {
        let (dx, dy) = (DX * moves as i32, DY * moves as i32);
        let [x, y] = self.place.within;
        self.at = Square::new(self.at.x + dx, self.at.y + dy);
        self.place.within = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
        self.steps += u64::from(moves) * step;
    }
}

/// The end of a scan from `at`, brought forward to the first box of goals on its way.
#[inline(always)]
fn stopped_by_goals<const AXIS: usize>(
    mut end: ScanEnd,
    goals: &[GoalBox],
    at: Square,
    ascends: bool,
) -> ScanEnd {
    let along = |at: Square| if AXIS == 0 { at.x } else { at.y };
    for goal in goals.iter().filter(|goal| is_in_line::<AXIS>(goal, at)) {
        let ahead = if ascends {
            along(goal.first) - along(at)
        } else {
            along(at) - along(goal.last)
        };
        if (1..end.moves).contains(&(ahead as u32)) {
            end = ScanEnd {
                moves: ahead as u32,
                finds_jump_point: true,
            };
        }
    }
    end
}

/// Whether a scan along an axis from `at` runs through the rows or columns of a box.
#[inline(always)]
fn is_in_line<const AXIS: usize>(goals: &GoalBox, at: Square) -> bool {
    let across = |at: Square| if AXIS == 0 { at.y } else { at.x };
    (across(at) - across(goals.first)) as u32 <= (across(goals.last) - across(goals.first)) as u32
}

/// How many moves of a diagonal lead to a row or a column of a box, or `u32::MAX`.
#[inline(always)]
fn moves_to_line<const DX: i32, const DY: i32>(goals: &GoalBox, at: Square) -> u32 {
    let along = |at: i32, sign: i32, first: i32, last: i32| match sign {
        1 if at <= last => (first - at).max(0) as u32,
        -1 if at >= first => (at - last).max(0) as u32,
        _ => u32::MAX,
    };
    along(at.x, DX, goals.first.x, goals.last.x).min(along(at.y, DY, goals.first.y, goals.last.y))
}

/// The next square of a diagonal where there may be something to do.
struct Event {
    moves: u32,
    /// See [`Block::walls_around`](blocks::Block::walls_around).
    walls: u16,
    /// For each of the diagonal's two scans.
    is_promising: [bool; 2],
}

/// Passes over at most `max_moves` squares of a block that have no promising scan and none of the
/// `watched` walls.
#[inline(always)]
fn next_event<const DX: i32, const DY: i32>(
    block: &mut blocks::Block,
    start: [u32; 2],
    watched: u16,
    max_moves: u32,
) -> Event {
    let to_boundary = |at: u32, sign: i32| match sign {
        1 => BLOCK_SIDE - at,
        -1 => at - 1,
        _ => BLOCK_SIDE,
    };
    let max_moves = max_moves
        .min(to_boundary(start[0], DX))
        .min(to_boundary(start[1], DY));
    loop {
        let (quiet, first_bit) = block.quiet_line::<DX, DY>(start);
        let moves = (*quiet >> first_bit).trailing_ones().min(max_moves);
        let within = [
            start[0].wrapping_add_signed(DX * moves as i32),
            start[1].wrapping_add_signed(DY * moves as i32),
        ];
        let walls = block.walls_around(within);
        let first = block.is_promising(within, 0, DX >= 0);
        let second = match DX {
            0 => block.is_promising(within, 0, false),
            _ => block.is_promising(within, 1, DY > 0),
        };
        if (moves == max_moves) | (walls & watched != 0) | first | second {
            return Event {
                moves,
                walls,
                is_promising: [first, second],
            };
        }
        // There is nothing to do on this square either, so later diagonals may pass over it.
        *block.quiet_line::<DX, DY>(start).0 |= 1 << (first_bit + moves);
    }
}
