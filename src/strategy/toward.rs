//! The route toward a square that may be out of reach.
//!
//! The plain way is to map all that the piece reaches, and to choose the end there. That is the last resort. Before it, the
//! best squares that the route *could* end on are tried as goals: the target, the squares beside it, and then those nearest
//! to it. Goals that turn out to be walled in are left out with all their room, and the next best are tried.

use alloc::vec::Vec;

use super::Strategy;
use super::search::Want;
use crate::board::{BAND, Bitboard};
use crate::map::{Route, SquareMap};
use crate::rules::Direction::Backward;
use crate::rules::{self, Rules, length, offset_between, shift};
use crate::{Board, MoveKind, Moves, Result, Square, limits};

/// After this many closed rooms, the piece's whole reach is mapped instead. It bounds the worst case, and is no matter of speed.
const MOST_ROOMS: usize = 4;

/// Squares that no route from the start is known to reach.
type Unreachable = SquareMap<()>;

impl Strategy<'_> {
    /// See [`Searcher::route_toward`](crate::Searcher::route_toward), which also cuts the route short.
    pub(crate) fn route_toward(&mut self, from: Square, to: Square) -> Result<Route> {
        let beside = self.squares_beside(to)?;
        let mut unreachable = Unreachable::default();
        for _ in 0..MOST_ROOMS {
            let is_possible = |at: Square| {
                at == from || (self.may_reach(from, at) && unreachable.get(at).is_none())
            };
            let mut goals: Vec<Square> =
                Some(to).into_iter().filter(|&to| is_possible(to)).collect();
            if goals.is_empty() {
                goals = limits::listed(beside.iter().copied().filter(|&at| is_possible(at)), Ok)?;
            }
            if goals.is_empty() {
                goals = nearest_squares(self.board, from, to, &is_possible)?;
            }
            let route = match goals[..] {
                _ if goals.contains(&from) => self.route(from, from)?,
                [goal] => self.route(from, goal)?,
                _ => self.search(&[from], &goals, Want::RouteToFirst)?.route,
            };
            if let Some(route) = route {
                return Ok(route);
            }
            let Some(room) = self.room_around(from, &goals)? else {
                break;
            };
            for at in room {
                unreachable.get_or_insert(at, ())?;
            }
        }
        self.toward_on_a_map(from, to, &beside)
    }

    /// The squares from which one hop or one link would arrive at `to` if a move could end there, in row-major order.
    fn squares_beside(&self, to: Square) -> Result<Vec<Square>> {
        // Fitting drops a hopper that has nothing to hop over, but its hop still counts here.
        let hops = self.piece.facts().needs_obstacles.then(|| {
            let hops: Moves = self
                .piece
                .iter()
                .map(|mv| mv.clone().with_kind(MoveKind::Leap))
                .collect();
            rules::fit(&hops, self.board).unwrap_or(hops)
        });
        let hops = hops.as_ref().unwrap_or(self.moves);
        let back = Rules::new(self.board, hops, Backward);
        let by_hops = hops.iter().filter_map(|mv| Some(back.hop(mv, to)?.0));
        let mut squares = limits::listed(
            by_hops.chain(back.links(to).iter().map(|link| link.there)),
            Ok,
        )?;
        squares.sort_unstable();
        Ok(squares)
    }

    fn toward_on_a_map(&mut self, from: Square, to: Square, beside: &[Square]) -> Result<Route> {
        let map = self.reach(from)?;
        let reached = |at: &Square| Some((map.get(*at)?, *at));
        let nearest = || {
            let gap = |at: Square| length(offset_between(self.board, at, to));
            let (_, steps, at) = map.iter().fold((gap(from), 0, from), |best, (at, steps)| {
                best.min((gap(at), steps, at))
            });
            (steps, at)
        };
        let (steps, end) = reached(&to)
            .or_else(|| beside.iter().filter_map(reached).min())
            .unwrap_or_else(nearest);
        self.checked(Some(steps))?;
        map.trail().route(end)
    }
}

/// Of the squares that pass a test, all those with the shortest offset to `to`. `from` passes it.
///
/// It looks up and down each column in turn, outward from `to`, and passes over walls a word at a time.
fn nearest_squares(
    board: &Board,
    from: Square,
    to: Square,
    passes: &dyn Fn(Square) -> bool,
) -> Result<Vec<Square>> {
    let mut least = length(offset_between(board, from, to));
    let mut nearest = alloc::vec![from];
    for columns in 0..board.width() {
        if length((columns, 0)) > least {
            break;
        }
        for (dx, down) in [(columns, 1), (columns, -1), (-columns, 1), (-columns, -1)] {
            let mut rows = 0;
            while rows < board.height()
                && length((dx, rows)) <= least
                && let Some(at) = shift(board, to, (dx, down * rows))
            {
                let walls = board
                    .unlandable()
                    .map_or(0, |walls| walls_in_a_row(walls, at, down));
                if walls == 0 && passes(at) {
                    let own = length(offset_between(board, at, to));
                    if own < least {
                        nearest.clear();
                        least = own;
                    }
                    limits::push(&mut nearest, at)?;
                    break;
                }
                rows += walls.max(1);
            }
        }
    }
    nearest.sort_unstable();
    nearest.dedup();
    Ok(nearest)
}

/// How many walls follow each other from `at`, going down its column or up it, as far as one word of the bitboard tells.
fn walls_in_a_row(walls: &Bitboard, at: Square, down: i32) -> i32 {
    let word = walls.band(at.y as usize / BAND)[at.x as usize];
    let row = at.y as usize % BAND;
    (if down > 0 {
        (word >> row).trailing_ones()
    } else {
        (word << (BAND - 1 - row)).leading_ones()
    }) as i32
}
