//! The table of rules of a [`StateSpace`](crate::StateSpace). Each rule is a piece's moves on a
//! board, and leads from one state to another. [`StateGraph`](super::StateGraph) reads the table
//! for a search.
//!
//! A switch needs no rule of movement of its own. It is a leap by `(0, 0)`, on a board of which
//! only the terrain counts.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::state_index::{RuleIndex, floor_blocks, starts_of_leaps};
use super::{Direction, Rules, fit};
use crate::features::{Features, LINKS, NONE, RIDES, TERRAIN, UNWEIGHTED};
use crate::{Board, Move, Moves, Result, Square, Wrap, limits};

/// What a rule lets a unit do.
pub(crate) enum Action {
    Move(Moves),
    /// Stay on its square for this many steps.
    Switch(u16),
}

/// One rule. Its *number* is its index in [`StateRules::rules`].
#[derive(Clone)]
pub(super) struct StateRule {
    /// The state in which the rule applies.
    pub(super) from: u32,
    /// The state that it leads to.
    pub(super) to: u32,
    /// An index into [`StateRules::boards`].
    pub(super) board: u32,
    /// Fitted to the board.
    pub(super) moves: Moves,
    pub(super) features: Features,
}

/// Tells boards apart without reading them: clones of one board have equal keys.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct BoardKey {
    address: usize,
    wrap: Wrap,
}

/// The rules as they were added. Call [`update_totals`](StateRules::update_totals) before a search.
#[derive(Clone)]
pub(crate) struct StateRules {
    /// An empty board of the space's size. It wraps along each axis that any rule's board wraps
    /// along.
    pub(crate) shape: Board,
    /// The number of states.
    pub(crate) states: u32,
    pub(super) rules: Vec<StateRule>,
    /// The boards of the rules. Clones of one board are kept once, so that an engine compiles them
    /// once.
    pub(crate) boards: Vec<Board>,
    /// The index of each board in `boards`.
    board_indices: BTreeMap<BoardKey, u32>,
    /// The indices of the boards that have links.
    pub(crate) linked_boards: Vec<u32>,
    /// The move of a switch, by its steps.
    switches: BTreeMap<u16, Moves>,
    /// For each board the blocks in which it has floor, if its rules can be local.
    floors: Vec<Option<Vec<Square>>>,
    /// The rules by the state that they lead from, and by the state that they lead to.
    pub(super) forward: RuleIndex,
    pub(super) backward: RuleIndex,
    /// Each of [`Totals::moves`] at a cost of 1, and its least cost in any rule.
    cheapest: BTreeMap<Move, u16>,
    /// Whether `cheapest` has changed since [`Totals::moves`] was made from it.
    has_new_moves: bool,
    pub(crate) totals: Totals,
}

/// What holds for all rules together.
#[derive(Clone)]
pub(crate) struct Totals {
    pub(crate) features: Features,
    /// The moves of all pieces as one piece, without their legs, and turned to go right and down.
    /// No route crosses a gap in fewer steps than that piece on an empty board.
    pub(crate) moves: Moves,
    /// The cost of the cheapest square that a piece moves on.
    pub(crate) least_cost: u16,
    /// The least and the greatest cost of a move, or steps of a switch.
    pub(crate) least_step: u16,
    pub(crate) max_step: u16,
    /// Like `least_step`, but it leaves out the switches of no steps.
    pub(crate) least_paid_step: u16,
    /// The neighbour checks of one square in all its states.
    pub(crate) checks: u64,
}

