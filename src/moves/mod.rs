//! What a piece can do, apart from any board.

mod bound;
mod facts;
mod legs;
pub mod pieces;
mod set;
mod single;
mod turn;
mod walker;

pub(crate) use bound::LowerBound;
pub(crate) use facts::{Facts, Family};
pub(crate) use legs::Offset;
pub use set::{MoveSet, Moves};
pub use single::{Move, MoveKind};
pub(crate) use turn::Turn;
pub(crate) use walker::{Gait, Walker};
