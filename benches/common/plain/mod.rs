//! The plain search: what an expert writes by hand for one piece on one flat board.
//!
//! It has a padded grid, constant offsets and buffers that are kept. One target gets A*. A range, a whole map or many
//! goals get breadth-first search, or Dijkstra's algorithm with a bucket queue where moves differ in steps. Every call
//! takes its own labels back, so none pays for the one before. Starts must be free squares.

mod astar;
mod flood;
pub mod gait;
mod grid;

use std::fmt;

use leapers::{DistanceMap, MoveSet, Moves, Square, pieces};

use super::field::At;
use super::ground::Ground;
use flood::Buckets;
use gait::Gait;
pub use grid::{Grid, Shape};

/// The pieces that the plain search is written for.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Wazir,
    King,
    Knight,
    Octile(u16, u16),
    Rook,
    Queen,
}

impl MoveSet for Unit {
    fn moves(&self) -> Moves {
        match *self {
            Unit::Wazir => pieces::Wazir.moves(),
            Unit::King => pieces::King.moves(),
            Unit::Knight => pieces::Knight.moves(),
            Unit::Octile(straight, diagonal) => Moves::octile(straight, diagonal),
            Unit::Rook => pieces::Rook.moves(),
            Unit::Queen => pieces::Queen.moves(),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match *self {
            Unit::Wazir => "wazir",
            Unit::King => "king",
            Unit::Knight => "knight",
            Unit::Octile(1, 1) => "KingNoCorners",
            Unit::Octile(straight, diagonal) => {
                return write!(out, "octile({straight}, {diagonal})");
            }
            Unit::Rook => "rook",
            Unit::Queen => "queen",
        })
    }
}

impl Unit {
    /// The costs of its cheapest move and of its dearest.
    pub fn prices(self) -> (u32, u32) {
        if let Unit::Octile(straight, diagonal) = self {
            (straight.into(), diagonal.into())
        } else {
            (1, 1)
        }
    }
}

/// Evaluates an expression with the gait of a unit.
macro_rules! with_gait {
    ($unit:expr, |$gait:ident| $body:expr) => {
        with_gait!($unit, $gait, $body;
            Unit::Wazir => gait::Wazir,
            Unit::King => gait::King,
            Unit::Knight => gait::Knight,
            Unit::Octile(straight, diagonal) => gait::Octile { straight: straight.into(), diagonal: diagonal.into() },
            Unit::Rook => gait::Slider::<false>,
            Unit::Queen => gait::Slider::<true>)
    };
    ($unit:expr, $gait:ident, $body:expr; $($pattern:pat => $value:expr),*) => {
        match $unit {
            $($pattern => {
                let $gait = $value;
                $body
            })*
        }
    };
}

pub struct Plain {
    unit: Unit,
    has_costs: bool,
    /// Whether breadth-first search avoids branches. Which way is quicker depends on the board.
    pub is_branchless: bool,
    grid: Grid,
    frontier: astar::Frontier,
    buckets: Buckets,
    is_goal: Vec<bool>,
}

impl Plain {
    pub fn new(ground: &Ground, unit: Unit) -> Plain {
        let (grid, (cheapest, dearest)) = (Grid::new(ground), unit.prices());
        let dearest_square = grid.costs.iter().copied().max().map_or(1, u32::from);
        Plain {
            unit,
            has_costs: dearest_square > 1,
            is_branchless: false,
            frontier: astar::Frontier::default(),
            buckets: Buckets::new(cheapest, dearest * dearest_square),
            is_goal: grid.shape.marks(&[]),
            grid,
        }
    }

    /// Whether every move takes one step, so that a flood is breadth first.
    pub fn is_uniform(&self) -> bool {
        !self.has_costs && self.unit.prices() == (1, 1)
    }

    /// Makes a square a wall, or floor that costs 1.
    pub fn set_wall(&mut self, at: At, is_wall: bool) {
        self.grid.set_wall(at, is_wall);
    }

    pub fn min_steps(&mut self, from: At, to: At) -> Option<u32> {
        let end = self.aim::<false>(from, to);
        self.finish(|grid| end.map(|end| grid.labels[end] - 1))
    }

