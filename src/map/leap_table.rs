//! A shortcut for finding the next steps of a leaper with at most eight moves.
//!
//! The plain way, in `backtrack.rs`, tries each move: it checks that the other end is on the board,
//! looks up its distance, and asks the rules whether the move is legal and what it costs. But where
//! cells lie in rows, the cell at the other end of a leap is always the same number of cells away.
//! A [`LeapTable`] lists that number, and the steps, for each move: the *entries* of the leap
//! table. Away from the sides of the stored area, testing a move is then one load and one
//! comparison. The rules are asked only about a move whose steps add up.

use super::distances::Rectangle;
use crate::cell::Cell;
use crate::features::{
    BLOCKED_EDGES, CLOSED_TARGETS, EXTRAS, LINKS, RIDES, SQUARE_COSTS, UNWEIGHTED, WEIGHTS,
};
use crate::moves::Offset;
use crate::rules::{Direction, Rules};
use crate::{Move, Moves, Square};

/// The most moves of a piece that has a leap table.
pub(super) const MAX_ENTRIES: usize = 8;

/// Strides must be less than this, so that `dy * stride + dx` fits an `i32` for offsets of 8 bits.
const STRIDE_LIMIT: usize = 1 << 23;

/// Where the possible next steps of a square lie among the cells. The entries are in row-major
/// order of their offsets. The default leap table applies to no square.
#[derive(Clone, Default)]
pub(crate) struct LeapTable {
    /// The longest leap along each axis, or `None` if the leap table does not apply to the piece.
    reach: Option<(u32, u32)>,
    /// The index of each entry's cell, minus the index of the square's own. An unused entry has 0
    /// and a cost of 1, so its steps never add up.
    index_offsets: [i32; MAX_ENTRIES],
    offsets: [[i8; 2]; MAX_ENTRIES],
    /// The least steps of each entry's move.
    costs: [u16; MAX_ENTRIES],
    /// How many steps a move may take beyond its cost: 0, or `u32::MAX` if squares or edges have
    /// costs.
    pub(super) slack: u32,
    /// A bit for each entry whose move the rules have to confirm, even if its steps add up.
    pub(super) needs_check: u8,
}

impl LeapTable {
    /// The leap table for cells whose rows lie `stride` apart.
    pub(crate) fn new(rules: Rules<'_>, moves: &Moves, stride: usize) -> LeapTable {
        let reach = moves.facts().reach;
        let features = rules.features;
        let is_leaper =
            features.are_among(UNWEIGHTED.without(RIDES) | WEIGHTS | LINKS | CLOSED_TARGETS);
        let offsets_fit = reach.0.max(reach.1) <= i8::MAX as u32 && stride < STRIDE_LIMIT;
        if !is_leaper || moves.len() > MAX_ENTRIES || !offsets_fit {
            return LeapTable::default();
        }
        let steps_vary = features.has_any(SQUARE_COSTS | EXTRAS);
        let checks_all = steps_vary || features.has_any(BLOCKED_EDGES);
        let mut leap_table = LeapTable {
            reach: Some(reach),
            costs: [1; MAX_ENTRIES],
            slack: if steps_vary { u32::MAX } else { 0 },
            needs_check: if checks_all { u8::MAX } else { 0 },
            ..LeapTable::default()
        };
        for entry in 0..moves.len() {
            let mv = move_of(moves, rules.direction, entry);
            let (dx, dy) = rules.direction.opposite().offset(mv);
            leap_table.index_offsets[entry] = dy * stride as i32 + dx;
            leap_table.offsets[entry] = [dx as i8, dy as i8];
            leap_table.costs[entry] = mv.cost;
            leap_table.needs_check |= u8::from(!mv.legs().is_empty()) << entry;
        }
        leap_table
    }

    /// The offset from a square to one of its entries.
    #[inline]
    pub(super) fn offset(&self, entry: usize) -> Offset {
        // The remainder saves a bounds check.
        let [dx, dy] = self.offsets[entry % MAX_ENTRIES];
        (dx.into(), dy.into())
    }

    /// The index of a square's cell, if the leap table applies and all its entries lie in the
    /// rectangle.
    #[inline(always)]
    pub(super) fn index(&self, rectangle: &Rectangle<'_>, at: Square) -> Option<usize> {
        let (reach_x, reach_y) = self.reach?;
        let layout = &rectangle.layout;
        let x = at.x.wrapping_sub(rectangle.first.x);
        let y = at.y.wrapping_sub(rectangle.first.y);
        // `reach <= at < side - reach`, in one comparison.
        let is_within = |at: i32, side: usize, reach: u32| {
            (at as u32).wrapping_sub(reach) < (side as u32).saturating_sub(2 * reach)
        };
        (is_within(x, layout.width, reach_x) && is_within(y, layout.height, reach_y))
            .then(|| layout.index(Square::new(x, y)))
    }

    /// The entries whose steps [add up](LeapTable::adds_up), in order. An unreached square has
    /// none.
    #[inline(always)]
    pub(super) fn entries<C: Cell>(
        &self,
        cells: &[C],
        index: usize,
    ) -> impl Iterator<Item = usize> {
        let count = if cells[index] == C::UNSEEN {
            0
        } else {
            MAX_ENTRIES
        };
        (0..count).filter(move |&entry| self.adds_up(cells, index, entry))
    }

    /// Whether an entry's distance plus its move's steps can equal the distance of a reached
    /// square. `index` is that square's, from [`LeapTable::index`].
    #[inline(always)]
    pub(super) fn adds_up<C: Cell>(&self, cells: &[C], index: usize, entry: usize) -> bool {
        let other = index.wrapping_add_signed(self.index_offsets[entry] as isize);
        let least = u64::from(cells[other].into()) + u64::from(self.costs[entry]);
        // A negative difference wraps to more than any slack.
        u64::from(cells[index].into()).wrapping_sub(least) <= self.slack.into()
    }
}

/// The move of an entry. A piece's moves are in row-major order of their offsets. A map from
/// sources is read against the moves, which reverses that order.
pub(super) fn move_of(moves: &Moves, direction: Direction, entry: usize) -> &Move {
    let index = match direction {
        Direction::Forward => moves.len() - 1 - entry,
        Direction::Backward => entry,
    };
    &moves.list()[index]
}
