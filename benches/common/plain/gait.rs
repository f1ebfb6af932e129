//! Moves as constant offsets on the padded grid. Each piece gets loops of its own from the compiler.

use super::grid::WALL;
use crate::common::piece::Offset;

pub trait Gait: Copy {
    /// Shows `visit` the labels, and the index, offset and price of each move from `at`. The move may end on a wall.
    fn each_move(
        self,
        labels: &mut [u32],
        stride: usize,
        at: usize,
        visit: impl FnMut(&mut [u32], usize, Offset, u32),
    );

    /// The steps to a square so far away along each axis, on an open board without costs.
    fn open_distance(self, x: u32, y: u32) -> u32;
}

#[inline(always)]
fn shift(stride: usize, at: usize, (dx, dy): Offset) -> usize {
    at.wrapping_add_signed(dy as isize * stride as isize + dx as isize)
}

macro_rules! leaper {
    ($name:ident, [$($leap:expr),*], |$x:ident, $y:ident| $distance:expr) => {
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Gait for $name {
            #[inline(always)]
            fn each_move(
                self,
                labels: &mut [u32],
                stride: usize,
                at: usize,
                mut visit: impl FnMut(&mut [u32], usize, Offset, u32),
            ) {
                $(visit(labels, shift(stride, at, $leap), $leap, 1);)*
            }

            #[inline(always)]
            fn open_distance(self, $x: u32, $y: u32) -> u32 {
                $distance
            }
        }
    };
}

leaper!(Wazir, [(0, -1), (-1, 0), (1, 0), (0, 1)], |x, y| x + y);
leaper!(
    King,
    [
        (-1, -1),
        (0, -1),
        (1, -1),
        (-1, 0),
        (1, 0),
        (-1, 1),
        (0, 1),
        (1, 1)
    ],
    |x, y| x.max(y)
);
leaper!(
    Knight,
    [
        (-1, -2),
        (1, -2),
        (-2, -1),
        (2, -1),
        (-2, 1),
        (2, 1),
        (-1, 2),
        (1, 2)
    ],
    |x, y| knight_distance(x, y)
);

/// The knight's exact distance on the endless open board.
#[inline(always)]
pub fn knight_distance(x: u32, y: u32) -> u32 {
    let bound = x.max(y).div_ceil(2).max((x + y).div_ceil(3));
    bound + (bound + x + y) % 2 + if x + y == 1 || (x, y) == (2, 2) { 2 } else { 0 }
}

/// A king that cuts no corners. A diagonal costs from one to two straight moves.
#[derive(Clone, Copy)]
pub struct Octile {
    pub straight: u32,
    pub diagonal: u32,
}

impl Gait for Octile {
    #[inline(always)]
    fn each_move(
        self,
        labels: &mut [u32],
        stride: usize,
        at: usize,
        mut visit: impl FnMut(&mut [u32], usize, Offset, u32),
    ) {
        let is_free = |offset| labels[shift(stride, at, offset)] != WALL;
        let (north, west, east, south) = (
            is_free((0, -1)),
            is_free((-1, 0)),
            is_free((1, 0)),
            is_free((0, 1)),
        );
        Wazir.each_move(
            labels,
            stride,
            at,
            #[inline(always)]
            |labels, to, offset, _| visit(labels, to, offset, self.straight),
        );
        // A diagonal that is barred goes to index 0, which is a wall. That spares a branch which is hard to predict.
        let corner = |is_clear: bool, offset| {
            std::hint::select_unpredictable(is_clear, shift(stride, at, offset), 0)
        };
        visit(
            labels,
            corner(north & west, (-1, -1)),
            (-1, -1),
            self.diagonal,
        );
        visit(
            labels,
            corner(north & east, (1, -1)),
            (1, -1),
            self.diagonal,
        );
        visit(
            labels,
            corner(south & west, (-1, 1)),
            (-1, 1),
            self.diagonal,
        );
        visit(labels, corner(south & east, (1, 1)), (1, 1), self.diagonal);
    }

    #[inline(always)]
    fn open_distance(self, x: u32, y: u32) -> u32 {
        self.straight * x.abs_diff(y) + self.diagonal * x.min(y)
    }
}

/// The rook, or with `DIAGONALS` the queen.
#[derive(Clone, Copy)]
pub struct Slider<const DIAGONALS: bool>;

impl<const DIAGONALS: bool> Gait for Slider<DIAGONALS> {
    #[inline(always)]
    fn each_move(
        self,
        labels: &mut [u32],
        stride: usize,
        at: usize,
        mut visit: impl FnMut(&mut [u32], usize, Offset, u32),
    ) {
        const LINES: [Offset; 8] = [
            (-1, 0),
            (1, 0),
            (0, -1),
            (0, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
        ];
        let own = labels[at];
        for &(dx, dy) in &LINES[..if DIAGONALS { 8 } else { 4 }] {
            let (mut to, mut hops) = (shift(stride, at, (dx, dy)), 1);
            // A ray ends at a wall, and at a square of fewer steps, whose own ray serves the rest better.
            while labels[to] >= own {
                visit(labels, to, (hops * dx, hops * dy), 1);
                (to, hops) = (shift(stride, to, (dx, dy)), hops + 1);
            }
        }
    }

    #[inline(always)]
    fn open_distance(self, x: u32, y: u32) -> u32 {
        if DIAGONALS && x == y {
            x.min(1)
        } else {
            x.min(1) + y.min(1)
        }
    }
}
