//! Generated levels.

use super::field::{At, Field, Random};
use super::ground::Ground;

/// The side of the inside of a closed room, and the distance from one such room to the next.
const POCKET: i32 = 12;
const POCKET_PERIOD: i32 = 40;

/// Numbers that depend only on the seed and on the block of `size` × `size` squares that holds a square.
fn block(seed: u64, size: i32, (x, y): At) -> Random {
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

/// A maze without loops, dug depth first, whose corridors are so many squares wide.
pub fn maze(side: i32, corridor: i32, seed: u64) -> Field {
    let (pitch, mut random) = (corridor + 1, Random(seed));
    // The plan has a square for each crossing, at even coordinates, and one for each wall between two.
    let plan = 2 * ((side + pitch - 1) / pitch);
    let index = |(x, y): At| (y * plan + x) as usize;
    let (mut is_dug, mut trail) = (vec![false; (plan * plan) as usize], vec![(0, 0)]);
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

/// Open ground with closed rooms of 12 × 12, whose walls are too thick for a knight.
pub fn pockets(side: i32) -> Field {
    let within = |at: i32, wall: i32| (8 - wall..8 + POCKET + wall).contains(&(at % POCKET_PERIOD));
    Field::from_fn(side, side, |x, y| {
        within(x, 2) && within(y, 2) && !(within(x, 0) && within(y, 0))
    })
}

/// Gives each patch of 7 × 7 a cost of 1, 2, 3 or 5.
pub fn patched(field: Field, seed: u64) -> Ground {
    Ground::priced(field, |at| {
        [1, 2, 3, 5][block(seed, 7, at).below(4) as usize]
    })
}

/// The last tenth of the columns costs 255.
pub fn dear_edge(field: Field) -> Ground {
    let first = field.width - field.width / 10;
    Ground::priced(field, |(x, _)| if x >= first { 255 } else { 1 })
}

/// Walls become squares that cost 255.
pub fn diggable(field: &Field) -> Ground {
    Ground::priced(Field::open(field.width, field.height), |at| {
        if field.is_free(at) { 1 } else { 255 }
    })
}
