//! Routes by a used `Searcher`, against the plain search and against our own other calls.

use std::cell::LazyCell;
use std::hint::black_box;
use std::ops::Range;

use leapers::{Board, Moves, Route, Searcher, Square, Terrain};

use crate::common::clock::{contestant, race, seconds, times};
use crate::common::field::{At, Field};
use crate::common::ground::Ground;
use crate::common::layouts;
use crate::common::pairs::Draw;
use crate::common::plain::{Plain, Shape, Unit};
use crate::common::promise::{Query, Trial};
use crate::duel::{duel, each};
use crate::{Options, heading, row};

const OCTILE: Unit = Unit::Octile(5, 7);

/// A kind of board: its name, and how to make one of a side from a seed.
type Kind = (&'static str, fn(i32, u64) -> Ground);

const WALLS: Kind = ("20% walls", |side, seed| {
    Ground::plain(Field::random(side, side, 200, seed))
});
const ROOMS: Kind = ("rooms", |side, seed| {
    Ground::plain(layouts::rooms(side, seed))
});
const MAZE: Kind = ("maze", |side, seed| {
    Ground::plain(layouts::maze(side, 4, seed))
});
const PATCHES: Kind = ("patches", |side, seed| {
    layouts::patched(Field::random(side, side, 100, seed), seed)
});

pub fn run(options: &Options) {
    heading("Near routes", &["work", "leapers", "plain", "ratio"]);
    near(options);

    heading(
        "Routes toward a blocked target",
        &["work", "leapers", "`route` to it when open", "ratio"],
    );
    let walkers = [(WALLS, Unit::King), (ROOMS, OCTILE), (PATCHES, Unit::Wazir)];
    walkers
        .into_iter()
        .for_each(|(kind, unit)| toward(options, kind, unit));

    heading(
        "Routes to a building",
        &["work", "leapers", "`route` to where it ends", "ratio"],
    );
    for side in [3, 9, 40] {
        to_a_building(options, side);
    }
    for half in [5, 20] {
        into_a_hollow_building(options, half);
    }
    out_of_a_closed_room(options);

    heading(
        "Routes to the nearest goal",
        &["work", "leapers", "our range that holds it", "ratio"],
    );
    walkers
        .into_iter()
        .for_each(|(kind, unit)| to_nearest(options, kind, unit));

    let settings = [
        (WALLS, &[OCTILE, Unit::Knight, Unit::Rook, Unit::Queen][..]),
        (ROOMS, &[OCTILE, Unit::King, Unit::Wazir, Unit::Knight]),
        (MAZE, &[OCTILE, Unit::Knight]),
        (PATCHES, &[OCTILE, Unit::Wazir, Unit::Knight]),
    ];
    let settings = || {
        settings
            .iter()
            .flat_map(|&(kind, units)| units.iter().map(move |&unit| (kind, unit)))
    };
    heading(
        "Routes and paths",
        &[
            "work",
            "`shortest_path`",
            "`route`",
            "ratio",
            "after `prepare`",
            "ratio",
        ],
    );
    settings().for_each(|(kind, unit)| against_paths(options, kind, unit));

    heading("Preparing", &["work", "leapers", "in maps"]);
    settings().for_each(|(kind, unit)| preparing(options, kind, unit));

    heading(
        "20 walls set, a route, and the walls taken away",
        &["work", "together", "route alone", "edits alone"],
    );
    for (within, is_prepared) in [
        (30, false),
        (30, true),
        (options.side, false),
        (options.side, true),
    ] {
        edits(options, within, is_prepared);
    }
}

/// A trial in which this call has been checked on the pairs.
fn checked<'a>(
    name: &str,
    mut trial: Trial<'a>,
    call: fn(At, At) -> Query,
    pairs: &[(At, At)],
) -> Trial<'a> {
    pairs.iter().for_each(|&(from, to)| {
        assert_eq!(
            trial.agrees(&call(from, to)),
            Ok(true),
            "{name}: {from:?}, {to:?}"
        );
    });
    trial
}

