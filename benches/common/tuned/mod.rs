//! The tuned baseline: the best search that one writes by hand for one piece on one non-wrapping board.
//!
//! It has a padded grid, constant offsets and buffers that are kept. One target gets A*. A range, a whole map or many
//! goals get BFS, or Dijkstra's algorithm with a bucket queue where moves differ in steps. Every call clears its own
//! scores, so none pays for the one before. Starts must be free squares.

mod astar;
mod flood;
mod grid;
mod stacks;
mod successors;

use std::hint::black_box;

use super::clock::consume;
use super::contents::Contents;
use super::field::{At, Field};
use super::piece::Piece;
use super::query::{Answer, NO_PATH, Query, Solver};
use flood::Buckets;
use grid::Grid;
pub use grid::Shape;
use stacks::Stacks;
use successors::Successors;

/// A way to write the baseline. Which is quickest depends on the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// BFS with branches, and A* with a binary heap.
    Plain,
    /// Its BFS avoids branches.
    Branchless,
    /// Its A* has a stack for each f-score.
    Stacks,
}

/// The baseline for a piece on a field, if one of this form is written for them.
pub fn solver(field: &Field, piece: Piece, form: Form) -> Option<Box<dyn Solver>> {
    use Contents::{Heights, Links, Slopes, Stairs, Torus};
    if matches!(field.contents, Torus | Links(_) | Stairs | Heights | Slopes) {
        return None;
    }
    let (straight, diagonal) = piece.prices();
    let setup = Setup { field, piece, form };
    match piece {
        Piece::Wazir => setup.with(successors::Wazir),
        Piece::King => setup.with(successors::King),
        Piece::Knight => setup.with(successors::Knight),
        Piece::KnightElephant => setup.with(successors::KnightElephant),
        Piece::Octile(..) => setup.with(successors::Octile { straight, diagonal }),
        Piece::Rook => setup.with(successors::Slider::<false>),
        Piece::Queen => setup.with(successors::Slider::<true>),
        _ => None,
    }
}

struct Setup<'a> {
    field: &'a Field,
    piece: Piece,
    form: Form,
}

impl Setup<'_> {
    fn with(self, successors: impl Successors + 'static) -> Option<Box<dyn Solver>> {
        let grid = Grid::new(self.field);
        let (cheapest_move, costliest_move) = self.piece.prices();
        let costliest_square = grid.costs.iter().copied().max().map_or(1, u32::from);
        let stacks = match self.form {
            Form::Stacks => Some(Stacks::new(costliest_move * costliest_square)?),
            Form::Plain | Form::Branchless => None,
        };
        Some(Box::new(Tuned {
            piece: successors,
            has_costs: costliest_square > 1,
            is_uniform: costliest_square * costliest_move == 1,
            is_branchless: self.form == Form::Branchless,
            stacks,
            frontier: astar::Frontier::default(),
            buckets: Buckets::new(cheapest_move, costliest_move * costliest_square),
            is_goal: grid.shape.marks(&[]),
            grid,
        }))
    }
}

struct Tuned<S> {
    piece: S,
    has_costs: bool,
    /// Whether every move takes one step.
    is_uniform: bool,
    is_branchless: bool,
    grid: Grid,
    frontier: astar::Frontier,
    /// If there are any, A* uses them in place of `frontier`.
    stacks: Option<Stacks>,
    buckets: Buckets,
    is_goal: Vec<bool>,
}

impl<S: Successors> Solver for Tuned<S> {
    fn run(&mut self, query: &Query) {
        consume(self.search(query));
        black_box(&self.grid);
        self.grid.clear();
    }

    fn answer(&mut self, query: &Query) -> Answer {
        let answer = self
            .search(query)
            .unwrap_or_else(|| Answer::map(self.grid.reached()));
        self.grid.clear();
        answer
    }
}

impl<S: Successors> Tuned<S> {
    /// A map or a range stays in the grid, and gives `None`.
    fn search(&mut self, query: &Query) -> Option<Answer> {
        Some(match query {
            Query::Map(sources) => return self.range(sources, u32::MAX),
            Query::Range(sources, limit) => return self.range(sources, *limit),
            &Query::MinSteps(from, to) => {
                let end = self.astar::<false>(from, to);
                self.steps(end)
            }
            &Query::Route(from, to) | &Query::ShortestPath(from, to) => {
                let end = self.astar::<true>(from, to);
                self.path(end)
            }
            &Query::EditThenRoute {
                edited,
                is_wall,
                from,
                to,
            } => {
                self.grid.set_wall(edited, is_wall);
                let end = self.astar::<true>(from, to);
                self.path(end)
            }
            Query::MinStepsAny(from, goals) => {
                let end = self.nearest::<false>(*from, goals);
                self.steps(end)
            }
            Query::RouteToAny(from, goals) => {
                let end = self.nearest::<true>(*from, goals);
                self.path(end)
            }
            Query::RouteToNearest(from, marks) => {
                let end = self.flood::<true>(&[*from], u32::MAX, |at| marks[at]);
                self.path(end)
            }
            Query::MapTo(_) | Query::RouteToward(..) | Query::Table(..) => {
                panic!("the tuned baseline has no search for this question")
            }
        })
    }

    fn steps(&self, end: Option<usize>) -> Answer {
        Answer::Steps(end.map(|end| self.grid.scores[end] - 1))
    }

    fn path(&self, end: Option<usize>) -> Answer {
        end.map_or(NO_PATH, |end| Answer::Path {
            squares: self.grid.path(end),
            steps: Some(self.grid.scores[end] - 1),
        })
    }

    fn range(&mut self, sources: &[At], limit: u32) -> Option<Answer> {
        self.flood::<false>(sources, limit, |_| false);
        None
    }

    fn nearest<const PATH: bool>(&mut self, from: At, goals: &[At]) -> Option<usize> {
        let shape = self.grid.shape;
        let mut is_goal = std::mem::take(&mut self.is_goal);
        goals.iter().for_each(|&at| is_goal[shape.index(at)] = true);
        let end = self.flood::<PATH>(&[from], u32::MAX, |at| is_goal[at]);
        goals
            .iter()
            .for_each(|&at| is_goal[shape.index(at)] = false);
        self.is_goal = is_goal;
        end
    }

    fn astar<const PATH: bool>(&mut self, from: At, to: At) -> Option<usize> {
        let Tuned {
            grid,
            frontier,
            stacks,
            piece,
            ..
        } = self;
        match (stacks, self.has_costs) {
            (Some(stacks), true) => stacks::search::<true, PATH>(grid, stacks, *piece, from, to),
            (Some(stacks), false) => stacks::search::<false, PATH>(grid, stacks, *piece, from, to),
            (None, true) => astar::search::<true, PATH>(grid, frontier, *piece, from, to),
            (None, false) => astar::search::<false, PATH>(grid, frontier, *piece, from, to),
        }
    }

    fn flood<const PATH: bool>(
        &mut self,
        starts: &[At],
        limit: u32,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let Tuned {
            grid,
            buckets,
            piece,
            ..
        } = self;
        for &at in starts {
            grid.add_start(grid.shape.index(at));
        }
        match (self.is_uniform, self.has_costs) {
            (true, _) if self.is_branchless => {
                flood::breadth_first::<true, PATH>(grid, *piece, limit, is_goal)
            }
            (true, _) => flood::breadth_first::<false, PATH>(grid, *piece, limit, is_goal),
            (false, true) => flood::dijkstra::<true, PATH>(grid, buckets, *piece, limit, is_goal),
            (false, false) => flood::dijkstra::<false, PATH>(grid, buckets, *piece, limit, is_goal),
        }
    }
}
