//! Other crates, each used as its documentation advises. Their set-up is outside the timing.
//!
//! | crate | routes | whole maps |
//! | --- | --- | --- |
//! | `pathfinding` | `astar` | `dijkstra_all` |
//! | `grid_pathfinding` | jump point search, for its two built-in pieces and without costs | none |
//! | `bracket-pathfinding` | `a_star_search` | `DijkstraMap`, which its documentation limits to equal costs |
//!
//! The runner counts the answers that are not the shortest, and prints that count beside the ratio. `grid_pathfinding`
//! 0.3 has a few. The A* of `bracket-pathfinding` 0.8 has many, because its g-score holds only the last move, and it gives
//! up after 65,536 pops of its heap.

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, NavigationPath, a_star_search};
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use pathfinding::prelude::{astar, dijkstra_all};
use smallvec::SmallVec;

use crate::common::clock::consume;
use crate::common::draw::Question;
use crate::common::field::{At, Field};
use crate::common::mover::{Leaps, Mover, Priced};
use crate::common::piece::Piece;
use crate::common::query::{Answer, NO_PATH, Query, Solver};

#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    Pathfinding,
    GridPathfinding,
    Bracket,
}

impl Rival {
    pub fn name(self) -> &'static str {
        match self {
            Rival::Pathfinding => "`pathfinding`",
            Rival::GridPathfinding => "`grid_pathfinding`",
            Rival::Bracket => "`bracket-pathfinding`",
        }
    }
}

/// The forms of a rival's solver. There are none if the crate does not answer this question.
pub fn solvers<'a>(
    rival: Rival,
    field: &'a Field,
    piece: Piece,
    question: Question,
) -> Vec<Box<dyn Solver + 'a>> {
    let has_costs = field.costs.is_some();
    match (rival, piece, question) {
        (Rival::GridPathfinding, Piece::Wazir | Piece::PricedKing(70, 99), Question::Route)
            if !has_costs =>
        {
            let form =
                |prunes| Box::new(JumpPoints::new(field, piece, prunes)) as Box<dyn Solver + 'a>;
            vec![form(false), form(true)]
        }
        (Rival::GridPathfinding, ..) => Vec::new(),
        (Rival::Bracket, _, Question::Map) if has_costs || piece.prices() != (1, 1) => Vec::new(),
        (_, Piece::Octile(..), _) => vec![Graph::solver(
            rival,
            field,
            piece,
            Priced::<false>::new(piece),
        )],
        (_, Piece::PricedKing(..), _) => vec![Graph::solver(
            rival,
            field,
            piece,
            Priced::<true>::new(piece),
        )],
        (_, Piece::Wazir | Piece::King, _) => {
            vec![Graph::solver(rival, field, piece, Leaps(piece.offsets()))]
        }
        _ => Vec::new(),
    }
}

/// The successors and the heuristic that a user writes for a general search.
struct Graph<'a, M> {
    field: &'a Field,
    mover: M,
    straight: u32,
    /// The fewest steps to a square that touches at a corner.
    diagonal: u32,
}

impl<'a, M: Mover + 'a> Graph<'a, M> {
    fn solver(rival: Rival, field: &'a Field, piece: Piece, mover: M) -> Box<dyn Solver + 'a> {
        let (straight, diagonal) = if piece == Piece::Wazir {
            (1, 2)
        } else {
            piece.prices()
        };
        let graph = Graph {
            field,
            mover,
            straight,
            diagonal,
        };
        if rival == Rival::Bracket {
            Box::new(Bracket(graph))
        } else {
            Box::new(Pathfinding(graph))
        }
    }

    /// The distance on an empty board: Chebyshev's, Manhattan's or the octile one.
    fn heuristic(&self, from: At, to: At) -> u32 {
        let x = from.0.abs_diff(to.0);
        let y = from.1.abs_diff(to.1);
        self.straight * x.abs_diff(y) + self.diagonal * x.min(y)
    }

    fn successors(&self, at: At) -> SmallVec<[(At, u32); 8]> {
        let mut found = SmallVec::new();
        self.mover.each_move(self.field, at, |to, price| {
            found.push((to, price * self.field.cost(to)));
        });
        found
    }
}

struct Pathfinding<'a, M>(Graph<'a, M>);

