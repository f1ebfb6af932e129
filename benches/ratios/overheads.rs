//! Questions that the plain search answers with little work, so that our overheads show.
//!
//! The ratios allow us 1 µs more than the plain search takes.

use std::cell::LazyCell;
use std::rc::Rc;

use leapers::{Edge, MoveSet, Searcher, Terrain};

use crate::common::clock::{Repeats, race, seconds, times};
use crate::common::field::{At, Field};
use crate::common::ground::Ground;
use crate::common::layouts;
use crate::common::pairs::Draw;
use crate::common::plain::{Plain, Shape, Unit};
use crate::common::promise::{Query, Timing, Trial};
use crate::duel::each;
use crate::{Options, heading, row};

const GRACE: f64 = 1e-6;
const UNITS: [Unit; 2] = [Unit::King, Unit::Octile(5, 7)];
/// The side of the board that is edited.
const LARGE: i32 = 1500;
const GOALS: usize = 300;

pub fn run(options: &Options) {
    heading(
        "Overheads",
        &["work", "leapers", "plain", "ratio, allowing 1 µs"],
    );
    for percent in [1, 20] {
        edits(options, percent);
    }
    thin_wall(options);
    let side = options.side;
    many_goals(options, "maze", || layouts::maze(side, 4, options.seed));
    many_goals(options, "corridor", || Field::serpentine(side));
}

fn print(name: &str, Timing { ours, plain }: Timing) {
    row(&[
        name,
        &seconds(ours),
        &seconds(plain),
        &times((plain + GRACE) / ours),
    ]);
}

/// Who answers a route.
#[derive(Clone, Copy, PartialEq)]
enum Caller {
    Used,
    Prepared,
    OneShot,
}

/// An edit of one square, and the route that follows it.
#[derive(Clone, Copy)]
struct Frame {
    edited: At,
    is_wall: bool,
    from: At,
    to: At,
}

fn edits(options: &Options, percent: i32) {
    let field = || Field::random(LARGE, LARGE, 10 * percent, options.seed);
    let ground = LazyCell::new(|| Ground::plain(field()));
    let callers = [
        ("used", Caller::Used),
        ("prepared", Caller::Prepared),
        ("one-shot", Caller::OneShot),
    ];
    for unit in UNITS {
        for within in [8, 30] {
            for (place, shift) in [("beside", 0), ("far from", LARGE / 2)] {
                let frames = LazyCell::new(|| frames(&ground, unit, within, shift, options.seed));
                for (who, caller) in callers {
                    let work = format!("an edit {place} each route within {within}");
                    let name = format!("overheads: {work}, {percent}% walls, {unit}, {who}");
                    if options.wants(&name) {
                        edited_routes(&name, &ground, unit, caller, &frames);
                    }
                }
            }
        }
    }
}

/// Frames that each set a wall `shift` rows from the middle of their route, and then frames that take the walls away.
fn frames(ground: &Ground, unit: Unit, within: i32, shift: i32, seed: u64) -> Vec<Frame> {
    let pairs = Draw::new(ground, unit, seed).joined(within, 200);
    let mut taken: Vec<At> = pairs.iter().flat_map(|&(from, to)| [from, to]).collect();
    let mut plain = Plain::new(ground, unit);
    let mut frames = Vec::new();
    for (from, to) in pairs {
        let edited = ((from.0 + to.0) / 2, ((from.1 + to.1) / 2 + shift) % LARGE);
        if !ground.field.is_free(edited) || taken.contains(&edited) {
            continue;
        }
        // A wall that cuts a route off would make the plain search fill the board.
        plain.set_wall(edited, true);
        if plain.min_steps(from, to).is_none() {
            plain.set_wall(edited, false);
            continue;
        }
        taken.push(edited);
        frames.push(Frame {
            edited,
            is_wall: true,
            from,
            to,
        });
    }
    let undo = |&frame: &Frame| Frame {
        is_wall: false,
        ..frame
    };
    frames
        .iter()
        .copied()
        .chain(frames.iter().map(undo))
        .collect()
}