fn near(options: &Options) {
    let ground = LazyCell::new(|| WALLS.1(options.side, options.seed));
    for within in [8, 30, 150] {
        let Some(name) = options.wanted(format!("route: near, 20% walls, king, within {within}"))
        else {
            continue;
        };
        let pairs = Draw::new(&ground, Unit::King, options.seed).joined(within, 1000);
        let Trial {
            board,
            mut searcher,
            mut plain,
            ..
        } = checked(&name, Trial::new(&ground, Unit::King), Query::Route, &pairs);
        duel(
            &name,
            &pairs,
            |&(from, to)| searcher.route(board, from, to),
            |&(from, to)| plain.path(from, to),
        );
    }
}

fn toward(options: &Options, (board, make): Kind, unit: Unit) {
    for (within, count) in [(8, 200), (30, 100), (150, 40)] {
        let what = format!("route: `route_toward`, {board}, {unit}, within {within}");
        let Some(name) = options.wanted(what) else {
            continue;
        };
        let open = make(options.side, options.seed);
        let mut pairs = Draw::new(&open, unit, options.seed).joined(within, count);
        let blocked = with_walls(&open, pairs.iter().map(|&(_, to)| to));
        pairs.retain(|&(from, _)| blocked.field.is_free(from));
        let Trial {
            board,
            mut searcher,
            mut plain,
            ..
        } = Trial::new(&blocked, unit);
        for &(from, to) in &pairs {
            // The piece's own moves say which squares are beside the target.
            let beside = searcher.distances_to(board, to).unwrap();
            let gap = |at: At| match beside.next_steps(at).any(|next| next == to.into()) {
                true => 0,
                false => (at.0 - to.0).pow(2) + (at.1 - to.1).pow(2),
            };
            let rank = |(at, steps): (At, u32)| (gap(at), steps, at.1, at.0);
            let (_, steps, y, x) = plain.range(&[from], u32::MAX, |grid| {
                grid.reached().map(rank).min().unwrap()
            });
            let route = searcher.route_toward(board, from, to, None).unwrap();
            let found = (route.end(), route.steps(), plain.steps_of(route.squares()));
            assert_eq!(
                found,
                (Square::new(x, y), steps, Some(steps)),
                "{name}: {from:?}, {to:?}"
            );
        }
        let mut other = checked(&name, Trial::new(&open, unit), Query::Route, &pairs);
        duel(
            &name,
            &pairs,
            |&(from, to)| searcher.route_toward(board, from, to, None),
            |&(from, to)| other.searcher.route(other.board, from, to),
        );
    }
}

/// A board of 512 × 512 with the walls that `is_wall` names, by their offset from its middle.
fn with_building(is_wall: impl Fn(i32, i32) -> bool) -> Board {
    let terrain = |at: Square| match is_wall(at.x - 256, at.y - 256) {
        true => Terrain::Blocked,
        false => Terrain::Open,
    };
    Board::from_fn(512, 512, terrain).unwrap()
}

/// Times a call from each start against `route` to the square where that call ends.
fn against_route(
    name: &str,
    board: &Board,
    starts: &[Square],
    call: impl Fn(&mut Searcher, Square) -> Route,
) {
    let mut ours = Searcher::new(Moves::octile(5, 7)).unwrap();
    let mut plain = ours.clone();
    let mut pairs = Vec::new();
    for &from in starts {
        let route = call(&mut ours, from);
        let steps = plain.min_steps(board, from, route.end());
        assert_eq!(steps, Ok(Some(route.steps())), "{name}: from {from}");
        pairs.push((from, route.end()));
    }
    duel(
        name,
        &pairs,
        |&(from, _)| call(&mut ours, from),
        |&(from, to)| plain.route(board, from, to),
    );
}

