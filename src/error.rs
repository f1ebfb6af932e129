//! The crate's one error type, and its messages.

use alloc::string::String;
use core::fmt;

use crate::Square;

/// The result of every call in this crate that can fail.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call could not answer. An unreachable square is never an error: it is `None`.
///
/// ```
/// use leapers::{Board, Error, Knight};
///
/// let error = Board::new(8, 8)?.distances_from(Knight, (8, 0)).unwrap_err();
/// assert!(matches!(error, Error::OffBoard { square, .. } if square.x == 8));
/// assert_eq!(error.to_string(), "square (8, 0) is off the 8 × 8 board");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side of a board is less than 1.
    #[error("a board cannot be {width} × {height}: each side must be at least 1")]
    #[non_exhaustive]
    BadSize {
        /// The width asked for.
        width: i32,
        /// The height asked for.
        height: i32,
    },
    /// A square is not on the board.
    #[error("square {square} is off the {width} × {height} board")]
    #[non_exhaustive]
    OffBoard {
        /// The square at fault.
        square: Square,
        /// The board's width.
        width: i32,
        /// The board's height.
        height: i32,
    },
    /// A text could not be read.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Parse {
        /// The line at fault, from 1.
        line: usize,
        /// The character at fault in that line, from 1.
        column: usize,
        /// What is wrong there, for a person to read.
        cause: String,
    },
    /// The call has no meaning for this input.
    #[error("{what} is not supported")]
    #[non_exhaustive]
    Unsupported {
        /// The input at fault, for a person to read.
        what: String,
    },
    /// The answer needs more work or memory than a documented limit allows, or than the system
    /// would give.
    #[error(fmt = describe_limit)]
    #[non_exhaustive]
    Limit {
        /// The name of the limit, as in the [table of limits](crate::guide::limits).
        what: &'static str,
        /// How much the call needs at the least.
        needed: u64,
        /// How much is allowed. If the system refused memory, this is how much it had already given
        /// for that purpose.
        limit: u64,
    },
    /// The answer does not fit its type.
    #[error("the number of {what} from {from} to {to} does not fit in {bits} bits")]
    #[non_exhaustive]
    Overflow {
        /// What was counted.
        what: &'static str,
        /// The start.
        from: Square,
        /// The target.
        to: Square,
        /// The width of the answer's type.
        bits: u32,
    },
    /// A slice of cells is not whole rows of a board, or not the area of a map.
    #[error("a slice of {len} cells does not fit: it takes {expected} to fill the rows of {width}")]
    #[non_exhaustive]
    BadLength {
        /// The slice's length.
        len: usize,
        /// The map's area, or the next length that is whole rows.
        expected: usize,
        /// The cells in a row.
        width: i32,
    },
    /// A square, a move or a link has a cost of 0. For weights with 0 as a wall, see
    /// [`Board::from_costs`](crate::Board::from_costs).
    #[error(fmt = describe_cost)]
    #[non_exhaustive]
    BadCost {
        /// The square, the move or the link at fault, for a person to read.
        what: String,
    },
    /// An edge leads from a square to itself.
    #[error("an edge cannot lead from square {square} to itself")]
    #[non_exhaustive]
    BadEdge {
        /// The square at fault.
        square: Square,
    },
    /// A state does not exist in a [`StateSpace`](crate::StateSpace), or a space of 0 states was
    /// asked for.
    #[error(fmt = describe_state)]
    #[non_exhaustive]
    BadState {
        /// The state at fault.
        state: usize,
        /// How many states the space has.
        states: usize,
    },
}

fn describe_state(state: &usize, states: &usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match states {
        0 => write!(f, "a state space cannot have 0 states: the least is 1"),
        _ => write!(
            f,
            "state {state} does not exist: the space has {states}, from 0 to {}",
            states - 1
        ),
    }
}

fn describe_cost(what: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "{what} has a cost of 0: the least is 1")?;
    if what.starts_with("square") {
        f.write_str("; if 0 means a wall, give `None` for it to `Board::from_costs`")?;
    }
    Ok(())
}

fn describe_limit(
    what: &str,
    needed: &u64,
    limit: &u64,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    match what {
        Error::MEMORY => write!(
            f,
            "too many {what}: it refused {needed}; try a smaller board, or a range"
        ),
        _ => write!(
            f,
            "too many {what}: at least {needed}, which passes the limit of {limit}; {}",
            crate::limits::advice(what)
        ),
    }
}

impl Error {
    /// The name of the limit that the system sets.
    pub(crate) const MEMORY: &'static str = "bytes for the system to allocate";

    pub(crate) fn parse(line: usize, column: usize, cause: impl Into<String>) -> Error {
        Error::Parse {
            line,
            column,
            cause: cause.into(),
        }
    }
}
