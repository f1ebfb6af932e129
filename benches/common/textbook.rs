//! The baseline of every ratio: breadth-first search as people write it by hand.

use std::collections::VecDeque;

use super::field::Field;
use super::piece::Rule;

pub const UNREACHED: u32 = u32::MAX;

/// Shows `visit` each square one move from `(x, y)`.
#[inline(always)]
pub fn each_move(field: &Field, rule: &Rule, (x, y): (i32, i32), mut visit: impl FnMut((i32, i32))) {
    match rule {
        Rule::Leaps(leaps) => {
            for &(dx, dy) in leaps {
                if field.is_free((x + dx, y + dy)) {
                    visit((x + dx, y + dy));
                }
            }
        }
        Rule::Lame(leaps) => {
            for &((dx, dy), (leg_x, leg_y)) in leaps {
                if field.is_free((x + dx, y + dy)) && field.is_free((x + leg_x, y + leg_y)) {
                    visit((x + dx, y + dy));
                }
            }
        }
        Rule::Slides(slides) => {
            for &(dx, dy) in slides {
                let mut at = (x + dx, y + dy);
                while field.is_free(at) {
                    visit(at);
                    at = (at.0 + dx, at.1 + dy);
                }
            }
        }
    }
}

#[inline(never)]
pub fn search(field: &Field, rule: &Rule, from: (i32, i32)) -> Vec<u32> {
    let mut steps = vec![UNREACHED; field.walls.len()];
    let mut queue = VecDeque::from([from]);
    steps[field.index(from)] = 0;
    while let Some(at) = queue.pop_front() {
        let next = steps[field.index(at)] + 1;
        each_move(field, rule, at, |to| {
            let cell = &mut steps[field.index(to)];
            if *cell == UNREACHED {
                *cell = next;
                queue.push_back(to);
            }
        });
    }
    steps
}
