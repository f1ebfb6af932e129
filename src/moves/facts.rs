//! What searches ask about a piece again and again. It is worked out once, at compile time for a
//! named piece.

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

/// A summary of a piece's moves. Each pair holds a figure for `x` and one for `y`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub(crate) family: Family,
    pub(crate) walker: Option<Walker>,
    /// The neighbour checks for one hop of every move: their landings and legs.
    pub(crate) checks: u64,
    /// The greatest `|dx|` and the greatest `|dy|` of one hop.
    pub(crate) reach: (u32, u32),
    /// Like `reach`, but between any two of a hop's start, its end and one of its legs.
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
    /// The greatest length in squares of a ride with a limit, plus one hop. If a side of the board
    /// is no longer than this, a ride may always leave the board before its limit.
    pub(crate) longest_limit: u64,
    /// A guess at how many squares of an empty board there are for each that the piece can reach.
    pub(crate) sparsity: u32,
    /// Whether every move is a leap without legs, and comes with its mirror images along both axes.
    pub(crate) is_mirrored: bool,
    /// Whether every hop ends on a square of the colour that it started on.
    pub(crate) keeps_colour: bool,
    /// Whether every hop ends on a square of the other colour.
    pub(crate) changes_colour: bool,
    pub(crate) least_cost: u16,
    pub(crate) max_move_cost: u16,
    pub(crate) bound: LowerBound,
}

/// [`sparsity`] may take quadratic time, so it is skipped for a piece with this many moves or more.
const MAX_PAIRED_MOVES: usize = 16;

/// `Ord::max` is not `const`.
const fn max(a: u32, b: u32) -> u32 {
    if a > b { a } else { b }
}

/// How far a coordinate lies outside the range between 0 and `end`.
const fn beyond(at: i32, end: i32) -> u32 {
    // The way from 0 to `end` over `at` covers the part outside twice.
    let over_at = at.unsigned_abs() as u64 + at.abs_diff(end) as u64;
    ((over_at - end.unsigned_abs() as u64) / 2) as u32
}

impl Facts {
    /// The moves must be distinct, and in row-major order.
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
            sparsity: 1,
            is_mirrored: false,
            keeps_colour: true,
            changes_colour: true,
            least_cost: if moves.is_empty() { 1 } else { u16::MAX },
            max_move_cost: 1,
            bound: LowerBound::of(moves),
        };
        let mut rest = moves;
        while let [mv, tail @ ..] = rest {
            facts.add_hop(mv);
            facts.add_legs(mv);
            facts.add_kind(mv);
            facts.add_cost(mv.cost);
            rest = tail;
        }
        facts.sparsity = sparsity(moves, facts.keeps_colour);
        facts.is_mirrored = facts.is_plain() && has_mirror_images(moves);
        facts
    }

    const fn add_hop(&mut self, mv: &Move) {
        let (dx, dy) = mv.offset;
        self.checks += mv.checks();
        self.reach.0 = max(self.reach.0, dx.unsigned_abs());
        self.reach.1 = max(self.reach.1, dy.unsigned_abs());
        self.span.0 = max(self.span.0, self.reach.0);
        self.span.1 = max(self.span.1, self.reach.1);
        let is_odd = (dx ^ dy) & 1 == 1;
        self.keeps_colour &= !is_odd;
        self.changes_colour &= is_odd;
    }

    const fn add_legs(&mut self, mv: &Move) {
        let (dx, dy) = mv.offset;
        let mut legs = mv.legs();
        while let [(x, y), tail @ ..] = legs {
            self.has_legs = true;
            self.span.0 = max(self.span.0, max(x.unsigned_abs(), x.abs_diff(dx)));
            self.span.1 = max(self.span.1, max(y.unsigned_abs(), y.abs_diff(dy)));
            self.overhang.0 = max(self.overhang.0, beyond(*x, dx));
            self.overhang.1 = max(self.overhang.1, beyond(*y, dy));
            legs = tail;
        }
    }

    const fn add_kind(&mut self, mv: &Move) {
        self.has_rides |= !matches!(mv.kind, MoveKind::Leap);
        self.has_endless_rides |= mv.kind.max_hops().is_none();
        match mv.kind {
            MoveKind::Leap | MoveKind::Ride => {}
            MoveKind::RideUpTo(hops) => {
                let hop = max(mv.offset.0.unsigned_abs(), mv.offset.1.unsigned_abs());
                let length = (hops as u64 + 1) * hop as u64;
                if length > self.longest_limit {
                    self.longest_limit = length;
                }
            }
            MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => {
                self.needs_obstacles = true;
            }
        }
    }

    const fn add_cost(&mut self, cost: u16) {
        if cost < self.least_cost {
            self.least_cost = cost;
        }
        if cost > self.max_move_cost {
            self.max_move_cost = cost;
        }
    }

    /// Whether every move is one hop that nothing can block.
    pub(crate) const fn is_plain(&self) -> bool {
        !self.has_legs && !self.has_rides
    }

    /// The piece's own features. One that has `REBOUNDS` has `RIDES` too.
    pub(crate) const fn features(&self) -> Features {
        let rides = RIDES
            .when(self.has_rides)
            .with(REBOUNDS.when(self.needs_obstacles));
        rides
            .with(LEGS.when(self.has_legs))
            .with(MOVE_COSTS.when(self.max_move_cost > 1))
    }
}

