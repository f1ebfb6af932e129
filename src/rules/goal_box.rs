//! Groups the goals of a search into a few rectangles, so that the heuristic need not measure the
//! way to every goal.

use crate::{Board, Square};

/// The most boxes. The heuristic measures the way to each, for every node that a search pushes.
const MAX_BOXES: usize = 8;

/// A rectangle of a board that does not cross a seam. Both corners lie in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GoalBox {
    pub(crate) first: Square,
    pub(crate) last: Square,
}

impl GoalBox {
    pub(crate) fn at(at: Square) -> GoalBox {
        GoalBox {
            first: at,
            last: at,
        }
    }

    /// The least box that holds both.
    pub(crate) fn joined(self, other: GoalBox) -> GoalBox {
        GoalBox {
            first: Square::new(
                self.first.x.min(other.first.x),
                self.first.y.min(other.first.y),
            ),
            last: Square::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, at: Square) -> bool {
        self.gap_without_wrap(at) == (0, 0)
    }

    /// How many columns and rows lie between a square and the box, without crossing a seam.
    #[inline(always)]
    pub(crate) fn gap_without_wrap(&self, at: Square) -> (u32, u32) {
        let along = |at: i32, first: i32, last: i32| (first - at).max(at - last).max(0) as u32;
        (
            along(at.x, self.first.x, self.last.x),
            along(at.y, self.first.y, self.last.y),
        )
    }

    /// Like [`gap_without_wrap`](GoalBox::gap_without_wrap), but the short way round a wrapped
    /// axis.
    pub(crate) fn gap(&self, board: &Board, at: Square) -> (u32, u32) {
        let (mut x, mut y) = self.gap_without_wrap(at);
        if board.wrap().joins_x() {
            x = x.min((board.width() - (self.last.x - self.first.x)) as u32 - x);
        }
        if board.wrap().joins_y() {
            y = y.min((board.height() - (self.last.y - self.first.y)) as u32 - y);
        }
        (x, y)
    }
}

/// A few boxes that hold every goal between them, or none if the search cannot head for its goals.
#[derive(Clone, Default)]
pub(crate) struct GoalBoxes {
    boxes: [GoalBox; MAX_BOXES],
    len: usize,
}

impl GoalBoxes {
    /// Up to eight goals get a box each. More get one box around them all, or none if that box
    /// would hold `start`.
    #[inline]
    pub(crate) fn around(goals: &[Square], start: Square) -> GoalBoxes {
        let mut all = GoalBoxes::default();
        if goals.len() <= MAX_BOXES {
            for (own, &goal) in all.boxes.iter_mut().zip(goals) {
                *own = GoalBox::at(goal);
            }
            all.len = goals.len();
            return all;
        }
        let mut whole = GoalBox::at(goals[0]);
        for &goal in goals {
            whole = whole.joined(GoalBox::at(goal));
            if whole.contains(start) {
                return all;
            }
        }
        all.boxes[0] = whole;
        all.len = 1;
        all
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[GoalBox] {
        // `len` is never greater. The `min` removes the bounds check.
        &self.boxes[..self.len.min(MAX_BOXES)]
    }
}
