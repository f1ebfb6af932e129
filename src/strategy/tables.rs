//! The lines of a distance table.
//!
//! A *line* is the steps between one square and each of many. Its entries come from a closed form
//! if there is one, then from a search each if they are near, and otherwise from one map.

use super::answer::Want;
use super::closed_forms::SQUARES_PER_PAIR;
use super::{Strategy, hand_over};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::rules::{Direction, GoalBox};
use crate::{Result, Seed, Square, limits};

/// On a huge board the entries share the neighbour checks of one question, but each gets at least
/// this many. It is a limit that docs/limits.md states, and is not tuned.
const LEAST_CHECKS_PER_ENTRY: u64 = 1 << 14;

/// A map of an empty board is about this many times as fast as one with walls. Closed forms compete
/// with maps of empty boards, so this multiplies [`SQUARES_PER_PAIR`]. See the rows "closed forms".
const EMPTY_MAP_GAIN: u64 = 4;

/// The least work that a search takes, for each square between its ends. See the row "a table" in
/// `benches/ratios`.
const WORK_PER_SQUARE: u64 = 16;

/// How the lines of a table are found.
#[derive(Clone, Copy)]
pub(crate) struct TablePlan {
    direction: Direction,
    /// Whether entries are found one by one, and not from a map.
    by_pairs: bool,
    /// The squares that a map for each line would cover.
    squares: u64,
    max_checks: u64,
}

impl TablePlan {
    /// The source and the target of an entry.
    fn ends(self, origin: Square, other: Square) -> (Square, Square) {
        match self.direction {
            Direction::Forward => (origin, other),
            Direction::Backward => (other, origin),
        }
    }
}

impl Strategy<'_> {
    /// Decides how to find a table of `lines` lines with `per_line` entries each. It also builds
    /// the piece's `Plane` tables if they pay, so that searchers cloned after this share them.
    pub(crate) fn plan_table(
        &mut self,
        direction: Direction,
        lines: usize,
        per_line: usize,
    ) -> Result<TablePlan> {
        let area = self.board.area();
        let is_huge = self.board.is_huge();
        let squares = area.saturating_mul(lines as u64);
        let are_few = per_line as u64 <= area / (SQUARES_PER_PAIR * EMPTY_MAP_GAIN);
        let has_form = (are_few || is_huge) && self.closed_form(squares).is_some();
        let by_pairs = has_form || is_huge;
        if !by_pairs {
            limits::TABLE_WORK.check(squares.saturating_mul(self.moves.facts().checks))?;
        }
        let max_checks = (limits::SPARSE_WORK.max / (lines as u64 * per_line as u64).max(1))
            .max(LEAST_CHECKS_PER_ENTRY);
        Ok(TablePlan {
            direction,
            by_pairs,
            squares,
            max_checks,
        })
    }

    /// The steps from `origin` to each of `others` or, if the plan runs backwards, from each of
    /// them to it.
    pub(crate) fn line(
        &mut self,
        plan: TablePlan,
        origin: Square,
        others: &[Square],
        line: &mut [Option<u32>],
    ) -> Result<()> {
        self.max_checks = plan.max_checks;
        let mut done = self.entries_by_closed_form(plan, origin, others, line)?;
        done += self.entries_by_searches(plan, origin, &others[done..], &mut line[done..])?;
        // A backward map lets a move end on any target, and a table does not.
        if plan.direction == Direction::Backward && !self.board.is_landable(origin) {
            line.iter_mut()
                .zip(others)
                .for_each(|(steps, &other)| *steps = (other == origin).then_some(0));
        } else if done < line.len() {
            let map = self.map(plan.direction, &[Seed::plain(origin)], None)?;
            for (steps, &other) in line.iter_mut().zip(others) {
                *steps = self.checked(map.get(other))?;
            }
        }
        Ok(())
    }

    /// Writes entries until the closed form declines one, and returns how many it has written.
    fn entries_by_closed_form(
        &mut self,
        plan: TablePlan,
        origin: Square,
        others: &[Square],
        line: &mut [Option<u32>],
    ) -> Result<usize> {
        let form = plan.by_pairs.then(|| self.closed_form(plan.squares));
        let Some(mut form) = form.flatten() else {
            return Ok(0);
        };
        for (index, &other) in others.iter().enumerate() {
            let (from, to) = plan.ends(origin, other);
            let Done(steps) = form.steps(&[from], &[to])? else {
                return Ok(index);
            };
            line[index] = steps;
        }
        Ok(others.len())
    }

    /// Writes entries until their searches have spent the budget that they share, and returns how
    /// many it has written.
    fn entries_by_searches(
        &mut self,
        plan: TablePlan,
        origin: Square,
        others: &[Square],
        line: &mut [Option<u32>],
    ) -> Result<usize> {
        let whole_board = Job::new(self.board, self.moves, plan.direction, &[]);
        let mut work = hand_over::work_for_a_map(&whole_board);
        let least_work_for = |&other: &Square| {
            let (x, y) = GoalBox::at(origin).gap(self.board, other);
            WORK_PER_SQUARE * (1 + u64::from(x.max(y)))
        };
        let mut least_work = others
            .iter()
            .map(least_work_for)
            .fold(0, u64::saturating_add);
        for (index, &other) in others.iter().enumerate() {
            if least_work > work && !self.board.is_huge() {
                return Ok(index);
            }
            let (from, to) = plan.ends(origin, other);
            let Done(steps) = self.entry(from, to, &mut work)? else {
                return Ok(index);
            };
            least_work = least_work.saturating_sub(least_work_for(&other));
            line[index] = steps;
        }
        Ok(others.len())
    }

    /// One entry, unless it takes more than the `work` that is left.
    fn entry(&mut self, from: Square, to: Square, work: &mut u64) -> Result<Attempt<Option<u32>>> {
        if self.board.is_huge() || from == to || !self.may_reach(from, to) {
            return self.steps(&[from], &[to]).map(Done);
        }
        let seeds = [Seed::plain(from)];
        let goals = [to];
        let board = Direction::Forward.view(self.board, &seeds)?;
        let job = Job {
            goals: &goals,
            ..Job::new(&board, self.moves, Direction::Forward, &seeds)
        };
        let work_before = self.kept.work;
        let Done(answer) = self.by_first_search(&job, Want::Steps, *work)? else {
            return Ok(Declined);
        };
        *work = work.saturating_sub(self.kept.work - work_before);
        self.checked(answer.steps).map(Done)
    }
}
