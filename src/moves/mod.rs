//! What a piece can do, apart from any board.
//!
//! A [`Move`] is an offset with legs, a kind of ride and a cost. [`Moves`] is a sorted set of them,
//! and [`pieces`] names the common sets. Two things keep a piece cheap to use:
//!
//! 1. Each set carries its [`Facts`], such as its reach and its [`LowerBound`], so that no search
//!    has to scan the moves for them.
//! 2. A named piece and its facts are built at compile time. That is why much of this folder is
//!    `const fn`, with `while` loops in place of iterators.

mod bound;
mod facts;
mod legs;
pub mod pieces;
mod set;
mod single;
mod transform;
mod walker;

pub(crate) use bound::LowerBound;
pub(crate) use facts::{Facts, Family, gcd};
pub(crate) use legs::Offset;
pub use set::{MoveSet, Moves};
pub use single::{Move, MoveKind};
pub(crate) use transform::Transform;
pub(crate) use walker::{Gait, Run, Walker};
