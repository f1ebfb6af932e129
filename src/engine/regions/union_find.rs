//! Regions of a piece that can retrace its moves, by union–find.
//!
//! The plain algorithm unites the two ends of every move between members. The tricks:
//!
//! 1. The sets hold runs. If the piece has a step along a row that has no legs, each stretch of
//!    members in a row is one run. If not, each member is.
//! 2. For one row and one move, the *pairs* are the squares from which the move joins two members.
//!    They are an AND of shifted bitboards, 64 squares at a time.
//! 3. Neighbouring pairs join the same two runs, so only the first of each stretch takes a union:
//!
//!    ```text
//!      row y        . . . . # . . .
//!      row y + 1    # . . . . . . #      the move (0, 1)
//!      pairs        0 1 1 1 0 1 1 0
//!      unions         ↑       ↑
//!    ```
//! 4. A pair is also skipped if the move one column to its left has a pair with the same start or
//!    the same end. So a king or a hex piece takes about as many unions as a wazir.
//! 5. A ride counts only as far as the first member that it lands on, since another move can
//!    continue from there.

use alloc::vec::Vec;
use core::mem;

use super::Components;
use super::bits::{Bits, WORD};
use super::runs::Runs;
use crate::board::ones;
use crate::features::{PASSES, TRAPS};
use crate::moves::Offset;
use crate::rules::{self, Direction, Rules};
use crate::{Board, Move, MoveKind, Moves, Result, Square, limits};

/// The regions of a piece. Its moves must be fitted, and pass [`rules::can_retrace`] but for their
/// costs.
pub(crate) fn label(board: &Board, moves: &Moves) -> Result<Components> {
    let is_step = |mv: &Move| mv.legs().is_empty() && reduced(board, mv) == (1, 0);
    let has_row_step = moves.iter().any(is_step);
    let runs = Runs::new(board, has_row_step)?;
    let mut forest = Forest::new(runs.len())?;

    let joins = joins(board, moves, has_row_step)?;
    let has_long_rides = moves.facts().has_rides && board.features((0, 0)).has_any(TRAPS | PASSES);
    let passable = if moves.facts().has_legs || has_long_rides {
        Bits::without(board, &[board.impassable()])?
    } else {
        Bits { words: Vec::new() }
    };
    let joiner = Joiner {
        board,
        rules: Rules::new(board, moves, Direction::Forward),
        width: board.width() as usize,
        runs: &runs,
        passable: &passable,
    };
    joiner.join_hops(&joins, has_row_step, &mut forest)?;
    if has_long_rides {
        for join in joins.iter().filter(|join| join.mv.kind != MoveKind::Leap) {
            joiner.join_rides(join, &mut forest);
        }
    }
    Components::new(runs, forest.parents)
}

/// A disjoint-set forest in which no parent comes after its child.
struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    /// Each run in a set of its own.
    fn new(runs: usize) -> Result<Forest> {
        let mut parents = limits::with_capacity(runs)?;
        parents.extend(0..runs as u32);
        Ok(Forest { parents })
    }

    /// Rem's algorithm with splicing: it climbs from both runs at once, and hangs the later branch
    /// on the earlier one.
    fn unite(&mut self, mut a: u32, mut b: u32) {
        let mut above_a = self.parents[a as usize];
        let mut above_b = self.parents[b as usize];
        while above_a != above_b {
            if above_a < above_b {
                mem::swap(&mut a, &mut b);
                mem::swap(&mut above_a, &mut above_b);
            }
            self.parents[a as usize] = above_b;
            if a == above_a {
                return;
            }
            a = above_a;
            above_a = self.parents[a as usize];
        }
    }
}

/// One hop of a move, by an offset that crosses neither the left nor the right side of the board.
struct Join<'a> {
    mv: &'a Move,
    dx: isize,
    dy: i32,
    /// Whether the hop's pairs are within runs, so that they need no union.
    is_inside_runs: bool,
}

/// A move's offset, the short way round on a wrapped axis.
fn reduced(board: &Board, mv: &Move) -> Offset {
    rules::offset_between(board, Square::new(0, 0), mv.offset.into())
}

/// The shift of columns that ends where `dx` does, but goes the other way round a wrapped row.
fn other_way(board: &Board, dx: isize) -> Option<isize> {
    (board.wrap().joins_x() && dx != 0).then(|| dx - dx.signum() * board.width() as isize)
}

