//! Rides without a limit as one or two stages of rays, for the engines that move whole bitboards.
//!
//! This is [`Rules::follow`] for many starts at once. A *ray* repeats one hop from each square of a
//! set. A hopper takes two stages: rays to its hurdles, and then rays from them.

use super::Direction::{self, Backward, Forward};
use super::Rules;
use crate::features::STOPS;
use crate::{MoveKind, Moves, Seed};

/// One set of rays: where they start, which squares they cross, and which landings count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub(crate) from: Origin,
    pub(crate) over: Over,
    pub(crate) to: Landing,
}

/// Where the rays set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Frontier,
    /// The squares of the frontier where a ride until blocked comes to rest.
    Rests,
    /// The hurdles that the first stage has found.
    Hurdles,
}

/// Which squares the rays continue over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Over {
    /// None: a ray is one hop.
    Nothing,
    Passable,
    /// The passable squares, which are relays. By [`Rules::may_stop`], a ray may stop at one that
    /// the search has expanded.
    Relays,
}

/// Which landings of the rays count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    /// All are ends of the move.
    Ends,
    /// The ends are the landings where a ride until blocked comes to rest.
    Rests,
    /// The landings that are not passable start the next stage.
    Hurdles,
}

/// The stages of a ride whose hops have no limit. A leap or a ride with a limit has none.
pub(crate) fn stages(kind: MoveKind, direction: Direction) -> &'static [Stage] {
    // Each stage is written as its `Origin`, its `Over` and its `Landing`.
    macro_rules! stages {
        ($($from:ident $over:ident $to:ident),*) => {
            &[$(Stage { from: Origin::$from, over: Over::$over, to: Landing::$to }),*]
        };
    }
    match (kind, direction) {
        (MoveKind::Leap | MoveKind::RideUpTo(_), _) => stages![],
        (MoveKind::Ride, _) => stages![Frontier Relays Ends],
        (MoveKind::RideUntilBlocked, Forward) => stages![Frontier Relays Rests],
        (MoveKind::RideUntilBlocked, Backward) => stages![Rests Passable Ends],
        (MoveKind::RideOverHurdle, _) => stages![Frontier Relays Hurdles, Hurdles Passable Ends],
        (MoveKind::LandBehindHurdle, Forward) => {
            stages![Frontier Relays Hurdles, Hurdles Nothing Ends]
        }
        (MoveKind::LandBehindHurdle, Backward) => {
            stages![Frontier Nothing Hurdles, Hurdles Passable Ends]
        }
    }
}

/// Whether whole bitboards can make a piece's moves on a wrapped board, in a search from these
/// seeds.
///
/// A bitboard cannot tell from which start a ray came, and a hopper must stop when it comes back to
/// its own start. Going forwards, a grasshopper does so only by taking its start for a hurdle, so
/// it is enough that every start is passable.
pub(crate) fn may_wrap(rules: Rules<'_>, moves: &Moves, seeds: &[Seed]) -> bool {
    let mut has_grasshopper = false;
    for mv in moves {
        match (mv.kind, rules.direction) {
            (
                MoveKind::Leap
                | MoveKind::RideUpTo(_)
                | MoveKind::Ride
                | MoveKind::RideUntilBlocked,
                _,
            ) => {}
            (MoveKind::LandBehindHurdle, Forward) => has_grasshopper = true,
            (MoveKind::LandBehindHurdle, Backward) | (MoveKind::RideOverHurdle, _) => return false,
        }
    }
    // Only a seed or a `Stop` square can be a start that is not passable.
    let is_passable = |seed: &Seed| rules.board.is_passable(seed.at);
    !has_grasshopper || (!rules.features.has_any(STOPS) && seeds.iter().all(is_passable))
}
