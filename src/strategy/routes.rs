//! Routes: to a square, toward one, and to the nearest that passes a test.

use smallvec::SmallVec;

use super::maps::narrowed;
use super::search::Want;
use super::{Strategy, hand_over, windows};
use crate::engine::Job;
use crate::engine::open::closed_form::ClosedForm;
use crate::engine::scalar::{GoalTest, Options, Outcome, Search};
use crate::features::{LEGS, MOVE_COSTS};
use crate::map::{Route, Steps};
use crate::rules::Direction::Forward;
use crate::rules::{Heuristic, Order, length, offset_between, shift};
use crate::{DistanceMap, Result, Seed, Square, limits};

/// The squares nearest to a target are looked for this far around it, before a map is made.
const SHORE: i32 = 4;

impl Strategy<'_> {
    /// Any shortest route.
    pub(crate) fn route(&mut self, from: Square, to: Square) -> Result<Option<Route>> {
        if from == to || !self.may_reach(from, to) {
            return Ok((from == to).then(|| Route::new(self.board, 0, alloc::vec![from])));
        }
        if let Some(route) = self.across_empty_board(from, to)? {
            return Ok(Some(route));
        }
        // Whether a closed form answers depends on what the searcher was asked before, so the route must be one that
        // every way agrees on.
        if ClosedForm::admits_tables(self.board, self.moves)
            || ClosedForm::direct(self.board, self.piece, self.moves).is_some()
        {
            let path = self.path(from, to, Order::Natural)?;
            return Ok(path.map(|path| Route::new(self.board, path.len() as u32 - 1, path)));
        }
        Ok(self.search(&[from], &[to], Want::Route)?.route)
    }

    /// The route of at most two runs, if the piece is a walker and the board is flat and empty.
    fn across_empty_board(&self, from: Square, to: Square) -> Result<Option<Route>> {
        let Some(walker) = self
            .walker()
            .filter(|_| self.features().are_among(LEGS | MOVE_COSTS))
        else {
            return Ok(None);
        };
        let steps = walker.steps(from, to).min(u32::MAX.into()) as u32;
        self.checked(Some(steps))?;
        Route::of_walker(self.board, &walker, from, to, steps).map(Some)
    }

    /// The route to the square within a limit that is nearest to `to`.
    pub(crate) fn route_toward(
        &mut self,
        from: Square,
        to: Square,
        within: Option<u32>,
    ) -> Result<Route> {
        let board = self.board;
        let nearness = |at: Square| length(offset_between(board, at, to));
        // The nearest squares that a route could end on, if they are few.
        let (mut shore, mut least) = (SmallVec::<[Square; 8]>::new(), (SHORE * SHORE) as u64);
        for reach in (0..=SHORE).take_while(|&reach| reach < board.width().max(board.height())) {
            let ring = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
            let fits = |&(dx, dy): &(i32, i32)| {
                dx.abs().max(dy.abs()) == reach
                    && dx.abs() < board.width()
                    && dy.abs() < board.height()
            };
            if (reach * reach) as u64 > least {
                break;
            }
            for at in ring
                .filter(fits)
                .filter_map(|offset| shift(board, to, offset))
            {
                if nearness(at) <= least
                    && (at == from || self.may_reach(from, at))
                    && !shore.contains(&at)
                {
                    shore.retain(|_| nearness(at) == least);
                    least = nearness(at);
                    shore.push(at);
                }
            }
        }
        let route = match shore[..] {
            _ if within.is_some() => None,
            [] => None,
            [at] => self.route(from, at)?,
            _ if shore.contains(&from) => self.route(from, from)?,
            _ => self.search(&[from], &shore, Want::RouteToFirst)?.route,
        };
        if let Some(route) = route {
            return Ok(route);
        }
        let (map, mut best) = (
            self.map(Forward, &[Seed::plain(from)], within)?,
            (nearness(from), 0, from),
        );
        map.iter()
            .for_each(|(at, steps)| best = best.min((nearness(at), steps, at)));
        self.checked(Some(best.1))?;
        map.trail().route(best.2, limits::push)
    }

    /// The route to the first of the nearest squares within a limit that pass a test.
    pub(crate) fn route_to_nearest(
        &mut self,
        from: Square,
        test: &mut GoalTest<'_>,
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
        let unguided = Heuristic::new(job.rules, job.moves, from, &[]);
        let options = Options {
            test: Some(&mut *test),
            ..Options::default()
        };
        let mut search = Search::new(
            &job,
            unguided,
            options,
            &mut self.kept.scalar.get_or_insert_default().forward,
        )?;
        let route = match search.run(&hand_over::budget_for_a_test(&part))? {
            Outcome::Found(_) => search.route()?,
            Outcome::Exhausted => None,
            Outcome::OverBudget if part.window.area() <= limits::AREA.most => {
                self.nearest_on_a_map(&part, test)?
            }
            Outcome::OverBudget => {
                let refusal = || limits::SPARSE_WORK.passed(limits::SPARSE_WORK.most);
                let widest = windows::widest_range(&job).ok_or_else(refusal)?;
                Some(self.nearest_on_a_map(&widest, test)?.ok_or_else(refusal)?)
            }
        };
        let Some(route) = route else { return Ok(None) };
        self.checked(Some(route.steps()))?;
        Ok(self.across_empty_board(from, route.end())?.or(Some(route)))
    }

    /// Has a vector engine fill the job's window, and then tests its squares.
    fn nearest_on_a_map(
        &mut self,
        job: &Job<'_>,
        test: &mut GoalTest<'_>,
    ) -> Result<Option<Route>> {
        let distances = Steps::Grid(self.kept.engines.fill(job)?);
        let map = DistanceMap::new(job.rules, self.moves, distances);
        let mut nearest: Option<(u32, Square)> = None;
        map.iter().for_each(|(at, steps)| {
            if nearest.is_none_or(|(least, _)| steps < least) && test(at) {
                nearest = Some((steps, at));
            }
        });
        let Some((steps, goal)) = nearest else {
            return Ok(None);
        };
        self.checked(Some(steps))?;
        map.trail().route(goal, limits::push).map(Some)
    }
}
