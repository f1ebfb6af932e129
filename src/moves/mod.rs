//! What a piece can do, apart from any board.

pub mod pieces;
mod set;
mod single;

pub use set::{MoveSet, Moves};
pub use single::Move;
pub(crate) use single::Offset;
