//! When the sweep answers a question about one source and one goal.
//!
//! The sweep sees only terrain. Costs and edges can make a route longer but not shorter, so its
//! route is a shortest one if it meets none of them. Only a link could beat it.

use alloc::vec::Vec;

use super::Strategy;
use super::search::{Answer, Want};
use crate::engine::Attempt::{self, Declined, Done};
use crate::engine::sweep::{self, Found, Sweep};
use crate::features::{BLOCKED_EDGES, EXTRAS, Features, LINKS, MOVE_COSTS, SQUARE_COSTS, TERRAIN};
use crate::map::Route;
use crate::moves::Run;
use crate::rules::Direction::{Backward, Forward};
use crate::rules::{Heuristic, Rules};
use crate::{Board, Edge, Result, Square, limits};

/// The features that the sweep does not see, and that its route is checked for.
const UNSEEN: Features = SQUARE_COSTS.with(BLOCKED_EDGES).with(EXTRAS);

impl Strategy<'_> {
    /// Declines if the sweep does not take the question, gives up, or finds a route that a cost or
    /// an edge spoils. The squares must differ, and a move must be able to end on `to`.
    pub(super) fn by_sweep(
        &mut self,
        from: Square,
        to: Square,
        want: Want,
    ) -> Result<Attempt<Answer>> {
        if !self.suits_the_sweep(from, to) {
            return Ok(Declined);
        }
        let board = self.board;
        let move_steps = u32::from(self.moves.facts().least_cost) * u32::from(board.least_cost());
        let max_moves = self.max_moves_without_links(from, to, move_steps);
        let needs_check = self.features.has_any(UNSEEN);
        let wants_squares = needs_check || want != Want::Steps;
        let Some((moves, squares)) = self.sweep(from, to, want, max_moves, wants_squares)? else {
            return Ok(Declined);
        };
        if moves > max_moves || (needs_check && !is_plain(board, &squares)) {
            return Ok(Declined);
        }

        let steps = u64::from(moves) * u64::from(move_steps);
        limits::STEPS.check(steps)?;
        let mut answer = Answer::of_steps(Some(steps as u32));
        match want {
            Want::Steps => {}
            Want::Path(_) => answer.path = Some(squares),
            Want::Route | Want::RouteToFirst => {
                answer.route = Some(Route::of_equal_moves(board, squares, move_steps)?);
            }
        }
        Ok(Done(answer))
    }

    fn suits_the_sweep(&self, from: Square, to: Square) -> bool {
        let board = self.board;
        // A few squares of the straight way tell whether a route is likely to pass the check.
        let is_cheapest = |quarters: i32| {
            let along = |from: i32, to: i32| from + (to - from) * quarters / 4;
            let at = Square::new(along(from.x, to.x), along(from.y, to.y));
            board.cost_of(at) <= board.least_cost()
        };
        self.features
            .are_among(TERRAIN | MOVE_COSTS | LINKS | UNSEEN)
            && sweep::admits(self.moves)
            && !board.is_huge()
            && (!self.features.has_any(SQUARE_COSTS) || (1..=4).all(is_cheapest))
    }

    /// A route of at most this many moves is shorter than any that takes a link.
    fn max_moves_without_links(&self, from: Square, to: Square, move_steps: u32) -> u32 {
        if !self.features.has_any(LINKS) {
            return u32::MAX;
        }
        let rules = Rules::new(self.board, self.moves, Forward);
        let heuristic = Heuristic::new(rules, self.moves, from, &[to]);
        (heuristic.through_links(rules.link_end(), from) - 1) / move_steps
    }

    /// The moves of the wanted route over the terrain, and if they are wanted its squares.
    fn sweep(
        &mut self,
        from: Square,
        to: Square,
        want: Want,
        max_moves: u32,
        wants_squares: bool,
    ) -> Result<Option<(u32, Vec<Square>)>> {
        if want.order().is_none()
            && let Some(runs) = self.clear_runs(from, to)
        {
            let mut squares = Vec::new();
            if wants_squares {
                squares = squares_of(from, runs)?;
            }
            return Ok(Some((runs[0].moves + runs[1].moves, squares)));
        }
        // The first path in an order is chosen from its start on, so it needs the steps to its end.
        let (direction, start, goal) = match want.order() {
            Some(_) => (Backward, to, from),
            None => (Forward, from, to),
        };
        let sweep = Sweep {
            board: self.board,
            moves: self.moves,
            direction,
            start,
            goal,
            max_moves,
            wants_ties: want.order().is_some(),
        };
        let read = |found: &Found<'_>| {
            let squares = match want.order() {
                Some(order) => found.first_path(order)?,
                None if wants_squares => found.route()?,
                None => Vec::new(),
            };
            Ok((found.moves(), squares))
        };
        let engines = &mut self.kept.engines;
        sweep.run(&mut engines.sweep_words, engines.level, read)
    }

    /// A walker's route of one turn, if no wall or trap is in its way. A far route of that shape
    /// would leave the sweep's strip.
    fn clear_runs(&self, from: Square, to: Square) -> Option<[Run; 2]> {
        let [first, second] = self.walker()?.runs(from, to);
        let is_clear = |&[first, second]: &[Run; 2]| {
            let is_floor = |at: Square| self.board.is_landable(at) && !self.board.is_trap(at);
            first.squares(from).all(is_floor) && second.squares(first.end(from)).all(is_floor)
        };
        [[first, second], [second, first]]
            .into_iter()
            .find(is_clear)
    }
}

fn squares_of(from: Square, [first, second]: [Run; 2]) -> Result<Vec<Square>> {
    let mut squares = limits::with_capacity((first.moves + second.moves) as usize + 1)?;
    squares.push(from);
    squares.extend(first.squares(from));
    squares.extend(second.squares(first.end(from)));
    Ok(squares)
}

/// Whether every move of a route goes along an `Open` edge, and ends on a square of the least cost.
fn is_plain(board: &Board, squares: &[Square]) -> bool {
    squares.windows(2).all(|pair| {
        board.cost_of(pair[1]) == board.least_cost()
            && board.edge(pair[0], pair[1]) == Some(Edge::Open)
    })
}
