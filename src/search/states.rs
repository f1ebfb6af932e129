//! [`StateSpace`]: searches in which a unit is more than its square.

use alloc::boxed::Box;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::rules::{Action, Direction, Node, StateRules};
use crate::sort::sort;
use crate::strategy::StateCache;
use crate::{Board, Error, MoveSet, Result, Square, StateMap, StateRoute, limits};

/// Toward the limit on nodes, a narrower board counts as this wide. The rows of all states then fit
/// an `i32`.
const LEAST_COUNTED_WIDTH: u64 = 32;

/// A search in which a unit has a *state* besides its square: the way it faces, the keys that it
/// holds, the walls that it may still break, the tick of a repeating hazard, or the floor of a
/// building.
///
/// The states are numbered from 0, and a *node* is a square in a state. Each rule leads from one
/// state to another, by a piece's [moves](StateSpace::add_moves) on a board or by a
/// [switch](StateSpace::add_switch) on the spot. A rule never forbids anything, and where several
/// join two nodes the cheapest counts.
///
/// ```
/// use leapers::{Board, Moves, StateSpace};
///
/// let hall: Board = "
///     ...
///     .#.
/// ".parse()?;
///
/// // A robot drives ahead for 1 step, and turns a quarter for 3.
/// let mut robot = StateSpace::new(hall.width(), hall.height(), 4)?;
/// for (facing, ahead) in [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().enumerate() {
///     robot.add_moves(facing, facing, Moves::from_offsets([ahead]), &hall)?;
///     robot.add_switch(facing, (facing + 1) % 4, 3, &hall)?;
///     robot.add_switch(facing, (facing + 3) % 4, 3, &hall)?;
/// }
/// let dock = (0, 0);
/// let shelf = (2, 1);
/// let route = robot.route([(dock, 0)], (0..4).map(|facing| (shelf, facing)))?.unwrap();
/// assert_eq!(route.steps(), 2 + 3 + 1);
/// assert_eq!(route.nodes().last(), Some(&(shelf.into(), 1)));
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// A space keeps an O(1) clone of each board, so later edits do not reach it. Building one is
/// cheap, since a search compiles only what it reaches: when the level changes, build a new one.
/// Like a [`Searcher`](crate::Searcher), it keeps its buffers between calls, and a clone starts
/// without them.
///
/// The [recipes](crate::guide::recipes#state) show keys, broken walls, hazards and floors, and say
/// what a state space cannot do.
#[doc(alias("facing", "turn cost", "keys", "3D", "time"))]
pub struct StateSpace {
    rules: Arc<StateRules>,
    /// `None` until a search needs it.
    cache: Option<Box<StateCache>>,
}

impl StateSpace {
    /// A space of `states` states for boards of `width` × `height` squares, without rules. Takes
    /// O(1).
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is less than 1, [`Error::BadState`] if `states` is 0, and
    /// [`Error::Limit`] for more than 2²⁸ squares or 2³⁶ nodes. A board narrower than 32 squares
    /// counts as 32 wide.
    pub fn new(width: i32, height: i32, states: usize) -> Result<StateSpace> {
        let shape = Board::new(width, height)?;
        if states == 0 {
            return Err(Error::BadState { state: 0, states });
        }
        let counted_area = (width as u64).max(LEAST_COUNTED_WIDTH) * height as u64;
        limits::NODES.check(counted_area.saturating_mul(states as u64))?;
        limits::AREA.check(shape.area())?;
        Ok(StateSpace {
            rules: Arc::new(StateRules::new(shape, states as u32)),
            cache: None,
        })
    }

    /// In state `from`, a unit may make any move of this piece on this board, and is then in state
    /// `to`.
    ///
    /// The moves are those that [`moves_from`](crate::Searcher::moves_from) lists, at their usual
    /// steps. Legs, rides, costs, edges, links and wrap are all this board's. `from` may equal
    /// `to`. If they differ, each ride is followed to its end from every square, so a map may take
    /// area × side.
    ///
    /// # Errors
    ///
    /// [`Error::BadState`] for a state that does not exist; [`Error::Unsupported`] for a board of
    /// another size or with traps; [`Error::BadCost`] if a move costs 0; and [`Error::Limit`] for
    /// too many rules or moves. An error leaves the space unchanged.
    pub fn add_moves(
        &mut self,
        from: usize,
        to: usize,
        piece: impl MoveSet,
        board: &Board,
    ) -> Result<()> {
        self.add(from, to, Action::Move(piece.moves()), board)
    }

    /// In state `from`, on a square of this board where a move may end, a unit may change to state
    /// `to` without moving.
    ///
    /// That takes exactly `steps`, which may be 0, as for picking up a key. Square costs do not
    /// count. To allow a switch on a few squares only, give a board on which all others are
    /// `Blocked`. If they lie in at most 64 blocks of 8 × 8, a search pays for the rule only there.
    ///
    /// # Errors
    ///
    /// As for [`add_moves`](StateSpace::add_moves).
    pub fn add_switch(&mut self, from: usize, to: usize, steps: u16, board: &Board) -> Result<()> {
        self.add(from, to, Action::Switch(steps), board)
    }

