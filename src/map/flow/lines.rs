//! The flow field of a rider, without following each ride from each square.
//!
//! The *ends* of a square are the squares where a ride from it can end. Each end *offers* its own
//! distance plus the steps of the ride. No offer is less than the square's distance, so the
//! square's next steps are among the ends with the least offer. The plain algorithm follows each
//! ride from each square to find them, which takes area × side. Two tricks avoid that:
//!
//! 1. Each line of hops is walked once, against the ride. A square inherits the ends of its first
//!    [relay](Visit::Relay), which is the square just left, and may add the relay itself. A
//!    monotonic queue keeps the least offer, as in the textbook algorithm for a sliding minimum.
//! 2. Offers are stored without the part that depends on the square they are made to, so the queue
//!    needs no update as the walk moves on.
//!
//! ```text
//!   the ride  →         at   5   3   4   2   6   #
//!   the queue, nearest first 5   3       2            4 and 6 can never be the least again
//! ```

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::{STILL, squares};
use crate::board::Window;
use crate::limits::Allowance;
use crate::map::{DistanceMap, Distances};
use crate::moves::Offset;
use crate::rules::{Visit, length, offset_between, shift};
use crate::{Move, MoveKind, Result, Square, Wrap, limits};

/// The offset of every square of the window, in its own row-major order. `None` if the piece has no
/// rides, or if the memory is refused.
pub(super) fn flow(map: &DistanceMap, window: &Window) -> Result<Option<Vec<Offset>>> {
    if !map.moves.facts().has_rides {
        return Ok(None);
    }
    let area = window.area() as usize;
    let Ok(best) = limits::filled(area, STILL) else {
        return Ok(None);
    };
    let Ok(done) = limits::filled(area, false) else {
        return Ok(None);
    };
    let mut lines = Lines {
        map,
        window,
        best,
        done,
        ends: VecDeque::new(),
        budget: limits::BOARD_WORK.whole_allowance(),
    };
    for mv in &map.moves {
        let ahead = map.direction.opposite().offset(mv);
        lines.done.fill(false);
        for at in squares(window) {
            // A walk starts where its line leaves the window.
            let next = shift(&map.board, at, ahead);
            if next.and_then(|next| window.inner(next)).is_none() {
                lines.walk(mv, at)?;
            }
        }
        // The remaining lines are rings around a wrapped board. A walk may start anywhere on one.
        if map.board.wrap() != Wrap::None {
            squares(window).try_for_each(|at| lines.walk(mv, at))?;
        }
    }
    Ok(Some(lines.best))
}

/// An end of a ride from which a route can continue.
#[derive(Clone, Copy)]
struct End {
    at: Square,
    /// Its distance in the map.
    steps: u32,
    /// Its offer, up to a constant. Ends have the same order by offer from every square of a line.
    offer: i64,
    /// The extra steps of the edges between the walk's current square and this end, minus
    /// [`Walk::extra`]. That difference stays constant as the walk moves on.
    extra: i64,
    /// Its position on the line, counted like [`Walk::position`]. Only a limited ride needs it.
    position: i64,
}

/// The state of a walk along one line.
struct Walk<'a> {
    mv: &'a Move,
    /// The square where the walk started.
    first: Square,
    /// The number of hops from `first` to the current square.
    position: i64,
    /// The extra steps of the edges between `first` and the current square.
    extra: i64,
    /// The limit of a limited ride, and otherwise `i64::MAX`.
    max_hops: i64,
    /// Whether ends with equal offers all stay in the queue. Across a seam, a farther end may have
    /// a shorter offset.
    keeps_ties: bool,
}

impl Walk<'_> {
    /// Whether an end stays in the queue behind a nearer one.
    #[inline]
    fn keeps(&self, far: &End, near: &End) -> bool {
        far.offer < near.offer + i64::from(self.keeps_ties)
    }
}

struct Lines<'a> {
    map: &'a DistanceMap,
    window: &'a Window,
    /// The result so far: the shortest offset to a next step from each square of the window.
    best: Vec<Offset>,
    /// The squares that the current move has been tried from.
    done: Vec<bool>,
    /// The monotonic queue, nearest end first. Each end offers no more than the one before it.
    ends: VecDeque<End>,
    /// Limits the number of tied ends that are compared.
    budget: Allowance,
}

