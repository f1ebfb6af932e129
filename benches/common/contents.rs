//! What a game adds to the walls of a board: costs, edges, traps and links.

use leapers::pieces::{King, Wazir};
use leapers::{Board, Edge, Square, Terrain, Wrap};

use super::field::{At, Field, Random};
use super::layouts::{FLOOR_PITCH, block};

/// The cost of a swamp and of a lone expensive square.
const MUD: u16 = 3;
/// The steps that a door adds.
const DOOR: u16 = 15;
/// The cost of a square that is nearly a wall.
pub const ROCK: u16 = 255;
/// The greatest difference in height that a move on slopes may cross.
pub const STEEPEST: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    /// Nothing is added.
    Walls,
    /// Both pairs of sides are joined.
    Torus,
    /// Each square costs 1 to 9.
    RandomCosts,
    /// Each patch of 7 × 7 costs 1, 2, 3 or 5.
    Patches,
    /// Twenty discs of mud, of radius 5 to 20.
    Swamps,
    /// Roads two squares wide, 32 apart. All other ground costs 2.
    Roads,
    /// The last tenth of the columns is rock.
    ExpensiveColumns,
    /// The walls become rock.
    Diggable,
    /// This many each of expensive squares, thin walls, doors, traps and `Pass` squares.
    Mixed(usize),
    OneThinWall,
    /// This many two-way links.
    Links(usize),
    /// Sixty two-way links between neighbouring floors.
    Stairs,
    /// Terraces of 5 × 5 on four heights, with one square in four a little higher. A wazir climbs by 1 at most.
    Heights,
    /// Each square has one of ten heights. A king pays a step for each that it goes up or down.
    Slopes,
}

impl Contents {
    /// Whether some of the contents are only on our `Board`, where every baseline misses them.
    pub fn is_hidden(self) -> bool {
        matches!(self, Contents::Mixed(_) | Contents::OneThinWall)
    }

    pub fn add_to(self, mut field: Field, seed: u64) -> Field {
        let random = &mut Random(!seed);
        match self {
            Contents::Walls => {}
            Contents::Torus => field.board = field.board.with_wrap(Wrap::Both),
            Contents::RandomCosts => field = field.with_costs(|_| 1 + random.below(9) as u16),
            Contents::Patches => {
                field = field.with_costs(|at| [1, 2, 3, 5][block(seed, 7, at).below(4) as usize]);
            }
            Contents::Swamps => field = swamps(field, random),
            Contents::Roads => {
                field = field.with_costs(|(x, y)| if x % 32 < 2 || y % 32 < 2 { 1 } else { 2 });
            }
            Contents::ExpensiveColumns => {
                let first = field.width - field.width / 10;
                field = field.with_costs(|(x, _)| if x >= first { ROCK } else { 1 });
            }
            Contents::Diggable => {
                let empty = Field::empty(field.width, field.height);
                field = empty.with_costs(|at| if field.is_free(at) { 1 } else { ROCK });
            }
            Contents::Mixed(count) => field = mixed(field, count, random),
            Contents::OneThinWall => add_edge(&mut field, Edge::Blocked, random),
            Contents::Links(count) => {
                (0..count).for_each(|_| add_link(&mut field, random, |_, _| true));
            }
            Contents::Stairs => {
                let descends = |a: At, b: At| a.1 / FLOOR_PITCH + 1 == b.1 / FLOOR_PITCH;
                (0..60).for_each(|_| add_link(&mut field, random, descends));
            }
            Contents::Heights => {
                let height =
                    |at| block(seed, 5, at).below(4) as u8 + u8::from(random.below(4) == 0);
                field.heights = field.squares().map(height).collect();
                field.board = with_cliffs(&field, field.board.clone());
            }
            Contents::Slopes => add_slopes(&mut field, random),
        }
        field.contents = self;
        field
    }
}

fn swamps(field: Field, random: &mut Random) -> Field {
    let discs = [(); 20].map(|()| (field.free_square(random), 5 + random.below(16)));
    field.with_costs(|(x, y)| {
        let covers = |&(centre, radius): &(At, i32)| {
            (x - centre.0).pow(2) + (y - centre.1).pow(2) <= radius.pow(2)
        };
        if discs.iter().any(covers) { MUD } else { 1 }
    })
}

fn mixed(mut field: Field, count: usize, random: &mut Random) -> Field {
    let mut muddy = Vec::new();
    for _ in 0..count {
        muddy.push(field.free_square(random));
        for edge in [Edge::Blocked, Edge::Extra(DOOR)] {
            add_edge(&mut field, edge, random);
        }
        for terrain in [Terrain::Trap, Terrain::Pass] {
            let at = field.free_square(random);
            field.board.set(at, terrain).unwrap();
        }
    }
    field.with_costs(|at| if muddy.contains(&at) { MUD } else { 1 })
}

/// Puts an edge between two free squares that lie side by side.
fn add_edge(field: &mut Field, edge: Edge, random: &mut Random) {
    loop {
        let (x, y) = field.free_square(random);
        let next = [(x + 1, y), (x, y + 1)][random.below(2) as usize];
        if field.is_free(next) {
            return field.board.set_edge_both_ways((x, y), next, edge).unwrap();
        }
    }
}

/// Links two free squares that suit, and that have no link yet.
fn add_link(field: &mut Field, random: &mut Random, suits: impl Fn(At, At) -> bool) {
    loop {
        let [a, b] = [(); 2].map(|()| field.free_square(random));
        let is_taken = field.links.iter().any(|&(from, _)| from == a || from == b);
        if a != b && !is_taken && suits(a, b) {
            field.links.extend([(a, b), (b, a)]);
            return field.board.set_edge_both_ways(a, b, Edge::Link(1)).unwrap();
        }
    }
}

/// Blocks each edge of `board` that climbs more than 1 in the heights of `field`.
pub fn with_cliffs(field: &Field, board: Board) -> Board {
    let height = |at: Square| field.heights[field.index(at.into())];
    let edge = |from, to| {
        if height(to) > height(from) + 1 {
            Edge::Blocked
        } else {
            Edge::Open
        }
    };
    board.with_edges(Wazir, edge).unwrap()
}

fn add_slopes(field: &mut Field, random: &mut Random) {
    field.heights = field.squares().map(|_| random.below(10) as u8).collect();
    let height = |at: Square| field.heights[field.index(at.into())];
    let edge = |from, to| match height(from).abs_diff(height(to)) {
        rise @ ..=STEEPEST => Edge::Extra(rise.into()),
        _ => Edge::Blocked,
    };
    field.board = field.board.clone().with_edges(King, edge).unwrap();
}
