//! The lines of a distance table.

use super::search::Want;
use super::targets::SQUARES_PER_PAIR;
use super::{Strategy, hand_over};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::engine::scalar::Budget;
use crate::rules::{Direction, GoalBox};
use crate::{Result, Seed, Square, limits};

/// On a huge board the entries share the neighbour checks of one question, but each gets at least this many.
const LEAST_CHECKS_PER_ENTRY: u64 = 1 << 14;

/// A map of an open board is filled this many times as fast as a search goes, so pairs must be as many times fewer.
const OPEN_MAP_GAIN: u64 = 4;

/// The work that a search takes at the least, for each square between its ends. See the row "a table" in `benches/ratios`.
const WORK_PER_SQUARE: u64 = 16;

/// How the lines of a table are found.
#[derive(Clone, Copy)]
pub(crate) struct TablePlan {
    direction: Direction,
    by_pairs: bool,
    /// The squares that a map for each line would cover.
    squares: u64,
    most_checks: u64,
}

impl Strategy<'_> {
    /// Also builds the piece's tables if they pay, so that searchers cloned after this share them.
    pub(crate) fn plan_table(
        &mut self,
        direction: Direction,
        lines: usize,
        per_line: usize,
    ) -> Result<TablePlan> {
        let (area, is_huge) = (self.board.area(), self.board.is_huge());
        let squares = area.saturating_mul(lines as u64);
        let few = per_line as u64 <= area / (SQUARES_PER_PAIR * OPEN_MAP_GAIN);
        let has_form = (few || is_huge) && self.closed_form(squares).is_some();
        let by_pairs = has_form || is_huge;
        if !by_pairs {
            limits::TABLE_WORK.check(squares.saturating_mul(self.moves.facts().checks))?;
        }
        let most_checks = (limits::SPARSE_WORK.most / (lines as u64 * per_line as u64).max(1))
            .max(LEAST_CHECKS_PER_ENTRY);
        Ok(TablePlan {
            direction,
            by_pairs,
            squares,
            most_checks,
        })
    }

    /// The steps from `origin` to each of `others` or, if the plan runs backwards, from each of them to it.
    pub(crate) fn line(
        &mut self,
        plan: TablePlan,
        origin: Square,
        others: &[Square],
        line: &mut [Option<u32>],
    ) -> Result<()> {
        self.most_checks = plan.most_checks;
        let ends = |other| {
            if plan.direction == Direction::Forward {
                ([origin], [other])
            } else {
                ([other], [origin])
            }
        };
        let mut done = 0;
        if plan.by_pairs
            && let Some(mut form) = self.closed_form(plan.squares)
        {
            for (from, to) in others.iter().copied().map(ends) {
                let Done(steps) = form.steps(&from, &to)? else {
                    break;
                };
                (line[done], done) = (steps, done + 1);
            }
        }
        // The entries that are left share the budget of one scalar search, and hand over to one map.
        let mut work =
            hand_over::work_for_a_map(&Job::new(self.board, self.moves, plan.direction, &[]));
        let gaps = others[done..]
            .iter()
            .map(|&other| GoalBox::at(origin).gap(self.board, other));
        let least_work = gaps
            .map(|(x, y)| WORK_PER_SQUARE * (1 + u64::from(x.max(y))))
            .fold(0, u64::saturating_add);
        while done < line.len() && (self.board.is_huge() || least_work <= work) {
            let ([from], [to]) = ends(others[done]);
            let Done(steps) = self.entry(from, to, &mut work)? else {
                break;
            };
            line[done] = steps;
            done += 1;
        }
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

    /// One entry, unless it takes more than the `work` that is left.
    fn entry(&mut self, from: Square, to: Square, work: &mut u64) -> Result<Attempt<Option<u32>>> {
        if self.board.is_huge() || from == to || !self.may_reach(from, to) {
            return self.steps(&[from], &[to]).map(Done);
        }
        let (seeds, goals) = ([Seed::plain(from)], [to]);
        let board = Direction::Forward.view(self.board, &seeds)?;
        let job = Job {
            goals: &goals,
            ..Job::new(&board, self.moves, Direction::Forward, &seeds)
        };
        let work_before = self.kept.work;
        let Done(answer) = self.by_scalar_search(&job, Want::Steps, &Budget::fixed(*work))? else {
            return Ok(Declined);
        };
        *work = work.saturating_sub(self.kept.work - work_before);
        self.checked(answer.steps).map(Done)
    }
}