impl StateRules {
    pub(crate) fn new(shape: Board, states: u32) -> StateRules {
        StateRules {
            forward: RuleIndex::new(&shape),
            backward: RuleIndex::new(&shape),
            shape,
            states,
            rules: Vec::new(),
            boards: Vec::new(),
            board_indices: BTreeMap::new(),
            linked_boards: Vec::new(),
            switches: BTreeMap::new(),
            floors: Vec::new(),
            cheapest: BTreeMap::new(),
            has_new_moves: false,
            totals: Totals {
                features: NONE,
                moves: Moves::default(),
                least_cost: u16::MAX,
                least_step: u16::MAX,
                max_step: 0,
                least_paid_step: u16::MAX,
                checks: 0,
            },
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.rules.len()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.shape.area() * u64::from(self.states)
    }

    /// Whether every move and every switch takes one step.
    pub(crate) fn is_unweighted(&self) -> bool {
        self.totals.features.are_among(UNWEIGHTED) && self.totals.least_step > 0
    }

    /// Adds a rule whose states exist, on a board of the right size. An error changes no answer.
    pub(crate) fn add(&mut self, from: u32, to: u32, action: Action, board: &Board) -> Result<()> {
        limits::RULES.check(self.rules.len() as u64 + 1)?;
        limits::reserve(&mut self.rules, 1)?;
        let is_switch = matches!(action, Action::Switch(_));
        let (moves, features) = match action {
            Action::Move(piece) => {
                let moves = fit(&piece, board).unwrap_or(piece);
                let features = Rules::new(board, &moves, Direction::Forward).features;
                (moves, features)
            }
            Action::Switch(steps) => {
                let moves = self.switches.entry(steps);
                let moves = moves.or_insert_with(|| Moves::staying(steps)).clone();
                let features = board.features((0, 0)).only(TERRAIN) | moves.facts().features();
                (moves, features)
            }
        };
        let rule = StateRule {
            from,
            to,
            board: self.index_of(board)?,
            moves,
            features,
        };
        self.index(&rule)?;
        self.add_to_totals(&rule);
        if !is_switch {
            self.add_moves_to_totals(&rule.moves, board);
        }
        self.rules.push(rule);
        Ok(())
    }

    /// Lists the rule that is to get the next number.
    fn index(&mut self, rule: &StateRule) -> Result<()> {
        let board = rule.board as usize;
        // A ride or a link may start anywhere.
        let floor = self.floors[board]
            .as_deref()
            .filter(|_| !rule.features.has_any(RIDES | LINKS));
        let is_switch = rule.moves.facts().reach == (0, 0);
        let leap_starts = match floor {
            Some(floor) if !is_switch => starts_of_leaps(&self.boards[board], &rule.moves, floor)?,
            _ => None,
        };
        let starts = if is_switch {
            floor
        } else {
            leap_starts.as_deref()
        };
        let ends = starts.and(floor);
        self.forward.reserve(rule.from, starts)?;
        self.backward.reserve(rule.to, ends)?;
        let number = self.rules.len() as u32;
        self.forward.add(number, rule.from, starts);
        self.backward.add(number, rule.to, ends);
        Ok(())
    }

    fn add_to_totals(&mut self, rule: &StateRule) {
        let (totals, facts) = (&mut self.totals, rule.moves.facts());
        totals.features = totals.features | rule.features;
        totals.least_step = totals.least_step.min(facts.least_cost);
        totals.max_step = totals.max_step.max(facts.max_move_cost);
        if facts.least_cost > 0 {
            totals.least_paid_step = totals.least_paid_step.min(facts.least_cost);
        }
        totals.checks += facts.checks;
    }

    fn add_moves_to_totals(&mut self, moves: &Moves, board: &Board) {
        self.totals.least_cost = self.totals.least_cost.min(board.least_cost());
        self.join_wrap(board.wrap());
        for mv in moves {
            let shape = Move::leap(mv.offset.0.abs(), mv.offset.1.abs()).with_kind(mv.kind);
            if self.cheapest.get(&shape).is_none_or(|&cost| mv.cost < cost) {
                self.cheapest.insert(shape, mv.cost);
                self.has_new_moves = true;
            }
        }
    }

    /// Makes `shape` wrap along the axes of `wrap` too.
    fn join_wrap(&mut self, wrap: Wrap) {
        let joined = match self.shape.wrap() {
            own if wrap == own || wrap == Wrap::None => own,
            Wrap::None => wrap,
            _ => Wrap::Both,
        };
        self.shape = self.shape.clone().with_wrap(joined);
    }

    /// The index of a board in `boards`, to which it is added if it is new.
    fn index_of(&mut self, board: &Board) -> Result<u32> {
        let key = BoardKey {
            address: board.address(),
            wrap: board.wrap(),
        };
        if let Some(&index) = self.board_indices.get(&key) {
            return Ok(index);
        }
        limits::reserve(&mut self.boards, 1)?;
        limits::reserve(&mut self.linked_boards, 1)?;
        limits::push(&mut self.floors, floor_blocks(board)?)?;
        let index = self.boards.len() as u32;
        self.boards.push(board.clone());
        self.board_indices.insert(key, index);
        if board.features((0, 0)).has_any(LINKS) {
            self.linked_boards.push(index);
        }
        Ok(index)
    }

    pub(crate) fn are_totals_stale(&self) -> bool {
        self.has_new_moves
    }

    pub(crate) fn update_totals(&mut self) {
        let moves = self
            .cheapest
            .iter()
            .map(|(shape, &cost)| shape.clone().costing(cost));
        self.totals.moves = moves.collect();
        self.has_new_moves = false;
    }
}
