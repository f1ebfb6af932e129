//! Short rides as leaps, for the vector engines.

use smallvec::SmallVec;

use super::Direction;
use crate::board::Window;
use crate::moves::Offset;
use crate::{Move, MoveKind};

/// A hop or several as one leap, seen from the square that a search labels.
#[derive(Clone, Debug)]
pub(crate) struct Leap {
    /// From the square that the search goes on from.
    pub(crate) offset: Offset,
    /// From each square that must be passable: the legs of every hop, and the landings on the way.
    pub(crate) from_legs: SmallVec<[Offset; 2]>,
    pub(crate) cost: u16,
}

/// The leaps of a fitted move: one for each number of hops. There are none if the move is of another kind, or if any
/// offset would be longer than `longest` or go round a wrapped axis of the window.
#[inline]
pub(crate) fn unroll(
    mv: &Move,
    direction: Direction,
    window: &Window,
    longest: u32,
    leaps: &mut impl Extend<Leap>,
) -> bool {
    let hops = match mv.kind {
        MoveKind::Leap => 1,
        MoveKind::RideUpTo(hops) if hops <= longest => hops as i32,
        MoveKind::RideUpTo(_) | MoveKind::Ride => return false,
        MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => return false,
    };
    let [most_x, most_y] =
        [window.x, window.y].map(|span| if span.joined { longest.min(span.len as u32 - 1) } else { longest });
    let is_short = |&(dx, dy): &Offset| dx.unsigned_abs() <= most_x && dy.unsigned_abs() <= most_y;
    let (dx, dy) = direction.offset(mv);
    if !is_short(&(dx, dy)) || !mv.legs().iter().all(|&leg| is_short(&direction.opposite().leg(mv, leg))) {
        return false;
    }
    let mut from_legs = SmallVec::new();
    for done in 0..hops {
        // What an earlier hop adds lies `done` hops farther back.
        let (x, y) = (done * dx, done * dy);
        let legs = mv.legs().iter().map(|&leg| direction.opposite().leg(mv, leg));
        from_legs.extend(legs.map(|leg| (x - leg.0, y - leg.1)).chain((done > 0).then_some((x, y))));
        let offset = (x + dx, y + dy);
        if !is_short(&offset) || !from_legs.iter().all(is_short) {
            return false;
        }
        leaps.extend([Leap { offset, from_legs: from_legs.clone(), cost: mv.cost }]);
    }
    true
}
