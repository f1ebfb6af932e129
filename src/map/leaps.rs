//! The next steps of a leaper, read straight from a grid.

use super::grid::Cells;
use super::{Cell, DistanceMap, Grid, Steps};
use crate::moves::Offset;
use crate::rules::Direction;
use crate::{Move, Square};

/// The next steps of one square, in row-major order. One comes twice if two moves lead to it.
///
/// Which move fits is as good as random, so a branch for each would be mispredicted. Instead one pass without branches
/// marks the moves whose cells hold fewer steps, and the rules are asked only about those. The first is nearly always
/// right.
pub(super) struct Leaps<'a> {
    map: &'a DistanceMap,
    grid: &'a Grid,
    at: Square,
    steps: u32,
    /// Bit `k` is for the `k`th move in row-major order of the squares that they lead to.
    marked: u64,
}

impl DistanceMap {
    /// `None` for riders, for sparse maps, and where a move may cross a seam, which upsets the order.
    #[inline(always)]
    pub(super) fn leaps(&self, at: Square) -> Option<Leaps<'_>> {
        let (Steps::Grid(grid), facts, moves) = (&self.steps, self.moves.facts(), self.moves.list()) else {
            return None;
        };
        let (x, y) = grid.before_seams(at)?;
        if facts.has_rides || moves.len() > 64 || self.is_near_seam(at) {
            return None;
        }
        let (index, stride) = (grid.layout.start + y * grid.layout.stride + x, grid.layout.stride);
        let (steps, marked) = match &grid.cells {
            Cells::Byte(cells) => mark(cells, index, stride, moves, self.direction),
            Cells::Narrow(cells) => mark(cells, index, stride, moves, self.direction),
            Cells::Wide(cells) => mark(cells, index, stride, moves, self.direction),
        };
        Some(Leaps { map: self, grid, at, steps, marked })
    }

    /// Whether one hop to or from a square of the board, or one of its legs, may cross a seam.
    #[inline(always)]
    pub(super) fn is_near_seam(&self, at: Square) -> bool {
        let (wrap, span) = (self.board.wrap(), self.moves.facts().span);
        let is_near = |at: i32, side: i32, span: u32| (at.min(side - 1 - at) as u32) < span;
        (wrap.joins_x() && is_near(at.x, self.width(), span.0))
            || (wrap.joins_y() && is_near(at.y, self.height(), span.1))
    }
}

/// The steps of a cell, and the moves that may lead to fewer. One that leaves a row may be marked by mistake.
#[inline(always)]
fn mark<C: Cell>(cells: &[C], index: usize, stride: usize, moves: &[Move], search: Direction) -> (u32, u64) {
    let Some(&own) = cells.get(index).filter(|&&own| own != C::UNSEEN) else { return (0, 0) };
    let distance = |(dx, dy): Offset| (dy as usize).wrapping_mul(stride).wrapping_add(dx as usize);
    let add = |marked: u64, other: usize| 2 * marked + u64::from(cells.get(other).is_some_and(|&other| other < own));
    let marked = match search {
        Direction::Forward => moves.iter().fold(0, |marked, mv| add(marked, index.wrapping_sub(distance(mv.offset)))),
        Direction::Backward => moves.iter().rfold(0, |marked, mv| add(marked, index.wrapping_add(distance(mv.offset)))),
    };
    (own.into(), marked)
}

impl Iterator for Leaps<'_> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let Leaps { map, grid, at, steps, .. } = *self;
        let (search, moves) = (map.rules(), map.moves.list());
        while self.marked != 0 {
            let rank = self.marked.trailing_zeros() as usize;
            self.marked &= self.marked - 1;
            let mv = &moves[if map.direction == Direction::Forward { moves.len() - 1 - rank } else { rank }];
            if let Some(other) = search.reversed().hop(mv, at)
                && grid.get(other).is_some_and(|found| map.leads_to(mv, (other, found), (at, steps)))
                && search.labels(at)
            {
                return Some(other);
            }
        }
        None
    }
}