/// A join for one of each two opposite moves. A move that can cross the seam of a wrapped row makes
/// two joins.
fn joins<'a>(board: &Board, moves: &'a Moves, has_row_step: bool) -> Result<Vec<Join<'a>>> {
    let mut joins: Vec<Join<'_>> = limits::with_capacity(2 * moves.len())?;
    for crosses_seam in [false, true] {
        for mv in moves {
            let (dx, dy) = reduced(board, mv);
            let is_forward = (dy, dx) > (0, 0);
            let dx = if crosses_seam {
                other_way(board, dx as isize)
            } else {
                Some(dx as isize)
            };
            if is_forward && let Some(dx) = dx {
                joins.push(Join {
                    mv,
                    dx,
                    dy,
                    is_inside_runs: has_row_step && (dx, dy) == (1, 0),
                });
            }
        }
    }
    Ok(joins)
}

/// 64 squares of the row whose hops are being joined.
#[derive(Clone, Copy, Default)]
struct RowWord {
    members: u64,
    /// The pairs of the previous join.
    last_pairs: u64,
}

/// Unites the runs that moves join, a row at a time.
struct Joiner<'a> {
    board: &'a Board,
    rules: Rules<'a>,
    width: usize,
    runs: &'a Runs,
    /// Has no words unless legs or rides need it.
    passable: &'a Bits,
}

impl Joiner<'_> {
    /// The index of the first square of the row `dy` from row `y`, if there is one.
    fn row_start(&self, y: i32, dy: i32) -> Option<usize> {
        rules::shift(self.board, Square::new(0, y), (0, dy)).map(|at| at.y as usize * self.width)
    }

    /// Unites the ends of every single hop between members.
    fn join_hops(&self, joins: &[Join<'_>], has_row_step: bool, forest: &mut Forest) -> Result<()> {
        let runs = self.runs;
        let width = self.width;
        let mut words = limits::filled(width.div_ceil(WORD), RowWord::default())?;
        for y in 0..self.board.height() {
            let row = y as usize * width;
            for (x, word) in (0..).step_by(WORD).zip(&mut words) {
                word.members = runs.members.read(row, width, x);
            }
            let mut last = None;
            for join in joins.iter().filter(|join| !join.is_inside_runs) {
                let Some(other_row) = self.row_start(y, join.dy) else {
                    continue;
                };
                let is_beside_last =
                    last.replace((join.dx, join.dy)) == Some((join.dx - 1, join.dy));
                let mut carry = 0;
                for (index, word) in words.iter_mut().enumerate() {
                    let x = index * WORD;
                    let ends = runs.members.read(other_row, width, x as isize + join.dx);
                    let mut pairs = word.members & ends;
                    if !join.mv.legs().is_empty() {
                        pairs &= self.free_legs(join.mv, x as isize, y);
                    }
                    // Tricks 3 and 4: pairs whose two runs another pair unites.
                    let beside = if is_beside_last {
                        word.last_pairs | word.last_pairs >> 1
                    } else {
                        0
                    };
                    let repeated = if has_row_step {
                        pairs << 1 | carry | beside
                    } else {
                        0
                    };
                    word.last_pairs = pairs;
                    carry = pairs >> (WORD - 1);
                    for bit in ones(pairs & !repeated) {
                        let end = (other_row + x + bit).wrapping_add_signed(join.dx);
                        forest.unite(runs.number(end), runs.number(row + x + bit));
                    }
                }
            }
        }
        Ok(())
    }

    /// Of the 64 squares from `(x, y)` on, those from which no leg of a hop is blocked.
    fn free_legs(&self, mv: &Move, x: isize, y: i32) -> u64 {
        mv.legs().iter().fold(u64::MAX, |free, &(dx, dy)| {
            let Some(row) = self.row_start(y, dy) else {
                return 0;
            };
            let passable = |dx| self.passable.read(row, self.width, x + dx);
            free & (passable(dx as isize) | other_way(self.board, dx as isize).map_or(0, passable))
        })
    }

    /// Unites the ends of every ride whose first hop passes over a `Pass` square or a trap.
    fn join_rides(&self, join: &Join<'_>, forest: &mut Forest) {
        let runs = self.runs;
        let width = self.width;
        let rules = self.rules;
        for y in 0..self.board.height() {
            let row = y as usize * width;
            let Some(other_row) = self.row_start(y, join.dy) else {
                continue;
            };
            for x in (0..width).step_by(WORD) {
                let landings = |bits: &Bits| bits.read(other_row, width, x as isize + join.dx);
                let passed = landings(self.passable) & !landings(&runs.members);
                for bit in ones(runs.members.read(row, width, x as isize) & passed) {
                    rules.follow(join.mv, Square::new((x + bit) as i32, y), |to, _, _| {
                        let end = to.y as usize * width + to.x as usize;
                        let is_member = runs.members.contains(end);
                        if is_member {
                            forest.unite(runs.number(end), runs.number(row + x + bit));
                        }
                        !is_member
                    });
                }
            }
        }
    }
}
