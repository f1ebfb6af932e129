//! A lower bound on the steps from a square to the nearest goal: a consistent heuristic for A*.
//!
//! The *gap* is the columns and rows between the square and the nearest [`GoalBox`]. The plain
//! bound is the steps in which the piece would cross the gap at its *top speed*, which
//! [`LowerBound`] gives. Four things refine it:
//!
//! 1. A piece such as the knight changes colour with each move, so its steps have the parity of the
//!    gap.
//! 2. A rook, bishop or queen has no top speed, but needs two moves unless it is in line with a
//!    goal.
//! 3. A link can beat any speed. So the bound is capped at one step for the link, plus the plain
//!    bound to a goal from the nearest square where a link arrives.
//! 4. After `prepare`, [landmarks](super::landmarks) give a second bound that knows the walls. The
//!    greater one counts.

use super::landmarks::LandmarkBound;
use super::{GoalBox, GoalBoxes, Rules, StateRules};
use crate::board::{LinkEnd, Span, Window};
use crate::features::{LINKS, RIDES, WRAP};
use crate::moves::LowerBound;
use crate::{Board, Moves, Square, Wrap};

/// The links of at most this many boards of a state space are read for each search. With more
/// boards, a link is assumed to end on the goal, so that a near route does not pay for far states.
const MAX_LINKED_BOARDS: usize = 16;

/// What the heuristic says of a square that is no goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Estimate {
    /// No route from the square to a goal has fewer steps.
    pub(crate) steps: u32,
    /// Breaks ties between equal f-scores, lowest first. It is the Manhattan distance to the goal,
    /// which makes a route run straight. For a rider it grows with the Euclidean distance, which
    /// finds where two lines cross.
    pub(crate) tie: u32,
}

/// The lines along which a piece rides without a limit.
#[derive(Clone, Copy)]
struct Lines {
    straight: bool,
    diagonal: bool,
}

pub(crate) struct Heuristic<'a> {
    board: &'a Board,
    goals: GoalBoxes,
    bound: LowerBound,
    /// The cost of the cheapest square.
    least_cost: u16,
    /// No move takes fewer steps.
    least_step: u32,
    /// 1 if the steps have the parity of the gap, and otherwise 0.
    parity: u32,
    rides_endlessly: bool,
    /// Set for a piece like the rook, bishop or queen, if no goal box is larger than a square and
    /// the board does not wrap.
    lines: Option<Lines>,
    /// A lower bound on the steps from the start of any link to a goal. `u32::MAX` without links.
    by_link: u32,
    /// The only box, if there is just one and the board does not wrap.
    only_box: Option<GoalBox>,
    landmarks: Option<LandmarkBound<'a>>,
}

impl<'a> Heuristic<'a> {
    /// The heuristic for a search with these fitted moves that starts at or near `start`.
    pub(crate) fn new(rules: Rules<'a>, moves: &Moves, start: Square, goals: &[Square]) -> Self {
        let board = rules.board;
        let facts = moves.facts();
        let wraps = rules.features.has_any(WRAP);
        let boxes = GoalBoxes::around(goals, start);
        let mut heuristic = Heuristic::by_top_speed(board, moves, board.least_cost(), boxes);
        // Parity and lines need the exact gap to one square.
        if !wraps && heuristic.boxes().iter().all(|goal| goal.first == goal.last) {
            let is_one_step = facts.max_move_cost == 1 && board.least_cost() == 1;
            let alternates = facts.changes_colour && is_one_step && !rules.features.has_any(RIDES);
            heuristic.parity = alternates.into();
            heuristic.lines = Lines::of(moves);
        }
        if rules.features.has_any(LINKS) {
            heuristic.allow_for_links(board, rules.reversed().link_end(), start);
        }
        heuristic
    }

    /// Estimates one cheapest move for every square, so that A* is Dijkstra's algorithm.
    pub(crate) fn none(rules: Rules<'a>, moves: &Moves) -> Self {
        Heuristic::new(rules, moves, Square::default(), &[])
    }

