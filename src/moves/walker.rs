//! *Walkers*: the wazir, the kings and octile pieces. Jump point search takes only these.

use super::{Move, MoveKind, Offset};
use crate::Square;

/// How a walker moves where all squares cost the same and there are no edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    /// Along rows and columns only. This includes a piece whose diagonals cut no corners and cost
    /// two straight moves, since they gain nothing.
    Wazir,
    /// Along diagonals too, past any corner.
    King,
    /// Along diagonals too, if both squares beside the move are free.
    NoCorners,
}

/// A piece that moves to a neighbouring square in four or eight directions, whose diagonals cost
/// from one to two straight moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub(crate) gait: Gait,
    pub(crate) straight: u16,
    pub(crate) diagonal: u16,
    /// Whether its diagonals have legs.
    pub(crate) has_legs: bool,
}

/// One move, repeated in a line.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) offset: Offset,
    pub(crate) moves: u32,
}

impl Run {
    /// The square where each move ends.
    #[inline]
    pub(crate) fn squares(self, start: Square) -> impl Iterator<Item = Square> {
        (1..self.moves + 1).map(move |moves| Run { moves, ..self }.end(start))
    }

    #[inline]
    pub(crate) fn end(self, start: Square) -> Square {
        let (dx, dy) = self.offset;
        let moves = self.moves as i32;
        Square::new(start.x + moves * dx, start.y + moves * dy)
    }
}

impl Walker {
    /// The walker that has exactly these moves, if there is one. They must be distinct, and in
    /// row-major order.
    pub(super) const fn of(moves: &[Move]) -> Option<Walker> {
        let (diagonal, straight) = match moves {
            // Eight moves start with a diagonal one and then a straight one. The wazir's all cost
            // the same.
            [first, second, _, _] | [first, second, _, _, _, _, _, _] => (first, second),
            _ => return None,
        };
        let has_legs = !diagonal.legs().is_empty();
        let two_straight = 2 * straight.cost as u32;
        let gait = match (moves.len(), has_legs) {
            (4, _) => Gait::Wazir,
            (_, true) if diagonal.cost as u32 == two_straight => Gait::Wazir,
            (_, true) => Gait::NoCorners,
            (_, false) => Gait::King,
        };
        let walker = Walker {
            gait,
            straight: straight.cost,
            diagonal: diagonal.cost,
            has_legs,
        };
        let offsets: &[Offset] = match moves.len() {
            4 => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
            _ => &[
                (-1, -1),
                (0, -1),
                (1, -1),
                (-1, 0),
                (1, 0),
                (-1, 1),
                (0, 1),
                (1, 1),
            ],
        };
        let mut index = 0;
        while index < moves.len() {
            if !walker.has_move(&moves[index], offsets[index]) {
                return None;
            }
            index += 1;
        }
        if straight.cost <= diagonal.cost && diagonal.cost as u32 <= two_straight {
            Some(walker)
        } else {
            None
        }
    }

    /// Whether `mv` is the leap by `(dx, dy)` with the legs and the cost that this walker gives it.
    const fn has_move(&self, mv: &Move, (dx, dy): Offset) -> bool {
        let has_own_legs = match *mv.legs() {
            [] => !self.has_legs || dx * dy == 0,
            [(x, 0), (0, y)] | [(0, y), (x, 0)] => {
                self.has_legs && dx * dy != 0 && x == dx && y == dy
            }
            _ => false,
        };
        let is_leap = matches!(mv.kind, MoveKind::Leap) && mv.offset.0 == dx && mv.offset.1 == dy;
        is_leap && has_own_legs && mv.cost == self.cost((dx, dy))
    }

    /// Whether jumps are exact. If a diagonal ties with two straight moves, each of the two ways
    /// would prune the other.
    pub(crate) fn can_jump(&self) -> bool {
        self.gait == Gait::Wazir || u32::from(self.diagonal) < 2 * u32::from(self.straight)
    }

    /// The two runs that lead from one square to another where nothing is in the way.
    pub(crate) fn runs(&self, from: Square, to: Square) -> [Run; 2] {
        let (columns, rows) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let (dx, dy) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        if self.gait == Gait::Wazir {
            return [
                Run {
                    offset: (0, dy),
                    moves: rows,
                },
                Run {
                    offset: (dx, 0),
                    moves: columns,
                },
            ];
        }
        let straight = if columns > rows { (dx, 0) } else { (0, dy) };
        [
            Run {
                offset: (dx, dy),
                moves: columns.min(rows),
            },
            Run {
                offset: straight,
                moves: columns.abs_diff(rows),
            },
        ]
    }

    pub(crate) const fn cost(&self, (dx, dy): Offset) -> u16 {
        if dx * dy == 0 {
            self.straight
        } else {
            self.diagonal
        }
    }

    /// The steps between two squares of an empty board.
    pub(crate) fn steps(&self, from: Square, to: Square) -> u64 {
        let steps = |run: Run| u64::from(self.cost(run.offset)) * u64::from(run.moves);
        self.runs(from, to).into_iter().map(steps).sum()
    }

    /// The moves between two squares of an empty board.
    pub(crate) fn moves(&self, from: Square, to: Square) -> u64 {
        self.runs(from, to)
            .iter()
            .map(|run| u64::from(run.moves))
            .sum()
    }
}
