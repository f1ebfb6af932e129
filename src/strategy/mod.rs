//! The one place that decides how a question is answered.
//!
//! A question says what it needs, and never names an engine:
//!
//! | need | method | decided in |
//! | --- | --- | --- |
//! | a whole map, or a range | [`Strategy::map`] | `maps.rs` |
//! | the owner of every square | [`Strategy::owners`] | `maps.rs` |
//! | the steps to the nearest of some goals | [`Strategy::steps`] | `targets.rs`, `nearby.rs` |
//! | one shortest path | [`Strategy::path`] | `targets.rs` |
//! | the squares on all shortest routes | [`Strategy::routes`] | `targets.rs` |
//! | the steps between one square and each of many | [`Strategy::line`] | `tables.rs` |
//! | the region of every square | [`Strategy::regions`] | `regions.rs` |
//!
//! Each tries the cheap ways first, and ends in [`Engines::fill`] in `fill.rs`, which lists the engines that label a
//! window. `windows.rs` works out how small that window can be. Every threshold is a named constant beside the choice
//! that it makes.

#[cfg(any(test, fuzzing))]
pub mod audit;
mod fill;
mod maps;
mod nearby;
mod regions;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod windows;

use alloc::boxed::Box;

pub(crate) use self::fill::Engines;
pub(crate) use self::targets::steps_at_once;
use crate::rules::{self, FitKey};
use crate::{Board, Moves, Plane, limits};

/// A piece, and all that is kept for it between questions.
#[derive(Clone)]
pub(crate) struct Prepared {
    pub(crate) piece: Moves,
    /// The kind of board that `fitted` and `tables` are for.
    key: Option<FitKey>,
    /// `None` if the piece fits as it is.
    fitted: Option<Moves>,
    tables: Tables,
    engines: Engines,
}

/// The tables of the endless board for the fitted moves.
#[derive(Clone)]
enum Tables {
    /// They take more than this much work to build.
    DearerThan(u64),
    Built(Box<Plane>),
}

impl Prepared {
    #[inline]
    pub(crate) fn new(piece: Moves) -> Prepared {
        Prepared { piece, key: None, fitted: None, tables: Tables::DearerThan(0), engines: Engines::new() }
    }

    #[inline]
    pub(crate) fn on<'a>(&'a mut self, board: &'a Board) -> Strategy<'a> {
        let key = Some(rules::fit_key(board));
        if self.key != key {
            (self.key, self.fitted, self.tables) = (key, rules::fit(&self.piece, board), Tables::DearerThan(0));
        }
        Strategy {
            board,
            moves: self.fitted.as_ref().unwrap_or(&self.piece),
            piece: &self.piece,
            tables: &mut self.tables,
            engines: &mut self.engines,
            probes: limits::SPARSE_WORK.most,
        }
    }
}

/// A piece at work on one board. Its methods take squares that are known to be on it.
pub(crate) struct Strategy<'a> {
    pub(crate) board: &'a Board,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    piece: &'a Moves,
    tables: &'a mut Tables,
    engines: &'a mut Engines,
    /// What one question may spend on a huge board.
    probes: u64,
}
