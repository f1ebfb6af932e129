//! Holds single calls to the promise: at most 3 times as long as the plain search, plus 2 µs.

use std::fmt;
use std::hint::black_box;
use std::rc::Rc;

use leapers::{Board, DistanceMap, Result, Route, Searcher, Square};

use super::clock::Repeats;
use super::field::At;
use super::ground::Ground;
use super::plain::{Plain, Shape, Unit};

pub const FACTOR: f64 = 3.0;
const GRACE: f64 = 2e-6;

pub enum Query {
    MinSteps(At, At),
    Route(At, At),
    ShortestPath(At, At),
    /// The squares within so many steps of these.
    Range(Vec<At>, u32),
    MinStepsAny(At, Vec<At>),
    /// The goals are [`Shape::marks`].
    RouteToNearest(At, Rc<[bool]>),
}

/// Makes a query of a start and a target.
pub type Call = fn(At, At) -> Query;

pub const CALLS: [(&str, Call); 3] = [
    ("min_steps", Query::MinSteps),
    ("route", Query::Route),
    ("shortest_path", Query::ShortestPath),
];

impl Query {
    fn starts(&self) -> &[At] {
        match self {
            Query::Range(starts, _) => starts,
            Query::MinSteps(from, _)
            | Query::Route(from, _)
            | Query::ShortestPath(from, _)
            | Query::MinStepsAny(from, _)
            | Query::RouteToNearest(from, _) => std::slice::from_ref(from),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.starts()[0])?;
        match self {
            Query::MinSteps(_, to) | Query::Route(_, to) | Query::ShortestPath(_, to) => {
                write!(out, " to {to:?}")
            }
            Query::Range(starts, _) if starts.len() > 1 => {
                write!(out, " and {} more", starts.len() - 1)
            }
            _ => Ok(()),
        }
    }
}

/// The seconds of one of our calls and of the plain search.
#[derive(Clone, Copy)]
pub struct Timing {
    pub ours: f64,
    pub plain: f64,
}

impl Timing {
    /// How much of the promised time we take. Above 1 the promise is broken.
    pub fn share(self) -> f64 {
        self.ours / (FACTOR * self.plain + GRACE)
    }
}

pub struct Verdict<'q> {
    pub mean: Timing,
    /// The call of the greatest share.
    pub worst: (&'q Query, Timing),
    /// Our longest call, with its seconds.
    pub slowest: (&'q Query, f64),
    /// How many calls break the promise.
    pub broken: usize,
}

/// A searcher and the plain search on one board.
pub struct Trial<'a> {
    pub board: &'a Board,
    pub searcher: Searcher,
    pub plain: Plain,
    shape: Shape,
}

