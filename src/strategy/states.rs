//! The questions of a state space. A map goes to the flood if that takes it. Any other question
//! goes to the planes, and what they do not take to the scalar search.

use alloc::boxed::Box;

use fearless_simd::Level;

use super::{ScalarCaches, hand_over};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::Outcome;
use crate::engine::bitboard::flood::{self, FloodBuffers};
use crate::engine::blocks::planes;
use crate::engine::scalar::{self, Search};
use crate::map::StateGrid;
use crate::rules::{Direction, GoalBoxes, Heuristic, Node, StateGraph, StateRules};
use crate::{Result, Square, StateRoute, dispatch, limits};

/// The buffers and compiled tiles for one set of rules. None of it changes an answer.
#[derive(Default)]
pub(crate) struct StateCache {
    planes: planes::Buffers,
    flood: FloodBuffers,
    /// `None` until a search needs them.
    scalar: Option<Box<ScalarCaches>>,
}

/// A question about a route. No list is empty, and all are sorted.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub(super) graph: StateGraph<'a>,
    pub(super) sources: &'a [Node],
    pub(super) goals: &'a [Node],
    /// The squares of the goals that may be reached.
    pub(super) squares: &'a [Square],
}

impl StateCache {
    /// Must be called when a rule has been added.
    pub(crate) fn forget_rules(&mut self) {
        self.planes.forget_rules();
        self.scalar = None;
    }

    /// Any shortest route from a source to any of the nearest goals. Both lists must be sorted.
    pub(crate) fn route(
        &mut self,
        rules: &StateRules,
        sources: &[Node],
        goals: &[Node],
    ) -> Result<Option<StateRoute>> {
        debug_assert!(sources.is_sorted() && goals.is_sorted() && !rules.are_totals_stale());
        let graph = rules.graph(Direction::Forward);
        // The search heads only for squares on which a route may end in some state.
        let may_end = |goal: &Node| graph.may_reach(*goal) || sources.binary_search(goal).is_ok();
        let by_square = goals.chunk_by(|a, b| a.at == b.at);
        let squares = limits::listed(
            by_square.filter(|goals| goals.iter().any(may_end)),
            |goals| Ok(goals[0].at),
        )?;
        if sources.is_empty() || squares.is_empty() {
            return Ok(None);
        }
        let trip = Trip {
            graph,
            sources,
            goals,
            squares: &squares,
        };
        match self.route_by_planes(trip, dispatch::best_level())? {
            Done(route) => Ok(route),
            Declined => self.route_by_scalar_search(trip),
        }
    }

    pub(super) fn route_by_planes(
        &mut self,
        Trip {
            graph,
            sources,
            goals,
            squares,
        }: Trip<'_>,
        level: Level,
    ) -> Result<Attempt<Option<StateRoute>>> {
        if !planes::admits(graph.all) {
            return Ok(Declined);
        }
        let boxes = GoalBoxes::around(squares, sources[0].at);
        let mut search =
            planes::Search::new(graph, sources, goals, boxes, &mut self.planes, level)?;
        match search.run()? {
            Outcome::Found(steps) => limits::STEPS.check(steps.into())?,
            Outcome::Exhausted => {}
            Outcome::OverBudget => return Ok(Declined),
        }
        search.route().map(Done)
    }

    pub(super) fn route_by_scalar_search(
        &mut self,
        Trip {
            graph,
            sources,
            goals,
            squares,
        }: Trip<'_>,
    ) -> Result<Option<StateRoute>> {
        let heuristic = Heuristic::over_states(graph.all, sources[0].at, squares);
        let cache = self.scalar.get_or_insert_default().of(Direction::Forward);
        let mut search = Search::over_states(&graph, heuristic, sources, goals, cache)?;
        limits::STEPS.check(run(&mut search, graph.all)?.unwrap_or(0).into())?;
        search.route_from(sources)
    }

    pub(crate) fn map(&mut self, graph: StateGraph<'_>, seeds: &[Node]) -> Result<StateGrid> {
        let rules = graph.all;
        limits::SEARCHED_NODES.check(rules.nodes())?;
        limits::STATE_WORK.check(rules.shape.area().saturating_mul(rules.totals.checks))?;
        let level = dispatch::best_level();
        if let Some(grid) = self.by_flood(graph, seeds, level)? {
            return Ok(grid);
        }
        let grid = match self.by_planes(graph, seeds, level)? {
            Some(grid) => grid,
            None => self.by_scalar_search(graph, seeds)?,
        };
        // Cells of 16 bits cannot exceed the limit.
        if grid.grid.is_wide() {
            limits::STEPS.check(grid.max_steps().unwrap_or(0).into())?;
        }
        Ok(grid)
    }

    /// The map, unless the planes decline the space or its distances outgrow their cells.
    pub(super) fn by_planes(
        &mut self,
        graph: StateGraph<'_>,
        seeds: &[Node],
        level: Level,
    ) -> Result<Option<StateGrid>> {
        if !planes::admits(graph.all) {
            return Ok(None);
        }
        let mut search = planes::Search::new(
            graph,
            seeds,
            &[],
            GoalBoxes::default(),
            &mut self.planes,
            level,
        )?;
        let is_finished = search.run()? != Outcome::OverBudget;
        is_finished.then(|| search.grid()).transpose()
    }

    /// The map, unless the flood declines the space or its distances outgrow 16 bits.
    pub(super) fn by_flood(
        &mut self,
        graph: StateGraph<'_>,
        seeds: &[Node],
        level: Level,
    ) -> Result<Option<StateGrid>> {
        flood::search_states(graph, seeds, &mut self.flood, level)
    }

    pub(super) fn by_scalar_search(
        &mut self,
        graph: StateGraph<'_>,
        seeds: &[Node],
    ) -> Result<StateGrid> {
        let cache = self.scalar.get_or_insert_default().of(graph.direction);
        let no_heuristic = Heuristic::none_over_states(graph.all);
        let mut search = Search::over_states(&graph, no_heuristic, seeds, &[], cache)?;
        run(&mut search, graph.all)?;
        search.distances(seeds)
    }
}

/// Runs a search to its end, and returns the steps to the nearest goal.
fn run(search: &mut Search<'_, StateGraph<'_>>, rules: &StateRules) -> Result<Option<u32>> {
    let max_checks = limits::STATE_WORK.max;
    match search.run(&hand_over::without_hand_over(max_checks))? {
        Outcome::Found(steps) => Ok(Some(steps)),
        Outcome::Exhausted => Ok(None),
        Outcome::OverBudget if search.work() > max_checks => {
            Err(limits::STATE_WORK.passed(max_checks))
        }
        Outcome::OverBudget => Err(limits::SEARCHED_NODES.passed(scalar::max_nodes(rules))),
    }
}
