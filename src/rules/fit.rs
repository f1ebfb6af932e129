//! Fits a piece to a board.
//!
//! Every offset and leg of a *fitted* move is shorter than the board's side. Moves that can never
//! be made are gone, and so are legs that cannot block, so a xiangqi horse on an empty board is a
//! knight to every engine.

use smallvec::SmallVec;

use super::Direction::Backward;
use crate::board::Window;
use crate::features::{BLOCKED, BLOCKED_EDGES, STOPS};
use crate::moves::{Offset, gcd};
use crate::{Board, Move, MoveKind, Moves, Wrap};

/// All that fitting depends on besides the piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FitKey {
    width: i32,
    height: i32,
    wrap: Wrap,
    has_obstacles: bool,
}

pub(crate) fn fit_key(board: &Board) -> FitKey {
    FitKey {
        width: board.width(),
        height: board.height(),
        wrap: board.wrap(),
        has_obstacles: has_obstacles(board),
    }
}

/// Whether anything but the board's sides can block a leg or stop a ride, of any piece.
fn has_obstacles(board: &Board) -> bool {
    board
        .features((u32::MAX, u32::MAX))
        .has_any(BLOCKED | STOPS | BLOCKED_EDGES)
}

/// The fitted moves, or `None` if the piece fits as it is.
pub(crate) fn fit(piece: &Moves, board: &Board) -> Option<Moves> {
    let facts = piece.facts();
    // On a small board, tidying the piece would take longer than searching with it as it is.
    let is_small = Window::whole(board).is_one_tile();
    // A wrapped axis has a shorter way round for an offset of over half its side.
    let fits_along = |span: u32, side: i32, joined: bool| {
        let factor = if joined && !is_small { 2 } else { 1 };
        u64::from(span) * factor < side as u64
    };
    // No leg, kind of ride or limit on a ride could be dropped.
    let is_tidy = || {
        (has_obstacles(board) || !(facts.has_legs || facts.needs_obstacles))
            && facts.longest_limit < board.width().min(board.height()) as u64
    };
    let fits = fits_along(facts.span.0, board.width(), board.wrap().joins_x())
        && fits_along(facts.span.1, board.height(), board.wrap().joins_y())
        && (is_small || is_tidy());
    (!fits).then(|| fit_each(piece, board))
}

fn fit_each(piece: &Moves, board: &Board) -> Moves {
    piece.iter().filter_map(|mv| fit_move(mv, board)).collect()
}

/// The fitted move, or `None` if it can never be made on the board.
fn fit_move(mv: &Move, board: &Board) -> Option<Move> {
    let (joins_x, joins_y) = (board.wrap().joins_x(), board.wrap().joins_y());
    let reduce = |dx, dy| {
        Some((
            fit_axis(dx, board.width(), joins_x)?,
            fit_axis(dy, board.height(), joins_y)?,
        ))
    };
    let (dx, dy) = mv.wide_offset();
    let between_ends = |leg: i64, end: i64| (end.min(0)..=end.max(0)).contains(&leg);

    let mut legs = SmallVec::<[Offset; 2]>::new();
    for &(x, y) in mv.legs() {
        let (x, y) = (i64::from(x), i64::from(y));
        // The move is impossible if a leg is too far from either of its ends.
        let from_start = reduce(x, y)?;
        reduce(x - dx, y - dy)?;
        let always_on_board = (joins_x || between_ends(x, dx)) && (joins_y || between_ends(y, dy));
        if has_obstacles(board) || !always_on_board {
            legs.push(from_start);
        }
    }
    let (dx, dy) = reduce(dx, dy).filter(|&offset| offset != (0, 0))?;
    let kind = fit_kind(mv.kind, (dx, dy), board)?;
    let fitted = Move::leap(dx, dy).with_legs(legs).with_kind(kind);
    Some(fitted.costing(mv.cost))
}

/// The shortest length with the same effect along one axis, or `None` if it leaves the board from
/// every square.
fn fit_axis(length: i64, side: i32, joined: bool) -> Option<i32> {
    let side = i64::from(side);
    if joined {
        let rest = length.rem_euclid(side);
        Some(if 2 * rest > side { rest - side } else { rest } as i32)
    } else {
        (length.abs() < side).then_some(length as i32)
    }
}

/// The simplest kind with the same effect, or `None` if the move can never be made.
fn fit_kind(kind: MoveKind, offset: Offset, board: &Board) -> Option<MoveKind> {
    let has_obstacles = has_obstacles(board);
    match kind {
        MoveKind::Leap => Some(kind),
        // A limit is dropped if the ride always leaves the board or returns to its start first.
        MoveKind::RideUpTo(_) | MoveKind::Ride => {
            let longest = longest_ride(offset, board);
            Some(match kind.max_hops() {
                _ if longest == 1 => MoveKind::Leap,
                Some(limit) if u64::from(limit) < longest => kind,
                _ => MoveKind::Ride,
            })
        }
        MoveKind::RideUntilBlocked => (has_obstacles || !is_cyclic(offset, board)).then_some(kind),
        MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => has_obstacles.then_some(kind),
    }
}

/// Whether hops by this offset never leave the board, and so come back to their start.
pub(super) fn is_cyclic((dx, dy): Offset, board: &Board) -> bool {
    (dx == 0 || board.wrap().joins_x()) && (dy == 0 || board.wrap().joins_y())
}

/// No ride by this offset has more hops.
fn longest_ride((dx, dy): Offset, board: &Board) -> u64 {
    let (hop_x, hop_y) = (u64::from(dx.unsigned_abs()), u64::from(dy.unsigned_abs()));
    let (width, height) = (board.width() as u64, board.height() as u64);
    // `None` if the ride never leaves the board along this axis.
    let hops_across = |hop: u64, side: u64, joined: bool| {
        if joined {
            None
        } else {
            (side - 1).checked_div(hop)
        }
    };
    let across_x = hops_across(hop_x, width, board.wrap().joins_x());
    let across_y = hops_across(hop_y, height, board.wrap().joins_y());
    if let Some(hops) = across_x.into_iter().chain(across_y).min() {
        return hops;
    }
    // The ride is back at its start after the least common multiple of the two periods.
    let period_x = width / gcd(width, hop_x);
    let period_y = height / gcd(height, hop_y);
    period_x / gcd(period_x, period_y) * period_y - 1
}

/// Whether fitted moves can all be retraced over the same legs and at the same cost. If so, a route
/// between squares where a move may end can be travelled either way, unless edges or costs differ
/// by direction.
pub(crate) fn can_retrace(fitted: &Moves, board: &Board) -> bool {
    let retraced = |mv: &Move| match mv.kind {
        MoveKind::Leap | MoveKind::RideUpTo(_) | MoveKind::Ride => {
            let (dx, dy) = Backward.offset(mv);
            let legs = mv.legs().iter().map(|&leg| Backward.leg(mv, leg));
            Some(
                Move::leap(dx, dy)
                    .with_legs(legs)
                    .with_kind(mv.kind)
                    .costing(mv.cost),
            )
        }
        MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => None,
    };
    let back = fitted.iter().map(retraced).collect::<Option<Moves>>();
    back.is_some_and(|back| back == *fitted || fit_each(&back, board) == fit_each(fitted, board))
}
