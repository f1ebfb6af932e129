//! Fits a piece to a board.
//!
//! Every offset and leg of a *fitted* move is shorter than the board's side. Moves that can never be made are gone, and
//! so are legs that cannot block, so a xiangqi horse on an open board is a knight to every engine.

use smallvec::SmallVec;

use super::Direction::Backward;
use crate::board::Window;
use crate::features::{BLOCKED, BLOCKED_EDGES, STOPS};
use crate::moves::Offset;
use crate::{Board, Move, MoveKind, Moves, Wrap};

/// All that fitting depends on besides the piece.
pub(crate) type FitKey = (i32, i32, Wrap, bool);

pub(crate) fn fit_key(board: &Board) -> FitKey {
    (
        board.width(),
        board.height(),
        board.wrap(),
        has_obstacles(board),
    )
}

/// Whether anything but its sides can block a leg or stop a ride, of any piece.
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
    let has_room = |span: u32, side: i32, joined: bool| {
        u64::from(span) * if joined && !is_small { 2 } else { 1 } < side as u64
    };
    let is_tidy = || {
        (has_obstacles(board) || !(facts.has_legs || facts.needs_obstacles))
            && facts.longest_limit < board.width().min(board.height()) as u64
    };
    let fits = has_room(facts.span.0, board.width(), board.wrap().joins_x())
        && has_room(facts.span.1, board.height(), board.wrap().joins_y())
        && (is_small || is_tidy());
    (!fits).then(|| fit_each(piece, board))
}

fn fit_each(piece: &Moves, board: &Board) -> Moves {
    piece.iter().filter_map(|mv| fit_move(mv, board)).collect()
}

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
        let (from_start, _from_end) = (reduce(x, y)?, reduce(x - dx, y - dy)?);
        let always_on_board = (joins_x || between_ends(x, dx)) && (joins_y || between_ends(y, dy));
        if has_obstacles(board) || !always_on_board {
            legs.push(from_start);
        }
    }
    let (dx, dy) = reduce(dx, dy).filter(|&offset| offset != (0, 0))?;
    Some(
        Move::leap(dx, dy)
            .with_legs(legs)
            .with_kind(fit_kind(mv.kind, (dx, dy), board)?)
            .costing(mv.cost),
    )
}

/// The shortest length with the same effect along one axis, or `None` if it leaves the board from every square.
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
        // A limit that the edge or the ride's own start always comes before is no limit.
        MoveKind::RideUpTo(_) | MoveKind::Ride => Some(match longest_ride(offset, board) {
            1 => MoveKind::Leap,
            room if kind.most_hops().is_some_and(|hops| u64::from(hops) < room) => kind,
            _ => MoveKind::Ride,
        }),
        MoveKind::RideUntilBlocked => (has_obstacles || !is_cyclic(offset, board)).then_some(kind),
        MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => has_obstacles.then_some(kind),
    }
}

/// Whether hops by this offset never meet an edge, and so come back to their start.
pub(super) fn is_cyclic((dx, dy): Offset, board: &Board) -> bool {
    (dx == 0 || board.wrap().joins_x()) && (dy == 0 || board.wrap().joins_y())
}

/// No ride by this offset has more hops.
fn longest_ride((dx, dy): Offset, board: &Board) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let axes = [
        (dx, board.width(), board.wrap().joins_x()),
        (dy, board.height(), board.wrap().joins_y()),
    ];
    let axes =
        axes.map(|(length, side, joined)| (u64::from(length.unsigned_abs()), side as u64, joined));
    let to_edge = axes
        .iter()
        .filter(|axis| !axis.2)
        .filter_map(|&(length, side, _)| (side - 1).checked_div(length));
    to_edge.min().unwrap_or_else(|| {
        let [x, y] = axes.map(|(length, side, _)| side / gcd(side, length));
        x / gcd(x, y) * y - 1
    })
}

/// Whether fitted moves can all be retraced over the same legs and at the same cost, so that between squares where a move
/// may end, a route can be travelled either way unless edges or costs say otherwise.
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
