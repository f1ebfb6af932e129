//! The side of the hull of a piece's leaps that faces the goal, and each leap's reduced cost.
//!
//! ```text
//!    v  . 3 . 1 |        The knight's leaps from S, toward a goal far along +u. The facet is the
//!    ↑  4 . . . 0        line u = 2. Each leap is labelled with its reduced cost, 2 − du.
//!       . . S . |  → u
//!       4 . . . 0        A route of n moves to (u, v) has a reduced cost of 2n − u.
//!       . 3 . 1 |
//! ```

use core::hint::select_unpredictable;

use super::axes::Axes;
use super::{MAX_GAP, Sweep};
use crate::board::ones;
use crate::moves::Offset;

/// The most leaps of a piece.
pub(super) const MAX_LEAPS: usize = 32;

/// The most free leaps that lead to a later line.
pub(super) const MAX_FREE: usize = 8;

/// A leap in `u` and `v`, as the search takes it.
#[derive(Clone, Copy, Default)]
pub(super) struct Leap {
    du: i8,
    dv: i8,
    /// Its reduced cost, in layers.
    pub(super) cost: u16,
}

impl Leap {
    /// The one free leap that may stay on its line.
    pub(super) const ALONG_LINE: Leap = Leap {
        du: 0,
        dv: 1,
        cost: 0,
    };

    #[inline(always)]
    pub(super) fn offset(self) -> Offset {
        (self.du.into(), self.dv.into())
    }
}

#[derive(Default)]
pub(super) struct Facet {
    pub(super) axes: Axes,
    /// As `(u, v)`.
    pub(super) goal: Offset,
    /// The longest leap along `u`, and along `v`.
    pub(super) reach: Offset,
    /// Whether every leap changes the colour of the piece's square.
    pub(super) changes_colour: bool,
    /// Whether [`Leap::ALONG_LINE`] is a free leap of the piece.
    pub(super) runs_along_lines: bool,
    /// A route of `n` moves to the goal has a reduced cost of `n × per_move − to_goal`.
    per_move: u32,
    to_goal: u32,
    /// The base-2 logarithm of the reduced cost of one layer.
    layer_bits: u32,
    leaps: [Leap; MAX_LEAPS],
    leap_count: usize,
    free: [Leap; MAX_FREE],
    free_count: usize,
    free_by_lines: [u8; 3],
}

#[inline(always)]
fn dot(a: Offset, b: Offset) -> i32 {
    a.0 * b.0 + a.1 * b.1
}

impl Facet {
    /// Becomes the facet of a sweep, in place since it is large. Returns `false` if there is none
    /// whose free leaps all advance along one axis.
    pub(super) fn face_goal(&mut self, sweep: &Sweep<'_>) -> bool {
        let columns = sweep.start.x.abs_diff(sweep.goal.x);
        let rows = sweep.start.y.abs_diff(sweep.goal.y);
        // Along the longer axis, a strip is widest.
        columns.max(rows) <= MAX_GAP
            && [rows > columns, rows <= columns]
                .into_iter()
                .any(|is_transposed| self.face_goal_along(sweep, is_transposed))
    }

    #[inline(always)]
    fn face_goal_along(&mut self, sweep: &Sweep<'_>, is_transposed: bool) -> bool {
        let facts = sweep.moves.facts();
        self.axes = Axes::new(sweep.start, sweep.goal, is_transposed);
        self.goal = self.axes.of_square(sweep.goal);
        self.reach = self
            .axes
            .by_axis((facts.reach.0 as i32, facts.reach.1 as i32));
        self.changes_colour = facts.changes_colour;
        self.leap_count = sweep.moves.len();
        for (leap, mv) in self.leaps.iter_mut().zip(sweep.moves) {
            let (du, dv) = self.axes.of_offset(sweep.direction.offset(mv));
            (leap.du, leap.dv) = (du as i8, dv as i8);
        }
        let Some((normal, per_move)) = self.side_toward_goal() else {
            return false;
        };
        self.per_move = per_move as u32;
        self.to_goal = dot(normal, self.goal) as u32;
        self.price_leaps(normal);
        self.list_free_leaps()
    }

