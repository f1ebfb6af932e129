//! The boards on which the promise is tried.

use crate::common::field::{Field, Random};
use crate::common::ground::Ground;
use crate::common::layouts::{dear_edge, diggable, maze, patched, pockets, rooms};

/// A kind of board: its name, and how to make one from a side and a seed.
type Kind = (&'static str, fn(i32, u64) -> Ground);

pub const KINDS: [Kind; 17] = [
    ("open", |side, _| Ground::plain(Field::open(side, side))),
    ("scatter1", |side, seed| {
        Ground::plain(Field::random(side, side, 10, seed))
    }),
    ("scatter4", |side, seed| {
        Ground::plain(Field::random(side, side, 40, seed))
    }),
    ("scatter10", |side, seed| {
        Ground::plain(Field::random(side, side, 100, seed))
    }),
    ("scatter25", |side, seed| {
        Ground::plain(Field::random(side, side, 250, seed))
    }),
    ("rooms", |side, seed| Ground::plain(rooms(side, seed))),
    ("maze1", |side, seed| Ground::plain(maze(side, 1, seed))),
    ("maze4", |side, seed| Ground::plain(maze(side, 4, seed))),
    ("corridors", |side, _| {
        Ground::plain(Field::serpentine(side))
    }),
    ("pockets", |side, _| Ground::plain(pockets(side))),
    ("wide-strip", |side, seed| {
        Ground::plain(strip(side, seed, false))
    }),
    ("tall-strip", |side, seed| {
        Ground::plain(strip(side, seed, true))
    }),
    ("patches", |side, seed| {
        patched(Field::random(side, side, 100, seed), seed)
    }),
    ("costly-rooms", |side, seed| {
        patched(rooms(side, seed), seed)
    }),
    ("dear-edge", |side, seed| {
        dear_edge(Field::random(side, side, 10, seed))
    }),
    ("dig-scatter", |side, seed| {
        diggable(&Field::random(side, side, 200, seed))
    }),
    ("dig-rooms", |side, seed| diggable(&rooms(side, seed))),
];

/// A strip of 4 squares across and half the area of a square board, with 2% walls, which is cut near one end.
fn strip(side: i32, seed: u64, is_tall: bool) -> Field {
    let (length, mut random) = (side * side / 8, Random(seed));
    let mut is_wall = |along: i32| (side..side + 2).contains(&along) || random.below(50) == 0;
    if is_tall {
        Field::from_fn(4, length, |_, y| is_wall(y))
    } else {
        Field::from_fn(length, 4, |x, _| is_wall(x))
    }
}