/// The moves are distinct, so it is enough to count those of each shape.
const fn family(moves: &[Move]) -> Family {
    let mut knight = 0;
    let mut rook = 0;
    let mut bishop = 0;
    let mut rest = moves;
    while let [mv, tail @ ..] = rest {
        let (dx, dy) = mv.offset;
        match (mv.kind, dx.unsigned_abs(), dy.unsigned_abs()) {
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

/// Estimates [`Facts::sparsity`]: 1 for the knight, and 2 for the ferz, which keeps to one colour.
const fn sparsity(moves: &[Move], keeps_colour: bool) -> u32 {
    /// A piece that only goes up, or only down, is taken to reach a quarter of its lattice.
    const ONE_WAY_FACTOR: u32 = 4;

    if moves.len() >= MAX_PAIRED_MOVES {
        return 1;
    }
    // The moves are in row-major order, so the first has the least `dy` and the last the greatest.
    let is_one_way = matches!(moves, [first, .., last] if first.offset.1 > 0 || last.offset.1 < 0);
    match lattice_index(moves, keeps_colour) {
        index @ 1..=0xFFFF if is_one_way => index as u32 * ONE_WAY_FACTOR,
        index @ 1..=0xFFFF => index as u32,
        _ => u32::MAX,
    }
}

/// Sums and differences of the offsets reach one square in this many. It is the greatest common
/// divisor of the cross products of all pairs, and 0 if the offsets lie on one line.
const fn lattice_index(mut moves: &[Move], keeps_colour: bool) -> u64 {
    // No further pair can lower the index from this.
    let least = if keeps_colour { 2 } else { 1 };
    let mut index = 0;
    while let [first, tail @ ..] = moves {
        let mut others = tail;
        while let [second, rest @ ..] = others {
            let (a, b) = (first.offset, second.offset);
            let cross = (a.0 as i64 * b.1 as i64).abs_diff(a.1 as i64 * b.0 as i64);
            index = gcd(cross, index);
            if index == least {
                return index;
            }
            others = rest;
        }
        moves = tail;
    }
    index
}

/// Euclid's algorithm. It takes one division if `b` divides `a`.
pub(crate) const fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Whether each offset comes with its mirror images along both axes. It may be `false` if two
/// moves share an offset.
///
/// In row-major order, a half turn reverses the whole list, and negating `dx` reverses each row.
/// The two together negate `dy`.
const fn has_mirror_images(moves: &[Move]) -> bool {
    let count = moves.len();
    let (mut row_start, mut row_end) = (0, 0);
    let mut index = 0;
    while index < count {
        let (dx, dy) = moves[index].offset;
        if index == row_end {
            row_start = index;
            while row_end < count && moves[row_end].offset.1 == dy {
                row_end += 1;
            }
        }
        let turned = moves[count - 1 - index].offset;
        let reflected = moves[row_end - 1 - (index - row_start)].offset;
        let (minus_dx, minus_dy) = (dx.wrapping_neg(), dy.wrapping_neg());
        if turned.0 != minus_dx || turned.1 != minus_dy || reflected.0 != minus_dx {
            return false;
        }
        index += 1;
    }
    true
}
