//! The pieces of the benchmarks.

use std::fmt;

use leapers::{Move, MoveSet, Moves, pieces};

use super::field::Random;
use super::mover::Offset;

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Wazir,
    King,
    Knight,
    KnightElephant,
    Leaper(i32, i32),
    /// From 8 to 12 random offsets within ±4, drawn from this seed.
    Lopsided(u64),
    /// A king that cuts no corners, with the prices of a straight move and of a diagonal one.
    Octile(u16, u16),
    /// A king with those two prices that cuts corners.
    PricedKing(u16, u16),
    XiangqiHorse,
    Rook,
    Queen,
    /// A rook that slides until something stops it.
    Ice,
}

impl Piece {
    /// The piece as a user would pass it.
    pub fn move_set(self) -> Box<dyn MoveSet> {
        match self {
            Piece::Wazir => Box::new(pieces::Wazir),
            Piece::King => Box::new(pieces::King),
            Piece::Knight => Box::new(pieces::Knight),
            Piece::KnightElephant => Box::new(pieces::KnightElephant),
            Piece::Leaper(..) | Piece::Lopsided(_) => Box::new(Moves::from_offsets(self.offsets())),
            Piece::Octile(straight, diagonal) => Box::new(Moves::octile(straight, diagonal)),
            Piece::PricedKing(straight, diagonal) => Box::new(
                pieces::Wazir.moves().costing(straight) | pieces::Ferz.moves().costing(diagonal),
            ),
            Piece::XiangqiHorse => Box::new(pieces::XiangqiHorse),
            Piece::Rook => Box::new(pieces::Rook),
            Piece::Queen => Box::new(pieces::Queen),
            Piece::Ice => {
                let slide = |(dx, dy)| Move::leap(dx, dy).ride_until_blocked();
                Box::new(self.offsets().into_iter().map(slide).collect::<Moves>())
            }
        }
    }

    /// The offsets of its leaps, or of the first hops of its slides.
    pub fn offsets(self) -> Vec<Offset> {
        match self {
            Piece::Wazir | Piece::Rook | Piece::Ice => reflections(&[(0, 1)]),
            Piece::King | Piece::Octile(..) | Piece::PricedKing(..) | Piece::Queen => {
                reflections(&[(0, 1), (1, 1)])
            }
            Piece::Knight | Piece::XiangqiHorse => reflections(&[(1, 2)]),
            Piece::KnightElephant => reflections(&[(1, 2), (2, 2)]),
            Piece::Leaper(a, b) => reflections(&[(a, b)]),
            Piece::Lopsided(seed) => lopsided(seed),
        }
    }

    /// The prices of its cheapest move and of its most expensive.
    pub fn prices(self) -> (u32, u32) {
        match self {
            Piece::Octile(straight, diagonal) | Piece::PricedKing(straight, diagonal) => {
                (straight.into(), diagonal.into())
            }
            _ => (1, 1),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Piece::Wazir => write!(out, "wazir"),
            Piece::King => write!(out, "king"),
            Piece::Knight => write!(out, "knight"),
            Piece::KnightElephant => write!(out, "knight + elephant"),
            Piece::Leaper(a, b) => write!(out, "({a}, {b})-leaper"),
            Piece::Lopsided(seed) => write!(out, "lopsided piece {seed}"),
            Piece::Octile(1, 1) => write!(out, "KingNoCorners"),
            Piece::Octile(straight, diagonal) => write!(out, "octile({straight}, {diagonal})"),
            Piece::PricedKing(straight, diagonal) => {
                write!(out, "king priced {straight} and {diagonal}")
            }
            Piece::XiangqiHorse => write!(out, "xiangqi horse"),
            Piece::Rook => write!(out, "rook"),
            Piece::Queen => write!(out, "queen"),
            Piece::Ice => write!(out, "sliding on ice"),
        }
    }
}

/// These offsets with all their reflections and rotations.
fn reflections(leaps: &[Offset]) -> Vec<Offset> {
    let mut offsets = Vec::new();
    for (a, b) in leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        offsets.extend([(a, b), (-a, b), (a, -b), (-a, -b)]);
    }
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

fn lopsided(seed: u64) -> Vec<Offset> {
    let mut random = Random(seed);
    let mut leaps = Vec::new();
    while leaps.len() < 8 + seed as usize % 5 {
        let leap = (random.below(9) - 4, random.below(9) - 4);
        if leap != (0, 0) && !leaps.contains(&leap) {
            leaps.push(leap);
        }
    }
    leaps
}
