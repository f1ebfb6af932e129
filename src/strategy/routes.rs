//! Routes: to a square, to any of several, and to the nearest that passes a test.

use alloc::vec::Vec;

use super::answer::Want;
use super::jumps::Way;
use super::maps::narrowed;
use super::{Strategy, hand_over, windows};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::empty::closed_form::ClosedForm;
use crate::engine::scalar::{Options, Search};
use crate::engine::{GoalTest, Job, Outcome};
use crate::features::{LEGS, MOVE_COSTS, WRAP};
use crate::map::{Route, Steps};
use crate::moves::Walker;
use crate::rules::Direction::Forward;
use crate::rules::{self, Anchor, Heuristic, Order, is_preferred};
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
    fn across_empty_board(&mut self, from: Square, to: Square) -> Result<Option<Route>> {
        let Some(walker) = self.walker_on_empty_board() else {
            return Ok(None);
        };
        let steps = walker.steps(from, to).min(u32::MAX.into()) as u32;
        self.checked(Some(steps))?;
        self.kept.engines.last = "closed form";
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
        self.rank_goals(Anchor::From(from));
        // Finding every tie on a long way among obstacles may take many times as long as the route.
        let is_empty = self.features.are_among(WRAP | LEGS | MOVE_COSTS);
        let is_long = Way::of(self.board, from, &goals).is_some_and(Way::is_long);
        let wants_ties = !is_long || (is_empty && !self.board.is_huge());
        self.route_to_goals(
            from,
            &goals,
            if wants_ties {
                Want::RouteToFirst
            } else {
                Want::Route
            },
        )
    }

    /// A route to the nearest of some goals on which a move may end. None of them is `from`.
    pub(super) fn route_to_goals(
        &mut self,
        from: Square,
        goals: &[Square],
        want: Want,
    ) -> Result<Option<Route>> {
        let goal = match *goals {
            [] => None,
            [goal] => Some(goal),
            _ => match self.nearest_without_a_search(from, goals) {
                Done(goal) => goal,
                Declined => return Ok(self.search(&[from], goals, want)?.route),
            },
        };
        goal.map_or(Ok(None), |goal| self.route(from, goal))
    }

    /// The first of the nearest goals, if there is a closed form that does not depend on earlier
    /// questions.
    fn nearest_without_a_search(
        &mut self,
        from: Square,
        goals: &[Square],
    ) -> Attempt<Option<Square>> {
        let ranking = self.ranking;
        let ranking = ranking.as_ref();
        if let Some(walker) = self.walker_on_empty_board() {
            let all = goals.iter().map(|&goal| (walker.steps(from, goal), goal));
            return Done(rules::preferred(ranking, all).map(|(_, goal)| goal));
        }
        let is_certain = self.board.is_huge()
            || ClosedForm::direct(self.board, self.piece, self.moves).is_some();
        match is_certain
            .then(|| self.closed_form(self.board.area()))
            .flatten()
        {
            Some(mut form) => form
                .nearest(&[from], goals, ranking)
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
        let ranking = self.rank_goals(Anchor::From(from));
        let job = Job {
            ranking: Some(&ranking),
            limit: within.unwrap_or(u32::MAX),
            is_range: within.is_some(),
            wants_ties: true,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };
        let part = narrowed(&job);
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
        let no_heuristic = Heuristic::none(job.rules, job.moves);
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
            Outcome::OverBudget if part.window.area() <= limits::AREA.max => {
                self.nearest_on_a_map(part, test)?
            }
            Outcome::OverBudget => Some(self.nearest_in_growing_ranges(job, test)?),
        })
    }

    /// The last resort on a huge board: it tries ever larger ranges, up to the widest that a map
    /// can hold.
    fn nearest_in_growing_ranges(
        &mut self,
        job: &Job<'_>,
        test: &mut dyn GoalTest,
    ) -> Result<Route> {
        for area in [16, 4, 1].map(|part| limits::AREA.max / part) {
            if let Some(route) = self.nearest_on_a_map(&windows::widest_range(job, area), test)? {
                return Ok(route);
            }
        }
        Err(limits::SPARSE_WORK.passed(limits::SPARSE_WORK.max))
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
            if nearest.is_none_or(|best| is_preferred(job.ranking, (steps, at), best))
                && test.passes(at)
            {
                nearest = Some((steps, at));
            }
        });
        let Some((steps, goal)) = nearest else {
            return Ok(None);
        };
        self.checked(Some(steps))?;
        map.backtracker().route(goal).map(Some)
    }
}
