//! Rules about the way between two squares, each as edges of our board and in the inner loop of the textbook search.

use leapers::pieces::{King, Wazir};
use leapers::{Board, Edge, Square};

use crate::common::field::{At, Field, Random};
use crate::common::mover::{Mover, hop};
use crate::common::piece::{Offset, offsets};

/// A wazir that climbs one level at most, and drops any number.
pub struct Heights {
    leaps: Vec<Offset>,
    levels: Vec<u8>,
}

impl Heights {
    /// Terraces of 5 × 5 squares on four levels. One square in four lies a level higher.
    pub fn new(field: &Field, seed: u64) -> Heights {
        let mut random = Random(!seed);
        let terrace = |(x, y): At| {
            Random(seed ^ ((x / 5) as u64) << 16 ^ ((y / 5) as u64) << 48).below(4) as u8
        };
        let levels = field
            .squares()
            .map(|at| terrace(at) + u8::from(random.below(4) == 0))
            .collect();
        Heights {
            leaps: offsets(&[(0, 1)]),
            levels,
        }
    }

    pub fn lay(&self, field: &Field, board: Board) -> Board {
        let level = |at: Square| self.levels[field.index(at.into())];
        board
            .with_edges(Wazir, |from, to| {
                if level(to) > level(from) + 1 {
                    Edge::Blocked
                } else {
                    Edge::Open
                }
            })
            .unwrap()
    }
}

impl Mover for Heights {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        let highest = self.levels[field.index(from)] + 1;
        for &leap in &self.leaps {
            if let Some(to) = hop::<TORUS>(field, from, leap)
                && self.levels[field.index(to)] <= highest
            {
                visit(to, 1);
            }
        }
    }
}

/// A king that pays a step for each level up or down, and takes no more than six levels at once.
pub struct Slopes {
    leaps: Vec<Offset>,
    levels: Vec<u8>,
}

impl Slopes {
    const STEEPEST: u8 = 6;

    /// Every square lies on one of ten levels, so nine edges in ten are not open.
    pub fn new(field: &Field, seed: u64) -> Slopes {
        let mut random = Random(!seed);
        Slopes {
            leaps: offsets(&[(0, 1), (1, 1)]),
            levels: field.squares().map(|_| random.below(10) as u8).collect(),
        }
    }

    pub fn lay(&self, field: &Field) -> Board {
        let level = |at: Square| self.levels[field.index(at.into())];
        let edge = |from, to| match level(from).abs_diff(level(to)) {
            rise @ ..=Slopes::STEEPEST => Edge::Extra(rise.into()),
            _ => Edge::Blocked,
        };
        field.board.clone().with_edges(King, edge).unwrap()
    }
}

impl Mover for Slopes {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        let own = self.levels[field.index(from)];
        for &leap in &self.leaps {
            if let Some(to) = hop::<TORUS>(field, from, leap)
                && let rise @ ..=Slopes::STEEPEST = own.abs_diff(self.levels[field.index(to)])
            {
                visit(to, 1 + u32::from(rise));
            }
        }
    }
}

/// A king in a dungeon, where a staircase takes one step.
pub struct Stairs {
    leaps: Vec<Offset>,
    /// For each square, where in `ends` its staircase leads.
    exits: Vec<Option<u8>>,
    ends: Vec<At>,
}

impl Stairs {
    /// Ten floors of 80 × 50 with 25% walls, one below the other with a wall between, and 60 two-way staircases.
    pub fn dungeon(seed: u64) -> (Field, Stairs) {
        let mut random = Random(seed);
        let mut field =
            Field::from_fn(80, 10 * 51 - 1, |_, y| y % 51 == 50 || random.below(4) == 0);
        let (mut exits, mut ends) = (vec![None; field.walls.len()], Vec::new());
        for staircase in 0..60 {
            let [upper, lower] = [staircase % 9, staircase % 9 + 1].map(|floor| {
                let mut squares =
                    std::iter::repeat_with(|| (random.below(80), 51 * floor + random.below(50)));
                squares
                    .find(|at| field.is_free(*at) && !ends.contains(at))
                    .unwrap()
            });
            for (from, to) in [(upper, lower), (lower, upper)] {
                exits[field.index(from)] = Some(ends.len() as u8);
                ends.push(to);
            }
            field
                .board
                .set_edge_both_ways(upper, lower, Edge::Link(1))
                .unwrap();
        }
        (
            field,
            Stairs {
                leaps: offsets(&[(0, 1), (1, 1)]),
                exits,
                ends,
            },
        )
    }
}

impl Mover for Stairs {
    #[inline(always)]
    fn each_move<const TORUS: bool>(
        &self,
        field: &Field,
        from: At,
        mut visit: impl FnMut(At, u32),
    ) {
        for &leap in &self.leaps {
            if let Some(to) = hop::<TORUS>(field, from, leap) {
                visit(to, 1);
            }
        }
        if let Some(exit) = self.exits[field.index(from)] {
            visit(self.ends[usize::from(exit)], 1);
        }
    }
}
