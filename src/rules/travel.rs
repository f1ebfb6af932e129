//! One move: where it lands, and where it could have come from.

use super::Direction::{Backward, Forward};
use super::Rules;
use super::fit::is_cyclic;
use crate::features::{BLOCKED_EDGES, EXTRAS};
use crate::moves::Offset;
use crate::{Board, Move, MoveKind, Square};

/// More hops than any ride is followed for.
const ENDLESS: u32 = u32::MAX;

/// What a square is to the move that [`Rules::follow`] follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    /// The move's other end. Going forwards, the caller still has to ask whether a move may end there.
    End,
    /// A passable square on the way, from which the same move has all the ends that are still to come.
    ///
    /// Relays are how a search avoids riding over the same squares again and again: see [`Rules::may_stop`] and
    /// [`Rules::covers_relays`].
    Relay,
}

impl Rules<'_> {
    /// Shows `visit` the squares of a move from `from`, nearest first, while it returns `true`. Each comes with
    /// the extra steps of the edges on the way to it.
    ///
    /// Going backwards, `from` is a square where a move may end, and the ends are all that the move could have started
    /// from. With `S` for the start, `#` for a square that is not passable, `E` for an end and `r` for a relay:
    ///
    /// ```text
    ///                       forwards →         ← backwards
    ///   Ride                S Er Er E#         E# Er Er S
    ///   RideUntilBlocked    S r  r  E  #       E# E  E  S  #
    ///   RideOverHurdle      S r  #  E  E#      E# E  #  r  S
    ///   LandBehindHurdle    S r  #  E          E# E  #  S
    /// ```
    #[inline(always)]
    pub(crate) fn follow(
        self,
        mv: &Move,
        from: Square,
        mut visit: impl FnMut(Square, Visit, u32) -> bool,
    ) {
        // Every kind is a walk over passable squares, or two with a hurdle between them.
        let (mut has_ends, mut has_relays, mut has_hurdle) = match (mv.kind, self.direction) {
            (MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride, _) => (true, true, false),
            (MoveKind::RideUntilBlocked, Forward) => (false, true, false),
            (MoveKind::RideUntilBlocked, Backward) if self.reversed().slides_on(mv, from) => return,
            (MoveKind::RideUntilBlocked, Backward) => (true, false, false),
            (MoveKind::RideOverHurdle, _) | (MoveKind::LandBehindHurdle, Forward) => {
                (false, true, true)
            }
            (MoveKind::LandBehindHurdle, Backward) => (false, false, true),
        };
        let (mut at, mut extra, mut hops) = (from, 0u32, mv.kind.most_hops().unwrap_or(ENDLESS));
        let obstacles = self.board.impassable();
        let slides = mv.kind == MoveKind::RideUntilBlocked && self.direction == Forward;
        while let Some((next, toll)) = self.hop(mv, at).filter(|&(next, _)| next != from) {
            let is_passable = obstacles.is_none_or(|all| !all.contains(next));
            (at, extra, hops) = (next, extra.saturating_add(toll), hops - 1);
            let is_rest = slides && !self.slides_on(mv, at);
            if has_hurdle && !is_passable {
                (has_ends, has_relays, has_hurdle) = (true, false, false);
                hops = if mv.kind == MoveKind::LandBehindHurdle && self.direction == Forward {
                    1
                } else {
                    ENDLESS
                };
                continue;
            }
            let is_done = (has_ends || is_rest) && !visit(at, Visit::End, extra);
            if is_done
                || is_rest
                || hops == 0
                || !is_passable
                || if has_relays {
                    !visit(at, Visit::Relay, extra)
                } else {
                    has_hurdle
                }
            {
                return;
            }
        }
    }

    /// Whether a move from `from` has every end that it has from any of its relays, `from` itself aside.
    ///
    /// If so, a later ride may stop at a relay that this one has passed. A limit spoils that, and so does a hopper's
    /// coming back to its start, which cuts it short where a ride from a relay would go on.
    #[inline(always)]
    pub(crate) fn covers_relays(self, mv: &Move, from: Square) -> bool {
        match mv.kind {
            MoveKind::Leap | MoveKind::RideUpTo(_) => false,
            MoveKind::Ride | MoveKind::RideUntilBlocked => true,
            MoveKind::RideOverHurdle => !is_cyclic(mv.offset, self.board),
            MoveKind::LandBehindHurdle => {
                !is_cyclic(mv.offset, self.board) || self.board.is_passable(from)
            }
        }
    }

    /// The landing of one hop, whatever its terrain, and its [toll](Rules::extra_steps), unless it is off the board or stopped.
    #[inline(always)]
    pub(crate) fn hop(self, mv: &Move, at: Square) -> Option<(Square, u32)> {
        let next = shift(self.board, at, self.direction.offset(mv))?;
        Some((next, self.extra_steps(mv, at, next)?))
    }

    /// The extra steps of a hop that takes the search from one square to another, unless a leg or an edge stops it.
    #[inline(always)]
    pub(crate) fn extra_steps(self, mv: &Move, from: Square, to: Square) -> Option<u32> {
        let (start, end) = if self.direction == Forward {
            (from, to)
        } else {
            (to, from)
        };
        for &leg in mv.legs() {
            let leg = shift(self.board, start, leg).filter(|&leg| self.board.is_passable(leg))?;
            if let Some(edges) = self.edges(BLOCKED_EDGES) {
                edges
                    .extra_steps(start, leg)
                    .and(edges.extra_steps(leg, end))?;
            }
        }
        self.edges(BLOCKED_EDGES | EXTRAS).map_or(Some(0), |edges| {
            edges.extra_steps(start, end).map(u32::from)
        })
    }

    /// Whether a ride until blocked goes on once it has landed on `at`: it is passable, and the next is not `Blocked`.
    #[inline(always)]
    fn slides_on(self, mv: &Move, at: Square) -> bool {
        let is_free = |(next, _)| self.board.is_passable(next) || self.board.is_landable(next);
        self.board.is_passable(at) && self.hop(mv, at).is_some_and(is_free)
    }
}

/// The square at a fitted offset from `at`, if there is one.
#[inline(always)]
pub(crate) fn shift(board: &Board, at: Square, (dx, dy): Offset) -> Option<Square> {
    #[inline(always)]
    fn along(start: i32, length: i32, (side, joined): (i32, bool)) -> Option<i32> {
        let end = start.wrapping_add(length);
        if (end as u32) < side as u32 {
            Some(end)
        } else {
            joined.then(|| {
                if length < 0 {
                    end.wrapping_add(side)
                } else {
                    end.wrapping_sub(side)
                }
            })
        }
    }
    let x = along(at.x, dx, (board.width(), board.wrap().joins_x()))?;
    let y = along(at.y, dy, (board.height(), board.wrap().joins_y()))?;
    Some(Square::new(x, y))
}

/// The difference of two squares: on a wrapped axis the short way round, and positive if both ways are as long.
#[inline]
pub(crate) fn offset_between(board: &Board, from: Square, to: Square) -> Offset {
    let along = |length: i32, side: i32, joined: bool| {
        let ahead = if length < 0 { length + side } else { length };
        match joined {
            true if ahead > side / 2 => ahead - side,
            true => ahead,
            false => length,
        }
    };
    let wrap = board.wrap();
    (
        along(to.x - from.x, board.width(), wrap.joins_x()),
        along(to.y - from.y, board.height(), wrap.joins_y()),
    )
}

/// dx² + dy².
#[inline]
pub(crate) fn length((dx, dy): Offset) -> u64 {
    u64::from(dx.unsigned_abs()).pow(2) + u64::from(dy.unsigned_abs()).pow(2)
}