    /// Like [`none`](Heuristic::none), for a state space.
    pub(crate) fn none_over_states(rules: &'a StateRules) -> Self {
        Heuristic::over_states(rules, Square::default(), &[])
    }

    /// For a forward search of a state space, with the squares of its goals. It knows the top speed
    /// of all rules together, and nothing of states.
    pub(crate) fn over_states(rules: &'a StateRules, start: Square, goals: &[Square]) -> Self {
        let totals = &rules.totals;
        let boxes = GoalBoxes::around(goals, start);
        let mut heuristic =
            Heuristic::by_top_speed(&rules.shape, &totals.moves, totals.least_cost, boxes);
        heuristic.least_step = totals.least_step.into();
        if rules.linked_boards.len() > MAX_LINKED_BOARDS {
            heuristic.by_link = 1;
            heuristic.least_step = heuristic.least_step.min(1);
            return heuristic;
        }
        for &board in &rules.linked_boards {
            heuristic.allow_for_links(&rules.boards[board as usize], LinkEnd::Arriving, start);
        }
        heuristic
    }

    /// The plain bound. `least_cost` is that of the cheapest square.
    #[inline(always)]
    fn by_top_speed(board: &'a Board, moves: &Moves, least_cost: u16, goals: GoalBoxes) -> Self {
        let facts = moves.facts();
        let only_box = match goals.as_slice() {
            &[only] if board.wrap() == Wrap::None => Some(only),
            _ => None,
        };
        Heuristic {
            board,
            goals,
            bound: facts.bound,
            least_cost,
            least_step: u32::from(facts.least_cost) * u32::from(least_cost),
            parity: 0,
            rides_endlessly: facts.has_endless_rides,
            lines: None,
            by_link: u32::MAX,
            only_box,
            landmarks: None,
        }
    }

    /// Lowers the bound to what a board's links allow. The search arrives at a link's `end`.
    fn allow_for_links(&mut self, board: &Board, end: LinkEnd, start: Square) {
        let nearest = |goal: &GoalBox| self.to_nearest_link(board, end, goal, start);
        let after_link = self.boxes().iter().map(nearest).min().unwrap_or(0);
        self.by_link = self.by_link.min(after_link.saturating_add(1));
        self.least_step = self.least_step.min(1);
    }

    /// Adds the bound of some landmarks, unless there are no goal boxes. The search must run
    /// forwards.
    pub(crate) fn add_landmarks(&mut self, bound: LandmarkBound<'a>) {
        self.landmarks = Some(bound).filter(|_| self.has_goal_boxes());
    }

    /// No route from a square where a link starts to a goal has fewer steps. `u32::MAX` without
    /// links.
    pub(crate) fn by_link(&self) -> u32 {
        self.by_link
    }

    #[inline(always)]
    pub(crate) fn boxes(&self) -> &[GoalBox] {
        self.goals.as_slice()
    }

    pub(crate) fn has_goal_boxes(&self) -> bool {
        !self.boxes().is_empty()
    }

    pub(crate) fn has_landmarks(&self) -> bool {
        self.landmarks.is_some()
    }

    pub(crate) fn least_step(&self) -> u32 {
        self.least_step
    }

    /// The estimate for a square where a move has ended.
    #[inline(always)]
    pub(crate) fn estimate(&self, at: Square) -> Estimate {
        let mut estimate = self.estimate_for_source(at);
        if let Some(landmarks) = &self.landmarks {
            estimate.steps = estimate.steps.max(landmarks.steps_from(at));
        }
        estimate
    }

    /// Like [`estimate`](Heuristic::estimate), but ignores landmarks, which are invalid on walls
    /// and traps.
    #[inline(always)]
    pub(crate) fn estimate_for_source(&self, at: Square) -> Estimate {
        match &self.only_box {
            Some(goal) => self.across(goal.gap_without_wrap(at)),
            None if self.has_goal_boxes() => self.to_nearest_box(at),
            None => Estimate {
                steps: self.least_step,
                tie: 0,
            },
        }
    }