impl Trial<'_> {
    pub fn new(ground: &Ground, unit: Unit) -> Trial<'_> {
        let (searcher, plain) = (Searcher::new(unit).unwrap(), Plain::new(ground, unit));
        Trial {
            board: &ground.field.board,
            searcher,
            plain,
            shape: Shape::of(&ground.field),
        }
    }

    /// Whether both give the same answer, and our path is legal and has those steps.
    pub fn agrees(&mut self, query: &Query) -> Result<bool> {
        let Trial {
            board,
            searcher,
            plain,
            shape,
        } = self;
        let from = query.starts()[0];
        let (steps, path, is_end): (_, _, &dyn Fn(At) -> bool) = match query {
            &Query::MinSteps(_, to) => {
                return Ok(searcher.min_steps(board, from, to)? == plain.min_steps(from, to));
            }
            Query::Range(starts, limit) => {
                return Ok(plain.agrees(&range(searcher, board, starts, *limit)?, starts, *limit));
            }
            Query::MinStepsAny(_, goals) => {
                return Ok(
                    searcher.min_steps_any(board, [from], goals)? == plain.nearest(from, goals)
                );
            }
            Query::ShortestPath(_, to) => {
                let path = searcher.shortest_path(board, from, to)?;
                (
                    plain.path(from, *to),
                    path.map(|path| (None, path)),
                    &move |end| end == *to,
                )
            }
            Query::Route(_, to) => (
                plain.path(from, *to),
                searcher.route(board, from, to)?.map(parts),
                &move |end| end == *to,
            ),
            Query::RouteToNearest(_, marks) => {
                let is_goal = |at: At| marks[shape.index(at)];
                let route =
                    searcher.route_to_nearest(board, from, |at| is_goal(at.into()), None)?;
                (
                    plain.path_to_nearest(from, marks),
                    route.map(parts),
                    &|end| marks[shape.index(end)],
                )
            }
        };
        let mut is_shortest = |path: &[Square], steps| {
            path[0] == from.into()
                && is_end(path[path.len() - 1].into())
                && plain.steps_of(path) == Some(steps)
        };
        Ok(match (steps, path) {
            (Some((steps, theirs)), Some((stated, ours))) => {
                let theirs: Vec<_> = theirs.into_iter().map(Square::from).collect();
                stated.is_none_or(|stated| stated == steps)
                    && is_shortest(&ours, steps)
                    && is_shortest(&theirs, steps)
            }
            (theirs, ours) => theirs.is_none() && ours.is_none(),
        })
    }

    pub fn ask(&mut self, query: &Query) {
        let Trial {
            board,
            searcher,
            shape,
            ..
        } = self;
        match black_box(query) {
            Query::MinSteps(from, to) => consume(searcher.min_steps(board, from, to)),
            Query::Route(from, to) => consume(searcher.route(board, from, to)),
            Query::ShortestPath(from, to) => consume(searcher.shortest_path(board, from, to)),
            Query::Range(starts, limit) => consume(range(searcher, board, starts, *limit)),
            Query::MinStepsAny(from, goals) => {
                consume(searcher.min_steps_any(board, [from], goals));
            }
            Query::RouteToNearest(from, marks) => {
                consume(searcher.route_to_nearest(
                    board,
                    from,
                    |at| marks[shape.index(at.into())],
                    None,
                ));
            }
        }
    }

    fn ask_plain(&mut self, query: &Query) {
        let plain = &mut self.plain;
        match black_box(query) {
            &Query::MinSteps(from, to) => consume(plain.min_steps(from, to)),
            &Query::Route(from, to) | &Query::ShortestPath(from, to) => {
                consume(plain.path(from, to));
            }
            Query::Range(starts, limit) => plain.range(starts, *limit, |grid| consume(grid)),
            Query::MinStepsAny(from, goals) => consume(plain.nearest(*from, goals)),
            Query::RouteToNearest(from, marks) => consume(plain.path_to_nearest(*from, marks)),
        }
    }

    /// Times each query on its own. Of the two breadth-first searches, the one with the lesser total counts.
    pub fn judge<'q>(&mut self, queries: &'q [Query], repeats: Repeats) -> Verdict<'q> {
        let has_two_ways = self.plain.is_uniform()
            && matches!(queries[0], Query::Range(..) | Query::MinStepsAny(..));
        let times = repeats.time::<3>(queries.len(), |contestant, case| match contestant {
            0 => self.ask(&queries[case]),
            2 if !has_two_ways => {}
            _ => {
                self.plain.is_branchless = contestant == 2;
                self.ask_plain(&queries[case]);
            }
        });
        let mean = |contestant: usize| {
            times.iter().map(|times| times[contestant]).sum::<f64>() / times.len() as f64
        };
        let rival = if has_two_ways && mean(2) < mean(1) {
            2
        } else {
            1
        };
        let calls = || {
            queries.iter().zip(times.iter().map(|times| Timing {
                ours: times[0],
                plain: times[rival],
            }))
        };
        Verdict {
            mean: Timing {
                ours: mean(0),
                plain: mean(rival),
            },
            worst: calls()
                .max_by(|a, b| a.1.share().total_cmp(&b.1.share()))
                .unwrap(),
            slowest: calls()
                .map(|(query, timing)| (query, timing.ours))
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap(),
            broken: calls().filter(|(_, timing)| timing.share() > 1.0).count(),
        }
    }

    /// The seconds of our whole map that would answer a query.
    pub fn whole_map(&mut self, query: &Query, repeats: Repeats) -> f64 {
        repeats.time::<1>(1, |_, _| {
            consume(self.searcher.distances_from_any(self.board, query.starts()));
        })[0][0]
    }
}

fn consume<T>(answer: T) {
    drop(black_box(answer));
}

fn parts(route: Route) -> (Option<u32>, Vec<Square>) {
    (Some(route.steps()), route.into())
}

fn range(searcher: &mut Searcher, board: &Board, starts: &[At], limit: u32) -> Result<DistanceMap> {
    match starts {
        [from] => searcher.distances_within(board, from, limit),
        _ => searcher.distances_from_seeds(board, starts.iter().map(|&at| (at, 0)), Some(limit)),
    }
}
