//! What searches ask about a piece again and again. It is worked out once, at compile time for a named piece.

use super::bound::LowerBound;
use super::single::{Move, MoveKind};
use super::walker::Walker;
use crate::features::{Features, LEGS, MOVE_COSTS, REBOUNDS, RIDES};

/// The pieces that have a closed form of their own, however they were spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Knight,
    Rook,
    Bishop,
    Queen,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub(crate) family: Family,
    pub(crate) walker: Option<Walker>,
    /// How many squares one hop of every move probes.
    pub(crate) checks: u64,
    /// The greatest `|dx|` and the greatest `|dy|` of one hop.
    pub(crate) reach: (u32, u32),
    /// The same between any two of a hop's start, its end and one of its legs.
    pub(crate) span: (u32, u32),
    /// How far any leg lies beyond both ends of its hop.
    pub(crate) overhang: (u32, u32),
    pub(crate) has_legs: bool,
    /// Whether any move is more than a leap.
    pub(crate) has_rides: bool,
    /// Whether any move has no limit on its hops.
    pub(crate) has_endless_rides: bool,
    /// Whether any move needs an obstacle, or may need one to stop.
    pub(crate) needs_obstacles: bool,
    /// On a board with a side no longer than this, the edge may come before the limit of a ride.
    pub(crate) longest_limit: u64,
    /// A guess at how many squares of an open board there are for each that the piece can reach.
    pub(crate) sparsity: u32,
    /// Whether every move is a leap without legs, and comes with its mirror images along both axes.
    pub(crate) is_mirrored: bool,
    /// Whether every hop ends on a square of the colour that it started on.
    pub(crate) keeps_colour: bool,
    /// Whether every hop ends on a square of the other colour.
    pub(crate) changes_colour: bool,
    pub(crate) least_cost: u16,
    pub(crate) most_cost: u16,
    pub(crate) bound: LowerBound,
}

const fn max(a: u32, b: u32) -> u32 {
    if a > b { a } else { b }
}

/// How far a coordinate lies outside those from 0 to `end`.
const fn beyond(at: i32, end: i32) -> u32 {
    ((at.unsigned_abs() as u64 + at.abs_diff(end) as u64 - end.unsigned_abs() as u64) / 2) as u32
}

impl Facts {
    /// The moves must be distinct.
    pub(super) const fn of(moves: &[Move]) -> Facts {
        let mut facts = Facts {
            family: family(moves),
            walker: Walker::of(moves),
            checks: 0,
            reach: (0, 0),
            span: (0, 0),
            overhang: (0, 0),
            has_legs: false,
            has_rides: false,
            has_endless_rides: false,
            needs_obstacles: false,
            longest_limit: 0,
            sparsity: sparsity(moves),
            is_mirrored: false,
            keeps_colour: true,
            changes_colour: true,
            least_cost: if moves.is_empty() { 1 } else { u16::MAX },
            most_cost: 1,
            bound: LowerBound::of(moves),
        };
        let mut rest = moves;
        while let [mv, tail @ ..] = rest {
            let ((dx, dy), mut legs) = (mv.offset, mv.legs());
            facts.checks += mv.checks();
            facts.reach = (
                max(facts.reach.0, dx.unsigned_abs()),
                max(facts.reach.1, dy.unsigned_abs()),
            );
            facts.span = (
                max(facts.span.0, facts.reach.0),
                max(facts.span.1, facts.reach.1),
            );
            while let [(x, y), tail @ ..] = legs {
                facts.span.0 = max(facts.span.0, max(x.unsigned_abs(), x.abs_diff(dx)));
                facts.span.1 = max(facts.span.1, max(y.unsigned_abs(), y.abs_diff(dy)));
                facts.overhang = (
                    max(facts.overhang.0, beyond(*x, dx)),
                    max(facts.overhang.1, beyond(*y, dy)),
                );
                (facts.has_legs, legs) = (true, tail);
            }
            facts.keeps_colour &= (dx ^ dy) & 1 == 0;
            facts.changes_colour &= (dx ^ dy) & 1 == 1;
            facts.has_rides |= !matches!(mv.kind, MoveKind::Leap);
            facts.has_endless_rides |= mv.kind.most_hops().is_none();
            match mv.kind {
                MoveKind::Leap | MoveKind::Ride => {}
                MoveKind::RideUpTo(hops) => {
                    let length =
                        (hops as u64 + 1) * max(dx.unsigned_abs(), dy.unsigned_abs()) as u64;
                    facts.longest_limit = if length > facts.longest_limit {
                        length
                    } else {
                        facts.longest_limit
                    };
                }
                MoveKind::RideUntilBlocked
                | MoveKind::RideOverHurdle
                | MoveKind::LandBehindHurdle => {
                    facts.needs_obstacles = true;
                }
            }
            facts.least_cost = if mv.cost < facts.least_cost {
                mv.cost
            } else {
                facts.least_cost
            };
            facts.most_cost = if mv.cost > facts.most_cost {
                mv.cost
            } else {
                facts.most_cost
            };
            rest = tail;
        }
        facts.is_mirrored = facts.is_plain() && has_mirror_images(moves);
        facts
    }