    /// A shortest route from any source to any goal, or `None` if there is none. Each node is
    /// `(square, state)`.
    ///
    /// A source may be any node, also one in a wall. A route ends in a wall only if it starts
    /// there. It takes time and memory for the parts of the board that the search reaches in
    /// each state, however many states there are.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] or [`Error::BadState`] for a node that does not exist; and
    /// [`Error::Limit`] if the route has more than 2²⁷ steps, or the search passes a
    /// [limit](crate::guide::limits) on its nodes or its work.
    pub fn route(
        &mut self,
        sources: impl IntoIterator<Item = (impl Into<Square>, usize)>,
        goals: impl IntoIterator<Item = (impl Into<Square>, usize)>,
    ) -> Result<Option<StateRoute>> {
        let sources = self.locate_all(sources)?;
        let goals = self.locate_all(goals)?;
        self.route_between(sources, goals)
    }

    /// The steps from the nearest source to every node.
    ///
    /// It is fastest where every move and every switch takes one step. Rides, links and wrap make
    /// maps and routes several times slower.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] or [`Error::BadState`] for a node that does not exist; and
    /// [`Error::Limit`] if the space has more than 2²⁸ nodes, if the squares × the moves of all
    /// rules pass 2³⁴, or if any node has more than 2²⁷ steps.
    pub fn distances_from(
        &mut self,
        sources: impl IntoIterator<Item = (impl Into<Square>, usize)>,
    ) -> Result<StateMap> {
        self.map(self.locate_all(sources)?, Direction::Forward)
    }

    /// The steps from every node to the nearest target.
    ///
    /// A node that is not a target has `None` unless a move may end on its square, on the board of
    /// some rule from or to its state. Unlike
    /// [`Searcher::distances_to`](crate::Searcher::distances_to), it lets no move end on a target
    /// in a wall.
    ///
    /// # Errors
    ///
    /// As for [`distances_from`](StateSpace::distances_from).
    pub fn distances_to(
        &mut self,
        targets: impl IntoIterator<Item = (impl Into<Square>, usize)>,
    ) -> Result<StateMap> {
        self.map(self.locate_all(targets)?, Direction::Backward)
    }

    fn add(&mut self, from: usize, to: usize, action: Action, board: &Board) -> Result<()> {
        let from = self.locate_state(from)?;
        let to = self.locate_state(to)?;
        self.check_board(board)?;
        if let Action::Move(piece) = &action {
            piece.check()?;
        }
        Arc::make_mut(&mut self.rules).add(from, to, action, board)?;
        if let Some(cache) = &mut self.cache {
            cache.forget_rules();
        }
        Ok(())
    }

    fn check_board(&self, board: &Board) -> Result<()> {
        let size = |board: &Board| format!("{} × {}", board.width(), board.height());
        let shape = &self.rules.shape;
        let what = if (board.width(), board.height()) != (shape.width(), shape.height()) {
            format!(
                "a board of {} in a state space of {}",
                size(board),
                size(shape)
            )
        } else if let Some(trap) = board.traps().and_then(|traps| traps.first()) {
            format!("a board with a trap, as at {trap}, in a state space")
        } else {
            return Ok(());
        };
        Err(Error::Unsupported { what })
    }

    fn locate_state(&self, state: usize) -> Result<u32> {
        let states = self.rules.states as usize;
        if state < states {
            Ok(state as u32)
        } else {
            Err(Error::BadState { state, states })
        }
    }

    fn locate_all(
        &self,
        nodes: impl IntoIterator<Item = (impl Into<Square>, usize)>,
    ) -> Result<Vec<Node>> {
        limits::listed(nodes, |(at, state)| {
            Ok(Node {
                at: self.rules.shape.locate(at)?,
                state: self.locate_state(state)?,
            })
        })
    }

    /// Rules whose totals are up to date are not copied, even if a map or a clone shares them.
    fn update_totals(&mut self) {
        if self.rules.are_totals_stale() {
            Arc::make_mut(&mut self.rules).update_totals();
        }
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn finished_rules(&mut self) -> Arc<StateRules> {
        self.update_totals();
        Arc::clone(&self.rules)
    }

    fn route_between(
        &mut self,
        mut sources: Vec<Node>,
        mut goals: Vec<Node>,
    ) -> Result<Option<StateRoute>> {
        self.update_totals();
        sort(&mut sources);
        sort(&mut goals);
        let cache = self.cache.get_or_insert_default();
        cache.route(&self.rules, &sources, &goals)
    }

    fn map(&mut self, mut seeds: Vec<Node>, direction: Direction) -> Result<StateMap> {
        self.update_totals();
        sort(&mut seeds);
        let cache = self.cache.get_or_insert_default();
        Ok(StateMap {
            distances: cache.map(self.rules.graph(direction), &seeds)?,
            rules: Arc::clone(&self.rules),
            direction,
            seeds,
        })
    }
}

impl Clone for StateSpace {
    fn clone(&self) -> StateSpace {
        StateSpace {
            rules: Arc::clone(&self.rules),
            cache: None,
        }
    }
}

impl fmt::Debug for StateSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateSpace")
            .field("width", &self.rules.shape.width())
            .field("height", &self.rules.shape.height())
            .field("states", &self.rules.states)
            .field("rules", &self.rules.len())
            .finish_non_exhaustive()
    }
}
