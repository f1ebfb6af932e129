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
                dx * dy != 0
                    && legs.contains(&(dx, 0))
                    && legs.contains(&(0, dy))
                    && mv.cost == diagonal
            }
            _ => false,
        };
        let is_walker = facts.reach == (1, 1)
            && list.windows(2).all(|pair| pair[0].offset != pair[1].offset)
            && list.iter().all(is_step)
            && (gait != Gait::Wazir || !facts.has_legs)
            && (u32::from(straight)..=2 * u32::from(straight)).contains(&diagonal.into());
        is_walker.then_some(Walker {
            gait,
            straight,
            diagonal,
        })
    }

    /// The two straight runs that lead from one square to another where nothing is in the way: each one's offset and moves.
    pub(super) fn runs(&self, from: Square, to: Square) -> [(Offset, u32); 2] {
        let (x, y, dx, dy) = (
            from.x.abs_diff(to.x),
            from.y.abs_diff(to.y),
            (to.x - from.x).signum(),
            (to.y - from.y).signum(),
        );
        match self.gait {
            Gait::Wazir => [((0, dy), y), ((dx, 0), x)],
            Gait::King | Gait::NoCorners => [
                ((dx, dy), x.min(y)),
                (if x > y { (dx, 0) } else { (0, dy) }, x.abs_diff(y)),
            ],
        }
    }

    /// The steps of those runs.
    pub(crate) fn steps(&self, from: Square, to: Square) -> u64 {
        let cost = |(dx, dy): Offset| {
            u64::from(if dx * dy == 0 {
                self.straight
            } else {
                self.diagonal
            })
        };
        self.runs(from, to)
            .into_iter()
            .map(|(offset, moves)| cost(offset) * u64::from(moves))
            .sum()
    }

    /// The route that joins each of these squares to the next by such runs, in so many steps.
    pub(crate) fn route(&self, board: &Board, corners: &[Square], steps: u32) -> Result<Route> {
        let moves = steps / u32::from(self.straight);
        if board.is_huge() {
            limits::PATH_WORK
                .check(u64::from(moves) * if self.gait == Gait::Wazir { 4 } else { 8 })?;
        }
        let mut squares = limits::with_capacity(moves as usize + 1)?;
        squares.push(corners[0]);
        for pair in corners.windows(2) {
            for ((dx, dy), moves) in self.runs(pair[0], pair[1]) {
                let mut at = squares[squares.len() - 1];
                squares.extend((0..moves).map(|_| {
                    at = Square::new(at.x + dx, at.y + dy);
                    at
                }));
            }
        }
        Ok(Route::new(board, steps, squares))
    }
}
