//! The next steps of a leaper, read straight from a grid.

use core::num::NonZero;

use super::grid::Cells;
use super::{Cell, DistanceMap, Grid, Steps};
use crate::rules::{Direction, Rules};
use crate::{Board, Move, Moves, Square, Wrap};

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
    /// Whether every move takes one step and has no legs, and no move seems to end in a wall.
    is_simple: bool,
    has_dead_ends: bool,
}

impl Compass {
    /// A board that fits one word goes without: it is nearly all edge, and its map takes only nanoseconds.
    #[inline]
    pub(super) fn new(board: &Board, moves: &Moves, direction: Direction, steps: &Steps) -> Compass {
        match steps {
            Steps::Grid(grid) if grid.window.area() > LEAST_AREA => Compass::of_grid(board, moves, direction, grid),
            _ => Compass::default(),
        }
    }

    fn of_grid(board: &Board, moves: &Moves, direction: Direction, Grid { window, layout, .. }: &Grid) -> Compass {
        let facts = moves.facts();
        let inside = |len: i32, reach: u32| (len as u32).saturating_sub(reach.saturating_mul(2));
        let size = (inside(window.x.before_seam(), facts.reach.0), inside(window.y.before_seam(), facts.reach.1));
        let is_short = facts.reach.0.max(facts.reach.1) <= i8::MAX as u32;
        if facts.has_rides || moves.len() > POINTS || !is_short || size.0 == 0 || size.1 == 0 {
            return Compass::default();
        }
        let reach = (facts.reach.0 as i32, facts.reach.1 as i32);
        let centre = layout.distance(reach) as u32;
        let (mut places, mut offsets) = ([centre; POINTS], [[0; 2]; POINTS]);
        for rank in 0..moves.len() {
            let (dx, dy) = direction.opposite().offset(ranked(moves, direction, rank));
            places[rank] = layout.distance((reach.0 + dx, reach.1 + dy)) as u32;
            offsets[rank] = [dx as i8, dy as i8];
        }
        let first = Square::new(window.x.first + reach.0, window.y.first + reach.1);
        let is_simple = facts.is_plain() && !facts.has_costs() && board.costs().is_none();
        let has_dead_ends = Rules { board, direction }.has_dead_ends();
        Compass { first, size, centre, places, offsets, is_simple, has_dead_ends }
    }

    /// A source in a wall may have a head start that looks like the end of a move.
    pub(super) fn allow_for_head_starts(&mut self, has_walls: bool) {
        self.is_simple &= !has_walls;
    }

    /// The grid, and where the neighbourhood of a square starts in it, if the compass serves that square.
    #[inline(always)]
    fn locate<'a>(&self, steps: &'a Steps, at: Square) -> Option<(&'a Cells, usize)> {
        let (x, y) = (at.x.wrapping_sub(self.first.x) as u32, at.y.wrapping_sub(self.first.y) as u32);
        let Steps::Grid(Grid { cells, layout, .. }) = steps else { return None };
        (x < self.size.0 && y < self.size.1).then(|| (cells, layout.start + y as usize * layout.stride + x as usize))
    }

    #[inline(always)]
    fn toward(&self, at: Square, rank: usize) -> Square {
        let [dx, dy] = self.offsets[rank];
        Square::new(at.x + i32::from(dx), at.y + i32::from(dy))
    }

    /// The rank of the first move that leads to one step less.
    #[inline(always)]
    fn first_nearer<C: Cell>(&self, near: &[C]) -> Option<usize> {
        let nearer = C::new(near[self.centre as usize].steps()?.checked_sub(1)?);
        self.places.iter().position(|&place| near[place as usize] == nearer)
    }

    /// A bit for each move whose end holds the same as that of this rank.
    #[inline(always)]
    fn like<C: Cell>(&self, near: &[C], rank: usize) -> u32 {
        let cell = near[self.places[rank] as usize];
        self.places.iter().rfold(0, |marks, &place| 2 * marks + u32::from(near[place as usize] == cell))
    }

    /// The steps of the centre, and those of each move's end: `UNSEEN` for none.
    #[inline(always)]
    fn read<C: Cell>(&self, near: &[C]) -> (u32, [u32; POINTS]) {
        let mut others = [0; POINTS];
        others.iter_mut().zip(&self.places).for_each(|(other, &place)| *other = near[place as usize].to_wide());
        (near[self.centre as usize].to_wide(), others)
    }
}

