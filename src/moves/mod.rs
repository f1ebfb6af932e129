//! What a piece can do, apart from any board.

mod betza;
pub mod pieces;
mod set;
mod single;
mod turn;

pub use set::{MoveSet, Moves};
pub use single::Move;
pub(crate) use single::Offset;
pub(crate) use turn::Turn;
