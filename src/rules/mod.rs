//! The rule book: where a piece meets a board.
//!
//! Every rule of movement is written here, forwards and backwards, in two forms. `travel.rs` follows one move from one
//! square, for the scalar searches and the readers of a map. `hops.rs` and `prices.rs` say the same of a tile at a time,
//! for the vector engines.

mod fit;
mod goal_box;
mod heuristic;
mod hops;
mod landmarks;
mod order;
mod prices;
mod stages;
mod states;
mod travel;

use alloc::borrow::Cow;

pub(crate) use self::fit::{FitKey, can_retrace, fit, fit_key};
pub(crate) use self::goal_box::{GoalBox, GoalBoxes};
pub(crate) use self::heuristic::Heuristic;
pub(crate) use self::hops::{Hop, Unrolled, both, is_short};
pub(crate) use self::landmarks::{BEYOND, Bearings, LANDMARKS, Landmarks};
pub(crate) use self::order::Order;
pub(crate) use self::prices::{Addends, Pricer, widened};
pub(crate) use self::stages::{Landing, Origin, Over, Stage, may_wrap, stages};
pub(crate) use self::states::{Action, Node, StateGraph, StateRules, Transition};
pub(crate) use self::travel::{Visit, length, offset_between, shift};
use crate::board::{Bitboard, Edges, Link, Links, Side, Window};
use crate::features::{BLOCKED, Features, LINKS, PASSES, SQUARE_COSTS, TRAPS};
use crate::moves::Offset;
use crate::{Board, Move, Moves, Result, Seed, Square};

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// From sources, as the piece moves. Distances only squares where a move may end.
    Forward,
    /// From targets, by reverse moves. Distances any square, but goes on only from those where a move may end.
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

    /// The offset to a leg of a fitted move, from the square that a search in this direction hops from.
    #[inline(always)]
    pub(crate) fn leg(self, mv: &Move, (x, y): Offset) -> Offset {
        match self {
            Direction::Forward => (x, y),
            Direction::Backward => (x.wrapping_sub(mv.offset.0), y.wrapping_sub(mv.offset.1)),
        }
    }

    /// The board as a search from these seeds sees it: none of them is a trap, and a move may end on any target.
    ///
    /// So no other rule needs to know which squares are seeds.
    #[inline(always)]
    pub(crate) fn view<'a>(self, board: &'a Board, seeds: &[Seed]) -> Result<Cow<'a, Board>> {
        let is_way = |seed: &Seed| {
            !board.is_trap(seed.at) && (self == Direction::Forward || board.is_landable(seed.at))
        };
        if seeds.iter().all(is_way) {
            return Ok(Cow::Borrowed(board));
        }
        board
            .opened(
                &mut seeds.iter().map(|seed| seed.at),
                self == Direction::Backward,
            )
            .map(Cow::Owned)
    }
}

/// The rules on one board, for a search in one direction. Its methods take moves that are fitted to the board.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    /// As the search sees it: see [`Direction::view`].
    pub(crate) board: &'a Board,
    pub(crate) direction: Direction,
    /// Those of the board and the piece. A search that links cannot help may leave those out.
    pub(crate) features: Features,
}

/// Steps from this on mark a square without a label.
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
    pub(crate) fn side(self) -> Side {
        if self.direction == Direction::Forward {
            Side::Leaving
        } else {
            Side::Arriving
        }
    }

    /// Whether the search takes any link from a square of a window.
    pub(crate) fn has_links_in(self, window: &Window) -> bool {
        let mut has_links = false;
        if let Some(edges) = self.edges(LINKS) {
            edges.each_link(self.side(), window, &mut |_| has_links = true);
        }
        has_links
    }

    /// Whether the search takes any link from the tile that holds a square.
    pub(crate) fn has_links_in_tile(self, at: Square) -> bool {
        self.edges(LINKS)
            .is_some_and(|edges| !edges.links_of_tile(self.side(), at).is_empty())
    }

    /// The links that the search takes from a square, whether or not it [labels](Rules::reaches) their other ends.
    #[inline]
    pub(crate) fn links(self, at: Square) -> Links<'a> {
        self.edges(LINKS)
            .map_or_else(Links::default, |edges| edges.links_at(self.side(), at))
    }

    /// Whether the search takes a link from a square that it has labelled.
    #[inline]
    pub(crate) fn takes(self, link: &Link) -> bool {
        self.expands(link.here) && self.reaches(link.there)
    }

    /// The *walls*, if there are any: squares that the search labels only if they are seeds.
    #[inline(always)]
    pub(crate) fn walls(self) -> Option<&'a Bitboard> {
        self.board
            .unlandable()
            .filter(|_| self.direction == Direction::Forward)
    }

    /// The *dead ends*: squares that the search labels but does not go on from. No seed is one.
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

    /// Whether the search labels a square that it comes to.
    #[inline(always)]
    pub(crate) fn reaches(self, at: Square) -> bool {
        self.direction == Direction::Backward || self.board.is_landable(at)
    }

    /// Whether the search goes on from a square that it has labelled.
    #[inline(always)]
    pub(crate) fn expands(self, at: Square) -> bool {
        !self.has_dead_ends() || (self.reversed().reaches(at) && !self.board.is_trap(at))
    }

    /// The steps of a move that takes the search from one square to another: it pays where the piece ends up, and the
    /// `extra` steps of the edges on its way.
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

    /// Whether a move of so many `more` steps from a labelled square gives just these `steps`.
    #[inline(always)]
    pub(crate) fn leads_to(self, (from, before): (Square, u32), more: u32, steps: u32) -> bool {
        u64::from(before) + u64::from(more) == u64::from(steps) && self.expands(from)
    }

    /// Whether a leap that joins two labelled squares can be made, and gives the second its steps.
    #[inline(always)]
    pub(crate) fn leaps_to(
        self,
        mv: &Move,
        from: (Square, u32),
        (to, steps): (Square, u32),
    ) -> bool {
        self.extra_steps(mv, from.0, to)
            .is_some_and(|extra| self.leads_to(from, self.steps(mv, from.0, to, extra), steps))
    }

    /// Whether a ride from a square that has `steps`, its extras so far included, may stop at a [relay](Visit::Relay) that has `relay_steps`.
    ///
    /// It may if the search goes on from the relay too, and reaches the rest of the ride no later from there. Without
    /// costs each square is then passed at most twice by a plain ride, so a map takes area × directions. The steps of
    /// an unlabelled relay are more than any others.
    #[inline(always)]
    pub(crate) fn may_stop(
        self,
        mv: &Move,
        (from, steps): (Square, u32),
        (relay, relay_steps): (Square, u32),
    ) -> bool {
        let no_later = match self.direction {
            Direction::Backward if self.features.has_any(SQUARE_COSTS) => {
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
