//! What the benchmarks share: boards, pieces, questions, clocks and the baselines.

pub mod clock;
pub mod contents;
pub mod draw;
pub mod field;
pub mod layouts;
pub mod mover;
pub mod ours;
pub mod piece;
pub mod query;
pub mod real;
pub mod referee;
pub mod textbook;
pub mod tuned;
