//! The baseline where there are costs: Dijkstra's algorithm as people write it by hand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use leapers::Wrap;

use crate::common::field::{At, Field};
use crate::common::ground::Ground;
use crate::common::mover::Mover;
use crate::common::textbook::UNREACHED;

/// The steps of every square from the seeds, or with `TO` to them, as far as `limit`. Every move can be retraced.
pub fn search<const TO: bool>(
    ground: &Ground,
    rule: &impl Mover,
    seeds: &[(At, u32)],
    limit: u32,
) -> Vec<u32> {
    let field = &ground.field;
    match (&ground.costs, field.board.wrap()) {
        (None, Wrap::None) => settle::<TO, false>(field, rule, seeds, limit, |_| 1),
        (None, _) => settle::<TO, true>(field, rule, seeds, limit, |_| 1),
        (Some(costs), Wrap::None) => {
            settle::<TO, false>(field, rule, seeds, limit, |index| costs[index].into())
        }
        (Some(costs), _) => {
            settle::<TO, true>(field, rule, seeds, limit, |index| costs[index].into())
        }
    }
}

#[inline(never)]
fn settle<const TO: bool, const TORUS: bool>(
    field: &Field,
    rule: &impl Mover,
    seeds: &[(At, u32)],
    limit: u32,
    cost: impl Fn(usize) -> u32,
) -> Vec<u32> {
    let mut steps = vec![UNREACHED; field.walls.len()];
    let plant = |&(at, head_start): &(At, u32)| {
        steps[field.index(at)] = head_start;
        Reverse((head_start, field.index(at) as u32))
    };
    let mut heap: BinaryHeap<_> = seeds.iter().map(plant).collect();
    while let Some(Reverse((so_far, index))) = heap.pop() {
        if so_far > steps[index as usize] {
            continue;
        }
        let at = (
            (index % field.width as u32) as i32,
            (index / field.width as u32) as i32,
        );
        rule.each_move::<TORUS>(
            field,
            at,
            #[inline(always)]
            |to, price| {
                let to = field.index(to);
                let next = so_far + price * cost(if TO { index as usize } else { to });
                if next < steps[to] && next <= limit {
                    steps[to] = next;
                    heap.push(Reverse((next, to as u32)));
                }
            },
        );
    }
    steps
}
