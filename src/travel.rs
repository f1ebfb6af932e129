//! Where a piece meets a board: the rules of one move, forwards and backwards.

use alloc::vec::Vec;

use crate::moves::Offset;
use crate::{Board, Move, Moves, Result, Square, Wrap};

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// From sources, as the piece moves. Labels only squares where a move may end.
    Forward,
    /// From targets, against the moves. Labels any square, but goes on only from those where a move may end.
    Backward,
}

impl Direction {
    pub(crate) fn opposite(self) -> Direction {
        match self {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        }
    }
}

/// A piece fitted to a board: its moves and their reverses, with every offset and leg shorter than the board's side.
///
/// Moves that the board has no room for are gone, and so are legs that cannot block. The knight alone is kept whole on
/// a flat board of any size.
#[derive(Clone, Debug)]
pub(crate) struct Gait {
    forward: Moves,
    backward: Moves,
}

impl Gait {
    #[inline]
    pub(crate) fn new(piece: &Moves, board: &Board) -> Gait {
        Gait { forward: fitted(piece, board, Direction::Forward), backward: fitted(piece, board, Direction::Backward) }
    }

    /// All that a gait depends on besides the piece.
    pub(crate) fn key(board: &Board) -> GaitKey {
        (board.width(), board.height(), board.wrap(), board.impassable().is_some())
    }

    #[inline]
    pub(crate) fn moves(&self, direction: Direction) -> &Moves {
        match direction {
            Direction::Forward => &self.forward,
            Direction::Backward => &self.backward,
        }
    }
}

pub(crate) type GaitKey = (i32, i32, Wrap, bool);

/// One direction of a [`Gait`].
#[inline]
pub(crate) fn fitted(piece: &Moves, board: &Board, direction: Direction) -> Moves {
    if piece.is_knight() && board.wrap() == Wrap::None {
        return Moves::KNIGHT;
    }
    piece.list().iter().filter_map(|step| fit(step, board, direction)).collect()
}

fn fit(step: &Move, board: &Board, direction: Direction) -> Option<Move> {
    let (joins_x, joins_y) = (board.wrap().joins_x(), board.wrap().joins_y());
    let reduce = |dx, dy| Some((fit_axis(dx, board.width(), joins_x)?, fit_axis(dy, board.height(), joins_y)?));
    let (dx, dy) = step.wide_offset();
    let between_ends = |leg: i64, end: i64| (end.min(0)..=end.max(0)).contains(&leg);

    let mut legs = smallvec::SmallVec::<[Offset; 2]>::new();
    for &(x, y) in &step.legs {
        let (x, y) = (i64::from(x), i64::from(y));
        let (from_start, from_end) = (reduce(x, y)?, reduce(x - dx, y - dy)?);
        let always_on_board = (joins_x || between_ends(x, dx)) && (joins_y || between_ends(y, dy));
        if board.impassable().is_some() || !always_on_board {
            legs.push(if direction == Direction::Forward { from_start } else { from_end });
        }
    }
    let offset = if direction == Direction::Forward { reduce(dx, dy)? } else { reduce(-dx, -dy)? };
    Some(Move::new(offset, legs, fit_hops(step.hops, offset, board)))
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

/// A limit that the board's edge always comes before is no limit, and a ride with room for one hop is a leap.
fn fit_hops(hops: u32, (dx, dy): Offset, board: &Board) -> u32 {
    if hops == 1 {
        return 1;
    }
    let room = |length: i32, side: i32, joined: bool| match length {
        _ if joined || length == 0 => Move::ENDLESS,
        _ => (side as u32 - 1) / length.unsigned_abs(),
    };
    let room = room(dx, board.width(), board.wrap().joins_x()).min(room(dy, board.height(), board.wrap().joins_y()));
    match room {
        1 => 1,
        _ if hops >= room => Move::ENDLESS,
        _ => hops,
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

/// Shows `visit` each landing of a fitted move, nearest first and whatever its terrain, while `visit` returns `true`.
#[inline(always)]
pub(crate) fn landings(board: &Board, step: &Move, from: Square, mut visit: impl FnMut(Square) -> bool) {
    let (mut at, mut hops) = (from, step.hops);
    while let Some(next) = shift(board, at, step.offset) {
        for &leg in &step.legs {
            if !shift(board, at, leg).is_some_and(|leg| board.is_passable(leg)) {
                return;
            }
        }
        if next == from || !visit(next) || hops == 1 || !board.is_passable(next) {
            return;
        }
        (at, hops) = (next, hops - 1);
    }
}

/// [`landings`] with a `visit` that may fail.
#[inline(always)]
pub(crate) fn try_landings(
    board: &Board,
    step: &Move,
    from: Square,
    mut visit: impl FnMut(Square) -> Result<bool>,
) -> Result<()> {
    let mut outcome = Ok(());
    landings(board, step, from, |to| {
        visit(to).unwrap_or_else(|error| {
            outcome = Err(error);
            false
        })
    });
    outcome
}

/// Sorts squares into text order and drops the duplicates.
pub(crate) fn in_text_order(squares: &mut Vec<Square>) {
    squares.sort_unstable();
    squares.dedup();
}