impl Lines<'_> {
    /// Tries a move from `first`, and from each square behind it, until one is done already.
    fn walk(&mut self, mv: &Move, first: Square) -> Result<()> {
        let board = &self.map.board;
        let window = self.window;
        let (dx, dy) = self.map.direction.offset(mv);
        let mut walk = Walk {
            mv,
            first,
            position: 0,
            extra: 0,
            max_hops: match mv.kind {
                MoveKind::RideUpTo(hops) => hops.into(),
                _ => i64::MAX,
            },
            keeps_ties: (dx != 0 && board.wrap().joins_x()) || (dy != 0 && board.wrap().joins_y()),
        };
        let mut next = Some(first);
        while let Some(at) = next
            && let Some(inner) = window.inner(at)
        {
            let index = inner.y as usize * window.width() + inner.x as usize;
            if core::mem::replace(&mut self.done[index], true) {
                break;
            }
            let nearest = self.follow_ride(&mut walk, at);
            self.update_queue(&walk, at, nearest);
            self.choose(&walk, at, index)?;
            next = shift(board, at, (dx, dy));
            walk.position += 1;
        }
        Ok(())
    }

    /// Follows the ride from `at` as far as its first relay, whose ends are in the queue already.
    /// If there is no relay, or the walk has just started, the ride's own ends replace the queue.
    ///
    /// The end of the first hop is returned and not queued: when it is found, it is not yet known
    /// whether the queue stays.
    #[inline(always)]
    fn follow_ride(&mut self, walk: &mut Walk<'_>, at: Square) -> Option<End> {
        let map = self.map;
        let rules = map.rules();
        let mv = walk.mv;
        let ends = &mut self.ends;
        let mut nearest = None;
        let mut hops = 0;
        let mut has_relay = false;
        let mut is_first_visit = true;
        rules.reversed().follow(mv, at, |other, visit, extra| {
            if core::mem::take(&mut is_first_visit) {
                walk.extra += i64::from(extra);
            }
            if visit == Visit::Relay {
                has_relay = walk.position > 0;
                return !has_relay;
            }
            hops += 1;
            if hops == 2 {
                ends.clear();
            }
            if let Some(steps) = map
                .as_searched()
                .get(other)
                .filter(|_| rules.expands(other))
            {
                let extra = i64::from(extra) - walk.extra;
                let ride_steps = rules.steps(mv, other, walk.first, 0);
                let end = End {
                    at: other,
                    steps,
                    offer: i64::from(steps) + i64::from(ride_steps) + extra,
                    extra,
                    position: walk.position - hops,
                };
                if hops == 1 {
                    nearest = Some(end);
                } else if ends.back().is_none_or(|near| walk.keeps(&end, near)) {
                    ends.push_back(end);
                }
            }
            true
        });
        debug_assert!(!has_relay || hops < 2, "a relay is a move's first landing");
        if !has_relay && hops < 2 {
            ends.clear();
        }
        nearest
    }

    /// Drops the farthest end if the ride from `at` cannot end there, and queues the `nearest`.
    #[inline(always)]
    fn update_queue(&mut self, walk: &Walk<'_>, at: Square, nearest: Option<End>) {
        let ends = &mut self.ends;
        // On a ring, the walk comes round to its own farthest end.
        let is_out_of_reach =
            |far: &End| far.at == at || walk.position - far.position > walk.max_hops;
        if ends.back().is_some_and(is_out_of_reach) {
            ends.pop_back();
        }
        if let Some(nearest) = nearest {
            while ends.front().is_some_and(|far| !walk.keeps(far, &nearest)) {
                ends.pop_front();
            }
            ends.push_front(nearest);
        }
    }

    /// If the least offer equals the distance of `at`, the ends that make it are next steps, and
    /// the shortest offset to one may replace `best[index]`.
    fn choose(&mut self, walk: &Walk<'_>, at: Square, index: usize) -> Result<()> {
        let Some(least) = self.ends.back() else {
            return Ok(());
        };
        let rules = self.map.rules();
        let board = rules.board;
        let mv = walk.mv;
        let extra = u32::try_from(least.extra + walk.extra).unwrap_or(u32::MAX);
        let ride_steps = rules.steps(mv, least.at, at, extra);
        let adds_up = |steps| rules.is_shortest_step((least.at, least.steps), ride_steps, steps);
        if !self.map.as_searched().get(at).is_some_and(adds_up) || !rules.reaches(at) {
            return Ok(());
        }
        let best = &mut self.best[index];
        let ties = self.ends.partition_point(|end| end.offer > least.offer)..self.ends.len();
        // Along a row or a column, the shortest offset leads to the nearest tie or, the other way
        // round a wrapped axis, to the farthest. The ties between them are skipped.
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
        Ok(())
    }
}