    /// Whether every move is one hop that nothing can block.
    pub(crate) const fn is_plain(&self) -> bool {
        !self.has_legs && !self.has_rides
    }

    /// A rebound counts as a ride too.
    pub(crate) const fn features(&self) -> Features {
        let rides = RIDES
            .when(self.has_rides)
            .with(REBOUNDS.when(self.needs_obstacles));
        rides
            .with(LEGS.when(self.has_legs))
            .with(MOVE_COSTS.when(self.most_cost > 1))
    }
}

const fn family(moves: &[Move]) -> Family {
    let (mut knight, mut rook, mut bishop, mut rest) = (0, 0, 0, moves);
    while let [mv, tail @ ..] = rest {
        match (
            mv.kind,
            mv.offset.0.unsigned_abs(),
            mv.offset.1.unsigned_abs(),
        ) {
            _ if mv.cost != 1 || !mv.legs().is_empty() => return Family::Other,
            (MoveKind::Leap, 1, 2) | (MoveKind::Leap, 2, 1) => knight += 1,
            (MoveKind::Ride, 1, 0) | (MoveKind::Ride, 0, 1) => rook += 1,
            (MoveKind::Ride, 1, 1) => bishop += 1,
            _ => return Family::Other,
        }
        rest = tail;
    }
    match (knight, rook, bishop) {
        (8, 0, 0) => Family::Knight,
        (0, 4, 0) => Family::Rook,
        (0, 0, 4) => Family::Bishop,
        (0, 4, 4) => Family::Queen,
        _ => Family::Other,
    }
}

/// The index of the lattice that the leaps span: the greatest common divisor of their cross products. Leaps that all go
/// one way along `y` reach only a cone of it.
const fn sparsity(moves: &[Move]) -> u32 {
    let (mut index, mut pair, count) = (
        0,
        0,
        if moves.len() < 16 {
            moves.len()
        } else {
            return 1;
        },
    );
    while pair < count * count && index != 1 {
        let (a, b) = (moves[pair / count].offset, moves[pair % count].offset);
        let mut cross = (a.0 as i64 * b.1 as i64).abs_diff(a.1 as i64 * b.0 as i64);
        while cross != 0 {
            (index, cross) = (cross, index % cross);
        }
        pair += 1;
    }
    let is_one_way = matches!(moves, [first, .., last] if first.offset.1 > 0 || last.offset.1 < 0);
    match index {
        1..=0xFFFF => index as u32 * if is_one_way { 4 } else { 1 },
        _ => u32::MAX,
    }
}

/// Takes quadratic time, so it gives up on a piece with more moves than any engine that asks can use.
const fn has_mirror_images(moves: &[Move]) -> bool {
    const fn has(mut moves: &[Move], dx: i32, dy: i32) -> bool {
        while let [mv, tail @ ..] = moves {
            if mv.offset.0 == dx && mv.offset.1 == dy {
                return true;
            }
            moves = tail;
        }
        false
    }
    let mut rest = moves;
    while let [
        Move {
            offset: (dx, dy), ..
        },
        tail @ ..,
    ] = rest
    {
        if moves.len() > 16
            || !has(moves, dx.wrapping_neg(), *dy)
            || !has(moves, *dx, dy.wrapping_neg())
        {
            return false;
        }
        rest = tail;
    }
    true
}
