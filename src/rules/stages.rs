//! Rides without a limit as one or two stages of rays, for the engines that move whole bitboards.
//!
//! This is [`Rules::follow`] for many starts at once.

use super::Direction::{self, Backward, Forward};
use super::Rules;
use crate::features::STOPS;
use crate::{MoveKind, Moves, Seed};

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
    /// What the stage before has found.
    Hurdles,
}

/// Which squares they go on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Over {
    Nothing,
    Passable,
    /// The passable ones, which are relays: by [`Rules::may_stop`], those that the search has
    /// gone on from may be left out.
    Relays,
}

/// Which of their landings count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    /// All are ends of the move.
    Ends,
    /// Those where a ride until blocked comes to rest are.
    Rests,
    /// Those that are not passable go to the next stage.
    Hurdles,
}

/// The stages of a ride whose hops have no limit. Any other has none.
pub(crate) fn stages(kind: MoveKind, direction: Direction) -> &'static [Stage] {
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

/// Whether whole bitboards can make a piece's moves on a wrapped board, in a search from these seeds.
///
/// They cannot tell which start a ray came from, and a hopper must stop when it comes back to its own. Going forwards,
/// a grasshopper does so only by taking its start for a hurdle, so it is enough that every start is passable.
pub(crate) fn may_wrap(
    Rules {
        board,
        direction,
        features,
    }: Rules<'_>,
    moves: &Moves,
    seeds: &[Seed],
) -> bool {
    let mut has_grasshopper = false;
    for mv in moves {
        match (mv.kind, direction) {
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
    !has_grasshopper
        || (!features.has_any(STOPS) && seeds.iter().all(|seed| board.is_passable(seed.at)))
}
