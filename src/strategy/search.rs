//! The search for the nearest of some goals, which every question about a target or a route shares.
//!
//! It tries these in turn, until one answers: a walker's route of one turn, a search of one tile if
//! the goals are near, the sweep for a leaper with one goal, the scalar search within its budget,
//! and an engine that fills the whole board. A huge board cannot be filled, so there the last is a
//! scalar search back from the goal.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::rooms::run_unless_walled_in;
use super::{Kept, ScalarCaches, Strategy, hand_over};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Job;
use crate::engine::scalar::{Budget, Options, Outcome, Search};
use crate::map::{Compass, Distances, Route, Trail};
use crate::rules::Direction::{Backward, Forward};
use crate::rules::{Heuristic, Order};
use crate::{Board, Result, Seed, Square, limits};

/// What is wanted besides the steps of the nearest goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Steps,
    /// Any shortest route to any of the nearest goals.
    Route,
    /// Any shortest route to the first in row-major order of the nearest goals.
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

/// Sources or targets as seeds.
pub(super) fn seeds_at(squares: &[Square]) -> Result<SmallVec<[Seed; 1]>> {
    match squares {
        &[at] => Ok(SmallVec::from_buf([Seed::plain(at)])),
        _ => limits::listed(squares, |&at| Ok(Seed::plain(at))).map(SmallVec::from_vec),
    }
}