fn edited_routes(name: &str, ground: &Ground, unit: Unit, caller: Caller, frames: &[Frame]) {
    let mut board = ground.field.board.clone();
    let mut searcher = Searcher::new(unit).unwrap();
    if caller == Caller::Prepared {
        searcher.prepare(&board).unwrap();
    }
    let piece = unit.moves();
    let mut ours = |frame: &Frame| {
        let terrain = if frame.is_wall {
            Terrain::Blocked
        } else {
            Terrain::Open
        };
        board.set(frame.edited, terrain).unwrap();
        match caller {
            Caller::OneShot => board.route(&piece, frame.from, frame.to),
            _ => searcher.route(&board, frame.from, frame.to),
        }
    };
    let mut plain = Plain::new(ground, unit);
    let mut theirs = |frame: &Frame| {
        plain.set_wall(frame.edited, frame.is_wall);
        plain.path(frame.from, frame.to)
    };
    for frame in frames {
        assert_eq!(
            ours(frame).unwrap().map(|route| route.steps()),
            theirs(frame).map(|(steps, _)| steps),
            "{name}: {:?}, {:?}",
            frame.from,
            frame.to
        );
    }
    let [ours, plain] =
        race([each(frames, ours), each(frames, theirs)]).map(|time| time / frames.len() as f64);
    print(name, Timing { ours, plain });
}

/// The plain search does not see the thin wall, and a king on a far route steps around it for nothing.
fn thin_wall(options: &Options) {
    let Some(name) = options.wanted("overheads: far routes, one thin wall, king") else {
        return;
    };
    let mut ground = Ground::plain(Field::open(options.side, options.side));
    let pairs = Draw::new(&ground, Unit::King, options.seed).joined(options.side, 100);
    let middle = options.side / 2;
    let board = &mut ground.field.board;
    board
        .set_edge_both_ways((middle - 1, middle), (middle, middle), Edge::Blocked)
        .unwrap();
    let queries: Vec<_> = pairs
        .into_iter()
        .filter(|(from, to)| from.0.abs_diff(to.0) > 1)
        .map(|(from, to)| Query::Route(from, to))
        .collect();
    judge(&name, &ground, Unit::King, &queries);
}

fn many_goals(options: &Options, layout: &str, make: impl FnOnce() -> Field) {
    let ground = LazyCell::new(|| Ground::plain(make()));
    for unit in UNITS {
        let draw = LazyCell::new(|| Draw::new(&ground, unit, options.seed));
        let wanted = |call| {
            options.wanted(format!(
                "overheads: `{call}`, {GOALS} goals, {layout}, {unit}"
            ))
        };
        if let Some(name) = wanted("min_steps_any") {
            let goals = draw.squares(GOALS, 1);
            let query = |from| Query::MinStepsAny(from, goals.clone());
            let queries: Vec<_> = draw.squares(200, 0).into_iter().map(query).collect();
            judge(&name, &ground, unit, &queries);
        }
        if let Some(name) = wanted("route_to_nearest") {
            let marks: Rc<[bool]> = Shape::of(&ground.field)
                .marks(&draw.squares(GOALS, 1))
                .into();
            let query = |from| Query::RouteToNearest(from, marks.clone());
            let queries: Vec<_> = draw.squares(200, 0).into_iter().map(query).collect();
            judge(&name, &ground, unit, &queries);
        }
    }
}

fn judge(name: &str, ground: &Ground, unit: Unit, queries: &[Query]) {
    let mut trial = Trial::new(ground, unit);
    for query in queries {
        assert_eq!(trial.agrees(query), Ok(true), "{name}: {query}");
    }
    print(
        name,
        trial.judge(queries, Repeats { count: 5, rank: 2 }).mean,
    );
}
