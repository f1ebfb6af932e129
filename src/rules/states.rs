//! The table of rules of a [`StateSpace`](crate::StateSpace). Each rule is a piece's moves on a
//! board, and leads from one state to another. [`StateGraph`](super::StateGraph) reads the table
//! for a search.
//!
//! A switch needs no rule of movement of its own. It is a leap by `(0, 0)`, on a board of which
//! only the terrain counts.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::{Direction, Rules, fit};
use crate::features::{Features, LINKS, NONE, TERRAIN, UNWEIGHTED};
use crate::{Board, Move, Moves, Result, Wrap, limits};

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

/// The rules as they were added. Call [`sort`](StateRules::sort) before a search.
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
    /// The numbers of the rules, sorted by the state that they lead from.
    by_start: Vec<u32>,
    /// The numbers of the rules, sorted by the state that they lead to.
    by_end: Vec<u32>,
    pub(crate) totals: Totals,
}

/// What holds for all rules together.
#[derive(Clone)]
pub(crate) struct Totals {
    pub(crate) features: Features,
    /// The moves of all pieces as one piece. No route is faster than that piece on an empty board.
    pub(crate) moves: Moves,
    /// The cost of the cheapest square that a piece moves on.
    pub(crate) least_cost: u16,
    /// The least cost of a move, or the least steps of a switch.
    pub(crate) least_step: u16,
    /// The neighbour checks of one square in all its states.
    pub(crate) checks: u64,
}

impl StateRules {
    pub(crate) fn new(shape: Board, states: u32) -> StateRules {
        StateRules {
            shape,
            states,
            rules: Vec::new(),
            boards: Vec::new(),
            board_indices: BTreeMap::new(),
            linked_boards: Vec::new(),
            switches: BTreeMap::new(),
            by_start: Vec::new(),
            by_end: Vec::new(),
            totals: Totals {
                features: NONE,
                moves: Moves::default(),
                least_cost: u16::MAX,
                least_step: u16::MAX,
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

    /// Adds a rule whose states exist, on a board of the right size. After an error nothing has
    /// changed.
    pub(crate) fn add(&mut self, from: u32, to: u32, action: Action, board: &Board) -> Result<()> {
        limits::RULES.check(self.rules.len() as u64 + 1)?;
        limits::reserve(&mut self.rules, 1)?;
        limits::reserve(&mut self.boards, 1)?;
        limits::reserve(&mut self.linked_boards, 1)?;

        let (moves, features) = match action {
            Action::Move(piece) => {
                let moves = fit(&piece, board).unwrap_or(piece);
                let features = Rules::new(board, &moves, Direction::Forward).features;
                self.totals.least_cost = self.totals.least_cost.min(board.least_cost());
                self.join_wrap(board.wrap());
                (moves, features)
            }
            Action::Switch(steps) => {
                let moves = self.switches.entry(steps);
                let moves = moves.or_insert_with(|| Moves::staying(steps)).clone();
                let features = board.features((0, 0)).only(TERRAIN) | moves.facts().features();
                (moves, features)
            }
        };
        self.totals.features = self.totals.features | features;
        self.totals.least_step = self.totals.least_step.min(moves.facts().least_cost);
        self.totals.checks += moves.facts().checks;
        let board = self.index_of(board);
        self.rules.push(StateRule {
            from,
            to,
            board,
            moves,
            features,
        });
        Ok(())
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
    fn index_of(&mut self, board: &Board) -> u32 {
        let index = self.board_indices.entry(BoardKey {
            address: board.address(),
            wrap: board.wrap(),
        });
        *index.or_insert_with(|| {
            let index = self.boards.len() as u32;
            self.boards.push(board.clone());
            if board.features((0, 0)).has_any(LINKS) {
                self.linked_boards.push(index);
            }
            index
        })
    }

    pub(crate) fn is_sorted(&self) -> bool {
        self.by_end.len() == self.rules.len()
    }

    /// Sorts the rules by their states, and gathers their moves.
    pub(crate) fn sort(&mut self) -> Result<()> {
        let sorted_by = |state: fn(&StateRule) -> u32| -> Result<Vec<u32>> {
            // The state in the high half and the rule's number in the low one, so that rules of one
            // state keep their order.
            let keys = (self.rules.iter().zip(0..))
                .map(|(rule, number)| u64::from(state(rule)) << u32::BITS | number);
            let mut keys: Vec<u64> = limits::listed(keys, Ok)?;
            keys.sort_unstable();
            limits::listed(keys, |key| Ok(key as u32))
        };
        self.by_start = sorted_by(|rule| rule.from)?;
        self.by_end = sorted_by(|rule| rule.to)?;

        let mut distinct: BTreeSet<&Move> = BTreeSet::new();
        // Clones of a piece share one list.
        let mut lists = BTreeSet::new();
        for rule in &self.rules {
            if lists.insert(rule.moves.list().as_ptr()) {
                distinct.extend(&rule.moves);
            }
        }
        self.totals.moves = distinct.into_iter().cloned().collect();
        Ok(())
    }

    /// The numbers of the rules that lead from a state.
    pub(super) fn rules_from(&self, state: u32) -> &[u32] {
        self.with_key(&self.by_start, |rule| rule.from, state)
    }

    /// The numbers of the rules that lead to a state.
    pub(super) fn rules_into(&self, state: u32) -> &[u32] {
        self.with_key(&self.by_end, |rule| rule.to, state)
    }

    /// The part of `sorted` whose rules have `state` as their key. `sorted` holds numbers of rules,
    /// in order of `key`.
    fn with_key<'a>(&self, sorted: &'a [u32], key: fn(&StateRule) -> u32, state: u32) -> &'a [u32] {
        let key = |number: &u32| key(&self.rules[*number as usize]);
        let rest = &sorted[sorted.partition_point(|number| key(number) < state)..];
        &rest[..rest.partition_point(|number| key(number) == state)]
    }
}
