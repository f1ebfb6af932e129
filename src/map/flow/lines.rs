//! The flow field of a rider, without following each ride from each square.
//!
//! No end of a ride offers a square fewer steps than it has, so its next steps are among the ends that offer the least.
//! Each line of hops is walked against the ride. A square has the ends of its first [relay](Visit::Relay), which is the
//! square just left, and perhaps the relay itself. That is a sliding-window minimum, kept in a monotonic queue.
//!
//! ```text
//!   the ride  →         at   5   3   4   2   6   #
//!   the queue, nearest first 5   3       2            4 and 6 can never be the least again
//! ```

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::{STILL, squares};
use crate::board::Window;
use crate::limits::Budget;
use crate::map::DistanceMap;
use crate::moves::Offset;
use crate::rules::{Visit, length, offset_between, shift};
use crate::{Move, MoveKind, Result, Square, Wrap, limits};

/// The offset of every square of the window, in its own row-major order. `None` for a leaper, or without the memory.
pub(super) fn flow(map: &DistanceMap, window: &Window) -> Result<Option<Vec<Offset>>> {
    if !map.moves.facts().has_rides {
        return Ok(None);
    }
    let area = window.area() as usize;
    let (Ok(best), Ok(done)) = (limits::filled(area, STILL), limits::filled(area, false)) else {
        return Ok(None);
    };
    let mut lines = Lines {
        map,
        window,
        best,
        done,
        ends: VecDeque::new(),
        budget: limits::BOARD_WORK.whole_budget(),
    };
    for mv in &map.moves {
        let ahead = map.direction.opposite().offset(mv);
        lines.done.fill(false);
        for at in squares(window) {
            if shift(&map.board, at, ahead)
                .and_then(|next| window.inner(next))
                .is_none()
            {
                lines.walk(mv, at)?;
            }
        }
        // What is left are rings, which may be entered anywhere.
        if map.board.wrap() != Wrap::None {
            squares(window).try_for_each(|at| lines.walk(mv, at))?;
        }
    }
    Ok(Some(lines.best))
}

/// An end of a ride that a route may go on from.
#[derive(Clone, Copy)]
struct End {
    at: Square,
    steps: u32,
    /// Orders the ends by the steps that they offer, which is the same order from any square.
    offer: i64,
    /// The extra steps of the edges from the square that the walk has got to, less those of the walk so far.
    extra: i64,
    /// Its place on the line, counted against the ride. Only a limited ride needs it.
    place: i64,
}

struct Lines<'a> {
    map: &'a DistanceMap,
    window: &'a Window,
    best: Vec<Offset>,
    /// The squares that this move has been tried from.
    done: Vec<bool>,
    /// The nearest first. Each offers no more than the one before it.
    ends: VecDeque<End>,
    /// For the ties that are weighed.
    budget: Budget,
}

impl Lines<'_> {
    /// Tries a move from `first`, and from each square behind it that is not done.
    fn walk(&mut self, mv: &Move, first: Square) -> Result<()> {
        let (map, window) = (self.map, self.window);
        let (search, board, back) = (map.rules(), &map.board, map.direction.offset(mv));
        // Across a seam a farther end may have a shorter offset, so ties are kept.
        let keeps_ties =
            (back.0 != 0 && board.wrap().joins_x()) || (back.1 != 0 && board.wrap().joins_y());
        let outlasts = |far: &End, near: &End| far.offer < near.offer + i64::from(keeps_ties);
        let most_hops = if let MoveKind::RideUpTo(hops) = mv.kind {
            hops.into()
        } else {
            i64::MAX
        };
        let (mut next, mut place, mut walked) = (Some(first), 0, 0);
        while let Some(at) = next
            && let Some(inner) = window.inner(at)
            && let index = inner.y as usize * window.width() + inner.x as usize
            && !core::mem::replace(&mut self.done[index], true)
        {
            // The first end is held back until it is known whether the old ones stay.
            let (ends, mut hops, mut has_relay) = (&mut self.ends, 0, false);
            let (mut nearest, mut is_first) = (None::<End>, true);
            search.reversed().follow(mv, at, |other, role, extra| {
                if core::mem::take(&mut is_first) {
                    walked += i64::from(extra);
                }
                if role == Visit::Relay {
                    has_relay = place > 0;
                    return !has_relay;
                }
                hops += 1;
                if hops == 2 {
                    ends.clear();
                }
                if let Some(steps) = map.get(other).filter(|_| search.expands(other)) {
                    let extra = i64::from(extra) - walked;
                    let offer =
                        i64::from(steps) + i64::from(search.steps(mv, other, first, 0)) + extra;
                    let end = End {
                        at: other,
                        steps,
                        offer,
                        extra,
                        place: place - hops,
                    };
                    if hops == 1 {
                        nearest = Some(end);
                    } else if ends.back().is_none_or(|near| outlasts(&end, near)) {
                        ends.push_back(end);
                    }
                }
                true
            });
            debug_assert!(!has_relay || hops < 2, "a relay is a move's first landing");
            if !has_relay && hops < 2 {
                ends.clear();
            }
            if ends
                .back()
                .is_some_and(|far| far.at == at || place - far.place > most_hops)
            {
                ends.pop_back();
            }
            if let Some(nearest) = nearest {
                while ends.front().is_some_and(|far| !outlasts(far, &nearest)) {
                    ends.pop_front();
                }
                ends.push_front(nearest);
            }
            self.choose(mv, (at, index), walked)?;
            (next, place) = (shift(board, at, back), place + 1);
        }
        Ok(())
    }

    /// Improves a square's offset by the ends that offer the least, if that is what it has.
    fn choose(&mut self, mv: &Move, (at, index): (Square, usize), walked: i64) -> Result<()> {
        let (map, board) = (self.map, &self.map.board);
        if let Some(least) = self.ends.back()
            && let more = map.rules().steps(
                mv,
                least.at,
                at,
                u32::try_from(least.extra + walked).unwrap_or(u32::MAX),
            )
            && map
                .get(at)
                .is_some_and(|steps| map.rules().leads_to((least.at, least.steps), more, steps))
            && map.rules().reaches(at)
        {
            let best = &mut self.best[index];
            let ties = self.ends.partition_point(|end| end.offer > least.offer)..self.ends.len();
            // Along a row or a column, the shortest offset is to the nearest or, round the back, to the farthest.
            let is_straight = mv.offset.0.unsigned_abs() + mv.offset.1.unsigned_abs() == 1;
            let stride = if is_straight {
                (ties.len() - 1).max(1)
            } else {
                1
            };
            self.budget.spend((ties.len() / stride) as u64)?;
            for end in self.ends.range(ties).step_by(stride) {
                let offset = offset_between(board, at, end.at);
                if *best == STILL
                    || (length(offset), Some(end.at)) < (length(*best), shift(board, at, *best))
                {
                    *best = offset;
                }
            }
        }
        Ok(())
    }
}
