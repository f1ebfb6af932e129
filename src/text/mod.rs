//! Squares, pieces and boards from text. The core knows nothing of it.

mod algebraic;
mod betza;
mod board;
mod lines;

use self::lines::{Line, excerpt, lines, only_line};