impl Strategy<'_> {
    /// Searches for the nearest goal. Neither list may be empty. For a route or a path there must
    /// be one source, which is no goal. For a path there must be one goal, on which a move may end.
    pub(super) fn search(
        &mut self,
        from: &[Square],
        goals: &[Square],
        want: Want,
    ) -> Result<Answer> {
        let seeds = seeds_at(from)?;
        let board = Forward.view(self.board, &seeds)?;
        let wants_ties = want == Want::RouteToFirst;
        let job = Job {
            goals,
            wants_ties,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };

        let answer = if let Done(answer) = self.by_one_turn(&job, want)? {
            answer
        } else if let Done(answer) = self.in_one_tile(&job, want)? {
            answer
        } else if let Done(answer) = self.by_sweep(&job, want)? {
            answer
        } else if !hand_over::is_at_once(&job)
            && let Done(answer) = self.by_scalar_search(&job, want, &self.budget_for_goals(&job))?
        {
            answer
        } else if board.is_huge() {
            self.by_searching_back(&job, want)?
        } else {
            self.by_vector_engine(&job, want)?
        };
        self.checked(answer.steps)?;
        Ok(answer)
    }

    /// The budget of a scalar search for a job's goals. A huge board has no engine to hand over to.
    #[inline]
    pub(super) fn budget_for_goals(&self, job: &Job<'_>) -> Budget {
        match self.board.is_huge() {
            true => hand_over::without_hand_over(self.most_checks),
            false => hand_over::budget(job),
        }
    }

    /// Declines if the search is over its budget.
    pub(super) fn by_scalar_search(
        &mut self,
        job: &Job<'_>,
        want: Want,
        budget: &Budget,
    ) -> Result<Attempt<Answer>> {
        if job.is_cut_off() {
            return Ok(Done(Answer::default()));
        }
        // Jumps leave out the squares of all shortest paths but one, so they cannot find the first
        // path in an order.
        let walker = self.walker().filter(|_| want.order().is_none());
        let Kept {
            prepared,
            scalar,
            work,
            ..
        } = self.kept;
        let start = job.seeds[0].at;
        let mut heuristic = Heuristic::new(job.rules, job.moves, start, job.goals);
        if let Some(landmarks) = prepared
            .as_mut()
            .and_then(|prepared| prepared.landmarks(self.board))
        {
            heuristic.add_landmarks(landmarks, start, job.goals);
            let is_passed_through = self.board.is_landable(start) && !self.board.is_trap(start);
            if job.seeds.len() == 1 && is_passed_through && heuristic.rules_out(start) {
                return Ok(Done(Answer::default()));
            }
        }

        let ScalarCaches { forward, backward } = &mut **scalar.get_or_insert_default();
        let options = Options {
            walker,
            ..Options::default()
        };
        let mut search = Search::new(job, heuristic, options, forward)?;
        let room_work = self.room_work.as_mut();
        let outcome = run_unless_walled_in(&mut search, job, budget, backward, room_work)?;
        *work += search.work();

        let steps = match outcome {
            Outcome::Found(steps) => steps,
            Outcome::Exhausted => return Ok(Done(Answer::default())),
            Outcome::OverBudget => return Ok(Declined),
        };
        let mut answer = Answer::of_steps(Some(steps));
        match want {
            _ if may_have_saturated(job, steps) => {}
            Want::Steps => {}
            Want::Route | Want::RouteToFirst => answer.route = search.route()?,
            Want::Path(order) => match search.first_path(order, budget)? {
                None => return Ok(Declined),
                path => answer.path = path,
            },
        }
        Ok(Done(answer))
    }

    /// Fills the board and reads the answer from it. The dense search does that if no vector engine
    /// can.
    fn by_vector_engine(&mut self, job: &Job<'_>, want: Want) -> Result<Answer> {
        self.reading_from_the_start(job, want, |strategy, job| {
            let grid = strategy.kept.engines.fill(job)?;
            read(job, &grid, want)
        })
    }

    /// Calls `run` with the job that a vector engine has to do. That is `job` itself, unless a path
    /// is wanted. The first path in an order is read from its start, which needs the steps *to* its
    /// end, so `run` then gets the job reversed.
    pub(super) fn reading_from_the_start<T>(
        &mut self,
        job: &Job<'_>,
        want: Want,
        run: impl FnOnce(&mut Self, &Job<'_>) -> Result<T>,
    ) -> Result<T> {
        let target = [Seed::plain(job.goals[0])];
        let start = [job.seeds[0].at];
        let board = want
            .order()
            .map(|_| Backward.view(self.board, &target))
            .transpose()?;
        let backward = board.as_ref().map(|board| Job {
            goals: &start,
            ..Job::new(board, self.moves, Backward, &target)
        });
        run(self, backward.as_ref().unwrap_or(job))
    }

    /// The last resort on a huge board: from the other end there may be less to search.
    fn by_searching_back(&mut self, job: &Job<'_>, want: Want) -> Result<Answer> {
        let ([Seed { at: from, .. }], &[to]) = (job.seeds, job.goals) else {
            return Err(limits::SPARSE_WORK.passed(self.most_checks));
        };
        let Some(map) = self.map_of_shortest_routes(*from, to, None)? else {
            return Ok(Answer::default());
        };
        let mut answer = Answer::of_steps(map.get(*from));
        match want {
            Want::Steps => {}
            Want::Route | Want::RouteToFirst => answer.route = Some(map.trail().route(*from)?),
            Want::Path(order) => answer.path = Some(map.trail().path(*from, to, order)?),
        }
        Ok(answer)
    }
}

/// Whether a distance is beyond the limit on steps. It may then be too small, so that no route can
/// be read back from it. The caller refuses such an answer anyway.
fn may_have_saturated(job: &Job<'_>, steps: u32) -> bool {
    u64::from(steps) > limits::STEPS.most && job.is_weighted()
}

/// Reads the wanted answer from the distances that an engine has found for a job.
pub(super) fn read(job: &Job<'_>, distances: &impl Distances, want: Want) -> Result<Answer> {
    let reached = job
        .goals
        .iter()
        .filter_map(|&goal| Some((distances.get(goal)?, goal)));
    let Some((steps, goal)) = reached.min() else {
        return Ok(Answer::default());
    };
    let mut answer = Answer::of_steps(Some(steps));
    if want == Want::Steps || may_have_saturated(job, steps) {
        return Ok(answer);
    }
    let compass = Compass::new(job.rules, job.moves, distances.stride());
    let trail = Trail::new(job.rules, job.moves, distances, &compass);
    match want.order() {
        Some(order) => answer.path = Some(trail.path(goal, job.seeds[0].at, order)?),
        None => answer.route = Some(trail.route(goal)?),
    }
    Ok(answer)
}
