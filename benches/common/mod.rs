//! What the benchmarks share: boards, pieces and the searches that we compare with.

pub mod field;
pub mod mover;
pub mod piece;
pub mod rivals;
pub mod textbook;
