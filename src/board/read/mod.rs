//! Boards from text, one file for each format.

mod moving_ai;
