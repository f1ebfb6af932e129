//! The boards and squares of a cell.

use std::rc::Rc;

use leapers::{Terrain, Wrap};

use crate::common::field::{At, Field, Random};
use crate::common::mover::Mover;
use crate::common::textbook::{self, UNREACHED};

/// The most squares that one textbook map may look at.
const MOST_PROBES: usize = 250_000_000;

/// A cell has as many cases as make this many squares, up to [`MOST_CASES`]. A branch predictor learns a hundred small
/// searches by heart.
const SQUARES: i32 = 150_000;
const MOST_CASES: i32 = 1000;

/// So many cases share a board, which keeps the boards in the cache.
const CASES_PER_BOARD: i32 = 10;

/// How far a near target may lie on each axis.
const NEAR: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Open,
    /// 20% walls.
    Scattered,
    Corridors,
    /// 20% walls, and one more on every square that the piece could move to from its start.
    WalledIn,
}

impl Layout {
    pub const ALL: [(&str, Layout); 4] = [
        ("open", Layout::Open),
        ("scattered", Layout::Scattered),
        ("corridors", Layout::Corridors),
        ("walled-in", Layout::WalledIn),
    ];
}

pub struct Case {
    pub field: Rc<Field>,
    pub from: At,
    /// The textbook's map from there.
    pub steps: Vec<u32>,
    /// A free square close by, which is reachable if any is.
    pub near: At,
    /// The square of the most steps, or the farthest free one if the piece cannot move.
    pub far: At,
}

/// The cases of a cell, more the smaller the board, or `None` if the textbook would take too long.
pub fn make(
    rule: &impl Mover,
    side: i32,
    layout: Layout,
    wrap: Wrap,
    seed: u64,
) -> Option<Vec<Case>> {
    let (count, mut random) = (
        (SQUARES / (side * side)).clamp(1, MOST_CASES),
        Random(!seed),
    );
    let board = |index: i32| {
        let field = match layout {
            Layout::Open => Field::open(side, side),
            Layout::Corridors => Field::serpentine(side),
            Layout::Scattered | Layout::WalledIn => {
                Field::random(side, side, 200, seed + ((index as u64) << 32))
            }
        };
        field.with_wrap(wrap)
    };
    let mut shared = Rc::new(board(0));
    let case = |index: i32| {
        if layout == Layout::WalledIn {
            let mut field = board(index);
            let from = field.free_square(&mut random);
            wall_in(&mut field, rule, from);
            let steps = textbook::search(&field, rule, from);
            return Some(with_targets(Rc::new(field), from, steps, &mut random));
        }
        if index > 0 && index % CASES_PER_BOARD == 0 {
            shared = Rc::new(board(index));
        }
        let (from, steps) = is_affordable(&shared, rule, &mut random)
            .then(|| roomy_start(&shared, rule, &mut random))?;
        Some(with_targets(shared.clone(), from, steps, &mut random))
    };
    (0..count).map(case).collect()
}

fn moves(field: &Field, rule: &impl Mover, from: At) -> Vec<At> {
    let mut found = Vec::new();
    match field.board.wrap() {
        Wrap::None => rule.each_move::<false>(field, from, |to, _| found.push(to)),
        _ => rule.each_move::<true>(field, from, |to, _| found.push(to)),
    }
    found
}

fn is_affordable(field: &Field, rule: &impl Mover, random: &mut Random) -> bool {
    const SAMPLES: usize = 16;
    let probes: usize = (0..SAMPLES)
        .map(|_| moves(field, rule, field.free_square(random)).len())
        .sum();
    probes * field.walls.len() / SAMPLES <= MOST_PROBES
}

fn wall_in(field: &mut Field, rule: &impl Mover, from: At) {
    for at in moves(field, rule, from) {
        let index = field.index(at);
        field.walls[index] = true;
        field.board.set(at, Terrain::Blocked).unwrap();
    }
}

/// A start that reaches a fair part of the board, if a few tries find one, and its map.
fn roomy_start(field: &Field, rule: &impl Mover, random: &mut Random) -> (At, Vec<u32>) {
    let mut best = (0, (0, 0), Vec::new());
    for _ in 0..4 {
        let from = field.free_square(random);
        let steps = textbook::search(field, rule, from);
        let reach = steps.iter().filter(|&&steps| steps != UNREACHED).count();
        if reach > best.0 {
            best = (reach, from, steps);
        }
        if reach > 1 + field.walls.len() / 20 {
            break;
        }
    }
    (best.1, best.2)
}

fn with_targets(field: Rc<Field>, from: At, steps: Vec<u32>, random: &mut Random) -> Case {
    let is_target = |&at: &At| at != from && field.is_free(at);
    let reached = |at: At| Some(steps[field.index(at)]).filter(|&steps| steps != UNREACHED);
    let around =
        (-NEAR..=NEAR).flat_map(|dy| (-NEAR..=NEAR).map(move |dx| (from.0 + dx, from.1 + dy)));
    let near = around
        .filter(is_target)
        .max_by_key(|&at| (reached(at).is_some(), random.below(1 << 30)));
    let apart = |at: At| at.0.abs_diff(from.0) + at.1.abs_diff(from.1);
    let far = field
        .squares()
        .filter(is_target)
        .max_by_key(|&at| (reached(at), apart(at)));
    Case {
        near: near.unwrap_or(from),
        far: far.unwrap_or(from),
        field,
        from,
        steps,
    }
}
