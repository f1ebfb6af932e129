//! The one place that decides how a question is answered.
//!
//! A question says what it needs, and never names an engine:
//!
//! | need | decided in |
//! | --- | --- |
//! | a whole map, a range, or the owner of every square | `maps.rs` |
//! | the steps to the nearest of some goals, or a path to one | `targets.rs` |
//! | a route | `routes.rs`, with `landmarks.rs` |
//! | the steps between one square and each of many | `tables.rs` |
//! | the region of every square | `regions.rs` |
//!
//! `fill.rs` lists the engines that label a window, and `windows.rs` works out how small that window can be. `race.rs` lets
//! those engines take turns with a search that costs only what it reaches. Every threshold of a choice is a named constant
//! beside it.

#[cfg(any(test, fuzzing))]
#[path = "tests/audit.rs"]
pub mod audit;
mod fill;
mod landmarks;
mod maps;
mod race;
mod regions;
mod routes;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod windows;

use alloc::boxed::Box;

use self::fill::Engines;
use self::landmarks::Prepared;
use self::race::Scouts;
pub(crate) use self::targets::steps_at_once;
use crate::engine::jump::Walker;
use crate::features::{
    EXTRAS, Features, LEGS, LINKS, MOVE_COSTS, RIDES, SQUARE_COSTS, TERRAIN, WRAP,
};
use crate::rules::{self, FitKey};
use crate::{Board, Moves, Plane, Result, limits};

/// A piece, and all that is kept for it between questions.
pub(crate) struct Memory {
    pub(crate) piece: Moves,
    /// What jump point search makes of it, once a question has asked.
    walker: Option<Option<Walker>>,
    /// The kind of board that `fitted` and `tables` are for.
    key: Option<FitKey>,
    /// `None` if the piece fits as it is.
    fitted: Option<Moves>,
    tables: Tables,
    prepared: Option<Box<Prepared>>,
    engines: Engines,
    /// `None` until a question needs them.
    scouts: Option<Box<Scouts>>,
}

/// The tables of the endless board for the fitted moves.
#[derive(Clone)]
enum Tables {
    /// They take more than this much work to build.
    DearerThan(u64),
    Built(Box<Plane>),
}

/// The buffers hold nothing that changes an answer, so a clone starts without them.
impl Clone for Memory {
    fn clone(&self) -> Memory {
        let (fitted, tables, prepared) = (
            self.fitted.clone(),
            self.tables.clone(),
            self.prepared.clone(),
        );
        Memory {
            key: self.key,
            fitted,
            tables,
            prepared,
            ..Memory::new(self.piece.clone())
        }
    }
}

impl Memory {
    pub(crate) fn new(piece: Moves) -> Memory {
        let (tables, engines) = (Tables::DearerThan(0), Engines::new());
        Memory {
            piece,
            walker: None,
            key: None,
            fitted: None,
            tables,
            prepared: None,
            engines,
            scouts: None,
        }
    }

    pub(crate) fn on<'a>(&'a mut self, board: &'a Board) -> Strategy<'a> {
        let key = Some(rules::fit_key(board));
        if self.key != key {
            (self.key, self.fitted, self.tables) =
                (key, rules::fit(&self.piece, board), Tables::DearerThan(0));
        }
        let Memory {
            piece,
            walker,
            fitted,
            tables,
            prepared,
            engines,
            scouts,
            ..
        } = self;
        let moves = fitted.as_ref().unwrap_or(piece);
        Strategy {
            board,
            moves,
            piece,
            walker,
            tables,
            prepared,
            engines,
            scouts,
            probes: limits::SPARSE_WORK.most,
            spent: 0,
        }
    }
}

/// A piece at work on one board. Its methods take squares that are known to be on it.
pub(crate) struct Strategy<'a> {
    pub(crate) board: &'a Board,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    piece: &'a Moves,
    walker: &'a mut Option<Option<Walker>>,
    tables: &'a mut Tables,
    prepared: &'a mut Option<Box<Prepared>>,
    engines: &'a mut Engines,
    scouts: &'a mut Option<Box<Scouts>>,
    /// What one question may spend on a huge board.
    probes: u64,
    /// The rough cycles of the races so far.
    spent: u64,
}

impl Strategy<'_> {
    /// Those of the board and the piece.
    pub(crate) fn features(&self) -> Features {
        self.board.features(self.moves.facts().span) | self.moves.facts().features()
    }

    /// Whether the steps of a search without head starts can be other than a count of moves.
    pub(crate) fn has_costs(&self) -> bool {
        self.features()
            .has_any(MOVE_COSTS | SQUARE_COSTS | EXTRAS | LINKS)
    }

    /// The steps of a search without head starts, if a caller may be given them.
    pub(crate) fn checked(&self, steps: Option<u32>) -> Result<Option<u32>> {
        if steps.is_some_and(|steps| u64::from(steps) > limits::STEPS.most) && self.has_costs() {
            limits::STEPS.check(steps.unwrap_or(0).into())?;
        }
        Ok(steps)
    }

    fn walker(&mut self) -> Option<Walker> {
        *self.walker.get_or_insert_with(|| Walker::of(self.piece))
    }

    /// Whether every route between squares where it may go on can be travelled backwards, in as many steps.
    pub(crate) fn is_reversible(&self) -> bool {
        self.features()
            .are_among(TERRAIN | WRAP | LEGS | RIDES | MOVE_COSTS)
            && rules::can_retrace(self.moves, self.board)
    }
}
