//! The rule book: what a piece may do on a board, and how many steps that takes.
//!
//! A search *reaches* a square when it gives it a distance, and *expands* it when it makes moves
//! from it. [`Rules`] says which squares a search reaches and expands, and where each move leads,
//! forwards from sources or backwards from targets. It takes moves that [`fit()`] has reduced to
//! the board.
//!
//! The rules of movement are written here in two forms:
//!
//! 1. One square at a time. `travel.rs` follows one move from one square, for the scalar and dense
//!    searches and the readers of a map. This form is complete, and the one to read first.
//! 2. A tile of 16 × 16 squares at a time, for the vector engines. `hops.rs` says where a hop may
//!    land and what its edges add, and `stages.rs` how a ride splits into rays.
//!
//! Three engines test legs against the terrain themselves, because that is faster: the bitboard
//! flood, for leaps on a board where no edge blocks a hop; the union–find for regions; and jump
//! point search. A change to the rule for legs must be made in those three too.
//!
//! The other files build on the rules. `heuristic.rs`, `goal_box.rs` and `landmarks.rs` give A* its
//! lower bound. `order.rs` breaks ties between shortest paths, and `ranking.rs` between goals.
//! `states.rs`, `state_index.rs` and `state_graph.rs` extend the rules to a search with state.

mod fit;
mod goal_box;
mod heuristic;
mod hops;
mod landmarks;
mod order;
mod prices;
mod ranking;
mod stages;
mod state_graph;
mod state_index;
mod states;
mod travel;

use alloc::borrow::Cow;

pub(crate) use self::fit::{FitKey, can_retrace, fit, fit_key};
pub(crate) use self::goal_box::{GoalBox, GoalBoxes};
pub(crate) use self::heuristic::Heuristic;
pub(crate) use self::hops::{Hop, Unrolled, both, is_short};
pub(crate) use self::landmarks::{BEYOND, LANDMARKS, LandmarkBound, LandmarkDistances, Landmarks};
pub(crate) use self::order::Order;
pub(crate) use self::prices::{Pricer, widened};
pub(crate) use self::ranking::{Anchor, Ranking, Ruler, is_preferred, preferred};
pub(crate) use self::stages::{Landing, Origin, Over, Stage, may_wrap, stages};
pub(crate) use self::state_graph::{Node, StateGraph, Transition};
pub(crate) use self::state_index::{Leaving, block_of, blocks_along};
pub(crate) use self::states::{Action, StateRules};
pub(crate) use self::travel::{Visit, length, offset_between, shift};
use crate::board::{Bitboard, Edges, Link, LinkEnd, Links, Window};
use crate::features::{BLOCKED, CLOSED_TARGETS, Features, LINKS, PASSES, SQUARE_COSTS, TRAPS};
use crate::moves::Offset;
use crate::{Board, Move, Moves, Result, Seed, Square};

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// From sources, as the piece moves. It reaches only squares where a move may end.
    Forward,
    /// From targets, by reverse moves. It reaches any square, but expands only those where a move
    /// may end.
    Backward,
}

impl Direction {
    #[inline]
    pub(crate) fn opposite(self) -> Direction {
        match self {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        }
    }

    /// The offset of one hop of a fitted move, as a search in this direction takes it.
    #[inline(always)]
    pub(crate) fn offset(self, mv: &Move) -> Offset {
        match self {
            Direction::Forward => mv.offset,
            Direction::Backward => (-mv.offset.0, -mv.offset.1),
        }
    }

    /// The offset to a leg of a fitted move, from the square that a search in this direction hops
    /// from.
    #[inline(always)]
    pub(crate) fn leg(self, mv: &Move, (x, y): Offset) -> Offset {
        match self {
            Direction::Forward => (x, y),
            Direction::Backward => (x.wrapping_sub(mv.offset.0), y.wrapping_sub(mv.offset.1)),
        }
    }

