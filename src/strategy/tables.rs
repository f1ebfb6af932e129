//! The lines of a distance table.

use super::Strategy;
use super::fill::Estimate;
use super::targets::SQUARES_PER_PAIR;
use crate::engine::Attempt::Done;
use crate::engine::Job;
use crate::rules::{Direction, length, offset_between};
use crate::{Result, Seed, Square, limits};

/// On a huge board the entries share the probes of one question, but each gets at least this many.
const LEAST_PROBES_PER_ENTRY: u64 = 1 << 14;

/// A map of an open board is filled this many times as fast as a search goes, so pairs must be as many times fewer.
const OPEN_MAP_GAIN: u64 = 4;

/// The entries of a line get one cycle for this many of its map's. Each takes at least so many, and so many more for each
/// square between its ends.
const PAIR_SHARE: u64 = 2;
const LEAST_PAIR_CYCLES: u64 = 500;
const PAIR_SQUARE_CYCLES: u64 = 40;

/// How the lines of a table are found.
#[derive(Clone, Copy)]
pub(crate) struct TablePlan {
    direction: Direction,
    by_pairs: bool,
    /// The squares that a map for each line would cover.
    squares: u64,
    probes: u64,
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
            limits::TABLE_WORK.check(squares.saturating_mul(self.moves.facts().probes))?;
        }
        let probes = (limits::SPARSE_WORK.most / (lines as u64 * per_line as u64).max(1))
            .max(LEAST_PROBES_PER_ENTRY);
        Ok(TablePlan {
            direction,
            by_pairs,
            squares,
            probes,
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
        self.probes = plan.probes;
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
        // Entries are asked one by one while they are sure to take only a share of a map's time.
        let stake =
            Estimate::of(&Job::new(self.board, self.moves, plan.direction, &[])).whole / PAIR_SHARE;
        let board = self.board;
        let least = |other: &Square| {
            LEAST_PAIR_CYCLES
                + PAIR_SQUARE_CYCLES * length(offset_between(board, origin, *other)).isqrt()
        };
        let mut ahead = others[done..]
            .iter()
            .map(least)
            .fold(0, u64::saturating_add);
        for (steps, other) in line.iter_mut().zip(others).skip(done) {
            if self.spent.saturating_add(ahead) > stake && !self.board.is_huge() {
                break;
            }
            let ((from, to), least) = (ends(*other), least(other));
            (*steps, done, ahead) = (
                self.steps(&from, &to)?,
                done + 1,
                ahead.saturating_sub(least),
            );
            self.spent += LEAST_PAIR_CYCLES;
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
}
