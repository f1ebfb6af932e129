//! The *prices* of a leap: the steps that it takes to land on each square of a block. This is the
//! vector form of [`Rules::steps`].
//!
//! They are worked out at each visit, from the board as it is stored. So nothing is compiled, and
//! neither an edit nor a change of board costs anything.
//!
//! Terrain is read as one tile that has the block in its middle. Its columns of bits, shifted by
//! the offset of a leg, say where that leg lets a leap land.

use fearless_simd::{prelude::*, u16x8, u16x16};
use smallvec::SmallVec;

use super::plan::{MARGIN, Plan};
use super::rows::{Block, MoveCost, Rows, SIDE, each_vector};
use crate::Square;
use crate::board::{BlockRows, Corner, NearEdges, TileMask};
use crate::dispatch::outlined;
use crate::engine::simd::{column_shuffle, shuffled};
use crate::features::{BLOCKED_EDGES, EXTRAS, LEGS, PASSES, RIDES, SQUARE_COSTS, STOPS};
use crate::moves::Offset;
use crate::rules::{Direction, Hop, Rules};

/// The columns of the block within a tile, as seen from squares this far before each landing.
#[inline(always)]
fn columns<S: Simd>(simd: S, tile: &TileMask, (dx, dy): Offset) -> u16x8<S> {
    u16x8::from_slice(simd, &tile[(MARGIN - dx) as usize..][..SIDE as usize])
        >> (MARGIN - dy) as u32
}

/// Rows `index` and `index + 4` of some rows of numbers.
#[inline(always)]
fn two_rows<S: Simd, const N: usize>(simd: S, rows: &[[u16; N]], index: usize) -> u16x16<S> {
    let upper = u16x8::from_slice(simd, &rows[index][..SIDE as usize]);
    upper.combine(u16x8::from_slice(simd, &rows[index + 4][..SIDE as usize]))
}

/// Writes the prices of each of the plan's rules for a block, and returns a bound on those that can
/// be paid.
#[inline(always)]
pub(super) fn write<V: Rows>(
    simd: V::Token,
    rules: Rules<'_>,
    plan: &Plan<'_>,
    block: Square,
    out: &mut [Block<V::Element>],
) -> MaxPrice {
    let board = rules.board;
    let first = Corner::at(plan.area.outer_corner(block));
    let tile = first.minus((MARGIN, MARGIN));
    let reachable = board.tile_without_inlined(rules.walls(), tile);
    let landings = outlined!(columns(simd, &reachable, (0, 0)) & in_area(simd, plan, block));
    let expandable = rules.has_dead_ends().then(|| rules.expandable(tile));
    let differs_from_reachable =
        rules.features.has_any(STOPS | PASSES) || rules.direction == Direction::Backward;
    let passable = if differs_from_reachable && rules.features.has_any(LEGS | RIDES) {
        board.tile_without(board.impassable(), tile)
    } else {
        reachable
    };
    let edges = rules.edges_in_tile(tile);
    let mut blocked = BlockedEdges::new();

    let mut surcharges = BlockRows::default();
    if rules.features.has_any(SQUARE_COSTS) {
        board.read_block_surcharges(first, &mut surcharges);
    }
    let costs = each_vector!(index => two_rows(simd, &surcharges, index) + 1);
    let mut max_price = MaxPrice {
        square_cost: outlined!(<u16x16<V::Token> as Rows>::best(costs).reduce_max()),
        extra: 0,
    };
    // A backward search pays for the square that it leaps from. In rows that lie end to end, that
    // one is a fixed number of places away. It is outside the block only where nothing can leap.
    let padded = (rules.direction == Direction::Backward && rules.features.has_any(SQUARE_COSTS))
        .then(|| [BlockRows::default(), surcharges, BlockRows::default()]);

    for (rule, out) in plan.price_rules.iter().zip(out) {
        let hop = &Hop {
            rules,
            mv: rule.mv,
            times: rule.times,
        };
        let mut allowed = landings;
        hop.each_leg(
            #[inline(always)]
            |leg| allowed &= columns(simd, &passable, leg),
        );
        if let Some(edges) = &edges
            && rules.features.has_any(BLOCKED_EDGES)
        {
            hop.each_edge(
                #[inline(always)]
                |start, offset| {
                    allowed &= !columns(simd, blocked_by(simd, edges, offset, &mut blocked), start);
                },
            );
        }
        if let Some(expandable) = &expandable {
            allowed &= outlined!(columns(simd, expandable, hop.offset()));
        }
        let mut costs = costs;
        if let Some(padded) = &padded {
            let (dx, dy) = hop.offset();
            let from = &padded.as_flattened().as_flattened()[(SIDE * (SIDE - dy) - dx) as usize..];
            let (rows, _) = from[..64].as_chunks::<{ SIDE as usize }>();
            costs = each_vector!(index => two_rows(simd, rows, index) + 1);
        }

        let allowed = outlined!(V::widen(allowed.combine(allowed >> 4)));
        let mut prices = each_vector!(index => {
            let is_barred = (allowed & V::cell(1 << index)).simd_eq(V::cell(0));
            is_barred.select(V::all(simd, V::TOP), rule.cost.times::<V>(costs[index]))
        });
        if let Some(edges) = &edges
            && rules.features.has_any(EXTRAS)
        {
            let extra = add_extras(hop, edges, plan.scale, &mut prices);
            max_price.extra = max_price.extra.max(extra);
        }
        V::store(prices, out);
    }
    max_price
}

