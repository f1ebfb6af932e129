//! Far routes in the levels of a game, by a used `Searcher` and by a prepared one, against the plain search.
//!
//! The plain search sees only walls and costs. Thin walls, doors, traps and `Pass` squares cost it nothing, and
//! where there are links it has no time, because its routes would be far longer.

use std::cell::LazyCell;
use std::hint::black_box;

use crate::common::clock::{Repeats, geometric_mean, seconds, times};
use crate::common::field::{At, Field};
use crate::common::ground::Ground;
use crate::common::layouts;
use crate::common::levels::{CONTENTS, Contents};
use crate::common::pairs::Draw;
use crate::common::plain::Unit;
use crate::common::promise::{Query, Trial};
use crate::maps::real_maps;
use crate::{Options, heading, row};

const PAIRS: usize = 40;
const REPEATS: Repeats = Repeats { count: 3, rank: 1 };

pub fn run(options: &Options) {
    heading(
        "Far routes in levels, as geometric means",
        &[
            "work",
            "plain",
            "`route`",
            "ratio",
            "after `prepare`",
            "ratio",
        ],
    );
    // A dungeon needs room for a few blocks.
    let side = options.side.max(64);
    level(options, "dungeon", || layouts::dungeon(side, options.seed));
    level(options, "caves", || layouts::caves(side, options.seed));
    for (map, field) in real_maps(options) {
        level(options, &map, || field);
    }
}

fn level(options: &Options, layout: &str, make: impl FnOnce() -> Field) {
    let walls = LazyCell::new(|| Ground::plain(make()));
    for unit in [Unit::Octile(5, 7), Unit::King, Unit::Wazir] {
        for (what, contents) in CONTENTS {
            let Some(name) = options.wanted(format!("levels: {layout}, {unit}, {what}")) else {
                continue;
            };
            let pairs = Draw::new(&walls, unit, options.seed).joined(i32::MAX, PAIRS);
            let ground = contents.add_to(walls.field.clone(), options.seed);
            routes(&name, &ground, contents, unit, &pairs);
        }
    }
}

fn routes(name: &str, ground: &Ground, contents: Contents, unit: Unit, pairs: &[(At, At)]) {
    let mut used = Trial::new(ground, unit);
    let mut prepared = Trial::new(ground, unit);
    prepared.searcher.prepare(prepared.board).unwrap();
    for &(from, to) in pairs {
        for trial in [&mut used, &mut prepared] {
            assert!(
                is_right(trial, contents, from, to),
                "{name}: {from:?}, {to:?}"
            );
        }
    }

    let has_rival = contents != Contents::Links;
    let samples = REPEATS.time::<3>(pairs.len(), |contestant, case| {
        let (from, to) = black_box(pairs[case]);
        match contestant {
            0 => used.ask(&Query::Route(from, to)),
            1 => prepared.ask(&Query::Route(from, to)),
            _ if has_rival => drop(black_box(used.plain.path(from, to))),
            _ => {}
        }
    });
    let [used, prepared, plain] = [0, 1, 2].map(|contestant| {
        let column: Vec<_> = samples.iter().map(|sample| sample[contestant]).collect();
        geometric_mean(&column)
    });
    let if_rival = |cell: String| if has_rival { cell } else { String::new() };
    row(&[
        name,
        &if_rival(seconds(plain)),
        &seconds(used),
        &if_rival(times(plain / used)),
        &seconds(prepared),
        &if_rival(times(plain / prepared)),
    ]);
}

/// Checks a route against the plain search, or against our whole map where the plain search misses some contents.
fn is_right(trial: &mut Trial<'_>, contents: Contents, from: At, to: At) -> bool {
    if contents.is_plain() {
        return trial.agrees(&Query::Route(from, to)).unwrap();
    }
    let map = trial.searcher.distances_from(trial.board, from).unwrap();
    let route = trial.searcher.route(trial.board, from, to).unwrap();
    route.map(|route| route.steps()) == map.get(to)
}
