//! The pieces that jump point search knows.

use crate::map::Route;
use crate::moves::Offset;
use crate::{Board, Move, MoveKind, Moves, Result, Square, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Wazir,
    King,
    NoCorners,
}

/// A piece of single steps in four or eight directions, whose diagonals cost from one to two straight moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub(super) gait: Gait,
    pub(super) straight: u16,
    pub(super) diagonal: u16,
}

impl Walker {
    pub(crate) fn of(piece: &Moves) -> Option<Walker> {
        let (list, facts) = (piece.list(), piece.facts());
        let gait = match list.len() {
            4 => Gait::Wazir,
            8 if facts.has_legs => Gait::NoCorners,
            8 => Gait::King,
            _ => return None,
        };
        let (straight, diagonal) = (list[1].cost, list[0].cost);
        let is_step = |mv: &Move| match (mv.kind, mv.offset, mv.legs()) {
            (MoveKind::Leap, (0, _) | (_, 0), []) => mv.cost == straight,
            (MoveKind::Leap, _, []) => gait == Gait::King && mv.cost == diagonal,
            (MoveKind::Leap, (dx, dy), legs @ [_, _]) => {
                dx * dy != 0 && legs.contains(&(dx, 0)) && legs.contains(&(0, dy)) && mv.cost == diagonal
            }
            _ => false,
        };
        let is_walker = facts.reach == (1, 1)
            && list.windows(2).all(|pair| pair[0].offset != pair[1].offset)
            && list.iter().all(is_step)
            && (gait != Gait::Wazir || !facts.has_legs)
            && (u32::from(straight)..=2 * u32::from(straight)).contains(&diagonal.into());
        is_walker.then_some(Walker { gait, straight, diagonal })
    }

    /// The two straight runs that lead from one square to another where nothing is in the way: each one's offset and moves.
    pub(super) fn runs(&self, from: Square, to: Square) -> [(Offset, u32); 2] {
        let (x, y, dx, dy) =
            (from.x.abs_diff(to.x), from.y.abs_diff(to.y), (to.x - from.x).signum(), (to.y - from.y).signum());
        match self.gait {
            Gait::Wazir => [((0, dy), y), ((dx, 0), x)],
            Gait::King | Gait::NoCorners => {
                [((dx, dy), x.min(y)), (if x > y { (dx, 0) } else { (0, dy) }, x.abs_diff(y))]
            }
        }
    }

    /// The steps of those runs.
    pub(crate) fn steps(&self, from: Square, to: Square) -> u64 {
        let cost = |(dx, dy): Offset| u64::from(if dx * dy == 0 { self.straight } else { self.diagonal });
        self.runs(from, to).into_iter().map(|(offset, moves)| cost(offset) * u64::from(moves)).sum()
    }

    /// The route that joins each of these squares to the next by such runs. Its steps must fit.
    pub(crate) fn route(&self, board: &Board, corners: &[Square]) -> Result<Route> {
        let runs = || corners.windows(2).flat_map(|pair| self.runs(pair[0], pair[1]));
        let moves: u64 = runs().map(|run| u64::from(run.1)).sum();
        if board.is_huge() {
            limits::PATH_WORK.check(moves * if self.gait == Gait::Wazir { 4 } else { 8 })?;
        }
        let (mut squares, mut at) = (limits::with_capacity(moves as usize + 1)?, corners[0]);
        squares.push(at);
        for ((dx, dy), moves) in runs() {
            squares.extend((1..moves as i32 + 1).map(|k| Square::new(at.x + k * dx, at.y + k * dy)));
            at += (moves as i32 * dx, moves as i32 * dy);
        }
        let steps: u64 = corners.windows(2).map(|pair| self.steps(pair[0], pair[1])).sum();
        Ok(Route::new(board, steps as u32, squares))
    }
}
