//! The route toward a square that may be out of reach.
//!
//! The plain way is to map all that the piece reaches, and to choose the end there. That is the
//! last resort. Before it, the best squares that the route *could* end on are tried as goals: the
//! target, the squares beside it, and then those nearest to it. Goals that turn out to be walled in
//! are left out with all their room, and the next best are tried.

use alloc::vec::Vec;

use super::Strategy;
use super::answer::Want;
use super::nearest_squares::nearest_squares;
use super::rooms::{GROWTH_BETWEEN_SEARCHES_BACK, RoomCheck, WORK_FOR_SEARCHING_BACK};
use crate::map::{Route, SquareMap};
use crate::rules::Direction::Backward;
use crate::rules::{self, Anchor, Ranking, Ruler, Rules};
use crate::sort::sort;
use crate::{MoveKind, Moves, Result, Square, limits};

/// After this many closed rooms, the piece's whole reach is mapped instead. That bounds the worst
/// case, and is not tuned.
const MAX_ROOMS: usize = 4;

/// Rooms are searched until that has taken one unit of work for this many squares of the board,
/// which is about the time of a map. See the rows "a hollow building" in `benches/ratios`.
const SQUARES_PER_ROOM_WORK: u64 = 16;

/// The scan for the squares nearest to the target reads this many words, enough for a building of
/// about 250 × 250, before it asks whether the start is walled in. If so, the start's own room is
/// less to search. See the rows "a building".
const WORDS_BEFORE_TESTING_THE_START: u64 = 4096;

/// The work of that test, which is enough for a room of about 30 × 30. See the row "a closed room".
const WORK_FOR_TESTING_THE_START: u64 = 4096;

/// Squares that are known to be out of the start's reach.
type Unreachable = SquareMap<()>;

impl Strategy<'_> {
    /// See [`Searcher::route_toward`](crate::Searcher::route_toward), which also cuts the route
    /// short.
    pub(crate) fn route_toward(&mut self, from: Square, to: Square) -> Result<Route> {
        let beside = self.squares_beside(to)?;
        let ranking = self.rank_goals(Anchor::To(to));
        let mut unreachable = Unreachable::default();
        self.room_check = RoomCheck::Growing { found: None };
        for _ in 0..MAX_ROOMS {
            let Some(goals) = self.best_ends(from, to, &beside, &unreachable)? else {
                break;
            };
            let route = if goals.contains(&from) {
                self.route(from, from)?
            } else {
                self.route_to_goals(from, &goals, Want::RouteToFirst)?
            };
            if let Some(route) = route {
                return Ok(route);
            }
            let Some(room) = self.smaller_room(from, goals)? else {
                break;
            };
            for at in room {
                unreachable.get_or_insert(at, ())?;
            }
        }
        self.toward_on_a_map(from, to, &beside, &ranking)
    }

    /// The room of some goals that are out of reach, if the search for them has found it already.
    /// Otherwise it searches that room and the start's in turn, with more work each time. `None` if
    /// the start's is smaller, or both are so large that a map is quicker.
    fn smaller_room(&mut self, from: Square, goals: Vec<Square>) -> Result<Option<Vec<Square>>> {
        if let RoomCheck::Growing { found } = &mut self.room_check
            && found.is_some()
        {
            return Ok(found.take());
        }
        // A huge board has no walls, and so no rooms.
        if self.board.is_huge() {
            return Ok(Some(goals));
        }
        let mut work = WORK_FOR_SEARCHING_BACK;
        loop {
            let room = self.room_around(from, &goals, work)?;
            let is_last = work > self.board.area() / SQUARES_PER_ROOM_WORK;
            if room.is_some() || is_last || self.is_walled_in(from, work)? {
                return Ok(room);
            }
            work *= GROWTH_BETWEEN_SEARCHES_BACK;
        }
    }

    /// The best ends for the route that are not known to be out of reach, in row-major order.
    /// `None` if the start is walled in, and mapping its room is quicker than finding them.
    fn best_ends(
        &mut self,
        from: Square,
        to: Square,
        beside: &[Square],
        unreachable: &Unreachable,
    ) -> Result<Option<Vec<Square>>> {
        let is_possible = |strategy: &Self, at: Square| {
            at == from || (strategy.may_reach(from, at) && unreachable.get(at).is_none())
        };
        if is_possible(self, to) {
            return Ok(Some(alloc::vec![to]));
        }
        let beside = beside.iter().copied().filter(|&at| is_possible(self, at));
        let beside = limits::listed(beside, Ok)?;
        if !beside.is_empty() {
            return Ok(Some(beside));
        }
        let scan = |strategy: &Self, max_words: u64| {
            let ruler = Ruler::of(strategy.piece);
            nearest_squares(strategy.board, ruler, [from, to], max_words, &|at| {
                is_possible(strategy, at)
            })
        };
        match scan(self, WORDS_BEFORE_TESTING_THE_START)? {
            None if !self.is_walled_in(from, WORK_FOR_TESTING_THE_START)? => scan(self, u64::MAX),
            nearest => Ok(nearest),
        }
    }

    /// The squares from which one hop or one link would arrive at `to` if a move could end there,
    /// in row-major order.
    fn squares_beside(&self, to: Square) -> Result<Vec<Square>> {
        // Fitting drops a hopper if the board has no hurdles, but a square is beside the target by
        // the hopper's hop all the same.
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
        sort(&mut squares);
        Ok(squares)
    }

    fn toward_on_a_map(
        &mut self,
        from: Square,
        to: Square,
        beside: &[Square],
        ranking: &Ranking<'_>,
    ) -> Result<Route> {
        let map = self.reach(from)?;
        let reached = |at: &Square| Some((map.get(*at)?, *at));
        let nearest = || {
            let gap = |at: Square| ranking.rank(at).0;
            let (_, steps, at) = map.iter().fold((gap(from), 0, from), |best, (at, steps)| {
                best.min((gap(at), steps, at))
            });
            (steps, at)
        };
        let (steps, end) = reached(&to)
            .or_else(|| rules::preferred(Some(ranking), beside.iter().filter_map(reached)))
            .unwrap_or_else(nearest);
        self.checked(Some(steps))?;
        map.backtracker().route(end)
    }
}
