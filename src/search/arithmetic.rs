//! Single targets on open boards, where arithmetic stands in for a search.

use alloc::vec::Vec;

use super::Context;
use crate::limits::{self, Budget};
use crate::plane::{self, Plane, knight};
use crate::travel::{self, Direction};
use crate::{Board, Moves, Result, Square};

/// Measures between squares of one open, flat board. Any error but an overflow means only that it cannot tell.
pub(super) struct Ruler<'a> {
    board: &'a Board,
    leaps: &'a Moves,
    /// The knight needs none.
    plane: Option<&'a Plane>,
    budget: Budget,
}

impl Context<'_> {
    /// A ruler, if the piece and the board allow one and it is likely to beat a search.
    #[inline]
    pub(super) fn ruler(&mut self) -> Option<Ruler<'_>> {
        /// A search of a smaller board is over before the tables are built.
        const LEAST_AREA: u64 = 1 << 19;
        let (board, leaps) = (self.board, self.gait.moves(Direction::Forward));
        if !board.is_clear() {
            return None;
        }
        // Where a search could answer too, arithmetic may waste only a part of its time.
        let work = if board.is_huge() { u64::MAX } else { board.area() / 1024 };
        let plane = if leaps.is_knight() {
            None
        } else if leaps.is_plain() && board.area() >= LEAST_AREA {
            Some(self.plane.get_or_insert_with(|| Plane::within(leaps, work.saturating_mul(2)).ok()).as_ref()?)
        } else {
            return None;
        };
        Some(Ruler { board, leaps, plane, budget: limits::SPARSE_WORK.budget(work.min(self.looks)) })
    }
}

impl Ruler<'_> {
    /// The least moves between two squares, unless that is more than `most`.
    #[inline]
    fn measure(&mut self, from: Square, to: Square, most: u64) -> Result<Option<u64>> {
        match self.plane {
            Some(plane) => plane.on_rectangle(self.board, [from, to], most, &mut self.budget),
            None => {
                let steps = knight::on_rectangle(self.board.width(), self.board.height(), from, to);
                Ok(steps.map(u64::from).filter(|&steps| steps <= most))
            }
        }
    }

    /// The least moves from any of `from` to any of `to`, or `None` if it cannot tell.
    #[inline]
    pub(super) fn min_steps(&mut self, from: &[Square], to: &[Square]) -> Option<Result<Option<u32>>> {
        let mut best: Option<(u64, Square, Square)> = None;
        for &from in from {
            for &to in to {
                let steps = self.measure(from, to, best.map_or(u64::MAX, |best| best.0)).ok()?;
                best = steps.map(|steps| (steps, from, to)).or(best);
            }
        }
        Some(best.map(|(steps, from, to)| plane::narrow(steps, from, to)).transpose())
    }

    /// The first shortest path in text order, or `None` if it cannot tell.
    pub(super) fn shortest_path(&mut self, from: Square, to: Square) -> Option<Result<Option<Vec<Square>>>> {
        let Some(steps) = self.measure(from, to, u64::MAX).ok()? else { return Some(Ok(None)) };
        let looks = steps.saturating_mul(self.leaps.weight());
        let allowed = if self.board.is_huge() { limits::PATH_WORK } else { limits::BOARD_WORK }.check(looks);
        let mut path = match allowed.and_then(|()| limits::with_capacity(steps as usize + 1)) {
            Ok(path) => path,
            Err(error) => return Some(Err(error)),
        };
        let mut leaps: Vec<_> = self.leaps.offsets().collect();
        leaps.sort_unstable_by_key(|&leap| Square::from(leap));
        self.budget.grant(looks);

        path.push(from);
        for left in (0..steps).rev() {
            let (board, at) = (self.board, path[path.len() - 1]);
            let mut options = leaps.iter().filter_map(|&leap| travel::shift(board, at, leap));
            let nearer =
                options.find_map(|next| self.measure(next, to, left).map(|steps| steps.map(|_| next)).transpose());
            path.push(nearer?.ok()?);
        }
        Some(Ok(Some(path)))
    }
}
