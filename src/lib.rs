//! How many moves does this piece need to get there?
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate self as leapers;
#[cfg(any(feature = "std", test))]
extern crate std;

mod algebraic;
mod board;
mod engine;
mod error;
mod limits;
mod map;
mod moves;
mod plane;
mod search;
mod square;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod travel;

#[cfg(test)]
#[path = "../tests/oracle/mod.rs"]
mod oracle;
#[cfg(test)]
#[path = "../tests/oracle/worlds.rs"]
mod worlds;

pub use board::{Board, Terrain, Wrap};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use engine::audit;
pub use error::{Error, Result};
#[cfg(feature = "svg")]
pub use map::Svg;
pub use map::{Diagram, DistanceMap, Iter, Row, Rows, Values};
pub use moves::pieces::{self, Knight, KnightElephant};
pub use moves::{Move, MoveSet, Moves};
pub use plane::Plane;
pub use search::{DistanceTable, Searcher, ShortestPaths, Territories};
pub use square::Square;
