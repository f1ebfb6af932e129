//! Generated boards: where their walls are.

use super::contents::Contents;
use super::field::{At, Field, Random};

/// The height of one of the [`Layout::Floors`], with the wall below it.
pub const FLOOR_PITCH: i32 = 51;

#[derive(Clone, Copy)]
pub enum Layout {
    Empty,
    /// This percentage of the squares are walls, at random.
    Noise(i32),
    Rooms,
    Dungeon,
    Caves,
    /// A maze whose corridors are this many squares wide.
    Maze(i32),
    /// One corridor, one square wide, that winds over the whole board.
    Corridor,
    Pockets,
    /// 2% walls, and a wall across the board at an eighth of its longer side.
    CutStrip,
    /// A solid square of this odd side in the middle.
    Building(i32),
    /// The outer walls alone of such a building.
    HollowBuilding(i32),
    /// Floors with 25% walls, one below the other with a wall between.
    Floors,
    /// A map from a file.
    Real(&'static Field),
}

/// How to make a board.
#[derive(Clone, Copy)]
pub struct Plan {
    pub layout: Layout,
    pub contents: Contents,
    pub width: i32,
    pub height: i32,
    /// How many different boards to make. A branch predictor would learn one small board.
    pub copies: u64,
}

impl Plan {
    /// One board of 400 × 400 with walls alone.
    pub const fn new(layout: Layout) -> Plan {
        Plan {
            layout,
            contents: Contents::Walls,
            width: 400,
            height: 400,
            copies: 1,
        }
    }

    pub const fn size(self, width: i32, height: i32) -> Plan {
        Plan {
            width,
            height,
            ..self
        }
    }

    pub const fn side(self, side: i32) -> Plan {
        self.size(side, side)
    }

    pub const fn with(self, contents: Contents) -> Plan {
        Plan { contents, ..self }
    }

    pub const fn copies(self, copies: u64) -> Plan {
        Plan { copies, ..self }
    }

    pub fn build(self, seed: u64) -> Field {
        self.contents.add_to(self.walls(seed), seed)
    }

