//! What a game adds to the walls of a level: costs, thin walls, doors, traps, swamps, roads and links.

use leapers::{Edge, Terrain};

use super::field::{At, Field, Random};
use super::ground::Ground;

/// The cost of a swamp and of a lone expensive square.
const MUD: u16 = 3;
/// The steps that a door adds.
const DOOR: u16 = 15;
/// The steps of a link.
const LINK: u16 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Walls,
    /// This many each of expensive squares, thin walls, doors, traps and `Pass` squares.
    Mixed(usize),
    /// Twenty discs of radius 5 to 20.
    Swamps,
    /// Roads two squares wide, 32 apart. All other ground costs 2.
    Roads,
    /// Five two-way links.
    Links,
}

pub const CONTENTS: [(&str, Contents); 6] = [
    ("walls alone", Contents::Walls),
    ("a handful of oddities", Contents::Mixed(5)),
    ("a hundred oddities", Contents::Mixed(20)),
    ("swamps", Contents::Swamps),
    ("roads", Contents::Roads),
    ("five links", Contents::Links),
];

impl Contents {
    /// Adds the contents to a field. Edges, traps and `Pass` squares are only on its `board`, where rivals miss them.
    pub fn add_to(self, field: Field, seed: u64) -> Ground {
        let random = &mut Random(seed);
        match self {
            Contents::Walls => Ground::plain(field),
            Contents::Mixed(count) => mixed(field, count, random),
            Contents::Swamps => swamps(field, random),
            Contents::Roads => {
                Ground::priced(field, |(x, y)| if x % 32 < 2 || y % 32 < 2 { 1 } else { 2 })
            }
            Contents::Links => links(field, random),
        }
    }

    /// Whether the contents are only walls and costs, so that the plain search sees them all.
    pub fn is_plain(self) -> bool {
        matches!(self, Contents::Walls | Contents::Swamps | Contents::Roads)
    }
}

/// Two free squares side by side.
fn neighbours(field: &Field, random: &mut Random) -> (At, At) {
    loop {
        let (x, y) = field.free_square(random);
        let next = [(x + 1, y), (x, y + 1)][random.below(2) as usize];
        if field.is_free(next) {
            return ((x, y), next);
        }
    }
}

fn mixed(mut field: Field, count: usize, random: &mut Random) -> Ground {
    let mut muddy = Vec::new();
    for _ in 0..count {
        muddy.push(field.free_square(random));
        for edge in [Edge::Blocked, Edge::Extra(DOOR)] {
            let (a, b) = neighbours(&field, random);
            field.board.set_edge_both_ways(a, b, edge).unwrap();
        }
        for terrain in [Terrain::Trap, Terrain::Pass] {
            let at = field.free_square(random);
            field.board.set(at, terrain).unwrap();
        }
    }
    Ground::priced(field, |at| if muddy.contains(&at) { MUD } else { 1 })
}

fn swamps(field: Field, random: &mut Random) -> Ground {
    let discs = [(); 20].map(|()| (field.free_square(random), 5 + random.below(16)));
    Ground::priced(field, |(x, y)| {
        let covers = |&(centre, radius): &(At, i32)| {
            (x - centre.0).pow(2) + (y - centre.1).pow(2) <= radius.pow(2)
        };
        if discs.iter().any(covers) { MUD } else { 1 }
    })
}

fn links(mut field: Field, random: &mut Random) -> Ground {
    for _ in 0..5 {
        let [a, b] = [(); 2].map(|()| field.free_square(random));
        if a != b {
            field
                .board
                .set_edge_both_ways(a, b, Edge::Link(LINK))
                .unwrap();
        }
    }
    Ground::plain(field)
}
