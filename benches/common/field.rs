//! A board, in our form and in the baselines'.

use leapers::{Board, MoveSet, Terrain};

use super::contents::Contents;

pub type At = (i32, i32);

/// A seeded SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: i32) -> i32 {
        (self.bits() % bound as u64) as i32
    }
}

pub fn terrain(&is_wall: &bool) -> Terrain {
    if is_wall {
        Terrain::Blocked
    } else {
        Terrain::Open
    }
}

/// What it holds for each square is in row-major order.
#[derive(Clone)]
pub struct Field {
    pub board: Board,
    pub width: i32,
    pub height: i32,
    pub contents: Contents,
    pub walls: Vec<bool>,
    pub costs: Option<Vec<u16>>,
    /// Empty unless the contents are heights or slopes.
    pub heights: Vec<u8>,
    /// Each link leads from its first square to its second, in one step.
    pub links: Vec<(At, At)>,
}

impl Field {
    /// The field of a board that has walls alone.
    pub fn new(board: Board) -> Field {
        let is_wall = |at| board.terrain(at) == Some(Terrain::Blocked);
        Field {
            width: board.width(),
            height: board.height(),
            contents: Contents::Walls,
            walls: board.squares().map(is_wall).collect(),
            costs: None,
            heights: Vec::new(),
            links: Vec::new(),
            board,
        }
    }

    pub fn empty(width: i32, height: i32) -> Field {
        Field::new(Board::new(width, height).unwrap())
    }

    pub fn from_fn(width: i32, height: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Field {
        Field::new(Board::from_fn(width, height, |at| terrain(&is_wall(at.x, at.y))).unwrap())
    }

    pub fn random(width: i32, height: i32, percent_walls: i32, seed: u64) -> Field {
        let mut random = Random(seed);
        Field::from_fn(width, height, |_, _| {
            random.below(1000) < 10 * percent_walls
        })
    }

    pub fn with_costs(mut self, cost: impl FnMut(At) -> u16) -> Field {
        let costs: Vec<u16> = self.squares().map(cost).collect();
        let cost_of = |at: leapers::Square| costs[self.index(at.into())];
        self.board = self.board.clone().with_costs(cost_of).unwrap();
        self.costs = Some(costs);
        self
    }

    pub fn cost(&self, at: At) -> u32 {
        self.costs
            .as_ref()
            .map_or(1, |costs| costs[self.index(at)].into())
    }

    /// Up to `count` random squares from which the piece reaches a good part of what it can reach from any.
    pub fn starts(&self, piece: &dyn MoveSet, count: usize, seed: u64) -> Vec<At> {
        let mut random = Random(seed);
        let reach = |at: At| self.board.distances_from(piece, at).unwrap().iter().count();
        let squares = std::iter::repeat_with(|| self.free_square(&mut random));
        let mut starts: Vec<_> = squares.take(count + 4).map(|at| (at, reach(at))).collect();
        let most = starts.iter().map(|&(_, reach)| reach).max().unwrap();
        starts.retain(|&(_, reach)| 2 * reach > most);
        starts.into_iter().map(|(at, _)| at).take(count).collect()
    }

    pub fn squares(&self) -> impl Iterator<Item = At> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    pub fn index(&self, (x, y): At) -> usize {
        (y * self.width + x) as usize
    }

    /// Whether a square is on the board and no wall.
    pub fn is_free(&self, (x, y): At) -> bool {
        x >= 0 && x < self.width && y >= 0 && y < self.height && !self.walls[self.index((x, y))]
    }

    pub fn free_square(&self, random: &mut Random) -> At {
        let squares =
            std::iter::repeat_with(|| (random.below(self.width), random.below(self.height)));
        squares
            .take(1 << 20)
            .find(|&at| self.is_free(at))
            .expect("the board has free squares")
    }
}
