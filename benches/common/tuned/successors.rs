//! Moves as constant offsets on the padded grid. Each piece gets loops of its own from the compiler.

use super::grid::WALL;
use crate::common::mover::Offset;

pub trait Successors: Copy {
    /// Shows `visit` the scores, and the index, offset and price of each move from `at`. The move may end on a wall.
    fn each_move(
        self,
        scores: &mut [u32],
        stride: usize,
        at: usize,
        visit: impl FnMut(&mut [u32], usize, Offset, u32),
    );

    /// The steps to a square `x` columns and `y` rows away, on an empty board without costs.
    fn heuristic(self, x: u32, y: u32) -> u32;
}

#[inline(always)]
fn shift(stride: usize, at: usize, (dx, dy): Offset) -> usize {
    at.wrapping_add_signed(dy as isize * stride as isize + dx as isize)
}

macro_rules! leaper {
    ($name:ident, [$($leap:expr),*], |$x:ident, $y:ident| $distance:expr) => {
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Successors for $name {
            #[inline(always)]
            fn each_move(
                self,
                scores: &mut [u32],
                stride: usize,
                at: usize,
                mut visit: impl FnMut(&mut [u32], usize, Offset, u32),
            ) {
                $(visit(scores, shift(stride, at, $leap), $leap, 1);)*
            }

            #[inline(always)]
            fn heuristic(self, $x: u32, $y: u32) -> u32 {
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

leaper!(
    KnightElephant,
    [
        (-2, -2),
        (-1, -2),
        (1, -2),
        (2, -2),
        (-2, -1),
        (2, -1),
        (-2, 1),
        (2, 1),
        (-2, 2),
        (-1, 2),
        (1, 2),
        (2, 2)
    ],
    |x, y| knight_elephant_distance(x, y)
);

/// The exact distance of the knight plus elephant on the endless empty board.
#[inline(always)]
fn knight_elephant_distance(x: u32, y: u32) -> u32 {
    const NEAR: [[u32; 4]; 4] = [[0, 2, 2, 2], [2, 2, 1, 2], [2, 1, 1, 3], [2, 2, 3, 2]];
    match x.max(y) {
        ..4 => NEAR[y as usize][x as usize],
        far => far.div_ceil(2),
    }
}

/// The knight's exact distance on the endless empty board.
#[inline(always)]
fn knight_distance(x: u32, y: u32) -> u32 {
    let bound = x.max(y).div_ceil(2).max((x + y).div_ceil(3));
    bound + (bound + x + y) % 2 + if x + y == 1 || (x, y) == (2, 2) { 2 } else { 0 }
}

/// A king that cuts no corners. A diagonal costs from one to two straight moves.
#[derive(Clone, Copy)]
pub struct Octile {
    pub straight: u32,
    pub diagonal: u32,
}

impl Successors for Octile {
    #[inline(always)]
    fn each_move(
        self,
        scores: &mut [u32],
        stride: usize,
        at: usize,
        mut visit: impl FnMut(&mut [u32], usize, Offset, u32),
    ) {
        let is_free = |offset| scores[shift(stride, at, offset)] != WALL;
        let north = is_free((0, -1));
        let west = is_free((-1, 0));
        let east = is_free((1, 0));
        let south = is_free((0, 1));
        Wazir.each_move(
            scores,
            stride,
            at,
            #[inline(always)]
            |scores, to, offset, _| visit(scores, to, offset, self.straight),
        );
        // A diagonal that is blocked goes to index 0, which is a wall. That spares a branch which is hard to predict.
        let corner = |is_clear: bool, offset| {
            std::hint::select_unpredictable(is_clear, shift(stride, at, offset), 0)
        };
        visit(
            scores,
            corner(north & west, (-1, -1)),
            (-1, -1),
            self.diagonal,
        );
        visit(
            scores,
            corner(north & east, (1, -1)),
            (1, -1),
            self.diagonal,
        );
        visit(
            scores,
            corner(south & west, (-1, 1)),
            (-1, 1),
            self.diagonal,
        );
        visit(scores, corner(south & east, (1, 1)), (1, 1), self.diagonal);
    }

    #[inline(always)]
    fn heuristic(self, x: u32, y: u32) -> u32 {
        self.straight * x.abs_diff(y) + self.diagonal * x.min(y)
    }
}

/// The rook, or with `DIAGONALS` the queen.
#[derive(Clone, Copy)]
pub struct Slider<const DIAGONALS: bool>;

impl<const DIAGONALS: bool> Successors for Slider<DIAGONALS> {
    #[inline(always)]
    fn each_move(
        self,
        scores: &mut [u32],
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
        let own = scores[at];
        for &(dx, dy) in &LINES[..if DIAGONALS { 8 } else { 4 }] {
            let mut to = shift(stride, at, (dx, dy));
            let mut hops = 1;
            // A ray ends at a wall, and at a square of fewer steps, whose own ray serves the rest better.
            while scores[to] >= own {
                visit(scores, to, (hops * dx, hops * dy), 1);
                to = shift(stride, to, (dx, dy));
                hops += 1;
            }
        }
    }

    #[inline(always)]
    fn heuristic(self, x: u32, y: u32) -> u32 {
        if DIAGONALS && x == y {
            x.min(1)
        } else {
            x.min(1) + y.min(1)
        }
    }
}
