//! Searches that spread evenly from the planted squares, up to `limit` steps or to the nearest goal.
//!
//! Each returns the index of that goal.

use super::gait::Gait;
use super::grid::{Grid, UNSEEN};

/// Breadth-first search, for moves of one step each.
///
/// With `BRANCHLESS` it writes every neighbour and keeps the new ones, which wins where walls are hard to predict.
#[inline(never)]
pub fn breadth_first<const BRANCHLESS: bool, const PATH: bool>(
    grid: &mut Grid,
    gait: impl Gait,
    limit: u32,
    is_goal: impl Fn(usize) -> bool,
) -> Option<usize> {
    let (labels, parents, queue) = (
        &mut grid.labels[..],
        &mut grid.parents[..],
        &mut grid.order[..],
    );
    let (stride, mut head, mut tail) = (grid.shape.stride, 0, grid.seen);
    let mut label = 1;
    let found = loop {
        let layer = head..tail;
        let goal = queue[layer.clone()]
            .iter()
            .map(|&at| at as usize)
            .find(|&at| is_goal(at));
        if goal.is_some() || layer.is_empty() || label > limit {
            break goal;
        }
        (head, label) = (tail, label + 1);
        for place in layer {
            let at = queue[place];
            gait.each_move(
                labels,
                stride,
                at as usize,
                #[inline(always)]
                |labels, to, _, _| {
                    let old = labels[to];
                    if BRANCHLESS && !PATH {
                        (labels[to], queue[tail]) = (old.min(label), to as u32);
                        tail += usize::from(old == UNSEEN);
                    } else if old == UNSEEN {
                        (labels[to], queue[tail]) = (label, to as u32);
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
    /// Squares, each with its label at the time.
    ring: Vec<Vec<(u32, u32)>>,
    width_bits: u32,
}

impl Buckets {
    pub fn new(cheapest_move: u32, dearest_move: u32) -> Buckets {
        let width_bits = cheapest_move.ilog2();
        Buckets {
            ring: vec![Vec::new(); ((dearest_move >> width_bits) as usize + 2).next_power_of_two()],
            width_bits,
        }
    }
}

/// Dijkstra's algorithm with a bucket queue.
#[inline(never)]
pub fn dijkstra<const COSTS: bool, const PATH: bool>(
    grid: &mut Grid,
    Buckets { ring, width_bits }: &mut Buckets,
    gait: impl Gait,
    limit: u32,
    is_goal: impl Fn(usize) -> bool,
) -> Option<usize> {
    let (labels, costs, parents) = (&mut grid.labels[..], &grid.costs[..], &mut grid.parents[..]);
    let (order, mut seen, stride) = (&mut grid.order[..], grid.seen, grid.shape.stride);
    let (mask, width_bits) = (ring.len() - 1, *width_bits);
    let slot = |label: u32| (label >> width_bits) as usize & mask;
    let (mut turn, mut waiting, mut found) = (slot(1), seen, None);
    ring[turn].extend(order[..seen].iter().map(|&at| (at, 1)));
    while waiting > 0 {
        if !ring[turn].is_empty() {
            let mut bucket = std::mem::take(&mut ring[turn]);
            if found.is_none() {
                let goals = bucket
                    .iter()
                    .map(|&(at, _)| at as usize)
                    .filter(|&at| is_goal(at));
                found = goals.min_by_key(|&at| labels[at]);
            }
            for &(at, own) in if found.is_none() { &bucket[..] } else { &[] } {
                if own > labels[at as usize] {
                    continue;
                }
                gait.each_move(
                    labels,
                    stride,
                    at as usize,
                    #[inline(always)]
                    |labels, to, _, price| {
                        let (old, label) = (
                            labels[to],
                            own + if COSTS {
                                price * u32::from(costs[to])
                            } else {
                                price
                            },
                        );
                        if label < old && label - 1 <= limit {
                            (labels[to], order[seen]) = (label, to as u32);
                            seen += usize::from(old == UNSEEN);
                            ring[slot(label)].push((to as u32, label));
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
            ring[turn] = bucket;
        }
        turn = (turn + 1) & mask;
    }
    grid.seen = seen;
    found
}
