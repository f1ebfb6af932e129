//! The questions of a state space. A route goes to the scalar search. A map goes to the flood if
//! that takes it, and otherwise to the scalar search too.

use alloc::vec::Vec;

use fearless_simd::Level;

use super::hand_over;
use crate::engine::Outcome;
use crate::engine::bitboard::flood::{self, FloodBuffers};
use crate::engine::scalar::{self, Search};
use crate::map::StateGrid;
use crate::rules::{Direction, Heuristic, Node, StateGraph, StateRules};
use crate::{Result, Square, StateRoute, dispatch, limits};

/// The buffers and compiled tiles for one set of rules. None of it changes an answer.
#[derive(Default)]
pub(crate) struct StateCache {
    forward: scalar::Cache,
    backward: scalar::Cache,
    flood: FloodBuffers,
}

impl StateCache {
    /// Any shortest route from a source to any of the nearest goals. `sources` must be sorted.
    pub(crate) fn route(
        &mut self,
        rules: &StateRules,
        sources: &[Node],
        mut goals: Vec<Node>,
    ) -> Result<Option<StateRoute>> {
        let graph = rules.graph(Direction::Forward);
        goals.retain(|goal| graph.may_reach(*goal) || sources.binary_search(goal).is_ok());
        if sources.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        let mut squares: Vec<Square> = limits::listed(&goals, |goal| Ok(goal.at))?;
        squares.dedup();

        let heuristic = Heuristic::over_states(rules, sources[0].at, &squares);
        let mut search =
            Search::over_states(&graph, heuristic, sources, &goals, &mut self.forward)?;
        let Some(steps) = run(&mut search, rules)? else {
            return Ok(None);
        };
        limits::STEPS.check(steps.into())?;
        StateRoute::new(&search.nodes_to_goal()?, steps).map(Some)
    }

    pub(crate) fn map(&mut self, graph: StateGraph<'_>, seeds: &[Node]) -> Result<StateGrid> {
        let rules = graph.all;
        limits::SEARCHED_NODES.check(rules.nodes())?;
        limits::STATE_WORK.check(rules.shape.area().saturating_mul(rules.totals.checks))?;
        match self.by_flood(graph, seeds, dispatch::best_level())? {
            Some(grid) => Ok(grid),
            None => self.by_scalar_search(graph, seeds),
        }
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
        let cache = match graph.direction {
            Direction::Forward => &mut self.forward,
            Direction::Backward => &mut self.backward,
        };
        let no_heuristic = Heuristic::over_states(graph.all, Square::default(), &[]);
        let mut search = Search::over_states(&graph, no_heuristic, seeds, &[], cache)?;
        run(&mut search, graph.all)?;
        let grid = search.distances(seeds)?;
        limits::STEPS.check(grid.max_steps().unwrap_or(0).into())?;
        Ok(grid)
    }
}

/// Runs a search to its end, and returns the steps to the nearest goal.
fn run(search: &mut Search<'_, StateGraph<'_>>, rules: &StateRules) -> Result<Option<u32>> {
    let most_checks = limits::STATE_WORK.most;
    match search.run(&hand_over::without_hand_over(most_checks))? {
        Outcome::Found(steps) => Ok(Some(steps)),
        Outcome::Exhausted => Ok(None),
        Outcome::OverBudget if search.work() > most_checks => {
            Err(limits::STATE_WORK.passed(most_checks))
        }
        Outcome::OverBudget => Err(limits::SEARCHED_NODES.passed(scalar::most_nodes(rules))),
    }
}