    /// The side of the hull that the ray to the goal leaves it by, as `(normal, height)`: no leap's
    /// product with `normal` is greater than `height`. `None` if the ray misses the hull.
    ///
    /// This is the simplex method. It keeps a leap on either side of the ray, and while some leap
    /// lies beyond the line through the two, that one replaces the one on its side.
    #[inline(always)]
    fn side_toward_goal(&self) -> Option<(Offset, i32)> {
        let (u, v) = self.goal;
        // A leap on the ray counts as left of it, unless the ray is the `u` axis. Of the two sides
        // that meet at such a leap, that picks the one whose free leaps advance along `u`.
        let is_left = |leap: Offset| u * leap.1 - v * leap.0 + i32::from(v > 0) > 0;
        // Which leap is farthest is unpredictable. With its index in the low bits of a product, a
        // plain maximum finds it without a branch.
        let ranked = |direction: Offset| {
            let leaps = self.leaps().iter().map(|leap| leap.offset()).zip(0..);
            leaps.map(move |(leap, index)| (leap, dot(leap, direction) * MAX_LEAPS as i32 + index))
        };
        let leap_of = |rank: i32| self.leaps[rank as usize % MAX_LEAPS].offset();

        let (mut left, mut right) = (i32::MIN, i32::MIN);
        for (leap, rank) in ranked(self.goal) {
            let (if_left, if_right) =
                select_unpredictable(is_left(leap), (rank, i32::MIN), (i32::MIN, rank));
            left = left.max(if_left);
            right = right.max(if_right);
        }
        if left.min(right) == i32::MIN {
            return None;
        }
        let (mut left, mut right) = (leap_of(left), leap_of(right));
        loop {
            let normal = (left.1 - right.1, right.0 - left.0);
            let height = dot(normal, left);
            let farthest = leap_of(ranked(normal).fold(i32::MIN, |most, (_, rank)| most.max(rank)));
            if dot(normal, farthest) == height {
                return (height > 0).then_some((normal, height));
            } else if is_left(farthest) {
                left = farthest;
            } else {
                right = farthest;
            }
        }
    }

    /// Gives each leap its reduced cost. A power of two that all costs share is taken out, since it
    /// would only add empty layers.
    #[inline(always)]
    fn price_leaps(&mut self, normal: Offset) {
        let leaps = &mut self.leaps[..self.leap_count];
        let mut all_bits = 0;
        for leap in leaps.iter_mut() {
            leap.cost = (self.per_move as i32 - dot(normal, leap.offset())) as u16;
            all_bits |= leap.cost;
        }
        // If every leap is free, all bits are 0, and the remainder takes nothing out.
        self.layer_bits = all_bits.trailing_zeros() % u16::BITS;
        for leap in leaps {
            leap.cost >>= self.layer_bits;
        }
    }

    /// Returns `false` unless one pass over the lines can make all the free leaps.
    #[inline(always)]
    fn list_free_leaps(&mut self) -> bool {
        self.free_count = 0;
        self.free_by_lines = [0; 3];
        self.runs_along_lines = false;
        let add_bit = |bits: u64, leap: &Leap| 2 * bits + u64::from(leap.cost == 0);
        for index in ones(self.leaps().iter().rfold(0, add_bit)) {
            let leap = self.leaps[index % MAX_LEAPS];
            if leap.offset() == Leap::ALONG_LINE.offset() {
                self.runs_along_lines = true;
            } else if leap.du > 0 && self.free_count < MAX_FREE {
                self.free[self.free_count] = leap;
                self.free_count += 1;
                self.free_by_lines[leap.du.min(3) as usize - 1] += 1;
            } else {
                return false;
            }
        }
        // One round of insertion sort for each leap, without a branch on its key.
        let key = |leap: Leap| i32::from(leap.du) * 16 + i32::from(leap.dv).abs();
        for last in 1..self.free_count {
            for index in (0..last).rev() {
                let (a, b) = (self.free[index], self.free[index + 1]);
                (self.free[index], self.free[index + 1]) =
                    select_unpredictable(key(a) <= key(b), (a, b), (b, a));
            }
        }
        true
    }

    /// All leaps, in the order of the piece's moves.
    #[inline(always)]
    pub(super) fn leaps(&self) -> &[Leap] {
        &self.leaps[..self.leap_count]
    }

    /// How many free leaps lead one line on, two lines on, and farther.
    #[inline(always)]
    pub(super) fn free_by_lines(&self) -> [u8; 3] {
        self.free_by_lines
    }

    /// The free leaps that lead to a later line, by `du` and then by `|dv|`.
    #[inline(always)]
    pub(super) fn free_leaps(&self) -> &[Leap] {
        &self.free[..self.free_count]
    }

    /// No route to the goal has fewer moves.
    pub(super) fn least_moves(&self) -> u32 {
        let moves = self.to_goal.div_ceil(self.per_move);
        let has_other_parity = (moves ^ (self.goal.0 + self.goal.1) as u32) & 1;
        moves + (has_other_parity & u32::from(self.changes_colour))
    }

    /// The moves of a route that reaches the goal in this layer.
    pub(super) fn moves_of(&self, layer: u32) -> u32 {
        ((layer << self.layer_bits) + self.to_goal) / self.per_move
    }

    /// The last layer in which a route of at most `moves` moves reaches the goal.
    pub(super) fn last_layer(&self, moves: u32) -> u32 {
        debug_assert!(moves >= self.least_moves());
        (moves.saturating_mul(self.per_move) - self.to_goal) >> self.layer_bits
    }

    /// How many layers a detour of this many moves takes.
    pub(super) fn layers_for(&self, moves: u32) -> u32 {
        (moves * self.per_move) >> self.layer_bits
    }
}