    /// The board as a search from these seeds sees it: none of them is a trap, and a move may end
    /// on any target.
    ///
    /// So no other rule needs to know which squares are seeds. A route may pass through a seed on
    /// this board, but gains nothing by that unless their head starts differ: see
    /// `strategy/seeds.rs`.
    #[inline(always)]
    pub(crate) fn view<'a>(self, board: &'a Board, seeds: &[Seed]) -> Result<Cow<'a, Board>> {
        if self.sees_as_it_is(board, seeds) {
            return Ok(Cow::Borrowed(board));
        }
        let mut squares = seeds.iter().map(|seed| seed.at);
        let are_targets = self == Direction::Backward;
        board
            .with_seeds_freed(&mut squares, are_targets)
            .map(Cow::Owned)
    }

    /// Whether the [view](Direction::view) is the board itself. A call that takes a few hundred
    /// nanoseconds asks this first, since unpacking a view would add a tenth to its time.
    #[inline(always)]
    pub(crate) fn sees_as_it_is(self, board: &Board, seeds: &[Seed]) -> bool {
        seeds.iter().all(|seed| {
            !board.is_trap(seed.at) && (self == Direction::Forward || board.is_landable(seed.at))
        })
    }
}

/// The rules on one board, for a search in one direction. Its methods take moves that are fitted to
/// the board.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    /// The board as the search sees it: see [`Direction::view`].
    pub(crate) board: &'a Board,
    pub(crate) direction: Direction,
    /// The features of the board and the piece. A search that links cannot help may leave out
    /// `LINKS`.
    pub(crate) features: Features,
}

/// A distance of this or more marks a square that the search has not reached.
pub(crate) const UNREACHED: u32 = u32::MAX - 1;

impl<'a> Rules<'a> {
    #[inline]
    pub(crate) fn new(board: &'a Board, moves: &Moves, direction: Direction) -> Rules<'a> {
        Rules {
            board,
            direction,
            features: board.features(moves.facts().span) | moves.facts().features(),
        }
    }

    /// The board's edges, if it has any of these features.
    #[inline(always)]
    fn edges(self, wanted: Features) -> Option<&'a Edges> {
        if self.features.has_any(wanted) {
            self.board.edge_store()
        } else {
            None
        }
    }

    /// The end of a link that the search takes it from.
    #[inline]
    pub(crate) fn link_end(self) -> LinkEnd {
        if self.direction == Direction::Forward {
            LinkEnd::Leaving
        } else {
            LinkEnd::Arriving
        }
    }

    /// Whether the search takes any link from a square of a window.
    pub(crate) fn has_links_in(self, window: &Window) -> bool {
        let mut has_links = false;
        self.each_link_in(window, &mut |_| has_links = true);
        has_links
    }

    /// Calls `visit` with the [links](Rules::links) of each square of a window. Across a seam it
    /// may give one twice.
    pub(crate) fn each_link_in(self, window: &Window, visit: &mut dyn FnMut(&Link)) {
        if let Some(edges) = self.edges(LINKS) {
            edges.each_link(self.link_end(), window, visit);
        }
    }

    /// Whether the search takes any link from the tile that holds a square.
    pub(crate) fn has_links_in_tile(self, at: Square) -> bool {
        self.edges(LINKS)
            .is_some_and(|edges| !edges.links_of_tile(self.link_end(), at).is_empty())
    }