    fn walls(self, seed: u64) -> Field {
        let Plan { width, height, .. } = self;
        let mut random = Random(seed);
        let from_middle = |x: i32, y: i32| (x - width / 2).abs().max((y - height / 2).abs());
        match self.layout {
            Layout::Empty => Field::empty(width, height),
            Layout::Noise(percent) => Field::random(width, height, percent, seed),
            Layout::Rooms => rooms(width, seed),
            Layout::Dungeon => dungeon(width, seed),
            Layout::Caves => caves(width, seed),
            Layout::Maze(corridor) => maze(width, corridor, seed),
            Layout::Corridor => Field::from_fn(width, height, |x, y| {
                y % 2 == 1 && x != if y % 4 == 1 { width - 1 } else { 0 }
            }),
            Layout::Pockets => pockets(width),
            Layout::CutStrip => Field::from_fn(width, height, |x, y| {
                let along = if width > height { x } else { y };
                along / 2 == width.max(height) / 16 || random.below(50) == 0
            }),
            Layout::Building(side) => {
                Field::from_fn(width, height, |x, y| from_middle(x, y) <= side / 2)
            }
            Layout::HollowBuilding(side) => {
                Field::from_fn(width, height, |x, y| from_middle(x, y) == side / 2)
            }
            Layout::Floors => Field::from_fn(width, height, |_, y| {
                y % FLOOR_PITCH == FLOOR_PITCH - 1 || random.below(4) == 0
            }),
            Layout::Real(field) => field.clone(),
        }
    }
}

/// The side of the inside of a closed room, and the distance from one such room to the next.
const POCKET: i32 = 12;
const POCKET_PERIOD: i32 = 40;

/// Numbers that depend only on the seed and on the block of `size` × `size` squares that holds a square.
pub fn block(seed: u64, size: i32, (x, y): At) -> Random {
    Random(seed ^ ((x / size) as u64) << 16 ^ ((y / size) as u64) << 48)
}

/// Rooms of 15 × 15. Four walls in five have a door.
pub fn rooms(side: i32, seed: u64) -> Field {
    Field::from_fn(side, side, |x, y| {
        let mut random = block(seed, 16, (x, y));
        let [east, south] = [(); 2].map(|()| (random.below(5) > 0).then(|| random.below(15)));
        x % 16 == 15 && east != Some(y % 16) || y % 16 == 15 && south != Some(x % 16)
    })
}

/// A room of random size in each block of 32 × 32, with corridors two squares wide.
///
/// Each room is joined to its western neighbour. The first column and a third of the rest are joined northward too.
pub fn dungeon(side: i32, seed: u64) -> Field {
    const PITCH: i32 = 32;
    let centre = |column: i32, row: i32| {
        let corner = (column * PITCH, row * PITCH);
        let mut random = block(seed, PITCH, corner);
        (
            corner.0 + 12 + random.below(8),
            corner.1 + 12 + random.below(8),
        )
    };
    let mut is_dug = vec![false; (side * side) as usize];
    let mut dig = |a: At, b: At| {
        for y in a.1.min(b.1)..=a.1.max(b.1) + 1 {
            for x in a.0.min(b.0)..=a.0.max(b.0) + 1 {
                is_dug[(y * side + x) as usize] = true;
            }
        }
    };
    let mut random = Random(seed);
    for row in 0..side / PITCH {
        for column in 0..side / PITCH {
            let (x, y) = centre(column, row);
            let [across, down] = [(); 2].map(|()| 3 + random.below(8));
            dig((x - across, y - down), (x + across, y + down));
            let west = (column > 0).then(|| centre(column - 1, row));
            let has_north = row > 0 && (column == 0 || random.below(3) == 0);
            let north = has_north.then(|| centre(column, row - 1));
            for other in west.into_iter().chain(north) {
                let bend = (other.0, y);
                dig((x, y), bend);
                dig(bend, other);
            }
        }
    }
    Field::from_fn(side, side, |x, y| !is_dug[(y * side + x) as usize])
}

/// Caves with rounded walls: blocks of 6 × 6 are rock at random, and then squares take the majority of their 7 × 7.
pub fn caves(side: i32, seed: u64) -> Field {
    let smooth = |field: &Field| {
        Field::from_fn(side, side, |x, y| {
            let around = (-3..=3).flat_map(|dy| (-3..=3).map(move |dx| (x + dx, y + dy)));
            around.filter(|&at| field.is_free(at)).count() < 25
        })
    };
    let rough = Field::from_fn(side, side, |x, y| block(seed, 6, (x, y)).below(100) < 42);
    smooth(&smooth(&rough))
}

/// A maze without loops, dug depth first, whose corridors are `corridor` squares wide.
pub fn maze(side: i32, corridor: i32, seed: u64) -> Field {
    let pitch = corridor + 1;
    let mut random = Random(seed);
    // The plan has a square for each crossing, at even coordinates, and one for each wall between two.
    let plan = 2 * ((side + pitch - 1) / pitch);
    let index = |(x, y): At| (y * plan + x) as usize;
    let mut is_dug = vec![false; (plan * plan) as usize];
    let mut trail = vec![(0, 0)];
    is_dug[0] = true;
    while let Some(&(x, y)) = trail.last() {
        let is_new =
            |&to: &At| (0..plan).contains(&to.0) && (0..plan).contains(&to.1) && !is_dug[index(to)];
        let choices: Vec<At> = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)]
            .into_iter()
            .filter(is_new)
            .collect();
        if choices.is_empty() {
            trail.pop();
            continue;
        }
        let to = choices[random.below(choices.len() as i32) as usize];
        is_dug[index(to)] = true;
        is_dug[index(((x + to.0) / 2, (y + to.1) / 2))] = true;
        trail.push(to);
    }
    let on_plan = |at: i32| 2 * (at / pitch) + i32::from(at % pitch == corridor);
    Field::from_fn(side, side, |x, y| !is_dug[index((on_plan(x), on_plan(y)))])
}

/// Empty ground with closed rooms of 12 × 12, whose walls are too thick for a knight.
pub fn pockets(side: i32) -> Field {
    let within = |at: i32, wall: i32| (8 - wall..8 + POCKET + wall).contains(&(at % POCKET_PERIOD));
    Field::from_fn(side, side, |x, y| {
        within(x, 2) && within(y, 2) && !(within(x, 0) && within(y, 0))
    })
}
