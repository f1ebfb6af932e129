//! What the benchmarks share: boards, pieces, clocks and the searches that we compare with.

pub mod clock;
pub mod field;
pub mod ground;
pub mod layouts;
pub mod levels;
pub mod mover;
pub mod pairs;
pub mod piece;
pub mod plain;
pub mod promise;
pub mod real;
pub mod textbook;
