//! Walks back through the layers of a sweep, from its goal to its start.
//!
//! A leap leads back from a square of layer `k` if its other end is in layer `k` less the leap's
//! reduced cost. Every such walk is a shortest route.

use alloc::vec::Vec;

use super::Found;
use super::facet::Leap;
use crate::moves::Offset;
use crate::rules::Order;
use crate::{Result, Square, limits};

/// A square of a layer, or the difference that a leap makes to one.
#[derive(Clone, Copy)]
struct Position {
    /// The index of the first word of its line.
    line: isize,
    v: i32,
    layer: u32,
    on_board: Offset,
}

impl Position {
    fn square(self) -> Square {
        self.on_board.into()
    }
}

impl Found<'_> {
    #[inline(always)]
    fn difference(&self, leap: Leap) -> Position {
        let (du, dv) = leap.offset();
        let in_layer = du as isize * self.layers.area.width as isize;
        Position {
            line: in_layer + leap.cost as isize * self.layers.stride as isize,
            v: dv,
            layer: leap.cost.into(),
            on_board: self.facet.axes.board_offset((du, dv)),
        }
    }

    /// Where a leap leads back to, if it does. A square outside the area has a bit that is never
    /// set.
    #[inline(always)]
    fn before(&self, at: Position, leap: Position) -> Option<Position> {
        let before = Position {
            line: at.line - leap.line,
            v: at.v - leap.v,
            layer: at.layer.checked_sub(leap.layer)?,
            on_board: (
                at.on_board.0 - leap.on_board.0,
                at.on_board.1 - leap.on_board.1,
            ),
        };
        let area = &self.layers.area;
        let bit = before.v - area.first.1;
        let word = self.words[(before.line + area.words_in(bit)) as usize];
        (word.wrapping_shr(bit as u32) & 1 == 1).then_some(before)
    }

    /// The squares from the goal to the start. `choose` gives the position before each.
    #[inline(always)]
    fn walk(&self, mut choose: impl FnMut(Position) -> Option<Position>) -> Result<Vec<Square>> {
        let (layers, goal) = (&self.layers, self.facet.goal);
        let (line, _) = layers.area.place((goal.0, layers.area.first.1));
        let mut at = Position {
            line: layers.start_of(layers.last) as isize + line,
            v: goal.1,
            layer: layers.last,
            on_board: self.facet.axes.square(goal).into(),
        };
        let mut squares = limits::filled(self.moves() as usize + 1, at.square())?;
        for square in &mut squares[1..] {
            at = choose(at).expect("some leap has led to each square of a layer");
            *square = at.square();
        }
        debug_assert_eq!(at.square(), self.facet.axes.square((0, 0)));
        Ok(squares)
    }

    /// The squares of a shortest route from the start to the goal. It repeats its last leap where
    /// it can, unless that strays farther from the start's row or column than the goal is.
    pub(crate) fn route(&self) -> Result<Vec<Square>> {
        let free = self.facet.free_leaps();
        let between_ends = 0..=self.facet.goal.1;
        // A facet has two leaps, of which at most one runs along a line.
        let mut last = self.difference(free[0]);
        let mut squares = self.walk(|at| {
            let v = at.v - last.v;
            if (between_ends.contains(&v) || v.abs() <= at.v.abs())
                && let Some(before) = self.before(at, last)
            {
                return Some(before);
            }
            for leaps in [free, self.facet.leaps()] {
                for &leap in leaps {
                    last = self.difference(leap);
                    if let Some(before) = self.before(at, last) {
                        return Some(before);
                    }
                }
            }
            None
        })?;
        squares.reverse();
        Ok(squares)
    }

    /// The first shortest path in an order, from the goal to the start. The sweep must have run
    /// backwards, and have wanted ties.
    pub(crate) fn first_path(&self, order: Order) -> Result<Vec<Square>> {
        let end = self.facet.axes.square((0, 0));
        self.walk(|at| {
            let leaps = self.facet.leaps().iter();
            let mut options = leaps.filter_map(|&leap| self.before(at, self.difference(leap)));
            if order == Order::RowMajor {
                // That is the order of the leaps.
                return options.next();
            }
            options.min_by_key(|next| order.key(self.board, at.square(), next.square(), end))
        })
    }
}
