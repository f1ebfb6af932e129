//! The rule book: where a piece meets a board.
//!
//! Every rule of movement is written here once, forwards and backwards. Scalar searches and the readers of a map call
//! it for each move. A vector engine asks it which squares are walls and dead ends, matches the kinds of move that it
//! has a kernel for, and declines the rest.

mod fit;
mod ground;
mod order;
mod stages;
mod travel;
mod unroll;

use alloc::borrow::Cow;

pub(crate) use self::fit::{FitKey, can_retrace, fit, fit_key};
pub(crate) use self::ground::{Ground, Mailbox};
pub(crate) use self::order::Order;
pub(crate) use self::stages::{Landing, Origin, Over, Stage, may_wrap, stages};
pub(crate) use self::travel::{Visit, length, offset_between, shift};
pub(crate) use self::unroll::{Leap, Unrolled, is_short};
use crate::board::Bitboard;
use crate::moves::Offset;
use crate::{Board, Move, Result, Seed, Square};

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// From sources, as the piece moves. Labels only squares where a move may end.
    Forward,
    /// From targets, by reverse moves. Labels any square, but goes on only from those where a move may end.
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
        let rules = Rules { board, direction: self };
        if !rules.has_dead_ends() || seeds.iter().all(|seed| rules.expands(seed.at)) {
            return Ok(Cow::Borrowed(board));
        }
        board.opened(&mut seeds.iter().map(|seed| seed.at), self == Direction::Backward).map(Cow::Owned)
    }
}

/// The rules on one board, for a search in one direction. Its methods take moves that are fitted to the board.
pub(crate) struct Rules<'a, G = Board> {
    /// As the search sees it: see [`Direction::view`].
    pub(crate) board: &'a G,
    pub(crate) direction: Direction,
}

impl<G> Clone for Rules<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Rules<'_, G> {}

/// Steps from this on mark a square without a label.
pub(crate) const UNLABELLED: u32 = u32::MAX - 1;

impl<'a> Rules<'a> {
    /// The *walls*, if there are any: squares that the search labels only if they are seeds.
    #[inline(always)]
    pub(crate) fn walls(self) -> Option<&'a Bitboard> {
        self.board.unlandable().filter(|_| self.direction == Direction::Forward)
    }

    /// The *dead ends*: squares that the search labels but does not go on from. No seed is one.
    #[inline(always)]
    pub(crate) fn dead_ends(self) -> [Option<&'a Bitboard>; 2] {
        [self.board.traps(), self.board.unlandable().filter(|_| self.direction == Direction::Backward)]
    }

    #[inline(always)]
    pub(crate) fn has_dead_ends(self) -> bool {
        !matches!(self.dead_ends(), [None, None])
    }
}

impl<G: Ground> Rules<'_, G> {
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Rules { direction: self.direction.opposite(), ..self }
    }

    /// Whether the search labels a square that it comes to.
    #[inline(always)]
    pub(crate) fn labels(self, at: Square) -> bool {
        self.direction == Direction::Backward || self.board.is_landable(at)
    }

    /// Whether the search goes on from a square that it has labelled.
    #[inline(always)]
    pub(crate) fn expands(self, at: Square) -> bool {
        (self.direction == Direction::Forward || self.board.is_landable(at)) && !self.board.is_trap(at)
    }

    /// The steps of a move that takes the search from one square to another: it pays where the piece ends up.
    #[inline(always)]
    pub(crate) fn steps(self, mv: &Move, from: Square, to: Square) -> u32 {
        let end = if self.direction == Direction::Forward { to } else { from };
        u32::from(mv.cost) * u32::from(self.board.cost_of(end))
    }

    /// Whether a ride from a square that has `steps` may stop at a [relay](Visit::Relay) that has `relay_steps`.
    ///
    /// It may if the search goes on from the relay too, and reaches the rest of the ride no later from there. Without
    /// costs each square is then passed at most twice by a plain ride, so a map takes area × directions. The steps of
    /// an unlabelled relay are more than any others.
    #[inline(always)]
    pub(crate) fn may_stop(self, mv: &Move, (from, steps): (Square, u32), (relay, relay_steps): (Square, u32)) -> bool {
        let no_later = match self.direction {
            Direction::Backward if self.board.has_costs() => {
                let total = |at: Square, steps: u32| u64::from(steps) + u64::from(self.steps(mv, at, at));
                relay_steps < UNLABELLED && total(relay, relay_steps) <= total(from, steps)
            }
            Direction::Forward | Direction::Backward => relay_steps <= steps,
        };
        no_later && self.expands(relay)
    }
}
