//! Breadth-first search of whole sets of squares at once.

mod counter;
pub(crate) mod flood;
pub(super) mod frame;
pub(super) mod shift;
pub(crate) mod word;
