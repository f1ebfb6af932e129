//! Routes: to a square, toward one, and to the nearest that passes a test.

use smallvec::SmallVec;

use super::Strategy;
use super::maps::narrowed;
use super::race::Rival;
use super::targets::Want;

use crate::engine::open::closed_form::ClosedForm;
use crate::engine::scalar::AStar;
use crate::engine::{Job, Scout};
use crate::features::{LEGS, LINKS, MOVE_COSTS};
use crate::map::{Route, RowTest};
use crate::rules::Direction::Forward;
use crate::rules::{Guide, MOST_GUIDING, Order, length, offset_between, shift};
use crate::{Result, Seed, Square, limits};

/// The squares nearest to a target are looked for this far around it, before a map is made.
const SHORE: i32 = 4;

/// The first range in which a nearest goal is looked for reaches this many squares, so that its window is one tile.
const FIRST_REACH: u32 = 7;

impl Strategy<'_> {
    /// Any shortest route, if its steps are within a limit.
    pub(crate) fn route(&mut self, from: Square, to: Square, limit: u32) -> Result<Option<Route>> {
        if from == to || !self.may_reach(from, to) {
            return Ok((from == to).then(|| Route::new(self.board, 0, alloc::vec![from])));
        }
        if self.features().are_among(LEGS | MOVE_COSTS)
            && let Some(walker) = self.walker()
        {
            let steps = Some(walker.steps(from, to))
                .filter(|&steps| steps <= limit.into() || limit == u32::MAX);
            let steps = self.checked(steps.map(|steps| steps.min(u32::MAX.into()) as u32))?;
            return steps
                .map(|steps| walker.route(self.board, &[from, to], steps))
                .transpose();
        }
        // Whether a closed form answers depends on what the searcher was asked before, so the route must be one that
        // every way agrees on.
        if ClosedForm::admits_tables(self.board, self.moves)
            || ClosedForm::direct(self.board, self.piece, self.moves).is_some()
        {
            let least = self
                .moves
                .facts()
                .bound
                .steps((from.x.abs_diff(to.x), from.y.abs_diff(to.y)));
            if limit < u32::MAX
                && (least > limit.into()
                    || self
                        .steps(&[from], &[to])?
                        .is_none_or(|steps| steps > limit))
            {
                return Ok(None);
            }
            return Ok(self
                .path(from, to, Order::Natural)?
                .map(|path| Route::new(self.board, path.len() as u32 - 1, path)));
        }
        Ok(self.search(&[from], &[to], limit, Want::Route)?.route)
    }

    /// The route to the square within a limit that is nearest to `to`.
    pub(crate) fn route_toward(
        &mut self,
        from: Square,
        to: Square,
        within: Option<u32>,
    ) -> Result<Route> {
        let (board, limit) = (self.board, within.unwrap_or(u32::MAX));
        let nearness = |at: Square| length(offset_between(board, at, to));
        // The nearest squares that a route could end on, if they are few.
        let (mut shore, mut least) = (
            SmallVec::<[Square; MOST_GUIDING]>::new(),
            (SHORE * SHORE) as u64,
        );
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
            [] => None,
            [at] => self.route(from, at, limit)?,
            _ if shore.contains(&from) => self.route(from, from, limit)?,
            _ => self.search(&[from], &shore, limit, Want::Route)?.route,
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
    ///
    /// It looks through ever larger ranges, each of which races the same scout.
    pub(crate) fn route_to_nearest(
        &mut self,
        from: Square,
        test: &mut RowTest<'_>,
        within: Option<u32>,
    ) -> Result<Option<Route>> {
        let (seeds, limit, budget, has_costs) = (
            [Seed::plain(from)],
            within.unwrap_or(u32::MAX),
            self.budget(),
            self.has_costs(),
        );
        let board = Forward.view(self.board, &seeds)?;
        let job = Job {
            limit,
            is_range: within.is_some(),
            wants_ties: true,
            ..Job::new(&board, self.moves, Forward, &seeds)
        };
        let test = core::cell::RefCell::new(test);
        let mut shared = |at| test.borrow_mut()(at, 1) != 0;
        let mut scout = AStar::new(
            &job,
            Guide::new(job.rules, job.moves, from, &[]),
            &mut self.scouts.get_or_insert_default().ahead,
            budget,
        );
        scout.test = Some(&mut shared);
        let (facts, mut rival) = (
            job.facts(),
            Rival {
                engines: self.engines,
                spent: 0,
            },
        );
        let step = u32::from(facts.least_cost) * u32::from(board.least_cost());
        let moves = if facts.has_endless_rides {
            1
        } else {
            (FIRST_REACH / facts.span.0.max(facts.span.1).max(1)).max(1)
        };
        let (mut range, mut untested, mut last) =
            (step.saturating_mul(moves).min(limit), 0, (0, 0));
        let check = |steps: u32| {
            if has_costs {
                limits::STEPS.check(steps.into())
            } else {
                Ok(())
            }
        };
        loop {
            let part = narrowed(&Job {
                limit: range,
                ..job
            })?;
            let Some(grid) = rival.next_range(&part, last, &mut scout)? else {
                return scout
                    .arrival()
                    .map(|(steps, goal)| check(steps).and_then(|()| scout.route(goal)))
                    .transpose();
            };
            let (best, added) = grid.nearest(untested, *test.borrow_mut(), rival.engines.level);
            if let Some((steps, goal)) = best {
                check(steps)?;
                return job.route(&grid, goal, None).map(Some);
            } else if range == limit {
                return Ok(None);
            }
            // A range that may span the board, or has stopped growing there, costs about what a whole map does.
            let is_last = part.window.is_whole()
                && !part.has(LINKS)
                && (added == 0 || !facts.has_endless_rides);
            (untested, last) = (range + 1, (added, part.window.area()));
            range = if is_last {
                limit
            } else {
                range.saturating_add(step.max(range / 2)).min(limit)
            };
        }
    }
}
