//! A grid with a border of walls, so that no move needs a test of its coordinates.

use crate::common::field::{At, Field};

/// The score of a wall, which no route improves. Other scores are one more than the steps.
pub const WALL: u32 = 0;
pub const UNSEEN: u32 = u32::MAX;

/// As thick as the longest leap. The squares between two rows serve both.
const BORDER: usize = 2;

#[derive(Clone, Copy)]
pub struct Shape {
    pub stride: usize,
    pub len: usize,
}

impl Shape {
    pub fn of(field: &Field) -> Shape {
        let stride = field.width as usize + BORDER;
        Shape {
            stride,
            len: (field.height as usize + 2 * BORDER) * stride + BORDER,
        }
    }

    #[inline(always)]
    pub fn index(self, (x, y): At) -> usize {
        (y as usize + BORDER) * self.stride + x as usize + BORDER
    }

    #[inline(always)]
    pub fn square(self, index: usize) -> At {
        let index = (index - BORDER) as u32;
        let stride = self.stride as u32;
        (
            (index % stride) as i32,
            (index / stride) as i32 - BORDER as i32,
        )
    }

    /// A flag at the index of each of these squares.
    pub fn marks(self, squares: &[At]) -> Vec<bool> {
        let mut marks = vec![false; self.len];
        squares.iter().for_each(|&at| marks[self.index(at)] = true);
        marks
    }
}

/// A board and the buffers of its searches.
pub struct Grid {
    pub shape: Shape,
    /// 0 for a wall.
    pub costs: Vec<u16>,
    pub scores: Vec<u32>,
    /// Where the best move to a square came from, if the search was asked to note it.
    pub parents: Vec<u32>,
    /// The first `seen` are the squares with scores. Breadth-first search has no other queue.
    pub order: Vec<u32>,
    pub seen: usize,
}

impl Grid {
    pub fn new(field: &Field) -> Grid {
        let shape = Shape::of(field);
        let mut costs = vec![0; shape.len];
        field
            .squares()
            .filter(|&at| field.is_free(at))
            .for_each(|at| costs[shape.index(at)] = field.cost(at) as u16);
        let buffer = || vec![0; shape.len];
        let mut grid = Grid {
            shape,
            costs,
            scores: buffer(),
            parents: buffer(),
            order: buffer(),
            seen: shape.len,
        };
        grid.clear();
        grid
    }

    /// Makes a square a wall, or floor that costs 1. Only between searches.
    pub fn set_wall(&mut self, at: At, is_wall: bool) {
        let index = self.shape.index(at);
        self.costs[index] = u16::from(!is_wall);
        self.scores[index] = if is_wall { WALL } else { UNSEEN };
    }

    /// Makes a free square a start.
    #[inline(always)]
    pub fn add_start(&mut self, at: usize) {
        if self.scores[at] == UNSEEN {
            self.scores[at] = 1;
            self.order[self.seen] = at as u32;
            self.seen += 1;
        }
    }

    /// Takes the scores back one by one, or all in one pass if that is quicker.
    pub fn clear(&mut self) {
        if self.seen < self.shape.len / 8 {
            self.order[..self.seen]
                .iter()
                .for_each(|&at| self.scores[at as usize] = UNSEEN);
        } else {
            for (score, &cost) in self.scores.iter_mut().zip(&self.costs) {
                *score = if cost == 0 { WALL } else { UNSEEN };
            }
        }
        self.seen = 0;
    }

    /// The squares with scores, and their steps.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = (At, u32)> {
        self.order[..self.seen]
            .iter()
            .map(|&at| (self.shape.square(at as usize), self.scores[at as usize] - 1))
    }

    /// The way from a start to `end`.
    pub fn path(&self, mut end: usize) -> Vec<At> {
        let mut path = Vec::with_capacity(32);
        path.push(self.shape.square(end));
        while self.scores[end] > 1 {
            end = self.parents[end] as usize;
            path.push(self.shape.square(end));
        }
        path.reverse();
        path
    }
}
