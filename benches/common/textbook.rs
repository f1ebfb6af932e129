//! The baseline of every ratio: breadth-first search as people write it by hand.

use std::collections::VecDeque;

use leapers::Wrap;

use super::field::{At, Field};
use super::mover::Mover;
use super::piece::Rule;

pub const UNREACHED: u32 = u32::MAX;

/// Shows `visit` each square one move from `at`, on a flat board.
#[inline(always)]
pub fn each_move(field: &Field, rule: &Rule, at: At, mut visit: impl FnMut(At)) {
    rule.each_move::<false>(field, at, |to, _| visit(to));
}

/// The steps of every square, on a flat board or a torus.
pub fn search(field: &Field, rule: &impl Mover, from: At) -> Vec<u32> {
    search_until(field, rule, from, |_, _| false)
}

/// The steps of the squares that are at most `limit` away.
pub fn search_within(field: &Field, rule: &impl Mover, from: At, limit: u32) -> Vec<u32> {
    search_until(field, rule, from, |_, next| next > limit)
}

/// Searches until `is_done` says so, given the steps so far and those of the next squares to be found.
pub fn search_until(
    field: &Field,
    rule: &impl Mover,
    from: At,
    is_done: impl Fn(&[u32], u32) -> bool,
) -> Vec<u32> {
    match field.board.wrap() {
        Wrap::None => breadth_first::<false>(field, rule, from, is_done),
        _ => breadth_first::<true>(field, rule, from, is_done),
    }
}

#[inline(never)]
fn breadth_first<const TORUS: bool>(
    field: &Field,
    rule: &impl Mover,
    from: At,
    is_done: impl Fn(&[u32], u32) -> bool,
) -> Vec<u32> {
    let mut steps = vec![UNREACHED; field.walls.len()];
    let mut queue = VecDeque::from([from]);
    steps[field.index(from)] = 0;
    while let Some(at) = queue.pop_front() {
        let next = steps[field.index(at)] + 1;
        if is_done(&steps, next) {
            break;
        }
        rule.each_move::<TORUS>(
            field,
            at,
            #[inline(always)]
            |to, _| {
                let cell = &mut steps[field.index(to)];
                if *cell == UNREACHED {
                    *cell = next;
                    queue.push_back(to);
                }
            },
        );
    }
    steps
}

/// Whether one of our maps holds these steps.
pub fn agrees(map: &leapers::DistanceMap, steps: &[u32]) -> bool {
    map.values()
        .map(|steps| steps.unwrap_or(UNREACHED))
        .eq(steps.iter().copied())
}
