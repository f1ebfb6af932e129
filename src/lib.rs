//! How many moves does this piece need to get there? Exact distance maps and shortest paths for any piece on any grid.
//!
//! ```
//! use leapers::{Board, Knight};
//!
//! let board = Board::new(4, 4)?;
//! assert_eq!(board.min_steps(Knight, (0, 0), (3, 3))?, Some(2));
//! assert_eq!(board.distances_from(Knight, (0, 0))?.to_string(), concat!(
//!     "0 3 2 5\n",
//!     "3 4 1 2\n",
//!     "2 1 4 3\n",
//!     "5 2 3 2",
//! ));
//! # Ok::<(), leapers::Error>(())
//! ```
//!
//! A [`Board`] answers the commonest questions in one call. A [`Searcher`] answers all of them for one piece, and a
//! [`Plane`] is the endless board. A piece is one of [`pieces`], a set of [`Moves`], or your own [`MoveSet`].
//!
//! Every move counts one, and terrain does not change during a search. The features are `std` (default), `num-bigint`,
//! `rayon`, `serde` and `svg`.
//!
#![doc = include_str!("../docs/laws.md")]
#![doc = include_str!("../docs/boards.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate self as leapers;
#[cfg(any(feature = "std", test))]
extern crate std;

/// Compiles and runs the README's code.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod algebraic;
mod board;
mod engine;
mod error;
#[cfg(doc)]
pub mod guide;
mod limits;
mod map;
mod moves;
mod plane;
mod rules;
mod search;
mod seed;
mod square;
#[cfg(feature = "serde")]
mod stored;
mod strategy;
mod text;

#[cfg(test)]
#[expect(dead_code, reason = "the integration tests use the rest")]
#[path = "../tests/oracle/mod.rs"]
mod oracle;
#[cfg(test)]
#[path = "../tests/oracle/worlds.rs"]
mod worlds;

pub use board::{Board, Terrain, Wrap};
pub use error::{Error, Result};
#[cfg(feature = "svg")]
pub use map::Svg;
pub use map::{Diagram, DistanceMap, Iter, NextSteps, Row, Rows, Values};
pub use moves::pieces::{self, Knight, KnightElephant};
pub use moves::{Move, MoveKind, MoveSet, Moves};
pub use plane::Plane;
pub use search::{DistanceTable, Regions, Searcher, ShortestPaths, Territories};
pub use seed::Seed;
pub use square::Square;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub use strategy::audit;
