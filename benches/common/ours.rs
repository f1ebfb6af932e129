//! The calls of leapers.

use leapers::{Board, DistanceMap, DistanceTable, MoveSet, Result, Route, Searcher, Square};

use super::clock::consume;
use super::field::{Field, terrain};
use super::piece::Piece;
use super::query::{Answer, NO_PATH, Query, Solver};
use super::tuned::Shape;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The calls of `Board` for a map and for one target. They keep nothing.
    OneShot,
    /// A `Searcher` that is kept between calls.
    Kept,
    /// A kept `Searcher` after `prepare`.
    Prepared,
}

pub struct Ours {
    mode: Mode,
    board: Board,
    piece: Box<dyn MoveSet>,
    searcher: Searcher,
    shape: Shape,
}

/// What a call returns.
trait Output {
    fn into_answer(self) -> Answer;
}

impl Output for DistanceMap {
    fn into_answer(self) -> Answer {
        Answer::map(self.iter().map(|(at, steps)| (at.into(), steps)))
    }
}

impl Output for Option<u32> {
    fn into_answer(self) -> Answer {
        Answer::Steps(self)
    }
}

impl Output for Option<Route> {
    fn into_answer(self) -> Answer {
        self.map_or(NO_PATH, |route| {
            Answer::path(route.squares().iter().copied(), Some(route.steps()))
        })
    }
}

impl Output for Option<Vec<Square>> {
    fn into_answer(self) -> Answer {
        self.map_or(NO_PATH, |path| Answer::path(path, None))
    }
}

/// A table with its numbers of rows and columns.
impl Output for (DistanceTable, usize, usize) {
    fn into_answer(self) -> Answer {
        let (table, rows, columns) = self;
        let entry = |index| table.get(index / columns, index % columns);
        Answer::Table((0..rows * columns).map(entry).collect())
    }
}

/// Converts a result if `CONVERTS`, and otherwise drops it.
fn finish<const CONVERTS: bool>(result: Result<impl Output>) -> Option<Answer> {
    if CONVERTS {
        return Some(result.unwrap().into_answer());
    }
    consume(result);
    None
}

impl Ours {
    pub fn new(field: &Field, piece: Piece, mode: Mode) -> Ours {
        let board = field.board.clone();
        let piece = piece.move_set();
        let mut searcher = Searcher::new(&*piece).unwrap();
        if mode == Mode::Prepared {
            searcher.prepare(&board).unwrap();
        }
        Ours {
            mode,
            board,
            piece,
            searcher,
            shape: Shape::of(field),
        }
    }

    /// The engine that has the last word on a query, as a kept searcher's `Debug` names it.
    pub fn engine_of(&mut self, query: &Query) -> String {
        self.run(query);
        let shown = format!("{:?}", self.searcher);
        let (_, name) = shown.split_once("last_engine: \"").unwrap();
        name.split('"').next().unwrap().to_owned()
    }

    fn call<const CONVERTS: bool>(&mut self, query: &Query) -> Option<Answer> {
        let Ours {
            mode,
            board,
            piece,
            searcher,
            shape,
        } = self;
        match query {
            Query::Map(sources) => finish::<CONVERTS>(match (&sources[..], mode) {
                ([from], Mode::OneShot) => board.distances_from(&**piece, from),
                (_, Mode::OneShot) => board.distances_from_any(&**piece, sources),
                ([from], _) => searcher.distances_from(board, from),
                _ => searcher.distances_from_any(board, sources),
            }),
            Query::MapTo(targets) => finish::<CONVERTS>(match targets[..] {
                [(to, 0)] => searcher.distances_to(board, to),
                _ => searcher.distances_to_seeds(board, targets, None),
            }),
            Query::Range(sources, limit) => finish::<CONVERTS>(match sources[..] {
                [from] => searcher.distances_within(board, from, *limit),
                _ => searcher.distances_from_seeds(
                    board,
                    sources.iter().map(|&at| (at, 0)),
                    Some(*limit),
                ),
            }),
            Query::MinSteps(from, to) => finish::<CONVERTS>(match mode {
                Mode::OneShot => board.min_steps(&**piece, from, to),
                _ => searcher.min_steps(board, from, to),
            }),
            Query::Route(from, to) => finish::<CONVERTS>(match mode {
                Mode::OneShot => board.route(&**piece, from, to),
                _ => searcher.route(board, from, to),
            }),
            Query::ShortestPath(from, to) => finish::<CONVERTS>(match mode {
                Mode::OneShot => board.shortest_path(&**piece, from, to),
                _ => searcher.shortest_path(board, from, to),
            }),
            Query::RouteToward(from, to) => {
                finish::<CONVERTS>(searcher.route_toward(board, from, to, None).map(Some))
            }
            Query::EditThenRoute {
                edited,
                is_wall,
                from,
                to,
            } => {
                board.set(edited, terrain(is_wall)).unwrap();
                finish::<CONVERTS>(match mode {
                    Mode::OneShot => board.route(&**piece, from, to),
                    _ => searcher.route(board, from, to),
                })
            }
            Query::MinStepsAny(from, goals) => {
                finish::<CONVERTS>(searcher.min_steps_any(board, [from], goals))
            }
            Query::RouteToAny(from, goals) => {
                finish::<CONVERTS>(searcher.route_to_any(board, from, goals))
            }
            Query::RouteToNearest(from, marks) => {
                let is_goal = |at: Square| marks[shape.index(at.into())];
                finish::<CONVERTS>(searcher.route_to_nearest(board, from, is_goal, None))
            }
            Query::Table(from, to) => {
                let table = searcher.distance_table(board, from, to);
                finish::<CONVERTS>(table.map(|table| (table, from.len(), to.len())))
            }
        }
    }
}

impl Solver for Ours {
    fn run(&mut self, query: &Query) {
        self.call::<false>(query);
    }

    fn answer(&mut self, query: &Query) -> Answer {
        self.call::<true>(query).unwrap()
    }
}
