//! Searches that spread evenly from the starts, up to `limit` steps or to the nearest goal.
//!
//! Each returns the index of that goal.

use super::grid::{Grid, UNSEEN};
use super::successors::Successors;

/// Breadth-first search, for moves of one step each.
///
/// With `BRANCHLESS` it writes every neighbour and keeps the new ones, which wins where walls are hard to predict.
#[inline(never)]
pub fn breadth_first<const BRANCHLESS: bool, const PATH: bool>(
    grid: &mut Grid,
    piece: impl Successors,
    limit: u32,
    is_goal: impl Fn(usize) -> bool,
) -> Option<usize> {
    let scores = &mut grid.scores[..];
    let parents = &mut grid.parents[..];
    let queue = &mut grid.order[..];
    let stride = grid.shape.stride;
    let mut head = 0;
    let mut tail = grid.seen;
    let mut score = 1;
    let found = loop {
        let layer = head..tail;
        let goal = queue[layer.clone()]
            .iter()
            .map(|&at| at as usize)
            .find(|&at| is_goal(at));
        if goal.is_some() || layer.is_empty() || score > limit {
            break goal;
        }
        head = tail;
        score += 1;
        for place in layer {
            let at = queue[place];
            piece.each_move(
                scores,
                stride,
                at as usize,
                #[inline(always)]
                |scores, to, _, _| {
                    let old = scores[to];
                    if BRANCHLESS && !PATH {
                        scores[to] = old.min(score);
                        queue[tail] = to as u32;
                        tail += usize::from(old == UNSEEN);
                    } else if old == UNSEEN {
                        scores[to] = score;
                        queue[tail] = to as u32;
                        tail += 1;
                        if PATH {
                            parents[to] = at;
                        }
                    }
                },
            );
        }
    };
    grid.seen = tail;
    found
}

/// Dial's ring of buckets. None is wider than the cheapest move, so the squares in one need no order.
pub struct Buckets {
    /// Squares, each with its score at the time.
    ring: Vec<Vec<(u32, u32)>>,
    width_bits: u32,
}

impl Buckets {
    pub fn new(cheapest_move: u32, costliest_move: u32) -> Buckets {
        let width_bits = cheapest_move.ilog2();
        Buckets {
            ring: vec![
                Vec::new();
                ((costliest_move >> width_bits) as usize + 2).next_power_of_two()
            ],
            width_bits,
        }
    }
}

/// Dijkstra's algorithm with a bucket queue.
#[inline(never)]
pub fn dijkstra<const COSTS: bool, const PATH: bool>(
    grid: &mut Grid,
    Buckets { ring, width_bits }: &mut Buckets,
    piece: impl Successors,
    limit: u32,
    is_goal: impl Fn(usize) -> bool,
) -> Option<usize> {
    let scores = &mut grid.scores[..];
    let costs = &grid.costs[..];
    let parents = &mut grid.parents[..];
    let order = &mut grid.order[..];
    let mut seen = grid.seen;
    let stride = grid.shape.stride;
    let mask = ring.len() - 1;
    let width_bits = *width_bits;
    let slot = |score: u32| (score >> width_bits) as usize & mask;
    let mut current = slot(1);
    let mut waiting = seen;
    let mut found = None;
    ring[current].extend(order[..seen].iter().map(|&at| (at, 1)));
    while waiting > 0 {
        if !ring[current].is_empty() {
            let mut bucket = std::mem::take(&mut ring[current]);
            if found.is_none() {
                let goals = bucket
                    .iter()
                    .map(|&(at, _)| at as usize)
                    .filter(|&at| is_goal(at));
                found = goals.min_by_key(|&at| scores[at]);
            }
            for &(at, own) in if found.is_none() { &bucket[..] } else { &[] } {
                if own > scores[at as usize] {
                    continue;
                }
                piece.each_move(
                    scores,
                    stride,
                    at as usize,
                    #[inline(always)]
                    |scores, to, _, price| {
                        let old = scores[to];
                        let score = own
                            + if COSTS {
                                price * u32::from(costs[to])
                            } else {
                                price
                            };
                        if score < old && score - 1 <= limit {
                            scores[to] = score;
                            order[seen] = to as u32;
                            seen += usize::from(old == UNSEEN);
                            ring[slot(score)].push((to as u32, score));
                            waiting += 1;
                            if PATH {
                                parents[to] = at;
                            }
                        }
                    },
                );
            }
            waiting -= bucket.len();
            bucket.clear();
            ring[current] = bucket;
        }
        current = (current + 1) & mask;
    }
    grid.seen = seen;
    found
}
