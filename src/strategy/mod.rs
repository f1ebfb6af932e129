//! The one place that decides how a question is answered. docs/architecture.md gives the order in
//! which it tries each way.
//!
//! A question says what it needs, and never names an engine:
//!
//! | need | decided in |
//! | --- | --- |
//! | a whole map, a range, or the owner of every square | `maps.rs` |
//! | the steps to the nearest of some goals, or a path to one | `targets.rs` |
//! | a route | `routes.rs`, and `toward.rs` with `nearest_squares.rs` |
//! | the steps or a route, if within a limit | `within.rs` |
//! | the steps between one square and each of many | `tables.rs` |
//! | the region of every square | `regions.rs` |
//! | a route or a map with state | `states.rs` |
//!
//! These share the rest:
//!
//! | file | job |
//! | --- | --- |
//! | `closed_forms.rs` | when arithmetic answers in place of a search |
//! | `seeds.rs` | how a map's search sees seeds on walls and traps |
//! | `search.rs`, `answer.rs` | the search for goals, and what it returns |
//! | `one_turn.rs` | its shortcut for a walker on open ground |
//! | `sweep.rs` | its use of the sweep |
//! | `near_goals.rs` | its shortcut for near goals |
//! | `jumps.rs` | whether it should jump |
//! | `rooms.rs` | its test for goals that are walled in |
//! | `hand_over.rs` | when a search gives way to an engine that fills its window |
//! | `engines.rs` | which vector engine takes a job |
//! | `windows.rs` | how small a job's window can be |
//! | `landmarks.rs` | what `prepare` keeps |

mod answer;
#[cfg(any(test, fuzzing))]
#[path = "tests/audit.rs"]
pub mod audit;
mod closed_forms;
mod engines;
mod hand_over;
mod jumps;
mod landmarks;
mod maps;
mod near_goals;
mod nearest_squares;
mod one_turn;
mod regions;
mod rooms;
mod routes;
mod search;
mod seeds;
mod states;
mod sweep;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod toward;
mod windows;
mod within;

use alloc::boxed::Box;

pub(crate) use self::closed_forms::steps_at_once;
use self::engines::Engines;
use self::landmarks::Prepared;
use self::rooms::RoomCheck;
pub(crate) use self::states::StateCache;
use crate::engine::scalar;
use crate::features::{
    EXTRAS, Features, LEGS, LINKS, MOVE_COSTS, RIDES, SQUARE_COSTS, TERRAIN, WRAP,
};
use crate::moves::Walker;
use crate::rules::{self, Anchor, Direction, FitKey, Ranking, Ruler};
use crate::{Board, Moves, Plane, Result, limits};

/// A piece, and all that is kept for it between questions.
pub(crate) struct PieceCache {
    pub(crate) piece: Moves,
    /// The kind of board that `fitted` is for.
    key: Option<FitKey>,
    /// `None` if the piece fits as it is.
    fitted: Option<Moves>,
    kept: Kept,
}

/// The part of a [`PieceCache`] that questions change.
struct Kept {
    tables: PlaneTables,
    prepared: Option<Box<Prepared>>,
    engines: Engines,
    /// `None` until a question needs them: a small one-shot call takes less time than making and
    /// dropping them does.
    scalar: Option<Box<ScalarCaches>>,
    /// The work of all searches for goals so far.
    work: u64,
}

impl Kept {
    /// The cache for a scalar search that is about to run.
    fn scalar_cache(&mut self, direction: Direction) -> &mut scalar::Cache {
        self.engines.last = "scalar search";
        self.scalar.get_or_insert_default().of(direction)
    }
}

#[derive(Default)]
struct ScalarCaches {
    forward: scalar::Cache,
    backward: scalar::Cache,
}

impl ScalarCaches {
    fn of(&mut self, direction: Direction) -> &mut scalar::Cache {
        match direction {
            Direction::Forward => &mut self.forward,
            Direction::Backward => &mut self.backward,
        }
    }
}

/// The tables of a [`Plane`] for the fitted moves, from which a closed form gets a leaper's steps.
#[derive(Clone)]
enum PlaneTables {
    /// They have not been built. An attempt with this much work has failed.
    TakeMoreThan(u64),
    Built(Box<Plane>),
}

