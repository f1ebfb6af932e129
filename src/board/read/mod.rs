//! Boards from text, one file for each format.

mod fen;
mod grid;
mod moving_ai;
