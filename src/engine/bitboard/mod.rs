//! Breadth-first search on *bitboards*: sets of squares, a bit to a square.
//!
//! Shifting a bitboard by a move makes that move from all its squares at once. So the next layer
//! of a search is the frontier, shifted by each move, less the squares already seen.
//!
//! The tricks:
//!
//! 1. A *tile* of 16 × 16 squares is one vector, with a 16-bit word for each column, in which bit
//!    `y` is row `y`. A move along `x` moves the lanes, and a move along `y` shifts their bits.
//! 2. `tile_bfs/` searches a window of one tile in registers.
//! 3. `flood/` searches larger windows, and visits only the tiles near the frontier. `frame.rs`
//!    pads its bitboards, so that `shift.rs` needs no special case at the window's sides.
//! 4. Both keep the distances bit-sliced, and make cells of them once, at the end (`counter.rs`).
//!
//! `transpose.rs` turns columns of bits into rows, for the scalar code that reads bitboards.

mod counter;
pub(crate) mod flood;
pub(super) mod frame;
pub(super) mod shift;
pub(crate) mod tile_bfs;
pub(super) mod transpose;
