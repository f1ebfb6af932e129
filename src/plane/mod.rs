//! Open boards of any size: pure arithmetic.

pub(crate) mod knight;
