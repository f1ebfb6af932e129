//! The prices of an exit, read from its board as that is stored.
//!
//! A move has two. One is for the square where the piece ends, and is too high in a wall: a forward
//! search pays it after the shift, and a backward search before. The other is for legs and edges.

use fearless_simd::{prelude::*, u16x8, u16x16};

use super::super::rows::{Rows, SIDE, each_vector};
use super::exits::Pricing;
use crate::board::{BLOCK_SIDE, Corner, TILE_SIDE};
use crate::dispatch::outlined;
use crate::features::EXTRAS;
use crate::rules::{Direction, Hop, StateGraph, Transition};
use crate::{Board, Square};

/// Reads prices, and keeps a bound on those that it has read.
pub(super) struct Pricer<'a, V: Rows> {
    graph: StateGraph<'a>,
    /// In each lane, the greatest surcharge of a square and the greatest extra of an edge so far.
    max_surcharge: u16x16<V::Token>,
    max_extra: u16x16<V::Token>,
}

/// For each column of the block at `corner`, a bit for each row in which a move may end.
#[inline(always)]
pub(super) fn floor<S: Simd>(simd: S, board: &Board, corner: Square) -> u16x8<S> {
    let mut columns = u16x8::splat(simd, u16::MAX);
    if let Some(walls) = board.unlandable() {
        let words = walls.words_from(corner.y as usize / TILE_SIDE, corner.x);
        columns = !u16x8::from_slice(simd, &words[..BLOCK_SIDE]) >> (corner.y & SIDE) as u32;
    }
    let (width, height) = (board.width() - corner.x, board.height() - corner.y);
    if width.min(height) < SIDE {
        let is_on_board =
            u16x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(width.min(SIDE) as u16);
        columns = outlined!(is_on_board.select(
            columns & ((1 << height.min(SIDE)) - 1),
            u16x8::splat(simd, 0)
        ));
    }
    columns
}

/// A plane with the cells of `inside` where `columns` has a bit, and `outside` elsewhere.
#[inline(always)]
pub(super) fn masked<V: Rows>(columns: u16x8<V::Token>, inside: [V; 4], outside: V) -> [V; 4] {
    let rows = outlined!(V::widen(columns.combine(columns >> 1)));
    each_vector!(i => (rows & V::cell(1 << (2 * i))).simd_eq(V::cell(0)).select(outside, inside[i]))
}

#[inline(always)]
fn two_rows<S: Simd>(simd: S, upper: &[u16], lower: &[u16]) -> u16x16<S> {
    u16x8::from_slice(simd, &upper[..BLOCK_SIDE])
        .combine(u16x8::from_slice(simd, &lower[..BLOCK_SIDE]))
}

impl<'a, V: Rows> Pricer<'a, V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Token, graph: StateGraph<'a>) -> Self {
        Pricer {
            graph,
            max_surcharge: u16x16::splat(simd, 0),
            max_extra: u16x16::splat(simd, 0),
        }
    }

    /// No move that has been priced takes more steps.
    #[inline(always)]
    pub(super) fn max_steps(&self) -> u64 {
        let square_cost = u64::from(outlined!(self.max_surcharge.reduce_max())) + 1;
        square_cost * u64::from(self.graph.all.totals.max_step)
            + u64::from(outlined!(self.max_extra.reduce_max()))
    }

    /// The steps of ending a move on each square of the block at `corner`.
    #[inline(always)]
    pub(super) fn of_ends(&mut self, pricing: &Pricing, corner: Square) -> [V; 4] {
        let simd = self.max_extra.simd;
        let board = &self.graph.all.boards[pricing.board as usize];
        let mut prices = [V::all(simd, pricing.cost.into()); 4];
        if pricing.has_square_costs
            && let Some(costs) = board.costs()
        {
            let rows = costs.block(corner);
            let surcharges = each_vector!(i => two_rows(simd, rows[2 * i], rows[2 * i + 1]));
            self.max_surcharge = self.max_surcharge.max(Rows::best(surcharges));
            prices = each_vector!(i => pricing.multiplier::<V>().times::<V>(surcharges[i] + 1));
        }
        masked(floor(simd, board, corner), prices, V::all(simd, V::TOP))
    }

    /// What legs and edges add to a hindered move, where the search lands by it in the block at
    /// `corner`.
    #[inline(always)]
    pub(super) fn of_hindrances(&mut self, (number, index): (u32, u16), corner: Square) -> [V; 4] {
        let simd = self.max_extra.simd;
        let Transition { rules, moves, .. } = self.graph.transition(number);
        let hop = Hop::new(rules, &moves.list()[usize::from(index)]);
        let landings = Corner::at(corner);
        let mut prices = [V::all(simd, 0); 4];
        if rules.features.has_any(EXTRAS) {
            let rows = hop.extras_from(match rules.direction {
                Direction::Forward => landings.minus(hop.offset()),
                Direction::Backward => landings,
            });
            let extras = each_vector!(i => two_rows(simd, &rows[2 * i], &rows[2 * i + 1]));
            self.max_extra = self.max_extra.max(Rows::best(extras));
            prices = each_vector!(i => V::widen(extras[i]));
        }
        let allowed = u16x8::from_slice(simd, &hop.mask(landings)[..BLOCK_SIDE]);
        masked(allowed, prices, V::all(simd, V::TOP))
    }
}
