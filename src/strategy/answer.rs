//! What a search for goals is asked for, and how its answer is read from an engine's distances.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::engine::Job;
use crate::map::{Backtracker, Distances, LeapTable, Route};
use crate::rules::Direction::Backward;
use crate::rules::{Order, preferred};
use crate::{Board, Result, Seed, Square, limits};

/// What is wanted besides the steps of the nearest goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Steps,
    /// Any shortest route to any of the nearest goals.
    Route,
    /// Any shortest route to the first of the nearest goals in the question's ranking.
    RouteToFirst,
    /// The first shortest path to the one goal.
    Path(Order),
}

impl Want {
    pub(super) fn order(self) -> Option<Order> {
        if let Want::Path(order) = self {
            Some(order)
        } else {
            None
        }
    }
}

#[derive(Default)]
pub(super) struct Answer {
    pub(super) steps: Option<u32>,
    /// `None` unless a route is wanted and there is one.
    pub(super) route: Option<Route>,
    /// `None` unless a path is wanted and there is one.
    pub(super) path: Option<Vec<Square>>,
}

impl Answer {
    pub(super) fn of_steps(steps: Option<u32>) -> Answer {
        Answer {
            steps,
            ..Answer::default()
        }
    }

    /// The answer of a route whose moves all take `move_steps`. It needs no `squares` if only the
    /// steps are wanted.
    #[inline]
    pub(super) fn of_equal_moves(
        board: &Board,
        squares: Vec<Square>,
        moves: u32,
        move_steps: u32,
        want: Want,
    ) -> Result<Answer> {
        let mut answer = Answer::of_steps(Some(moves * move_steps));
        match want {
            Want::Steps => {}
            Want::Path(_) => answer.path = Some(squares),
            Want::Route | Want::RouteToFirst => {
                answer.route = Some(Route::of_equal_moves(board, squares, move_steps)?);
            }
        }
        Ok(answer)
    }
}

/// The ends of a job, changed round for a vector engine that is to find a path. The first path in
/// an order is read from its start, which needs the steps *to* its end.
pub(super) struct Reversal<'a> {
    board: Cow<'a, Board>,
    target: [Seed; 1],
    start: [Square; 1],
}

impl<'a> Reversal<'a> {
    /// `None` unless a path is wanted. `board` is as the caller gave it.
    #[inline(always)]
    pub(super) fn new(board: &'a Board, job: &Job<'_>, want: Want) -> Result<Option<Box<Self>>> {
        if want.order().is_none() {
            return Ok(None);
        }
        let target = [Seed::plain(job.goals[0])];
        Ok(Some(Box::new(Reversal {
            board: Backward.view(board, &target)?,
            target,
            start: [job.seeds[0].at],
        })))
    }

    /// The job that a vector engine has to do in place of this one.
    #[inline(always)]
    pub(super) fn of<'b>(&'b self, job: &Job<'b>) -> Job<'b> {
        let Reversal {
            board,
            target,
            start,
        } = self;
        let whole = Job {
            goals: start,
            wants_ties: true,
            limit: job.limit,
            is_range: job.is_range,
            ..Job::new(board, job.moves, Backward, target)
        };
        if job.window.is_whole() {
            whole
        } else {
            whole.within(job.window)
        }
    }
}

/// Whether a distance is beyond the limit on steps. It may then be too small, so that no route can
/// be read back from it. The caller refuses such an answer anyway.
pub(super) fn may_have_saturated(job: &Job<'_>, steps: u32) -> bool {
    u64::from(steps) > limits::STEPS.max && job.is_weighted()
}

/// Reads the wanted answer from the distances that an engine has found for a job.
pub(super) fn read(job: &Job<'_>, distances: &impl Distances, want: Want) -> Result<Answer> {
    let reached = job
        .goals
        .iter()
        .filter_map(|&goal| Some((distances.get(goal)?, goal)));
    let Some((steps, goal)) = preferred(job.ranking, reached) else {
        return Ok(Answer::default());
    };
    let mut answer = Answer::of_steps(Some(steps));
    if want == Want::Steps || may_have_saturated(job, steps) {
        return Ok(answer);
    }
    let leap_table = LeapTable::new(job.rules, job.moves, distances.stride());
    let backtracker = Backtracker::new(job.rules, job.moves, distances, &leap_table);
    match want.order() {
        Some(order) => answer.path = Some(backtracker.path(goal, job.seeds[0].at, order)?),
        None => answer.route = Some(backtracker.route(goal)?),
    }
    Ok(answer)
}
