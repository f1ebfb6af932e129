//! One move: where it lands, and where it could have come from.

use super::Direction::{Backward, Forward};
use super::Rules;
use super::fit::is_cyclic;
use crate::moves::Offset;
use crate::{Board, Move, MoveKind, Square};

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
    /// Shows `visit` the squares of a move from `from`, nearest first, while it returns `true`.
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
    pub(crate) fn follow(self, mv: &Move, from: Square, mut visit: impl FnMut(Square, Visit) -> bool) {
        const ENDLESS: u32 = u32::MAX;
        // Every kind finishes with a run of ends: the square before it, its most hops, and whether they are relays too.
        let run = match (mv.kind, self.direction) {
            (MoveKind::Leap, _) => Some((from, 1, false)),
            (MoveKind::RideUpTo(hops), _) => Some((from, hops, true)),
            (MoveKind::Ride, _) => Some((from, ENDLESS, true)),
            (MoveKind::RideUntilBlocked, Forward) => self.before_rest(mv, from, &mut visit).map(|at| (at, 1, false)),
            (MoveKind::RideUntilBlocked, Backward) => {
                self.reversed().slide(mv, from).is_none().then_some((from, ENDLESS, false))
            }
            (MoveKind::RideOverHurdle, _) => self.hurdle(mv, from, &mut visit).map(|at| (at, ENDLESS, false)),
            (MoveKind::LandBehindHurdle, Forward) => self.hurdle(mv, from, &mut visit).map(|at| (at, 1, false)),
            (MoveKind::LandBehindHurdle, Backward) => {
                self.hurdle(mv, from, &mut |_, _| false).map(|at| (at, ENDLESS, false))
            }
        };
        let Some((mut at, mut hops, has_relays)) = run else { return };
        while let Some(next) = self.hop(mv, at)
            && next != from
            && visit(next, Visit::End)
            && hops > 1
            && self.board.is_passable(next)
            && (!has_relays || visit(next, Visit::Relay))
        {
            (at, hops) = (next, hops - 1);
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
            MoveKind::LandBehindHurdle => !is_cyclic(mv.offset, self.board) || self.board.is_passable(from),
        }
    }

    /// The landing of one hop, whatever its terrain, unless it is off the board or a leg is blocked.
    #[inline(always)]
    pub(crate) fn hop(self, mv: &Move, at: Square) -> Option<Square> {
        let next = shift(self.board, at, self.direction.offset(mv))?;
        let start = if self.direction == Forward { at } else { next };
        for &leg in mv.legs() {
            shift(self.board, start, leg).filter(|&leg| self.board.is_passable(leg))?;
        }
        Some(next)
    }

    /// The first landing that is not passable, unless the hops end, come back or are stopped by `visit` before it.
    #[inline(always)]
    fn hurdle(self, mv: &Move, from: Square, visit: &mut impl FnMut(Square, Visit) -> bool) -> Option<Square> {
        let mut at = from;
        loop {
            at = self.hop(mv, at).filter(|&next| next != from)?;
            if !self.board.is_passable(at) {
                return Some(at);
            }
            visit(at, Visit::Relay).then_some(())?;
        }
    }

    /// The landing before the one where a ride until blocked comes to rest, unless it never does or `visit` stops it.
    #[inline(always)]
    fn before_rest(self, mv: &Move, from: Square, visit: &mut impl FnMut(Square, Visit) -> bool) -> Option<Square> {
        let (mut before, mut at) = (from, self.enter(mv, from)?);
        while let Some(next) = self.slide(mv, at) {
            (at != from && visit(at, Visit::Relay)).then_some(())?;
            (before, at) = (at, next);
        }
        Some(before)
    }

    /// Where a ride until blocked goes on to once it has landed on `at`.
    #[inline(always)]
    fn slide(self, mv: &Move, at: Square) -> Option<Square> {
        if self.board.is_passable(at) { self.enter(mv, at) } else { None }
    }

    /// The landing of one hop, unless it is `Blocked`.
    #[inline(always)]
    fn enter(self, mv: &Move, at: Square) -> Option<Square> {
        self.hop(mv, at).filter(|&next| self.board.is_passable(next) || self.board.is_landable(next))
    }
}

/// The square at a fitted offset from `at`, if there is one.
#[inline(always)]
pub(crate) fn shift(board: &Board, at: Square, (dx, dy): Offset) -> Option<Square> {
    #[inline(always)]
    fn along(start: i32, length: i32, side: i32, joined: bool) -> Option<i32> {
        let end = start.wrapping_add(length);
        if (end as u32) < side as u32 {
            Some(end)
        } else {
            joined.then(|| if length < 0 { end.wrapping_add(side) } else { end.wrapping_sub(side) })
        }
    }
    let x = along(at.x, dx, board.width(), board.wrap().joins_x())?;
    let y = along(at.y, dy, board.height(), board.wrap().joins_y())?;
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
    (along(to.x - from.x, board.width(), wrap.joins_x()), along(to.y - from.y, board.height(), wrap.joins_y()))
}

/// dx² + dy².
#[inline]
pub(crate) fn length((dx, dy): Offset) -> u64 {
    u64::from(dx.unsigned_abs()).pow(2) + u64::from(dy.unsigned_abs()).pow(2)
}