/// A piece's moves are in row-major order of their offsets, which a map from sources follows backwards.
fn ranked(moves: &Moves, direction: Direction, rank: usize) -> &Move {
    &moves.list()[if direction == Direction::Forward { moves.len() - 1 - rank } else { rank }]
}

impl DistanceMap {
    /// [`next_step`](DistanceMap::next_step), in line for the usual square and piece.
    #[inline(always)]
    pub(super) fn first_next(&self, at: Square) -> Option<Square> {
        let compass = &self.compass;
        let Some((cells, start)) = compass.locate(&self.steps, at).filter(|_| compass.is_simple) else {
            return self.first_without_compass(at);
        };
        let rank = match cells {
            Cells::Byte(cells) => compass.first_nearer(&cells[start..]),
            Cells::Narrow(cells) => compass.first_nearer(&cells[start..]),
            Cells::Wide(cells) => compass.first_nearer(&cells[start..]),
        }?;
        let next = compass.toward(at, rank);
        if compass.has_dead_ends && !self.rules().expands(next) { self.first_after(at, rank) } else { Some(next) }
    }

    /// Goes on from a move that leads to one step less, but to a dead end.
    #[inline(never)]
    fn first_after(&self, at: Square, passed: usize) -> Option<Square> {
        let compass = &self.compass;
        let mut marks = match compass.locate(&self.steps, at)? {
            (Cells::Byte(cells), start) => compass.like(&cells[start..], passed),
            (Cells::Narrow(cells), start) => compass.like(&cells[start..], passed),
            (Cells::Wide(cells), start) => compass.like(&cells[start..], passed),
        };
        loop {
            marks &= marks - 1;
            let next = compass.toward(at, NonZero::new(marks)?.trailing_zeros() as usize);
            if self.rules().expands(next) {
                return Some(next);
            }
        }
    }

    /// On a flat board a leaper's moves are in order, so the first that fits is the answer.
    #[inline(never)]
    fn first_without_compass(&self, at: Square) -> Option<Square> {
        if self.moves.facts().has_rides
            || self.board.wrap() != Wrap::None
            || self.compass.locate(&self.steps, at).is_some()
        {
            return self.next_step_after(at, None);
        }
        let (search, steps) = (self.rules(), self.get(at)?);
        (0..self.moves.len()).find_map(|rank| {
            let mv = ranked(&self.moves, self.direction, rank);
            let (dx, dy) = self.direction.opposite().offset(mv);
            let next = Square::new(at.x.wrapping_add(dx), at.y.wrapping_add(dy));
            let found = self.get(next).filter(|&found| found < steps)?;
            (search.labels(at) && self.fits(mv, (next, found), (at, steps))).then_some(next)
        })
    }

    /// Whether a leap's legs are free, and its steps add up.
    #[inline(always)]
    fn fits(&self, mv: &Move, next: (Square, u32), at: (Square, u32)) -> bool {
        self.leads_to(mv, next, at) && (mv.legs().is_empty() || self.rules().reversed().hop(mv, at.0).is_some())
    }

    /// Shows `visit` the next steps in row-major order while it returns `true`, unless the compass does not serve `at`.
    /// One comes twice if two moves lead to it.
    #[inline(always)]
    pub(super) fn each_by_compass(&self, at: Square, mut visit: impl FnMut(Square) -> bool) -> Option<()> {
        let (compass, search) = (&self.compass, self.rules());
        let (steps, others) = match compass.locate(&self.steps, at)? {
            (Cells::Byte(cells), start) => compass.read(&cells[start..]),
            (Cells::Narrow(cells), start) => compass.read(&cells[start..]),
            (Cells::Wide(cells), start) => compass.read(&cells[start..]),
        };
        if steps == u32::UNSEEN || !search.labels(at) {
            return Some(());
        }
        // The rules are asked only about moves that lead to fewer steps.
        let mut marks = others.iter().rfold(0, |marks, &other| 2 * marks + u32::from(other < steps));
        while marks != 0 {
            let rank = marks.trailing_zeros() as usize;
            marks &= marks - 1;
            let (mv, next) = (ranked(&self.moves, self.direction, rank), compass.toward(at, rank));
            if self.fits(mv, (next, others[rank]), (at, steps)) && !visit(next) {
                break;
            }
        }
        Some(())
    }
}
