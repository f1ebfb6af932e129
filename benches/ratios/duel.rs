//! Rows that set one of our calls against one baseline.

use std::hint::black_box;

use leapers::{MoveSet, Wrap};

use crate::common::clock::{Contestant, contestant, race, seconds, times};
use crate::common::field::{At, Field};
use crate::common::mover::Mover;
use crate::common::textbook;
use crate::{Options, row};

/// A contestant that makes a call for each case in turn.
pub fn each<'a, C, T>(cases: &'a [C], mut call: impl FnMut(&C) -> T + 'a) -> Contestant<'a> {
    contestant(move || {
        cases
            .iter()
            .for_each(|case| drop(black_box(call(black_box(case)))));
    })
}

/// Times both over all the cases in turn, prints the times of one case, and returns their ratio.
pub fn duel<C, A, B>(
    name: &str,
    cases: &[C],
    ours: impl FnMut(&C) -> A,
    theirs: impl FnMut(&C) -> B,
) -> f64 {
    let [time, baseline] =
        race([each(cases, ours), each(cases, theirs)]).map(|time| time / cases.len() as f64);
    row(&[
        name,
        &seconds(time),
        &seconds(baseline),
        &times(baseline / time),
    ]);
    baseline / time
}

/// The seeds of as many different boards of this size as keep a branch predictor from learning the searches.
pub fn board_seeds(options: &Options, (width, height): (i32, i32)) -> impl Iterator<Item = u64> {
    let count = match width * height {
        ..=400 => 256,
        401..=2500 => 128,
        _ => 1,
    };
    (0..count).map(|index| options.seed + (index << 32))
}

/// A row of whole maps on boards with 20% walls: the one-shot call against the textbook search.
pub fn one_shot_maps(
    options: &Options,
    name: &str,
    (width, height): (i32, i32),
    wrap: Wrap,
    piece: &impl MoveSet,
    rule: &impl Mover,
) {
    if !options.wants(name) {
        return;
    }
    let board = |seed| {
        (
            Field::random(width, height, 200, seed).with_wrap(wrap),
            seed,
        )
    };
    let boards: Vec<_> = board_seeds(options, (width, height)).map(board).collect();
    let starts_each = if boards.len() == 1 { 4 } else { 1 };
    let cases: Vec<(&Field, At)> = boards
        .iter()
        .flat_map(|(field, seed)| {
            field
                .starts(piece, !seed)
                .into_iter()
                .take(starts_each)
                .map(move |at| (field, at))
        })
        .collect();
    let ours = |&(field, from): &(&Field, At)| field.board.distances_from(piece, from);
    let by_hand = |&(field, from): &(&Field, At)| textbook::search(field, black_box(rule), from);
    assert!(
        cases
            .iter()
            .all(|case| textbook::agrees(&ours(case).unwrap(), &by_hand(case))),
        "{name}: the maps differ"
    );
    duel(name, &cases, ours, by_hand);
}
