//! Whether a search for goals should jump.
//!
//! Among walls alone, jump point search beats the blocks several times over on a long route. It
//! loses to them among changing costs, and among scattered walls, each of which stops a jump. A few
//! samples of the straight way tell these apart. Where they mislead, the jumps soon spend their
//! budget.

use super::Strategy;
use super::answer::Want;
use crate::board::{Corner, TILE_SIDE};
use crate::engine::Job;
use crate::features::{EXTRAS, SQUARE_COSTS};
use crate::rules::GoalBoxes;
use crate::{Board, Square};

/// A way is *long* if it spans more than this many columns or rows. On a board with costs, a
/// shorter one is left to the blocks. See the rows "patches" in `benches/ratios`.
const MAX_SHORT_WAY: u32 = 32;

/// Jumps read whole stretches of the board, whatever the limit on steps. In a smaller range than
/// this they could take longer than filling it does.
const MIN_AREA_OF_A_RANGE: u64 = 256 * 256;

/// The squares of a way whose costs are compared, and the most tiles in which lone walls are
/// counted.
const COST_SAMPLES: u32 = 8;
const MAX_TILE_SAMPLES: u32 = 4;

/// The straight way from a job's first seed to the nearest box of its goals.
#[derive(Clone, Copy)]
pub(super) struct Way {
    start: Square,
    end: Square,
    /// The greater of its columns and its rows.
    length: u32,
}

impl Way {
    /// `None` if there are so many goals that they share one box, and that box holds the seed.
    pub(super) fn of(board: &Board, start: Square, goals: &[Square]) -> Option<Way> {
        let boxes = GoalBoxes::around(goals, start);
        let ways = boxes.as_slice().iter().map(|goal| {
            let (x, y) = goal.gap(board, start);
            Way {
                start,
                end: goal.first,
                length: x.max(y),
            }
        });
        ways.min_by_key(|way| way.length)
    }

    pub(super) fn is_long(self) -> bool {
        self.length > MAX_SHORT_WAY
    }

    /// The middles of `count` equal parts of it.
    fn samples(self, count: u32) -> impl Iterator<Item = Square> {
        let along = move |from: i32, to: i32, part: u32| {
            from + (i64::from(to - from) * i64::from(2 * part + 1) / i64::from(2 * count)) as i32
        };
        let Way { start, end, .. } = self;
        (0..count)
            .map(move |part| Square::new(along(start.x, end.x, part), along(start.y, end.y, part)))
    }

    /// How many of its samples cost more than the board's cheapest square.
    fn costly_samples(self, board: &Board) -> usize {
        let floor = self
            .samples(COST_SAMPLES)
            .filter(|&at| board.is_landable(at));
        floor
            .filter(|&at| board.cost_of(at) > board.least_cost())
            .count()
    }

    /// Whether the tiles along it have more than one lone wall each, which is 4 in 1,000 squares.
    /// See the rows "3% walls" and "dense noise".
    fn seems_noisy(self, board: &Board) -> bool {
        let tiles = (self.length / TILE_SIDE as u32).clamp(1, MAX_TILE_SAMPLES);
        let lone_walls = self.samples(tiles).map(|at| lone_walls_around(board, at));
        lone_walls.sum::<u32>() > tiles
    }
}

impl Strategy<'_> {
    pub(super) fn suits_jumps(&self, job: &Job<'_>, want: Want, way: Way) -> bool {
        let board = job.rules.board;
        // Landmarks lead the jumps through a few swamps.
        let has_few_costs = || match way.costly_samples(board) {
            0 => true,
            costly => costly <= COST_SAMPLES as usize / 2 && self.has_landmarks_for(board),
        };
        // Jumps leave out the squares of all shortest paths but one, so they cannot find the first
        // path in an order.
        self.walker().is_some_and(|walker| walker.can_jump())
            && want.order().is_none()
            && !board.is_huge()
            && (job.window.is_whole() || job.window.area() >= MIN_AREA_OF_A_RANGE)
            && (!job.has(SQUARE_COSTS | EXTRAS) || (way.is_long() && has_few_costs()))
            && !way.seems_noisy(board)
    }

    /// Whether jumps should go before the sweep. With landmarks they take about as long as a sweep
    /// does, and a sweep often fails among rooms.
    pub(super) fn jumps_first(&self, job: &Job<'_>, want: Want) -> bool {
        self.kept.prepared.is_some()
            && Way::of(self.board, job.seeds[0].at, job.goals)
                .is_some_and(|way| way.is_long() && self.suits_jumps(job, want, way))
            && self.has_landmarks_for(job.rules.board)
    }

    /// After an edit this compares the board with the prepared one, so it is best asked last.
    fn has_landmarks_for(&self, board: &Board) -> bool {
        let prepared = self.kept.prepared.as_ref();
        prepared.is_some_and(|prepared| prepared.has_landmarks_for(board))
    }
}

/// How many walls of the tile around a square have floor on all four sides.
fn lone_walls_around(board: &Board, middle: Square) -> u32 {
    let half = TILE_SIDE as i32 / 2;
    let floor = board.tile_without(board.unlandable(), Corner::at(middle).minus((half, half)));
    let lone_walls = |columns: &[u16]| {
        let own = columns[1];
        (!own & columns[0] & columns[2] & own << 1 & own >> 1).count_ones()
    };
    floor.windows(3).map(lone_walls).sum()
}
