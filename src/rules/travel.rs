//! The rules for one move from one square: where it lands, and where it could have come from.

use super::Direction::{Backward, Forward};
use super::Rules;
use super::fit::is_cyclic;
use crate::features::{BLOCKED_EDGES, EXTRAS};
use crate::moves::Offset;
use crate::{Board, Move, MoveKind, Moves, Square};

/// More hops than any ride is followed for.
const ENDLESS: u32 = u32::MAX;

/// What a square is to the move that [`Rules::follow`] follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    /// The move's other end. Going forwards, the caller still has to ask whether a move may end
    /// there.
    End,
    /// A passable square on the way. The same move from this square has all the ends that lie
    /// beyond it.
    ///
    /// Relays are how a search avoids riding over the same squares again and again: see
    /// [`Rules::may_stop`] and [`Rules::covers_relays`].
    Relay,
}

/// A part of a ride over passable squares, and what its landings are to the move. Every kind of
/// move is one stretch, or two with a hurdle between them.
#[derive(Clone, Copy)]
struct Stretch {
    /// Each landing is a [`Visit::End`].
    has_ends: bool,
    /// Each passable landing is a [`Visit::Relay`].
    has_relays: bool,
    /// A landing that is not passable is the hurdle, and the second stretch starts behind it.
    seeks_hurdle: bool,
}

impl Stretch {
    /// A leap or a plain ride.
    const PLAIN: Stretch = Stretch {
        has_ends: true,
        has_relays: true,
        seeks_hurdle: false,
    };
    /// A ride until blocked, forwards. Its only end is where it comes to rest.
    const RELAYS_ONLY: Stretch = Stretch {
        has_ends: false,
        ..Stretch::PLAIN
    };
    /// A ride until blocked, backwards, or any ride behind its hurdle.
    const ENDS_ONLY: Stretch = Stretch {
        has_relays: false,
        ..Stretch::PLAIN
    };
    /// The ride up to a hurdle at any distance.
    const TO_HURDLE: Stretch = Stretch {
        has_ends: false,
        has_relays: true,
        seeks_hurdle: true,
    };
    /// A grasshopper, backwards: the first landing must be the hurdle.
    const ONTO_HURDLE: Stretch = Stretch {
        has_relays: false,
        ..Stretch::TO_HURDLE
    };
}

