//! The graph that a search with state walks: its nodes are squares in states, and the rules of
//! [`StateRules`] join them.

use super::state_index::RuleIndex;
use super::{Direction, Leaving, Rules, StateRules, block_of};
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
    /// The rules, as a search in one direction takes them.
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

    #[inline]
    fn index(self) -> &'a RuleIndex {
        match self.direction {
            Direction::Forward => &self.all.forward,
            Direction::Backward => &self.all.backward,
        }
    }

    /// The rules that the search takes from a state.
    #[inline]
    pub(crate) fn leaving(self, state: u32) -> Leaving<'a> {
        self.index().of_state(state)
    }

    /// The local rules that the search may take from a block in a state.
    #[inline]
    pub(crate) fn local_rules(self, state: u32, block: Square) -> &'a [u32] {
        self.index().in_block(state, block)
    }

    /// Like [`leaving`](StateGraph::leaving), without the local rules of other blocks.
    #[inline]
    pub(crate) fn leaving_block(self, state: u32, block: Square) -> Leaving<'a> {
        let mut rules = self.leaving(state);
        if !rules.local.is_empty() {
            rules.local = self.local_rules(state, block);
        }
        rules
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

    /// The indices of the boards that decide which squares the search can reach in a state, or in
    /// one block of it. Seeds aside, a square gets a distance only if a move may end on it on one
    /// of these boards.
    #[inline]
    pub(crate) fn boards_of(
        self,
        state: u32,
        block: Option<Square>,
    ) -> impl Iterator<Item = u32> + 'a {
        let directions: &[Direction] = match self.direction {
            Direction::Forward => &[Direction::Backward],
            Direction::Backward => &[Direction::Backward, Direction::Forward],
        };
        let numbers = directions.iter().flat_map(move |&direction| {
            let graph = self.all.graph(direction);
            block
                .map_or_else(
                    || graph.leaving(state),
                    |block| graph.leaving_block(state, block),
                )
                .all()
        });
        numbers.map(move |number| self.board_of(number))
    }

    /// Whether the search can give a distance to a node that is no seed.
    pub(crate) fn may_reach(self, node: Node) -> bool {
        self.boards_of(node.state, Some(block_of(node.at)))
            .any(|board| self.all.boards[board as usize].is_landable(node.at))
    }

    /// The first node that is one move or switch before `node` in the search, and for which
    /// `is_wanted` holds. That is also given the steps of the move or switch.
    #[inline(always)]
    pub(crate) fn find_predecessor(
        self,
        node: Node,
        mut is_wanted: impl FnMut(Node, u32) -> bool,
    ) -> Option<Node> {
        let back = self.reversed();
        let leaving = back.leaving_block(node.state, block_of(node.at));
        for numbers in [leaving.everywhere, leaving.local] {
            for &number in numbers {
                let Transition { rules, moves, to } = back.transition(number);
                if !rules.expands(node.at) {
                    continue;
                }
                let mut found = None;
                rules.each_end(
                    moves,
                    node.at,
                    #[inline(always)]
                    |at, steps| {
                        let before = Node { at, state: to };
                        if found.is_none() && rules.reaches(at) && is_wanted(before, steps) {
                            found = Some(before);
                        }
                    },
                );
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }
}
