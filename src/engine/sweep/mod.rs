//! The sweep: a leaper's shortest route to one goal among walls, 64 squares at a time.
//!
//! The plain algorithm is A* with a heuristic that is linear in the square. Take the side of the
//! convex hull of the leaps that faces the goal: the *facet*. A leap's *reduced cost* is how far it
//! falls short of the facet, and is the same on every square. Leaps on the facet are *free*.
//! *Layer* `k` is the set of squares that some route reaches at a reduced cost of `k`, and the
//! first layer that holds the goal gives the moves. Among scattered walls that is one of the first
//! few. For the wazir this is F. O. Hadlock's "A Shortest Path Algorithm for Grid Graphs" (1977).
//!
//! The tricks:
//!
//! 1. The board is turned so that the goal lies toward `+u` and `+v` (`axes.rs`). A *line* is the
//!    squares of one `u`, as bits. Every free leap leads to a later line, or along its own
//!    (`facet.rs`), so one pass over the lines finishes a layer (`layers.rs`).
//! 2. A *strip* along the straight way is searched first, with one word for each line. Its answer
//!    is exact if it meets the lower bound, or if no shorter route could leave the strip. Otherwise
//!    the whole rectangle that a shorter route could touch is searched (`area.rs`).
//! 3. Lines are read from the board when a layer first comes near them, and a pass ends where the
//!    layers end. In a long strip it also starts near there.
//! 4. The sweep gives up when several layers get no farther. A level with real detours is left to
//!    another engine.
//!
//! It counts moves, and sees only terrain: the caller answers for costs and edges. docs/proofs.md
//! says why it is exact.

mod area;
mod axes;
mod facet;
mod free;
mod layers;
mod path;

use alloc::vec::Vec;

use fearless_simd::Level;

use self::area::Area;
use self::facet::{Facet, MAX_LEAPS};
use self::layers::Layers;
use crate::dispatch::vectorize;
use crate::engine::Attempt::{self, Declined, Done};
use crate::rules::Direction;
use crate::{Board, Moves, Result, Square};

/// The longest leap along either axis. A strip loses this many of its 64 bits.
const MAX_REACH: u32 = 8;

/// The ends may lie this many columns or rows apart, so that all arithmetic fits an `i32`.
const MAX_GAP: u32 = 1 << 16;

/// One search from `start` to a different square, `goal`. Its routes pass only through squares
/// where a move may end and that are no traps. The terrain of the two ends plays no part.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    pub(crate) board: &'a Board,
    pub(crate) moves: &'a Moves,
    pub(crate) direction: Direction,
    pub(crate) start: Square,
    pub(crate) goal: Square,
    /// The sweep gives up on a route of more moves.
    pub(crate) max_moves: u32,
    /// Whether every shortest route must be found, and not only one.
    pub(crate) wants_ties: bool,
}

/// Whether the sweep can move this piece: all its moves are short leaps without legs, of one cost.
#[inline]
pub(crate) fn admits(moves: &Moves) -> bool {
    let facts = moves.facts();
    facts.is_plain()
        && facts.least_cost == facts.max_move_cost
        && facts.reach.0.max(facts.reach.1) <= MAX_REACH
        && moves.len() <= MAX_LEAPS
}

/// The layers of a sweep that has reached its goal.
pub(crate) struct Found<'a> {
    board: &'a Board,
    facet: &'a Facet,
    layers: Layers,
    words: &'a [u64],
}

impl Sweep<'_> {
    /// Searches, and passes the layers to `read`. `None` if the sweep gives up, which does not mean
    /// that there is no route. `words` is a buffer.
    #[inline]
    pub(crate) fn run<T>(
        &self,
        words: &mut Vec<u64>,
        level: Level,
        read: impl FnOnce(&Found<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        debug_assert!(admits(self.moves) && self.start != self.goal && !self.board.is_huge());
        let mut facet = Facet::default();
        if !facet.face_goal(self) {
            return Ok(None);
        }
        let Some(layers) = self.search(&facet, words, level)? else {
            return Ok(None);
        };
        let found = Found {
            board: self.board,
            facet: &facet,
            layers,
            words,
        };
        read(&found).map(Some)
    }

    fn search(&self, facet: &Facet, words: &mut Vec<u64>, level: Level) -> Result<Option<Layers>> {
        let least_moves = facet.least_moves();
        let Some(strip) = Area::strip(facet).filter(|_| least_moves <= self.max_moves) else {
            return Ok(None);
        };
        words.clear();
        let last_layer = facet.last_layer(self.max_moves);
        let Done(Some(in_strip)) = self.fill(facet, strip, last_layer, words, level)? else {
            return Ok(None);
        };

        // The most moves of a route that would change the answer.
        let found_moves = facet.moves_of(in_strip.last);
        let rival_moves = if self.wants_ties {
            found_moves
        } else {
            found_moves.saturating_sub(1 + u32::from(facet.changes_colour))
        };
        if rival_moves < least_moves {
            return Ok(Some(in_strip));
        }
        let bounds = self.bounds_of_routes(facet, rival_moves);
        if strip.covers(&bounds) {
            return Ok(Some(in_strip));
        }
        let rectangle = Area::rectangle(facet, &bounds);
        let last_layer = facet.last_layer(rival_moves);
        Ok(
            match self.fill(facet, rectangle, last_layer, words, level)? {
                Done(in_rectangle) => in_rectangle.or(Some(in_strip)),
                Declined => None,
            },
        )
    }

    /// Appends the layers of an area to `words`, until one holds the goal.
    #[inline(never)]
    fn fill(
        &self,
        facet: &Facet,
        area: Area,
        last_layer: u32,
        words: &mut Vec<u64>,
        level: Level,
    ) -> Result<Attempt<Option<Layers>>> {
        vectorize!(level, simd => layers::fill(simd, self.board, facet, area, last_layer, words))
    }
}

impl Found<'_> {
    /// The moves of a shortest route.
    pub(crate) fn moves(&self) -> u32 {
        self.facet.moves_of(self.layers.last)
    }
}
