//! Where the next steps of a leaper lie among cells in rows, so that a glance at each cell finds them.

use super::runs::Run;
use crate::board::Layout;
use crate::cell::Cell;
use crate::features::{BLOCKED_EDGES, EXTRAS, LINKS, RIDES, SQUARE_COSTS, UNWEIGHTED, WEIGHTS};
use crate::moves::Offset;
use crate::rules::{Direction, Rules};
use crate::{Move, Moves, Square};

pub(super) const POINTS: usize = 8;

/// Some squares whose cells lie in rows.
pub(crate) struct Rectangle<'a> {
    pub(super) cells: Run<'a>,
    pub(super) layout: Layout,
    pub(super) first: Square,
}

/// Which cells the moves of a leaper lead to. Its *points* are those moves, in row-major order.
#[derive(Clone, Default)]
pub(crate) struct Compass {
    /// `None` if it does not serve the piece.
    reach: Option<(u32, u32)>,
    /// How far each point's cell lies from the square's own. Points that the piece lacks lead nowhere, and never add up.
    distances: [i32; POINTS],
    offsets: [[i8; 2]; POINTS],
    /// The steps of each move are at least these, and at most `slack` more.
    costs: [u16; POINTS],
    pub(super) slack: u32,
    /// A bit for each point that the rule book has to confirm, even if the steps add up.
    pub(super) doubtful: u8,
}

impl Compass {
    /// For rows that lie `stride` apart.
    pub(crate) fn new(rules: Rules<'_>, moves: &Moves, stride: usize) -> Compass {
        let (reach, features, mut compass) =
            (moves.facts().reach, rules.features, Compass::default());
        let is_short = reach.0.max(reach.1) <= i8::MAX as u32 && stride < 1 << 23;
        if !features.are_among(UNWEIGHTED.without(RIDES) | WEIGHTS | LINKS)
            || moves.len() > POINTS
            || !is_short
        {
            return compass;
        }
        (compass.reach, compass.costs) = (Some(reach), [1; POINTS]);
        compass.slack = if features.has_any(SQUARE_COSTS | EXTRAS) {
            u32::MAX
        } else {
            0
        };
        compass.doubtful = if features.has_any(SQUARE_COSTS | EXTRAS | BLOCKED_EDGES) {
            u8::MAX
        } else {
            0
        };
        for point in 0..moves.len() {
            let mv = move_of(moves, rules.direction, point);
            let (dx, dy) = rules.direction.opposite().offset(mv);
            (compass.distances[point], compass.offsets[point]) =
                (dy * stride as i32 + dx, [dx as i8, dy as i8]);
            compass.costs[point] = mv.cost;
            compass.doubtful |= u8::from(!mv.legs().is_empty()) << point;
        }
        compass
    }

    #[inline]
    pub(super) fn offset(&self, point: usize) -> Offset {
        (
            self.offsets[point % POINTS][0].into(),
            self.offsets[point % POINTS][1].into(),
        )
    }

    /// The index of a square's cell, if those of all its points lie in the same rows.
    #[inline(always)]
    pub(super) fn index(&self, rows: &Rectangle<'_>, at: Square) -> Option<usize> {
        let (reach, x, y) = (
            self.reach?,
            at.x.wrapping_sub(rows.first.x),
            at.y.wrapping_sub(rows.first.y),
        );
        let is_within = |at: i32, side: usize, reach: u32| {
            (at as u32).wrapping_sub(reach) < (side as u32).saturating_sub(2 * reach)
        };
        (is_within(x, rows.layout.width, reach.0) && is_within(y, rows.layout.height, reach.1))
            .then(|| rows.layout.index(Square::new(x, y)))
    }

    /// The points whose steps may add up to those at such an index.
    #[inline(always)]
    pub(super) fn points<C: Cell>(&self, cells: &[C], index: usize) -> impl Iterator<Item = usize> {
        (0..if cells[index] == C::UNSEEN { 0 } else { POINTS })
            .filter(move |&point| self.adds_up(cells, index, point))
    }

    /// Whether the steps at a point may add up to those at such an index, which is labelled.
    #[inline(always)]
    pub(super) fn adds_up<C: Cell>(&self, cells: &[C], index: usize, point: usize) -> bool {
        let before =
            u64::from(cells[index.wrapping_add_signed(self.distances[point] as isize)].into());
        u64::from(cells[index].into()).wrapping_sub(before + u64::from(self.costs[point]))
            <= self.slack.into()
    }
}

/// A piece's moves are in row-major order of their offsets, which a map from sources follows backwards.
pub(super) fn move_of(moves: &Moves, direction: Direction, point: usize) -> &Move {
    &moves.list()[if direction == Direction::Forward {
        moves.len() - 1 - point
    } else {
        point
    }]
}
