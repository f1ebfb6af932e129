//! Whether an engine can take a job on: its size, its memory and its moves.

use super::Job;
use crate::features::REBOUNDS;
use crate::{Move, Result, limits, rules};

/// The memory of a breadth-first engine, for each square of the board. docs/limits.md promises
/// this.
const BYTES_PER_BOARD_SQUARE: u64 = 3;

/// The memory of a breadth-first engine, for each square of the window. It is not worth padding a
/// thin window to many times its area.
const BYTES_PER_WINDOW_SQUARE: u64 = 8;

/// The memory that a map may take, however small its board is.
const LEAST_BYTES_FOR_A_MAP: u64 = 48 << 10;
/// Replaces [`LEAST_BYTES_FOR_A_MAP`] in a search for goals, which keeps no map for long.
const LEAST_BYTES_FOR_GOALS: u64 = 256 << 10;

impl Job<'_> {
    /// Fails unless the window is small enough to be filled.
    pub(crate) fn check_size(&self) -> Result<()> {
        limits::AREA.check(self.window.area())?;
        limits::BOARD_WORK.check(self.window.area() * self.facts().checks)
    }

    /// Whether a breadth-first engine may use this much memory.
    pub(in crate::engine) fn affords(&self, bytes: u64) -> bool {
        let by_board = self
            .rules
            .board
            .area()
            .saturating_mul(BYTES_PER_BOARD_SQUARE);
        let by_window = BYTES_PER_WINDOW_SQUARE * self.window.area();
        let least = match self.goals {
            [] => LEAST_BYTES_FOR_A_MAP,
            _ => LEAST_BYTES_FOR_GOALS,
        };
        bytes <= by_board.min(by_window).max(least)
    }

    /// Whether bitboards can make the job's rides across the window's seams, if it has any.
    pub(in crate::engine) fn suits_bitboards(&self) -> bool {
        !self.has(REBOUNDS)
            || !self.window.wraps()
            || rules::may_wrap(self.rules, self.moves, self.seeds)
    }

    /// Whether a hop of this move can stay in the window.
    pub(in crate::engine) fn fits(&self, mv: &Move) -> bool {
        mv.offset.0.abs() < self.window.x.len && mv.offset.1.abs() < self.window.y.len
    }
}
