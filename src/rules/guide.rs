//! The lower bound on the steps from a square to the nearest goal: what A* calls a consistent heuristic.

use super::{Landmarks, Rules, length, offset_between};
use crate::board::{Side, Span, Window};
use crate::features::{LINKS, RIDES, WRAP};
use crate::moves::{LowerBound, Offset};
use crate::{Board, Moves, Square};

/// It heads for at most this many goals. With more it knows only that a move takes some steps.
pub(crate) const MOST_GUIDING: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    board: &'a Board,
    /// Empty if there are too many.
    pub(crate) goals: &'a [Square],
    bound: LowerBound,
    least_cost: u64,
    /// No move takes fewer steps.
    least_step: u32,
    /// For a piece that rides by single steps on a flat board, whether it goes straight and whether diagonally. It needs two
    /// moves unless the goal lies on such a line.
    lines: Option<(bool, bool)>,
    /// 1 if each move is one step and changes colour, so that the steps are as odd as the offset. Otherwise 0.
    parity: u32,
    /// Whether there is one goal, and neither a seam nor a link to think of.
    is_simple: bool,
    /// No route takes fewer steps from its last link on.
    by_link: u32,
    pub(crate) landmarks: Option<&'a Landmarks>,
}

impl<'a> Guide<'a> {
    /// For a search by these fitted moves, which expects to go about as far as from `start`.
    pub(crate) fn new(
        rules: Rules<'a>,
        moves: &'a Moves,
        start: Square,
        goals: &'a [Square],
    ) -> Guide<'a> {
        let (board, facts) = (rules.board, moves.facts());
        let has_lines = facts.has_endless_rides
            && facts.reach.0.max(facts.reach.1) == 1
            && !rules.features.has_any(WRAP);
        let goes = |is_straight: bool| {
            moves
                .offsets()
                .any(|(dx, dy)| (dx * dy == 0) == is_straight)
        };
        let alternates = (facts.most_cost, board.least_cost()) == (1, 1)
            && !rules.features.has_any(WRAP | RIDES)
            && moves.offsets().all(|(dx, dy)| (dx ^ dy) & 1 == 1);
        let mut guide = Guide {
            board,
            goals: if goals.len() <= MOST_GUIDING {
                goals
            } else {
                &[]
            },
            bound: facts.bound,
            least_cost: board.least_cost().into(),
            least_step: u32::from(facts.least_cost) * u32::from(board.least_cost()),
            lines: has_lines.then(|| (goes(true), goes(false))),
            parity: alternates.into(),
            is_simple: goals.len() == 1 && !rules.features.has_any(WRAP | LINKS),
            by_link: u32::MAX,
            landmarks: None,
        };
        if rules.features.has_any(LINKS) {
            let nearest = |&goal: &Square| guide.nearest_link(rules.reversed().side(), goal, start);
            (guide.by_link, guide.least_step) = (
                guide
                    .goals
                    .iter()
                    .map(nearest)
                    .min()
                    .unwrap_or(0)
                    .saturating_add(1),
                1,
            );
        }
        guide
    }

    /// The same for a start, which may lie in a wall or on a trap, where landmarks know nothing.
    pub(crate) fn ahead_of_start(&self, at: Square) -> (u32, u32) {
        Guide {
            landmarks: None,
            ..*self
        }
        .ahead(at)
    }

    /// No route between `at` and this end of a link takes fewer steps. It looks a few times as far as `other` is.
    fn nearest_link(&self, side: Side, at: Square, other: Square) -> u32 {
        let ((dx, dy), whole) = (
            offset_between(self.board, at, other),
            Window::whole(self.board),
        );
        let reach = 2 * dx.abs().max(dy.abs()) + 8;
        let part = |span: Span, at: i32| span.part((at - reach).into(), (at + reach).into());
        let window = Window {
            x: part(whole.x, at.x),
            y: part(whole.y, at.y),
        };
        let beyond = [
            (window.x != whole.x, (reach, 0)),
            (window.y != whole.y, (0, reach)),
        ];
        let mut least = beyond
            .iter()
            .filter(|side| side.0)
            .fold(u32::MAX, |least, side| self.over(side.1).min(least));
        if let Some(edges) = self.board.edge_store() {
            edges.each_link(side, &window, &mut |link| {
                least = least.min(self.over(offset_between(self.board, at, link.here)));
            });
        }
        least
    }

    /// No route from `start` to a goal that takes a link has fewer steps.
    pub(crate) fn through_links(&self, rules: Rules<'_>, start: Square) -> u32 {
        match self.goals.first().filter(|_| self.by_link < u32::MAX) {
            Some(&goal) => {
                self.by_link
                    .saturating_add(self.nearest_link(rules.side(), start, goal))
            }
            None => self.by_link,
        }
    }

    /// No route of the piece's own moves gets this far in fewer steps.
    pub(crate) fn over(&self, (dx, dy): Offset) -> u32 {
        let steps = self.bound.steps((dx.unsigned_abs(), dy.unsigned_abs()));
        steps.saturating_mul(self.least_cost).min(u32::MAX.into()) as u32
    }

    /// The bound for a square, which is 0 just for the goals that it heads for. To break ties it comes with a number that
    /// grows with the length of the offset to that goal, and leaves its lowest 12 bits free.
    #[inline(always)]
    pub(crate) fn ahead(&self, at: Square) -> (u32, u32) {
        match *self.goals {
            [] => (self.least_step, 0),
            [goal] if self.is_simple => self.toward(at, goal, (goal.x - at.x, goal.y - at.y)),
            _ => self.toward_any(at),
        }
    }

    #[inline(never)]
    fn toward_any(&self, at: Square) -> (u32, u32) {
        let each = self
            .goals
            .iter()
            .map(|&goal| self.toward(at, goal, offset_between(self.board, at, goal)));
        each.min().unwrap_or_default()
    }

    #[inline(always)]
    fn toward(&self, at: Square, goal: Square, (dx, dy): Offset) -> (u32, u32) {
        let steps = match self.lines {
            None => {
                let steps = self.over((dx, dy));
                steps.saturating_add((steps ^ (dx ^ dy) as u32) & self.parity)
            }
            Some((straight, _)) if straight && (dx == 0 || dy == 0) => 0,
            Some((_, diagonal)) if diagonal && dx.abs() == dy.abs() => 0,
            Some(_) => self.least_step.saturating_mul(2),
        };
        let steps = steps
            .min(self.by_link)
            .max(self.least_step)
            .max(self.landmarks.map_or(0, |all| all.bound(at, goal)));
        (
            if at == goal { 0 } else { steps },
            (length((dx, dy)) as i64 as f32).to_bits() << 1 & !0xFFF,
        )
    }
}