impl<M: Mover> Pathfinding<'_, M> {
    fn route(&self, from: At, to: At) -> Option<(Vec<At>, u32)> {
        astar(
            &from,
            |&at| self.0.successors(at),
            |&at| self.0.heuristic(at, to),
            |&at| at == to,
        )
    }

    /// Every reached square but the start, with its parent and its steps.
    fn map(&self, from: At) -> impl IntoIterator<Item = (At, (At, u32))> {
        dijkstra_all(&from, |&at| self.0.successors(at))
    }
}

impl<M: Mover> Solver for Pathfinding<'_, M> {
    fn run(&mut self, query: &Query) {
        match *query {
            Query::Route(from, to) => consume(self.route(from, to)),
            _ => consume(self.map(query.starts()[0])),
        }
    }

    fn answer(&mut self, query: &Query) -> Answer {
        let from = query.starts()[0];
        if let Query::Route(_, to) = *query {
            return self
                .route(from, to)
                .map_or(NO_PATH, |(path, steps)| Answer::path(path, Some(steps)));
        }
        let reached = self
            .map(from)
            .into_iter()
            .map(|(at, (_, steps))| (at, steps));
        Answer::map(reached.chain([(from, 0)]))
    }
}

struct Bracket<'a, M>(Graph<'a, M>);

impl<M: Mover> Bracket<'_, M> {
    fn square(&self, index: usize) -> At {
        let width = self.0.field.width as u32;
        ((index as u32 % width) as i32, (index as u32 / width) as i32)
    }

    fn route(&self, from: At, to: At) -> NavigationPath {
        a_star_search(self.0.field.index(from), self.0.field.index(to), self)
    }

    fn map(&self, from: At) -> DijkstraMap {
        let field = self.0.field;
        DijkstraMap::new(
            field.width,
            field.height,
            &[field.index(from)],
            self,
            f32::MAX,
        )
    }
}

impl<M: Mover> BaseMap for Bracket<'_, M> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let Graph { field, mover, .. } = &self.0;
        let mut exits = SmallVec::new();
        mover.each_move(field, self.square(index), |to, price| {
            exits.push((field.index(to), (price * field.cost(to)) as f32));
        });
        exits
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        self.0.heuristic(self.square(from), self.square(to)) as f32
    }
}

impl<M: Mover> Solver for Bracket<'_, M> {
    fn run(&mut self, query: &Query) {
        match *query {
            Query::Route(from, to) => consume(self.route(from, to)),
            _ => consume(self.map(query.starts()[0])),
        }
    }

    fn answer(&mut self, query: &Query) -> Answer {
        let from = query.starts()[0];
        if let Query::Route(_, to) = *query {
            let path = self.route(from, to);
            let squares = path.steps.iter().map(|&index| self.square(index));
            return if path.success {
                Answer::path(squares, None)
            } else {
                NO_PATH
            };
        }
        let mut steps = self.map(from).map;
        // The crate gives the start the steps of a walk out and back.
        steps[self.0.field.index(from)] = 0.0;
        let reached = self
            .0
            .field
            .squares()
            .zip(steps)
            .filter(|&(_, steps)| steps < f32::MAX);
        Answer::map(reached.map(|(at, steps)| (at, steps as u32)))
    }
}

struct JumpPoints(PathingGrid);

impl JumpPoints {
    /// `prunes` is the crate's "improved pruning", which is on by default and off in its own published times.
    fn new(field: &Field, piece: Piece, prunes: bool) -> JumpPoints {
        let mut grid = PathingGrid::new(field.width as usize, field.height as usize, false);
        grid.allow_diagonal_move = piece != Piece::Wazir;
        grid.improved_pruning = prunes;
        for (x, y) in field.squares().filter(|&at| !field.is_free(at)) {
            grid.set(x, y, true);
        }
        grid.initialize();
        grid.generate_components();
        JumpPoints(grid)
    }

    fn route(&self, query: &Query) -> Option<Vec<Point>> {
        let Query::Route(from, to) = *query else {
            panic!("`grid_pathfinding` answers only routes")
        };
        self.0
            .get_path_single_goal(Point::new(from.0, from.1), Point::new(to.0, to.1), false)
    }
}

impl Solver for JumpPoints {
    fn run(&mut self, query: &Query) {
        consume(self.route(query));
    }

    fn answer(&mut self, query: &Query) -> Answer {
        self.route(query).map_or(NO_PATH, |path| {
            Answer::path(path.iter().map(|at| (at.x, at.y)), None)
        })
    }
}
