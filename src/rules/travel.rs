//! One move: where it lands, and where it could have come from.

use super::Direction::{Backward, Forward};
use super::fit::is_cyclic;
use super::{Ground, Rules};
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

impl<G: Ground> Rules<'_, G> {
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
        // The other kinds finish with a run of ends: the square before it, and its most hops.
        let run = match (mv.kind, self.direction) {
            (MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride, _) => return self.follow_plain(mv, from, visit),
            (MoveKind::RideUntilBlocked, Forward) => {
                if let Some(end) = self.rest(mv, from, &mut visit) {
                    visit(end, Visit::End);
                }
                return;
            }
            (MoveKind::RideUntilBlocked, Backward) => {
                self.reversed().slide(mv, from).is_none().then_some((from, ENDLESS))
            }
            (MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle, _) => {
                let is_single = mv.kind == MoveKind::LandBehindHurdle;
                let has_relays = !is_single || self.direction == Forward;
                let hurdle = self.hurdle(mv, from, |at| has_relays && visit(at, Visit::Relay));
                hurdle.map(|at| (at, if is_single && has_relays { 1 } else { ENDLESS }))
            }
        };
        if let Some((before, hops)) = run {
            self.run(mv, from, (before, hops), |at, role| role == Visit::Relay || visit(at, role));
        }
    }

    /// [`follow`](Rules::follow) for a leap or a plain ride.
    #[inline(always)]
    pub(crate) fn follow_plain(self, mv: &Move, from: Square, visit: impl FnMut(Square, Visit) -> bool) {
        debug_assert!(matches!(mv.kind, MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride));
        self.run(mv, from, (from, mv.kind.most_hops().unwrap_or(ENDLESS)), visit);
    }

    /// At most so many hops from `at`, over passable squares and short of `from`.
    #[inline(always)]
    fn run(
        self,
        mv: &Move,
        from: Square,
        (mut at, mut hops): (Square, u32),
        mut visit: impl FnMut(Square, Visit) -> bool,
    ) {
        while let Some(next) = self.hop(mv, at)
            && next != from
            && visit(next, Visit::End)
            && hops > 1
            && self.board.is_passable(next)
            && visit(next, Visit::Relay)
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

    /// The first landing that is not passable, unless the hops end, come back or are stopped by `goes_on` before it.
    #[inline(always)]
    fn hurdle(self, mv: &Move, from: Square, mut goes_on: impl FnMut(Square) -> bool) -> Option<Square> {
        let mut at = from;
        loop {
            at = self.hop(mv, at).filter(|&next| next != from)?;
            if !self.board.is_passable(at) {
                return Some(at);
            }
            goes_on(at).then_some(())?;
            at = self.skip(mv, at, from);
        }
    }

    /// Where a ride until blocked comes to rest, unless it never does, does so on its start, or `visit` stops it.
    #[inline(always)]
    fn rest(self, mv: &Move, from: Square, visit: &mut impl FnMut(Square, Visit) -> bool) -> Option<Square> {
        let mut at = self.enter(mv, from)?;
        while at != from {
            if !self.board.is_passable(at) {
                return Some(at);
            }
            let last = self.skip(mv, at, from);
            let Some(next) = self.enter(mv, last) else { return Some(last) };
            visit(at, Visit::Relay).then_some(())?;
            at = next;
        }
        None
    }

    /// Hops on from a passable square as far as the ground can say at once that nothing happens.
    #[inline(always)]
    fn skip(self, mv: &Move, at: Square, from: Square) -> Square {
        if mv.legs().is_empty() { self.board.skip(at, self.direction.offset(mv), from) } else { at }
    }

    /// Where a ride until blocked goes on to once it has landed on `at`.
    #[inline(always)]
    fn slide(self, mv: &Move, at: Square) -> Option<Square> {
        if self.board.is_passable(at) { self.enter(mv, at) } else { None }
    }

    /// The landing of one hop, unless it is `Blocked`.
    #[inline(always)]
    fn enter(self, mv: &Move, at: Square) -> Option<Square> {
        self.hop(mv, at).filter(|&next| self.board.is_passable(next) | self.board.is_landable(next))
    }
}

/// The square at a fitted offset from `at`, if there is one.
#[inline(always)]
pub(crate) fn shift(board: &impl Ground, at: Square, (dx, dy): Offset) -> Option<Square> {
    #[inline(always)]
    fn along(start: i32, length: i32, (side, joined): (i32, bool)) -> Option<i32> {
        let end = start.wrapping_add(length);
        if (end as u32) < side as u32 {
            Some(end)
        } else {
            joined.then(|| if length < 0 { end.wrapping_add(side) } else { end.wrapping_sub(side) })
        }
    }
    let x = along(at.x, dx, board.columns())?;
    let y = along(at.y, dy, board.rows())?;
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
