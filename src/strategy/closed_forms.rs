//! When a closed form answers in place of a search, and when a leaper's tables for one are worth
//! building.

use alloc::boxed::Box;

use super::{PlaneTables, Strategy};
use crate::engine::Attempt::{self, Declined};
use crate::engine::empty::closed_form::ClosedForm;
use crate::features::{BLOCKED, SQUARE_COSTS};
use crate::{Board, Moves, Plane, Result, Square, limits};

/// A closed form takes as long for a pair of squares as a search does for about this many squares.
/// This constant and the next two come from the rows "closed forms" in `benches/ratios`.
pub(super) const SQUARES_PER_PAIR: u64 = 64;

/// A search of fewer than this many squares is over before a leaper's tables are built.
const LEAST_AREA_FOR_TABLES: u64 = 1 << 19;

/// Where a search could answer too, a leaper's tables get one unit of work for this many squares of
/// that search, so that they waste only a part of the search's time if they fail.
const SQUARES_PER_TABLE_WORK: u64 = 512;

/// The steps between two squares, if that needs nothing to be prepared.
pub(crate) fn steps_at_once(
    board: &Board,
    piece: &Moves,
    from: Square,
    to: Square,
) -> Result<Attempt<Option<u32>>> {
    ClosedForm::direct(board, piece, piece)
        .map_or(Ok(Declined), |mut form| form.steps(&[from], &[to]))
}

impl Strategy<'_> {
    /// `false` for most boards that are not empty, at the cost of one test.
    #[inline]
    fn may_have_closed_form(&self) -> bool {
        !self.features.has_any(BLOCKED | SQUARE_COSTS)
    }

    /// Whether a closed form could answer, if its tables were built.
    #[inline]
    pub(super) fn has_closed_form(&self) -> bool {
        self.may_have_closed_form()
            && (ClosedForm::admits_tables(self.board, self.moves)
                || ClosedForm::direct(self.board, self.piece, self.moves).is_some())
    }

    /// About how many squares a search could reach within the question's limit.
    fn squares_in_range(&self) -> u64 {
        let (x, y) = self.moves.facts().reach;
        self.within.map_or(u64::MAX, |limit| {
            let side = u64::from(limit) * u64::from(x.max(y));
            side.saturating_mul(side)
        })
    }

    /// A closed form, if the piece and the board have one that is likely to beat a search of
    /// `squares` squares.
    pub(super) fn closed_form(&mut self, squares: u64) -> Option<ClosedForm<'_>> {
        let Strategy { board, moves, .. } = *self;
        if !self.may_have_closed_form() {
            return None;
        }
        if let Some(form) = ClosedForm::direct(board, self.piece, moves) {
            self.kept.engines.last = "closed form";
            return Some(form);
        }
        let squares = squares.min(self.squares_in_range());
        if squares < LEAST_AREA_FOR_TABLES || !ClosedForm::admits_tables(board, moves) {
            return None;
        }
        let work = if board.is_huge() && squares > limits::AREA.max {
            u64::MAX
        } else {
            squares / SQUARES_PER_TABLE_WORK
        };
        let tables = &mut self.kept.tables;
        if matches!(*tables, PlaneTables::TakeMoreThan(tried) if tried < work) {
            *tables = Plane::with_work_limit(moves, work)
                .map(Box::new)
                .map_or(PlaneTables::TakeMoreThan(work), PlaneTables::Built);
        }
        let PlaneTables::Built(plane) = tables else {
            return None;
        };
        self.kept.engines.last = "closed form";
        let budget = limits::SPARSE_WORK.allowance((work / 2).min(self.max_checks));
        Some(ClosedForm::by_tables(board, moves, plane, budget))
    }
}