fn to_a_building(options: &Options, side: i32) {
    let within = |walls: Range<i32>| move |x, y| walls.contains(&x) && walls.contains(&y);
    let board = with_building(within(0..side));
    let is_near = within(-1..side + 1);
    let around: Vec<Square> = board
        .squares()
        .filter(|&at| is_near(at.x - 256, at.y - 256) && board.terrain(at) == Some(Terrain::Open))
        .collect();
    let starts: Vec<Square> = (0..200)
        .map(|index| Square::new(index * 37 % 512, index * 101 % 200))
        .collect();
    let middle = (256 + side / 2, 256 + side / 2);
    let name = |call| format!("route: `{call}` a building of {side} × {side}");
    if let Some(name) = options.wanted(name("route_to_any")) {
        against_route(&name, &board, &starts, |searcher, from| {
            searcher
                .route_to_any(&board, from, &around)
                .unwrap()
                .unwrap()
        });
    }
    if let Some(name) = options.wanted(name("route_toward")) {
        against_route(&name, &board, &starts, |searcher, from| {
            searcher.route_toward(&board, from, middle, None).unwrap()
        });
    }
}

fn into_a_hollow_building(options: &Options, half: i32) {
    let side = 2 * half + 1;
    let name = format!("route: `route_toward` a hollow building of {side} × {side}");
    if !options.wants(&name) {
        return;
    }
    let board = with_building(|x, y| x.abs().max(y.abs()) == half);
    let starts: Vec<Square> = (0..50)
        .map(|index| Square::new(index * 37 % 512, index * 101 % 200))
        .collect();
    against_route(&name, &board, &starts, |searcher, from| {
        searcher
            .route_toward(&board, from, (256, 256), None)
            .unwrap()
    });
}

fn out_of_a_closed_room(options: &Options) {
    let Some(name) = options.wanted("route: `route_toward` out of a closed room") else {
        return;
    };
    let board = with_building(|x, y| x.abs().max(y.abs()) == 10);
    let starts: Vec<Square> = (0..100)
        .map(|index| Square::new(250 + index % 10, 250 + index / 10))
        .collect();
    against_route(&name, &board, &starts, |searcher, from| {
        searcher
            .route_toward(&board, from, (500, 40), None)
            .unwrap()
    });
}

fn with_walls(ground: &Ground, walls: impl Iterator<Item = At>) -> Ground {
    let mut board = ground.field.board.clone();
    walls.for_each(|at| board.set(at, Terrain::Blocked).unwrap());
    Ground {
        field: Field::new(board),
        costs: ground.costs.clone(),
    }
}

fn to_nearest(options: &Options, (board, make): Kind, unit: Unit) {
    for (rarity, count) in [(50, 500), (1000, 200), (30_000, 40)] {
        let what =
            format!("route: `route_to_nearest`, {board}, {unit}, one goal in {rarity} squares");
        let Some(name) = options.wanted(what) else {
            continue;
        };
        let ground = make(options.side, options.seed);
        let (draw, shape) = (
            Draw::new(&ground, unit, options.seed),
            Shape::of(&ground.field),
        );
        let marks: std::rc::Rc<[_]> = shape
            .marks(&draw.squares(ground.field.walls.len().div_ceil(rarity), 1))
            .into();
        let mut trial = Trial::new(&ground, unit);
        let case = |from: At| {
            assert_eq!(
                trial.agrees(&Query::RouteToNearest(from, marks.clone())),
                Ok(true),
                "{name}: {from:?}"
            );
            Some((from, trial.plain.path_to_nearest(from, &marks)?.0))
        };
        let cases: Vec<_> = draw
            .squares(count, 0)
            .into_iter()
            .filter_map(case)
            .collect();
        let (board, mut other) = (trial.board, Searcher::new(unit).unwrap());
        duel(
            &name,
            &cases,
            |&(from, _)| {
                trial.searcher.route_to_nearest(
                    board,
                    from,
                    |at| marks[shape.index(at.into())],
                    None,
                )
            },
            |&(from, steps)| other.distances_within(board, from, steps),
        );
    }
}