/// For some offsets, the squares of the tile from which that edge stops a hop. Many leaps with legs
/// need the same edges.
type BlockedEdges = SmallVec<[(Offset, TileMask); 8]>;

/// The mask of an offset, which is read from the board if it is not yet `known`.
#[inline(always)]
fn blocked_by<'a, S: Simd>(
    simd: S,
    edges: &NearEdges<'_>,
    offset: Offset,
    known: &'a mut BlockedEdges,
) -> &'a TileMask {
    let index = known
        .iter()
        .position(|(other, _)| *other == offset)
        .unwrap_or(known.len());
    if index == known.len() {
        let mut all = u16x16::splat(simd, 0);
        for (mask, (dx, dy)) in edges.blocked(offset) {
            let columns = shuffled(u16x16::load_array(simd, *mask), column_shuffle(simd, dx));
            all |= outlined!(columns << dy.max(0) as u32 >> -dy.min(0) as u32);
        }
        known.push((offset, all.into()));
    }
    &known[index].1
}

/// What bounds the prices of some blocks, before scaling.
#[derive(Clone, Copy, Default)]
pub(super) struct MaxPrice {
    pub(super) square_cost: u16,
    /// The extras of one leap, or the steps of one link.
    pub(super) extra: u32,
}

/// The squares of a block that lie in the area or are ghosts.
#[inline(always)]
fn in_area<S: Simd>(simd: S, plan: &Plan<'_>, block: Square) -> u16x8<S> {
    let corner = plan.area.corner(block);
    let width = (plan.area.x.extent - corner.x).min(SIDE);
    let height = (plan.area.y.extent - corner.y).min(SIDE);
    let column = u16x8::splat(simd, (1 << height) - 1);
    u16x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
        .simd_lt(width as u16)
        .select(column, u16x8::splat(simd, 0))
}

/// Adds the extras of each single hop of a leap, and returns a bound on their sum.
#[inline(always)]
fn add_extras<V: Rows>(
    hop: &Hop<'_>,
    edges: &NearEdges<'_>,
    scale: u32,
    prices: &mut [V; 4],
) -> u32 {
    let simd = prices[0].token();
    let scale = MoveCost::new(scale, V::TOP);
    let mut max_sum = 0;
    for start in hop.starts() {
        let Some(rows) = edges.extras((MARGIN - start.0, MARGIN - start.1), hop.mv.offset) else {
            continue;
        };
        let extras = each_vector!(index => two_rows(simd, &rows, index));
        max_sum += u32::from(outlined!(
            <u16x16<V::Token> as Rows>::best(extras).reduce_max()
        ));
        *prices = each_vector!(index => {
            prices[index].plus(scale.times(extras[index])).min(V::all(simd, V::TOP))
        });
    }
    max_sum
}