    #[inline(never)]
    fn to_nearest_box(&self, at: Square) -> Estimate {
        let estimates = self
            .boxes()
            .iter()
            .map(|goal| self.across(goal.gap(self.board, at)));
        estimates.min().unwrap_or(Estimate { steps: 0, tie: 0 })
    }

    /// The estimate for a goal that is this many columns and rows away.
    #[inline(always)]
    fn across(&self, (x, y): (u32, u32)) -> Estimate {
        let steps = match self.lines {
            None => {
                let steps = self.at_top_speed((x, y));
                // One more step if the bound and `x + y` differ in parity.
                steps.saturating_add((steps ^ x ^ y) & self.parity)
            }
            Some(Lines { straight: true, .. }) if x == 0 || y == 0 => 0,
            Some(Lines { diagonal: true, .. }) if x == y => 0,
            Some(_) => self.least_step.saturating_mul(2),
        };
        // The bits of a positive float are in the order of its value.
        let tie = if self.rides_endlessly {
            (x as f32 * x as f32 + y as f32 * y as f32).to_bits()
        } else {
            x + y
        };
        Estimate {
            steps: steps.min(self.by_link).max(self.least_step),
            tie,
        }
    }

    /// No route of the piece's own moves crosses this many columns and rows in fewer steps.
    #[inline(always)]
    pub(crate) fn at_top_speed(&self, gap: (u32, u32)) -> u32 {
        self.bound.scaled_steps(gap, self.least_cost)
    }

    /// No route from `start` to a goal that takes a link has fewer steps. `u32::MAX` if there are
    /// no links.
    pub(crate) fn through_links(&self, end: LinkEnd, start: Square) -> u32 {
        match self.boxes().first() {
            Some(goal) if self.by_link < u32::MAX => {
                let to_link =
                    self.to_nearest_link(self.board, end, &GoalBox::at(start), goal.first);
                self.by_link.saturating_add(to_link)
            }
            _ => self.by_link,
        }
    }

    /// A lower bound on the steps between the box `from` and the nearest square of a board where a
    /// link has this `end`.
    ///
    /// It reads only the links within a radius of the box: twice the gap to `other`, plus 8
    /// squares. It assumes that a link lies just beyond the radius.
    fn to_nearest_link(&self, board: &Board, end: LinkEnd, from: &GoalBox, other: Square) -> u32 {
        let (x, y) = from.gap(self.board, other);
        let radius = 2 * x.max(y) + 8;
        let widened = |axis: Span, first: i32, last: i32| {
            axis.part(
                i64::from(first) - i64::from(radius),
                i64::from(last) + i64::from(radius),
            )
        };
        let whole = Window::whole(self.board);
        let window = Window {
            x: widened(whole.x, from.first.x, from.last.x),
            y: widened(whole.y, from.first.y, from.last.y),
        };
        let mut least = u32::MAX;
        if window.x != whole.x {
            least = least.min(self.at_top_speed((radius, 0)));
        }
        if window.y != whole.y {
            least = least.min(self.at_top_speed((0, radius)));
        }
        if let Some(edges) = board.edge_store() {
            edges.each_link(end, &window, &mut |link| {
                least = least.min(self.at_top_speed(from.gap(self.board, link.here)));
            });
        }
        least
    }
}

impl Lines {
    /// `None` unless the piece has an endless ride, and every hop goes to a neighbouring square.
    fn of(moves: &Moves) -> Option<Lines> {
        let facts = moves.facts();
        (facts.has_endless_rides && facts.reach.0.max(facts.reach.1) == 1).then(|| Lines {
            straight: moves.offsets().any(|(dx, dy)| dx * dy == 0),
            diagonal: moves.offsets().any(|(dx, dy)| dx * dy != 0),
        })
    }
}
