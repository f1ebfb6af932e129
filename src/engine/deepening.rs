//! One shortest path by iterative deepening (IDA*), for leapers on a flat board.
//!
//! It searches depth first, trying moves in the order that the path is wanted in, and leaves out every move after which
//! the piece's lower bound says that the goal is too far. The first route that arrives is then the answer. If none does,
//! the allowed steps grow to the least that was refused. Each square that fails remembers the bound that it proved.
//!
//! Where walls are few this takes time for the path alone. In a maze it would take far longer, so it has a budget.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::Attempt::{self, Declined, Done};
use super::simd;
use crate::rules::{Direction, Order, Rules, length};
use crate::{Board, Moves, Result, Square, Wrap, limits};

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(crate) struct Buffers {
    /// A direct-mapped cache of proven bounds: a square's index, and the least steps from it to the goal.
    proven: Vec<(u32, u32)>,
}

/// The cache has room for twice the budget, up to this. Forgetting a bound only costs time.
const MOST_PROVEN: u64 = 1 << 13;

/// Steps from which the goal cannot be reached at all, and more than any that are searched.
const NEVER: u32 = u32::MAX;

pub(crate) fn admits(board: &Board, moves: &Moves) -> bool {
    !moves.facts().has_rides && moves.len() <= u32::BITS as usize && board.wrap() == Wrap::None && !board.is_huge()
}

/// A square of the route so far.
#[derive(Clone, Copy)]
struct Frame {
    at: Square,
    /// The steps that the rest of the route may take.
    left: u32,
    /// A bit for each move that has yet to be tried.
    untried: u32,
    /// The rest takes at least this many steps by any move that has been refused or tried.
    least: u32,
    /// The steps of the move that led here.
    paid: u32,
}

/// The first shortest path in `order` and its steps. The goal is landable and not the start. It declines once it has
/// entered `budget` squares, and if there is no route.
pub(crate) fn search(
    (board, moves): (&Board, &Moves),
    (from, goal): (Square, Square),
    order: Order,
    mut budget: u64,
    buffers: &mut Buffers,
) -> Result<Attempt<(Vec<Square>, u32)>> {
    let (rules, bound, list) = (Rules { board, direction: Direction::Forward }, moves.facts().bound, moves.list());
    let least_cost = u64::from(board.least_cost());
    let estimate = |at: Square| bound.steps((at.x.abs_diff(goal.x), at.y.abs_diff(goal.y))).saturating_mul(least_cost);
    let landing = |at: Square, index: usize| Square::new(at.x + list[index].offset.0, at.y + list[index].offset.1);
    let enter = |at: Square, left: u32, paid: u32| {
        let (mut untried, mut least) = (0, u64::from(NEVER));
        for (index, mv) in list.iter().enumerate() {
            let needed = estimate(landing(at, index)) + u64::from(mv.cost) * least_cost;
            untried |= u32::from(needed <= left.into()) << index;
            least = least.min(if needed > left.into() { needed } else { u64::MAX });
        }
        Frame { at, left, untried, least: least as u32, paid }
    };
    let key = |at: Square| (at.y * board.width() + at.x) as u32;
    let slots = (2 * budget).min(MOST_PROVEN).next_power_of_two() as usize;
    let slot = |at: Square| (key(at).wrapping_mul(0x9E37_79B1) >> 16) as usize & (slots - 1);
    buffers.proven.clear();

    let mut route = SmallVec::<[Frame; 32]>::new();
    let mut top = enter(from, estimate(from).min(NEVER.into()) as u32, 0);
    loop {
        if route.is_empty() && u64::from(top.left) > limits::STEPS.most {
            return Ok(Declined);
        }
        if top.untried == 0 {
            if buffers.proven.is_empty() {
                simd::refill(&mut buffers.proven, slots, (u32::MAX, 0))?;
            }
            buffers.proven[slot(top.at)] = (key(top.at), top.least);
            top = match route.pop() {
                Some(before) => Frame { least: before.least.min(top.least.saturating_add(top.paid)), ..before },
                None if budget == 0 => return Ok(Declined),
                None => enter(from, top.least, 0),
            };
            budget -= u64::from(route.is_empty() && budget > 0);
            continue;
        }

        let index = match order {
            // The moves are listed in row-major order, and so are their landings on a flat board.
            Order::RowMajor => top.untried.trailing_zeros() as usize,
            Order::Natural => {
                let untried =
                    core::iter::successors(Some(top.untried), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
                let to_goal = |at: Square| length((goal.x - at.x, goal.y - at.y));
                let rank = |&index: &usize| (length(list[index].offset), to_goal(landing(top.at, index)));
                untried.map(|rest| rest.trailing_zeros() as usize).min_by_key(rank).unwrap_or_default()
            }
        };
        top.untried ^= 1 << index;
        let is_open = |&next: &Square| rules.labels(next) && (next == goal || rules.expands(next));
        let Some(next) = rules.hop(&list[index], top.at).filter(is_open) else { continue };
        let paid = rules.steps(&list[index], top.at, next);
        let proven = buffers.proven.get(slot(next)).filter(|entry| entry.0 == key(next)).map_or(0, |entry| entry.1);
        let needed =
            paid.saturating_add(if board.costs().is_some() { proven.max(estimate(next) as u32) } else { proven });
        if needed > top.left {
            top.least = top.least.min(needed);
        } else if next == goal {
            let mut path = limits::with_capacity(route.len() + 2)?;
            path.extend(route.iter().map(|frame| frame.at).chain([top.at, goal]));
            return Ok(Done((path, route.first().unwrap_or(&top).left)));
        } else if budget == 0 || route.try_reserve(1).is_err() {
            return Ok(Declined);
        } else {
            route.push(top);
            (top, budget) = (enter(next, top.left - paid, paid), budget - 1);
        }
    }
}
