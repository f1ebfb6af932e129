//! Boards, in our form and in the textbook's.

use leapers::{Board, MoveSet, Terrain, Wrap};

pub type At = (i32, i32);

/// A seeded SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as i32
    }
}

#[derive(Clone)]
pub struct Field {
    pub board: Board,
    pub width: i32,
    pub height: i32,
    /// One byte a square, in row-major order.
    pub walls: Vec<bool>,
}

impl Field {
    pub fn new(board: Board) -> Field {
        let (width, height) = (board.width(), board.height());
        let field = Field {
            board,
            width,
            height,
            walls: Vec::new(),
        };
        Field {
            walls: field
                .squares()
                .map(|at| field.board.terrain(at) == Some(Terrain::Blocked))
                .collect(),
            ..field
        }
    }

    pub fn open(width: i32, height: i32) -> Field {
        Field::new(Board::new(width, height).unwrap())
    }

    pub fn from_fn(width: i32, height: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Field {
        let terrain = |at: leapers::Square| {
            if is_wall(at.x, at.y) {
                Terrain::Blocked
            } else {
                Terrain::Open
            }
        };
        Field::new(Board::from_fn(width, height, terrain).unwrap())
    }

    pub fn random(width: i32, height: i32, walls_in_1000: i32, seed: u64) -> Field {
        let mut random = Random(seed);
        Field::from_fn(width, height, |_, _| random.below(1000) < walls_in_1000)
    }

    /// One corridor, one square wide, that winds over the whole board.
    pub fn serpentine(side: i32) -> Field {
        Field::from_fn(side, side, |x, y| {
            y % 2 == 1 && x != if y % 4 == 1 { side - 1 } else { 0 }
        })
    }

    /// The same squares with these edges joined. The textbook knows only flat boards and tori.
    pub fn with_wrap(self, wrap: Wrap) -> Field {
        Field {
            board: self.board.with_wrap(wrap),
            ..self
        }
    }

    /// Up to four random squares from which the piece reaches a good part of what it can reach from any.
    pub fn starts(&self, piece: &dyn MoveSet, seed: u64) -> Vec<At> {
        let mut random = Random(seed);
        let reach = |at: At| self.board.distances_from(piece, at).unwrap().iter().count();
        let squares: Vec<_> = (0..12)
            .map(|_| self.free_square(&mut random))
            .map(|at| (at, reach(at)))
            .collect();
        let most = squares.iter().map(|&(_, reach)| reach).max().unwrap();
        squares
            .into_iter()
            .filter(|&(_, reach)| 2 * reach > most)
            .map(|(at, _)| at)
            .take(4)
            .collect()
    }

    pub fn squares(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    pub fn index(&self, (x, y): (i32, i32)) -> usize {
        (y * self.width + x) as usize
    }

    /// Whether a square is on the board and no wall.
    pub fn is_free(&self, (x, y): (i32, i32)) -> bool {
        x >= 0 && x < self.width && y >= 0 && y < self.height && !self.walls[self.index((x, y))]
    }

    pub fn free_square(&self, random: &mut Random) -> (i32, i32) {
        let squares =
            std::iter::repeat_with(|| (random.below(self.width), random.below(self.height)));
        squares
            .take(1 << 20)
            .find(|&at| self.is_free(at))
            .expect("the board has free squares")
    }
}
