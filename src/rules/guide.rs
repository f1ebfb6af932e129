//! The lower bound on the steps from a square to the nearest goal: what A* calls a consistent heuristic.

use super::{Landmarks, Rules, length, offset_between};
use crate::board::{Side, Window};
use crate::features::LINKS;
use crate::moves::{LowerBound, Offset};
use crate::{Board, Move, Moves, Square};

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
    /// The moves of a piece with an endless ride, on a flat board. It needs two unless one of these points at the goal.
    lines: &'a [Move],
    /// No route takes fewer steps from its last link on.
    by_link: u32,
    pub(crate) landmarks: Option<&'a Landmarks>,
}

impl<'a> Guide<'a> {
    /// For a search by these fitted moves, which expects to go about as far as from `start`.
    pub(crate) fn new(rules: Rules<'a>, moves: &'a Moves, start: Square, goals: &'a [Square]) -> Guide<'a> {
        let (board, facts) = (rules.board, moves.facts());
        let has_lines = facts.has_endless_rides && board.wrap() == crate::Wrap::None && moves.len() <= 16;
        let mut guide = Guide {
            board,
            goals: if goals.len() <= MOST_GUIDING { goals } else { &[] },
            bound: facts.bound,
            least_cost: board.least_cost().into(),
            least_step: u32::from(facts.least_cost) * u32::from(board.least_cost()),
            lines: if has_lines { moves.list() } else { &[] },
            by_link: u32::MAX,
            landmarks: None,
        };
        if rules.features.has_any(LINKS) {
            let nearest = |&goal: &Square| guide.to_link(rules.reversed().side(), goal, start);
            (guide.by_link, guide.least_step) =
                (guide.goals.iter().map(nearest).min().unwrap_or(0).saturating_add(1), 1);
        }
        guide
    }

    /// The same for a start, which may lie in a wall or on a trap, where landmarks know nothing.
    pub(crate) fn ahead_of_start(&self, at: Square) -> (u32, u32) {
        Guide { landmarks: None, ..*self }.ahead(at)
    }

    /// No route between `at` and this end of a link takes fewer steps. It looks a few times as far as `other` is.
    fn to_link(&self, side: Side, at: Square, other: Square) -> u32 {
        let ((dx, dy), whole) = (offset_between(self.board, at, other), Window::whole(self.board));
        let reach = 2 * dx.abs().max(dy.abs()) + 8;
        let part = |span: crate::board::Span, at: i32| span.part((at - reach).into(), (at + reach).into());
        let window = Window { x: part(whole.x, at.x), y: part(whole.y, at.y) };
        let beyond = [(window.x != whole.x, (reach, 0)), (window.y != whole.y, (0, reach))];
        let mut least = beyond.iter().filter(|side| side.0).fold(u32::MAX, |least, side| self.over(side.1).min(least));
        if let Some(edges) = self.board.edge_store() {
            edges.each_link(side, &window, &mut |link| {
                least = least.min(self.over(offset_between(self.board, at, link.here)))
            });
        }
        least
    }

    /// No route from `start` to a goal that takes a link has fewer steps.
    pub(crate) fn through_links(&self, rules: Rules<'_>, start: Square) -> u32 {
        match self.goals.first().filter(|_| self.by_link < u32::MAX) {
            Some(&goal) => self.by_link.saturating_add(self.to_link(rules.side(), start, goal)),
            None => self.by_link,
        }
    }

    /// No route of the piece's own moves gets this far in fewer steps.
    #[inline(always)]
    pub(crate) fn over(&self, (dx, dy): Offset) -> u32 {
        let steps = self.bound.steps((dx.unsigned_abs(), dy.unsigned_abs()));
        steps.saturating_mul(self.least_cost).min(u32::MAX.into()) as u32
    }

    /// The bound for a square, which is 0 just for the goals that it heads for, and how near that goal is as the crow
    /// flies, to break ties.
    #[inline(always)]
    pub(crate) fn ahead(&self, at: Square) -> (u32, u32) {
        let mut best = (if self.goals.is_empty() { self.least_step } else { u32::MAX }, 0);
        for &goal in self.goals {
            let (dx, dy) = offset_between(self.board, at, goal);
            let mut steps = self.over((dx, dy));
            let points = |mv: &Move| i64::from(mv.offset.0) * i64::from(dy) == i64::from(mv.offset.1) * i64::from(dx);
            if !self.lines.is_empty() && !self.lines.iter().any(points) {
                steps = self.least_step.saturating_mul(2);
            }
            steps = steps.min(self.by_link).max(self.landmarks.map_or(0, |all| all.bound(at, goal)));
            let steps = if at == goal { 0 } else { steps.max(self.least_step) };
            best = best.min((steps, length((dx, dy)).min(u32::MAX.into()) as u32));
        }
        best
    }
}