/// The buffers hold nothing that changes an answer, so a clone starts without them.
impl Clone for PieceCache {
    fn clone(&self) -> PieceCache {
        let mut clone = PieceCache::new(self.piece.clone());
        clone.key = self.key;
        clone.fitted.clone_from(&self.fitted);
        clone.kept.tables.clone_from(&self.kept.tables);
        clone.kept.prepared.clone_from(&self.kept.prepared);
        clone
    }
}

impl PieceCache {
    #[inline]
    pub(crate) fn new(piece: Moves) -> PieceCache {
        let kept = Kept {
            tables: PlaneTables::TakeMoreThan(0),
            prepared: None,
            engines: Engines::new(),
            scalar: None,
            work: 0,
        };
        PieceCache {
            piece,
            key: None,
            fitted: None,
            kept,
        }
    }

    /// The name of the engine or shortcut that has run last.
    pub(crate) fn last_engine(&self) -> &'static str {
        self.kept.engines.last
    }

    pub(crate) fn is_prepared_for(&self, board: &Board) -> bool {
        self.kept
            .prepared
            .as_ref()
            .is_some_and(|prepared| prepared.holds_on(board))
    }

    #[inline]
    pub(crate) fn on<'a>(&'a mut self, board: &'a Board) -> Strategy<'a> {
        let key = Some(rules::fit_key(board));
        if self.key != key {
            self.key = key;
            self.fitted = rules::fit(&self.piece, board);
            self.kept.tables = PlaneTables::TakeMoreThan(0);
        }
        let moves = self.fitted.as_ref().unwrap_or(&self.piece);
        Strategy {
            board,
            moves,
            features: board.features(moves.facts().span) | moves.facts().features(),
            piece: &self.piece,
            kept: &mut self.kept,
            max_checks: limits::SPARSE_WORK.max,
            room_check: RoomCheck::Once,
            within: None,
            ranking: None,
        }
    }
}

/// A piece at work on one board. Its methods take squares that are known to be on it.
pub(crate) struct Strategy<'a> {
    pub(crate) board: &'a Board,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    piece: &'a Moves,
    /// Those of the board and the fitted moves.
    features: Features,
    kept: &'a mut Kept,
    /// The neighbour checks that one search for goals may make on a *huge* board: one that is too
    /// large for terrain or a whole map.
    max_checks: u64,
    room_check: RoomCheck,
    /// A search for goals finds none that takes more steps than this.
    within: Option<u32>,
    /// Breaks the ties of a search for goals.
    ranking: Option<Ranking<'a>>,
}

impl<'a> Strategy<'a> {
    /// Has searches prefer, of equally near goals, the one with the shortest offset.
    fn rank_goals(&mut self, anchor: Anchor) -> Ranking<'a> {
        *self.ranking.insert(Ranking {
            board: self.board,
            ruler: Ruler::of(self.piece),
            anchor,
        })
    }

    /// Whether the steps of a search without head starts can be other than a count of moves.
    pub(crate) fn has_costs(&self) -> bool {
        self.features
            .has_any(MOVE_COSTS | SQUARE_COSTS | EXTRAS | LINKS)
    }

    /// Passes on the steps of a search without head starts, or fails if they are beyond the limit
    /// on steps.
    pub(crate) fn checked(&self, steps: Option<u32>) -> Result<Option<u32>> {
        if let Some(steps) = steps.map(u64::from)
            && steps > limits::STEPS.max
            && self.has_costs()
        {
            limits::STEPS.check(steps)?;
        }
        Ok(steps)
    }

    /// The piece, if it is a wazir, a king or an octile piece.
    fn walker(&self) -> Option<Walker> {
        self.piece.facts().walker
    }

    /// Whether every route between squares that a search expands can be travelled backwards, in as
    /// many steps.
    pub(crate) fn is_reversible(&self) -> bool {
        self.features
            .are_among(TERRAIN | WRAP | LEGS | RIDES | MOVE_COSTS)
            && rules::can_retrace(self.moves, self.board)
    }
}
