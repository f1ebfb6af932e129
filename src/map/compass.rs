//! Where the next steps of a leaper lie among cells in rows, so that a glance at each cell finds them.

use super::runs::Run;
use crate::cell::Cell;
use crate::features::{BARS, EXTRAS, LINKS, RIDES, SQUARE_COSTS, UNWEIGHTED, WEIGHTS};
use crate::moves::Offset;
use crate::rules::{Direction, Rules};
use crate::{Move, Moves};

pub(super) const POINTS: usize = 8;

/// Which cells the moves of a leaper lead to. Its *points* are those moves, in row-major order.
///
/// A square's *neighbourhood* is the cells from the top left corner of all that one move reaches. Each move leads to the
/// same place in every neighbourhood.
///
/// ```text
///    0  1  2  .  .  .  .     A king in rows of 7: the square is at 8.
///    7  8  9  .  .  .  .
///   14 15 16
/// ```
#[derive(Clone, Default)]
pub(crate) struct Compass {
    /// `None` if it serves no square.
    pub(super) reach: Option<(u32, u32)>,
    centre: u32,
    /// Points that the piece lacks lead to the centre, which is never next.
    places: [u32; POINTS],
    offsets: [[i8; 2]; POINTS],
    /// The steps of each move are at least these, and at most `slack` more.
    costs: [u16; POINTS],
    slack: u32,
    /// A bit for each point that the rule book has to confirm, even if the steps add up.
    pub(super) doubtful: u8,
}

impl Compass {
    /// For rows that lie `stride` apart.
    pub(crate) fn new(rules: Rules<'_>, moves: &Moves, stride: usize) -> Compass {
        let (reach, features) = (moves.facts().reach, rules.features);
        let is_short = reach.0.max(reach.1) <= i8::MAX as u32;
        if !features.are_among(UNWEIGHTED.without(RIDES) | WEIGHTS | LINKS) || moves.len() > POINTS || !is_short {
            return Compass::default();
        }
        let place = |(dx, dy): Offset| {
            let (x, y) = (reach.0.wrapping_add_signed(dx), reach.1.wrapping_add_signed(dy));
            y.wrapping_mul(stride as u32).wrapping_add(x)
        };
        let mut compass = Compass {
            reach: Some(reach),
            centre: place((0, 0)),
            places: [place((0, 0)); POINTS],
            costs: [1; POINTS],
            slack: if features.has_any(SQUARE_COSTS | EXTRAS) { u32::MAX } else { 0 },
            doubtful: if features.has_any(SQUARE_COSTS | EXTRAS | BARS) { u8::MAX } else { 0 },
            ..Compass::default()
        };
        for point in 0..moves.len() {
            let mv = move_of(moves, rules.direction, point);
            let (dx, dy) = rules.direction.opposite().offset(mv);
            (compass.places[point], compass.offsets[point]) = (place((dx, dy)), [dx as i8, dy as i8]);
            compass.costs[point] = mv.cost;
            compass.doubtful |= u8::from(!mv.legs().is_empty()) << point;
        }
        compass
    }

    #[inline(always)]
    pub(super) fn offset(&self, point: usize) -> Offset {
        (self.offsets[point][0].into(), self.offsets[point][1].into())
    }

    /// The steps of the square in the middle of a neighbourhood, or 0 if it has none.
    #[inline(always)]
    pub(super) fn steps(&self, near: Run<'_>) -> u32 {
        near.wide_cell(self.centre as usize).steps().unwrap_or(0)
    }

    /// The steps at a point of a neighbourhood, if its move may make them up to `steps`.
    #[inline(always)]
    pub(super) fn before(&self, near: Run<'_>, point: usize, steps: u32) -> Option<u32> {
        let before = near.wide_cell(self.places[point] as usize);
        let more = u64::from(steps).wrapping_sub(u64::from(before) + u64::from(self.costs[point]));
        (more <= self.slack.into()).then_some(before)
    }
}

/// A piece's moves are in row-major order of their offsets, which a map from sources follows backwards.
#[inline(always)]
pub(super) fn move_of(moves: &Moves, direction: Direction, point: usize) -> &Move {
    &moves.list()[if direction == Direction::Forward { moves.len() - 1 - point } else { point }]
}
