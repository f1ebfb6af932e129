//! A* with a stack for each f-score.

use super::grid::{Grid, UNSEEN};
use super::successors::Successors;
use crate::common::field::At;

/// With costlier moves most stacks are empty, and the heap is quicker.
const MAX_MOVE_STEPS: u32 = 127;

#[derive(Clone, Copy)]
struct Entry {
    at: At,
    score: u32,
}

/// A ring of stacks, indexed by f-score. Its length is a power of two.
pub struct Stacks(Vec<Vec<Entry>>);

impl Stacks {
    /// `None` if a move may take too many steps.
    pub fn new(max_move_steps: u32) -> Option<Stacks> {
        // A move adds its steps to the score, and at most as much again to the heuristic.
        let len = (2 * max_move_steps as usize + 1).next_power_of_two();
        (max_move_steps <= MAX_MOVE_STEPS).then(|| Stacks(vec![Vec::new(); len]))
    }
}

/// Scores the way to `target`, and returns its index if there is one.
#[inline(never)]
pub fn search<const COSTS: bool, const PATH: bool>(
    grid: &mut Grid,
    Stacks(stacks): &mut Stacks,
    piece: impl Successors,
    from: At,
    target: At,
) -> Option<usize> {
    let heuristic = |(x, y): At| piece.heuristic(x.abs_diff(target.0), y.abs_diff(target.1));
    let shape = grid.shape;
    grid.add_start(shape.index(from));
    let scores = &mut grid.scores[..];
    let costs = &grid.costs[..];
    let parents = &mut grid.parents[..];
    let order = &mut grid.order[..];
    let mut seen = grid.seen;

    let stacks = &mut stacks[..];
    stacks.iter_mut().for_each(Vec::clear);
    let mask = stacks.len() - 1;
    let mut current = (1 + heuristic(from)) as usize & mask;
    stacks[current].push(Entry { at: from, score: 1 });
    let found = loop {
        let Some(Entry {
            at: (x, y),
            score: own,
        }) = stacks[current].pop()
        else {
            let mut later = (1..=mask).map(|ahead| (current + ahead) & mask);
            match later.find(|&index| !stacks[index].is_empty()) {
                Some(index) => current = index,
                None => break None,
            }
            continue;
        };
        let at = shape.index((x, y));
        if (x, y) == target {
            break Some(at);
        }
        if own > scores[at] {
            continue;
        }
        piece.each_move(
            scores,
            shape.stride,
            at,
            #[inline(always)]
            |scores, to, (dx, dy), price| {
                let old = scores[to];
                let cost = if COSTS { u32::from(costs[to]) } else { 1 };
                let score = own + price * cost;
                if score >= old {
                    return;
                }
                scores[to] = score;
                order[seen] = to as u32;
                seen += usize::from(old == UNSEEN);
                if PATH {
                    parents[to] = at as u32;
                }
                let at = (x + dx, y + dy);
                stacks[(score + heuristic(at)) as usize & mask].push(Entry { at, score });
            },
        );
    };
    grid.seen = seen;
    found
}
