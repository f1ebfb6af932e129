//! The search for the nearest of some goals, which every question about a target or a route shares.
//!
//! It tries these in turn, until one answers:
//!
//! 1. Three shortcuts: a walker's route of one turn, a search of one tile, and the sweep.
//! 2. One search within its budget: jumps for a walker among walls, the blocks for short leaps, and
//!    otherwise the scalar search. Among costs, the blocks finish what jumps cannot.
//! 3. An engine that fills the whole window. A huge board cannot be filled, so there it is a scalar
//!    search back from the goal.

use smallvec::SmallVec;

use super::answer::{Answer, Reversal, Want, may_have_saturated, read};
use super::hand_over::{self, WORK_PER_VISIT};
use super::jumps::Way;
use super::maps::narrowed;
use super::rooms::{self, run_unless_walled_in};
use super::{Kept, ScalarCaches, Strategy};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::scalar::{Budget, Options, Search};
use crate::engine::{Job, Outcome, blocks};
use crate::features::{EXTRAS, LEGS, SQUARE_COSTS};
use crate::moves::Walker;
use crate::rules::Direction::Forward;
use crate::rules::Heuristic;
use crate::{Result, Seed, Square, limits};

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
        debug_assert!(!from.is_empty() && !goals.is_empty());
        debug_assert!(want == Want::Steps || (from.len() == 1 && !goals.contains(&from[0])));
        debug_assert!(
            want.order().is_none() || (goals.len() == 1 && self.board.is_landable(goals[0]))
        );
        let seeds = seeds_at(from)?;
        let view;
        let board = if Forward.sees_as_it_is(self.board, &seeds) {
            self.board
        } else {
            view = Forward.view(self.board, &seeds)?;
            &view
        };
        let ranking = self.ranking;
        let mut job = Job {
            goals,
            ranking: ranking.as_ref(),
            wants_ties: want == Want::RouteToFirst,
            ..Job::new(board, self.moves, Forward, &seeds)
        };
        if let Some(limit) = self.within {
            job = narrowed(&job.limited_to(limit));
            if job.inner_goals().next().is_none() {
                return Ok(Answer::default());
            }
        }
        let answer = match self.by_first_search(&job, want, u64::MAX)? {
            Done(answer) => answer,
            Declined if job.window.area() > limits::AREA.max => {
                self.by_searching_back(&job, want)?
            }
            Declined => self.by_filling(&job, want)?,
        };
        if answer.steps > Some(job.limit) {
            return Ok(Answer::default());
        }
        self.checked(answer.steps)?;
        Ok(answer)
    }

    /// Tries the shortcuts, and then the search that suits the job. Declines if that is over its
    /// budget, or needs more than `max_work`.
    #[inline(always)]
    pub(super) fn by_first_search(
        &mut self,
        job: &Job<'_>,
        want: Want,
        max_work: u64,
    ) -> Result<Attempt<Answer>> {
        if let Done(answer) = self.by_one_turn(job, want)? {
            Ok(Done(answer))
        } else if let Done(answer) = self.by_tile_bfs(job, want)? {
            Ok(Done(answer))
        } else if let Done(answer) = self.by_sweep(job, want)? {
            Ok(Done(answer))
        } else {
            self.by_a_star(job, want, max_work)
        }
    }

    fn by_a_star(&mut self, job: &Job<'_>, want: Want, max_work: u64) -> Result<Attempt<Answer>> {
        let way = Way::of(self.board, job.seeds[0].at, job.goals);
        if job.is_cut_off() || (way.is_some_and(Way::is_long) && self.is_ruled_out(job)) {
            return Ok(Done(Answer::default()));
        }
        let should_jump = way.is_some_and(|way| self.suits_jumps(job, want, way));
        if should_jump {
            let attempt = self.by_scalar_search(job, want, self.walker(), max_work)?;
            if matches!(attempt, Done(_)) || !self.has_costs() {
                return Ok(attempt);
            }
        }
        let attempt = if suits_single_squares(job, want, way) {
            None
        } else {
            self.by_blocks(job, want, max_work)?
        };
        match attempt {
            Some(attempt) => Ok(attempt),
            None if should_jump || hand_over::is_at_once(job) => Ok(Declined),
            None => self.by_scalar_search(job, want, None, max_work),
        }
    }

    /// `None` if the blocks do not take the job.
    fn by_blocks(
        &mut self,
        job: &Job<'_>,
        want: Want,
        max_work: u64,
    ) -> Result<Option<Attempt<Answer>>> {
        if !blocks::may_admit(job) {
            return Ok(None);
        }
        let reversal = Reversal::new(self.board, job, want)?;
        let reversed = reversal.as_ref().map(|reversal| reversal.of(job));
        let oriented = reversed.as_ref().unwrap_or(job);
        let Kept {
            engines,
            scalar,
            work,
            ..
        } = self.kept;
        let Some(mut search) = engines.blocks(oriented, 1, None)? else {
            return Ok(None);
        };
        let max_work = max_work.min(hand_over::work_for_blocks(job));
        let mut run = |max_work: u64| {
            let outcome = search.run(max_work / WORK_PER_VISIT)?;
            Ok((outcome, search.visits() * WORK_PER_VISIT))
        };
        let back = oriented.rules.direction.opposite();
        let mut room =
            |work| rooms::closed_room(oriented, work, scalar.get_or_insert_default().of(back));
        let outcome = run_unless_walled_in(&mut run, max_work, &mut room, &mut self.room_check)?;
        *work += search.visits() * WORK_PER_VISIT;
        let answer = match outcome {
            Outcome::OverBudget => return Ok(Some(Declined)),
            Outcome::Exhausted => Answer::default(),
            Outcome::Found(steps) if want.order().is_some() => {
                if search.is_worth_a_grid(steps) {
                    read(oriented, &search.grid()?, want)?
                } else {
                    read(oriented, &search, want)?
                }
            }
            Outcome::Found(steps) if want == Want::Steps => Answer::of_steps(Some(steps)),
            Outcome::Found(steps) => Answer {
                route: search.route()?,
                ..Answer::of_steps(Some(steps))
            },
        };
        Ok(Some(Done(answer)))
    }

    /// The budget of a scalar search for a job's goals. A huge board has no engine to hand over to.
    pub(super) fn budget_for_goals(&self, job: &Job<'_>) -> Budget {
        if job.window.area() > limits::AREA.max {
            hand_over::without_hand_over(self.max_checks)
        } else {
            hand_over::budget(job)
        }
    }

    /// It jumps if it is given a walker. Declines if the search is over its budget.
    fn by_scalar_search(
        &mut self,
        job: &Job<'_>,
        want: Want,
        walker: Option<Walker>,
        max_work: u64,
    ) -> Result<Attempt<Answer>> {
        let budget = self.budget_for_goals(job);
        let Kept {
            prepared,
            engines,
            scalar,
            work,
            ..
        } = self.kept;
        engines.last = if walker.is_some() {
            "jumps"
        } else {
            "scalar search"
        };
        let mut heuristic = Heuristic::new(job.rules, job.moves, job.seeds[0].at, job.goals);
        if walker.is_some()
            && let Some(bound) = prepared
                .as_mut()
                .and_then(|prepared| prepared.bound(self.board, job.goals))
        {
            heuristic.add_landmarks(bound);
        }

        let ScalarCaches { forward, backward } = &mut **scalar.get_or_insert_default();
        let options = Options {
            walker,
            ..Options::default()
        };
        let mut search = Search::new(job, heuristic, options, forward)?;
        let mut run =
            |max_work: u64| Ok((search.run(&Budget { max_work, ..budget })?, search.work()));
        let mut room = |work| rooms::closed_room(job, work, backward);
        let max_work = max_work.min(budget.max_work);
        let outcome = run_unless_walled_in(&mut run, max_work, &mut room, &mut self.room_check)?;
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
            Want::Path(order) => match search.first_path(order, &budget)? {
                None => return Ok(Declined),
                path => answer.path = path,
            },
        }
        Ok(Done(answer))
    }

    /// Fills the window and reads the answer from it. The dense search does that if no vector
    /// engine can.
    fn by_filling(&mut self, job: &Job<'_>, want: Want) -> Result<Answer> {
        let reversal = Reversal::new(self.board, job, want)?;
        let reversed = reversal.as_ref().map(|reversal| reversal.of(job));
        let job = reversed.as_ref().unwrap_or(job);
        read(job, &self.kept.engines.fill(job)?, want)
    }

    /// The last resort on a huge board: from the other end there may be less to search.
    fn by_searching_back(&mut self, job: &Job<'_>, want: Want) -> Result<Answer> {
        let Some((from, to)) = job.ends().filter(|_| !job.is_range) else {
            return Err(limits::SPARSE_WORK.passed(self.max_checks));
        };
        let Some(map) = self.map_of_shortest_routes(from, to, None)? else {
            return Ok(Answer::default());
        };
        let mut answer = Answer::of_steps(map.get(from));
        match want {
            Want::Steps => {}
            Want::Route | Want::RouteToFirst => answer.route = Some(map.backtracker().route(from)?),
            Want::Path(order) => answer.path = Some(map.backtracker().path(from, to, order)?),
        }
        Ok(answer)
    }
}

/// Whether the scalar search is likely to beat the blocks. Among walls alone it does for a first
/// path on a short way, and for a piece like the xiangqi horse, which its heuristic leads straight
/// to the goal.
fn suits_single_squares(job: &Job<'_>, want: Want, way: Option<Way>) -> bool {
    let is_short_path = want.order().is_some() && !way.is_some_and(Way::is_long);
    let is_horse = job.has(LEGS) && job.facts().changes_colour && way.is_some();
    (is_short_path || is_horse) && !job.has(SQUARE_COSTS | EXTRAS)
}
