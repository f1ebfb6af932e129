//! Routes: to a square, to any of several, and to the nearest that passes a test.

use alloc::vec::Vec;

use super::maps::narrowed;
use super::search::Want;
use super::{Strategy, hand_over, windows};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::empty::closed_form::ClosedForm;
use crate::engine::scalar::{Options, Search};
use crate::engine::{GoalTest, Job, Outcome};
use crate::features::{LEGS, MOVE_COSTS};
use crate::map::{Route, Steps};
use crate::moves::Walker;
use crate::rules::Direction::Forward;
use crate::rules::{Heuristic, Order};
use crate::{DistanceMap, Result, Seed, Square, limits};

impl Strategy<'_> {
    /// Any shortest route.
    pub(crate) fn route(&mut self, from: Square, to: Square) -> Result<Option<Route>> {
        if from == to || !self.may_reach(from, to) {
            return Ok((from == to).then(|| Route::of_single_steps(self.board, alloc::vec![from])));
        }
        if let Some(route) = self.across_empty_board(from, to)? {
            return Ok(Some(route));
        }
        // A leaper's closed form answers only if its tables have been built, which depends on
        // earlier questions. The route must not, so it is the natural path, on which a closed form
        // and a search agree.
        if self.has_closed_form() {
            let path = self.path(from, to, Order::Natural)?;
            return Ok(path.map(|path| Route::of_single_steps(self.board, path)));
        }
        Ok(self.search(&[from], &[to], Want::Route)?.route)
    }

    /// The piece, if it is a walker and the board is empty and does not wrap.
    fn walker_on_empty_board(&self) -> Option<Walker> {
        self.walker()
            .filter(|_| self.features.are_among(LEGS | MOVE_COSTS))
    }

    /// The route of at most one straight and one diagonal stretch, or two straight ones, for a
    /// [walker on an empty board](Strategy::walker_on_empty_board).
    fn across_empty_board(&self, from: Square, to: Square) -> Result<Option<Route>> {
        let Some(walker) = self.walker_on_empty_board() else {
            return Ok(None);
        };
        let steps = walker.steps(from, to).min(u32::MAX.into()) as u32;
        self.checked(Some(steps))?;
        Route::of_walker(self.board, &walker, from, to).map(Some)
    }

    /// Any shortest route to any of the nearest goals.
    pub(crate) fn route_to_any(
        &mut self,
        from: Square,
        mut goals: Vec<Square>,
    ) -> Result<Option<Route>> {
        if goals.contains(&from) {
            return self.route(from, from);
        }
        goals.retain(|&goal| self.board.is_landable(goal));
        match (self.nearest_without_a_search(from, &goals), &goals[..]) {
            (Done(None), _) | (_, []) => Ok(None),
            (Done(Some(goal)), _) | (_, &[goal]) => self.route(from, goal),
            _ => Ok(self.search(&[from], &goals, Want::Route)?.route),
        }
    }

    /// The first of the nearest goals, if there is a closed form that does not depend on earlier
    /// questions.
    pub(super) fn nearest_without_a_search(
        &mut self,
        from: Square,
        goals: &[Square],
    ) -> Attempt<Option<Square>> {
        if let Some(walker) = self.walker_on_empty_board() {
            return Done(
                goals
                    .iter()
                    .copied()
                    .min_by_key(|&goal| walker.steps(from, goal)),
            );
        }
        let is_certain = self.board.is_huge()
            || ClosedForm::direct(self.board, self.piece, self.moves).is_some();
        match is_certain
            .then(|| self.closed_form(self.board.area()))
            .flatten()
        {
            Some(mut form) => form
                .nearest(&[from], goals)
                .map(|pair| pair.map(|pair| pair.to)),
            None => Declined,
        }
    }

    /// The route to the first of the nearest squares within a limit that pass a test.
    pub(crate) fn route_to_nearest(
        &mut self,
        from: Square,
        test: &mut dyn GoalTest,
        within: Option<u32>,
    ) -> Result<Option<Route>> {
        let seeds = [Seed::plain(from)];
        let board = Forward.view(self.board, &seeds)?;
        let job = Job {
            limit: within.unwrap_or(u32::MAX),
            is_range: within.is_some(),
            wants_ties: true,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };
        let part = if job.is_range { narrowed(&job) } else { job };
        let route = match self.nearest_by_blocks(&part, test)? {
            Done(route) => route,
            Declined => self.nearest_by_scalar_search(&job, &part, test)?,
        };
        let Some(route) = route else { return Ok(None) };
        self.checked(Some(route.steps()))?;
        Ok(self.across_empty_board(from, route.end())?.or(Some(route)))
    }

    /// A map would have to test every square, so the blocks are never handed over.
    fn nearest_by_blocks(
        &mut self,
        job: &Job<'_>,
        test: &mut dyn GoalTest,
    ) -> Result<Attempt<Option<Route>>> {
        let Some(mut search) = self.kept.engines.blocks(job, 1, Some(test))? else {
            return Ok(Declined);
        };
        match search.run(u64::MAX)? {
            Outcome::OverBudget => Ok(Declined),
            Outcome::Found(_) | Outcome::Exhausted => search.route().map(Done),
        }
    }

    /// `part` is the job in its smallest window.
    fn nearest_by_scalar_search(
        &mut self,
        job: &Job<'_>,
        part: &Job<'_>,
        test: &mut dyn GoalTest,
    ) -> Result<Option<Route>> {
        let no_heuristic = Heuristic::new(job.rules, job.moves, job.seeds[0].at, &[]);
        let options = Options {
            test: Some(&mut *test),
            ..Options::default()
        };
        let mut search = Search::new(job, no_heuristic, options, self.kept.scalar_cache(Forward))?;
        Ok(match search.run(&hand_over::budget_for_a_test(part))? {
            Outcome::Found(steps) => {
                if job.is_weighted() {
                    limits::STEPS.check(steps.into())?;
                }
                search.route()?
            }
            Outcome::Exhausted => None,
            Outcome::OverBudget if part.window.area() <= limits::AREA.most => {
                self.nearest_on_a_map(part, test)?
            }
            Outcome::OverBudget => {
                let refusal = || limits::SPARSE_WORK.passed(limits::SPARSE_WORK.most);
                let widest = windows::widest_range(job).ok_or_else(refusal)?;
                Some(self.nearest_on_a_map(&widest, test)?.ok_or_else(refusal)?)
            }
        })
    }

    /// Has a vector engine fill the job's window, and then tests its squares.
    fn nearest_on_a_map(
        &mut self,
        job: &Job<'_>,
        test: &mut dyn GoalTest,
    ) -> Result<Option<Route>> {
        let distances = Steps::Grid(self.kept.engines.fill(job)?);
        let map = DistanceMap::new(job.rules, self.moves, distances);
        let mut nearest: Option<(u32, Square)> = None;
        map.iter().for_each(|(at, steps)| {
            if nearest.is_none_or(|(least, _)| steps < least) && test.passes(at) {
                nearest = Some((steps, at));
            }
        });
        let Some((steps, goal)) = nearest else {
            return Ok(None);
        };
        self.checked(Some(steps))?;
        map.trail().route(goal).map(Some)
    }
}
