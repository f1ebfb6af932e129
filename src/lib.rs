//! How many moves does this piece need to get there?
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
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
mod text;
mod travel;

pub use board::{Board, Terrain, Wrap};
pub use error::{Error, Result};
pub use map::{DistanceMap, Iter, Row, Rows, Values};
pub use moves::pieces::{self, Knight, KnightElephant};
pub use moves::{Move, MoveSet, Moves};
pub use plane::Plane;
pub use search::{DistanceTable, Searcher, ShortestPaths, Territories};
pub use square::Square;
