//! The pieces that walk, and levels such as games give them.

use leapers::{Square, Terrain};
use proptest::prelude::*;

use crate::oracle::{Rule, World};
use crate::worlds::dice;

const STRAIGHT: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub fn wazir(cost: u16) -> Vec<Rule> {
    STRAIGHT
        .map(|leap| Rule {
            cost,
            ..Rule::leap(leap)
        })
        .to_vec()
}

pub fn king(straight: u16, diagonal: u16, cuts_corners: bool) -> Vec<Rule> {
    let diagonals = [(1, 1), (-1, 1), (1, -1), (-1, -1)].map(|(dx, dy)| {
        let legs = if cuts_corners {
            Vec::new()
        } else {
            vec![(dx, 0), (0, dy)]
        };
        Rule {
            legs,
            cost: diagonal,
            ..Rule::leap((dx, dy))
        }
    });
    [wazir(straight), diagonals.to_vec()].concat()
}

/// The wazir, both kings, and octile pieces with straight ≤ diagonal ≤ 2 × straight.
pub fn walkers() -> impl Strategy<Value = Vec<Rule>> {
    const OCTILE: &[(u16, u16)] = &[
        (5, 7),
        (2378, 3363),
        (2, 3),
        (1, 2),
        (3, 6),
        (4, 4),
        (100, 101),
        (100, 199),
    ];
    let any_ratio = (1..40u16).prop_flat_map(|straight| (Just(straight), straight..=2 * straight));
    prop_oneof![
        2 => Just(wazir(1)),
        2 => Just(king(1, 1, true)),
        2 => Just(king(1, 1, false)),
        4 => prop_oneof![prop::sample::select(OCTILE), any_ratio].prop_map(|(a, b)| king(a, b, false)),
    ]
}

/// Pieces that are easily mistaken for those: other ratios, cut corners with costs, and a move less or one that costs more.
pub fn near_walkers() -> impl Strategy<Value = Vec<Rule>> {
    const RATIOS: &[(u16, u16)] = &[
        (2, 1),
        (7, 5),
        (101, 100),
        (100, 201),
        (1, 3),
        (2, 5),
        (9, 1),
        (1, 50),
    ];
    let lame = (walkers(), 0..8usize, any::<bool>()).prop_map(|(mut rules, index, is_dropped)| {
        let index = index % rules.len();
        rules[index].cost += 1;
        if is_dropped {
            rules.remove(index);
        }
        rules
    });
    prop_oneof![
        3 => prop::sample::select(RATIOS).prop_map(|(a, b)| king(a, b, false)),
        2 => (1..6u16, 1..9u16).prop_map(|(a, b)| king(a, b, true)),
        1 => (2..9u16).prop_map(wazir),
        2 => lame,
    ]
}

#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// The walls in 100 squares.
    Noise(usize),
    /// Rooms of this side, their wall included, most with a door in each wall.
    Rooms(i32),
    /// A maze whose corridors are this wide, with a loop here and there.
    Maze(i32),
    /// Straight and slanting walls of up to this length, on open ground.
    Fences(usize),
}

/// A level by its recipe, which is shorter to read in a failure than its squares are.
#[derive(Clone, Debug)]
pub struct Level {
    pub sides: (i32, i32),
    pub plan: Plan,
    pub seed: u64,
    pub rules: Vec<Rule>,
}

pub fn levels(
    sides: impl Strategy<Value = (i32, i32)>,
    rules: impl Strategy<Value = Vec<Rule>>,
) -> impl Strategy<Value = Level> {
    let plan = prop_oneof![
        prop::sample::select(&[1, 5, 10, 20, 30, 38][..]).prop_map(Plan::Noise),
        prop_oneof![3..10, 10..70].prop_map(Plan::Rooms),
        prop_oneof![1..3, 1..17].prop_map(Plan::Maze),
        (3..90usize).prop_map(Plan::Fences),
    ];
    (sides, plan, any::<u64>(), rules).prop_map(|(sides, plan, seed, rules)| Level {
        sides,
        plan,
        seed,
        rules,
    })
}

impl Level {
    pub fn world(&self) -> World {
        let ((width, height), mut draw) = (self.sides, dice(self.seed));
        let mut world = World {
            rules: self.rules.clone(),
            ..World::empty(width, height, &[])
        };
        let area = world.terrain.len();
        match self.plan {
            Plan::Noise(share) => {
                (0..area)
                    .filter(|_| draw(100) < share)
                    .for_each(|i| world.terrain[i] = Terrain::Blocked);
            }
            Plan::Rooms(side) => {
                for (x, y) in lattice(&mut world, side) {
                    for (dx, dy) in [(1, 0), (0, 1)] {
                        let along = draw(side as usize - 1) as i32;
                        if draw(5) > 0 {
                            breach(&mut world, side, (x, y), (dx, dy), along..along + 1);
                        }
                    }
                }
            }
            Plan::Maze(corridor) => {
                // Each cell opens to the right or below, which leaves a tree, and now and then both ways.
                let side = corridor + 1;
                for (x, y) in lattice(&mut world, side) {
                    let (is_last_column, is_last_row) =
                        ((x + 1) * side >= width, (y + 1) * side >= height);
                    let goes_right = !is_last_column && (is_last_row || draw(2) == 0);
                    for (way, is_open) in [((1, 0), goes_right), ((0, 1), !goes_right)] {
                        if is_open || draw(25) == 0 {
                            breach(&mut world, side, (x, y), way, 0..corridor);
                        }
                    }
                }
            }
            Plan::Fences(longest) => {
                for _ in 0..=area / (8 * longest) {
                    let (first, (dx, dy)) = (
                        world.square(draw(area)),
                        [(1, 0), (0, 1), (1, 1), (-1, 1)][draw(4)],
                    );
                    (0..=draw(longest) as i32)
                        .for_each(|i| put(&mut world, first + (i * dx, i * dy), Terrain::Blocked));
                }
            }
        }
        world
    }
}

fn put(world: &mut World, at: Square, terrain: Terrain) {
    if (0..world.width).contains(&at.x) && (0..world.height).contains(&at.y) {
        let index = world.index(at);
        world.terrain[index] = terrain;
    }
}

/// Walls the last row and column of each cell of this side, and lists the cells.
fn lattice(world: &mut World, side: i32) -> Vec<(i32, i32)> {
    let squares: Vec<_> = world.squares().collect();
    for &at in squares
        .iter()
        .filter(|at| at.x % side == side - 1 || at.y % side == side - 1)
    {
        put(world, at, Terrain::Blocked);
    }
    squares
        .iter()
        .filter(|at| at.x % side == 0 && at.y % side == 0)
        .map(|at| (at.x / side, at.y / side))
        .collect()
}

/// Opens a part of the wall to the right of a cell, or below it.
fn breach(
    world: &mut World,
    side: i32,
    (x, y): (i32, i32),
    (dx, dy): (i32, i32),
    part: std::ops::Range<i32>,
) {
    let first = Square::new(x * side + dx * (side - 1), y * side + dy * (side - 1));
    part.for_each(|along| put(world, first + (dy * along, dx * along), Terrain::Open));
}
