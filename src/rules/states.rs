//! The rules of a [`StateSpace`](crate::StateSpace): each is a piece's moves on a board, leading from one state to another.
//!
//! A switch needs no rule of movement of its own. It is a leap by `(0, 0)`, on a board of which only the terrain counts.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::{Direction, Rules, Visit, fit};
use crate::features::{Features, LINKS, NONE, TERRAIN, UNWEIGHTED};
use crate::{Board, Move, MoveKind, Moves, Result, Square, Wrap, limits};

/// A square in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node {
    pub(crate) at: Square,
    pub(crate) state: u32,
}

/// A piece's moves on a board, after which a search is in the state `to`.
#[derive(Clone, Copy)]
pub(crate) struct Transition<'a> {
    pub(crate) rules: Rules<'a>,
    /// Fitted to the board.
    pub(crate) moves: &'a Moves,
    pub(crate) to: u32,
}

/// What a rule lets a unit do.
pub(crate) enum Action {
    Move(Moves),
    /// Stay on its square for this many steps.
    Switch(u16),
}

#[derive(Clone)]
struct StateRule {
    from: u32,
    to: u32,
    /// An index into [`StateRules::boards`].
    board: u32,
    /// Fitted to the board.
    moves: Moves,
    features: Features,
}

/// The rules as they were added. Call [`sort`](StateRules::sort) before a search.
#[derive(Clone)]
pub(crate) struct StateRules {
    /// An empty board of the space's size. It wraps along each axis that any rule's board wraps along.
    pub(crate) shape: Board,
    pub(crate) states: u32,
    rules: Vec<StateRule>,
    /// The boards of the rules. Clones of one board are kept once, so that an engine compiles them once.
    pub(crate) boards: Vec<Board>,
    board_indices: BTreeMap<(usize, [bool; 2]), u32>,
    /// The indices of the boards that have links.
    pub(crate) linked_boards: Vec<u32>,
    /// The move of a switch, by its steps.
    switches: BTreeMap<u16, Moves>,
    /// The numbers of the rules, sorted by the state that they lead from, and by the one that they lead to.
    by_start: Vec<u32>,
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

    /// Adds a rule whose states exist, on a board of the right size. After an error nothing has changed.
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

    fn join_wrap(&mut self, wrap: Wrap) {
        let joined = match self.shape.wrap() {
            own if wrap == own || wrap == Wrap::None => own,
            Wrap::None => wrap,
            _ => Wrap::Both,
        };
        self.shape = self.shape.clone().with_wrap(joined);
    }

    fn index_of(&mut self, board: &Board) -> u32 {
        let wrap = [board.wrap().joins_x(), board.wrap().joins_y()];
        let index = self.board_indices.entry((board.address(), wrap));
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

    fn rules_from(&self, state: u32) -> &[u32] {
        self.with_key(&self.by_start, |rule| rule.from, state)
    }

    fn rules_into(&self, state: u32) -> &[u32] {
        self.with_key(&self.by_end, |rule| rule.to, state)
    }

    /// Of the numbers of rules that are sorted by a key, those whose key is `state`.
    fn with_key<'a>(&self, sorted: &'a [u32], key: fn(&StateRule) -> u32, state: u32) -> &'a [u32] {
        let key = |number: &u32| key(&self.rules[*number as usize]);
        let rest = &sorted[sorted.partition_point(|number| key(number) < state)..];
        &rest[..rest.partition_point(|number| key(number) == state)]
    }

    /// The sorted rules, as a search in one direction takes them.
    pub(crate) fn graph(&self, direction: Direction) -> StateGraph<'_> {
        StateGraph {
            all: self,
            direction,
        }
    }
}

/// The rules of a space, for a search in one direction. A backward search takes each rule from its last state to its first.
#[derive(Clone, Copy)]
pub(crate) struct StateGraph<'a> {
    pub(crate) all: &'a StateRules,
    pub(crate) direction: Direction,
}

impl<'a> StateGraph<'a> {
    pub(crate) fn reversed(self) -> StateGraph<'a> {
        self.all.graph(self.direction.opposite())
    }

    /// The numbers of the rules that the search takes from a state, in the order in which they were added.
    pub(crate) fn leaving(self, state: u32) -> &'a [u32] {
        match self.direction {
            Direction::Forward => self.all.rules_from(state),
            Direction::Backward => self.all.rules_into(state),
        }
    }

    #[inline]
    pub(crate) fn transition(self, number: u32) -> Transition<'a> {
        let rule = &self.all.rules[number as usize];
        Transition {
            rules: Rules {
                board: &self.all.boards[rule.board as usize],
                direction: self.direction,
                features: rule.features,
            },
            moves: &rule.moves,
            to: match self.direction {
                Direction::Forward => rule.to,
                Direction::Backward => rule.from,
            },
        }
    }

    /// The index of a rule's board among [`StateRules::boards`].
    pub(crate) fn board_of(self, number: u32) -> u32 {
        self.all.rules[number as usize].board
    }

    /// The indices of the boards that say which squares of a state the search gives a distance to, besides its seeds: those
    /// where a move may end on any of these boards.
    pub(crate) fn boards_of_state(self, state: u32) -> impl Iterator<Item = u32> + Clone + 'a {
        let into = self.all.rules_into(state);
        let from = match self.direction {
            Direction::Forward => &[],
            Direction::Backward => self.all.rules_from(state),
        };
        let numbers = into.iter().chain(from);
        numbers.map(move |&number| self.board_of(number))
    }

    /// Whether the search can give a distance to a node that is no seed.
    pub(crate) fn may_reach(self, node: Node) -> bool {
        self.boards_of_state(node.state)
            .any(|board| self.all.boards[board as usize].is_landable(node.at))
    }

    /// Shows `visit` each node from which the search comes to this one by one move or switch, and the steps of that.
    pub(crate) fn each_predecessor(self, node: Node, mut visit: impl FnMut(Node, u32)) {
        let back = self.reversed();
        for &number in back.leaving(node.state) {
            let Transition { rules, moves, to } = back.transition(number);
            if !rules.expands(node.at) {
                continue;
            }
            let mut offer = |at: Square, steps: u32| {
                if rules.reaches(at) {
                    visit(Node { at, state: to }, steps);
                }
            };
            for link in rules.links(node.at) {
                offer(link.there, link.steps.into());
            }
            for mv in moves {
                // `follow` would leave out a switch, which ends where it starts.
                if mv.kind != MoveKind::Leap {
                    rules.follow(mv, node.at, |at, role, extra| {
                        if role == Visit::End {
                            offer(at, rules.steps(mv, node.at, at, extra));
                        }
                        true
                    });
                } else if let Some((at, extra)) = rules.hop(mv, node.at) {
                    offer(at, rules.steps(mv, node.at, at, extra));
                }
            }
        }
    }
}
