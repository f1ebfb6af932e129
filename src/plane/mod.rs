//! Open boards of any size: pure arithmetic.

pub(crate) mod hull;
pub(crate) mod knight;
