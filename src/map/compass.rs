//! Where the next steps of a leaper lie in a grid, so that a glance at each cell finds them.

use super::{DistanceMap, Grid, Steps};
use crate::cell::{Cell, Cells};
use crate::features::{BARS, EXTRAS, RIDES, SQUARE_COSTS, UNWEIGHTED, WEIGHTS};
use crate::rules::{Direction, Rules};
use crate::{Move, Moves, Square};

const POINTS: usize = 8;

/// For a smaller grid, working out a compass would add a tenth to the time of the search.
const LEAST_AREA: u64 = 256;

/// Which cells the moves of a leaper lead to, in row-major order.
///
/// A square's *neighbourhood* is the grid's cells from the top left corner of all that one move reaches. Each move
/// leads to the same place in every neighbourhood.
///
/// ```text
///    0  1  2  .  .  .  .     A king in a grid with a stride of 7: the square is at 8.
///    7  8  9  .  .  .  .
///   14 15 16
/// ```
#[derive(Clone, Default)]
pub(super) struct Compass {
    /// The rectangle that it serves, which is empty if it serves none. No move from there leaves the grid or crosses a
    /// seam.
    first: Square,
    size: (u32, u32),
    centre: u32,
    /// Moves that the piece lacks lead to the centre, which is never next.
    places: [u32; POINTS],
    offsets: [[i8; 2]; POINTS],
    /// The steps of each move, or 0 for all if they depend on the square.
    costs: [u16; POINTS],
    /// A bit for each move that the rule book has to confirm, even if the steps add up.
    doubtful: u8,
}

impl Compass {
    #[inline]
    pub(super) fn new(rules: Rules<'_>, moves: &Moves, steps: &Steps) -> Compass {
        match steps {
            Steps::Grid(grid) if grid.window.area() > LEAST_AREA => Compass::of_grid(rules, moves, grid),
            _ => Compass::default(),
        }
    }

    fn of_grid(rules: Rules<'_>, moves: &Moves, Grid { window, layout, .. }: &Grid) -> Compass {
        let (reach, features) = (moves.facts().reach, rules.features);
        let inside = |len: i32, reach: u32| (len as u32).saturating_sub(reach.saturating_mul(2));
        let size = (inside(window.x.before_seam(), reach.0), inside(window.y.before_seam(), reach.1));
        let is_short = reach.0.max(reach.1) <= i8::MAX as u32;
        let supported = UNWEIGHTED.without(RIDES) | WEIGHTS;
        if !features.are_among(supported) || moves.len() > POINTS || !is_short || size.0 == 0 || size.1 == 0 {
            return Compass::default();
        }
        let (reach, is_even) = ((reach.0 as i32, reach.1 as i32), !features.has_any(SQUARE_COSTS | EXTRAS));
        let (first, centre) =
            (Square::new(window.x.first + reach.0, window.y.first + reach.1), layout.distance(reach) as u32);
        let mut compass = Compass {
            first,
            size,
            centre,
            places: [centre; POINTS],
            costs: [is_even.into(); POINTS],
            ..Compass::default()
        };
        for rank in 0..moves.len() {
            let mv = ranked(moves, rules.direction, rank);
            let (dx, dy) = rules.direction.opposite().offset(mv);
            compass.places[rank] = layout.distance((reach.0 + dx, reach.1 + dy)) as u32;
            compass.offsets[rank] = [dx as i8, dy as i8];
            compass.costs[rank] *= mv.cost;
            compass.doubtful |= u8::from(!is_even || features.has_any(BARS) || !mv.legs().is_empty()) << rank;
        }
        compass
    }

    /// A source in a wall may have a head start that looks like the end of a move.
    pub(super) fn allow_for_head_starts(&mut self) {
        self.doubtful = u8::MAX;
    }

    /// The steps of the centre of a neighbourhood, and a bit for each move that may lead to a next step.
    #[inline(always)]
    fn glance<C: Cell>(&self, near: &[C]) -> (u32, u32) {
        let (steps, mut marks) = (near[self.centre as usize].to_wide(), 0);
        for (&place, &cost) in self.places.iter().zip(&self.costs).rev() {
            let other = u64::from(near[place as usize].to_wide());
            marks = 2 * marks
                + u32::from(if self.costs[0] == 0 {
                    other < steps.into()
                } else {
                    other + u64::from(cost) == steps.into()
                });
        }
        (steps, if steps == u32::UNSEEN { 0 } else { marks })
    }
}

/// A piece's moves are in row-major order of their offsets, which a map from sources follows backwards.
#[inline(always)]
fn ranked(moves: &Moves, direction: Direction, rank: usize) -> &Move {
    &moves.list()[if direction == Direction::Forward { moves.len() - 1 - rank } else { rank }]
}

impl DistanceMap {
    /// Shows `visit` the next steps in row-major order while it returns `true`, unless the compass does not serve `at`.
    /// One comes twice if two moves lead to it.
    #[inline(always)]
    pub(super) fn each_by_compass(&self, at: Square, mut visit: impl FnMut(Square) -> bool) -> Option<()> {
        let (compass, rules) = (&self.compass, self.rules());
        let (x, y) = (at.x.wrapping_sub(compass.first.x) as u32, at.y.wrapping_sub(compass.first.y) as u32);
        let Steps::Grid(Grid { cells, layout, .. }) = &self.steps else { return None };
        let start = (x < compass.size.0 && y < compass.size.1)
            .then(|| layout.start + y as usize * layout.stride + x as usize)?;
        let (steps, mut marks) = match cells {
            Cells::Byte(cells) => compass.glance(&cells[start..]),
            Cells::Narrow(cells) => compass.glance(&cells[start..]),
            Cells::Wide(cells) => compass.glance(&cells[start..]),
        };
        while marks != 0 {
            let rank = marks.trailing_zeros() as usize % POINTS;
            let next =
                Square::new(at.x + i32::from(compass.offsets[rank][0]), at.y + i32::from(compass.offsets[rank][1]));
            let is_next = if compass.doubtful >> rank & 1 == 0 {
                rules.expands(next)
            } else {
                self.confirms(rank, next, (at, steps))
            };
            if is_next && !visit(next) {
                break;
            }
            marks &= marks - 1;
        }
        Some(())
    }

    #[inline(never)]
    fn confirms(&self, rank: usize, next: Square, at: (Square, u32)) -> bool {
        let (rules, mv) = (self.rules(), ranked(&self.moves, self.direction, rank));
        rules.labels(at.0) && self.get(next).is_some_and(|found| rules.leaps_to(mv, (next, found), at))
    }
}
