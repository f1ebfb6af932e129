//! One call with its arguments, its answer, and what answers it.

use std::fmt;
use std::rc::Rc;

use super::field::{At, Random};

#[derive(Clone)]
pub enum Query {
    /// The whole map from these sources.
    Map(Vec<At>),
    /// The whole map to these targets, each with its head start.
    MapTo(Vec<(At, u32)>),
    /// The squares within this many steps of these sources.
    Range(Vec<At>, u32),
    MinSteps(At, At),
    Route(At, At),
    ShortestPath(At, At),
    RouteToward(At, At),
    /// Makes the square `edited` a wall or floor, and then finds a route.
    EditThenRoute {
        edited: At,
        is_wall: bool,
        from: At,
        to: At,
    },
    MinStepsAny(At, Vec<At>),
    RouteToAny(At, Vec<At>),
    /// The goals are [`Shape::marks`](super::tuned::Shape::marks).
    RouteToNearest(At, Rc<[bool]>),
    Table(Vec<At>, Vec<At>),
}

impl Query {
    /// The squares at which its search starts.
    pub fn starts(&self) -> &[At] {
        match self {
            Query::Map(starts) | Query::Range(starts, _) | Query::Table(starts, _) => starts,
            Query::MapTo(targets) => std::slice::from_ref(&targets[0].0),
            Query::MinSteps(from, _)
            | Query::Route(from, _)
            | Query::ShortestPath(from, _)
            | Query::RouteToward(from, _)
            | Query::EditThenRoute { from, .. }
            | Query::MinStepsAny(from, _)
            | Query::RouteToAny(from, _)
            | Query::RouteToNearest(from, _) => std::slice::from_ref(from),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "from {:?}", self.starts()[0])?;
        match self {
            Query::MinSteps(_, to)
            | Query::Route(_, to)
            | Query::ShortestPath(_, to)
            | Query::RouteToward(_, to) => {
                write!(out, " to {to:?}")
            }
            _ => Ok(()),
        }
    }
}

/// An answer in a form that does not depend on who gave it.
#[derive(PartialEq)]
pub enum Answer {
    /// `None` also stands for "no path".
    Steps(Option<u32>),
    /// The squares from start to end, and their steps if the call states them.
    Path {
        squares: Vec<At>,
        steps: Option<u32>,
    },
    /// A checksum of the reached squares with their steps.
    Map(u64),
    /// The entries of a table, in row-major order.
    Table(Vec<Option<u32>>),
}

impl Answer {
    /// The answer of a map. The squares may come in any order.
    pub fn map(reached: impl Iterator<Item = (At, u32)>) -> Answer {
        let hash = |((x, y), steps): (At, u32)| {
            let square = Random((x as u64) << 32 | y as u64).bits();
            Random(square ^ u64::from(steps)).bits()
        };
        Answer::Map(reached.map(hash).fold(0, u64::wrapping_add))
    }

    pub fn path(squares: impl IntoIterator<Item = impl Into<At>>, steps: Option<u32>) -> Answer {
        Answer::Path {
            squares: squares.into_iter().map(Into::into).collect(),
            steps,
        }
    }
}

pub const NO_PATH: Answer = Answer::Steps(None);

/// Answers queries for one piece on one board.
pub trait Solver {
    /// Does the work that is timed, and drops its result.
    fn run(&mut self, query: &Query);

    /// Does the same work, and converts its result.
    fn answer(&mut self, query: &Query) -> Answer;
}