impl Rules<'_> {
    /// Calls `visit` with the squares of a move from `from`, nearest first, until it returns
    /// `false`. Each square comes with what it is to the move, and the extra steps of the edges on
    /// the way to it.
    ///
    /// Going backwards, `from` is a square where a move may end, and the ends are all the squares
    /// that the move could have started from. With `S` for the start, `#` for a square that is not
    /// passable, `E` for an end and `r` for a relay:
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
        let mut stretch = match (mv.kind, self.direction) {
            (MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride, _) => Stretch::PLAIN,
            (MoveKind::RideUntilBlocked, Forward) => Stretch::RELAYS_ONLY,
            // The piece would slide on from `from`, so no such ride ends there.
            (MoveKind::RideUntilBlocked, Backward) if self.reversed().slides_on(mv, from) => return,
            (MoveKind::RideUntilBlocked, Backward) => Stretch::ENDS_ONLY,
            (MoveKind::RideOverHurdle, _) | (MoveKind::LandBehindHurdle, Forward) => {
                Stretch::TO_HURDLE
            }
            (MoveKind::LandBehindHurdle, Backward) => Stretch::ONTO_HURDLE,
        };
        let mut at = from;
        let mut extra = 0u32;
        let mut hops_left = mv.kind.max_hops().unwrap_or(ENDLESS);
        let obstacles = self.board.impassable();
        let ends_at_rest = mv.kind == MoveKind::RideUntilBlocked && self.direction == Forward;

        // On a wrapped board a ride is over when it comes back to its start.
        while let Some((next, hop_extra)) = self.hop(mv, at).filter(|&(next, _)| next != from) {
            let is_passable = obstacles.is_none_or(|all| !all.contains(next));
            at = next;
            extra = extra.saturating_add(hop_extra);
            hops_left -= 1;
            let is_at_rest = ends_at_rest && !self.slides_on(mv, at);
            if stretch.seeks_hurdle && !is_passable {
                stretch = Stretch::ENDS_ONLY;
                hops_left = self.hops_behind_hurdle(mv);
                continue;
            }
            if (stretch.has_ends || is_at_rest) && !visit(at, Visit::End, extra) {
                return;
            }
            if is_at_rest || hops_left == 0 || !is_passable {
                return;
            }
            let continues = if stretch.has_relays {
                visit(at, Visit::Relay, extra)
            } else {
                !stretch.seeks_hurdle
            };
            if !continues {
                return;
            }
        }
    }

    /// The most hops that the search follows behind a hurdle. A grasshopper lands right behind it,
    /// but may have come from any distance.
    #[inline(always)]
    fn hops_behind_hurdle(self, mv: &Move) -> u32 {
        if mv.kind == MoveKind::LandBehindHurdle && self.direction == Forward {
            1
        } else {
            ENDLESS
        }
    }

    /// Shows `visit` the other end of each link and each move that the search takes from `from`,
    /// and the steps of that link or move. The caller has to ask whether the search
    /// [reaches](Rules::reaches) that end.
    #[inline]
    pub(crate) fn each_end(self, moves: &Moves, from: Square, mut visit: impl FnMut(Square, u32)) {
        for link in self.links(from) {
            visit(link.there, link.steps.into());
        }
        for mv in moves {
            // `follow` would leave out a switch between states, which ends where it starts.
            if mv.kind != MoveKind::Leap {
                self.each_end_of_ride(mv, from, &mut visit);
            } else if let Some((at, extra)) = self.hop(mv, from) {
                visit(at, self.steps(mv, from, at, extra));
            }
        }
    }

    #[inline(never)]
    fn each_end_of_ride(self, mv: &Move, from: Square, visit: &mut dyn FnMut(Square, u32)) {
        self.follow(mv, from, |at, kind, extra| {
            if kind == Visit::End {
                visit(at, self.steps(mv, from, at, extra));
            }
            true
        });
    }

    /// Whether a move from `from` has every end that it has from any of its relays, `from` itself
    /// aside.
    ///
    /// If so, a later ride may stop at a relay that this one has passed. That fails for a ride with
    /// a limit, which gets farther from a relay. It also fails for a hopper that can come back to
    /// its start, since it must stop there while a ride from a relay goes on.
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

    /// The landing of one hop, whatever its terrain, and the hop's
    /// [extra steps](Rules::extra_steps). `None` if it leaves the board, or a leg or an edge stops
    /// it.
    #[inline(always)]
    pub(crate) fn hop(self, mv: &Move, at: Square) -> Option<(Square, u32)> {
        let next = shift(self.board, at, self.direction.offset(mv))?;
        Some((next, self.extra_steps(mv, at, next)?))
    }

    /// The extra steps of a hop that takes the search from one square to another, unless a leg or
    /// an edge stops it.
    #[inline(always)]
    pub(crate) fn extra_steps(self, mv: &Move, from: Square, to: Square) -> Option<u32> {
        let (start, end) = if self.direction == Forward {
            (from, to)
        } else {
            (to, from)
        };
        if !mv.legs().is_empty() && !self.are_legs_free(mv, start, end) {
            return None;
        }
        self.edges(BLOCKED_EDGES | EXTRAS).map_or(Some(0), |edges| {
            edges.extra_steps(start, end).map(u32::from)
        })
    }

    /// Whether each leg of a hop is passable, and neither the edge to it nor the edge from it is
    /// blocked. The extras of those edges do not count.
    #[inline(never)]
    fn are_legs_free(&self, mv: &Move, start: Square, end: Square) -> bool {
        let is_open = |from: Square, to: Square| {
            self.edges(BLOCKED_EDGES)
                .is_none_or(|edges| edges.extra_steps(from, to).is_some())
        };
        mv.legs().iter().all(|&leg| {
            shift(self.board, start, leg).is_some_and(|leg| {
                self.board.is_passable(leg) && is_open(start, leg) && is_open(leg, end)
            })
        })
    }

    /// Whether a ride until blocked goes on after landing on `at`: that square is passable, and the
    /// next hop can be made and does not land on `Blocked`.
    #[inline(never)]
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
        // As a `u32` a negative end is huge, so one comparison checks both sides of the board.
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

/// The difference of two squares: on a wrapped axis the short way round, and positive if both ways
/// are as long.
#[inline]
pub(crate) fn offset_between(board: &Board, from: Square, to: Square) -> Offset {
    let along = |length: i32, side: i32, joined: bool| {
        let ahead = if length < 0 { length + side } else { length };
        if !joined {
            length
        } else if ahead > side / 2 {
            ahead - side
        } else {
            ahead
        }
    };
    let wrap = board.wrap();
    (
        along(to.x - from.x, board.width(), wrap.joins_x()),
        along(to.y - from.y, board.height(), wrap.joins_y()),
    )
}

/// The length of an offset as the laws define it: dx² + dy².
#[inline]
pub(crate) fn length((dx, dy): Offset) -> u64 {
    u64::from(dx.unsigned_abs()).pow(2) + u64::from(dy.unsigned_abs()).pow(2)
}
