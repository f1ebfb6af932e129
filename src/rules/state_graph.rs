//! The graph that a search with state walks: its nodes are squares in states, and the rules of
//! [`StateRules`] join them.

use super::{Direction, Rules, StateRules};
use crate::{Moves, Square};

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

impl StateRules {
    /// The sorted rules, as a search in one direction takes them.
    pub(crate) fn graph(&self, direction: Direction) -> StateGraph<'_> {
        StateGraph {
            all: self,
            direction,
        }
    }
}

/// The rules of a space, for a search in one direction. A backward search takes each rule in
/// reverse, from the state that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct StateGraph<'a> {
    pub(crate) all: &'a StateRules,
    pub(crate) direction: Direction,
}

impl<'a> StateGraph<'a> {
    pub(crate) fn reversed(self) -> StateGraph<'a> {
        self.all.graph(self.direction.opposite())
    }

    /// The numbers of the rules that the search takes from a state, in the order in which they were
    /// added.
    pub(crate) fn leaving(self, state: u32) -> &'a [u32] {
        match self.direction {
            Direction::Forward => self.all.rules_from(state),
            Direction::Backward => self.all.rules_into(state),
        }
    }

    /// The rule with this number, as the search takes it.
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

    /// The indices of the boards that decide which squares the search can reach in a state. Seeds
    /// aside, a square gets a distance only if a move may end on it on one of these boards.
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

    /// Calls `visit` with each node that is one move or switch before `node` in the search, and
    /// with the steps of that move or switch.
    pub(crate) fn each_predecessor(self, node: Node, mut visit: impl FnMut(Node, u32)) {
        let back = self.reversed();
        for &number in back.leaving(node.state) {
            let Transition { rules, moves, to } = back.transition(number);
            if !rules.expands(node.at) {
                continue;
            }
            rules.each_end(moves, node.at, |at, steps| {
                if rules.reaches(at) {
                    visit(Node { at, state: to }, steps);
                }
            });
        }
    }
}