    /// A shortest path, after its steps.
    pub fn path(&mut self, from: At, to: At) -> Option<(u32, Vec<At>)> {
        let end = self.aim::<true>(from, to);
        self.finish(|grid| end.map(|end| (grid.labels[end] - 1, grid.path(end))))
    }

    /// Shows `read` the squares within `limit` steps of the starts, where they lie in the buffers.
    pub fn range<T>(&mut self, starts: &[At], limit: u32, read: impl FnOnce(&Grid) -> T) -> T {
        self.label_range(starts, limit);
        self.finish(read)
    }

    /// Whether one of our maps is that range.
    pub fn agrees(&mut self, map: &DistanceMap, starts: &[At], limit: u32) -> bool {
        self.range(starts, limit, |grid| {
            map.iter().count() == grid.reached().len()
                && grid.reached().all(|(at, steps)| map.get(at) == Some(steps))
        })
    }

    /// The steps to the nearest of a list of goals.
    pub fn nearest(&mut self, from: At, goals: &[At]) -> Option<u32> {
        let (mut is_goal, shape) = (std::mem::take(&mut self.is_goal), self.grid.shape);
        goals.iter().for_each(|&at| is_goal[shape.index(at)] = true);
        let end = self.flood::<false>(&[from], u32::MAX, |at| is_goal[at]);
        goals
            .iter()
            .for_each(|&at| is_goal[shape.index(at)] = false);
        self.is_goal = is_goal;
        self.finish(|grid| end.map(|end| grid.labels[end] - 1))
    }

    /// A shortest path to the nearest of some [`Shape::marks`], after its steps.
    pub fn path_to_nearest(&mut self, from: At, marks: &[bool]) -> Option<(u32, Vec<At>)> {
        let end = self.flood::<true>(&[from], u32::MAX, |at| marks[at]);
        self.finish(|grid| end.map(|end| (grid.labels[end] - 1, grid.path(end))))
    }

    /// The steps of a path, if all its moves are legal.
    pub fn steps_of(&mut self, path: &[Square]) -> Option<u32> {
        let Grid {
            shape,
            costs,
            labels,
            ..
        } = &mut self.grid;
        let steps = |pair: &[Square]| {
            let (from, end, mut steps) = (
                shape.index(pair[0].into()),
                shape.index(pair[1].into()),
                None,
            );
            // Sliders stop at labels below their own.
            let unseen = std::mem::replace(&mut labels[from], 1);
            with_gait!(self.unit, |gait| gait.each_move(
                labels,
                shape.stride,
                from,
                |_, to, _, price| {
                    if to == end && costs[to] > 0 {
                        steps = Some(price * u32::from(costs[to]));
                    }
                }
            ));
            labels[from] = unseen;
            steps
        };
        path.windows(2).map(steps).sum()
    }

    fn finish<T>(&mut self, read: impl FnOnce(&Grid) -> T) -> T {
        let answer = read(&self.grid);
        self.grid.clear();
        answer
    }

    fn aim<const PATH: bool>(&mut self, from: At, to: At) -> Option<usize> {
        let Plain { grid, frontier, .. } = self;
        with_gait!(self.unit, |gait| if self.has_costs {
            astar::search::<true, PATH>(grid, frontier, gait, from, to)
        } else {
            astar::search::<false, PATH>(grid, frontier, gait, from, to)
        })
    }

    fn label_range(&mut self, starts: &[At], limit: u32) {
        self.flood::<false>(starts, limit, |_| false);
    }

    fn flood<const PATH: bool>(
        &mut self,
        starts: &[At],
        limit: u32,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let is_uniform = self.is_uniform();
        let Plain { grid, buckets, .. } = self;
        starts
            .iter()
            .for_each(|&at| grid.plant(grid.shape.index(at)));
        with_gait!(self.unit, |gait| match (is_uniform, self.has_costs) {
            (true, _) if self.is_branchless =>
                flood::breadth_first::<true, PATH>(grid, gait, limit, is_goal),
            (true, _) => flood::breadth_first::<false, PATH>(grid, gait, limit, is_goal),
            (false, true) => flood::dijkstra::<true, PATH>(grid, buckets, gait, limit, is_goal),
            (false, false) => flood::dijkstra::<false, PATH>(grid, buckets, gait, limit, is_goal),
        })
    }
}
