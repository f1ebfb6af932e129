//! Groups the goals of a search into a few rectangles, so that the heuristic need not measure the
//! way to every goal.

use crate::{Board, Square};

/// The most boxes. The heuristic measures the way to each, for every node that a search pushes.
const MOST_BOXES: usize = 8;

/// With more goals than this, the nearest is usually found before they could be sorted into boxes.
/// See the rows "the nearest of 500 goals" and "Routes to a building" in `benches/ratios`.
const MOST_BOXED_GOALS: usize = 128;

/// Where there are more goals than boxes, a goal joins a box that is at most this many squares
/// away. That gathers the squares round a building into one box, in any order.
const JOINING_GAP: u32 = 12;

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
    boxes: [GoalBox; MOST_BOXES],
    len: usize,
}

impl GoalBoxes {
    /// Up to eight goals get a box each. Up to 128 are grouped into at most eight boxes. More get
    /// one box around them all, or none if that box would hold `start`.
    pub(crate) fn around(goals: &[Square], start: Square) -> GoalBoxes {
        let mut all = GoalBoxes::default();
        if goals.len() <= MOST_BOXES {
            goals.iter().for_each(|&goal| all.start_box(goal));
        } else if goals.len() <= MOST_BOXED_GOALS {
            goals.iter().for_each(|&goal| all.join_nearest_box(goal));
        } else {
            let mut whole = GoalBox::at(goals[0]);
            for &goal in goals {
                whole = whole.joined(GoalBox::at(goal));
                if whole.contains(start) {
                    return all;
                }
            }
            all.boxes[0] = whole;
            all.len = 1;
        }
        all
    }

    fn start_box(&mut self, goal: Square) {
        self.boxes[self.len] = GoalBox::at(goal);
        self.len += 1;
    }

    fn join_nearest_box(&mut self, goal: Square) {
        let gaps = self
            .as_slice()
            .iter()
            .map(|other| other.gap_without_wrap(goal));
        match gaps.map(|(x, y)| x.max(y)).zip(0..).min() {
            Some((gap, nearest)) if gap <= JOINING_GAP || self.len == MOST_BOXES => {
                let nearest: &mut GoalBox = &mut self.boxes[nearest];
                *nearest = nearest.joined(GoalBox::at(goal));
            }
            _ => self.start_box(goal),
        }
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[GoalBox] {
        // `len` is never greater. The `min` removes the bounds check.
        &self.boxes[..self.len.min(MOST_BOXES)]
    }
}
