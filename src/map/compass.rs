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
    pub(super) fn each_by_compass(&self, at: Square, visit: impl FnMut(Square) -> bool) -> Option<()> {
        let compass = &self.compass;
        let (x, y) = (at.x.wrapping_sub(compass.first.x) as u32, at.y.wrapping_sub(compass.first.y) as u32);
        let Steps::Grid(Grid { cells, layout, .. }) = &self.steps else { return None };
        let start = (x < compass.size.0 && y < compass.size.1)
            .then(|| layout.start + y as usize * layout.stride + x as usize)?;
        match cells {
            Cells::Byte(cells) => self.glance(at, &cells[start..], visit),
            Cells::Narrow(cells) => self.glance(at, &cells[start..], visit),
            Cells::Wide(cells) => self.glance(at, &cells[start..], visit),
        }
    }

    #[inline(always)]
    fn glance<C: Cell>(&self, at: Square, near: &[C], mut visit: impl FnMut(Square) -> bool) -> Option<()> {
        let (compass, rules) = (&self.compass, self.rules());
        let Some(steps) = near[compass.centre as usize].steps() else { return Some(()) };
        for rank in 0..POINTS {
            let (other, cost) = (near[compass.places[rank] as usize].into(), u32::from(compass.costs[rank]));
            if other < steps && (cost == 0 || steps - other == cost) {
                let next =
                    Square::new(at.x + i32::from(compass.offsets[rank][0]), at.y + i32::from(compass.offsets[rank][1]));
                let is_next = if compass.doubtful >> rank & 1 == 0 {
                    rules.expands(next)
                } else {
                    self.confirms(rank, (next, other), (at, steps))
                };
                if is_next && !visit(next) {
                    break;
                }
            }
        }
        Some(())
    }

    #[inline(never)]
    fn confirms(&self, rank: usize, next: (Square, u32), at: (Square, u32)) -> bool {
        self.rules().leaps_to(ranked(&self.moves, self.direction, rank), next, at) && self.rules().labels(at.0)
    }
}
