//! Boards with edges by a `Searcher`, against the textbook search with the rule in its inner loop.

use std::hint::black_box;

use leapers::pieces::{King, Wazir};
use leapers::{Board, Edge, Searcher, Terrain};

use crate::common::field::{At, Field, Random};
use crate::common::ground::Ground;
use crate::common::mover::Mover;
use crate::common::pairs::Draw;
use crate::common::plain::{Plain, Unit};
use crate::common::textbook::{self, UNREACHED};
use crate::duel::{board_seeds, duel};
use crate::edge_rules::{Heights, Slopes, Stairs};
use crate::{Options, dijkstra, heading};

pub fn run(options: &Options) {
    heading(
        "Edges, with 8% walls",
        &["work", "leapers", "textbook", "ratio"],
    );
    heights(options);
    slopes(options, "a king's map", (options.side, options.side), None);
    // A move takes about two steps on the cheapest routes.
    slopes(
        options,
        "a king's range of 12 steps on 40 × 36",
        (40, 36),
        Some(12),
    );
    stairs(options);

    heading(
        "100 links on 1000 × 1000",
        &["work", "leapers", "without links", "ratio"],
    );
    [Unit::King, Unit::Octile(5, 7)]
        .into_iter()
        .for_each(|unit| links(options, unit));

    heading(
        "Setting an edge and taking it away",
        &["work", "`set_edge`", "`set`", "ratio"],
    );
    for (side, is_shared) in [
        (options.side, false),
        (options.side, true),
        (4000, false),
        (4000, true),
    ] {
        setting(options, side, is_shared);
    }
}

/// Four starts from which the piece reaches most of the board.
fn roomy_starts(field: &Field, rule: &impl Mover, seed: u64) -> Vec<At> {
    let mut random = Random(seed);
    let reach = |from| {
        textbook::search(field, rule, from)
            .into_iter()
            .filter(|&steps| steps != UNREACHED)
            .count()
    };
    let squares = std::iter::repeat_with(|| field.free_square(&mut random)).take(100);
    let starts: Vec<_> = squares
        .filter(|&from| 2 * reach(from) > field.walls.len())
        .take(4)
        .collect();
    assert!(!starts.is_empty(), "the board falls apart");
    starts
}

fn heights(options: &Options) {
    for (what, is_built) in [
        ("a wazir's map", false),
        ("`from_cells`, `with_edges` and a wazir's map", true),
    ] {
        let Some(name) = options.wanted(format!("edges: heights, {what}")) else {
            continue;
        };
        let field = Field::random(options.side, options.side, 80, options.seed);
        let (rule, mut searcher) = (
            Heights::new(&field, options.seed),
            Searcher::new(Wazir).unwrap(),
        );
        let (ready, starts) = (
            rule.lay(&field, field.board.clone()),
            roomy_starts(&field, &rule, options.seed),
        );
        let mut ours = |&from: &At| {
            if !is_built {
                return searcher.distances_from(&ready, from);
            }
            let terrain = |&is_wall: &bool| {
                if is_wall {
                    Terrain::Blocked
                } else {
                    Terrain::Open
                }
            };
            let board = Board::from_cells(field.width, black_box(&field.walls), terrain)?;
            searcher.distances_from(&black_box(&rule).lay(&field, board), from)
        };
        let by_hand = |&from: &At| textbook::search(&field, black_box(&rule), from);
        assert!(
            starts
                .iter()
                .all(|at| textbook::agrees(&ours(at).unwrap(), &by_hand(at))),
            "{name}: the maps differ"
        );
        duel(&name, &starts, ours, by_hand);
    }
}

fn slopes(options: &Options, what: &str, size: (i32, i32), within: Option<u32>) {
    let Some(name) = options.wanted(format!("edges: slopes, {what}, against Dijkstra")) else {
        return;
    };
    let level = |seed| {
        let field = Field::random(size.0, size.1, 80, seed);
        let rule = Slopes::new(&field, seed);
        (
            rule.lay(&field),
            roomy_starts(&field, &rule, seed),
            Ground::plain(field),
            rule,
        )
    };
    let levels: Vec<_> = board_seeds(options, size).map(level).collect();
    type Case<'a> = (&'a Board, At, &'a Ground, &'a Slopes);
    let cases: Vec<Case<'_>> = levels
        .iter()
        .flat_map(|(board, starts, ground, rule)| {
            starts.iter().map(move |&from| (board, from, ground, rule))
        })
        .collect();
    let mut searcher = Searcher::new(King).unwrap();
    let mut ours = |&(board, from, ..): &Case<'_>| match within {
        Some(steps) => searcher.distances_within(board, from, steps),
        None => searcher.distances_from(board, from),
    };
    let by_hand = |&(_, from, ground, rule): &Case<'_>| {
        dijkstra::search::<false>(ground, rule, &[(from, 0)], within.unwrap_or(u32::MAX))
    };
    assert!(
        cases
            .iter()
            .all(|case| textbook::agrees(&ours(case).unwrap(), &by_hand(case))),
        "{name}: the maps differ"
    );
    duel(&name, &cases, ours, by_hand);
}