fn against_paths(options: &Options, (board, make): Kind, unit: Unit) {
    for (target, within, count) in [("within 30", 30, 100), ("far", options.side, 24)] {
        let Some(name) = options.wanted(format!("route: paths, {board}, {unit}, {target}")) else {
            continue;
        };
        let ground = make(options.side, options.seed);
        let (pairs, board) = (
            Draw::new(&ground, unit, options.seed).joined(within, count),
            &ground.field.board,
        );
        let [paths, routes, mut prepared] = [(); 3].map(|()| Trial::new(&ground, unit));
        prepared.searcher.prepare(board).unwrap();
        let mut paths = checked(&name, paths, Query::ShortestPath, &pairs).searcher;
        let [mut routes, mut prepared] =
            [routes, prepared].map(|trial| checked(&name, trial, Query::Route, &pairs).searcher);
        let [path, route, prepared] = race([
            each(&pairs, |&(from, to)| paths.shortest_path(board, from, to)),
            each(&pairs, |&(from, to)| routes.route(board, from, to)),
            each(&pairs, |&(from, to)| prepared.route(board, from, to)),
        ])
        .map(|time| time / pairs.len() as f64);
        let ratio = |time| times(path / time);
        row(&[
            &name,
            &seconds(path),
            &seconds(route),
            &ratio(route),
            &seconds(prepared),
            &ratio(prepared),
        ]);
    }
}

fn preparing(options: &Options, (board, make): Kind, unit: Unit) {
    let Some(name) = options.wanted(format!("route: `prepare`, {board}, {unit}")) else {
        return;
    };
    // Two boards take turns, so that nothing prepared is still of use.
    let cases = [options.seed, options.seed + 1].map(|seed| {
        let ground = make(options.side, seed);
        (
            Draw::new(&ground, unit, seed).joined(options.side, 1)[0].0,
            ground.field.board,
        )
    });
    let [mut prepared, mut other] = [(); 2].map(|()| Searcher::new(unit).unwrap());
    let [time, map] = race([
        each(&cases, |(_, board)| prepared.prepare(board).unwrap()),
        each(&cases, |(from, board)| other.distances_from(board, from)),
    ]);
    row(&[
        &name,
        &seconds(time / cases.len() as f64),
        &times(time / map),
    ]);
}

fn edits(options: &Options, within: i32, is_prepared: bool) {
    let what = format!(
        "route: edits, rooms, {OCTILE}, within {within}{}",
        if is_prepared { ", prepared" } else { "" }
    );
    let Some(name) = options.wanted(what) else {
        return;
    };
    let ground = ROOMS.1(options.side, options.seed);
    let draw = Draw::new(&ground, OCTILE, options.seed);
    let frame = |((from, to), series): ((At, At), usize)| {
        (
            from,
            to,
            draw.squares(40, series)
                .into_iter()
                .filter(|at| ![from, to].contains(at))
                .take(20)
                .collect(),
        )
    };
    let frames: Vec<(At, At, Vec<At>)> = draw
        .joined(within, 50)
        .into_iter()
        .zip(1..)
        .map(frame)
        .collect();
    let level = &ground.field.board;
    let [mut searcher, mut other] = [(); 2].map(|()| Searcher::new(OCTILE).unwrap());
    if is_prepared {
        [&mut searcher, &mut other]
            .into_iter()
            .for_each(|searcher| searcher.prepare(level).unwrap());
    }
    let set = |board: &mut Board, walls: &[At], terrain| {
        walls.iter().for_each(|&at| board.set(at, terrain).unwrap());
    };
    let (mut board, mut idle) = (level.clone(), level.clone());
    let mut together = |(from, to, walls): &(At, At, Vec<At>)| {
        set(&mut board, walls, Terrain::Blocked);
        let route = searcher.route(&board, from, to).unwrap();
        set(&mut board, walls, Terrain::Open);
        route
    };
    for frame @ (from, to, walls) in &frames {
        let mut plain = Plain::new(&with_walls(&ground, walls.iter().copied()), OCTILE);
        let steps = together(frame).map(|route| plain.steps_of(route.squares()));
        assert_eq!(
            steps,
            plain.min_steps(*from, *to).map(Some),
            "{name}: {from:?}, {to:?}"
        );
    }
    let cells = race([
        each(&frames, together),
        each(&frames, |(from, to, _)| other.route(level, from, to)),
        contestant(|| {
            for (_, _, walls) in &frames {
                set(black_box(&mut idle), walls, Terrain::Blocked);
                set(black_box(&mut idle), walls, Terrain::Open);
            }
        }),
    ])
    .map(|time| seconds(time / frames.len() as f64));
    row(&[&name, &cells[0], &cells[1], &cells[2]]);
}
