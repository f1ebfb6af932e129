//! A* with a binary heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::grid::{Grid, UNSEEN};
use super::successors::Successors;
use crate::common::field::At;

/// The bits of a key below the f-score. They hold the squared distance to the target, which breaks ties.
const TIE_BITS: u32 = 36;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    at: At,
}

impl Ord for Entry {
    #[inline(always)]
    fn cmp(&self, other: &Entry) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Entry {
    #[inline(always)]
    fn partial_cmp(&self, other: &Entry) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.key == other.key
    }
}

impl Eq for Entry {}

#[derive(Default)]
pub struct Frontier {
    heap: BinaryHeap<Entry>,
    /// Entries wait here until the heap is needed, which a straight run to the target never does.
    waiting: Vec<Entry>,
}

impl Frontier {
    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        self.waiting
            .drain(..)
            .for_each(|entry| self.heap.push(entry));
        self.heap.pop()
    }
}

/// Scores the way to `target`, and returns its index if there is one.
#[inline(never)]
pub fn search<const COSTS: bool, const PATH: bool>(
    grid: &mut Grid,
    frontier: &mut Frontier,
    piece: impl Successors,
    from: At,
    target: At,
) -> Option<usize> {
    let entry = |at: At, score: u32| {
        let (x, y) = (at.0.abs_diff(target.0), at.1.abs_diff(target.1));
        let tie = (u64::from(x).pow(2) + u64::from(y).pow(2)).min((1 << TIE_BITS) - 1);
        Entry {
            key: u64::from(score + piece.heuristic(x, y)) << TIE_BITS | tie,
            at,
        }
    };
    let shape = grid.shape;
    grid.add_start(shape.index(from));
    frontier.heap.clear();
    frontier.waiting.clear();
    let scores = &mut grid.scores[..];
    let costs = &grid.costs[..];
    let parents = &mut grid.parents[..];
    let order = &mut grid.order[..];
    let mut seen = grid.seen;
    // The best successor skips the heap if its f-score is no worse than its parent's.
    let mut held = Some(entry(from, 1));
    let found = loop {
        let Some(Entry { key, at: (x, y) }) = held.take().or_else(|| frontier.pop()) else {
            break None;
        };
        let at = shape.index((x, y));
        if (x, y) == target {
            break Some(at);
        }
        let own = scores[at];
        if key > entry((x, y), own).key {
            continue;
        }
        piece.each_move(
            scores,
            shape.stride,
            at,
            #[inline(always)]
            |scores, to, (dx, dy), price| {
                let old = scores[to];
                let score = own
                    + if COSTS {
                        price * u32::from(costs[to])
                    } else {
                        price
                    };
                if score >= old {
                    return;
                }
                scores[to] = score;
                order[seen] = to as u32;
                seen += usize::from(old == UNSEEN);
                if PATH {
                    parents[to] = at as u32;
                }
                let next = entry((x + dx, y + dy), score);
                match &mut held {
                    None if next.key >> TIE_BITS == key >> TIE_BITS => held = Some(next),
                    Some(best) if next.key < best.key => {
                        frontier.waiting.push(std::mem::replace(best, next));
                    }
                    _ => frontier.waiting.push(next),
                }
            },
        );
    };
    grid.seen = seen;
    found
}