fn stairs(options: &Options) {
    let Some(name) = options.wanted("edges: stairs, a king's map of ten floors with 25% walls")
    else {
        return;
    };
    let ((field, rule), mut searcher) =
        (Stairs::dungeon(options.seed), Searcher::new(King).unwrap());
    let starts = roomy_starts(&field, &rule, options.seed);
    let mut ours = |&from: &At| searcher.distances_from(&field.board, from);
    let by_hand = |&from: &At| textbook::search(&field, black_box(&rule), from);
    assert!(
        starts
            .iter()
            .all(|at| textbook::agrees(&ours(at).unwrap(), &by_hand(at))),
        "{name}: the maps differ"
    );
    duel(&name, &starts, ours, by_hand);
}

/// The squares within `limit` steps, by ranges of the plain search that are joined by links of one step each.
///
fn by_links(
    plain: &mut Plain,
    links: &[(At, At)],
    from: At,
    limit: u32,
) -> std::collections::BTreeMap<At, u32> {
    let (mut best, mut starts) = (std::collections::BTreeMap::new(), vec![(from, 0)]);
    while let Some((start, so_far)) = starts.pop() {
        for (at, steps) in plain.range(&[start], limit - so_far, |grid| {
            grid.reached().collect::<Vec<_>>()
        }) {
            let steps = so_far + steps;
            if best.get(&at).is_none_or(|&known| steps < known) {
                best.insert(at, steps);
                starts.extend(
                    links
                        .iter()
                        .filter(|link| link.0 == at && steps < limit)
                        .map(|link| (link.1, steps + 1)),
                );
            }
        }
    }
    best
}

fn links(options: &Options, unit: Unit) {
    for (call, reach) in [
        ("`route` within", 8),
        ("`route` within", 30),
        ("a range of", 6),
        ("a range of", 30),
    ] {
        let Some(name) = options.wanted(format!("edges: links, {unit}, {call} {reach}")) else {
            continue;
        };
        let ground = Ground::plain(Field::random(1000, 1000, 80, options.seed));
        let (draw, bare) = (Draw::new(&ground, unit, options.seed), &ground.field.board);
        let links: Vec<_> = draw
            .squares(100, 1)
            .into_iter()
            .zip(draw.squares(100, 2))
            .collect();
        let (mut linked, pairs) = (bare.clone(), draw.joined(reach, 200));
        links
            .iter()
            .for_each(|&(from, to)| linked.set_edge(from, to, Edge::Link(1)).unwrap());
        let [mut ours, mut other] = [(); 2].map(|()| Searcher::new(unit).unwrap());
        let mut plain = Plain::new(&ground, unit);
        if call == "a range of" {
            let limit = reach as u32 * unit.prices().0;
            for &(from, _) in &pairs {
                let map = ours.distances_within(&linked, from, limit).unwrap();
                let found = map
                    .iter()
                    .map(|(at, steps)| (At::from(at), steps))
                    .collect();
                assert!(
                    by_links(&mut plain, &links, from, limit) == found,
                    "{name}: {from:?}"
                );
            }
            duel(
                &name,
                &pairs,
                |&(from, _)| ours.distances_within(&linked, from, limit),
                |&(from, _)| other.distances_within(bare, from, limit),
            );
        } else {
            for &(from, to) in &pairs {
                let limit = plain.min_steps(from, to).unwrap();
                let steps = ours
                    .route(&linked, from, to)
                    .unwrap()
                    .map(|route| route.steps());
                assert_eq!(
                    steps,
                    by_links(&mut plain, &links, from, limit).get(&to).copied(),
                    "{name}: {from:?}"
                );
            }
            duel(
                &name,
                &pairs,
                |&(from, to)| ours.route(&linked, from, to),
                |&(from, to)| other.route(bare, from, to),
            );
        }
    }
}

/// With `is_shared`, a clone of the board from before each edit is alive.
fn setting(options: &Options, side: i32, is_shared: bool) {
    let what = format!(
        "edges: `set_edge`, {side} × {side}{}",
        if is_shared {
            ", while a clone lives"
        } else {
            ""
        }
    );
    let Some(name) = options.wanted(what) else {
        return;
    };
    let (field, mut random) = (
        Field::random(side, side, 80, options.seed),
        Random(!options.seed),
    );
    let mut door = || {
        let (x, y) = field.free_square(&mut random);
        ((x, y), (if x > 0 { x - 1 } else { 1 }, y))
    };
    let (mut with_edges, mut with_walls) = (field.board.clone(), field.board.clone());
    for (a, b) in std::iter::repeat_with(&mut door).take(field.walls.len() / 500) {
        with_edges.set_edge_both_ways(a, b, Edge::Blocked).unwrap();
    }
    let doors: Vec<_> = std::iter::repeat_with(door).take(200).collect();
    let edge = |&(from, to): &(At, At)| {
        for edge in [Edge::Blocked, Edge::Open] {
            let _alive = is_shared.then(|| black_box(with_edges.clone()));
            with_edges.set_edge(from, to, edge).unwrap();
        }
    };
    let wall = |&(at, _): &(At, At)| {
        for terrain in [Terrain::Blocked, Terrain::Open] {
            let _alive = is_shared.then(|| black_box(with_walls.clone()));
            with_walls.set(at, terrain).unwrap();
        }
    };
    duel(&name, &doors, edge, wall);
    assert!(
        doors
            .iter()
            .all(|&(from, to)| with_edges.edge(from, to) == Some(Edge::Open)),
        "{name}: a door is shut"
    );
}
