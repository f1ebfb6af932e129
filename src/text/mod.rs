//! Reads squares, pieces and boards from text. No other part of the crate depends on this module.
//!
//! `algebraic` reads a square, `betza` a piece and `board` a board. All of them split their input
//! with `lines`, so they take the same line endings and count lines and columns alike.

mod algebraic;
mod betza;
mod board;
mod lines;

use self::lines::{Line, excerpt, lines, only_line};