    /// The links that the search takes from a square, whether or not it [reaches](Rules::reaches)
    /// their other ends.
    #[inline]
    pub(crate) fn links(self, at: Square) -> Links<'a> {
        self.edges(LINKS)
            .map_or_else(Links::default, |edges| edges.links_at(self.link_end(), at))
    }

    /// Whether the search takes a link whose near end it has reached.
    #[inline]
    pub(crate) fn takes(self, link: &Link) -> bool {
        self.expands(link.here) && self.reaches(link.there)
    }

    /// The *walls*, if there are any: squares that the search reaches only if they are seeds.
    #[inline(always)]
    pub(crate) fn walls(self) -> Option<&'a Bitboard> {
        match self.direction {
            Direction::Forward => self.board.unlandable(),
            Direction::Backward if self.features.has_any(CLOSED_TARGETS) => {
                self.board.closed_targets()
            }
            Direction::Backward => None,
        }
    }

    /// The *dead ends*: squares that the search reaches but does not expand. No seed is one.
    #[inline(always)]
    pub(crate) fn dead_ends(self) -> [Option<&'a Bitboard>; 2] {
        [
            self.board.traps(),
            self.board
                .unlandable()
                .filter(|_| self.direction == Direction::Backward),
        ]
    }

    #[inline(always)]
    pub(crate) fn has_dead_ends(self) -> bool {
        self.features
            .has_any(TRAPS | (BLOCKED | PASSES).when(self.direction == Direction::Backward))
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Rules {
            direction: self.direction.opposite(),
            ..self
        }
    }

    /// Whether the search gives a distance to a square that a move leads to.
    #[inline(always)]
    pub(crate) fn reaches(self, at: Square) -> bool {
        match self.direction {
            Direction::Forward => self.board.is_landable(at),
            Direction::Backward => self
                .walls()
                .is_none_or(|walls| !walls.contains_outlined(at)),
        }
    }

    /// Whether the search expands a square that it has reached.
    #[inline(always)]
    pub(crate) fn expands(self, at: Square) -> bool {
        let may_pass = || self.direction == Direction::Forward || self.board.is_landable(at);
        !self.has_dead_ends() || (may_pass() && !self.board.is_trap(at))
    }

    /// The steps of a move that takes the search from `from` to `to`: the move's cost × the cost of
    /// the square where the piece ends, plus the `extra` steps of the edges on its way. In a
    /// backward search the piece ends on `from`.
    #[inline(always)]
    pub(crate) fn steps(self, mv: &Move, from: Square, to: Square, extra: u32) -> u32 {
        let end = if self.direction == Direction::Forward {
            to
        } else {
            from
        };
        let cost = if self.features.has_any(SQUARE_COSTS) {
            self.board.cost_of(end)
        } else {
            1
        };
        (u32::from(mv.cost) * u32::from(cost)).saturating_add(extra)
    }

    /// Whether the search expands `from`, and a move of `move_steps` from there arrives at a
    /// distance of exactly `to_steps`.
    #[inline(always)]
    pub(crate) fn is_shortest_step(
        self,
        (from, from_steps): (Square, u32),
        move_steps: u32,
        to_steps: u32,
    ) -> bool {
        u64::from(from_steps) + u64::from(move_steps) == u64::from(to_steps) && self.expands(from)
    }

    /// Whether a leap can be made from `from` to `to` as part of a shortest path. Each square comes
    /// with its distance, and they must lie the leap's offset apart.
    #[inline(always)]
    pub(crate) fn leaps_to(
        self,
        mv: &Move,
        from: (Square, u32),
        (to, steps): (Square, u32),
    ) -> bool {
        self.extra_steps(mv, from.0, to).is_some_and(|extra| {
            self.is_shortest_step(from, self.steps(mv, from.0, to, extra), steps)
        })
    }

    /// Whether the search may stop following a ride at a [relay](Visit::Relay).
    ///
    /// `steps` is the distance of `from` plus the ride's extras so far. `relay_steps` is the
    /// relay's distance, or at least [`UNREACHED`] if it has none.
    ///
    /// The ride may stop if the search expands the relay too, and reaches the rest of the ride in
    /// no more steps from there. Without costs a plain ride then passes each square at most twice,
    /// so a map takes time in proportion to area × directions.
    #[inline(always)]
    pub(crate) fn may_stop(
        self,
        mv: &Move,
        (from, steps): (Square, u32),
        (relay, relay_steps): (Square, u32),
    ) -> bool {
        let no_later = match self.direction {
            Direction::Backward if self.features.has_any(SQUARE_COSTS) => {
                // Backwards, a ride pays for the square that is expanded, so the two rides may
                // differ in cost.
                let total = |at: Square, steps: u32| {
                    u64::from(steps) + u64::from(self.steps(mv, at, at, 0))
                };
                relay_steps < UNREACHED && total(relay, relay_steps) <= total(from, steps)
            }
            Direction::Forward | Direction::Backward => relay_steps <= steps,
        };
        no_later && self.expands(relay)
    }
}
